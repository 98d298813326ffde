//! The grip's stamina, which hanging and free climbing share.

use super::{Body, Support};
use crate::{Event, Reason};

/// The share of the stamina that taking hold needs, or a tick's rest would buy another catch.
const MIN_TO_TAKE_HOLD: f32 = 0.1;

impl Body<'_> {
    pub(crate) fn tire_or_rest(&mut self, delta: f32) {
        let (tuning, before) = (self.tuning, self.memory.fatigue);
        if !tuning.grip_stamina_enabled {
            self.memory.fatigue = 0.0;
        } else if self.traits.tires {
            self.tire(delta / tuning.grip_stamina_time);
        } else if before > 0.0 && matches!(self.traits.support, Support::Floor | Support::Water) {
            self.memory.fatigue = (before - delta / tuning.grip_recovery_time).max(0.0);
            self.events.extend((self.memory.fatigue == 0.0).then_some(Event::GripRecovered));
        }
    }

    /// Uses a `share` of the whole stamina.
    pub(crate) fn tire(&mut self, share: f32) {
        if self.tuning.grip_stamina_enabled && self.memory.fatigue < 1.0 {
            self.memory.fatigue = (self.memory.fatigue + share).min(1.0);
            self.events.extend((self.memory.fatigue == 1.0).then_some(Event::GripExhausted));
        }
    }

    /// Sets what is left of it, from 0 to 1.
    pub fn set_stamina(&mut self, share: f32) {
        self.memory.set_stamina(share);
    }

    /// For holding on.
    pub(crate) fn check_grip(&self) -> Result<(), Reason> {
        self.check_fatigue(1.0)
    }

    /// For taking hold.
    pub(crate) fn check_fresh_grip(&self) -> Result<(), Reason> {
        self.check_fatigue(1.0 - MIN_TO_TAKE_HOLD)
    }

    fn check_fatigue(&self, limit: f32) -> Result<(), Reason> {
        let is_spent = self.tuning.grip_stamina_enabled && self.memory.fatigue >= limit;
        if is_spent { Err(Reason::Exhausted) } else { Ok(()) }
    }
}
