//! Saving and loading, for rollback.

use godot::classes::{CharacterBody3D, CollisionObject3D};
use traversal_core::save::{Conditions, CustomMemory, LoadError, MAX_BYTES, Reference, Snapshot};
use traversal_core::smoothing::Smoother;
use traversal_core::{Motor, Up};

// Brings in the types that gdext generates beside the class.
use super::*;
use crate::convert::node_names;
use crate::convert::{ToCore, ToEngine, node_of, object_of};
use crate::nodes::script_move::saved_name;
use crate::physics::space::Queries;

/// Metres around a saved point in which a CSG shape's or a GridMap's body is looked for.
const BODY_SEARCH: f32 = 2.0;

#[godot_api(secondary)]
impl TraversalBody3D {
    /// The body's transform, velocity, floor contact and any move in progress, each
    /// [member TraversalMove.memory], and [member speed_scale], [member traction],
    /// [member gravity_scale], [member external_velocity] and
    /// [member CharacterBody3D.up_direction]. It has no other setting, and not the intent. Outside
    /// the tree, or inside a veto or a move's tick, it warns and is empty. It is under 256 bytes
    /// while walking, and never over 65,536.
    #[func]
    fn save_state(&mut self) -> PackedByteArray {
        self.then_send(|body| {
            save(body)
                .unwrap_or_else(|problem| {
                    body.warn(&format!("save_state() saved nothing: {problem}."));
                    Vec::new()
                })
                .into()
        })
    }

    /// Restores what [method save_state] gave, in this process or in another with the same level.
    /// Bytes that are damaged or newer get a warning, return false and change nothing. The body has
    /// to be in the tree, and not disabled.
    #[func]
    pub(super) fn load_state(&mut self, bytes: PackedByteArray) -> bool {
        self.then_send(|body| {
            let loaded = Snapshot::from_bytes(bytes.as_slice()).map_err(|error| error.to_string());
            loaded
                .and_then(|snapshot| restore(body, &snapshot))
                .inspect_err(|problem| {
                    body.warn(&format!("load_state() loaded nothing: {problem}."))
                })
                .is_ok()
        })
    }

    /// Whether `button` was held in the last tick. A loaded state has this, so a toggled crouch can be taken from it.
    #[func]
    fn was_held(&mut self, button: StringName) -> bool {
        let button = Button::named(&button.to_string());
        let held = self.with_memory(|memory, _| memory.was_held(button));
        held.or_else(|| self.ask(|body| body.was_held(button)).ok()).unwrap_or(false)
    }

    /// The level direction that the body looked along in the last tick. A loaded state has this. It is zero after a teleport, until the next tick.
    #[func]
    fn get_heading(&self) -> Vector3 {
        self.status.report.heading.to_engine()
    }

    /// How many ticks the body has run. Loading a state sets it back.
    #[func]
    fn get_tick_count(&self) -> i64 {
        self.status.ticks as i64
    }

    /// Whether the last tick, or load, went over ticks that the body had run before. Skip sounds and effects while it is true.
    #[func]
    fn is_replaying(&self) -> bool {
        self.outbox.replayed.unwrap_or(self.status.replaying)
    }

    /// The shape and ray queries that all bodies have made so far, for profiling.
    #[func]
    fn get_total_queries() -> i64 {
        crate::physics::monitors::total_queries() as i64
    }
}

pub(super) fn save(body: &mut TraversalBody3D) -> Result<Vec<u8>, String> {
    let moves = body.script_moves();
    let customs = {
        let _scripts_may_run = body.base_mut();
        moves.save()
    };
    save_with(body, customs)
}

pub(super) fn save_with(
    body: &TraversalBody3D,
    customs: Vec<CustomMemory>,
) -> Result<Vec<u8>, String> {
    const BUSY: &str = "the body is outside the tree, or inside a veto or a move's tick";
    let node = Some(body.base().clone()).filter(|node| node.is_inside_tree()).ok_or(BUSY)?;
    let conditions = Conditions::of(&body.tuning());
    let runtime = body.runtime.as_ref().ok_or(BUSY)?;
    let (pose, velocity) = (node.get_global_transform().to_core(), node.get_velocity().to_core());
    // As the next tick would.
    let velocity = if velocity.is_finite() { velocity } else { glam::Vec3::ZERO };
    let floor = node
        .is_on_floor()
        .then(|| runtime.loaded_floor.unwrap_or(node.get_floor_normal().to_core()));
    let mut snapshot =
        Snapshot::new(pose, velocity, floor, &runtime.memory, |it| name_of(&node, it));
    (snapshot.customs, snapshot.conditions) = (customs, conditions);
    match snapshot.to_bytes() {
        bytes if bytes.len() <= MAX_BYTES => Ok(bytes),
        bytes => Err(format!(
            "{} bytes are more than the {MAX_BYTES} that a state has at most. Keep less in the moves' memory",
            bytes.len()
        )),
    }
}

