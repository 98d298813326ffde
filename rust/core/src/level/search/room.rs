//! Finds room for the crouched capsule over a lip, or says why there is none.

use glam::Vec3;

use super::lips::Lip;
use super::{Lane, ruling_out};
use crate::level::probe::{Freedom, Probe, SLACK};
use crate::math::capsule::Hull;
use crate::{Hit, Reason};

/// A contact within this cosine (30 degrees) of straight down is under the body, not beside it.
const SQUARELY_BELOW: f32 = 0.87;

/// A face whose normal rises by more than this sine leans back.
const LEANING: f32 = 0.01;

/// Where the feet cross the lip on their way along `direction`.
pub(super) fn over(
    probe: &mut Probe,
    lane: &Lane,
    lip: &Lip,
    direction: Vec3,
) -> Result<Vec3, Reason> {
    let pose =
        pose_over(probe, lip, direction).ok_or_else(|| reason_for_no_fit(probe, lane, lip))?;
    if !is_over_another_lip(probe, probe.tuning.hull(true), lip, pose) {
        Ok(pose)
    } else if leans_out_of_reach(probe, lane, lip) {
        Err(Reason::TooHigh)
    } else {
        Err(Reason::NoHeadroom)
    }
}

/// The nearest place to the lip that the crouched capsule fits in.
fn pose_over(probe: &mut Probe, lip: &Lip, direction: Vec3) -> Option<Vec3> {
    let (tuning, up) = (probe.tuning, probe.up);
    let (hull, over_lip) = (tuning.hull(true), lip.point + up.by(tuning.skin()));
    let nudged = |probe: &mut Probe, offset: Vec3| {
        let limit = tuning.max_nudge() - offset.length();
        probe.nudge(hull, over_lip + offset, Freedom::Across(direction), limit)
    };
    // Among large faces, one nudge costs less than these rays would.
    let is_plain = !probe.has_met_rough();
    if let Some(pose) = is_plain.then(|| nudged(probe, Vec3::ZERO)).flatten() {
        return Some(pose);
    }
    if !ruling_out::may_fit(probe, over_lip, direction) {
        return None;
    }
    // A nudge cannot tell which way to go from a thing that cuts through the capsule's middle.
    let side = tuning.locks.free(up.right_of(direction)) * tuning.radius * 0.6;
    let offsets = [Vec3::ZERO, side, -side, up.by(tuning.radius * 0.6)];
    offsets.into_iter().skip(is_plain.into()).find_map(|offset| nudged(probe, offset))
}

/// Whether the nudge has lifted the capsule onto something higher, such as a railing's top rail.
fn is_over_another_lip(probe: &mut Probe, hull: Hull, lip: &Lip, pose: Vec3) -> bool {
    let (up, gap) = (probe.up, probe.tuning.min_tread());
    let lift = up.of(pose - lip.point);
    lift > gap
        && probe.lower(hull.grown(SLACK), pose, lift).is_some_and(|(_, support)| {
            up.of(support.normal) > SQUARELY_BELOW && up.of(support.point - lip.point) > gap
        })
}

/// Whether the lip is only a place on a leaning face, which goes on up past the highest edge.
fn leans_out_of_reach(probe: &mut Probe, lane: &Lane, lip: &Lip) -> bool {
    let highest = lane.up.level_with(lip.point, lane.axis(lane.max_height));
    let way_in = lip.inward * probe.tuning.radius;
    let leans = |face: Hit| lane.up.of(face.normal) > LEANING;
    lip.steep && probe.ray(highest - way_in, way_in * 2.0).is_some_and(leans)
}

pub(super) fn reason_for_no_fit(probe: &mut Probe, lane: &Lane, lip: &Lip) -> Reason {
    if leans_out_of_reach(probe, lane, lip) {
        return Reason::TooHigh;
    }
    let tuning = probe.tuning;
    let inside = lip.point + lip.inward * tuning.skin() * 2.0 + probe.up.by(tuning.min_tread());
    let headroom = probe.up.by(tuning.crouch_height - tuning.min_tread() + tuning.skin());
    let across = probe.up.right_of(lip.inward) * 2.0 * tuning.radius;
    let mut room = |way: Vec3| probe.ray(inside, way).map(|hit| hit.point.distance(inside));
    let narrow = room(across).zip(room(-across)).is_some_and(|(a, b)| a + b < across.length());
    if !narrow && room(headroom).is_some() { Reason::NoHeadroom } else { Reason::NoRoom }
}
