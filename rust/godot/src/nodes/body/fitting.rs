//! Gives the body a capsule of the size that its tuning asks for.

use godot::classes::CharacterBody3D;
use godot::init::{is_editor_hint, is_main_thread};
use godot::prelude::*;
use traversal_core::{Capsule, Tuning};

use super::TraversalBody3D;
use super::run::Runtime;
use crate::convert::ToEngine;
use crate::physics::collider::{self, Collider};

/// What a body with nothing wrong in its setup runs with.
pub(super) struct Fit {
    pub tuning: Tuning,
    pub pose: Transform3D,
    pub velocity: Vector3,
}

impl TraversalBody3D {
    /// Makes or adopts the capsule. What is wrong with the setup is left for the first tick to report.
    pub(super) fn set_up(&mut self) {
        let _busy = self.with_runtime(|body, runtime| {
            if let Ok(fit) = body.fit(runtime) {
                body.publish_eye(runtime, &fit);
            }
        });
    }

    pub(super) fn fit(&mut self, runtime: &mut Runtime) -> Result<Fit, String> {
        if !is_main_thread() {
            return Err("it was run on another thread. Leave process_thread_group on the main thread, and call it from there.".into());
        }
        // No notification tells of a child that gets a shape or is enabled.
        if self.children_changed || !runtime.collider.as_ref().is_some_and(Collider::is_alone) {
            self.choose_collider(&mut runtime.collider)?;
            self.children_changed = false;
        }
        if let Some([was, now]) =
            runtime.collider.as_mut().and_then(|it| it.follow_script(self.crouch_height))
        {
            if now.radius != was.radius {
                self.radius = now.radius;
            }
            if now.height != was.height && !runtime.memory.is_crouching() {
                self.standing_height = now.height;
            }
        }
        let mut tuning = self.checked_tuning()?;
        let (pose, velocity) = {
            // A `Gd` checks that its object is alive on each use.
            let node: &CharacterBody3D = &self.base();
            let pose = node.get_global_transform();
            self.check(node, pose)?;
            (pose, node.get_velocity())
        };
        self.read_curves(&mut tuning);
        let size = Capsule::within(tuning.radius, runtime.memory.height(&tuning));
        runtime.collider.iter_mut().for_each(|it| it.radius = tuning.radius);
        let up = pose.basis.transposed() * tuning.up.vector().to_engine();
        if let Some(collider) = runtime.collider.as_mut().filter(|it| !it.is_shaped_as(size, up)) {
            let _scripts_may_run = self.base_mut();
            collider.shape_as(size, up);
        }
        Ok(Fit { tuning, pose, velocity })
    }

    pub(super) fn publish_eye(&mut self, runtime: &Runtime, Fit { tuning, pose, .. }: &Fit) {
        let feet = runtime.collider.as_ref().map_or(Vector3::ZERO, Collider::feet);
        let height = runtime.memory.eye_height(tuning);
        self.status.eye_height = height;
        self.status.eye = feet + pose.basis.transposed() * tuning.up.by(height).to_engine();
    }

    fn choose_collider(&mut self, collider: &mut Option<Collider>) -> Result<(), String> {
        let child = collider::find_child(&self.base())?;
        if collider.as_ref().is_some_and(|it| it.stands_for(child.as_ref().map(|(node, _)| node))) {
            return Ok(());
        }
        // The editor must not change the scene.
        if let Some((_, size)) = child
            .as_ref()
            .filter(|(node, size)| !is_editor_hint() && collider::sets_size(node, *size))
        {
            (self.radius, self.standing_height) = (size.radius, size.height);
        }
        let mut body = self.base_mut();
        if let Some(old) = collider.take() {
            old.discard();
        }
        *collider = match child {
            None => Some(Collider::own(&mut body)),
            Some(_) if is_editor_hint() => None,
            Some((node, size)) => Some(Collider::adopt(&body, node, size)),
        };
        Ok(())
    }
}
