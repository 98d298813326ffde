//! A turn for each joint of a rig.

use glam::{Quat, Vec3};

use crate::limb::{Limb, shrug};
use crate::math::{angle_round, bow};
use crate::rig::Rig;
use crate::stance::Stance;

/// The share of the head's turn that the top of the neck makes.
const NECK_SHARE: f32 = 0.5;

/// Radians that the forearm rolls with its hand at most. Few rigs have bones to spread that over.
const FOREARM_ROLL: f32 = 0.9;

/// The figure in one frame.
#[derive(Clone, Debug)]
pub struct Pose {
    /// Between the hip joints.
    pub(crate) hips: Vec3,
    /// From the figure's own space, as it stands in its reference pose.
    pub(crate) turns: Vec<Quat>,
    /// As in [`crate::stance::Goal::slip`].
    pub(crate) slips: [Vec3; 2],
}

impl Pose {
    pub(crate) fn of(rig: &Rig, stance: &Stance) -> Self {
        let build = &rig.build;
        let slips = [0, 1].map(|arm| stance.limbs[arm].slip);
        let mut pose =
            Self { hips: stance.hips, turns: vec![stance.pelvis; rig.joints.len()], slips };
        for (index, joint) in rig.spine.iter().enumerate() {
            pose.turns[*joint] = stance.spine_turn(build, index + 1);
        }
        for (index, joint) in rig.neck.iter().enumerate() {
            let share = NECK_SHARE * (index + 1) as f32 / rig.neck.len() as f32;
            pose.turns[*joint] = stance.chest.lerp(stance.head, share);
        }
        pose.turns[rig.head] = stance.head;
        for (index, (goal, joints)) in stance.limbs.iter().zip(&rig.limbs).enumerate() {
            if let Some(clavicle) = joints.clavicle {
                let shoulder = stance.root(build, index);
                pose.turns[clavicle] = stance.chest * shrug(stance, build, index, shoulder);
            }
            let limb = Limb::of(stance, build, index);
            let [upper, lower] = limb.bones();
            let [upper, mut lower, end] = [(upper, 0), (lower, 1), (limb.end_turn(index, goal), 2)]
                .map(|(turn, part)| turn * joints.unturns[part]);
            if index < 2 {
                let axis = (limb.end - limb.middle).normalize();
                let relative = end * lower.inverse();
                // The sine of the hand's roll, which has no jump at half a turn.
                let roll = 2.0 * relative.xyz().dot(axis) * relative.w;
                lower = Quat::from_axis_angle(axis, FOREARM_ROLL * roll) * lower;
            }
            for (joint, turn) in joints.joints.into_iter().zip([upper, lower, end]) {
                pose.turns[joint] = turn;
            }
            pose.curl(rig, index, goal.curl, 1.0);
        }
        pose
    }

    /// Where each joint is.
    pub(crate) fn places(&self, rig: &Rig) -> Vec<Vec3> {
        let mut places: Vec<Vec3> = Vec::with_capacity(rig.joints.len());
        for (index, joint) in rig.joints.iter().enumerate() {
            let arm = (0..2).find(|arm| rig.limbs[*arm].joints[0] == index);
            let slip = arm.map_or(Vec3::ZERO, |arm| self.slips[arm]);
            let from = places.get(joint.parent).copied().unwrap_or(self.hips) + slip;
            places.push(from + self.turns[joint.parent] * joint.offset);
        }
        places
    }

    pub(crate) fn ankles(&self, rig: &Rig) -> [Vec3; 2] {
        let places = self.places(rig);
        [2, 3].map(|limb| places[rig.limbs[limb].joints[2]])
    }

    /// Where the toes bend.
    pub(crate) fn balls(&self, rig: &Rig) -> [Vec3; 2] {
        let ankles = self.ankles(rig);
        [0, 1].map(|foot| ankles[foot] + self.end_turn(rig, 2 + foot) * rig.build.ball)
    }

    /// Turns the hips and legs by one turn, and the rest by another.
    pub(crate) fn turn_legs(&mut self, rig: &Rig, legs: Quat, rest: Quat) {
        let waist = rig.upper_body().start;
        for (joint, turn) in self.turns.iter_mut().enumerate() {
            let by = if joint < waist {
                legs
            } else if joint == waist {
                legs.lerp(rest, 0.5)
            } else {
                rest
            };
            *turn = by * *turn;
        }
        self.hips = legs * self.hips;
    }

