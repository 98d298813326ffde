//! Lines and labels, for the editor and for debugging.

pub mod debug_draw;
pub mod lines;
pub mod link_drawing;
pub mod tubes;

/// While its children get ready, a node takes no new one.
pub fn takes_children(node: &godot::classes::Node) -> bool {
    !node.is_inside_tree() || node.is_node_ready()
}
