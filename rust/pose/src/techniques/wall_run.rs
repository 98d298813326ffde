//! A run along a wall, leaning out from it, with the inner hand trailing on it.

use glam::{Quat, Vec3};

use super::Moment;
use super::footwork::{Footwork, Track};
use super::pace::Pace;
use super::people::{Curve, People};
use super::stride::Stride;
use crate::cue::Level;
use crate::math::{across, at, standing, twist};
use crate::stance::{Goal, Stance};

/// Radians that the legs lean out from the wall.
const LEAN: f32 = 0.62;

pub(crate) struct WallRun {
    pub footwork: Footwork,
    heels: [f32; 2],
}

impl WallRun {
    pub fn new(moment: &Moment, last: Option<&Stance>, level: &mut dyn Level) -> Self {
        Self { footwork: Footwork::new(moment, &track(moment), last, level), heels: [0.0; 2] }
    }

    pub fn perform(&mut self, moment: &Moment, level: &mut dyn Level) -> Stance {
        let Moment { build, up, ahead, .. } = *moment;
        let (track, outward) = (track(moment), outward(moment));
        self.footwork.step(moment, &track, level);
        let legs = up * LEAN.cos() + outward * LEAN.sin();
        let (footwork, pace) = (&self.footwork, track.pace);
        let people = People::new(pace.speed.min(5.0), 1.0, footwork.duty);
        let stride =
            Stride { build, footwork, track: &track, pace, people, likeness: 0.8, up: legs * 0.85 };
        let tall = build.ankle + (people.hips_height(footwork.cycle) - 0.13) * build.leg();
        let hips = track.origin + legs * tall + outward * 0.03;
        let mut stance = Stance::leaning(hips, standing(legs + up * 0.3, ahead), 0.3);
        // The trunk rights itself, which keeps the shoulder near the wall.
        stance.chest = Stance::leaning(hips, standing(up - outward * 0.12, ahead), 0.3).chest
            * twist(people.at(Curve::ShouldersYaw, footwork.cycle));
        for foot in 0..2 {
            let mut goal = stride.leg(&stance, foot, &mut self.heels[foot]);
            goal.turn =
                Quat::IDENTITY.slerp(Quat::from_rotation_arc(outward, legs), 0.5) * goal.turn;
            stance.limbs[2 + foot] = goal;
        }
        for arm in 0..2 {
            let angles = stride.arm(arm, 0.3, moment.style.first_person);
            stance.set_arm(build, arm, (angles + Vec3::Y * 0.35).into());
            let (target, shoulder) = (moment.target(arm), stance.root(build, arm));
            let gap = (shoulder - Vec3::from(target.pose.translation)).dot(outward);
            let point = shoulder - outward * gap + (ahead * 0.55 - up * 0.15) * build.arm();
            // It bears no weight, so it does not pull the trunk to the wall.
            let touch = Goal { hold: 0.3, ..build.palm_on(point, outward, ahead + up) };
            stance.reach(arm, touch, target.weight);
        }
        stance.look(ahead);
        stance
    }
}

fn outward(moment: &Moment) -> Vec3 {
    across(moment.cue.report.wall_normal, moment.up)
}

fn track(moment: &Moment) -> Track {
    let (build, outward, radius) = (moment.build, outward(moment), moment.cue.tuning.radius);
    let wall = moment.amid_targets(0).or(moment.amid_targets(2));
    let gap = wall.map_or(radius, |wall| (moment.feet - wall).dot(outward));
    let velocity = moment.velocity.reject_from_normalized(outward);
    Track {
        origin: moment.feet - outward * gap + moment.up * 0.6 * radius,
        frame: standing(outward, moment.ahead),
        velocity,
        grade: 0.0,
        homes: [2, 3].map(|leg| at(0.8 * build.limbs[leg].root.x, 0.0, 0.0)),
        splay: 0.0,
        span: radius,
        depth: radius,
        turning: 0.0,
        pace: Pace { run: 1.0, ..Pace::new(build, velocity.length(), 0.9) },
    }
}
