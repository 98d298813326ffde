//! A hidden copy of a body, with which a survey plays the real moves in the engine.

use glam::Vec3;
use godot::classes::node::{DuplicateFlags, InternalMode, ProcessMode};
use godot::classes::{PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;
use traversal_core::{Event, Intent, Tuning, World};
use traversal_nav::bake::{self, Actor, State};
use traversal_nav::chart::Terrain;

use super::{copying, likeness};
use crate::nodes::body::TraversalBody3D;
use crate::physics::motor::is_character;

pub struct Scout {
    body: Gd<TraversalBody3D>,
    /// The copies of the body's own moves, each with the memory that it starts with.
    moves: Vec<(Gd<Node>, Variant)>,
}

impl Scout {
    /// It is on no layer, so nothing notices it. Call it in a physics frame.
    pub fn under(parent: &mut Gd<Node3D>, model: &Gd<TraversalBody3D>, tuning: &Tuning) -> Self {
        let mut body = TraversalBody3D::new_alloc();
        body.bind_mut().is_scout = true;
        likeness::settings(model, tuning).iter().for_each(|(name, value)| body.set(name, value));
        let overrides =
            [("auto_tick", false), ("push_enabled", false), ("locomotion_enabled", true)];
        overrides.into_iter().for_each(|(name, value)| body.set(name, &value.to_variant()));
        if model.bind().tuning().climb_trigger != tuning.climb_trigger {
            body.set("climb_trigger", &0.to_variant());
        }
        body.set_collision_layer(0);
        body.set_as_top_level(true);
        body.set_process_mode(ProcessMode::ALWAYS);
        let originals = model.bind().surveyed_moves();
        let copies = Vec::from_iter(originals.iter().map(|it| {
            it.duplicate_node_ex().flags(DuplicateFlags::SCRIPTS).done().upcast::<Node>()
        }));
        copies.iter().for_each(|copy| body.add_child(copy));
        parent.add_child_ex(&body).internal(InternalMode::BACK).done();
        for other in passed_through(parent, model) {
            PhysicsServer3D::singleton().body_add_collision_exception(body.get_rid(), other);
        }
        let moves = copies
            .into_iter()
            .map(|copy| (copy.clone(), copy.get("memory").call("duplicate", vslice![true])));
        let mut scout = Self { body, moves: moves.collect() };
        // Now, since one of those may be freed before its first trial.
        bake::Scout::look(&mut scout, &mut |_| {});
        scout
    }

    /// False if it has been taken out of the level.
    pub fn is_intact(&self) -> bool {
        self.body.is_instance_valid() && self.body.is_inside_tree()
    }
}

/// Characters come and go, and the survey has the moving parts at their stops.
fn passed_through(survey: &Gd<Node3D>, model: &Gd<TraversalBody3D>) -> Vec<Rid> {
    let parts =
        survey.get_world_3d().map(|world| copying::moving_parts(&world)).unwrap_or_default();
    let root = survey.get_tree().get_root().map(|root| root.upcast::<Node>());
    let all = root
        .map(|root| root.find_children_ex("*").type_("PhysicsBody3D").owned(false).done())
        .unwrap_or_default();
    let listed = model.clone().get_collision_exceptions().upcast_any_array();
    let is_passed = |node: &Gd<Node>| {
        let is_in = |part: &Gd<Node3D>| {
            part.instance_id() == node.instance_id() || part.is_ancestor_of(node)
        };
        is_character(node) || listed.contains(&node.to_variant()) || parts.iter().any(is_in)
    };
    let bodies = all
        .iter_shared()
        .filter(is_passed)
        .filter_map(|node| node.try_cast::<PhysicsBody3D>().ok());
    bodies
        .filter(|it| it.get_collision_layer() & model.get_collision_mask() != 0)
        .map(|it| it.get_rid())
        .collect()
}

impl Actor for Scout {
    fn put(&mut self, feet: Vec3, terrain: Terrain) {
        self.body.bind_mut().start_afresh(feet, terrain);
        for (copy, memory) in self.moves.iter_mut().filter(|(copy, _)| copy.is_instance_valid()) {
            copy.set("memory", &memory.call("duplicate", vslice![true]));
        }
    }

    fn tick(&mut self, intent: Intent, delta: f32, events: &mut Vec<Event>) -> State {
        self.body.bind_mut().rehearse(&intent, delta, events)
    }
}

impl bake::Scout for Scout {
    fn can_play(&self) -> bool {
        self.body.get_physics_process_delta_time() > 0.0
    }

    fn look(&mut self, question: &mut dyn FnMut(&mut dyn World)) {
        let _cannot_act = self.body.bind_mut().ask(|body| question(body.world()));
    }
}

impl Drop for Scout {
    fn drop(&mut self) {
        if self.body.is_instance_valid() {
            self.body.queue_free();
        }
    }
}
