//! The collision shapes of a body or an area.

use glam::{Affine3A, Vec3};
use godot::classes::{CollisionObject3D, Shape3D};
use godot::prelude::*;

use crate::convert::ToCore;

/// Those that are in use, each with its pose in the world.
pub fn of(object: &CollisionObject3D) -> Vec<(Gd<Shape3D>, Affine3A)> {
    let owners = object.get_shape_owners();
    let shapes = owners.as_slice().iter().filter_map(|owner| {
        let owner = *owner as u32;
        if object.is_shape_owner_disabled(owner) || object.shape_owner_get_shape_count(owner) == 0 {
            return None;
        }
        let pose = object.get_global_transform() * object.shape_owner_get_transform(owner);
        Some((object.shape_owner_get_shape(owner, 0)?, pose.to_core()))
    });
    shapes.collect()
}

/// The box round all of them, as what takes the cube from -1 to 1 there. It is turned as the first is.
pub fn box_round(object: &CollisionObject3D) -> Option<Affine3A> {
    let shapes = of(object);
    let first = shapes.first()?.1;
    let (mut low, mut high) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
    for (shape, pose) in shapes {
        let Some(mesh) = shape.get_debug_mesh() else { continue };
        for corner in (0..8).map(|index| mesh.get_aabb().get_corner(index)) {
            let corner = (first.inverse() * pose).transform_point3(corner.to_core());
            (low, high) = (low.min(corner), high.max(corner));
        }
    }
    let unit =
        Affine3A::from_translation(low.midpoint(high)) * Affine3A::from_scale((high - low) / 2.0);
    Some(first * unit).filter(Affine3A::is_finite)
}
