//! What legs and arms do in a stride: as people's do when the figure goes ahead, and more plainly otherwise.

use glam::{FloatExt, Vec3};

use super::footwork::{Foot, Footwork, Track};
use super::pace::Pace;
use super::people::{Curve, People};
use crate::build::Build;
use crate::math::{arch, bow, ramp, standing};
use crate::stance::{Goal, Stance};

/// Radians that a heel rises at most.
const MAX_HEEL: f32 = 1.2;

/// The share of a leg by which a swinging foot's ball clears the floor at least.
const CLEARANCE: f32 = 0.03;

/// Radians of the captured elbows' bend that come from where the markers sat.
const ELBOW_BIAS: f32 = 0.24;

/// One tick of a stride.
pub(super) struct Stride<'a> {
    pub build: &'a Build,
    pub footwork: &'a Footwork,
    pub track: &'a Track,
    pub pace: Pace,
    pub people: People,
    /// From 0 to 1, how much the legs move as people's do.
    pub likeness: f32,
    /// What feet are lifted along.
    pub up: Vec3,
}

impl Stride<'_> {
    /// `heel` keeps the radians by which the heel was up as the foot left.
    pub fn leg(&self, stance: &Stance, index: usize, heel: &mut f32) -> Goal {
        let (foot, plain) = (self.footwork.feet[index], self.plain_leg(index));
        let goal = match foot.swung() {
            Some(share) => plain.lerp(&self.swinging(stance, index, share, *heel), self.likeness),
            None => {
                *heel = self.heel(stance, index);
                let pitch = self.plain_pitch(index).lerp(*heel, self.likeness);
                self.build.sole_on(&foot.spot, pitch)
            }
        };
        Goal { hold: foot.hold(), curl: goal.curl * foot.hold(), ..goal }
    }

    fn plain_pitch(&self, index: usize) -> f32 {
        let Foot { spot, kept_off, .. } = self.footwork.feet[index];
        let ahead =
            self.track.stray(index, spot.point - kept_off * (1.0 - self.pace.walk)).dot(spot.ahead)
                / self.build.leg();
        0.95 * ramp(-ahead, 0.2, 0.68) - 0.3 * ramp(ahead, 0.2, 0.42) * (1.0 - 0.7 * self.pace.run)
    }

    fn plain_leg(&self, index: usize) -> Goal {
        let (foot, Pace { walk, run, sprint, .. }) = (self.footwork.feet[index], self.pace);
        let (lift, height) = (foot.lift(run), 0.1 + 0.01 * walk + 0.16 * run + 0.1 * run * sprint);
        let trailing = foot.swung().map_or(0.0, |share| ramp(share, 0.85, 0.35));
        let mut goal = self.build.sole_on(&foot.spot, self.plain_pitch(index));
        goal.at += self.up * lift * (height + 0.15 * self.track.grade.abs()) * self.build.leg();
        goal.aim = 1.0 - trailing * lift * (0.4 + 0.6 * run);
        goal
    }

    /// The pitch of a foot that is down. It lands on its heel, which then rises to let the knee bend as people's does.
    fn heel(&self, stance: &Stance, index: usize) -> f32 {
        let (build, spot) = (self.build, self.footwork.feet[index].spot);
        let (phase, sizes) =
            ((self.footwork.phase(index) + 0.1).fract() - 0.1, &build.limbs[2 + index]);
        let share = (phase / self.footwork.duty.max(1e-3)).clamp(0.0, 1.0);
        let knee = self.people.at(Curve::Knee, self.people.standing(share)).max(0.14);
        let span_squared = sizes.upper.powi(2)
            + sizes.lower.powi(2)
            + 2.0 * sizes.upper * sizes.lower * knee.cos();
        let flat = standing(spot.normal, spot.ahead);
        let hip = flat.inverse() * (stance.root(build, 2 + index) - spot.point)
            - Vec3::Y * build.ankle
            - build.ball;
        let (reach, length) = (hip.y.hypot(hip.z), build.ball.length());
        let apart = (hip.length_squared() + length * length - span_squared)
            / (2.0 * reach * length).max(1e-6);
        let needed = hip.y.atan2(hip.z)
            - apart.clamp(-1.0, 1.0).acos()
            - (-build.ball.y).atan2(-build.ball.z);
        let toes_up = self.people.at(Curve::Toes, 0.0).max(0.0) * ramp(share, 0.12, 0.0);
        needed.clamp(0.0, MAX_HEEL)
            * ramp(share, 0.55.lerp(0.33, self.pace.run), 0.75.lerp(0.62, self.pace.run))
            - toes_up
    }

    /// People's path, bent to run between the real places.
    fn swinging(&self, stance: &Stance, index: usize, share: f32, heel: f32) -> Goal {
        let (build, foot, people) = (self.build, self.footwork.feet[index], &self.people);
        let phases = [0.0, share, 1.0].map(|share| people.swinging(share));
        let [first, now, last] = phases.map(|phase| people.ankle(build, phase));
        let pitches = phases.map(|phase| -people.at(Curve::Toes, phase));
        let gone = ramp(share, 0.0, 1.0);
        let bowed = now - first.lerp(last, gone);
        let pitch = pitches[1] + (heel - pitches[0]) * ramp(share, 0.5, 0.0);
        let [left, flat] = [heel, 0.0].map(|pitch| build.sole_on(&foot.spot, pitch));
        let way = self.track.velocity.normalize_or_zero();
        let raised = bowed.y + 0.15 * self.track.grade.abs() * build.leg() * arch(share);
        let mut at = left.at.lerp(flat.at, gone) - foot.sweep + way * bowed.x + self.up * raised;
        // A knee that snapped straight before the landing would show.
        let (down, length) = (at - stance.root(build, 2 + index)).normalize_and_length();
        let longest = build.length(2 + index)
            * (people.at(Curve::Knee, phases[1]).hypot(0.2 * self.pace.run) / 2.0).cos();
        at -= down * (length - longest).max(0.0) * ramp(share, 0.0, 0.08) * ramp(share, 1.0, 0.88);
        let turn = flat.turn * bow(pitch);
        let sunk =
            (flat.at + flat.turn * build.ball - at - turn * build.ball).dot(foot.spot.normal);
        let short = sunk + CLEARANCE * build.leg() * arch(share);
        // With no corner where it starts to count.
        at += foot.spot.normal * (short + short.hypot(0.02 * build.leg() * arch(share))) / 2.0;
        Goal { at, turn, curl: heel.max(0.0) * (1.0 - gone), ..flat }
    }

    /// The angles for [`Stance::set_arm`], on a chest that is bowed by `lean`.
    pub fn arm(&self, arm: usize, lean: f32, is_seen_by_owner: bool) -> Vec3 {
        let (Pace { walk, run, sprint, .. }, phase) =
            (self.pace, self.footwork.phase(arm) + 0.03 * self.pace.sprint);
        let swing = self.people.at(Curve::UpperArm, phase);
        // A sprinter's arms drive further ahead, and so do those that are to be seen.
        let driven = swing + (0.3 * (swing + 0.65) + 0.25) * run + 0.45 * (swing + 0.75) * sprint;
        let seen = f32::from(is_seen_by_owner) * run;
        let bend = self.people.at(Curve::Elbow, phase) - ELBOW_BIAS * (1.0 + 0.3 * run);
        let moving = Vec3::new(driven + lean + 0.2 * seen, 0.1 + run * (0.02 - 0.2 * swing), bend);
        Vec3::new(-0.04 + 0.4 * lean, 0.1, 0.22)
            .lerp(moving + Vec3::new(0.0, 0.15, -0.2) * seen, walk)
    }
}
