//! Poses a humanoid for a character, with no engine in it.
//!
//! A [`Rig`] is read from any skeleton. On each tick an [`Animator`] takes a [`Cue`] from the
//! character, and on each frame it gives a [`Pose`] for the rig. Places are in world space and in
//! metres, and angles in radians. Limbs are 0 to 3: left arm, right arm, left leg, right leg.

mod aim;
mod animator;
mod build;
mod clearance;
mod clip;
mod clips;
mod contacts;
mod cue;
mod first_person;
mod fit;
mod limb;
mod math;
mod motion;
pub mod rehearsal;
mod rig;
mod speed_limit;
mod stance;
mod techniques;
mod transition;

pub use aim::Grip;
pub use animator::{Animator, Timing};
pub use build::Measurements;
pub use clip::{Clip, Clips};
pub use cue::{Boulderer, Cue, Level, News, Style};
pub use rig::{Bone, Part, Pose, Rig, Skeleton, Unreadable};
