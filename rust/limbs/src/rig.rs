//! The rapier bodies and joints, in the climb's own space: +Y is up and +Z out of the wall.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, Group, InteractionGroups, InteractionTestMode, PhysicsWorld,
    Pose, RigidBody, RigidBodyBuilder, RigidBodyHandle, RigidBodyType, RopeJointBuilder,
};

use crate::anatomy::{END_RADIUS, GRAVITY, LIMB_MASS, TORSO_HALF_AXIS, TORSO_MASS, TORSO_RADIUS};
use crate::stance::Stance;
use crate::{Limb, STEP, Shape, SolidId, Tuning};

/// Metres ahead that contacts are looked for, so that a fast hand does not pass through a thin wall.
const LOOK_AHEAD: f32 = 0.15;

/// Per second. The torso's own grows with its holds, as the muscles that steady it do.
const TORSO_DAMPING: [f32; 5] = [0.05, 0.1, 0.8, 3.0, 4.0];
const ROLL_DAMPING: f32 = 6.0;
const LIMB_DAMPING: f32 = 1.0;

/// N m with which a body on two holds or more rights itself from lying on its side, as a spring.
const RIGHTING: f32 = 90.0;

/// Clothes slide on a wall. More friction makes the torso stick where it brushes.
const FRICTION: f32 = 0.1;

/// The body's parts collide with the wall, and not with each other.
const BODY: InteractionGroups =
    InteractionGroups::new(Group::GROUP_1, Group::GROUP_2, InteractionTestMode::And);
const WALL: InteractionGroups =
    InteractionGroups::new(Group::GROUP_2, Group::GROUP_1, InteractionTestMode::And);

pub(crate) struct Rig {
    world: PhysicsWorld,
    torso: RigidBodyHandle,
    ends: [RigidBodyHandle; 4],
    solids: BTreeMap<SolidId, ColliderHandle>,
    /// The righting torque of the last step, in N m.
    righting: f32,
}

