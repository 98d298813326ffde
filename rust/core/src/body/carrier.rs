//! Something that the body holds, and that takes it along as it moves.

use glam::{Affine3A, Vec3};

use super::Body;
use crate::model::record::{self, Finder, Namer, Saved};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Carrier {
    /// At the last tick.
    pose: Affine3A,
    /// Where the body is.
    pub velocity: Vec3,
    /// Until its first tick, in which what the body came from has carried it already.
    is_new: bool,
}

impl Carrier {
    /// Takes the body off its floor. It counts as moving with that until it has been watched.
    pub fn take(body: &mut Body, pose: Affine3A) -> Self {
        let velocity = body.frame_velocity();
        body.take_jump_press();
        body.memory.reaching.set_reflex(false);
        body.motor.lift_off();
        body.motor.leave_wall();
        Self { pose, velocity, is_new: true }
    }

    /// For a body that has gone on to something else, which is at `pose`.
    pub fn moved_to(self, pose: Affine3A) -> Self {
        Self { pose, ..self }
    }

    /// Carries the body to the new `pose`, and gives the motion.
    pub fn follow(&mut self, body: &mut Body, pose: Affine3A, delta: f32) -> Affine3A {
        let is_still = pose == self.pose;
        let motion = if is_still { Affine3A::IDENTITY } else { pose * self.pose.inverse() };
        if !(std::mem::take(&mut self.is_new) && is_still) {
            let feet = body.motor.feet();
            let velocity = (motion.transform_point3(feet) - feet) / delta;
            body.carry(&mut self.velocity, velocity, delta);
        }
        self.pose = pose;
        body.hold_on_to(self.velocity);
        if body.memory.crouching && body.has_room_to_stand() {
            body.set_crouching(false);
        }
        motion
    }

    /// Moves by `motion` as far as the level allows, and gives how far that is.
    pub fn advance(&self, body: &mut Body, motion: Vec3, delta: f32) -> Vec3 {
        let from = body.motor.feet();
        if motion.length() > body.tuning.skin() / 100.0 {
            body.sweep_by(motion);
        }
        let made = body.motor.feet() - from;
        body.motor.set_velocity(self.velocity + made / delta);
        made
    }

    /// Whether the level has closed in on the body, which then has to let go.
    pub fn is_pinned(body: &mut Body) -> bool {
        let (hull, feet) = (body.hull().grown(-body.tuning.skin()), body.motor.feet());
        !body.probe().fits(hull, feet)
    }

    /// Leaves at a `velocity` relative to it.
    pub fn let_go(&self, body: &mut Body, velocity: Vec3) {
        if Self::is_pinned(body) {
            body.get_clear();
        }
        body.leave_hold(self.velocity, velocity);
    }

    /// [`crate::body::contract::Move::on_shift`], for one that is at `pose` now.
    pub fn share_shift(&mut self, body: &Body, pose: Affine3A, shift: Vec3, delta: f32) -> bool {
        let before = body.motor.feet() - shift;
        let moved = (pose * self.pose.inverse()).transform_point3(before) - before;
        let is_shared = body.shares_shift(shift, moved, self.velocity, delta);
        if is_shared {
            self.pose = Affine3A::from_translation(shift) * self.pose;
        }
        is_shared
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct CarrierRecord {
    #[prost(float, repeated, tag = "1")]
    pose: Vec<f32>,
    #[prost(float, repeated, tag = "2")]
    velocity: Vec<f32>,
    #[prost(bool, tag = "3")]
    is_new: bool,
}

impl Saved for Carrier {
    type Record = CarrierRecord;

    fn save(&self, _: &mut Namer) -> CarrierRecord {
        CarrierRecord {
            pose: record::of_pose(self.pose),
            velocity: record::of_vector(self.velocity),
            is_new: self.is_new,
        }
    }

    fn load(saved: CarrierRecord, _: &mut Finder) -> Option<Self> {
        Some(Self {
            pose: record::pose(&saved.pose)?,
            velocity: record::velocity(&saved.velocity)?,
            is_new: saved.is_new,
        })
    }
}
