//! Shape and ray queries against Godot's physics server, as one body collides.

use glam::Vec3;
use godot::classes::{
    CharacterBody3D, Engine, PhysicsDirectBodyState3D, PhysicsDirectSpaceState3D,
    PhysicsPointQueryParameters3D, PhysicsRayQueryParameters3D, PhysicsServer3D,
    PhysicsShapeQueryParameters3D, ProjectSettings,
};
use godot::meta::ref_to_arg;
use godot::prelude::*;
use traversal_core::{BodyId, Capsule, Hit, Sweep, Up};

use crate::convert::{ToCore, ToEngine, basis_with_up};
use crate::physics::exceptions::Exceptions;

/// Server shapes kept for reuse. A search and a walk use about sixteen sizes between them.
const MAX_SHAPES: usize = 24;

/// A query's parameters and shapes, which cost more to make than to use.
pub struct Queries {
    ray: Gd<PhysicsRayQueryParameters3D>,
    shape: Gd<PhysicsShapeQueryParameters3D>,
    /// Those two as the engine takes them, since gdext would cast them anew for each query.
    ray_argument: Option<Gd<PhysicsRayQueryParameters3D>>,
    shape_argument: Option<Gd<PhysicsShapeQueryParameters3D>>,
    areas: Gd<PhysicsPointQueryParameters3D>,
    server: Gd<PhysicsServer3D>,
    /// Most recently used first.
    shapes: Vec<(Capsule, Rid)>,
    upright: Basis,
    mask: u32,
    pose: Option<Transform3D>,
    motion: Vec3,
    tree: Gd<SceneTree>,
    exceptions: Exceptions,
    keys: Keys,
}

struct Keys {
    position: Variant,
    point: Variant,
    normal: Variant,
    rid: Variant,
}

impl Queries {
    /// `body` must be in the tree.
    pub fn of(body: &Gd<CharacterBody3D>) -> Self {
        Self::new(&body.clone().upcast(), body.get_rid())
    }

    /// For a node in the tree that is no body. Use [`Queries::open_in`] with it.
    #[cfg(feature = "limb-climber")]
    pub fn without_body(node: &Gd<Node>) -> Self {
        Self::new(node, Rid::Invalid)
    }

    fn new(node: &Gd<Node>, body: Rid) -> Self {
        let mut ray = PhysicsRayQueryParameters3D::new_gd();
        ray.set_hit_back_faces(false);
        let mut areas = PhysicsPointQueryParameters3D::new_gd();
        areas.set_collide_with_areas(true);
        areas.set_collide_with_bodies(false);
        let [position, point, normal, rid] =
            ["position", "point", "normal", "rid"].map(|key| key.to_variant());
        let shape = PhysicsShapeQueryParameters3D::new_gd();
        let mut queries = Self {
            ray_argument: Some(ray.clone()),
            ray,
            shape_argument: Some(shape.clone()),
            shape,
            areas,
            server: PhysicsServer3D::singleton(),
            shapes: Vec::new(),
            upright: Basis::IDENTITY,
            mask: u32::MAX,
            pose: None,
            motion: Vec3::ZERO,
            tree: node.get_tree(),
            exceptions: Exceptions::of((node.instance_id(), body)),
            keys: Keys { position, point, normal, rid },
        };
        queries.exclude();
        queries
    }

