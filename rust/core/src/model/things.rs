//! How reports, events and saved states refer to things in the game.

use glam::Vec3;

/// Names a solid body for as long as it exists. The [`crate::World`] chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BodyId(pub u64);

/// The id of a body, grip or move that a loaded state names and the level does not have. The core
/// takes it as gone without asking, so a [`crate::World`] must not give it to anything.
pub const MISSING: u64 = u64::MAX;

/// A point on a solid's surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub point: Vec3,
    /// Unit length, pointing out of the solid.
    pub normal: Vec3,
    pub body: BodyId,
}

/// Names a place that a hand can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GripId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    /// Hand over hand.
    Move,
    /// A leap with an arc.
    Jump,
}

impl LinkKind {
    /// The name that scripts see.
    pub fn name(self) -> &'static str {
        match self {
            Self::Move => "move",
            Self::Jump => "jump",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RailId(pub u64);

/// Names one of a game's own moves. The game chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveId(pub u64);
