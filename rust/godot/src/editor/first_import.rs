//! Keeps a project's first headless import from aborting as it exits (godot#111048).
//!
//! On finding a new extension, Godot reloads its help on a thread, and crashes if it quits before
//! that thread ends. Opening a help page makes it wait for the thread.

use godot::classes::{DisplayServer, EditorInterface, EditorPlugin};
use godot::prelude::*;

/// For a plugin that is entering the tree.
pub fn wait_for_help(plugin: &Gd<EditorPlugin>) {
    // The plugin of a known extension enters with the editor, before that is ready.
    let is_new = plugin.get_parent().is_some_and(|editor| editor.is_node_ready());
    // With a window, the editor outlives the thread, and the page would be in the way.
    let is_headless = DisplayServer::singleton().get_name() == "headless";
    if is_new
        && is_headless
        && let Some(mut scripts) = EditorInterface::singleton().get_script_editor()
    {
        scripts.goto_help("class_name:RefCounted");
    }
}
