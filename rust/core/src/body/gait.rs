//! The speed that the input asks for on foot.

use glam::Vec3;

use super::Body;

/// Input that points less along a direction than this does not count as going that way.
pub(crate) const MIN_WISH: f32 = 0.2;

impl Body<'_> {
    /// The speed of full input straight ahead.
    pub(crate) fn top_speed(&self) -> f32 {
        let tuning = self.tuning;
        let speed = if self.memory.crouching {
            tuning.crouch_speed
        } else if self.intent.sprint && tuning.sprint_enabled {
            tuning.sprint_speed
        } else {
            tuning.walk_speed
        };
        speed * tuning.speed_scale
    }

    /// Full ahead, less sideways and least backwards.
    pub(crate) fn wanted_velocity(&self) -> Vec3 {
        let (tuning, wish) = (self.tuning, self.wish());
        let ahead = wish.normalize_or_zero().dot(self.heading());
        let (side, back) = (tuning.sideways_speed_scale, tuning.backward_speed_scale);
        // The parabola through all three, so that no direction has a kink.
        let scale = side + ahead * (1.0 - back) / 2.0 + ahead * ahead * ((1.0 + back) / 2.0 - side);
        wish * self.top_speed() * scale.clamp(0.0, 1.0)
    }
}
