//! Taking hold: with a jump, or by stepping backwards off a top.

use glam::Vec3;

use super::Hang;
use super::travel::Travel;
use crate::body::{Body, MIN_WISH, Support};
use crate::level::holds::reach::{FACING, grips_around, grips_in_reach};
use crate::level::holds::{Frame, Hold, drawn, ledge};
use crate::level::rails::RailKind;
use crate::{Phase, Reason, Seeker};

/// How far below a top its grip may be for the body to lower itself onto it, in standing heights.
const MAX_LOWERING: f32 = 0.85;

/// How far down the slope a skidding body looks for its end, in radii.
const LIP_LEAD_RADII: f32 = 1.5;

/// An unmarked ledge lower than this many standing heights is mantled, not hung from.
const MIN_LEDGE_HEIGHTS: f32 = 0.8;

/// Catches a hold that the input asks for. It goes before a climb, since a designer has put it there.
pub(super) fn take_hold(body: &mut Body, (): &mut ()) -> Option<Hang> {
    let asked = body.tuning.hang_enabled && body.asks_for_hold();
    let ledges = body.traits.support == Support::Air;
    (asked && body.wish_ahead() > -MIN_WISH).then(|| grab(body, ledges).ok())?
}

/// Catches the grip in reach that is nearest to where the hands would hang. Failing that, and with
/// `ledges`, it catches an unmarked ledge.
pub(crate) fn grab(body: &mut Body, ledges: bool) -> Result<Hang, Reason> {
    body.check_fresh_grip()?;
    let seeker = Seeker {
        feet: body.motor.feet(),
        velocity: body.velocity(),
        intent: body.intent,
        fallen: body.memory.fallen,
        ..Seeker::default()
    };
    let mut outcome = Err(Reason::NoObstacle);
    for (hold, frame) in grips_in_reach(&mut body.probe(), &seeker) {
        outcome = outcome
            .or_else(|worst| reach_for(body, hold, &frame).map_err(|reason| reason.max(worst)));
    }
    let outcome = outcome.or_else(|reason| grab_drawn_ledge(body).ok_or(reason));
    let ledges = ledges && body.tuning.ledge_hang_enabled;
    outcome.or_else(|reason| ledges.then(|| grab_ledge(body)).flatten().ok_or(reason))
}

fn grab_drawn_ledge(body: &mut Body) -> Option<Hang> {
    body.find_rail(|body, id, rail| {
        let point = rail.point_at((rail.kind == RailKind::Ledge).then(|| body.reach_to(rail))??);
        let (hold, frame) = drawn::near(&mut body.probe(), id, point, Vec3::ZERO)?;
        (-frame.outward.dot(body.heading()) > FACING).then(|| reach_for(body, hold, &frame).ok())?
    })
}

/// Hangs from an unmarked ledge overhead, in the air.
fn grab_ledge(body: &mut Body) -> Option<Hang> {
    let seeker = body.seeker(body.intent);
    let edges = crate::level::search::edges_ahead(&mut body.probe(), &seeker);
    let ahead = edges.into_iter().rev().find_map(|(edge, outward)| hang_from(body, edge, outward));
    // The climb looks to each side too, and so is first to find a ledge that slopes.
    ahead.or_else(|| {
        let (edge, outward) = body.climb_ahead().map(|plan| (plan.edge, plan.wall_normal))?;
        hang_from(body, edge, outward)
    })
}

fn hang_from(body: &mut Body, edge: Vec3, outward: Vec3) -> Option<Hang> {
    let (tuning, up, feet) = (body.tuning, body.tuning.up, body.motor.feet());
    if up.of(edge - feet) < MIN_LEDGE_HEIGHTS * tuning.standing_height {
        return None;
    }
    let probe = &mut body.probe();
    let (hold, frame) = ledge::edge_near(probe, edge, outward)?;
    let hangs_free = up.of(frame.place(probe, feet)? - frame.ideal_place(probe)) < tuning.skin();
    hangs_free.then(|| reach_for(body, hold, &frame).ok())?
}

