//! Floating and diving.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::safe_move::move_by;
use super::steps;
use crate::character::State;
use crate::{Character, Event};

/// Shares of the standing height that are under water when swimming starts, at rest, and when it ends.
const ENTER: f32 = 0.7;
const FLOAT: f32 = 0.75;
const LEAVE: f32 = 0.62;

/// Halvings that find the surface to half a millimetre.
const SURFACE_HALVINGS: usize = 12;

/// At the surface, a view that is lower than this sine (20 degrees) dives.
const DIVE_PITCH: f32 = 0.34;

/// The surface is approached over this many times `swim_acceleration_time`, which bobs only a little.
const SETTLE_TIMES: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Swim {
    /// Whether the eyes are under water.
    pub submerged: bool,
}

pub(crate) fn try_start(character: &mut Character) -> bool {
    let tuning = character.tuning;
    let chest = character.motor.feet() + tuning.up.by(ENTER * tuning.standing_height);
    let starts = tuning.swim_enabled
        && !matches!(character.memory.state, State::Swim(_) | State::Grapple(_))
        && character.motor.is_water(chest);
    if starts {
        character.enter(State::Swim(Swim { submerged: false }));
        character.events.push(Event::SwimStarted);
    }
    starts
}

pub(crate) fn tick(character: &mut Character, delta: f32) {
    let (tuning, up) = (character.tuning, character.tuning.up);
    let depth = depth(character);
    let submerged = depth > character.memory.eye_height(tuning);
    character.memory.state = State::Swim(Swim { submerged });

    // The water's drag closes on the wanted velocity exponentially, which also breaks a fall.
    let (before, wanted) = (character.motor.velocity(), wanted(character, depth, submerged));
    let rate = delta / tuning.swim_acceleration_time;
    let after = wanted + (before - wanted) * (-rate).exp();
    let mean = wanted + (before - wanted) * -(-rate).exp_m1() / rate;
    let from = character.motor.feet();
    let slid = move_by(character, mean, delta);
    character.motor.set_velocity(slid.continued(after - mean));
    if slid.wall.is_some()
        && tuning.step_enabled
        && steps::step_up(character, slid.wall, from, from + mean * delta)
    {
        character.motor.set_velocity(up.flat(after));
        character.memory.eye.lag -= up.of(character.motor.feet() - from);
    }
    if depth < LEAVE * tuning.standing_height || !tuning.swim_enabled {
        character.leave();
    }
}

fn wanted(character: &Character, depth: f32, submerged: bool) -> Vec3 {
    let (tuning, up, intent) = (character.tuning, character.tuning.up, character.intent);
    let (wish, heading, look) = (character.wish(), character.heading(), intent.look());
    let forward = if submerged || up.of(look) < -DIVE_PITCH { look } else { heading };
    let lift = f32::from(intent.jump) - f32::from(intent.crouch);
    let stroke =
        (wish + (forward - heading) * wish.dot(heading) + up.by(lift)).clamp_length_max(1.0);
    // A swimmer holds their depth. One who drifts floats up.
    let effort =
        if submerged { stroke.length() } else { (-up.of(stroke) / DIVE_PITCH).clamp(0.0, 1.0) };
    let rise = up.of(stroke) * tuning.swim_speed + tuning.swim_float_speed * (1.0 - effort);
    let to_surface =
        (depth - FLOAT * tuning.standing_height) / (SETTLE_TIMES * tuning.swim_acceleration_time);
    up.flat(stroke) * tuning.swim_speed + up.by(rise.min(to_surface))
}

/// Metres of water above the feet, up to twice the standing height; 0 with the chest dry.
fn depth(character: &mut Character) -> f32 {
    let (tuning, feet) = (character.tuning, character.motor.feet());
    let mut is_wet = |height: f32| character.motor.is_water(feet + tuning.up.by(height));
    let (mut wet, mut dry) = (LEAVE * tuning.standing_height, 2.0 * tuning.standing_height);
    if !is_wet(wet) {
        return 0.0;
    }
    for _ in 0..SURFACE_HALVINGS {
        let middle = wet.midpoint(dry);
        if is_wet(middle) { wet = middle } else { dry = middle }
    }
    wet
}
