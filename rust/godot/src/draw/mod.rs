//! Lines and labels, for the editor and for debugging.

pub mod debug_draw;
pub mod lines;
pub mod link_drawing;
pub mod tubes;
