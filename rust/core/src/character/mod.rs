//! One character: its memory, and the dispatcher that runs its moves.

mod commands;
mod dispatcher;
mod memory;
mod momentum;
mod orders;

pub use dispatcher::Dispatcher;
pub use memory::Memory;
pub(crate) use memory::{KeptRecord, MemoryRecord};

use crate::body::NoCustomMoves;
use crate::{CustomMoves, Event, Intent, Motor, Tuning};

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

impl Character<'_> {
    /// The dispatcher, with a game's own moves beside the built-in ones.
    pub fn with_moves<'b>(&'b mut self, customs: &'b dyn CustomMoves) -> Dispatcher<'b> {
        Dispatcher::new(self, customs)
    }

    /// The dispatcher, with the built-in moves alone.
    pub fn dispatcher(&mut self) -> Dispatcher<'_> {
        self.with_moves(&NoCustomMoves)
    }
}
