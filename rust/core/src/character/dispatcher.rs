//! One tick of one character: intent → sense → decide → move → events.

use glam::Vec3;

use super::{Character, Memory};
use crate::body::contract::{Next, Situation};
use crate::body::{Body, Frame, Happenings, Interrupts, LAUNCH_SPEED, Role, Support};
use crate::moves::{Kept, STARTS, State};
use crate::{CustomMoves, Event, MAX_DELTA, MoveId, Reason, Report};

/// Runs the moves. It alone changes the state, and reports each start, end and landing.
pub struct Dispatcher<'a> {
    pub(super) body: Body<'a>,
    pub(super) state: &'a mut State,
    pub(super) kept: &'a mut Kept,
}

impl<'a> Dispatcher<'a> {
    pub(super) fn new(character: &'a mut Character, customs: &'a dyn CustomMoves) -> Self {
        let Memory { state, kept, body: memory } = character.memory;
        let body = Body {
            motor: character.motor,
            tuning: character.tuning,
            intent: character.intent,
            memory,
            events: character.events,
            customs,
            state: state.name(),
            traits: state.traits(),
            happenings: Happenings::default(),
            frame: Frame::default(),
            takes_holds_along: false,
            climb_ahead: None,
            near_rails: None,
            leaps: None,
        };
        Self { body, state, kept }
    }

