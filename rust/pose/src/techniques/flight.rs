//! Jumps, falls, dashes and the hook's pull.

use glam::{FloatExt, Quat, Vec3};

use super::{Moment, low};
use crate::cue::Level;
use crate::math::{at, closing, ramp, side_of, standing, twist};
use crate::stance::{Goal, Stance};

/// Seconds in which the figure pushes off and catches up with the capsule.
const PUSH_TIME: f32 = 0.3;

pub(crate) struct Flight {
    /// 1 if the right leg leads, and -1 if the left does.
    lead: f32,
    /// From 0 to 1, eased.
    crouch: f32,
    /// The upward speed, eased so that a jump in the air does not jerk.
    rising: f32,
    /// From 0 to 1, eased: how ready it is to meet a wall.
    ready: f32,
    /// The feet as it left a floor, and the seconds since.
    footing: Option<[Goal; 2]>,
    time: f32,
}

impl Flight {
    pub fn new(moment: &Moment, last: Option<&Stance>) -> Self {
        // The foot that is down pushes off. In mid-stride, the one that is ahead goes on leading.
        let lead = last.map_or(1.0, |last| {
            let [left, right] = [last.limbs[2], last.limbs[3]];
            ((right.at - left.at).dot(moment.ahead) + 2.0 * (left.hold - right.hold)).signum()
        });
        let crouch = f32::from(moment.cue.report.crouching);
        let rising = moment.cue.velocity.dot(moment.up);
        let footing = last.filter(|_| rising > 1.0).map(|last| {
            [2, 3].map(|limb| Goal { at: last.limbs[limb].at - moment.carried, ..last.limbs[limb] })
        });
        Self { lead, crouch, rising, ready: 0.0, footing, time: 0.0 }
    }

    /// The capsule is off at once. The figure hangs back on its feet for a moment, and then catches up.
    fn push_off(&mut self, stance: &mut Stance, moment: &Moment) {
        self.time += moment.delta;
        self.footing.take_if(|_| self.time > PUSH_TIME);
        let (build, Some(footing)) = (moment.build, &mut self.footing) else { return };
        let (share, planted) = (self.time / PUSH_TIME, footing[0].hold.max(footing[1].hold));
        // It starts at the capsule's speed downward, and so lets the knees bend first.
        let lag = self.rising.min(5.5)
            * 1.7
            * self.time
            * (1.0 - share).powi(3)
            * planted
            * (1.0 - self.crouch);
        stance.shift(-moment.up * lag.min(0.45 * build.leg()));
        for (foot, goal) in footing.iter_mut().enumerate() {
            goal.at += moment.carried;
            let reaches = stance.reaches(build, 2 + foot, goal.at);
            stance.reach(2 + foot, *goal, goal.hold * reaches * ramp(share, 0.6, 0.3));
        }
    }

    pub fn jump(&mut self, moment: &Moment, level: &mut dyn Level) -> Stance {
        let Moment { build, up, delta, .. } = *moment;
        self.ready = self.ready.lerp(wall_ahead(moment, level), closing(0.15, delta));
        self.crouch =
            self.crouch.lerp(f32::from(moment.cue.report.crouching), closing(0.15, delta));
        self.rising = self.rising.lerp(moment.velocity.dot(up), closing(0.12, delta));
        let onward = moment.velocity.dot(moment.ahead);
        let run = ramp(onward, 1.0, 4.0);
        let (push, fall) = (ramp(self.rising, 0.5, 4.0), ramp(self.rising, -0.5, -4.5));
        let plunge = ramp(self.rising, -8.0, -15.0);
        let by_stage = |pushing: [f32; 3], top: [f32; 3], falling: [f32; 3]| {
            Vec3::from(top).lerp(pushing.into(), push).lerp(falling.into(), fall)
        };
        let (low, low_lean) = low::crouched(moment);
        let lean = (0.16 - 0.14 * push - 0.06 * fall + 0.08 * run).lerp(low_lean, self.crouch);
        let height = (0.96 * build.hip_height()).lerp(low, self.crouch);
        let hips = moment.place(at(0.0, height, -0.42 * build.back() * lean.sin() * self.crouch));
        let mut stance = Stance::leaning(hips, moment.facing, lean);
        stance.chest *= twist(-0.2 * self.lead * run * (1.0 - 2.0 * fall));
        // A push off a wall throws the trunk ahead of the legs.
        let thrown = (moment.sway * 0.3).clamp_length_max(0.55) * (1.0 - self.crouch);
        stance.tip(Quat::from_scaled_axis(up.cross(thrown)));
        for side in 0..2 {
            let leads = side_of(side) == self.lead;
            let flail = moment.wave(0.8, 0.5 * side as f32) * plunge;
            let (hop, leap, arm) = if leads {
                (
                    by_stage([0.35, 0.04, 0.5], [1.15, 0.1, 1.6], [0.45, 0.1, 0.6]),
                    by_stage([1.35, 0.03, 1.6], [0.95, 0.05, 0.55], [0.15, 0.05, 1.1]),
                    by_stage([-0.85, 0.25, 0.9], [-0.35, 0.6, 0.7], [0.7, 0.5, 0.9]),
                )
            } else {
                (
                    by_stage([0.0, 0.04, 0.15], [0.45, 0.1, 1.2], [0.25, 0.1, 0.5]),
                    by_stage([-0.4, 0.03, 0.35], [0.1, 0.05, 1.8], [0.8, 0.05, 0.5]),
                    by_stage([0.9, 0.1, 1.4], [0.75, 0.4, 1.0], [-0.35, 0.65, 0.6]),
                )
            };
            let leg = hop.lerp(leap, run) + Vec3::new(0.3, 0.0, 0.25) * flail;
            let braced = if leads { Vec3::new(1.05, 0.25, 1.5) } else { Vec3::new(0.35, 0.1, 0.8) };
            let leg = leg.lerp(braced, self.ready);
            stance.set_leg(build, side, leg.lerp(Vec3::new(2.1, 0.2, 2.3), self.crouch).into());
            let raised = by_stage([2.2, -0.1, 0.55], [0.25, 0.7, 0.7], [-0.1, 0.8, 0.45]);
            let arm = raised.lerp(arm, run) + Vec3::new(-0.5 * flail, 0.65 * plunge, 0.0);
            let reaching = Vec3::new(2.3 - 0.9 * fall + 0.15 * f32::from(leads), -0.2, 0.6);
            stance.set_arm(
                build,
                side,
                arm.lerp(reaching, self.ready * (1.0 - self.crouch)).into(),
            );
        }
        self.push_off(&mut stance, moment);
        stance.look(moment.gaze() + up * (0.6 * self.ready * (1.0 - fall) - 0.45 * fall));
        stance
    }

