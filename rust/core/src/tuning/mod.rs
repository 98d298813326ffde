//! What a designer sets.

mod derived;
mod limits;

pub use limits::Problem;

use crate::{Curve, Up};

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
    pub momentum_time: f32,
    pub sideways_speed_scale: f32,
    pub backward_speed_scale: f32,
    pub footstep_length: f32,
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
    pub jump_time_to_fall: f32,
    pub jump_min_height: f32,
    pub coyote_time: f32,
    pub jump_buffer_time: f32,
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

    pub air_strafe_enabled: bool,
    pub air_strafe_gain: f32,
    pub air_max_speed: f32,

    pub slide_enabled: bool,
    pub slide_min_speed: f32,
    pub slide_distance: f32,
    pub slide_duration: f32,
    pub slide_downhill_angle: f32,
    pub slide_max_speed: f32,
    pub slide_cooldown: f32,

    pub dash_enabled: bool,
    pub dash_distance: f32,
    pub dash_duration: f32,
    pub dash_cooldown: f32,
    pub dash_air_limit: u32,

    pub landing_assist_enabled: bool,
    pub landing_hard_speed: f32,
    pub landing_assist_distance: f32,
    pub landing_assist_duration: f32,

    pub grapple_enabled: bool,
    pub grapple_range: f32,
    pub grapple_speed: f32,
    pub grapple_acceleration_time: f32,

    pub swim_enabled: bool,
    pub swim_speed: f32,
    pub swim_float_speed: f32,
    pub swim_acceleration_time: f32,

    pub hang_enabled: bool,
    pub ledge_hang_enabled: bool,
    pub hang_move_speed: f32,
    pub hang_leap_speed: f32,
    pub hang_push_speed: f32,
    pub hang_turns_body: bool,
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
        momentum_time: 0.6,
        sideways_speed_scale: 0.85,
        backward_speed_scale: 0.7,
        footstep_length: 1.7,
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
        jump_time_to_fall: 0.3,
        jump_min_height: 0.4,
        coyote_time: 0.12,
        jump_buffer_time: 0.12,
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

        air_strafe_enabled: true,
        air_strafe_gain: 1.2,
        air_max_speed: 12.0,

        slide_enabled: true,
        slide_min_speed: 5.5,
        slide_distance: 5.0,
        slide_duration: 1.0,
        slide_downhill_angle: 10f32.to_radians(),
        slide_max_speed: 16.0,
        slide_cooldown: 0.8,

        dash_enabled: true,
        dash_distance: 4.0,
        dash_duration: 0.3,
        dash_cooldown: 0.8,
        dash_air_limit: 1,

        landing_assist_enabled: true,
        landing_hard_speed: 9.0,
        landing_assist_distance: 0.6,
        landing_assist_duration: 0.35,

        grapple_enabled: true,
        grapple_range: 30.0,
        grapple_speed: 18.0,
        grapple_acceleration_time: 0.25,

        swim_enabled: true,
        swim_speed: 3.0,
        swim_float_speed: 1.0,
        swim_acceleration_time: 0.2,

        hang_enabled: true,
        ledge_hang_enabled: false,
        hang_move_speed: 1.6,
        hang_leap_speed: 3.5,
        hang_push_speed: 4.0,
        hang_turns_body: true,
    };
}
