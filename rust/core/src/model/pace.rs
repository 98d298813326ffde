//! How far along its route a move is at each moment.

use glam::FloatExt;

use crate::math::spring::smoothstep;
use crate::model::record;
use crate::{HeightClass, Route, Tuning, Up};

/// The fastest that a climb averages, in m/s. Above it the eye sees a jump, not a move.
const MAX_MEAN_SPEED: f32 = 8.0;

/// The fastest that a sprinting vault goes along a steep leg of its route, in m/s.
const MAX_RUNNING_SPEED: f32 = 15.0;

/// A drop that goes this far on for each metre down is a flight, and is taken at the run's speed.
const FLIGHT: f32 = 0.8;

/// The slowest, in m/s, that the body leaves a crossed top. Slower seems to hover.
const MIN_RELEASE_SPEED: f32 = 2.0;

/// An end speed may be this times the mean. More would overshoot and come back.
const MAX_END_SPEED_RATIO: f32 = 2.0;

/// What the timing of a move depends on, besides its route.
pub(crate) struct Effort {
    pub height: f32,
    pub class: HeightClass,
    pub from_air: bool,
    /// The speed that a sprinting vault keeps.
    pub running_speed: Option<f32>,
    /// Metres of the route before it drops beyond a crossed top.
    pub climb_length: f32,
    /// Along the route's first leg, in m/s.
    pub entry_speed: f32,
    pub exit_speed: f32,
}

/// A climb timed by the curves, then a drop timed by gravity if a top was crossed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pace {
    climb_length: f32,
    climb_time: f32,
    /// The part of the climb that the rise curve times; the advance curve times the rest.
    rise_share: f32,
    /// How much the curves count. A sprinting vault that version 0.1 saved has none.
    curve_weight: f32,
    /// The level speed that a sprinting vault holds in place of the curves. Otherwise 0.
    running_speed: f32,
    entry_speed: f32,
    release_speed: f32,
    drop_acceleration: f32,
    drop_time: f32,
}

impl Pace {
    pub fn new(tuning: &Tuning, route: &Route, effort: &Effort) -> Self {
        let up = tuning.up;
        let climb_length = effort.climb_length;
        let climb_time = match effort.running_speed {
            Some(speed) => run(up, route, speed, climb_length, f32::INFINITY).1,
            None => tuning
                .climb_time(effort.class, effort.height, effort.from_air)
                .max(climb_length / MAX_MEAN_SPEED),
        };
        let crest = route.point_at(climb_length);
        let climbed = crest - route.points()[0];
        let rise = up.of(climbed).max(0.0);
        let fastest_end = MAX_END_SPEED_RATIO * climb_length / climb_time;

        let drop_length = (route.length() - climb_length).max(0.0);
        let drop = up.of(crest - route.end()).max(0.0);
        let drops = drop_length > tuning.skin();
        let least_release = if drops { MIN_RELEASE_SPEED } else { 0.0 };
        let onward = up.flat(route.end() - crest).length();
        let (release_speed, drop_acceleration) = match effort.running_speed {
            Some(speed) if drops && onward > FLIGHT * drop => (speed * drop_length / onward, 0.0),
            _ => (
                effort.exit_speed.max(least_release).min(fastest_end),
                if drops { tuning.fall_gravity() * drop / drop_length } else { 0.0 },
            ),
        };
        let landing_speed = (release_speed.powi(2) + 2.0 * drop_acceleration * drop_length).sqrt();
        Self {
            climb_length,
            climb_time,
            rise_share: rise / (rise + up.flat(climbed).length()).max(f32::EPSILON),
            curve_weight: 1.0,
            running_speed: effort.running_speed.unwrap_or(0.0),
            entry_speed: effort.entry_speed.clamp(0.0, fastest_end),
            release_speed,
            drop_acceleration,
            drop_time: if drops {
                2.0 * drop_length / (release_speed + landing_speed)
            } else {
                0.0
            },
        }
    }

    pub fn duration(&self) -> f32 {
        self.climb_time + self.drop_time
    }

    pub fn is_running(&self) -> bool {
        self.running_speed > 0.0
    }

