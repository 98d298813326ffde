//! Keeps a clip's feet where they have come down, and tells when they do.

use glam::{Quat, Vec3};

use crate::build::Build;
use crate::math::{angle_round, arch, closing, ramp};
use crate::techniques::Moment;

/// Shares of a leg above the floor: a foot is down under the first, and up again over the second.
const DOWN: f32 = 0.045;
const UP: f32 = 0.065;

/// Metres a second under which the body stands, and under which a foot then does.
const STILL: (f32, f32) = (0.3, 0.5);

/// The share of a leg, and the radians, that a foot is held from the clip's: standing, and under way.
const MAX_HOLD: [(f32, f32); 2] = [(0.2, 0.6), (0.5, 1.0)];

/// Seconds in which a lifted foot goes nine tenths of the way back to the clip's.
const RELEASE_TIME: f32 = 0.2;

/// A foot that is held too far takes a step of its own: its seconds, and its height in legs.
const STEP: (f32, f32) = (0.24, 0.08);

/// A foot as the clip has it in one frame.
#[derive(Clone, Copy)]
pub(super) struct Foot {
    pub ball: Vec3,
    /// The way that the toes point.
    pub ahead: Vec3,
    /// Metres from its lowest part to the floor.
    pub height: f32,
}

/// One frame of the body, relative to its base.
#[derive(Clone, Copy)]
pub(crate) struct Footing {
    pub feet: Vec3,
    pub up: Vec3,
    pub velocity: Vec3,
    /// Seconds since the last frame, and how far the base is drawn from where it was in the last tick.
    pub delta: f32,
    pub lag: Vec3,
}

#[derive(Clone, Copy, Default)]
struct Lock {
    /// The ball's place and the toes' way, while it is down.
    held: Option<(Vec3, Vec3)>,
    /// From the clip's foot: metres, and radians.
    offset: Vec3,
    twist: f32,
    /// From 0 to 1, in a step of its own.
    step: Option<f32>,
    /// The clip's ball from the body, in the last frame.
    last: Option<Vec3>,
    /// Whether it has swung since it last came down.
    has_swung: bool,
}

#[derive(Default)]
pub(crate) struct Locks {
    feet: [Lock; 2],
    pub landed: [bool; 2],
    /// Metres that the hips have sunk for a held foot to reach.
    pub(super) drop: f32,
}

impl Locks {
    /// In each tick.
    pub fn ride(&mut self, moment: &Moment) {
        for (point, ahead) in self.feet.iter_mut().filter_map(|lock| lock.held.as_mut()) {
            (*point, *ahead) = (moment.ridden(*point), moment.spun * *ahead);
        }
    }

    pub(super) fn is_held(&self, index: usize) -> bool {
        self.feet[index].held.is_some()
    }

    /// How the foot's ball is to be moved, and the foot turned about that.
    pub(super) fn hold(
        &mut self,
        index: usize,
        foot: Foot,
        footing: &Footing,
        build: &Build,
    ) -> (Vec3, Quat) {
        let (Footing { up, delta, lag, .. }, leg) = (*footing, build.leg());
        let may_step = self.feet[1 - index].step.is_none();
        let (lock, from_body) = (&mut self.feet[index], foot.ball - footing.feet);
        let (way, speed) = footing.velocity.normalize_and_length();
        if delta > 0.0 {
            let went =
                lock.last.replace(from_body).map_or(Vec3::ZERO, |last| (from_body - last) / delta);
            let is_standing = speed < STILL.0;
            let bears_weight =
                if is_standing { went.dot(up) < STILL.1 } else { went.dot(way) < 0.0 };
            let is_down =
                bears_weight && foot.height < leg * if lock.held.is_some() { UP } else { DOWN };
            lock.has_swung |=
                foot.height > UP * leg || (!is_standing && went.dot(way) > speed / 2.0);
            let (furthest, most_twist) = MAX_HOLD[usize::from(!is_standing)];
            if lock.held.is_some()
                && may_step
                && (lock.offset.length() > furthest * leg || lock.twist.abs() > most_twist)
            {
                (lock.step, lock.has_swung) = (Some(0.0), lock.has_swung || is_standing);
            }
            if !is_down || lock.step.is_some() {
                lock.release(foot.height / leg, delta);
            } else if lock.held.is_none() {
                lock.held =
                    Some((foot.ball + lock.offset - lag, foot.ahead.rotate_axis(up, lock.twist)));
                self.landed[index] |= std::mem::take(&mut lock.has_swung);
            }
        }
        if let Some((point, ahead)) = lock.held {
            lock.offset =
                (point + lag - foot.ball).reject_from_normalized(up).clamp_length_max(leg);
            lock.twist = angle_round(up, foot.ahead, ahead).clamp(-1.1, 1.1);
        }
        let lift = lock.step.map_or(0.0, arch) * STEP.1 * leg;
        (lock.offset + up * lift, Quat::from_axis_angle(up, lock.twist))
    }
}

impl Lock {
    /// `height` is in legs.
    fn release(&mut self, height: f32, delta: f32) {
        let kept = match self.step {
            Some(share) => {
                let next = share + delta / STEP.0;
                self.step = (next < 1.0).then_some(next);
                ramp(next, 1.0, 0.0) / ramp(share, 1.0, 0.0).max(1e-3)
            }
            // Along the floor, it would slide.
            None => 1.0 - closing(RELEASE_TIME, delta) * ramp(height, 0.0, UP).max(0.3),
        };
        (self.held, self.offset, self.twist) = (None, self.offset * kept, self.twist * kept);
    }
}
