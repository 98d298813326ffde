//! Walking, sprinting and crouch-walking.

use glam::Vec3;

use super::{rest, steps};
use crate::{Character, Hit};

/// The share of `push_speed` that is lost on a body of `push_max_mass`.
const HEAVIEST_SLOWS_BY: f32 = 0.5;

/// Input that points along the velocity by more than this keeps extra speed for a while.
const KEEPS_MOMENTUM: f32 = 0.5;

pub(crate) fn tick(character: &mut Character, delta: f32) {
    let before = character.flat_velocity();
    let standing = before == Vec3::ZERO && character.wish() == Vec3::ZERO;
    if standing && rest::holds(character) {
        return;
    }
    let (from, after) = (character.motor.feet(), steer(character, before, delta));
    if let Some(wall) = steps::walk(character, before.midpoint(after), after, delta) {
        push(character, wall);
    }
    character.memory.rest = standing.then(|| rest::after_standing(character, from)).flatten();
    character.follow_floor();
}

/// The speed of full input straight ahead.
pub(super) fn top_speed(character: &Character) -> f32 {
    let tuning = character.tuning;
    if character.memory.crouching {
        tuning.crouch_speed
    } else if character.intent.sprint && tuning.sprint_enabled {
        tuning.sprint_speed
    } else {
        tuning.walk_speed
    }
}

/// The velocity that the input asks for: full ahead, less sideways and least backwards.
pub(super) fn wanted(character: &Character) -> Vec3 {
    let (tuning, wish) = (character.tuning, character.wish());
    let ahead = wish.normalize_or_zero().dot(character.heading());
    let (side, back) = (tuning.sideways_speed_scale, tuning.backward_speed_scale);
    // The parabola through all three, so that no direction has a kink.
    let scale = side + ahead * (1.0 - back) / 2.0 + ahead * ahead * ((1.0 + back) / 2.0 - side);
    wish * top_speed(character) * scale.clamp(0.0, 1.0)
}

fn steer(character: &Character, velocity: Vec3, delta: f32) -> Vec3 {
    let tuning = character.tuning;
    let (wanted, top_speed, speed) = (wanted(character), top_speed(character), velocity.length());
    let change_in = |time: f32, by: f32| by * delta / time.max(f32::EPSILON);
    let full = top_speed.max(tuning.walk_speed);
    if speed > top_speed && character.wish().dot(velocity) > KEEPS_MOMENTUM * speed {
        let turned = velocity.move_towards(
            wanted.normalize_or_zero() * speed,
            change_in(tuning.acceleration_time, full),
        );
        let faded =
            (speed - change_in(tuning.momentum_time, tuning.walk_speed)).max(wanted.length());
        return turned.clamp_length_max(faded);
    }
    let time = if wanted.length() < speed { tuning.stop_time } else { tuning.acceleration_time };
    velocity.move_towards(wanted, change_in(time, full))
}

/// Brings a light body that is walked into up to a share of the walking speed.
fn push(character: &mut Character, wall: Hit) {
    let tuning = character.tuning;
    let Some(inward) = tuning.up.heading(-wall.normal) else { return };
    let effort = character.wish().dot(inward);
    if tuning.push_enabled
        && effort > 0.0
        && let Some(loose) = character.motor.loose_body(wall.body)
        && loose.mass <= tuning.push_max_mass
    {
        let ease = 1.0 - HEAVIEST_SLOWS_BY * loose.mass / tuning.push_max_mass;
        let (speed, has) = (effort * tuning.push_speed * ease, loose.velocity.dot(inward));
        character.motor.shove(wall.body, inward * (speed - has).max(0.0) * loose.mass);
        // The contact stopped the character, which would otherwise follow in jerks.
        let across = character.motor.velocity().reject_from_normalized(inward);
        character.motor.set_velocity(across + inward * has.clamp(0.0, speed));
    }
}
