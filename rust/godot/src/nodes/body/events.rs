//! Turns the core's events into signals, after the work is done and with scripts free to call back.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use godot::prelude::*;
use traversal_core::level::network::GripId;
use traversal_core::{Event, Reason};

use traversal_net::signals::Ledger;

use super::rewinds::Rewind;
use super::{Order, TraversalBody3D};
use crate::convert::{ToEngine, node_of};
use crate::nodes::climb_rail::ClimbRail3D;
use crate::nodes::plan::TraversalPlan;

/// Signals sent by one call. Handlers that keep causing more wait for the next, and cannot hang the game.
const MAX_SIGNALS: usize = 64;

/// Signals that a rewind does not repeat, and so that cannot have been heard too early.
const NEVER_REPLAYED: [&str; 3] = ["state_changed", "teleport_finished", "state_loaded"];

#[derive(Default)]
pub(super) struct Outbox {
    /// Each with its arguments, and whether it comes from a replay.
    signals: VecDeque<(&'static str, Vec<Variant>, bool)>,
    /// That last part of the signal that is being sent. Meanwhile a handler's own signals wait their turn.
    pub replayed: Option<bool>,
    /// The plan of the playing move, which its last signal has too.
    pub plan: Variant,
    pub last_refusal: Option<Reason>,
    /// Calls into this body that have not returned.
    depth: u32,

    /// Set when a script freed the body during a call. It goes at the end of the frame.
    pub doomed: bool,
    /// While `tick_started` is being sent.
    pub is_starting_tick: bool,
    /// These two are for a body with a `TraversalSync`.
    pub ledger: Option<Ledger<&'static str>>,
    pub rewind: Option<Rewind>,
}

impl Outbox {
    pub fn is_in_call(&self) -> bool {
        self.depth > 0
    }

    pub fn push(&mut self, signal: &'static str, arguments: Vec<Variant>, is_replayed: bool) {
        self.signals.push_back((signal, arguments, is_replayed));
    }
}

impl TraversalBody3D {
    pub(super) fn post(&mut self, event: Event) {
        let outbox = &mut self.outbox;
        let name = |name: &str| StringName::from(name).to_variant();
        let point = |grip: Option<GripId>| grip.and_then(ToEngine::to_engine).to_variant();
        let (signal, arguments) = match event {
            Event::TraversalStarted(plan) => {
                outbox.plan = TraversalPlan::of(&plan).to_variant();
                ("traversal_started", vec![outbox.plan.clone()])
            }
            Event::TraversalFinished => {
                ("traversal_finished", vec![std::mem::take(&mut outbox.plan)])
            }
            Event::TraversalCancelled(reason) => {
                ("traversal_cancelled", vec![std::mem::take(&mut outbox.plan), name(reason.name())])
            }
            Event::TraversalRefused(reason) => {
                outbox.last_refusal = Some(reason);
                ("traversal_refused", vec![name(reason.name())])
            }
            Event::StateChanged { from, to } => ("state_changed", vec![name(from.0), name(to.0)]),
            Event::Jumped => ("jumped", vec![]),
            Event::Landed(speed) => {
                self.status.landing = (self.status.landing.0.wrapping_add(1), speed);
                ("landed", vec![speed.to_variant()])
            }
            Event::FallCaught(speed) => ("fall_caught", vec![speed.to_variant()]),
            Event::Footstep(foot) => ("footstep", vec![foot.to_variant()]),
            Event::SlideStarted => ("slide_started", vec![]),
            Event::SlideEnded => ("slide_ended", vec![]),
            Event::DashStarted(direction) => {
                ("dash_started", vec![direction.to_engine().to_variant()])
            }
            Event::DashEnded => ("dash_ended", vec![]),
            Event::GrappleStarted(anchor) => {
                ("grapple_started", vec![anchor.to_engine().to_variant()])
            }
            Event::GrappleEnded(reason) => ("grapple_ended", vec![name(reason.name())]),
            Event::GrappleMissed => ("grapple_missed", vec![]),
            Event::SwimStarted => ("swim_started", vec![]),
            Event::SwimEnded => ("swim_ended", vec![]),
            Event::GripTaken(grip) => ("grip_taken", vec![point(grip)]),
            Event::GripReleased(grip, reason) => {
                ("grip_released", vec![point(grip), name(reason.name())])
            }
            Event::LinkStarted { from, to, kind } => {
                ("link_started", vec![point(Some(from)), point(Some(to)), name(kind.name())])
            }
            Event::Struck(by, velocity) => {
                ("struck", vec![node_of(by).to_variant(), velocity.to_engine().to_variant()])
            }
            Event::Crushed(by) => ("crushed", vec![node_of(by).to_variant()]),
            Event::WallRunStarted(normal) => {
                ("wall_run_started", vec![normal.to_engine().to_variant()])
            }
            Event::WallRunEnded(reason) => ("wall_run_ended", vec![name(reason.name())]),
            Event::WallKickStarted(normal) => {
                ("wall_kick_started", vec![normal.to_engine().to_variant()])
            }
            Event::WallKickEnded(reason) => ("wall_kick_ended", vec![name(reason.name())]),
            Event::WallJumped(normal) => ("wall_jumped", vec![normal.to_engine().to_variant()]),
            Event::AirJumped(left) => ("air_jumped", vec![left.to_variant()]),
            Event::RollStarted(speed) => ("roll_started", vec![speed.to_variant()]),
            Event::RailTaken(rail) => {
                ClimbRail3D::note_holder(rail, self.base().instance_id());
                ("rail_taken", vec![rail.to_engine().to_variant()])
            }
            Event::RailReleased(rail, reason) => {
                ("rail_released", vec![rail.to_engine().to_variant(), name(reason.name())])
            }
            Event::SurfaceTaken => ("surface_taken", vec![]),
            Event::SurfaceReleased(reason) => ("surface_released", vec![name(reason.name())]),
            Event::LeapStarted(target) => ("leap_started", vec![target.to_engine().to_variant()]),
            Event::HandPlanted(hand) => ("hand_planted", vec![hand.to_variant()]),
            Event::GripExhausted => ("grip_exhausted", vec![]),
            Event::GripRecovered => ("grip_recovered", vec![]),
            Event::CustomResumed(id) => return self.order(Order::Resume(id)),
            Event::CustomEnded(id, reason) => return self.backlog.ends.push((id, reason)),
        };
        self.post_signal(signal, arguments);
    }

