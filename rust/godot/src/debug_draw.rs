//! Draws the queries of the last search, its route, and why it refused.

use std::f32::consts::TAU;

use glam::Vec3;
use godot::classes::base_material_3d::{BillboardMode, Flags, ShadingMode, Transparency};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::PrimitiveType;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::{ImmediateMesh, Label3D, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;
use traversal_core::{Capsule, Plan, Reason, Up};

use crate::convert::ToEngine;

const CLEAR: Color = Color::from_rgba(0.2, 1.0, 0.4, 0.7);
const BLOCKED: Color = Color::from_rgba(1.0, 0.25, 0.2, 0.8);
const ROUTE: Color = Color::from_rgb(1.0, 0.9, 0.1);
/// Metres from the middle of a cross to each tip.
const CROSS_SIZE: f32 = 0.02;
const RING_SIDES: usize = 16;

/// One query: a ray, or a capsule that ended at `to`.
pub struct Mark {
    pub capsule: Option<Capsule>,
    pub from: Vec3,
    pub to: Vec3,
    pub blocked: bool,
}

/// A node that shows `mesh` as unlit, coloured lines in world space.
pub fn lines_node(mesh: &Gd<ImmediateMesh>, through_walls: bool) -> Gd<MeshInstance3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_shading_mode(ShadingMode::UNSHADED);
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

pub struct Drawing {
    node: Gd<MeshInstance3D>,
    mesh: Gd<ImmediateMesh>,
    label: Gd<Label3D>,
}

impl Drawing {
    pub fn under(parent: &mut Node) -> Self {
        let mesh = ImmediateMesh::new_gd();
        let mut node = lines_node(&mesh, true);
        node.set_name("TraversalDebugDraw");
        let mut label = Label3D::new_alloc();
        label.set_billboard_mode(BillboardMode::ENABLED);
        label.set_draw_flag(godot::classes::label_3d::DrawFlags::DISABLE_DEPTH_TEST, true);
        label.set_pixel_size(0.002);
        node.add_child(&label);
        parent.add_child_ex(&node).internal(InternalMode::BACK).done();
        Self { node, mesh, label }
    }

    pub fn is_intact(&self) -> bool {
        self.label.is_instance_valid()
    }

    pub fn discard(mut self) {
        if self.node.is_instance_valid() {
            self.node.queue_free();
        }
    }

    /// A refusal's reason is written at `caption_at`.
    pub fn show(
        &mut self,
        marks: &[Mark],
        outcome: Result<&Plan, Reason>,
        caption_at: Vec3,
        up: Up,
    ) {
        self.label.set_text(outcome.err().map_or("", Reason::name));
        self.label.set_position(caption_at.to_engine());
        self.mesh.clear_surfaces();
        if marks.is_empty() {
            return;
        }
        self.mesh.surface_begin(PrimitiveType::LINES);
        for mark in marks {
            self.mesh.surface_set_color(if mark.blocked { BLOCKED } else { CLEAR });
            self.line([mark.from, mark.to]);
            match mark.capsule {
                // The outline of every clear test would bury the few that matter.
                Some(capsule) if mark.blocked => self.capsule(capsule, mark.to, up),
                _ => self.cross(mark.to),
            }
        }
        if let Ok(plan) = outcome {
            self.mesh.surface_set_color(ROUTE);
            // Lines are one pixel wide, so the route is a ribbon of them.
            let across = up.right_of(plan.wall_normal) * CROSS_SIZE / 4.0;
            for strand in -4..=4 {
                self.line(plan.route.points().iter().map(|&point| point + across * strand as f32));
            }
            self.line(plan.hands.map(|hand| hand.translation.into()));
        }
        self.mesh.surface_end();
    }

    fn cross(&mut self, centre: Vec3) {
        for axis in Vec3::AXES {
            self.line([centre - axis * CROSS_SIZE, centre + axis * CROSS_SIZE]);
        }
    }

    /// Two upright outlines at right angles.
    fn capsule(&mut self, capsule: Capsule, centre: Vec3, up: Up) {
        let half_axis = capsule.height / 2.0 - capsule.radius;
        for side in <[Vec3; 2]>::from(up.vector().any_orthonormal_pair()) {
            self.line((0..=RING_SIDES).map(|corner| {
                let (sin, cos) = ((corner as f32 + 0.5) * TAU / RING_SIDES as f32).sin_cos();
                centre
                    + side * cos * capsule.radius
                    + up.by(sin * capsule.radius + half_axis.copysign(sin))
            }));
        }
    }

    fn line(&mut self, points: impl IntoIterator<Item = Vec3>) {
        let mut last = None;
        for point in points.into_iter().map(ToEngine::to_engine) {
            if let Some(last) = last.replace(point) {
                self.mesh.surface_add_vertex(last);
                self.mesh.surface_add_vertex(point);
            }
        }
    }
}
