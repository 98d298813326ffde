//! Feeling for the wall, and where the capsule meets it.

use glam::Vec3;

use crate::body::Body;
use crate::body::clinging::{FEET, HANDS_ON_WALL as HANDS, LIMB_HEIGHTS};
use crate::level::probe::{Probe, SLACK};
use crate::{Hit, Kind, Reason};

/// How far from the capsule the wall may be, in radii.
const REACH_RADII: f32 = 1.2;

/// The height of the lowest hold that keeps the body on, in standing heights.
const LOWEST_HOLD: f32 = 0.45;

/// Faces within this cosine (35 degrees) of each other are one wall.
const SAME_WAY: f32 = 0.82;

/// A contact that faces the body by less than this cosine is only grazed, and does not lead it.
const GRAZING: f32 = 0.2;

/// Radians by which a wall may pass `surface_climb_max_overhang`.
const ANGLE_TOLERANCE: f32 = 0.02;

#[derive(Clone, Copy)]
pub(super) struct Touch {
    /// Where the capsule would meet the wall.
    pub hit: Hit,
    /// Level, from there to the body.
    pub outward: Vec3,
    /// Metres that it has to go for that.
    pub gap: f32,
    /// Whether the wall falls away at the height of the hands.
    pub is_below_edge: bool,
    /// Of the face under the hands, if there is one.
    pub face: Option<Vec3>,
}

/// The wall that lies against the level `outward`, if the body may hold it from here.
pub(super) fn feel(body: &mut Body, outward: Vec3) -> Result<Touch, Reason> {
    let (tuning, up, feet, hull) = (body.tuning, body.tuning.up, body.motor.feet(), body.hull());
    let probe = &mut body.probe();
    let at_height = |probe: &mut Probe, height: f32| {
        // To each side too, where the middle passes through a crack or just by a corner.
        [0.0, 0.4, -0.4].into_iter().find_map(|side| {
            let from = feet
                + up.by(height * tuning.standing_height)
                + up.right_of(outward) * side * tuning.radius;
            probe.ray(from, -outward * LIMB_HEIGHTS * tuning.standing_height)
        })
    };
    let hands = at_height(probe, HANDS);
    let held = hands.or_else(|| at_height(probe, LOWEST_HOLD)).ok_or(Reason::NoHold)?;
    let (thin, reach) = (hull.grown(-tuning.skin() / 2.0), -outward * REACH_RADII * tuning.radius);
    let stop =
        probe.fits(thin.grown(SLACK / 2.0), feet).then(|| probe.cast(thin, feet, reach)).flatten();
    let stop = stop.ok_or(Reason::NoHold)?;
    // GodotPhysics3D now and then reports no contact on a convex hull, or one on a far face.
    let hit = probe
        .struck_squarely(thin, stop)
        .filter(|hit| hit.normal.dot(outward) > GRAZING)
        .unwrap_or(held);
    // A bump that stands in front of the wall does not turn the body, as a corner does.
    let is_behind = |face: &Hit| {
        let is_same_way = up.heading(face.normal).is_some_and(|way| way.dot(outward) > SAME_WAY);
        is_same_way
            && (tuning.skin() / 2.0..tuning.radius)
                .contains(&(hit.point - face.point).dot(face.normal).abs())
    };
    let is_turning =
        up.heading(hit.normal).is_some_and(|way| way.distance(outward) > ANGLE_TOLERANCE);
    let heights = if is_turning { &[HANDS, LOWEST_HOLD, FEET][..] } else { &[] };
    let face = heights.iter().find_map(|height| at_height(probe, *height).filter(is_behind));
    let outward = up.heading(face.unwrap_or(hit).normal).unwrap_or(outward);
    let gap = stop.clear.distance(feet) - tuning.skin() / 2.0;

    if !(tuning.surface_climb_anywhere || body.motor.is_climbing_surface(hit.body)) {
        return Err(Reason::Disabled);
    }
    body.permit(Kind::Surface, hit)?;
    // The round capsule meets a bump at any angle, so the face under the hands says how it leans.
    let least = -(tuning.surface_climb_max_overhang + ANGLE_TOLERANCE).sin();
    if up.of(held.normal) < least && up.of(hit.normal) < least {
        return Err(Reason::TooSteep);
    }
    let falls_away = |hands: Hit| {
        (hit.point - hands.point).dot(hit.normal) > tuning.radius
            || tuning.is_walkable(hands.normal)
    };
    Ok(Touch {
        hit,
        outward,
        gap,
        is_below_edge: hands.is_none_or(falls_away),
        face: hands.map(|hit| hit.normal),
    })
}

/// The other wall of an inside corner, if the body is up against that as it goes `sideways`.
pub(super) fn corner(body: &mut Body, touch: Touch, sideways: f32) -> Option<Touch> {
    let (tuning, centre) = (body.tuning, body.centre());
    let way =
        tuning.up.right_of(-touch.outward) * (sideways != 0.0).then_some(sideways.signum())?;
    let wall = body.probe().ray(centre, way * (tuning.radius + tuning.min_tread()))?;
    feel(body, tuning.up.heading(wall.normal)?).ok()
}
