//! Traversal's rules, with no engine in them.
//!
//! [`find_traversal`] looks for a climb in any [`World`]. [`Character`] runs the moves, one tick at a
//! time, through a [`Motor`]. Lengths are metres, times seconds and angles radians.

mod body;
mod button;
pub mod camera;
mod character;
#[doc(hidden)]
pub mod chart;
mod contract;
mod event;
mod holds;
mod intent;
mod locks;
mod moves;
pub mod network;
mod pace;
mod plan;
mod probe;
pub mod rails;
#[cfg(feature = "rapier")]
pub mod rapier;
mod reason;
mod record;
mod report;
mod route;
mod search;
pub mod snapshot;
#[doc(hidden)]
pub mod spring;
pub mod survey;
mod sweeping;
mod traits;
mod tuning;
mod up;
mod world;

pub use body::size::is_unscaled;
pub use body::{
    Body, CustomMoves, MAX_DELTA, MAX_MOVE_SPEED, MoveId, Obstacle, Rules, Showing, Verdict,
};
pub use button::{Button, ExtraButtons, MAX_EXTRA_BUTTONS};
pub use character::{Character, Dispatcher, Memory};
pub use event::{Event, StateName};
pub use holds::leap::LeapTarget;
pub use intent::Intent;
pub use locks::Locks;
pub use moves::MOVE_KEYS;
pub use moves::follow::{Lead, Leader};
pub use pace::Curve;
pub use plan::{HeightClass, Kind, Plan};
pub use probe::MAX_QUERIES;
pub use reason::Reason;
pub use report::{Ledge, LimbTarget, Phase, Report};
pub use route::Route;
pub use search::{Seeker, find_traversal};
pub use traits::{CameraSlot, Facing, Interrupts, Support, Technique, Traits, WayKind, precedence};
pub use tuning::{Problem, Trigger, Tuning};
pub use up::Up;
pub use world::{
    ANY_FLOOR, BodyId, Capsule, Hit, LooseBody, LooseForm, MISSING, Motor, Slid, Sweep, World,
};
