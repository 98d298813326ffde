//! The eyes and the figure, which ease after the capsule through crouching and steps.

use super::Body;
use crate::math::capsule::Hull;
use crate::math::spring;

/// Seconds in which the eyes close nine tenths of their lag.
const EASE_TIME: f32 = 0.2;

/// Metres of lag that are too little to see.
const SETTLED: f32 = 1e-4;

/// How far something is drawn above its place, as it eases back there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lag {
    pub metres: f32,
    pub speed: f32,
}

impl Lag {
    fn eased(mut self, delta: f32) -> Self {
        if self != Self::default() {
            spring::ease(&mut self.metres, &mut self.speed, 0.0, EASE_TIME, delta);
        }
        let is_settled = self.metres.abs() < SETTLED && self.speed.abs() * EASE_TIME < SETTLED;
        if is_settled { Self::default() } else { self }
    }
}

impl Body<'_> {
    /// The capsule has gone up a step by `rise` at once, which is not to be seen.
    pub(crate) fn ease_over_step(&mut self, rise: f32) {
        self.memory.eye_lag.metres -= rise;
        self.memory.step_lag.metres -= rise;
    }

    pub(crate) fn ease_eyes(&mut self, delta: f32) {
        let (tuning, height, radius) = (self.tuning, self.height(), self.radius());
        let mut step = self.memory.step_lag.eased(delta);
        step.metres = step.metres.min(tuning.step_height).max(-tuning.step_height);
        self.memory.step_lag = step;

        let mut eye = self.memory.eye_lag.eased(delta);
        eye.metres = eye.metres.max(radius + tuning.eye_depth() - height);
        if eye.metres > 0.0 {
            // Above the capsule nothing is known to be free, so the head is swept up there.
            let head = self.motor.feet() + tuning.up.by(height - radius);
            if let Some(stop) = self.probe().cast(
                Hull::sphere(radius - tuning.skin()),
                head,
                tuning.up.by(eye.metres),
            ) {
                eye.metres = tuning.up.of(stop.clear - head);
            }
        }
        self.memory.eye_lag = eye;
    }
}
