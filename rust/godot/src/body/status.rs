//! What the getters report. It stays readable while a call has the runtime.

use glam::Vec3;
use godot::prelude::*;
use traversal_core::{Body, Intent, Memory, Report, StateName, Tuning};

pub(crate) struct Status {
    pub report: Report,
    /// In the body's space.
    pub eye: Vector3,
    /// Above the feet.
    pub eye_height: f32,
    /// How many landings there have been, and the impact speed of the last.
    pub landing: (u32, f32),
    pub ticks: u64,
    most_ticks: u64,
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
            most_ticks: 0,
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
        self.report.state = body.state();
        self.report.cancellable |= matches!(body.state(), StateName::Named(_));
        self.count(body.ticks());
    }

    fn count(&mut self, ticks: u64) {
        if ticks != self.ticks {
            self.ticks = ticks;
            self.replaying = self.ticks <= self.most_ticks;
            self.most_ticks = self.most_ticks.max(self.ticks);
        }
    }
}
