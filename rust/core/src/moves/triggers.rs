//! Decides when input starts a climb.

use super::traverse;
use crate::character::State;
use crate::{Character, Event, Plan, Reason, Trigger};

/// Input that points less along a direction than this does not count as going that way.
const MIN_WISH: f32 = 0.2;

/// A drift slower than this, in m/s, does not count as going that way.
const MIN_DRIFT: f32 = 1.0;

pub(crate) fn start_climb(character: &mut Character) {
    match (&character.memory.state, character.tuning.climb_trigger) {
        (_, Trigger::Manual) => {}
        (State::Ground, _) => climb_on_jump_press(character),
        (State::Air, trigger) if character.intent.jump || trigger == Trigger::Automatic => {
            catch_ledge(character)
        }
        _ => {}
    }
}

fn climb_on_jump_press(character: &mut Character) {
    let up = character.tuning.up;
    let backing_away = character.intent.wish(up).dot(character.intent.heading(up)) < -MIN_WISH;
    if !character.memory.jump_pressed || backing_away {
        return;
    }
    match character.find_traversal() {
        Ok(plan) => traverse::start(character, plan),
        // An ordinary jump is not a refused climb.
        Err(Reason::NoObstacle) => {}
        Err(reason) => character.events.push(Event::TraversalRefused(reason)),
    }
}

fn catch_ledge(character: &mut Character) {
    let up = character.tuning.up;
    let (wish, velocity) = (character.intent.wish(up), character.motor.velocity());
    let goes = |way| {
        wish.dot(way) > MIN_WISH || (velocity.dot(way) > MIN_DRIFT && wish.dot(way) > -MIN_WISH)
    };
    let ready = character.tuning.catch_enabled && character.memory.catch_delay <= 0.0;
    if ready
        && goes(character.intent.heading(up))
        && let Ok(plan) = character.find_traversal()
        && goes(-plan.wall_normal)
        && !flies_over(character, &plan)
    {
        traverse::start(character, plan);
    }
}

/// Whether the jump clears the edge by itself, so that a catch would only slow the player down.
fn flies_over(character: &Character, plan: &Plan) -> bool {
    let (tuning, feet, velocity) =
        (character.tuning, character.motor.feet(), character.motor.velocity());
    let speed = -velocity.dot(plan.wall_normal);
    let distance = (feet - plan.edge).dot(plan.wall_normal);
    let is_above_edge_after = |metres: f32| {
        let time = metres.max(0.0) / speed;
        (tuning.up.of(velocity) - tuning.gravity() * time / 2.0) * time > plan.height
    };
    speed > MIN_DRIFT
        && !plan.crouched
        && is_above_edge_after(distance - tuning.radius / 2.0)
        && is_above_edge_after(distance)
}
