//! Builds routes whose every leg has been swept.

use glam::Vec3;

use crate::Route;
use crate::level::probe::{Freedom, Probe};
use crate::math::capsule::Hull;

/// Times that a snagging leg may be halved, with its middle nudged clear.
pub(crate) const MAX_REPAIRS: u32 = 2;

/// Legs that turn by less than this cosine (25 degrees) need no rounding.
const GENTLE_TURN: f32 = 0.9;

impl Route {
    /// From `start` through each of `points`, if the hull passes.
    pub(crate) fn swept(
        probe: &mut Probe,
        hull: Hull,
        start: Vec3,
        points: &[Vec3],
    ) -> Option<Self> {
        let mut route = Self::starting_at(start);
        points.iter().try_for_each(|&to| join(probe, hull, &mut route, to, MAX_REPAIRS))?;
        Some(route)
    }

    pub(crate) fn rounded(self, probe: &mut Probe, hull: Hull) -> Self {
        round_corners(probe, hull, &self).unwrap_or(self)
    }
}

/// Extends the route to `to`, bending it round what it snags on. It keeps to the locked axes.
pub(crate) fn join(
    probe: &mut Probe,
    hull: Hull,
    route: &mut Route,
    to: Vec3,
    repairs: u32,
) -> Option<()> {
    let from = route.end();
    let to = probe.tuning.locks.nearest(to, from);
    if probe.passes(hull, from, to) {
        return route.push(to);
    }
    let repairs = repairs.checked_sub(1)?;
    let across = Freedom::Across((to - from).try_normalize()?);
    let middle = probe.nudge(hull, from.midpoint(to), across, probe.tuning.radius / 2.0)?;
    join(probe, hull, route, middle, repairs)?;
    join(probe, hull, route, to, repairs)
}

/// Replaces each sharp corner by an arc, where the arc is clear. `None` if the route grows too long.
fn round_corners(probe: &mut Probe, hull: Hull, route: &Route) -> Option<Route> {
    let mut rounded = Route::starting_at(route.points()[0]);
    for corner in route.points().windows(3) {
        let (before, after) = (rounded.end() - corner[1], corner[2] - corner[1]);
        let sharp = -before.normalize_or_zero().dot(after.normalize_or_zero()) < GENTLE_TURN;
        // An arc of the capsule's radius just clears the edge that the corner goes round.
        let radius = hull.capsule.radius;
        let (from, to) = (before.clamp_length_max(radius), (after / 2.0).clamp_length_max(radius));
        let arc = [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0]
            .map(|t: f32| corner[1] + from * (1.0 - t).powi(2) + to * t.powi(2));
        if sharp && arc.windows(2).all(|leg| probe.passes(hull, leg[0], leg[1])) {
            arc.into_iter().try_for_each(|point| rounded.push(point))?;
        } else {
            rounded.push(corner[1])?;
        }
    }
    rounded.push(route.end())?;
    Some(rounded)
}
