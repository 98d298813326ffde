//! The rapier bodies and joints, in the climb's own space: +Y is up and +Z out of the wall.

mod solids;

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};
use rapier3d::prelude::{
    ColliderBuilder, Group, InteractionGroups, InteractionTestMode, PhysicsWorld, RigidBody,
    RigidBodyBuilder, RigidBodyHandle, RigidBodyType, RopeJointBuilder,
};

use crate::anatomy::{END_RADIUS, GRAVITY, LIMB_MASS};
use crate::torso::TorsoPlace;
use crate::{Limb, STEP, SolidId, Tuning};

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
    tuning: Tuning,
    world: PhysicsWorld,
    torso: RigidBodyHandle,
    ends: [RigidBodyHandle; 4],
    solids: BTreeMap<SolidId, solids::Solid>,
    /// The righting torque of the last step, in N m.
    righting: f32,
}

impl Clone for Rig {
    fn clone(&self) -> Self {
        let world = PhysicsWorld {
            gravity: self.world.gravity,
            integration_parameters: self.world.integration_parameters,
            islands: self.world.islands.clone(),
            broad_phase: self.world.broad_phase.clone(),
            narrow_phase: self.world.narrow_phase.clone(),
            bodies: self.world.bodies.clone(),
            colliders: self.world.colliders.clone(),
            impulse_joints: self.world.impulse_joints.clone(),
            ..PhysicsWorld::new()
        };
        Self { world, solids: self.solids.clone(), ..*self }
    }
}

impl Rig {
    /// A limb that has no place in `ends` hangs straight down.
    pub fn new(tuning: &Tuning, torso_place: TorsoPlace, ends: [Option<Vec3>; 4]) -> Self {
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
        // The torso only rolls. It goes round a corner when the whole space is turned.
        let (torso, _) = world.insert(
            part(torso_place.centre)
                .rotation(Vec3::Z * torso_place.roll)
                .enabled_rotations(false, false, true)
                .angular_damping(ROLL_DAMPING),
            skin(
                ColliderBuilder::capsule_y(tuning.torso_half_axis(), tuning.torso_radius()),
                tuning.torso_mass(),
            ),
        );
        let ends = Limb::ALL.map(|limb| {
            let length = tuning.length(limb);
            let at =
                ends[limb as usize].unwrap_or(torso_place.root(tuning, limb) - Vec3::Y * length);
            let body = part(at).lock_rotations().linear_damping(LIMB_DAMPING);
            let (end, _) = world.insert(body, skin(ColliderBuilder::ball(END_RADIUS), LIMB_MASS));
            world.insert_impulse_joint(
                torso,
                end,
                RopeJointBuilder::new(length).local_anchor1(tuning.root(limb)),
            );
            end
        });
        Self { tuning: *tuning, world, torso, ends, solids: BTreeMap::new(), righting: 0.0 }
    }

    pub fn step(&mut self, holds: usize) {
        self.world.bodies[self.torso].set_linear_damping(TORSO_DAMPING[holds]);
        self.righting = if holds >= 2 { RIGHTING * self.bulk() } else { 0.0 };
        let torque = Vec3::NEG_Z * self.righting * self.torso_place().roll.sin();
        self.world.bodies[self.torso].reset_torques(false);
        self.world.bodies[self.torso].add_torque(torque, false);
        self.build_near_pieces();
        self.world.step();
    }

    /// The torso's inertia, as a share of the default one's.
    fn bulk(&self) -> f32 {
        self.tuning.torso_mass() / Tuning::DEFAULT.torso_mass() * self.tuning.scale().powi(2)
    }

    /// Takes all but the torso's pose into a turned space. `to_local` leads there from the world.
    pub fn turn(&mut self, change: Affine3A, to_local: Affine3A) {
        for limb in Limb::ALL {
            let end = self.end_mut(limb);
            end.set_translation(change.transform_point3(end.translation()), true);
        }
        self.set_motion(self.motion().map(|motion| change.transform_vector3(motion)), self.spin());
        self.place_solids(to_local);
    }

    /// The velocities of the four limbs and of the torso.
    pub fn motion(&self) -> [Vec3; 5] {
        self.parts().map(|part| self.world.bodies[part].linvel())
    }

    /// The torso's, in radians a second.
    pub fn spin(&self) -> f32 {
        self.torso().angvel().z
    }

    pub fn set_motion(&mut self, motion: [Vec3; 5], spin: f32) {
        for (part, velocity) in self.parts().into_iter().zip(motion) {
            self.world.bodies[part].set_linvel(velocity, true);
        }
        self.world.bodies[self.torso].set_angvel(Vec3::Z * spin, true);
    }

    fn parts(&self) -> [RigidBodyHandle; 5] {
        std::array::from_fn(|index| *self.ends.get(index).unwrap_or(&self.torso))
    }

    pub fn torso(&self) -> &RigidBody {
        &self.world.bodies[self.torso]
    }

    pub fn rotation(&self) -> Quat {
        *self.torso().rotation()
    }

    pub fn torso_place(&self) -> TorsoPlace {
        let right = self.rotation() * Vec3::X;
        TorsoPlace { centre: self.torso().translation(), roll: right.y.atan2(right.x) }
    }

    pub fn root(&self, limb: Limb) -> Vec3 {
        self.torso().translation() + self.rotation() * self.tuning.root(limb)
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
        let spring = self.righting * (1.0 - self.torso_place().roll.cos());
        spring
            + ends
            + of(self.torso(), self.tuning.torso_mass())
            + inertia * self.torso().angvel().length_squared() / 2.0
    }

    /// Of the fastest part, in m/s.
    pub fn top_speed(&self) -> f32 {
        let ends = Limb::ALL.map(|limb| self.end(limb).linvel().length());
        ends.into_iter().fold(self.torso().linvel().length(), f32::max)
    }

    fn end_mut(&mut self, limb: Limb) -> &mut RigidBody {
        &mut self.world.bodies[self.ends[limb as usize]]
    }
}
