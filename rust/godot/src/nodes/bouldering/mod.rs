//! The nodes and resources of limb-by-limb climbing.

mod climber;
mod hold_type;
mod jobs;
pub mod layout;
mod preview;
mod problem;
mod question;
mod session;
mod solution;
mod wall;
mod worker;

pub use climber::LimbClimber3D;
pub use hold_type::{ClimbHoldType, shipped_types};
pub use problem::BoulderProblem3D;
