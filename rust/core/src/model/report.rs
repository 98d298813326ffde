//! What animations and the camera read.

use glam::{Affine3A, Vec3};

use super::things::{BodyId, GripId, RailId};
use crate::{MoveId, StateName, Traits};

/// A part of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// The side that a run's wall is on.
    Left,
    Right,
    Climb,
    Slide,
    Swing,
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
            Self::Left => "left",
            Self::Right => "right",
            Self::Climb => "climb",
            Self::Slide => "slide",
            Self::Swing => "swing",
        }
    }
}

/// Where a hand or foot belongs, and how much.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LimbTarget {
    pub pose: Affine3A,
    /// From 0, where the animation alone places the limb, to 1, where it is planted.
    pub weight: f32,
}

/// The mantle, vault or crawl that is playing, where its base has it now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ledge {
    /// As in [`crate::Plan`].
    pub edge: Vec3,
    pub far_edge: Option<Vec3>,
    /// The ends of the feet's route.
    pub start: Vec3,
    pub landing: Vec3,
    /// The share of the climb's time that has passed. Over 1, the body is dropping beyond it.
    pub share: f32,
    /// Whether it keeps a sprint's speed.
    pub is_running: bool,
}

/// The last straight part of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tether {
    /// The anchor, or the last edge that it bends round.
    pub pivot: Vec3,
    /// Metres from there to its end, which may be slack.
    pub length: f32,
}

/// The character as the last tick left it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Report {
    pub state: StateName,
    pub traits: Traits,
    /// `None` in a state that has only one.
    pub phase: Option<Phase>,
    /// From 0 to 1 in a state with a known end, and otherwise `None`.
    pub progress: Option<f32>,
    pub crouching: bool,
    /// A prone body counts as crouching too.
    pub prone: bool,
    /// Steps, from 0 to 2. The left foot lands on 0 and the right on 1.
    pub stride: f32,
    /// Left and right.
    pub hands: [LimbTarget; 2],
    pub feet: [LimbTarget; 2],
    /// Whether a hanging body has a wall for its feet.
    pub braced: bool,
    pub grip: Option<GripId>,
    pub rail: Option<RailId>,
    /// What is left of the grip's stamina, from 0 to 1.
    pub stamina: f32,
    /// Out of the wall that is being climbed or hung on; otherwise zero.
    pub wall_normal: Vec3,
    pub grapple_anchor: Option<Vec3>,
    /// The hook's line, while the body swings on it.
    pub line: Option<Tether>,
    /// The downward speed that was stopped by catching what the body climbs or hangs on, in m/s.
    pub impact_speed: f32,
    /// The game's own move that is running.
    pub custom: Option<MoveId>,
    /// Whether [`crate::Memory::cancel`] would end the move.
    pub cancellable: bool,
    /// How far a base carried the body before the engine moved it, in the last tick.
    pub carried: Vec3,
    /// Of what carries the body, or carried it last.
    pub base_velocity: Vec3,
    /// The floor that the body is on, if that moves.
    pub base: Option<BodyId>,
    /// Whether it walks into something loose, and pushes it.
    pub is_pushing: bool,
    pub ledge: Option<Ledge>,
    /// Metres above the feet at which a figure is drawn, as it eases over a step.
    pub step_lag: f32,
    /// Level, where the view pointed. Zero before the first tick in a place.
    pub heading: Vec3,
}

impl Report {
    /// With nothing that a move adds.
    pub(crate) fn of(state: StateName, traits: Traits) -> Self {
        Self {
            state,
            traits,
            phase: None,
            progress: None,
            crouching: false,
            prone: false,
            stride: 0.0,
            hands: Default::default(),
            feet: Default::default(),
            braced: false,
            grip: None,
            rail: None,
            stamina: 1.0,
            wall_normal: Vec3::ZERO,
            grapple_anchor: None,
            line: None,
            impact_speed: 0.0,
            custom: None,
            cancellable: false,
            carried: Vec3::ZERO,
            base_velocity: Vec3::ZERO,
            base: None,
            is_pushing: false,
            ledge: None,
            step_lag: 0.0,
            heading: Vec3::ZERO,
        }
    }
}
