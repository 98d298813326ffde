//! A short, straight burst that ignores gravity.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::burst::Burst;
use super::safe_move::move_by;
use super::{ground, steps};
use crate::character::State;
use crate::{Character, Event};

/// A wall that faces the dash by more than this cosine (30 degrees) ends it. Others deflect it.
const HEAD_ON: f32 = 0.87;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dash {
    pub elapsed: f32,
    pub direction: Vec3,
    /// The speed that it fades to, in m/s, so that a run flows through it.
    exit_speed: f32,
}

pub(crate) fn try_start(character: &mut Character) -> bool {
    let (tuning, memory) = (character.tuning, &*character.memory);
    let on_floor = character.motor.is_on_floor();
    let starts = tuning.dash_enabled
        && memory.buttons.dash_pressed
        && memory.timers.dash <= 0.0
        && (on_floor || memory.air_dashes < tuning.dash_air_limit)
        && matches!(memory.state, State::Ground | State::Air(_) | State::Slide(_) | State::Land(_));
    if starts {
        let view = if on_floor { character.heading() } else { character.intent.look() };
        let direction = character.wish().normalize_or(view);
        let running = ground::wanted(character)
            .length()
            .max(character.flat_velocity().dot(direction) * character.wish().length());
        let exit_speed = running.min(tuning.dash_distance / tuning.dash_duration);
        character.memory.air_dashes += u32::from(!on_floor);
        character.memory.timers.dash = tuning.dash_duration + tuning.dash_cooldown;
        character.enter(State::Dash(Dash { elapsed: 0.0, direction, exit_speed }));
        character.events.push(Event::DashStarted(direction));
    }
    starts
}

pub(crate) fn tick(character: &mut Character, mut dash: Dash, delta: f32) {
    let tuning = character.tuning;
    let duration = tuning.dash_duration;
    let burst =
        Burst { distance: (tuning.dash_distance - dash.exit_speed * duration).max(0.0), duration };
    let mean = dash.direction * (dash.exit_speed + burst.mean_speed(dash.elapsed, delta));
    dash.elapsed += delta;
    let after = dash.direction * (dash.exit_speed + burst.speed_at(dash.elapsed));
    let wall = if character.motor.is_on_floor() {
        steps::walk(character, tuning.up.flat(mean), tuning.up.flat(after), delta)
    } else {
        let slid = move_by(character, mean, delta);
        character.motor.set_velocity(slid.continued(after - mean));
        slid.wall
    };
    character.memory.state = State::Dash(dash);
    let stopped = wall.is_some_and(|wall| -wall.normal.dot(dash.direction) > HEAD_ON);
    if dash.elapsed >= duration || stopped || !tuning.dash_enabled {
        character.motor.set_velocity(character.motor.velocity().clamp_length_max(dash.exit_speed));
        character.leave();
    }
}
