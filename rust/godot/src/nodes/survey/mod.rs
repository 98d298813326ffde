//! `TraversalSurvey3D`. This file holds its properties and its frames, and `api.rs` what scripts call.

mod atlas;
mod copying;
mod drawing;
mod likeness;
mod links;
mod reach_drawing;
mod results;
mod scout;
mod showing;
mod work;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use atlas::maps_in;
use atlas::{Atlas, SURVEYS};
use copying::Copying;
use godot::classes::EditorInterface;
use godot::classes::notify::Node3DNotification as Notification;
use godot::init::is_editor_hint;
use godot::prelude::*;
use results::TraversalSurveyResults;
use showing::Showing;
use traversal_core::task::{Task, run_until};
use traversal_nav::bake::{Finding, MARGIN, Order, Plot};
use traversal_nav::query::Map;
use traversal_nav::replica::{Bounds, Prints};
use work::{BUDGET, Outcome, Work};

use crate::convert::ToCore;
use crate::convert::node_refs::NodeRef;
use crate::nodes::body::TraversalBody3D;
use crate::nodes::mechanism;

/// How often the editor looks whether the results are out of date, and its work on that in each frame.
const CHECKING: (Duration, Duration) = (Duration::from_secs(2), Duration::from_millis(2));

/// Audits the level inside a box for one [TraversalBody3D]: every edge that it can climb, every near miss, and the ways from floor to floor, which a [TraversalAgent3D] takes.
///
/// It draws mantles in orange, vaults in blue, crawls in green and near misses in red, with their reasons. Hide the node to hide the drawing.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct TraversalSurvey3D {
    /// Whose size, reach and exclusions are used. It is not moved, and its veto is not asked.
    #[export]
    #[var(set)]
    body: NodeRef<TraversalBody3D>,
    /// The box that is surveyed, in metres, centred on this node.
    #[export]
    #[init(val = Vector3::new(40.0, 20.0, 40.0))]
    size: Vector3,
    /// Metres between the places that the body is tried from. Over its reach less its radius, edges are missed.
    #[export(range = (0.1, 2.0, 0.05, suffix = "m"))]
    #[init(val = 0.5)]
    spacing: f32,
    /// What the last survey found. It is saved with the scene.
    #[export]
    results: Option<Gd<TraversalSurveyResults>>,

    /// With this, the floors are coloured by how the body gets there from it: green for there and back, red for a trap, and purple for no way found.
    #[export]
    #[var(set)]
    start_marker: NodeRef<Node3D>,
    /// The route from [member start_marker] to this is drawn.
    #[export]
    #[var(set)]
    goal_marker: NodeRef<Node3D>,

    /// Runs [method start].
    #[export_tool_button(fn = Self::press_start, name = "Survey", icon = "Play")]
    start_button: PhantomVar<Callable>,
    /// Runs [method cancel].
    #[export_tool_button(fn = Self::cancel, name = "Cancel", icon = "Stop")]
    cancel_button: PhantomVar<Callable>,
    /// Runs [method create_navigation].
    #[export_tool_button(fn = Self::press_navigation, name = "Create Navigation", icon = "NavigationRegion3D")]
    navigation_button: PhantomVar<Callable>,
    /// Runs [method create_navigation_links].
    #[export_tool_button(fn = Self::press_links, name = "Create Navigation Links", icon = "NavigationLink3D")]
    links_button: PhantomVar<Callable>,

    /// While it runs.
    work: Option<Work>,
    /// Takes its place during its share of a frame, in which scripts may run.
    lent_progress: Option<f32>,
    /// The findings and the progress of a survey that was cancelled, until the next one starts.
    cancelled: Option<(Vec<Finding>, f32)>,
    atlas: Option<Atlas>,
    /// From [method create_navigation] until its signal.
    navigation: Option<Task<Option<()>>>,
    /// Whether the results were out of date when it last looked, and when that was.
    staleness: Option<(bool, Instant)>,
    check: Option<Task<bool>>,
    has_warned_of_results: bool,
    showing: Showing,
    base: Base<Node3D>,
}

// After the class, because its signals use a macro that the class defines.
mod api;

