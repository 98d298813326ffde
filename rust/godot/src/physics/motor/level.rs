//! The level, as the core asks about it.

use glam::{Affine3A, Vec2, Vec3};
use godot::classes::Area3D;
use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use traversal_core::level::network::{Grip, GripId, Link};
use traversal_core::level::rails::{Rail, RailId, Volume};
use traversal_core::{
    BodyId, Capsule, Hit, Holder, LooseBody, LooseForm, Motor, Plan, Sweep, World,
};

use super::Mark;
use super::{GodotMotor, loose, shapes};
use crate::convert::rigid_pose;
use crate::convert::{ToCore, ToEngine, object_of};
use crate::{physics::monitors, physics::networks};

impl GodotMotor<'_> {
    fn mark(&mut self, capsule: Option<Capsule>, from: Vec3, to: Vec3, blocked: bool) {
        monitors::count_query();
        if let Some(marks) = &mut self.marks {
            marks.push(Mark { capsule, from, to, blocked });
        }
    }
}

impl World for GodotMotor<'_> {
    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        let hit = self.space.ray(from, to);
        self.mark(None, from, hit.map_or(to, |hit| hit.point), hit.is_some());
        hit
    }

    fn overlaps(&mut self, capsule: Capsule, centre: Vec3) -> bool {
        let overlaps = self.space.overlaps(capsule, centre);
        self.mark(Some(capsule), centre, centre, overlaps);
        overlaps
    }

    fn contact(&mut self, capsule: Capsule, centre: Vec3) -> Option<Hit> {
        let hit = self.space.contact(capsule, centre);
        self.mark(Some(capsule), centre, centre, hit.is_some());
        hit
    }

    fn sweep(&mut self, capsule: Capsule, centre: Vec3, motion: Vec3) -> Option<Sweep> {
        let sweep = self.space.sweep(capsule, centre, motion);
        self.mark(
            Some(capsule),
            centre,
            centre + motion * sweep.map_or(1.0, |sweep| sweep.clear),
            sweep.is_some(),
        );
        sweep
    }

    /// Read from the server, which an AnimatableBody3D's node can be a tick ahead of.
    fn pose(&mut self, body: BodyId) -> Option<Affine3A> {
        let state = self.space.state_of(body)?;
        Some(state.get_transform().to_core())
    }

    /// A node tells the server of its move only at the end of the frame.
    fn catch_up(&mut self, body: BodyId) {
        let node = object_of(body).and_then(|it| it.try_cast::<Node3D>().ok());
        if let Some(mut node) = node.filter(|node| node.is_inside_tree()) {
            node.force_update_transform();
            self.refresh();
        }
    }

    fn ghosts_met(&self) -> usize {
        self.space.ghosts_met()
    }

    fn velocity_at(&mut self, body: BodyId, point: Vec3) -> Vec3 {
        self.space.state_of(body).map_or(Vec3::ZERO, |state| {
            state
                .get_velocity_at_local_position(point.to_engine() - state.get_transform().origin)
                .to_core()
        })
    }

    fn centre_of_mass(&mut self, body: BodyId) -> Option<Vec3> {
        let state = self.space.state_of(body)?;
        Some((state.get_transform().origin + state.get_center_of_mass()).to_core())
    }

    fn is_climbable(&mut self, body: BodyId) -> bool {
        self.markup.is_climbable(body)
    }

    fn loose_body(&mut self, body: BodyId) -> Option<LooseBody> {
        loose::body(body)
    }

    fn loose_form(&mut self, body: BodyId) -> Option<LooseForm> {
        loose::form(body, self.up)
    }

    fn loose_bodies_near(&mut self, centre: Vec3, radius: f32) -> Vec<BodyId> {
        let near = self.space.bodies_near(centre, radius).into_iter().map(ToCore::to_core);
        near.filter(|it| loose::body(*it).is_some()).collect()
    }

    fn mobility(&mut self, body: BodyId, point: Vec3, way: Vec3) -> f32 {
        self.space.state_of(body).map_or(0.0, |state| {
            let centre = state.get_transform().origin + state.get_center_of_mass();
            let lever = (point.to_engine() - centre).cross(way.to_engine());
            state.get_inverse_mass() + lever.dot(state.get_inverse_inertia_tensor() * lever)
        })
    }

    fn body_under(&mut self, holder: Holder) -> Option<BodyId> {
        let node: Gd<Node> = match holder {
            Holder::Grip(id) => id.to_engine()?.upcast(),
            Holder::Rail(id) => id.to_engine()?.upcast(),
        };
        let mut parents = std::iter::successors(node.get_parent(), |it| it.get_parent());
        parents.find_map(|it| it.try_cast::<PhysicsBody3D>().ok()).map(|it| it.get_rid().to_core())
    }

    fn is_hookable(&mut self, body: BodyId) -> bool {
        self.markup.is_hookable(body)
    }

    /// A parent that has moved in this frame has not told its points yet, so this one is asked.
    fn grip(&mut self, id: GripId) -> Option<Grip> {
        let grip = networks::read(self.space.rid(), |network| network.grip(id))??;
        Some(Grip { pose: id.to_engine()?.get_global_transform().to_core(), ..grip })
    }

    fn grips_near(&mut self, centre: Vec3, radius: f32) -> Vec<GripId> {
        networks::read(self.space.rid(), |network| {
            network.near(centre, radius).map(|(id, _)| id).collect()
        })
        .unwrap_or_default()
    }

    fn way_toward(&mut self, from: GripId, input: Vec2) -> Option<Link> {
        networks::read(self.space.rid(), |network| network.way_toward(from, input))?
    }

    /// As with a grip, the node is asked where it is.
    fn rail(&mut self, id: RailId) -> Option<Rail> {
        let mut rail = networks::read(self.space.rid(), |network| network.rails.get(id).cloned())??;
        rail.pose = rigid_pose(&*id.to_engine()?)?.to_core();
        Some(rail)
    }

    fn rails_near(&mut self, centre: Vec3, radius: f32) -> Vec<RailId> {
        networks::read(self.space.rid(), |network| network.rails.near(centre, radius))
            .unwrap_or_default()
    }

    fn ladder_volume(&mut self, id: RailId) -> Option<Volume> {
        let area = id.to_engine()?.try_cast::<Area3D>().ok()?;
        (area.is_inside_tree() && area.is_in_group(&self.markup.ladder_group))
            .then(|| shapes::box_round(&area).map(Volume))?
    }

    fn ladder_volumes_near(&mut self, centre: Vec3, radius: f32) -> Vec<RailId> {
        let areas =
            self.in_tree.then(|| self.space.areas_near(centre, radius, &self.markup.ladder_group));
        areas.into_iter().flatten().map(|area| RailId(area.instance_id().to_core().0)).collect()
    }

    fn is_climbing_surface(&mut self, body: BodyId) -> bool {
        self.markup.is_climbing_surface(body)
    }

    fn is_water(&mut self, point: Vec3) -> bool {
        self.in_tree && self.space.is_in_area(point, &self.markup.water_group)
    }

    fn vetoes(&mut self, plan: &Plan) -> bool {
        let Some(veto) = self.markup.veto.as_ref().filter(|_| self.in_tree) else {
            return !self.in_tree;
        };
        let vetoed = veto(plan);
        self.refresh();
        vetoed || !self.in_tree
    }
}