    /// `None` when the body is in no space, or physics is running on its own thread just now.
    pub fn open(&mut self, body: &mut CharacterBody3D, up: Up) -> Option<Space<'_>> {
        // A body whose processing is disabled is in the tree, but out of the space.
        let server: &mut PhysicsServer3D = &mut self.server;
        let space =
            Some(server.body_get_space(self.exceptions.owner())).filter(|it| it.is_valid())?;
        let state = server.space_get_direct_state(space)?;
        self.read_exceptions(body);
        Some(self.open_with(space, state, body.get_collision_mask(), up))
    }

    pub fn read_exceptions(&mut self, body: &mut CharacterBody3D) {
        if self.exceptions.refresh(body) {
            self.exclude();
        }
    }

    #[cfg(feature = "limb-climber")]
    pub fn open_in(&mut self, space: Rid, mask: u32, up: Up) -> Option<Space<'_>> {
        let state = self.server.space_get_direct_state(space)?;
        Some(self.open_with(space, state, mask, up))
    }

    fn open_with(
        &mut self,
        space: Rid,
        state: Gd<PhysicsDirectSpaceState3D>,
        mask: u32,
        up: Up,
    ) -> Space<'_> {
        if std::mem::replace(&mut self.mask, mask) != mask {
            self.ray.set_collision_mask(mask);
            self.shape.set_collision_mask(mask);
        }
        self.upright = basis_with_up(up.vector());
        Space { rid: space, state, queries: self }
    }

    fn exclude(&mut self) {
        let excluded: Array<Rid> = self.exceptions.bodies().collect();
        self.ray.set_exclude(&excluded);
        self.shape.set_exclude(&excluded);
    }

    /// Each call into the engine costs, so only what has changed is set.
    fn aim(
        &mut self,
        capsule: Capsule,
        centre: Vec3,
        motion: Vec3,
    ) -> &Option<Gd<PhysicsShapeQueryParameters3D>> {
        let known = self.shapes.iter().position(|(size, _)| *size == capsule);
        if known != Some(0) {
            let index = known.unwrap_or_else(|| self.add_shape(capsule));
            self.shapes[..=index].rotate_right(1);
        }
        let query: &mut PhysicsShapeQueryParameters3D = &mut self.shape;
        if known != Some(0) {
            query.set_shape_rid(self.shapes[0].1);
        }
        let pose = Transform3D::new(self.upright, centre.to_engine());
        if self.pose.replace(pose) != Some(pose) {
            query.set_transform(pose);
        }
        if std::mem::replace(&mut self.motion, motion) != motion {
            query.set_motion(motion.to_engine());
        }
        &self.shape_argument
    }

    fn add_shape(&mut self, capsule: Capsule) -> usize {
        let server = &mut self.server;
        if self.shapes.len() == MAX_SHAPES
            && let Some((_, oldest)) = self.shapes.pop()
        {
            server.free_rid(oldest);
        }
        let Capsule { radius, height } = capsule;
        let (shape, data) = if height > 2.0 * radius + f32::EPSILON * 8.0 {
            (
                server.capsule_shape_create(),
                vdict! { "radius" => radius, "height" => height }.to_variant(),
            )
        } else {
            (server.sphere_shape_create(), radius.to_variant())
        };
        server.shape_set_data(shape, &data);
        wait_for(shape);
        self.shapes.push((capsule, shape));
        self.shapes.len() - 1
    }
}

/// With physics on its own thread, the space can be queried only during the physics tick.
pub fn is_open_to_queries() -> bool {
    let setting = "physics/3d/run_on_separate_thread";
    Engine::singleton().is_in_physics_frame()
        || !ProjectSettings::singleton().get_setting_with_override(setting).booleanize()
}

/// With physics on its own thread, a shape's data is only queued. Reading it back waits for that.
pub fn wait_for(shape: Rid) {
    PhysicsServer3D::singleton().shape_get_data(shape);
}

impl Drop for Queries {
    fn drop(&mut self) {
        for (_, shape) in &self.shapes {
            self.server.free_rid(*shape);
        }
    }
}

/// The level, for the length of one call.
pub struct Space<'a> {
    rid: Rid,
    state: Gd<PhysicsDirectSpaceState3D>,
    queries: &'a mut Queries,
}

