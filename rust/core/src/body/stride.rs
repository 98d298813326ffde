//! The walking cycle that footsteps, the head bob and animations share.

use super::{Body, Support};
use crate::Event;

/// Metres a second below which the feet only shuffle.
const MIN_SPEED: f32 = 0.2;

impl Body<'_> {
    /// Steps a second. Going faster lengthens the steps as much as it quickens them.
    pub(crate) fn cadence(&self, speed: f32) -> f32 {
        (speed * self.tuning.walk_speed.max(MIN_SPEED)).sqrt() / self.tuning.footstep_length
    }

    pub(crate) fn advance_stride(&mut self, delta: f32) {
        // On a wall, the feet go up it too.
        let on_wall = self.traits.support == Support::Air;
        let speed = if on_wall { self.velocity() } else { self.flat_velocity() }.length();
        if !self.traits.strides || speed < MIN_SPEED {
            return;
        }
        let steps = self.cadence(speed) * delta;
        let before = self.memory.stride;
        let after = before + steps.min(1.0);
        self.memory.stride = after % 2.0;
        if after.floor() > before.floor() {
            self.events.push(Event::Footstep(after as u8 % 2));
        }
    }
}
