//! Draws a rail that has `show_rail` on.

use glam::Vec3;
use godot::classes::{IMultiMeshInstance3D, MultiMeshInstance3D, PhysicsRayQueryParameters3D};
use godot::init::is_editor_hint;
use godot::prelude::*;
use traversal_core::level::cord::Cord;
use traversal_core::level::rails::{Rail, RailKind};
use traversal_core::{BodyId, Hit};

use super::ClimbRail3D;
use crate::convert::{ToCore, ToEngine};
use crate::draw::{lines, tubes};
use crate::nodes::body::TraversalBody3D;
use crate::physics::space::is_open_to_queries;

/// In m/s².
const GRAVITY: f32 = 9.8;

/// After the body's figure and cameras.
const PRIORITY: i32 = 101;

/// A hidden child of the rail.
#[derive(GodotClass)]
#[class(tool, init, internal, base = MultiMeshInstance3D)]
pub struct ClimbRailLook {
    pub is_stale: bool,
    /// Only a rope in a running game has one.
    cord: Option<Cord>,
    base: Base<MultiMeshInstance3D>,
}

#[godot_api]
impl IMultiMeshInstance3D for ClimbRailLook {
    fn process(&mut self, delta: f64) {
        let Some(Ok(node)) = self.base().get_parent().map(Gd::try_cast::<ClimbRail3D>) else {
            return;
        };
        let rail = node.bind().rail().filter(|_| node.bind().show_rail);
        if std::mem::take(&mut self.is_stale) {
            let rope = rail.as_ref().filter(|it| it.kind == RailKind::Rope && !is_editor_hint());
            self.cord =
                rope.map(|rope| Cord::new(rope.length(), |distance| rope.point_at(distance)));
            let is_free = self.cord.is_some();
            tubes::set_free(&mut self.base_mut(), is_free);
        }
        let ends = match &rail {
            Some(rope) if self.cord.is_some() => self.sway(&node, rope, delta as f32),
            _ => {
                self.base_mut().set_process(false);
                Some(rail.as_ref().map(Rail::tubes).unwrap_or_default())
            }
        };
        if let Some(ends) = ends {
            let (radius, material) =
                (rail.map_or(0.0, |it| it.tube_radius()), node.bind().rail_material.clone());
            tubes::show(&mut self.base_mut(), &ends, radius, material.as_ref());
        }
    }
}

impl ClimbRailLook {
    pub fn create() -> Gd<Self> {
        let mut look = Self::new_alloc();
        tubes::set_up(look.upcast_mut());
        look.set_process_priority(PRIORITY);
        look
    }

    /// `None` while the rope is at rest.
    fn sway(&mut self, node: &Gd<ClimbRail3D>, rope: &Rail, delta: f32) -> Option<Vec<[Vec3; 2]>> {
        let (holder, id) = (node.bind().holder, node.bind().id());
        let holder = holder.and_then(|it| Gd::<TraversalBody3D>::try_from_instance_id(it).ok());
        let held = holder.as_ref().filter(|it| it.bind().status.report.rail == Some(id));
        let held = held.map_or_else(|| vec![rope.point_at(0.0)], |it| it.bind().line_points());
        let (world, mut query) = (self.base().get_world_3d()?, None);
        // It lies on what its last holder would, and one that has never been held hangs through anything.
        let ray = |from: Vec3, to: Vec3| {
            let holder = holder.as_ref().filter(|_| from != to && is_open_to_queries())?;
            let query = query.get_or_insert_with(|| {
                let mut query = PhysicsRayQueryParameters3D::new_gd();
                query.set_collision_mask(holder.get_collision_mask());
                query.set_exclude(&array![holder.get_rid()]);
                query
            });
            query.set_from(from.to_engine());
            query.set_to(to.to_engine());
            let found = world.get_direct_space_state()?.intersect_ray(&*query);
            let [point, normal] =
                ["position", "normal"].map(|key| found.get(key)?.try_to::<Vector3>().ok());
            Some(Hit { point: point?.to_core(), normal: normal?.to_core(), body: BodyId(0) })
        };
        let (cord, down) = (self.cord.as_mut()?, rope.point_at(rope.length()) - rope.point_at(0.0));
        let down = holder.as_ref().map_or(down, |it| -it.get_up_direction().to_core());
        let has_moved = cord.sway(&held, down.normalize_or(Vec3::NEG_Y) * GRAVITY, delta, ray);
        has_moved.then(|| lines::through(cord.points().iter().copied()))
    }
}
