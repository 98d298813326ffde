//! Slows a figure that would move faster than a person does.

use glam::Vec3;

use crate::build::Build;
use crate::limb::Limb;
use crate::math::ramp;
use crate::stance::{Goal, Stance};

/// Metres a second at which a joint moves about the hips at most. A sprinter's toes do 14.
pub const BRISK: f32 = 15.5;
/// The same for one that has to get out of the level's way.
pub const UTMOST: f32 = 19.0;

const HALVINGS: usize = 5;
/// Where a knee swings round fast, only a tiny step is calm. With none, the limb would never leave.
const MAX_HALVINGS: usize = 12;

/// The share of that which the trunk may have, so that the limbs on it keep some.
const TRUNK_SHARE: f32 = 0.7;

/// Holds the trunk back toward `last`. `moved` is how far the capsule has gone by itself.
pub fn restrain_trunk(stance: &mut Stance, last: &Stance, build: &Build, moved: Vec3, most: f32) {
    let most = TRUNK_SHARE * most;
    // The hips may go with the capsule, or stay behind while it jerks up a step.
    let (way, length) = moved.normalize_and_length();
    let due = last.hips + way * (stance.hips - last.hips).dot(way).clamp(0.0, length);
    stance.shift(due.move_towards(stance.hips, most) - stance.hips);
    let angle = most / build.back();
    let chest = last.chest.rotate_towards(stance.chest, angle).normalize();
    let pelvis = last.pelvis.rotate_towards(stance.pelvis, angle).normalize();
    stance.head = chest * stance.chest.inverse() * stance.head;
    (stance.pelvis, stance.chest) = (pelvis, chest);
}

/// Holds each limb of `stance` back toward `last`, until no joint of it has gone over `most` metres.
/// Says which it held back.
pub fn restrain(stance: &mut Stance, last: &Stance, build: &Build, most: f32) -> [bool; 4] {
    std::array::from_fn(|limb| {
        let before = joints(last, build, limb);
        let is_calm = |stance: &Stance| {
            let now = joints(stance, build, limb);
            if (0..3).all(|it| now[it].distance(before[it]) <= most / 2.0) {
                return true;
            }
            // Frames between two ticks follow a curve.
            let amid = joints(&last.lerp(stance, 0.5), build, limb);
            (0..3).all(|it| {
                amid[it].distance(before[it]).max(amid[it].distance(now[it])) <= most / 2.0
            })
        };
        if is_calm(stance) {
            return false;
        }
        let (to, from) = (stance.limbs[limb], last.limbs[limb]);
        // As it would be if it had only gone along with the trunk.
        let [now, was] = [&*stance, last].map(|it| if limb < 2 { it.chest } else { it.pelvis });
        let (turn, way) = (now * was.inverse(), from.at - last.root(build, limb));
        let at = stance.root(build, limb) + turn * way;
        let from = Goal { at, turn: (turn * from.turn).normalize(), ..from };
        let (mut calm, mut hasty) = (0.0, 1.0);
        for halving in 0..MAX_HALVINGS {
            if halving >= HALVINGS && calm > 0.0 {
                break;
            }
            let share = f32::midpoint(calm, hasty);
            stance.limbs[limb] = from.lerp(&to, share);
            *if is_calm(stance) { &mut calm } else { &mut hasty } = share;
        }
        let goal = from.lerp(&to, calm);
        // It is not on its hold until it has got there.
        stance.limbs[limb] =
            Goal { hold: to.hold * ramp(goal.at.distance(to.at), 0.1, 0.0), ..goal };
        true
    })
}

/// From the hips: the elbow or knee, the wrist or ankle, and the toes.
fn joints(stance: &Stance, build: &Build, index: usize) -> [Vec3; 3] {
    let limb = Limb::of(stance, build, index);
    let toes = match index {
        0 | 1 => Vec3::ZERO,
        _ => limb.end_turn(index, &stance.limbs[index]) * build.ball,
    };
    [limb.middle, limb.end, limb.end + toes].map(|joint| joint - stance.hips)
}
