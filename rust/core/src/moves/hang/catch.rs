//! Taking hold: with a jump, or by stepping backwards off a top.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::hold::{CHEST_HEIGHTS, Frame, Hold};
use super::travel::Travel;
use super::{begin, ledge};
use crate::character::State;
use crate::{Character, Phase, Reason};

/// The most grips that one catch sweeps to, nearest first.
const MAX_TRIES: usize = 4;

/// A wall has to face the view by this cosine (75 degrees).
const FACING: f32 = 0.26;

/// How far below a top its grip may be for the body to lower itself onto it, in standing heights.
const MAX_LOWERING: f32 = 0.85;

/// An unmarked ledge lower than this many standing heights is mantled, not hung from.
const MIN_LEDGE_HEIGHTS: f32 = 0.8;

/// Catches the grip in reach that is nearest to where the hands would hang.
pub(crate) fn grab(character: &mut Character) -> Result<(), Reason> {
    let mut outcome = Err(Reason::NoObstacle);
    let fallen = character.memory.fallen.min(character.tuning.climb_max_height);
    for (hold, frame) in grips_in_reach(character, fallen) {
        outcome = outcome.or_else(|worst| {
            reach_for(character, hold, &frame).map_err(|reason| reason.max(worst))
        });
    }
    outcome
}

/// With the hands' height stretched by `extra` metres.
pub(crate) fn grips_in_reach(
    character: &mut Character,
    extra: f32,
) -> ArrayVec<(Hold, Frame), MAX_TRIES> {
    let (tuning, up, feet) = (character.tuning, character.tuning.up, character.motor.feet());
    let heading = character.heading();
    let heights =
        CHEST_HEIGHTS * tuning.standing_height..=tuning.climb_max_height + extra + tuning.skin();
    let reach = tuning.reach(character.motor.velocity().dot(heading));
    let middle = feet + up.by(heights.start().midpoint(*heights.end()));
    let in_reach = |frame: &Frame| {
        let span = frame.point - feet;
        let ahead = -frame.outward.dot(heading) > FACING
            && span.dot(heading) > 0.0
            && span.dot(frame.outward) < 0.0;
        ahead && heights.contains(&up.of(span)) && up.flat(span).length() <= reach
    };
    grips_around(character, middle, reach.hypot((heights.end() - heights.start()) / 2.0), in_reach)
}

/// Hangs from an unmarked ledge overhead, in the air.
pub(crate) fn grab_ledge(character: &mut Character) -> bool {
    let seeker = character.seeker(character.intent);
    let lowest = MIN_LEDGE_HEIGHTS * character.tuning.standing_height;
    let lips = crate::search::edges_ahead(&mut character.probe(), &seeker);
    lips.into_iter()
        .rev()
        .filter(|(point, _)| character.tuning.up.of(*point - seeker.feet) >= lowest)
        .any(|(point, outward)| {
            let probe = &mut character.probe();
            let Some((hold, frame)) = ledge::edge_near(probe, point, outward) else { return false };
            let hangs_free = frame.place(probe).is_some_and(|place| {
                probe.up.of(place - frame.ideal_place(probe)) < probe.tuning.skin()
            });
            hangs_free && reach_for(character, hold, &frame).is_ok()
        })
}

/// Lowers a body that is backing off a top with crouch held.
pub(crate) fn try_lower(character: &mut Character) -> bool {
    let (tuning, up, feet) = (character.tuning, character.tuning.up, character.motor.feet());
    let way = character.wish().normalize_or_zero();
    let on_top = matches!(character.memory.state, State::Ground);
    if !(tuning.hang_enabled
        && on_top
        && character.intent.crouch
        && way.dot(character.heading()) < -FACING)
    {
        return false;
    }
    let depth = MAX_LOWERING * tuning.standing_height;
    let at_the_edge = |frame: &Frame| {
        let offset = frame.to_local(feet);
        frame.outward.dot(way) > 2.0 * FACING
            && (-tuning.min_tread()..depth).contains(&offset.y)
            && offset.x.abs() < tuning.climb_reach * 0.6
            && (-tuning.radius / 2.0..tuning.radius).contains(&offset.z)
    };
    let mut holds = grips_around(character, feet, depth + tuning.climb_reach, at_the_edge);
    if tuning.ledge_hang_enabled && holds.is_empty() {
        holds.extend(
            ledge::edge_near(&mut character.probe(), feet, way)
                .filter(|(_, frame)| at_the_edge(frame)),
        );
    }
    let hull = tuning.hull(character.memory.crouching);
    holds.into_iter().any(|(hold, frame)| {
        let probe = &mut character.probe();
        // With a floor close below, stepping off does as well.
        let Some(place) = frame.place(probe) else { return false };
        let over = up.level_with(place, feet) + up.by(tuning.skin());
        Travel::reach(probe, hull, Phase::Lower, feet, &[over, place])
            .map(|travel| begin(character, hold, &frame, place, travel))
            .is_ok()
    })
}

/// The best few grips within `radius` of `centre` that are `wanted`.
fn grips_around(
    character: &mut Character,
    centre: Vec3,
    radius: f32,
    wanted: impl Fn(&Frame) -> bool,
) -> ArrayVec<(Hold, Frame), MAX_TRIES> {
    let feet = character.motor.feet();
    let ids = character.motor.grips_near(centre, radius);
    let probe = &mut character.probe();
    let mut holds: Vec<_> = ids
        .into_iter()
        .map(Hold::Grip)
        .filter_map(|hold| Some((hold, hold.frame(probe).ok().filter(&wanted)?)))
        .collect();
    let effort = |frame: &Frame| frame.ideal_place(probe).distance(feet);
    holds.sort_by(|a, b| effort(&a.1).total_cmp(&effort(&b.1)));
    holds.into_iter().take(MAX_TRIES).collect()
}

fn reach_for(character: &mut Character, hold: Hold, frame: &Frame) -> Result<(), Reason> {
    let (tuning, feet, crouching) =
        (character.tuning, character.motor.feet(), character.memory.crouching);
    let probe = &mut character.probe();
    let place = frame.place_or_stand(probe).ok_or(Reason::NoRoom)?;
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
    begin(character, hold, frame, place, travel);
    Ok(())
}
