//! A hidden copy of a body, with which a survey plays the real moves.

use glam::Vec3;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{CharacterBody3D, PhysicsBody3D};
use godot::prelude::*;
use traversal_core::{Capsule, Motor, Tuning};

use crate::convert::ToEngine;
use crate::physics::collider::Collider;
use crate::physics::motor::{GodotMotor, Markup};
use crate::physics::space::Queries;

/// What decides how the engine moves a body.
const COPIED: [&str; 14] = [
    "collision_mask",
    "up_direction",
    "floor_max_angle",
    "floor_snap_length",
    "floor_stop_on_slope",
    "floor_constant_speed",
    "floor_block_on_wall",
    "slide_on_ceiling",
    "wall_min_slide_angle",
    "max_slides",
    "safe_margin",
    "axis_lock_linear_x",
    "axis_lock_linear_y",
    "axis_lock_linear_z",
];

pub struct Scout {
    node: Gd<CharacterBody3D>,
    collider: Collider,
    queries: Queries,
    loaded_floor: Option<Vec3>,
}

impl Scout {
    /// It is on no layer, so nothing notices it.
    pub fn under(parent: &mut Gd<Node3D>, body: &mut Gd<CharacterBody3D>, tuning: &Tuning) -> Self {
        let mut node = CharacterBody3D::new_alloc();
        COPIED.into_iter().for_each(|name| node.set(name, &body.get(name)));
        node.set_collision_layer(0);
        node.set_as_top_level(true);
        node.set_process_mode(ProcessMode::ALWAYS);
        let mut collider = Collider::own(&mut node);
        parent.add_child_ex(&node).internal(InternalMode::BACK).done();
        let size = Capsule { radius: tuning.radius, height: tuning.standing_height };
        collider.shape_as(size, tuning.up.vector().to_engine());
        // Characters come and go, so they are no part of the level.
        let root = parent.get_tree().get_root().map(|root| root.upcast::<Node>());
        let characters = root
            .map(|root| root.find_children_ex("*").type_("CharacterBody3D").owned(false).done());
        let characters =
            characters.iter().flat_map(|found| found.iter_shared()).map(|it| it.to_variant());
        for other in
            characters.chain(body.get_collision_exceptions().upcast_any_array().iter_shared())
        {
            if let Some(other) =
                other.try_to::<Gd<PhysicsBody3D>>().ok().filter(|it| it.get_collision_layer() != 0)
            {
                node.add_collision_exception_with(&other);
            }
        }
        let mut queries = Queries::of(&node);
        // Now, since one of them may be freed before the first frame.
        queries.read_exceptions(&mut node);
        Self { queries, node, collider, loaded_floor: None }
    }

    /// `None` if it has been taken out of the level.
    pub fn with_motor<T>(
        &mut self,
        markup: &Markup,
        tuning: &Tuning,
        work: impl FnOnce(&mut dyn Motor) -> T,
    ) -> Option<T> {
        if !self.node.is_instance_valid()
            || !self.node.is_inside_tree()
            || !self.collider.is_intact()
        {
            return None;
        }
        let space = self.queries.open(&mut self.node, tuning.up)?;
        Some(work(&mut GodotMotor {
            body: &mut self.node,
            space,
            collider: Some(&mut self.collider),
            markup,
            up: tuning.up,
            feet_offset: Vec3::ZERO,
            marks: None,
            in_tree: true,
            known: Default::default(),
            loaded_floor: &mut self.loaded_floor,
        }))
    }
}

impl Drop for Scout {
    fn drop(&mut self) {
        if self.node.is_instance_valid() {
            self.node.queue_free();
        }
    }
}
