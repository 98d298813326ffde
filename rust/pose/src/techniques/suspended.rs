//! Hanging by the hands from a bar or a zipline.

use glam::{Quat, Vec3};
use traversal_core::Technique;

use super::Moment;
use crate::contacts::axes;
use crate::math::{bow, closing, side_of, standing};
use crate::stance::{Goal, Stance};

/// A hanging body's own swing: radians a second, and the share of critical damping.
const SWING_RATE: f32 = 4.5;
const DAMPING: f32 = 0.3;

/// How the legs of a hanging body lag behind it.
#[derive(Default)]
pub(super) struct Dangle {
    /// Level, and about as long as its angle.
    swing: Vec3,
    speed: Vec3,
}

impl Dangle {
    pub fn follow(&mut self, moment: &Moment) -> Vec3 {
        let rest = (moment.sway * -0.45).clamp_length_max(0.5);
        let pull =
            (rest - self.swing) * SWING_RATE.powi(2) - self.speed * 2.0 * DAMPING * SWING_RATE;
        self.speed += pull * moment.delta;
        self.swing = (self.swing + self.speed * moment.delta).clamp_length_max(0.6);
        self.swing
    }

    /// `drawn` is from 0 to 1, how far the knees are drawn up.
    pub fn hang_legs(&self, stance: &mut Stance, moment: &Moment, drawn: f32) {
        for foot in 0..2 {
            let idle = 0.04 * moment.wave(2.9, 0.4 * foot as f32) + 0.07 * side_of(foot);
            let angles = [0.12 + idle + drawn, 0.04 + 0.1 * drawn, 0.3 + idle + 1.5 * drawn];
            stance.set_leg(moment.build, foot, angles);
            stance.limbs[2 + foot].at += self.swing * 0.5 * moment.build.leg();
        }
    }
}

#[derive(Default)]
pub(crate) struct Suspended {
    dangle: Dangle,
    /// From the capsule's feet to the middle of the hands, eased.
    grip: Option<Vec3>,
}

impl Suspended {
    pub fn perform(&mut self, moment: &Moment) -> Stance {
        let Moment { build, up, feet, cue, .. } = *moment;
        let is_zipline = cue.report.traits.technique == Technique::Zipline;
        let found =
            moment.amid_targets(0).map_or(up * cue.tuning.hang_depth(), |hands| hands - feet);
        // Hands that go along a bar take turns, and the body does not jerk with them.
        let eased = self.grip.unwrap_or(found).lerp(found, closing(0.4, moment.delta));
        let grip = found + (eased - found).project_onto_normalized(moment.right);
        self.grip = Some(grip);
        let swing = self.dangle.follow(moment);
        let onward = moment.velocity.dot(moment.ahead);
        let axis = (grip - up * 0.5 * cue.tuning.standing_height).normalize_or(up);
        let axis = if is_zipline { (axis - swing * 0.6).normalize() } else { axis };
        let frame = standing(axis, moment.ahead);
        let drop = build.palm + build.trunk + build.arm() * if is_zipline { 1.0 } else { 1.1 };
        // A head that is wider than the arms are long goes beside what they hold.
        let beside = frame * if is_zipline { Vec3::X } else { Vec3::Z };
        let hips = feet + grip - axis * drop + beside * 0.45 * build.stockiness() * build.crown;
        let mut stance = Stance::leaning(hips, frame, 0.0);
        stance.tip(Quat::from_scaled_axis(axis.cross(beside) * 0.25 * build.stockiness()));
        // A swinger pikes on the way forward, and arches on the way back.
        let pike = if is_zipline { 0.6 } else { (0.13 * onward).clamp(-0.25, 0.6) };
        stance.pelvis = frame * bow(-0.6 * pike);
        self.dangle.hang_legs(&mut stance, moment, 0.6 * pike.abs());
        for hand in 0..2 {
            let (target, aside) = (moment.target(hand), moment.right * side_of(hand));
            let back = if is_zipline { aside } else { frame * Vec3::Z };
            let held = build.fist_round(axes(&target.pose).2, axis, back).swivelled(0.15);
            let ready = feet + grip + aside * build.limbs[1].root.x - axis * 1.6 * build.palm;
            stance.limbs[hand] = Goal { at: ready, hold: 0.0, curl: 0.2, ..held };
            stance.reach(hand, held, target.weight);
        }
        stance.look(moment.ahead);
        stance
    }
}
