//! Keeps the editor from crashing when the addon's folder is moved or deleted.
//!
//! Its next scan of the files would start this library a second time from the new place, and then
//! unload it while the editor still has its objects. So that scan waits until the editor restarts.

use godot::classes::file_access::ModeFlags;
use godot::classes::node::ProcessMode;
use godot::classes::{AcceptDialog, EditorInterface, EditorPlugin, FileAccess, IEditorPlugin};
use godot::prelude::*;

const MESSAGE: &str = "Traversal's folder has been moved or deleted.\nGodot has to restart before it can go on reading the project's files.";

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct TraversalMoveGuard {
    manifest: Option<GString>,
    /// While the manifest is missing.
    dialog: Option<Gd<AcceptDialog>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for TraversalMoveGuard {
    fn enter_tree(&mut self) {
        // Ahead of the scanner, which acts on what it has found in its own frame.
        self.base_mut().set_process_priority(-1);
    }

    fn process(&mut self, _delta: f64) {
        self.manifest = self.manifest.take().or_else(crate::nodes::manifest::path);
        let is_missing = self.manifest.as_ref().is_some_and(|it| !FileAccess::file_exists(it));
        if is_missing == self.dialog.is_some() {
            return;
        }
        if let Some(mut scanner) = EditorInterface::singleton().get_resource_filesystem() {
            scanner.set_process_mode(if is_missing {
                ProcessMode::DISABLED
            } else {
                ProcessMode::INHERIT
            });
        }
        match self.dialog.take() {
            Some(mut dialog) => dialog.queue_free(),
            None => self.dialog = Some(self.ask_to_restart()),
        }
    }

    /// Or the next start would log an error for the old path.
    fn exit_tree(&mut self) {
        let (Some(manifest), Some(_)) = (&self.manifest, &self.dialog) else { return };
        let Some(paths) = EditorInterface::singleton().get_editor_paths() else { return };
        let list = paths.get_project_settings_dir().get_base_dir().path_join("extension_list.cfg");
        let others = FileAccess::get_file_as_string(&list).replace(&format!("{manifest}\n"), "");
        FileAccess::open(&list, ModeFlags::WRITE).map(|mut file| file.store_string(&others));
    }
}

impl TraversalMoveGuard {
    fn ask_to_restart(&mut self) -> Gd<AcceptDialog> {
        let mut dialog = AcceptDialog::new_alloc();
        dialog.set_text(MESSAGE);
        dialog.set_ok_button_text("Save & Restart");
        // Another dialog, such as the move's own progress, may still be open.
        dialog.set_exclusive(false);
        dialog.connect("confirmed", &EditorInterface::singleton().callable("restart_editor"));
        self.base_mut().add_child(&dialog);
        dialog.popup_centered();
        godot_warn!("{MESSAGE}");
        dialog
    }
}
