//! Solids that are ready to collide with. A large mesh is halved again and again, and only the
//! pieces that something comes near are ever built.

use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Vec3};
use rapier3d::parry::query::RayCast;
use rapier3d::prelude::{Aabb, Ray, SharedShape};

use crate::{Shape, SolidId};

/// The most triangles in a piece that is built.
const MAX_TRIANGLES: usize = 512;

pub(crate) struct Piece {
    /// In its solid's space.
    pub bounds: Aabb,
    triangles: Vec<[Vec3; 3]>,
    content: OnceLock<Content>,
}

pub(crate) enum Content {
    Shape(Option<SharedShape>),
    Halves([Arc<Piece>; 2]),
}

impl Piece {
    pub fn of(shape: Shape) -> Arc<Self> {
        if let Shape::Triangles(corners) = &shape {
            return Self::of_mesh(corners.as_chunks().0.to_vec());
        }
        let shape = shape.build();
        let bounds = shape.as_ref().map_or(Aabb::new_invalid(), |it| it.compute_local_aabb());
        Arc::new(Self { bounds, triangles: Vec::new(), content: Content::Shape(shape).into() })
    }

    fn of_mesh(triangles: Vec<[Vec3; 3]>) -> Arc<Self> {
        let mut bounds = Aabb::new_invalid();
        triangles.iter().flatten().for_each(|corner| bounds.take_point(*corner));
        Arc::new(Self { bounds, triangles, content: OnceLock::new() })
    }

    pub fn content(&self) -> &Content {
        self.content.get_or_init(|| {
            if self.triangles.len() <= MAX_TRIANGLES {
                return Content::Shape(Shape::Triangles(self.triangles.concat()).build());
            }
            let (mut low, axis) = (self.triangles.clone(), self.bounds.extents().max_position());
            let along = |[a, b, c]: &[Vec3; 3]| a[axis] + b[axis] + c[axis];
            let middle = low.len() / 2;
            low.select_nth_unstable_by(middle, |a, b| along(a).total_cmp(&along(b)));
            let high = low.split_off(middle);
            Content::Halves([low, high].map(Self::of_mesh))
        })
    }

    pub fn distance_to(&self, point: Vec3) -> f32 {
        point.max(self.bounds.mins).min(self.bounds.maxs).distance(point)
    }

    /// The share of `ray` at which it first hits, and the normal there.
    fn cast(&self, ray: &Ray) -> Option<(f32, Vec3)> {
        if !self.bounds.intersects_local_ray(ray, 1.0) {
            return None;
        }
        match self.content() {
            Content::Halves(halves) => first(halves.iter().filter_map(|half| half.cast(ray))),
            Content::Shape(shape) => {
                let hit = shape.as_ref()?.cast_local_ray_and_get_normal(ray, 1.0, true)?;
                Some((hit.time_of_impact, hit.normal))
            }
        }
    }
}

fn first(hits: impl Iterator<Item = (f32, Vec3)>) -> Option<(f32, Vec3)> {
    hits.min_by(|a, b| a.0.total_cmp(&b.0))
}

/// A wall that climbers can share.
#[derive(Clone, Default)]
pub struct Rock {
    pub(crate) solids: Vec<(SolidId, Arc<Piece>, Affine3A)>,
}

impl Rock {
    /// `pose` has no scale.
    pub fn add(&mut self, id: SolidId, shape: Shape, pose: Affine3A) {
        self.solids.push((id, Piece::of(shape), pose));
    }

    /// The first surface between two points, and its normal.
    pub(crate) fn ray(&self, from: Vec3, to: Vec3) -> Option<(Vec3, Vec3)> {
        let hits = self.solids.iter().filter_map(|(_, piece, pose)| {
            let to_own = pose.inverse();
            let ray = Ray::new(to_own.transform_point3(from), to_own.transform_vector3(to - from));
            let (share, normal) = piece.cast(&ray)?;
            Some((share, pose.transform_vector3(normal).normalize_or_zero()))
        });
        let (share, normal) = first(hits).filter(|(share, _)| *share > 0.0)?;
        Some((from.lerp(to, share), normal * -normal.dot(to - from).signum()))
    }
}
