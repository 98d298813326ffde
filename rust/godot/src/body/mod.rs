//! `TraversalBody3D`. This file holds its properties.

mod events;
mod lifecycle;
mod run;
mod settings;

use godot::classes::{CharacterBody3D, Curve};
use godot::prelude::*;
use traversal_core::Tuning;

/// A character that mantles ledges, vaults fences and crawls into vents, in a level with no markup.
///
/// It reads no input: set [member move_direction], [member look_direction] and the `wants_` properties, or use `player.tscn`, which does. It makes its own capsule, with the origin at the feet, or adopts one CollisionShape3D child that has a capsule.
#[derive(GodotClass)]
#[class(tool, init, base = CharacterBody3D)]
pub struct TraversalBody3D {
    /// The capsule's radius. A gap has to be about 1 cm wider than twice this. An adopted capsule sets it.
    #[export_group(name = "Body")]
    #[export(range = (0.1, 2.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.radius)]
    radius: f32,
    /// The capsule's height, from the feet to the top of the head. An adopted capsule sets it.
    #[export(range = (0.2, 4.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.standing_height)]
    standing_height: f32,
    /// The crouched capsule's height, and so the lowest vent. From twice [member radius] to [member standing_height].
    #[export(range = (0.2, 4.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.crouch_height)]
    crouch_height: f32,

    /// Off, your script moves the body and calls [method try_traverse], and the addon moves it only while [method is_traversing].
    #[export_group(name = "Walking")]
    #[export]
    #[init(val = Tuning::DEFAULT.locomotion_enabled)]
    locomotion_enabled: bool,
    /// The speed at full input.
    #[export(range = (0.0, 15.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.walk_speed)]
    walk_speed: f32,
    /// Seconds from rest to full speed. Longer feels heavy; 0 is instant.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.acceleration_time)]
    acceleration_time: f32,
    /// Seconds from a walk to rest. Longer feels like ice.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.stop_time)]
    stop_time: f32,
    /// Whether [member wants_sprint] does anything.
    #[export]
    #[init(val = Tuning::DEFAULT.sprint_enabled)]
    sprint_enabled: bool,
    /// The speed of a sprint.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.sprint_speed)]
    sprint_speed: f32,
    /// Whether [member wants_crouch] does anything. The body still crouches where only that fits.
    #[export]
    #[init(val = Tuning::DEFAULT.crouch_enabled)]
    crouch_enabled: bool,
    /// The speed while crouched.
    #[export(range = (0.0, 10.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.crouch_speed)]
    crouch_speed: f32,
    /// Whether the body walks up and down steps. Off, they are climbed.
    #[export]
    #[init(val = Tuning::DEFAULT.step_enabled)]
    step_enabled: bool,
    /// The highest step that is walked up. Anything higher is a ledge.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.step_height)]
    step_height: f32,
    /// Whether walking into a light RigidBody3D pushes it.
    #[export]
    #[init(val = Tuning::DEFAULT.push_enabled)]
    push_enabled: bool,
    /// The speed at which a weightless body is pushed. The heaviest goes at half of it.
    #[export(range = (0.0, 10.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.push_speed)]
    push_speed: f32,
    /// The heaviest body that is pushed.
    #[export(range = (0.1, 500.0, 0.1, or_greater, suffix = "kg"))]
    #[init(val = Tuning::DEFAULT.push_max_mass)]
    push_max_mass: f32,

