//! Crouching at speed.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::burst::Burst;
use super::{ground, steps};
use crate::character::State;
use crate::{Character, Event, Tuning};

/// Radians a second by which input turns a slide.
const TURN_RATE: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Slide {
    pub elapsed: f32,
}

fn burst(tuning: &Tuning) -> Burst {
    Burst { distance: tuning.slide_distance, duration: tuning.slide_duration }
}

pub(crate) fn try_start(character: &mut Character) -> bool {
    let (tuning, velocity) = (character.tuning, character.flat_velocity());
    let starts = tuning.slide_enabled
        && matches!(character.memory.state, State::Ground | State::Land(_))
        && character.intent.crouch
        && character.memory.crouching
        && velocity.length() >= tuning.slide_min_speed
        && velocity.length() > ground::wanted(character).length();
    if starts {
        // Within the cooldown a slide only keeps its speed, so that tapping crouch is no way to travel.
        if character.memory.timers.slide_boost <= 0.0 {
            character.motor.set_velocity(velocity.clamp_length_min(burst(tuning).speed_at(0.0)));
        }
        character.enter(State::Slide(Slide { elapsed: 0.0 }));
        character.events.push(Event::SlideStarted);
    }
    starts
}

pub(crate) fn tick(character: &mut Character, mut slide: Slide, delta: f32) {
    let (tuning, velocity) = (character.tuning, character.flat_velocity());
    // It stays crouched, and so goes on sliding, where there is no room to stand.
    let Some(way) =
        velocity.try_normalize().filter(|_| tuning.slide_enabled && character.memory.crouching)
    else {
        character.leave();
        return ground::tick(character, delta);
    };
    let way = way.rotate_towards(
        character.wish().normalize_or(way),
        TURN_RATE * character.wish().length() * delta,
    );
    let way = tuning.up.heading(way).unwrap_or(way);
    let (before, acceleration) = (velocity.length(), acceleration(character, way));
    let after = (before + acceleration * delta).clamp(0.0, tuning.slide_max_speed.max(before));
    let moving = if after > 0.0 { 1.0 } else { before / (-acceleration * delta) };
    steps::walk(character, way * before.midpoint(after) * moving, way * after, delta);

    slide.elapsed += delta;
    character.memory.state = State::Slide(slide);
    character.memory.timers.slide_boost = tuning.slide_cooldown;
    let walking = ground::wanted(character).dot(way).max(0.0);
    if !character.motor.is_on_floor()
        || character.flat_velocity().length() <= walking + f32::EPSILON
    {
        character.leave();
    }
}

/// Friction fades as the floor tips downhill, to nothing at `slide_downhill_angle`.
fn acceleration(character: &Character, way: Vec3) -> f32 {
    let tuning = character.tuning;
    let friction = burst(tuning).deceleration();
    let downhill = character
        .motor
        .floor()
        .filter(|&normal| tuning.is_walkable(normal))
        .map_or(0.0, |normal| normal.dot(way));
    let pull = tuning.gravity() * downhill;
    if downhill > 0.0 {
        (friction * (downhill / tuning.slide_downhill_angle.sin() - 1.0)).min(pull)
    } else {
        pull - friction
    }
}
