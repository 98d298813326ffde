//! A designer's easing curve.

use glam::FloatExt;

use super::spring::smoothstep;

const SAMPLES: usize = 33;

/// Progress from 0 to 1 over time from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve([f32; SAMPLES]);

impl Curve {
    /// Up early, as the arms pull.
    pub const RISE: Self = Self::eased(0.0, 0.75);
    /// Forward late, as the weight comes over the edge.
    pub const ADVANCE: Self = Self::eased(0.3, 1.0);

    /// Samples `curve` and scales it to run from 0 to 1. `None` when it ends no higher than it starts.
    pub fn from_fn(curve: impl Fn(f32) -> f32) -> Option<Self> {
        let (first, last) = (curve(0.0), curve(1.0));
        let samples =
            std::array::from_fn(|index| (curve(Self::time_of(index)) - first) / (last - first));
        (last > first && samples.iter().all(|sample| sample.is_finite())).then_some(Self(samples))
    }

    const fn eased(start: f32, end: f32) -> Self {
        let mut samples = [0.0; SAMPLES];
        let mut index = 0;
        while index < SAMPLES {
            samples[index] = smoothstep((Self::time_of(index) - start) / (end - start));
            index += 1;
        }
        Self(samples)
    }

    const fn time_of(index: usize) -> f32 {
        index as f32 / (SAMPLES - 1) as f32
    }

    pub fn sample(&self, time: f32) -> f32 {
        let place = time.clamp(0.0, 1.0) * (SAMPLES - 1) as f32;
        let index = (place as usize).min(SAMPLES - 2);
        self.0[index].lerp(self.0[index + 1], place - index as f32)
    }
}
