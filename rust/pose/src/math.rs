//! Shorthand for a figure's own space, in which X is right, Y is up and -Z is ahead.

use glam::{Mat3, Quat, Vec3};
use traversal_core::math::spring::smoothstep;

pub const GRAVITY: f32 = 9.81;

pub const fn at(right: f32, up: f32, ahead: f32) -> Vec3 {
    Vec3::new(right, up, -ahead)
}

/// -1 for a left limb, and 1 for a right one.
pub const fn side_of(limb: usize) -> f32 {
    if limb.is_multiple_of(2) { -1.0 } else { 1.0 }
}

/// Tips the top ahead.
pub fn bow(angle: f32) -> Quat {
    Quat::from_rotation_x(-angle)
}

/// Tips the top to the right.
pub fn tilt(angle: f32) -> Quat {
    Quat::from_rotation_z(-angle)
}

/// Turns to the left.
pub fn twist(angle: f32) -> Quat {
    Quat::from_rotation_y(angle)
}

/// Eases from 0 to 1 as `value` goes from `start` to `end`.
pub fn ramp(value: f32, start: f32, end: f32) -> f32 {
    if start == end { f32::from(value >= end) } else { smoothstep((value - start) / (end - start)) }
}

/// From 0 up to 1 and back, as `share` goes from 0 to 1.
pub fn arch(share: f32) -> f32 {
    (share.clamp(0.0, 1.0) * std::f32::consts::PI).sin().max(0.0)
}

/// The share of a gap that closes in `delta` seconds, if nine tenths of it close in `time`.
pub fn closing(time: f32, delta: f32) -> f32 {
    1.0 - 0.1_f32.powf(delta / time)
}

/// The unit vector across the unit vector `axis` that is nearest to `way`.
pub fn across(way: Vec3, axis: Vec3) -> Vec3 {
    way.reject_from_normalized(axis)
        .try_normalize()
        .unwrap_or_else(|| axis.any_orthonormal_vector())
}

/// Faces exactly `ahead`, with its top as near to `up` as that allows.
pub fn aimed(ahead: Vec3, up: Vec3) -> Quat {
    let ahead = ahead.normalize_or(Vec3::NEG_Z);
    let up = across(up, ahead);
    Quat::from_mat3(&Mat3::from_cols(ahead.cross(up), up, -ahead)).normalize()
}

/// Has its top exactly `up`, and faces as near to `ahead` as that allows.
pub fn standing(up: Vec3, ahead: Vec3) -> Quat {
    let up = up.normalize_or(Vec3::Y);
    aimed(across(ahead, up), up)
}

/// Radians round the unit vector `axis` from one direction to another, both across it.
pub fn angle_round(axis: Vec3, from: Vec3, to: Vec3) -> f32 {
    from.cross(to).dot(axis).atan2(from.dot(to))
}
