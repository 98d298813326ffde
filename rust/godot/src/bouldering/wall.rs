//! Copies the Godot colliders around a climber into its simulation, and keeps them in step.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Vec3};
use godot::classes::physics_server_3d::ShapeType;
use godot::classes::{
    CharacterBody3D, PhysicsServer3D, PhysicsShapeQueryParameters3D, SphereShape3D,
};
use godot::prelude::*;
use traversal_limbs::{Climber, Shape, SolidId};

use crate::convert::{ToCore, ToEngine, basis_with_up};

/// Metres around the torso that are copied: the limbs' reach, and a fall until the next look.
const RANGE: f32 = 5.0;

/// Ticks between looks for new colliders. The first few each look, since CSG collision comes late.
const LOOK_EVERY: u32 = 12;
const EAGER_TICKS: u32 = 3;

const MAX_SOLIDS: i32 = 256;

/// Half the side of the box that stands in for an endless plane, in metres.
const PLANE_HALF_SIZE: f32 = 500.0;

#[derive(Default)]
pub struct Wall {
    /// Each solid's pose within its body.
    solids: BTreeMap<SolidId, Affine3A>,
    ticks: u32,
}

impl Wall {
    pub fn follow(&mut self, climber: &mut Climber, space: Rid, mask: u32) {
        if self.ticks < EAGER_TICKS || self.ticks.is_multiple_of(LOOK_EVERY) {
            self.look(climber, space, mask);
        }
        self.ticks = self.ticks.wrapping_add(1);
        for (&id, &local) in &self.solids {
            if let Some(body) = body_pose(id) {
                climber.move_solid(id, body * local);
            }
        }
    }

    fn look(&mut self, climber: &mut Climber, space: Rid, mask: u32) {
        let Some(mut state) = PhysicsServer3D::singleton().space_get_direct_state(space) else {
            return;
        };
        let (mut query, mut sphere) =
            (PhysicsShapeQueryParameters3D::new_gd(), SphereShape3D::new_gd());
        sphere.set_radius(RANGE);
        crate::space::wait_for(sphere.get_rid());
        query.set_shape(&sphere);
        query.set_collision_mask(mask);
        query.set_transform(Transform3D::new(Basis::IDENTITY, climber.torso().to_engine().origin));
        let found = state.intersect_shape_ex(&query).max_results(MAX_SOLIDS).done();
        let solids = found
            .iter_shared()
            .filter(|hit| hit.get_or_nil("collider").try_to::<Gd<CharacterBody3D>>().is_err());
        let near: BTreeSet<_> = solids
            .filter_map(|hit| {
                Some(SolidId(
                    hit.get("rid")?.try_to::<Rid>().ok()?.to_u64(),
                    hit.get("shape")?.try_to().ok()?,
                ))
            })
            .collect();

        for (id, _) in self.solids.extract_if(.., |id, _| !near.contains(id)) {
            climber.remove_solid(id);
        }
        for id in near {
            if !self.solids.contains_key(&id)
                && let Some((shape, local, body)) = read(id)
            {
                climber.add_solid(id, shape, body * local);
                self.solids.insert(id, local);
            }
        }
    }
}

fn body_pose(id: SolidId) -> Option<Affine3A> {
    Some(
        PhysicsServer3D::singleton()
            .body_get_direct_state(Rid::new(id.0))?
            .get_transform()
            .to_core(),
    )
}

/// A solid's shape with its scale applied, its pose within its body, and that body's pose.
fn read(id: SolidId) -> Option<(Shape, Affine3A, Affine3A)> {
    let (server, rid, body) = (PhysicsServer3D::singleton(), Rid::new(id.0), body_pose(id)?);
    let shape = server.body_get_shape(rid, id.1 as i32);
    let mut local = server.body_get_shape_transform(rid, id.1 as i32).to_core();
    let (scale, ..) = (body * local).to_scale_rotation_translation();
    let data = server.shape_get_data(shape);
    let field = |key: &str| data.try_to::<VarDictionary>().ok()?.get(key);
    let number = |key: &str| field(key)?.try_to::<f32>().ok();
    let points = |points: Variant| {
        Some(
            points
                .try_to::<PackedVector3Array>()
                .ok()?
                .as_slice()
                .iter()
                .map(|point| point.to_core() * scale)
                .collect(),
        )
    };
    let size = scale.abs();
    let shape = match server.shape_get_type(shape) {
        ShapeType::BOX => Shape::Box { half_size: data.try_to::<Vector3>().ok()?.to_core() * size },
        ShapeType::SPHERE => {
            Shape::Capsule { radius: data.try_to::<f32>().ok()? * size.x, half_axis: 0.0 }
        }
        ShapeType::CAPSULE => Shape::Capsule {
            radius: number("radius")? * size.x,
            half_axis: (number("height")? / 2.0 - number("radius")?) * size.y,
        },
        ShapeType::CYLINDER => Shape::Cylinder {
            radius: number("radius")? * size.x,
            half_height: number("height")? / 2.0 * size.y,
        },
        ShapeType::CONVEX_POLYGON => Shape::Hull(points(data.clone())?),
        ShapeType::CONCAVE_POLYGON => Shape::Triangles(points(field("faces")?)?),
        ShapeType::HEIGHTMAP => {
            let heights = field("heights")?.try_to::<PackedFloat32Array>().ok()?;
            Shape::Triangles(terrain(
                heights.as_slice(),
                field("width")?.try_to::<u32>().ok()? as usize,
                scale,
            )?)
        }
        ShapeType::WORLD_BOUNDARY => {
            let plane = data.try_to::<Plane>().ok()?;
            local *= Transform3D::new(
                basis_with_up(plane.normal.to_core()),
                plane.normal * (plane.d - 1.0),
            )
            .to_core();
            Shape::Box { half_size: Vec3::new(PLANE_HALF_SIZE, 1.0, PLANE_HALF_SIZE) * size }
        }
        _ => return None,
    };
    Some((shape, local, body))
}

/// Godot's height map is a grid of unit squares, centred on its origin.
fn terrain(heights: &[f32], width: usize, scale: Vec3) -> Option<Vec<Vec3>> {
    let depth = heights.len().checked_div(width)?;
    let middle = Vec3::new(width as f32 - 1.0, 0.0, depth as f32 - 1.0) / 2.0;
    let corner = |x: usize, z: usize| {
        (Vec3::new(x as f32, heights[z * width + x], z as f32) - middle) * scale
    };
    let squares = (1..depth).flat_map(|z| (1..width).map(move |x| (x, z)));
    let triangles = squares.flat_map(|(x, z)| {
        [[(x - 1, z - 1), (x, z - 1), (x - 1, z)], [(x, z - 1), (x, z), (x - 1, z)]]
    });
    // Holes are NaN.
    Some(
        triangles
            .map(|triangle| triangle.map(|(x, z)| corner(x, z)))
            .filter(|corners| corners.iter().all(|corner| corner.is_finite()))
            .flatten()
            .collect(),
    )
}
