//! Decides when input starts a climb.

use glam::Vec3;

use super::hang::catch;
use super::traverse;
use crate::character::State;
use crate::search::edges_ahead;
use crate::{Character, Event, Plan, Reason, Seeker, Trigger};

/// Input that points less along a direction than this does not count as going that way.
const MIN_WISH: f32 = 0.2;

/// A drift slower than this, in m/s, does not count as going that way.
const MIN_DRIFT: f32 = 1.0;

pub(crate) fn try_climb(character: &mut Character) -> bool {
    let trigger = character.tuning.climb_trigger;
    if trigger == Trigger::Manual || matches!(character.memory.state, State::Grapple(_)) {
        return false;
    }
    if take_hold(character) {
        return true;
    }
    let reaching = character.intent.jump || trigger == Trigger::Automatic;
    match character.memory.state {
        State::Swim(_) if character.intent.jump => climb_if_not_backing_away(character),
        State::Swim(_) | State::Air(_) if reaching => catch_ledge(character),
        State::Swim(_) | State::Air(_) => {}
        State::Dash(_) if !character.motor.is_on_floor() && reaching => catch_ledge(character),
        _ if character.memory.buttons.is_jump_waiting() => climb_if_not_backing_away(character),
        _ => {}
    }
    character.memory.is_traversing()
}

/// A grip comes before a ledge, since a designer has put it there.
fn take_hold(character: &mut Character) -> bool {
    let tuning = character.tuning;
    let asked = if character.motor.is_on_floor() {
        character.memory.buttons.is_jump_waiting()
    } else {
        character.intent.jump
            || (tuning.climb_trigger == Trigger::Automatic && wish_ahead(character) > MIN_WISH)
    };
    let ledges = tuning.ledge_hang_enabled && matches!(character.memory.state, State::Air(_));
    tuning.hang_enabled
        && asked
        && wish_ahead(character) > -MIN_WISH
        && character.memory.timers.catch <= 0.0
        && (catch::grab(character).is_ok() || (ledges && catch::grab_ledge(character)))
}

fn wish_ahead(character: &Character) -> f32 {
    character.wish().dot(character.heading())
}

fn climb_if_not_backing_away(character: &mut Character) {
    if wish_ahead(character) < -MIN_WISH {
        return;
    }
    match character.find_traversal() {
        Ok(plan) => traverse::start(character, plan),
        // An ordinary jump is not a refused climb.
        Err(Reason::NoObstacle | Reason::Walkable) => {}
        Err(Reason::TooHigh) if jump_reaches_something(character) => {}
        Err(reason) => character.events.extend(
            character.memory.buttons.is_jump_fresh().then_some(Event::TraversalRefused(reason)),
        ),
    }
}

/// Whether a grip or an edge will be in reach at the top of the jump that is about to start.
fn jump_reaches_something(character: &mut Character) -> bool {
    let tuning = character.tuning;
    let seeker = Seeker { fallen: tuning.jump_height, ..character.seeker(character.intent) };
    let is_above_reach =
        |(edge, _): &(Vec3, Vec3)| tuning.up.of(*edge - seeker.feet) > tuning.climb_max_height;
    tuning.jump_enabled
        && character.motor.is_on_floor()
        && (!catch::grips_in_reach(character, tuning.jump_height).is_empty()
            || edges_ahead(&mut character.probe(), &seeker).iter().any(is_above_reach))
}

fn catch_ledge(character: &mut Character) {
    let (wish, velocity) = (character.wish(), character.motor.velocity());
    let goes = |velocity: Vec3, way| {
        wish.dot(way) > MIN_WISH || (velocity.dot(way) > MIN_DRIFT && wish.dot(way) > -MIN_WISH)
    };
    let ready = character.tuning.catch_enabled && character.memory.timers.catch <= 0.0;
    if ready
        && goes(velocity, character.heading())
        && let Ok(plan) = character.find_traversal()
        && let relative = velocity - character.motor.velocity_at(plan.base, plan.edge)
        && goes(relative, -plan.wall_normal)
        && !flies_over(character, &plan, relative)
    {
        traverse::start(character, plan);
    }
}

/// Whether the jump clears the edge by itself, so that a catch would only slow the player down.
fn flies_over(character: &Character, plan: &Plan, velocity: Vec3) -> bool {
    let (tuning, feet) = (character.tuning, character.motor.feet());
    let speed = -velocity.dot(plan.wall_normal);
    let distance = (feet - plan.edge).dot(plan.wall_normal);
    let is_above_edge_after = |metres: f32| {
        let time = metres.max(0.0) / speed;
        (tuning.up.of(velocity) - tuning.fall_gravity() * time / 2.0) * time > plan.height
    };
    speed > MIN_DRIFT
        && !plan.crouched
        && is_above_edge_after(distance - tuning.radius / 2.0)
        && is_above_edge_after(distance)
}
