//! Reads a shape out of the physics server.

use godot::classes::physics_server_3d::ShapeType;
use godot::classes::{PhysicsServer3D, ProjectSettings};
use godot::init::GdextBuild;
use godot::prelude::*;
use traversal_core::level::form::Form;

use crate::convert::ToCore;

/// `None` for a kind that no character collides with.
pub fn form_of(shape: Rid) -> Option<Form> {
    let server = PhysicsServer3D::singleton();
    let data = server.shape_get_data(shape);
    let field = |key: &str| data.try_to::<VarDictionary>().ok()?.get(key);
    let number = |key: &str| field(key)?.try_to::<f32>().ok();
    let points = |points: Variant| {
        let points = points.try_to::<PackedVector3Array>().ok()?;
        Some(Vec::from_iter(points.as_slice().iter().map(|point| point.to_core())))
    };
    Some(match server.shape_get_type(shape) {
        ShapeType::BOX => Form::Box { half_size: data.try_to::<Vector3>().ok()?.to_core() },
        ShapeType::SPHERE => Form::Capsule { radius: data.try_to().ok()?, half_axis: 0.0 },
        ShapeType::CAPSULE => Form::Capsule {
            radius: number("radius")?,
            half_axis: number("height")? / 2.0 - number("radius")?,
        },
        ShapeType::CYLINDER => {
            Form::Cylinder { radius: number("radius")?, half_height: number("height")? / 2.0 }
        }
        ShapeType::CONVEX_POLYGON => Form::Hull(points(data.clone())?),
        ShapeType::CONCAVE_POLYGON => Form::Triangles(points(field("faces")?)?),
        ShapeType::HEIGHTMAP => Form::Terrain {
            heights: field("heights")?.try_to::<PackedFloat32Array>().ok()?.to_vec(),
            width: field("width")?.try_to::<u32>().ok()? as usize,
        },
        ShapeType::WORLD_BOUNDARY => {
            let plane = as_collided_with(data.try_to().ok()?);
            Form::Ground { normal: plane.normal.to_core(), distance: plane.d }
        }
        _ => return None,
    })
}

/// Jolt puts a boundary at minus its `d`, up to Godot 4.6.
fn as_collided_with(plane: Plane) -> Plane {
    let engine =
        ProjectSettings::singleton().get_setting_with_override("physics/3d/physics_engine");
    let is_mirrored = engine.stringify() == "Jolt Physics" && GdextBuild::before_api("4.7");
    Plane { d: if is_mirrored { -plane.d } else { plane.d }, ..plane }
}
