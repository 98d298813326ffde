use godot::classes::ImmediateMesh;
use godot::classes::node::InternalMode;
use godot::classes::notify::Node3DNotification as Notification;
use godot::prelude::*;
use traversal_core::level::network::Ink;

use crate::draw::lines::{lines_node, show_lines};
use crate::physics::networks;

pub const INKS: [(Ink, Color); 5] = [
    (Ink::Grip, Color::from_rgb(1.0, 0.55, 0.1)),
    (Ink::Disabled, Color::from_rgb(0.45, 0.45, 0.45)),
    (Ink::Mount, Color::from_rgb(1.0, 0.95, 0.1)),
    (Ink::TwoWay, Color::from_rgb(0.1, 1.0, 0.25)),
    (Ink::OneWay, Color::WHITE),
];

/// While it is visible, draws every [ClimbPoint3D] and link of its world in the running game.
///
/// Two-way links are green and one-way links white. Jumps are dashed, and a point that can be mounted has yellow chevrons.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct ClimbLinkDrawing3D {
    #[init(val = ImmediateMesh::new_gd())]
    mesh: Gd<ImmediateMesh>,
    /// The revision of the network that is drawn.
    drawn: Option<u64>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for ClimbLinkDrawing3D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::READY => {
                let lines = lines_node(&self.mesh, false);
                self.base_mut().add_child_ex(&lines).internal(InternalMode::BACK).done();
                self.base_mut().set_process_internal(true);
            }
            Notification::INTERNAL_PROCESS if self.base().is_visible_in_tree() => self.redraw(),
            _ => {}
        }
    }
}

impl ClimbLinkDrawing3D {
    fn redraw(&mut self) {
        let Some(space) = self.base().get_world_3d().map(|world| world.get_space()) else { return };
        let revision = networks::read(space, |network| network.revision());
        if std::mem::replace(&mut self.drawn, revision) == revision {
            return;
        }
        let colour_of = |ink| {
            INKS.iter().find(|(its, _)| *its == ink).map_or(Color::WHITE, |(_, colour)| *colour)
        };
        let mut lines = Vec::new();
        networks::read(space, |network| {
            network.ids().for_each(|id| {
                network.sketch(id, |ink, from, to| lines.push((colour_of(ink), [from, to])))
            })
        });
        show_lines(&mut self.mesh, &lines);
    }
}
