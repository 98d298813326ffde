//! The feel of a first-person camera: blended effects, the head bob, and staying out of walls.

mod fov;
mod lean;
mod mixer;

use std::f32::consts::PI;
use std::ops::{Add, Mul, Sub};

pub use fov::{Fov, Widths};
use glam::{FloatExt, Mat3, Quat, Vec3, Vec4};
pub use lean::Lean;
pub use mixer::{Mixer, Preset};

use crate::{Intent, Tuning, spring};

/// Seconds. A shorter blend would be a cut.
const MIN_BLEND_TIME: f32 = 0.02;

/// Metres beyond its velocity's reach that a body has to go in a tick to have been teleported.
const TELEPORT: f32 = 1.0;

/// Metres within which a replay has put the head back where it was.
const SAME_PLACE: f32 = 1e-3;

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

/// The body at the end of a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Head {
    pub eye: Vec3,
    /// Of the eye, above the feet.
    pub height: f32,
    /// [`crate::Report::stride`].
    pub stride: f32,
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
    /// The last two ticks, between which frames are drawn.
    heads: Option<[Head; 2]>,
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
    /// How far a head can go in a tick of `delta` seconds at `speed` without having been teleported.
    pub fn max_travel(speed: f32, delta: f32) -> f32 {
        TELEPORT + speed * delta
    }

    /// Takes the result of a tick. A head that went further than `max_travel` was teleported.
    pub fn follow(&mut self, head: Head, max_travel: f32) {
        let last = self
            .heads
            .map(|[_, last]| last)
            .filter(|last| last.eye.distance(head.eye) <= max_travel);
        self.heads = Some([last.unwrap_or(head), head]);
    }

    /// Takes a head that has jumped between ticks, unless it is where the last tick left it.
    pub fn cut_to(&mut self, head: Head) {
        if self.heads.is_none_or(|[_, last]| !last.eye.abs_diff_eq(head.eye, SAME_PLACE)) {
            (self.heads, self.lean) = (Some([head; 2]), Lean::default());
        }
    }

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

    /// The view `fraction` of the way through the last tick; `None` before the first.
    /// `clearance` is the room that the near plane needs.
    pub fn view(
        &self,
        tuning: &Tuning,
        intent: &Intent,
        fraction: f32,
        clearance: f32,
    ) -> Option<View> {
        let ([from, to], up, effect) = (self.heads?, tuning.up, self.effect);
        let (look, heading) = (intent.look(), intent.heading(up));
        let level = Quat::from_mat3(&Mat3::from_cols(up.right_of(heading), up.vector(), -heading));
        let pitch = up.of(look).atan2(look.dot(heading));
        let stride = from.stride + (to.stride - from.stride).rem_euclid(2.0) * fraction;
        // Lowest as each foot lands, and never above the eyes, where a vent's roof may be.
        let wave = Vec3::new((PI * stride).sin(), -(PI * stride).cos().powi(2), 0.0);
        let height = from.height.lerp(to.height, fraction);
        let offset = effect.offset + effect.bob * wave + self.added_offset;
        let offset = keep_inside(offset, tuning, height, clearance);
        // Out of the capsule, only the room of the head itself has been swept.
        let lean = self.lean.offset(fraction);
        let room = (tuning.eye_depth() - tuning.skin() - clearance).max(0.0);
        let offset =
            offset.lerp(offset.clamp_length_max(room), (lean.length() / LEANING_OUT).min(1.0));
        let roll = effect.angles.y - self.lean_roll * lean.dot(up.right_of(heading));
        Some(View {
            position: from.eye.lerp(to.eye, fraction) + lean + level * offset,
            rotation: level
                * Quat::from_rotation_x((pitch + effect.angles.x).clamp(-PI / 2.0, PI / 2.0))
                * Quat::from_rotation_z(roll)
                * self.added_rotation,
            added_fov: effect.angles.z,
        })
    }
}

/// Limits an offset from the eyes to the space that the body has swept, so that no query is needed.
fn keep_inside(offset: Vec3, tuning: &Tuning, eye_height: f32, clearance: f32) -> Vec3 {
    let eye_depth = tuning.eye_depth();
    let top = eye_depth - tuning.radius;
    let axis = Vec3::Y * offset.y.clamp((tuning.radius - eye_height).min(top), top);
    axis + (offset - axis).clamp_length_max(tuning.radius - clearance.clamp(0.0, eye_depth))
}
