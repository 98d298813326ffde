//! A plane that is in the level for one snap, to give a body the floor contact that it had.

use glam::Vec3;
use godot::classes::PhysicsServer3D;
use godot::classes::physics_server_3d::BodyMode;
use godot::prelude::*;

use crate::convert::ToEngine;

/// The layer that a level is least likely to use.
pub const STAND_IN_LAYER: u32 = 1 << 31;

pub struct StandIn {
    body: Rid,
    shape: Rid,
}

impl StandIn {
    /// Through the origin.
    pub fn new(space: Rid, normal: Vec3) -> Self {
        let mut server = PhysicsServer3D::singleton();
        let (body, shape) = (server.body_create(), server.world_boundary_shape_create());
        server.shape_set_data(shape, &Plane { normal: normal.to_engine(), d: 0.0 }.to_variant());
        server.body_set_mode(body, BodyMode::STATIC);
        server.body_set_collision_layer(body, STAND_IN_LAYER);
        server.body_set_collision_mask(body, 0);
        server.body_add_shape(body, shape);
        server.body_set_space(body, space);
        crate::physics::space::wait_for(shape);
        Self { body, shape }
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        let mut server = PhysicsServer3D::singleton();
        server.free_rid(self.body);
        server.free_rid(self.shape);
    }
}
