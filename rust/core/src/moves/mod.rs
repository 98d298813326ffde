//! One file a move, and what moves share. One that input starts has a `try_start`, and one that is a
//! state has a `tick`, which moves the body and enters the next state. Its data lives in its variant.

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
