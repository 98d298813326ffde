//! Many solids as one set of triangles, and the queries on it.

use std::ops::Range;

use glam::{Vec3, Vec3A};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::Ray;

use super::triangle::{Axis, Nearest, TOLERANCE, Triangle};
use super::{Bounds, Solid};
use traversal_core::task::pause;

/// Triangles in one tree, which takes a few milliseconds to build.
const CHUNK: usize = 8192;

/// Metres of overlap from which a sweep passes through a triangle, as an engine's does.
const SUNK: f32 = 0.02;

/// Metres round a query in which triangles are kept for the next, and the longest query that does that.
const NEAR_MARGIN: f32 = 1.1;
const MAX_NEAR: f32 = 5.0;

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
            let own = Bounds::of(mesh.faces[faces..].iter().flat_map(Triangle::corners));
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
        let whole = 0..self.triangles.len();
        let (mut parts, mut boxes) = (vec![whole], Vec::new());
        while let Some(part) = parts.pop() {
            let triangles = &mut self.triangles[part.clone()];
            let bounds = Bounds::of(triangles.iter().flat_map(Triangle::corners));
            if part.len() > CHUNK {
                let (axis, half) = (bounds.size().max_position(), part.len() / 2);
                let place = |it: &Triangle| it.corners()[0][axis];
                triangles.select_nth_unstable_by(half, |a, b| place(a).total_cmp(&place(b)));
                parts.extend([part.start..part.start + half, part.start + half..part.end]);
            } else if !part.is_empty() {
                // A level floor's box has no height, and a ray could slip past it.
                let each = triangles.iter().map(|it| Bounds::of(it.corners()).grown(TOLERANCE));
                self.trees.push((part.start, tree_of(each)));
                boxes.push(bounds.grown(TOLERANCE));
                self.bounds = self.bounds.with(bounds);
            }
            pause().await;
        }
        self.forest = tree_of(boxes.into_iter());
    }

    fn visit<'a>(&'a self, bounds: Bounds, mut visit: impl FnMut(&'a Triangle) -> bool) -> bool {
        let aabb = aabb(bounds);
        self.forest.intersect_aabb(&aabb).any(|tree| {
            let (first, tree) = &self.trees[tree as usize];
            tree.intersect_aabb(&aabb).any(|index| visit(&self.triangles[first + index as usize]))
        })
    }

    /// Calls `visit` with each triangle that may touch `bounds`, until it gives true.
    #[inline]
    fn visit_near<'a>(
        &'a self,
        near: &mut Near<'a>,
        bounds: Bounds,
        mut visit: impl FnMut(&'a Triangle) -> bool,
    ) -> bool {
        let (low, high) = (Vec3A::from(bounds.low), Vec3A::from(bounds.high));
        if !(near.bounds.contains(bounds.low) && near.bounds.contains(bounds.high)) {
            if bounds.size().max_element() > MAX_NEAR {
                return self.visit(bounds, visit);
            }
            near.gather(self, bounds.grown(NEAR_MARGIN));
        }
        near.triangles.iter().any(|([its_low, its_high], it)| {
            (its_low.cmple(high) & its_high.cmpge(low)).all() && visit(it)
        })
    }

    /// With the share of `motion` after which it is met.
    pub fn ray<'a>(
        &'a self,
        near: &mut Near<'a>,
        from: Vec3,
        motion: Vec3,
    ) -> Option<(f32, &'a Triangle)> {
        let bounds = Bounds::of([from, from + motion]);
        if near.bounds.contains(bounds.low) && near.bounds.contains(bounds.high) {
            let mut best = None;
            self.visit_near(near, bounds, |it| {
                let share = it
                    .meet_ray(from, motion)
                    .filter(|share| best.is_none_or(|(least, _)| *share < least));
                best = share.map(|share| (share, it)).or(best);
                false
            });
            return best;
        }
        let (ray, most) = (Ray::new(from, motion), 1.0 + f32::EPSILON);
        let in_tree = |tree: u32, most: f32| {
            let (first, tree) = &self.trees[tree as usize];
            let triangle = |index: u32| &self.triangles[first + index as usize];
            let met = tree.cast_ray(&ray, most, |index, _| triangle(index).meet_ray(from, motion));
            met.map(|(index, share)| (share, triangle(index)))
        };
        let aabb = aabb(bounds);
        let trees = self.forest.intersect_aabb(&aabb);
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

    pub fn overlaps<'a>(&'a self, near: &mut Near<'a>, axis: Axis, radius: f32) -> bool {
        self.visit_near(near, Bounds::of(axis).grown(radius), |it| {
            it.nearest(axis, radius).is_some()
        }) || self.face_round(axis[0]).is_some()
    }

    /// Each triangle within `radius` of the axis, with its solid.
    pub fn touch<'a>(
        &'a self,
        near: &mut Near<'a>,
        axis: Axis,
        radius: f32,
        mut found: impl FnMut(Nearest, u32),
    ) {
        self.visit_near(near, Bounds::of(axis).grown(radius), |triangle| {
            triangle.nearest(axis, radius).into_iter().for_each(|it| found(it, triangle.solid));
            false
        });
    }

    /// The share of `motion` after which it meets something, and what.
    pub fn sweep<'a>(
        &'a self,
        near: &mut Near<'a>,
        axis: Axis,
        radius: f32,
        motion: Vec3,
    ) -> Option<(f32, Nearest, u32)> {
        let bounds =
            Bounds::of([axis[0], axis[1], axis[0] + motion, axis[1] + motion]).grown(radius);
        let (limit, mut slim, mut ahead) =
            (radius + motion.length(), radius, std::mem::take(&mut near.ahead));
        self.visit_near(near, bounds, |triangle| {
            let first = if triangle.is_clear_of(axis, radius, motion) {
                None
            } else {
                triangle.nearest(axis, limit)
            };
            if let Some(first) = first.filter(|it| it.distance > radius - SUNK) {
                // A capsule that starts a little way into a floor would catch on each of its seams.
                slim = slim.min(first.distance);
                ahead.push((triangle, first));
            }
            false
        });
        let met = ahead.drain(..).fold(None, |best, (triangle, first)| {
            let most = best.map_or(1.0, |it: (f32, _, _)| it.0);
            let met = triangle.meet_capsule((axis, first), slim, motion, most);
            met.map(|(share, nearest)| (share, nearest, triangle.solid)).or(best)
        });
        near.ahead = ahead;
        met
    }
}

/// The triangles round the last query of one mesh. The next is nearly always in the same place.
#[derive(Clone, Default)]
pub struct Near<'a> {
    bounds: Bounds,
    /// Each with two corners of its box.
    triangles: Vec<([Vec3A; 2], &'a Triangle)>,
    /// Scratch space for a sweep.
    ahead: Vec<(&'a Triangle, Nearest)>,
}

impl<'a> Near<'a> {
    fn gather(&mut self, mesh: &'a Mesh, bounds: Bounds) {
        self.bounds = bounds;
        self.triangles.clear();
        let (axis, radius) = ([bounds.middle(); 2], bounds.size().length() / 2.0);
        mesh.visit(bounds, |triangle| {
            let own = Bounds::of(triangle.corners()).grown(TOLERANCE);
            if !triangle.is_clear_of(axis, radius, Vec3::ZERO) {
                self.triangles.push(([own.low.into(), own.high.into()], triangle));
            }
            false
        });
    }
}
