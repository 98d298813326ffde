//! Keeps hands and feet at a distance from the trunk that their limbs can manage.

use glam::Vec3;

use crate::build::Build;
use crate::limb::Limb;
use crate::math::{at, ramp, side_of};
use crate::stance::{Goal, Stance};

/// The share of a leg that is kept between the knees, and the ankles.
const LEG_GAP: f32 = 0.11;

/// The share of a limb's length that it reaches with. The rest keeps it from locking.
const REACH: f32 = 0.985;

/// Metres that the trunk goes at most, so that a target far away does not take it from its body.
const MAX_SHIFT: f32 = 0.7;

/// The share of its arm within which a free hand is pushed away from the shoulder.
const NEAREST_HAND: f32 = 0.6;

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
        let short = (span - REACH * build.length(limb)).max(0.0);
        shift += way * short * say * ramp(short, 2.0 * MAX_SHIFT, MAX_SHIFT);
    }
    shift.clamp_length_max(MAX_SHIFT)
}

/// Takes a free hand round in front of its shoulder. Through it, the elbow would flip.
pub fn keep_hands_out(stance: &mut Stance, build: &Build) {
    for arm in 0..2 {
        let (goal, least) = (stance.limbs[arm], NEAREST_HAND * build.length(arm));
        let way = goal.at - stance.root(build, arm);
        let out = stance.chest * at(0.6 * side_of(arm), 0.0, 0.8);
        let spare = least * least - way.reject_from_normalized(out).length_squared();
        let push = (spare.max(0.0).sqrt() - way.dot(out)).max(0.0);
        stance.limbs[arm].at +=
            out * push * ramp(way.length(), least, 0.6 * least) * (1.0 - goal.hold);
    }
}

/// In a sharp turn the legs change sides, and whichever is in the air goes round the other.
/// One that is down opens its knee.
pub(crate) fn keep_legs_apart(stance: &mut Stance, build: &Build) {
    let (right, gap) = (stance.pelvis * Vec3::X, LEG_GAP * build.leg());
    let knees = Limb::of(stance, build, 3).middle - Limb::of(stance, build, 2).middle;
    let clear = knees.reject_from_normalized(right).length();
    let short = (gap - knees.dot(right)).max(0.0) * ramp(clear, 2.0 * gap, 0.5 * gap);
    for (side, goal) in stance.limbs[2..].iter_mut().enumerate() {
        // A knee goes less far than its foot.
        goal.at += right * side_of(side) * 1.5 * short * (1.0 - goal.hold);
        goal.swivel += (6.0 * short / build.leg()).min(0.8) * goal.hold;
    }
    let [.., left, right] = &mut stance.limbs;
    let (way, apart) = (right.at - left.at).normalize_and_length();
    let push = way * (gap - apart).max(0.0) / (2.0 - left.hold - right.hold).max(1.0);
    left.at -= push * (1.0 - left.hold);
    right.at += push * (1.0 - right.hold);
}
