//! `TraversalBody3D`. This file holds its properties.

mod curves;
pub mod editing;
mod events;
mod fitting;
mod lifecycle;
mod run;
mod settings;
mod status;

use godot::classes::{CharacterBody3D, Curve};
use godot::prelude::*;
use traversal_core::{Reason, Tuning};

/// A character that mantles ledges, vaults fences and crawls into vents, in a level with no markup.
///
/// It reads no input: set [member move_direction], [member look_direction] and the `wants_` properties, or use `player.tscn`, which does. It makes its own capsule, with the origin at the feet, or adopts one CollisionShape3D child that has a capsule.
#[derive(GodotClass)]
#[class(tool, init, base = CharacterBody3D)]
pub struct TraversalBody3D {
    /// The capsule's radius, in metres. A gap has to be about 1 cm wider than twice this. An adopted capsule sets it.
    #[export_group(name = "Body")]
    #[export(range = (0.1, 2.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.radius)]
    radius: f32,
    /// The capsule's height, from the feet to the top of the head, in metres. An adopted capsule sets it.
    #[export(range = (0.2, 4.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.standing_height)]
    standing_height: f32,
    /// The crouched capsule's height, and so the lowest vent, in metres. From twice [member radius] to [member standing_height].
    #[export(range = (0.2, 4.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.crouch_height)]
    crouch_height: f32,

