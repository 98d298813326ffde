//! Lends the node to the core for one call.
//!
//! Binding the node takes a lock and a system call, so a call binds it once, and lets scripts in
//! through `base_mut()` wherever the engine may run one.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use glam::Vec3;
use godot::classes::CharacterBody3D;
use godot::init::is_editor_hint;
use godot::prelude::*;
use traversal_core::{
    Body, Character, Dispatcher, Event, Intent, Memory, Motor, Plan, Reason, Report, WayKind,
};

use super::TraversalBody3D;
use super::fitting::Fit;
use crate::convert::ToCore;
use crate::draw::debug_draw::Drawing;
use crate::nodes::script_move::{self, ScriptMoves, loan};
use crate::physics::collider::Collider;
use crate::physics::motor::{GodotMotor, Known, Mark, Markup};
use crate::physics::space::Queries;

#[derive(Default)]
pub(super) struct Runtime {
    pub memory: Memory,
    events: Vec<Event>,
    pub collider: Option<Collider>,
    markup: Markup,
    queries: Option<Queries>,
    drawing: Option<Drawing>,
    pub loaded_floor: Option<Vec3>,
    pub stepped_at: Option<Vec3>,
    /// The queries of the last call, while `debug_draw` is on.
    marks: Option<Vec<Mark>>,
}

impl Runtime {
    pub fn new(mut body: Gd<CharacterBody3D>) -> Box<Self> {
        // Slopes and the edges of steps would otherwise slow the body down.
        body.set_floor_constant_speed_enabled(true);
        Box::default()
    }
}

impl TraversalBody3D {
    /// Runs `work` on the dispatcher, or says why the body cannot act.
    pub(super) fn with_dispatcher<T>(
        &mut self,
        work: impl FnOnce(&mut Dispatcher) -> T,
    ) -> Result<T, Reason> {
        self.with_runtime(|body, runtime| {
            let result = body.run(runtime, work);
            let outcome = runtime.events.iter().find_map(|event| match event {
                Event::TraversalStarted(plan) => Some(Ok(Some(&**plan))),
                Event::TraversalRefused(reason) => Some(Err(*reason)),
                Event::WallJumped(_) | Event::LeapStarted(_) => Some(Ok(None)),
                _ => None,
            });
            // The moves on walls and rails feel their way in every tick.
            let Report { traits, custom, .. } = body.status.report;
            let is_feeling = matches!(traits.way, WayKind::Rail | WayKind::Wall | WayKind::Surface)
                && custom.is_none();
            let outcome = outcome.or(is_feeling.then_some(Ok(None)));
            body.draw(&mut runtime.drawing, runtime.marks.take(), outcome);
            result
        })?
    }

    /// Runs a call that starts a move, or else posts its refusal.
    pub(super) fn attempt(&mut self, work: impl FnOnce(&mut Dispatcher) -> bool) -> bool {
        self.then_send(|body| {
            body.with_dispatcher(work).unwrap_or_else(|reason| {
                body.post(Event::TraversalRefused(reason));
                false
            })
        })
    }

    /// A search that starts nothing posts no event, so its own result is what is drawn.
    pub(super) fn search(&mut self) -> Result<Plan, Reason> {
        if self.runtime.is_none() {
            return self.ask(|body| body.find_traversal())?;
        }
        self.with_runtime(|body, runtime| {
            let outcome = body.run(runtime, |dispatcher| dispatcher.body().find_traversal())?;
            let drawn = outcome.as_ref().map(Some).map_err(|reason| *reason);
            body.draw(&mut runtime.drawing, runtime.marks.take(), Some(drawn));
            outcome
        })?
    }

    /// Runs a question about the level. From a move's script, that uses the call that is under way.
    pub(crate) fn ask<T>(&mut self, question: impl FnOnce(&mut Body) -> T) -> Result<T, Reason> {
        if self.runtime.is_some() {
            return self.then_send(|node| node.with_dispatcher(|it| question(it.body())));
        }
        let node = self.base_mut();
        loan::borrow(node.instance_id(), |body, _| question(body)).ok_or(Reason::Busy)
    }

    /// [`Self::ask`], for a question that needs no memory, and so has an answer inside a veto too.
    pub(super) fn ask_any_time<T>(
        &mut self,
        question: impl Fn(&mut Body) -> T,
    ) -> Result<T, Reason> {
        match self.ask(&question) {
            Err(Reason::Busy) => self.ask_afresh(question).ok_or(Reason::Busy),
            answer => answer,
        }
    }

    /// With queries of its own, since the body's are in the middle of a search.
    fn ask_afresh<T>(&mut self, question: impl FnOnce(&mut Body) -> T) -> Option<T> {
        let mut node = Some(self.base().clone()).filter(|it| it.is_inside_tree())?;
        let (tuning, intent) = (&self.tuning(), self.intent(node.get_global_basis()));
        let feet_offset = self.feet(tuning.up) - node.get_global_position().to_core();
        let (mut markup, mut queries) = (Markup::default(), Queries::of(&node));
        self.read_markup(&mut markup);
        let memory = &mut Memory::new(self.status.report.crouching);
        let _scripts_may_run = self.base_mut();
        let motor = &mut GodotMotor {
            space: queries.open(&mut node, tuning.up)?,
            body: &mut node,
            collider: None,
            loaded_floor: &mut None,
            felt_gravity: None,
            stepped_at: &mut None,
            markup: &markup,
            up: tuning.up,
            feet_offset,
            marks: None,
            is_replaying: false,
            in_tree: true,
            known: Known::default(),
        };
        let mut character = Character { motor, tuning, intent, memory, events: &mut Vec::new() };
        Some(question(character.dispatcher().body()))
    }