#[godot_api]
impl INode3D for TraversalSurvey3D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE => {
                SURVEYS.with_borrow_mut(|all| all.insert(self.base().instance_id()));
                self.base_mut().set_physics_process_internal(true);
            }
            // Now, so that the first agent's frame does not have to read them.
            Notification::READY if self.atlas().is_some() && is_editor_hint() => self.draw(),
            Notification::INTERNAL_PHYSICS_PROCESS => {
                let deadline = Instant::now() + BUDGET;
                if self.advance() {
                    return;
                }
                self.advance_navigation(deadline);
                self.advance_check();
                self.advance_drawings(deadline);
            }
            Notification::EXIT_TREE => {
                SURVEYS.with_borrow_mut(|all| all.remove(&self.base().instance_id()));
                (self.work, self.check) = (None, None);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let unread = self.results.clone().and_then(|mut it| it.bind_mut().read().err());
        let warning = match unread {
            _ if self.body.get().is_none() => {
                "It has no body to survey for. Set body to a TraversalBody3D.".into()
            }
            Some(problem) => format!("It cannot be used: {problem}"),
            None if self.results.is_some()
                && self.staleness.is_some_and(|(is_stale, _)| is_stale) =>
            {
                "The level, the box or the body has changed since the survey. Press Survey.".into()
            }
            None => return PackedStringArray::new(),
        };
        [GString::from(&warning)].into()
    }
}

pub fn mark_scene_unsaved() {
    if is_editor_hint() {
        EditorInterface::singleton().mark_scene_as_unsaved();
    }
}

impl TraversalSurvey3D {
    fn warn(&self, message: &str) {
        godot_warn!("TraversalSurvey3D \"{}\": {message}", self.base().get_name());
    }

    /// Of the results that it has now, if those can be read.
    fn atlas(&mut self) -> Option<&mut Atlas> {
        match self.results.as_mut().map(|it| it.bind_mut().read()) {
            Some(Ok((results, stamp)))
                if self.atlas.as_ref().is_none_or(|it| !Arc::ptr_eq(&it.results, &results)) =>
            {
                (self.atlas, self.staleness, self.check) =
                    (Some(Atlas::new(results, stamp)), None, None);
            }
            Some(Ok(_)) => {}
            Some(Err(problem)) if !std::mem::replace(&mut self.has_warned_of_results, true) => {
                self.atlas = None;
                self.warn(&problem);
            }
            _ => self.atlas = None,
        }
        self.atlas.as_mut()
    }

    fn map(&mut self) -> Option<Map> {
        let node = self.base().clone();
        Some(self.atlas()?.map(&node))
    }

    fn agents_map(&mut self) -> Option<Map> {
        let node = self.base().clone();
        self.atlas()?.agents_map(&node)
    }

    /// In world space.
    fn findings(&mut self) -> Vec<Finding> {
        let partial =
            self.work.as_ref().map(Work::findings).or(self.cancelled.as_ref().map(|it| &it.0[..]));
        let mut findings = match partial {
            Some(partial) => partial.to_vec(),
            None => {
                let pose = self.map().map(|map| map.pose).unwrap_or_default();
                self.atlas()
                    .iter()
                    .flat_map(|it| &it.results.findings)
                    .map(|it| it.clone().moved(pose))
                    .collect()
            }
        };
        findings.retain(|it| !it.name.is_empty());
        findings
    }

    fn living_body(&self) -> Option<Gd<TraversalBody3D>> {
        self.body.get().filter(|body| body.is_inside_tree() && self.base().is_inside_tree())
    }

    fn plot(&self) -> Plot {
        Plot {
            frame: self.base().get_global_transform().to_core(),
            size: self.size.to_core(),
            spacing: self.spacing,
        }
    }

    fn begin(&mut self, part: Option<Bounds>) -> Result<(), String> {
        let missing = "body is empty. Set it, and put both nodes in the tree.";
        let (mut body, world) = self
            .living_body()
            .and_then(|it| Some((it, self.base().get_world_3d()?)))
            .ok_or(missing)?;
        let outline =
            body.bind().outline().map_err(|problem| format!("its body cannot work: {problem}"))?;
        let moves = body.bind().surveyed_moves();
        if let Some(own) = moves
            .iter()
            .find(|it| is_editor_hint() && it.get_script().is_some_and(|it| !it.is_tool()))
        {
            return Err(format!(
                "the editor cannot run the move \"{}\". Put @tool at the top of its script, or clear its survey_button.",
                own.get_name()
            ));
        }
        let mut order =
            Order::new(self.plot(), &body.bind_mut().with_curves(outline.tuning.clone()))?;
        (order.body, order.buttons) =
            (likeness::checksum(&body, &outline.tuning), body.bind().survey_buttons());
        order.earlier = self.atlas().map(|it| it.results.clone()).zip(part);
        for mechanism in mechanism::all_in(&world) {
            if let Some(problem) = mechanism.bind().problem() {
                self.warn(&format!(
                    "it leaves out the mechanism at {}. {problem}",
                    mechanism.get_path()
                ));
            }
        }
        self.work = Some(Work::new(order, |bounds| Copying::new(&body, world, bounds)));
        (self.cancelled, self.lent_progress) = (None, None);
        self.draw();
        Ok(())
    }