    /// Off, your script moves the body and calls [method try_traverse], and the addon moves it only while [method is_traversing].
    #[export_group(name = "Walking")]
    #[export]
    #[init(val = Tuning::DEFAULT.locomotion_enabled)]
    locomotion_enabled: bool,
    /// The speed at full input, in metres per second.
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
    /// Seconds in which a body that is faster than its input asks loses one [member walk_speed], while the input goes its way.
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.momentum_time)]
    momentum_time: f32,
    /// The share of the speed that is left when moving at right angles to the view.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = Tuning::DEFAULT.sideways_speed_scale)]
    sideways_speed_scale: f32,
    /// The share of the speed that is left when moving away from the view.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = Tuning::DEFAULT.backward_speed_scale)]
    backward_speed_scale: f32,
    /// Metres between footsteps at a walk. It paces [signal footstep] and the head bob.
    #[export(range = (0.2, 3.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.footstep_length)]
    footstep_length: f32,
    /// Whether [member wants_sprint] does anything.
    #[export]
    #[init(val = Tuning::DEFAULT.sprint_enabled)]
    sprint_enabled: bool,
    /// The speed of a sprint, in metres per second.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.sprint_speed)]
    sprint_speed: f32,
    /// Whether [member wants_crouch] does anything. The body still crouches where only that fits.
    #[export]
    #[init(val = Tuning::DEFAULT.crouch_enabled)]
    crouch_enabled: bool,
    /// The speed while crouched, in metres per second.
    #[export(range = (0.0, 10.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.crouch_speed)]
    crouch_speed: f32,
    /// Whether the body walks up and down steps. Off, they are climbed.
    #[export]
    #[init(val = Tuning::DEFAULT.step_enabled)]
    step_enabled: bool,
    /// The highest step that is walked up, in metres. Anything higher is a ledge.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.step_height)]
    step_height: f32,
    /// Whether walking into a light RigidBody3D pushes it.
    #[export]
    #[init(val = Tuning::DEFAULT.push_enabled)]
    push_enabled: bool,
    /// The speed at which a weightless body is pushed, in metres per second. The heaviest goes at half of it.
    #[export(range = (0.0, 10.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.push_speed)]
    push_speed: f32,
    /// The heaviest body that is pushed, in kilograms.
    #[export(range = (0.1, 500.0, 0.1, or_greater, suffix = "kg"))]
    #[init(val = Tuning::DEFAULT.push_max_mass)]
    push_max_mass: f32,

    /// Whether [member wants_jump] jumps. It starts climbs either way.
    #[export_group(name = "Jumping")]
    #[export]
    #[init(val = Tuning::DEFAULT.jump_enabled)]
    jump_enabled: bool,
    /// How far the feet rise, in metres. With [member jump_time_to_apex] it sets the body's gravity.
    #[export(range = (0.1, 5.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.jump_height)]
    jump_height: f32,
    /// Seconds from take-off to the top of a jump. Longer feels floaty.
    #[export(range = (0.1, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.jump_time_to_apex)]
    jump_time_to_apex: f32,
    /// Seconds to fall [member jump_height] from the top of a jump. It sets the gravity of every fall.
    #[export(range = (0.1, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.jump_time_to_fall)]
    jump_time_to_fall: f32,
    /// The height of a jump that is let go at once, in metres. At [member jump_height] or more, every jump is whole.
    #[export(range = (0.05, 5.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.jump_min_height)]
    jump_min_height: f32,
    /// Seconds after walking off an edge in which a jump still works.
    #[export(range = (0.0, 0.5, 0.01, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.coyote_time)]
    coyote_time: f32,
    /// Seconds for which a jump press waits for the floor.
    #[export(range = (0.0, 0.5, 0.01, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.jump_buffer_time)]
    jump_buffer_time: f32,
    /// Seconds from rest to full speed in the air. Longer gives less control.
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.air_acceleration_time)]
    air_acceleration_time: f32,
    /// The fastest fall, in metres per second.
    #[export(range = (1.0, 200.0, 0.1, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.max_fall_speed)]
    max_fall_speed: f32,

    /// What starts a climb: [constant TRIGGER_JUMP], [constant TRIGGER_MANUAL] or [constant TRIGGER_AUTOMATIC].
    #[export_group(name = "Climbing")]
    #[export(enum = (Jump = 0, Manual = 1, Automatic = 2))]
    climb_trigger: i32,
    /// The highest edge, above the feet, in metres. A jump adds its own height. At most 25 times [member radius].
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.climb_max_height)]
    climb_max_height: f32,
    /// The furthest face, from the body's axis, in metres. From 1 to 15 times [member radius].
    #[export(range = (0.1, 3.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.climb_reach)]
    climb_reach: f32,
    /// What the reach grows to at [member sprint_speed], in metres. At most 15 times [member radius].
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
    #[init(val = u32::MAX.into())]
    climb_mask: i64,
    /// A collider is never climbed when it or any of its ancestors is in this group.
    #[export]
    #[init(val = "no_climb".into())]
    no_climb_group: StringName,

    /// Whether the body crosses thin tops.
    #[export_group(name = "Vaulting")]
    #[export]
    #[init(val = Tuning::DEFAULT.vault_enabled)]
    vault_enabled: bool,
    /// The highest top that a sprint vaults with its speed kept, in metres. Thin fences are crossed up to [member climb_max_height].
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.vault_max_height)]
    vault_max_height: f32,
    /// The deepest top that a sprint vaults, in metres. A deeper one is mantled.
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.vault_max_depth)]
    vault_max_depth: f32,
    /// How far below the starting feet a vault may land, in metres. A deeper drop refuses with `no_landing`.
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

    /// Whether sideways input, with the view turning the same way, carves a flight round and builds speed.
    #[export_group(name = "Air Strafing")]
    #[export]
    #[init(val = Tuning::DEFAULT.air_strafe_enabled)]
    air_strafe_enabled: bool,
    /// The speed gained for each radian that a strafe turns through, in metres per second.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.air_strafe_gain)]
    air_strafe_gain: f32,
    /// The speed that strafing builds up to, and the most that a jump or vault takes out of a dash, in metres per second.
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.air_max_speed)]
    air_max_speed: f32,

    /// Whether crouching at speed slides.
    #[export_group(name = "Sliding")]
    #[export]
    #[init(val = Tuning::DEFAULT.slide_enabled)]
    slide_enabled: bool,
    /// The speed that a slide needs, in metres per second. Keep it between a walk and a sprint.
    #[export(range = (0.1, 20.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.slide_min_speed)]
    slide_min_speed: f32,
    /// How far a slide goes on level floor, in metres. It starts at twice this over [member slide_duration], or faster if the body already is.
    #[export(range = (0.5, 20.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.slide_distance)]
    slide_distance: f32,
    /// Seconds in which a slide on level floor comes to rest.
    #[export(range = (0.1, 3.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.slide_duration)]
    slide_duration: f32,
    /// The slope on which a slide holds its speed. On a steeper one it gains. In radians.
    #[export(range = (1.0, 90.0, 0.5, radians_as_degrees))]
    #[init(val = Tuning::DEFAULT.slide_downhill_angle)]
    slide_downhill_angle: f32,
    /// The speed that a slope builds up to, in metres per second.
    #[export(range = (0.0, 40.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.slide_max_speed)]
    slide_max_speed: f32,
    /// Seconds after a slide in which the next one only keeps its speed, and gets no push.
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.slide_cooldown)]
    slide_cooldown: f32,

    /// Whether [member wants_dash] does anything.
    #[export_group(name = "Dashing")]
    #[export]
    #[init(val = Tuning::DEFAULT.dash_enabled)]
    dash_enabled: bool,
    /// How far a dash goes, in metres.
    #[export(range = (0.5, 15.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.dash_distance)]
    dash_distance: f32,
    /// Seconds that a dash takes.
    #[export(range = (0.05, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.dash_duration)]
    dash_duration: f32,
    /// Seconds from the end of a dash until the next may start.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.dash_cooldown)]
    dash_cooldown: f32,
    /// Dashes allowed in the air before the body has to stand, swim or climb.
    #[export(range = (0.0, 5.0, 1.0, or_greater))]
    #[init(val = Tuning::DEFAULT.dash_air_limit)]
    dash_air_limit: u32,

    /// Whether a hard landing with forward input carries the body on.
    #[export_group(name = "Landing Assist")]
    #[export]
    #[init(val = Tuning::DEFAULT.landing_assist_enabled)]
    landing_assist_enabled: bool,
    /// The impact from which a landing is hard, in metres per second. The default is a fall of about 1.8 m.
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.landing_hard_speed)]
    landing_hard_speed: f32,
    /// How far the carry takes the body, on top of its own running, in metres.
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.landing_assist_distance)]
    landing_assist_distance: f32,
    /// Seconds that the carry takes.
    #[export(range = (0.05, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.landing_assist_duration)]
    landing_assist_duration: f32,

    /// Whether [member wants_grapple] does anything.
    #[export_group(name = "Zip Hook")]
    #[export]
    #[init(val = Tuning::DEFAULT.grapple_enabled)]
    grapple_enabled: bool,
    /// How far from the eyes the hook reaches, in metres.
    #[export(range = (1.0, 100.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.grapple_range)]
    grapple_range: f32,
    /// The speed of the pull, in metres per second.
    #[export(range = (1.0, 50.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.grapple_speed)]
    grapple_speed: f32,
    /// Seconds from rest to [member grapple_speed].
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.grapple_acceleration_time)]
    grapple_acceleration_time: f32,
    /// The collision layers that the hook holds. Other layers of [member CollisionObject3D.collision_mask] only block it.
    #[export(flags_3d_physics)]
    #[init(val = u32::MAX.into())]
    grapple_mask: i64,
    /// The hook never holds a collider when it or any of its ancestors is in this group.
    #[export]
    #[init(val = "no_grapple".into())]
    no_grapple_group: StringName,

    /// Whether the body swims in water that is up to its chest.
    #[export_group(name = "Swimming")]
    #[export]
    #[init(val = Tuning::DEFAULT.swim_enabled)]
    swim_enabled: bool,
    /// The speed at full input, in any direction, in metres per second.
    #[export(range = (0.0, 10.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.swim_speed)]
    swim_speed: f32,
    /// How fast a body with no input floats up, in metres per second.
    #[export(range = (0.0, 5.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.swim_float_speed)]
    swim_float_speed: f32,
    /// Seconds in which the water makes up two thirds of any change of speed. Longer makes a dive plunge deeper.
    #[export(range = (0.02, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.swim_acceleration_time)]
    swim_acceleration_time: f32,
    /// An Area3D in this group is water, on any collision layer.
    #[export]
    #[init(val = "water".into())]
    water_group: StringName,

    /// Whether the body hangs at all.
    #[export_group(name = "Hanging")]
    #[export]
    #[init(val = Tuning::DEFAULT.hang_enabled)]
    hang_enabled: bool,
    /// Whether the body also hangs from unmarked ledges that it catches overhead, in place of mantling at once.
    #[export]
    #[init(val = Tuning::DEFAULT.ledge_hang_enabled)]
    ledge_hang_enabled: bool,
    /// The speed hand over hand, along a link or a ledge, in metres per second.
    #[export(range = (0.1, 8.0, 0.1, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.hang_move_speed)]
    hang_move_speed: f32,
    /// The mean speed of a leap along a jump link, in metres per second.
    #[export(range = (0.5, 12.0, 0.1, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.hang_leap_speed)]
    hang_leap_speed: f32,
    /// The speed away from the wall of a jump with no link, in metres per second.
    #[export(range = (0.0, 12.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.hang_push_speed)]
    hang_push_speed: f32,
    /// Whether the node turns to face the wall, and with it round corners.
    #[export]
    #[init(val = Tuning::DEFAULT.hang_turns_body)]
    hang_turns_body: bool,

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
    /// Called with each possible [TraversalPlan]. Return true to forbid it; the search then tries the next.
    #[var]
    #[init(val = Callable::invalid())]
    traversal_veto: Callable,

    /// Out while a call runs, so that a script which re-enters finds the body busy, not borrowed.
    #[init(val = Some(run::Runtime::new(base.to_init_gd())))]
    runtime: Option<Box<run::Runtime>>,
    pub(crate) status: status::Status,
    curves: [curves::Sampled; 2],
    outbox: events::Outbox,
    complaints: settings::Complaints,
    /// Set when the children have changed since the capsule was chosen.
    children_changed: bool,
    in_tree: bool,
    /// How often a limb climber has taken the body over.
    pub(crate) handovers: u64,
    /// Asked for while the runtime was out.
    pending_cancel: Option<Reason>,
    /// What the editor last drew and warned of.
    shown: Option<Result<editing::Outline, String>>,
    /// Made once, since that costs more than asking whether anything listens.
    #[init(val = "before_tick".into())]
    before_tick_name: StringName,
    base: Base<CharacterBody3D>,
}

// After the class, because its signals use a macro that the class defines.
mod api;
mod readouts;
mod saving;
