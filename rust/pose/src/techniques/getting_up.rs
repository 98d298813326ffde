//! From lying on the front or the back, by the hands and a knee, to standing.

use glam::{FloatExt, Quat, Vec3};

use super::{Moment, low};
use crate::contacts::Spot;
use crate::math::{arch, at, bow, closing, ramp, side_of, standing, twist};
use crate::stance::{Goal, Stance};

/// The shares of the time at which it is propped up, has its weight over its legs, kneels and stands.
const KEYS: [f32; 5] = [0.0, 0.24, 0.47, 0.68, 1.0];

pub(super) struct GettingUp {
    /// The level way that it will face.
    pub heading: Vec3,
    is_on_back: bool,
    /// As it lay, from the capsule's feet.
    first: Stance,
    /// From 0 to 1, eased: how much it ends in a crouch.
    crouch: f32,
}

/// Builds poses on the floor. Its lengths are in legs, from under the hips as they lay.
struct Mat<'a> {
    moment: &'a Moment<'a>,
    origin: Vec3,
    frame: Quat,
}

impl Mat<'_> {
    fn place(&self, right: f32, up: f32, ahead: f32) -> Vec3 {
        self.origin + self.frame * at(right, up, ahead) * self.moment.build.leg()
    }

    fn trunk(&self, up: f32, ahead: f32, lean: f32) -> Stance {
        let mut stance = Stance::leaning(self.place(0.0, up, ahead), self.frame, 0.0);
        (stance.pelvis, stance.chest) =
            (self.frame * bow(0.9 * lean), self.frame * bow(lean + 0.05));
        stance.head = stance.chest * bow(-0.35 * lean);
        stance
    }

    /// On the floor, `ahead` of its shoulder.
    fn hand(&self, stance: &mut Stance, arm: usize, ahead: f32) {
        let (Moment { build, up, .. }, way) = (*self.moment, self.frame * Vec3::NEG_Z);
        let over =
            stance.root(build, arm) + self.frame * at(0.1 * side_of(arm), 0.0, ahead) * build.leg();
        let point = over - up * (over - self.origin).dot(up);
        stance.limbs[arm] = Goal { hold: 0.0, ..build.palm_on(point, up, way).swivelled(0.3) };
    }

    /// With its heel up by `pitch`.
    fn foot(&self, stance: &mut Stance, foot: usize, ahead: f32, pitch: f32) {
        let Moment { build, up, .. } = *self.moment;
        let point = self.place(1.3 * build.limbs[2 + foot].root.x / build.leg(), 0.0, ahead);
        let spot = Spot { point, normal: up, ahead: self.frame * Vec3::NEG_Z };
        stance.limbs[2 + foot] = Goal { hold: 0.0, ..build.sole_on(&spot, pitch).swivelled(0.15) };
    }

    fn pose(&self, [up, ahead, lean]: [f32; 3], feet: [[f32; 2]; 2], hands: Option<f32>) -> Stance {
        let mut stance = self.trunk(up, ahead, lean);
        for (side, [ahead, pitch]) in feet.into_iter().enumerate() {
            self.foot(&mut stance, side, ahead, pitch);
            match hands {
                Some(ahead) => self.hand(&mut stance, side, ahead),
                None => stance.set_arm(self.moment.build, side, [lean + 0.05, 0.18, 0.25 + lean]),
            }
        }
        stance
    }
}

impl GettingUp {
    pub fn new(moment: &Moment, lying: &Stance) -> Self {
        let is_on_back = (lying.chest * Vec3::NEG_Z).dot(moment.up) > 0.0;
        let headward = lying.chest * Vec3::Y * if is_on_back { -1.0 } else { 1.0 };
        // One that has slumped against a wall faces as its chest does.
        let heading = moment
            .cue
            .tuning
            .up
            .heading(headward + lying.chest * Vec3::NEG_Z * 0.2)
            .unwrap_or(moment.ahead);
        let mut first = *lying;
        first.carry(-moment.feet);
        Self { heading, is_on_back, first, crouch: 0.0 }
    }

    fn key(&self, index: usize, moment: &Moment) -> Stance {
        let (build, frame) = (moment.build, standing(moment.up, self.heading));
        let lay_at = moment.feet + self.first.hips.reject_from_normalized(moment.up);
        let mat =
            Mat { moment, origin: lay_at.lerp(moment.feet, ramp(index as f32, 1.0, 4.0)), frame };
        match (index, self.is_on_back) {
            (0, _) => {
                let mut first = self.first;
                first.carry(moment.feet);
                first
            }
            (1, false) => mat.pose([0.24, 0.0, 1.1], [[-1.0, 1.2], [-0.95, 1.2]], Some(0.05)),
            (2, false) => mat.pose([0.55, -0.3, 1.35], [[-0.9, 1.2], [-0.8, 1.2]], Some(0.05)),
            (1, true) => mat.pose([0.13, 0.0, -0.55], [[0.72, 0.0], [0.55, 0.0]], Some(-0.1)),
            (2, true) => {
                // It rocks forward onto its feet, over one hand.
                let mut stance = mat.pose([0.42, -0.05, 0.7], [[0.2, 0.2], [0.36, 0.0]], None);
                stance.chest *= twist(0.4);
                mat.hand(&mut stance, 0, -0.2);
                stance.set_arm(build, 1, [1.6, 0.1, 0.5]);
                stance
            }
            (3, _) => mat.pose([0.58, -0.12, 0.65], [[-0.6, 1.1], [0.22, 0.0]], None),
            _ => {
                let (low, low_lean) = low::crouched(moment);
                let height = (0.97 * build.hip_height()).lerp(low, self.crouch) / build.leg();
                mat.pose(
                    [height, -0.03, 0.08.lerp(low_lean, self.crouch)],
                    [[-0.06, 0.0], [0.08, 0.0]],
                    None,
                )
            }
        }
    }

    pub fn perform(&mut self, moment: &Moment, progress: f32) -> Stance {
        self.heading = moment.spun * self.heading;
        let stays_low = moment.cue.report.crouching && progress > KEYS[3];
        self.crouch = self.crouch.lerp(f32::from(stays_low), closing(0.15, moment.delta));
        let next = KEYS.partition_point(|key| *key <= progress).clamp(1, KEYS.len() - 1);
        let share = ((progress - KEYS[next - 1]) / (KEYS[next] - KEYS[next - 1])).clamp(0.0, 1.0);
        let [from, to] = [next - 1, next].map(|index| self.key(index, moment));
        let mut stance = from.lerp(&to, share.lerp(ramp(share, 0.0, 1.0), 0.7));
        // A hand or a foot that goes far is lifted there.
        for (limb, goal) in stance.limbs.iter_mut().enumerate() {
            let way = from.limbs[limb].at.distance(to.limbs[limb].at) / moment.build.leg();
            goal.at += moment.up * arch(share) * 0.08 * moment.build.leg() * ramp(way, 0.2, 0.6);
        }
        low::keep_knees_off_floor(&mut stance, moment);
        stance
    }
}
