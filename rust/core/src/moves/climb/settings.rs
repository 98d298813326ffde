//! The settings of the search and of a climb's timing.

use crate::tuning::settings;

settings! {
    group "Climbing" {
        /// What starts a climb: [constant TRIGGER_JUMP], [constant TRIGGER_MANUAL] or [constant TRIGGER_AUTOMATIC].
        climb_trigger: Trigger = Trigger::Jump;
        /// The highest edge, above the feet, in metres. A jump adds its own height. At most 25 times [member radius].
        climb_max_height: f32 = 2.3,
            limits(|it| 0.0, it.max_height(), "25 times radius"),
            slider(0.0, 5.0, 0.01, or_greater, suffix = "m");
        /// The furthest face, from the body's axis, in metres. From 1 to 15 times [member radius].
        climb_reach: f32 = 1.0,
            limits(|it| it.radius, it.max_reach(), "1 to 15 times radius"),
            slider(0.1, 3.0, 0.01, or_greater, suffix = "m");
        /// What the reach grows to at [member sprint_speed], in metres. At most 15 times [member radius].
        climb_sprint_reach: f32 = 1.6,
            limits(|it| 0.0, it.max_reach(), "15 times radius"),
            slider(0.1, 3.0, 0.01, or_greater, suffix = "m");
        /// Looking up by more than this takes the highest ledge in place of a vent or a lower ledge. In radians.
        climb_look_up_angle: f32 = 50f32.to_radians(),
            limits(0.0, FRAC_PI_2, "radians"), slider(0.0, 90.0, 1.0, radians_as_degrees);
        /// Whether the body climbs onto tops where it can stand.
        mantle_enabled: bool = true;
        /// Whether the body climbs into places where only a crouch fits.
        crawl_enabled: bool = true;
        /// Whether input catches ledges in the air.
        catch_enabled: bool = true;
        /// Whether a sprint runs up onto a low top, and comes out at the speed that it went in with.
        sprint_mantle_enabled: bool = false;
        /// The highest top that a sprint runs up onto, in metres.
        sprint_mantle_max_height: f32 = 1.3,
            limits(0.0, 100.0), slider(0.0, 3.0, 0.01, or_greater, suffix = "m");
    } markup {
        /// The collision layers that may be climbed. Other layers of [member CollisionObject3D.collision_mask] only block.
        climb_mask: Layers;
        /// A collider is never climbed when it or any of its ancestors is in this group.
        no_climb_group: Group = "no_climb";
    }
    group "Vaulting" {
        /// Whether the body crosses thin tops.
        vault_enabled: bool = true;
        /// The highest top that a sprint vaults with its speed kept, in metres. Thin fences are crossed up to [member climb_max_height].
        vault_max_height: f32 = 1.4,
            limits(0.0, 100.0), slider(0.0, 3.0, 0.01, or_greater, suffix = "m");
        /// The deepest top that a sprint vaults, in metres. A deeper one is mantled.
        vault_max_depth: f32 = 0.9,
            limits(|it| 0.0, it.max_reach(), "15 times radius"),
            slider(0.0, 3.0, 0.01, or_greater, suffix = "m");
        /// How far below the starting feet a vault may land, in metres. A deeper drop refuses with `no_landing`.
        vault_max_drop: f32 = 2.0, limits(0.0, 20.0), slider(0.0, 20.0, 0.01, suffix = "m");
    }
    group "Climb Timing" {
        /// Seconds for a climb up to the hips, before [member climb_time_per_metre] is added.
        climb_step_time: f32 = 0.24,
            limits(0.05, 10.0), slider(0.05, 2.0, 0.01, or_greater, suffix = "s");
        /// Seconds for a climb up to the eyes, before [member climb_time_per_metre] is added.
        climb_box_time: f32 = 0.3,
            limits(0.05, 10.0), slider(0.05, 2.0, 0.01, or_greater, suffix = "s");
        /// Seconds for a climb overhead, before [member climb_time_per_metre] is added.
        climb_wall_time: f32 = 0.4,
            limits(0.05, 10.0), slider(0.05, 2.0, 0.01, or_greater, suffix = "s");
        /// Seconds added for each metre of height.
        climb_time_per_metre: f32 = 0.18,
            limits(0.0, 10.0), slider(0.0, 1.0, 0.01, or_greater, suffix = "s/m");
        /// How many times as long a climb takes when it is caught in the air.
        climb_air_time_scale: f32 = 1.2, limits(0.1, 10.0), slider(0.1, 3.0, 0.01, or_greater);
        /// The share of the rise that is done over the time of a climb. With none, it eases up in the first three quarters.
        climb_rise_curve: Curve = Curve::RISE;
        /// The share of the way forward that is done over the time of a climb. With none, it eases forward in the last 70 %.
        climb_advance_curve: Curve = Curve::ADVANCE;
    }
}