    /// Hands a running `_tick` over to the climb that `find` gives. `None` outside one.
    pub(super) fn hand_over(
        &mut self,
        find: impl FnOnce(&mut Body) -> Result<Plan, Reason>,
    ) -> Option<Result<(), Reason>> {
        if self.runtime.is_some() {
            return None;
        }
        let node = self.base_mut();
        loan::climb(node.instance_id(), find)
    }

    /// Changes the memory and runs no script: the signals wait for the body's next call. `None` while it is busy.
    pub(crate) fn with_memory<T>(
        &mut self,
        work: impl FnOnce(&mut Memory, &mut Vec<Event>) -> T,
    ) -> Option<T> {
        let changed = self.with_runtime(|body, Runtime { memory, events, .. }| {
            let result = work(memory, events);
            if memory.state() != body.status.report.state {
                let tuning = body.tuning();
                body.status.follow(memory, &tuning, &Intent::default(), Vec3::ZERO);
            }
            result
        });
        changed.ok()
    }

    pub(super) fn with_runtime<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Runtime) -> T,
    ) -> Result<T, Reason> {
        let mut runtime = self.runtime.take().ok_or(Reason::Busy)?;
        // Without its runtime the body would be busy for ever.
        let result = catch_unwind(AssertUnwindSafe(|| work(self, &mut runtime)));
        runtime.events.drain(..).for_each(|event| self.post(event));
        self.runtime = Some(runtime);
        Ok(result.unwrap_or_else(|panic| resume_unwind(panic)))
    }

    fn run<T>(
        &mut self,
        runtime: &mut Runtime,
        work: impl FnOnce(&mut Dispatcher) -> T,
    ) -> Result<T, Reason> {
        if !self.in_tree || self.outbox.doomed || (is_editor_hint() && !self.is_scout) {
            return Err(Reason::NotInTree);
        }
        let fit = self.fit(runtime);
        if self.note_setup(fit.as_ref().err())
            && let Err(problem) = &fit
        {
            self.warn(&format!("{problem} It does nothing until then."));
        }
        let fit = fit.as_ref().map_err(|_| Reason::BadSetup)?;
        let (Fit { tuning, pose, .. }, mut velocity) = (fit, fit.velocity);
        if !self.accepts("velocity", velocity.is_finite()) {
            velocity = Vector3::ZERO;
            self.base_mut().set_velocity(velocity);
        }
        let (intent, debug_draw) = (self.intent(pose.basis), self.debug_draw);
        self.read_markup(&mut runtime.markup);
        let (script_moves, ticks) = (self.script_moves(), self.status.ticks);

        let is_replaying = self.status.replaying || self.is_scout;
        let mut body = self.base_mut();
        let collider = runtime.collider.as_mut().ok_or(Reason::BadSetup)?;
        let queries = runtime.queries.get_or_insert_with(|| Queries::of(&body));
        let node: &mut CharacterBody3D = &mut body;
        let space = queries.open(node, tuning.up).ok_or(Reason::NotInTree)?;
        let feet_offset = (pose.basis * collider.feet()).to_core();
        let mut motor = GodotMotor {
            body: node,
            space,
            collider: Some(collider),
            loaded_floor: &mut runtime.loaded_floor,
            felt_gravity: None,
            stepped_at: &mut runtime.stepped_at,
            markup: &runtime.markup,
            up: tuning.up,
            feet_offset,
            is_replaying,
            marks: debug_draw.then(Vec::new),
            in_tree: true,
            known: Known::at(pose.origin.to_core() + feet_offset, velocity.to_core()),
        };
        let (memory, events) = (&mut runtime.memory, &mut runtime.events);
        let mut character = Character { motor: &mut motor, tuning, intent, memory, events };
        let result = work(&mut character.with_moves(&script_moves));
        let velocity = motor.velocity();
        runtime.marks = motor.marks;
        drop(body);

        // A handler that ticks or loads asks about that tick, no longer about its signal's.
        let ticked = runtime.memory.ticks() != ticks;
        self.status.follow(&runtime.memory, tuning, &intent, velocity);
        if let Some(replayed) = self.outbox.replayed.as_mut().filter(|_| ticked) {
            *replayed = self.status.replaying;
        }
        self.publish_eye(runtime, fit);
        Ok(result)
    }

    pub(super) fn script_moves(&mut self) -> ScriptMoves {
        if self.script_moves.is_none() {
            self.script_moves = Some(script_move::children_of(&self.base()));
        }
        ScriptMoves::new(self.script_moves.as_deref().unwrap_or_default())
    }

    /// Redraws after a call that searched. With no `marks`, drawing is off.
    fn draw(
        &mut self,
        drawing: &mut Option<Drawing>,
        marks: Option<Vec<Mark>>,
        outcome: Option<Result<Option<&Plan>, Reason>>,
    ) {
        if let Some(stale) = drawing.take_if(|drawing| marks.is_none() || !drawing.is_intact()) {
            let _scripts_may_run = self.base_mut();
            stale.discard();
        }
        let (Some(marks), Some(outcome)) = (marks, outcome) else { return };
        if !self.base().is_inside_tree() {
            return;
        }
        let (tuning, pose) = (self.tuning(), self.base().get_global_transform());
        let eye = (pose * self.status.eye).to_core();
        let caption_at = eye + self.intent(pose.basis).look() * tuning.climb_reach;
        let mut body = self.base_mut();
        drawing
            .get_or_insert_with(|| Drawing::under(body.upcast_mut()))
            .show(&marks, outcome, caption_at, tuning.up);
    }
}
