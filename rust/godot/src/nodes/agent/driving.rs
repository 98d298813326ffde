//! An agent's tick: it reads its target and its body, and sets the intent that the rules give.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::NavigationLink3D;
use godot::prelude::*;
use traversal_core::Intent;
use traversal_nav::agent::{Agent, News, Situation};
use traversal_nav::way::{Needs, Sense};

use super::failed_links::FailedLinks;
use super::neighbourhood::Neighbourhood;
use super::server::{self, Server};
use super::{TraversalAgent3D, mirror};
use crate::convert::{ToCore, instance};
use crate::nodes::body::TraversalBody3D;

#[derive(Default)]
pub(super) struct Driving {
    pub agent: Agent,
    pub safe_velocity: Option<Vec3>,
    pub has_new_node: bool,
    neighbourhood: Option<Rc<RefCell<Neighbourhood>>>,
    survey: Option<InstanceId>,
    failed_links: FailedLinks,
    /// What it last gave the body, while it drives that.
    intent: Option<Intent>,
    /// The base class's, when it last looked.
    target: Option<Vector3>,
    /// Whether the base class has a path of ours.
    is_shown: bool,
    /// Whether it is this node that is calling the base class.
    is_calling: bool,
    /// For a `stop()` outside the tree, the target that it has given up.
    stopped_at: Option<Vector3>,
}

impl TraversalAgent3D {
    fn id(&self) -> u64 {
        self.base().instance_id().to_i64() as u64
    }

    fn living_body(&self) -> Option<Gd<TraversalBody3D>> {
        self.body().filter(|body| {
            godot::init::is_main_thread() && body.is_inside_tree() && self.base().is_inside_tree()
        })
    }

    pub(super) fn halt(&mut self) {
        self.driving.agent.stop();
        self.drive(None);
        match self.living_body() {
            Some(body) => {
                mirror::park(&mut self.base_mut(), body.get_global_position().to_core());
                (self.driving.target, self.driving.is_shown) =
                    (Some(self.base().get_target_position()), true);
            }
            None => self.driving.stopped_at = Some(self.base().get_target_position()),
        }
    }

    pub(super) fn leave(&mut self) {
        self.driving.failed_links.tick(f32::INFINITY);
        if let Some(neighbourhood) = self.driving.neighbourhood.take() {
            let id = self.id();
            self.driving.agent.leave(&mut neighbourhood.borrow_mut().crowd, id);
        }
        self.drive(None);
    }

    /// With `None`, it clears the intent once and then leaves it to the game.
    fn drive(&mut self, intent: Option<Intent>) {
        let last = std::mem::replace(&mut self.driving.intent, intent);
        if let Some(mut body) = self.body().filter(|_| last.is_some() || intent.is_some()) {
            body.bind_mut()
                .take_pilot_s_intent(&intent.unwrap_or_default(), &last.unwrap_or_default());
            if intent.is_none() {
                server::set_velocity(&self.base(), Vec3::ZERO);
            }
        }
    }

    pub(super) fn tick(&mut self) {
        let Some(body) = self.living_body() else { return };
        let (delta, place) = (
            self.base().get_physics_process_delta_time() as f32,
            body.get_global_position().to_core(),
        );
        self.driving.failed_links.tick(delta);
        self.read_target(place);
        let was_under_way = self.driving.agent.is_under_way();
        let intent = self.with_situation(&body, Some(delta), Agent::tick).flatten();
        self.drive(intent);
        self.tell(place, was_under_way);
    }

    fn read_target(&mut self, place: Vec3) {
        let target = self.base().get_target_position();
        if self.driving.stopped_at.take() == Some(target) {
            return self.halt();
        }
        let last = self.driving.target.replace(target);
        if last.is_some_and(|last| last != target && target.is_finite()) {
            self.go_to(target);
        } else if last.is_none() || (self.driving.is_shown && mirror::is_wiped(&self.base())) {
            if mirror::rewind(&mut self.base_mut()) {
                self.go_to(target);
            } else {
                mirror::write(&self.base(), &vec![(place, None)]);
                self.driving.is_shown = true;
            }
        }
        let followed = self.target_node.get().filter(|node| node.is_inside_tree());
        if let Some(target) =
            followed.map(|node| node.get_global_position()).filter(|it| it.is_finite())
        {
            let is_behind = self.driving.agent.is_behind(
                target.to_core(),
                place,
                self.base().get_target_desired_distance(),
            );
            if std::mem::take(&mut self.driving.has_new_node) || is_behind {
                self.base_mut().set_target_position(target);
                self.go_to(target);
            }
        }
    }

    fn go_to(&mut self, target: Vector3) {
        self.driving.target = Some(target);
        if target.is_finite() {
            self.driving.agent.go_to(target.to_core());
            self.driving.is_shown = false;
        }
    }

