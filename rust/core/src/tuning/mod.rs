//! What a designer sets, and the figures derived from it.

mod limits;

use glam::Vec3;

pub use limits::Problem;

use crate::probe::Hull;
use crate::{Curve, HeightClass, Up};

/// Metres from the top of the capsule down to the eyes.
const EYE_DEPTH: f32 = 0.15;

/// Radians by which a floor may pass `floor_max_angle`, so that 45 degrees is within 45 degrees.
const ANGLE_TOLERANCE: f32 = 0.01;

/// What starts a climb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// A jump press within reach, or jump held in the air.
    Jump,
    /// Only a script.
    Manual,
    /// A jump press within reach, or moving at a ledge in the air.
    Automatic,
}

/// The fields are the properties of `TraversalBody3D`, which describes each of them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    pub up: Up,
    pub floor_max_angle: f32,
    pub radius: f32,
    pub standing_height: f32,
    pub crouch_height: f32,

    pub locomotion_enabled: bool,
    pub walk_speed: f32,
    pub acceleration_time: f32,
    pub stop_time: f32,
    pub sprint_enabled: bool,
    pub sprint_speed: f32,
    pub crouch_enabled: bool,
    pub crouch_speed: f32,
    pub step_enabled: bool,
    pub step_height: f32,
    pub push_enabled: bool,
    pub push_speed: f32,
    pub push_max_mass: f32,

    pub jump_enabled: bool,
    pub jump_height: f32,
    pub jump_time_to_apex: f32,
    pub air_acceleration_time: f32,
    pub max_fall_speed: f32,

    pub climb_trigger: Trigger,
    pub climb_max_height: f32,
    pub climb_reach: f32,
    pub climb_sprint_reach: f32,
    pub climb_look_up_angle: f32,
    pub mantle_enabled: bool,
    pub crawl_enabled: bool,
    pub catch_enabled: bool,
    pub vault_enabled: bool,
    pub vault_max_height: f32,
    pub vault_max_depth: f32,
    pub vault_max_drop: f32,

    pub climb_step_time: f32,
    pub climb_box_time: f32,
    pub climb_wall_time: f32,
    pub climb_time_per_metre: f32,
    pub climb_air_time_scale: f32,
    pub climb_rise_curve: Curve,
    pub climb_advance_curve: Curve,
}

impl Default for Tuning {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Tuning {
    pub const DEFAULT: Self = Self {
        up: Up::Y,
        floor_max_angle: std::f32::consts::FRAC_PI_4,
        radius: 0.35,
        standing_height: 1.8,
        crouch_height: 1.0,

        locomotion_enabled: true,
        walk_speed: 4.5,
        acceleration_time: 0.12,
        stop_time: 0.1,
        sprint_enabled: true,
        sprint_speed: 7.0,
        crouch_enabled: true,
        crouch_speed: 2.2,
        step_enabled: true,
        step_height: 0.4,
        push_enabled: true,
        push_speed: 2.5,
        push_max_mass: 50.0,

        jump_enabled: true,
        jump_height: 1.0,
        jump_time_to_apex: 0.36,
        air_acceleration_time: 0.35,
        max_fall_speed: 50.0,

        climb_trigger: Trigger::Jump,
        climb_max_height: 2.3,
        climb_reach: 1.0,
        climb_sprint_reach: 1.6,
        climb_look_up_angle: 50f32.to_radians(),
        mantle_enabled: true,
        crawl_enabled: true,
        catch_enabled: true,
        vault_enabled: true,
        vault_max_height: 1.4,
        vault_max_depth: 0.9,
        vault_max_drop: 2.0,

        climb_step_time: 0.24,
        climb_box_time: 0.3,
        climb_wall_time: 0.4,
        climb_time_per_metre: 0.18,
        climb_air_time_scale: 1.2,
        climb_rise_curve: Curve::RISE,
        climb_advance_curve: Curve::ADVANCE,
    };

    pub fn height(&self, crouching: bool) -> f32 {
        if crouching { self.crouch_height } else { self.standing_height }
    }

    /// Above the feet.
    pub fn eye_height(&self, crouching: bool) -> f32 {
        self.height(crouching) - EYE_DEPTH.min(self.radius)
    }

    /// In m/s², from the jump's height and time.
    pub fn gravity(&self) -> f32 {
        2.0 * self.jump_height / self.jump_time_to_apex.powi(2)
    }

    pub(crate) fn hull(&self, crouching: bool) -> Hull {
        Hull::on_feet(self.radius, self.height(crouching))
    }

    /// The room that a route keeps from the level: 2 cm for the default body.
    pub(crate) fn skin(&self) -> f32 {
        self.radius / 17.5
    }

    /// How far a route may shift to fit: enough to centre the body from the very side of a gap.
    pub(crate) fn max_nudge(&self) -> f32 {
        1.4 * self.radius
    }

    /// The highest rise that walking handles.
    pub(crate) fn walkable_rise(&self) -> f32 {
        if self.step_enabled { self.step_height } else { 0.0 }
    }

    /// The shallowest tread that counts as a stair: 14 cm for the default body.
    pub(crate) fn min_tread(&self) -> f32 {
        0.4 * self.radius
    }

    pub(crate) fn is_walkable(&self, normal: Vec3) -> bool {
        self.up.of(normal) >= (self.floor_max_angle + ANGLE_TOLERANCE).cos()
    }

    /// Walkable by enough that a millimetre's roll on an edge does not make it too steep.
    pub(crate) fn is_firm(&self, normal: Vec3) -> bool {
        self.up.of(normal) >= (self.floor_max_angle - ANGLE_TOLERANCE).cos()
    }

    /// The most that a walkable floor rises over `distance`.
    pub(crate) fn slope_rise(&self, distance: f32) -> f32 {
        /// Radians. Steeper floors are measured as this, since the tangent has no limit.
        const STEEPEST: f32 = 1.1;
        distance * (self.floor_max_angle + ANGLE_TOLERANCE).min(STEEPEST).tan()
    }

    /// 0 at a walk or slower, and 1 at a sprint or faster.
    pub(crate) fn sprint_share(&self, speed: f32) -> f32 {
        let gain = self.sprint_speed - self.walk_speed;
        if gain > 0.0 { ((speed - self.walk_speed) / gain).clamp(0.0, 1.0) } else { 0.0 }
    }

    pub(crate) fn reach(&self, speed: f32) -> f32 {
        self.climb_reach
            + (self.climb_sprint_reach - self.climb_reach).max(0.0) * self.sprint_share(speed)
    }

    pub(crate) fn climb_time(&self, class: HeightClass, height: f32, from_air: bool) -> f32 {
        let base = match class {
            HeightClass::Step => self.climb_step_time,
            HeightClass::Box => self.climb_box_time,
            HeightClass::Wall => self.climb_wall_time,
        };
        let scale = if from_air { self.climb_air_time_scale } else { 1.0 };
        (base + self.climb_time_per_metre * height.max(0.0)) * scale
    }
}
