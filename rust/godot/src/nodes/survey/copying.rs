//! Copies the level that a body collides with out of the engine.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use glam::{Affine3A, UVec3, Vec3};
use godot::classes::{
    Area3D, BoxShape3D, CollisionObject3D, PhysicsBody3D, PhysicsServer3D,
    PhysicsShapeQueryParameters3D, World3D,
};
use godot::prelude::*;
use traversal_core::level::form::Form;
use traversal_core::level::rails::{RailId, Volume};
use traversal_core::task::pause;
use traversal_nav::mechanism::without_scale;
use traversal_nav::replica::{Bounds, Level, Material, Part, Solid};

use crate::convert::{ToCore, ToEngine, node_of};
use crate::nodes::body::TraversalBody3D;
use crate::nodes::mechanism;
use crate::physics::exceptions::Exceptions;
use crate::physics::forms::form_of;
use crate::physics::motor::{Markup, is_character, shapes};
use crate::physics::{networks, space};

/// Metres between the middles of two queries.
const TILE: f32 = 48.0;

/// The most results of one query.
const RESULTS: usize = 128;

pub struct Copying {
    world: Gd<World3D>,
    tree: Gd<SceneTree>,
    mask: u32,
    markup: Markup,
    exceptions: Exceptions,
    bounds: Bounds,
    forms: HashMap<Rid, Option<Arc<Form>>>,
}

/// The node and its descendants that are of the type `T`.
fn family<T: Inherits<Node>>(node: &Gd<Node3D>) -> Vec<Gd<T>> {
    let below = node.find_children_ex("*").type_(&T::class_id().to_gstring()).owned(false).done();
    [node.clone().upcast::<Node>()]
        .into_iter()
        .chain(below.iter_shared())
        .filter_map(|it| it.try_cast().ok())
        .collect()
}

/// The colliders that move with each mechanism.
pub fn moving_parts(world: &Gd<World3D>) -> Vec<Gd<Node3D>> {
    let working = mechanism::all_in(world).into_iter().filter(|it| it.bind().problem().is_none());
    working.filter_map(|it| it.bind().part()).collect()
}

impl Copying {
    /// `body` says what counts, and `world` where to look.
    pub fn new(body: &Gd<TraversalBody3D>, world: Gd<World3D>, bounds: Bounds) -> Self {
        let (mut markup, mut exceptions) =
            (Markup::default(), Exceptions::of((body.instance_id(), body.get_rid())));
        body.bind().read_markup(&mut markup);
        exceptions.refresh(&mut body.clone().upcast::<PhysicsBody3D>());
        let (tree, mask) = (body.get_tree(), body.get_collision_mask());
        Self { world, tree, mask, markup, exceptions, bounds, forms: HashMap::new() }
    }

    /// It has to be run while the space is open to queries. The game may go on in its pauses.
    pub async fn level(mut self) -> Level {
        let (mut bodies, mut level, mut parts) =
            (self.bodies().await, Level::default(), HashMap::new());
        for mut mechanism in mechanism::all_in(&self.world) {
            let Some(node) = Some(&mechanism)
                .filter(|it| it.bind().problem().is_none())
                .and_then(|it| it.bind().part())
            else {
                continue;
            };
            let stops = mechanism.bind_mut().world_stops();
            let reach = Bounds::of(stops.iter().map(|stop| stop.translation.into())).grown(TILE);
            if reach.touches(self.bounds) && !parts.contains_key(&node.instance_id()) {
                // It may be outside the box just now.
                let own = family::<PhysicsBody3D>(&node)
                    .into_iter()
                    .filter(|it| it.get_collision_layer() & self.mask != 0);
                bodies.extend(own.map(|it| it.get_rid().to_u64()));
                parts.insert(node.instance_id(), level.parts.len());
                level.parts.push(Part { solids: Vec::new(), stops });
            }
        }
        for body in bodies.into_iter().map(Rid::new) {
            let mut owners =
                std::iter::successors(node_of(body.to_core()), |node| node.get_parent());
            match owners.find_map(|node| {
                Some((*parts.get(&node.instance_id())?, node.try_cast::<Node3D>().ok()?))
            }) {
                Some((index, part)) => {
                    let own = node_of(body.to_core())
                        .and_then(|it| it.try_cast::<Node3D>().ok())
                        .unwrap_or(part.clone());
                    let pose = without_scale(part.get_global_transform().to_core()).inverse()
                        * own.get_global_transform().to_core();
                    level.parts[index].solids.extend(self.solids(body, Some(pose)).await);
                }
                None => level.solids.extend(self.solids(body, None).await),
            }
            pause().await;
        }
        let is_in_box = |part: &Part| {
            let own =
                part.solids.iter().filter_map(|it| Some(Bounds::of_form(&it.form)?.moved(it.pose)));
            let own = own.fold(Bounds::default(), Bounds::with);
            part.stops
                .iter()
                .map(|stop| own.moved(*stop))
                .fold(Bounds::default(), Bounds::with)
                .touches(self.bounds)
        };
        level.parts.retain(is_in_box);
        self.add_markup(&mut level);
        level
    }

