//! Feeling along an unmarked ledge.

use glam::{Affine3A, Vec3};

use super::{Frame, Hold};
use crate::Hit;
use crate::level::probe::Probe;

/// How far under the top its face is read, in skins: thin slabs have one, and Jolt's rounding does not reach a ray.
const FACE_DEPTH_SKINS: f32 = 0.75;

/// How far round a corner the hands go, in radii.
const ROUND_CORNER_RADII: f32 = 1.2;

/// One over the sine of the shallowest inside bend that is turned as a corner (10 degrees).
const SHALLOWEST_BEND: f32 = 5.8;

/// Degrees of the outside bends that are tried. Each finds those near it too.
const OUTSIDE_BENDS: [f32; 4] = [90.0, 65.0, 45.0, 25.0];

/// What lies along a ledge.
pub(crate) enum Ahead {
    Edge(Hold, Frame),
    /// Round a corner.
    Corner(Hold, Frame),
}

/// The real edge near `guess`, on a face that looks roughly along `outward`.
pub(crate) fn edge_near(probe: &mut Probe, guess: Vec3, outward: Vec3) -> Option<(Hold, Frame)> {
    let (tuning, up) = (probe.tuning, probe.up);
    let span = tuning.radius * 0.7;
    let is_top = |hit: &Hit| tuning.is_walkable(hit.normal) || tuning.is_skidded(hit.normal);
    // The second try gets past a bevel.
    let top = [tuning.skin() * 1.5, tuning.min_tread()]
        .into_iter()
        .find_map(|inset| probe.ground(guess - outward * inset, span, span).filter(is_top))?;
    let under_top = top.point - up.by(FACE_DEPTH_SKINS * tuning.skin());
    let slope = outward.reject_from_normalized(top.normal).normalize_or(outward);
    let face = probe.ray(under_top + slope * tuning.radius, -slope * tuning.radius)?;
    let is_same_slope = tuning.is_skidded(top.normal) && tuning.is_skidded(face.normal);
    let outward = up.heading(face.normal).filter(|_| {
        !(tuning.is_firm(face.normal) || is_same_slope) && probe.world.is_climbable(top.body)
    })?;
    let edge = face.point + up.by(FACE_DEPTH_SKINS * tuning.skin());
    Hold::Ledge(top.body, Affine3A::IDENTITY).moved_to(
        probe,
        edge,
        top.normal.cross(outward).normalize(),
        outward,
    )
}

/// The hold that is a `share` of the way from `frame` to `hold`, which is at `next`.
pub(crate) fn toward(
    probe: &mut Probe,
    frame: &Frame,
    hold: Hold,
    next: &Frame,
    share: f32,
) -> Option<(Hold, Frame)> {
    let outward = frame.outward.lerp(next.outward, share).try_normalize()?;
    let along = frame.half_span.lerp(next.half_span, share).reject_from_normalized(outward);
    hold.moved_to(probe, frame.point.lerp(next.point, share), along.try_normalize()?, outward)
}

/// The hold `distance` metres to the right, or to the left if that is negative.
pub(crate) fn ahead(probe: &mut Probe, frame: &Frame, feet: Vec3, distance: f32) -> Option<Ahead> {
    let tuning = probe.tuning;
    let hand = frame.half_span * distance.signum();
    let side = hand.normalize_or_zero();
    let next = frame.point + side * distance.abs();
    let level = probe.up.heading(side)?;
    let round = ROUND_CORNER_RADII * tuning.radius;

    let under_edge =
        probe.up.level_with(feet, frame.point) - probe.up.by(FACE_DEPTH_SKINS * tuning.skin());
    // A wall at a shallow angle is beside the body long before it is straight ahead.
    let room = tuning.radius + 2.0 * tuning.skin() + distance.abs();
    let wall = probe.ray(under_edge, level * room * SHALLOWEST_BEND);
    let wall = wall.and_then(|wall| Some((wall.point, probe.up.heading(wall.normal)?)));
    if let Some((point, outward)) = wall
        && let gap = (under_edge - point).dot(outward)
        && let to_corner = (point - frame.point).dot(outward) / level.dot(outward)
        && (gap <= room || to_corner <= hand.length() + distance.abs() + tuning.skin())
    {
        // Beside the body, and far enough along the new wall for both hands to be on it.
        let onward = probe.up.right_of(-outward) * distance.signum();
        let corner = frame.point + level * to_corner;
        let past_corner = (under_edge - corner).dot(onward).max(0.0);
        let beside = corner + onward * (past_corner + onward.dot(hand).max(tuning.skin()));
        if let Some((hold, frame)) = edge_near(probe, beside, outward) {
            return Some(Ahead::Corner(hold, frame));
        } else if point.distance(under_edge) <= room {
            return None;
        }
    }
    if edge_near(probe, next + hand, frame.outward).is_some() {
        return edge_near(probe, next, frame.outward).map(|(hold, frame)| Ahead::Edge(hold, frame));
    }
    OUTSIDE_BENDS.into_iter().find_map(|degrees: f32| {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let outward = frame.outward * cosine + level * sine;
        let guess = frame.point + hand + (level * cosine - frame.outward * sine) * round;
        let (hold, next) = edge_near(probe, guess, outward)?;
        // The end of a sill has no room for the leading hand.
        edge_near(probe, next.point + next.half_span * distance.signum(), next.outward)?;
        Some(Ahead::Corner(hold, next))
    })
}
