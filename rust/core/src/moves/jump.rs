use crate::character::State;
use crate::{Character, Event};

/// Leaves the floor on a jump press, at the speed that peaks at `jump_height`.
pub(super) fn try_start(character: &mut Character) -> bool {
    let tuning = character.tuning;
    if !(tuning.jump_enabled && character.memory.jump_pressed) {
        return false;
    }
    let take_off = 2.0 * tuning.jump_height / tuning.jump_time_to_apex;
    let velocity = tuning.up.flat(character.motor.velocity()) + tuning.up.by(take_off);
    character.motor.set_velocity(velocity);
    character.enter(State::Air);
    character.events.push(Event::Jumped);
    true
}
