//! The wall and its volumes.

use glam::Vec3;
use rapier3d::prelude::SharedShape;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SolidId(pub u64, pub u32);

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Box {
        half_size: Vec3,
    },
    /// Along Y. It is a sphere when `half_axis` is zero.
    Capsule {
        radius: f32,
        half_axis: f32,
    },
    /// Along Y.
    Cylinder {
        radius: f32,
        half_height: f32,
    },
    Hull(Vec<Vec3>),
    /// Three corners for each triangle.
    Triangles(Vec<Vec3>),
}

impl Shape {
    /// `None` for a shape with nothing in it.
    pub(crate) fn build(self) -> Option<SharedShape> {
        match self {
            Self::Box { half_size } => {
                Some(SharedShape::cuboid(half_size.x, half_size.y, half_size.z))
            }
            Self::Capsule { radius, half_axis } => Some(SharedShape::capsule_y(half_axis, radius)),
            Self::Cylinder { radius, half_height } => {
                Some(SharedShape::cylinder(half_height, radius))
            }
            Self::Hull(points) => (points.len() > 3).then(|| SharedShape::convex_hull(&points))?,
            Self::Triangles(corners) => {
                let triangles = (0..corners.len() as u32 / 3)
                    .map(|index| [0, 1, 2].map(|corner| 3 * index + corner));
                SharedShape::trimesh(corners, triangles.collect()).ok()
            }
        }
    }
}
