//! What animations and the camera read.

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::{Memory, State, StateName};
use crate::network::GripId;
use crate::{Intent, Tuning};

/// Metres a second below which the body stands still.
const STILL: f32 = 0.1;

/// A part of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Phase {
    Idle,
    Walk,
    Sprint,
    Crouch,
    Rise,
    Fall,
    Advance,
    Drop,
    Surface,
    Dive,
    Reach,
    Lower,
    Hold,
    Shimmy,
    Leap,
}

impl Phase {
    /// The name that scripts see.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Walk => "walk",
            Self::Sprint => "sprint",
            Self::Crouch => "crouch",
            Self::Rise => "rise",
            Self::Fall => "fall",
            Self::Advance => "advance",
            Self::Drop => "drop",
            Self::Surface => "surface",
            Self::Dive => "dive",
            Self::Reach => "reach",
            Self::Lower => "lower",
            Self::Hold => "hold",
            Self::Shimmy => "shimmy",
            Self::Leap => "leap",
        }
    }
}

/// Where a hand or foot belongs, and how much.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LimbTarget {
    pub pose: Affine3A,
    /// From 0, where the animation alone places the limb, to 1, where it is planted.
    pub weight: f32,
}

/// The character as the last tick left it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    pub state: StateName,
    /// `None` in a state that has only one.
    pub phase: Option<Phase>,
    /// From 0 to 1 in a state with a known end, and otherwise `None`.
    pub progress: Option<f32>,
    pub crouching: bool,
    /// Steps, from 0 to 2. The left foot lands on 0 and the right on 1.
    pub stride: f32,
    /// Left and right.
    pub hands: [LimbTarget; 2],
    pub feet: [LimbTarget; 2],
    /// Whether a hanging body has a wall for its feet.
    pub braced: bool,
    pub grip: Option<GripId>,
    /// Out of the wall that is being climbed or hung on; otherwise zero.
    pub wall_normal: Vec3,
    pub grapple_anchor: Option<Vec3>,
}

impl Memory {
    pub fn report(&self, tuning: &Tuning, intent: &Intent, velocity: Vec3) -> Report {
        let mut report = Report {
            state: self.state(),
            phase: None,
            progress: None,
            crouching: self.crouching,
            stride: self.stride,
            hands: Default::default(),
            feet: Default::default(),
            braced: false,
            grip: None,
            wall_normal: Vec3::ZERO,
            grapple_anchor: None,
        };
        let speed = tuning.up.flat(velocity).length();
        let share = |elapsed: f32, duration: f32| Some((elapsed / duration).min(1.0));
        match &self.state {
            State::Ground if self.crouching => report.phase = Some(Phase::Crouch),
            State::Ground if speed < STILL => report.phase = Some(Phase::Idle),
            State::Ground if intent.sprint && speed > tuning.walk_speed + STILL => {
                report.phase = Some(Phase::Sprint)
            }
            State::Ground => report.phase = Some(Phase::Walk),
            State::Air(_) => {
                report.phase =
                    Some(if tuning.up.of(velocity) > 0.0 { Phase::Rise } else { Phase::Fall })
            }
            State::Traverse(traverse) => {
                report.phase = Some(traverse.phase(tuning));
                report.progress = Some(traverse.progress());
                report.hands = traverse.hands();
                report.wall_normal = traverse.wall_normal();
            }
            State::Hang(hang) => hang.fill(&mut report),
            State::Carried(_) => {}
            State::Slide(slide) => report.progress = share(slide.elapsed, tuning.slide_duration),
            State::Dash(dash) => report.progress = share(dash.elapsed, tuning.dash_duration),
            State::Land(land) => {
                report.progress = share(land.elapsed, tuning.landing_assist_duration)
            }
            State::Grapple(grapple) => {
                (report.progress, report.grapple_anchor) =
                    (Some(grapple.progress), Some(grapple.anchor));
            }
            State::Swim(swim) => {
                report.phase = Some(if swim.submerged { Phase::Dive } else { Phase::Surface })
            }
        }
        report
    }
}
