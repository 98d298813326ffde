//! How a designer has marked the level.

use godot::classes::{CharacterBody3D, PhysicsServer3D};
use godot::prelude::*;
use traversal_core::{BodyId, Plan};

use super::loose;
use crate::convert::{ToEngine, node_of};

/// True forbids the plan.
pub type Veto = Box<dyn Fn(&Plan) -> bool>;

#[derive(Default)]
pub struct Markup {
    pub climb_mask: u32,
    pub no_climb_group: StringName,
    pub grapple_mask: u32,
    pub no_grapple_group: StringName,
    pub water_group: StringName,
    pub ladder_group: StringName,
    pub surface_climb_group: StringName,
    pub veto: Option<Veto>,
}

impl Markup {
    pub fn is_climbable(&self, body: BodyId) -> bool {
        let node = node_of(body);
        !node.as_ref().is_some_and(is_character)
            && is_allowed(body, node, self.climb_mask, &self.no_climb_group)
    }

    pub fn is_climbing_surface(&self, body: BodyId) -> bool {
        is_under_group(node_of(body), &self.surface_climb_group)
    }

    pub fn is_hookable(&self, body: BodyId) -> bool {
        is_allowed(body, node_of(body), self.grapple_mask, &self.no_grapple_group)
    }
}

pub fn is_character(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<CharacterBody3D>().is_ok() || loose::is_character(node)
}

/// Whether a body is on a layer of `mask`, with neither its `node` nor an ancestor in `excluded`.
fn is_allowed(body: BodyId, node: Option<Gd<Node>>, mask: u32, excluded: &StringName) -> bool {
    PhysicsServer3D::singleton().body_get_collision_layer(body.to_engine()) & mask != 0
        && !is_under_group(node, excluded)
}

/// Whether `node` or an ancestor is in `group`.
fn is_under_group(node: Option<Gd<Node>>, group: &StringName) -> bool {
    std::iter::successors(node, |node| node.get_parent()).any(|node| node.is_in_group(group))
}
