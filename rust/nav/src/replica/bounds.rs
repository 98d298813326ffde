//! A box along the world's axes.

use glam::{Affine3A, BVec3, Vec3};
use serde::{Deserialize, Serialize};
use traversal_core::level::form::Form;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub low: Vec3,
    pub high: Vec3,
}

impl Default for Bounds {
    /// With nothing in it.
    fn default() -> Self {
        Self { low: Vec3::MAX, high: Vec3::MIN }
    }
}

impl Bounds {
    pub const ALL: Self = Self { low: Vec3::MIN, high: Vec3::MAX };

    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::default(), |all, it| all.with(Self { low: it, high: it }))
    }

    /// Round a box of `size`, whose middle and axes are `frame`.
    pub fn of_box(frame: Affine3A, size: Vec3) -> Self {
        Self { low: size / -2.0, high: size / 2.0 }.moved(frame)
    }

    /// `None` for one that is endless.
    pub fn of_form(form: &Form) -> Option<Self> {
        let round = |half: Vec3| Self::of([-half, half]);
        Some(match form {
            Form::Box { half_size } => round(*half_size),
            Form::Capsule { radius, half_axis } => round(*radius + Vec3::Y * *half_axis),
            Form::Cylinder { radius, half_height } => {
                round(Vec3::splat(*radius).with_y(*half_height))
            }
            Form::Hull(points) | Form::Triangles(points) => Self::of(points.iter().copied()),
            Form::Terrain { heights, width } => {
                let tallest = heights.iter().fold(0.0, |most, it| it.abs().max(most));
                round(Vec3::new(
                    *width as f32 / 2.0,
                    tallest,
                    (heights.len() / width.max(&1)) as f32 / 2.0,
                ))
            }
            Form::Ground { .. } => return None,
        })
    }

    pub fn with(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    pub fn corners(self) -> [Vec3; 8] {
        let corner = |bits: usize| BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0);
        std::array::from_fn(|bits| Vec3::select(corner(bits), self.high, self.low))
    }

    pub fn moved(self, pose: Affine3A) -> Self {
        if self.is_empty() {
            return self;
        }
        Self::of(self.corners().map(|corner| pose.transform_point3(corner)))
    }

    pub fn is_empty(self) -> bool {
        self.low.cmpgt(self.high).any()
    }

    pub fn size(self) -> Vec3 {
        self.high - self.low
    }

    pub fn middle(self) -> Vec3 {
        self.low.midpoint(self.high)
    }

    pub fn touches(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && self.high.cmpge(other.low).all()
    }

    pub fn contains(self, point: Vec3) -> bool {
        self.touches(Self { low: point, high: point })
    }
}
