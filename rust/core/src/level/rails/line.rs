//! A chain of straight legs, measured along its length.

use glam::Vec3;

/// These bound the work of indexing a rail, and of finding a place on it. The length is in metres.
pub const MAX_LENGTH: f32 = 2000.0;
pub const MAX_POINTS: usize = 4096;

/// Metres within which two points are the same.
const SAME_POINT: f32 = 0.005;

/// Metres between the points of a sagging line, and the most legs that it gets.
const SAG_LEG: f32 = 0.5;
const MAX_SAG_LEGS: f32 = 256.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    points: Vec<Vec3>,
    /// Of each point, from the first.
    distances: Vec<f32>,
}

impl Line {
    /// `None` unless it has a finite length, within [`MAX_LENGTH`] and [`MAX_POINTS`].
    pub fn new(mut points: Vec<Vec3>) -> Option<Self> {
        points.dedup_by(|point, last| point.distance(*last) < SAME_POINT);
        let legs = points.array_windows().scan(0.0, |sum, [from, to]| {
            *sum += from.distance(*to);
            Some(*sum)
        });
        let line = Self { distances: [0.0].into_iter().chain(legs).collect(), points };
        ((2..=MAX_POINTS).contains(&line.points.len()) && line.length() <= MAX_LENGTH)
            .then_some(line)
    }

    /// Bent into a parabola, whose middle is moved by `sag` times its length.
    pub fn sagging(&self, sag: Vec3) -> Option<Self> {
        let legs = (self.length() / SAG_LEG).ceil().clamp(2.0, MAX_SAG_LEGS);
        let point = |share: f32| {
            self.point_at(share * self.length()) + sag * self.length() * 4.0 * share * (1.0 - share)
        };
        Self::new((0..=legs as usize).map(|leg| point(leg as f32 / legs)).collect())
    }

    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    pub fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1]
    }

    pub(super) fn is_closed(&self) -> bool {
        self.points[0].distance(self.points[self.points.len() - 1]) < SAME_POINT
    }

    pub(super) fn point_at(&self, distance: f32) -> Vec3 {
        let distance = if self.is_closed() { distance.rem_euclid(self.length()) } else { distance };
        let end = self.distances.partition_point(|its| *its < distance);
        let end = end.clamp(1, self.points.len() - 1);
        let (from, to) = (self.distances[end - 1], self.distances[end]);
        self.points[end - 1].lerp(self.points[end], (distance - from) / (to - from))
    }

    pub(super) fn nearest(&self, point: Vec3) -> f32 {
        let legs = self.points.array_windows().zip(self.distances.array_windows());
        let on_each = legs.map(|([from, to], [start, end])| {
            let share =
                ((point - *from).dot(*to - *from) / from.distance_squared(*to)).clamp(0.0, 1.0);
            let distance = if share < 1.0 { start + (end - start) * share } else { *end };
            (from.lerp(*to, share).distance_squared(point), distance)
        });
        on_each.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, distance)| distance)
    }
}
