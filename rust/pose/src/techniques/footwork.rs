//! Two feet that take turns on a floor or a wall, and stay where they are put.

use glam::{FloatExt, Quat, Vec3};

use super::Moment;
use super::pace::Pace;
use crate::contacts::Spot;
use crate::cue::Level;
use crate::math::{angle_round, arch, closing, ramp, side_of};
use crate::stance::Stance;

/// Metres a second below which the body is standing.
const STILL: f32 = 0.15;

/// Strides a second at which feet are brought home, and the share of a stride that it takes.
const SETTLING_RATE: f32 = 1.5;
const MIN_SWING: f32 = 0.25;

/// A standing foot steps when it is this share of a leg from home, or turned by these radians.
const MAX_STRAY: f32 = 0.14;
const MAX_TWIST: f32 = 0.6;

/// Radians from its leg's way beyond which a foot that is down pivots on its ball.
const PIVOT: f32 = 0.8;

/// The strides a second that each radian a second of turning adds, and the most that it makes them.
const TURNING_RATE: (f32, f32) = (0.22, 2.8);

/// The share of a leg by which a foot swings clear of the other, to the side.
const PASSING: f32 = 0.15;

/// The share of a swing after which its landing is not changed.
const COMMITTED: f32 = 0.75;

/// The share of a leg by which a landing may move before the ground is felt again.
const REAIM: f32 = 0.04;

/// The steps keep time with the body's footstep signal if their rates differ by less than this share.
/// A first-person view bobs to that signal, so there they try harder.
const MAX_DRIFT: (f32, f32) = (0.05, 0.2);

/// What is stepped on, in this tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    /// On the surface, under the body.
    pub origin: Vec3,
    /// Its top is out of the surface, and the toes point ahead.
    pub frame: Quat,
    /// Along the surface, and the metres that the surface rises for each metre of that.
    pub velocity: Vec3,
    pub grade: f32,
    /// Where each foot rests, from `origin` and in `frame`.
    pub homes: [Vec3; 2],
    /// Radians that the toes turn out.
    pub splay: f32,
    /// Metres above and below `origin` in which the surface is felt for.
    pub span: f32,
    pub depth: f32,
    pub pace: Pace,
    /// Radians a second at which `frame` turns.
    pub turning: f32,
}

/// One foot, in this tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Foot {
    /// Where it is, or what it is over.
    pub spot: Spot,
    /// The part of that place which is the swing's own bow along the travel.
    pub sweep: Vec3,
    /// How far a wall or a brink has kept it from where it was aimed. Another step would not mend that.
    pub kept_off: Vec3,
    swing: Option<Swing>,
}

#[derive(Clone, Copy, Debug)]
struct Swing {
    /// From the body, along the surface.
    from: Vec3,
    /// The landing that was asked for, and the one that was found.
    aim: Vec3,
    to: Spot,
    share: f32,
    /// In strides.
    left: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Footwork {
    pub feet: [Foot; 2],
    /// The share of a stride. The left foot lands at 0.
    pub cycle: f32,
    pub duty: f32,
    pub landed: [bool; 2],
    is_resting: bool,
    /// The body's own stride in the last tick.
    beat: f32,
}

impl Foot {
    /// From 0 to 1, if it is in the air.
    pub fn swung(&self) -> Option<f32> {
        self.swing.map(|swing| swing.share)
    }

    /// From 0 to 1, how much it is down.
    pub fn hold(&self) -> f32 {
        self.swung().map_or(1.0, |share| ramp(share, 0.12, 0.0) + ramp(share, 0.88, 1.0))
    }

    /// From 0 to 1, how high it is in its swing. A runner's heel comes up early.
    pub fn lift(&self, run: f32) -> f32 {
        self.swung()
            .map_or(0.0, |share| arch(share.powf(0.85.lerp(0.75, run))).powf(1.0 + 0.2 * run))
    }
}

impl Track {
    fn up(&self) -> Vec3 {
        self.frame * Vec3::Y
    }

