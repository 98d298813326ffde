//! One tick of one character: intent → sense → decide → move → events.

mod buttons;
mod event;
mod eyes;
mod memory;
mod report;
mod stance;
mod stride;

pub use event::{Event, StateName};
use glam::Vec3;
pub use memory::Memory;
pub(crate) use memory::State;
pub use report::{LimbTarget, Phase, Report};

use crate::moves::air::Air;
use crate::moves::{
    air, carried, dash, grapple, ground, hang, jump, landing, slide, swim, traverse, triggers,
};
use crate::probe::Probe;
use crate::{Hit, Intent, Motor, Plan, Reason, Seeker, Tuning, find_traversal};

/// An upward speed over this, in m/s, takes the body off its floor.
pub(crate) const LAUNCH_SPEED: f32 = 0.5;

/// The longest tick, in seconds. A longer one is a mistake, such as milliseconds.
pub const MAX_DELTA: f32 = 5.0;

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
    /// Advances by `delta` seconds, if that is over 0 and at most [`MAX_DELTA`].
    pub fn tick(&mut self, delta: f32) {
        if !(delta > 0.0 && delta <= MAX_DELTA) {
            return;
        }
        self.memory.buttons.read(&self.intent, self.tuning, delta);
        self.memory.timers.run(delta);
        self.memory.ticks = self.memory.ticks.wrapping_add(1);
        if !self.memory.is_traversing() {
            self.sense(delta);
            if self.tuning.locomotion_enabled && !self.memory.state.is_held() {
                self.decide();
            }
        }
        self.act(delta);
        stride::advance(self, delta);
        eyes::ease(self, delta);
        self.remember(delta);
    }

    /// The best move from here. Changes nothing.
    pub fn find_traversal(&mut self) -> Result<Plan, Reason> {
        self.search(self.intent)
    }

    /// Starts the best move, or reports why there is none.
    pub fn try_traverse(&mut self) -> bool {
        let outcome = hang::mount(self)
            .unwrap_or_else(|| self.find_traversal().map(|plan| traverse::start(self, plan)));
        self.post_refusal(outcome)
    }

    /// Catches a grip within reach, or reports why there is none.
    pub fn try_grab(&mut self) -> bool {
        let outcome = if self.memory.is_traversing() || self.memory.state.is_held() {
            Err(Reason::Busy)
        } else if self.tuning.hang_enabled && self.tuning.locomotion_enabled {
            hang::catch::grab(self).or_else(|reason| {
                (self.tuning.ledge_hang_enabled && hang::catch::grab_ledge(self))
                    .then_some(())
                    .ok_or(reason)
            })
        } else {
            Err(Reason::Disabled)
        };
        self.post_refusal(outcome)
    }

    /// What the hook would hold if it were fired now.
    pub fn find_grapple_target(&mut self) -> Option<Hit> {
        grapple::target(self)
    }

    fn post_refusal(&mut self, outcome: Result<(), Reason>) -> bool {
        self.events.extend(outcome.err().map(Event::TraversalRefused));
        outcome.is_ok()
    }

    fn sense(&mut self, delta: f32) {
        let (feet, tuning) = (self.motor.feet(), self.tuning);
        // A script's own controller, or a parent that carries a grip too, moves the body between ticks.
        let moved = if tuning.locomotion_enabled && !self.memory.state.is_held() {
            0.0
        } else {
            self.motor.velocity().length() * delta
        };
        let stayed =
            self.memory.feet.is_some_and(|last| last.distance(feet) <= tuning.radius + moved);
        self.memory.ticks_here = if stayed { self.memory.ticks_here.saturating_add(1) } else { 0 };
        if !stayed {
            self.memory.fallen = 0.0;
            self.cancel(Reason::Teleported);
        }
        if !self.memory.state.is_held() {
            stance::update(self);
        }
        let launched = tuning.up.of(self.motor.velocity()) > LAUNCH_SPEED;
        match self.memory.state {
            ref state if state.is_on_foot() && launched && tuning.locomotion_enabled => {
                self.enter(State::default())
            }
            State::Air(_) if launched => {}
            State::Carried(_) => {}
            State::Ground | State::Air(_) => self.follow_floor(),
            _ if !tuning.locomotion_enabled => {
                self.memory.enter_because(Reason::Disabled, self.resting_state(), self.events)
            }
            _ => {}
        }
    }

    /// The first of these that starts has the tick.
    fn decide(&mut self) {
        let moves = [
            swim::try_start,
            triggers::try_climb,
            hang::catch::try_lower,
            grapple::try_start,
            dash::try_start,
            jump::try_start,
            slide::try_start,
        ];
        moves.iter().any(|try_start| try_start(self));
    }

    fn act(&mut self, delta: f32) {
        match self.memory.state {
            State::Traverse(_) => traverse::tick(self, delta),
            State::Carried(order) => carried::tick(self, order, delta),
            _ if !self.tuning.locomotion_enabled => {}
            State::Ground => ground::tick(self, delta),
            State::Air(state) => air::tick(self, state, delta),
            State::Slide(state) => slide::tick(self, state, delta),
            State::Dash(state) => dash::tick(self, state, delta),
            State::Land(state) => landing::tick(self, state, delta),
            State::Grapple(state) => grapple::tick(self, state, delta),
            State::Swim(_) => swim::tick(self, delta),
            State::Hang(_) => hang::tick(self, delta),
        }
    }

    fn remember(&mut self, delta: f32) {
        let falling = matches!(self.memory.state, State::Air(_));
        self.memory.fallen = if falling {
            (-self.tuning.up.of(self.motor.velocity()) * delta).max(0.0)
        } else {
            0.0
        };
        let state = &self.memory.state;
        if state.is_on_foot()
            || matches!(state, State::Swim(_) | State::Traverse(_) | State::Hang(_))
        {
            self.memory.air_dashes = 0;
        }
        self.memory.feet = Some(self.motor.feet());
        self.memory.velocity = self.motor.velocity();
        self.memory.heading = self.heading();
    }

    pub(crate) fn search(&mut self, intent: Intent) -> Result<Plan, Reason> {
        if matches!(self.memory.state, State::Traverse(_) | State::Carried(_)) {
            return Err(Reason::Busy);
        }
        let seeker = self.seeker(intent);
        find_traversal(self.motor, self.tuning, &seeker)
    }

    pub(crate) fn seeker(&mut self, intent: Intent) -> Seeker {
        let on_floor = self.motor.is_on_floor();
        Seeker {
            ledge_above: None,
            feet: self.motor.feet(),
            velocity: self.motor.velocity(),
            floor_velocity: self.motor.floor_velocity(),
            intent,
            // Before its first move a body has no floor, though it was placed on one.
            on_floor: on_floor || self.is_just_above_floor(),
            crouching: self.memory.crouching,
            fallen: if on_floor { 0.0 } else { self.memory.fallen },
        }
    }

    fn is_just_above_floor(&mut self) -> bool {
        let (feet, tuning) = (self.motor.feet(), self.tuning);
        self.motor.velocity() == Vec3::ZERO
            && self.probe().floor(feet, tuning.radius, tuning.skin()).is_some()
    }
}

