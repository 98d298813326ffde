//! Holds on a rail.

use glam::{Affine3A, Vec3};

use super::{Frame, Hold};
use crate::level::probe::Probe;
use crate::level::rails::{Rail, RailId, RailKind};

/// The place on a rail that is nearest to `guess`. A ledge has a side of its own, and any other
/// rail is held from `outward`.
pub(crate) fn near(
    probe: &mut Probe,
    id: RailId,
    guess: Vec3,
    outward: Vec3,
) -> Option<(Hold, Frame)> {
    let rail = probe.rail(id).ok()?;
    at(probe, id, &rail, rail.nearest(guess), outward)
}

/// The hold `distance` metres to the right, as long as the leading hand stays on the rail.
pub(crate) fn ahead(
    probe: &mut Probe,
    id: RailId,
    frame: &Frame,
    distance: f32,
) -> Option<(Hold, Frame)> {
    let rail = probe.rail(id).ok()?;
    let from = rail.nearest(frame.point);
    let step = distance * rail.direction_at(from).dot(frame.half_span).signum();
    let hand = from + step + frame.half_span.length().copysign(step);
    let has_room = rail.is_closed() || if step > 0.0 { hand <= rail.length() } else { hand >= 0.0 };
    has_room.then(|| at(probe, id, &rail, from + step, frame.outward))?
}

fn at(
    probe: &mut Probe,
    id: RailId,
    rail: &Rail,
    distance: f32,
    outward: Vec3,
) -> Option<(Hold, Frame)> {
    let (hold, point) = (Hold::Rail(id, Affine3A::IDENTITY), rail.point_at(distance));
    if rail.kind != RailKind::Ledge {
        return hold.moved_to(probe, point, probe.up.right_of(-outward), outward);
    }
    let (outward, way) = (rail.outward_at(distance, probe.up)?, rail.direction_at(distance));
    hold.moved_to(probe, point, way * way.dot(probe.up.right_of(-outward)).signum(), outward)
}
