//! `TraversalAgent3D`. This file holds what scripts see, and `driving.rs` its ticks.

mod driving;
mod failed_links;
mod mirror;
mod neighbourhood;
mod server;

use driving::Driving;
use godot::classes::notify::NodeNotification as Notification;
use godot::classes::{INavigationAgent3D, NavigationAgent3D, NavigationLink3D};
use godot::init::is_editor_hint;
use godot::prelude::*;
use traversal_core::Trigger;
use traversal_nav::way::{Needs, SAFE_FALL};

use crate::convert::node_refs::{NodeRef, Passed};
use crate::convert::{ToCore, instance};
use crate::nodes::body::TraversalBody3D;
use crate::nodes::navigation::layers;

/// Takes the [TraversalBody3D] that is its parent to [member NavigationAgent3D.target_position], by any of the body's moves.
///
/// It plans on the results of the [TraversalSurvey3D] that best fits its body, and sets only the body's intent. Turn off a kind of way in [member NavigationAgent3D.navigation_layers].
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
    /// The longest fall that it takes on purpose, in metres, from where the body last stood or held on.
    #[export(range = (2.0, 40.0, 0.1, suffix = "m"))]
    #[var(set)]
    max_drop: f32,

    driving: Driving,
    base: Base<NavigationAgent3D>,
}

#[godot_api]
impl INavigationAgent3D for TraversalAgent3D {
    fn init(base: Base<NavigationAgent3D>) -> Self {
        let mut node = base.to_init_gd();
        node.set_navigation_layers(layers::ALL);
        // Before the body's tick.
        node.set_physics_process_priority(-1);
        // Before a game's own handlers, which are to see the agent's path.
        for (signal, method) in
            [("path_changed", "_note_path"), ("velocity_computed", "_note_velocity")]
        {
            let handler = node.callable(method);
            node.connect(signal, &handler);
        }
        Self {
            target_node: NodeRef::default(),
            sprint: false,
            max_drop: Self::DEEPEST,
            driving: Driving::default(),
            base,
        }
    }

    // Notifications, because a script's own `_physics_process` would replace the extension's.
    fn on_notification(&mut self, what: Notification) {
        match what {
            _ if is_editor_hint() => {}
            Notification::READY => {
                if let Some(problem) = self.problem() {
                    godot_warn!("TraversalAgent3D \"{}\": {problem}", self.base().get_name());
                }
                self.base_mut().set_physics_process(true);
            }
            Notification::PHYSICS_PROCESS => self.tick(),
            Notification::EXIT_TREE => self.leave(),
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
    const LAYER_WALK: u32 = Needs::WALK.bits();
    /// Floors under a low roof, where the body crouches or lies down.
    #[constant]
    const LAYER_CROUCH: u32 = Needs::CROUCH.bits();
    /// Water.
    #[constant]
    const LAYER_SWIM: u32 = Needs::SWIM.bits();
    /// Walking off an edge.
    #[constant]
    const LAYER_DROP: u32 = Needs::DROP.bits();
    /// Standing and running jumps.
    #[constant]
    const LAYER_JUMP: u32 = Needs::JUMP.bits();
    /// Mantles, vaults and crawls, from a floor or a jump.
    #[constant]
    const LAYER_CLIMB: u32 = Needs::CLIMB.bits();
    /// Hangs and climb networks.
    #[constant]
    const LAYER_HANG: u32 = Needs::HANG.bits();
    /// Ladders and the other rails.
    #[constant]
    const LAYER_RAIL: u32 = Needs::RAIL.bits();
    /// Wall-runs, wall-kicks and wall-jumps.
    #[constant]
    const LAYER_WALL: u32 = Needs::WALL.bits();
    /// Free climbing.
    #[constant]
    const LAYER_SURFACE: u32 = Needs::SURFACE.bits();
    /// Jumps that need a dash.
    #[constant]
    const LAYER_DASH: u32 = Needs::DASH.bits();
    /// The hook.
    #[constant]
    const LAYER_GRAPPLE: u32 = Needs::GRAPPLE.bits();

    /// It has come as near to the target as it knows a way to. It sets off again if it is moved, or if the results, a lock or its layers change.
    #[signal]
    fn target_unreachable();
    /// It has been held up three times in one place, or has waited in vain for a mechanism or its turn. It goes on trying.
    #[signal]
    fn stuck();
    /// It did not get across a way, which every agent then avoids for 8 seconds or more. `link` is null if the way has no link.
    #[signal]
    fn link_failed(link: Option<Gd<NavigationLink3D>>);

    /// Gives up the target, and lets go of the body's intent.
    #[func]
    fn stop(&mut self) {
        self.target_node = NodeRef::default();
        self.halt();
    }

    /// The link of the way that it is crossing, or null. Ways have links after [method TraversalSurvey3D.create_navigation].
    #[func]
    fn get_current_link(&self) -> Option<Gd<NavigationLink3D>> {
        instance(self.driving.agent.crossing()?.name?)
    }

    /// Sets [member target_node].
    #[func]
    fn set_target_node(&mut self, node: Passed<Node3D>) {
        self.driving.has_new_node |= self.target_node.set(node);
    }

    /// Sets [member max_drop], in metres, and with it the navigation layers 28 to 32.
    #[func]
    fn set_max_drop(&mut self, metres: f32) {
        self.max_drop =
            if metres.is_nan() { self.max_drop } else { metres.clamp(SAFE_FALL, Self::DEEPEST) };
        let layers = layers::with_falls_up_to(self.base().get_navigation_layers(), self.max_fall());
        self.base_mut().set_navigation_layers(layers);
    }

    #[func]
    fn _note_path(&mut self) {
        if !is_editor_hint() {
            self.replace_path();
        }
    }

    #[func]
    fn _note_velocity(&mut self, velocity: Vector3) {
        self.driving.safe_velocity =
            Some(velocity.to_core()).filter(|velocity| velocity.is_finite());
    }
}

impl TraversalAgent3D {
    /// In metres. No survey tries a longer fall.
    const DEEPEST: f32 = 40.0;

    fn max_fall(&self) -> f32 {
        if self.max_drop < Self::DEEPEST { self.max_drop } else { f32::INFINITY }
    }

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
}