    /// The share of the climb that is done after `elapsed` seconds. Over 1, the body is dropping.
    pub fn climb_share(&self, elapsed: f32) -> f32 {
        elapsed / self.climb_time
    }

    /// Metres along the route after `elapsed` seconds.
    pub fn distance(&self, tuning: &Tuning, route: &Route, elapsed: f32) -> f32 {
        let dropping = elapsed - self.climb_time;
        if dropping >= 0.0 {
            return self.climb_length
                + (self.release_speed + self.drop_acceleration * dropping / 2.0) * dropping;
        }
        if self.is_running() {
            return run(tuning.up, route, self.running_speed, self.climb_length, elapsed).0;
        }
        let time = elapsed / self.climb_time;
        let curved = self.rise_share * tuning.climb_rise_curve.sample(time)
            + (1.0 - self.rise_share) * tuning.climb_advance_curve.sample(time);
        let steady = smoothstep(time);
        // Hermite tangents: the move starts and ends at the speeds that the body has outside it.
        let ends =
            (self.entry_speed * (1.0 - time) - self.release_speed * time) * time * (1.0 - time);
        let progress = steady.lerp(curved, self.curve_weight);
        (self.climb_length * progress + self.climb_time * ends).min(self.climb_length)
    }
}

/// Goes along `route` at a level `speed`, until it has gone `length` metres or for `time` seconds.
/// Gives the metres and the seconds.
fn run(up: Up, route: &Route, speed: f32, length: f32, time: f32) -> (f32, f32) {
    route.legs().fold((0.0, 0.0), |(metres, seconds), (from, to)| {
        let leg = from.distance(to);
        let along = (speed * leg / up.flat(to - from).length()).min(MAX_RUNNING_SPEED);
        let part = leg.min(length - metres).min((time - seconds) * along).max(0.0);
        (metres + part, seconds + part / along)
    })
}

/// A [`Pace`] in a saved state.
#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct PaceRecord {
    #[prost(float, tag = "1")]
    pub climb_length: f32,
    #[prost(float, tag = "2")]
    pub climb_time: f32,
    #[prost(float, tag = "3")]
    pub rise_share: f32,
    #[prost(float, tag = "4")]
    pub curve_weight: f32,
    #[prost(float, tag = "5")]
    pub entry_speed: f32,
    #[prost(float, tag = "6")]
    pub release_speed: f32,
    #[prost(float, tag = "7")]
    pub drop_acceleration: f32,
    #[prost(float, tag = "8")]
    pub drop_time: f32,
    #[prost(float, tag = "9")]
    pub running_speed: f32,
}

impl Pace {
    pub fn save(&self) -> PaceRecord {
        PaceRecord {
            climb_length: self.climb_length,
            climb_time: self.climb_time,
            rise_share: self.rise_share,
            curve_weight: self.curve_weight,
            entry_speed: self.entry_speed,
            release_speed: self.release_speed,
            drop_acceleration: self.drop_acceleration,
            drop_time: self.drop_time,
            running_speed: self.running_speed,
        }
    }

    pub fn load(saved: PaceRecord) -> Option<Self> {
        Some(Self {
            climb_length: record::length(saved.climb_length)?,
            climb_time: record::duration(saved.climb_time)?,
            rise_share: record::share(saved.rise_share)?,
            curve_weight: record::share(saved.curve_weight)?,
            entry_speed: record::speed(saved.entry_speed)?,
            release_speed: record::speed(saved.release_speed)?,
            drop_acceleration: record::speed(saved.drop_acceleration)?,
            drop_time: record::seconds(saved.drop_time)?,
            running_speed: record::speed(saved.running_speed)?,
        })
    }
}

impl Tuning {
    fn climb_time(&self, class: HeightClass, height: f32, from_air: bool) -> f32 {
        let base = match class {
            HeightClass::Step => self.climb_step_time,
            HeightClass::Box => self.climb_box_time,
            HeightClass::Wall => self.climb_wall_time,
        };
        let scale = if from_air { self.climb_air_time_scale } else { 1.0 };
        (base + self.climb_time_per_metre * height.max(0.0)) * scale
    }
}
