//! The body as a `TraversalSync` runs it.

use std::rc::Weak;

use glam::Vec3;
use godot::classes::Engine;
use godot::prelude::*;
use traversal_core::save::{Reference, Snapshot};
use traversal_core::smoothing::Smoother;
use traversal_core::Support;
use traversal_net::{Command, Glance, Pawn, Run, Saved};

use super::{TraversalBody3D, saving};
use crate::convert::{ToCore, ToEngine, node_names};
use crate::nodes::sync::{Link, Standing, TraversalSync};

/// Metres of correction that are not worth telling the game of.
const UNNOTICED: f32 = 0.01;

/// Seconds for which a base that has stopped still counts, since it may not have on other peers.
const ANCHOR_TIME: f32 = 1.0;

/// Physics frames between two looks at which multiplayer API the body is under.
const API_CHECK_EVERY: u64 = 30;

#[derive(Default)]
pub(crate) struct Online {
    pub link: Weak<Link>,
    standing: Option<Standing>,
    /// How many pushes, teleports and loads the body has had.
    pub edits: u32,
    /// Its own count of teleports with the last one's facing, and the count in the last keyframe.
    pub teleports: (u8, Vec3),
    teleports_heard: u8,
    /// The moving base that it is on or has jumped from, and the seconds since that moved.
    anchor: Option<(Gd<Node3D>, f32)>,
}

/// For one physics frame.
struct Turn<'a> {
    body: &'a mut TraversalBody3D,
    delta: f32,
    /// Whether the body is where this frame has its base. Each tick takes it along by one frame.
    is_up_to_date: bool,
    is_own: bool,
    corrected: f32,
}

impl TraversalBody3D {
    /// Takes the place of a tick. False for a body with no `TraversalSync`.
    pub(super) fn step_online(&mut self, delta: f32) -> bool {
        let Some(link) = self.online.link.upgrade().filter(|_| self.in_tree) else {
            self.outbox.ledger = None;
            return false;
        };
        let place = self.base().get_global_position().to_core();
        let mut turn = Turn { body: self, delta, is_up_to_date: false, is_own: false, corrected: 0.0 };
        let (standing, corrected) = (link.step(&mut turn, place), turn.corrected);

        let changed = standing.filter(|_| std::mem::replace(&mut self.online.standing, standing) != standing);
        let has_other_api = Engine::singleton().get_physics_frames().is_multiple_of(API_CHECK_EVERY)
            && self.base().get_multiplayer().is_some_and(|api| api.instance_id() != link.hub.api.instance_id());
        let sync = || Gd::<TraversalSync>::try_from_instance_id(link.node).ok();
        let _scripts_may_run = self.base_mut();
        if let Some(standing) = changed && let Some(mut sync) = sync() {
            sync.bind_mut().follow(standing);
        }
        if corrected > UNNOTICED && let Some(mut sync) = sync() {
            sync.emit_signal("corrected", vslice![corrected]);
        }
        if has_other_api && let Some(mut sync) = sync() {
            sync.bind_mut().connect_body();
        }
        true
    }

    pub(super) fn command(&self) -> Command {
        let node = self.base();
        let basis = if self.in_tree { node.get_global_basis() } else { node.get_basis() };
        Command::new(&self.intent(basis), self.extra_buttons.iter().map(|(name, _)| name.to_string()).collect())
    }

    /// Takes on the whole of a command's intent, and with `turns` its facing too.
    pub(super) fn obey(&mut self, command: &Command, turns: bool) {
        let intent = command.intent();
        self.set_intent(&intent);
        let names = command.extra_buttons.iter();
        self.extra_buttons = names.map(|name| (name.into(), traversal_core::Button::named(name))).collect();
        if turns {
            self.turn_to(intent.facing);
        }
    }
}

impl Turn<'_> {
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
        let ways = |body: &TraversalBody3D| (body.move_direction, body.look_direction, body.climb_direction);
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
        let is_moving = body.status.report.base_velocity != Vec3::ZERO;
        let mut found = None;
        if is_moving && let Some(runtime) = &body.runtime {
            runtime.memory.visit_base(|reference: &Reference| found = saving::node_of_reference(reference));
        }
        let found = found.and_then(|node| node.try_cast().ok());
        let last = body.online.anchor.take().map(|(node, still)| (node, if is_moving { 0.0 } else { still + delta }));
        let anchor = found.map(|node| (node, 0.0)).or(last);
        body.online.anchor = anchor.filter(|(node, still)| *still < ANCHOR_TIME && node.is_instance_valid());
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
        let anchor = saved.anchor.as_ref().and_then(|(name, local)| {
            let node = node_names::find(&self.body.base().clone().upcast(), name)?.try_cast::<Node3D>().ok()?;
            Some((node.get_global_transform().to_core().transform_point3(*local), node))
        });
        self.body.online.anchor = None;
        if let Some((place, node)) = anchor.filter(|(place, _)| place.abs().max_element() < 1e9 && place.is_finite()) {
            let shift = place - self.place();
            let _cannot_act = self.body.with_dispatcher(|it| it.shift(shift));
            self.body.online.anchor = Some((node, 0.0));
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
    }

    fn wait(&mut self) {
        self.go_with_base(1.0);
        self.is_up_to_date = true;
    }

    fn glance(&mut self) -> Glance {
        let (body, report) = (&*self.body, &self.body.status.report);
        let base_velocity = if report.traits.support == Support::Floor { Vec3::ZERO } else { report.base_velocity };
        let [x, y, z] = body.external_velocity.to_array();
        let conditions = [body.speed_scale, body.traction, body.gravity_scale, x, y, z];
        Glance {
            place: self.place(),
            velocity: body.base().get_velocity().to_core() - base_velocity,
            state: crc32fast::hash(report.state.0.as_bytes()),
            rides: body.online.anchor.is_some(),
            edits: conditions.iter().fold(body.online.edits, |hash, it| hash.rotate_left(5) ^ it.to_bits()),
        }
    }

    fn save(&mut self) -> Option<Saved> {
        let state = saving::save(self.body).ok()?;
        let online = &self.body.online;
        let anchor = online.anchor.as_ref().filter(|(node, _)| node.is_instance_valid()).and_then(|(node, _)| {
            let name = node_names::name_of(&self.body.base(), &node.clone().upcast())?;
            Some((name, node.get_global_transform().to_core().inverse().transform_point3(self.place())))
        });
        Some(Saved { state, anchor, teleports: online.teleports })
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
                *glance = turn.glance();
            }
            turn.body.end_rewind();
            is_first || has_teleported
        });
        let body = &mut *self.body;
        body.set_intent(&intent);
        (body.look_direction, body.extra_buttons) = (intent.look_direction.to_engine(), extra_buttons);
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
