//! Lying down, and rising again.

use glam::Vec3;

use super::Body;
use crate::level::probe::{Freedom, SLACK};
use crate::math::capsule::Hull;

impl Body<'_> {
    pub(crate) fn lie_down(&mut self) {
        if !self.memory.prone {
            // On a slope the smaller shape rests lower.
            let floor = self.motor.floor().filter(|it| self.tuning.is_walkable(*it));
            let was = self.radius();
            self.resize(true, true);
            if let Some(normal) = floor {
                let shift = (self.tuning.up.vector() - normal) * (was - self.radius());
                self.place(self.motor.feet() + shift);
            }
        }
    }

    /// Comes up to a crouch if there is room, and says whether it has.
    pub(crate) fn rise(&mut self) -> bool {
        let Some(feet) = self.room_to_crouch(self.motor.feet()) else { return false };
        self.place(feet);
        self.resize(true, false);
        true
    }

    /// Where a prone body at `feet` could crouch. That takes more room to the sides too.
    pub(crate) fn room_to_crouch(&mut self, feet: Vec3) -> Option<Vec3> {
        let (tuning, up) = (self.tuning, self.tuning.up);
        let (crouched, radius) = (tuning.hull(true), tuning.prone_hull().capsule.radius);
        let probe = &mut self.probe();
        let place = match probe.fits(crouched.grown(-SLACK), feet) {
            true => feet,
            false => probe.nudge(
                crouched,
                feet,
                Freedom::Any,
                2.0 * (tuning.radius - radius) + 2.0 * tuning.skin(),
            )?,
        };
        // An overlap test does not see a mesh's ceiling that is below the middle of the shape.
        let head = place + up.by(tuning.crouch_height - radius);
        probe
            .passes(Hull::sphere(radius - tuning.skin() / 2.0), feet + up.by(radius), head)
            .then_some(place)
    }

    /// Whether it has been put under a roof that is too low for a crouch, and high enough to lie under.
    pub(super) fn is_in_slot(&mut self) -> bool {
        let (tuning, feet) = (self.tuning, self.motor.feet());
        let prone = tuning.prone_hull();
        !self.memory.prone
            && self.probe().fits(prone.grown(-prone.capsule.radius / 4.0), feet)
            && self
                .probe()
                .ray(
                    feet + tuning.up.by(prone.lift),
                    tuning.up.by(tuning.crouch_height - prone.lift - tuning.skin()),
                )
                .is_some()
    }
}
