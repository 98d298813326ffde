//! The body's weight, on a loose thing that bears it.

use glam::Vec3;

use super::Body;
use crate::model::record::{self, Finder, Namer, Saved};
use crate::{BodyId, Hit};

/// A floor that was fixed is looked at again in every this many ticks.
const LOOK_EVERY: u64 = 6;

/// The most that it presses with, in body weights.
const MAX_WEIGHTS: f32 = 3.0;

/// The most metres a second that one tick gives a thing which lies on the ground, and any other.
/// An engine's solver lets a light thing shake under more.
const MAX_PUSH: (f32, f32) = (0.1, 4.0);

/// Metres under a thing within which it lies on what is there.
const LYING: f32 = 0.03;

/// How many things may lie on each other under the feet.
const MAX_STACK: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Load {
    /// In newtons. It is 0 while nothing loose bears the body.
    force: f32,
    /// Of the point that bore it in the last tick, downward.
    sinking: f32,
    /// Seconds for which a shove still counts as the same one.
    pub shoved: f32,
}

impl Body<'_> {
    /// The loose thing under the feet, and where. A floor that is `new` is looked at in any case.
    pub(crate) fn loose_floor(&mut self, is_new: bool) -> Option<(BodyId, Vec3)> {
        let is_due =
            is_new || self.memory.load.force > 0.0 || self.memory.ticks.is_multiple_of(LOOK_EVERY);
        is_due.then(|| self.floor_contact())?.map(|hit| (hit.body, hit.point))
    }

    /// Weighs on a `bearer` at a point. `blow` is the speed of a landing or a take-off in this tick.
    pub(crate) fn weigh_on(&mut self, bearer: Option<(BodyId, Vec3)>, blow: f32, delta: f32) {
        let Load { force, sinking, shoved } = self.memory.load;
        self.memory.load = Load { shoved, ..Load::default() };
        let Some((body, point)) = bearer.filter(|(body, _)| self.motor.loose_body(*body).is_some())
        else {
            return;
        };
        let is_fresh = self.awaits_gravity();
        let (down, gravity) = (-self.tuning.up.vector(), self.motor.gravity(is_fresh).length());
        let (body, is_grounded) = self.foot_of_stack(body, point);
        let (mass, mobility) = (self.tuning.body_mass, self.motor.mobility(body, point, down));
        let speed = self.motor.velocity_at(body, point).dot(down);
        let acceleration = if force > 0.0 { (speed - sinking) / delta } else { 0.0 };
        // Taking this share of the change makes the two fall as one, however light the thing is.
        let share = 1.0 / (1.0 + mass * mobility);
        let force = force + share * (mass * (gravity - acceleration) - force);
        let most = if is_grounded { MAX_PUSH.0 } else { MAX_PUSH.1 } / mobility.max(f32::EPSILON);
        let force =
            force.min(MAX_WEIGHTS * mass * gravity).min(most / delta).max(f32::MIN_POSITIVE);
        let blow = (share * mass * blow).min(if is_grounded { most } else { f32::INFINITY });
        self.motor.press(body, down * (force * delta + blow), point);
        self.memory.load = Load { force, sinking: speed + blow * mobility, shoved };
    }

    /// The lowest of the loose things that lie on each other under `point`, and whether that lies on the level.
    fn foot_of_stack(&mut self, mut body: BodyId, mut point: Vec3) -> (BodyId, bool) {
        for _ in 0..MAX_STACK {
            let Some(under) = self.lies_on(body, point) else { return (body, false) };
            if self.motor.loose_body(under.body).is_none() {
                break;
            }
            (body, point) = (under.body, under.point);
        }
        (body, true)
    }

    fn lies_on(&mut self, body: BodyId, point: Vec3) -> Option<Hit> {
        let (up, depth) = (self.tuning.up, self.tuning.standing_height);
        let probe = &mut self.probe();
        // A ray does not see the solid that it starts in.
        let under = probe.ground(point, -LYING / 2.0, depth).filter(|it| it.body != body)?;
        let from = under.point - up.by(LYING);
        probe.ray(from, up.by(2.0 * LYING)).filter(|it| it.body == body).map(|_| under)
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct LoadRecord {
    #[prost(float, tag = "1")]
    force: f32,
    #[prost(float, tag = "2")]
    sinking: f32,
    #[prost(float, tag = "3")]
    shoved: f32,
}

impl Saved for Load {
    type Record = LoadRecord;

    fn save(&self, _: &mut Namer) -> LoadRecord {
        let Self { force, sinking, shoved } = *self;
        LoadRecord { force, sinking, shoved }
    }

    fn load(LoadRecord { force, sinking, shoved }: LoadRecord, _: &mut Finder) -> Option<Self> {
        record::speed(sinking.abs())?;
        Some(Self {
            force: record::within(force, 0.0..=f32::MAX)?,
            sinking,
            shoved: record::seconds(shoved)?,
        })
    }
}
