//! Which technique shows a cue, and what goes with each.

use glam::Vec3;
use traversal_core::{Facing, Technique};

use crate::cue::{Cue, Style};

/// Metres a second below which the figure does not turn to its travel.
const MIN_TRAVEL: f32 = 0.3;

/// Seconds in which the figure turns to what it holds.
const TURN_TO_HOLD: f32 = 0.15;

/// Seconds in which one that lies down or dangles turns.
const SLOW_TURN: f32 = 0.8;

/// The move's own technique, unless that cannot be shown.
pub(crate) fn choose(cue: &Cue, style: &Style) -> Technique {
    let plain = if cue.is_on_floor { Technique::Walk } else { Technique::Fall };
    match cue.report.traits.technique {
        _ if cue.boulderer.is_some() => Technique::Boulder,
        Technique::Down if !style.first_person => Technique::Down,
        _ if cue.report.prone => Technique::Prone,
        Technique::Boulder => plain,
        Technique::Climb if cue.report.ledge.is_none() => plain,
        // A tumble would pass through a first-person camera.
        Technique::Roll | Technique::Down if style.first_person => Technique::Walk,
        technique => technique,
    }
}

/// The way to turn to, if any, and the seconds that it takes.
pub(crate) fn way_to_face(
    technique: Technique,
    cue: &Cue,
    style: &Style,
    velocity: Vec3,
) -> (Option<Vec3>, f32) {
    let report = cue.report;
    let travel = Some(cue.tuning.up.flat(velocity)).filter(|way| way.length() > MIN_TRAVEL);
    let wall = (report.wall_normal != Vec3::ZERO).then_some(-report.wall_normal);
    let hand = report.hands.iter().find(|hand| hand.weight > 0.0);
    let held = wall.or(hand.map(|hand| Vec3::from(-hand.pose.z_axis)));
    let asked = report.custom.map(|_| report.traits.facing);
    match technique {
        Technique::Boulder => (cue.boulderer.map(|it| Vec3::from(-it.torso.z_axis)), TURN_TO_HOLD),
        _ if cue.clip_heading.is_some() => (cue.clip_heading, TURN_TO_HOLD),
        _ if asked == Some(Facing::Travel) => (travel, TURN_TO_HOLD),
        Technique::WallRun | Technique::Slide | Technique::Skid | Technique::Roll => {
            (travel, TURN_TO_HOLD)
        }
        Technique::Prone if !style.first_person => {
            (if style.aims { Some(cue.look) } else { travel }, SLOW_TURN)
        }
        _ if asked == Some(Facing::Hold) || is_led_by_hands(technique) => (held, TURN_TO_HOLD),
        Technique::Walk | Technique::Land if wall.is_some() => (wall, TURN_TO_HOLD),
        _ if style.first_person || style.aims => (Some(cue.look), TURN_TO_HOLD),
        _ if style.strafe => (Some(cue.look), style.turn_time),
        Technique::Dash => (travel, TURN_TO_HOLD),
        Technique::Grapple if report.line.is_some() => (Some(cue.look), SLOW_TURN),
        Technique::Grapple => (report.grapple_anchor.map(|anchor| anchor - cue.feet), TURN_TO_HOLD),
        _ => (travel, style.turn_time),
    }
}

/// Seconds in which the figure comes into it.
pub(crate) fn blend_time(technique: Technique) -> f32 {
    use Technique::*;
    match technique {
        Dash | Roll | Down => 0.12,
        Climb | Slide | Skid | WallRun | Fall | Ladder | Pole | Rope | Wall => 0.18,
        Swim | Boulder | Prone => 0.45,
        Walk | Land | Beam | Grapple | Hang | Bar | Zipline => 0.25,
    }
}

pub(crate) fn is_on_foot(technique: Technique) -> bool {
    matches!(technique, Technique::Walk | Technique::Land | Technique::Beam)
}

/// Whether the hips are far from where they are over a floor.
pub(crate) fn is_led_by_hands(technique: Technique) -> bool {
    use Technique::*;
    matches!(technique, Climb | Hang | Ladder | Pole | Rope | Wall | Bar | Zipline | Boulder)
}

/// Whether the arms can aim, or hold a weapon.
pub(crate) fn has_free_hands(technique: Technique) -> bool {
    use Technique::*;
    matches!(technique, Walk | Land | Beam | Fall | Slide | Skid | Dash)
}
