//! Finds the holds that a hanging body could go on to: points, rails and unmarked ledges alike.

use glam::Vec3;

use super::reach::{FACING, grips_around};
use super::{Frame, Hold, drawn, ledge};
use crate::level::network::GripId;
use crate::level::probe::Probe;
use crate::level::rails::{RailId, RailKind};
use crate::{Intent, Seeker, Tuning, World};

/// A hold that is further from the aim than this cosine (50 degrees) is not that way.
const CONE: f32 = 0.64;

/// The shortest leap, in radii, and the best, as a share of the longest.
const MIN_RADII: f32 = 1.3;
const BEST_SHARE: f32 = 0.7;

/// What counts against a hold, in radians off the aim: each metre from the best length, and
/// being unmarked.
const COST_OF_LENGTH: f32 = 0.35;
const COST_OF_UNMARKED: f32 = 0.3;

/// The searches for unmarked ledges that are spread along a leap.
const COLUMNS: usize = 6;

/// The share of the usual room between the hands that a ledge has to have.
const HAND_SPANS: f32 = 0.7;

/// How far a hand reaches on to a hold beside it, in radii.
const BESIDE_RADII: f32 = 1.5;

/// What a leap would catch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LeapTarget {
    /// Between the hands.
    pub point: Vec3,
    /// Level, out of its wall.
    pub outward: Vec3,
    /// An unmarked ledge has neither of these.
    pub grip: Option<GripId>,
    pub rail: Option<RailId>,
}

impl LeapTarget {
    pub(crate) fn of(hold: Hold, frame: &Frame) -> Self {
        Self { point: frame.point, outward: frame.outward, grip: hold.grip(), rail: hold.rail() }
    }
}

/// Those that a leap from `frame` along the unit vector `aim` gets to, best first.
pub(crate) fn targets(
    world: &mut dyn World,
    tuning: &Tuning,
    frame: &Frame,
    aim: Vec3,
) -> Vec<(Hold, Frame)> {
    let (reach, best) =
        (tuning.ledge_leap_distance + tuning.skin(), tuning.ledge_leap_distance * BEST_SHARE);
    let is_behind = aim.dot(frame.outward) > CONE;
    let outward = if is_behind { -frame.outward } else { frame.outward };
    let is_that_way = |to: &Frame| {
        let (way, length) = (to.point - frame.point).normalize_and_length();
        (MIN_RADII * tuning.radius..=reach).contains(&length)
            && way.dot(aim) >= CONE
            && to.outward.dot(outward) > -FACING
    };
    let probe = &mut Probe::new(world, tuning);
    let goal = frame.point + aim * best;
    let feet = goal - tuning.up.by(tuning.hang_depth());
    let mut holds = grips_around(probe, feet, frame.point, reach, is_that_way).to_vec();
    for id in rails_near(probe, frame.point, reach, |kind| kind != RailKind::Beam) {
        holds.extend(
            [goal, frame.point]
                .map(|guess| drawn::near(probe, id, guess, outward))
                .into_iter()
                .flatten(),
        );
    }
    if tuning.ledge_hang_enabled {
        holds.extend(ledges(probe, frame, aim, outward));
    }
    holds.retain(|(hold, to)| {
        is_that_way(to) && hold.rail().is_none_or(|id| takes(probe, id, to.point))
    });
    let cost = |(hold, to): &(Hold, Frame)| {
        let span = to.point - frame.point;
        span.angle_between(aim)
            + (span.length() - best).abs() * COST_OF_LENGTH
            + f32::from(matches!(hold, Hold::Ledge(..))) * COST_OF_UNMARKED
    };
    holds.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    holds
}

/// Whether a rail's own move would take a body that came to `point`, or a little to either side of it.
fn takes(probe: &mut Probe, id: RailId, point: Vec3) -> bool {
    let (tuning, Ok(rail)) = (probe.tuning, probe.rail(id)) else { return false };
    let distance = rail.nearest(point);
    let rides = |shift: f32| {
        rail.rides_reversed(tuning, distance + shift * tuning.radius, Vec3::ZERO).is_some()
    };
    (rail.kind != RailKind::Zipline || (rides(-1.0) && rides(1.0)))
        && !rail.is_too_low(probe, distance)
}

