//! Standing, walking, running, crouching and landing.

use std::f32::consts::TAU;

use glam::{FloatExt, Quat, Vec3};
use traversal_core::Technique;
use traversal_core::math::spring::ease;

use super::footwork::{Footwork, Track};
use super::pace::Pace;
use super::people::{Curve, People};
use super::stride::Stride;
use super::{Moment, low, pushing};
use crate::cue::Level;
use crate::fit;
use crate::limb::STRETCHED;
use crate::math::{angle_round, at, bow, closing, ramp, side_of, tilt, twist};
use crate::stance::Stance;

/// Seconds in which each of these goes nine tenths of the way.
const CROUCH_TIME: f32 = 0.22;
const EFFORT_TIME: f32 = 0.25;
const FLOOR_TIME: f32 = 0.14;
const LANDING_TIME: f32 = 0.36;

/// Radians from ahead beyond which the figure goes backward.
const BACKWARD: f32 = 2.0;

/// Radians a second at which the hips turn at most, with the figure's own turn.
const MAX_TURN_SPEED: f32 = 9.0;

/// The share of its stance by which a foot leads a figure that goes backward or to the side.
const PLAIN_LEAD: f32 = 0.42;

/// A value that is eased, and its speed.
#[derive(Clone, Copy, Debug, Default)]
struct Eased(f32, f32);

impl Eased {
    fn toward(&mut self, target: f32, time: f32, delta: f32) -> f32 {
        match delta {
            0.0 => self.0 = target,
            _ => ease(&mut self.0, &mut self.1, target, time, delta),
        }
        self.0
    }
}

#[derive(Default)]
pub(crate) struct Gait {
    pub footwork: Footwork,
    crouch: Eased,
    balance: Eased,
    speed: Eased,
    grade: Eased,
    /// Radians that the legs are turned toward their travel.
    turn: Eased,
    /// Metres from the capsule's feet up to the floor that carries the hips.
    floor: Eased,
    /// Metres that the hips have sunk: in a landing, and for a foot to reach.
    dip: Eased,
    drop: f32,
    /// From 0 to 1, how much the legs go the way that they point.
    onward: Eased,
    /// Their level way in the last tick, and the radians a second at which that turns.
    heading: Option<Vec3>,
    turning: Eased,
    /// How far the hips have followed feet that a brink keeps from their homes.
    kept_off: Vec3,
    heels: [f32; 2],
    push: pushing::Push,
}

impl Gait {
    pub fn new(moment: &Moment, last: Option<&Stance>, level: &mut dyn Level) -> Self {
        let mut gait = Self::default();
        gait.crouch.0 = f32::from(moment.cue.report.crouching);
        gait.speed.0 = moment.level_velocity().length();
        gait.onward.0 = 1.0;
        let fall = -(moment.velocity.dot(moment.up)).min(0.0);
        gait.dip.1 = fall.min(12.0) * moment.build.leg();
        gait.footwork = Footwork::new(moment, &gait.track(moment), last, level);
        gait
    }

    fn track(&self, moment: &Moment) -> Track {
        let (build, velocity) = (moment.build, moment.level_velocity());
        let (crouch, balance, leg) = (self.crouch.0, self.balance.0, build.leg());
        let shortened = 1.0.lerp(0.62, crouch) / (1.0 + 1.1 * self.grade.0.abs());
        let pace = Pace::new(build, velocity.length(), shortened);
        let pace = Pace { lead: PLAIN_LEAD.lerp(pace.lead, self.likeness()), ..pace };
        let apart = 1.25.lerp(0.85 - 0.25 * pace.run, pace.walk * (1.0 - build.stockiness()))
            + 0.5 * crouch;
        let stagger = (0.03 + 0.1 * crouch + 0.14 * balance) * leg * (1.0 - pace.walk);
        let homes = [0, 1].map(|foot| {
            let aside = build.limbs[2 + foot].root.x * apart * (1.0 - 0.9 * balance);
            at(aside, 0.0, -side_of(foot) * stagger - 0.03 * leg - self.push.setback(moment))
        });
        Track {
            origin: moment.feet,
            frame: moment.facing * twist(self.turn.0),
            velocity,
            grade: self.grade.0,
            homes,
            splay: 0.16 - 0.1 * pace.walk + 0.1 * crouch,
            span: (0.3 * moment.cue.tuning.standing_height).min(0.6 * moment.cue.height()),
            depth: (0.5 * leg * (1.0 - 0.5 * crouch)).max(0.3),
            pace,
            turning: self.turning.0,
        }
    }

