//! Which way the elbows and knees point. They are only for show.

use std::f32::consts::PI;

use glam::{Quat, Vec3};
use traversal_core::math::two_bone;

use crate::{Limb, STEP};

/// Where a right elbow and a right knee would like to point, in the torso's space: out to the side,
/// with elbows down and away from the wall, and knees up and toward it.
const ELBOW: Vec3 = Vec3::new(0.75, -0.55, 0.35);
const KNEE: Vec3 = Vec3::new(0.85, 0.45, -0.1);

/// Radians a second at which a joint swings round its limb. No fixed rule for the bend is
/// continuous in every direction, so it is kept and only eased toward the natural one.
const SWING_RATE: f32 = 5.0;

/// The same, out of the rock.
const ESCAPE_RATE: f32 = 20.0;

/// The unit vector along which a limb's middle joint stands out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bend(pub Vec3);

impl Bend {
    /// `reach` is from the shoulder or hip to the hand or foot.
    pub fn natural(limb: Limb, torso: Quat, reach: Vec3) -> Self {
        let pole = torso * limb.mirror(if limb.is_hand() { ELBOW } else { KNEE });
        Self(across(pole, reach).unwrap_or(torso * Vec3::Z))
    }

    /// Eases toward the natural bend, as far as `is_clear` allows.
    pub fn follow(&mut self, natural: Self, reach: Vec3, is_clear: impl Fn(Self) -> bool) {
        let kept = across(self.0, reach).unwrap_or(natural.0);
        let axis = reach.normalize_or(kept.any_orthonormal_vector());
        let swung = |angle: f32| Self(Quat::from_axis_angle(axis, angle) * kept);
        let wanted = kept.cross(natural.0).dot(axis).atan2(kept.dot(natural.0));
        let (most, eased) =
            (SWING_RATE * STEP, wanted.clamp(-SWING_RATE * STEP, SWING_RATE * STEP));
        let ways_out =
            (1..=(PI / most) as u32).flat_map(|count| [most, -most].map(|it| it * count as f32));
        let angle = [eased, 0.0].into_iter().chain(ways_out).find(|angle| is_clear(swung(*angle)));
        *self = swung(angle.unwrap_or(0.0).clamp(-ESCAPE_RATE * STEP, ESCAPE_RATE * STEP));
    }

    /// From the shoulder or hip to the joint, for two bones of half of `length` each.
    pub fn joint(self, reach: Vec3, length: f32) -> Vec3 {
        two_bone::middle_joint([length / 2.0; 2], reach, self.0)
    }
}

fn across(vector: Vec3, reach: Vec3) -> Option<Vec3> {
    vector.reject_from_normalized(reach.normalize_or_zero()).try_normalize()
}
