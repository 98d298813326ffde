//! Crouching, standing up, and the eyes that follow both.

use super::Character;
use crate::probe::Hull;

/// Seconds in which the eyes close all but 1/e of their lag.
const EYE_EASE_TIME: f32 = 0.07;

/// Metres of lag that are too little to see.
const SETTLED: f32 = 1e-4;

/// Ticks for which a new place is checked. CSG and GridMap collision appears a frame late.
const ARRIVAL_TICKS: u8 = 3;

/// Crouches when asked to, and otherwise stands as soon as there is room.
pub(super) fn update(character: &mut Character) {
    if character.intent.crouch && character.tuning.crouch_enabled {
        set_crouching(character, true);
    } else if character.memory.crouching && has_room_to_stand(character) {
        set_crouching(character, false);
    }
}

/// Crouches at once if the body has been spawned or teleported where only a crouch fits.
pub(super) fn fit_in_on_arrival(character: &mut Character) {
    let (feet, tuning, memory) = (character.motor.feet(), character.tuning, &mut *character.memory);
    let stayed = memory.feet.is_some_and(|last| last.distance(feet) <= tuning.radius);
    memory.ticks_here = if stayed { memory.ticks_here.saturating_add(1) } else { 0 };
    if memory.ticks_here >= ARRIVAL_TICKS {
        return;
    }
    // A body that is put a little into its floor still counts as fitting.
    let crouched = tuning.hull(true).grown(-tuning.radius / 4.0);
    if !character.memory.crouching
        && !has_room_to_stand(character)
        && character.probe().fits(crouched, feet)
    {
        set_crouching(character, true);
        character.memory.eye_lag = 0.0;
    }
}

pub(super) fn set_crouching(character: &mut Character, crouching: bool) {
    let (tuning, memory) = (character.tuning, &mut *character.memory);
    if memory.crouching != crouching {
        memory.eye_lag += tuning.height(memory.crouching) - tuning.height(crouching);
        memory.crouching = crouching;
        character.motor.set_height(tuning.height(crouching));
    }
}

pub(super) fn ease_eyes(character: &mut Character, delta: f32) {
    let lag = character.memory.eye_lag * (-delta / EYE_EASE_TIME).exp();
    character.memory.eye_lag = if lag.abs() < SETTLED { 0.0 } else { lag };
}

/// Tests only what standing adds, and that a little thin, since the floor and walls may be touching.
fn has_room_to_stand(character: &mut Character) -> bool {
    let (feet, tuning) = (character.motor.feet(), character.tuning);
    let shoulders = tuning.crouch_height - 2.0 * tuning.radius + tuning.skin();
    let radius = tuning.radius - tuning.skin() / 4.0;
    let upper_body = Hull::on_feet(radius, (tuning.standing_height - shoulders).max(2.0 * radius));
    character.probe().fits(upper_body, feet + tuning.up.by(shoulders))
}
