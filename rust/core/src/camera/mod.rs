//! The feel of a first-person camera: blended effects, the head bob, and staying out of walls.

mod fov;
mod lean;
mod mixer;

use std::f32::consts::PI;
use std::ops::{Add, Mul, Sub};

pub use fov::{Fov, Widths};
use glam::{Mat3, Quat, Vec3, Vec4};
pub use lean::Lean;
pub use mixer::{Mixer, Preset};

use crate::smoothing::Drawn;
use crate::{Intent, Tuning, math::spring};

/// Seconds. A shorter blend would be a cut.
const MIN_BLEND_TIME: f32 = 0.02;

/// Metres of lean from which the view counts as out of the capsule.
const LEANING_OUT: f32 = 0.05;

/// Metres a second of impact at which a landing's effect starts, and at which it is whole.
const SOFT_LANDING: f32 = 2.0;
const HARD_LANDING: f32 = 14.0;

/// What a preset asks of the camera at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Effect {
    /// Right, up and back, level with the view.
    pub offset: Vec3,
    /// Pitch up, roll left, added field of view, and nothing; in radians.
    angles: Vec4,
    /// The bob's sideways and vertical size, and nothing.
    bob: Vec3,
}

impl Effect {
    pub fn new(offset: Vec3, pitch: f32, roll: f32, fov: f32) -> Self {
        Self { offset, angles: Vec4::new(pitch, roll, fov, 0.0), bob: Vec3::ZERO }
    }

    /// The bob grows with speed, up to these sizes at `full_speed`.
    pub fn with_bob(self, sideways: f32, vertical: f32, speed: f32, full_speed: f32) -> Self {
        Self {
            bob: Vec3::new(sideways, vertical, 0.0)
                * (speed / full_speed.max(f32::EPSILON)).min(1.0),
            ..self
        }
    }

    /// The share of a landing's effect that an impact at `speed` gets.
    pub fn landing_share(speed: f32) -> f32 {
        ((speed - SOFT_LANDING) / (HARD_LANDING - SOFT_LANDING)).clamp(0.0, 1.0)
    }

    /// With left and right changed round.
    fn mirrored(mut self) -> Self {
        (self.offset.x, self.angles.y) = (-self.offset.x, -self.angles.y);
        self
    }

    pub fn is_finite(&self) -> bool {
        self.offset.is_finite() && self.angles.is_finite() && self.bob.is_finite()
    }
}

impl Add for Effect {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            offset: self.offset + other.offset,
            angles: self.angles + other.angles,
            bob: self.bob + other.bob,
        }
    }
}

impl Sub for Effect {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Effect {
    type Output = Self;
    fn mul(self, scale: f32) -> Self {
        Self { offset: self.offset * scale, angles: self.angles * scale, bob: self.bob * scale }
    }
}

/// Where the camera goes in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub position: Vec3,
    pub rotation: Quat,
    /// Radians to add to the field of view.
    pub added_fov: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    effect: Effect,
    effect_speed: Effect,
    pub lean: Lean,
    /// Radians that the view rolls for each metre of lean.
    pub lean_roll: f32,
    /// Added as it is, with no blending: right, up and back, level with the view.
    pub added_offset: Vec3,
    /// Likewise, in the view's own space.
    pub added_rotation: Quat,
}

impl Camera {
    /// Eases toward `target`. Every change of preset goes through this, so none can show a jump.
    pub fn blend(&mut self, target: Effect, blend_time: f32, delta: f32) {
        let target = if target.is_finite() { target } else { Effect::default() };
        spring::ease(
            &mut self.effect,
            &mut self.effect_speed,
            target,
            blend_time.max(MIN_BLEND_TIME),
            delta,
        );
    }

    /// The view `fraction` of the way through the last tick, at which the body is `drawn`.
    /// `clearance` is the room that the near plane needs.
    pub fn view(
        &self,
        tuning: &Tuning,
        intent: &Intent,
        drawn: Drawn,
        fraction: f32,
        clearance: f32,
    ) -> View {
        let (up, effect) = (tuning.up, self.effect);
        let (look, heading) = (intent.look(), intent.heading(up));
        let level = Quat::from_mat3(&Mat3::from_cols(up.right_of(heading), up.vector(), -heading));
        let pitch = up.of(look).atan2(look.dot(heading));
        let Drawn { feet, eye_height: height, stride, .. } = drawn;
        // Lowest as each foot lands, and never above the eyes, where a vent's roof may be.
        let wave = Vec3::new((PI * stride).sin(), -(PI * stride).cos().powi(2), 0.0);
        let offset = effect.offset + effect.bob * wave + self.added_offset;
        let offset = keep_inside(offset, tuning, height, clearance);
        // Out of the capsule, only the room of the head itself has been swept.
        let lean = self.lean.offset(fraction);
        let room = (tuning.eye_depth() - tuning.skin() - clearance).max(0.0);
        let offset =
            offset.lerp(offset.clamp_length_max(room), (lean.length() / LEANING_OUT).min(1.0));
        let roll = effect.angles.y - self.lean_roll * lean.dot(up.right_of(heading));
        let lag = drawn.tilt_from(up);
        View {
            position: feet + lag * (up.by(height) + lean + level * offset),
            rotation: lag
                * level
                * Quat::from_rotation_x((pitch + effect.angles.x).clamp(-PI / 2.0, PI / 2.0))
                * Quat::from_rotation_z(roll)
                * self.added_rotation,
            added_fov: effect.angles.z,
        }
    }
}

/// Limits an offset from the eyes to the space that the body has swept, so that no query is needed.
fn keep_inside(offset: Vec3, tuning: &Tuning, eye_height: f32, clearance: f32) -> Vec3 {
    let eye_depth = tuning.eye_depth();
    // A prone body is thinner.
    let radius = tuning.radius.min((eye_height + eye_depth) / 2.0);
    let top = eye_depth - radius;
    let axis = Vec3::Y * offset.y.clamp((radius - eye_height).min(top), top);
    axis + (offset - axis).clamp_length_max(radius - clearance.clamp(0.0, eye_depth))
}
