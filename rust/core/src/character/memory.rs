use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::buttons::Buttons;
use super::eyes::Eye;
use super::{Event, StateName};
use crate::moves::air::Air;
use crate::moves::dash::Dash;
use crate::moves::grapple::Grapple;
use crate::moves::hang::Hang;
use crate::moves::landing::Land;
use crate::moves::rest::Rest;
use crate::moves::slide::Slide;
use crate::moves::swim::Swim;
use crate::moves::traverse::Traverse;
use crate::{Carry, Plan, Reason, Tuning};

/// Seconds after a cancelled move before a ledge is caught again, so that the body really falls.
const RECATCH_DELAY: f32 = 0.4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum State {
    Ground,
    Air(Air),
    Traverse(Box<Traverse>),
    Slide(Slide),
    Dash(Dash),
    Land(Land),
    Grapple(Grapple),
    Swim(Swim),
    Hang(Box<Hang>),
    Carried(Carry),
}

impl Default for State {
    fn default() -> Self {
        Self::Air(Air::default())
    }
}

impl State {
    /// Whether the floor carries the body.
    pub fn is_on_foot(&self) -> bool {
        matches!(self, Self::Ground | Self::Slide(_) | Self::Land(_))
    }

    /// Whether a grip or a limb climber carries it.
    pub fn is_held(&self) -> bool {
        matches!(self, Self::Hang(_) | Self::Carried(_))
    }
}

/// Seconds until each may happen again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Timers {
    pub catch: f32,
    pub dash: f32,
    pub slide_boost: f32,
}

impl Timers {
    pub fn run(&mut self, delta: f32) {
        for timer in [&mut self.catch, &mut self.dash, &mut self.slide_boost] {
            *timer = (*timer - delta).max(0.0);
        }
    }
}

/// All that a character remembers between ticks, beside its motor's position, velocity and floor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub(crate) state: State,
    pub(crate) buttons: Buttons,
    pub(crate) timers: Timers,
    /// Where the last tick left the feet.
    pub(crate) feet: Option<Vec3>,
    /// The velocity that the last tick left.
    pub(crate) velocity: Vec3,
    /// Where the view pointed in the last tick.
    pub(crate) heading: Vec3,
    /// Ticks since the body was spawned or teleported, up to 255.
    pub(crate) ticks_here: u8,
    /// Metres fallen in the last tick.
    pub(crate) fallen: f32,
    pub(crate) crouching: bool,
    pub(crate) eye: Eye,
    /// Steps, from 0 to 2. A foot lands on each whole number.
    pub(crate) stride: f32,
    /// Dashes since the body last stood, swam or climbed.
    pub(crate) air_dashes: u32,
    pub(crate) ticks: u64,
    /// Only saves work, so it is not saved.
    #[serde(skip)]
    pub(crate) rest: Option<Rest>,
}

impl Memory {
    pub fn state(&self) -> StateName {
        match &self.state {
            State::Ground => StateName::Ground,
            State::Air(_) => StateName::Air,
            State::Traverse(traverse) => StateName::Traverse(traverse.plan.kind),
            State::Slide(_) => StateName::Slide,
            State::Dash(_) => StateName::Dash,
            State::Land(_) => StateName::Land,
            State::Grapple(_) => StateName::Grapple,
            State::Swim(_) => StateName::Swim,
            State::Hang(_) => StateName::Hang,
            State::Carried(_) => StateName::Boulder,
        }
    }

    pub fn is_traversing(&self) -> bool {
        self.plan().is_some()
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub fn is_crouching(&self) -> bool {
        self.crouching
    }

    /// The move that is playing.
    pub fn plan(&self) -> Option<&Plan> {
        match &self.state {
            State::Traverse(traverse) => Some(&traverse.plan),
            _ => None,
        }
    }

    /// Above the feet, eased through crouching and steps.
    pub fn eye_height(&self, tuning: &Tuning) -> f32 {
        tuning.eye_height(self.crouching) + self.eye.lag
    }

    /// Ends a climb, a hang or a pull on the hook where it is, and gives the velocity to fall with if there
    /// was one. It needs no level, so it also serves a body that has left its own.
    pub fn cancel(&mut self, reason: Reason, events: &mut Vec<Event>) -> Option<Vec3> {
        let (velocity, event) = match &self.state {
            State::Traverse(traverse) => {
                (traverse.base_velocity, Some(Event::TraversalCancelled(reason)))
            }
            State::Grapple(_) | State::Carried(_) => (Vec3::ZERO, None),
            State::Hang(hang) => (hang.base_velocity, None),
            _ => return None,
        };
        self.timers.catch = RECATCH_DELAY;
        self.enter_because(reason, State::default(), events);
        events.extend(event);
        Some(velocity)
    }

    /// Every change of state comes through here, so that each move's end is reported once.
    pub(crate) fn enter_because(&mut self, reason: Reason, state: State, events: &mut Vec<Event>) {
        let from = self.state();
        let left = std::mem::replace(&mut self.state, state);
        let to = self.state();
        if from != to {
            events.push(Event::StateChanged { from, to });
        }
        events.extend(match left {
            State::Slide(_) => Some(Event::SlideEnded),
            State::Dash(_) => Some(Event::DashEnded),
            State::Grapple(_) => Some(Event::GrappleEnded(reason)),
            State::Swim(_) => Some(Event::SwimEnded),
            State::Hang(hang) => Some(Event::GripReleased(hang.grip(), reason)),
            _ => None,
        });
    }
}
