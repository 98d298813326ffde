//! The game's own clips: playing them in step with the body, and fitting them to the level.

mod backdrop;
mod gaits;
mod locks;
mod player;

pub(crate) use backdrop::Backdrop;
pub(crate) use locks::Locks;
pub(crate) use player::Player;
