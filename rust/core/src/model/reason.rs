/// Why a move was refused or ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    // These run from least to most specific, and the search reports the most specific that it met.
    /// Nothing is within reach.
    NoObstacle,
    /// A ramp, step or stairs that walking handles.
    Walkable,
    /// A wall with no way up or in.
    TooHigh,
    /// The top is too steep to stand on.
    TooSteep,
    /// The top or opening is too narrow for the crouched capsule.
    NoRoom,
    /// Something is too close overhead, on the way up or on top.
    NoHeadroom,
    /// The body fits at the end, but something is in the way.
    PathBlocked,
    /// There is no floor to end on.
    NoLanding,
    /// The designer has excluded the obstacle.
    NotClimbable,
    /// This kind of move is switched off.
    Disabled,
    /// A script forbade the move.
    Vetoed,
    /// Another move is playing.
    Busy,
    /// A script cancelled the move.
    Cancelled,
    /// The thing being climbed is gone.
    BaseLost,
    /// Something else moved the body.
    Teleported,
    /// The body is not in a level.
    NotInTree,
    /// The tuning or the body's shape is impossible.
    BadSetup,
    /// The player let go.
    Released,
    /// The hook pulled the body all the way.
    Arrived,
    /// A climb took over.
    Climbing,
    /// A saved state was loaded.
    Loaded,
    /// The move came to its own end.
    Finished,
    /// Another move took over.
    Interrupted,
    /// An impulse knocked the body out of the move.
    Pushed,
    /// A game's own move went wrong.
    ScriptError,
    /// The wall has been used in this way already, with nothing else touched since.
    SameWall,
    /// There is nothing to leap to that way.
    NoHold,
    /// The grip's stamina has run out.
    Exhausted,
}

impl Reason {
    /// The name that scripts see.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoObstacle => "no_obstacle",
            Self::Walkable => "walkable",
            Self::TooHigh => "too_high",
            Self::TooSteep => "too_steep",
            Self::NoRoom => "no_room",
            Self::NoHeadroom => "no_headroom",
            Self::PathBlocked => "path_blocked",
            Self::NoLanding => "no_landing",
            Self::NotClimbable => "not_climbable",
            Self::Disabled => "disabled",
            Self::Vetoed => "vetoed",
            Self::Busy => "busy",
            Self::Cancelled => "cancelled",
            Self::BaseLost => "base_lost",
            Self::Teleported => "teleported",
            Self::NotInTree => "not_in_tree",
            Self::BadSetup => "bad_setup",
            Self::Released => "released",
            Self::Arrived => "arrived",
            Self::Climbing => "climbing",
            Self::Loaded => "loaded",
            Self::Finished => "finished",
            Self::Interrupted => "interrupted",
            Self::Pushed => "pushed",
            Self::ScriptError => "script_error",
            Self::SameWall => "same_wall",
            Self::NoHold => "no_hold",
            Self::Exhausted => "exhausted",
        }
    }
}
