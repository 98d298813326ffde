//! Where a taut line goes round the edges of the level.

use arrayvec::ArrayVec;
use glam::{Affine3A, Vec3};

use crate::level::probe::Probe;
use crate::model::record;

/// A line round a post bends about every 40 degrees.
const MAX_BENDS: usize = 16;

/// Metres that a bend stands off its edge.
const CLEARANCE: f32 = 0.04;

/// Metres from the anchor in which nothing bends the line. It may be tied inside a beam.
const KNOT: f32 = 0.3;

/// Each halves the part of a tick's swing in which the line first touches.
const HALVINGS: usize = 7;

/// Edges that one tick's swing may meet.
const MAX_NEW: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Bend {
    point: Vec3,
    /// The line has turned about this to go round the edge.
    axis: Vec3,
}

/// From the anchor on, in world space.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Bends(ArrayVec<Bend, MAX_BENDS>);

impl Bends {
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.0.iter().map(|bend| bend.point)
    }

    /// What the free end swings about.
    pub fn pivot(&self, anchor: Vec3) -> Vec3 {
        self.0.last().map_or(anchor, |bend| bend.point)
    }

    /// Metres of line from the anchor to the pivot.
    pub fn length(&self, anchor: Vec3) -> f32 {
        let starts = std::iter::once(anchor).chain(self.points());
        starts.zip(self.points()).map(|(from, to)| from.distance(to)).sum()
    }

    pub fn carry(&mut self, motion: Affine3A) {
        for Bend { point, axis } in &mut self.0 {
            (*point, *axis) = (
                motion.transform_point3(*point),
                motion.transform_vector3(*axis).normalize_or(*axis),
            );
        }
    }

    /// Bends and straightens the line for an end that has gone `from` one place `to` another. False once
    /// it has wound itself up.
    pub fn follow(&mut self, probe: &mut Probe, anchor: Vec3, [mut from, to]: [Vec3; 2]) -> bool {
        while let Some(last) = self.0.pop() {
            let pivot = self.pivot(anchor);
            let has_swung_back = (last.point - pivot).cross(to - last.point).dot(last.axis) < 0.0;
            if !has_swung_back || self.obstacle(probe, anchor, to).is_some() {
                self.0.push(last);
                break;
            }
        }
        for _ in 0..MAX_NEW {
            let Some(mut edge) = self.obstacle(probe, anchor, to) else { break };
            // What has moved into the line by itself has no edge to be found.
            if self.obstacle(probe, anchor, from).is_some() {
                break;
            }
            let (pivot, mut blocked) = (self.pivot(anchor), to);
            let axis = (from - pivot).cross(to - from).normalize_or_zero();
            for _ in 0..HALVINGS {
                let middle = from.midpoint(blocked);
                match self.obstacle(probe, anchor, middle) {
                    Some(point) => (blocked, edge) = (middle, point),
                    None => from = middle,
                }
            }
            let point = edge - axis.cross(edge - pivot).normalize_or_zero() * CLEARANCE;
            if axis == Vec3::ZERO || self.0.try_push(Bend { point, axis }).is_err() {
                return axis == Vec3::ZERO;
            }
        }
        true
    }

    /// The first point of the level on the way from `end` to the pivot.
    fn obstacle(&self, probe: &mut Probe, anchor: Vec3, end: Vec3) -> Option<Vec3> {
        let (way, length) = (self.pivot(anchor) - end).normalize_and_length();
        let length = length - if self.0.is_empty() { KNOT } else { CLEARANCE };
        (length > 0.0).then(|| probe.ray(end, way * length))?.map(|hit| hit.point)
    }

    /// Each point, and then its axis.
    pub fn save(&self) -> Vec<f32> {
        self.0
            .iter()
            .flat_map(|bend| [bend.point, bend.axis])
            .flat_map(|it| it.to_array())
            .collect()
    }

    pub fn load(saved: &[f32]) -> Option<Self> {
        let mut bends = Self::default();
        for numbers in saved.chunks(6) {
            let (point, axis) = numbers.split_at_checked(3)?;
            bends
                .0
                .try_push(Bend { point: record::place(point)?, axis: record::unit(axis)? })
                .ok()?;
        }
        Some(bends)
    }
}