    /// Whether [member wants_jump] jumps. It starts climbs either way.
    #[export_group(name = "Jumping")]
    #[export]
    #[init(val = Tuning::DEFAULT.jump_enabled)]
    jump_enabled: bool,
    /// How far the feet rise. With [member jump_time_to_apex] it sets the body's gravity.
    #[export(range = (0.1, 5.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.jump_height)]
    jump_height: f32,
    /// Seconds from take-off to the top of a jump. Longer feels floaty.
    #[export(range = (0.1, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.jump_time_to_apex)]
    jump_time_to_apex: f32,
    /// Seconds from rest to full speed in the air. Longer gives less control.
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.air_acceleration_time)]
    air_acceleration_time: f32,
    /// The fastest fall.
    #[export(range = (1.0, 200.0, 0.1, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.max_fall_speed)]
    max_fall_speed: f32,

    /// What starts a climb: [constant TRIGGER_JUMP], [constant TRIGGER_MANUAL] or [constant TRIGGER_AUTOMATIC].
    #[export_group(name = "Climbing")]
    #[export(enum = (Jump = 0, Manual = 1, Automatic = 2))]
    climb_trigger: i32,
    /// The highest edge, above the feet. A jump adds its own height. At most 25 times [member radius].
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.climb_max_height)]
    climb_max_height: f32,
    /// The furthest face, from the body's axis. From 1 to 15 times [member radius].
    #[export(range = (0.1, 3.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.climb_reach)]
    climb_reach: f32,
    /// What the reach grows to at [member sprint_speed]. At most 15 times [member radius].
    #[export(range = (0.1, 3.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.climb_sprint_reach)]
    climb_sprint_reach: f32,
    /// Looking up by more than this takes the highest ledge in place of a vent or a lower ledge. In radians.
    #[export(range = (0.0, 90.0, 1.0, radians_as_degrees))]
    #[init(val = Tuning::DEFAULT.climb_look_up_angle)]
    climb_look_up_angle: f32,
    /// Whether the body climbs onto tops where it can stand.
    #[export]
    #[init(val = Tuning::DEFAULT.mantle_enabled)]
    mantle_enabled: bool,
    /// Whether the body climbs into places where only a crouch fits.
    #[export]
    #[init(val = Tuning::DEFAULT.crawl_enabled)]
    crawl_enabled: bool,
    /// Whether input catches ledges in the air.
    #[export]
    #[init(val = Tuning::DEFAULT.catch_enabled)]
    catch_enabled: bool,
    /// The collision layers that may be climbed. Other layers of [member CollisionObject3D.collision_mask] only block.
    #[export(flags_3d_physics)]
    #[init(val = u32::MAX)]
    climb_mask: u32,
    /// A collider is never climbed when it or any of its ancestors is in this group.
    #[export]
    #[init(val = "no_climb".into())]
    no_climb_group: StringName,

    /// Whether the body crosses thin tops.
    #[export_group(name = "Vaulting")]
    #[export]
    #[init(val = Tuning::DEFAULT.vault_enabled)]
    vault_enabled: bool,
    /// The highest top that a sprint vaults with its speed kept. Thin fences are crossed up to [member climb_max_height].
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.vault_max_height)]
    vault_max_height: f32,
    /// The deepest top that a sprint vaults. A deeper one is mantled.
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.vault_max_depth)]
    vault_max_depth: f32,
    /// How far below the starting feet a vault may land. A deeper drop refuses with `no_landing`.
    #[export(range = (0.0, 20.0, 0.01, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.vault_max_drop)]
    vault_max_drop: f32,

    /// Seconds for a climb up to the hips, before [member climb_time_per_metre] is added.
    #[export_group(name = "Climb Timing")]
    #[export(range = (0.05, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.climb_step_time)]
    climb_step_time: f32,
    /// Seconds for a climb up to the eyes, before [member climb_time_per_metre] is added.
    #[export(range = (0.05, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.climb_box_time)]
    climb_box_time: f32,
    /// Seconds for a climb overhead, before [member climb_time_per_metre] is added.
    #[export(range = (0.05, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.climb_wall_time)]
    climb_wall_time: f32,
    /// Seconds added for each metre of height.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s/m"))]
    #[init(val = Tuning::DEFAULT.climb_time_per_metre)]
    climb_time_per_metre: f32,
    /// How many times as long a climb takes when it is caught in the air.
    #[export(range = (0.1, 3.0, 0.01, or_greater))]
    #[init(val = Tuning::DEFAULT.climb_air_time_scale)]
    climb_air_time_scale: f32,
    /// The share of the rise that is done over the time of a climb. With none, it eases up in the first three quarters.
    #[export]
    climb_rise_curve: Option<Gd<Curve>>,
    /// The share of the way forward that is done over the time of a climb. With none, it eases forward in the last 70 %.
    #[export]
    climb_advance_curve: Option<Gd<Curve>>,

    /// Whether the body ticks itself on every physics frame. Off, call [method tick].
    #[export_group(name = "Advanced")]
    #[export]
    #[init(val = true)]
    auto_tick: bool,
    /// Draws the last search: clear queries in green, blocked ones in red, the route in yellow, and the reason for a refusal.
    #[export]
    debug_draw: bool,

    /// Where to walk, in world space, with a length from 0 to 1. Longer is clamped.
    #[var(set)]
    move_direction: Vector3,
    /// Where the character looks, in world space. Zero means the node's -Z.
    #[var(set)]
    look_direction: Vector3,
    /// Held: a press climbs or jumps, and holding it in the air catches ledges.
    #[var]
    wants_jump: bool,
    /// Held: sprints.
    #[var]
    wants_sprint: bool,
    /// Held: crouches. The body stands again when this is off and there is room.
    #[var]
    wants_crouch: bool,
    /// Called with each possible [TraversalPlan]. Return true to forbid it; the search then tries the next.
    #[var]
    #[init(val = Callable::invalid())]
    traversal_veto: Callable,

    /// Out while a call runs, so that a script which re-enters finds the body busy, not borrowed.
    #[init(val = Some(run::Runtime::new(base.to_init_gd())))]
    runtime: Option<Box<run::Runtime>>,
    status: run::Status,
    outbox: events::Outbox,
    complaints: settings::Complaints,
    /// Set when the children have changed since the capsule was chosen.
    children_changed: bool,
    base: Base<CharacterBody3D>,
}

// After the class, because its signals use a macro that the class defines.
mod api;
