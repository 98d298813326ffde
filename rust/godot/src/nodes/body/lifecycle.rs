//! What the body does as the engine calls it.
//!
//! Everything hangs on notifications, because a script's own `_ready` or `_physics_process`
//! replaces the extension's.

use godot::classes::ICharacterBody3D;
use godot::classes::notify::Node3DNotification as Notification;
use godot::init::is_editor_hint;
use godot::prelude::*;
use traversal_core::Reason;

use super::{Order, TraversalBody3D};
use crate::nodes::sync::TraversalSync;

#[godot_api]
impl ICharacterBody3D for TraversalBody3D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::CHILD_ORDER_CHANGED => {
                (self.children_changed, self.script_moves) = (true, None)
            }
            Notification::ENTER_TREE => self.then_send(|body| {
                body.in_tree = true;
                body.base_mut().set_physics_process_internal(true);
                crate::physics::monitors::add();
                body.set_up();
                let node = body.base_mut();
                TraversalSync::prepare(&node.clone().upcast());
            }),
            Notification::READY => self.add_line_look(),
            Notification::EXIT_TREE => self.then_send(|body| {
                body.in_tree = false;
                body.smoother.set(None);
                body.order(Order::Cancel(Reason::NotInTree));
            }),
            Notification::INTERNAL_PHYSICS_PROCESS if is_editor_hint() => self.refresh_editor(),
            Notification::INTERNAL_PHYSICS_PROCESS if self.auto_tick => self.then_send(|body| {
                let delta = body.base().get_physics_process_delta_time();
                if body.base().has_connections(&body.before_tick_name) {
                    body.signals().before_tick().emit(delta);
                }
                if !body.step_online(delta as f32) {
                    body.tick(delta);
                }
                body.smooth_frame();
            }),
            // The second comes after a script's `_physics_process`, which may have moved the body.
            Notification::INTERNAL_PHYSICS_PROCESS | Notification::PHYSICS_PROCESS => {
                self.smooth_frame()
            }
            // A handler or veto that frees the body would free the code that called it.
            Notification::PREDELETE if self.outbox.is_in_call() => {
                self.outbox.doomed = true;
                self.base_mut().cancel_free();
                self.base_mut().call_deferred("free", &[]);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let warnings = self.outline().map_or_else(|problem| vec![problem], |it| it.warnings);
        warnings.iter().map(GString::from).collect()
    }
}
