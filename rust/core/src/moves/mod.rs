//! One file a move. Each has a `try_start` that decides whether it begins, and a `tick` that moves
//! the body and enters the next state. A move's own data lives in its variant of the state.

pub(crate) mod air;
mod burst;
pub(crate) mod carried;
pub(crate) mod dash;
pub(crate) mod grapple;
pub(crate) mod ground;
pub(crate) mod hang;
pub(crate) mod jump;
pub(crate) mod landing;
pub(crate) mod rest;
mod safe_move;
pub(crate) mod slide;
mod steps;
pub(crate) mod swim;
pub(crate) mod traverse;
pub(crate) mod triggers;