    fn along(&self, way: Vec3) -> Vec3 {
        way.reject_from_normalized(self.up())
    }

    fn toes(&self, foot: usize) -> Vec3 {
        self.frame * crate::math::twist(-side_of(foot) * self.splay) * Vec3::NEG_Z
    }

    /// From a foot's home to `point`.
    pub fn stray(&self, foot: usize, point: Vec3) -> Vec3 {
        self.along(point - self.origin - self.frame * self.homes[foot])
    }

    /// The real place for a foot near `aim`.
    fn feel(&self, moment: &Moment, foot: usize, aim: Vec3, level: &mut dyn Level) -> Spot {
        let (up, ahead, length) = (self.up(), self.toes(foot), moment.build.foot_length());
        let (span, mut aim) = (up * self.span, aim);
        let way = self.along(aim - self.origin).normalize_or_zero();
        let wall = level.first_hit(self.origin + span, aim + span + way * length);
        if let Some(wall) = wall.filter(|wall| wall.normal.dot(up).abs() < 0.5) {
            aim += wall.normal * ((wall.point - aim - span).dot(wall.normal) + length).max(0.0);
        }
        let mut under = |point: Vec3| {
            level
                .first_hit(point + span, point - up * self.depth)
                .filter(|hit| hit.normal.dot(up) > 0.5)
        };
        let [heel, toes] = [-0.2, 0.9].map(|share| under(aim + ahead * length * share));
        let Some(heel) = heel.or(toes).or_else(|| {
            // At a brink, it stays nearer to the body, or steps back onto the edge that holds that up.
            let near = aim.lerp(self.origin + self.velocity * 0.1, 0.7);
            let round = (0..24).map(|turn| {
                let angle = side_of(foot) * std::f32::consts::FRAC_PI_4 * turn as f32;
                near + self.toes(foot).rotate_axis(up, -angle)
                    * moment.cue.tuning.radius
                    * [0.4, 0.7, 1.0][turn / 8]
            });
            let nearer = [near].into_iter().chain(round).find_map(&mut under)?;
            aim = nearer.point;
            Some(nearer)
        }) else {
            return Spot { point: aim, normal: up, ahead };
        };
        // Across two treads, it stands on the higher.
        let height =
            |hit: &traversal_core::Hit| (hit.point - aim).dot(hit.normal) / up.dot(hit.normal);
        let hit = toes.filter(|toes| height(toes) > height(&heel) + 0.01).unwrap_or(heel);
        Spot { point: aim + up * height(&hit), normal: hit.normal, ahead }
    }
}

impl Footwork {
    /// With the feet as near as can be to where `last` had them.
    pub fn new(
        moment: &Moment,
        track: &Track,
        last: Option<&Stance>,
        level: &mut dyn Level,
    ) -> Self {
        let (way, speed) = track.velocity.normalize_and_length();
        let strays = [0, 1]
            .map(|foot| last.map_or(Vec3::ZERO, |it| track.stray(foot, it.limbs[2 + foot].at)));
        let feet = [0, 1].map(|foot| {
            let stray = strays[foot].clamp_length_max(track.pace.lead * track.pace.stance);
            let aim = track.origin + track.frame * track.homes[foot] + stray;
            let spot = track.feel(moment, foot, aim, level);
            // This tick's step has yet to carry it.
            Foot {
                spot: Spot { point: spot.point - moment.carried, ..spot },
                kept_off: track.along(spot.point - aim),
                ..Foot::default()
            }
        });
        let beat = moment.cue.report.stride;
        let mut footwork = Self { feet, is_resting: speed < STILL, beat, ..Self::default() };
        if !footwork.is_resting {
            let leader = usize::from(strays[1].dot(way) > strays[0].dot(way));
            let gone = (track.pace.lead - strays[leader].dot(way) / track.pace.stance).max(0.0);
            footwork.cycle = (gone * track.pace.duty(speed) + 0.5 * leader as f32).fract();
        }
        footwork
    }

