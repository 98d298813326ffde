//! Godot's physics server and the marked level, as the core sees them.

pub mod collider;
pub mod exceptions;
pub mod forms;
pub mod monitors;
pub mod motor;
pub mod networks;
pub mod space;
