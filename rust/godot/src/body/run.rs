//! Lends the node to the core for one call.

use glam::Vec3;
use godot::classes::{CharacterBody3D, PhysicsServer3D};
use godot::init::is_editor_hint;
use godot::prelude::*;
use traversal_core::{Capsule, Character, Event, Intent, Memory, Plan, Reason, Report, Tuning};

use super::TraversalBody3D;
use crate::collider::{self, Collider};
use crate::convert::{ToCore, ToEngine};
use crate::debug_draw::{Drawing, Mark};
use crate::motor::GodotMotor;
use crate::space::Queries;

type This = Gd<TraversalBody3D>;

#[derive(Default)]
pub(super) struct Runtime {
    memory: Memory,
    events: Vec<Event>,
    collider: Option<Collider>,
    queries: Option<Queries>,
    drawing: Option<Drawing>,
    pub loaded_floor: Option<Vec3>,
    /// The queries of the last call, while `debug_draw` is on.
    marks: Option<Vec<Mark>>,
}

/// What the getters report. It stays readable while the runtime is out.
pub(crate) struct Status {
    pub report: Report,
    /// In the body's space.
    pub eye: Vector3,
    /// Above the feet.
    pub eye_height: f32,
    /// How many landings there have been, and the impact speed of the last.
    pub landing: (u32, f32),
    /// The ticks in the memory, and the most that it has ever had.
    pub ticks: (u64, u64),
    pub replaying: bool,
}

impl Default for Status {
    fn default() -> Self {
        let eye_height = Tuning::DEFAULT.eye_height(false);
        let report = Memory::default().report(&Tuning::DEFAULT, &Intent::default(), Vec3::ZERO);
        Self {
            report,
            eye: Vector3::UP * eye_height,
            eye_height,
            landing: (0, 0.0),
            ticks: (0, 0),
            replaying: false,
        }
    }
}

/// Runs `work` on the character, or says why the body cannot act.
pub(super) fn with_character<T>(
    this: &mut This,
    work: impl FnOnce(&mut Character) -> T,
) -> Result<T, Reason> {
    with_runtime(this, |this, runtime| {
        let result = runtime.run(this, work);
        let outcome = runtime.events.iter().find_map(|event| match event {
            Event::TraversalStarted(plan) => Some(Ok(&**plan)),
            Event::TraversalRefused(reason) => Some(Err(*reason)),
            _ => None,
        });
        draw(this, &mut runtime.drawing, runtime.marks.take(), outcome);
        result
    })?
}

/// Runs a call that starts a move, or else posts its refusal.
pub(super) fn attempt(this: This, work: impl FnOnce(&mut Character) -> bool) -> bool {
    super::events::around(this, |this| {
        with_character(this, work).unwrap_or_else(|reason| {
            this.bind_mut().post(Event::TraversalRefused(reason));
            false
        })
    })
}

/// [`with_character`] for a search that starts nothing.
pub(super) fn search(
    this: &mut This,
    work: impl FnOnce(&mut Character) -> Result<Plan, Reason>,
) -> Result<Plan, Reason> {
    with_runtime(this, |this, runtime| {
        let outcome = runtime.run(this, work)?;
        draw(
            this,
            &mut runtime.drawing,
            runtime.marks.take(),
            Some(outcome.as_ref().map_err(|reason| *reason)),
        );
        outcome
    })?
}

pub(super) fn cancel(this: &mut This, reason: Reason) {
    // A veto has nothing to cancel, since a move is only being looked for.
    let _busy = with_runtime(this, |this, runtime| {
        if let Some(velocity) = runtime.memory.cancel(reason, &mut runtime.events) {
            this.set_velocity(velocity.to_engine());
            let tuning = this.bind().tuning();
            this.bind_mut().status.report =
                runtime.memory.report(&tuning, &Intent::default(), velocity);
        }
    });
}

impl TraversalBody3D {
    /// Changes the memory and runs no script: the signals wait for the body's next call. `None` while it is busy.
    pub(crate) fn with_memory<T>(
        &mut self,
        work: impl FnOnce(&mut Memory, &mut Vec<Event>) -> T,
    ) -> Option<T> {
        let mut events = Vec::new();
        let memory = &mut self.runtime.as_mut()?.memory;
        let result = work(memory, &mut events);
        self.status.report.state = memory.state();
        events.into_iter().for_each(|event| self.post(event));
        Some(result)
    }
}

/// Makes or adopts the capsule. What is wrong with the setup is left for the first tick to report.
pub(super) fn set_up(this: &mut This) {
    let _busy = with_runtime(this, |this, runtime| {
        if let Ok((tuning, basis)) = runtime.set_up(this) {
            runtime.publish_eye(&mut this.bind_mut().status, &tuning, basis);
        }
    });
}

fn with_runtime<T>(
    this: &mut This,
    work: impl FnOnce(&mut This, &mut Runtime) -> T,
) -> Result<T, Reason> {
    let mut runtime = this.bind_mut().runtime.take().ok_or(Reason::Busy)?;
    let result = work(this, &mut runtime);
    let mut body = this.bind_mut();
    runtime.events.drain(..).for_each(|event| body.post(event));
    body.runtime = Some(runtime);
    Ok(result)
}

impl Runtime {
    pub fn new(mut body: Gd<CharacterBody3D>) -> Box<Self> {
        // Slopes and the edges of steps would otherwise slow the body down.
        body.set_floor_constant_speed_enabled(true);
        Box::default()
    }

