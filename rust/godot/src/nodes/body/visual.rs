//! Where the body is drawn. Nothing is kept for that until something first asks.

use godot::classes::Engine;
use traversal_core::smoothing::{Drawn, Sample, Smoother};
use traversal_core::{Support, Up};

// Brings in the types that gdext generates beside the class.
use super::*;
use crate::convert::{ToCore, ToEngine};

#[godot_api(secondary)]
impl TraversalBody3D {
    /// The global transform at which the body is drawn in this frame: between its ticks, and eased
    /// over steps and corrections. It is right with physics interpolation on or off. In a physics
    /// frame, it is the last tick's. Put your own camera or model there in `_process`.
    #[func]
    fn get_visual_transform(&self) -> Transform3D {
        let Some((drawn, _)) = self.drawn() else { return self.base().get_transform() };
        let (pose, feet) = (self.base().get_global_transform(), self.feet(self.up()));
        let [x, y, z, w] = drawn.tilt_from(self.up()).to_array();
        let tilt = Basis::from_quaternion(Quaternion::new(x, y, z, w));
        let origin = (drawn.feet + drawn.up * drawn.step_lag).to_engine()
            + tilt * (pose.origin - feet.to_engine());
        Transform3D::new(tilt * pose.basis, origin)
    }

    /// Where the eyes are drawn in this frame, in world space. It goes with [method get_visual_transform].
    #[func]
    fn get_visual_eye_position(&self) -> Vector3 {
        let eye = |(drawn, _): (Drawn, u32)| drawn.feet + drawn.up * drawn.eye_height;
        self.drawn().map_or(self.status.eye, |it| eye(it).to_engine())
    }

    /// [member CharacterBody3D.up_direction] as it is drawn in this frame, for a camera that follows the body round a planet.
    #[func]
    fn get_visual_up(&self) -> Vector3 {
        self.drawn().map_or(self.up().vector(), |(drawn, _)| drawn.up).to_engine()
    }

    /// Sets [member Node3D.global_position], and eases [method get_visual_transform] after it, for a correction of up to 4 metres. Nothing checks that the place is free.
    #[func]
    fn correct_position(&mut self, position: Vector3) {
        if self.accepts("correct_position()", position.is_finite()) && self.in_tree {
            self.smooth(Smoother::follow);
            self.base_mut().set_global_position(position);
            self.smooth(Smoother::correct);
        }
    }
}

impl TraversalBody3D {
    /// For this frame, with [`Smoother::cuts`]. `None` outside the tree.
    pub(crate) fn drawn(&self) -> Option<(Drawn, u32)> {
        let now = self.sample()?;
        let mut smoother = self.smoother.get().unwrap_or_else(|| Smoother::new(now));
        smoother.follow(now);
        self.smoother.set(Some(smoother));
        let interpolates_bases = self.base().get_tree().is_physics_interpolation_enabled();
        Some((smoother.at(frame_fraction(), interpolates_bases), smoother.cuts()))
    }

    /// Tells the smoother what has just happened.
    pub(super) fn smooth(&self, tell: fn(&mut Smoother, Sample)) {
        if let Some(mut smoother) = self.smoother.get() {
            let now = self.sample();
            self.smoother.set(now.map(|now| {
                tell(&mut smoother, now);
                smoother
            }));
        }
    }

    pub(super) fn smooth_tick(&self) {
        let has_frames_between =
            || self.status.replaying || Engine::singleton().is_in_physics_frame();
        if self.smoother.get().is_some() {
            self.smooth(if has_frames_between() { Smoother::follow } else { Smoother::skip_to });
        }
    }

    /// A game that stands still has no frames in which to ease.
    pub(super) fn smooth_load(&self) {
        let is_still = !self.base().can_process() || Engine::singleton().get_time_scale() == 0.0;
        self.smooth(if is_still { Smoother::cut } else { Smoother::load });
    }

    pub(super) fn smooth_frame(&mut self) {
        self.smooth(Smoother::follow);
        let Some(mut smoother) = self.smoother.get() else { return };
        let cuts = smoother.cuts();
        smoother.keep_inside(|offset| self.ask(|body| body.room_for(offset)).unwrap_or(offset));
        // Asking sends the signals that were waiting, and a handler may have teleported the body.
        if self.smoother.get().is_some_and(|it| it.cuts() == cuts) {
            self.smoother.set(Some(smoother));
        }
    }

    pub(super) fn up(&self) -> Up {
        Up::new(self.base().get_up_direction().to_core()).unwrap_or(Up::Y)
    }

    fn sample(&self) -> Option<Sample> {
        let (node, status, report) = (self.base(), &self.status, &self.status.report);
        let feet =
            node.is_inside_tree().then(|| self.feet(self.up())).filter(|it| it.is_finite())?;
        let (step_lag, stride) = (report.step_lag, report.stride);
        // Off a floor, the engine's velocity includes the base's.
        let is_relative = report.traits.support == Support::Floor;
        let velocity = node.get_velocity().to_core() + self.external_velocity.to_core()
            - if is_relative { glam::Vec3::ZERO } else { report.base_velocity };
        Some(Sample {
            actual: Drawn {
                feet,
                step_lag,
                eye_height: status.eye_height,
                stride,
                up: self.up().vector(),
            },
            velocity: if velocity.is_finite() { velocity } else { glam::Vec3::ZERO },
            base_velocity: report.base_velocity,
            ticks: status.ticks,
            frame: Engine::singleton().get_physics_frames(),
            delta: node.get_physics_process_delta_time() as f32,
        })
    }
}

/// How far this frame is from the last tick but one to the last.
pub(crate) fn frame_fraction() -> f32 {
    let engine = Engine::singleton();
    if engine.is_in_physics_frame() {
        1.0
    } else {
        engine.get_physics_interpolation_fraction() as f32
    }
}
