use arrayvec::ArrayVec;
use glam::Vec3;

use crate::model::record;

/// Corners that a route may have. A plain ledge takes about six, and a snagging vent twenty.
const MAX_POINTS: usize = 40;

/// Metres within which two points are the same.
const SAME_POINT: f32 = 1e-3;

/// The line that the feet follow, with every leg swept.
#[derive(Clone, Debug, PartialEq)]
pub struct Route(ArrayVec<Vec3, MAX_POINTS>);

impl Route {
    pub(crate) fn starting_at(feet: Vec3) -> Self {
        Self([feet].into_iter().collect())
    }

    /// Three numbers for each point.
    pub(crate) fn save(&self) -> Vec<f32> {
        self.0.iter().flat_map(Vec3::to_array).collect()
    }

    pub(crate) fn load(saved: &[f32]) -> Option<Self> {
        let mut points = ArrayVec::new();
        for point in saved.chunks(3) {
            points.try_push(record::place(point)?).ok()?;
        }
        let route = Some(Self(points)).filter(|route| !route.0.is_empty())?;
        record::length(route.length()).and(Some(route))
    }

    /// From the start to the landing; never empty.
    pub fn points(&self) -> &[Vec3] {
        &self.0
    }

    pub fn end(&self) -> Vec3 {
        self.0[self.0.len() - 1]
    }

    pub fn length(&self) -> f32 {
        self.legs().map(|(from, to)| from.distance(to)).sum()
    }

    /// The point `distance` metres along, which stops at the ends.
    pub fn point_at(&self, distance: f32) -> Vec3 {
        let mut left = distance.max(0.0);
        for (from, to) in self.legs() {
            let length = from.distance(to);
            if left < length {
                return from.lerp(to, left / length);
            }
            left -= length;
        }
        self.end()
    }

    pub(crate) fn legs(&self) -> impl DoubleEndedIterator<Item = (Vec3, Vec3)> + '_ {
        self.0.windows(2).map(|pair| (pair[0], pair[1]))
    }

    /// `None` when the route is full.
    pub(crate) fn push(&mut self, point: Vec3) -> Option<()> {
        if self.end().distance(point) < SAME_POINT {
            return Some(());
        }
        self.0.try_push(point).ok()
    }
}