    /// From 0 to 1, how much its legs can move as people's do on level ground.
    fn likeness(&self) -> f32 {
        (self.onward.0 * (1.0 - self.crouch.0) * (1.0 - 0.6 * self.grade.0.abs())).clamp(0.0, 1.0)
    }

    /// Turns the legs toward their travel, but no faster than hips turn.
    fn turn_legs(&mut self, moment: &Moment, way: Vec3, speed: f32) {
        let Moment { up, ahead, delta, .. } = *moment;
        let angle = angle_round(up, ahead, way);
        let is_backward = angle.abs() > BACKWARD;
        let angle = if is_backward { angle - (TAU / 2.0).copysign(angle) } else { angle };
        self.turn.toward(
            (0.72 * angle).clamp(-1.15, 1.15) * ramp(speed, 0.2, 1.0),
            EFFORT_TIME,
            delta,
        );
        if let Some(last) = self.heading.filter(|_| delta > 0.0) {
            let turned = angle_round(up, moment.spun * last, ahead.rotate_axis(up, self.turn.0));
            let allowed = turned.clamp(-MAX_TURN_SPEED * delta, MAX_TURN_SPEED * delta);
            self.turn.0 = (self.turn.0 + allowed - turned).clamp(-1.2, 1.2);
            self.turning.toward(allowed / delta, FLOOR_TIME, delta);
        }
        let heading = *self.heading.insert(ahead.rotate_axis(up, self.turn.0));
        if speed > 0.1 {
            self.onward.toward(ramp(heading.dot(way), 0.6, 0.93), EFFORT_TIME, delta);
        }
    }

    fn follow(&mut self, moment: &Moment, is_on_beam: bool) {
        let Moment { up, delta, .. } = *moment;
        let (way, speed) = moment.level_velocity().normalize_and_length();
        self.crouch.toward(f32::from(moment.cue.report.crouching), CROUCH_TIME, delta);
        self.balance.toward(f32::from(is_on_beam), 2.0 * EFFORT_TIME, delta);
        self.speed.toward(speed, EFFORT_TIME, delta);
        // The tick of a landing has the fall in it.
        let climbed =
            if delta > 0.0 && self.dip.1 <= 0.0 { moment.moved.dot(up) / delta } else { 0.0 };
        self.grade.toward(climbed / speed.max(0.5), 0.6, delta);
        self.grade.0 = self.grade.0.clamp(-1.0, 1.0);
        self.turn_legs(moment, way, speed);
        let is_stunned = moment.cue.report.traits.technique == Technique::Land;
        let sunk = 0.3 * moment.build.leg() * f32::from(is_stunned) * (1.0 - moment.progress());
        ease(&mut self.dip.0, &mut self.dip.1, sunk, LANDING_TIME, delta);
    }

