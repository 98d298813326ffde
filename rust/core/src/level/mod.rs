//! Questions about the level, and the seam to the physics engine that answers them.

pub(crate) mod bends;
pub mod cord;
pub mod form;
pub(crate) mod holds;
pub mod network;
pub mod probe;
pub mod rails;
pub mod search;
mod sweeping;
pub(crate) mod world;
