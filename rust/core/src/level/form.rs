//! A collision shape, as an engine describes it.

use glam::Vec3;

/// In its own space, with no scale. A round one stands along Y.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Box {
        half_size: Vec3,
    },
    Capsule {
        radius: f32,
        half_axis: f32,
    },
    Cylinder {
        radius: f32,
        half_height: f32,
    },
    /// The convex solid round these points.
    Hull(Vec<Vec3>),
    /// Three corners each, clockwise as seen from outside.
    Triangles(Vec<Vec3>),
    /// Heights a metre apart, in rows along X, centred on the origin. NaN makes a hole.
    Terrain {
        heights: Vec<f32>,
        width: usize,
    },
    /// Everything under a plane.
    Ground {
        normal: Vec3,
        distance: f32,
    },
}
