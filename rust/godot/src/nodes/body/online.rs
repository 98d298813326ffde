//! Hands the body's physics frames to its `TraversalSync`.

use std::rc::Weak;

use glam::Vec3;
use godot::classes::{CharacterBody3D, Engine};
use godot::prelude::*;
use traversal_net::Command;

use super::TraversalBody3D;
use super::turn::{Anchor, Turn};
use crate::nodes::sync::{Link, Standing, TraversalSync};

/// Metres of correction that are not worth telling the game of.
pub(super) const UNNOTICED: f32 = 0.01;

/// Physics frames between two looks at which multiplayer API the body is under.
const API_CHECK_EVERY: u64 = 30;

#[derive(Default)]
pub(crate) struct Online {
    pub link: Weak<Link>,
    pub standing: Option<Standing>,
    /// How many pushes, teleports and loads the body has had.
    pub edits: u32,
    /// Its own count of teleports with the last one's facing, and the count in the last keyframe.
    pub teleports: (u8, Vec3),
    pub teleports_heard: u8,
    pub(super) anchor: Option<Anchor>,
    pub jostles: bool,
}

impl TraversalBody3D {
    /// Takes the place of a tick. False for a body with no `TraversalSync`.
    pub(super) fn step_online(&mut self, delta: f32) -> bool {
        let Some(link) = self.online.link.upgrade().filter(|_| self.in_tree) else {
            self.outbox.ledger = None;
            return false;
        };
        let passed = self.pass_through_own_player(&link);
        let mut turn = Turn::new(self, delta);
        let (standing, corrected) = (link.step(&mut turn), turn.corrected);
        if let Some(player) = passed.filter(Gd::is_instance_valid) {
            self.base().clone().remove_collision_exception_with(&player);
        }

        let changed =
            standing.filter(|_| std::mem::replace(&mut self.online.standing, standing) != standing);
        let has_other_api =
            Engine::singleton().get_physics_frames().is_multiple_of(API_CHECK_EVERY)
                && self
                    .base()
                    .get_multiplayer()
                    .is_some_and(|api| api.instance_id() != link.hub.api.instance_id());
        let sync = || Gd::<TraversalSync>::try_from_instance_id(link.node).ok();
        let _scripts_may_run = self.base_mut();
        if let Some(standing) = changed
            && let Some(mut sync) = sync()
        {
            sync.bind_mut().follow(standing);
        }
        if corrected > UNNOTICED
            && let Some(mut sync) = sync()
        {
            sync.emit_signal("corrected", vslice![corrected]);
        }
        if has_other_api && let Some(mut sync) = sync() {
            sync.bind_mut().connect_body();
        }
        true
    }

    /// A client's own player is ahead in time, and must not stop a body where the server did not.
    /// Gives that player, if the body has been made to pass through it.
    fn pass_through_own_player(&mut self, link: &Link) -> Option<Gd<CharacterBody3D>> {
        if link.hub.is_server() {
            return None;
        }
        let mut node = self.base().clone();
        if self.online.standing?.is_local {
            link.hub.own_player.set(Some(node.instance_id()));
            return None;
        }
        let player = link.hub.own_player.get().filter(|it| *it != node.instance_id());
        let player = Gd::<CharacterBody3D>::try_from_instance_id(player?)
            .ok()
            .filter(|it| it.is_inside_tree())?;
        let is_near = player.get_global_position().distance_to(node.get_global_position())
            < 2.0 * self.standing_height;
        let passes = |node: &mut Gd<CharacterBody3D>| {
            node.get_collision_exceptions().upcast_any_array().contains(&player.to_variant())
        };
        (is_near && !passes(&mut node)).then(|| {
            node.add_collision_exception_with(&player);
            player.clone()
        })
    }

    pub(super) fn command(&self) -> Command {
        Command::new(
            &self.intent(self.basis()),
            self.extra_buttons.iter().map(|(name, _)| name.to_string()).collect(),
        )
    }

    /// Takes on the whole of a command's intent, and with `turns` its facing too.
    pub(super) fn obey(&mut self, command: &Command, turns: bool) {
        let intent = command.intent();
        self.set_intent(&intent);
        let names = command.extra_buttons.iter();
        self.extra_buttons =
            names.map(|name| (name.into(), traversal_core::Button::named(name))).collect();
        if turns {
            self.turn_to(intent.facing);
        }
    }
}
