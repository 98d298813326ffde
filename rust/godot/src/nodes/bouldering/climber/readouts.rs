//! Where each part of the climber is.

use godot::prelude::*;
use traversal_limbs::{Climber, Limb};

use super::LimbClimber3D;
use crate::convert::ToEngine;
use crate::nodes::climb_point::ClimbPoint3D;

#[godot_api(secondary)]
impl LimbClimber3D {
    /// The hold that the limb is on, or null.
    #[func]
    fn get_hold(&self, limb: i64) -> Option<Gd<ClimbPoint3D>> {
        self.read(limb, Climber::hold)?.to_engine()
    }

    /// The hand or foot.
    #[func]
    fn get_limb_position(&self, limb: i64) -> Vector3 {
        self.read(limb, Climber::end).to_engine()
    }

    /// The elbow or knee.
    #[func]
    fn get_joint_position(&self, limb: i64) -> Vector3 {
        self.read(limb, Climber::joint).to_engine()
    }

    /// The shoulder or hip.
    #[func]
    fn get_root_position(&self, limb: i64) -> Vector3 {
        self.read(limb, Climber::root).to_engine()
    }

    /// The middle of the torso, with +Y toward the head and -Z toward the wall.
    #[func]
    fn get_torso_transform(&self) -> Transform3D {
        self.climber().map(Climber::torso).unwrap_or_default().to_engine()
    }

    /// The middle of the head, whose -Z turns toward the limb that was last dragged.
    #[func]
    fn get_head_transform(&self) -> Transform3D {
        self.climber().map(Climber::head).unwrap_or_default().to_engine()
    }

    /// What the eyes look at: the limb that was last dragged.
    #[func]
    fn get_gaze_target(&self) -> Vector3 {
        self.climber().map(Climber::gaze_target).unwrap_or_default().to_engine()
    }
}

impl LimbClimber3D {
    fn read<T: Default>(&self, limb: i64, read: impl FnOnce(&Climber, Limb) -> T) -> T {
        self.limb(limb)
            .zip(self.climber())
            .map(|(limb, climber)| read(climber, limb))
            .unwrap_or_default()
    }
}
