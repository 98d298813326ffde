//! Moves the body along the path that a clip's root takes.

use glam::{Mat3, Vec3};

use super::Body;

/// Metres up or down within which a path is level, and leaves the height to floors and gravity.
const LEVEL: f32 = 0.05;

/// A path in a figure's own space, in which -Z is ahead.
#[derive(Clone, Debug, Default)]
pub struct RootMotion {
    /// At even times, each with the share of a warp that is made by then.
    points: Vec<(Vec3, f32)>,
    duration: f32,
    is_level: bool,
}

/// One play of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RootRun {
    /// In seconds.
    pub time: f32,
    /// The level unit vector that the figure faces.
    pub heading: Vec3,
    /// What is added to the whole path, to end at a target.
    pub warp: Vec3,
}

impl RootMotion {
    /// `points` are at even times over `duration` seconds.
    pub fn new(points: &[Vec3], duration: f32) -> Self {
        let first = points.first().copied().unwrap_or_default();
        let (mut last, mut gone) = (first, 0.0);
        let mut points = Vec::from_iter(points.iter().map(|point| {
            // A little for each point, so that a clip that stays on the spot is warped evenly.
            gone += point.distance(std::mem::replace(&mut last, *point)) + 1e-5;
            (*point - first, gone - 1e-5)
        }));
        points.iter_mut().for_each(|(_, share)| *share /= (gone - 1e-5).max(1e-6));
        let is_level = points.iter().all(|(point, _)| point.y.abs() < LEVEL);
        Self { points, duration: duration.max(1e-3), is_level }
    }

    fn at(&self, time: f32) -> (Vec3, f32) {
        let Some(last) = self.points.len().checked_sub(1) else { return (Vec3::ZERO, 0.0) };
        let place = (time / self.duration).clamp(0.0, 1.0) * last as f32;
        let [from, to] = [0, 1].map(|next| self.points[(place as usize + next).min(last)]);
        (from.0.lerp(to.0, place.fract()), from.1 + (to.1 - from.1) * place.fract())
    }

    /// It goes the way that the body is steered or looks, or ends at a `target`'s place, facing its way.
    pub fn begin(&self, body: &Body, target: Option<(Vec3, Vec3)>) -> RootRun {
        let up = body.tuning.up;
        let heading =
            up.heading(target.map_or(body.wish(), |(_, way)| way)).unwrap_or(body.heading());
        let end = body.motor.feet() + frame(body, heading) * self.at(self.duration).0;
        let warp = target.map_or(Vec3::ZERO, |(place, _)| place - end);
        RootRun { time: 0.0, heading, warp }
    }

    /// Gives the share of the path that has been played.
    pub fn play(&self, run: &mut RootRun, body: &mut Body, delta: f32) -> f32 {
        let (up, [from, to]) = (body.tuning.up, [run.time, run.time + delta].map(|it| self.at(it)));
        let motion = frame(body, run.heading) * (to.0 - from.0) + run.warp * (to.1 - from.1);
        let mut velocity = (motion / delta).clamp_length_max(crate::MAX_MOVE_SPEED / 2.0);
        if self.is_level {
            let gravity = body.tuning.fall_gravity() * body.gravity_scale() * delta;
            let fall = if body.is_on_floor() { 0.0 } else { up.of(body.velocity()) - gravity };
            velocity = up.flat(velocity) + up.by(fall.max(-body.tuning.max_fall_speed));
        }
        body.move_on_foot(velocity, delta);
        run.time += delta;
        (run.time / self.duration).min(1.0)
    }
}

fn frame(body: &Body, heading: Vec3) -> Mat3 {
    let up = body.tuning.up.vector();
    Mat3::from_cols(heading.cross(up), up, -heading)
}
