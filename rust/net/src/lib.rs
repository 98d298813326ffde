//! Online play for a character, with no engine or transport in it.
//!
//! Every peer runs the same [`Command`]s in the same order, and so sees the same moves and signals.
//! Keyframes, which are whole states, mend whatever differs. A [`Session`] does that for one body on
//! one peer, and a [`Mailroom`] packs the messages of all the sessions. Ticks are physics frames.

mod boarding;
mod command;
mod inlet;
mod keyframe;
mod mailroom;
mod outlet;
mod playout;
mod session;
pub mod signals;

pub use command::Command;
pub use keyframe::{Glance, Saved};
pub use mailroom::{BodyKey, Inbox, Letter, Mailroom, Packet};
pub use session::{Control, Frame, Pawn, Run, Session};

/// A multiplayer id.
pub type Peer = i32;

pub const SERVER: Peer = 1;

/// Converts seconds to ticks.
#[derive(Clone, Copy, Debug)]
struct Rate(u32);

impl Rate {
    /// At least one.
    fn ticks(self, seconds: f32) -> i64 {
        ((self.0 as f32 * seconds).round() as i64).max(1)
    }
}
