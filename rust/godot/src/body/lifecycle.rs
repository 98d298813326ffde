//! What the body does as the engine calls it.
//!
//! Everything hangs on notifications, because a script's own `_ready` or `_physics_process`
//! replaces the extension's.

use godot::classes::ICharacterBody3D;
use godot::classes::notify::Node3DNotification as Notification;
use godot::init::is_editor_hint;
use godot::prelude::*;
use traversal_core::{Reason, Tuning};

use super::TraversalBody3D;
use crate::collider;

#[godot_api]
impl ICharacterBody3D for TraversalBody3D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::CHILD_ORDER_CHANGED => self.children_changed = true,
            Notification::ENTER_TREE => self.then_send(|body| {
                body.in_tree = true;
                body.base_mut().set_physics_process_internal(true);
                crate::monitors::add();
                body.set_up();
            }),
            Notification::EXIT_TREE => self.then_send(|body| {
                body.in_tree = false;
                body.cancel(Reason::NotInTree);
            }),
            Notification::INTERNAL_PHYSICS_PROCESS if is_editor_hint() => self.refresh_warnings(),
            Notification::INTERNAL_PHYSICS_PROCESS if self.auto_tick => self.then_send(|body| {
                let delta = body.base().get_physics_process_delta_time();
                if body.base().has_connections(&body.before_tick_name) {
                    body.signals().before_tick().emit(delta);
                }
                body.tick(delta);
            }),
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
        self.checked_tuning().err().iter().map(GString::from).collect()
    }
}

impl TraversalBody3D {
    /// The tuning that the running body would have, or its problem, with nothing adopted or changed.
    pub(crate) fn checked_tuning(&self) -> Result<Tuning, String> {
        let body = self.base().clone();
        let mut tuning = self.tuning();
        // A running body has its capsule's size already, and that capsule may be crouched.
        if let Some((_, size)) = collider::find_child(&body)?.filter(|_| is_editor_hint()) {
            (tuning.radius, tuning.standing_height) = (size.radius, size.height);
        }
        let pose =
            if body.is_inside_tree() { body.get_global_transform() } else { body.get_transform() };
        self.check(&tuning, pose).map(|()| tuning)
    }

    fn refresh_warnings(&mut self) {
        self.children_changed = true;
        self.then_send(Self::set_up);
        if self.note_setup(self.checked_tuning().err().as_ref()) {
            self.base_mut().update_configuration_warnings();
        }
    }
}
