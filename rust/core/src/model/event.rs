use glam::Vec3;

use super::things::{GripId, LinkKind, RailId};
use crate::{BodyId, MoveId, Plan, Reason};

/// Something that happened in a tick or a call.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// Followed by exactly one `TraversalFinished` or `TraversalCancelled`.
    TraversalStarted(Box<Plan>),
    TraversalFinished,
    TraversalCancelled(Reason),
    TraversalRefused(Reason),
    StateChanged {
        from: StateName,
        to: StateName,
    },
    Jumped,
    /// With the downward speed at impact, in m/s.
    Landed(f32),
    /// The hands have stopped a fall, whose downward speed this is, in m/s.
    FallCaught(f32),
    /// 0 for the left foot and 1 for the right.
    Footstep(u8),
    SlideStarted,
    SlideEnded,
    /// With its unit direction.
    DashStarted(Vec3),
    DashEnded,
    /// With its anchor.
    GrappleStarted(Vec3),
    GrappleEnded(Reason),
    GrappleMissed,
    SwimStarted,
    SwimEnded,
    /// On each catch and at the end of each link. `None` is an unmarked ledge.
    GripTaken(Option<GripId>),
    /// The hang has ended.
    GripReleased(Option<GripId>, Reason),
    LinkStarted {
        from: GripId,
        to: GripId,
        kind: LinkKind,
    },
    /// Even a crouch does not fit, because this body has moved in. It comes once, until there is room.
    Crushed(BodyId),
    /// Something heavy has run into the body, with this velocity relative to it.
    Struck(BodyId, Vec3),
    /// A loaded state has one of a game's own moves running, whether or not it ran before.
    CustomResumed(MoveId),
    /// One of a game's own moves has ended. It comes once for each run.
    CustomEnded(MoveId, Reason),
    /// These three have the wall's normal.
    WallRunStarted(Vec3),
    WallKickStarted(Vec3),
    WallJumped(Vec3),
    WallRunEnded(Reason),
    WallKickEnded(Reason),
    /// With the air jumps that are left.
    AirJumped(u32),
    /// With the whole impact, in m/s. `Landed` has what the roll leaves of it.
    RollStarted(f32),
    RailTaken(RailId),
    RailReleased(RailId, Reason),
    SurfaceTaken,
    SurfaceReleased(Reason),
    /// With the place that the hands go to.
    LeapStarted(Vec3),
    /// A hand has taken a new place: 0 for the left and 1 for the right.
    HandPlanted(u8),
    GripExhausted,
    /// The grip's stamina is whole again.
    GripRecovered,
}

/// What scripts call a state. Only a move names one: other code reads the move's [`crate::Traits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateName(pub &'static str);
