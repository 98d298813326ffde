//! The engine's own move, made safe.

use glam::Vec3;

use super::{Body, LAUNCH_SPEED, Obstacle};
use crate::level::probe::SLACK;
use crate::{Hit, Slid};

/// The longest tick, in seconds. A longer one is a mistake, such as milliseconds.
pub const MAX_DELTA: f32 = 5.0;

/// The fastest that a game's own move or controller goes, in m/s.
pub const MAX_MOVE_SPEED: f32 = 1e4;

/// A slide that makes less than this share of its level way has been stopped.
const STOPPED: f32 = 0.1;

impl Body<'_> {
    /// Moves at `velocity` for `delta` seconds, sliding along what is in the way, and keeps what is
    /// left of the velocity. Gives the wall that was in the way, if any.
    pub fn move_freely(&mut self, velocity: Vec3, delta: f32) -> Option<Hit> {
        if !is_possible(velocity, delta) {
            return None;
        }
        let was_on_floor = self.motor.is_on_floor();
        let slid = self.slide(velocity, delta);
        self.motor.set_velocity(slid.velocity);
        if !was_on_floor {
            self.land_if_down(velocity, slid);
        }
        slid.wall
    }

    /// [`Body::move_freely`], but a body that is on a floor and not rising takes steps up and down.
    pub fn move_on_foot(&mut self, velocity: Vec3, delta: f32) -> Option<Hit> {
        let up = self.tuning.up;
        if is_possible(velocity, delta) && self.motor.is_on_floor() && up.of(velocity) <= 0.0 {
            self.walk(up.flat(velocity), up.flat(velocity), delta)
        } else {
            self.move_freely(velocity, delta)
        }
    }

    /// [`crate::Motor::slide`], but never ending inside the level. GodotPhysics3D now and then leaves
    /// a body several centimetres into a large face.
    pub(crate) fn slide(&mut self, velocity: Vec3, delta: f32) -> Slid {
        self.happenings.has_moved = true;
        if self.memory.crushed && !self.escape(velocity * delta) {
            return Slid::default();
        }
        let (from, hull) = (self.motor.feet(), self.hull());
        let velocity = self.tuning.locks.free(velocity);
        let mut slid = self.motor.slide(velocity, delta);
        if slid.wall.is_none() {
            slid = self.slide_past_unseen_wall(from, velocity, delta, slid);
        }
        if self.tuning.locks.any() {
            slid = self.keep_to_locks(from, velocity, delta, slid);
        }
        let (to, inner) = (self.motor.feet(), self.sunk_hull());
        if !self.probe().fits(inner, to) && self.motor.is_overlapping() {
            let limit = self.tuning.radius / 2.0;
            let probe = &mut self.probe();
            // Lifting it out keeps the progress. Going back would only repeat the same slide.
            match probe.unstick(hull, to, limit) {
                Some(free) => self.place(free),
                None if probe.fits(inner, to) => {}
                None if probe.fits(inner, from) => self.place(from),
                None => self.squeeze(from),
            }
        }
        // A wall that is almost along the free axes cannot be slid along, so it stops the body.
        if let Some(wall) = slid.wall.as_mut().filter(|_| self.tuning.locks.any()) {
            let made = (self.motor.feet() - from) / delta;
            if made.length() < slid.velocity.length() / 2.0 {
                (wall.normal, slid.velocity) = (-slid.velocity.normalize(), made);
            }
        }
        let Some(sill) = self.roll_off_sill() else { return slid };
        let velocity = velocity - sill.normal * velocity.dot(sill.normal).min(0.0);
        Slid { velocity, wall: Some(sill) }
    }

    /// GodotPhysics3D stops a capsule whose axis is in line with the end of a box, but reports no wall
    /// to slide along. It can also keep one stuck to a ceiling. So a slide that has stopped for no reason is swept on.
    fn slide_past_unseen_wall(
        &mut self,
        from: Vec3,
        velocity: Vec3,
        delta: f32,
        slid: Slid,
    ) -> Slid {
        let (up, made) = (self.tuning.up, self.motor.feet() - from);
        let (level, rise) = (up.flat(velocity * delta), up.of(velocity * delta));
        if rise < 0.0 && up.of(made) > STOPPED * rise && !self.motor.is_on_floor() {
            self.sweep_by(velocity * delta - made);
            return slid;
        }
        if up.flat(made).dot(level) >= STOPPED * level.length_squared() {
            return slid;
        }
        let Some(Obstacle { hit: wall, .. }) = self.find_wall(level, self.tuning.min_tread())
        else {
            return slid;
        };
        self.sweep_by((velocity * delta - made).reject_from_normalized(wall.normal));
        let into = slid.velocity.dot(wall.normal).min(0.0);
        Slid { velocity: slid.velocity - wall.normal * into, wall: Some(wall) }
    }

    /// Puts the body at a place that is known to be free, as far as the locked axes allow.
    pub(crate) fn place(&mut self, feet: Vec3) {
        if !self.tuning.locks.any() {
            return self.motor.place(feet);
        }
        let (allowed, inner) =
            (self.tuning.locks.nearest(feet, self.motor.feet()), self.sunk_hull());
        if allowed.distance(feet) < SLACK || self.probe().fits(inner, allowed) {
            self.motor.place(allowed);
        }
    }

    pub(crate) fn drop_locked_speed(&mut self) {
        if self.tuning.locks.any() {
            self.motor.set_velocity(self.tuning.locks.free(self.velocity()));
        }
    }

    /// An engine slides along an angled wall as if no axis were locked, and then drops the part of
    /// the motion that is, which leaves the body in the wall. So that slide is swept again.
    fn keep_to_locks(&mut self, from: Vec3, velocity: Vec3, delta: f32, slid: Slid) -> Slid {
        let locks = self.tuning.locks;
        self.motor.place(locks.nearest(self.motor.feet(), from));
        let angled = slid.wall.filter(|wall| locks.stray(wall.normal) > f32::EPSILON);
        let Some(wall) = angled else {
            return Slid { velocity: locks.free(slid.velocity), ..slid };
        };
        let normal = locks.way(wall.normal).unwrap_or(wall.normal);
        let mut left = velocity - normal * velocity.dot(normal).min(0.0);
        if self.motor.is_on_floor() {
            left = self.tuning.up.flat(left);
        }
        let slid_to = self.motor.feet();
        self.motor.place(from);
        if !self.sweep_by(velocity * delta) {
            self.motor.place(slid_to);
        }
        Slid { velocity: locks.free(left), wall: Some(Hit { normal, ..wall }) }
    }

    /// After a slide through the air at `velocity`.
    pub(crate) fn land_if_down(&mut self, velocity: Vec3, slid: Slid) {
        let up = self.tuning.up;
        if self.motor.is_on_floor() && up.of(slid.velocity) <= LAUNCH_SPEED {
            self.touch_down(-up.of(velocity));
        }
    }

    /// Notes a landing at `impact_speed`, for the dispatcher to report.
    pub(crate) fn touch_down(&mut self, impact_speed: f32) {
        let up = self.tuning.up;
        let (_, floor_velocity) = self.floor_base();
        let closing = floor_velocity - self.frame.velocity - self.drift_velocity();
        self.change_frame(floor_velocity);
        self.motor.set_velocity(up.flat(self.velocity()));
        self.happenings.impact = Some((impact_speed + up.of(closing)).max(0.0));
    }
}

fn is_possible(velocity: Vec3, delta: f32) -> bool {
    velocity.length() <= MAX_MOVE_SPEED && delta > 0.0 && delta <= MAX_DELTA
}
