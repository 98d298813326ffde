//! One file a move. Each has a `tick` that moves the body and enters the next state.

pub(crate) mod air;
pub(crate) mod ground;
mod jump;
mod sliding;
mod steps;
pub(crate) mod traverse;
pub(crate) mod triggers;
