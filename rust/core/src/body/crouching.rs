//! Crouching and standing up.

use super::Body;

/// Ticks for which a new place is checked. CSG and GridMap collision appears a frame late.
pub(super) const ARRIVAL_TICKS: u8 = 3;

impl Body<'_> {
    /// Crouches when asked to, and otherwise stands as soon as there is room.
    pub(crate) fn update_stance(&mut self) {
        if self.memory.ticks_here < ARRIVAL_TICKS {
            self.fit_in();
        }
        if (self.intent.crouch && self.tuning.crouch_enabled) || self.traits.crouches {
            self.set_crouching(true);
        } else if self.memory.crouching && self.has_room_to_stand() {
            self.set_crouching(false);
        }
    }

    pub(crate) fn set_crouching(&mut self, crouching: bool) {
        let (tuning, memory) = (self.tuning, &mut *self.memory);
        if memory.crouching != crouching {
            memory.eye_lag.metres += tuning.height(memory.crouching) - tuning.height(crouching);
            memory.crouching = crouching;
            self.motor.set_height(tuning.height(crouching));
        }
    }

    pub(crate) fn has_room_to_stand(&mut self) -> bool {
        let feet = self.motor.feet();
        self.probe().can_stand(feet)
    }

    /// Crouches at once if the body has been spawned or teleported where only a crouch fits.
    fn fit_in(&mut self) {
        let (feet, tuning) = (self.motor.feet(), self.tuning);
        // A body that is put a little into its floor still counts as fitting.
        let crouched = tuning.hull(true).grown(-tuning.radius / 4.0);
        if !self.memory.crouching && !self.has_room_to_stand() && self.probe().fits(crouched, feet)
        {
            self.set_crouching(true);
            self.memory.eye_lag.metres = 0.0;
        }
    }
}
