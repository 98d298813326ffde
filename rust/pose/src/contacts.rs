//! How a hand or a foot lies on what it holds.

use glam::{Affine3A, Vec3};

use crate::build::Build;
use crate::math::{across, aimed, at, bow, side_of, standing, twist};
use crate::stance::Goal;

/// Metres from the middle of a grown person's hand to its palm, and from a bar's axis to that.
const PALM_DEPTH: f32 = 0.028;
const BAR_DEPTH: f32 = 0.035;

/// A place on the floor, under an ankle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub point: Vec3,
    pub normal: Vec3,
    /// The way that the toes point.
    pub ahead: Vec3,
}

fn planted(at: Vec3, turn: glam::Quat, curl: f32) -> Goal {
    Goal { at, turn, aim: 1.0, hold: 1.0, curl, ..Goal::default() }
}

/// The unit vectors up and out of a target's pose, which may be scaled, and its place.
pub fn axes(pose: &Affine3A) -> (Vec3, Vec3, Vec3) {
    let up = Vec3::from(pose.y_axis).normalize_or(Vec3::Y);
    (up, across(pose.z_axis.into(), up), pose.translation.into())
}

impl Build {
    /// A flat hand with the middle of its palm on `point`.
    pub fn palm_on(&self, point: Vec3, normal: Vec3, fingers: Vec3) -> Goal {
        let turn = standing(normal, fingers);
        planted(point + turn * at(0.0, PALM_DEPTH * self.size(), -0.6 * self.palm), turn, 0.05)
    }

    /// A hand that hangs by its fingers from a lip at `point`.
    pub fn fingers_over(&self, point: Vec3, up: Vec3, outward: Vec3) -> Goal {
        let turn = aimed(up * 0.9 - outward * 0.45, outward);
        let knuckles = point + (up * 0.8 + outward * 0.4) * PALM_DEPTH * self.size();
        planted(knuckles + turn * at(0.0, 0.0, -self.palm), turn, 0.5)
    }

    /// A fist round a bar at `point`, which the hand points at along `way`, with its back to `back`.
    pub fn fist_round(&self, point: Vec3, way: Vec3, back: Vec3) -> Goal {
        let turn = aimed(way, back);
        planted(point + turn * at(0.0, BAR_DEPTH * self.size(), -0.95 * self.palm), turn, 0.85)
    }

    /// A foot on the floor, with its heel lifted by `pitch`. A negative one lifts the toes.
    pub fn sole_on(&self, spot: &Spot, pitch: f32) -> Goal {
        let flat = standing(spot.normal, spot.ahead);
        let ball = spot.point + flat * (Vec3::Y * self.ankle + self.ball);
        let lifted = pitch.max(0.0);
        planted(ball - flat * bow(lifted) * self.ball, flat * bow(pitch), lifted)
    }

    /// A foot with its toes against a wall, and raised by `pitch` from level.
    pub fn toes_on(&self, limb: usize, point: Vec3, up: Vec3, normal: Vec3, pitch: f32) -> Goal {
        let turn = aimed(-normal, up) * twist(-0.3 * side_of(limb)) * bow(-pitch);
        let toes = (self.foot_length() + self.ball.z) * pitch.cos().powi(2);
        let ball = point + normal * (toes + (self.ankle + self.ball.y) * pitch.sin());
        planted(ball - turn * self.ball, turn, 0.5 * pitch)
    }
}
