//! Where the hands and feet of a hanging body belong.

use glam::{Affine3A, Vec3};

use super::grasp::Grasp;
use super::travel::Travel;
use crate::level::holds::Frame;
use crate::level::probe::Probe;
use crate::math::spring::smoothstep;
use crate::{LimbTarget, Phase};

/// Where a braced foot is, in radii: beside the axis, above the capsule's foot, and at most this far ahead.
const FOOT_RADII: Vec3 = Vec3::new(0.45, 0.9, 2.0);

/// Seconds in which a foot goes onto a wall, or off it.
const BRACE_TIME: f32 = 0.15;

/// The shares of a travel at which a hand starts to leave, is half way, and has arrived.
const LEADING: [f32; 3] = [0.0, 0.25, 0.6];
const TRAILING: [f32; 3] = [0.25, 0.6, 1.0];
const TOGETHER: [f32; 3] = [0.0, 0.3, 1.0];

/// A hand's target is always on a hold. It changes hold while its weight is zero.
pub(super) fn hands(frame: &Frame, grasp: &Grasp, travel: Option<&Travel>) -> [LimbTarget; 2] {
    [-1.0, 1.0].map(|side| {
        let Some(travel) = travel else {
            return grasp.hand(frame, side);
        };
        let time = travel.progress();
        let Some((_, from)) = &travel.from else {
            return LimbTarget { pose: frame.hand(side), weight: smoothstep(time) };
        };
        let leads = (from.to_local(frame.point).x >= 0.0) == (side > 0.0);
        let [leave, halfway, arrive] = match travel.phase {
            Phase::Leap => TOGETHER,
            _ if leads => LEADING,
            _ => TRAILING,
        };
        if time < halfway {
            let LimbTarget { pose, weight } = grasp.hand(from, side);
            LimbTarget {
                pose,
                weight: weight * (1.0 - smoothstep((time - leave) / (halfway - leave))),
            }
        } else {
            LimbTarget {
                pose: frame.hand(side),
                weight: smoothstep((time - halfway) / (arrive - halfway)),
            }
        }
    })
}

/// Moves `targets` onto the wall in front of `feet`, and says whether both feet have one.
pub(super) fn brace(
    probe: &mut Probe,
    frame: &Frame,
    feet: Vec3,
    targets: &mut [LimbTarget; 2],
    planted: bool,
    delta: f32,
) -> bool {
    let size = FOOT_RADII * probe.tuning.radius;
    let walls = [-1.0, 1.0].map(|side| {
        probe.ray(
            feet + frame.basis * Vec3::new(side * size.x, size.y, 0.0),
            -frame.outward * size.z,
        )
    });
    let braced = walls.iter().all(Option::is_some);
    for (target, wall) in targets.iter_mut().zip(walls) {
        target.pose = wall
            .map_or(target.pose, |wall| Affine3A::from_mat3_translation(frame.basis, wall.point));
        target.weight = (target.weight
            + if braced && planted { delta } else { -delta } / BRACE_TIME)
            .clamp(0.0, 1.0);
    }
    braced
}
