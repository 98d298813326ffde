//! Turning the body's up against the gravity where it is.

use glam::{Quat, Vec3};

use super::Body;
use crate::math::capsule::Hull;

/// Radians that are too little to turn by.
const UPRIGHT: f32 = 1e-4;

impl Body<'_> {
    /// The axis of the turn that is due, as long as its sine, and the angle. A body that holds on keeps its up.
    fn lean(&mut self) -> Option<(Vec3, f32)> {
        let (tuning, up) = (self.tuning, self.tuning.up);
        if !(tuning.up_follows_gravity && tuning.area_gravity_enabled && self.traits.rides) {
            return None;
        }
        let is_fresh = self.awaits_gravity();
        let wanted = (-self.motor.gravity(is_fresh)).try_normalize()?;
        let across = up.vector().cross(wanted);
        Some((across, across.length().atan2(up.of(wanted)))).filter(|(_, angle)| *angle >= UPRIGHT)
    }

    /// Whether it has just been put where up is another way. It may be in the ground until it has turned.
    pub(crate) fn has_come_askew(&mut self) -> bool {
        self.memory.ticks_here == 0 && self.lean().is_some()
    }

    /// It comes last in a tick. At a new place the whole turn is made at once.
    pub fn follow_gravity(&mut self, delta: f32) {
        let Some((across, angle)) = self.lean() else { return };
        let (tuning, has_just_come) = (self.tuning, self.memory.ticks_here == 0);
        // Straight upside down, it rolls over to the side, and goes on looking the same way.
        let axis =
            if across.length() > UPRIGHT / 2.0 { across.normalize() } else { self.heading() };
        let most = if has_just_come { angle } else { tuning.up_turn_speed * delta };
        let turn = Quat::from_axis_angle(axis, angle.min(most));
        let feet = if has_just_come { Some(self.motor.feet()) } else { self.room_to_turn(turn) };
        let Some(feet) = feet else { return };
        if self.is_on_floor() {
            self.motor.set_velocity(turn * self.velocity());
        }
        self.motor.tilt(turn, feet);
        let memory = &mut *self.memory;
        memory.displaced |= has_just_come;
        (memory.feet, memory.velocity, memory.heading) =
            (Some(feet), self.motor.velocity(), turn * memory.heading);
    }

    /// Where the feet are after a `turn` about the round foot, or else about the middle or the head.
    fn room_to_turn(&mut self, turn: Quat) -> Option<Vec3> {
        let (tuning, up, feet) = (self.tuning, self.tuning.up, self.motor.feet());
        let (radius, height) = (self.radius(), self.height());
        let ball = Hull::sphere(radius - tuning.skin() / 2.0);
        let probe = &mut self.probe();
        [radius, height / 2.0, height - radius].into_iter().find_map(|pivot| {
            let turned = |height: f32| feet + up.by(pivot) + turn * up.by(height - pivot);
            let is_free = [radius, height / 2.0, height - radius].into_iter().all(|height| {
                let (from, to) = (feet + up.by(height), turned(height));
                // So little is left to the engine's own recovery.
                from.distance(to) < tuning.skin() || probe.passes(ball, from, to)
            });
            is_free.then(|| turned(0.0))
        })
    }
}
