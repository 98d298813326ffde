//! Two-bone IK for the elbows and knees, which are only for show.

use glam::{Quat, Vec3};

use crate::Limb;

/// Where a right elbow and a right knee would like to point, in the torso's space: out to the side,
/// with elbows down and away from the wall, and knees up and toward it.
const ELBOW: Vec3 = Vec3::new(0.75, -0.55, 0.35);
const KNEE: Vec3 = Vec3::new(0.85, 0.45, -0.1);

/// Radians a second at which a joint swings round its limb. No fixed rule for the bend is
/// continuous in every direction, so it is kept and only eased toward the natural one.
const SWING_RATE: f32 = 5.0;

/// The unit vector along which a limb's middle joint stands out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bend(Vec3);

impl Bend {
    /// `reach` is from the shoulder or hip to the hand or foot.
    pub fn natural(limb: Limb, torso: Quat, reach: Vec3) -> Self {
        let pole = torso * limb.mirror(if limb.is_hand() { ELBOW } else { KNEE });
        Self(across(pole, reach).unwrap_or(torso * Vec3::Z))
    }

    pub fn follow(&mut self, limb: Limb, torso: Quat, reach: Vec3, delta: f32) {
        let natural = Self::natural(limb, torso, reach).0;
        let kept = across(self.0, reach).unwrap_or(natural);
        let axis = reach.normalize_or(kept.any_orthonormal_vector());
        let angle = kept.cross(natural).dot(axis).atan2(kept.dot(natural));
        self.0 = Quat::from_axis_angle(axis, angle.clamp(-SWING_RATE * delta, SWING_RATE * delta))
            * kept;
    }

    /// From the shoulder or hip to the joint, for two bones of half of `length` each.
    pub fn joint(self, reach: Vec3, length: f32) -> Vec3 {
        (reach + self.0 * (length * length - reach.length_squared()).max(0.0).sqrt()) / 2.0
    }
}

fn across(vector: Vec3, reach: Vec3) -> Option<Vec3> {
    vector.reject_from_normalized(reach.normalize_or_zero()).try_normalize()
}
