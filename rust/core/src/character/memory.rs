use glam::Vec3;

use super::{Event, StateName};
use crate::moves::traverse::Traverse;
use crate::{Intent, Plan, Reason, Tuning};

/// Seconds after a cancelled move before a ledge is caught again, so that the body really falls.
const RECATCH_DELAY: f32 = 0.4;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum State {
    Ground,
    #[default]
    Air,
    Traverse(Box<Traverse>),
}

/// All that a character remembers between ticks, beside its motor's position, velocity and floor.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Memory {
    pub(crate) state: State,
    /// Where the last tick left the feet.
    pub(crate) feet: Option<Vec3>,
    /// Ticks since the body was spawned or teleported, up to 255.
    pub(crate) ticks_here: u8,
    pub(crate) crouching: bool,
    /// Metres that the eyes are above their place in the capsule, while they catch up with it.
    pub(crate) eye_lag: f32,
    pub(crate) jump_held: bool,
    pub(crate) jump_pressed: bool,
    /// Metres fallen in the last tick.
    pub(crate) fallen: f32,
    /// Seconds until a ledge may be caught.
    pub(crate) catch_delay: f32,
}

impl Memory {
    pub fn state(&self) -> StateName {
        match &self.state {
            State::Ground => StateName::Ground,
            State::Air => StateName::Air,
            State::Traverse(traverse) => StateName::Traverse(traverse.plan.kind),
        }
    }

    pub fn is_traversing(&self) -> bool {
        self.plan().is_some()
    }

    pub fn is_crouching(&self) -> bool {
        self.crouching
    }

    /// The move that is playing.
    pub fn plan(&self) -> Option<&Plan> {
        self.traverse().map(|traverse| &traverse.plan)
    }

    /// The share of the playing move's duration that has passed; 0 with none.
    pub fn progress(&self) -> f32 {
        self.traverse().map_or(0.0, Traverse::progress)
    }

    /// Above the feet, eased through crouching and steps.
    pub fn eye_height(&self, tuning: &Tuning) -> f32 {
        tuning.eye_height(self.crouching) + self.eye_lag
    }

    /// Ends the playing move where it is, and says whether there was one. It needs no level, so it
    /// also serves a body that has left its own. The caller zeroes the velocity.
    pub fn cancel(&mut self, reason: Reason, events: &mut Vec<Event>) -> bool {
        let playing = self.is_traversing();
        if playing {
            self.catch_delay = RECATCH_DELAY;
            self.enter(State::Air, events);
            events.push(Event::TraversalCancelled(reason));
        }
        playing
    }

    pub(crate) fn enter(&mut self, state: State, events: &mut Vec<Event>) {
        let from = self.state();
        self.state = state;
        let to = self.state();
        if from != to {
            events.push(Event::StateChanged { from, to });
        }
    }

    pub(super) fn read_buttons(&mut self, intent: &Intent, delta: f32) {
        self.jump_pressed = intent.jump && !self.jump_held;
        self.jump_held = intent.jump;
        self.catch_delay = (self.catch_delay - delta).max(0.0);
    }

    fn traverse(&self) -> Option<&Traverse> {
        match &self.state {
            State::Traverse(traverse) => Some(traverse),
            _ => None,
        }
    }
}
