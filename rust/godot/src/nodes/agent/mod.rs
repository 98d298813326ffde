//! `TraversalAgent3D`.

mod failed_links;
mod path;
mod turns;

use failed_links::FailedLinks;
use glam::Vec3;
use godot::classes::notify::NodeNotification as Notification;
use godot::classes::{INavigationAgent3D, NavigationAgent3D, NavigationLink3D, NavigationServer3D};
use godot::init::is_editor_hint;
use godot::prelude::*;
use traversal_core::{Intent, Trigger, Tuning};
use traversal_nav::agent::{Setback, Traveller};
use traversal_nav::way::{Course, Sense};

use crate::convert::node_refs::{NodeRef, Passed};
use crate::convert::{ToCore, ToEngine};
use crate::nodes::body::TraversalBody3D;
use crate::nodes::navigation::layers;

/// Seconds between two paths that it asks for, and between two looks at a target that is out of reach.
const PATH_INTERVAL: f32 = 0.25;
const RETRY_INTERVAL: f32 = 1.0;

/// Metres that a followed node moves before the path is found again, and the share of its distance.
const MOVED: f32 = 0.5;
const MOVED_SHARE: f32 = 0.1;

/// Metres past the end of the mesh that it walks to a target.
const LAST_STEP: f32 = 0.6;

/// It is stuck after so many setbacks within so many metres.
const STUCK: (u32, f32) = (3, 2.5);

/// Takes the [TraversalBody3D] that is its parent to [member NavigationAgent3D.target_position], by any of the body's moves.
///
/// It needs the navigation of [method TraversalSurvey3D.create_navigation], and sets only the body's intent. Turn off a kind of way in [member NavigationAgent3D.navigation_layers].
#[derive(GodotClass)]
#[class(tool, base = NavigationAgent3D)]
pub struct TraversalAgent3D {
    /// A node to keep going to, in place of a [member NavigationAgent3D.target_position] that you set.
    #[export]
    #[var(set)]
    target_node: NodeRef<Node3D>,
    /// Sprints between ways. It always does for a run-up.
    #[export]
    sprint: bool,
    /// The longest fall that it takes on purpose, in metres. Paths avoid falls in steps: over 2, 3, 5, 8 and 12 metres.
    #[export(range = (2.0, 40.0, 0.1, suffix = "m"))]
    #[var(set)]
    max_drop: f32,

    traveller: Traveller,
    failed_links: FailedLinks,
    has_new_path: bool,
    needs_path: bool,
    /// Seconds since it last asked for one.
    path_age: f32,
    /// The target that it has no way to, and the version of the map that said so.
    given_up: Option<(Vector3, u32)>,
    /// How many there have been in a row, and where the first was.
    setbacks: (u32, Vec3),
    /// What avoidance made of its velocity.
    safe_velocity: Option<Vec3>,
    is_driving: bool,
    /// The target that stands for none, from `stop()` until a script sets another.
    parked_at: Option<Vector3>,
    base: Base<NavigationAgent3D>,
}

#[godot_api]
impl INavigationAgent3D for TraversalAgent3D {
    fn init(base: Base<NavigationAgent3D>) -> Self {
        let mut node = base.to_init_gd();
        node.set_navigation_layers(layers::ALL);
        // From Godot 4.5, a search gives up in a large level unless this is off.
        node.set("path_search_max_polygons", &0.to_variant());
        // Before the body's tick.
        node.set_physics_process_priority(-1);
        Self {
            target_node: NodeRef::default(),
            sprint: false,
            max_drop: Self::DEEPEST,
            traveller: Traveller::default(),
            failed_links: FailedLinks::default(),
            has_new_path: false,
            needs_path: false,
            path_age: RETRY_INTERVAL,
            given_up: None,
            setbacks: (0, Vec3::ZERO),
            safe_velocity: None,
            is_driving: false,
            parked_at: None,
            base,
        }
    }

