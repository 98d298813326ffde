use crate::{Kind, Plan, Reason};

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
}

/// A state, without its data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StateName {
    Ground,
    Air,
    Traverse(Kind),
}

impl StateName {
    /// The name that scripts see.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ground => "ground",
            Self::Air => "air",
            Self::Traverse(kind) => kind.name(),
        }
    }
}
