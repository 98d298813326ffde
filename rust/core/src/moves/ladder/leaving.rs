//! Getting off a ladder with a jump.

use glam::Vec3;

use super::Ladder;
use crate::body::contract::Next;
use crate::body::{Body, MIN_WISH};
use crate::level::probe::SLACK;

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
        let (way, hop) = if heading.dot(outward) > -INTO {
            (heading, 1.0)
        } else if pushes_on && let Some(hop) = hop_to_storey(body, heading) {
            (heading, hop)
        } else if pushes_on && let Ok(plan) = self.top_out(body, outward) {
            return Next::Climb(Box::new(plan));
        } else {
            (outward, 1.0)
        };
        self.ride.jump_off(body, way * body.tuning.hang_push_speed, hop)
    }
}

/// The share of a jump that takes the body onto a floor along the level `way`, if there is one.
/// Under a low lintel it only steps off.
fn hop_to_storey(body: &mut Body, way: Vec3) -> Option<f32> {
    let (tuning, up, hull) = (body.tuning, body.tuning.up, body.hull().grown(-SLACK));
    let from = body.motor.feet() + up.by(tuning.min_tread());
    let probe = &mut body.probe();
    STOREY_RADII.into_iter().find_map(|radii| {
        let ahead = tuning.locks.free(way) * radii * tuning.radius;
        let floor = probe.floor(from + ahead, 0.0, tuning.standing_height)?;
        if probe.passes(hull, from, from + ahead) {
            return Some(1.0);
        }
        let low = up.level_with(from, floor.point) + up.by(tuning.skin());
        let is_near = up.of(from - low) <= tuning.min_tread() + tuning.step_height;
        (is_near && probe.passes(hull, low, low + ahead)).then_some(0.0)
    })
}
