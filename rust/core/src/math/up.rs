use glam::Vec3;

/// The unit vector against gravity, and the measurements that depend on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Up(Vec3);

impl Up {
    pub const Y: Self = Self(Vec3::Y);

    /// `None` for a zero or non-finite vector.
    pub fn new(direction: Vec3) -> Option<Self> {
        direction.try_normalize().map(Self)
    }

    pub fn vector(self) -> Vec3 {
        self.0
    }

    /// The vertical vector that is `height` long.
    pub fn by(self, height: f32) -> Vec3 {
        self.0 * height
    }

    /// The vertical part of `vector`, as a number.
    pub fn of(self, vector: Vec3) -> f32 {
        self.0.dot(vector)
    }

    /// The horizontal part of `vector`.
    pub fn flat(self, vector: Vec3) -> Vec3 {
        vector.reject_from_normalized(self.0)
    }

    /// The horizontal unit vector along `vector`; `None` when it is vertical to within rounding.
    pub fn heading(self, vector: Vec3) -> Option<Vec3> {
        let flat = self.flat(vector);
        (flat.length_squared() > 1e-8).then(|| flat.normalize())
    }

    /// `point`, moved vertically to the height of `other`.
    pub fn level_with(self, point: Vec3, other: Vec3) -> Vec3 {
        point + self.by(self.of(other - point))
    }

    /// The unit vector along a floor with this `normal` that goes the level `way`.
    pub(crate) fn over(self, way: Vec3, normal: Vec3) -> Vec3 {
        self.0.cross(way).cross(normal).normalize_or_zero()
    }

    /// Radians to the left from one horizontal vector to another.
    pub fn angle(self, from: Vec3, to: Vec3) -> f32 {
        self.of(from.cross(to)).atan2(from.dot(to))
    }

    /// The unit vector to the right of the horizontal unit vector `forward`.
    pub fn right_of(self, forward: Vec3) -> Vec3 {
        forward.cross(self.0)
    }
}
