//! `ClimbPoint3D`. This file holds its properties and methods.

mod link_properties;
mod membership;

use godot::prelude::*;
use traversal_core::level::network::{GripId, Link, LinkKind, Network};

use crate::convert::node_refs::Passed;
use crate::convert::{ToCore, ToEngine};
#[cfg(feature = "limb-climber")]
use crate::nodes::bouldering::ClimbHoldType;
use crate::physics::networks;

/// More links than a stick has directions are a mistake.
const MAX_LINKS: usize = 64;

/// A grip that a [TraversalBody3D] catches, hangs from, and leaves along its links.
///
/// Its origin is where the hands go, and its +Z points out of the wall. It needs no collision of its own. Edit its links in the inspector, or select several points and press Link Points above the viewport.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct ClimbPoint3D {
    /// A disabled point cannot be caught or travelled to, and drops a body that holds it.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// Whether a [TraversalBody3D] catches it with a jump. Turn it off on holds that are only for a [LimbClimber3D].
    #[export]
    #[var(set)]
    #[init(val = true)]
    can_hang: bool,
    /// Whether up climbs out from here onto the top.
    #[export]
    #[var(set)]
    can_mount: bool,
    /// Metres between the two hand targets, along the point's X axis.
    #[export(range = (0.0, 1.0, 0.01, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.24)]
    hand_spacing: f32,

    /// What it is like for a [LimbClimber3D]. With none, it is an ordinary hold for any limb.
    #[cfg(feature = "limb-climber")]
    #[export]
    #[var(set)]
    hold_type: Option<Gd<ClimbHoldType>>,
    /// Draws the point as its [member hold_type] looks, until it crumbles.
    #[cfg(feature = "limb-climber")]
    #[export]
    #[var(set)]
    show_hold: bool,
    /// In place of the type's own colour, to tell one problem's holds from another's. It is not used while it is transparent.
    #[cfg(feature = "limb-climber")]
    #[export]
    #[var(set)]
    #[init(val = Color::TRANSPARENT_WHITE)]
    hold_color: Color,
    /// The material of the hold that is drawn, in place of any colour.
    #[cfg(feature = "limb-climber")]
    #[export]
    #[var(set)]
    hold_material: Option<Gd<godot::classes::Material>>,

    /// An internal child, and for how many climbers the hold has crumbled.
    #[cfg(feature = "limb-climber")]
    look: (Option<Gd<godot::classes::MeshInstance3D>>, i32),
    links: Vec<Link>,
    /// The physics space whose network holds this point, while it is in the tree.
    space: Option<Rid>,
    base: Base<Node3D>,
}

#[godot_api]
impl ClimbPoint3D {
    /// Adds a link, in place of any that already leads to `other`. `direction` is the input that takes it (+X right, +Y up), and `kind` is `&"move"` or `&"jump"`. A two-way link is travelled back with the opposite input.
    #[func]
    fn link_to(
        &mut self,
        other: Passed<ClimbPoint3D>,
        direction: Vector2,
        kind: StringName,
        two_way: bool,
    ) {
        let kind = [LinkKind::Move, LinkKind::Jump].into_iter().find(|known| kind == known.name());
        let problem = match (other.0, kind, direction.to_core().try_normalize()) {
            (None, ..) => "the other point is null or freed",
            (Some(other), ..) if other.instance_id() == self.base().instance_id() => {
                "a point cannot link to itself"
            }
            (_, None, _) => "kind must be &\"move\" or &\"jump\"",
            (.., None) => "direction must be finite and not zero",
            (Some(other), Some(kind), Some(_)) => {
                let link = Link {
                    to: other.instance_id().to_core(),
                    direction: direction.to_core(),
                    kind,
                    two_way,
                };
                if self.add_link(link) { return } else { "a point has at most 64 links" }
            }
        };
        godot_warn!(
            "ClimbPoint3D \"{}\": link_to() made no link: {problem}.",
            self.base().get_name()
        );
    }

    /// Removes this point's links to `other`. One that `other` has to this point stays.
    #[func]
    fn unlink(&mut self, other: Passed<ClimbPoint3D>) {
        let id = other.id().map(ToCore::to_core);
        self.links.retain(|link| Some(link.to) != id);
        self.links_changed();
    }

