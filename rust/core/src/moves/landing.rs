//! Coming down, and the forward carry that stands in for a roll after a hard landing.

use serde::{Deserialize, Serialize};

use super::burst::Burst;
use super::{ground, steps};
use crate::character::State;
use crate::{Character, Event};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Land {
    pub elapsed: f32,
    /// The speed that the body came down with, in m/s.
    speed: f32,
}

pub(super) fn touch_down(character: &mut Character, impact_speed: f32) {
    let tuning = character.tuning;
    let hard = tuning.landing_assist_enabled && impact_speed >= tuning.landing_hard_speed;
    let speed = character.flat_velocity().dot(character.wish().normalize_or_zero()).max(0.0);
    character.enter(if hard && is_going_forward(character) {
        State::Land(Land { elapsed: 0.0, speed })
    } else {
        State::Ground
    });
    character.events.push(Event::Landed(impact_speed));
}

/// A player who has let go, or is backing off, means to stay where they came down.
fn is_going_forward(character: &Character) -> bool {
    character.wish().dot(character.heading()) > 0.0
}

pub(crate) fn tick(character: &mut Character, mut land: Land, delta: f32) {
    let tuning = character.tuning;
    if !(tuning.landing_assist_enabled && is_going_forward(character)) {
        character.leave();
        return ground::tick(character, delta);
    }
    let burst = Burst {
        distance: tuning.landing_assist_distance,
        duration: tuning.landing_assist_duration,
    };
    let wanted = ground::wanted(character);
    let run = wanted.normalize_or_zero() * wanted.length().max(land.speed);
    let mean = run + character.wish() * burst.mean_speed(land.elapsed, delta);
    land.elapsed += delta;
    let wall =
        steps::walk(character, mean, run + character.wish() * burst.speed_at(land.elapsed), delta);
    character.memory.state = State::Land(land);
    if land.elapsed >= burst.duration || wall.is_some() || !character.motor.is_on_floor() {
        character.leave();
    }
}
