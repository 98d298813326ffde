//! Turns a survey's climbs into NavigationLink3D nodes, for a game's own AI.

use godot::classes::NavigationLink3D;
use godot::prelude::*;
use traversal_nav::bake::Finding;

use crate::convert::ToEngine;
use crate::nodes::navigation::link::{KIND, NEEDS_JUMP};

/// Gives how many it has added.
pub fn replace(parent: &mut Gd<Node3D>, findings: &[Finding]) -> usize {
    let is_ours = |child: &Gd<Node>| {
        child.is_class("NavigationLink3D") && child.has_meta(KIND) && child.has_meta(NEEDS_JUMP)
    };
    parent.get_children().iter_shared().filter(is_ours).for_each(|mut link| link.queue_free());
    findings.iter().filter_map(|finding| add(parent, finding)).count()
}

fn add(parent: &mut Gd<Node3D>, finding: &Finding) -> Option<()> {
    let landing = finding.landing?;
    let mut link = NavigationLink3D::new_alloc();
    link.set_bidirectional(false);
    link.set_meta(KIND, &StringName::from(&finding.name).to_variant());
    link.set_meta(NEEDS_JUMP, &finding.needs_jump.to_variant());
    parent.add_child(&link);
    link.set_owner(parent.get_owner().as_ref());
    link.set_global_start_position(finding.start.to_engine());
    link.set_global_end_position(landing.to_engine());
    Some(())
}
