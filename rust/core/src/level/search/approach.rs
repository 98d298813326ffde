//! Sweeps a route from the feet, up the face and over a measured top.

use glam::Vec3;

use super::Lane;
use super::top::Top;
use crate::level::probe::{Freedom, Probe};
use crate::level::sweeping::{MAX_REPAIRS, join};
use crate::math::capsule::Hull;
use crate::{Reason, Route};

/// Between the places where a shaft is tried, in radii.
const SHAFT_SPACING_RADII: f32 = 0.35;

/// Metres a second from which a route starts along the body's run.
const MIN_RUN_IN_SPEED: f32 = 1.0;

/// How far toward the face that run aims, as a share of the way.
const RUN_IN_SHARE: f32 = 0.7;

/// Metres by which a point may lie off a leg and still be left out.
const STRAIGHT: f32 = 0.004;

/// A route from end to end, and whether the body has to crouch for it.
pub(super) fn sweep(probe: &mut Probe, lane: &Lane, top: &Top) -> Result<(Route, bool), Reason> {
    let standing = probe.tuning.hull(false);
    if !lane.seeker.crouching
        && [top.landing, top.poses[0]].into_iter().all(|place| probe.fits(standing, place))
        && let Ok(route) = sweep_as(probe, standing, lane, top)
    {
        return Ok((route, false));
    }
    Ok((sweep_as(probe, probe.tuning.hull(true), lane, top)?, true))
}

fn sweep_as(probe: &mut Probe, hull: Hull, lane: &Lane, top: &Top) -> Result<Route, Reason> {
    let tuning = probe.tuning;
    let start = probe.unstick(hull, lane.seeker.feet, tuning.radius / 3.0).ok_or(Reason::NoRoom)?;
    let stand_off = top.direction * (tuning.radius + tuning.skin()) * top.slant;
    let route = probe
        .nudge(hull, top.poses[0] - stand_off, Freedom::Any, tuning.max_nudge())
        .and_then(|outside| rise(probe, hull, lane, start, outside, top.direction));
    let mut route = route.ok_or_else(|| reason_for_no_way_up(probe, hull, start, top.poses[0]))?;

    // A top that is stood on ends at the landing, which is a skin or so below the last pose.
    let over =
        if top.far_edge.is_some() { &top.poses[..] } else { &top.poses[..top.poses.len() - 1] };
    for (index, &pose) in over.iter().enumerate() {
        let next = over.get(index + 1).unwrap_or(&top.landing);
        if !lies_between(route.end(), pose, *next) {
            join(probe, hull, &mut route, pose, MAX_REPAIRS).ok_or(Reason::PathBlocked)?;
        }
    }
    join(probe, hull, &mut route, top.landing, 0)
        .or_else(|| {
            [top.poses[top.poses.len() - 1], top.landing]
                .into_iter()
                .try_for_each(|to| join(probe, hull, &mut route, to, MAX_REPAIRS))
        })
        .ok_or(Reason::PathBlocked)?;
    Ok(route.rounded(probe, hull))
}

fn reason_for_no_way_up(probe: &mut Probe, hull: Hull, start: Vec3, over_lip: Vec3) -> Reason {
    if probe.passes(hull, start, probe.up.level_with(start, over_lip)) {
        Reason::PathBlocked
    } else {
        Reason::NoHeadroom
    }
}

/// From `start` to `outside`, which is level with the top: straight, or else up a clear shaft.
fn rise(
    probe: &mut Probe,
    hull: Hull,
    lane: &Lane,
    start: Vec3,
    outside: Vec3,
    direction: Vec3,
) -> Option<Route> {
    let up = probe.up;
    let through = |probe: &mut Probe, points: &[Vec3]| Route::swept(probe, hull, start, points);
    // A body that comes in at speed curves up out of its run, in place of turning on the spot.
    let run = up.flat(outside - start);
    if lane.speed > MIN_RUN_IN_SPEED && run.dot(direction) > probe.tuning.min_tread() {
        let bend = start + run * RUN_IN_SHARE;
        let curve =
            [0.15, 0.35, 0.65, 1.0].map(|t| start.lerp(bend, t).lerp(bend.lerp(outside, t), t));
        if let Some(route) = through(probe, &curve) {
            return Some(route);
        }
    }
    if let Some(route) = through(probe, &[outside]) {
        return Some(route);
    }
    // The upward part starts above the floor, so that the body can shift uphill and lean into the climb.
    let height = up.of(outside - start).max(0.0);
    let lift = (height / 4.0).min(probe.tuning.radius / 2.0);
    let shaft = hull.stretched(height - lift);
    let (near, far) = (start + up.by(lift), up.level_with(outside, start) + up.by(lift));
    let climb_at = |probe: &mut Probe, foot: Vec3| {
        through(probe, &[foot, up.level_with(foot, outside), outside])
    };
    let nudged = [far, near].into_iter().find_map(|foot| {
        let foot =
            probe.nudge(shaft, foot, Freedom::Across(up.vector()), probe.tuning.max_nudge())?;
        climb_at(probe, foot)
    });
    // A nudge cannot tell which way to go from a thing that cuts through the shaft's middle.
    nudged.or_else(|| {
        let spacing = probe.tuning.radius * SHAFT_SPACING_RADII;
        let (ahead, right) = (direction * spacing, up.right_of(direction) * spacing);
        let rows = [far, far.midpoint(near), near, near - ahead, near - ahead * 2.0];
        let mut feet = rows
            .into_iter()
            .flat_map(|row| [0.0, 1.0, -1.0, 2.0, -2.0].map(|column| row + right * column));
        feet.find_map(|foot| probe.fits(shaft, foot).then(|| climb_at(probe, foot))?)
    })
}

fn lies_between(from: Vec3, point: Vec3, to: Vec3) -> bool {
    let Some(along) = (to - from).try_normalize() else { return false };
    (point - from).reject_from_normalized(along).length() < STRAIGHT
}
