//! Tells ramps and stairs from ledges.

use glam::Vec3;

use super::Lane;
use crate::level::probe::Probe;

/// Whether floor leads down from `lip` to the body with no drop that is more than a step.
pub(super) fn leads_to(probe: &mut Probe, lane: &Lane, lip: Vec3) -> bool {
    let tuning = probe.tuning;
    let way_back = lane.up.flat(lane.seeker.feet - lip);
    let strides = (way_back.length() / tuning.min_tread()).ceil().max(1.0);
    let rise = tuning.slope_rise(tuning.min_tread());
    let drop = tuning.walkable_rise().max(rise);
    let mut level = lip;
    for stride in 1..=strides as usize {
        let place = lane.up.level_with(lip + way_back * (stride as f32 / strides), level);
        match probe.ground(place, rise, drop) {
            Some(ground) if tuning.is_walkable(ground.normal) => level = ground.point,
            // This allows for a stair's rounded edge. A steep slope soon drops by more than a step.
            Some(_) => {}
            None => return false,
        }
    }
    // Floor that ends over the head is a roof.
    lane.height_of(level) <= drop
}
