//! Gives a problem new holds.

use glam::Affine3A;
use godot::classes::EditorInterface;
use godot::init::is_editor_hint;
use godot::prelude::*;
use traversal_limbs::setter::Route;

use super::{BoulderProblem3D, ClimbHoldType};
use crate::convert::ToEngine;
use crate::nodes::climb_point::ClimbPoint3D;

/// The properties that name a problem's holds.
pub const ROLES: [&str; 5] = ["left_hand", "right_hand", "left_foot", "right_foot", "finish"];

/// The metadata of a hold that the generator may replace. It has the hold's name, which a copy's is not.
const GENERATED: &str = "generated";

/// A hold that is drawn, and is only for a limb climber. `pose` is in the world.
pub fn new_hold(parent: &Node3D, kind: &Gd<ClimbHoldType>, pose: Affine3A) -> Gd<ClimbPoint3D> {
    let mut hold = ClimbPoint3D::new_alloc();
    hold.set_name(
        &Some(kind.get_name()).filter(|it| !it.is_empty()).unwrap_or("Hold".into()).to_string(),
    );
    hold.set("can_hang", &false.to_variant());
    hold.set("hold_type", &kind.to_variant());
    hold.set("show_hold", &true.to_variant());
    hold.set_transform(parent.get_global_transform().affine_inverse() * pose.to_engine());
    hold
}

/// In place of the holds that the generator gave it before.
pub fn apply(mut problem: Gd<BoulderProblem3D>, route: &Route) {
    let is_generated = |it: &Gd<Node>| {
        it.has_meta(GENERATED) && it.get_meta(GENERATED) == it.get_name().to_variant()
    };
    let old = Vec::from_iter(problem.get_children().iter_shared().filter(is_generated));
    let types = problem.bind().types();
    let holds = route
        .holds
        .iter()
        .map(|(hold, kind)| Some(new_hold(&problem, types.get(*kind)?, hold.pose)));
    let holds = Vec::from_iter(holds);
    let named = route.start.into_iter().chain([Some(route.finish)]);
    let named = named.map(|hold| hold.and_then(|it| holds[it.0 as usize].clone()).to_variant());
    let values =
        Vec::from_iter(ROLES.into_iter().zip(named).chain([("best_moves", 0.to_variant())]));
    let new = Vec::from_iter(holds.into_iter().flatten());

    if is_editor_hint() {
        apply_with_undo(&problem, &old, &new, &values);
    } else {
        for mut hold in old {
            problem.remove_child(&hold);
            hold.queue_free();
        }
        let owner = problem.get_owner().unwrap_or_else(|| problem.clone().upcast());
        for mut hold in new.iter().cloned() {
            problem.add_child_ex(&hold).force_readable_name(true).done();
            hold.set_owner(&owner);
        }
        values.iter().for_each(|(property, value)| problem.set(*property, value));
    }
    for mut hold in new {
        let name = hold.get_name().to_variant();
        hold.set_meta(GENERATED, &name);
    }
}

/// Removes `old`, adds `new` and sets `values`, as one step in the editor's history.
pub fn apply_with_undo(
    problem: &Gd<BoulderProblem3D>,
    old: &[Gd<Node>],
    new: &[Gd<ClimbPoint3D>],
    values: &[(&str, Variant)],
) {
    let editor = EditorInterface::singleton();
    let (Some(mut history), scene) =
        (editor.get_editor_undo_redo(), editor.get_edited_scene_root())
    else {
        return;
    };
    history.create_action_ex("Place holds").custom_context(problem).done();
    old.iter().for_each(|hold| history.add_do_method(problem, "remove_child", vslice![*hold]));
    for hold in new {
        history.add_do_method(problem, "add_child", vslice![*hold, true]);
        history.add_do_method(hold, "set_owner", vslice![scene]);
        history.add_do_reference(hold);
        history.add_undo_method(problem, "remove_child", vslice![*hold]);
    }
    for hold in old {
        history.add_undo_method(problem, "add_child", vslice![*hold, true]);
        history.add_undo_method(hold, "set_owner", vslice![hold.get_owner()]);
        history.add_undo_reference(hold);
    }
    for (property, value) in values {
        history.add_do_property(problem, *property, value);
        history.add_undo_property(problem, *property, &problem.get(*property));
    }
    history.commit_action();
}
