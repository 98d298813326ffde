//! What the editor shows of a body, which it must neither run nor change.

use godot::init::is_editor_hint;
use godot::prelude::*;
use traversal_core::Tuning;

use super::TraversalBody3D;
use super::settings::past_limit;
use crate::convert::ToEngine;
use crate::physics::collider;

/// What the running body would be like.
#[derive(PartialEq)]
pub struct Outline {
    pub tuning: Tuning,
    /// Both in the body's space.
    pub feet: Vector3,
    pub up: Vector3,
    /// About settings that it runs in spite of.
    pub warnings: Vec<String>,
}

impl TraversalBody3D {
    /// Or else what is wrong with its setup. Nothing is adopted or changed.
    pub(crate) fn outline(&self) -> Result<Outline, String> {
        let body = self.base().clone();
        let (mut tuning, child) = (self.tuning_as_set(), collider::find_child(&body)?);
        // A running body has its capsule's size already.
        if let Some((_, size)) = child
            .as_ref()
            .filter(|(node, size)| !self.is_running() && collider::sets_size(node, *size))
        {
            (tuning.radius, tuning.standing_height) = (size.radius, size.height);
        }
        let pose =
            if body.is_inside_tree() { body.get_global_transform() } else { body.get_transform() };
        let warnings = tuning.keep_to_limits().iter().map(past_limit).collect();
        if let Some(problem) = tuning.problem() {
            return Err(problem.to_string());
        }
        self.check(&self.base(), pose)?;
        let up = pose.basis.transposed() * tuning.up.vector().to_engine();
        let feet = child
            .map_or(Vector3::ZERO, |(node, size)| node.get_position() - up * size.height / 2.0);
        Ok(Outline { tuning, feet, up, warnings })
    }

    pub(super) fn is_running(&self) -> bool {
        self.in_tree && !is_editor_hint()
    }

    /// Asked on every frame, since nothing tells of a change to a child's shape or a parent's scale.
    pub(super) fn refresh_editor(&mut self) {
        self.children_changed = true;
        self.then_send(Self::set_up);
        let outline = Some(self.outline());
        if self.shown != outline {
            self.shown = outline;
            self.base_mut().update_configuration_warnings();
            self.base_mut().update_gizmos();
        }
    }
}
