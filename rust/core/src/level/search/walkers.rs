//! Tells a loose body that walks about, such as an enemy, from a crate or a vehicle.

use glam::Vec3;

use super::Lane;
use super::lips::Lip;
use crate::level::probe::Probe;

/// A loose body that is this many metres long is a vehicle, a raft or a platform.
const VEHICLE_LENGTH: f32 = 2.0;

/// Metres a second over its floor below which a loose body is at rest.
const AT_REST: f32 = 0.3;

/// Metres under a centre of mass within which its floor is looked for.
const FLOOR_DEPTH: f32 = 3.0;

/// Whether `lip` is on something small that moves over its floor by itself.
pub(super) fn is_on_walker(probe: &mut Probe, lane: &Lane, lip: &Lip) -> bool {
    let Some(loose) = probe.world.loose_body(lip.body) else { return false };
    // A character's centre of mass is often at its feet, and so in the floor.
    let inside = loose.centre_of_mass + probe.up.by(probe.tuning.min_tread());
    // With no floor it floats, hangs or falls.
    let Some(floor) = probe.ground(inside, 0.0, FLOOR_DEPTH) else { return false };
    let velocity = probe.up.flat(loose.velocity - probe.world.velocity_at(floor.body, floor.point));
    velocity.length() > AT_REST
        && !is_pushed(probe, lane, lip, loose.mass, velocity)
        && probe.world.loose_form(lip.body).is_some_and(|form| form.length < VEHICLE_LENGTH)
}

/// Whether it only moves because the body is walking into it, or just was.
fn is_pushed(probe: &Probe, lane: &Lane, lip: &Lip, mass: f32, velocity: Vec3) -> bool {
    let tuning = probe.tuning;
    tuning.push_enabled
        && mass <= tuning.push_max_mass
        && lane.distance_to(lip.point) <= tuning.radius + 2.0 * tuning.min_tread()
        && velocity.dot(lip.inward) > velocity.length() / 2.0
        && velocity.length() <= tuning.push_speed
}
