//! Lets a body that stands still skip the engine's move, which is most of a tick's cost.

use glam::{Affine3A, Vec3};

use crate::BodyId;
use crate::body::Body;
use crate::level::probe::SLACK;

/// Every this many ticks it moves anyway, to notice a floor that has lost its shape or become a belt.
const FULL_TICK_EVERY: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rest {
    feet: Vec3,
    floor: BodyId,
    pose: Affine3A,
}

impl Rest {
    /// Whether the floor is where it was, and nothing has come into the body.
    pub(super) fn holds(self, body: &mut Body) -> bool {
        let hull = body.hull().grown(-SLACK);
        !body.memory.ticks.is_multiple_of(FULL_TICK_EVERY)
            && body.motor.feet() == self.feet
            && body.motor.pose(self.floor) == Some(self.pose)
            && body.probe().fits(hull, self.feet)
    }
}

/// After a full tick with no velocity that began at `from`. Only a body that it left exactly there
/// rests, so that resting never changes the outcome.
pub(super) fn after_standing(body: &mut Body, last: Option<Rest>, from: Vec3) -> Option<Rest> {
    let (feet, tuning) = (body.motor.feet(), body.tuning);
    if feet != from || !body.is_on_floor() || body.motor.floor_velocity() != Vec3::ZERO {
        return None;
    }
    let known = last.filter(|rest| rest.feet == feet).map(|rest| rest.floor);
    let floor =
        known.or_else(|| Some(body.probe().ground(feet, tuning.radius, tuning.skin())?.body))?;
    Some(Rest { feet, floor, pose: body.motor.pose(floor)? })
}