    /// For questions about the level.
    pub fn body(&mut self) -> &mut Body<'a> {
        self.body.leaps = self.state.leaps();
        &mut self.body
    }

    /// Advances by `delta` seconds, if that is over 0 and at most [`MAX_DELTA`].
    pub fn tick(&mut self, delta: f32) {
        if !(delta > 0.0 && delta <= MAX_DELTA) {
            return;
        }
        let heard = self.body.events.len();
        self.run_clocks(delta);
        self.sense(delta);
        if !self.body.has_come_askew() {
            self.decide();
            self.act(delta);
        }
        if self.body.tuning.body_mass > 0.0 {
            self.trade_momentum(heard, delta);
        }
        self.body.advance_stride(delta);
        self.body.tire_or_rest(delta);
        self.body.ease_eyes(delta);
        self.remember(delta);
        self.body.follow_gravity(delta);
        (self.body.climb_ahead, self.body.near_rails) = (None, None);
    }

    fn run_clocks(&mut self, delta: f32) {
        let memory = &mut *self.body.memory;
        memory.buttons.read(&self.body.intent, delta);
        memory.catch_delay = (memory.catch_delay - delta).max(0.0);
        memory.walls.run_clock(delta);
        memory.reaching.run_clocks(delta);
        memory.carried = Vec3::ZERO;
        memory.ticks = memory.ticks.wrapping_add(1);
        self.kept.before_tick(delta);
    }

    fn sense(&mut self, delta: f32) {
        if self.body.traits.support == Support::Route {
            return;
        }
        self.arrive();
        self.body.drop_locked_speed();
        self.notice_teleport(delta);
        self.notice_boost();
        if self.may_act() {
            self.body.enter_frame(delta);
        }
        if !self.body.traits.is_held() {
            self.body.update_stance();
        }
        self.find_footing();
    }

    /// A script that speeds a flight upward, as a jump pad does, has given it an impulse.
    fn notice_boost(&mut self) {
        let (traits, velocity) = (self.body.traits, self.body.velocity());
        let gain = self.body.tuning.up.of(velocity - self.body.memory.velocity);
        if (traits.role, traits.support) == (Role::Resting, Support::Air)
            && gain > LAUNCH_SPEED
            && self.state.on_impulse(velocity).is_some()
        {
            self.enter(State::default(), Reason::Pushed);
        }
    }

    /// Takes in what the floor, a script or the tuning has done to the body.
    fn find_footing(&mut self) {
        let (tuning, traits) = (self.body.tuning, self.body.traits);
        let launched =
            tuning.up.of(self.body.velocity()) > LAUNCH_SPEED || self.body.gravity_scale() < 0.0;
        match (traits.role, traits.support) {
            (Role::Independent, _) => {}
            (_, Support::Floor) if launched && tuning.locomotion_enabled => {
                self.enter(State::default(), Reason::Interrupted)
            }
            (Role::Resting, Support::Air) if launched => {}
            (Role::Resting, _) => self.follow_floor(),
            (Role::Locomotion, _) if !tuning.locomotion_enabled => self.rest(Reason::Disabled),
            (Role::Locomotion, _) => {}
        }
    }

    /// Finds the floor of the place that the body has been teleported to.
    pub(super) fn arrive(&mut self) {
        if std::mem::take(&mut self.body.memory.displaced) {
            let motor = &mut *self.body.motor;
            motor.lift_off();
            motor.leave_wall();
            motor.settle(self.body.tuning.floor_max_angle);
            let state = if motor.is_on_floor() { State::standing() } else { State::default() };
            if self.body.traits.role == Role::Resting {
                self.enter(state, Reason::Teleported);
            }
        }
    }

    fn notice_teleport(&mut self, delta: f32) {
        let body = &mut self.body;
        // A script's own controller, or a parent that carries a grip too, moves the body between ticks.
        let moves_itself = body.tuning.locomotion_enabled && !body.traits.is_held();
        let moved = if moves_itself { 0.0 } else { body.velocity().length() * delta };
        let shift = body.memory.feet.map(|last| body.motor.feet() - last);
        let is_here = shift.is_some_and(|shift| {
            shift.length() <= body.tuning.radius + moved || self.state.on_shift(body, shift, delta)
        });
        let memory = &mut *body.memory;
        if is_here {
            memory.ticks_here = memory.ticks_here.saturating_add(1);
        } else {
            (memory.ticks_here, memory.fallen, memory.crushed) = (0, 0.0, false);
            (memory.base, memory.base_velocity) = (None, Vec3::ZERO);
            memory.walls = Default::default();
            if self.body.traits.bursts || self.state.on_cancel(Vec3::ZERO).is_some() {
                self.let_go(Reason::Teleported, Vec3::ZERO);
            }
        }
    }

    /// Tries each start that may interrupt the running move, in order of precedence, until one starts.
    fn decide(&mut self) {
        let (running, customs) = (self.body.traits, self.body.customs);
        let mut own = (0..).map_while(|index| customs.ranked(index)).peekable();
        let mut try_own_above = |this: &mut Self, least: i32| {
            std::iter::from_fn(|| own.next_if(|(_, its)| *its > least.max(running.precedence)))
                .any(|(id, _)| this.try_custom(id))
        };
        let heard = self.body.events.len();
        if self.body.tuning.locomotion_enabled {
            // The other moves need room for a crouch.
            let fits = if self.body.memory.prone {
                Interrupts::SLIDE | Interrupts::SWIM
            } else {
                Interrupts::all()
            };
            for start in STARTS.iter().filter(|start| (running.allows & fits).contains(start.kind))
            {
                if try_own_above(self, start.precedence) {
                    return;
                }
                if let Some(state) = start.attempt(&mut self.body, self.kept) {
                    if start
                        .kind
                        .intersects(Interrupts::HANG | Interrupts::WALL | Interrupts::AIR_JUMP)
                    {
                        // The press has found a use, so what another move made of it is not reported.
                        let is_refusal =
                            |event: &mut Event| matches!(event, Event::TraversalRefused(_));
                        self.body.events.extract_if(heard.., is_refusal).for_each(drop);
                    }
                    return self.start(state);
                }
            }
        }
        try_own_above(self, i32::MIN);
    }

    fn try_custom(&mut self, id: MoveId) -> bool {
        self.body.leaps = self.state.leaps();
        self.state.custom() != Some(id)
            && self.body.customs.should_start(id, &mut self.body)
            && self.begin_custom(id)
    }

    pub(super) fn begin_custom(&mut self, id: MoveId) -> bool {
        let Some(custom) = State::own(&self.body, id) else { return false };
        self.start(custom);
        self.body.leaps = self.state.leaps();
        self.body.customs.start(id, &mut self.body);
        self.state.follow_custom(&self.body);
        self.adopt_state();
        // It may have snapped the body into place, which is no teleport.
        self.body.memory.feet = Some(self.body.motor.feet());
        true
    }

    fn act(&mut self, delta: f32) {
        if !self.may_act() {
            return;
        }
        self.body.happenings.has_moved = false;
        self.body.drift(delta);
        let next = self.state.tick(&mut self.body, self.kept, delta);
        let passes_on = matches!(next, Next::End(_)) && !self.body.happenings.has_moved;
        self.conclude(next);
        if passes_on && self.may_act() {
            // The move may have launched the body, which walking would undo.
            self.find_footing();
            let next = self.state.tick(&mut self.body, self.kept, delta);
            self.conclude(next);
        }
    }

    fn may_act(&self) -> bool {
        self.body.tuning.locomotion_enabled || self.body.traits.role == Role::Independent
    }

    /// Does what a move has asked for, and reports its landing.
    pub(super) fn conclude(&mut self, next: Next) {
        let impact = self.body.happenings.impact.take();
        match next {
            Next::Continue => self.adopt_state(),
            Next::End(reason) => {
                let lands = self.body.is_on_floor() && self.body.tuning.locomotion_enabled;
                let landing = impact.filter(|_| lands);
                match landing.and_then(|speed| State::after_landing(&mut self.body, speed)) {
                    Some(state) => self.enter(state, reason),
                    None => self.rest(reason),
                }
            }
            Next::Stand => self.enter(State::standing(), Reason::Finished),
            Next::Fall => self.enter(State::default(), Reason::Finished),
            Next::LetGo(reason, velocity) => self.let_go(reason, velocity),
            Next::Climb(plan) => {
                let climb = State::climbing(&mut self.body, *plan);
                self.start(climb);
            }
        }
        // A move that takes over from a landing may have softened it.
        self.body.events.extend(self.body.happenings.impact.take().or(impact).map(Event::Landed));
    }

    fn remember(&mut self, delta: f32) {
        let body = &mut self.body;
        let falling = body.traits.support == Support::Air;
        let fallen = (-body.tuning.up.of(body.velocity()) * delta).max(0.0);
        body.leave_frame();
        body.drop_locked_speed();
        let (velocity, heading) = (body.velocity(), body.heading());
        let memory = &mut *body.memory;
        if body.traits.is_supported() {
            memory.walls = Default::default();
        }
        memory.fallen = if falling { fallen } else { 0.0 };
        (memory.feet, memory.velocity, memory.heading) =
            (Some(body.motor.feet()), velocity, heading);
        self.kept.after_tick(&body.traits);
    }

    /// Interrupts the running move with another.
    pub(super) fn start(&mut self, state: State) {
        let climbs = state.plan().is_some();
        let is_catch = !self.body.traits.is_supported() && !state.traits().rides;
        self.enter(state, if climbs { Reason::Climbing } else { Reason::Interrupted });
        if is_catch {
            self.report_catch();
        }
        // Or a move that a script starts after moving the body would take that for a teleport.
        self.body.memory.feet = Some(self.body.motor.feet());
    }

    fn report_catch(&mut self) {
        let (Body { tuning, intent, .. }, mut report) =
            (&self.body, Report::of(self.body.state, self.body.traits));
        self.state
            .report(&mut report, &Situation { tuning, intent, velocity: self.body.velocity() });
        if report.impact_speed > 0.0 {
            self.body.events.push(Event::FallCaught(report.impact_speed));
        }
    }

    /// Ends the running move, for the ground or the air.
    fn rest(&mut self, reason: Reason) {
        let walked_off = self.body.traits.support == Support::Floor;
        let coyote_left = if walked_off { self.body.tuning.coyote_time } else { 0.0 };
        let state =
            if self.body.is_on_floor() { State::standing() } else { State::falling(coyote_left) };
        self.enter(state, reason);
    }

    /// Goes between the ground and the air as the body's floor contact says.
    pub(super) fn follow_floor(&mut self) {
        if self.body.is_on_floor() != (self.body.traits.support == Support::Floor) {
            self.rest(Reason::Finished);
        }
    }

    pub(super) fn let_go(&mut self, reason: Reason, velocity: Vec3) {
        self.body.memory.delay_catch();
        self.enter(State::default(), reason);
        if reason != Reason::Teleported {
            self.body.motor.set_velocity(velocity);
            return;
        }
        self.body.memory.base_velocity = Vec3::ZERO;
        // A script that teleports may also have set the velocity that it wants.
        if self.body.velocity() == self.body.memory.velocity {
            self.body.motor.set_velocity(Vec3::ZERO);
        }
    }

    fn enter(&mut self, state: State, reason: Reason) {
        self.state.change(state, reason, self.body.events);
        self.body.events.extend(self.body.happenings.event.take());
        self.adopt_state();
    }

    /// Tells the body what is running.
    pub(super) fn adopt_state(&mut self) {
        (self.body.state, self.body.traits) = (self.state.name(), self.state.traits());
    }
}
