//! Geometry and easing.

pub mod capsule;
pub(crate) mod curve;
pub(crate) mod locks;
pub mod spring;
pub mod two_bone;
pub(crate) mod up;