    /// `delta` is `None` between ticks. No script runs in this.
    fn with_situation<T>(
        &mut self,
        body: &Gd<TraversalBody3D>,
        delta: Option<f32>,
        work: impl FnOnce(&mut Agent, &mut Situation) -> T,
    ) -> Option<T> {
        let bound = body.bind();
        let (tuning, report) = (&bound.tuning(), &bound.status.report.clone());
        let sense = Sense {
            tuning,
            report,
            feet: bound.feet(tuning.up),
            velocity: body.get_velocity().to_core(),
        };
        drop(bound);
        if tuning.problem().is_some() || !(sense.feet + sense.velocity).is_finite() {
            return None;
        }
        let (id, node, max_fall) = (self.id(), self.base().clone(), self.max_fall());
        let driving = &mut self.driving;
        if driving.neighbourhood.is_none() {
            driving.neighbourhood = Some(Neighbourhood::of(body.get_world_3d()?));
        }
        let shared = &mut *driving.neighbourhood.as_ref()?.borrow_mut();
        match delta {
            Some(delta) => shared.enter(id, delta),
            None => shared.look_round(),
        }
        let target = driving.target.unwrap_or_default().to_core();
        if driving.survey.is_none() || (sense.is_settled() && driving.agent.crossing().is_none()) {
            // An agent that has been given a navigation map of its own keeps to that.
            driving.survey = shared
                .choose(tuning, sense.feet, target)
                .filter(|_| node.get_navigation_map() == shared.navigation);
        }
        let surveyed = shared.surveyed.iter().find(|it| Some(it.survey) == driving.survey);
        let uses_server = surveyed.is_none_or(|it| !it.map.contains(target));
        let layers = node.get_navigation_layers();
        let version =
            [layers, max_fall.to_bits(), if uses_server { shared.navigation_version } else { 0 }];
        let safe_velocity = driving.safe_velocity.take();
        let mut situation = Situation {
            id,
            sense,
            place: body.get_global_position().to_core(),
            arrival: node.get_target_desired_distance(),
            sprint: self.sprint,
            may_climb: Needs::from_bits_truncate(layers).contains(Needs::JUMP | Needs::CLIMB),
            is_solid: body.get_collision_layer() & body.get_collision_mask() != 0,
            map: surveyed.map(|it| &it.map),
            version: version.iter().fold(surveyed.map_or(0, |it| it.version), |all, it| {
                all.rotate_left(21) ^ u64::from(*it)
            }),
            crowd: &mut shared.crowd,
            engine: &mut Server {
                node: &node,
                body,
                tuning,
                max_fall,
                surveyed: &shared.surveyed,
                safe_velocity,
            },
            delta: delta.unwrap_or(0.0),
        };
        Some(work(&mut driving.agent, &mut situation))
    }

    /// What the base class is to take for the path.
    fn path(&self, place: Vec3) -> mirror::Path {
        let (agent, target) =
            (&self.driving.agent, self.driving.target.unwrap_or_default().to_core());
        let mut path =
            if agent.is_planning() { vec![(target, None)] } else { mirror::path_of(agent.route()) };
        match path.first_mut().filter(|(_, way)| way.is_none() && !agent.is_planning()) {
            Some(first) => first.0 = place,
            None => path.insert(0, (place, None)),
        }
        path
    }

    /// The base class has got a path from the navigation server, because it was asked something.
    pub(super) fn replace_path(&mut self) {
        let Some(body) = self.living_body() else { return };
        if !self.driving.is_calling {
            self.go_to(self.base().get_target_position());
            self.with_situation(&body, None, Agent::plan_at_once);
            self.driving.agent.news.retain(|it| *it != News::NewRoute);
        }
        mirror::write(&self.base(), &self.path(body.get_global_position().to_core()));
        self.driving.is_shown = true;
    }

    /// Sends the signals of a tick.
    fn tell(&mut self, place: Vec3, was_under_way: bool) {
        let mut has_new_route = false;
        for news in std::mem::take(&mut self.driving.agent.news) {
            let arguments = match news {
                News::NewRoute => {
                    has_new_route = true;
                    continue;
                }
                News::Unreachable => vec!["target_unreachable".to_variant()],
                News::Stuck => vec!["stuck".to_variant()],
                News::WayFailed(name) => {
                    let link = name.and_then(instance::<NavigationLink3D>);
                    link.iter().for_each(|link| self.driving.failed_links.add(link.clone()));
                    vec!["link_failed".to_variant(), link.to_variant()]
                }
            };
            // Deferred, so that a handler may do anything to the agent.
            self.base_mut().call_deferred("emit_signal", &arguments);
        }
        let (agent, is_shown) = (&self.driving.agent, self.driving.is_shown);
        let (has_ended, is_planning) =
            (was_under_way && !agent.is_under_way(), agent.is_planning());
        if !(was_under_way || has_new_route) || (is_planning && !is_shown && !has_new_route) {
            return;
        }
        let path = (has_new_route || has_ended || !is_shown).then(|| self.path(place));
        (self.driving.is_shown, self.driving.is_calling) = (true, true);
        let mut node = self.base_mut();
        if let Some(path) =
            path.filter(|_| has_new_route || !is_shown || !node.is_navigation_finished())
        {
            mirror::show(&mut node, &path);
            if has_new_route || !has_ended {
                node.emit_signal("path_changed", &[]);
            }
        }
        // A handler may have set another target, which the next tick sees to.
        if node.is_inside_tree() && !mirror::is_wiped(&node) {
            mirror::update(&mut node);
        }
        drop(node);
        self.driving.is_calling = false;
    }
}
