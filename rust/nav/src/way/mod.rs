//! A proven move from one floor to another.

mod pilot;

use glam::{Vec2, Vec3};
pub use pilot::{Pilot, Sense};

use traversal_core::WayKind;

/// Which buttons make a way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl Method {
    pub const NAMES: [(Self, &'static str); 6] = [
        (Self::Walk, "walk"),
        (Self::Jump, "jump"),
        (Self::Run, "run"),
        (Self::Boost, "boost"),
        (Self::Hook, "hook"),
        (Self::Bounce, "bounce"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }
}

/// A place that a way goes by: a rail, a wall, an anchor or a grip.
#[derive(Clone, Copy, Debug, PartialEq)]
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

/// All that a [`Pilot`] needs. The places are those of the feet.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    pub method: Method,
    /// Where the run-up begins.
    pub start: Vec3,
    pub take_off: Vec3,
    pub end: Vec3,
    pub guides: Vec<Guide>,
    pub is_crouched: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    pub course: Course,
    pub kind: WayKind,
    /// In seconds.
    pub duration: f32,
    /// The hardest landing, in metres a second, and the longest fall, in metres.
    pub impact_speed: f32,
    pub fall: f32,
}
