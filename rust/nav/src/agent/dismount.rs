//! Gets a body off a hold or a beam that the chart knows no way on from.

use glam::{Vec2, Vec3};
use traversal_core::Intent;

use crate::way::Sense;

/// Seconds without moving by `MOVED` metres after which it tries something else.
const PATIENCE: f32 = 0.8;
const MOVED: f32 = 0.15;

/// The most seconds that it tries one thing for, since a hold may go round in a circle.
const MAX_TIME: f32 = 30.0;

#[derive(Default)]
pub struct Dismount {
    attempt: usize,
    /// Where it last moved to, and the seconds since then and since the attempt began.
    mark: Option<Vec3>,
    still: f32,
    time: f32,
    /// The way in which a beam leads toward the target.
    onward: Option<Vec3>,
}

impl Dismount {
    /// It goes toward the target, then the other way, then lets go, and then jumps.
    pub fn steer(&mut self, sense: &Sense, target: Vec3, delta: f32) -> Intent {
        let has_moved = self.mark.is_none_or(|mark| mark.distance(sense.feet) > MOVED);
        // A swing never comes to rest.
        if has_moved && (!sense.is_swinging() || self.mark.is_none()) {
            (self.mark, self.still) = (Some(sense.feet), 0.0);
        }
        (self.still, self.time) = (self.still + delta, self.time + delta);
        if self.still > PATIENCE || self.time > MAX_TIME {
            (self.attempt, self.still, self.time) = (self.attempt + 1, 0.0, 0.0);
        }
        let onward =
            *self.onward.get_or_insert(sense.toward(target).normalize_or(sense.report.heading));
        let rise = sense.tuning.up.of(target - sense.feet).signum();
        let go = |sign: f32| match sense.is_holding() {
            true => Intent { climb_direction: Vec2::Y * rise * sign, ..Intent::default() },
            false => Intent {
                move_direction: onward * sign,
                look_direction: onward * sign,
                ..Intent::default()
            },
        };
        match self.attempt % 4 {
            0 => go(1.0),
            1 => go(-1.0),
            2 => Intent { crouch: true, ..Intent::default() },
            _ => Intent { jump: true, ..Intent::default() },
        }
    }
}
