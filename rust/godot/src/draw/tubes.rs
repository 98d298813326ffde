//! Plain round tubes, for rails, ropes and the hook's line.

use glam::Vec3;
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{CylinderMesh, Material, MultiMesh, MultiMeshInstance3D, StandardMaterial3D};
use godot::prelude::*;

use crate::convert::{ToEngine, basis_with_up};

const SIDES: i32 = 8;

/// Of tubes that have been given no material.
const PLAIN: Color = Color::from_rgb(0.42, 0.36, 0.29);

/// Makes `node` ready for [`show`].
pub fn set_up(node: &mut MultiMeshInstance3D) {
    let (mut cylinder, mut plain) = (CylinderMesh::new_gd(), StandardMaterial3D::new_gd());
    plain.set_albedo(PLAIN);
    cylinder.set_material(&plain);
    cylinder.set_top_radius(1.0);
    cylinder.set_bottom_radius(1.0);
    cylinder.set_height(1.0);
    cylinder.set_radial_segments(SIDES);
    cylinder.set_rings(0);
    let mut tubes = MultiMesh::new_gd();
    tubes.set_transform_format(TransformFormat::TRANSFORM_3D);
    tubes.set_mesh(&cylinder);
    node.set_multimesh(&tubes);
}

/// For a node whose tubes are placed in every frame, in world space.
pub fn set_free(node: &mut MultiMeshInstance3D, is_free: bool) {
    node.set_physics_interpolation_mode(if is_free {
        PhysicsInterpolationMode::OFF
    } else {
        PhysicsInterpolationMode::INHERIT
    });
    node.set_as_top_level(is_free);
    node.set_transform(Transform3D::IDENTITY);
}

/// Replaces the tubes with these, whose ends are in world space.
pub fn show(
    node: &mut MultiMeshInstance3D,
    ends: &[[Vec3; 2]],
    radius: f32,
    material: Option<&Gd<Material>>,
) {
    let pose = node.get_global_transform();
    let Some(mut tubes) = node.get_multimesh().filter(|_| pose.basis.determinant() != 0.0) else {
        return;
    };
    node.set_material_override(material);
    if tubes.get_instance_count() != ends.len() as i32 {
        tubes.set_instance_count(ends.len() as i32);
    }
    let inward = pose.affine_inverse();
    for (index, [from, to]) in ends.iter().enumerate() {
        // They overlap a little, so that a bend shows no gap.
        let size = Vector3::new(radius, from.distance(*to) + radius / 2.0, radius);
        let basis = basis_with_up((*to - *from).normalize_or(Vec3::Y)) * Basis::from_scale(size);
        tubes.set_instance_transform(
            index as i32,
            inward * Transform3D::new(basis, from.midpoint(*to).to_engine()),
        );
    }
}
