//! Other lanes to try when the one straight ahead has no move.

use std::f32::consts::FRAC_PI_4;
use std::ops::Range;

use glam::Quat;

use super::lips::Lip;
use super::scan::Scan;
use super::{Lane, search_lane};
use crate::level::probe::Probe;
use crate::{Plan, Reason};

/// From the body's axis to the middle of a shifted lane, in radii.
const SHIFT_RADII: f32 = 0.7;

/// A wall is followed into its corner when it runs between these cosines of the view (57 to 20 degrees).
const ALONG_WALL: Range<f32> = 0.54..0.94;

/// A rim is a hatch's when there is another within this many reaches ahead.
const HATCH_REACHES: f32 = 3.0;

/// The ticks over which the detours are spread in rough rock: for the corner, and for each shift.
const TURNS: u64 = 5;

/// `refusal` and `scan` are what the lane ahead gave. `turn` is as for [`super::find_in_turn`].
pub(super) fn search(
    probe: &mut Probe,
    ahead: &Lane,
    scan: Option<&Scan>,
    refusal: Reason,
    turn: Option<u64>,
) -> Result<Plan, Reason> {
    // A move that a designer has ruled out must not come back from another angle.
    if refusal > Reason::PathBlocked {
        return Err(refusal);
    }
    if ahead.looks_up
        && let Some(plan) = round_a_hatch(probe, ahead)
    {
        return Ok(plan);
    }
    let Some(scan) = scan.filter(|_| refusal >= Reason::TooHigh) else { return Err(refusal) };
    if is_due(probe, turn, 2)
        && let Some(plan) = into_a_corner(probe, ahead, scan)
    {
        return Ok(plan);
    }
    if scan.is_plain_wall(probe, ahead) {
        Err(refusal)
    } else {
        shifted(probe, ahead, scan, refusal, turn)
    }
}

fn is_due(probe: &Probe, turn: Option<u64>, detour: u64) -> bool {
    !probe.has_done_its_share() || turn.is_none_or(|turn| turn % TURNS == detour)
}

fn try_lane(probe: &mut Probe, lane: &Lane) -> Result<Plan, Reason> {
    let scan = Scan::of(probe, lane).ok_or(Reason::NoObstacle)?;
    search_lane(probe, lane, &scan, |_, _| true)
}

/// A hatch's rim may be climbable on any side, and a view that is nearly vertical has no side.
fn round_a_hatch(probe: &mut Probe, ahead: &Lane) -> Option<Plan> {
    let tuning = probe.tuning;
    let head = tuning.height(ahead.seeker.crouching);
    let is_rim = |probe: &mut Probe, lip: &Lip| {
        let height = ahead.height_of(lip.point);
        height > head
            && probe
                .ray(
                    ahead.axis(height - tuning.skin()),
                    ahead.forward * HATCH_REACHES * ahead.reach,
                )
                .is_some()
    };
    [1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0].into_iter().find_map(|eighths: f32| {
        let forward = Quat::from_axis_angle(ahead.up.vector(), eighths * FRAC_PI_4) * ahead.forward;
        let lane = Lane::new(tuning, ahead.seeker, forward);
        let scan = Scan::of(probe, &lane).filter(|scan| scan.is_open_at(head / 2.0))?;
        search_lane(probe, &lane, &scan, is_rim).ok()
    })
}

/// A view into an inside corner may land on its tall side.
fn into_a_corner(probe: &mut Probe, ahead: &Lane, scan: &Scan) -> Option<Plan> {
    let wall = scan.rows.last()?.face()?;
    let along = ahead.forward.reject_from_normalized(wall.inward);
    ALONG_WALL
        .contains(&along.length())
        .then(|| try_lane(probe, &Lane::new(probe.tuning, ahead.seeker, along.normalize())).ok())?
}

/// A post in the lane, or a rim right overhead, can hide a ledge that the body fits past it to.
fn shifted(
    probe: &mut Probe,
    ahead: &Lane,
    scan: &Scan,
    mut refusal: Reason,
    turn: Option<u64>,
) -> Result<Plan, Reason> {
    let right = ahead.up.right_of(ahead.forward);
    let lengthwise = scan.has_ceiling().then_some([-ahead.forward, ahead.forward]);
    let ways = [right, -right].into_iter().chain(lengthwise.into_iter().flatten());
    for (way, detour) in ways.zip([0, 3, 1, 4]) {
        if !is_due(probe, turn, detour) {
            continue;
        }
        let shift = way * SHIFT_RADII * probe.tuning.radius;
        match try_lane(probe, &Lane { shift, ..*ahead }) {
            Ok(plan) => return Ok(plan),
            Err(reason) if refusal == Reason::TooHigh => refusal = refusal.max(reason),
            Err(_) => {}
        }
    }
    Err(refusal)
}
