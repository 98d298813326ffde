//! Leaning: the one way in which the view leaves the capsule, and so the one that is swept.

use glam::Vec3;

use crate::level::probe::SLACK;
use crate::math::capsule::Hull;
use crate::{Body, math::spring};

/// Metres of lean that are too little to see.
const UPRIGHT: f32 = 1e-4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lean {
    /// To the right.
    metres: f32,
    speed: f32,
    /// From the eyes, after the last two ticks.
    offsets: [Vec3; 2],
}

impl Lean {
    pub fn is_upright(&self) -> bool {
        *self == Self::default()
    }

    /// Eases toward `metres` to the right in `time` seconds, as far as the level allows.
    pub fn tick(&mut self, body: &mut Body, metres: f32, time: f32, delta: f32) {
        let tuning = body.tuning;
        spring::ease(
            &mut self.metres,
            &mut self.speed,
            metres,
            time.max(super::MIN_BLEND_TIME),
            delta,
        );
        if metres == 0.0 && self.metres.abs() < UPRIGHT {
            (self.metres, self.speed) = (0.0, 0.0);
        }
        let right = tuning.up.right_of(body.heading());
        let eye = body.eye();
        // The largest head that the capsule holds, which has room for the near plane.
        let head = Hull::sphere(tuning.eye_depth() - tuning.skin() / 4.0);
        let probe = &mut body.probe();
        let free = match probe.fits(head.grown(SLACK), eye) {
            true => {
                probe.cast(head, eye, right * self.metres).map(|stop| (stop.clear - eye).dot(right))
            }
            false => Some(0.0),
        };
        if let Some(free) = free {
            (self.metres, self.speed) = (free, 0.0);
        }
        self.offsets = [self.offsets[1], right * self.metres];
    }

    /// From the eyes, `fraction` of the way through the last tick.
    pub(super) fn offset(&self, fraction: f32) -> Vec3 {
        self.offsets[0].lerp(self.offsets[1], fraction)
    }
}
