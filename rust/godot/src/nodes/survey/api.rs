//! What scripts and the inspector's buttons call on a survey.

use traversal_core::task::finish;
use traversal_nav::query::{Access, Leg};

// Brings in the types that gdext generates beside the class.
use super::*;
use crate::convert::ToEngine;
use crate::convert::node_refs::Passed;
use crate::nodes::navigation;
use crate::physics::space::is_open_to_queries;

#[godot_api]
impl TraversalSurvey3D {
    /// The whole box has been surveyed. It arrives at the end of the frame, and not after [method cancel].
    #[signal]
    fn finished();

    /// What [method create_navigation] made is on the navigation map.
    #[signal]
    fn navigation_ready();

    /// Starts afresh. It works on other threads, and for up to 8 ms in each physics frame. The last [member results] stay until it has finished. If it cannot, it warns and returns false.
    #[func]
    fn start(&mut self) -> bool {
        self.begin(None).inspect_err(|problem| self.warn(problem)).is_ok()
    }

    /// Like [method start], after a change within `part`, which is in world space. It keeps the rest of the last survey. If there is none, or the body or box has changed, it surveys everything.
    #[func]
    fn start_part(&mut self, part: Aabb) -> bool {
        let part = Some(part.abs()).filter(|part| part.is_finite());
        let part = part.map(|part| Bounds::of([part.position, part.end()].map(ToCore::to_core)));
        self.begin(part).inspect_err(|problem| self.warn(problem)).is_ok()
    }

    /// Stops. It keeps the findings so far, and the last [member results].
    #[func]
    pub(super) fn cancel(&mut self) {
        self.stop();
    }

    /// Whether a survey is under way.
    #[func]
    fn is_running(&self) -> bool {
        self.work.is_some() || self.lent_progress.is_some()
    }

    /// Whether there are no [member results], or the box, the body or the collision in the box has changed since the survey. It reads all of that collision, so do not call it on every frame. With physics on its own thread, call it in a physics frame.
    #[func]
    fn is_out_of_date(&mut self) -> bool {
        if !is_open_to_queries() {
            self.warn("is_out_of_date() cannot read the level now, and says true. Call it in a physics frame.");
            return true;
        }
        finish(self.new_check())
    }

    /// Sets [member body]. Another body cancels a survey that is under way.
    #[func]
    pub(super) fn set_body(&mut self, body: Passed<TraversalBody3D>) {
        if self.body.set(body) {
            self.cancel();
            self.base_mut().update_configuration_warnings();
        }
    }

    /// Sets [member start_marker].
    #[func]
    pub(super) fn set_start_marker(&mut self, marker: Passed<Node3D>) {
        self.start_marker.set(marker);
    }

    /// Sets [member goal_marker].
    #[func]
    pub(super) fn set_goal_marker(&mut self, marker: Passed<Node3D>) {
        self.goal_marker.set(marker);
    }

    /// From 0 to 1.
    #[func]
    fn get_progress(&self) -> f32 {
        let partial = self.work.as_ref().map(Work::progress).or(self.lent_progress);
        partial
            .or(self.cancelled.as_ref().map(|it| it.1))
            .unwrap_or(f32::from(self.results.is_some()))
    }

    /// Whether a way has been found between two places, each on a floor or up to 2 metres over it. A way may need perfect timing, or a mechanism that is not locked. False is no proof that a player finds none.
    #[func]
    fn can_reach(&mut self, from: Vector3, to: Vector3) -> bool {
        self.needed_map().is_some_and(|map| map.can_reach(from.to_core(), to.to_core()))
    }

    /// The quickest route, or nothing. Each leg has a `kind`, such as `walk`, `crouch` or `mantle`, its `points` in world space, its `duration` in seconds, and `expert`, which is true if it needs perfect timing.
    #[func]
    fn find_route(&mut self, from: Vector3, to: Vector3) -> Array<VarDictionary> {
        let describe = |leg: &Leg| {
            let points: PackedVector3Array =
                leg.points.iter().map(|point| point.to_engine()).collect();
            vdict! { "kind" => &StringName::from(&leg.kind), "points" => &points, "duration" => leg.duration, "expert" => leg.is_expert }
        };
        let legs = self.needed_map().and_then(|map| map.legs(from.to_core(), to.to_core()));
        legs.iter().flatten().map(describe).collect()
    }

    /// How the body gets from one place to another: `reachable` there and back, `trap` with no way back, `unreachable`, or `no_floor` if either place is on no floor of the survey.
    #[func]
    fn get_access(&mut self, from: Vector3, to: Vector3) -> StringName {
        let name = match self.needed_map().and_then(|map| map.access(from.to_core(), to.to_core()))
        {
            Some(Access::Reachable) => "reachable",
            Some(Access::Trap) => "trap",
            Some(Access::Unreachable) => "unreachable",
            None => "no_floor",
        };
        name.into()
    }

    /// Copies the results to Godot's navigation, under a child called Navigation, in place of what it added before: a link for each way, and a mesh unless the level has one. It takes several frames, so await it. A [TraversalAgent3D] works without it.
    #[func]
    fn create_navigation(&mut self) -> Signal {
        let node = self.base().clone();
        let results = self.needed_map().and(self.atlas()).map(|it| (it.results.clone(), it.stamp));
        let id = node.instance_id();
        self.navigation = Some(Box::pin(async move {
            let (results, stamp) = results?;
            navigation::replace(id, &results, stamp).await
        }));
        if node.is_inside_tree() {
            self.advance_navigation(Instant::now() + BUDGET / 2);
        }
        Signal::from_object_signal(&node, "navigation_ready")
    }

    /// For each finding: `start`, `edge` and `landing` in world space, `needs_jump`, and either a move's `kind` or a near miss's `reason`. The other is empty.
    #[func]
    fn get_findings(&mut self) -> Array<VarDictionary> {
        let describe = |finding: &Finding| {
            vdict! {
                "start" => finding.start.to_engine(),
                "edge" => finding.edge.to_engine(),
                "landing" => finding.landing.unwrap_or(finding.edge).to_engine(),
                "needs_jump" => finding.needs_jump,
                "kind" => &StringName::from(if finding.landing.is_some() { &finding.name } else { "" }),
                "reason" => &StringName::from(if finding.landing.is_none() { &finding.name } else { "" }),
            }
        };
        self.findings().iter().map(describe).collect()
    }

    /// Adds a one-way NavigationLink3D child for each move, with the metadata `kind` and `needs_jump`, in place of those that it added before. Returns how many.
    #[func]
    fn create_navigation_links(&mut self) -> i64 {
        let findings = self.findings();
        if findings.is_empty() && self.get_progress() < 1.0 {
            self.warn(
                "there are no findings yet, so the links are left as they are. Survey first.",
            );
            return 0;
        }
        links::replace(&mut self.base_mut(), &findings) as i64
    }
}

impl TraversalSurvey3D {
    pub(super) fn press_start(&mut self) {
        self.start();
    }

    pub(super) fn press_navigation(&mut self) {
        self.create_navigation();
    }

    pub(super) fn press_links(&mut self) {
        self.create_navigation_links();
    }

    /// It warns if there is none.
    fn needed_map(&mut self) -> Option<Map> {
        if self.results.is_none() {
            self.warn("it has not finished a survey. Call start(), and await finished.");
        }
        self.map()
    }
}
