//! A rapier3d level with all that the moves use: grips, rails, water, and floors that carry the body.

use glam::{Affine3A, Vec2, Vec3};
use rapier3d::prelude::{Collider, RigidBody};

use super::{RapierMotor, handle_of};
use crate::network::{Grip, GripId, Link, Network};
use crate::rails::{Rail, RailId};
use crate::{BodyId, Capsule, Hit, Motor, Slid, Sweep, World};

/// A [`RapierMotor`] that also knows how the level is marked and how its bodies move. Step the
/// physics before each tick.
pub struct RapierScene<'a> {
    pub motor: RapierMotor<'a>,
    pub network: &'a Network,
    /// Volumes that are no part of the physics world.
    pub water: &'a [Collider],
}

impl RapierScene<'_> {
    fn rigid_body(&self, body: BodyId) -> Option<&RigidBody> {
        let level = &self.motor.level;
        let parent = level.colliders.get(handle_of(body))?.parent()?;
        level.bodies.get(parent)
    }

    fn material_velocity(&self, body: BodyId, point: Vec3) -> Option<Vec3> {
        Some(self.rigid_body(body)?.velocity_at_point(point))
    }
}

impl World for RapierScene<'_> {
    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.motor.ray(from, to)
    }

    fn overlaps(&mut self, capsule: Capsule, centre: Vec3) -> bool {
        self.motor.overlaps(capsule, centre)
    }

    fn contact(&mut self, capsule: Capsule, centre: Vec3) -> Option<Hit> {
        self.motor.contact(capsule, centre)
    }

    fn sweep(&mut self, capsule: Capsule, centre: Vec3, motion: Vec3) -> Option<Sweep> {
        self.motor.sweep(capsule, centre, motion)
    }

    fn pose(&mut self, body: BodyId) -> Option<Affine3A> {
        self.motor.pose(body)
    }

    fn velocity_at(&mut self, body: BodyId, point: Vec3) -> Vec3 {
        self.material_velocity(body, point).unwrap_or_default()
    }

    fn centre_of_mass(&mut self, body: BodyId) -> Option<Vec3> {
        Some(self.rigid_body(body)?.center_of_mass())
    }

    fn grip(&mut self, id: GripId) -> Option<Grip> {
        self.network.grip(id)
    }

    fn grips_near(&mut self, centre: Vec3, radius: f32) -> Vec<GripId> {
        self.network.near(centre, radius).map(|(id, _)| id).collect()
    }

    fn way_toward(&mut self, from: GripId, input: Vec2) -> Option<Link> {
        self.network.way_toward(from, input)
    }

    fn rail(&mut self, id: RailId) -> Option<Rail> {
        self.network.rails.get(id).cloned()
    }

    fn rails_near(&mut self, centre: Vec3, radius: f32) -> Vec<RailId> {
        self.network.rails.near(centre, radius)
    }

    fn is_water(&mut self, point: Vec3) -> bool {
        self.water.iter().any(|volume| volume.shape().contains_point(volume.position(), point))
    }
}

impl Motor for RapierScene<'_> {
    fn feet(&self) -> Vec3 {
        self.motor.feet()
    }

    fn velocity(&self) -> Vec3 {
        self.motor.velocity()
    }

    fn set_velocity(&mut self, velocity: Vec3) {
        self.motor.set_velocity(velocity);
    }

    fn floor(&self) -> Option<Vec3> {
        self.motor.floor()
    }

    fn floor_velocity(&self) -> Vec3 {
        let floor = self.motor.body.floor;
        floor.and_then(|(_, base)| self.material_velocity(base, self.feet())).unwrap_or_default()
    }

    /// As in Godot, a body that leaves its floor keeps the floor's velocity.
    fn slide(&mut self, velocity: Vec3, delta: f32) -> Slid {
        let floor_velocity = self.floor_velocity();
        let carried = floor_velocity * delta;
        self.motor.body.feet += carried;
        let slid = self.slide_uncarried(velocity, delta);
        let kept = if self.is_on_floor() { Vec3::ZERO } else { floor_velocity };
        Slid { velocity: slid.velocity + kept, carried, wall: slid.wall }
    }

    fn can_slide_uncarried(&self) -> bool {
        true
    }

    fn slide_uncarried(&mut self, velocity: Vec3, delta: f32) -> Slid {
        // With no time, rapier's controller adds no carry of its own.
        self.motor.shift(velocity, delta, 0.0)
    }

    fn place(&mut self, feet: Vec3) {
        self.motor.place(feet);
    }

    fn settle(&mut self, max_angle: f32) {
        self.motor.settle(max_angle);
    }

    fn lift_off(&mut self) {
        self.motor.lift_off();
    }

    fn set_height(&mut self, height: f32) {
        self.motor.set_height(height);
    }
}
