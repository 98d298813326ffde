//! How the body seems to move: smoothly, and relative to what carries it.

use glam::{Quat, Vec3};
use traversal_core::StateName;
use traversal_core::math::spring::ease;
use traversal_core::smoothing::MAX_JUMP;

use crate::cue::{Cue, Level, News};
use crate::math::{GRAVITY, across, angle_round, closing, standing};

/// Seconds over which the velocity and the sway are smoothed.
const VELOCITY_TIME: f32 = 0.06;
const SWAY_TIME: f32 = 0.3;

/// Radians a second: in any move, and for a figure that turns to its travel on its feet.
const MAX_TURN_SPEED: (f32, f32) = (14.0, 9.0);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    /// Where the figure takes the capsule to be.
    pub feet: Vec3,
    pub velocity: Vec3,
    /// The acceleration, as a share of gravity's.
    pub sway: Vec3,
    sway_speed: Vec3,
    /// How far the base took the body in this tick, and how far it went by itself.
    pub carried: Vec3,
    pub moved: Vec3,
    /// How the base has turned in this tick.
    pub spun: Quat,
    /// Level unit vectors: the way that the figure faces, and the way that it turns to.
    pub ahead: Vec3,
    pub wanted: Vec3,
    turn_speed: f32,
    heading: Vec3,
    /// The last cue's state, and the velocity of its base.
    ride: (StateName, Vec3),
}

impl Motion {
    /// It faces as `before` did, or else as the body does.
    pub fn new(cue: &Cue, before: Option<Self>) -> Self {
        let heading = across(cue.heading, cue.tuning.up.vector());
        Self {
            feet: cue.feet,
            velocity: own_velocity(cue),
            sway: Vec3::ZERO,
            sway_speed: Vec3::ZERO,
            carried: Vec3::ZERO,
            moved: Vec3::ZERO,
            spun: Quat::IDENTITY,
            ahead: heading,
            wanted: before.map_or(heading, |it| it.wanted),
            turn_speed: 0.0,
            heading: before.map_or(heading, |it| it.heading),
            ride: (cue.report.state, cue.report.base_velocity),
        }
    }

    /// Whether the figure has to start afresh.
    pub fn is_cut(&self, cue: &Cue, delta: f32) -> bool {
        let speed = cue.velocity.length() + cue.report.base_velocity.length();
        cue.news == News::Jumped
            || (delta == 0.0 && cue.feet != self.feet)
            || cue.feet.distance(self.feet) > MAX_JUMP + speed * 2.0 * delta
    }

    pub fn follow(&mut self, cue: &Cue, level: &mut dyn Level, delta: f32) {
        let report = cue.report;
        let spin = report.base.map_or(Vec3::ZERO, |base| level.spin(base));
        self.spun = Quat::from_scaled_axis(spin * delta);
        self.carried = match cue.news {
            News::Ticked(ticks) if cue.is_on_floor && ticks > 0 && report.carried != Vec3::ZERO => {
                report.carried * ticks as f32
            }
            // The tick in which a move starts was spent on the last move's base.
            _ if report.state != self.ride.0 => self.ride.1 * delta,
            _ => report.base_velocity * delta,
        };
        self.ride = (report.state, report.base_velocity);
        self.moved = cue.feet - self.feet - self.carried;
        self.feet = cue.feet;

        let change = (self.moved / delta - self.velocity) * closing(VELOCITY_TIME, delta);
        self.velocity += change;
        let sway = cue.tuning.up.flat(change / delta / GRAVITY).clamp_length_max(3.0);
        ease(&mut self.sway, &mut self.sway_speed, sway, SWAY_TIME, delta);
    }

    /// Turns toward `way`. With none, it turns as the body's node does.
    pub fn turn(&mut self, cue: &Cue, way: Option<Vec3>, time: f32, is_walking: bool, delta: f32) {
        let up = cue.tuning.up.vector();
        let heading = across(cue.heading, up);
        let turned = self.wanted.rotate_axis(up, angle_round(up, self.heading, heading));
        self.wanted = across(way.and_then(|way| cue.tuning.up.heading(way)).unwrap_or(turned), up);
        self.heading = heading;
        if delta == 0.0 {
            self.ahead = self.wanted;
            return;
        }
        let mut angle = 0.0;
        let whole = angle_round(up, across(self.ahead, up), self.wanted);
        ease(&mut angle, &mut self.turn_speed, whole, time, delta);
        let most = delta * if is_walking { MAX_TURN_SPEED.1 } else { MAX_TURN_SPEED.0 };
        self.ahead = across(self.ahead.rotate_axis(up, angle.clamp(-most, most)), up);
    }

    pub fn facing(&self, up: Vec3) -> Quat {
        standing(up, self.ahead)
    }
}

pub(crate) fn own_velocity(cue: &Cue) -> Vec3 {
    if cue.is_on_floor { cue.velocity } else { cue.velocity - cue.report.base_velocity }
}
