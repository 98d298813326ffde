//! The walking cycle that footsteps, the head bob and animations share.

use super::Body;
use crate::Event;

/// Metres a second below which the feet only shuffle.
const MIN_SPEED: f32 = 0.2;

impl Body<'_> {
    pub(crate) fn advance_stride(&mut self, delta: f32) {
        let (tuning, speed) = (self.tuning, self.flat_velocity().length());
        if !self.manner.strides || speed < MIN_SPEED {
            return;
        }
        // Going faster lengthens the steps as much as it quickens them.
        let steps =
            (speed * tuning.walk_speed.max(MIN_SPEED)).sqrt() * delta / tuning.footstep_length;
        let before = self.memory.stride;
        let after = before + steps.min(1.0);
        self.memory.stride = after % 2.0;
        if after.floor() > before.floor() {
            self.events.push(Event::Footstep(after as u8 % 2));
        }
    }
}
