//! Brings the trunk to where the limbs that hold can reach.

use glam::Vec3;

use crate::build::Build;
use crate::stance::Goal;

/// The share of a limb's length that it reaches with. The rest keeps it from locking.
const REACH: f32 = 0.985;

/// Metres that the trunk goes at most, so that a target far away does not take it from its body.
const MAX_SHIFT: f32 = 0.7;

/// How far to move a trunk whose limbs start at `roots`. Hands have the last word, and feet have a
/// say only beside them: on a floor, the gait has seen to them.
pub fn shift_to_reach(build: &Build, roots: [Vec3; 4], goals: &[Goal; 4]) -> Vec3 {
    let hanging = goals[0].hold.max(goals[1].hold);
    let mut shift = Vec3::ZERO;
    if hanging <= 0.0 {
        return shift;
    }
    for limb in [2, 3, 0, 1, 0, 1, 0, 1] {
        let goal = &goals[limb];
        let (way, span) = (goal.at - roots[limb] - shift).normalize_and_length();
        let say = goal.hold.powi(4) * if limb < 2 { 1.0 } else { 0.5 * hanging };
        shift += way * (span - REACH * build.length(limb)).max(0.0) * say;
    }
    shift.clamp_length_max(MAX_SHIFT)
}
