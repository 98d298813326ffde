//! Rising, falling and steering in the air.

use glam::{Quat, Vec3};

use super::Body;

/// An upward speed over this, in m/s, takes the body off its floor.
pub(crate) const LAUNCH_SPEED: f32 = 0.5;

/// The share of the walking speed that input reaches in the air, other than straight ahead.
const OFF_AXIS_CONTROL: f32 = 0.5;

/// Radians a second past which turning the view no longer turns the flight.
const MAX_STRAFE_TURN: f32 = std::f32::consts::TAU;

/// Sideways input below this is stick drift, not a strafe.
const MIN_STRAFE: f32 = 0.3;

/// A fall that makes less than this share of its way has been stopped.
const STOPPED: f32 = 0.25;

/// Metres a second that a stopped fall may gather, with which it gets going again.
const STOPPED_SLACK: f32 = 2.0;

impl Body<'_> {
    /// One tick under gravity, which is `heaviness` times as strong on the way up. Says whether the
    /// body has come down on a floor.
    pub(crate) fn fly(&mut self, heaviness: f32, delta: f32) -> bool {
        let (tuning, up) = (self.tuning, self.tuning.up);
        let (before, scale) = (self.motor.velocity(), self.gravity_scale());
        let (rise, vertical) = self.arc(scale, heaviness, up.of(before), delta);
        let after = self.steer_in_air(delta) + up.by(vertical);
        // Moving at the tick's mean velocity keeps the arc the same at every tick rate.
        let mean = up.flat(before.midpoint(after)) + up.by(rise / delta);
        let from = self.motor.feet();
        let slid = self.slide(mean, delta);
        if let Some(wall) = slid.wall {
            self.touch_wall(wall);
        }
        let mut velocity = slid.continued(after - mean);
        if rise > 0.0 && up.of(slid.velocity) * delta < rise * 0.99 {
            // A bump on the head must not turn the jump into a throw sideways.
            velocity = up.flat(velocity).clamp_length_max(up.flat(after).length())
                + up.by(up.of(velocity));
        }
        let made = self.motor.feet() - from;
        if rise < 0.0
            && slid.wall.is_some()
            && !self.motor.is_on_floor()
            && up.of(made) > STOPPED * rise
            && !self.stand_if_wedged()
        {
            self.slip_through(self.motor.feet(), up.by(rise - up.of(made)));
            // Sliding along each wall in turn, it would gather speed and go nowhere.
            let fall = up.of(self.motor.feet() - from).min(0.0) / delta;
            if up.of(velocity) < fall / STOPPED - STOPPED_SLACK {
                velocity = up.flat(velocity) + up.by(fall);
            }
        }
        self.motor.set_velocity(velocity);

        // A floor that is only touched on the way up is not landed on.
        let landed = self.motor.is_on_floor() && up.of(velocity) <= LAUNCH_SPEED && scale >= 0.0;
        if landed {
            // The speed at the floor itself, which is part of the way through the tick.
            let drop = up.of(from - self.motor.feet()).max(0.0);
            let gained = 2.0 * tuning.fall_gravity() * scale * drop;
            self.touch_down((up.of(before).min(0.0).powi(2) + gained).sqrt().min(-vertical));
        }
        landed
    }

    /// The metres risen in the tick and the upward speed after it, exact across the apex.
    fn arc(&self, scale: f32, heaviness: f32, speed: f32, delta: f32) -> (f32, f32) {
        let tuning = self.tuning;
        let fall_gravity = tuning.fall_gravity() * scale;
        if scale <= 0.0 {
            // With no apex, it drifts or falls upward.
            let after = (speed - fall_gravity * delta).min(tuning.max_fall_speed.max(speed));
            return (speed.midpoint(after) * delta, after);
        }
        let gravity = tuning.gravity() * heaviness * scale;
        let rising = if speed > 0.0 { (speed / gravity).min(delta) } else { 0.0 };
        let at_apex = speed - gravity * rising;
        let falling = delta - rising;
        let after = (at_apex - fall_gravity * falling).max(-tuning.max_fall_speed);
        (speed.midpoint(at_apex) * rising + at_apex.midpoint(after) * falling, after)
    }

    fn steer_in_air(&self, delta: f32) -> Vec3 {
        let (tuning, velocity) = (self.tuning, self.flat_velocity());
        if let Some(strafed) = self.strafe(velocity, delta) {
            return strafed;
        }
        let wanted = self.wanted_velocity();
        let top_speed = self.top_speed();
        // It can never land, as in a top-down game, so it has to stop by itself.
        if tuning.locks.way(tuning.up.vector()).is_none() {
            let change =
                top_speed.max(velocity.length()) * delta / tuning.stop_time.max(f32::EPSILON);
            return velocity.move_towards(wanted, change);
        }
        let Some(way) = wanted.try_normalize() else { return velocity };
        let room =
            wanted.length() * way.dot(self.heading()).max(OFF_AXIS_CONTROL) - velocity.dot(way);
        let gain = top_speed * delta / tuning.air_acceleration_time.max(f32::EPSILON);
        (velocity + way * room.clamp(0.0, gain)).clamp_length_max(top_speed.max(velocity.length()))
    }

    /// Sideways input with the view turning the same way carves the flight round and builds speed.
    /// The gain goes by the angle turned, so that the tick rate does not change it.
    fn strafe(&self, velocity: Vec3, delta: f32) -> Option<Vec3> {
        let (tuning, up, heading) = (self.tuning, self.tuning.up, self.heading());
        let leftward = -self.wish().dot(up.right_of(heading));
        let turn = up.angle(self.memory.heading, heading);
        let speed = velocity.length();
        let in_step = leftward.abs() > MIN_STRAFE
            && turn * leftward > f32::EPSILON
            && velocity.dot(heading) > speed / 2.0;
        (tuning.air_strafe_enabled && in_step && speed > tuning.walk_speed / 2.0).then(|| {
            let turn = turn.clamp(-MAX_STRAFE_TURN * delta, MAX_STRAFE_TURN * delta);
            let faster = (speed + tuning.air_strafe_gain * turn * leftward)
                .min(tuning.air_max_speed.max(speed));
            Quat::from_axis_angle(up.vector(), turn) * velocity * (faster / speed)
        })
    }
}
