//! Ladders that a level marks with a box, as imported maps do.

use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec3};

use super::{Line, Rail, RailKind};
use crate::level::probe::Probe;

/// A box that is centred on its pose's origin, and reaches one unit along each of its axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volume(pub Affine3A);

impl Volume {
    /// Up the box, against a wall that is in it or beside it, or else up its middle.
    pub(crate) fn ladder(self, probe: &mut Probe) -> Option<Rail> {
        let (up, centre) = (probe.up, Vec3::from(self.0.translation));
        let mut axes = Mat3::from(self.0.matrix3).to_cols_array_2d().map(Vec3::from);
        let steepness = |axis: &Vec3| up.of(axis.normalize_or_zero()).abs();
        axes.sort_by(|a, b| steepness(b).total_cmp(&steepness(a)));
        let [rise, a, b] = axes;
        let [thin, wide] = if a.length() < b.length() { [a, b] } else { [b, a] };
        let margin = probe.tuning.radius;
        let wall = [thin, -thin, wide, -wide].into_iter().find_map(|way| {
            let from = centre - way.normalize_or_zero() * margin;
            let hit = probe.ray(from, way + way.normalize_or_zero() * 2.0 * margin)?;
            Some((hit.point, -way))
        });
        let (middle, outward) = wall.unwrap_or((centre, thin));
        let outward = up.heading(outward)?;
        let basis = Mat3::from_cols(up.right_of(-outward), up.vector(), outward);
        let half = basis.transpose() * rise;
        let line = Arc::new(Line::new(vec![-half, half])?);
        Some(Rail::new(RailKind::Ladder, Affine3A::from_mat3_translation(basis, middle), line))
    }
}
