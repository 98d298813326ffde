//! Getting off a ladder with a jump.

use glam::Vec3;

use super::Ladder;
use crate::body::{Body, MIN_WISH};
use crate::contract::Next;
use crate::probe::SLACK;

/// A view within this cosine (60 degrees) of straight at the ladder looks into it.
const INTO: f32 = 0.5;

/// How far from the body a storey's floor is looked for, in radii.
const STOREY_RADII: [f32; 2] = [2.5, 4.0];

impl Ladder {
    /// Where the view points. Into the ladder, that is onto a storey that the player pushes toward,
    /// and otherwise backward.
    pub(super) fn jump(&self, body: &mut Body) -> Next {
        let (outward, heading) = (self.ride.posture.outward, body.heading());
        let pushes_on = body.push_of_stick().dot(heading) > MIN_WISH;
        let way = if heading.dot(outward) > -INTO || (pushes_on && has_floor_ahead(body, heading)) {
            heading
        } else if pushes_on && let Ok(plan) = self.top_out(body, outward) {
            return Next::Climb(Box::new(plan));
        } else {
            outward
        };
        self.ride.jump_off(body, way * body.tuning.hang_push_speed, 1.0)
    }
}

/// Whether a hop along the level `way` has room, and a floor to come down on.
fn has_floor_ahead(body: &mut Body, way: Vec3) -> bool {
    let (tuning, hull) = (body.tuning, body.hull().grown(-SLACK));
    let from = body.motor.feet() + tuning.up.by(tuning.min_tread());
    let probe = &mut body.probe();
    STOREY_RADII.into_iter().any(|radii| {
        let to = from + tuning.locks.free(way) * radii * tuning.radius;
        probe.floor(to, 0.0, tuning.standing_height).is_some() && probe.passes(hull, from, to)
    })
}
