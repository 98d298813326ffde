//! The way from a roof to the front of a ladder whose collider stands above that roof.

use glam::Vec3;

use crate::body::Body;
use crate::level::probe::SLACK;
use crate::level::rails::Rail;

/// How far to each side of the ladder's middle a way past it is tried, in radii.
const SIDES_RADII: [f32; 4] = [1.5, 2.0, 2.5, 3.2];

/// The highest that a ladder is climbed over, above the roof, in standing heights.
const MAX_RISE: f32 = 1.2;

/// Where the feet pass the ladder, beside it or over it, in the rail's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Detour(pub Vec3);

impl Detour {
    /// For a body behind the ladder, with its feet level with `point` on it. `None` if nothing is in
    /// the way, if there is no drop to climb down, or if there is no way round.
    pub fn round(body: &mut Body, rail: &Rail, point: Vec3, outward: Vec3) -> Option<Self> {
        let (tuning, up, feet) = (body.tuning, body.tuning.up, body.motor.feet());
        let (hull, lift) = (body.hull().grown(-SLACK), up.by(tuning.skin()));
        let front = point + outward * Self::clearance(body) + lift;
        let above_top = up.of(rail.point_at(rail.length()) - feet) + tuning.min_tread();
        let right = up.right_of(outward) * tuning.radius;
        let nearer = right * right.dot(feet - point).signum();
        let sides = SIDES_RADII.into_iter().flat_map(|radii| [nearer * radii, -nearer * radii]);
        let over = (above_top <= MAX_RISE * tuning.standing_height).then_some(up.by(above_top));

        let probe = &mut body.probe();
        let start = probe.unstick(hull.grown(SLACK), feet + lift, tuning.min_tread())?;
        if probe.ground(front, tuning.radius, tuning.chest_height()).is_some()
            || probe.passes(hull, start, front)
        {
            return None;
        }
        let offset = sides.chain(over).find(|offset| {
            let behind = point + *offset + lift + outward * (start - point).dot(outward);
            let way = [start, behind, front + *offset, front];
            tuning.locks.stray(*offset) < SLACK
                && way.array_windows().all(|[from, to]| probe.passes(hull, *from, *to))
        })?;
        Some(Self(rail.pose.inverse().transform_point3(point + offset + lift)))
    }

    /// The motion to the next corner of the way, or `None` once the body is past the ladder.
    pub fn next_leg(self, body: &Body, rail: &Rail, outward: Vec3) -> Option<Vec3> {
        let to_passage = rail.pose.transform_point3(self.0) - body.motor.feet();
        let across = to_passage.reject_from_normalized(outward);
        let out = to_passage.dot(outward) + Self::clearance(body);
        match body.tuning.skin() {
            skin if out <= skin => None,
            skin if across.length() > skin => Some(across),
            _ => Some(across + outward * out),
        }
    }

    /// Metres out from the ladder at which the body is clear of its collider.
    fn clearance(body: &Body) -> f32 {
        body.tuning.hang_gap() + body.tuning.min_tread()
    }
}
