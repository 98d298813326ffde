//! Lends the node to the core for one call.

use godot::classes::{CharacterBody3D, Engine};
use godot::prelude::*;
use traversal_core::{Capsule, Character, Event, Memory, Plan, Reason, StateName, Tuning};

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
    /// The queries of the last call, while `debug_draw` is on.
    marks: Option<Vec<Mark>>,
}

/// What the getters report. It stays readable while the runtime is out.
pub(super) struct Status {
    pub state: StateName,
    pub crouching: bool,
    pub progress: f32,
    pub eye: Vector3,
}

impl Default for Status {
    fn default() -> Self {
        let eye = Vector3::UP * Tuning::DEFAULT.eye_height(false);
        Self { state: StateName::Air, crouching: false, progress: 0.0, eye }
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
    let cancelled =
        with_runtime(this, |_, runtime| runtime.memory.cancel(reason, &mut runtime.events));
    if cancelled == Ok(true) {
        this.set_velocity(Vector3::ZERO);
    }
}

/// Makes or adopts the capsule, and gives what is wrong with the setup.
pub(super) fn set_up(this: &mut This) -> Option<String> {
    with_runtime(this, |this, runtime| runtime.set_up(this).err()).ok()?
}

fn with_runtime<T>(
    this: &mut This,
    work: impl FnOnce(&mut This, &mut Runtime) -> T,
) -> Result<T, Reason> {
    let mut runtime = this.bind_mut().runtime.take().ok_or(Reason::Busy)?;
    let result = work(this, &mut runtime);
    let mut body = this.bind_mut();
    body.status.state = runtime.memory.state();
    body.status.crouching = runtime.memory.is_crouching();
    body.status.progress = runtime.memory.progress();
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
        if !this.is_inside_tree()
            || this.bind().outbox.doomed
            || Engine::singleton().is_editor_hint()
        {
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
        if !node.accepts("velocity", body.get_velocity()) {
            body.set_velocity(Vector3::ZERO);
        }
        let (intent, exclusions, debug_draw) =
            (node.intent(basis), node.exclusions(), node.debug_draw);
        drop(node);

        let collider = self.collider.as_mut().ok_or(Reason::BadSetup)?;
        let space = self
            .queries
            .get_or_insert_with(Queries::new)
            .open(&mut body, tuning.up)
            .ok_or(Reason::NotInTree)?;
        let feet = collider.feet();
        let mut motor = GodotMotor {
            body,
            space,
            collider,
            exclusions,
            up: tuning.up,
            feet_offset: (basis * feet).to_core(),
            marks: debug_draw.then(Vec::new),
            in_tree: true,
        };
        let result = work(&mut Character {
            motor: &mut motor,
            tuning: &tuning,
            intent,
            memory: &mut self.memory,
            events: &mut self.events,
        });
        self.marks = motor.marks;
        let eye = tuning.up.by(self.memory.eye_height(&tuning)).to_engine();
        this.bind_mut().status.eye = feet + basis.transposed() * eye;
        Ok(result)
    }

    /// Gives the capsule the size that the tuning asks for.
    fn set_up(&mut self, this: &mut This) -> Result<(Tuning, Basis), String> {
        if this.bind().children_changed || !self.collider.as_ref().is_some_and(Collider::is_intact)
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
            Some(_) if Engine::singleton().is_editor_hint() => None,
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
