//! The GDExtension: Godot's nodes and physics server on one side, `traversal_core` on the other.

// The body's properties are made one setting at a time.
#![recursion_limit = "512"]

mod convert;
mod draw;
mod editor;
mod nodes;
mod physics;

use godot::prelude::*;
use nodes::script_move::clip_class;

struct Traversal;

// SAFETY: the macro only exports the entry point that the .gdextension file names.
#[gdextension]
unsafe impl ExtensionLibrary for Traversal {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Scene => clip_class::register(),
            InitStage::Editor => clip_class::register_help(),
            _ => {}
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            clip_class::unregister();
            physics::monitors::remove();
        }
    }
}
