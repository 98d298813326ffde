//! Ticks, saves and rewinds the body for a session, relative to the base that it is on.

use glam::{Affine3A, Vec3};
use godot::classes::CharacterBody3D;
use godot::prelude::*;
use traversal_core::Support;
use traversal_core::save::Snapshot;
use traversal_core::smoothing::Smoother;
use traversal_net::{Command, Glance, Pawn, Run, Saved};

use super::online::UNNOTICED;
use super::{TraversalBody3D, saving};
use crate::convert::{ToCore, ToEngine, node_names, rigid_pose};

/// Seconds for which a base that has stopped still counts, since it may not have on other peers.
const ANCHOR_TIME: f32 = 1.0;

/// Metres from where the sender has a base, past which it is taken for another.
const MAX_SHIFT: f32 = 1000.0;

/// The moving base that a body is on, or has jumped from.
pub(super) struct Anchor {
    node: Gd<Node3D>,
    pose: Affine3A,
    /// Seconds since it stopped.
    still: f32,
}

impl Anchor {
    fn at(node: Gd<Node3D>, still: f32) -> Option<Self> {
        let is_there = node.is_instance_valid() && node.is_inside_tree();
        let pose = is_there.then(|| rigid_pose(&node))??.to_core();
        Some(Self { node, pose, still })
    }
}

/// For one physics frame.
pub(super) struct Turn<'a> {
    body: &'a mut TraversalBody3D,
    delta: f32,
    /// Whether the body is where this frame has its base. Each tick takes it along by one frame.
    is_up_to_date: bool,
    is_own: bool,
    /// Metres by which the server has moved an owner's body.
    pub corrected: f32,
}

/// Whether the last slide ran into something that moves by itself, and so differs from peer to peer.
fn jostles(body: &mut CharacterBody3D) -> bool {
    body.is_on_wall()
        && (0..body.get_slide_collision_count()).any(|index| {
            let other = body.get_slide_collision(index).and_then(|it| it.get_collider());
            other.is_some_and(|it| it.is_class("CharacterBody3D") || it.is_class("RigidBody3D"))
        })
}

impl<'a> Turn<'a> {
    pub fn new(body: &'a mut TraversalBody3D, delta: f32) -> Self {
        Self { body, delta, is_up_to_date: false, is_own: false, corrected: 0.0 }
    }

    fn place(&self) -> Vec3 {
        let node = self.body.base();
        (if self.body.in_tree { node.get_global_position() } else { node.get_position() }).to_core()
    }

    /// Moves the body as its base would in `frames`, which may be negative.
    fn go_with_base(&mut self, frames: f32) {
        if self.body.status.report.base_velocity != Vec3::ZERO {
            let time = frames * self.delta;
            let _cannot_act = self.body.with_dispatcher(|it| it.go_with_base(time));
        }
    }

    fn tick(&mut self) {
        // Bases move once in a frame, so for any further tick the body is first put a frame back.
        if std::mem::replace(&mut self.is_up_to_date, true) {
            self.go_with_base(-1.0);
        }
        self.body.tick(self.delta.into());
    }

    /// Ticks by the rounded intent, as the other peers do, and gives the game its own back.
    fn tick_own(&mut self, command: &Command) {
        let ways = |body: &TraversalBody3D| {
            (body.move_direction, body.look_direction, body.climb_direction)
        };
        let (wanted, intent) = (ways(self.body), command.intent());
        self.body.set_intent(&intent);
        let given = ways(self.body);
        self.tick();
        let body = &mut *self.body;
        if body.move_direction == given.0 {
            body.move_direction = wanted.0;
        }
        if body.look_direction == given.1 {
            body.look_direction = wanted.1;
        }
        if body.climb_direction == given.2 {
            body.climb_direction = wanted.2;
        }
    }

    fn find_anchor(&mut self) {
        let (body, delta) = (&mut *self.body, self.delta);
        let is_carried = body.status.report.base_velocity != Vec3::ZERO;
        let mut found = None;
        if is_carried && let Some(runtime) = &body.runtime {
            runtime.memory.visit_base(|reference| found = saving::node_of_reference(reference));
        }
        let found = found.and_then(|node| Anchor::at(node.try_cast().ok()?, 0.0));
        let kept = body.online.anchor.take().and_then(|last| {
            let now = Anchor::at(last.node, if is_carried { 0.0 } else { last.still + delta })?;
            // One that goes on without the body has been left.
            (is_carried || (now.pose == last.pose && now.still < ANCHOR_TIME)).then_some(now)
        });
        body.online.anchor = found.or(kept);
    }

    /// From the space of the base, as the last tick had it.
    fn base_pose(&self) -> Affine3A {
        self.body.online.anchor.as_ref().map_or(Affine3A::IDENTITY, |anchor| anchor.pose)
    }

    /// Runs `work` unseen, and then eases the drawn place after the body, unless it says to cut.
    fn correct(&mut self, work: impl FnOnce(&mut Self) -> bool) {
        self.body.smooth(Smoother::follow);
        let smoother = self.body.smoother.take();
        let cuts = work(self);
        self.body.smoother.set(smoother);
        self.body.smooth(if cuts { Smoother::cut } else { Smoother::correct });
        self.body.backlog.has_jumped |= cuts;
    }

