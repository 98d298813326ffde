//! Contacts that the engine misjudges: a wedge holds the body up, and a narrow sill does not.

use super::Body;
use crate::level::probe::{Freedom, SLACK};
use crate::math::capsule::Hull;
use crate::{ANY_FLOOR, Hit};

/// Radians past `floor_max_angle` to which a body rolls off a sill.
const ROLL_PAST: f32 = 0.08;

/// How far a wedged body is tried lower down, in skins.
const WEDGE_SKINS: f32 = 2.0;

impl Body<'_> {
    /// Stands the body between steep surfaces that leave it no way down, so that it can jump out.
    pub(crate) fn stand_if_wedged(&mut self) -> bool {
        let (tuning, up, feet, hull) =
            (self.tuning, self.tuning.up, self.motor.feet(), self.hull());
        let (drop, thin) = (WEDGE_SKINS * tuning.skin(), hull.grown(-SLACK));
        // As far aside as the gentlest slope that is slid down would take it.
        let aside = drop * (1.0 + tuning.radius / tuning.slope_rise(tuning.radius));
        let probe = &mut self.probe();
        // Between two close walls, GodotPhysics3D has no contact left for the floor.
        if let Some(floor) = probe.floor(feet, tuning.radius, 2.0 * SLACK) {
            self.motor.restore_floor(floor.normal);
            return self.motor.is_on_floor();
        }
        let is_wedged =
            probe.nudge(hull, feet - up.by(drop), Freedom::Across(up.vector()), aside).is_none()
                && probe
                    .cast(thin, feet, up.by(-tuning.radius))
                    .and_then(|stop| probe.struck(thin, stop))
                    .is_some_and(|hit| !tuning.is_walkable(hit.normal));
        if is_wedged {
            self.motor.settle(ANY_FLOOR);
        }
        is_wedged && self.motor.is_on_floor()
    }

    /// Rolls the body off an edge over a drop, if a wall keeps it from getting over that edge.
    /// Gives the edge, as the wall that it now is.
    pub(super) fn roll_off_sill(&mut self) -> Option<Hit> {
        let (tuning, up, radius) = (self.tuning, self.tuning.up, self.radius());
        let normal = self.motor.floor()?;
        let overhang = up.flat(normal) * radius;
        let excess = overhang.length() - tuning.max_overhang();
        let outward = up.heading(overhang).filter(|_| excess > 0.0)?;
        if tuning.locks.stray(outward) > SLACK {
            return None;
        }
        let (feet, centre, hull) = (self.motor.feet(), self.centre(), self.hull());
        let probe = &mut self.probe();
        if probe.ground(feet, radius, tuning.sill_depth()).is_some() {
            return None;
        }
        let torso = Hull::sphere(radius - tuning.skin());
        let wall = probe.cast(torso, centre, -outward * (excess + tuning.skin()))?;
        let wall = probe.struck(torso, wall)?;

        let (sine, cosine) = (tuning.floor_max_angle + ROLL_PAST).min(ANY_FLOOR).sin_cos();
        let rolled = outward * sine + up.by(cosine);
        let place = feet + (rolled - normal) * radius + rolled * SLACK;
        if sine <= overhang.length() / radius || !probe.fits(hull, place) {
            return None;
        }
        self.motor.lift_off();
        self.place(place);
        Some(Hit { point: feet + up.by(radius) - normal * radius, normal: rolled, ..wall })
    }
}