    pub(super) fn post_signal(&mut self, signal: &'static str, arguments: Vec<Variant>) {
        let outbox = &mut self.outbox;
        if let Some(rewind) = &mut outbox.rewind {
            rewind.signals.push(((rewind.ticks, signal), arguments));
        } else if NEVER_REPLAYED.contains(&signal)
            || outbox.ledger.as_mut().is_none_or(|it| it.admits(signal))
        {
            outbox.push(signal, arguments, self.status.replaying);
        }
    }

    /// Sends `tick_started` at once, if a tick of `delta` seconds is about to run.
    pub(super) fn announce_tick(&mut self, delta: f64) {
        let will_run = delta > 0.0 && self.in_tree && self.runtime.is_some();
        let is_heard = will_run && self.base().has_connections(&self.tick_started_name);
        if is_heard || (will_run && self.body_mass > 0.0) {
            self.status.foresee_tick();
        }
        if !is_heard {
            return;
        }
        if let Some(replayed) = &mut self.outbox.replayed {
            *replayed = self.status.replaying;
        }
        self.outbox.is_starting_tick = true;
        self.signals().tick_started().emit(delta);
        self.outbox.is_starting_tick = false;
    }

    /// Runs `work`, during which scripts may do anything to the body, then sends what it posted.
    pub(crate) fn then_send<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.outbox.depth += 1;
        // A body that is left in a call could never be freed.
        let result = catch_unwind(AssertUnwindSafe(|| {
            self.work_off_backlog();
            let result = work(self);
            self.work_off_backlog();
            result
        }));
        if self.outbox.replayed.is_none() && self.runtime.is_some() {
            for _ in 0..MAX_SIGNALS {
                let Some((signal, arguments, replayed)) = self.outbox.signals.pop_front() else {
                    break;
                };
                self.outbox.replayed = Some(replayed);
                self.base_mut().emit_signal(signal, &arguments);
            }
            self.outbox.replayed = None;
        }
        self.show_jump();
        self.outbox.depth -= 1;
        result.unwrap_or_else(|panic| resume_unwind(panic))
    }
}
