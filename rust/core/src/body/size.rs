//! The size of the capsule.

use crate::tuning::settings;

settings! {
    group "Body" {
        /// The capsule's radius, in metres. A gap has to be about 1 cm wider than twice this. An adopted capsule sets it.
        radius: f32 = 0.35, limits(0.05, 5.0), slider(0.1, 2.0, 0.01, or_greater, suffix = "m");
        /// The capsule's height, from the feet to the top of the head, in metres. An adopted capsule sets it.
        standing_height: f32 = 1.8,
            limits(|it| 2.0 * it.radius, it.max_height(), "2 to 25 times radius"),
            slider(0.2, 4.0, 0.01, or_greater, suffix = "m");
        /// The crouched capsule's height, and so the lowest vent, in metres. From twice [member radius] to [member standing_height].
        crouch_height: f32 = 1.0,
            limits(|it| 2.0 * it.radius, it.standing_height, "twice radius, and standing_height"),
            slider(0.2, 4.0, 0.01, or_greater, suffix = "m");
    }
}