    /// A lunge, with the arms swept back.
    pub fn dash(&self, moment: &Moment) -> Stance {
        let build = moment.build;
        let way = moment.level_velocity().normalize_or(moment.ahead);
        let (low, low_lean) = low::crouched(moment);
        let (height, lean) = if moment.cue.report.crouching {
            (low, low_lean)
        } else {
            (0.8 * build.hip_height(), 0.2)
        };
        let hips = moment.place(at(0.0, height, 0.0)) - way * 0.12 * build.back();
        let mut stance = Stance::leaning(hips, moment.facing, lean);
        stance.tip(Quat::from_scaled_axis(moment.up.cross(way) * 0.45));
        for side in 0..2 {
            let (along, lift) = if side_of(side) == self.lead { (0.3, 0.2) } else { (-0.68, 0.16) };
            let under = moment.place(at(1.2 * build.limbs[2 + side].root.x, build.ankle, 0.0));
            let ankle = under + (way * along + moment.up * lift) * build.leg();
            stance.limbs[2 + side] = Goal::free(ankle).curled(0.0);
            stance.set_arm(build, side, [-0.55 * way.dot(moment.ahead), 0.35, 0.45]);
        }
        stance.look(moment.gaze());
        stance
    }

    /// Hanging along the hook's line by both hands, with the legs leading the swing.
    pub fn on_line(&self, moment: &Moment) -> Stance {
        let (build, eyes) = (moment.build, moment.feet + moment.up * moment.cue.eye_height);
        let way = moment
            .cue
            .report
            .line
            .map_or(moment.up, |it| (it.pivot - eyes).normalize_or(moment.up));
        let axis = (way + moment.up * 0.6).normalize_or(moment.up);
        let hips =
            eyes - axis * (build.back() + 0.5 * build.crown) - moment.ahead * 0.18 * build.size();
        let mut stance = Stance::leaning(hips, standing(axis, moment.ahead), 0.0);
        let pike = (0.09 * moment.velocity.dot(moment.ahead)).clamp(-0.3, 0.8);
        for side in 0..2 {
            let fist = eyes + way * (0.2 + 0.14 * side as f32) * build.size();
            let goal = build.fist_round(fist, moment.ahead, moment.right * side_of(side));
            stance.limbs[side] = Goal { hold: 0.0, ..goal.swivelled(0.2) };
            stance.set_leg(build, side, [0.3 + pike + 0.1 * side_of(side), 0.04, 0.7 - 0.4 * pike]);
        }
        stance.look(moment.gaze());
        stance
    }

    /// Drawn along by the right arm, with the legs trailing.
    pub fn grapple(&self, moment: &Moment) -> Stance {
        let build = moment.build;
        let hips =
            moment.place(at(0.0, (0.92 * build.hip_height()).min(0.5 * moment.cue.height()), 0.0));
        let anchor = moment.cue.report.grapple_anchor.unwrap_or(hips + moment.ahead);
        let (way, distance) = (anchor - hips).normalize_and_length();
        // The feet come round to meet what it flies at.
        let pulled = ramp(distance, 1.5, 4.0) * ramp(moment.velocity.length(), 0.0, 6.0);
        let lean = (0.55 * way.angle_between(moment.up)).min(0.8) * pulled;
        let mut stance = Stance::leaning(hips, moment.facing * crate::math::bow(lean), 0.05);
        stance.chest *= twist(0.35);
        let wrist = stance.root(build, 1) + way * 1.1 * build.arm();
        stance.limbs[1] = Goal::free(wrist).curled(0.9);
        stance.set_arm(build, 0, [-0.35, 0.55, 0.6]);
        for (foot, trailing) in [[0.55, 0.06, 1.35], [-0.1, 0.06, 0.5]].into_iter().enumerate() {
            stance.set_leg(
                build,
                foot,
                Vec3::new(0.95, 0.15, 1.3).lerp(trailing.into(), pulled).into(),
            );
        }
        stance.look(way);
        stance
    }
}

/// From 0 to 1, how near a wall is to the chest, unless the figure is leaving it.
fn wall_ahead(moment: &Moment, level: &mut dyn Level) -> f32 {
    let (tuning, onward) = (moment.cue.tuning, moment.velocity.dot(moment.ahead));
    let chest = moment.feet + moment.up * 0.7 * moment.cue.height();
    let range = tuning.radius + moment.build.arm() + 0.2 * onward.max(0.0);
    let hit = (onward > -1.0).then(|| level.first_hit(chest, chest + moment.ahead * range));
    hit.flatten().map_or(0.0, |hit| ramp(-hit.normal.dot(moment.ahead), 0.5, 0.8))
}
