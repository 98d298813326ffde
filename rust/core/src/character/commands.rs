//! What a script asks of the character between ticks, and that needs the level.

use glam::Vec3;

use super::{Dispatcher, Memory};
use crate::body::contract::Next;
use crate::body::{Interrupts, Role, Support};
use crate::moves::{STARTS, State};
use crate::{Event, MAX_DELTA, Motor, MoveId, Reason};

impl Dispatcher<'_> {
    /// Starts the best climb, or reports why there is none.
    pub fn try_traverse(&mut self) -> bool {
        self.arrive();
        let plan = self.state.way_out(&mut self.body).unwrap_or_else(|| self.body.find_traversal());
        let climb = plan.map(|plan| State::climbing(&mut self.body, plan));
        self.start_or_refuse(climb)
    }

    /// Catches a grip, a rail or a surface within reach, or reports why there is none.
    pub fn try_grab(&mut self) -> bool {
        self.arrive();
        let (tuning, traits) = (self.body.tuning, self.body.traits);
        let hang = if traits.is_busy() || traits.is_held() || self.body.memory.prone {
            Err(Reason::Busy)
        } else if tuning.hang_enabled && tuning.locomotion_enabled {
            State::hanging(&mut self.body)
        } else {
            Err(Reason::Disabled)
        };
        let held = hang.or_else(|reason| {
            let is_free = reason != Reason::Busy && tuning.locomotion_enabled;
            is_free.then(|| self.take_rail_or_surface()).flatten().ok_or(reason)
        });
        self.start_or_refuse(held)
    }

    fn take_rail_or_surface(&mut self) -> Option<State> {
        self.body.memory.reaching.set_reflex(true);
        let mut starts = STARTS.iter().filter(|start| start.kind == Interrupts::HANG);
        let state = starts.find_map(|start| start.attempt(&mut self.body, self.kept));
        self.body.memory.reaching.set_reflex(false);
        state
    }

    /// In the air, catches a ledge within reach. It may be asked on every tick, so it refuses in silence.
    pub fn try_catch(&mut self) -> bool {
        self.arrive();
        let may_catch = self.body.traits.allows.contains(Interrupts::CLIMB);
        let plan = may_catch.then(|| self.body.find_catch()).flatten();
        let Some(plan) = plan else { return false };
        let climb = State::climbing(&mut self.body, plan);
        self.start(climb);
        true
    }

    /// Starts one of the game's own moves, whatever is running. False if it is gone or running already.
    pub fn start_custom(&mut self, id: MoveId) -> bool {
        self.arrive();
        let started = self.state.custom() != Some(id) && self.begin_custom(id);
        self.conclude(Next::Continue);
        started
    }

    /// For a game's own controller: moves by the body's velocity, takes steps, and reports a landing.
    /// It does nothing while a move has the body.
    pub fn move_and_step(&mut self, delta: f32) {
        self.arrive();
        if self.body.traits.role != Role::Resting || !(delta > 0.0 && delta <= MAX_DELTA) {
            return;
        }
        self.body.drift(delta);
        self.body.move_on_foot(self.body.velocity(), delta);
        let changed = self.body.is_on_floor() != (self.body.traits.support == Support::Floor);
        self.conclude(Next::finish_if(changed));
    }

    /// Becomes a loaded state, in which the body has this `floor` normal and `velocity`. `place` gives
    /// the body its pose. The game's own moves have to have their saved memory by now.
    pub fn restore(
        &mut self,
        mut memory: Memory,
        floor: Option<Vec3>,
        velocity: Vec3,
        place: impl FnOnce(&mut dyn Motor),
    ) {
        if !memory.state.follow_custom(&self.body) {
            memory.state = State::default();
        }
        let Memory { state, kept, body } = memory;
        self.state.load_over(state, body.velocity, self.body.events);
        (*self.kept, *self.body.memory) = (kept, body);
        self.adopt_state();

        let motor = &mut *self.body.motor;
        motor.lift_off();
        motor.set_height(self.body.memory.height(self.body.tuning));
        place(motor);
        if let Some(normal) = floor {
            motor.restore_floor(normal);
        }
        motor.set_velocity(velocity);
    }

    /// Puts a body that has a new [`crate::Memory`] at `feet`, at rest.
    pub fn put(&mut self, feet: Vec3, is_afloat: bool) {
        let body = self.body();
        let height = body.height();
        body.motor.set_height(height);
        body.motor.lift_off();
        body.motor.set_velocity(Vec3::ZERO);
        body.motor.place(feet);
        if !is_afloat {
            body.motor.settle(crate::ANY_FLOOR);
        }
    }

    /// Moves the body, and its memory of what it holds, to where its base is `by` further on.
    pub fn shift(&mut self, by: Vec3) {
        let body = &mut self.body;
        body.motor.place(body.motor.feet() + by);
        body.memory.feet = body.memory.feet.map(|feet| feet + by);
        body.takes_holds_along = true;
        self.state.on_shift(body, by, 0.0);
        body.takes_holds_along = false;
    }

    /// Shifts the body as its base would in `seconds`, which may be negative.
    pub fn go_with_base(&mut self, seconds: f32) {
        let (motor, memory) = (&mut *self.body.motor, &self.body.memory);
        let velocity =
            memory.base.map_or(memory.base_velocity, |base| motor.velocity_at(base, motor.feet()));
        let velocity = self.body.tuning.locks.free(velocity);
        // A way back is undone by the next tick, and so needs no room.
        if seconds < 0.0 || self.body.place_after(velocity * seconds, velocity).is_some() {
            self.shift(velocity * seconds);
        }
    }

    fn start_or_refuse(&mut self, outcome: Result<State, Reason>) -> bool {
        let started = outcome.map(|state| self.start(state));
        self.body.events.extend(started.err().map(Event::TraversalRefused));
        started.is_ok()
    }
}
