//! The nodes and resources of limb-by-limb climbing.

mod climber;
mod hold_type;
mod problem;
mod session;
mod wall;

pub use climber::LimbClimber3D;
pub use hold_type::ClimbHoldType;
