//! What a script asks of the character between ticks, and that needs the level.

use super::{Dispatcher, Memory};
use crate::body::{Interrupts, Role, Support};
use crate::contract::Next;
use crate::moves::climb::Climb;
use crate::moves::{STARTS, State, hang};
use crate::snapshot::Snapshot;
use crate::{Event, MAX_DELTA, Motor, MoveId, Plan, Reason};

impl Dispatcher<'_> {
    /// Starts the best climb, or reports why there is none.
    pub fn try_traverse(&mut self) -> bool {
        self.arrive();
        let plan = self.state.way_out(&mut self.body).unwrap_or_else(|| self.body.find_traversal());
        let climb = plan.map(|plan| self.climb(plan));
        self.start_or_refuse(climb)
    }

    /// Catches a grip, a rail or a surface within reach, or reports why there is none.
    pub fn try_grab(&mut self) -> bool {
        self.arrive();
        let (tuning, manner) = (self.body.tuning, self.body.manner);
        let hang = if manner.is_busy() || manner.is_held() {
            Err(Reason::Busy)
        } else if tuning.hang_enabled && tuning.locomotion_enabled {
            hang::catch::grab(&mut self.body, true)
        } else {
            Err(Reason::Disabled)
        };
        let held = hang.map(State::from).or_else(|reason| {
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
        let may_catch = self.body.manner.allows.contains(Interrupts::CLIMB);
        let plan = may_catch.then(|| self.body.find_catch()).flatten();
        plan.map(|plan| self.climb(plan)).map(|climb| self.start(climb)).is_some()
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
        if self.body.manner.role != Role::Resting || !(delta > 0.0 && delta <= MAX_DELTA) {
            return;
        }
        self.body.drift(delta);
        self.body.move_on_foot(self.body.velocity(), delta);
        let changed = self.body.is_on_floor() != (self.body.manner.support == Support::Floor);
        self.conclude(Next::finish_if(changed));
    }

    /// Becomes what `snapshot` holds, with `memory` from [`Snapshot::memory`]. `place` gives the body
    /// its pose. The game's own moves have to have their saved memory by now.
    pub fn restore(
        &mut self,
        snapshot: &Snapshot,
        mut memory: Memory,
        place: impl FnOnce(&mut dyn Motor),
    ) {
        if let State::Custom(custom) = memory.state {
            memory.state = custom.described(&self.body).map_or_else(State::default, State::from);
        }
        let Memory { state, kept, body } = memory;
        self.state.load_over(state, body.velocity, self.body.events);
        (*self.kept, *self.body.memory) = (kept, body);
        self.adopt_state();

        let motor = &mut *self.body.motor;
        motor.lift_off();
        motor.set_height(self.body.tuning.height(self.body.memory.crouching));
        place(motor);
        if let Some(normal) = snapshot.floor {
            motor.restore_floor(normal);
        }
        motor.set_velocity(snapshot.velocity);
    }

    fn climb(&mut self, plan: Plan) -> State {
        Climb::along(&mut self.body, plan).into()
    }

    fn start_or_refuse(&mut self, outcome: Result<State, Reason>) -> bool {
        let started = outcome.map(|state| self.start(state));
        self.body.events.extend(started.err().map(Event::TraversalRefused));
        started.is_ok()
    }
}
