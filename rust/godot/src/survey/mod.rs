//! `TraversalSurvey3D`.

mod drawing;
mod links;

use std::time::{Duration, Instant};

use glam::Vec3;
use godot::classes::node::InternalMode;
use godot::classes::notify::Node3DNotification as Notification;
use godot::classes::{CharacterBody3D, Label3D, MeshInstance3D};
use godot::prelude::*;
use traversal_core::survey::{Finding, Survey};
use traversal_core::{Reason, Tuning};

use crate::body::TraversalBody3D;
use crate::convert::{ToCore, ToEngine};
use crate::motor::{GodotMotor, Markup};
use crate::node_refs::{Kept, Passed};
use crate::space::Queries;

/// Work in each physics frame, which leaves the editor or the game responsive.
const BUDGET: Duration = Duration::from_millis(8);

/// Audits the level inside a box for one [TraversalBody3D]: every edge that it can climb, and every near miss.
///
/// It draws mantles in orange, vaults in blue, crawls in green and near misses in red, with their reasons. Hide the node to hide the drawing.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct TraversalSurvey3D {
    /// Whose size, reach and exclusions are used. It is not moved, and its veto is not asked.
    #[export]
    #[var(set)]
    body: Kept<TraversalBody3D>,
    /// The box that is surveyed, in metres, centred on this node.
    #[export]
    #[init(val = Vector3::new(40.0, 20.0, 40.0))]
    size: Vector3,
    /// Metres between the places that the body is tried from. Over its reach less its radius, edges are missed.
    #[export(range = (0.1, 2.0, 0.05, suffix = "m"))]
    #[init(val = 0.5)]
    spacing: f32,

    /// Runs [method start].
    #[export_tool_button(fn = Self::press_start, name = "Survey", icon = "Play")]
    start_button: PhantomVar<Callable>,
    /// Runs [method cancel].
    #[export_tool_button(fn = Self::cancel, name = "Cancel", icon = "Stop")]
    cancel_button: PhantomVar<Callable>,
    /// Runs [method create_navigation_links].
    #[export_tool_button(fn = Self::press_links, name = "Create Navigation Links", icon = "NavigationLink3D")]
    links_button: PhantomVar<Callable>,

    survey: Option<Survey>,
    /// While it runs.
    work: Option<(Tuning, Queries)>,
    drawing: Option<Gd<MeshInstance3D>>,
    caption: Option<Gd<Label3D>>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for TraversalSurvey3D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::INTERNAL_PHYSICS_PROCESS => self.advance(),
            Notification::EXIT_TREE => self.work = None,
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let warning = "It has no body to survey for. Set body to a TraversalBody3D.";
        self.body.get().is_none().then(|| GString::from(warning)).into_iter().collect()
    }
}

#[godot_api]
impl TraversalSurvey3D {
    /// The whole box has been surveyed. It arrives at the end of the frame, and not after [method cancel].
    #[signal]
    fn finished();

    /// Starts afresh, and works a little in each physics frame. If it cannot, it warns and returns false.
    #[func]
    fn start(&mut self) -> bool {
        self.begin().inspect_err(|problem| self.warn(problem)).is_ok()
    }

    /// Stops, and keeps what has been found so far.
    #[func]
    fn cancel(&mut self) {
        self.base_mut().set_physics_process_internal(false);
        if self.work.take().is_some() {
            self.draw();
        }
    }

    /// Whether a survey is under way.
    #[func]
    fn is_running(&self) -> bool {
        self.work.is_some()
    }

    /// Sets [member body]. Another body cancels a survey that is under way.
    #[func]
    fn set_body(&mut self, body: Passed<TraversalBody3D>) {
        if self.body.set(body) {
            self.cancel();
            self.base_mut().update_configuration_warnings();
        }
    }

    /// From 0 to 1.
    #[func]
    fn get_progress(&self) -> f32 {
        self.survey.as_ref().map_or(0.0, Survey::progress)
    }

