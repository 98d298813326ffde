//! The classes that scripts and the inspector see. They convert and expose, and have no rules.

pub mod agent;
pub mod animator;
pub mod body;
#[cfg(feature = "limb-climber")]
pub mod bouldering;
pub mod camera;
pub mod camera_preset;
pub mod climb_point;
pub mod climb_rail;
pub mod manifest;
pub mod mechanism;
pub mod navigation;
pub mod plan;
pub mod script_move;
pub mod survey;
pub mod sync;
mod threads;
