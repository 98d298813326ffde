//! One character: its memory, and the dispatcher that runs its moves.

mod commands;
mod dispatcher;
mod memory;
mod orders;

pub use dispatcher::Dispatcher;
pub use memory::Memory;
pub(crate) use memory::{KeptRecord, MemoryRecord};

use crate::body::NoCustomMoves;
use crate::snapshot::Snapshot;
use crate::{CustomMoves, Event, Hit, Intent, Motor, Plan, Reason, Tuning};

/// A character's parts, borrowed for one call.
pub struct Character<'a> {
    pub motor: &'a mut dyn Motor,
    /// Must have no [`Tuning::problem`].
    pub tuning: &'a Tuning,
    pub intent: Intent,
    pub memory: &'a mut Memory,
    /// What happened is appended here, in order.
    pub events: &'a mut Vec<Event>,
}

/// Short cuts to the [`Dispatcher`], for a game with no moves of its own.
impl Character<'_> {
    /// The dispatcher, with a game's own moves beside the built-in ones.
    pub fn with_moves<'b>(&'b mut self, customs: &'b dyn CustomMoves) -> Dispatcher<'b> {
        Dispatcher::new(self, customs)
    }

    /// The dispatcher, with the built-in moves alone.
    pub fn dispatcher(&mut self) -> Dispatcher<'_> {
        self.with_moves(&NoCustomMoves)
    }

    /// [`Dispatcher::tick`].
    pub fn tick(&mut self, delta: f32) {
        self.dispatcher().tick(delta);
    }

    /// [`crate::Body::find_traversal`].
    pub fn find_traversal(&mut self) -> Result<Plan, Reason> {
        self.dispatcher().body().find_traversal()
    }

    /// [`Dispatcher::try_traverse`].
    pub fn try_traverse(&mut self) -> bool {
        self.dispatcher().try_traverse()
    }

    /// [`Dispatcher::try_grab`].
    pub fn try_grab(&mut self) -> bool {
        self.dispatcher().try_grab()
    }

    /// [`crate::Body::find_grapple_target`].
    pub fn find_grapple_target(&mut self) -> Option<Hit> {
        self.dispatcher().body().find_grapple_target(None)
    }

    /// [`Dispatcher::restore`].
    pub fn restore(
        &mut self,
        snapshot: &Snapshot,
        memory: Memory,
        place: impl FnOnce(&mut dyn Motor),
    ) {
        self.dispatcher().restore(snapshot, memory, place);
    }
}
