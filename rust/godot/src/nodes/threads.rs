//! How many threads long work may use.

use godot::classes::{Os, ProjectSettings};
use godot::prelude::*;

/// A project sets it to false, to run as a web export without threads does.
const SETTING: &str = "traversal/use_threads";

/// With 0, the work is done a little in each physics frame.
pub fn count() -> usize {
    let settings = ProjectSettings::singleton();
    let is_allowed =
        !settings.has_setting(SETTING) || settings.get_setting_with_override(SETTING).booleanize();
    // A browser starts a thread only once the main one is idle, so waiting for one there never ends.
    if is_allowed && !Os::singleton().has_feature("web") {
        std::thread::available_parallelism().map_or(1, usize::from)
    } else {
        0
    }
}
