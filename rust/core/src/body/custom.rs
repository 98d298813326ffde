//! How a game adds moves of its own.

use glam::Vec3;

use super::{Body, Interrupts};
use crate::{CameraSlot, Facing, LimbTarget, MoveId, Plan, Reason, Support, Technique};

/// What a game's own move says about itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub state: &'static str,
    pub precedence: i32,
    pub allows: Interrupts,
    pub ends_on_impulse: bool,
    /// Whether `external_velocity` carries the body.
    pub drifts: bool,
    /// These are as in [`crate::Traits`]. `None` goes by the floor contact and by what the move shows.
    pub support: Option<Support>,
    pub facing: Option<Facing>,
    pub technique: Option<Technique>,
    pub climbs: bool,
    pub crouches: bool,
    pub lies: bool,
    pub crouch_lets_go: bool,
    pub camera: CameraSlot,
}

impl Rules {
    pub const fn new(state: &'static str) -> Self {
        Self {
            state,
            precedence: super::precedence::CUSTOM,
            allows: Interrupts::empty(),
            ends_on_impulse: true,
            drifts: true,
            support: None,
            facing: None,
            technique: None,
            climbs: false,
            crouches: false,
            lies: false,
            crouch_lets_go: false,
            camera: CameraSlot::None,
        }
    }
}

/// What a game's own move puts into the [`crate::Report`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Showing {
    pub progress: Option<f32>,
    pub hands: [LimbTarget; 2],
    pub feet: [LimbTarget; 2],
    pub wall_normal: Vec3,
}

/// What a game's own move wants after its tick.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Continue,
    /// The body keeps its velocity, and stands or falls.
    End(Reason),
    /// Hands over to a plan from [`Body::find_traversal`].
    Climb(Box<Plan>),
}

/// A game's own moves, for [`crate::Character::with_moves`]. They keep their own memory. They learn
/// of their ends from [`crate::Event::CustomEnded`], and of loads from [`crate::Event::CustomResumed`].
pub trait CustomMoves {
    /// Each move with its precedence, highest first, and `None` past the last.
    fn ranked(&self, index: usize) -> Option<(MoveId, i32)>;

    /// `None` for a move that is gone.
    fn describe(&self, id: MoveId) -> Option<(Rules, Showing)>;

    /// Asked on each tick in which the move could start.
    fn should_start(&self, id: MoveId, body: &mut Body) -> bool;

    fn start(&self, id: MoveId, body: &mut Body);

    fn tick(&self, id: MoveId, body: &mut Body, delta: f32) -> Verdict;
}

pub(crate) struct NoCustomMoves;

impl CustomMoves for NoCustomMoves {
    fn ranked(&self, _: usize) -> Option<(MoveId, i32)> {
        None
    }

    fn describe(&self, _: MoveId) -> Option<(Rules, Showing)> {
        None
    }

    fn should_start(&self, _: MoveId, _: &mut Body) -> bool {
        false
    }

    fn start(&self, _: MoveId, _: &mut Body) {}

    fn tick(&self, _: MoveId, _: &mut Body, _: f32) -> Verdict {
        Verdict::End(Reason::NotInTree)
    }
}
