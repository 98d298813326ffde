//! Heavy things that run into the body.
//!
//! To an engine the body has no end of mass, and would stop them dead. So it gives way before they touch.

use glam::Vec3;

use super::Body;
use crate::level::probe::SLACK;
use crate::math::capsule::Hull;
use crate::{BodyId, Event};

/// Metres a second: the fastest thing that is seen coming, and the slowest that shoves.
const SPEEDS: (f32, f32) = (25.0, 0.3);

/// The share of `body_mass` under which a thing is left to bounce off.
const LIGHT: f32 = 0.2;

/// Seconds after a shove in which another is the same one.
const SAME_SHOVE: f32 = 0.3;

/// What the feet resist a shove with, in m/s².
const FOOTING: f32 = 5.0;

/// What one thing does to the body in a tick.
pub(crate) struct Knock {
    /// Of the velocity.
    pub change: Vec3,
    /// The motion that keeps the body ahead of it.
    pub retreat: Vec3,
}

impl Body<'_> {
    /// Shares momentum with whatever would run into the body in the engine's next step.
    pub(crate) fn take_knock(&mut self, delta: f32) -> Option<Knock> {
        self.memory.load.shoved = (self.memory.load.shoved - delta).max(0.0);
        let (tuning, centre, reach) = (self.tuning, self.centre(), SPEEDS.0 * delta.min(0.05));
        // It clears a level floor, so that in the open one test says that nothing is near.
        let around = Hull::on_feet(self.radius() + reach, self.height() + reach);
        let feet = self.motor.feet() + tuning.up.by(tuning.min_tread());
        if self.probe().fits(around, feet) {
            return None;
        }
        let near = self.motor.loose_bodies_near(centre, self.height() / 2.0 + reach);
        near.into_iter().find_map(|body| self.meet(body, delta))
    }

    fn meet(&mut self, other: BodyId, delta: f32) -> Option<Knock> {
        let (tuning, up, on_floor) = (self.tuning, self.tuning.up, self.is_on_floor());
        let loose =
            self.motor.loose_body(other).filter(|it| it.mass >= LIGHT * tuning.body_mass)?;
        let coming = loose.velocity - self.frame_velocity();
        // What falls on a standing body, or lifts it, does not shove it aside.
        let coming = if on_floor { up.flat(coming) } else { coming };
        let (way, speed) = coming.normalize_and_length();
        if speed < SPEEDS.1 || self.memory.base == Some(other) {
            return None;
        }
        let met = self.sweep(-way * (speed * delta + 2.0 * tuning.skin()))?;
        let normal = if on_floor { up.heading(met.hit.normal)? } else { met.hit.normal };
        let (its, own) = (coming.dot(normal), self.velocity().dot(normal));
        if met.hit.body != other || its < SPEEDS.1 || tuning.is_walkable(met.hit.normal) {
            return None;
        }
        let (mass, closing) = (tuning.body_mass, (its - own).max(0.0));
        let mut impulse = closing * mass * loose.mass / (mass + loose.mass);
        if std::mem::replace(&mut self.memory.load.shoved, SAME_SHOVE) == 0.0 {
            self.events.push(Event::Struck(other, normal * closing));
        } else if on_floor {
            // The body's own brakes are far stronger than feet are.
            impulse = impulse.min(mass * FOOTING * delta);
        }
        self.motor.press(other, -normal * impulse, loose.centre_of_mass);
        let (shared, gap) = (its - impulse / loose.mass, -met.travel.dot(normal));
        let retreat = (its * delta + tuning.skin() + SLACK - gap).max(0.0);
        Some(Knock { change: normal * (shared - own).max(0.0), retreat: normal * retreat })
    }
}
