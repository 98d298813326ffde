//! Walking, sprinting and crouch-walking.

use glam::Vec3;

use super::{air, jump, steps};
use crate::{Character, Hit};

/// The share of `push_speed` that is lost on a body of `push_max_mass`.
const HEAVIEST_SLOWS_BY: f32 = 0.5;

pub(crate) fn tick(character: &mut Character, delta: f32) {
    if jump::try_start(character) {
        return air::tick(character, delta);
    }
    let velocity = steer(character, delta);
    character.memory.fallen = 0.0;
    if let Some(wall) = steps::walk(character, velocity, delta) {
        push(character, wall);
    }
    character.follow_floor();
}

/// The speed that full input asks for.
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

/// Brings a light body that is walked into up to a share of the walking speed.
fn push(character: &mut Character, wall: Hit) {
    let tuning = character.tuning;
    let Some(inward) = tuning.up.heading(-wall.normal) else { return };
    let wish = character.intent.wish(tuning.up);
    if tuning.push_enabled
        && wish.dot(inward) > 0.0
        && let Some(loose) = character.motor.loose_body(wall.body)
        && loose.mass <= tuning.push_max_mass
    {
        let ease = 1.0 - HEAVIEST_SLOWS_BY * loose.mass / tuning.push_max_mass;
        let (speed, has) =
            (wish.dot(inward) * tuning.push_speed * ease, loose.velocity.dot(inward));
        character.motor.shove(wall.body, inward * (speed - has).max(0.0) * loose.mass);
        // The slide stopped the character, which would otherwise follow in jerks.
        character.motor.set_velocity(
            character.motor.velocity().reject_from_normalized(inward)
                + inward * has.clamp(0.0, speed),
        );
    }
}

fn steer(character: &Character, delta: f32) -> Vec3 {
    let tuning = character.tuning;
    let velocity = tuning.up.flat(character.motor.velocity());
    let top_speed = top_speed(character);
    let wanted = character.intent.wish(tuning.up) * top_speed;
    let time = if wanted.length_squared() < velocity.length_squared() {
        tuning.stop_time
    } else {
        tuning.acceleration_time
    };
    velocity.move_towards(wanted, top_speed.max(tuning.walk_speed) * delta / time.max(f32::EPSILON))
}
