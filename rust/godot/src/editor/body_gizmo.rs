use glam::Vec3;
use godot::classes::{EditorNode3DGizmo, EditorNode3DGizmoPlugin, IEditorNode3DGizmoPlugin};
use godot::prelude::*;
use traversal_core::{Capsule, Tuning};

use crate::convert::{ToCore, ToEngine};
use crate::draw::lines;
use crate::nodes::body::TraversalBody3D;
use crate::nodes::body::editing::Outline;

/// Strong enough to show on a new level's white boxes.
const INKS: [(&str, Color); 4] = [
    ("standing", Color::from_rgb(0.1, 0.5, 1.0)),
    ("crouched", Color::from_rgb(0.05, 0.75, 0.25)),
    ("step", Color::from_rgb(0.9, 0.2, 0.8)),
    ("reach", Color::from_rgb(1.0, 0.45, 0.0)),
];

/// Radians to each side of ahead that the reach is drawn over, and its segments on each side.
const FAN: f32 = 0.6;
const FAN_SIDES: i32 = 4;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorNode3DGizmoPlugin)]
pub struct TraversalBodyGizmos {
    base: Base<EditorNode3DGizmoPlugin>,
}

impl TraversalBodyGizmos {
    pub fn with_materials() -> Gd<Self> {
        let mut gizmos = Self::new_gd();
        INKS.into_iter().for_each(|(name, colour)| gizmos.create_material(name, colour));
        gizmos
    }
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for TraversalBodyGizmos {
    fn get_gizmo_name(&self) -> GString {
        "TraversalBody3D".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| node.try_cast::<TraversalBody3D>().is_ok())
    }

    fn redraw(&mut self, gizmo: Option<Gd<EditorNode3DGizmo>>) {
        let Some(mut gizmo) = gizmo else { return };
        gizmo.clear();
        let body = gizmo.get_node_3d().and_then(|node| node.try_cast::<TraversalBody3D>().ok());
        let Some(Ok(outline)) = body.map(|body| body.bind().outline()) else { return };
        for ((name, _), segments) in INKS.into_iter().zip(sketch(&outline)) {
            let ends: PackedVector3Array =
                segments.concat().into_iter().map(ToEngine::to_engine).collect();
            let material = self.base_mut().get_material_ex(name).gizmo(&gizmo).done();
            if let Some(material) = material.filter(|_| !ends.is_empty()) {
                gizmo.add_lines(&ends, &material);
                gizmo.add_collision_segments(&ends);
            }
        }
    }
}

/// The segments for each of [`INKS`], in the body's space.
fn sketch(Outline { tuning, feet, up, .. }: &Outline) -> [Vec<[Vec3; 2]>; 4] {
    let (feet, up) = (feet.to_core(), up.to_core().normalize());
    let Tuning { radius, step_height, climb_reach, climb_max_height, .. } = *tuning;
    let ahead = Vec3::NEG_Z.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector());
    let around = |sin: f32, cos: f32| ahead * cos + ahead.cross(up) * sin;
    let level_ring = |height: f32, size: f32| {
        lines::ring(|sin, cos| feet + up * height + around(sin, cos) * size)
    };
    let capsule = |height: f32| {
        let outline = lines::capsule(Capsule { radius, height }, feet + up * height / 2.0, up);
        [outline, level_ring(height - radius, radius)].concat()
    };
    let rim = |side: i32| {
        let (sin, cos) = (FAN * side as f32 / FAN_SIDES as f32).sin_cos();
        feet + around(sin, cos) * climb_reach
    };
    let (low, high) = (up * step_height, up * climb_max_height);
    let arc = || (-FAN_SIDES..=FAN_SIDES).map(rim);
    let fan = [
        lines::through([feet].into_iter().chain(arc()).chain([feet]).map(|point| point + high)),
        lines::through(arc().map(|point| point + low)),
        [-FAN_SIDES, FAN_SIDES].map(|side| [rim(side) + low, rim(side) + high]).into(),
    ];
    let step = if tuning.step_enabled { level_ring(step_height, radius * 1.3) } else { Vec::new() };
    [capsule(tuning.standing_height), capsule(tuning.crouch_height), step, fan.concat()]
}
