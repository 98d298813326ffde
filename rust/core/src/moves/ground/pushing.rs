//! Pushing a light body by walking into it.

use glam::Vec3;

use crate::body::Body;
use crate::{BodyId, Hit, LooseBody};

/// The share of `push_speed` that is lost on a body of `push_max_mass`.
const HEAVIEST_SLOWS_BY: f32 = 0.5;

/// The share of the character's own acceleration that a pushed body gets. Over a half, it gets away.
const ACCELERATION_SHARE: f32 = 0.4;

/// The sine of the tilt (17 degrees) past which a body is not set right. It may be resting on a side.
const MAX_TILT: f32 = 0.3;

/// The share of its tilt that is taken out in a tick.
const RIGHTING_SHARE: f32 = 0.3;

/// Radians a second at which a body is turned square to the push.
const MAX_TURN_SPEED: f32 = 1.0;

/// Pushes what the body has walked into at `wall`, and says whether it has. Hands that `were_on` it
/// stay there across a small gap, since with no push to make up for it friction tips it over.
/// `before` is the body's level velocity in the last tick.
pub(super) fn push(
    body: &mut Body,
    wall: Option<Hit>,
    were_on: bool,
    before: Vec3,
    delta: f32,
) -> bool {
    let push_on = |body: &mut Body, wall: Option<Hit>| {
        wall.and_then(|wall| push_at(body, wall, before, delta)).is_some()
    };
    if !body.tuning.push_enabled {
        return false;
    }
    push_on(body, wall)
        || (were_on && {
            let ahead = body.sweep(body.wish().normalize_or_zero() * body.tuning.min_tread());
            push_on(body, ahead.map(|it| it.hit))
        })
}

/// Brings what is at `wall` up to a share of the walking speed. `None` unless it is loose and light.
fn push_at(body: &mut Body, wall: Hit, before: Vec3, delta: f32) -> Option<()> {
    let tuning = body.tuning;
    let inward = tuning.up.heading(-wall.normal)?;
    let effort = Some(body.wish().dot(inward)).filter(|effort| *effort > 0.0)?;
    let loose = body.motor.loose_body(wall.body).filter(|it| it.mass <= tuning.push_max_mass)?;

    let ease = 1.0 - HEAVIEST_SLOWS_BY * loose.mass / tuning.push_max_mass;
    // Any faster than the body walks, and it would get away and be caught up with in turn.
    let wanted = (effort * tuning.push_speed * ease).min(body.wanted_velocity().dot(inward));
    let floor = floor_under(body, &loose);
    let floor_velocity =
        floor.map_or(body.memory.base_velocity, |it| body.motor.velocity_at(it.body, it.point));
    let normal = floor.map_or(tuning.up.vector(), |floor| floor.normal);
    let velocity = (loose.velocity - floor_velocity).reject_from_normalized(normal);
    let onward = inward.reject_from_normalized(normal).normalize_or(inward);
    let speed = velocity.dot(onward);
    let (drag, acceleration) = (loose.drag_of_floor, ACCELERATION_SHARE * acceleration_of(body));
    let gain = (wanted - speed).clamp(0.0, (drag + acceleration) * delta);

    // Friction acts at the floor, so the push that makes up for it does too, or the two tip it over.
    let mut against_friction = 0.0;
    if let Some(floor) = floor
        && body.motor.loose_form(wall.body).is_some_and(|form| !form.rolls)
    {
        against_friction = gain.min(drag * delta);
        // The hands keep it straight too.
        let veer = velocity.reject_from_normalized(onward).clamp_length_max(drag * delta);
        let spin = righting(body, wall.body, normal) / delta;
        let askew =
            Some(inward.cross(body.wish().normalize_or_zero())).filter(|it| it.length() < MAX_TILT);
        let squaring =
            (askew.unwrap_or_default() * RIGHTING_SHARE / delta).clamp_length_max(MAX_TURN_SPEED);
        body.motor.steady(wall.body, spin + squaring);
        body.motor.shove(wall.body, -veer * loose.mass, loose.centre_of_mass);
        body.motor.shove(wall.body, onward * against_friction * loose.mass, floor.point);
    }
    body.motor.shove(
        wall.body,
        onward * (gain - against_friction) * loose.mass,
        loose.centre_of_mass,
    );

    // The contact stopped the character, which would otherwise follow in jerks.
    let across = body.velocity().reject_from_normalized(inward);
    let its_pace = speed.clamp(0.0, wanted.max(0.0)) * onward.dot(inward);
    // GodotPhysics3D rocks a sliding box, so the pace is evened out.
    let pace = its_pace.midpoint(before.dot(inward).clamp(0.0, wanted.max(0.0)));
    body.motor.set_velocity(across + inward * pace);
    Some(())
}

/// The turn, as a scaled axis, by which hands set `crate_body` back toward flat on its floor.
fn righting(body: &mut Body, crate_body: BodyId, floor_normal: Vec3) -> Vec3 {
    let Some(pose) = body.motor.pose(crate_body) else { return Vec3::ZERO };
    let tilts = Vec3::AXES.map(|axis| {
        let axis = pose.transform_vector3(axis).normalize_or_zero();
        axis.cross(floor_normal) * axis.dot(floor_normal).signum()
    });
    tilts.into_iter().find(|tilt| tilt.length() < MAX_TILT).unwrap_or_default() * RIGHTING_SHARE
}

/// In m/s².
fn acceleration_of(body: &Body) -> f32 {
    let tuning = body.tuning;
    body.top_speed() * tuning.traction / tuning.acceleration_time.max(f32::EPSILON)
}

/// There is none for a body that is going over an edge, which is then free to tip.
fn floor_under(body: &mut Body, loose: &LooseBody) -> Option<Hit> {
    let (tuning, centre) = (body.tuning, loose.centre_of_mass);
    let slope =
        body.motor.floor().filter(|it| tuning.is_walkable(*it)).unwrap_or(tuning.up.vector());
    let depth = slope.dot(centre - body.motor.feet()) / tuning.up.of(slope) + tuning.step_height;
    body.probe().floor(centre, 0.0, depth.max(0.0))
}
