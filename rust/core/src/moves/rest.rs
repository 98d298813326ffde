//! Lets a body that stands still skip the engine's move, which is most of a tick's cost.

use glam::{Affine3A, Vec3};

use crate::probe::SLACK;
use crate::{BodyId, Character};

/// Every this many ticks it moves anyway, to notice a floor that has lost its shape or become a belt.
const FULL_TICK_EVERY: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rest {
    feet: Vec3,
    floor: BodyId,
    pose: Affine3A,
}

/// Whether the floor is where it was, and nothing has come into the body.
pub(super) fn holds(character: &mut Character) -> bool {
    let Some(rest) = character.memory.rest else { return false };
    let hull = character.tuning.hull(character.memory.crouching).grown(-SLACK);
    !character.memory.ticks.is_multiple_of(FULL_TICK_EVERY)
        && character.motor.feet() == rest.feet
        && character.motor.pose(rest.floor) == Some(rest.pose)
        && character.probe().fits(hull, rest.feet)
}

/// After a full tick with no velocity that began at `from`. Only a body that it left exactly there
/// rests, so that resting never changes the outcome.
pub(super) fn after_standing(character: &mut Character, from: Vec3) -> Option<Rest> {
    let (feet, tuning) = (character.motor.feet(), character.tuning);
    if feet != from
        || !character.motor.is_on_floor()
        || character.motor.floor_velocity() != Vec3::ZERO
    {
        return None;
    }
    let known = character.memory.rest.filter(|rest| rest.feet == feet).map(|rest| rest.floor);
    let floor = known
        .or_else(|| Some(character.probe().ground(feet, tuning.radius, tuning.skin())?.body))?;
    Some(Rest { feet, floor, pose: character.motor.pose(floor)? })
}