    /// The enabled points that one link leads to from here, counting the way back along two-way links.
    #[func]
    fn get_neighbours(&self) -> Array<Gd<ClimbPoint3D>> {
        points_of(self.ask(|network, id| network.ways_from(id).map(|link| link.to).collect()))
    }

    /// The [member TraversalBody3D.climb_direction] that leads to `neighbour`, or zero if no link does.
    #[func]
    fn get_direction_to(&self, neighbour: Passed<ClimbPoint3D>) -> Vector2 {
        let to = neighbour.id().map(ToCore::to_core);
        let link = self.ask(|network, id| network.ways_from(id).find(|link| Some(link.to) == to));
        link.map_or(Vector2::ZERO, |link| link.direction.normalize_or_zero().to_engine())
    }

    /// The shortest chain of enabled points to `goal`, with both ends, or an empty array. It does not check that the links are clear.
    #[func]
    fn find_route_to(&self, goal: Passed<ClimbPoint3D>) -> Array<Gd<ClimbPoint3D>> {
        let to = goal.id().map(ToCore::to_core);
        points_of(self.ask(|network, id| network.route(id, to?)).unwrap_or_default())
    }

    /// Sets [member enabled].
    #[func]
    fn set_enabled(&mut self, enabled: bool) {
        self.enabled = enabled;
        self.publish();
    }

    /// Sets [member can_hang].
    #[func]
    fn set_can_hang(&mut self, can_hang: bool) {
        self.can_hang = can_hang;
        self.publish();
    }

    /// Sets [member hold_type].
    #[cfg(feature = "limb-climber")]
    #[func]
    fn set_hold_type(&mut self, hold_type: Option<Gd<ClimbHoldType>>) {
        let redraw = self.base().callable("_redraw");
        if let Some(mut old) = std::mem::replace(&mut self.hold_type, hold_type) {
            old.disconnect("changed", &redraw);
        }
        if let Some(new) = &mut self.hold_type {
            new.connect("changed", &redraw);
        }
        self._redraw();
    }

    /// Sets [member show_hold].
    #[cfg(feature = "limb-climber")]
    #[func]
    fn set_show_hold(&mut self, show_hold: bool) {
        self.show_hold = show_hold;
        self._redraw();
    }

    /// Sets [member hold_color].
    #[cfg(feature = "limb-climber")]
    #[func]
    fn set_hold_color(&mut self, color: Color) {
        self.hold_color = color;
        self._redraw();
    }

    /// Sets [member hold_material].
    #[cfg(feature = "limb-climber")]
    #[func]
    fn set_hold_material(&mut self, material: Option<Gd<godot::classes::Material>>) {
        self.hold_material = material;
        self._redraw();
    }

    /// Sets [member can_mount].
    #[func]
    fn set_can_mount(&mut self, can_mount: bool) {
        self.can_mount = can_mount;
        self.publish();
    }

    /// Sets [member hand_spacing], unless `spacing` is not finite.
    #[func]
    fn set_hand_spacing(&mut self, spacing: f32) {
        self.hand_spacing = if spacing.is_finite() { spacing.max(0.0) } else { self.hand_spacing };
        self.publish();
    }
}

impl ClimbPoint3D {
    /// Puts a question to this point's network. Out of the tree, the answer is the default.
    pub fn ask<T: Default>(&self, question: impl FnOnce(&Network, GripId) -> T) -> T {
        let id = self.base().instance_id().to_core();
        self.space
            .and_then(|space| networks::read(space, |network| question(network, id)))
            .unwrap_or_default()
    }

    fn add_link(&mut self, link: Link) -> bool {
        self.links.retain(|old| old.to != link.to);
        let has_room = self.links.len() < MAX_LINKS;
        self.links.extend(has_room.then_some(link));
        self.links_changed();
        has_room
    }

    fn links_changed(&mut self) {
        self.publish();
        self.base_mut().notify_property_list_changed();
    }
}

fn points_of(ids: Vec<GripId>) -> Array<Gd<ClimbPoint3D>> {
    ids.into_iter().filter_map(ToEngine::to_engine).collect()
}

// After the class, because their methods add to those above.
#[cfg(feature = "limb-climber")]
mod hold;
mod linking;

impl crate::convert::ToEngine for GripId {
    type Engine = Option<Gd<ClimbPoint3D>>;
    fn to_engine(self) -> Self::Engine {
        crate::convert::instance(self.0)
    }
}
