//! Getting onto a ladder: by walking into it, from the air, or by walking off its top.

use glam::Vec3;

use super::Ladder;
use crate::Phase;
use crate::body::Body;
use crate::holds::ride::Ride;
use crate::rails::{Rail, RailId, RailKind};

/// Input within this cosine (55 degrees) of straight at a ladder walks into it.
const TOWARD: f32 = 0.57;

/// How far from the capsule a walk takes a ladder, and how far beside its middle, in radii.
const WALK_IN_RADII: f32 = 0.6;
const BESIDE_RADII: f32 = 1.3;

/// A ladder that is further from the view than this cosine (105 degrees) is not caught.
const IN_VIEW: f32 = -0.26;

/// A body that is faster than this many walks is running.
const PASSING: f32 = 1.1;

pub(super) fn take(body: &mut Body, (): &mut ()) -> Option<Ladder> {
    let is_asked = body.asks_for_rail();
    if !is_asked && (body.wish() == Vec3::ZERO || !body.may_take_hold()) {
        return None;
    }
    body.find_rail(|body, id, rail| {
        let rail = rail.kind.is_upright().then(|| rail.clone().upward(body.tuning.up))?;
        from_top(body, id, &rail).or_else(|| from_in_front(body, id, &rail, is_asked))
    })
}

/// Level, out of the side of `rail` that `way` points to. A pole has every side.
fn side_toward(body: &Body, rail: &Rail, way: Vec3) -> Option<Vec3> {
    let front = Vec3::from(rail.pose.z_axis);
    let outward = if rail.kind == RailKind::Pole { way } else { front * front.dot(way).signum() };
    body.tuning.up.heading(outward)
}

fn from_in_front(body: &mut Body, id: RailId, rail: &Rail, is_asked: bool) -> Option<Ladder> {
    let (tuning, up, feet) = (body.tuning, body.tuning.up, body.motor.feet());
    let point = rail.point_at(rail.nearest(feet + up.by(tuning.chest_height())));
    let (height, offset) = (up.of(point - feet), up.flat(feet - point));
    let outward = side_toward(body, rail, offset)?;
    let is_caught = is_asked
        && height <= tuning.climb_max_height
        && offset.length() <= body.rail_reach()
        && !is_passing(body, outward)
        && body.wish().dot(outward) < TOWARD
        && (body.memory.reaching.has_reflex()
            || body.heading().dot(-offset.normalize_or_zero()) > IN_VIEW);
    let is_walked_into = height <= tuning.standing_height
        && offset.dot(outward) <= (1.0 + WALK_IN_RADII) * tuning.radius
        && offset.reject_from_normalized(outward).length() <= BESIDE_RADII * tuning.radius
        && -body.wish().normalize_or_zero().dot(outward) > TOWARD
        && (!body.is_on_floor() || Ladder::input(body, outward) > 0.0);
    let is_leaving =
        body.velocity().dot(outward) > tuning.hang_push_speed / 2.0 && !body.is_on_floor();
    let is_taken = (is_caught || is_walked_into)
        && !is_leaving
        && height >= tuning.chest_height() - tuning.radius;
    // Over a floor with the ladder going on down behind it, the body is at the top, on its back.
    let is_behind = body.is_on_floor()
        && rail.nearest(feet) > tuning.chest_height()
        && is_over_a_drop(body, point, -outward);
    (is_taken && !is_behind && body.sees(point))
        .then(|| begin(body, id, rail, outward, Phase::Reach))
}

/// Whether the body goes by at more than a walk, along the wall that faces `outward`.
fn is_passing(body: &Body, outward: Vec3) -> bool {
    let (way, speed) = body.flat_velocity().normalize_and_length();
    speed > PASSING * body.tuning.walk_speed && way.dot(outward).abs() < TOWARD
}

fn from_top(body: &mut Body, id: RailId, rail: &Rail) -> Option<Ladder> {
    let (tuning, up, feet) = (body.tuning, body.tuning.up, body.motor.feet());
    let way = body.wish().try_normalize().filter(|_| body.is_on_floor())?;
    let is_backing = way.dot(body.heading()) < -TOWARD;
    let distance = rail.nearest(feet);
    let (point, outward) = (rail.point_at(distance), side_toward(body, rail, way)?);
    let offset = up.flat(point - feet);
    let is_taken = (is_backing || body.intent.crouch || !body.intent.sprint)
        && way.dot(outward) > TOWARD
        && distance > tuning.chest_height()
        && up.of(feet - point) < 2.0 * tuning.radius
        && (-tuning.radius / 2.0..tuning.radius).contains(&offset.dot(outward))
        && offset.reject_from_normalized(outward).length() <= BESIDE_RADII * tuning.radius
        && is_over_a_drop(body, point, outward);
    is_taken.then(|| Ladder {
        is_inverted: !is_backing,
        ..begin(body, id, rail, outward, Phase::Lower)
    })
}

/// Whether there is no floor at the body's level on the `outward` side of `point`.
fn is_over_a_drop(body: &mut Body, point: Vec3, outward: Vec3) -> bool {
    let (tuning, feet) = (body.tuning, body.motor.feet());
    let place = tuning.up.level_with(point + outward * tuning.hang_gap(), feet);
    let (from, above) = (body.centre(), tuning.up.by(tuning.radius));
    let probe = &mut body.probe();
    probe.ground(place, tuning.radius, tuning.chest_height()).is_none()
        && probe.ray(from, place + above - from).is_none()
}

fn begin(body: &mut Body, id: RailId, rail: &Rail, outward: Vec3, phase: Phase) -> Ladder {
    let mut ride = Ride::begin(body, id, rail, phase);
    ride.posture.outward = outward;
    Ladder { ride, is_pole: rail.kind == RailKind::Pole, slide_speed: 0.0, is_inverted: false }
}
