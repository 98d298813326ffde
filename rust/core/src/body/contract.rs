//! What a move is to the dispatcher.

use std::fmt::Debug;

use glam::Vec3;

use crate::body::{Body, Interrupts, Traits};
use crate::level::bends::Bends;
use crate::model::record::Saved;
use crate::{Event, Intent, Phase, Plan, Reason, Report, StateName, Tuning};

/// A move. Its value is its memory while it runs.
pub(crate) trait Move: Saved + Clone + Debug + PartialEq + 'static {
    /// What saved states call it, so it never changes.
    const KEY: &'static str;

    /// The ways in which it starts by itself.
    const STARTS: &'static [Start<Self>];

    /// Its memory between runs, such as a cooldown.
    type Kept: Saved + Clone + Debug + Default + PartialEq;

    fn state(&self) -> StateName;

    fn traits(&self) -> Traits;

    fn tick(&mut self, body: &mut Body, kept: &mut Self::Kept, delta: f32) -> Next;

    /// Adds its phase, progress and limbs.
    fn report(&self, report: &mut Report, situation: &Situation);

    /// A move that would swallow an impulse gives the velocity that it ends with, in place of the
    /// body's `velocity`. `None` goes on.
    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3>;

    /// Likewise for a move that can be cancelled.
    fn on_cancel(&self, _velocity: Vec3) -> Option<Vec3> {
        None
    }

    /// Something has moved the body by `shift` since the last tick. True goes on, because what the
    /// move holds has been moved as well, as when a game shifts the world's origin.
    fn on_shift(&mut self, _body: &mut Body, _shift: Vec3, _delta: f32) -> bool {
        false
    }

    /// Reported when it starts, and when a loaded state has it running.
    fn start_event(&self) -> Option<Event> {
        None
    }

    fn end_event(&self, _reason: Reason) -> Option<Event> {
        None
    }

    /// Whether a loaded `other` is this same run at another moment, so that loading it is silent.
    fn is_same_run(&self, _other: &Self) -> bool {
        true
    }

    /// Starts in place of standing, when the body has come down on a floor.
    fn after_landing(_body: &mut Body, _impact_speed: f32) -> Option<Self> {
        None
    }

    /// The climb that a script's `try_traverse()` starts from this move. `None` looks ahead as usual.
    fn way_out(&self, _body: &mut Body) -> Option<Result<Plan, Reason>> {
        None
    }

    /// Of a line or a rope that it holds.
    fn bends(&self) -> Option<&Bends> {
        None
    }

    /// These two run in every tick, whichever move has it.
    fn before_tick(_kept: &mut Self::Kept, _delta: f32) {}

    fn after_tick(_kept: &mut Self::Kept, _running: &Traits) {}
}

/// One way in which a move starts.
pub(crate) struct Start<M: Move> {
    /// It is tried only while the running move allows this kind.
    pub kind: Interrupts,
    pub precedence: i32,
    pub attempt: fn(&mut Body, &mut M::Kept) -> Option<M>,
}

/// What happens after a move's tick.
pub(crate) enum Next {
    Continue,
    /// It stands or falls, as the floor contact says. If the move has not moved the body, walking or
    /// falling has the tick.
    End(Reason),
    /// It has finished on a floor.
    Stand,
    /// It has finished in the air.
    Fall,
    /// It falls at this velocity, and does not catch hold again at once.
    LetGo(Reason, Vec3),
    Climb(Box<Plan>),
}

impl Next {
    pub fn finish_if(finished: bool) -> Self {
        if finished { Self::End(Reason::Finished) } else { Self::Continue }
    }
}

/// What a report is made from, beside the move.
pub(crate) struct Situation<'a> {
    pub tuning: &'a Tuning,
    pub intent: &'a Intent,
    pub velocity: Vec3,
}

impl Situation<'_> {
    pub fn phase_in_air(&self) -> Phase {
        if self.tuning.up.of(self.velocity) > 0.0 { Phase::Rise } else { Phase::Fall }
    }
}
