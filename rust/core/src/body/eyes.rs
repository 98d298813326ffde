//! The eyes, which ease after the capsule through crouching and steps.

use super::Body;
use crate::probe::Hull;
use crate::spring;

/// Seconds in which the eyes close nine tenths of their lag.
const EASE_TIME: f32 = 0.2;

/// Metres of lag that are too little to see.
const SETTLED: f32 = 1e-4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Eye {
    /// Metres that the eyes are above their place in the capsule.
    pub lag: f32,
    pub speed: f32,
}

impl Body<'_> {
    pub(crate) fn ease_eyes(&mut self, delta: f32) {
        let (tuning, crouching) = (self.tuning, self.memory.crouching);
        let mut eye = self.memory.eye;
        spring::ease(&mut eye.lag, &mut eye.speed, 0.0, EASE_TIME, delta);
        if eye.lag.abs() < SETTLED && eye.speed.abs() * EASE_TIME < SETTLED {
            eye = Eye::default();
        }
        eye.lag = eye.lag.max(tuning.radius - tuning.eye_height(crouching));
        if eye.lag > 0.0 {
            // Above the capsule nothing is known to be free, so the head is swept up there.
            let head = self.motor.feet() + tuning.up.by(tuning.height(crouching) - tuning.radius);
            if let Some(stop) = self.probe().cast(
                Hull::sphere(tuning.radius - tuning.skin()),
                head,
                tuning.up.by(eye.lag),
            ) {
                eye.lag = tuning.up.of(stop.clear - head);
            }
        }
        self.memory.eye = eye;
    }
}
