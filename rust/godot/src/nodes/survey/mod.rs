//! `TraversalSurvey3D`.

mod drawing;
mod links;
mod reach_drawing;
mod scout;
mod work;

use std::time::{Duration, Instant};

use glam::Vec3;
use godot::classes::node::InternalMode;
use godot::classes::notify::Node3DNotification as Notification;
use godot::classes::{CharacterBody3D, Label3D, MeshInstance3D};
use godot::prelude::*;
use scout::Scout;
use traversal_core::Reason;
use traversal_nav::audit::{Finding, Survey};
use traversal_nav::chart::{Access, Chart, Charting, Leg};
use work::Work;

use crate::convert::node_refs::{NodeRef, Passed};
use crate::convert::{ToCore, ToEngine};
use crate::nodes::body::TraversalBody3D;
use crate::nodes::navigation::{self, Pending};
use crate::physics::space::Queries;

/// How long the navigation map is waited for.
const PATIENCE: Duration = Duration::from_secs(20);

/// Metres round a changed part from which the body may have found something in it.
const PART_MARGIN: f32 = 2.5;

/// Audits the level inside a box for one [TraversalBody3D]: every edge that it can climb, every near miss, and the ways from floor to floor.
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

    survey: Option<Survey>,
    /// While it runs.
    work: Option<Work>,
    /// Of the last survey that finished, or why that has none.
    chart: Option<Result<Chart, String>>,
    /// From [method create_navigation] until its signal, with when that was called.
    pending: Option<(Option<Pending>, Instant)>,
    /// With where the two markers were when it was drawn.
    reach_drawing: (Option<Gd<MeshInstance3D>>, [Option<Vec3>; 2]),
    drawing: Option<Gd<MeshInstance3D>>,
    caption: Option<Gd<Label3D>>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for TraversalSurvey3D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE => self.base_mut().set_physics_process_internal(true),
            Notification::INTERNAL_PHYSICS_PROCESS => {
                self.advance();
                self.await_map();
                self.follow_markers();
            }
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

    /// What [method create_navigation] made is on the navigation map.
    #[signal]
    fn navigation_ready();

    /// Starts afresh, and works a little in each physics frame. If it cannot, it warns and returns false.
    #[func]
    fn start(&mut self) -> bool {
        self.begin(None).inspect_err(|problem| self.warn(problem)).is_ok()
    }

    /// Like [method start], after a change within `part`, which is in world space. It keeps the rest of the last survey. If there is none, or the body or box has changed, it surveys everything.
    #[func]
    fn start_part(&mut self, part: Aabb) -> bool {
        let part = Some(part.abs()).filter(|part| part.is_finite());
        self.begin(part).inspect_err(|problem| self.warn(problem)).is_ok()
    }

    /// Stops, and keeps what has been found so far.
    #[func]
    fn cancel(&mut self) {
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

    /// Sets [member start_marker].
    #[func]
    fn set_start_marker(&mut self, marker: Passed<Node3D>) {
        self.start_marker.set(marker);
    }

    /// Sets [member goal_marker].
    #[func]
    fn set_goal_marker(&mut self, marker: Passed<Node3D>) {
        self.goal_marker.set(marker);
    }

    /// From 0 to 1.
    #[func]
    fn get_progress(&self) -> f32 {
        self.survey.as_ref().map_or(0.0, |survey| {
            self.work.as_ref().map_or(survey.progress(), |work| work.progress(survey))
        })
    }

    /// Whether a way has been found between two places, each on a floor or up to 2 metres over it. False is no proof that a player finds none.
    #[func]
    fn can_reach(&self, from: Vector3, to: Vector3) -> bool {
        self.chart().is_some_and(|chart| chart.can_reach(from.to_core(), to.to_core()))
    }

    /// The quickest route, or nothing. Each leg has a `kind`, such as `walk`, `crouch` or `mantle`, its `points` in world space, and its `duration` in seconds.
    #[func]
    fn find_route(&self, from: Vector3, to: Vector3) -> Array<VarDictionary> {
        let describe = |leg: &Leg| {
            let points: PackedVector3Array =
                leg.points.iter().map(|point| point.to_engine()).collect();
            vdict! { "kind" => &StringName::from(leg.kind), "points" => &points, "duration" => leg.duration }
        };
        let legs = self.chart().and_then(|chart| chart.route(from.to_core(), to.to_core()));
        legs.iter().flatten().map(describe).collect()
    }

    /// How the body gets from one place to another: `reachable` there and back, `trap` with no way back, `unreachable`, or `no_floor` if either place is on no floor of the survey.
    #[func]
    fn get_access(&self, from: Vector3, to: Vector3) -> StringName {
        let name = match self.chart().and_then(|chart| chart.access(from.to_core(), to.to_core())) {
            Some(Access::Reachable) => "reachable",
            Some(Access::Trap) => "trap",
            Some(Access::Unreachable) => "unreachable",
            None => "no_floor",
        };
        name.into()
    }

    /// Adds all that a [TraversalAgent3D] needs, under a child called Navigation, in place of what it added before: a link for each way, and a mesh unless the level has one. Await it to know that paths can be asked for.
    #[func]
    fn create_navigation(&mut self) -> Signal {
        let mut node = self.base().clone();
        let taken = self.chart().is_some().then(|| self.chart.take()).flatten();
        let bounds = node
            .is_inside_tree()
            .then(|| node.get_global_transform() * Aabb::new(-self.size / 2.0, self.size));
        let scripts_may_run = self.base_mut();
        let chart = taken.as_ref().and_then(|chart| chart.as_ref().ok());
        let pending = chart
            .zip(bounds)
            .and_then(|(chart, bounds)| navigation::replace(&mut node, chart, bounds));
        drop(scripts_may_run);
        self.chart = self.chart.take().or(taken);
        self.pending = Some((pending, Instant::now()));
        Signal::from_object_signal(&node, "navigation_ready")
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

    fn press_navigation(&mut self) {
        self.create_navigation();
    }

    /// It warns if there is none.
    fn chart(&self) -> Option<&Chart> {
        let missing = "it has not finished a survey. Call start(), and await finished.";
        let chart =
            self.chart.as_ref().map_or(Err(missing), |it| it.as_ref().map_err(String::as_str));
        chart.inspect_err(|problem| self.warn(problem)).ok()
    }

    fn await_map(&mut self) {
        let is_over = |(pending, since): &mut (Option<Pending>, Instant)| {
            pending.as_mut().is_none_or(Pending::is_taken_in) || since.elapsed() > PATIENCE
        };
        if self.pending.take_if(is_over).is_some() {
            self.base_mut().call_deferred("emit_signal", vslice!["navigation_ready"]);
        }
    }

    fn follow_markers(&mut self) {
        let Some(Ok(chart)) = &self.chart else { return };
        let place = |marker: &NodeRef<Node3D>| {
            marker
                .get()
                .filter(|it| it.is_inside_tree())
                .map(|it| it.get_global_position().to_core())
        };
        let places = [&self.start_marker, &self.goal_marker].map(place);
        if places == self.reach_drawing.1 {
            return;
        }
        let drawing = places[0].and_then(|start| reach_drawing::of(chart, start, places[1]));
        let (old, _) = std::mem::replace(&mut self.reach_drawing, (drawing.clone(), places));
        if let Some(mut old) = old.filter(Gd::is_instance_valid) {
            old.queue_free();
        }
        if let Some(it) = drawing {
            self.base_mut().add_child_ex(&it).internal(InternalMode::BACK).done();
        }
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

    fn begin(&mut self, part: Option<Aabb>) -> Result<(), String> {
        let body =
            self.living_body().ok_or("body is empty. Set it, and put both nodes in the tree.")?;
        let outline =
            body.bind().outline().map_err(|problem| format!("its body cannot work: {problem}"))?;
        let (frame, size, tuning) =
            (self.base().get_global_transform().to_core(), self.size.to_core(), outline.tuning);
        let mut survey = Survey::new(frame, size, self.spacing)?;
        let mut charting = Charting::new(frame, size, &tuning);
        let corners = |part: Aabb| [part.position, part.end()].map(ToCore::to_core);
        if let (Some(part), Ok(charting), Some(earlier), Some(Ok(chart))) =
            (part, &mut charting, &self.survey, self.chart.take())
            && charting.keep(chart, corners(part))
        {
            survey.keep(earlier, corners(part.grow(PART_MARGIN)));
        }
        self.chart = charting.as_ref().err().cloned().map(Err);
        let (mut body, mut node) = (body.upcast::<CharacterBody3D>(), self.base().clone());
        let scripts_may_run = self.base_mut();
        let charting =
            charting.ok().map(|charting| (charting, Scout::under(&mut node, &mut body, &tuning)));
        drop(scripts_may_run);
        (self.survey, self.work) =
            (Some(survey), Some(Work { tuning, queries: Queries::of(&body), charting }));
        self.draw();
        Ok(())
    }

    fn advance(&mut self) {
        let body = self.work.as_ref().and_then(|_| self.living_body());
        let (Some(survey), Some(work)) = (&mut self.survey, &mut self.work) else { return };
        match body.and_then(|body| work.advance(survey, body)) {
            None => self.cancel(),
            Some(false) => {
                let text = format!("Surveying: {:.0} %", 100.0 * work.progress(survey));
                let captions =
                    self.caption.iter_mut().filter(|caption| caption.is_instance_valid());
                captions.for_each(|caption| caption.set_text(&text));
            }
            Some(true) => {
                let chart = work.charting.take().and_then(|(charting, _)| charting.finish());
                self.chart = chart.map(Ok).or(self.chart.take());
                self.reach_drawing.1 = [None, Some(Vec3::NAN)];
                self.cancel();
                self.base_mut().call_deferred("emit_signal", vslice!["finished"]);
            }
        }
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
        if let Some(caption) = &self.caption {
            drawing.add_child(caption);
        }
        self.base_mut().add_child_ex(&drawing).internal(InternalMode::BACK).done();
        self.drawing = Some(drawing);
    }
}
