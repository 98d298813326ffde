//! The GDExtension: Godot's nodes and physics server on one side, `traversal_core` on the other.

// The body's properties are made one setting at a time.
#![recursion_limit = "512"]

mod agent;
mod animator;
mod body;
#[cfg(feature = "limb-climber")]
mod bouldering;
mod camera;
mod camera_preset;
mod climb_point;
mod climb_rail;
mod collider;
mod convert;
mod debug_draw;
mod editor;
mod exceptions;
mod lines;
mod link_drawing;
mod manifest;
mod monitors;
mod motor;
mod navigation;
mod networks;
mod node_names;
mod node_refs;
mod plan;
mod script_move;
mod space;
mod survey;

use godot::prelude::*;

struct Traversal;

// SAFETY: the macro only exports the entry point that the .gdextension file names.
#[gdextension]
unsafe impl ExtensionLibrary for Traversal {
    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            monitors::remove();
        }
    }
}
