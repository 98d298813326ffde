//! Switches off the controls and cameras of a body that another peer controls.

use godot::classes::Camera3D;
use godot::classes::node::ProcessMode;
use godot::prelude::*;

/// What was switched off, so that it can be switched on again.
pub struct Parked {
    controls: Vec<(Gd<Node>, ProcessMode)>,
    cameras: Vec<Gd<Camera3D>>,
}

impl Parked {
    pub fn under(body: &Gd<Node>) -> Self {
        // The first is a TraversalInput, which is a script and so has no class of the engine's.
        let is_control = |node: &Gd<Node>| {
            node.has_method("get_view_direction") || node.is_class("TraversalAgent3D")
        };
        let controls = body
            .get_children()
            .iter_shared()
            .filter(is_control)
            .map(|node| (node.clone(), node.get_process_mode()))
            .collect();
        let cameras = body.find_children_ex("*").type_("Camera3D").owned(false).done();
        let cameras = cameras
            .iter_shared()
            .filter_map(|it| it.try_cast().ok())
            .filter(|it: &Gd<Camera3D>| it.is_current());
        let mut parked = Self { controls, cameras: cameras.collect() };
        for (node, _) in &mut parked.controls {
            node.set_process_mode(ProcessMode::DISABLED);
        }
        for camera in &mut parked.cameras {
            camera.clear_current();
        }
        parked
    }

    pub fn release(self) {
        for (mut node, mode) in
            self.controls.into_iter().filter(|(node, _)| node.is_instance_valid())
        {
            node.set_process_mode(mode);
        }
        for mut camera in self.cameras.into_iter().filter(Gd::is_instance_valid) {
            camera.make_current();
        }
    }
}
