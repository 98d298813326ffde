//! The swept way to a hold: from the air, from a top, or from another hold.

use std::f32::consts::PI;

use glam::Vec3;

use crate::level::holds::{Frame, Hold};
use crate::level::network::LinkKind;
use crate::level::probe::Probe;
use crate::math::capsule::Hull;
use crate::{Phase, Reason, Route};

/// The shortest travel, in seconds. A quicker one is a jump in the picture.
const MIN_TIME: f32 = 0.25;

/// Metres a second at which a catch or a lowering averages.
const REACH_SPEED: f32 = 3.5;

/// How far a leap bulges up, and out from the wall, as shares of its length.
const ARC_UP: f32 = 0.16;
const ARC_OUT: f32 = 0.06;

/// Walls that differ by more than this cosine (15 degrees) have a corner between them.
const CORNER: f32 = 0.966;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Travel {
    pub phase: Phase,
    /// The hold that is being left, and how it was when last seen.
    pub from: Option<(Hold, Frame)>,
    /// Where the feet were in that hold's frame.
    pub from_offset: Vec3,
    pub route: Route,
    /// Radians about up that the body turns by on the way.
    pub turn: f32,
    pub elapsed: f32,
    pub duration: f32,
}

impl Travel {
    /// From wherever the body is, by way of `through`.
    pub fn reach(
        probe: &mut Probe,
        hull: Hull,
        phase: Phase,
        feet: Vec3,
        through: &[Vec3],
    ) -> Result<Self, Reason> {
        let start = probe.unstick(hull, feet, probe.tuning.radius / 3.0).ok_or(Reason::NoRoom)?;
        let route = Route::swept(probe, hull, start, through)
            .ok_or(Reason::PathBlocked)?
            .rounded(probe, hull);
        let duration = (route.length() / REACH_SPEED).max(MIN_TIME);
        Ok(Self {
            phase,
            from: None,
            from_offset: Vec3::ZERO,
            route,
            turn: 0.0,
            elapsed: 0.0,
            duration,
        })
    }

    /// From one hold to `place` under the next.
    pub fn link(
        probe: &mut Probe,
        kind: LinkKind,
        from: (Hold, Frame),
        feet: Vec3,
        to: &Frame,
        place: Vec3,
    ) -> Result<Self, Reason> {
        let (tuning, up, here) = (probe.tuning, probe.up, from.1);
        let hull = tuning.hull(false);
        let bulge = (up.by(ARC_UP) + (here.outward + to.outward).normalize_or_zero() * ARC_OUT)
            * feet.distance(place);
        let arc = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]
            .map(|step: f32| feet.lerp(place, step / 6.0) + bulge * (PI * step / 6.0).sin());
        let corner = corner_between(&here, feet, to, place)
            .map(|corner| [up.level_with(corner, feet.midpoint(place)), place]);
        let ways = [
            (kind == LinkKind::Jump).then_some(&arc[..]),
            Some(&[place][..]),
            corner.as_ref().map(|corner| &corner[..]),
        ];
        let mut travel = ways
            .into_iter()
            .flatten()
            .find_map(|way| Self::reach(probe, hull, Phase::Shimmy, feet, way).ok())
            .ok_or(Reason::PathBlocked)?;
        let speed =
            if kind == LinkKind::Jump { tuning.hang_leap_speed } else { tuning.hang_move_speed };
        travel.phase = if kind == LinkKind::Jump { Phase::Leap } else { Phase::Shimmy };
        travel.duration = (travel.route.length() / speed).max(MIN_TIME);
        travel.turn = up.angle(here.outward, to.outward);
        (travel.from, travel.from_offset) = (Some(from), here.to_local(feet));
        Ok(travel)
    }

    pub fn progress(&self) -> f32 {
        (self.elapsed / self.duration).min(1.0)
    }

    /// The share of the way that has been covered.
    pub fn share(&self) -> f32 {
        crate::math::spring::smoothstep(self.progress())
    }

    /// The feet after `delta` more seconds. Each end of the route moves with its own hold.
    pub fn advance(&mut self, probe: &mut Probe, place: Vec3, delta: f32) -> Vec3 {
        self.elapsed += delta;
        let end_shift = place - self.route.end();
        let start_shift = self.from.as_mut().map_or(end_shift, |(hold, frame)| {
            // A hold that has been left may go without harm.
            *frame = hold.frame(probe).unwrap_or(*frame);
            frame.to_world(self.from_offset) - self.route.points()[0]
        });
        self.route.point_at(self.share() * self.route.length())
            + start_shift.lerp(end_shift, self.share())
    }
}

/// Where the lines along two walls, through the two places, cross.
fn corner_between(from: &Frame, start: Vec3, to: &Frame, end: Vec3) -> Option<Vec3> {
    let along = from.basis.x_axis;
    (from.outward.dot(to.outward).abs() < CORNER)
        .then(|| start + along * (end - start).dot(to.outward) / along.dot(to.outward))
}