impl Space<'_> {
    pub fn rid(&self) -> Rid {
        self.rid
    }

    pub fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        let ray: &mut PhysicsRayQueryParameters3D = &mut self.queries.ray;
        ray.set_from(from.to_engine());
        ray.set_to(to.to_engine());
        self.first_solid(
            |space| {
                let found = space.state.intersect_ray(ref_to_arg(&space.queries.ray_argument));
                space.read_hit(&found, &space.queries.keys.position)
            },
            body_hit,
        )
    }

    pub fn overlaps(&mut self, capsule: Capsule, centre: Vec3) -> bool {
        self.queries.aim(capsule, centre, Vec3::ZERO);
        let overlap = |space: &mut Self| {
            let query = ref_to_arg(&space.queries.shape_argument);
            let found = space.state.intersect_shape_ex(query).max_results(1).done().get(0)?;
            found.get_or_nil(&space.queries.keys.rid).try_to::<Rid>().ok()
        };
        self.first_solid(overlap, |body| *body).is_some()
    }

    pub fn contact(&mut self, capsule: Capsule, centre: Vec3) -> Option<Hit> {
        self.first_solid(
            |space| {
                let found = space.state.get_rest_info(ref_to_arg(space.queries.aim(
                    capsule,
                    centre,
                    Vec3::ZERO,
                )));
                space.read_hit(&found, &space.queries.keys.point)
            },
            body_hit,
        )
    }

    pub fn sweep(&mut self, capsule: Capsule, centre: Vec3, motion: Vec3) -> Option<Sweep> {
        match *self
            .state
            .cast_motion(ref_to_arg(self.queries.aim(capsule, centre, motion)))
            .as_slice()
        {
            [clear, touching] => (clear < 1.0).then_some(Sweep { clear, touching }),
            _ => Some(Sweep { clear: 0.0, touching: 0.0 }),
        }
    }

    /// `None` for a body that is gone.
    pub fn state_of(&mut self, body: BodyId) -> Option<Gd<PhysicsDirectBodyState3D>> {
        self.queries.server.body_get_direct_state(body.to_engine())
    }

    /// The bodies within `radius` of `point`.
    pub fn bodies_near(&mut self, point: Vec3, radius: f32) -> Vec<Rid> {
        let (sphere, mut near) = (Capsule { radius, height: 2.0 * radius }, Vec::new());
        // Jolt gives a result for each triangle, so one mesh can fill an answer.
        loop {
            let found =
                self.state.intersect_shape(ref_to_arg(self.queries.aim(sphere, point, Vec3::ZERO)));
            let known = near.len();
            for body in found.iter_shared().filter_map(|hit| hit.get("rid")?.try_to().ok()) {
                if !near.contains(&body) {
                    near.push(body);
                }
            }
            if near.len() == known {
                self.queries.exclude();
                return near;
            }
            let excluded: Array<Rid> =
                self.queries.exceptions.bodies().chain(near.clone()).collect();
            self.queries.shape.set_exclude(&excluded);
        }
    }

    pub fn is_in_area(&mut self, point: Vec3, group: &StringName) -> bool {
        // Most levels have no water, and asking the tree costs less than asking the space.
        if !self.queries.tree.has_group(group) {
            return false;
        }
        self.areas_at(point).any(|area| area.is_in_group(group))
    }

    /// On any layer.
    fn areas_at(&mut self, point: Vec3) -> impl Iterator<Item = Gd<Node>> + use<> {
        self.queries.areas.set_position(point.to_engine());
        colliders(self.state.intersect_point(&self.queries.areas))
    }

    /// The areas of `group` within `radius`, on any layer.
    pub fn areas_near(&mut self, centre: Vec3, radius: f32, group: &StringName) -> Vec<Gd<Node>> {
        if !self.queries.tree.has_group(group) {
            return Vec::new();
        }
        let areas = self.areas_touching(Capsule { radius, height: 2.0 * radius }, centre);
        areas.filter(|area| area.is_in_group(group)).collect()
    }

    /// An area comes once for each of its shapes.
    pub fn areas_touching(
        &mut self,
        capsule: Capsule,
        centre: Vec3,
    ) -> impl Iterator<Item = Gd<Node>> + use<> {
        self.queries.aim(capsule, centre, Vec3::ZERO);
        let mut query = self.queries.shape.clone();
        let mut ask_for = |areas: bool, mask: u32| {
            query.set_collide_with_areas(areas);
            query.set_collide_with_bodies(!areas);
            query.set_collision_mask(mask);
        };
        ask_for(true, u32::MAX);
        let found = self.state.intersect_shape(&self.queries.shape);
        ask_for(false, self.queries.mask);
        colliders(found)
    }

    /// [`traversal_core::World::ghosts_met`].
    pub fn ghosts_met(&self) -> usize {
        self.queries.exceptions.bodies().count()
    }

    /// Asks again while the answer is a body that this one turns out to pass through.
    fn first_solid<T>(
        &mut self,
        ask: impl Fn(&mut Self) -> Option<T>,
        body_of: fn(&T) -> Rid,
    ) -> Option<T> {
        loop {
            let answer = ask(self)?;
            if !self.queries.exceptions.discover(body_of(&answer)) {
                return Some(answer);
            }
            self.queries.exclude();
        }
    }

    fn read_hit(&self, found: &VarDictionary, point_key: &Variant) -> Option<Hit> {
        if found.is_empty() {
            return None;
        }
        let keys = &self.queries.keys;
        let vector = |key| found.get_or_nil(key).try_to::<Vector3>().ok().map(ToCore::to_core);
        Some(Hit {
            point: vector(point_key)?,
            normal: vector(&keys.normal)?.try_normalize()?,
            body: found.get_or_nil(&keys.rid).try_to::<Rid>().ok()?.to_core(),
        })
    }
}

fn body_hit(hit: &Hit) -> Rid {
    hit.body.to_engine()
}

fn colliders(found: Array<VarDictionary>) -> impl Iterator<Item = Gd<Node>> {
    (0..found.len()).filter_map(move |index| found.at(index).get("collider")?.try_to().ok())
}