    /// The share of a stride since a foot was due to land.
    pub fn phase(&self, foot: usize) -> f32 {
        (self.cycle - 0.5 * foot as f32).rem_euclid(1.0)
    }

    pub fn step(&mut self, moment: &Moment, track: &Track, level: &mut dyn Level) {
        for (index, foot) in self.feet.iter_mut().enumerate() {
            foot.ride(moment);
            foot.pivot(moment, track, index);
        }
        let (speed, leg) = (track.velocity.length(), moment.build.leg());
        let is_moving = speed > STILL;
        let rate = self.rate(moment, track);
        self.duty = Pace { rate, ..track.pace }.duty(speed);
        self.landed = [false; 2];
        // How much each foot needs a step. Over 1, it takes one.
        let needs = [0, 1].map(|foot| {
            let spot = self.feet[foot].spot;
            let stray = track
                .stray(foot, spot.point - self.feet[foot].kept_off - track.velocity * 0.2)
                .length()
                / (MAX_STRAY * leg);
            stray.max(spot.ahead.angle_between(track.toes(foot)) / MAX_TWIST) + f32::from(is_moving)
        });
        let is_down = self.feet.iter().all(|foot| foot.swing.is_none());
        if is_down && needs[0].max(needs[1]) < 1.0 {
            self.is_resting = true;
            return;
        }
        if std::mem::take(&mut self.is_resting) {
            self.cycle = (self.duty + 0.5 * f32::from(needs[1] > needs[0])).fract();
        }
        let turn = rate * moment.delta;
        self.cycle = (self.cycle + turn).fract();
        for (index, need) in needs.into_iter().enumerate() {
            let (phase, foot) = (self.phase(index), &mut self.feet[index]);
            let is_stretched = track.stray(index, foot.spot.point).length()
                > (1.1 - track.pace.lead) * track.pace.stance;
            let is_due =
                phase >= self.duty && need >= 1.0 && (is_moving || phase < 1.0 - MIN_SWING);
            if foot.swing.is_none() && (is_due || is_stretched) {
                let from =
                    track.along(foot.spot.point - track.origin + track.velocity * moment.delta);
                let left = (1.0 - phase + turn).max(MIN_SWING);
                foot.swing =
                    Some(Swing { from, aim: Vec3::INFINITY, to: foot.spot, share: 0.0, left });
            }
            let lead = track.velocity * (track.pace.lead * self.duty / rate);
            self.landed[index] = foot.swing(moment, track, index, (rate, lead), level);
            let other = self.feet[1 - index].spot.point;
            self.feet[index].pass(track, index, other, leg);
        }
    }

    /// Strides a second.
    fn rate(&mut self, moment: &Moment, track: &Track) -> f32 {
        let own = track.pace.rate.max(SETTLING_RATE * (1.0 - 2.0 * track.pace.walk));
        let own = own.max(
            (own + TURNING_RATE.0 * track.turning.abs() * (1.0 - track.pace.run))
                .min(TURNING_RATE.1),
        );
        let drift = if moment.style.first_person { MAX_DRIFT.1 } else { MAX_DRIFT.0 };
        let beat = moment.cue.report.stride;
        let heard = (beat - std::mem::replace(&mut self.beat, beat)).rem_euclid(2.0) / 2.0;
        if moment.delta == 0.0 || (heard / moment.delta / own - 1.0).abs() > drift {
            return own;
        }
        let late = (beat / 2.0 - heard - self.cycle + 0.5).rem_euclid(1.0) - 0.5;
        heard / moment.delta * (1.0 + (2.0 * late).clamp(-drift, drift))
    }
}

impl Foot {
    /// Goes along with the base.
    fn ride(&mut self, moment: &Moment) {
        let ridden = |spot: Spot| Spot {
            point: moment.ridden(spot.point),
            ahead: moment.spun * spot.ahead,
            ..spot
        };
        self.spot = ridden(self.spot);
        if let Some(swing) = &mut self.swing {
            (swing.aim, swing.to) = (moment.ridden(swing.aim), ridden(swing.to));
        }
    }