    pub fn perform(&mut self, moment: &Moment, is_on_beam: bool, level: &mut dyn Level) -> Stance {
        let Moment { build, up, delta, .. } = *moment;
        self.follow(moment, is_on_beam);
        let track = self.track(moment);
        self.footwork.step(moment, &track, level);
        let effort = Pace::new(build, self.speed.0.max(0.0), 1.0);
        let crouch = self.crouch.0.clamp(0.0, 1.0);
        let sunk = ramp(self.dip.0 / build.leg(), 0.05, 0.3);
        let pace = Pace { run: effort.run * (1.0 - 0.8 * crouch.max(sunk)), ..effort };

        // The feet carry the hips over stairs, which the capsule takes in jerks.
        let [left, right] = self.footwork.feet.map(|foot| (foot.spot.point - moment.feet).dot(up));
        self.floor.0 += self.grade.0 * self.speed.0 * delta
            - moment.moved.dot(up) * f32::from(self.dip.1 <= 0.0);
        let most = 0.3 * moment.cue.tuning.standing_height;
        self.floor.0 =
            self.floor.toward(left.midpoint(right), FLOOR_TIME, delta).clamp(-most, most);

        let stride = Stride {
            build,
            footwork: &self.footwork,
            track: &track,
            pace,
            people: People::new(pace.speed, pace.run, self.footwork.duty),
            likeness: self.likeness() * ramp(pace.speed, 0.3, 1.3) * (1.0 - sunk),
            up: up * (1.0 - 0.4 * crouch),
        };
        let mut stance = self.trunk(moment, &stride, crouch);
        let [left, right] = self.footwork.feet.map(|foot| foot.kept_off);
        let kept_off = left.midpoint(right) * (1.0 - pace.walk);
        self.kept_off = self.kept_off.lerp(kept_off, closing(2.0 * EFFORT_TIME, delta));
        stance.hips += 0.7 * self.kept_off;
        self.push.lean(&mut stance, moment, level);
        for foot in 0..2 {
            let goal = stride.leg(&stance, foot, &mut self.heels[foot]);
            stance.limbs[2 + foot] = goal.swivelled(0.08 + 0.3 * crouch + 0.6 * self.dip.0);
        }
        self.drop = (self.drop * (1.0 - closing(0.2, delta))).max(self.drop_to_reach(
            &stance,
            moment,
            stride.likeness,
        ));
        // However low a foot is, the hips keep off the floor that the capsule stands on.
        let room =
            (stance.hips - moment.feet).dot(up) - 0.55.lerp(0.38, crouch) * build.hip_height();
        stance.hips -= up * self.drop.min(room);
        fit::keep_legs_apart(&mut stance, build);
        self.swing_arms(&mut stance, moment, &stride, crouch);
        self.push.put_hands(&mut stance, moment);
        // With nothing to do, it glances about.
        let glance = 0.25
            * moment.wave(11.0, 0.0).powi(5)
            * (1.0 - pace.walk)
            * f32::from(!moment.style.faces_the_look());
        stance.look(
            moment.gaze() + moment.right * glance - up * (0.45 * self.balance.0 + 0.6 * sunk),
        );
        stance
    }

