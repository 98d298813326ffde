//! Many solids as one set of triangles, and the queries on it.

use std::ops::Range;

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::Ray;

use super::triangle::{Axis, Nearest, TOLERANCE, Triangle};
use super::{Bounds, Solid};
use crate::task::pause;

/// Triangles in one tree, which takes a few milliseconds to build.
const CHUNK: usize = 8192;

/// Metres of overlap from which a sweep passes through a triangle, as an engine's does.
const SUNK: f32 = 0.02;

#[derive(Default)]
pub struct Mesh {
    triangles: Vec<Triangle>,
    /// Each with the index of its first triangle, and the tree of those.
    trees: Vec<(usize, Bvh)>,
    forest: Bvh,
    /// The faces of each convex solid, and the tree of those.
    convex: Vec<Range<usize>>,
    convex_tree: Bvh,
    faces: Vec<Triangle>,
    pub bounds: Bounds,
}

fn aabb(bounds: Bounds) -> Aabb {
    Aabb::new(bounds.low, bounds.high)
}

fn tree_of(boxes: impl Iterator<Item = Bounds>) -> Bvh {
    Bvh::from_iter(BvhBuildStrategy::Binned, boxes.map(aabb).enumerate())
}

impl Mesh {
    /// With what touches `within`. The solids are numbered from `first`.
    pub async fn of(solids: &[Solid], first: usize, within: Bounds) -> Self {
        let (mut mesh, mut convex_boxes) = (Self::default(), Vec::new());
        for (index, solid) in solids.iter().enumerate() {
            let faces = mesh.faces.len();
            for (count, corners) in solid.triangles(within).enumerate() {
                let Some(triangle) = Triangle::new(corners, (first + index) as u32) else {
                    continue;
                };
                mesh.faces.extend(solid.is_convex().then_some(triangle));
                mesh.triangles.extend(Bounds::of(corners).touches(within).then_some(triangle));
                if count % CHUNK == 0 {
                    pause().await;
                }
            }
            // A flat hull has no inside.
            let own = Bounds::of(mesh.faces[faces..].iter().flat_map(|it| it.corners));
            if mesh.faces.len() > faces && own.size().min_element() > TOLERANCE {
                mesh.convex.push(faces..mesh.faces.len());
                convex_boxes.push(own);
            }
        }
        mesh.convex_tree = tree_of(convex_boxes.into_iter());
        mesh.plant().await;
        mesh
    }

    /// Halves the triangles until each part is small enough for one tree.
    async fn plant(&mut self) {
        let (mut parts, mut boxes) = (Vec::from_iter([0..self.triangles.len()]), Vec::new());
        while let Some(part) = parts.pop() {
            let triangles = &mut self.triangles[part.clone()];
            let bounds = Bounds::of(triangles.iter().flat_map(|it| it.corners));
            if part.len() > CHUNK {
                let (axis, half) = (bounds.size().max_position(), part.len() / 2);
                let place = |it: &Triangle| it.corners[0][axis];
                triangles.select_nth_unstable_by(half, |a, b| place(a).total_cmp(&place(b)));
                parts.extend([part.start..part.start + half, part.start + half..part.end]);
            } else if !part.is_empty() {
                // A level floor's box has no height, and a ray could slip past it.
                let each = triangles.iter().map(|it| Bounds::of(it.corners).grown(TOLERANCE));
                self.trees.push((part.start, tree_of(each)));
                boxes.push(bounds.grown(TOLERANCE));
                self.bounds = self.bounds.with(bounds);
            }
            pause().await;
        }
        self.forest = tree_of(boxes.into_iter());
    }

    fn visit(&self, bounds: Bounds, mut visit: impl FnMut(&Triangle) -> bool) -> bool {
        let aabb = aabb(bounds);
        self.forest.intersect_aabb(&aabb).any(|tree| {
            let (first, tree) = &self.trees[tree as usize];
            tree.intersect_aabb(&aabb).any(|index| visit(&self.triangles[first + index as usize]))
        })
    }

    /// With the share of `motion` after which it is met.
    pub fn ray(&self, from: Vec3, motion: Vec3) -> Option<(f32, &Triangle)> {
        let (ray, most) = (Ray::new(from, motion), 1.0 + f32::EPSILON);
        let in_tree = |tree: u32, most: f32| {
            let (first, tree) = &self.trees[tree as usize];
            let triangle = |index: u32| &self.triangles[first + index as usize];
            let met = tree.cast_ray(&ray, most, |index, _| triangle(index).meet_ray(from, motion));
            met.map(|(index, share)| (share, triangle(index)))
        };
        let trees = self.forest.leaves(|node| node.cast_ray(&ray, most) < f32::MAX);
        trees.fold(None, |best, tree| in_tree(tree, best.map_or(most, |it| it.0)).or(best))
    }

    /// The face by which `point` is nearest to being out of a convex solid that it is in.
    pub fn face_round(&self, point: Vec3) -> Option<&Triangle> {
        self.convex_tree.intersect_aabb(&Aabb::new(point, point)).find_map(|solid| {
            let faces = &self.faces[self.convex[solid as usize].clone()];
            let is_inside = faces.iter().all(|face| face.height_of(point) <= 0.0);
            let by_height =
                |a: &&Triangle, b: &&Triangle| a.height_of(point).total_cmp(&b.height_of(point));
            is_inside.then(|| faces.iter().max_by(by_height))?
        })
    }

    pub fn overlaps(&self, axis: Axis, radius: f32) -> bool {
        self.visit(Bounds::of(axis).grown(radius), |it| it.nearest(axis, radius).is_some())
            || self.face_round(axis[0]).is_some()
    }

    /// Each triangle within `radius` of the axis, with its solid.
    pub fn touch(&self, axis: Axis, radius: f32, mut found: impl FnMut(Nearest, u32)) {
        self.visit(Bounds::of(axis).grown(radius), |triangle| {
            triangle.nearest(axis, radius).into_iter().for_each(|it| found(it, triangle.solid));
            false
        });
    }

    /// The share of `motion` after which it meets something, and what. `near` is scratch space.
    pub fn sweep(
        &self,
        axis: Axis,
        radius: f32,
        motion: Vec3,
        near: &mut Vec<(Triangle, Nearest)>,
    ) -> Option<(f32, Nearest, u32)> {
        let bounds = Bounds::of(axis.into_iter().flat_map(|end| [end, end + motion])).grown(radius);
        let (limit, mut slim) = (radius + motion.length(), radius);
        near.clear();
        self.visit(bounds, |triangle| {
            // Most are ruled out by their plane alone.
            let (heights, closing) =
                (axis.map(|it| triangle.height_of(it)), motion.dot(triangle.normal));
            let is_clear = heights[0].min(heights[1]) + closing.min(0.0) > radius
                || heights[0].max(heights[1]) + closing.max(0.0) < -radius;
            let first = if is_clear { None } else { triangle.nearest(axis, limit) };
            if let Some(first) = first.filter(|it| it.distance > radius - SUNK) {
                // A capsule that starts a little way into a floor would catch on each of its seams.
                slim = slim.min(first.distance);
                near.push((*triangle, first));
            }
            false
        });
        near.iter().fold(None, |best, (triangle, first)| {
            let most = best.map_or(1.0, |it: (f32, _, _)| it.0);
            let met = triangle.meet_capsule((axis, *first), slim, motion, most);
            met.map(|(share, nearest)| (share, nearest, triangle.solid)).or(best)
        })
    }
}
