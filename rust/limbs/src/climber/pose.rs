//! What there is to see, in world space.

use glam::{Affine3A, Quat, Vec3};

use super::{Climber, Outcome};
use crate::bend::Bend;
use crate::torso::TorsoPlace;
use crate::{HoldId, Limb, STEP, Tuning};

/// Radians that the neck turns from straight ahead. The eyes do the rest.
const MAX_HEAD_TURN: f32 = 1.2;

/// Seconds in which the head makes two thirds of its turn.
const HEAD_TIME: f32 = 0.12;

/// Metres that an elbow or a knee keeps from the rock.
const JOINT_RADIUS: f32 = 0.03;

impl Climber {
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// `None` while the climb goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Holds taken, other than the one that the limb had just left.
    pub fn move_count(&self) -> u32 {
        self.move_count
    }

    pub fn hold(&self, limb: Limb) -> Option<HoldId> {
        self.limbs[limb as usize].hold().map(|hold| hold.id)
    }

    /// The newtons with which the limb is being dragged.
    pub fn pull(&self, limb: Limb) -> f32 {
        self.limbs[limb as usize].pull
    }

    /// The hand or foot.
    pub fn end(&self, limb: Limb) -> Vec3 {
        self.to_world.transform_point3(self.rig.end(limb).translation())
    }

    /// The elbow or knee.
    pub fn joint(&self, limb: Limb) -> Vec3 {
        let offset =
            self.limbs[limb as usize].bend.joint(self.rig.reach(limb), self.tuning.length(limb));
        // A straight limb cannot bend round an arête, so there the joint is moved up it.
        let (root, joint) = (self.rig.root(limb), self.rig.root(limb) + offset);
        let rock = self.rig.surface_between(root, joint);
        self.to_world.transform_point3(rock.map_or(joint, |(place, _)| place))
    }

    /// The shoulder or hip.
    pub fn root(&self, limb: Limb) -> Vec3 {
        self.to_world.transform_point3(self.rig.root(limb))
    }

    /// Its +Y is toward the head, and its -Z toward the wall.
    pub fn torso(&self) -> Affine3A {
        self.to_world
            * Affine3A::from_rotation_translation(
                self.rig.rotation(),
                self.rig.torso().translation(),
            )
    }

    /// Its -Z is the face.
    pub fn head(&self) -> Affine3A {
        let gaze = self.gaze.normalize_or(Vec3::NEG_Z);
        let turn = Quat::from_rotation_y((-gaze.x).atan2(-gaze.z))
            * Quat::from_rotation_x(gaze.y.clamp(-1.0, 1.0).asin());
        self.torso() * Affine3A::from_rotation_translation(turn, self.tuning.head())
    }

    /// What the eyes look at: the limb that was last dragged.
    pub fn gaze_target(&self) -> Vec3 {
        self.end(self.active)
    }

    /// Of the torso.
    pub fn velocity(&self) -> Vec3 {
        self.to_world.transform_vector3(self.rig.torso().linvel())
    }

    /// Kinetic and potential, in joules.
    pub fn energy(&self) -> f32 {
        self.rig.energy()
    }

    /// The torso in its own space, and the way from there to the world.
    pub(crate) fn torso_place(&self) -> (TorsoPlace, Affine3A) {
        (self.rig.torso_place(), self.to_world)
    }

    pub(super) fn pose_for_show(&mut self) {
        for limb in Limb::ALL {
            let (rig, length) = (&self.rig, self.tuning.length(limb));
            let (root, reach) = (rig.root(limb), rig.reach(limb));
            let is_clear = |bend: Bend| {
                let joint = root + bend.joint(reach, length);
                !(rig.touches(joint, JOINT_RADIUS) || rig.surface_between(root, joint).is_some())
            };
            let natural = Bend::natural(limb, rig.rotation(), reach);
            self.limbs[limb as usize].bend.follow(natural, reach, is_clear);
        }
        self.gaze = self.gaze.lerp(self.way_to_look(), STEP / HEAD_TIME);
    }

    /// In the torso's space.
    fn way_to_look(&self) -> Vec3 {
        let target = self.rig.rotation().inverse()
            * (self.rig.end(self.active).translation() - self.rig.torso().translation());
        let way = target - self.tuning.head();
        // Always somewhat toward the wall, or a hand behind the head would spin it round.
        Vec3::NEG_Z.rotate_towards(way.with_z(way.z.min(-0.05)).normalize(), MAX_HEAD_TURN)
    }
}