    /// Takes the end of a limb, whose joints are at `from`, to `target`.
    pub(crate) fn reach(&mut self, rig: &Rig, limb: usize, from: [Vec3; 3], target: Vec3) {
        let [root, middle, end] = from;
        if target.distance(end) < 1e-3 {
            return;
        }
        // The pose's own hinge, since the middle joint of a straight limb shows no way.
        let bend = self.hinge(rig, limb).cross(end - root).normalize_or_zero() * 0.02
            + (middle - root).reject_from(end - root);
        let to = Limb::new(&rig.build.limbs[limb], root, target, |axis| {
            Quat::from_rotation_arc((end - root).normalize_or(axis), axis) * bend
        });
        self.bend_limb(rig, limb, from, &to);
    }

    /// From the figure's own space into the world.
    pub(crate) fn placed(&self, feet: Vec3, facing: Quat) -> Self {
        let turns = self.turns.iter().map(|turn| facing * *turn).collect();
        Self { hips: feet + facing * self.hips, turns, slips: self.slips }
    }

    pub(crate) fn blend(&mut self, to: &Self, share: f32) {
        self.hips = self.hips.lerp(to.hips, share);
        self.slips = [0, 1].map(|arm| self.slips[arm].lerp(to.slips[arm], share));
        self.turns.iter_mut().zip(&to.turns).for_each(|(turn, to)| *turn = turn.lerp(*to, share));
    }

    /// Toward a `clip` in the figure's own space. It does not go with the pelvis, so an aim is steady.
    pub(crate) fn blend_upper_body(&mut self, rig: &Rig, clip: &Self, facing: Quat, share: f32) {
        for joint in rig.upper_body().filter(|_| share > 0.0) {
            self.turns[joint] = self.turns[joint].slerp(facing * clip.turns[joint], share);
        }
    }

    /// As in [`crate::stance::Goal::turn`].
    pub(crate) fn end_turn(&self, rig: &Rig, limb: usize) -> Quat {
        self.turns[rig.limbs[limb].joints[2]] * rig.limbs[limb].unturns[2].inverse()
    }

    /// What the elbow or knee bends round.
    fn hinge(&self, rig: &Rig, limb: usize) -> Vec3 {
        self.turns[rig.limbs[limb].joints[0]] * rig.limbs[limb].unturns[0].inverse() * Vec3::X
    }

    /// Turns a limb whose joints are at `from` to lie as `to`, and keeps the roll of its bones.
    fn bend_limb(&mut self, rig: &Rig, limb: usize, from: [Vec3; 3], to: &Limb) {
        let swing = Quat::from_rotation_arc((from[2] - from[0]).normalize_or(to.axis), to.axis);
        let hinge = to.axis.cross(to.bend);
        for (part, way) in [to.middle - to.root, to.end - to.middle].into_iter().enumerate() {
            let swung = (swing * (from[part + 1] - from[part])).normalize();
            let flexed = swung.rotate_axis(hinge, angle_round(hinge, swung, way));
            let turn = Quat::from_rotation_arc(flexed.normalize(), way.normalize())
                * Quat::from_axis_angle(hinge, angle_round(hinge, swung, way))
                * swing;
            let joint = rig.limbs[limb].joints[part];
            self.turns[joint] = (turn * self.turns[joint]).normalize();
        }
    }

    /// Turns a hand or foot with its fingers or toes.
    pub(crate) fn turn_end(&mut self, rig: &Rig, limb: usize, to: Quat) {
        let (turn, joints) = (to * self.end_turn(rig, limb).inverse(), &rig.limbs[limb]);
        for joint in joints.digits.iter().map(|digit| digit.joint).chain([joints.joints[2]]) {
            self.turns[joint] = (turn * self.turns[joint]).normalize();
        }
    }

    /// Takes the fingers or toes `weight` of the way to [`crate::stance::Goal::curl`].
    pub(crate) fn curl(&mut self, rig: &Rig, limb: usize, curl: f32, weight: f32) {
        let end = self.turns[rig.limbs[limb].joints[2]];
        for digit in &rig.limbs[limb].digits {
            let bent = match limb {
                0 | 1 => Quat::from_axis_angle(digit.hinge, digit.fist * curl),
                _ => bow(-curl),
            };
            self.turns[digit.joint] = self.turns[digit.joint].lerp(end * bent, weight);
        }
    }
}
