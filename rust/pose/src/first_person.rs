//! Keeps the figure under a camera that is at the body's eyes.

use glam::{Quat, Vec3};

use crate::build::Build;
use crate::math::{ramp, side_of};
use crate::stance::Stance;
use crate::techniques::Moment;

/// Metres that the top of a grown person's neck is kept behind the camera, and at least below it.
const BEHIND: f32 = 0.14;
const BELOW: f32 = 0.08;

/// The share of its lean that the trunk keeps.
const LEAN_KEPT: f32 = 0.5;

/// The share of an arm by which its shoulder slips at most.
const MAX_SLIP: f32 = 0.6;
/// Metres that the shoulder of a raised arm slips outward.
const SPREAD: f32 = 0.06;

pub fn keep_under_camera(stance: &mut Stance, moment: &Moment) {
    let Moment { build, up, .. } = *moment;
    let spine = (stance.head_place(build) - stance.hips).normalize_or(up);
    // A crouch needs its lean to get under the camera.
    let kept = if moment.cue.report.crouching { 1.0 } else { LEAN_KEPT };
    stance.tip(Quat::from_rotation_arc(spine, up).slerp(Quat::IDENTITY, kept));
    let eye = moment.feet + up * moment.cue.eye_height;
    let way = eye - (moment.ahead * BEHIND + up * BELOW) * build.size() - stance.head_place(build);
    // Feet on a floor keep it down.
    let is_standing = moment.cue.is_on_floor;
    stance.shift(way - up * if is_standing { way.dot(up).max(0.0) } else { 0.0 });
}

/// Lets the shoulders go toward holds that are out of reach. The trunk would come into the view.
pub fn slip_shoulders(stance: &mut Stance, build: &Build) {
    for arm in 0..2 {
        let (root, chest, goal) = (stance.root(build, arm), stance.chest, &mut stance.limbs[arm]);
        let (way, span) = (goal.at - root).normalize_and_length();
        let short = (span - 0.92 * build.length(arm)).clamp(0.0, MAX_SLIP * build.length(arm));
        // Raised arms pass the camera at a distance.
        let raised = ramp(way.dot(chest * Vec3::Y), 0.2, 0.7) * goal.hold;
        goal.slip = way * short * goal.hold + chest * Vec3::X * side_of(arm) * SPREAD * raised;
        goal.swivel += 0.5 * raised;
    }
}
