//! Turns a survey's moves into NavigationLink3D nodes. They are reached by name, because gdext has
//! no bindings for classes that Godot marks experimental.

use godot::classes::ClassDb;
use godot::prelude::*;
use traversal_nav::audit::Finding;

use crate::convert::ToEngine;

const LINK: &str = "NavigationLink3D";

/// A link with both of these is one that a survey made.
const KIND: &str = "kind";
const NEEDS_JUMP: &str = "needs_jump";

/// Gives how many it has added.
pub fn replace(parent: &mut Gd<Node3D>, findings: &[Finding]) -> usize {
    let is_ours = |child: &Gd<Node>| {
        child.is_class(LINK) && child.has_meta(KIND) && child.has_meta(NEEDS_JUMP)
    };
    parent.get_children().iter_shared().filter(is_ours).for_each(|mut link| link.queue_free());
    findings.iter().filter_map(|finding| add(parent, finding)).count()
}

fn add(parent: &mut Gd<Node3D>, finding: &Finding) -> Option<()> {
    let (kind, landing) = finding.outcome.ok()?;
    let mut link = ClassDb::singleton().instantiate(LINK).try_to::<Gd<Node3D>>().ok()?;
    link.set("bidirectional", &false.to_variant());
    link.set_meta(KIND, &StringName::from(kind.name()).to_variant());
    link.set_meta(NEEDS_JUMP, &finding.needs_jump.to_variant());
    parent.add_child(&link);
    link.set_owner(parent.get_owner().as_ref());
    link.call("set_global_start_position", vslice![finding.start.to_engine()]);
    link.call("set_global_end_position", vslice![landing.to_engine()]);
    Some(())
}
