//! Rising and falling.

use glam::Vec3;

use super::ground;
use super::sliding::slide;
use crate::{Character, Event};

pub(crate) fn tick(character: &mut Character, delta: f32) {
    let (tuning, up) = (character.tuning, character.tuning.up);
    let before = up.of(character.motor.velocity());
    let after = (before - tuning.gravity() * delta).max(-tuning.max_fall_speed);
    // Moving at the tick's mean speed keeps the arc the same at every tick rate.
    let mean = before.midpoint(after);
    let from = character.motor.feet();
    let steered = steer(character, delta);
    let mut slid = slide(character, steered + up.by(mean), delta);
    if mean > 0.0 && up.of(slid.velocity) < mean * 0.99 {
        // A bump on the head must not turn the jump into a throw sideways.
        slid.velocity =
            up.flat(slid.velocity).clamp_length_max(steered.length()) + up.by(up.of(slid.velocity));
    }
    character.memory.fallen = up.of(from - character.motor.feet()).max(0.0);
    character.follow_floor();
    if character.motor.floor().is_some() {
        character.motor.set_velocity(slid.velocity);
        character.events.push(Event::Landed((-mean).max(0.0)));
    } else {
        character.motor.set_velocity(slid.velocity + up.by(after - mean));
    }
}

/// Input turns the body in the air, but never takes it past the speed that it has or could walk.
fn steer(character: &Character, delta: f32) -> Vec3 {
    let tuning = character.tuning;
    let velocity = tuning.up.flat(character.motor.velocity());
    let top_speed = ground::top_speed(character);
    let gain = top_speed * delta / tuning.air_acceleration_time.max(delta);
    (velocity + character.intent.wish(tuning.up) * gain)
        .clamp_length_max(top_speed.max(velocity.length()))
}
