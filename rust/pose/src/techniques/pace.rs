//! How long and how quick a figure's steps are at a speed.

use glam::FloatExt;

use crate::build::Build;
use crate::math::{GRAVITY, ramp};

/// Strides a second, each of two steps. Quicker legs are a blur.
const MIN_RATE: f32 = 0.8;
const MAX_RATE: f32 = 2.3;

/// The share of a stride for which a walker's foot is down.
const WALKING_DUTY: f32 = 0.62;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    /// Strides a second.
    pub rate: f32,
    /// The metres that the body goes while a foot is down, at most.
    pub stance: f32,
    /// From 0 to 1: from standing to a walk, from that to a run, and from that to a sprint.
    pub walk: f32,
    pub run: f32,
    pub sprint: f32,
}

impl Pace {
    /// `shortened` scales the steps, for a slope or a crouch.
    pub fn new(build: &Build, speed: f32, shortened: f32) -> Self {
        // Animals of any size move alike at the same Froude number. This is its root.
        let froude = speed / (GRAVITY * build.hip_height()).sqrt();
        let run = ramp(froude, 0.62, 0.95);
        let stride =
            2.0_f32.lerp(2.3, run).mul_add(froude.powf(0.6), 0.3) * build.hip_height() * shortened;
        Self {
            rate: (speed / stride).clamp(MIN_RATE, MAX_RATE),
            stance: build.leg() * 1.05_f32.lerp(1.08, run) * shortened.sqrt(),
            walk: ramp(froude, 0.0, 0.45),
            run,
            sprint: ramp(speed, 4.5, 7.5),
        }
    }

    /// The share of a stride for which a foot is down.
    pub fn duty(&self, speed: f32) -> f32 {
        (self.stance * self.rate / speed).min(WALKING_DUTY)
    }
}
