//! How near a capsule's axis comes to a triangle. It is the innermost loop of a survey, and several
//! times quicker than a search that suits any two convex shapes.

use glam::{Mat4, Vec3, Vec3A, Vec4};

/// Metres that a sweep may end within a surface, or short of it.
pub const TOLERANCE: f32 = 2e-4;

/// The steps in which a sweep closes in on an edge that it only grazes.
const MAX_STEPS: usize = 12;

/// The two ends of a capsule's axis.
pub type Axis = [Vec3; 2];

#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    /// Anticlockwise, as seen from outside.
    corners: [Vec3A; 3],
    /// Takes a point to the metres that it is outside each edge, and over the plane.
    planes: Mat4,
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
    pub fn new([a, b, c]: [Vec3; 3], solid: u32) -> Option<Self> {
        let normal = (b - a).cross(c - a).try_normalize()?;
        let plane = |point: Vec3, outward: Vec3| outward.extend((a - point).dot(outward));
        let edge =
            |from: Vec3, to: Vec3| plane(from, (to - from).cross(normal).normalize_or_zero());
        let planes =
            Mat4::from_cols(edge(a, b), edge(b, c), edge(c, a), plane(a, normal)).transpose();
        Some(Self { corners: [a, b, c].map(Vec3A::from), planes, normal, solid })
    }

    pub fn corners(&self) -> [Vec3; 3] {
        self.corners.map(Vec3::from)
    }

    /// See `planes`. They are measured from a corner, which keeps them exact far from the origin.
    #[inline]
    fn offsets(&self, point: Vec3A) -> Vec4 {
        self.planes * (point - self.corners[0]).extend(1.0)
    }

    pub fn height_of(&self, point: Vec3) -> f32 {
        self.offsets(point.into()).w
    }

    /// The share of `motion` after which a ray meets its outside.
    #[inline]
    pub fn meet_ray(&self, from: Vec3, motion: Vec3) -> Option<f32> {
        let (start, change) = (self.offsets(from.into()), self.planes * motion.extend(0.0));
        let share = (change.w < 0.0 && start.w >= 0.0).then(|| start.w / -change.w)?;
        (share <= 1.0 && is_over(start + change * share)).then_some(share)
    }

    /// Whether a capsule stays further than `radius` from one of its planes, all through `motion`.
    #[inline]
    pub fn is_clear_of(&self, axis: Axis, radius: f32, motion: Vec3) -> bool {
        let ([one, other], change) =
            (axis.map(|it| self.offsets(it.into())), self.planes * motion.extend(0.0));
        (one.min(other) + change.min(Vec4::ZERO)).max_element() > radius
            || one.w.max(other.w) + change.w.max(0.0) < -radius
    }

    /// `None` if it is further than `limit`.
    #[inline]
    pub fn nearest(&self, axis: Axis, limit: f32) -> Option<Nearest> {
        let axis = [Vec3A::from(axis[0]), Vec3A::from(axis[1])];
        let (one, other) = (self.offsets(axis[0]), self.offsets(axis[1]));
        if one.min(other).max_element() > limit || one.w.max(other.w) < -limit {
            return None;
        }
        let share = if one.w * other.w < 0.0 {
            one.w / (one.w - other.w)
        } else {
            f32::from(other.w.abs() < one.w.abs())
        };
        let foot = one.lerp(other, share);
        if is_over(foot) {
            let point = Vec3::from(axis[0].lerp(axis[1], share)) - self.normal * foot.w;
            return Some(Nearest {
                distance: foot.w.abs(),
                point,
                normal: self.normal * foot.w.signum(),
            });
        }
        let (outside, mut best) = (one.max(other), (f32::INFINITY, Vec3A::ZERO, Vec3A::ZERO));
        // Only an edge that some of the axis is outside of can be the nearest.
        for edge in (0..3).filter(|edge| outside[*edge] > 0.0) {
            let [point, on_axis] =
                nearest_points([self.corners[edge], self.corners[(edge + 1) % 3]], axis);
            let gap = point.distance_squared(on_axis);
            best = if gap < best.0 { (gap, point, on_axis) } else { best };
        }
        let (gap, point, on_axis) = best;
        (gap <= limit * limit).then(|| Nearest {
            distance: gap.sqrt(),
            point: point.into(),
            normal: Vec3::from(on_axis - point).normalize_or(self.normal),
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

/// Whether a point with these offsets is over or under the triangle. The slack closes the seams of a mesh.
#[inline]
fn is_over(offsets: Vec4) -> bool {
    offsets.cmple(Vec4::splat(2e-5)).bitmask() & 7 == 7
}

/// The point of each segment that is nearest to the other. The first has a length.
#[inline]
fn nearest_points([a, a_end]: [Vec3A; 2], [b, b_end]: [Vec3A; 2]) -> [Vec3A; 2] {
    let (along_a, along_b, apart) = (a_end - a, b_end - b, b - a);
    let on_a = |point: Vec3A| ((point - a).dot(along_a) / along_a.length_squared()).clamp(0.0, 1.0);
    let across = along_a.cross(along_b);
    let area = across.length_squared();
    let share = if area > 1e-12 { apart.cross(along_b).dot(across) / area } else { on_a(b) };
    let guess = a + along_a * share.clamp(0.0, 1.0);
    let share = (guess - b).dot(along_b) / along_b.length_squared().max(1e-12);
    let on_b = b + along_b * share.clamp(0.0, 1.0);
    [a + along_a * on_a(on_b), on_b]
}
