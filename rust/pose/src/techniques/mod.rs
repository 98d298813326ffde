//! How a person does each move. A technique makes a stance of a moment, with no regard for the last
//! technique or for what is in the way.
//!
//! Bare numbers here are the pose itself: radians, or shares of the figure's own lengths.

mod boulder;
pub(crate) mod choice;
mod cling;
mod down;
mod flight;
mod footwork;
mod gait;
mod getting_up;
mod hang;
mod ledge;
mod low;
mod mantle;
mod moment;
mod pace;
mod people;
mod prone;
mod pushing;
mod ragdoll;
mod reaching;
mod skid;
mod stride;
mod suspended;
mod swim;
mod targets;
mod vault;
mod wall_run;

pub(crate) use moment::Moment;

use glam::Vec3;
use traversal_core::Technique;

use crate::cue::Level;
use crate::stance::Stance;

/// The technique at work, with what it remembers.
#[derive(Default)]
pub(crate) struct Performer {
    playing: Option<(Technique, Routine)>,
    reach: reaching::Reach,
}

/// What plays a technique.
enum Routine {
    Gait(gait::Gait),
    WallRun(wall_run::WallRun),
    Flight(flight::Flight),
    Slide(low::Slide),
    Skid(skid::Skid),
    Prone(prone::Prone),
    Roll,
    Down(Box<down::Down>),
    Swim(swim::Swim),
    Climb(ledge::Climb),
    Hang(hang::Hang),
    Cling(cling::Cling),
    Suspended(suspended::Suspended),
    Boulder(boulder::Boulder),
}

impl Performer {
    /// Returns whether `technique` is new. It gets the stances of the last two ticks.
    pub fn take_up(
        &mut self,
        technique: Technique,
        moment: &Moment,
        [last, earlier]: [Option<&Stance>; 2],
        level: &mut dyn Level,
    ) -> bool {
        match &mut self.playing {
            Some((now, _)) if *now == technique => return false,
            // The feet go on as they were between a floor and a beam.
            Some((now, _)) if choice::is_on_foot(*now) && choice::is_on_foot(technique) => {
                *now = technique;
                return false;
            }
            _ => (),
        }
        let was_on_foot = self.playing.as_ref().is_some_and(|(it, _)| choice::is_on_foot(*it));
        let routine = match technique {
            Technique::Walk | Technique::Land | Technique::Beam => {
                Routine::Gait(gait::Gait::new(moment, last, level))
            }
            Technique::WallRun => Routine::WallRun(wall_run::WallRun::new(moment, last, level)),
            Technique::Fall | Technique::Dash | Technique::Grapple => {
                Routine::Flight(flight::Flight::new(moment, last))
            }
            Technique::Slide => Routine::Slide(low::Slide::new(moment)),
            Technique::Skid => Routine::Skid(skid::Skid::default()),
            Technique::Prone => Routine::Prone(prone::Prone::default()),
            Technique::Roll => Routine::Roll,
            Technique::Down => Routine::Down(Box::new(down::Down::new(moment, last, earlier))),
            Technique::Swim => Routine::Swim(swim::Swim::default()),
            Technique::Climb => Routine::Climb(ledge::Climb::new(moment, last, was_on_foot)),
            Technique::Hang => Routine::Hang(hang::Hang::default()),
            Technique::Ladder | Technique::Pole | Technique::Rope | Technique::Wall => {
                Routine::Cling(cling::Cling::new(technique))
            }
            Technique::Bar | Technique::Zipline => {
                Routine::Suspended(suspended::Suspended::default())
            }
            Technique::Boulder => Routine::Boulder(boulder::Boulder::default()),
        };
        self.playing = Some((technique, routine));
        true
    }

    pub fn perform(&mut self, moment: &Moment, level: &mut dyn Level) -> Stance {
        let Some((technique, routine)) = &mut self.playing else { return Stance::default() };
        let mut stance = match routine {
            Routine::Gait(it) => it.perform(moment, *technique == Technique::Beam, level),
            Routine::WallRun(it) => it.perform(moment, level),
            Routine::Flight(it) if *technique == Technique::Dash => it.dash(moment),
            Routine::Flight(it)
                if *technique == Technique::Grapple && moment.cue.report.line.is_some() =>
            {
                it.on_line(moment)
            }
            Routine::Flight(it) if *technique == Technique::Grapple => it.grapple(moment),
            Routine::Flight(it) => it.jump(moment, level),
            Routine::Slide(it) => it.perform(moment, level),
            Routine::Skid(it) => it.perform(moment, level),
            Routine::Prone(it) => it.perform(moment, level),
            Routine::Roll => low::roll(moment),
            Routine::Down(it) => it.perform(moment, level),
            Routine::Swim(it) => it.perform(moment),
            Routine::Climb(it) => it.perform(moment, level),
            Routine::Hang(it) => it.perform(moment, level),
            Routine::Cling(it) => it.perform(moment, level),
            Routine::Suspended(it) => it.perform(moment),
            Routine::Boulder(it) => it.perform(moment),
        };
        if matches!(technique, Technique::Walk | Technique::Fall) {
            self.reach.perform(&mut stance, moment, level);
        } else {
            self.reach = Default::default();
        }
        if moment.cue.report.custom.is_some() && !choice::is_led_by_hands(*technique) {
            targets::obey(&mut stance, moment, level);
        }
        stance
    }

    /// The level way that the figure has come to face, if the technique settles that.
    pub fn heading(&self) -> Option<Vec3> {
        if let Some((_, Routine::Down(it))) = &self.playing { it.heading() } else { None }
    }

    /// Which feet came down in the last tick.
    pub fn steps(&self) -> [bool; 2] {
        match &self.playing {
            Some((_, Routine::Gait(it))) => it.footwork.landed,
            Some((_, Routine::WallRun(it))) => it.footwork.landed,
            _ => [false; 2],
        }
    }
}
