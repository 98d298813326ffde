//! Which technique shows a state.

use glam::Vec3;
use traversal_core::StateName;
use traversal_core::rails::RailKind;

use crate::cue::{Cue, Style};

/// Metres a second below which the figure does not turn to its travel.
const MIN_TRAVEL: f32 = 0.3;

/// Seconds in which the figure turns to what it holds.
const TURN_TO_HOLD: f32 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Gait,
    Beam,
    WallRun,
    Air,
    Dash,
    Grapple,
    Slide,
    Roll,
    Swim,
    /// A mantle, a vault or a crawl.
    Climb,
    Hang,
    Cling(Support),
    /// By the hands alone, from a bar or a zipline.
    Suspended,
    Boulder,
}

/// What all four limbs hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Support {
    Ladder,
    Pole,
    Rope,
    Wall,
}

impl Kind {
    pub fn of(cue: &Cue) -> Self {
        let report = cue.report;
        let is_holding =
            report.wall_normal != Vec3::ZERO || report.hands.iter().any(|it| it.weight > 0.0);
        match (report.state, cue.rail.map(|rail| rail.0)) {
            _ if cue.boulderer.is_some() => Self::Boulder,
            _ if report.ledge.is_some() => Self::Climb,
            _ if report.custom.is_some() && cue.is_on_floor => Self::Gait,
            _ if report.custom.is_some() && is_holding => Self::Cling(Support::Wall),
            _ if report.custom.is_some() => Self::Air,
            (StateName::Hang, _) => Self::Hang,
            (StateName::Dash, _) => Self::Dash,
            (StateName::Grapple, _) => Self::Grapple,
            (StateName::Slide, _) => Self::Slide,
            (StateName::Swim, _) => Self::Swim,
            (StateName::Named("swing"), Some(RailKind::Rope)) => Self::Cling(Support::Rope),
            (StateName::Named("swing" | "zipline"), _) => Self::Suspended,
            (StateName::Named("ladder"), _) => Self::Cling(Support::Ladder),
            (StateName::Named("pole"), _) => Self::Cling(Support::Pole),
            (StateName::Named("surface" | "wall_kick"), _) => Self::Cling(Support::Wall),
            (StateName::Named("wall_run"), _) => Self::WallRun,
            (StateName::Named("beam"), _) => Self::Beam,
            (StateName::Named("roll"), _) => Self::Roll,
            (StateName::Ground | StateName::Land, _) => Self::Gait,
            _ if cue.is_on_floor => Self::Gait,
            _ => Self::Air,
        }
    }

    /// The way to turn to, if any, and the seconds that it takes.
    pub fn way_to_face(self, cue: &Cue, style: &Style, velocity: Vec3) -> (Option<Vec3>, f32) {
        let report = cue.report;
        let travel = Some(cue.tuning.up.flat(velocity)).filter(|way| way.length() > MIN_TRAVEL);
        let wall = (report.wall_normal != Vec3::ZERO).then_some(-report.wall_normal);
        let hand = report.hands.iter().find(|hand| hand.weight > 0.0);
        let held = wall.or(hand.map(|hand| Vec3::from(-hand.pose.z_axis)));
        match self {
            Self::Boulder => (cue.boulderer.map(|it| Vec3::from(-it.torso.z_axis)), TURN_TO_HOLD),
            Self::Climb | Self::Hang | Self::Cling(_) | Self::Suspended => (held, TURN_TO_HOLD),
            Self::WallRun | Self::Slide | Self::Roll => (travel, TURN_TO_HOLD),
            Self::Gait if wall.is_some() => (wall, TURN_TO_HOLD),
            _ if style.first_person => (Some(cue.look), TURN_TO_HOLD),
            _ if style.strafe => (Some(cue.look), style.turn_time),
            Self::Dash => (travel, TURN_TO_HOLD),
            Self::Grapple => (report.grapple_anchor.map(|anchor| anchor - cue.feet), TURN_TO_HOLD),
            _ => (travel, style.turn_time),
        }
    }

    /// Seconds in which the figure comes into it.
    pub fn blend_time(self) -> f32 {
        match self {
            Self::Dash | Self::Roll => 0.12,
            Self::Climb | Self::Slide | Self::WallRun | Self::Air | Self::Cling(_) => 0.18,
            Self::Swim | Self::Boulder => 0.45,
            _ => 0.25,
        }
    }

    pub fn is_on_foot(self) -> bool {
        matches!(self, Self::Gait | Self::Beam)
    }

    /// Whether the hips are far from where they are over a floor.
    pub fn is_led_by_hands(self) -> bool {
        matches!(self, Self::Climb | Self::Hang | Self::Cling(_) | Self::Suspended | Self::Boulder)
    }
}