    /// Says whether the survey has ended in this frame.
    fn advance(&mut self) -> bool {
        let Some(mut work) = self.work.take() else { return false };
        let (body, mut node) = (self.living_body(), self.base().clone());
        self.lent_progress = Some(work.progress());
        let scripts_may_run = self.base_mut();
        let outcome = body.map_or(Outcome::Stopped, |body| work.advance(&mut node, &body));
        drop(scripts_may_run);
        // One of them may have cancelled it, or started another.
        if self.lent_progress.take().is_none() {
            return false;
        }
        self.work = Some(work);
        match outcome {
            Outcome::Going => return false,
            Outcome::Stopped => self.stop(),
            Outcome::Finished(finished) => {
                // A file of its own stays the place where they are kept.
                let own_file =
                    self.results.take().filter(|it| is_editor_hint() && !it.is_built_in());
                let mut resource = own_file.unwrap_or_else(TraversalSurveyResults::new_gd);
                TraversalSurveyResults::fill(&mut resource, finished.0, &finished.1);
                (self.results, self.work) = (Some(resource), None);
                self.draw();
                mark_scene_unsaved();
                self.base_mut().update_configuration_warnings();
                self.base_mut().call_deferred("emit_signal", vslice!["finished"]);
            }
        }
        true
    }

    fn stop(&mut self) {
        self.lent_progress = None;
        if let Some(work) = self.work.take() {
            self.cancelled = Some((work.findings().to_vec(), work.progress()));
            self.draw();
        }
    }

    fn advance_navigation(&mut self, deadline: Instant) {
        let Some(mut task) = self.navigation.take() else { return };
        let scripts_may_run = self.base_mut();
        let is_done = run_until(&mut task, deadline).is_some();
        drop(scripts_may_run);
        if is_done {
            self.atlas.iter_mut().for_each(Atlas::forget_navigation);
            mark_scene_unsaved();
            self.base_mut().call_deferred("emit_signal", vslice!["navigation_ready"]);
        } else {
            self.navigation.get_or_insert(task);
        }
    }

    /// It gives whether the results are out of date.
    fn new_check(&mut self) -> Task<bool> {
        let (body, results) = (self.living_body(), self.atlas().map(|it| it.results.clone()));
        let copying = body.zip(results).and_then(|(body, results)| {
            let (tuning, plot) = (body.bind().outline().ok()?.tuning, self.plot());
            let is_same = (plot.size, plot.spacing, likeness::checksum(&body, &tuning))
                == (results.plot.size, results.plot.spacing, results.body);
            is_same.then_some((
                Copying::new(&body, self.base().get_world_3d()?, plot.bounds().grown(MARGIN)),
                plot,
                results,
            ))
        });
        Box::pin(async move {
            let Some((copying, plot, results)) = copying else { return true };
            !Prints::of(&copying.level().await, plot.frame, plot.bounds())
                .await
                .matches(&results.prints)
        })
    }

    fn advance_check(&mut self) {
        let is_due = || self.staleness.is_none_or(|(_, when)| when.elapsed() > CHECKING.0);
        if is_editor_hint()
            && self.results.is_some()
            && self.check.is_none()
            && self.work.is_none()
            && is_due()
        {
            self.check = Some(self.new_check());
        }
        if let Some(is_stale) =
            self.check.as_mut().and_then(|task| run_until(task, Instant::now() + CHECKING.1))
        {
            let was_stale =
                self.staleness.replace((is_stale, Instant::now())).is_some_and(|it| it.0);
            self.check = None;
            if was_stale != is_stale {
                self.base_mut().update_configuration_warnings();
            }
        }
    }

    fn draw(&mut self) {
        let (findings, mut node) = (self.findings(), self.base().clone());
        if node.is_inside_tree() {
            self.with_showing(|showing| showing.show_findings(&mut node, findings));
        }
    }

    fn with_showing(&mut self, work: impl FnOnce(&mut Showing)) {
        let mut showing = std::mem::take(&mut self.showing);
        let scripts_may_run = self.base_mut();
        work(&mut showing);
        drop(scripts_may_run);
        self.showing = showing;
    }

    fn advance_drawings(&mut self, deadline: Instant) {
        let place = |marker: &NodeRef<Node3D>| {
            marker
                .get()
                .filter(|it| it.is_inside_tree())
                .map(|it| it.get_global_position().to_core())
        };
        let (start, goal) = (place(&self.start_marker), place(&self.goal_marker));
        let reach =
            start.and_then(|start| self.map().map(|map| ((start, goal, map.version()), map)));
        let (progress, mut node) = (self.work.as_ref().map(Work::progress), self.base().clone());
        self.with_showing(|showing| {
            showing.show_progress(&mut node, progress);
            showing.show_reach(reach);
            showing.work_until(&mut node, deadline);
        });
    }
}
