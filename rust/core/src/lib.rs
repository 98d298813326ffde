//! Traversal's rules, with no engine in them.
//!
//! [`find_traversal`] looks for a move in any [`World`]. [`Character`] plays moves and walks, one
//! tick at a time, through a [`Motor`]. Lengths are metres, times seconds and angles radians.

pub mod camera;
mod character;
mod intent;
mod moves;
pub mod network;
mod pace;
mod plan;
mod probe;
#[cfg(feature = "rapier")]
pub mod rapier;
mod reason;
mod route;
mod search;
pub mod snapshot;
mod spring;
pub mod survey;
mod sweeping;
mod tuning;
mod up;
mod world;

pub use character::{Character, Event, LimbTarget, MAX_DELTA, Memory, Phase, Report, StateName};
pub use intent::Intent;
pub use moves::carried::Carry;
pub use pace::Curve;
pub use plan::{HeightClass, Kind, Plan};
pub use probe::MAX_QUERIES;
pub use reason::Reason;
pub use route::Route;
pub use search::{Seeker, find_traversal};
pub use tuning::{Problem, Trigger, Tuning};
pub use up::Up;
pub use world::{ANY_FLOOR, BodyId, Capsule, Hit, LooseBody, Motor, Slid, Sweep, World};