/// Lowers a body that is backing off a top with crouch held.
pub(super) fn lower(body: &mut Body, (): &mut ()) -> Option<Hang> {
    let (tuning, feet) = (body.tuning, body.motor.feet());
    let way = body.wish().normalize_or_zero();
    if body.traits.skids
        || !(tuning.hang_enabled && body.intent.crouch && way.dot(body.heading()) < -FACING)
    {
        return None;
    }
    body.check_fresh_grip().ok()?;
    let depth = MAX_LOWERING * tuning.standing_height;
    let at_the_edge = |frame: &Frame| {
        let offset = frame.to_local(feet);
        frame.outward.dot(way) > 2.0 * FACING
            && (-tuning.min_tread()..depth).contains(&offset.y)
            && offset.x.abs() < tuning.climb_reach * 0.6
            && (-tuning.radius / 2.0..tuning.radius).contains(&offset.z)
    };
    let mut holds =
        grips_around(&mut body.probe(), feet, feet, depth + tuning.climb_reach, at_the_edge);
    if holds.is_empty() {
        holds.extend(body.find_rail(|body, id, rail| {
            let hold = (rail.kind == RailKind::Ledge)
                .then(|| drawn::near(&mut body.probe(), id, feet, way))?;
            hold.filter(|(_, frame)| at_the_edge(frame))
        }));
    }
    if tuning.ledge_hang_enabled && holds.is_empty() {
        holds.extend(
            ledge::edge_near(&mut body.probe(), feet, way).filter(|(_, frame)| at_the_edge(frame)),
        );
    }
    holds.into_iter().find_map(|(hold, frame)| lower_onto(body, hold, &frame))
}

/// Catches the lip that a skid is about to go over, unless crouch is held.
pub(super) fn catch_lip(body: &mut Body, (): &mut ()) -> Option<Hang> {
    let (tuning, up, feet) = (body.tuning, body.tuning.up, body.motor.feet());
    let is_allowed = tuning.hang_enabled && tuning.ledge_hang_enabled && !body.intent.crouch;
    if !(body.traits.skids && is_allowed && body.may_take_hold()) {
        return None;
    }
    let probe = &mut body.probe();
    let slope = probe.ground(feet, tuning.radius, 2.0 * tuning.standing_height);
    let slope = slope.filter(|it| tuning.is_skidded(it.normal))?;
    let (outward, mut on) = (up.heading(slope.normal)?, slope.point);
    let mut off = on + up.over(outward, slope.normal) * LIP_LEAD_RADII * tuning.radius;
    let mut is_over_ground = |point| probe.ground(point, tuning.radius, tuning.radius).is_some();
    if is_over_ground(off) {
        return None;
    }
    // That finds it to within half a skin.
    for _ in 0..6 {
        let middle = on.midpoint(off);
        *if is_over_ground(middle) { &mut on } else { &mut off } = middle;
    }
    body.check_fresh_grip().ok()?;
    let (hold, frame) = ledge::edge_near(&mut body.probe(), on, outward)?;
    lower_onto(body, hold, &frame)
}

fn lower_onto(body: &mut Body, hold: Hold, frame: &Frame) -> Option<Hang> {
    let (tuning, hull, feet) = (body.tuning, body.hull(), body.motor.feet());
    let probe = &mut body.probe();
    // With a floor close below, stepping off does as well.
    let place = frame.place(probe, feet)?;
    let over = tuning.up.level_with(place, feet) + tuning.up.by(tuning.skin());
    let travel = Travel::reach(probe, hull, Phase::Lower, feet, &[over, place]).ok()?;
    Some(Hang::begin(body, hold, frame, place, travel))
}

fn reach_for(body: &mut Body, hold: Hold, frame: &Frame) -> Result<Hang, Reason> {
    let (tuning, feet, crouching) = (body.tuning, body.motor.feet(), body.memory.crouching);
    let probe = &mut body.probe();
    let place = frame.place_or_stand(probe, feet).ok_or(Reason::NoRoom)?;
    // The body fitting beside a pane does not mean that the hands get through it. A grip's own
    // collider may stand proud of it, so the last of the way is not asked about.
    let shoulders = place + probe.up.by(tuning.standing_height - tuning.radius);
    let arm = frame.point + frame.outward * tuning.skin() * 2.0 - shoulders;
    if probe
        .ray(shoulders, arm)
        .is_some_and(|hit| hit.point.distance(frame.point) > tuning.min_tread())
    {
        return Err(Reason::PathBlocked);
    }
    let travel = Travel::reach(probe, tuning.hull(crouching), Phase::Reach, feet, &[place])?;
    Ok(Hang::begin(body, hold, frame, place, travel))
}
