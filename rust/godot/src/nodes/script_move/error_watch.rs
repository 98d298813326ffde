//! Notices script errors. A typed GDScript function that fails returns false like any other, so
//! only the log tells.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use godot::classes::{ClassDb, GDScript, Os, Script};
use godot::prelude::*;

/// Logger is newer than the interface that the library is built for, so only a script can extend it.
const SOURCE: &str = "extends Logger
var count: int = 0
var by_file: Dictionary = {}
func _log_error(
	_function: String, file: String, _line: int, _code: String, _rationale: String,
	_editor_notify: bool, type: int, _backtraces: Array[ScriptBacktrace]
) -> void:
	if type == ERROR_TYPE_SCRIPT and OS.get_thread_caller_id() == OS.get_main_thread_id():
		count += 1
		by_file[file] = by_file.get(file, 0) + 1
";

thread_local!(static SHARED: RefCell<Weak<ErrorWatch>> = const { RefCell::new(Weak::new()) });

/// Watches until the last move that has it leaves the tree. Godot keeps the logger alive.
pub struct ErrorWatch(InstanceId);

impl ErrorWatch {
    /// `None` before Godot 4.5.
    pub fn shared() -> Option<Arc<Self>> {
        SHARED.with_borrow(Weak::upgrade).or_else(|| {
            let watch = Arc::new(Self::add()?);
            SHARED.set(Arc::downgrade(&watch));
            Some(watch)
        })
    }

    /// The errors so far in `script` and those that it extends. An error in a signal's handler is
    /// not the move's. A script with no file of its own cannot be told from others, and gets them all.
    pub fn count_in(&self, script: Option<&Gd<Script>>) -> i64 {
        let Some(logger) = self.logger() else { return 0 };
        let all = logger.get("count").try_to().unwrap_or(0);
        if all == 0 {
            return 0;
        }
        let by_file: VarDictionary = logger.get("by_file").try_to().unwrap_or_default();
        let scripts = std::iter::successors(script.cloned(), |script| script.get_base_script());
        let count_of = |path: GString| match path.is_empty() {
            true => all,
            false => by_file.get_or_nil(&path).try_to().unwrap_or(0),
        };
        scripts.map(|script| count_of(script.get_path())).sum()
    }

    fn add() -> Option<Self> {
        if !ClassDb::singleton().class_exists("Logger") {
            return None;
        }
        let mut script = GDScript::new_gd();
        script.set_source_code(SOURCE);
        script.reload();
        let logger = script.try_instantiate(&[]).ok()?;
        Os::singleton().try_call("add_logger", std::slice::from_ref(&logger)).ok()?;
        logger.object_id().map(Self)
    }

    fn logger(&self) -> Option<Gd<RefCounted>> {
        Gd::try_from_instance_id(self.0).ok()
    }
}

impl Drop for ErrorWatch {
    fn drop(&mut self) {
        if let Some(logger) = self.logger() {
            Os::singleton().call("remove_logger", &[logger.to_variant()]);
        }
    }
}
