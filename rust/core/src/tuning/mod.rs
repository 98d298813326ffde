//! What a designer sets. Each setting is declared beside the code that uses it, and gathered here.

mod declare;
mod derived;
mod limits;

use std::f32::consts::FRAC_PI_2;

pub(crate) use declare::{define, gather, settings};
use glam::Vec3;
pub use limits::Problem;

use crate::{Curve, Locks, Up};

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

crate::moves::gather_settings!(crate::body::size::declared, crate::body::forces::declared);

impl Default for Tuning {
    fn default() -> Self {
        Self::DEFAULT
    }
}