    fn trunk(&self, moment: &Moment, stride: &Stride, crouch: f32) -> Stance {
        let (build, Pace { walk, run, sprint, .. }) = (moment.build, stride.pace);
        let (hip, leg, cycle) = (build.hip_height(), build.leg(), self.footwork.cycle);
        let curve = |curve| stride.people.at(curve, cycle) * walk;
        // 1 with the weight on the left foot, and -1 on the right.
        let weight = (TAU * (cycle - self.footwork.duty / 2.0)).cos();
        let (low, low_lean) = low::crouched(moment);
        let dip = self.dip.0.clamp(0.0, 0.42 * leg) * (1.0 - 0.8 * crouch);
        // Steps that go backward or to the side are taken lower and flatter.
        let plain = 0.975 - 0.045 * run + 0.6 * curve(Curve::Hips);
        let tall = 0.988.lerp(plain.lerp(stride.people.hips_height(cycle), self.likeness()), walk);
        let height =
            (build.ankle + tall * leg).lerp(low + 0.4 * curve(Curve::Hips) * leg, crouch) - dip;

        let onward = moment.level_velocity().normalize_or_zero().dot(moment.ahead);
        let hurry = (curve(Curve::Lean) * (1.0 - 0.15 * run) + 0.06 * sprint) * onward
            + 0.25 * self.grade.0.max(0.0);
        let lean = (0.015 + hurry + 1.9 * dip / leg).lerp(low_lean, crouch);
        // At rest it stands on one leg for a while, and then on the other.
        let (idle, resting) = (1.0 - walk, (3.0 * moment.wave(9.0, 0.0)).tanh());
        let aside = -0.022.lerp(0.009, run) * weight * walk + 0.035 * idle * resting;
        let back = 0.42 * build.back() * (lean - hurry * (1.0 - crouch)).sin();
        // It leans on its feet into a change of speed or of way.
        let sway = (moment.sway * 0.28).clamp_length_max(0.32) * (1.0 - 0.7 * crouch);
        // It brakes with its knees more than with its back.
        let sway = sway - moment.ahead * 0.7 * sway.dot(moment.ahead).min(0.0);
        let hips = moment.place(at(aside * leg, height + self.floor.0, -back)) + sway * 0.3 * hip;
        let leant = Quat::from_scaled_axis(moment.up.cross(sway));

        let wobble = 0.05 * self.balance.0 * moment.wave(1.7, 0.0);
        let breath = 0.022 * idle * moment.wave(3.6, 0.0);
        let mut stance = Stance::leaning(hips, moment.facing, lean);
        let rolled = tilt(-curve(Curve::PelvisRoll) - 0.05 * idle * resting);
        stance.pelvis =
            leant * stride.track.frame * twist(curve(Curve::PelvisYaw)) * rolled * bow(0.7 * lean);
        let wrung = twist(0.25 * self.turn.0 + curve(Curve::ShouldersYaw));
        stance.chest = leant
            * moment.facing
            * tilt(wobble + 0.02 * idle * resting)
            * bow(1.15 * lean + breath)
            * wrung;
        stance
    }

    /// The metres that the hips have to sink for the feet that are down, or about to be.
    fn drop_to_reach(&self, stance: &Stance, moment: &Moment, likeness: f32) -> f32 {
        let drops = [0, 1].map(|foot| {
            let (limb, swung) = (2 + foot, self.footwork.feet[foot].swung());
            let way = stance.root(moment.build, limb) - stance.limbs[limb].at;
            let length = STRETCHED * 0.995.lerp(1.004, likeness) * moment.build.length(limb);
            let out = way.reject_from_normalized(moment.up).length().min(0.62 * length);
            let drop = way.dot(moment.up) - (length * length - out * out).sqrt();
            drop * swung.map_or(1.0, |share| ramp(share, 0.85, 1.0))
        });
        drops[0].max(drops[1]).clamp(0.0, 0.45 * moment.build.leg())
    }

    fn swing_arms(&self, stance: &mut Stance, moment: &Moment, stride: &Stride, crouch: f32) {
        let dip = (self.dip.0 / moment.build.leg()).max(0.0);
        let lean = (stance.chest * Vec3::Y).dot(moment.ahead).asin();
        for arm in 0..2 {
            let ahead = side_of(arm) * (TAU * self.footwork.cycle).cos() * stride.pace.walk;
            let upright =
                stride.arm(arm, lean, moment.style.first_person) + Vec3::new(1.3, 1.0, 0.0) * dip;
            let upright = upright.with_z(upright.z.lerp(0.6, ramp(dip, 0.0, 0.25)));
            let low = Vec3::new(lean - 0.35 + 0.18 * ahead, 0.45, 1.35 + 0.1 * ahead);
            let out = Vec3::new(0.15, 1.15 + 0.2 * side_of(arm) * moment.wave(1.7, 0.1), 0.35);
            let angles = upright.lerp(low, crouch).lerp(out, self.balance.0.clamp(0.0, 1.0));
            stance.set_arm(moment.build, arm, angles.into());
            stance.limbs[arm].curl = 0.25 + 0.45 * stride.pace.run;
        }
    }
}
