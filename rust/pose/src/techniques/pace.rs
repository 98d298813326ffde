//! How long and how quick a figure's steps are at a speed.

use glam::FloatExt;

use crate::build::Build;
use crate::math::ramp;

/// Metres from hip to ankle of the grown person that these figures are for.
const USUAL_LEG: f32 = 0.85;

/// For some speeds in metres a second: people's steps a minute, the legs that they go while a foot is
/// down, and the share of those by which it lands ahead of the hips.
const STEPS: [(f32, [f32; 3]); 8] = [
    (0.0, [80.0, 1.05, 0.38]),
    (1.4, [120.0, 1.05, 0.33]),
    (2.0, [140.0, 1.0, 0.31]),
    (3.0, [170.0, 0.76, 0.23]),
    (4.0, [182.0, 0.9, 0.25]),
    (5.0, [197.0, 0.94, 0.25]),
    (7.0, [236.0, 1.0, 0.25]),
    (10.0, [275.0, 1.05, 0.27]),
];

/// Strides a second, each of two steps. Quicker legs are a blur.
const MIN_RATE: f32 = 0.8;
const MAX_RATE: f32 = 2.3;

/// The share of a stride for which a walker's foot is down.
const WALKING_DUTY: f32 = 0.55;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    /// Strides a second.
    pub rate: f32,
    /// The metres that the body goes while a foot is down, at most.
    pub stance: f32,
    /// The share of those by which a foot lands ahead of the hips.
    pub lead: f32,
    /// The metres a second at which a grown person would move like this.
    pub speed: f32,
    /// From 0 to 1: from standing to a walk, from that to a run, and from that to a sprint.
    pub walk: f32,
    pub run: f32,
    pub sprint: f32,
}

impl Pace {
    /// `shortened` scales the steps, for a slope or a crouch.
    pub fn new(build: &Build, speed: f32, shortened: f32) -> Self {
        // Animals of any size move alike at speeds that go by the root of their legs.
        let quickness = (USUAL_LEG / build.leg()).sqrt();
        let usual = speed * quickness;
        let next = STEPS.partition_point(|(speed, _)| *speed <= usual).clamp(1, STEPS.len() - 1);
        let ((slow, from), (fast, to)) = (STEPS[next - 1], STEPS[next]);
        let share = ((usual - slow) / (fast - slow)).clamp(0.0, 1.0);
        let [steps, stance, lead] = [0, 1, 2].map(|it| from[it].lerp(to[it], share));
        Self {
            rate: (steps / 120.0 * quickness / shortened.sqrt()).clamp(MIN_RATE, MAX_RATE),
            stance: build.leg() * stance * shortened.sqrt(),
            lead,
            speed: usual,
            walk: ramp(usual, 0.0, 1.3),
            run: ramp(usual, 1.9, 2.8),
            sprint: ramp(speed, 4.5, 7.5),
        }
    }

    /// The share of a stride for which a foot is down.
    pub fn duty(&self, speed: f32) -> f32 {
        (self.stance * self.rate / speed).min(WALKING_DUTY)
    }
}
