//! Crouching and standing up.

use super::Body;

/// Ticks for which a new place is checked. CSG and GridMap collision appears a frame late.
const ARRIVAL_TICKS: u8 = 3;

impl Body<'_> {
    /// Whether it has just been spawned or teleported.
    pub(super) fn is_new_here(&self) -> bool {
        self.memory.ticks_here < ARRIVAL_TICKS
    }

    /// Crouches when asked to, and otherwise stands as soon as there is room.
    pub(crate) fn update_stance(&mut self) {
        if self.is_new_here() {
            self.fit_in();
        }
        if self.traits.lies {
            return self.lie_down();
        } else if self.memory.prone && !self.rise() {
            return;
        }
        let may_crouch =
            self.tuning.crouch_enabled && (self.memory.crouching || !self.traits.stays_tall);
        if (self.intent.crouch && may_crouch) || self.traits.crouches {
            self.set_crouching(true);
        } else if self.memory.crouching && self.has_room_to_stand() {
            self.set_crouching(false);
        }
    }

    pub(crate) fn set_crouching(&mut self, crouching: bool) {
        if self.memory.crouching != crouching && !self.memory.prone {
            self.resize(crouching, false);
        }
    }

    /// The eyes ease after the capsule.
    pub(super) fn resize(&mut self, crouching: bool, prone: bool) {
        let before = self.height();
        (self.memory.crouching, self.memory.prone) = (crouching, prone);
        self.memory.eye_lag.metres += before - self.height();
        self.motor.set_height(self.height());
    }

    pub(crate) fn has_room_to_stand(&mut self) -> bool {
        let feet = self.motor.feet();
        self.probe().can_stand(feet)
    }

    /// Crouches at once if the body has been spawned or teleported where only a crouch fits, or lies down.
    fn fit_in(&mut self) {
        let (feet, tuning) = (self.motor.feet(), self.tuning);
        // A body that is put a little into its floor still counts as fitting.
        let crouched = tuning.hull(true).grown(-tuning.radius / 4.0);
        let is_in_slot = tuning.prone_enabled && self.is_in_slot();
        if is_in_slot {
            self.lie_down();
            self.memory.eye_lag.metres = 0.0;
        } else if !self.memory.crouching
            && !self.has_room_to_stand()
            && self.probe().fits(crouched, feet)
        {
            self.set_crouching(true);
            self.memory.eye_lag.metres = 0.0;
        }
    }
}
