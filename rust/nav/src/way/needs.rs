//! The moves that a floor or a way takes.

use serde::{Deserialize, Serialize};
use traversal_core::{Tuning, WayKind};

bitflags::bitflags! {
    /// All but `OWN` are navigation layers. Plain floor is on layer 1, and the rest are from 17 on, out
    /// of a game's way.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Needs: u32 {
        const WALK = 1;
        const CROUCH = 1 << 16;
        const SWIM = 1 << 17;
        /// A way needs one of these two only if it needs nothing harder.
        const DROP = 1 << 18;
        const JUMP = 1 << 19;
        /// Climbing off a hold, or at the end of the hook's pull, is a part of that move and not of this.
        const CLIMB = 1 << 20;
        const HANG = 1 << 21;
        const RAIL = 1 << 22;
        const WALL = 1 << 23;
        const SURFACE = 1 << 24;
        const DASH = 1 << 25;
        const GRAPPLE = 1 << 26;
        /// A game's own move.
        const OWN = 1 << 27;
        /// It has no layer of its own, and goes with `CROUCH`.
        const PRONE = 1 << 28;
    }
}

impl Needs {
    pub const FLOORS: Self = Self::WALK.union(Self::CROUCH).union(Self::SWIM).union(Self::PRONE);
    pub const PLAIN: Self = Self::FLOORS.union(Self::DROP).union(Self::JUMP).union(Self::CLIMB);

    pub fn of(kind: WayKind) -> Self {
        match kind {
            WayKind::Walk => Self::empty(),
            WayKind::Drop => Self::DROP,
            WayKind::Jump => Self::JUMP,
            WayKind::Mantle | WayKind::Vault | WayKind::Crawl => Self::CLIMB,
            WayKind::Hang => Self::HANG,
            WayKind::Rail => Self::RAIL,
            WayKind::Wall => Self::WALL,
            WayKind::Surface => Self::SURFACE,
            WayKind::Dash => Self::DASH,
            WayKind::Grapple => Self::GRAPPLE,
        }
    }

    /// What a body has switched on.
    pub fn met_by(tuning: &Tuning) -> Self {
        let mut met = Self::all();
        for (need, is_on) in [
            (Self::SWIM, tuning.swim_enabled),
            (Self::PRONE, tuning.prone_enabled),
            (Self::JUMP, tuning.jump_enabled),
            (Self::CLIMB, tuning.mantle_enabled || tuning.vault_enabled || tuning.crawl_enabled),
            (Self::HANG, tuning.hang_enabled),
            (Self::RAIL, tuning.rails_enabled),
            (
                Self::WALL,
                tuning.wall_run_enabled || tuning.wall_kick_enabled || tuning.wall_jump_enabled,
            ),
            (Self::SURFACE, tuning.surface_climb_enabled),
            (Self::DASH, tuning.dash_enabled),
            (Self::GRAPPLE, tuning.grapple_enabled),
        ] {
            met.set(need, is_on);
        }
        met
    }

    /// Without a drop or a jump that is only a part of something harder.
    pub(crate) fn tidied(self) -> Self {
        let harder = self - Self::FLOORS - Self::DROP - Self::JUMP;
        match () {
            _ if !harder.is_empty() => self - Self::DROP - Self::JUMP,
            _ if self.contains(Self::JUMP) => self - Self::DROP,
            _ => self,
        }
    }
}
