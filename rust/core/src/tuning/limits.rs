//! The range of each setting, and what to tell a designer who leaves it.

use std::fmt;

use super::Tuning;

/// Reach and height are limited in radii, which is what bounds the work of a search.
const MAX_REACH_RADII: f32 = 15.0;
const MAX_HEIGHT_RADII: f32 = 25.0;

/// A setting that the body cannot work with.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub property: &'static str,
    value: f32,
    least: f32,
    most: f32,
    /// Where a limit that depends on other settings comes from.
    because: &'static str,
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { property, value, least, most, because } = self;
        let tidy = |limit: &f32| (limit * 1000.0).round() / 1000.0;
        write!(
            out,
            "{property} is {value}. Set it between {} and {}{because}.",
            tidy(least),
            tidy(most)
        )
    }
}

impl Tuning {
    /// The first impossible setting. A search or a tick with one refuses with `BadSetup`.
    pub fn problem(&self) -> Option<Problem> {
        macro_rules! require {
            ($property:ident, $least:expr, $most:expr $(, $because:literal)?) => {
                // The tolerance lets a limit that was typed in decimals through, but nothing negative.
                if !($least * 0.99999..=$most * 1.00001).contains(&self.$property) {
                    return Some(Problem {
                        property: stringify!($property),
                        value: self.$property,
                        least: $least,
                        most: $most,
                        because: concat!($(" (", $because, ")")?),
                    });
                }
            };
        }
        let (max_reach, max_height) =
            (MAX_REACH_RADII * self.radius, MAX_HEIGHT_RADII * self.radius);
        require!(radius, 0.05, 5.0);
        require!(standing_height, 2.0 * self.radius, max_height, "2 to 25 times radius");
        require!(
            crouch_height,
            2.0 * self.radius,
            self.standing_height,
            "twice radius, and standing_height"
        );
        require!(walk_speed, 0.0, 100.0);
        require!(acceleration_time, 0.0, 10.0);
        require!(stop_time, 0.0, 10.0);
        require!(sprint_speed, 0.0, 100.0);
        require!(crouch_speed, 0.0, 100.0);
        require!(step_height, 0.0, self.standing_height, "standing_height");
        require!(push_speed, 0.0, 100.0);
        require!(push_max_mass, 0.001, 100_000.0);
        require!(jump_height, 0.01, 100.0);
        require!(jump_time_to_apex, 0.05, 10.0);
        require!(air_acceleration_time, 0.0, 100.0);
        require!(max_fall_speed, 1.0, 200.0);
        require!(climb_max_height, 0.0, max_height, "25 times radius");
        require!(climb_reach, self.radius, max_reach, "1 to 15 times radius");
        require!(climb_sprint_reach, 0.0, max_reach, "15 times radius");
        require!(climb_look_up_angle, 0.0, std::f32::consts::FRAC_PI_2, "radians");
        require!(vault_max_height, 0.0, 100.0);
        require!(vault_max_depth, 0.0, max_reach, "15 times radius");
        require!(vault_max_drop, 0.0, 20.0);
        require!(climb_step_time, 0.05, 10.0);
        require!(climb_box_time, 0.05, 10.0);
        require!(climb_wall_time, 0.05, 10.0);
        require!(climb_time_per_metre, 0.0, 10.0);
        require!(climb_air_time_scale, 0.1, 10.0);
        require!(momentum_time, 0.0, 100.0);
        require!(sideways_speed_scale, 0.0, 1.0);
        require!(backward_speed_scale, 0.0, 1.0);
        require!(footstep_length, 0.05, 100.0);
        require!(jump_time_to_fall, 0.05, 10.0);
        require!(jump_min_height, 0.01, 100.0);
        require!(coyote_time, 0.0, 10.0);
        require!(jump_buffer_time, 0.0, 10.0);
        require!(air_strafe_gain, 0.0, 100.0);
        require!(air_max_speed, 0.0, 200.0);
        require!(slide_min_speed, 0.1, 200.0);
        require!(slide_distance, 0.01, 200.0);
        require!(slide_duration, 0.05, 30.0);
        require!(slide_downhill_angle, 0.01, std::f32::consts::FRAC_PI_2);
        require!(slide_max_speed, 0.0, 200.0);
        require!(slide_cooldown, 0.0, 100.0);
        require!(dash_distance, 0.01, 50.0);
        require!(dash_duration, 0.05, 10.0);
        require!(dash_cooldown, 0.0, 1000.0);
        require!(landing_hard_speed, 0.0, 1000.0);
        require!(landing_assist_distance, 0.0, 20.0);
        require!(landing_assist_duration, 0.05, 10.0);
        require!(grapple_range, 0.1, 1000.0);
        require!(grapple_speed, 0.1, 200.0);
        require!(grapple_acceleration_time, 0.0, 10.0);
        require!(swim_speed, 0.0, 100.0);
        require!(swim_float_speed, 0.0, 100.0);
        require!(swim_acceleration_time, 0.02, 10.0);
        require!(hang_move_speed, 0.05, 15.0);
        require!(hang_leap_speed, 0.05, 15.0);
        require!(hang_push_speed, 0.0, 100.0);
        None
    }
}
