//! One part of a way: from a hold, a beam or a wall to the next, or to a floor.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use traversal_core::Intent;

use super::flight::Flight;
use super::{Sense, nearest_on};

/// Metres short of its end at which a stint along a hold is over.
const REACHED: f32 = 0.06;

/// A swing is left at this many metres a second, as it rises by this share of that.
const SWUNG: (f32, f32) = (2.0, 0.35);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    /// It goes along what it is on, which may end by itself.
    Stay,
    Jump,
    LetGo,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stint {
    pub from: Vec3,
    pub to: Vec3,
    pub exit: Exit,
    /// The `climb_direction`, and the level way in which it moves and looks.
    pub stick: Vec2,
    pub heading: Vec3,
    /// Whether `to` is a floor, which a flight is steered onto.
    pub lands: bool,
}

impl Stint {
    /// Takes `next` into itself, if that only goes straight on. Says whether it has.
    pub(crate) fn absorbs(&mut self, next: &Self) -> bool {
        let is_straight = (self.to - self.from)
            .normalize_or_zero()
            .dot((next.to - next.from).normalize_or_zero())
            > 0.995;
        let is_alike = (self.exit, next.exit, self.stick) == (Exit::Stay, Exit::Stay, next.stick);
        let goes_on =
            is_straight && is_alike && !next.lands && self.heading.dot(next.heading) > 0.99;
        self.to = if goes_on { next.to } else { self.to };
        goes_on
    }

    /// Metres from `feet` to the part of it that is spent holding on.
    pub(crate) fn distance_to(&self, feet: Vec3) -> f32 {
        let end = if self.exit == Exit::Stay { self.to } else { self.from };
        nearest_on(self.from, end, feet).distance(feet)
    }
}

/// A stint that is being played.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stinting {
    /// Whether the body has been between two holds, or off them.
    pub has_left: bool,
}

impl Stinting {
    /// Whether the body is ready for the next stint. Ask it before each tick.
    pub fn is_over(&mut self, stint: &Stint, sense: &Sense) -> bool {
        self.has_left |= !sense.is_steady();
        let [left, line] = [sense.feet, stint.from].map(|place| stint.to - place);
        // A swinging body gets anywhere only up and down its rope.
        let line =
            if sense.is_swinging() { line.project_onto(sense.tuning.up.vector()) } else { line };
        sense.is_steady()
            && match stint.exit {
                Exit::Stay => left.dot(line.normalize_or_zero()) < REACHED,
                Exit::Jump | Exit::LetGo => self.has_left,
            }
    }

    pub fn steer(&self, stint: &Stint, sense: &Sense, last: &Intent) -> Intent {
        let mut intent = Intent {
            move_direction: stint.heading,
            look_direction: stint.heading,
            // A button that stays down starts nothing, and catches what the body flies at.
            jump: last.jump && stint.exit != Exit::LetGo,
            sprint: !sense.is_holding(),
            ..Intent::default()
        };
        if !sense.is_steady() {
            if sense.is_perched() || (stint.exit == Exit::LetGo && !stint.lands) {
                intent.move_direction = Vec3::ZERO;
            } else if stint.lands && sense.is_flying() {
                let toward = sense.toward(stint.to).normalize_or(stint.heading);
                intent.move_direction = Flight::to(stint.to, sense).steering().unwrap_or(toward);
            }
            return intent;
        }
        intent.climb_direction = stint.stick;
        if sense.is_holding() && (stint.exit != Exit::Jump || stint.stick != Vec2::ZERO) {
            intent.move_direction = Vec3::ZERO;
            if sense.report.traits.climbs {
                intent.look_direction = (-sense.report.wall_normal).normalize_or(stint.heading);
            }
        }
        match stint.exit {
            Exit::Stay => {}
            Exit::LetGo => intent.crouch = !last.crouch,
            Exit::Jump if sense.is_swinging() => pump(sense, stint.heading, last, &mut intent),
            Exit::Jump => intent.jump = !last.jump,
        }
        intent
    }
}

/// Builds up a swing, and lets go as it rises along `way`.
pub(super) fn pump(sense: &Sense, way: Vec3, last: &Intent, intent: &mut Intent) {
    let onward = sense.velocity.dot(way);
    (intent.look_direction, intent.move_direction) = (way, way * onward.signum());
    let is_due = onward > SWUNG.0 && sense.tuning.up.of(sense.velocity) > SWUNG.1 * onward;
    intent.jump = is_due && !last.jump;
}
