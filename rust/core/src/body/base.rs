//! The frame of the base that carries the body, on it and in the air after it.
//!
//! A base has moved by the time that the body ticks. So the body is carried first, and the rest of
//! the tick sees the level, and its own velocity, as if the base stood still. Between ticks, the
//! velocity is the engine's kind: relative on a floor, and in world space in the air.

use glam::{Quat, Vec3};

use super::{Body, Support};
use crate::BodyId;

/// A body whose velocity differs from the base's by less than this share of it moves with the base.
const TOGETHER: f32 = 0.1;

/// A hold whose velocity changes by more m/s than this in a tick has been put somewhere else.
/// The body goes along, but is not thrown at that speed.
const MAX_CHANGE: f32 = 50.0;

/// The frame that one tick is worked out in.
#[derive(Clone, Copy, Default)]
pub(crate) struct Frame {
    /// What has to be added to the motor's velocity to have it in world space.
    pub velocity: Vec3,
    /// Whether the body has been carried already, so that the engine must not carry it again.
    pub has_carried: bool,
    began_in_air: bool,
}

impl Body<'_> {
    /// Carries the body for `delta` seconds, and makes its velocity relative to the base.
    pub(crate) fn enter_frame(&mut self, delta: f32) {
        let (in_air, feet) = (!self.motor.is_on_floor(), self.motor.feet());
        self.frame = Frame { began_in_air: in_air, ..Frame::default() };
        if !self.traits.rides {
            return;
        }
        let motion = match self.memory.base {
            _ if in_air => self.memory.base_velocity * delta,
            Some(base) => self.turn_with(base, delta),
            // Such as a floor that has only just begun to move.
            None => self.floor_base().1 * delta,
        };
        let motion = self.tuning.locks.free(motion);
        self.frame.has_carried = true;
        if motion == Vec3::ZERO {
            return;
        }
        let velocity = if in_air { self.memory.base_velocity } else { motion / delta };
        match self.place_after(motion, velocity) {
            Some(place) => self.place(place),
            // It has flown into something else, so the base's speed becomes its own, to lose there.
            None if in_air => return,
            None => _ = self.sweep_by(motion),
        }
        self.memory.carried = self.motor.feet() - feet;
        self.frame.velocity = velocity;
        if in_air {
            self.motor.set_velocity(self.velocity() - velocity);
        }
    }

    /// Notes what will carry the body in the next tick, and gives the velocity back to the engine.
    pub(crate) fn leave_frame(&mut self) {
        self.memory.base = None;
        if !self.traits.rides {
            return;
        }
        if self.motor.is_on_floor() {
            let (base, velocity) = self.floor_base();
            if self.frame.began_in_air && self.frame.velocity != Vec3::ZERO {
                self.change_frame(velocity);
            }
            (self.memory.base, self.memory.base_velocity) = (base, velocity);
        } else {
            let kept = match self.frame.began_in_air {
                true => self.frame.velocity,
                false => self.motor.kept_on_leaving(self.frame.velocity),
            };
            self.motor.set_velocity(self.velocity() + kept);
            // Water has a frame of its own.
            let is_wet = self.traits.support == Support::Water;
            if self.frame.has_carried || !self.frame.began_in_air {
                self.memory.base_velocity = if is_wet { Vec3::ZERO } else { kept };
            }
        }
        self.frame = Frame::default();
    }

    /// For a move that places the body by a base of its own, which goes at `velocity`. The body's
    /// velocity is then in world space.
    pub(crate) fn hold_on_to(&mut self, velocity: Vec3) {
        self.frame = Frame { began_in_air: true, ..Frame::default() };
        self.memory.base_velocity = velocity;
    }

    /// Lets go of a hold that goes at `base_velocity`, at a `velocity` relative to it. The rest of
    /// the tick is worked out in the hold's frame.
    pub(crate) fn leave_hold(&mut self, base_velocity: Vec3, velocity: Vec3) {
        self.frame = Frame { velocity: base_velocity, has_carried: true, began_in_air: true };
        self.motor.set_velocity(velocity);
    }

    /// Takes the body along with a hold that now goes at `velocity`, and says whether the way was
    /// free. `known` becomes that velocity, unless the hold has jumped.
    pub(crate) fn carry(&mut self, known: &mut Vec3, velocity: Vec3, delta: f32) -> bool {
        let velocity = self.tuning.locks.free(velocity);
        if velocity.distance(*known) <= MAX_CHANGE {
            *known = velocity;
        }
        velocity == Vec3::ZERO
            || self.place_after(velocity * delta, velocity).map(|place| self.place(place)).is_some()
    }

    /// Keeps the body's motion through the world as it is, in a frame that goes at `velocity`.
    pub(crate) fn change_frame(&mut self, velocity: Vec3) {
        self.motor.set_velocity(self.velocity() + self.frame.velocity - velocity);
        self.frame.velocity = velocity;
    }

    /// The floor, if it moves and may carry the body, and its velocity.
    pub(crate) fn floor_base(&mut self) -> (Option<BodyId>, Vec3) {
        let velocity = self.motor.floor_velocity();
        match (velocity != Vec3::ZERO).then(|| self.floor_body()).flatten() {
            Some(base) if !self.motor.is_carried_by(base) => (None, Vec3::ZERO),
            base => (base, self.tuning.locks.free(velocity)),
        }
    }

    /// What the body's velocity is relative to now.
    pub(crate) fn frame_velocity(&self) -> Vec3 {
        let is_engines = !self.frame.has_carried && self.motor.is_on_floor();
        if is_engines { self.motor.floor_velocity() } else { self.frame.velocity }
    }

    /// How far `base` takes the feet, along an arc if it turns. The body turns too, if it is set to.
    fn turn_with(&mut self, base: BodyId, delta: f32) -> Vec3 {
        let Some(pose) = self.probe().pose(base) else { return Vec3::ZERO };
        let pivot = self.motor.centre_of_mass(base).unwrap_or(pose.translation.into());
        let linear = self.motor.velocity_at(base, pivot);
        let swirl = |axis: Vec3| axis.cross(self.motor.velocity_at(base, pivot + axis) - linear);
        let turn = Vec3::AXES.map(swirl).iter().sum::<Vec3>() / 2.0 * delta;
        let arm = self.motor.feet() - (pivot - linear * delta);
        if self.tuning.turn_with_floor && turn != Vec3::ZERO {
            self.motor.turn(self.tuning.up.of(turn));
        }
        linear * delta + (Quat::from_scaled_axis(turn) * arm - arm)
    }

    /// The free place at the end of `motion`, unless something that does not go at `velocity` is in
    /// the way. It is no sweep, since the body starts inside whatever has moved with the base.
    pub(crate) fn place_after(&mut self, motion: Vec3, velocity: Vec3) -> Option<Vec3> {
        let (hull, inner, centre) = (self.hull(), self.sunk_hull(), self.centre());
        let (target, radius) = (self.motor.feet() + motion, self.tuning.radius);
        let probe = &mut self.probe();
        // Any shorter motion would end inside what it crossed.
        let crossed = (motion.length() > radius / 2.0).then(|| probe.ray(centre, motion)).flatten();
        let is_cut_off = crossed.is_some_and(|hit| {
            let its = probe.world.velocity_at(hit.body, hit.point);
            probe.tuning.locks.free(its).distance(velocity) > TOGETHER * velocity.length()
        });
        match is_cut_off {
            true => None,
            false if probe.fits(inner, target) => Some(target),
            false => probe.unstick(hull, target, radius / 2.0),
        }
    }
}
