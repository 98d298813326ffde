//! Finds the grips that a body could hang from.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::{Frame, Hold};
use crate::Seeker;
use crate::level::probe::Probe;

/// The most grips that one catch sweeps to, nearest first.
const MAX_TRIES: usize = 4;

/// A wall has to face the view by this cosine (75 degrees).
pub(crate) const FACING: f32 = 0.26;

pub(crate) type Holds = ArrayVec<(Hold, Frame), MAX_TRIES>;

/// Those ahead of the seeker, between its chest and the top of its reach.
pub(crate) fn grips_in_reach(probe: &mut Probe, seeker: &Seeker) -> Holds {
    let (tuning, up, feet) = (probe.tuning, probe.up, seeker.feet);
    let heading = seeker.intent.heading(up);
    let higher = seeker.fallen.min(tuning.climb_max_height) + seeker.extra_height;
    let heights = tuning.chest_height()..=tuning.climb_max_height + higher + tuning.skin();
    let reach = tuning.reach(seeker.velocity.dot(heading));
    let middle = feet + up.by(heights.start().midpoint(*heights.end()));
    let in_reach = |frame: &Frame| {
        let span = frame.point - feet;
        let ahead = -frame.outward.dot(heading) > FACING
            && span.dot(heading) > 0.0
            && span.dot(frame.outward) < 0.0;
        ahead && heights.contains(&up.of(span)) && up.flat(span).length() <= reach
    };
    let radius = reach.hypot((heights.end() - heights.start()) / 2.0);
    grips_around(probe, feet, middle, radius, in_reach)
}

/// The `wanted` grips within `radius` of `centre` that move the `feet` least.
pub(crate) fn grips_around(
    probe: &mut Probe,
    feet: Vec3,
    centre: Vec3,
    radius: f32,
    wanted: impl Fn(&Frame) -> bool,
) -> Holds {
    let mut ids = probe.world.grips_near(centre, radius);
    ids.retain(|&id| probe.grip(id).is_some_and(|grip| grip.can_hang));
    let mut holds: Vec<_> = ids
        .into_iter()
        .map(Hold::Grip)
        .filter_map(|hold| Some((hold, hold.frame(probe).ok().filter(&wanted)?)))
        .collect();
    let effort = |frame: &Frame| frame.ideal_place(probe).distance(feet);
    holds.sort_by(|a, b| effort(&a.1).total_cmp(&effort(&b.1)));
    holds.into_iter().take(MAX_TRIES).collect()
}
