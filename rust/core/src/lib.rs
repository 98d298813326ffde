//! Traversal's rules, with no engine in them.
//!
//! [`find_traversal`] looks for a climb in any [`World`]. [`Character`] runs the moves, one tick at a
//! time, through a [`Motor`]. Lengths are metres, times seconds and angles radians.
//!
//! `docs/architecture.md` shows the order of the folders. Each uses only those below it.

mod body;
pub mod camera;
mod character;
pub mod level;
pub mod math;
mod model;
mod moves;
#[cfg(feature = "rapier")]
pub mod rapier;
pub mod save;
pub mod smoothing;
pub mod task;
mod tuning;

use std::f32::consts::FRAC_PI_2;

pub use body::{
    Body, CustomMoves, MAX_DELTA, MAX_MOVE_SPEED, Obstacle, RootMotion, RootRun, Rules, Showing,
    Verdict,
};
pub use character::{Character, Dispatcher, Memory};
use glam::Vec3;
pub use level::holds::leap::LeapTarget;
pub use level::probe::MAX_QUERIES;
pub use level::search::{Seeker, find_traversal};
pub use level::world::{ANY_FLOOR, Holder, LooseBody, LooseForm, Motor, Slid, Sweep, World};
pub use math::capsule::{Capsule, is_unscaled};
pub use math::curve::Curve;
pub use math::locks::Locks;
pub use math::up::Up;
pub use model::button::{Button, ExtraButtons, MAX_EXTRA_BUTTONS};
pub use model::event::{Event, StateName};
pub use model::intent::Intent;
pub use model::plan::{HeightClass, Kind, Plan};
pub use model::reason::Reason;
pub use model::report::{Ledge, LimbTarget, Phase, Report, Tether};
pub use model::route::Route;
pub use model::things::{BodyId, Hit, MISSING, MoveId};
pub use model::traits::{
    CameraSlot, Facing, Interrupts, Support, Technique, Traits, WayKind, precedence,
};
pub use moves::MOVE_KEYS;
pub use moves::follow::{Lead, Leader};
use tuning::limits;
pub use tuning::{Problem, Trigger};

// Defines `Tuning`. It is made here because its fields are declared in the folders that use them.
moves::gather_settings!(body::size::declared, body::forces::declared);
