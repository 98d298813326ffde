//! The world axes along which the body may not move, as in a side-scroller.

use glam::{BVec3, Vec3};

/// A direction that is less along the free axes than this sine (6 degrees) has no free part to follow.
const MIN_FREE_SHARE: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Locks(pub BVec3);

impl Locks {
    pub const NONE: Self = Self(BVec3::FALSE);

    pub fn any(self) -> bool {
        self.0.any()
    }

    /// The part of `vector` that the body may follow.
    pub fn free(self, vector: Vec3) -> Vec3 {
        Vec3::select(self.0, Vec3::ZERO, vector)
    }

    /// The length of the part of `vector` that it may not.
    pub(crate) fn stray(self, vector: Vec3) -> f32 {
        Vec3::select(self.0, vector, Vec3::ZERO).length()
    }

    /// The unit vector along the free part of the unit vector `direction`.
    pub(crate) fn way(self, direction: Vec3) -> Option<Vec3> {
        if !self.any() {
            return Some(direction);
        }
        let (way, share) = self.free(direction).normalize_and_length();
        (share >= MIN_FREE_SHARE).then_some(way)
    }

    /// The nearest place to `point` that a body at `from` may go to.
    pub(crate) fn nearest(self, point: Vec3, from: Vec3) -> Vec3 {
        Vec3::select(self.0, from, point)
    }

    /// Where the line through `point` and `along` meets the places that a body at `from` may go to.
    /// It is [`Locks::nearest`] for a line that runs beside them.
    pub(crate) fn crossing(self, point: Vec3, along: Vec3, from: Vec3) -> Vec3 {
        let across = along - self.free(along);
        if across.length() < MIN_FREE_SHARE {
            return self.nearest(point, from);
        }
        self.nearest(point + along * (from - point).dot(across) / across.length_squared(), from)
    }
}