    fn run<T>(
        &mut self,
        this: &mut This,
        work: impl FnOnce(&mut Character) -> T,
    ) -> Result<T, Reason> {
        if !this.is_inside_tree() || this.bind().outbox.doomed || is_editor_hint() {
            return Err(Reason::NotInTree);
        }
        let setup = self.set_up(this);
        let mut body = this.clone().upcast::<CharacterBody3D>();
        let mut node = this.bind_mut();
        if node.note_setup(setup.as_ref().err())
            && let Err(problem) = &setup
        {
            node.warn(&format!("{problem} It does nothing until then."));
        }
        let (tuning, basis) = setup.map_err(|_| Reason::BadSetup)?;
        if !node.accepts("velocity", body.get_velocity().is_finite()) {
            body.set_velocity(Vector3::ZERO);
        }
        let (intent, markup, debug_draw) = (node.intent(basis), node.markup(), node.debug_draw);
        drop(node);

        let collider = self.collider.as_mut().ok_or(Reason::BadSetup)?;
        let space = self
            .queries
            .get_or_insert_with(Queries::new)
            .open(&mut body, tuning.up)
            .ok_or(Reason::NotInTree)?;
        let feet_offset = (basis * collider.feet()).to_core();
        let mut motor = GodotMotor {
            body,
            space,
            collider: Some(collider),
            loaded_floor: &mut self.loaded_floor,
            markup,
            up: tuning.up,
            feet_offset,
            marks: debug_draw.then(Vec::new),
            in_tree: true,
            known: Default::default(),
        };
        let result = work(&mut Character {
            motor: &mut motor,
            tuning: &tuning,
            intent,
            memory: &mut self.memory,
            events: &mut self.events,
        });
        let velocity = traversal_core::Motor::velocity(&motor);
        self.marks = motor.marks;
        let report = self.memory.report(&tuning, &intent, velocity);
        let status = &mut this.bind_mut().status;
        status.report = report;
        let (ticks, (last, most)) = (self.memory.ticks(), status.ticks);
        if ticks != last {
            (status.ticks, status.replaying) = ((ticks, most.max(ticks)), ticks <= most);
        }
        self.publish_eye(status, &tuning, basis);
        Ok(result)
    }

    fn publish_eye(&self, status: &mut Status, tuning: &Tuning, basis: Basis) {
        let feet = self.collider.as_ref().map_or(Vector3::ZERO, Collider::feet);
        status.eye_height = self.memory.eye_height(tuning);
        status.eye = feet + basis.transposed() * tuning.up.by(status.eye_height).to_engine();
    }

    /// Gives the capsule the size that the tuning asks for.
    fn set_up(&mut self, this: &mut This) -> Result<(Tuning, Basis), String> {
        // No notification tells of a child that gets a shape or is enabled, so any second shape is a reason to look.
        let has_rivals = PhysicsServer3D::singleton().body_get_shape_count(this.get_rid()) != 1;
        if has_rivals
            || this.bind().children_changed
            || !self.collider.as_ref().is_some_and(Collider::is_intact)
        {
            self.choose_collider(this)?;
            this.bind_mut().children_changed = false;
        }
        let pose = this.get_global_transform();
        let tuning = this.bind().tuning();
        this.bind().check(&tuning, pose)?;
        if let Some(collider) = &mut self.collider {
            let size = Capsule {
                radius: tuning.radius,
                height: tuning.height(self.memory.is_crouching()),
            };
            collider.shape_as(size, pose.basis.transposed() * tuning.up.vector().to_engine());
        }
        Ok((tuning, pose.basis))
    }

    fn choose_collider(&mut self, this: &mut This) -> Result<(), String> {
        let mut body = this.clone().upcast::<CharacterBody3D>();
        let child = collider::find_child(&body)?;
        if self
            .collider
            .as_ref()
            .is_some_and(|collider| collider.stands_for(child.as_ref().map(|(node, _)| node)))
        {
            return Ok(());
        }
        if let Some(collider) = self.collider.take() {
            collider.discard();
        }
        self.collider = match child {
            None => Some(Collider::own(&mut body)),
            // The editor must not change the scene.
            Some(_) if is_editor_hint() => None,
            Some((node, size)) => {
                let mut body = this.bind_mut();
                (body.radius, body.standing_height) = (size.radius, size.height);
                Some(Collider::adopt(node, size))
            }
        };
        Ok(())
    }
}

/// Redraws after a call that searched. With no `marks`, drawing is off.
fn draw(
    this: &mut This,
    drawing: &mut Option<Drawing>,
    marks: Option<Vec<Mark>>,
    outcome: Option<Result<&Plan, Reason>>,
) {
    if let Some(stale) = drawing.take_if(|drawing| marks.is_none() || !drawing.is_intact()) {
        stale.discard();
    }
    let (Some(marks), Some(outcome), true) = (marks, outcome, this.is_inside_tree()) else {
        return;
    };
    let pose = this.get_global_transform();
    let (tuning, eye, intent) = {
        let body = this.bind();
        (body.tuning(), pose * body.status.eye, body.intent(pose.basis))
    };
    let caption_at = eye.to_core() + intent.look() * tuning.climb_reach;
    drawing
        .get_or_insert_with(|| Drawing::under(this.upcast_mut()))
        .show(&marks, outcome, caption_at, tuning.up);
}