    fn load(&mut self, saved: &Saved) -> bool {
        let snapshot = Snapshot::from_bytes(&saved.state).ok();
        if snapshot.is_none_or(|snapshot| saving::restore(self.body, &snapshot).is_err()) {
            return false;
        }
        let found = saved.anchor.as_ref().and_then(|(name, relative)| {
            let node = node_names::find(&self.body.base().clone().upcast(), name)?;
            let anchor = Anchor::at(node.try_cast().ok()?, 0.0)?;
            Some((anchor.pose.transform_point3(*relative) - self.place(), anchor))
        });
        let (shift, anchor) = found.filter(|(shift, _)| shift.length() < MAX_SHIFT).unzip();
        self.body.online.anchor = anchor;
        if let Some(shift) = shift {
            let _cannot_act = self.body.with_dispatcher(|it| it.shift(shift));
        }
        self.is_up_to_date = true;
        true
    }
}

impl Pawn for Turn<'_> {
    fn wish(&mut self) -> Command {
        self.body.command()
    }

    fn run(&mut self, command: &Command, how: Run) {
        self.body.outbox.begin_online_tick();
        self.is_own = how == Run::Own;
        if self.is_own {
            self.tick_own(command);
        } else {
            self.body.obey(command, true);
            if how == Run::CatchUp {
                self.correct(|turn| {
                    turn.tick();
                    false
                });
            } else {
                self.tick();
            }
        }
        self.find_anchor();
        self.body.online.jostles = jostles(&mut self.body.base().clone());
    }

    fn wait(&mut self) {
        self.go_with_base(1.0);
        self.find_anchor();
        self.is_up_to_date = true;
    }

    fn slip_to(&mut self, relative: Vec3, line: Vec3) {
        let shift = self.base_pose().transform_point3(relative) - self.place();
        let is_free =
            matches!(self.body.status.report.traits.support, Support::Floor | Support::Air);
        let is_on_line = shift.reject_from_normalized(line).length() < self.body.radius;
        if is_free && is_on_line && shift.length() > UNNOTICED {
            self.correct(|turn| {
                let _cannot_act = turn.body.with_dispatcher(|it| {
                    if it.body().sweep(shift).is_none() {
                        it.shift(shift);
                    }
                });
                false
            });
            self.body.online.edits = self.body.online.edits.wrapping_add(1);
        }
    }

    fn put_at(&mut self, relative: Vec3) {
        let shift = self.base_pose().transform_point3(relative) - self.place();
        let _cannot_act = self.body.with_dispatcher(|it| it.shift(shift));
    }

    fn glance(&mut self) -> Glance {
        let (body, report) = (&*self.body, &self.body.status.report);
        let base_velocity =
            if report.traits.support == Support::Floor { Vec3::ZERO } else { report.base_velocity };
        let [x, y, z] = body.external_velocity.to_array();
        let conditions = [body.speed_scale, body.traction, body.gravity_scale, x, y, z];
        let (place, anchor) = (self.place(), body.online.anchor.as_ref());
        Glance {
            place,
            relative: anchor.map_or(place, |it| it.pose.inverse().transform_point3(place)),
            base: anchor.map_or(0, |it| it.node.instance_id_unchecked().to_i64()),
            jostles: body.online.jostles,
            base_velocity: report.base_velocity,
            velocity: body.base().get_velocity().to_core() - base_velocity,
            state: crc32fast::hash(report.state.0.as_bytes()),
            rides: anchor.is_some(),
            edits: conditions
                .iter()
                .fold(body.online.edits, |hash, it| hash.rotate_left(5) ^ it.to_bits()),
        }
    }

    fn save(&mut self) -> Option<Saved> {
        let state = saving::save(self.body).ok()?;
        let (relative, online) = (self.glance().relative, &self.body.online);
        let node = online
            .anchor
            .as_ref()
            .filter(|it| it.node.is_instance_valid())
            .map(|it| it.node.clone());
        let name = node.and_then(|node| node_names::name_of(&self.body.base(), &node.upcast()));
        Some(Saved {
            state,
            anchor: name.map(|name| (name, relative)),
            teleports: online.teleports,
        })
    }

    fn rewind(&mut self, saved: &Saved, since: &mut [(Command, Glance)], is_first: bool) -> bool {
        if !self.body.in_tree {
            return false;
        }
        let (place, basis) = (self.place(), self.body.base().get_global_basis());
        let (intent, extra_buttons) = (self.body.intent(basis), self.body.extra_buttons.clone());
        let (count, facing) = saved.teleports;
        let has_teleported = !is_first && count != self.body.online.teleports_heard;
        let mut has_loaded = false;
        self.correct(|turn| {
            turn.body.begin_rewind();
            has_loaded = turn.load(saved);
            for (command, glance) in since.iter_mut().filter(|_| has_loaded) {
                turn.body.outbox.begin_replayed_tick();
                turn.body.obey(command, !is_first);
                turn.tick();
                turn.find_anchor();
                *glance = turn.glance();
            }
            turn.body.end_rewind();
            is_first || has_teleported
        });
        let body = &mut *self.body;
        body.set_intent(&intent);
        (body.look_direction, body.extra_buttons) =
            (intent.look_direction.to_engine(), extra_buttons);
        if !is_first {
            body.turn_to(intent.facing);
        }
        if has_loaded {
            body.online.teleports_heard = count;
            if has_teleported {
                body.finish_teleport(if facing.is_finite() { facing } else { Vec3::ZERO });
            } else if self.is_own && !is_first {
                self.corrected = place.distance(self.place());
            }
        }
        has_loaded
    }
}