    fn pivot(&mut self, moment: &Moment, track: &Track, index: usize) {
        let (up, Spot { ahead, .. }) = (track.up(), self.spot);
        let twist = angle_round(up, ahead, track.toes(index));
        self.spot.ahead = ahead.rotate_axis(up, twist - twist.clamp(-PIVOT, PIVOT));
        if self.swing.is_none() {
            self.spot.point += (self.spot.ahead - ahead) * moment.build.ball.z;
        }
    }

    /// Takes a swinging foot round the `other`, and not through it.
    fn pass(&mut self, track: &Track, index: usize, other: Vec3, leg: f32) {
        let Some(share) = self.swung() else { return };
        let (outward, apart) = (track.frame * Vec3::X * side_of(index), self.spot.point - other);
        let short = (PASSING * leg * (1.0 - 0.25 * track.pace.run) - apart.dot(outward))
            .clamp(0.0, 2.0 * PASSING * leg);
        self.spot.point += outward * short * arch(share).sqrt();
    }

    /// Returns whether it has landed. `lead` is how far ahead of its home it does so.
    fn swing(
        &mut self,
        moment: &Moment,
        track: &Track,
        index: usize,
        (rate, lead): (f32, Vec3),
        level: &mut dyn Level,
    ) -> bool {
        let Some(swing) = &mut self.swing else { return false };
        let (up, before, turn) = (track.up(), swing.share, rate * moment.delta);
        let gain = (turn / swing.left).min(1.0);
        swing.share += (1.0 - before) * gain;
        swing.left = (swing.left - turn).max(0.0);
        let travel = track.velocity * (swing.left / rate);
        let reach = travel + lead;
        let aim = track.origin
            + track.frame * track.homes[index]
            + reach
            + up * track.grade * reach.length();
        let is_open = before < COMMITTED && swing.aim.distance(aim) > REAIM * moment.build.leg();
        if is_open || !swing.aim.is_finite() {
            (swing.aim, swing.to) = (aim, track.feel(moment, index, aim, level));
        }
        if gain >= 1.0 {
            self.kept_off = track.along(swing.to.point - swing.aim);
            (self.spot, self.sweep, self.swing) = (swing.to, Vec3::ZERO, None);
            return true;
        }
        // Seen from the body, it leaves and lands going backward, so that it does not skid.
        let (share, to) = (swing.share, track.along(swing.to.point - track.origin) - travel);
        let slope = -(travel / (1.0 - share)) * 0.9.lerp(0.5, track.pace.run);
        let slope = slope.clamp_length_max(1.6 * track.pace.stance);
        self.sweep = slope * share * (1.0 - share) * (1.0 - 2.0 * share);
        let offset = swing.from.lerp(to, ramp(share, 0.0, 1.0)) + self.sweep;
        // It goes up before it goes on, and on before it goes down.
        let rise = (swing.to.point - self.spot.point).dot(up);
        let (start, end) = if rise > 0.0 { (0.0, 0.7) } else { (0.25, 1.0) };
        let [was, now] = [before, share].map(|share| ramp(share, start, end));
        let risen = if was < 1.0 { (now - was) / (1.0 - was) } else { closing(0.06, moment.delta) };
        let height = (self.spot.point - track.origin).dot(up) + rise * risen;
        let turned = (2.0 * gain).min(1.0);
        self.spot = Spot {
            point: track.origin + offset + up * height,
            normal: self.spot.normal.lerp(swing.to.normal, turned).normalize_or(up),
            ahead: self.spot.ahead.lerp(swing.to.ahead, turned).normalize_or(swing.to.ahead),
        };
        false
    }
}
