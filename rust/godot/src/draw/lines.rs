//! Coloured lines and captions, for everything that the addon draws.

use std::f32::consts::TAU;

use glam::Vec3;
use godot::classes::base_material_3d::{BillboardMode, Flags, ShadingMode, Transparency};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::label_3d::DrawFlags;
use godot::classes::mesh::PrimitiveType;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{ImmediateMesh, Label3D, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;
use traversal_core::Capsule;

use crate::convert::ToEngine;

const RING_SIDES: usize = 32;

/// For a gizmo's lines. The editor's own materials fade unless the node is selected, and a route is
/// read as a whole.
pub fn unlit(colour: Color) -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_albedo(colour);
    material
}

/// A node that shows `mesh` as unlit, coloured lines in world space.
pub fn lines_node(mesh: &Gd<ImmediateMesh>, through_walls: bool) -> Gd<MeshInstance3D> {
    let mut material = unlit(Color::WHITE);
    material.set_transparency(Transparency::ALPHA);
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::DISABLE_DEPTH_TEST, through_walls);
    let mut node = MeshInstance3D::new_alloc();
    node.set_mesh(mesh);
    node.set_material_override(&material);
    node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
    node.set_as_top_level(true);
    node
}

/// Replaces what `mesh` shows with these segments.
pub fn show_lines(mesh: &mut Gd<ImmediateMesh>, lines: &[(Color, [Vec3; 2])]) {
    mesh.clear_surfaces();
    if !lines.is_empty() {
        mesh.surface_begin(PrimitiveType::LINES);
        for (colour, ends) in lines {
            mesh.surface_set_color(*colour);
            ends.iter().for_each(|end| mesh.surface_add_vertex(end.to_engine()));
        }
        mesh.surface_end();
    }
}

/// It faces the camera, and shows through walls.
pub fn caption(text: &str, at: Vector3) -> Gd<Label3D> {
    let mut label = Label3D::new_alloc();
    label.set_text(text);
    label.set_position(at);
    label.set_billboard_mode(BillboardMode::ENABLED);
    label.set_draw_flag(DrawFlags::DISABLE_DEPTH_TEST, true);
    label
}

/// The segments of a line through `points`.
pub fn through(points: impl IntoIterator<Item = Vec3>) -> Vec<[Vec3; 2]> {
    Vec::from_iter(points).array_windows().copied().collect()
}

/// A closed line through what `place` makes of the sine and cosine of each angle.
pub fn ring(place: impl Fn(f32, f32) -> Vec3) -> Vec<[Vec3; 2]> {
    through((0..=RING_SIDES).map(|corner| {
        let (sin, cos) = ((corner as f32 + 0.5) * TAU / RING_SIDES as f32).sin_cos();
        place(sin, cos)
    }))
}

/// Two upright outlines at right angles.
pub fn capsule(Capsule { radius, height }: Capsule, centre: Vec3, up: Vec3) -> Vec<[Vec3; 2]> {
    let half_axis = height / 2.0 - radius;
    let outline = |side: Vec3| {
        ring(|sin, cos| {
            centre + side * cos * radius + up * (sin * radius + half_axis.copysign(sin))
        })
    };
    <[Vec3; 2]>::from(up.any_orthonormal_pair()).map(outline).concat()
}
