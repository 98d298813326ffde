//! Surveys a level for one character and leads NPCs through it, with no engine in it.
//!
//! It reads a character, or drives it by its intent, and never changes how one moves.

pub mod agent;
pub mod bake;
pub mod chart;
pub mod mechanism;
pub mod query;
pub mod replica;
pub mod results;
pub mod way;
