//! Keeps a point's entry in its network up to date, and reports what is wrong with it.

use godot::classes::notify::Node3DNotification as Notification;
use godot::init::is_editor_hint;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use traversal_core::level::network::{Fault, Grip, GripId};

use super::ClimbPoint3D;
use crate::convert::{ToCore, ToEngine};
use crate::physics::networks;

/// A +Z that is nearer to vertical than this cosine (25 degrees) points out of no wall.
const VERTICAL: f32 = 0.9;

#[godot_api]
impl INode3D for ClimbPoint3D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_WORLD => {
                self.base_mut().set_notify_transform(true);
                self.space = self.base().get_world_3d().map(|world| world.get_space());
                self.publish();
            }
            Notification::TRANSFORM_CHANGED => self.publish(),
            Notification::EXIT_WORLD => {
                self.refresh_editor();
                let id = self.base().instance_id().to_core();
                if let Some(space) = self.space.take() {
                    networks::write(space, |network| network.remove(id));
                }
            }
            _ => {}
        }
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        self.link_property_list()
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        self.link_property(&property.to_string())
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        self.set_link_property(&property.to_string(), &value).is_some()
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_link_warnings()
    }
}

#[godot_api(secondary)]
impl ClimbPoint3D {
    /// The configuration warnings, for checking a network from a script.
    #[func]
    fn get_link_warnings(&self) -> PackedStringArray {
        let name = |id: GripId| id.to_engine().map(|point| point.get_name()).unwrap_or_default();
        let faults = self.ask(|network, id| network.faults(id)).into_iter().map(|fault| match fault {
            Fault::Dangling(index) => format!("Link {index} leads nowhere. Choose its target, or remove it."),
            Fault::ToSelf(index) => format!("Link {index} leads to this same point. Choose another target."),
            Fault::NoDirection(index) => format!("Link {index} has no direction. Set the input that takes it."),
            Fault::SameDirection(a, b) => {
                format!("The links to \"{}\" and \"{}\" have the same direction. Change one, or remove it.", name(a), name(b))
            }
        });
        let basis =
            if self.space.is_some() { self.base().get_global_basis() } else { Basis::IDENTITY };
        let flat = (basis.col_c().normalized_or_zero().y.abs() > VERTICAL)
            .then(|| "Its +Z points up or down. Turn it to point out of the wall.".to_owned());
        faults.chain(flat).map(|warning| GString::from(&warning)).collect()
    }
}

impl ClimbPoint3D {
    pub(super) fn publish(&mut self) {
        let Some(space) = self.space.filter(|_| self.base().is_inside_tree()) else { return };
        let grip = Grip {
            pose: self.base().get_global_transform().to_core(),
            enabled: self.enabled,
            can_hang: self.can_hang,
            can_mount: self.can_mount,
            hand_spacing: self.hand_spacing,
        };
        let id = self.base().instance_id().to_core();
        self.refresh_editor();
        networks::write(space, |network| network.insert(id, grip, self.links.clone()));
    }

    /// A link shows in the gizmo and the warnings of the points at both of its ends.
    fn refresh_editor(&self) {
        if is_editor_hint() {
            let known: Vec<_> = self.ask(|network, id| {
                network.sources(id).chain(network.ways_from(id).map(|link| link.to)).collect()
            });
            let ids = known
                .into_iter()
                .chain(self.links.iter().map(|link| link.to))
                .chain([self.base().instance_id().to_core()]);
            for mut point in ids.filter_map(ToEngine::to_engine) {
                point.call_deferred("update_gizmos", &[]);
                point.call_deferred("update_configuration_warnings", &[]);
            }
        }
    }
}
