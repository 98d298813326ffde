//! The GDExtension: Godot's nodes and physics server on one side, `traversal_core` on the other.

// The body's properties are made one setting at a time.
#![recursion_limit = "512"]

mod convert;
mod draw;
mod editor;
mod nodes;
mod physics;

use godot::prelude::*;

struct Traversal;

// SAFETY: the macro only exports the entry point that the .gdextension file names.
#[gdextension]
unsafe impl ExtensionLibrary for Traversal {
    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            physics::monitors::remove();
        }
    }
}
