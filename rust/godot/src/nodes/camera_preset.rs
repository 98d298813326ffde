use godot::classes::Curve;
use godot::prelude::*;
use traversal_core::camera::{Effect, Preset};

use crate::convert::{ToCore, sample};

/// What a [TraversalCamera3D] does in one state.
///
/// Each amount is multiplied by its curve, which runs over the state's progress, or over [member duration] in a state that has none. With no curve, the amount holds for the whole state.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct TraversalCameraPreset {
    /// Seconds in which the camera gets nine tenths of the way to this preset. Longer also softens its curves.
    #[export(range = (0.02, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.2)]
    blend_time: f32,
    /// Seconds over which the curves run in a state with no known end, and after a landing.
    #[export(range = (0.05, 3.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.4)]
    duration: f32,

    /// Degrees added to the field of view.
    #[export_group(name = "Effects")]
    #[export(range = (-30.0, 30.0, 0.1, suffix = "°"))]
    fov: f32,
    /// Scales [member fov] over time.
    #[export]
    fov_curve: Option<Gd<Curve>>,
    /// Degrees that the head tilts to the left.
    #[export(range = (-30.0, 30.0, 0.1, suffix = "°"))]
    roll: f32,
    /// Scales [member roll] over time.
    #[export]
    roll_curve: Option<Gd<Curve>>,
    /// Degrees that the head tips up.
    #[export(range = (-30.0, 30.0, 0.1, suffix = "°"))]
    pitch: f32,
    /// Scales [member pitch] over time.
    #[export]
    pitch_curve: Option<Gd<Curve>>,
    /// Metres that the head moves right, up and back. It never leaves the capsule.
    #[export]
    offset: Vector3,
    /// Scales [member offset] over time.
    #[export]
    offset_curve: Option<Gd<Curve>>,

    /// Metres that the head dips at each footstep, at a walk or faster.
    #[export_group(name = "Head Bob", prefix = "bob_")]
    #[export(range = (0.0, 0.2, 0.001, suffix = "m"))]
    bob_vertical: f32,
    /// Metres that the head sways to each side, at a walk or faster.
    #[export(range = (0.0, 0.2, 0.001, suffix = "m"))]
    bob_sideways: f32,
}

impl TraversalCameraPreset {
    /// For a body that goes at `speed`.
    pub fn to_core(&self, speed: f32, walk_speed: f32) -> Preset<impl Fn(f32) -> Effect> {
        let effect = move |progress| {
            self.effect(progress).with_bob(self.bob_sideways, self.bob_vertical, speed, walk_speed)
        };
        Preset { duration: self.duration, blend_time: self.blend_time, effect }
    }

    fn effect(&self, progress: f32) -> Effect {
        let scale =
            |curve: &Option<Gd<Curve>>| curve.as_ref().map_or(1.0, |it| sample(it, progress));
        Effect::new(
            self.offset.to_core() * scale(&self.offset_curve),
            self.pitch.to_radians() * scale(&self.pitch_curve),
            self.roll.to_radians() * scale(&self.roll_curve),
            self.fov.to_radians() * scale(&self.fov_curve),
        )
    }
}
