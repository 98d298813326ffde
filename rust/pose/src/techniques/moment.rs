//! All that a technique knows in one tick.

use glam::{Quat, Vec3};
use traversal_core::LimbTarget;

use crate::build::Build;
use crate::cue::{Cue, Style};
use crate::motion::Motion;

#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub build: &'a Build,
    pub cue: &'a Cue<'a>,
    pub style: &'a Style,
    /// The figure's frame, and its unit vectors.
    pub facing: Quat,
    pub up: Vec3,
    pub ahead: Vec3,
    pub right: Vec3,
    /// These are as in [`Motion`].
    pub feet: Vec3,
    pub wanted: Vec3,
    pub velocity: Vec3,
    pub sway: Vec3,
    pub moved: Vec3,
    pub carried: Vec3,
    pub spun: Quat,
    clock: f64,
    /// Zero in a figure's first tick.
    pub delta: f32,
}

impl<'a> Moment<'a> {
    pub fn new(
        build: &'a Build,
        cue: &'a Cue<'a>,
        style: &'a Style,
        motion: &Motion,
        clock: f64,
        delta: f32,
    ) -> Self {
        let up = cue.tuning.up.vector();
        let Motion { feet, ahead, wanted, velocity, sway, moved, carried, spun, .. } = *motion;
        let (facing, right) = (motion.facing(up), ahead.cross(up));
        Self {
            build,
            cue,
            style,
            facing,
            up,
            ahead,
            right,
            feet,
            wanted,
            velocity,
            sway,
            moved,
            carried,
            spun,
            clock,
            delta,
        }
    }

    /// From the figure's own space into the world.
    pub fn place(&self, own: Vec3) -> Vec3 {
        self.feet + self.facing * own
    }

    /// Where the base has taken a `point` in this tick.
    pub fn ridden(&self, point: Vec3) -> Vec3 {
        let arm = point + self.carried - (self.feet - self.moved);
        point + self.carried + (self.spun * arm - arm)
    }

    /// As the engine has it, with no smoothing, and relative to the base.
    pub fn own_velocity(&self) -> Vec3 {
        crate::motion::own_velocity(self.cue)
    }

    pub fn level_velocity(&self) -> Vec3 {
        self.velocity.reject_from_normalized(self.up)
    }

    /// A sine that repeats every `period` seconds, and is `lag` of that late.
    pub fn wave(&self, period: f32, lag: f32) -> f32 {
        (((self.clock / f64::from(period)).fract() as f32 - lag) * std::f32::consts::TAU).sin()
    }

    pub fn target(&self, limb: usize) -> LimbTarget {
        let report = self.cue.report;
        let target = if limb < 2 { report.hands[limb] } else { report.feet[limb - 2] };
        LimbTarget { weight: target.weight.clamp(0.0, 1.0), ..target }
    }

    /// The middle of the targets that two limbs have, from `first` on.
    pub fn amid_targets(&self, first: usize) -> Option<Vec3> {
        let targets = [first, first + 1].map(|limb| self.target(limb));
        let placed = targets.into_iter().filter(|target| target.weight > 0.0);
        placed.map(|target| Vec3::from(target.pose.translation)).reduce(Vec3::midpoint)
    }

    pub fn progress(&self) -> f32 {
        self.cue.report.progress.unwrap_or(0.0)
    }

    /// The way that a head looks which has nothing to attend to.
    pub fn gaze(&self) -> Vec3 {
        if self.style.faces_the_look() { self.cue.look } else { self.wanted - self.up * 0.08 }
    }
}
