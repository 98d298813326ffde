//! A level's colliders as they are handed over, and as triangles.

use glam::{Affine3A, Quat, Vec3};
use parry3d::shape::{Ball, Capsule, Cuboid, Cylinder};
use parry3d::transformation::try_convex_hull;
use traversal_core::level::form::Form;

use super::Bounds;

/// The sides of a round shape. A pillar with a radius of 1 m is then 5 mm off.
const SIDES: u32 = 32;

/// How the designer has marked a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    pub is_climbable: bool,
    pub is_hookable: bool,
    pub is_climbing_surface: bool,
}

impl Material {
    pub const PLAIN: Self =
        Self { is_climbable: true, is_hookable: true, is_climbing_surface: false };
}

#[derive(Clone, Debug)]
pub struct Solid {
    /// Many solids may share one.
    pub form: std::sync::Arc<Form>,
    /// It may have a scale.
    pub pose: Affine3A,
    pub material: Material,
}

impl Solid {
    /// Whether it is filled, as a mesh is not.
    pub(super) fn is_convex(&self) -> bool {
        !matches!(*self.form, Form::Triangles(_) | Form::Terrain { .. })
    }

    /// Anticlockwise from outside. Those of an endless plane cover `bounds`.
    pub(super) fn triangles(&self, bounds: Bounds) -> Box<dyn Iterator<Item = [Vec3; 3]> + '_> {
        let mut pose = self.pose;
        let indexed = |(points, faces): (Vec<Vec3>, Vec<[u32; 3]>)| {
            Box::new(faces.into_iter().map(move |face| face.map(|at| points[at as usize])))
        };
        let own: Box<dyn Iterator<Item = [Vec3; 3]>> = match &*self.form {
            Form::Box { half_size } => indexed(Cuboid::new(half_size.abs()).to_trimesh()),
            Form::Capsule { radius, half_axis } if *half_axis <= 0.0 => {
                indexed(Ball::new(radius.abs()).to_trimesh(SIDES, SIDES / 2))
            }
            Form::Capsule { radius, half_axis } => {
                indexed(Capsule::new_y(*half_axis, radius.abs()).to_trimesh(SIDES, SIDES / 2))
            }
            Form::Cylinder { radius, half_height } => {
                indexed(Cylinder::new(half_height.abs(), radius.abs()).to_trimesh(SIDES))
            }
            Form::Hull(points) if points.len() > 3 && points.iter().all(|it| it.is_finite()) => {
                indexed(try_convex_hull(points).unwrap_or_default())
            }
            Form::Hull(_) => indexed(Default::default()),
            Form::Triangles(corners) => {
                Box::new(corners.as_chunks().0.iter().map(|[a, b, c]| [*a, *c, *b]))
            }
            Form::Terrain { heights, width } => Box::new(terrain(heights, *width)),
            Form::Ground { normal, distance } => {
                let (normal, half) = (normal.normalize_or(Vec3::Y), bounds.size().length());
                let middle = pose.inverse().transform_point3(bounds.middle());
                let top = middle + normal * (distance - middle.dot(normal));
                let turn = Quat::from_rotation_arc(Vec3::Y, normal);
                pose *= Affine3A::from_rotation_translation(turn, top - normal * half);
                indexed(Cuboid::new(Vec3::splat(half)).to_trimesh())
            }
        };
        let is_mirrored = pose.matrix3.determinant() < 0.0;
        Box::new(own.map(move |corners| {
            let [a, b, c] = corners.map(|corner| pose.transform_point3(corner));
            if is_mirrored { [a, c, b] } else { [a, b, c] }
        }))
    }
}

fn terrain(heights: &[f32], width: usize) -> impl Iterator<Item = [Vec3; 3]> {
    let depth = heights.len().checked_div(width).unwrap_or(0);
    let middle = Vec3::new(width as f32 - 1.0, 0.0, depth as f32 - 1.0) / 2.0;
    let at = move |(x, z): (usize, usize)| {
        Vec3::new(x as f32, heights[z * width + x], z as f32) - middle
    };
    (1..depth).flat_map(move |z| {
        (1..width).flat_map(move |x| {
            let [a, b, c, d] = [(x - 1, z - 1), (x, z - 1), (x - 1, z), (x, z)].map(at);
            [[a, c, b], [b, c, d]]
        })
    })
}
