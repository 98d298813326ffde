//! Lays an aim, and hands on a weapon, over any pose.

use glam::{Affine3A, Mat3A, Quat, Vec3};

use crate::contacts::axes;
use crate::math::{aimed, angle_round, side_of};
use crate::rig::{Pose, Rig};

/// The share of an aim's pitch that the chest makes, and the most radians that it turns to the side.
const CHEST_SHARE: f32 = 0.6;
const MAX_TWIST: f32 = 0.7;

/// Radians from the chest's way that the head turns at most.
const MAX_NOD: f32 = 1.1;

/// What a hand closes round. Its Y runs through the fist, and the knuckles are toward its -Z.
#[derive(Clone, Copy, Debug)]
pub struct Grip {
    pub pose: Affine3A,
    /// The bone of the rig that `pose` is relative to. With none, it is in world space.
    pub bone: Option<usize>,
}

/// Takes the chest and head `weight` of the way to the unit vector `look`. Arms that `are_posed` go with the
/// chest, and others go on hanging.
pub(crate) fn aim(
    pose: &mut Pose,
    rig: &Rig,
    facing: Quat,
    look: Vec3,
    weight: f32,
    are_posed: bool,
) {
    let (up, ahead) = (facing * Vec3::Y, facing * Vec3::NEG_Z);
    let level = look.reject_from_normalized(up).normalize_or(ahead);
    let (pitch, yaw) = (look.dot(up).clamp(-1.0, 1.0).asin(), angle_round(up, ahead, level));
    let turn = Quat::from_axis_angle(up, yaw.clamp(-MAX_TWIST, MAX_TWIST) * weight)
        * Quat::from_axis_angle(ahead.cross(up), CHEST_SHARE * pitch * weight);
    for joint in rig.upper_body().filter(|joint| are_posed || *joint <= rig.head) {
        let along = rig.spine.iter().position(|it| *it == joint);
        let share = along.map_or(1.0, |index| (index + 1) as f32 / rig.spine.len() as f32);
        pose.turns[joint] = Quat::IDENTITY.lerp(turn, share) * pose.turns[joint];
    }
    let chest = pose.turns[rig.spine.last().copied().unwrap_or(0)];
    let wanted = chest.rotate_towards(aimed(look, up * pitch.cos() - level * pitch.sin()), MAX_NOD);
    pose.turns[rig.head] = pose.turns[rig.head].lerp(wanted, weight);
}

pub(crate) fn take_grip(pose: &mut Pose, rig: &Rig, arm: usize, grip: &Grip, weight: f32) {
    let places = pose.places(rig);
    let carrier = grip.bone.and_then(|bone| rig.joints.iter().position(|it| it.bone == bone));
    let frame = carrier.map_or(Affine3A::IDENTITY, |joint| Affine3A {
        matrix3: Mat3A::from_quat(pose.turns[joint]) * rig.joints[joint].axes,
        translation: places[joint].into(),
    });
    let (up, behind, point) = axes(&(frame * grip.pose));
    let fist = rig.build.fist_round(point, -behind, up.cross(behind) * side_of(arm));
    let (joints, turn) =
        (rig.limbs[arm].joints.map(|joint| places[joint]), pose.end_turn(rig, arm));
    pose.reach(rig, arm, joints, joints[2].lerp(fist.at, weight));
    pose.turn_end(rig, arm, turn.lerp(fist.turn, weight));
    pose.curl(rig, arm, fist.curl, weight);
}
