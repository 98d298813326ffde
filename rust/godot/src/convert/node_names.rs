//! Names a node in a saved state, so that another process finds it again.
//!
//! The name is the node's path. But Godot's automatic names, such as `@StaticBody3D@12`, differ from
//! run to run. So such a step is written as `@StaticBody3D@3of5`, for the fourth of five children,
//! and the path is followed by a colon and the node's global position.

use glam::Vec3;
use godot::prelude::*;

use crate::convert::ToCore;

/// Metres within which a node is where it was saved.
const SAME_PLACE: f32 = 0.02;

/// Metres that a node may have moved and still be known, when its siblings have changed.
const MAX_SHIFT: f32 = 1.0;

/// `None` for a node that is outside the tree.
pub fn name_of(from: &Node, node: &Gd<Node>) -> Option<String> {
    let path = node.is_inside_tree().then(|| from.get_path_to(node).to_string())?;
    // The path ends in the node, so each step back along it is a parent.
    let nodes = std::iter::successors(Some(node.clone()), |node| node.get_parent());
    let depth = path.split('/').filter(|step| *step != "..").count();
    if !path.contains('@') && !nodes.clone().take(depth).any(|node| seems_copied(&node)) {
        return Some(path);
    }
    let mut steps: Vec<String> = path.split('/').map(String::from).collect();
    for (step, node) in steps.iter_mut().rev().zip(nodes) {
        if let Some((prefix, _)) = split_automatic(step) {
            let siblings = node.get_parent()?.get_child_count_ex().include_internal(true).done();
            *step = format!(
                "{prefix}{}of{siblings}",
                node.get_index_ex().include_internal(true).done()
            );
        }
    }
    let Vec3 { x, y, z } = place_of(node);
    Some(format!("{}:{x:.2},{y:.2},{z:.2}", steps.join("/")))
}

pub fn find(from: &Gd<Node>, name: &str) -> Option<Gd<Node>> {
    // Godot logs an error for this, which no node's name has.
    if name.contains('\0') {
        return None;
    }
    let Some((path, place)) = name.split_once(':') else { return from.get_node_or_null(name) };
    let numbers: Vec<f32> = place.split(',').map(|it| it.parse().ok()).collect::<Option<_>>()?;
    let place = Vec3::from_array(numbers.try_into().ok()?);
    let shift = |node: &Gd<Node>| place_of(node).distance(place);

    let in_order = path.split('/').try_fold(from.clone(), |node, step| child_in_order(&node, step));
    if in_order.as_ref().is_some_and(|node| shift(node) <= SAME_PLACE) {
        return in_order;
    }
    // Either it has moved, or the level was built in another order.
    let nearest = all_like(from, path).into_iter().min_by(|a, b| shift(a).total_cmp(&shift(b)));
    let within = |metres: f32| nearest.clone().filter(|node| shift(node) <= metres);
    within(SAME_PLACE).or(in_order).or_else(|| within(MAX_SHIFT))
}

/// Whether a later sibling is of the same class and has an automatic name. The first of several
/// copies keeps the name. Only two siblings are looked at, since a level may have thousands.
fn seems_copied(node: &Gd<Node>) -> bool {
    let Some(parent) = node.get_parent() else { return false };
    let (next, last) = (
        node.get_index_ex().include_internal(true).done() + 1,
        parent.get_child_count_ex().include_internal(true).done() - 1,
    );
    let later = [next, last].into_iter().filter(|_| next <= last);
    let prefix = format!("@{}@", node.get_class());
    later
        .filter_map(|index| parent.get_child_ex(index).include_internal(true).done())
        .any(|sibling| sibling.get_name().begins_with(&prefix))
}

/// `@StaticBody3D@12` gives `@StaticBody3D@` and `12`.
fn split_automatic(name: &str) -> Option<(&str, &str)> {
    name.starts_with('@').then(|| Some(name.split_at(name.rfind('@')? + 1)))?
}

/// The child that `step` counts to, if `parent` has as many as it had.
fn child_in_order(parent: &Gd<Node>, step: &str) -> Option<Gd<Node>> {
    let Some((prefix, order)) = split_automatic(step) else { return parent.get_node_or_null(step) };
    let (index, count) = order.split_once("of")?;
    let (index, count): (i32, i32) = (index.parse().ok()?, count.parse().ok()?);
    if count != parent.get_child_count_ex().include_internal(true).done()
        || !(0..count).contains(&index)
    {
        return None;
    }
    let child = parent.get_child_ex(index).include_internal(true).done()?;
    child.get_name().begins_with(prefix).then_some(child)
}

/// Every node that `path` leads to, if any sibling of the same class may stand for a step.
fn all_like(from: &Gd<Node>, path: &str) -> Vec<Gd<Node>> {
    let mut nodes = vec![from.clone()];
    for step in path.split('/') {
        let mut next = Vec::new();
        for node in &nodes {
            let named = node.get_node_or_null(step).filter(|_| !step.starts_with('@'));
            let class = split_automatic(step).map(|(prefix, _)| prefix.trim_matches('@').into());
            match class.or(named.as_ref().filter(|_| step != "..").map(|it| it.get_class())) {
                Some(class) => {
                    let children = node.get_children_ex().include_internal(true).done();
                    next.extend(children.iter_shared().filter(|it| it.get_class() == class));
                }
                None => next.extend(named),
            }
        }
        // Or a path that goes down and up again would multiply them.
        next.dedup();
        nodes = next;
    }
    nodes
}

fn place_of(node: &Gd<Node>) -> Vec3 {
    let node = node.clone().try_cast::<Node3D>();
    node.map_or(Vec3::ZERO, |node| node.get_global_position().to_core())
}
