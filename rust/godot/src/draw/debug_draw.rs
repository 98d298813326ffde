//! Draws the queries of the last search, its route, and why it refused.

use glam::Vec3;
use godot::classes::node::InternalMode;
use godot::classes::{ImmediateMesh, Label3D, MeshInstance3D};
use godot::prelude::*;
use traversal_core::{Plan, Reason, Up};

use crate::convert::ToEngine;
use crate::draw::lines::{self, lines_node, show_lines};
use crate::physics::motor::Mark;

const CLEAR: Color = Color::from_rgba(0.2, 1.0, 0.4, 0.7);
const BLOCKED: Color = Color::from_rgba(1.0, 0.25, 0.2, 0.8);
const ROUTE: Color = Color::from_rgb(1.0, 0.9, 0.1);
/// Metres from the middle of a cross to each tip.
const CROSS_SIZE: f32 = 0.02;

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
        let mut label = lines::caption("", Vector3::ZERO);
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
        outcome: Result<Option<&Plan>, Reason>,
        caption_at: Vec3,
        up: Up,
    ) {
        self.label.set_text(outcome.err().map_or("", Reason::name));
        self.label.set_position(caption_at.to_engine());
        let mut drawn = Vec::new();
        let mut draw =
            |colour, ends: Vec<[Vec3; 2]>| drawn.extend(ends.iter().map(|it| (colour, *it)));
        for mark in marks {
            let colour = if mark.blocked { BLOCKED } else { CLEAR };
            let end = match mark.capsule {
                // The outline of every clear test would bury the few that matter.
                Some(capsule) if mark.blocked => lines::capsule(capsule, mark.to, up.vector()),
                _ => Vec3::AXES
                    .map(|axis| [mark.to - axis * CROSS_SIZE, mark.to + axis * CROSS_SIZE])
                    .into(),
            };
            draw(colour, vec![[mark.from, mark.to]]);
            draw(colour, end);
        }
        if let Ok(Some(plan)) = outcome {
            // Lines are one pixel wide, so the route is a ribbon of them.
            let across = up.right_of(plan.wall_normal) * CROSS_SIZE / 4.0;
            for strand in -4..=4 {
                draw(
                    ROUTE,
                    lines::through(
                        plan.route.points().iter().map(|&point| point + across * strand as f32),
                    ),
                );
            }
            draw(ROUTE, vec![plan.hands.map(|hand| hand.translation.into())]);
        }
        show_lines(&mut self.mesh, &drawn);
    }
}