impl Rig {
    pub fn new(tuning: &Tuning, stance: Stance, anchors: &[Option<Vec3>; 4]) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vec3::NEG_Y * GRAVITY;
        world.integration_parameters.dt = STEP;
        let part = |at: Vec3| {
            RigidBodyBuilder::dynamic()
                .translation(at)
                .can_sleep(false)
                .soft_ccd_prediction(LOOK_AHEAD)
        };
        let skin = |shape: ColliderBuilder, mass| {
            shape.mass(mass).friction(FRICTION).collision_groups(BODY)
        };
        // The torso only rolls, so that it always faces the wall.
        let (torso, _) = world.insert(
            part(stance.centre)
                .rotation(Vec3::Z * stance.roll)
                .enabled_rotations(false, false, true)
                .angular_damping(ROLL_DAMPING),
            skin(ColliderBuilder::capsule_y(TORSO_HALF_AXIS, TORSO_RADIUS), TORSO_MASS),
        );
        let ends = Limb::ALL.map(|limb| {
            let length = tuning.length(limb);
            let at = anchors[limb as usize].unwrap_or(stance.root(limb) - Vec3::Y * length);
            let body = part(at).lock_rotations().linear_damping(LIMB_DAMPING);
            let (end, _) = world.insert(body, skin(ColliderBuilder::ball(END_RADIUS), LIMB_MASS));
            world.insert_impulse_joint(
                torso,
                end,
                RopeJointBuilder::new(length).local_anchor1(limb.root()),
            );
            end
        });
        Self { world, torso, ends, solids: BTreeMap::new(), righting: 0.0 }
    }

    pub fn step(&mut self, holds: usize) {
        self.world.bodies[self.torso].set_linear_damping(TORSO_DAMPING[holds]);
        self.righting = if holds >= 2 { RIGHTING } else { 0.0 };
        let torque = Vec3::NEG_Z * self.righting * self.stance().roll.sin();
        self.world.bodies[self.torso].reset_torques(false);
        self.world.bodies[self.torso].add_torque(torque, false);
        self.world.step();
    }

    pub fn torso(&self) -> &RigidBody {
        &self.world.bodies[self.torso]
    }

    pub fn rotation(&self) -> Quat {
        *self.torso().rotation()
    }

    pub fn stance(&self) -> Stance {
        let right = self.rotation() * Vec3::X;
        Stance { centre: self.torso().translation(), roll: right.y.atan2(right.x) }
    }

    pub fn root(&self, limb: Limb) -> Vec3 {
        self.torso().translation() + self.rotation() * limb.root()
    }

    pub fn end(&self, limb: Limb) -> &RigidBody {
        &self.world.bodies[self.ends[limb as usize]]
    }

    /// From the shoulder or hip to the hand or foot.
    pub fn reach(&self, limb: Limb) -> Vec3 {
        self.end(limb).translation() - self.root(limb)
    }

    /// A limb is kinematic on a hold, and dynamic off it.
    pub fn set_held(&mut self, limb: Limb, held: bool) {
        let end = self.end_mut(limb);
        end.reset_forces(false);
        end.set_body_type(
            if held { RigidBodyType::KinematicPositionBased } else { RigidBodyType::Dynamic },
            true,
        );
    }

    pub fn move_held(&mut self, limb: Limb, to: Vec3) {
        self.end_mut(limb).set_next_kinematic_translation(to);
    }

    pub fn pull(&mut self, limb: Limb, force: Vec3) {
        let end = self.end_mut(limb);
        end.reset_forces(false);
        end.add_force(force, true);
    }

    /// Takes a free limb back to `length`, where the joint has not managed to.
    pub fn shorten(&mut self, limb: Limb, length: f32) {
        let (to, velocity) =
            (self.root(limb) + self.reach(limb).clamp_length_max(length), self.torso().linvel());
        self.end_mut(limb).set_translation(to, true);
        self.end_mut(limb).set_linvel(velocity, true);
    }

    /// Kinetic and potential, in joules.
    pub fn energy(&self) -> f32 {
        let of = |part: &RigidBody, mass: f32| {
            mass * (part.linvel().length_squared() / 2.0 + GRAVITY * part.translation().y)
        };
        let inertia = self.torso().mass_properties().local_mprops.principal_inertia().max_element();
        let ends: f32 = Limb::ALL.map(|limb| of(self.end(limb), LIMB_MASS)).into_iter().sum();
        let spring = self.righting * (1.0 - self.stance().roll.cos());
        spring
            + ends
            + of(self.torso(), TORSO_MASS)
            + inertia * self.torso().angvel().length_squared() / 2.0
    }

    /// Of the fastest part, in m/s.
    pub fn top_speed(&self) -> f32 {
        let ends = Limb::ALL.map(|limb| self.end(limb).linvel().length());
        ends.into_iter().fold(self.torso().linvel().length(), f32::max)
    }

    pub fn add_solid(&mut self, id: SolidId, shape: Shape, pose: Pose) {
        self.remove_solid(id);
        if let Some(shape) = shape.build() {
            let collider = ColliderBuilder::new(shape)
                .position(pose)
                .friction(FRICTION)
                .collision_groups(WALL);
            self.solids.insert(id, self.world.insert_collider(collider, None));
        }
    }

    /// Whether that moved it.
    pub fn move_solid(&mut self, id: SolidId, pose: Pose) -> bool {
        let moved =
            self.solids.get(&id).filter(|&&solid| *self.world.colliders[solid].position() != pose);
        moved.is_some_and(|&solid| {
            self.world.colliders[solid].set_position(pose);
            true
        })
    }

    pub fn remove_solid(&mut self, id: SolidId) {
        if let Some(solid) = self.solids.remove(&id) {
            self.world.remove_collider(solid);
        }
    }

    fn end_mut(&mut self, limb: Limb) -> &mut RigidBody {
        &mut self.world.bodies[self.ends[limb as usize]]
    }
}
