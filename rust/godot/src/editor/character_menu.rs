//! The toolbar's Make Character. `editor/make_character.gd` in the addon does the work.

use godot::classes::{EditorInterface, EditorUndoRedoManager, GDScript, MenuButton};
use godot::prelude::*;

use super::selected;
use crate::nodes::manifest;

/// In the order of the script's `Kind`.
const KINDS: [&str; 3] = ["Third-Person Player", "First-Person Player", "NPC"];

pub fn new(on_choice: &Callable) -> Gd<MenuButton> {
    let mut menu = MenuButton::new_alloc();
    menu.set_text("Make Character");
    menu.set_tooltip_text(
        "Turn the selected CharacterBody3D or humanoid model into a Traversal player or NPC.",
    );
    menu.hide();
    if let Some(mut popup) = menu.get_popup() {
        KINDS.into_iter().for_each(|kind| popup.add_item(kind));
        popup.connect("id_pressed", on_choice);
    }
    menu
}

pub fn is_offered() -> bool {
    subject().is_some_and(|(node, mut script)| script.call("suits", vslice![node]).booleanize())
}

fn subject() -> Option<(Gd<Node3D>, Gd<GDScript>)> {
    let [node] = selected().try_into().ok()?;
    let path = manifest::path()?.get_base_dir().path_join("editor/make_character.gd");
    Some((node, try_load(&path).ok()?))
}

pub fn make(kind: i64, history: &Gd<EditorUndoRedoManager>) -> Option<()> {
    let (node, mut script) = subject()?;
    let made = script.instantiate(&[]).call("make", vslice![node, kind, *history]);
    let body: Gd<Node> = made.try_to().ok()?;
    let mut selection = EditorInterface::singleton().get_selection()?;
    selection.clear();
    selection.add_node(&body);
    Some(())
}
