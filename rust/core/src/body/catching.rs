//! Which ledge a body in the air catches.

use glam::Vec3;

use super::Body;
use crate::Plan;

/// A drift slower than this, in m/s, does not count as going that way.
pub(crate) const MIN_DRIFT: f32 = 1.0;

impl Body<'_> {
    /// [`Body::catch`] for a game's own code, which may have moved the body since the last search.
    pub fn find_catch(&mut self) -> Option<Plan> {
        self.climb_ahead = None;
        if self.is_on_floor() { None } else { self.catch() }
    }

    /// The ledge that a body in the air can catch now.
    pub(crate) fn catch(&mut self) -> Option<Plan> {
        if !self.tuning.catch_enabled || self.memory.catch_delay > 0.0 {
            return None;
        }
        let plan = self.climb_ahead()?.clone();
        let velocity = self.velocity_toward(&plan);
        (!flies_over(self, &plan, velocity)).then_some(plan)
    }

    /// Relative to the ledge of `plan`.
    pub(crate) fn velocity_toward(&mut self, plan: &Plan) -> Vec3 {
        self.velocity() + self.frame_velocity() - self.motor.velocity_at(plan.base, plan.edge)
    }
}

/// Whether the jump clears the edge by itself, so that a catch would only slow the player down.
fn flies_over(body: &mut Body, plan: &Plan, velocity: Vec3) -> bool {
    let (tuning, feet) = (body.tuning, body.motor.feet());
    let gravity = tuning.fall_gravity() * body.gravity_scale();
    let speed = -velocity.dot(plan.wall_normal);
    let distance = (feet - plan.edge).dot(plan.wall_normal);
    let is_above_edge_after = |metres: f32| {
        let time = metres.max(0.0) / speed;
        (tuning.up.of(velocity) - gravity * time / 2.0) * time > plan.height
    };
    speed > MIN_DRIFT
        && !plan.crouched
        && is_above_edge_after(distance - tuning.radius / 2.0)
        && is_above_edge_after(distance)
}
