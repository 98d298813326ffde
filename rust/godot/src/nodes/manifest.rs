//! Where the addon is in the project.

use godot::classes::GDExtensionManager;
use godot::prelude::*;

/// The path that Godot loaded the .gdextension file from.
pub fn path() -> Option<GString> {
    let loaded = GDExtensionManager::singleton().get_loaded_extensions();
    loaded.as_slice().iter().find(|it| it.get_file() == "traversal.gdextension").cloned()
}