    // Notifications, because a script's own `_physics_process` would replace the extension's.
    fn on_notification(&mut self, what: Notification) {
        match what {
            _ if is_editor_hint() => {}
            Notification::READY => self.start(),
            Notification::PHYSICS_PROCESS => self.tick(),
            Notification::EXIT_TREE => {
                self.failed_links.tick(f32::INFINITY);
                self.traveller.stop();
                self.needs_path = self.is_driving;
                self.drive(None);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.problem().map(GString::from).into_iter().collect()
    }
}

#[godot_api]
impl TraversalAgent3D {
    /// In [member NavigationAgent3D.navigation_layers]: floors that are walked on.
    #[constant]
    const LAYER_WALK: u32 = layers::WALK;
    /// Floors under a low roof.
    #[constant]
    const LAYER_CROUCH: u32 = layers::CROUCH;
    /// Water.
    #[constant]
    const LAYER_SWIM: u32 = layers::SWIM;
    /// Walking off an edge.
    #[constant]
    const LAYER_DROP: u32 = layers::DROP;
    /// Standing and running jumps.
    #[constant]
    const LAYER_JUMP: u32 = layers::JUMP;
    /// Mantles, vaults and crawls, from a floor or a jump.
    #[constant]
    const LAYER_CLIMB: u32 = layers::CLIMB;
    /// Hangs and climb networks.
    #[constant]
    const LAYER_HANG: u32 = layers::HANG;
    /// Ladders and the other rails.
    #[constant]
    const LAYER_RAIL: u32 = layers::RAIL;
    /// Wall-runs, wall-kicks and wall-jumps.
    #[constant]
    const LAYER_WALL: u32 = layers::WALL;
    /// Free climbing.
    #[constant]
    const LAYER_SURFACE: u32 = layers::SURFACE;
    /// Jumps that need a dash.
    #[constant]
    const LAYER_DASH: u32 = layers::DASH;
    /// The hook.
    #[constant]
    const LAYER_GRAPPLE: u32 = layers::GRAPPLE;

    /// It has come as near to the target as it knows a way to. It sets off again if that changes.
    #[signal]
    fn target_unreachable();
    /// It has been held up three times in one place. It goes on trying.
    #[signal]
    fn stuck();
    /// It did not get across a link, which every agent then avoids for 8 seconds. `link` is null if it has been freed.
    #[signal]
    fn link_failed(link: Option<Gd<NavigationLink3D>>);

    /// Gives up the target, and lets go of the body's intent.
    #[func]
    fn stop(&mut self) {
        self.target_node = NodeRef::default();
        self.traveller.stop();
        (self.has_new_path, self.needs_path, self.given_up) = (false, false, None);
        self.drive(None);
        self.park();
    }

    /// The link that it is crossing, or null.
    #[func]
    fn get_current_link(&self) -> Option<Gd<NavigationLink3D>> {
        path::link_named(self.traveller.crossing()?)
    }

    /// Sets [member target_node].
    #[func]
    fn set_target_node(&mut self, node: Passed<Node3D>) {
        self.needs_path |= node.0.is_some();
        self.target_node.set(node);
    }

    /// Sets [member max_drop], in metres, and with it the navigation layers 28 to 32.
    #[func]
    fn set_max_drop(&mut self, metres: f32) {
        self.max_drop =
            if metres.is_nan() { self.max_drop } else { metres.clamp(2.0, Self::DEEPEST) };
        let limit = if self.max_drop < Self::DEEPEST { self.max_drop } else { f32::INFINITY };
        let layers = layers::with_falls_up_to(self.base().get_navigation_layers(), limit);
        self.base_mut().set_navigation_layers(layers);
    }

    #[func]
    fn _note_path(&mut self) {
        self.has_new_path = true;
    }

    #[func]
    fn _note_velocity(&mut self, velocity: Vector3) {
        self.safe_velocity = Some(velocity.to_core()).filter(|velocity| velocity.is_finite());
    }
}

impl TraversalAgent3D {
    /// In metres. No survey tries a longer fall.
    const DEEPEST: f32 = 40.0;

    fn body(&self) -> Option<Gd<TraversalBody3D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn problem(&self) -> Option<&'static str> {
        let Some(body) = self.body() else {
            return Some("It does nothing here. Put it directly under a TraversalBody3D.");
        };
        let is_manual = body.bind().tuning().climb_trigger == Trigger::Manual;
        is_manual.then_some("It climbs by the jump button. Set its body's climb_trigger to Jump.")
    }

    fn start(&mut self) {
        if let Some(problem) = self.problem() {
            godot_warn!("TraversalAgent3D \"{}\": {problem}", self.base().get_name());
        }
        let mut node = self.base_mut();
        for (signal, method) in
            [("path_changed", "_note_path"), ("velocity_computed", "_note_velocity")]
        {
            let handler = node.callable(method);
            if !node.is_connected(signal, &handler) {
                node.connect(signal, &handler);
            }
        }
        node.set_physics_process(true);
    }

    /// Deferred, so that a handler may do anything to the agent.
    fn send(&mut self, signal: &str, arguments: &[Variant]) {
        self.base_mut().call_deferred("emit_signal", &[&[signal.to_variant()], arguments].concat());
    }

    /// With `None`, it clears the intent once and then leaves it to the game.
    fn drive(&mut self, intent: Option<Intent>) {
        let was_driving = std::mem::replace(&mut self.is_driving, intent.is_some());
        if let Some(mut body) = self.body().filter(|_| was_driving || intent.is_some()) {
            body.bind_mut().set_intent(&intent.unwrap_or_default());
        }
    }

    /// Godot's agent cannot drop its target, so that goes along with the body.
    fn park(&mut self) {
        let body = self.body().filter(|body| body.is_inside_tree());
        // A millimetre up, so that a script's target at the very same place is told from it.
        let here = body.map(|body| body.get_global_position() + Vector3::UP * 0.001);
        if let Some(here) = here {
            self.base_mut().set_target_position(here);
        }
        self.parked_at = Some(self.base().get_target_position());
    }

    fn tick(&mut self) {
        let Some(body) = self.body().filter(|_| godot::init::is_main_thread()) else { return };
        let delta = self.base().get_physics_process_delta_time() as f32;
        self.failed_links.tick(delta);
        self.path_age += delta;
        if self.parked_at.take() == Some(self.base().get_target_position()) {
            if self.target_node.get().is_none() {
                return self.park();
            }
            self.needs_path = true;
        }
        let bound = body.bind();
        let (tuning, report) = (bound.tuning(), bound.status.report);
        let (feet, velocity) = (bound.feet(tuning.up), body.get_velocity().to_core());
        drop(bound);
        let sense = Sense { tuning: &tuning, report: &report, feet, velocity };
        if tuning.problem().is_some() || !(feet + velocity).is_finite() {
            return;
        }
        let is_free = sense.is_settled() && self.traveller.crossing().is_none();
        if is_free {
            self.ask_for_path(feet);
        }
        // This is what makes Godot's agent find its path and send its signals.
        self.base_mut().get_next_path_position();
        if !(body.is_instance_valid() && self.base().is_inside_tree()) {
            return;
        }
        if std::mem::take(&mut self.has_new_path) {
            self.needs_path |= !is_free;
            if is_free {
                self.take_path(&tuning);
            }
        }
        let intent = self.steer(&body, &sense, delta);
        self.drive(intent);
    }

    fn ask_for_path(&mut self, feet: Vec3) {
        let old = self.base().get_target_position();
        let followed = self.target_node.get().filter(|node| node.is_inside_tree());
        let target = followed.map(|node| node.get_global_position()).filter(|it| it.is_finite());
        let has_moved = |new: Vector3| {
            new.distance_to(old) > MOVED.max(MOVED_SHARE * feet.distance(old.to_core()))
        };
        let is_left_behind = |new: Vector3| {
            self.traveller.is_done()
                && self.given_up.is_none()
                && feet.distance(new.to_core()) > self.base().get_target_desired_distance() + MOVED
        };
        let may_be_open = self.given_up.is_some_and(|(_, version)| {
            self.path_age > RETRY_INTERVAL && version != self.map_version()
        });
        if self.path_age > PATH_INTERVAL
            && (self.needs_path
                || may_be_open
                || target.is_some_and(|new| has_moved(new) || is_left_behind(new)))
        {
            (self.needs_path, self.path_age) = (false, 0.0);
            self.base_mut().set_target_position(target.unwrap_or(old));
        }
    }

    fn map_version(&self) -> u32 {
        NavigationServer3D::singleton().map_get_iteration_id(self.base().get_navigation_map())
    }

    fn take_path(&mut self, tuning: &Tuning) {
        let (result, target) = (
            self.base().get_current_navigation_result(),
            self.base().get_target_position().to_core(),
        );
        let mut stops =
            result.map(|it| path::stops(&it, tuning, self.max_drop)).unwrap_or_default();
        if let Some(last) = stops.last_mut() {
            // The mesh goes right up to a brink, which is no place to wait.
            let back = tuning.up.flat(last.point - target).normalize_or_zero() * tuning.radius;
            last.point =
                if last.point.distance(target) < LAST_STEP { target } else { last.point + back };
        }
        self.is_driving |= !stops.is_empty();
        self.traveller.set_path(stops, tuning);
    }

    fn steer(&mut self, body: &Gd<TraversalBody3D>, sense: &Sense, delta: f32) -> Option<Intent> {
        if !self.is_driving {
            return None;
        }
        let target = self.base().get_target_position();
        let is_there = body.get_global_position().distance_to(target)
            <= self.base().get_target_desired_distance();
        if sense.is_settled()
            && self.traveller.crossing().is_none()
            && (is_there || self.traveller.is_done())
        {
            let before = self.given_up.take();
            self.given_up = (!is_there && !self.needs_path).then(|| (target, self.map_version()));
            if self.given_up.is_some() && before.is_none_or(|(old, _)| old != target) {
                self.send("target_unreachable", &[]);
            }
            self.traveller.stop();
            self.setbacks.0 = 0;
            return None;
        }
        let id = self.base().instance_id();
        let map = self.base().get_navigation_map();
        let collides = || body.get_collision_layer() & body.get_collision_mask() != 0;
        let mut takes_turn = |course: &Course| !collides() || turns::take_turn(id, map, course);
        match self.traveller.steer(sense, self.sprint, &mut takes_turn, delta) {
            Ok(intent) => Some(self.avoid_others(intent, sense.tuning)),
            Err(setback) => {
                self.note_setback(setback, sense.feet);
                Some(Intent::default())
            }
        }
    }

    fn avoid_others(&mut self, mut intent: Intent, tuning: &Tuning) -> Intent {
        if self.base().get_avoidance_enabled() {
            let speed =
                if intent.sprint { tuning.sprint_speed } else { tuning.walk_speed }.max(0.1);
            self.base_mut().set_velocity((intent.move_direction * speed).to_engine());
            let safe = self.safe_velocity.take().filter(|_| self.traveller.crossing().is_none());
            intent.move_direction = safe.map_or(intent.move_direction, |safe| safe / speed);
        }
        intent
    }

    fn note_setback(&mut self, setback: Setback, feet: Vec3) {
        self.traveller.stop();
        self.needs_path = true;
        if let Setback::Failed(name) = setback {
            let link = path::link_named(name);
            if let Some(link) = link.clone() {
                self.failed_links.add(link);
            }
            self.send("link_failed", vslice![link]);
        }
        let (count, place) = self.setbacks;
        self.setbacks = if count > 0 && place.distance(feet) < STUCK.1 {
            (count + 1, place)
        } else {
            (1, feet)
        };
        if self.setbacks.0 == STUCK.0 {
            self.send("stuck", &[]);
        }
    }
}
