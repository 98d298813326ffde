//! The tubes that draw a rail.

use glam::Vec3;

use super::{Rail, RailKind};
use crate::Up;

/// Metres from the middle of a ladder to each stile.
const HALF_WIDTH: f32 = 0.28;

impl Rail {
    /// In metres.
    pub fn tube_radius(&self) -> f32 {
        match self.kind {
            RailKind::Zipline => 0.012,
            RailKind::Ladder | RailKind::Bar | RailKind::Rope => 0.022,
            RailKind::Pole | RailKind::Ledge => 0.035,
            RailKind::Beam => 0.06,
        }
    }

    /// The ends of each, in world space. A beam's top is on its curve.
    pub fn tubes(&self) -> Vec<[Vec3; 2]> {
        let (points, up) = (Vec::from_iter(self.points()), Vec3::from(self.pose.y_axis));
        let along = |offset: Vec3| {
            points.array_windows().map(move |ends: &[Vec3; 2]| ends.map(|it| it + offset))
        };
        match self.kind {
            RailKind::Beam => along(-up * self.tube_radius()).collect(),
            RailKind::Ladder => {
                let side = self
                    .span()
                    .cross(self.pose.z_axis.into())
                    .normalize_or(self.pose.x_axis.into())
                    * HALF_WIDTH;
                let rungs = self
                    .rungs(Up::new(up).unwrap_or(Up::Y))
                    .skip(1)
                    .map(|it| [it - side, it + side]);
                along(side).chain(along(-side)).chain(rungs).collect()
            }
            _ => along(Vec3::ZERO).collect(),
        }
    }
}
