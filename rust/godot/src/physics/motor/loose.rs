//! What the core asks about rigid bodies.

use glam::Vec3;
use godot::classes::physics_server_3d::{BodyAxis, BodyMode, BodyParameter};
use godot::classes::{PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use traversal_core::{BodyId, LooseBody, LooseForm, Up};

use super::shapes;
use crate::convert::{ToCore, ToEngine, node_of};

/// A barrel whose axis is within this cosine (45 degrees) of upright slides.
const UPRIGHT: f32 = 0.7;

pub fn body(body: BodyId) -> Option<LooseBody> {
    let (mut server, rid) = (PhysicsServer3D::singleton(), body.to_engine());
    let state = server.body_get_direct_state(rid)?;
    if ![BodyMode::RIGID, BodyMode::RIGID_LINEAR].contains(&server.body_get_mode(rid)) {
        return None;
    }
    let friction: f32 = server.body_get_param(rid, BodyParameter::FRICTION).try_to().ok()?;
    Some(LooseBody {
        mass: server.body_get_param(rid, BodyParameter::MASS).try_to().ok()?,
        velocity: state.get_linear_velocity().to_core(),
        centre_of_mass: (state.get_transform().origin + state.get_center_of_mass()).to_core(),
        // A rough material's is negative.
        drag_of_floor: friction.abs() * state.get_total_gravity().length(),
    })
}

pub fn form(body: BodyId, up: Up) -> Option<LooseForm> {
    let node = node_of(body)?.try_cast::<RigidBody3D>().ok().filter(|it| it.is_inside_tree())?;
    let rolls = shapes::of(&node).iter().all(|(shape, pose)| {
        let is_barrel = shape.is_class("CylinderShape3D") || shape.is_class("CapsuleShape3D");
        let is_lying = up.of(pose.y_axis.normalize_or_zero().into()).abs() < UPRIGHT;
        shape.is_class("SphereShape3D") || (is_barrel && is_lying)
    });
    let bounds = shapes::box_round(&node)?;
    let sides = Vec3::AXES.map(|axis| up.flat(bounds.transform_vector3(axis)).length() * 2.0);
    // A vehicle's wheels are no shapes, and it is one whatever its size.
    let is_vehicle = node.is_class("VehicleBody3D");
    let length = if is_vehicle { f32::INFINITY } else { Vec3::from(sides).max_element() };
    Some(LooseForm { length, rolls })
}

/// Whether `node` is a capsule that is kept from falling over, which is how a character is made.
pub fn is_character(node: &Gd<Node>) -> bool {
    let Ok(node) = node.clone().try_cast::<RigidBody3D>() else { return false };
    let is_kept_upright = node.is_lock_rotation_enabled()
        || (node.get_axis_lock(BodyAxis::ANGULAR_X) && node.get_axis_lock(BodyAxis::ANGULAR_Z));
    is_kept_upright
        && node.is_inside_tree()
        && matches!(&shapes::of(&node)[..], [(shape, _)] if shape.is_class("CapsuleShape3D"))
}
