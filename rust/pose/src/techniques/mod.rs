//! How a person does each move. A technique makes a stance of a moment, with no regard for the last
//! technique or for what is in the way.
//!
//! Bare numbers here are the pose itself: radians, or shares of the figure's own lengths.

mod boulder;
mod cling;
mod flight;
mod footwork;
mod gait;
mod hang;
mod kind;
mod ledge;
mod low;
mod mantle;
mod moment;
mod pace;
mod suspended;
mod swim;
mod targets;
mod vault;
mod wall_run;

pub(crate) use kind::Kind;
pub(crate) use moment::Moment;

use crate::cue::Level;
use crate::stance::Stance;

/// The technique at work, with what it remembers.
#[derive(Default)]
pub(crate) struct Performer(Option<(Kind, Technique)>);

enum Technique {
    Gait(gait::Gait),
    WallRun(wall_run::WallRun),
    Flight(flight::Flight),
    Slide(low::Slide),
    Roll,
    Swim(swim::Swim),
    Climb(ledge::Climb),
    Hang(hang::Hang),
    Cling(cling::Cling),
    Suspended(suspended::Suspended),
    Boulder(boulder::Boulder),
}

impl Performer {
    /// Returns whether `kind` is new.
    pub fn take_up(
        &mut self,
        kind: Kind,
        moment: &Moment,
        last: Option<&Stance>,
        level: &mut dyn Level,
    ) -> bool {
        match &mut self.0 {
            Some((now, _)) if *now == kind => return false,
            // The feet go on as they were between a floor and a beam.
            Some((now, _)) if now.is_on_foot() && kind.is_on_foot() => {
                *now = kind;
                return false;
            }
            _ => (),
        }
        let technique = match kind {
            Kind::Gait | Kind::Beam => Technique::Gait(gait::Gait::new(moment, last, level)),
            Kind::WallRun => Technique::WallRun(wall_run::WallRun::new(moment, last, level)),
            Kind::Air | Kind::Dash | Kind::Grapple => {
                Technique::Flight(flight::Flight::new(moment, last))
            }
            Kind::Slide => Technique::Slide(low::Slide::new(moment)),
            Kind::Roll => Technique::Roll,
            Kind::Swim => Technique::Swim(swim::Swim::default()),
            Kind::Climb => Technique::Climb(ledge::Climb::new(moment, last)),
            Kind::Hang => Technique::Hang(hang::Hang::default()),
            Kind::Cling(support) => Technique::Cling(cling::Cling::new(support)),
            Kind::Suspended => Technique::Suspended(suspended::Suspended::default()),
            Kind::Boulder => Technique::Boulder(boulder::Boulder::default()),
        };
        self.0 = Some((kind, technique));
        true
    }

    pub fn perform(&mut self, moment: &Moment, level: &mut dyn Level) -> Stance {
        let Some((kind, technique)) = &mut self.0 else { return Stance::default() };
        let mut stance = match technique {
            Technique::Gait(it) => it.perform(moment, *kind == Kind::Beam, level),
            Technique::WallRun(it) => it.perform(moment, level),
            Technique::Flight(it) if *kind == Kind::Dash => it.dash(moment),
            Technique::Flight(it) if *kind == Kind::Grapple => it.grapple(moment),
            Technique::Flight(it) => it.jump(moment, level),
            Technique::Slide(it) => it.perform(moment, level),
            Technique::Roll => low::roll(moment),
            Technique::Swim(it) => it.perform(moment),
            Technique::Climb(it) => it.perform(moment, level),
            Technique::Hang(it) => it.perform(moment, level),
            Technique::Cling(it) => it.perform(moment, level),
            Technique::Suspended(it) => it.perform(moment),
            Technique::Boulder(it) => it.perform(moment),
        };
        if moment.cue.report.custom.is_some() && !kind.is_led_by_hands() {
            targets::obey(&mut stance, moment, level);
        }
        stance
    }

    /// Which feet came down in the last tick.
    pub fn steps(&self) -> [bool; 2] {
        match &self.0 {
            Some((_, Technique::Gait(it))) => it.footwork.landed,
            Some((_, Technique::WallRun(it))) => it.footwork.landed,
            _ => [false; 2],
        }
    }
}