pub(super) fn restore(body: &mut TraversalBody3D, snapshot: &Snapshot) -> Result<(), String> {
    let refusal = |reason: Reason| match reason {
        Reason::NotInTree => "the body is outside the tree, or its processing is disabled".into(),
        _ => format!("the body cannot act ({})", reason.name()),
    };
    let (mut node, moves) = (body.base().clone(), body.script_moves());
    let memories = moves.load(&snapshot.customs).ok_or(LoadError::Damaged.to_string())?;
    let mut lost_move = None;
    let memory = body
        .with_dispatcher(|_| {
            snapshot.memory(|name, reference| match reference {
                Reference::Move(_) => {
                    let found = memories.id_of(name);
                    lost_move = found.is_none().then(|| name.to_owned());
                    found.map(|id| id.0)
                }
                _ => find(&mut node, name, reference),
            })
        })
        .map_err(refusal)?;
    // First, so that nothing that its `_end` does outlasts the load.
    if body.status.report.custom.is_some_and(|running| memory.custom() != Some(running)) {
        body.end_script_move(Reason::Loaded);
    }
    body.smooth(Smoother::follow);
    body.status.note_load();
    if let Some(conditions) = snapshot.conditions {
        body.set_conditions(conditions);
    }
    body.with_dispatcher(|dispatcher| {
        memories.hand_out();
        let place = |_: &mut dyn Motor| node.set_global_transform(snapshot.pose.to_engine());
        dispatcher.restore(memory, snapshot.floor, snapshot.velocity, place);
    })
    .map_err(refusal)?;
    if let Some(name) = lost_move {
        body.warn(&format!("the loaded state has the move {name:?} running, and there is no such TraversalMove or no memory of it. The body falls. Give the node the same name everywhere."));
    }
    body.online.edits = body.online.edits.wrapping_add(1);
    if body.outbox.rewind.is_none() {
        body.smooth_load();
        body.backlog.has_jumped = true;
        body.post_signal("state_loaded", Vec::new());
    }
    Ok(())
}

/// It is empty for something that has no node.
fn name_of(from: &Gd<CharacterBody3D>, reference: &Reference) -> String {
    if let Reference::Move(id) = reference {
        return id.to_engine().map(|it| saved_name(&it)).unwrap_or_default();
    }
    node_of_reference(reference)
        .and_then(|node| node_names::name_of(from, &node))
        .unwrap_or_default()
}

pub(super) fn node_of_reference(reference: &Reference) -> Option<Gd<Node>> {
    match reference {
        Reference::Body(body, _) => node_of(**body),
        Reference::Grip(grip) => grip.to_engine().map(Gd::upcast),
        Reference::Rail(rail) => rail.to_engine().map(Gd::upcast),
        Reference::Move(id) => id.to_engine().map(Gd::upcast),
    }
}

fn find(from: &mut Gd<CharacterBody3D>, name: &str, reference: &Reference) -> Option<u64> {
    let node =
        if name.is_empty() { None } else { Some(node_names::find(&from.clone().upcast(), name)?) };
    let Reference::Body(_, near) = reference else { return Some(node?.instance_id().to_core().0) };
    if let Some(Ok(body)) = node.clone().map(Gd::try_cast::<CollisionObject3D>) {
        return Some(body.get_rid().to_u64());
    }
    let owner = node.map(|node| node.instance_id());
    let around = Queries::of(from).open(from, Up::Y)?.bodies_near(*near, BODY_SEARCH);
    around
        .into_iter()
        .find(|rid| object_of(rid.to_core()).map(|object| object.instance_id()) == owner)
        .map(Rid::to_u64)
}
