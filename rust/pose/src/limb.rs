//! Where an arm or a leg is, and which way it bends.

use glam::{Quat, Vec3};
use traversal_core::math::two_bone;

use crate::build::{Build, LimbBuild};
use crate::math::{across, aimed, at, bow, ramp, side_of, standing, tilt, twist};
use crate::stance::{Goal, Stance};

/// The shares of its length that a limb folds to, and stretches to.
const FOLDED: f32 = 0.24;
pub const STRETCHED: f32 = 0.998;

/// Radians that a knee swivels in and out. At a right angle it would start to bend backward.
const KNEE_SWIVEL: (f32, f32) = (-0.6, 1.35);
const ELBOW_SWIVEL: (f32, f32) = (-1.2, 2.0);

/// A right arm that points this way has its elbow that way. Any other arm is turned there by the
/// shortest arc, which fails only for one that points in behind the back.
const EASY_ARM: Vec3 = at(0.5, -0.2, 0.85);
const EASY_ELBOW: Vec3 = at(0.3, -1.0, -0.4);
/// The same for a leg.
const EASY_LEG: Vec3 = at(0.0, -0.94, 0.34);
const EASY_KNEE: Vec3 = at(0.0, 0.34, 0.94);

/// Radians that a clavicle rises for an arm that is overhead, and comes forward for a long reach.
const SHRUG: f32 = 0.38;
const HUNCH: f32 = 0.22;

/// Radians that a wrist or an ankle bends from its rest, and that a free foot points.
const MAX_FLEX: f32 = 1.4;
const POINTED: f32 = 0.4;

/// Radians that a free hand rolls from thumb up toward palm down.
const PRONATED: f32 = 0.55;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limb {
    pub root: Vec3,
    pub middle: Vec3,
    pub end: Vec3,
    /// The unit vector from `root` to `end`, and the one along which `middle` stands out from that.
    pub axis: Vec3,
    pub bend: Vec3,
}

impl Limb {
    /// As near to `target` as it gets. `bend` gives the way of the middle joint for an axis.
    pub fn new(sizes: &LimbBuild, root: Vec3, target: Vec3, bend: impl Fn(Vec3) -> Vec3) -> Self {
        let (axis, span) = stretch(sizes, target - root);
        let bend = across(bend(axis), axis);
        let middle = root + two_bone::middle_joint([sizes.upper, sizes.lower], axis * span, bend);
        Self { root, middle, end: root + axis * span, axis, bend }
    }

    /// The root and the end of [`Limb::of`], which cost far less than its middle.
    pub fn ends_of(stance: &Stance, build: &Build, limb: usize) -> [Vec3; 2] {
        let [root, target] = root_and_target(stance, build, limb);
        let (axis, span) = stretch(&build.limbs[limb], target - root);
        [root, root + axis * span]
    }

    pub fn of(stance: &Stance, build: &Build, limb: usize) -> Self {
        let (goal, sizes) = (&stance.limbs[limb], &build.limbs[limb]);
        let [root, target] = root_and_target(stance, build, limb);
        let (least, most) = swivel_range(stance, limb, target - root);
        let swivel = outward(limb) * goal.swivel.clamp(least, most);
        Self::new(sizes, root, target, |axis| {
            let bend = natural_bend(stance, limb, axis).rotate_axis(axis, swivel);
            // However a leg is turned, its knee stays on the front of it.
            let front = (stance.pelvis * Vec3::X).cross(axis) * f32::from(limb >= 2);
            bend - front * bend.dot(front).min(0.0) / front.length_squared().max(0.02)
        })
    }

    /// The turns of the upper and the lower bone. Each points ahead, and bends round its X.
    pub fn bones(&self) -> [Quat; 2] {
        let hinge = self.axis.cross(self.bend);
        [self.middle - self.root, self.end - self.middle].map(|way| aimed(way, hinge.cross(way)))
    }