    /// Jolt finds a mesh only from a middle that is in front of it, so each tile is asked for from all its corners.
    async fn bodies(&self) -> BTreeSet<u64> {
        let counts = (self.bounds.size() / TILE).ceil().max(Vec3::ONE).min(Vec3::splat(32.0));
        let (tile, UVec3 { x, y, z }) = (self.bounds.size() / counts, counts.as_uvec3());
        let (mut query, mut shape, mut found) =
            (PhysicsShapeQueryParameters3D::new_gd(), BoxShape3D::new_gd(), BTreeSet::new());
        shape.set_size((2.0 * tile).to_engine());
        space::wait_for(shape.get_rid());
        query.set_shape(&shape);
        query.set_collision_mask(self.mask);
        for corner in (0..=x)
            .flat_map(|x| (0..=y).flat_map(move |y| (0..=z).map(move |z| UVec3::new(x, y, z))))
        {
            query.set_transform(Transform3D::new(
                Basis::IDENTITY,
                (self.bounds.low + corner.as_vec3() * tile).to_engine(),
            ));
            let mut here = BTreeSet::new();
            // One mesh can fill an answer, so it asks again without what it has found.
            while let Some(mut state) = self.world.get_direct_space_state() {
                query.set_exclude(&here.iter().copied().map(Rid::new).collect::<Array<Rid>>());
                let hits = state.intersect_shape_ex(&query).max_results(RESULTS as i32).done();
                here.extend(
                    hits.iter_shared()
                        .filter_map(|hit| Some(hit.get("rid")?.try_to::<Rid>().ok()?.to_u64())),
                );
                pause().await;
                if hits.len() < RESULTS {
                    break;
                }
            }
            found.append(&mut here);
        }
        found
    }

    /// With the body at `pose`, or else where the server has it.
    async fn solids(&mut self, body: Rid, pose: Option<Affine3A>) -> Vec<Solid> {
        let (mut server, id, mut solids) =
            (PhysicsServer3D::singleton(), body.to_core(), Vec::new());
        let Some(state) = server.body_get_direct_state(body) else { return solids };
        self.exceptions.discover(body);
        // Characters come and go, so they are no part of the level.
        if self.exceptions.bodies().any(|it| it == body)
            || (pose.is_none() && node_of(id).as_ref().is_some_and(is_character))
        {
            return solids;
        }
        let material = Material {
            is_climbable: self.markup.is_climbable(id),
            is_hookable: self.markup.is_hookable(id),
            is_climbing_surface: self.markup.is_climbing_surface(id),
        };
        let pose = pose.unwrap_or_else(|| {
            state.get_transform().to_core() * scale_left_out(body, state.get_transform())
        });
        for index in 0.. {
            if server.body_get_direct_state(body).is_none()
                || index >= server.body_get_shape_count(body)
            {
                break;
            }
            let owner = node_of(id).and_then(|it| it.try_cast::<CollisionObject3D>().ok());
            let is_off =
                owner.is_some_and(|it| it.is_shape_owner_disabled(it.shape_find_owner(index)));
            let pose = pose * server.body_get_shape_transform(body, index).to_core();
            let form = self.form(server.body_get_shape(body, index)).filter(|_| !is_off);
            solids.extend(form.map(|form| Solid { form, pose, material }));
            pause().await;
        }
        solids
    }

    fn form(&mut self, shape: Rid) -> Option<Arc<Form>> {
        self.forms.entry(shape).or_insert_with(|| form_of(shape).map(Arc::new)).clone()
    }

    fn areas(&self, group: &StringName) -> Vec<Gd<Area3D>> {
        let nodes = self.tree.get_nodes_in_group(group);
        let areas = nodes.iter_shared().filter_map(|node| node.try_cast::<Area3D>().ok());
        areas
            .filter(|area| {
                area.get_world_3d().as_ref() == Some(&self.world) && area.get_collision_layer() != 0
            })
            .collect()
    }

    fn add_markup(&mut self, level: &mut Level) {
        level.network = networks::read(self.world.get_space(), Clone::clone).unwrap_or_default();
        for (shape, pose) in
            self.areas(&self.markup.water_group).iter().flat_map(|area| shapes::of(area))
        {
            level.water.extend(self.form(shape.get_rid()).map(|form| Solid {
                form,
                pose,
                material: Material::PLAIN,
            }));
        }
        for area in self.areas(&self.markup.ladder_group) {
            let id = RailId(area.instance_id().to_core().0);
            level.ladder_volumes.extend(shapes::box_round(&area).map(|it| (id, Volume(it))));
        }
    }
}

/// Jolt reports a body's transform without its node's scale, which it applies all the same.
fn scale_left_out(body: Rid, reported: Transform3D) -> Affine3A {
    let node = node_of(body.to_core())
        .and_then(|it| it.try_cast::<Node3D>().ok())
        .filter(|it| it.is_inside_tree());
    let lengths = |basis: Basis| {
        Vec3::new(basis.col_a().length(), basis.col_b().length(), basis.col_c().length())
    };
    let scale =
        node.map_or(Vec3::ONE, |it| lengths(it.get_global_basis()) / lengths(reported.basis));
    Affine3A::from_scale(scale)
}
