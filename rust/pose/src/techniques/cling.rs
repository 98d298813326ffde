//! Climbing with all four limbs: a ladder, a pole, a rope or a wall.

use glam::{FloatExt, Vec3};

use super::{Moment, targets};
use crate::contacts::{Spot, axes};
use crate::cue::Level;
use crate::math::{closing, ramp, side_of, standing, tilt, twist};
use crate::stance::{Goal, Stance};
use traversal_core::Technique;

pub(crate) struct Cling {
    technique: Technique,
    /// Metres ahead of the capsule's axis to what the hands hold, and the feet. Eased.
    depths: Option<[f32; 2]>,
    /// From -1 with the left hand higher to 1 with the right. Eased.
    reach: f32,
}

impl Cling {
    pub fn new(technique: Technique) -> Self {
        Self { technique, depths: None, reach: 0.0 }
    }

    /// About how far above the capsule's feet the move keeps its targets: the hands' and the feet's.
    fn heights(&self, moment: &Moment) -> [f32; 2] {
        let tuning = moment.cue.tuning;
        match self.technique {
            Technique::Rope => [tuning.hang_depth(), tuning.radius],
            Technique::Wall => [0.88, 0.2].map(|share| share * tuning.standing_height),
            _ => [0.83, 0.2].map(|share| share * tuning.standing_height),
        }
    }

    pub fn perform(&mut self, moment: &Moment, level: &mut dyn Level) -> Stance {
        let Moment { build, up, ahead, right, feet, cue, .. } = *moment;
        let (arm, leg, is_rope) = (build.arm(), build.leg(), self.technique == Technique::Rope);
        let amid = [0, 2].map(|first| moment.amid_targets(first));
        let depth = |amid: Option<Vec3>| amid.map(|point| (point - feet).dot(ahead));
        let usual =
            depth(amid[0].or(amid[1])).unwrap_or(if is_rope { 0.0 } else { cue.tuning.hang_gap() });
        let found = amid.map(|amid| depth(amid).unwrap_or(usual));
        let follow = closing(if is_rope { 0.03 } else { 0.25 }, moment.delta);
        let depths =
            self.depths.map_or(found, |old| [0, 1].map(|end| old[end].lerp(found[end], follow)));
        self.depths = Some(depths);
        let heights = self.heights(moment);
        let [top, bottom] = [0, 1].map(|end| feet + up * heights[end] + ahead * depths[end]);
        let (axis, span) = (top - bottom).normalize_and_length();

        // The targets are for a body that fills its capsule. A shorter one steps higher.
        let is_ladder = self.technique == Technique::Ladder;
        let own_span =
            0.72 * leg + build.ankle + build.trunk + arm * if is_ladder { 0.75 } else { 0.45 };
        let rungs = cue.rung_spacing;
        // A taller one reaches further down, which is the long stride of a real climber.
        let spare = (heights[0] - heights[1] - own_span).max(if is_rope {
            0.0
        } else if is_ladder {
            -0.6 * leg
        } else {
            -0.35 * leg
        });
        let lift = if is_ladder { (spare / rungs).round() * rungs } else { spare };
        let from_hands = span - build.trunk - 0.5 * arm;
        let along = from_hands.midpoint(lift + 0.72 * leg + build.ankle);
        let along = along.min(lift + 0.85 * leg);
        // On a rope the arms take the weight.
        let along = if is_rope { from_hands - 0.3 * arm } else { along };
        let lift = if is_rope { (along - 0.72 * leg - build.ankle).max(0.0) } else { lift };
        let frame = standing(axis, ahead);
        let outward = frame * Vec3::Z;
        let gap = 0.12 * build.size()
            + if is_rope { 0.22 } else { 0.3 } * leg
            + 0.2 * build.stockiness() * build.crown;
        let [left_hand, right_hand] = [0, 1].map(|hand| moment.target(hand));
        let higher =
            Vec3::from(right_hand.pose.translation - left_hand.pose.translation).dot(up) / arm;
        let higher = if left_hand.weight.min(right_hand.weight) > 0.0 {
            higher.clamp(-1.0, 1.0)
        } else {
            0.0
        };
        self.reach = self.reach.lerp(higher, closing(0.25, moment.delta));
        let hips = bottom + axis * along + outward * gap + right * 0.05 * leg * self.reach;
        let mut stance = Stance::leaning(hips, frame, 0.12);
        stance.pelvis *= tilt(0.12 * self.reach);
        stance.chest *= tilt(-0.16 * self.reach) * twist(0.12 * self.reach);

        for limb in 0..4 {
            let target = moment.target(limb);
            let shift = if limb < 2 { Vec3::ZERO } else { axis * lift };
            let mut held = self.contact(moment, &stance, limb, shift, level);
            // The floor at the bottom stops a foot that is reaching down.
            let above = held.at + up * (build.ankle - lift);
            if let Some(floor) = (limb >= 2 && lift < 0.0)
                .then(|| level.first_hit(above, held.at - up * build.ankle))
                .flatten()
            {
                held.at = floor.point + up * build.ankle;
            }
            let is_narrow = matches!(self.technique, Technique::Pole | Technique::Rope);
            let aside = right * build.limbs[limb].root.x * if is_narrow { 0.6 } else { 1.25 };
            let ready = match limb {
                0 | 1 => top + (outward * 0.22 + axis * 0.15) * arm,
                _ => {
                    bottom
                        + axis * (lift + build.ankle)
                        + outward * (build.foot_length() + 0.08 * leg)
                }
            };
            let aim = held.aim * 0.7 * ramp(target.weight, 0.0, f32::EPSILON);
            stance.limbs[limb] = Goal { at: ready + aside, hold: 0.0, curl: 0.15, aim, ..held };
            stance.reach(limb, held, target.weight);
        }
        let travel = moment.velocity.reject_from_normalized(ahead) * f32::from(!is_rope);
        stance.look(ahead + up * 0.25 + (travel * 0.6).clamp_length_max(1.0));
        stance
    }

    fn contact(
        &self,
        moment: &Moment,
        stance: &Stance,
        limb: usize,
        shift: Vec3,
        level: &mut dyn Level,
    ) -> Goal {
        let build = moment.build;
        let (up, outward, point) = axes(&moment.target(limb).pose);
        let (point, aside) = (point + shift, up.cross(outward) * side_of(limb));
        match (self.technique, limb) {
            (Technique::Wall, _) => targets::on_anything(moment, stance, limb, shift, level),
            (Technique::Ladder, 0 | 1) => {
                build.fist_round(point, up * 0.7 - outward, up + outward).swivelled(0.2)
            }
            (Technique::Ladder, _) => {
                let spot =
                    Spot { point: point - outward * build.ball.z, normal: up, ahead: -outward };
                build.sole_on(&spot, 0.0).swivelled(0.35)
            }
            (_, 0 | 1) => {
                build.fist_round(point, up * 0.5 - outward - aside * 0.4, aside).swivelled(0.05)
            }
            _ => build
                .toes_on(limb, point + aside * 0.05 - outward * 0.08, up, outward, 0.1)
                .swivelled(0.15),
        }
    }
}
