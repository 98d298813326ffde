//! Rising, falling and steering in the air.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::safe_move::move_by;
use super::{ground, landing};
use crate::Character;
use crate::character::{LAUNCH_SPEED, State};

/// The share of the walking speed that input reaches in the air, other than straight ahead.
const OFF_AXIS_CONTROL: f32 = 0.5;

/// Radians a second past which turning the view no longer turns the flight.
const MAX_STRAFE_TURN: f32 = std::f32::consts::TAU;

/// Sideways input below this is stick drift, not a strafe.
const MIN_STRAFE: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Air {
    /// Whether this rise is a jump, which letting go cuts short.
    pub jumping: bool,
    /// Seconds for which a jump still counts as from the floor.
    pub coyote_left: f32,
}

pub(crate) fn tick(character: &mut Character, mut air: Air, delta: f32) {
    let (tuning, up) = (character.tuning, character.tuning.up);
    air.coyote_left -= delta;
    character.memory.state = State::Air(air);

    let before = character.motor.velocity();
    let (rise, vertical) = fly(character, air, up.of(before), delta);
    let after = steer(character, delta) + up.by(vertical);
    // Moving at the tick's mean velocity keeps the arc the same at every tick rate.
    let mean = up.flat(before.midpoint(after)) + up.by(rise / delta);
    let from = character.motor.feet();
    let slid = move_by(character, mean, delta);
    let mut velocity = slid.continued(after - mean);
    if rise > 0.0 && up.of(slid.velocity) * delta < rise * 0.99 {
        // A bump on the head must not turn the jump into a throw sideways.
        velocity =
            up.flat(velocity).clamp_length_max(up.flat(after).length()) + up.by(up.of(velocity));
    }
    character.motor.set_velocity(velocity);

    // A floor that is only touched on the way up is not landed on.
    if character.motor.is_on_floor() && up.of(velocity) <= LAUNCH_SPEED {
        // From here on the floor carries the body, so its speed must not count twice.
        character.motor.set_velocity(up.flat(velocity - character.motor.floor_velocity()));
        // The speed at the floor itself, which is part of the way through the tick.
        let fallen = up.of(from - character.motor.feet()).max(0.0);
        let impact = (up.of(before).min(0.0).powi(2) + 2.0 * tuning.fall_gravity() * fallen).sqrt();
        landing::touch_down(character, impact.min(-vertical).max(0.0));
    }
}

/// The metres risen in the tick and the upward speed after it, exact across the apex.
fn fly(character: &Character, air: Air, speed: f32, delta: f32) -> (f32, f32) {
    let tuning = character.tuning;
    let cut_short = air.jumping && !character.intent.jump;
    let gravity = tuning.gravity()
        * if cut_short { (tuning.jump_height / tuning.jump_min_height).max(1.0) } else { 1.0 };
    let rising = (speed / gravity).clamp(0.0, delta);
    let at_apex = speed - gravity * rising;
    let falling = delta - rising;
    let after = (at_apex - tuning.fall_gravity() * falling).max(-tuning.max_fall_speed);
    (speed.midpoint(at_apex) * rising + at_apex.midpoint(after) * falling, after)
}

fn steer(character: &Character, delta: f32) -> Vec3 {
    let (tuning, velocity) = (character.tuning, character.flat_velocity());
    if let Some(strafed) = strafe(character, velocity, delta) {
        return strafed;
    }
    let wanted = ground::wanted(character);
    let Some(way) = wanted.try_normalize() else { return velocity };
    let top_speed = ground::top_speed(character);
    let room =
        wanted.length() * way.dot(character.heading()).max(OFF_AXIS_CONTROL) - velocity.dot(way);
    let gain = top_speed * delta / tuning.air_acceleration_time.max(f32::EPSILON);
    (velocity + way * room.clamp(0.0, gain)).clamp_length_max(top_speed.max(velocity.length()))
}

/// Sideways input with the view turning the same way carves the flight round and builds speed.
/// The gain goes by the angle turned, so that the tick rate does not change it.
fn strafe(character: &Character, velocity: Vec3, delta: f32) -> Option<Vec3> {
    let (tuning, up, heading) = (character.tuning, character.tuning.up, character.heading());
    let leftward = -character.wish().dot(up.right_of(heading));
    let turn = up.angle(character.memory.heading, heading);
    let speed = velocity.length();
    let in_step = leftward.abs() > MIN_STRAFE
        && turn * leftward > f32::EPSILON
        && velocity.dot(heading) > speed / 2.0;
    (tuning.air_strafe_enabled && in_step && speed > tuning.walk_speed / 2.0).then(|| {
        let turn = turn.clamp(-MAX_STRAFE_TURN * delta, MAX_STRAFE_TURN * delta);
        let faster =
            (speed + tuning.air_strafe_gain * turn * leftward).min(tuning.air_max_speed.max(speed));
        Quat::from_axis_angle(up.vector(), turn) * velocity * (faster / speed)
    })
}
