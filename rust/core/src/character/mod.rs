//! One tick of one character: intent → sense → decide → move → events.

mod event;
mod memory;
mod stance;

pub use event::{Event, StateName};
pub use memory::Memory;
pub(crate) use memory::State;

use crate::moves::{air, ground, traverse, triggers};
use crate::probe::Probe;
use crate::{Intent, Motor, Plan, Reason, Seeker, Tuning, find_traversal};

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
    /// Advances by `delta` seconds.
    pub fn tick(&mut self, delta: f32) {
        if !(delta > 0.0 && delta.is_finite()) {
            return;
        }
        self.memory.read_buttons(&self.intent, delta);
        if !self.memory.is_traversing() {
            stance::fit_in_on_arrival(self);
            stance::update(self);
            self.follow_floor();
            if self.tuning.locomotion_enabled {
                triggers::start_climb(self);
            }
        }
        match self.memory.state {
            State::Traverse(_) => traverse::tick(self, delta),
            _ if !self.tuning.locomotion_enabled => self.memory.fallen = self.fall_speed() * delta,
            State::Ground => ground::tick(self, delta),
            State::Air => air::tick(self, delta),
        }
        stance::ease_eyes(self, delta);
        self.memory.feet = Some(self.motor.feet());
    }

    /// The best move from here. Changes nothing.
    pub fn find_traversal(&mut self) -> Result<Plan, Reason> {
        if self.memory.is_traversing() {
            return Err(Reason::Busy);
        }
        let on_floor = self.motor.floor().is_some();
        let seeker = Seeker {
            feet: self.motor.feet(),
            velocity: self.motor.velocity(),
            intent: self.intent,
            // Before its first move a body has no floor, though it was placed on one.
            on_floor: on_floor || self.is_just_above_floor(),
            crouching: self.memory.crouching,
            fallen: if on_floor { 0.0 } else { self.memory.fallen },
        };
        find_traversal(self.motor, self.tuning, &seeker)
    }

    /// Starts the best move, or reports why there is none.
    pub fn try_traverse(&mut self) -> bool {
        let outcome = self.find_traversal().map(|plan| traverse::start(self, plan));
        self.events.extend(outcome.err().map(Event::TraversalRefused));
        outcome.is_ok()
    }

    pub(crate) fn probe(&mut self) -> Probe<'_> {
        Probe::new(self.motor, self.tuning)
    }

    pub(crate) fn enter(&mut self, state: State) {
        self.memory.enter(state, self.events);
    }

    pub(crate) fn set_crouching(&mut self, crouching: bool) {
        stance::set_crouching(self, crouching);
    }

    /// Takes the state that the body's floor contact says that it is in.
    pub(crate) fn follow_floor(&mut self) {
        match (&self.memory.state, self.motor.floor()) {
            (State::Air, Some(_)) => self.enter(State::Ground),
            (State::Ground, None) => self.enter(State::Air),
            _ => {}
        }
    }

    pub(crate) fn fall_speed(&self) -> f32 {
        (-self.tuning.up.of(self.motor.velocity())).max(0.0)
    }

    fn is_just_above_floor(&mut self) -> bool {
        let (feet, tuning) = (self.motor.feet(), self.tuning);
        self.motor.velocity() == glam::Vec3::ZERO
            && self.probe().floor(feet, tuning.radius, tuning.skin()).is_some()
    }
}
