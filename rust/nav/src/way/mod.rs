//! A proven move from one floor to another. These types are stored: see `results.rs` before you change one.

mod flight;
mod needs;
mod pilot;
mod sense;
mod stint;

use glam::{Affine3A, Vec2, Vec3};
pub use needs::Needs;
pub use pilot::Pilot;
pub use sense::Sense;
pub(crate) use sense::is_hurtling;
use serde::{Deserialize, Serialize};
pub use stint::{Exit, Stint, Stinting};
use strum::{EnumString, IntoStaticStr};

use crate::mechanism::Gate;
use crate::replica::Bounds;

/// The seconds that a way takes at most.
pub const MAX_TIME: f32 = 60.0;

/// The metres of fall that every agent takes.
pub const SAFE_FALL: f32 = 2.0;

/// Which buttons make a way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, Serialize, Deserialize)]
#[strum(serialize_all = "snake_case")]
pub enum Method {
    /// None: off an edge, onto a ladder or along a beam.
    Walk,
    /// Jump, pressed at the take-off and held.
    Jump,
    /// The same at a sprint.
    Run,
    /// The same, and then air jumps and a dash, as far as they are needed.
    Boost,
    /// The hook, at the first guide.
    Hook,
    /// Jumps from wall to wall of a chimney. The guides are on the two walls.
    Bounce,
    /// None: it stands on a part that goes to another stop.
    Ride,
}

/// A place that a way goes by: a rail, a wall, an anchor or a grip.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guide {
    pub point: Vec3,
    /// The `climb_direction` that leads on from there. Zero leaves it to the pilot.
    pub stick: Vec2,
}

impl From<Vec3> for Guide {
    fn from(point: Vec3) -> Self {
        Self { point, stick: Vec2::ZERO }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moment {
    /// Just before the take-off, and until a jump.
    RunUp,
    TakeOff,
    /// Once the body falls.
    Falling,
}

/// One more button, which is held from a moment on for as long as it helps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Press {
    pub button: String,
    pub from: Moment,
}

/// All that a [`Pilot`] needs. The places are those of the feet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub method: Method,
    /// Where the run-up begins.
    pub start: Vec3,
    pub take_off: Vec3,
    pub end: Vec3,
    pub guides: Vec<Guide>,
    pub is_crouched: bool,
    /// Whether it jumps where the same press could climb.
    pub refuses_climbs: bool,
    pub press: Option<Press>,
    /// What it does from the first hold on.
    pub stints: Vec<Stint>,
}

impl Course {
    pub fn new(method: Method, start: Vec3, end: Vec3) -> Self {
        Self {
            method,
            start,
            take_off: start,
            end,
            guides: Vec::new(),
            is_crouched: false,
            refuses_climbs: false,
            press: None,
            stints: Vec::new(),
        }
    }

    pub fn moved(mut self, pose: Affine3A) -> Self {
        let guides = self.guides.iter_mut().map(|guide| &mut guide.point);
        for point in [&mut self.start, &mut self.take_off, &mut self.end].into_iter().chain(guides)
        {
            *point = pose.transform_point3(*point);
        }
        for stint in &mut self.stints {
            [stint.from, stint.to] = [stint.from, stint.to].map(|it| pose.transform_point3(it));
            stint.heading = pose.transform_vector3(stint.heading);
        }
        self
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Way {
    pub course: Course,
    /// The name of its hardest move.
    pub kind: String,
    pub needs: Needs,
    /// Whether it works only with perfect timing, and so is not for agents.
    pub is_expert: bool,
    /// Where mechanisms have to be for it.
    pub gate: Gate,
    /// In seconds.
    pub duration: f32,
    /// The hardest landing, in metres a second, and the longest fall, in metres.
    pub impact_speed: f32,
    pub fall: f32,
    /// Round all that the feet pass, and what the hook holds.
    pub bounds: Bounds,
}

impl Way {
    /// In seconds: its time, and some more, so that it is not taken to save a step.
    pub fn cost(&self) -> f32 {
        let reluctance = match self.needs {
            _ if self.is_expert => 5.0,
            needs if needs.intersects(Needs::DASH | Needs::GRAPPLE | Needs::WALL | Needs::OWN) => {
                1.5
            }
            _ if self.course.refuses_climbs => 1.0,
            needs if Needs::DROP.contains(needs) => 0.1,
            _ => 0.4,
        };
        self.duration + reluctance
    }

    /// Whether Godot's navigation gets a copy. That knows nothing of timing, mechanisms or scripts.
    pub fn has_link(&self) -> bool {
        !self.is_expert && !self.gate.is_strict() && !self.needs.contains(Needs::OWN)
    }

    /// One that a designer has placed, and nothing has played.
    pub fn placed(course: Course, duration: f32, fall: f32) -> Self {
        Self {
            bounds: Bounds::of([course.start, course.end]),
            course,
            kind: String::new(),
            needs: Needs::empty(),
            is_expert: false,
            gate: Gate::default(),
            duration,
            impact_speed: 0.0,
            fall,
        }
    }
}

/// The point of the line between two others that is nearest to `point`.
pub(crate) fn nearest_on(from: Vec3, to: Vec3, point: Vec3) -> Vec3 {
    let line = to - from;
    from + line * ((point - from).dot(line) / line.length_squared().max(1e-9)).clamp(0.0, 1.0)
}
