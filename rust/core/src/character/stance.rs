//! Crouching and standing up.

use super::Character;

/// Ticks for which a new place is checked. CSG and GridMap collision appears a frame late.
const ARRIVAL_TICKS: u8 = 3;

/// Crouches when asked to, and otherwise stands as soon as there is room.
pub(super) fn update(character: &mut Character) {
    if character.memory.ticks_here < ARRIVAL_TICKS {
        fit_in(character);
    }
    if character.intent.crouch && character.tuning.crouch_enabled {
        set_crouching(character, true);
    } else if character.memory.crouching && has_room_to_stand(character) {
        set_crouching(character, false);
    }
}

/// Crouches at once if the body has been spawned or teleported where only a crouch fits.
fn fit_in(character: &mut Character) {
    let (feet, tuning) = (character.motor.feet(), character.tuning);
    // A body that is put a little into its floor still counts as fitting.
    let crouched = tuning.hull(true).grown(-tuning.radius / 4.0);
    if !character.memory.crouching
        && !has_room_to_stand(character)
        && character.probe().fits(crouched, feet)
    {
        set_crouching(character, true);
        character.memory.eye.lag = 0.0;
    }
}

pub(super) fn set_crouching(character: &mut Character, crouching: bool) {
    let (tuning, memory) = (character.tuning, &mut *character.memory);
    if memory.crouching != crouching {
        memory.eye.lag += tuning.height(memory.crouching) - tuning.height(crouching);
        memory.crouching = crouching;
        character.motor.set_height(tuning.height(crouching));
    }
}

fn has_room_to_stand(character: &mut Character) -> bool {
    let feet = character.motor.feet();
    character.probe().can_stand(feet)
}
