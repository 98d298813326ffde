use godot::classes::{
    EditorNode3DGizmo, EditorNode3DGizmoPlugin, IEditorNode3DGizmoPlugin, StandardMaterial3D,
};
use godot::prelude::*;
use traversal_core::level::network::Ink;

use crate::convert::ToEngine;
use crate::draw::link_drawing::INKS;
use crate::nodes::climb_point::ClimbPoint3D;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorNode3DGizmoPlugin)]
pub struct ClimbPointGizmos {
    materials: Vec<(Ink, Gd<StandardMaterial3D>)>,
    base: Base<EditorNode3DGizmoPlugin>,
}

impl ClimbPointGizmos {
    pub fn with_materials() -> Gd<Self> {
        let materials = INKS.map(|(ink, colour)| (ink, crate::draw::lines::unlit(colour)));
        Gd::from_init_fn(|base| Self { materials: materials.into(), base })
    }
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for ClimbPointGizmos {
    fn get_gizmo_name(&self) -> GString {
        "ClimbPoint3D".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| node.try_cast::<ClimbPoint3D>().is_ok())
    }

    fn redraw(&mut self, gizmo: Option<Gd<EditorNode3DGizmo>>) {
        let Some(mut gizmo) = gizmo else { return };
        gizmo.clear();
        let Some(point) = gizmo.get_node_3d().and_then(|node| node.try_cast::<ClimbPoint3D>().ok())
        else {
            return;
        };
        let mut lines = Vec::new();
        point
            .bind()
            .ask(|network, id| network.sketch(id, |ink, from, to| lines.push((ink, [from, to]))));
        let pose = point.get_global_transform();
        if pose.basis.determinant() == 0.0 {
            return;
        }
        for (ink, material) in &self.materials {
            let ends = lines.iter().filter(|(its, _)| its == ink).flat_map(|(_, ends)| ends);
            let ends: PackedVector3Array =
                ends.map(|end| pose.affine_inverse() * end.to_engine()).collect();
            if !ends.is_empty() {
                gizmo.add_lines(&ends, material);
                if matches!(ink, Ink::Grip | Ink::Disabled) {
                    gizmo.add_collision_segments(&ends);
                }
            }
        }
    }
}
