//! Pushing a light body by walking into it.

use crate::body::Body;
use crate::{Hit, LooseBody};

/// The share of `push_speed` that is lost on a body of `push_max_mass`.
const HEAVIEST_SLOWS_BY: f32 = 0.5;

/// The share of the character's own acceleration that a pushed body gets. Over a half, it gets away.
const ACCELERATION_SHARE: f32 = 0.4;

/// Pushes what the body has walked into at `wall`, and says whether it has. Hands that `were_on` it
/// stay there across a small gap, since with no push to make up for it friction tips it over.
pub(super) fn push(body: &mut Body, wall: Option<Hit>, were_on: bool, delta: f32) -> bool {
    let wall = match wall {
        None if were_on => {
            body.sweep(body.wish().normalize_or_zero() * body.tuning.min_tread()).map(|it| it.hit)
        }
        wall => wall,
    };
    body.tuning.push_enabled && wall.and_then(|wall| push_at(body, wall, delta)).is_some()
}

/// Brings what is at `wall` up to a share of the walking speed. `None` unless it is loose and light.
fn push_at(body: &mut Body, wall: Hit, delta: f32) -> Option<()> {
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
    let velocity = tuning.up.flat(loose.velocity - floor_velocity);
    let speed = velocity.dot(inward);
    let (drag, acceleration) = (loose.drag_of_floor, ACCELERATION_SHARE * acceleration_of(body));
    let gain = (wanted - speed).clamp(0.0, (drag + acceleration) * delta);

    // Friction acts at the floor, so the push that makes up for it does too, or the two tip it over.
    let mut against_friction = 0.0;
    if let Some(floor) = floor
        && body.motor.loose_form(wall.body).is_some_and(|form| !form.rolls)
    {
        against_friction = gain.min(drag * delta);
        // The hands keep it straight too.
        let veer = velocity.reject_from_normalized(inward).clamp_length_max(drag * delta);
        body.motor.steady(wall.body);
        body.motor.shove(wall.body, -veer * loose.mass, loose.centre_of_mass);
        body.motor.shove(wall.body, inward * against_friction * loose.mass, floor.point);
    }
    body.motor.shove(
        wall.body,
        inward * (gain - against_friction) * loose.mass,
        loose.centre_of_mass,
    );

    // The contact stopped the character, which would otherwise follow in jerks.
    let across = body.velocity().reject_from_normalized(inward);
    body.motor.set_velocity(across + inward * speed.min(wanted).max(0.0));
    Some(())
}

/// In m/s².
fn acceleration_of(body: &Body) -> f32 {
    let tuning = body.tuning;
    body.top_speed() * tuning.traction / tuning.acceleration_time.max(f32::EPSILON)
}

/// There is none for a body that is going over an edge, which is then free to tip.
fn floor_under(body: &mut Body, loose: &LooseBody) -> Option<Hit> {
    let (tuning, centre) = (body.tuning, loose.centre_of_mass);
    let depth = tuning.up.of(centre - body.motor.feet()) + tuning.step_height;
    body.probe().floor(centre, 0.0, depth.max(0.0))
}
