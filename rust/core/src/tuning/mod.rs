//! What a designer sets. Each setting is declared beside the code that uses it, and gathered in `lib.rs`.

mod declare;
mod derived;
pub(crate) mod limits;

pub(crate) use declare::{define, gather, settings};
pub use limits::Problem;

use crate::Tuning;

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

impl Default for Tuning {
    fn default() -> Self {
        Self::DEFAULT
    }
}
