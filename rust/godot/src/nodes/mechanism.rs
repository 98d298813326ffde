//! `TraversalMechanism3D`.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::{Rc, Weak};

use glam::Affine3A;
use godot::classes::World3D;
use godot::classes::notify::Node3DNotification as Notification;
use godot::init::is_editor_hint;
use godot::prelude::*;
use traversal_nav::mechanism::{MAX_STOPS, Mechanism};

use crate::convert::{ToCore, instance};

/// Metres, or radians, within which a stop is the one that was surveyed.
const SAME_STOP: f32 = 0.02;

thread_local! {
    /// Those that are in a tree, and a count of changes to them and their stops.
    static ALL: RefCell<BTreeSet<InstanceId>> = RefCell::default();
    static CHANGES: Cell<u64> = Cell::default();
}

/// Describes a door, a lift, a ferry or a drawbridge to surveys and agents. Make it a child of the collider that your game moves.
///
/// It moves nothing. Connect [signal requested] and move the collider there, or let the collider run by itself.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct TraversalMechanism3D {
    /// Each [member Node3D.transform] at which the collider comes to rest, in the order in which it passes them. There can be 32.
    #[export]
    stops: Array<Transform3D>,
    /// Adds the collider's transform, as it is now, to [member stops].
    #[export_tool_button(fn = Self::add_stop, name = "Add Stop", icon = "Add")]
    add_stop_button: PhantomVar<Callable>,
    /// While it is on, the collider counts as staying at the stop where it is, and agents do not ask for another.
    #[export]
    #[var(set)]
    locked: bool,

    state: Rc<RefCell<Mechanism>>,
    /// The stops, as they were when it last looked.
    known_stops: Vec<Affine3A>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for TraversalMechanism3D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE => {
                ALL.with_borrow_mut(|all| all.insert(self.base().instance_id()));
                CHANGES.set(CHANGES.get() + 1);
                self.base_mut().set_physics_process_internal(true);
            }
            Notification::EXIT_TREE => {
                ALL.with_borrow_mut(|all| all.remove(&self.base().instance_id()));
                CHANGES.set(CHANGES.get() + 1);
            }
            Notification::INTERNAL_PHYSICS_PROCESS => {
                self.observe(self.base().get_physics_process_delta_time() as f32);
                let request = self.state.borrow_mut().take_request();
                if let Some((stop, Some(agent))) =
                    request.map(|(stop, agent)| (stop, instance::<Node>(agent)))
                {
                    // Deferred, so that a handler may do anything to this node.
                    self.base_mut()
                        .call_deferred("emit_signal", vslice!["requested", stop as i64, agent]);
                }
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.problem().iter().map(GString::from).collect()
    }
}

#[godot_api]
impl TraversalMechanism3D {
    /// A [TraversalAgent3D] needs the collider at this index of [member stops]. It is sent again every 2 seconds while the collider stands elsewhere.
    #[signal]
    fn requested(stop: i64, agent: Gd<Node>);

    /// Sets [member locked].
    #[func]
    fn set_locked(&mut self, locked: bool) {
        self.locked = locked;
        self.observe(0.0);
    }

    /// The index of the stop that the collider is at, or -1 between stops.
    #[func]
    fn get_current_stop(&mut self) -> i64 {
        self.observe(0.0);
        self.state.borrow().at.map_or(-1, |stop| stop as i64)
    }
}

impl TraversalMechanism3D {
    /// The node that the game moves.
    pub fn part(&self) -> Option<Gd<Node3D>> {
        self.base().get_parent()?.try_cast::<Node3D>().ok().filter(|part| part.is_inside_tree())
    }

    pub fn problem(&self) -> Option<String> {
        if self.part().is_none() {
            Some("It does nothing here. Make it a child of the collider that moves.".into())
        } else if !(1..=MAX_STOPS).contains(&self.stops.len()) {
            Some(format!(
                "It has {} stops. Give it from 1 to {MAX_STOPS}: move the collider to each, and press Add Stop.",
                self.stops.len()
            ))
        } else if !self.stops.iter_shared().all(|stop| stop.is_finite()) {
            Some("One of its stops is not finite. Set it again.".into())
        } else {
            None
        }
    }

    fn add_stop(&mut self) {
        if let Some(part) = self.part() {
            // A new array, since scenes may share this one.
            self.stops = self.stops.iter_shared().chain([part.get_transform()]).collect();
            self.base_mut().notify_property_list_changed();
            crate::nodes::survey::mark_scene_unsaved();
        }
    }

    fn observe(&mut self, delta: f32) {
        let Some(part) = self.part() else { return };
        let stops = || {
            self.stops
                .iter_shared()
                .take(MAX_STOPS)
                .map(ToCore::to_core)
                .filter(Affine3A::is_finite)
        };
        if !stops().eq(self.known_stops.iter().copied()) {
            self.known_stops = stops().collect();
            CHANGES.set(CHANGES.get() + 1);
            if is_editor_hint() {
                self.base_mut().update_configuration_warnings();
            }
        }
        let parent = part
            .get_parent_node_3d()
            .map_or(Affine3A::IDENTITY, |it| it.get_global_transform().to_core());
        let mut state = self.state.borrow_mut();
        state.is_locked = self.locked;
        state.observe(parent, part.get_transform().to_core(), &self.known_stops, delta);
    }

    /// In the world, as they are now.
    pub fn world_stops(&mut self) -> Vec<Affine3A> {
        self.observe(0.0);
        self.state.borrow().stops.clone()
    }
}

/// It grows whenever [`matching`] may give another answer.
pub fn changes() -> u64 {
    CHANGES.get()
}

pub fn all_in(world: &Gd<World3D>) -> Vec<Gd<TraversalMechanism3D>> {
    let all = ALL.with_borrow(|all| {
        Vec::from_iter(
            all.iter().filter_map(|id| Gd::<TraversalMechanism3D>::try_from_instance_id(*id).ok()),
        )
    });
    all.into_iter().filter(|it| it.get_world_3d().as_ref() == Some(world)).collect()
}

/// For each list of `surveyed` stops, the mechanism that has them. So it may be renamed or replaced.
pub fn matching(
    world: &Gd<World3D>,
    surveyed: &[Vec<Affine3A>],
    pose: Affine3A,
) -> Rc<[Weak<RefCell<Mechanism>>]> {
    let mut free = Vec::from_iter(all_in(world).into_iter().map(|mut it| {
        let mut it = it.bind_mut();
        (it.world_stops(), Rc::downgrade(&it.state))
    }));
    let mut find = |stops: &Vec<Affine3A>| {
        let is_same =
            |(old, new): (&Affine3A, &Affine3A)| (pose * *old).abs_diff_eq(*new, SAME_STOP);
        let index = free
            .iter()
            .position(|(its, _)| its.len() == stops.len() && stops.iter().zip(its).all(is_same))?;
        Some(free.remove(index).1)
    };
    surveyed.iter().map(|stops| find(stops).unwrap_or_default()).collect()
}
