//! The ledge search, for a body whose hands are on the wall already.

use glam::Vec3;

use super::Body;
use crate::level::probe::Probe;
use crate::level::search::search;
use crate::{Intent, Plan, Reason, Seeker, Tuning, find_traversal};

/// A view this steep, as a tangent, takes the highest ledge whatever `climb_look_up_angle` is.
const LOOKING_UP: f32 = 100.0;

/// The least reach over the top of a ladder or a surface, in radii.
const MIN_REACH_RADII: f32 = 2.8;

impl Body<'_> {
    /// The climb out over the edge at `point`, on a wall that faces `outward`.
    pub(crate) fn way_over(&mut self, point: Vec3, outward: Vec3) -> Result<Plan, Reason> {
        let (tuning, height) = (self.tuning, self.tuning.up.of(point - self.motor.feet()));
        let seeker = self.seeker_below(tuning, outward, height, height - tuning.radius);
        find_traversal(self.motor, tuning, &seeker)
    }

    /// The climb over any edge between the feet and the hands. A way that `is_marked`, as by a ladder,
    /// is taken whatever else keeps the body from climbing there, but for a veto.
    pub(crate) fn way_off_top(&mut self, outward: Vec3, is_marked: bool) -> Result<Plan, Reason> {
        let mut tuning = self.tuning.clone();
        tuning.climb_reach = tuning.climb_reach.max(MIN_REACH_RADII * tuning.radius);
        tuning.climb_max_height = tuning.climb_max_height.max(tuning.hang_depth());
        let seeker = self.seeker_below(&tuning, outward, tuning.hang_depth(), 0.0);
        let mut probe = Probe::new(self.motor, &tuning);
        probe.is_marked = is_marked;
        search(&mut probe, &seeker, None)
    }

    /// For hands that are `height` above the feet, and edges that are over the `lowest`.
    fn seeker_below(&mut self, tuning: &Tuning, outward: Vec3, height: f32, lowest: f32) -> Seeker {
        let look_direction = tuning.up.by(LOOKING_UP) - outward;
        Seeker {
            // The hands are already up there, whatever the reach from the ground is.
            extra_height: (height + tuning.radius - tuning.climb_max_height).max(0.0),
            ledge_above: Some(lowest),
            ..self.seeker(Intent { look_direction, ..self.intent })
        }
    }
}
