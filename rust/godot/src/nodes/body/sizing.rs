//! Fits all of the body's lengths and speeds to a height.

use godot::prelude::*;

use super::TraversalBody3D;
use crate::physics::collider;
use godot::classes::CapsuleShape3D;

/// In metres.
const HEIGHTS: std::ops::RangeInclusive<f32> = 0.3..=20.0;

impl TraversalBody3D {
    pub(super) fn scale_to(&mut self, height: f32) {
        let outline = self.outline().and_then(|outline| match HEIGHTS.contains(&height) {
            true => Ok(outline),
            false => Err(format!("the height is {height}. Set it between 0.3 and 20.")),
        });
        let outline = match outline {
            Ok(outline) => outline,
            Err(problem) => return self.warn(&format!("fit_to_height() does nothing: {problem}")),
        };
        let (mut tuning, factor) = (self.tuning_as_set(), height / outline.tuning.standing_height);
        (tuning.radius, tuning.standing_height) =
            (outline.tuning.radius, outline.tuning.standing_height);
        let is_running = self.is_running();
        let mut node = self.base_mut();
        for (name, value, power) in tuning.lengths() {
            node.set(name, &(value * factor.powi(power)).to_variant());
        }
        let snap = node.get_floor_snap_length();
        node.set_floor_snap_length(snap * factor);
        // A running body shapes the capsule that it has adopted.
        if let Ok(Some((mut child, size))) = collider::find_child(&node)
            && !is_running
        {
            // Other nodes may share the old shape.
            let mut shape = CapsuleShape3D::new_gd();
            shape.set_radius(size.radius * factor);
            shape.set_height(size.height * factor);
            child.set_shape(&shape);
            child.set_position(outline.feet + outline.up * size.height * factor / 2.0);
        }
    }
}