    /// The turn of the hand or foot, as in [`Goal::turn`].
    pub fn end_turn(&self, limb: usize, goal: &Goal) -> Quat {
        let (way, hinge) = (self.end - self.middle, self.axis.cross(self.bend));
        let (rest, free) = if limb < 2 {
            let rest = aimed(way, hinge * -side_of(limb));
            (rest, rest * tilt(-side_of(limb) * PRONATED))
        } else {
            let rest = standing(-way, hinge.cross(way));
            (rest, rest * bow(POINTED))
        };
        // Half a turn away, it could go round either way, and would flip between the two.
        let apart = free.angle_between(goal.turn);
        let sure = ramp(apart, 3.1, 2.6);
        let wanted = free.lerp(goal.turn, goal.aim * sure);
        let [from, to] = [rest, wanted].map(|turn| turn * Vec3::NEG_Z);
        if from.dot(to) >= MAX_FLEX.cos() {
            return wanted;
        }
        Quat::from_rotation_arc(to, from.rotate_towards(to, MAX_FLEX).normalize()) * wanted
    }
}

fn root_and_target(stance: &Stance, build: &Build, limb: usize) -> [Vec3; 2] {
    let (goal, sizes, root) = (&stance.limbs[limb], &build.limbs[limb], stance.root(build, limb));
    if limb >= 2 {
        return [root, root + off_the_hip(stance, goal.at - root, build.leg())];
    }
    let collar = sizes.root - sizes.pivot;
    let shrugged = stance.chest * (shrug(stance, build, limb, root) * collar - collar);
    [root + shrugged + goal.slip, goal.at]
}

/// The unit vector along `way`, and as much of its length as a limb can span.
fn stretch(&LimbBuild { upper, lower, .. }: &LimbBuild, way: Vec3) -> (Vec3, f32) {
    let least = (FOLDED * (upper + lower)).max((upper - lower).abs() * 1.01);
    (way.normalize_or(Vec3::NEG_Y), way.length().max(least).min(STRETCHED * (upper + lower)))
}

/// The sign of the turn round a limb's axis that swings its middle joint outward.
pub fn outward(limb: usize) -> f32 {
    side_of(limb) * if limb < 2 { -1.0 } else { 1.0 }
}

/// For a limb that points along `way`. The knee of a leg that is out to the side is half turned already.
pub fn swivel_range(stance: &Stance, limb: usize, way: Vec3) -> (f32, f32) {
    let aside = (stance.pelvis * Vec3::X * side_of(limb)).dot(way.normalize_or_zero()).max(0.0);
    if limb < 2 { ELBOW_SWIVEL } else { (KNEE_SWIVEL.0, KNEE_SWIVEL.1 - 0.35 * aside) }
}

/// The clavicle's turn on the chest. `shoulder` is where that is at ease.
pub fn shrug(stance: &Stance, build: &Build, arm: usize, shoulder: Vec3) -> Quat {
    let reach = stance.chest.inverse() * (stance.limbs[arm].at - shoulder) / build.length(arm);
    let hunch = HUNCH * (ramp(-reach.z, 0.3, 1.1) - ramp(reach.z, 0.0, 0.8));
    twist(side_of(arm) * hunch) * tilt(-side_of(arm) * SHRUG * ramp(reach.y, -0.3, 1.0))
}

/// The nearest `way` from a hip that keeps the ankle from passing through it, where a knee flips.
fn off_the_hip(stance: &Stance, way: Vec3, length: f32) -> Vec3 {
    let easy = stance.pelvis * EASY_LEG.normalize();
    let aside = way.reject_from_normalized(easy);
    aside + easy * way.dot(easy).max(FOLDED * length - 1.6 * aside.length_squared() / length)
}

fn natural_bend(stance: &Stance, limb: usize, axis: Vec3) -> Vec3 {
    let (frame, easy) = match limb {
        0 | 1 => (stance.chest, [EASY_ARM, EASY_ELBOW]),
        _ => (stance.pelvis, [EASY_LEG, EASY_KNEE]),
    };
    let [way, bend] = easy.map(|way| frame * way.with_x(way.x * side_of(limb)));
    Quat::from_rotation_arc(way.normalize(), axis) * bend
}