    /// For each finding: `start`, `edge` and `landing` in world space, `needs_jump`, and either a move's `kind` or a near miss's `reason`. The other is empty.
    #[func]
    fn get_findings(&self) -> Array<VarDictionary> {
        let describe = |finding: &Finding| {
            vdict! {
                "start" => finding.start.to_engine(),
                "edge" => finding.edge.to_engine(),
                "landing" => finding.outcome.map_or(finding.edge, |(_, landing)| landing).to_engine(),
                "needs_jump" => finding.needs_jump,
                "kind" => &StringName::from(finding.outcome.map_or("", |(kind, _)| kind.name())),
                "reason" => &StringName::from(finding.outcome.err().map_or("", Reason::name)),
            }
        };
        self.findings().iter().map(describe).collect()
    }

    /// Adds a one-way NavigationLink3D child for each move, with the metadata `kind` and `needs_jump`, in place of those that it added before. Returns how many.
    #[func]
    fn create_navigation_links(&mut self) -> i64 {
        if self.findings().is_empty() && self.get_progress() < 1.0 {
            self.warn(
                "there are no findings yet, so the links are left as they are. Survey first.",
            );
            return 0;
        }
        let findings = self.findings().to_vec();
        links::replace(&mut self.base_mut(), &findings) as i64
    }
}

impl TraversalSurvey3D {
    fn press_start(&mut self) {
        self.start();
    }

    fn press_links(&mut self) {
        self.create_navigation_links();
    }

    fn warn(&self, message: &str) {
        godot_warn!("TraversalSurvey3D \"{}\": {message}", self.base().get_name());
    }

    fn findings(&self) -> &[Finding] {
        self.survey.as_ref().map_or(&[], Survey::findings)
    }

    fn living_body(&self) -> Option<Gd<TraversalBody3D>> {
        self.body.get().filter(|body| body.is_inside_tree() && self.base().is_inside_tree())
    }

    fn begin(&mut self) -> Result<(), String> {
        let body =
            self.living_body().ok_or("body is empty. Set it, and put both nodes in the tree.")?;
        let outline =
            body.bind().outline().map_err(|problem| format!("its body cannot work: {problem}"))?;
        self.survey = Some(Survey::new(
            self.base().get_global_transform().to_core(),
            self.size.to_core(),
            self.spacing,
        )?);
        self.work = Some((outline.tuning, Queries::of(&body.upcast())));
        self.base_mut().set_physics_process_internal(true);
        self.draw();
        Ok(())
    }

    fn advance(&mut self) {
        let Some(node) = self.living_body() else { return self.cancel() };
        let (Some(survey), Some((tuning, queries))) = (&mut self.survey, &mut self.work) else {
            return;
        };
        let mut markup = Markup::default();
        node.bind().read_markup(&mut markup);
        markup.veto = None;
        let mut body = node.upcast::<CharacterBody3D>();
        let Some(space) = queries.open(&mut body, tuning.up) else { return self.cancel() };
        let world = &mut GodotMotor {
            body: &mut body,
            space,
            collider: None,
            markup: &markup,
            up: tuning.up,
            feet_offset: Vec3::ZERO,
            marks: None,
            in_tree: true,
            known: Default::default(),
            loaded_floor: &mut None,
        };
        let began = Instant::now();
        while survey.step(world, tuning) {
            if began.elapsed() > BUDGET {
                let text = format!("Surveying: {:.0} %", 100.0 * survey.progress());
                return self
                    .caption
                    .iter_mut()
                    .filter(|caption| caption.is_instance_valid())
                    .for_each(|caption| caption.set_text(&text));
            }
        }
        self.cancel();
        self.base_mut().call_deferred("emit_signal", vslice!["finished"]);
    }

    fn draw(&mut self) {
        if let Some(mut old) = self.drawing.take().filter(Gd::is_instance_valid) {
            old.queue_free();
        }
        let mut drawing =
            drawing::of(self.findings(), self.base().get_global_basis().col_b().to_core());
        self.caption = self
            .is_running()
            .then(|| drawing::caption("Surveying", self.base().get_global_position()));
        self.caption.iter().for_each(|caption| drawing.add_child(caption));
        self.base_mut().add_child_ex(&drawing).internal(InternalMode::BACK).done();
        self.drawing = Some(drawing);
    }
}
