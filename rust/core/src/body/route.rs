//! Following a route that was swept earlier, in a level that may have changed since.

use glam::Vec3;

use super::Body;
use crate::level::probe::{Probe, SLACK};
use crate::math::capsule::Hull;
use crate::{BodyId, Reason};

/// The body gives way by this many radii to a base that tilts or a thing that brushes it.
const MAX_GIVE_RADII: f32 = 0.25;

/// The free place at or next to `target`, unless the level has changed to block the way from `feet`.
/// `base` has moved since `feet` was free of it, so it does not count as being in between.
pub(crate) fn follow_route(
    probe: &mut Probe,
    hull: Hull,
    feet: Vec3,
    target: Vec3,
    base: Option<BodyId>,
) -> Result<Vec3, Reason> {
    let radius = hull.capsule.radius;
    let next = probe
        .unstick(hull.grown(-1.5 * SLACK), target, MAX_GIVE_RADII * radius)
        .ok_or(Reason::PathBlocked)?;
    // A thin capsule asks, because the straight line between two ticks cuts the route's corners.
    let core = hull.grown(-radius / 2.0);
    let walled_off = feet.distance(next) > radius / 2.0
        && probe
            .cast(core, feet, next - feet)
            .and_then(|stop| probe.contact(core, stop.touching))
            .is_some_and(|hit| Some(hit.body) != base);
    if walled_off { Err(Reason::PathBlocked) } else { Ok(next) }
}

impl Body<'_> {
    /// Leaves a route, getting out of whatever has moved into the body.
    pub(crate) fn get_clear(&mut self) {
        let (tuning, feet, hull) = (self.tuning, self.motor.feet(), self.hull());
        if feet.is_finite() && !self.probe().fits(hull, feet) {
            let standing = self.probe().unstick(hull, feet, tuning.radius);
            let free = standing.or_else(|| {
                self.set_crouching(true);
                self.probe().unstick(tuning.hull(true), feet, tuning.crouch_height)
            });
            self.place(free.unwrap_or(feet));
        }
        self.motor.lift_off();
    }
}
