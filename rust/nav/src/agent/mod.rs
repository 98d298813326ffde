//! What an NPC does with a path.

mod traveller;

pub use traveller::{Setback, Stop, Traveller};
