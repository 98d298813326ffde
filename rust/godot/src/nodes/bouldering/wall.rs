//! Copies the Godot colliders around a climber into its simulation, and keeps them in step.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Vec3};
use godot::classes::{
    CharacterBody3D, PhysicsServer3D, PhysicsShapeQueryParameters3D, SoftBody3D, SphereShape3D,
};
use godot::prelude::*;
use traversal_core::level::form::Form;
use traversal_core::level::network::GripId;
use traversal_limbs::{Climber, Hold, HoldId, Rock, Shape, SolidId};

use crate::convert::{ToCore, ToEngine, basis_with_up};
use crate::nodes::climb_point::ClimbPoint3D;
use crate::physics::forms::form_of;
use crate::physics::networks;

/// Metres around the torso that are copied: the limbs' reach, and a fall until the next look.
const RANGE: f32 = 5.0;

/// Ticks between looks for new colliders. The first few each look, since CSG collision comes late.
const LOOK_EVERY: u32 = 12;
const EAGER_TICKS: u32 = 3;

/// The results that a look first makes room for.
const FIRST_RESULTS: usize = 256;

/// Half the side of the box that stands in for an endless plane, in metres.
const PLANE_HALF_SIZE: f32 = 500.0;

#[derive(Default)]
pub struct Wall {
    solids: BTreeMap<SolidId, Copied>,
    ticks: u32,
}

struct Copied {
    /// The shape in the physics server, and its transform there.
    source: (Rid, Transform3D),
    /// Within its body.
    pose: Affine3A,
    /// Where the torso was, in the body's space. A mesh is copied only around there.
    around: Vec3,
}

impl Copied {
    fn is_current(&self, id: SolidId, torso: Vec3) -> bool {
        self.source == source_of(id)
            && body_pose(id)
                .is_some_and(|body| body.transform_point3(self.around).distance(torso) < RANGE)
    }
}

impl Wall {
    pub fn follow(&mut self, climber: &mut Climber, space: Rid, mask: u32) {
        if self.ticks < EAGER_TICKS || self.ticks.is_multiple_of(LOOK_EVERY) {
            self.look(climber, space, mask);
        }
        self.ticks = self.ticks.wrapping_add(1);
        for (&id, copied) in &self.solids {
            if let Some(body) = body_pose(id) {
                climber.move_solid(id, body * copied.pose);
            }
        }
    }

    fn look(&mut self, climber: &mut Climber, space: Rid, mask: u32) {
        let Some(near) = solids_near(space, climber.torso().translation.into(), RANGE, mask) else {
            return;
        };
        let torso = climber.torso().translation.into();
        for (id, _) in self
            .solids
            .extract_if(.., |id, copied| !(near.contains(id) && copied.is_current(*id, torso)))
        {
            climber.remove_solid(id);
        }
        for id in near {
            if !self.solids.contains_key(&id)
                && let Some(body) = body_pose(id)
                && let Some((shape, copied)) = read(id, body, torso, 2.0 * RANGE)
            {
                climber.add_solid(id, shape, body * copied.pose);
                self.solids.insert(id, copied);
            }
        }
    }
}

impl ToEngine for HoldId {
    type Engine = Option<Gd<ClimbPoint3D>>;
    fn to_engine(self) -> Self::Engine {
        GripId(self.0).to_engine()
    }
}

pub fn hold_of(id: HoldId) -> Option<Hold> {
    id.to_engine()?.bind().hold()
}

pub fn holds_near(space: Rid, centre: Vec3, range: f32) -> Vec<Hold> {
    let near = networks::read(space, |it| Vec::from_iter(it.near(centre, range).map(|(id, _)| id)));
    near.into_iter().flatten().filter_map(|id| hold_of(HoldId(id.0))).collect()
}

/// A copy of the colliders within `range` of `centre`, as they are now. Jolt finds no mesh from
/// inside it, so `centre` has to be in the open.
pub fn rock_near(space: Rid, centre: Vec3, range: f32, mask: u32) -> Rock {
    let mut rock = Rock::default();
    for id in solids_near(space, centre, range, mask).unwrap_or_default() {
        if let Some(body) = body_pose(id)
            && let Some((shape, copied)) = read(id, body, centre, range)
        {
            rock.add(id, shape, body * copied.pose);
        }
    }
    rock
}

