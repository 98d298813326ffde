//! A climber that is dragged limb by limb, with no engine in it but rapier3d.
//!
//! It steps at a fixed rate of its own, so the same calls give the same climb. Positions are in
//! world space and in metres.

mod anatomy;
mod bend;
mod climber;
mod facing;
mod hold;
mod rig;
mod rock;
pub mod setter;
mod solid;
pub mod solver;
mod strength;
mod torso;

pub use anatomy::{Limb, Tuning};
pub use climber::{Climber, Event, LoadError, Outcome, Refusal, StartError};
pub use hold::{Hold, HoldId, HoldType};
pub use rock::Rock;
pub use solid::{Shape, SolidId};

/// The simulation's own step, in seconds.
pub const STEP: f32 = 1.0 / 120.0;
