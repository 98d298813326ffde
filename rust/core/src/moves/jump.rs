use super::air::Air;
use crate::character::State;
use crate::{Character, Event};

/// Leaves the floor on a fresh or buffered press, at the speed that peaks at `jump_height`.
pub(crate) fn try_start(character: &mut Character) -> bool {
    let tuning = character.tuning;
    let flat = character.flat_velocity();
    let kept = match character.memory.state {
        State::Ground | State::Slide(_) => flat,
        State::Air(air) if air.coyote_left > 0.0 => flat,
        // Their burst is not momentum that a hop should carry on.
        State::Dash(_) | State::Land(_) if character.motor.is_on_floor() => {
            flat.clamp_length_max(tuning.momentum_limit())
        }
        _ => return false,
    };
    if !(tuning.jump_enabled && character.memory.buttons.take_jump()) {
        return false;
    }
    character.motor.set_velocity(kept + tuning.up.by(tuning.take_off_speed()));
    character.enter(State::Air(Air { jumping: true, coyote_left: 0.0 }));
    character.events.push(Event::Jumped);
    true
}
