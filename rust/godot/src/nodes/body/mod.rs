//! `TraversalBody3D`. This file holds its fields, after the settings that the core declares.

mod curves;
pub mod editing;
mod events;
mod fitting;
mod lifecycle;
mod online;
mod orders;
mod properties;
mod rewinds;
mod run;
mod scouting;
mod settings;
mod status;
mod turn;

use godot::classes::{CharacterBody3D, Curve, Material};
use godot::prelude::*;
pub(crate) use orders::Order;
use properties::class_with_settings;
use traversal_core::{Button, MoveId, Reason, Tuning};

traversal_core::with_settings!(class_with_settings! {
    /// A character that mantles ledges, vaults fences and crawls into vents, in a level with no markup.
    ///
    /// It reads no input: set [member move_direction], [member look_direction] and the `wants_` properties, or use `player.tscn`, which does. It makes its own capsule, with the origin at the feet, or adopts one CollisionShape3D child that has a capsule.
    #[derive(GodotClass)]
    #[class(tool, init, base = CharacterBody3D)]
    pub struct TraversalBody3D {
        /// Whether the hook's line is drawn.
        #[export_group(name = "Hook's Line")]
        #[export]
        #[var(set)]
        show_line: bool,
        /// The material of that line. With none, it is plain brown.
        #[export]
        line_material: Option<Gd<Material>>,

        /// Set it to call [method fit_to_height], in metres. It is not stored.
        #[export_group(name = "Size")]
        #[export(range = (0.3, 20.0, 0.01, suffix = "m"))]
        #[var(get, set = fit_to_height, usage_flags = [EDITOR])]
        fitted_height: PhantomVar<f32>,

        /// Whether the body ticks itself on every physics frame. Off, call [method tick].
        #[export_group(name = "Advanced")]
        #[export]
        #[init(val = true)]
        auto_tick: bool,
        /// Draws the last search, or the last tick of a move on a wall or a rail: clear queries in green, blocked ones in red, the route in yellow, and the reason for a refusal.
        #[export]
        debug_draw: bool,

        /// Where to walk, in world space, with a length from 0 to 1. Longer is clamped.
        #[var(set)]
        move_direction: Vector3,
        /// Where the character looks, in world space. Zero means the node's -Z.
        #[var(set)]
        look_direction: Vector3,
        /// Where to go while hanging: +X right, +Y up.
        #[var(set)]
        climb_direction: Vector2,
        /// Held: a press climbs or jumps, and holding it in the air catches ledges.
        #[var]
        wants_jump: bool,
        /// Held: sprints.
        #[var]
        wants_sprint: bool,
        /// Held: crouches. The body stands again when this is off and there is room.
        #[var]
        wants_crouch: bool,
        /// Held: a press dashes.
        #[var]
        wants_dash: bool,
        /// Held: a press fires the hook, which pulls until this is let go.
        #[var]
        wants_grapple: bool,
        /// The names of all held buttons: `jump`, `sprint`, `crouch`, `dash` and `grapple`, which are the `wants_` properties, and any for a [TraversalMove]. Record and assign it to replay them. Changing the array in place does nothing.
        #[var(get, set)]
        held_buttons: PhantomVar<PackedStringArray>,
        /// [method save_state] and [method load_state] as a property, for a rollback library that records properties.
        #[var(get, set, usage_flags = [NONE])]
        saved_state: PhantomVar<PackedByteArray>,
        /// The whole intent and the body's facing in a few bytes, for the same. Directions are rounded to 0.005°, so assign it to itself before a tick that will be replayed.
        #[var(get, set, usage_flags = [NONE])]
        packed_intent: PhantomVar<PackedByteArray>,
        /// Called with each possible [TraversalPlan]. Return true to forbid it; the search then tries the next.
        #[var]
        #[init(val = Callable::invalid())]
        traversal_veto: Callable,

        /// Called by [method find_grapple_target], for the direction that the hook would be fired along. Set it if your controls turn [member look_direction] to the aim only as they fire, as the third-person presets do.
        #[var]
        #[init(val = Callable::invalid())]
        grapple_aim_source: Callable,

        /// Out while a call runs, so that a script which re-enters finds the body busy, not borrowed.
        #[init(val = Some(run::Runtime::new(base.to_init_gd())))]
        runtime: Option<Box<run::Runtime>>,
        pub(crate) status: status::Status,
        smoother: std::cell::Cell<Option<traversal_core::smoothing::Smoother>>,
        pub(crate) online: online::Online,
        curves: Vec<curves::Sampled>,
        line_look: Option<Gd<Node>>,
        outbox: events::Outbox,
        complaints: settings::Complaints,
        /// Set when the children have changed since the capsule was chosen.
        children_changed: bool,
        in_tree: bool,
        /// Whether it is a survey's hidden copy of a body, which runs in the editor too.
        pub(crate) is_scout: bool,
        /// The held buttons that have no `wants_` property.
        extra_buttons: Vec<(StringName, Button)>,
        /// The [TraversalMove] children, or `None` once the children have changed.
        script_moves: Option<Vec<MoveId>>,
        backlog: orders::Backlog,
        /// The cameras to redraw when the body jumps between ticks.
        pub(crate) cameras: Vec<InstanceId>,
        /// What the editor last drew and warned of.
        shown: Option<Result<editing::Outline, String>>,
        /// These are made once, since that costs more than using them.
        #[init(val = "motion_mode".into())]
        motion_mode_name: StringName,
        #[init(val = "before_tick".into())]
        before_tick_name: StringName,
        #[init(val = "tick_started".into())]
        tick_started_name: StringName,
        base: Base<CharacterBody3D>,
    }
});

// After the class, because its signals use a macro that the class defines.
mod api;
mod buttons;
mod line;
mod readouts;
mod saving;
mod sizing;
mod traits;
pub mod visual;
