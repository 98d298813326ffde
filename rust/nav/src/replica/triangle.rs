//! How near a capsule's axis comes to a triangle. It is the innermost loop of a survey, and several
//! times quicker than a search that suits any two convex shapes.

use glam::Vec3;

/// Metres that a sweep may end within a surface, or short of it.
pub const TOLERANCE: f32 = 2e-4;

/// The steps in which a sweep closes in on an edge that it only grazes.
const MAX_STEPS: usize = 12;

/// The two ends of a capsule's axis.
pub type Axis = [Vec3; 2];

#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    /// Anticlockwise, as seen from outside.
    pub corners: [Vec3; 3],
    pub normal: Vec3,
    /// An index into the replica's materials.
    pub solid: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Nearest {
    pub distance: f32,
    /// On the triangle, and from there toward the axis.
    pub point: Vec3,
    pub normal: Vec3,
}

impl Triangle {
    /// `None` for one with no area.
    pub fn new(corners: [Vec3; 3], solid: u32) -> Option<Self> {
        let [a, b, c] = corners;
        Some(Self { corners, normal: (b - a).cross(c - a).try_normalize()?, solid })
    }

    fn edges(&self) -> [Axis; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }

    /// Whether `point` is over or under it. The slack, in square metres, closes the seams of a mesh.
    fn covers(&self, point: Vec3) -> bool {
        self.edges().iter().all(|[a, b]| (b - a).cross(point - a).dot(self.normal) >= -1e-6)
    }

    pub fn height_of(&self, point: Vec3) -> f32 {
        (point - self.corners[0]).dot(self.normal)
    }

    /// The share of `motion` after which a ray meets its outside.
    pub fn meet_ray(&self, from: Vec3, motion: Vec3) -> Option<f32> {
        let (height, closing) = (self.height_of(from), -motion.dot(self.normal));
        let share = (closing > 0.0 && height >= 0.0).then(|| height / closing)?;
        (share <= 1.0 && self.covers(from + motion * share)).then_some(share)
    }

    /// `None` if it is further than `limit`.
    pub fn nearest(&self, axis: Axis, limit: f32) -> Option<Nearest> {
        let heights = axis.map(|end| self.height_of(end));
        let end = usize::from(heights[1].abs() < heights[0].abs());
        let (foot, height) = if heights[0] * heights[1] < 0.0 {
            (axis[0].lerp(axis[1], heights[0] / (heights[0] - heights[1])), 0.0)
        } else {
            (axis[end], heights[end])
        };
        if height.abs() > limit {
            return None;
        } else if self.covers(foot) {
            let (point, normal) = (foot - self.normal * height, self.normal * height.signum());
            return Some(Nearest { distance: height.abs(), point, normal });
        }
        let pairs = self.edges().map(|edge| nearest_points(edge, axis));
        let gap = |[a, b]: &Axis| a.distance_squared(*b);
        let [point, on_axis] = pairs.into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        let distance = point.distance(on_axis);
        (distance <= limit).then(|| Nearest {
            distance,
            point,
            normal: (on_axis - point).normalize_or(self.normal),
        })
    }

    /// The share of `motion`, up to `most`, after which the axis comes within `radius`. It is at
    /// `first` before it moves.
    pub fn meet_capsule(
        &self,
        (axis, first): (Axis, Nearest),
        radius: f32,
        motion: Vec3,
        most: f32,
    ) -> Option<(f32, Nearest)> {
        let (mut share, mut near) = (0.0, first);
        for _ in 0..MAX_STEPS {
            // The distance is convex in time, so it never falls faster than it does now.
            let (gap, closing) = (near.distance - radius, -motion.dot(near.normal));
            if closing * (most - share) < gap.max(0.0) + TOLERANCE / 2.0 {
                return None;
            } else if gap < TOLERANCE {
                break;
            }
            share += gap / closing;
            near = self.nearest(axis.map(|end| end + motion * share), f32::INFINITY)?;
        }
        Some((share, near))
    }
}

/// The point of each segment that is nearest to the other. The first has a length.
fn nearest_points([a, a_end]: Axis, [b, b_end]: Axis) -> Axis {
    let (along_a, along_b, apart) = (a_end - a, b_end - b, b - a);
    let on_a = |point: Vec3| ((point - a).dot(along_a) / along_a.length_squared()).clamp(0.0, 1.0);
    let across = along_a.cross(along_b);
    let area = across.length_squared();
    let share = if area > 1e-12 { apart.cross(along_b).dot(across) / area } else { on_a(b) };
    let guess = a + along_a * share.clamp(0.0, 1.0);
    let share = (guess - b).dot(along_b) / along_b.length_squared().max(1e-12);
    let on_b = b + along_b * share.clamp(0.0, 1.0);
    [a + along_a * on_a(on_b), on_b]
}