/// The ledge search, made from places beside the body or behind it, and tall enough for any leap.
fn ledges(probe: &mut Probe, frame: &Frame, aim: Vec3, outward: Vec3) -> Vec<(Hold, Frame)> {
    let (tuning, up) = (probe.tuning, probe.up);
    let (reach, level) = (tuning.ledge_leap_distance, up.flat(aim));
    let from = frame.point + frame.outward * tuning.hang_gap() - up.by(reach + tuning.radius);
    let is_vertical = level.length() < FACING;
    let mut holds = Vec::new();
    for column in 0..COLUMNS {
        let shift = match is_vertical {
            true => frame.basis.x_axis * reach * [0.0, 0.2, -0.2, 0.4, -0.4, 0.6][column],
            false if outward != frame.outward => frame.outward * reach * column as f32 / 8.0,
            false => level.normalize() * reach * (column + 1) as f32 / COLUMNS as f32,
        };
        let intent = Intent { look_direction: -outward, ..Intent::default() };
        let extra_height = 2.0 * (reach + tuning.radius) - tuning.climb_max_height;
        let seeker = Seeker { feet: from + shift, intent, extra_height, ..Seeker::default() };
        let probe = &mut Probe::new(probe.world, tuning);
        let edges = crate::level::search::edges_ahead(probe, &seeker);
        holds.extend(
            edges.into_iter().filter_map(|(edge, outward)| for_both_hands(probe, edge, outward)),
        );
    }
    holds
}

/// The hold near `edge`, moved in from the end of its ledge until both hands are on it.
fn for_both_hands(probe: &mut Probe, edge: Vec3, outward: Vec3) -> Option<(Hold, Frame)> {
    let (_, frame) = ledge::edge_near(probe, edge, outward)?;
    [0.0, -0.5, 0.5, -1.0, 1.0].into_iter().find_map(|shift| {
        let mut near = |spans: f32| {
            ledge::edge_near(probe, frame.point + frame.half_span * (shift + spans), frame.outward)
        };
        near(-HAND_SPANS).and_then(|_| near(HAND_SPANS)).and_then(|_| near(0.0))
    })
}

fn rails_near(
    probe: &mut Probe,
    centre: Vec3,
    radius: f32,
    is_wanted: fn(RailKind) -> bool,
) -> Vec<RailId> {
    let mut ids = Vec::new();
    if probe.tuning.rails_enabled {
        ids = probe.world.rails_near(centre, radius);
        if probe.tuning.ladder_areas_enabled {
            ids.extend(probe.world.ladder_volumes_near(centre, radius));
        }
    }
    ids.retain(|id| probe.rail(*id).is_ok_and(|rail| is_wanted(rail.kind)));
    ids
}

/// The point that the hands on a ledge have come to, as they go to the right, or left at a `side` of -1.
pub(crate) fn point_beside(probe: &mut Probe, frame: &Frame, side: f32) -> Option<(Hold, Frame)> {
    let (tuning, feet) = (probe.tuning, frame.ideal_place(probe));
    let is_next = |to: &Frame| {
        let offset = frame.to_local(to.point);
        offset.x * side > tuning.skin()
            && offset.y.abs() < tuning.radius
            && to.outward.dot(frame.outward) > FACING
    };
    grips_around(probe, feet, frame.point, BESIDE_RADII * tuning.radius, is_next).first().copied()
}

/// A ledge that goes on from `hold` on that `side`, and is not the one that is held.
pub(crate) fn ledge_beside(
    probe: &mut Probe,
    hold: Hold,
    frame: &Frame,
    side: f32,
) -> Option<(Hold, Frame)> {
    let tuning = probe.tuning;
    let guess = frame.point + frame.basis.x_axis * side * BESIDE_RADII * tuning.radius;
    let mut rails = rails_near(probe, guess, tuning.radius, |kind| kind == RailKind::Ledge);
    rails.retain(|id| hold.rail() != Some(*id));
    let on_rail = rails.into_iter().find_map(|id| {
        drawn::near(probe, id, guess, frame.outward)
            .filter(|(_, to)| to.point.distance(guess) < tuning.radius)
    });
    let mixes = tuning.ledge_hang_enabled
        && (hold.rail().is_some() || (hold.grip().is_some() && tuning.ledge_leap_enabled));
    on_rail.or_else(|| mixes.then(|| ledge::edge_near(probe, guess, frame.outward))?)
}