/// What the moves share.
impl Character<'_> {
    pub(crate) fn probe(&mut self) -> Probe<'_> {
        Probe::new(self.motor, self.tuning)
    }

    pub(crate) fn enter(&mut self, state: State) {
        let reason =
            if matches!(state, State::Traverse(_)) { Reason::Climbing } else { Reason::Cancelled };
        self.memory.enter_because(reason, state, self.events);
    }

    pub(crate) fn cancel(&mut self, reason: Reason) {
        let Some(velocity) = self.memory.cancel(reason, self.events) else { return };
        if reason != Reason::Teleported {
            self.motor.set_velocity(velocity);
        } else if self.motor.velocity() == self.memory.velocity {
            // A script that teleports may also have set the velocity that it wants.
            self.motor.set_velocity(Vec3::ZERO);
        }
    }

    /// Ends the current move, for the ground or the air.
    pub(crate) fn leave(&mut self) {
        self.enter(self.resting_state());
    }

    pub(crate) fn resting_state(&self) -> State {
        let walked_off = self.memory.state.is_on_foot();
        match self.motor.is_on_floor() {
            true => State::Ground,
            false => State::Air(Air {
                jumping: false,
                coyote_left: if walked_off { self.tuning.coyote_time } else { 0.0 },
            }),
        }
    }

    /// Goes between the ground and the air as the body's floor contact says.
    pub(crate) fn follow_floor(&mut self) {
        if matches!(
            (&self.memory.state, self.motor.is_on_floor()),
            (State::Air(_), true) | (State::Ground, false)
        ) {
            self.leave();
        }
    }

    pub(crate) fn set_crouching(&mut self, crouching: bool) {
        stance::set_crouching(self, crouching);
    }

    /// The middle of the capsule.
    pub(crate) fn centre(&self) -> Vec3 {
        self.motor.feet() + self.tuning.up.by(self.tuning.height(self.memory.crouching) / 2.0)
    }

    pub(crate) fn wish(&self) -> Vec3 {
        self.intent.wish(self.tuning.up)
    }

    pub(crate) fn heading(&self) -> Vec3 {
        self.intent.heading(self.tuning.up)
    }

    pub(crate) fn flat_velocity(&self) -> Vec3 {
        self.tuning.up.flat(self.motor.velocity())
    }
}
