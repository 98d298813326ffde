//! What the getters report. It stays readable while a call has the runtime.

use glam::Vec3;
use godot::classes::Engine;
use godot::prelude::*;
use traversal_core::{Body, Intent, Memory, Report, Tuning};

/// Seconds by which a replay may be behind after the frame of its load.
const MAX_LAG: f32 = 0.25;

pub(crate) struct Status {
    pub report: Report,
    /// In the body's space.
    pub eye: Vector3,
    /// Above the feet.
    pub eye_height: f32,
    /// How many landings there have been, and the impact speed of the last.
    pub landing: (u32, f32),
    pub ticks: u64,
    /// The `LimbClimber3D` that last took the body over.
    #[cfg(feature = "limb-climber")]
    pub leader: Option<InstanceId>,
    most_ticks: u64,
    loaded_in_frame: u64,
    pub replaying: bool,
}

impl Default for Status {
    fn default() -> Self {
        let eye_height = Tuning::DEFAULT.eye_height(false);
        Self {
            report: Memory::default().report(&Tuning::DEFAULT, &Intent::default(), Vec3::ZERO),
            eye: Vector3::UP * eye_height,
            eye_height,
            landing: (0, 0.0),
            ticks: 0,
            #[cfg(feature = "limb-climber")]
            leader: None,
            most_ticks: 0,
            loaded_in_frame: 0,
            replaying: false,
        }
    }
}

impl Status {
    pub(super) fn follow(
        &mut self,
        memory: &Memory,
        tuning: &Tuning,
        intent: &Intent,
        velocity: Vec3,
    ) {
        self.report = memory.report(tuning, intent, velocity);
        self.count(memory.ticks());
    }

    /// What a move's script should see of a call that has not returned.
    pub(crate) fn preview(&mut self, body: &Body) {
        // A move that has started in this call is in no report yet.
        self.report.cancellable |= body.state() != self.report.state;
        (self.report.state, self.report.traits) = (body.state(), body.traits());
        self.report.crouching = body.is_crouching();
        self.count(body.ticks());
    }

    /// Has `replaying` tell of the tick that is about to run.
    pub(super) fn foresee_tick(&mut self) {
        let next = self.ticks + 1;
        self.replaying = next <= self.most_ticks && !self.is_left_behind(next);
    }

    /// For a replay whose ticks may be counted otherwise than the body's were.
    pub(super) fn set_replaying(&mut self, replaying: bool) {
        self.replaying = replaying;
        self.most_ticks = if replaying { u64::MAX } else { self.ticks };
    }

    /// Before the loaded ticks are counted.
    pub(super) fn note_load(&mut self) {
        self.loaded_in_frame = Engine::singleton().get_physics_frames();
    }

    /// A rollback catches up at once. A body that is still far behind in a later frame has had an
    /// old save loaded, and lives on from there.
    fn is_left_behind(&self, ticks: u64) -> bool {
        let engine = Engine::singleton();
        let behind =
            (self.most_ticks - ticks) as f32 / engine.get_physics_ticks_per_second() as f32;
        behind > MAX_LAG && engine.get_physics_frames() != self.loaded_in_frame
    }

    fn count(&mut self, ticks: u64) {
        if ticks != self.ticks {
            self.ticks = ticks;
            if self.ticks <= self.most_ticks && self.is_left_behind(ticks) {
                self.most_ticks = self.ticks.saturating_sub(1);
            }
            self.replaying = self.ticks <= self.most_ticks;
            self.most_ticks = self.most_ticks.max(self.ticks);
        }
    }
}
