//! Getting onto a ladder: by walking into it, from the air, off its top, or from a landing beside it.

use glam::Vec3;

use super::Ladder;
use super::detour::Detour;
use crate::Phase;
use crate::body::ride::Ride;
use crate::body::{Body, Interrupts};
use crate::level::rails::{Rail, RailId, RailKind};

/// Input within this cosine (55 degrees) of straight at a ladder walks into it.
const TOWARD: f32 = 0.57;

/// How far from the capsule a walk takes a ladder, and how far beside its middle, in radii.
const WALK_IN_RADII: f32 = 0.6;
const BESIDE_RADII: f32 = 1.3;

/// How far from a ladder its handrails or a parapet may stop the body, in radii.
const DEEPEST_RADII: f32 = 3.0;

/// A ladder that is further from the view than this cosine (105 degrees) is not caught.
const IN_VIEW: f32 = -0.26;

/// A body that is faster than this many walks is running.
const PASSING: f32 = 1.1;

pub(super) fn take(body: &mut Body, (): &mut ()) -> Option<Ladder> {
    let is_asked = body.asks_for_rail();
    if !is_asked && (body.push_of_stick() == Vec3::ZERO || !body.may_take_hold()) {
        return None;
    }
    body.find_rail(|body, id, rail| {
        let rail = rail.kind.is_upright().then(|| rail.clone().upward(body.tuning.up))?;
        from_top(body, id, &rail)
            .or_else(|| from_in_front(body, id, &rail, is_asked))
            .or_else(|| from_beside(body, id, &rail))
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
        && body.push_of_stick().dot(outward) < TOWARD
        && (body.memory.reaching.has_reflex()
            || body.heading().dot(-offset.normalize_or_zero()) > IN_VIEW);
    let is_walked_into = height <= tuning.standing_height
        && offset.dot(outward) <= (1.0 + WALK_IN_RADII) * tuning.radius
        && offset.reject_from_normalized(outward).length() <= BESIDE_RADII * tuning.radius
        && -body.push_of_stick().normalize_or_zero().dot(outward) > TOWARD
        && (!body.is_on_floor() || Ladder::input(body, outward) > 0.0);
    let is_leaving =
        body.velocity().dot(outward) > tuning.hang_push_speed / 2.0 && !body.is_on_floor();
    let is_taken = (is_caught || is_walked_into)
        && !is_leaving
        && height >= tuning.chest_height() - tuning.radius;
    // Over a floor with the ladder going on down behind it, the body is at the top, on its back.
    let abreast = up.level_with(rail.point_at(rail.nearest(feet)), feet);
    let is_behind = is_taken
        && body.is_on_floor()
        && rail.nearest(feet) > tuning.chest_height()
        && (is_over_a_drop(body, point, -outward)
            || Detour::round(body, rail, abreast, -outward).is_some());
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
    let way = body.push_of_stick().try_normalize().filter(|_| body.is_on_floor())?;
    let distance = rail.nearest(feet);
    let (point, outward) = (rail.point_at(distance), side_toward(body, rail, way)?);
    let offset = up.flat(point - feet);
    let ahead = offset.dot(outward);
    let is_at_it = is_careful(body, way)
        && way.dot(outward) > TOWARD
        && distance > tuning.chest_height()
        && up.of(feet - point) < 2.0 * tuning.radius
        && (-tuning.radius / 2.0..DEEPEST_RADII * tuning.radius).contains(&ahead)
        && offset.reject_from_normalized(outward).length() <= BESIDE_RADII * tuning.radius;
    let is_near = ahead < (1.0 + WALK_IN_RADII) * tuning.radius;
    if !is_at_it || !(is_near || body.sweep(way * tuning.min_tread()).is_some()) {
        return None;
    }
    // A ladder's own collider keeps the body from the brink, and it has to go round that.
    let detour = Detour::round(body, rail, up.level_with(point, feet), outward);
    let is_at_brink = ahead < tuning.radius && is_over_a_drop(body, point, outward);
    (detour.is_some() || is_at_brink)
        .then(|| Ladder { detour, ..lower(body, id, rail, outward, way) })
}

/// From a landing that the ladder passes, by walking at it along the wall.
fn from_beside(body: &mut Body, id: RailId, rail: &Rail) -> Option<Ladder> {
    let (tuning, up, feet) = (body.tuning, body.tuning.up, body.motor.feet());
    // Just off the edge counts too, for as long as a jump would.
    let has_footing = body.traits.allows.contains(Interrupts::JUMP) && !body.traits.bursts;
    let way = body.push_of_stick().try_normalize().filter(|_| has_footing)?;
    let distance = rail.nearest(feet);
    let point = rail.point_at(distance);
    let (offset, height) = (up.flat(point - feet), up.of(point - feet));
    if offset.length() > 2.0 * tuning.rail_reach {
        return None;
    }
    let outward = open_side(body, rail, point, -offset)?;
    // A pole is beside the body from every side.
    let is_pole = rail.kind == RailKind::Pole;
    let aside = if is_pole { offset } else { offset.reject_from_normalized(outward) };
    let is_taken = is_careful(body, way)
        && way.dot(aside.normalize_or_zero()) > TOWARD
        && aside.length() <= tuning.rail_reach + tuning.radius
        && offset.dot(outward).abs() <= tuning.rail_reach + tuning.radius
        && (-2.0 * tuning.radius..tuning.chest_height()).contains(&height)
        && body
            .probe()
            .ground(feet + way * tuning.radius, tuning.radius, tuning.chest_height())
            .is_none()
        && is_over_a_drop(body, point, outward)
        && body.sees(point + outward * tuning.hang_gap());
    if !is_taken {
        return None;
    }
    let goes_on_up = rail.length() - distance > tuning.standing_height;
    // Backing is down on the stick, which would step off onto the landing again.
    Some(if goes_on_up && !is_backing(body, way) {
        begin(body, id, rail, outward, Phase::Reach)
    } else {
        lower(body, id, rail, outward, way)
    })
}

/// The side of `rail` that `way` points to, unless that is in the wall.
fn open_side(body: &mut Body, rail: &Rail, point: Vec3, way: Vec3) -> Option<Vec3> {
    let (outward, gap) = (side_toward(body, rail, way)?, body.tuning.hang_gap());
    let is_walled = body.probe().ray(point, outward * gap).is_some();
    Some(if is_walled { -outward } else { outward })
}

/// A player who sprints off an edge means to fly, and not to climb down.
fn is_careful(body: &Body, way: Vec3) -> bool {
    is_backing(body, way) || body.intent.crouch || !body.intent.sprint
}

fn is_backing(body: &Body, way: Vec3) -> bool {
    way.dot(body.heading()) < -TOWARD
}

/// For a body that has walked along `way` onto the top.
fn lower(body: &mut Body, id: RailId, rail: &Rail, outward: Vec3, way: Vec3) -> Ladder {
    Ladder { is_inverted: !is_backing(body, way), ..begin(body, id, rail, outward, Phase::Lower) }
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
    let is_pole = rail.kind == RailKind::Pole;
    Ladder { ride, is_pole, slide_speed: 0.0, is_inverted: false, detour: None }
}
