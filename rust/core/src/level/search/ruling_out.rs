//! Rules out a lip with rays, where nudging the capsule about in rough rock would cost far more.
//!
//! A ray's hit is a point of the level, so no capsule fits that has the point inside it. Once each
//! place that a nudge could reach has such a point, the nudge is known to fail.

use arrayvec::ArrayVec;
use glam::{IVec2, Vec2, Vec3};

use crate::level::probe::Probe;

/// The places are a square grid, with this many steps from its middle to its side.
const STEPS: i32 = 7;
const MAX_PLACES: usize = (2 * STEPS as usize + 1).pow(2);

/// Where rays go through the capsule: shares of its radius across, and of its half height up.
const AIMS: [Vec2; 7] = [
    Vec2::new(0.0, 0.3),
    Vec2::new(0.0, -0.6),
    Vec2::new(0.55, 0.0),
    Vec2::new(-0.55, 0.0),
    Vec2::new(0.0, 0.7),
    Vec2::new(0.4, -0.45),
    Vec2::new(-0.4, -0.45),
];

/// False only if the crouched capsule fits nowhere within a nudge of `feet`, across `direction`.
pub(super) fn may_fit(probe: &mut Probe, feet: Vec3, direction: Vec3) -> bool {
    let (tuning, up) = (probe.tuning, probe.up);
    let (right, step) = (up.right_of(direction), tuning.max_nudge() / STEPS as f32);
    // The capsule is thinner by the grid's spacing, so that a blocked place rules out those around it.
    let radius = tuning.radius - step * std::f32::consts::FRAC_1_SQRT_2;
    let half_axis = tuning.crouch_height / 2.0 - tuning.radius;
    let middle = feet + up.by(tuning.crouch_height / 2.0);
    let to_local = |point: Vec3| {
        let offset = point - middle;
        Vec3::new(offset.dot(right), up.of(offset), offset.dot(direction))
    };
    let holds = |place: Vec2, point: Vec3| {
        let beyond_axis = ((point.y - place.y).abs() - half_axis).max(0.0);
        Vec3::new(point.x - place.x, beyond_axis, point.z).length_squared() < radius * radius
    };
    let grid = (-STEPS..=STEPS).flat_map(|y| (-STEPS..=STEPS).map(move |x| IVec2::new(x, y)));
    let mut open: ArrayVec<Vec2, MAX_PLACES> = grid
        .filter(|place| place.length_squared() < (STEPS + 1).pow(2))
        .map(|place| place.as_vec2() * step)
        .collect();
    for point in probe.obstructions.iter().map(|point| to_local(*point)) {
        open.retain(|place| !holds(*place, point));
    }
    // Test the middle of the remaining places first, since a hit there rules out the most.
    while let Some(&place) = open.get(open.len() / 2) {
        let inside = AIMS.into_iter().find_map(|aim| {
            let through = place + aim * Vec2::new(radius, radius + half_axis);
            let from = middle + right * through.x + up.by(through.y) - direction * radius;
            probe
                .ray(from, direction * 2.0 * radius)
                .filter(|hit| holds(place, to_local(hit.point)))
        });
        let Some(hit) = inside else { return true };
        let point = to_local(hit.point);
        open.retain(|place| !holds(*place, point));
        probe.obstructions.try_push(hit.point).unwrap_or(());
    }
    false
}
