use glam::Vec3;
use godot::classes::{
    EditorNode3DGizmo, EditorNode3DGizmoPlugin, IEditorNode3DGizmoPlugin, StandardMaterial3D,
};
use godot::prelude::*;
use traversal_core::level::rails::{Rail, RailKind};
use traversal_core::{Capsule, Tuning};

use crate::convert::ToEngine;
use crate::draw::lines;
use crate::nodes::climb_rail::ClimbRail3D;

/// Of the rail, and of the body on it.
const COLOURS: [Color; 2] = [Color::from_rgb(1.0, 0.75, 0.2), Color::from_rgb(0.4, 0.85, 1.0)];

/// Metres from the middle of a rung, or of an arrow's head, to each end.
const MARK: f32 = 0.22;

/// Radians to each side of straight down that a swing's arc is drawn for.
const SWING: f32 = 0.6;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorNode3DGizmoPlugin)]
pub struct ClimbRailGizmos {
    materials: Vec<Gd<StandardMaterial3D>>,
    base: Base<EditorNode3DGizmoPlugin>,
}

impl ClimbRailGizmos {
    pub fn with_materials() -> Gd<Self> {
        Gd::from_init_fn(|base| Self { materials: COLOURS.map(lines::unlit).into(), base })
    }
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for ClimbRailGizmos {
    fn get_gizmo_name(&self) -> GString {
        "ClimbRail3D".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| node.try_cast::<ClimbRail3D>().is_ok())
    }

    fn redraw(&mut self, gizmo: Option<Gd<EditorNode3DGizmo>>) {
        let Some(mut gizmo) = gizmo else { return };
        gizmo.clear();
        let node = gizmo.get_node_3d().and_then(|node| node.try_cast::<ClimbRail3D>().ok());
        let Some((node, rail)) = node.and_then(|node| Some((node.clone(), node.bind().rail()?)))
        else {
            return;
        };
        let into_node = node.get_global_transform().affine_inverse();
        let tuning = node.bind().tuning();
        for (material, lines) in
            self.materials.iter().zip([marks(&rail, &tuning), bodies(&rail, &tuning)])
        {
            let ends: PackedVector3Array =
                lines.iter().flatten().map(|end| into_node * end.to_engine()).collect();
            gizmo.add_lines(&ends, material);
        }
    }
}

/// The line itself, with a ladder's rungs, a zipline's direction or a swing's arc.
fn marks(rail: &Rail, tuning: &Tuning) -> Vec<[Vec3; 2]> {
    let (up, stops) = (tuning.up, rail.stops(tuning));
    let mut drawn = lines::through(rail.points());
    let (first, last) = (drawn[0][0], drawn[drawn.len() - 1][1]);
    let [right, front] = [rail.pose.x_axis, rail.pose.z_axis].map(Vec3::from);
    let arc = |pivot: Vec3, length: f32, way: Vec3| {
        let point = |share: f32| {
            pivot + (way * (share * SWING).sin() - up.by((share * SWING).cos())) * length
        };
        lines::through((-6..=6).map(|step| point(step as f32 / 6.0)))
    };
    match rail.kind {
        RailKind::Ladder => {
            drawn.extend(rail.rungs(up).map(|rung| [rung - right * MARK, rung + right * MARK]))
        }
        RailKind::Zipline => {
            for [a, b] in stops.array_windows().step_by(4) {
                let back =
                    (a.on_rail - b.on_rail).normalize_or_zero() * up.of(first - last).signum();
                drawn.extend(
                    [1.0, -1.0]
                        .map(|side| [a.on_rail, a.on_rail + (back + up.by(side * 0.6)) * MARK]),
                );
            }
        }
        RailKind::Bar => {
            let across = up.heading(last - first).map_or(front, |way| up.right_of(way));
            drawn.extend(arc(stops[stops.len() / 2].on_rail, tuning.standing_height, across));
        }
        RailKind::Rope => {
            drawn.extend([right, front].into_iter().flat_map(|way| arc(first, rail.length(), way)))
        }
        _ => {}
    }
    drawn
}

/// The capsule at each end, and the way of its feet between them.
fn bodies(rail: &Rail, tuning: &Tuning) -> Vec<[Vec3; 2]> {
    let (up, stops) = (tuning.up, rail.stops(tuning));
    let size = Capsule { radius: tuning.radius, height: tuning.standing_height };
    let ends = [stops[0], stops[stops.len() - 1]];
    let capsules =
        ends.map(|stop| lines::capsule(size, stop.feet + up.by(size.height / 2.0), up.vector()));
    [capsules.concat(), lines::through(stops.iter().map(|stop| stop.feet))].concat()
}