fn solids_near(space: Rid, centre: Vec3, range: f32, mask: u32) -> Option<BTreeSet<SolidId>> {
    let mut server = PhysicsServer3D::singleton();
    let mut state = server.space_get_direct_state(space)?;
    let (mut query, mut sphere) =
        (PhysicsShapeQueryParameters3D::new_gd(), SphereShape3D::new_gd());
    sphere.set_radius(range);
    crate::physics::space::wait_for(sphere.get_rid());
    query.set_shape(&sphere);
    query.set_collision_mask(mask);
    query.set_transform(Transform3D::new(Basis::IDENTITY, centre.to_engine()));
    let (mut near, mut finished, mut room) = (BTreeSet::new(), BTreeSet::new(), FIRST_RESULTS);
    // Jolt gives a result for each triangle, so one mesh can fill an answer.
    loop {
        let found = state.intersect_shape_ex(&query).max_results(room as i32).done();
        let known = finished.len();
        for hit in found.iter_shared() {
            let (body, shape) = (hit.get("rid")?.try_to::<Rid>().ok()?, hit.get("shape")?);
            let collider = hit.get_or_nil("collider");
            let is_ghost = collider.try_to::<Gd<CharacterBody3D>>().is_ok()
                || collider.try_to::<Gd<SoftBody3D>>().is_ok();
            if !is_ghost {
                near.insert(SolidId(body.to_u64(), shape.try_to().ok()?));
            }
            if is_ghost || server.body_get_shape_count(body) == 1 {
                finished.insert(body.to_u64());
            }
        }
        if found.len() < room {
            return Some(near);
        } else if finished.len() == known {
            room *= 4;
        }
        query.set_exclude(&finished.iter().copied().map(Rid::new).collect::<Array<Rid>>());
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

fn source_of(SolidId(body, index): SolidId) -> (Rid, Transform3D) {
    let (server, body, index) = (PhysicsServer3D::singleton(), Rid::new(body), index as i32);
    (server.body_get_shape(body, index), server.body_get_shape_transform(body, index))
}

/// A solid's shape, with its scale applied. `body` is the pose of the body that has it.
fn read(id: SolidId, body: Affine3A, torso: Vec3, range: f32) -> Option<(Shape, Copied)> {
    let source = source_of(id);
    let (shape, mut local) = (source.0, source.1.to_core());
    let (scale, ..) = (body * local).to_scale_rotation_translation();
    let near = (body * local).inverse().transform_point3(torso) * scale;
    let (size, scaled) = (scale.abs(), |point: &Vec3| *point * scale);
    let shape = match form_of(shape)? {
        Form::Box { half_size } => Shape::Box { half_size: half_size * size },
        Form::Capsule { radius, half_axis } => {
            Shape::Capsule { radius: radius * size.x, half_axis: half_axis * size.y }
        }
        Form::Cylinder { radius, half_height } => {
            Shape::Cylinder { radius: radius * size.x, half_height: half_height * size.y }
        }
        Form::Hull(points) => Shape::Hull(points.iter().map(scaled).collect()),
        Form::Triangles(corners) => Shape::triangles_near(
            corners.as_chunks().0.iter().map(|it| it.each_ref().map(scaled)),
            near,
            range,
        ),
        Form::Terrain { heights, width } => {
            Shape::terrain_near(&heights, width, scale, near, range)
        }
        Form::Ground { normal, distance } => {
            local *=
                Transform3D::new(basis_with_up(normal), (normal * (distance - 1.0)).to_engine())
                    .to_core();
            Shape::Box { half_size: Vec3::new(PLANE_HALF_SIZE, 1.0, PLANE_HALF_SIZE) * size }
        }
    };
    Some((shape, Copied { source, pose: local, around: body.inverse().transform_point3(torso) }))
}
