//! The walking cycle that footsteps, the head bob and animations share.

use super::{Character, State};
use crate::Event;

/// Metres a second below which the feet only shuffle.
const MIN_SPEED: f32 = 0.2;

pub(super) fn advance(character: &mut Character, delta: f32) {
    let (tuning, speed) = (character.tuning, character.flat_velocity().length());
    if !matches!(character.memory.state, State::Ground | State::Land(_)) || speed < MIN_SPEED {
        return;
    }
    // Going faster lengthens the steps as much as it quickens them.
    let steps = (speed * tuning.walk_speed.max(MIN_SPEED)).sqrt() * delta / tuning.footstep_length;
    let before = character.memory.stride;
    let after = before + steps.min(1.0);
    character.memory.stride = after % 2.0;
    if after.floor() > before.floor() {
        character.events.push(Event::Footstep(after as u8 % 2));
    }
}
