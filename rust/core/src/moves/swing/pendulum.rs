//! A weight on a rod, which never gains energy by itself.

use std::f32::consts::LN_2;

use glam::Vec3;

use crate::{Tuning, Up};

/// The longest step, in seconds, so that a swing is the same at every tick rate.
const MAX_STEP: f32 = 1.0 / 480.0;

/// Past this cosine (60 degrees) from straight down, the arms brake a swing that is still rising.
const BRAKING_FROM: f32 = 0.5;

/// The share of its speed that it loses in a second there, as the rod comes level.
const BRAKING: f32 = 60.0;

#[derive(Clone, Copy)]
pub(super) struct Pendulum {
    /// From the pivot to the weight.
    pub arm: Vec3,
    /// What it turns about, or zero if it swings any way.
    pub axis: Vec3,
    /// What the arm's length should be.
    pub length: f32,
    pub velocity: Vec3,
}

impl Pendulum {
    /// Metres between the weight and where the rod would have it.
    pub fn error(self) -> f32 {
        self.arm.distance(self.drawn_in(f32::INFINITY).arm)
    }

    /// With the weight at most `distance` metres nearer to where the rod would have it.
    pub fn drawn_in(self, distance: f32) -> Self {
        let on_rod = self.in_plane(self.arm).normalize_or_zero() * self.length;
        Self { arm: self.arm.move_towards(on_rod, distance), ..self }
    }

    /// With the level speed of a flight turned along the swing, so that a catch loses none of it.
    pub fn caught(self, up: Up) -> Self {
        let (level, whole) =
            (self.in_plane(up.flat(self.velocity)), self.along_swing(self.velocity));
        let turned = self.along_swing(level).normalize_or_zero() * level.length();
        Self {
            velocity: if whole.dot(turned) > turned.length_squared() { whole } else { turned },
            ..self
        }
    }

    /// `gravity` and `pump` are accelerations.
    pub fn after(mut self, delta: f32, gravity: Vec3, pump: Vec3, tuning: &Tuning) -> Self {
        let steps = (delta / MAX_STEP).ceil();
        let (step, aside) = (delta / steps, self.arm - self.in_plane(self.arm));
        self.arm -= aside;
        let radius = self.arm.length();
        for _ in 0..steps as usize {
            let height = BRAKING_FROM + tuning.up.of(self.arm.normalize_or_zero());
            let is_rising = tuning.up.of(self.velocity) > 0.0;
            let braking = if is_rising { BRAKING * height.max(0.0) / BRAKING_FROM } else { 0.0 };
            let drag = (-(2.0 * LN_2 / tuning.swing_fade_time + braking) * step).exp();
            let velocity = self.along_swing(self.velocity + (gravity + pump) * step) * drag;
            self.arm = (self.arm + velocity * step).normalize_or_zero() * radius;
            // Turned with the rod at the same speed, which keeps the energy as it is.
            self.velocity = self.along_swing(velocity).normalize_or_zero() * velocity.length();
        }
        Self { arm: self.arm + aside, ..self }
    }

    fn in_plane(self, vector: Vec3) -> Vec3 {
        vector - self.axis * vector.dot(self.axis)
    }

    fn along_swing(self, vector: Vec3) -> Vec3 {
        let rod = self.in_plane(self.arm).normalize_or_zero();
        self.in_plane(vector) - rod * vector.dot(rod)
    }
}
