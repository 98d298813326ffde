//! Checks a setting against its limits, and tells a designer who leaves them what to set.

use std::fmt;

use super::Tuning;

/// Reach and height are limited in radii, which is what bounds the work of a search.
const MAX_REACH_RADII: f32 = 15.0;
const MAX_HEIGHT_RADII: f32 = 25.0;

/// The share by which a value may pass a limit.
const TOLERANCE: f32 = 1e-5;

/// A number that is over this many times its limit is a mistake, like NaN, and not a wish for more.
const MAX_EXCESS: f32 = 1000.0;

/// The capsule is what a level is built for, so no other size will do in its place.
const SIZES: [&str; 3] = ["radius", "standing_height", "crouch_height"];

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

impl Problem {
    /// `None` for a value within its limits.
    #[inline]
    pub(crate) fn of(
        property: &'static str,
        value: f32,
        [least, most]: [f32; 2],
        because: &'static str,
    ) -> Option<Self> {
        // The tolerance lets a limit that was typed in decimals through. A limit of 0 has none.
        let allowed = least - least.abs() * TOLERANCE..=most + most.abs() * TOLERANCE;
        (!allowed.contains(&value)).then_some(Self { property, value, least, most, because })
    }

    pub(crate) fn nearest(&self) -> f32 {
        self.value.min(self.most).max(self.least)
    }

    fn is_mild(&self) -> bool {
        self.value.abs() <= MAX_EXCESS * self.most && !SIZES.contains(&self.property)
    }
}

impl Tuning {
    /// Brings each number that is past a limit back to it, and gives what was wrong. It stops at an
    /// impossible capsule or an absurd number, which [`Tuning::problem`] then still gives.
    pub fn keep_to_limits(&mut self) -> Vec<Problem> {
        std::iter::from_fn(|| {
            let problem = self.problem().filter(Problem::is_mild)?;
            self.set_nearest(&problem);
            Some(problem)
        })
        .collect()
    }

    pub(crate) fn max_reach(&self) -> f32 {
        MAX_REACH_RADII * self.radius
    }

    pub(crate) fn max_height(&self) -> f32 {
        MAX_HEIGHT_RADII * self.radius
    }
}

/// Returns the problem of one setting, if it has one. A number with no limits does not compile.
macro_rules! require {
    ($tuning:ident, $name:ident, f32, [(|$it:ident| $($limits:tt)+)]) => {
        let $it = $tuning;
        limits::require!(@within $name, $tuning.$name, $($limits)+)
    };
    ($tuning:ident, $name:ident, f32, [($($limits:tt)+)]) => {
        limits::require!(@within $name, $tuning.$name, $($limits)+)
    };
    ($tuning:ident, $name:ident, Vec3, [($($limits:tt)+)]) => {
        limits::require!(@within $name, $tuning.$name.length(), $($limits)+, "its length")
    };
    ($tuning:ident, $name:ident, $(bool)? $(u32)? $(Trigger)? $(Curve)?, []) => {};
    (@within $name:ident, $value:expr, $least:expr, $most:expr $(, $because:literal)?) => {
        let because = concat!($(" (", $because, ")")?);
        if let Some(problem) = Problem::of(stringify!($name), $value, [$least, $most], because) {
            return Some(problem);
        }
    };
}

macro_rules! set_nearest {
    ($tuning:ident, $problem:ident, $name:ident, f32) => {
        if $problem.property == stringify!($name) {
            $tuning.$name = $problem.nearest();
        }
    };
    ($tuning:ident, $problem:ident, $name:ident, Vec3) => {
        if $problem.property == stringify!($name) {
            $tuning.$name = $tuning.$name.normalize() * $problem.nearest();
        }
    };
    ($tuning:ident, $problem:ident, $name:ident, $kind:ident) => {};
}

/// The power of metres in the unit that a slider shows.
pub(crate) fn power_of_metres(slider: &str) -> i32 {
    match slider.split('"').nth(1) {
        Some("m" | "m/s" | "m/s²") => 1,
        Some("s/m") => -1,
        _ => 0,
    }
}

macro_rules! note_length {
    ($lengths:ident, $tuning:ident, $name:ident, f32, $slider:tt) => {
        let power = limits::power_of_metres(stringify!($slider));
        $lengths.extend((power != 0).then_some((stringify!($name), $tuning.$name, power)));
    };
    ($lengths:ident, $tuning:ident, $name:ident, $kind:ident, $slider:tt) => {};
}

pub(crate) use {note_length, require, set_nearest};
