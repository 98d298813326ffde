//! What a move may touch: safe motion, sensed contacts, buttons and forces.

mod base;
pub(crate) mod burst;
pub(crate) mod buttons;
pub(crate) mod carrier;
mod catching;
pub(crate) mod clinging;
pub(crate) mod contract;
mod crouching;
mod custom;
pub(crate) mod eyes;
mod flight;
mod footing;
pub(crate) mod forces;
mod gait;
mod hook;
mod knocks;
mod lying;
pub(crate) mod memory;
mod motion;
mod narrow_places;
pub(crate) mod posture;
pub(crate) mod reaching;
pub(crate) mod ride;
mod root_motion;
mod route;
mod senses;
pub(crate) mod size;
mod squeeze;
mod stamina;
mod steps;
mod stride;
mod tilting;
mod topping_out;
mod walking;
pub(crate) mod walls;
pub(crate) mod weight;

use std::rc::Rc;

pub(crate) use crate::model::traits::{Interrupts, Role, Support, Traits, precedence};
pub(crate) use base::Frame;
pub(crate) use catching::MIN_DRIFT;
pub(crate) use custom::NoCustomMoves;
pub use custom::{CustomMoves, Rules, Showing, Verdict};
pub(crate) use flight::LAUNCH_SPEED;
pub(crate) use gait::MIN_WISH;
use glam::{Vec2, Vec3};
use memory::BodyMemory;
pub use motion::{MAX_DELTA, MAX_MOVE_SPEED};
pub use root_motion::{RootMotion, RootRun};
pub(crate) use route::follow_route;
pub use senses::Obstacle;

use crate::level::probe::Probe;
use crate::level::rails::{Rail, RailId};
use crate::math::capsule::Hull;
use crate::{Button, Event, Intent, LeapTarget, Motor, Plan, Reason, StateName, Tuning};

/// The body, as it is lent to a move. It cannot change the state: a move returns what happens next.
pub struct Body<'a> {
    pub(crate) motor: &'a mut dyn Motor,
    pub(crate) tuning: &'a Tuning,
    pub(crate) intent: Intent,
    pub(crate) memory: &'a mut BodyMemory,
    pub(crate) events: &'a mut Vec<Event>,
    pub(crate) customs: &'a dyn CustomMoves,
    /// These two are the running move's. The dispatcher keeps them up to date.
    pub(crate) state: StateName,
    pub(crate) traits: Traits,
    pub(crate) happenings: Happenings,
    pub(crate) frame: Frame,
    /// While set, whatever the body holds counts as having been shifted with it.
    pub(crate) takes_holds_along: bool,
    /// The search that the moves share while the dispatcher decides which starts.
    pub(crate) climb_ahead: Option<Result<Plan, Reason>>,
    /// Likewise, the rails nearby.
    pub(crate) near_rails: Option<Vec<(RailId, Rail)>>,
    /// Answers [`Body::find_leap_target`] for the running move, while a game's code may ask.
    pub(crate) leaps: Option<Rc<Leaps>>,
}

pub(crate) type Leaps = dyn Fn(&mut Body, Vec2) -> Option<LeapTarget>;

/// What a move has done, for the dispatcher to report once the state has changed.
#[derive(Default)]
pub(crate) struct Happenings {
    /// The speed at which the body has come down on a floor, in m/s.
    pub impact: Option<f32>,
    pub event: Option<Event>,
    pub has_moved: bool,
}

impl Body<'_> {
    pub fn state(&self) -> StateName {
        self.state
    }

    pub fn traits(&self) -> Traits {
        self.traits
    }

    /// How many ticks have begun.
    pub fn ticks(&self) -> u64 {
        self.memory.ticks
    }

    pub fn holds(&self, button: Button) -> bool {
        self.intent.holds(button)
    }

    pub fn velocity(&self) -> Vec3 {
        self.motor.velocity()
    }

    pub fn is_on_floor(&self) -> bool {
        self.motor.is_on_floor()
    }

    pub fn is_crouching(&self) -> bool {
        self.memory.crouching
    }

    /// The level, as this body collides with it.
    pub fn world(&mut self) -> &mut dyn crate::World {
        self.motor
    }

    /// What has happened so far in this call.
    pub fn events(&mut self) -> &mut Vec<Event> {
        self.events
    }

    /// [`Motor::refresh`].
    pub fn refresh(&mut self) {
        self.motor.refresh();
    }

    /// Reports `event` after the change of state that the move is about to ask for.
    pub(crate) fn announce(&mut self, event: Event) {
        self.happenings.event = Some(event);
    }

    pub(crate) fn probe(&mut self) -> Probe<'_> {
        Probe::new(self.motor, self.tuning)
    }

    /// The capsule at its present height.
    pub(crate) fn hull(&self) -> Hull {
        Hull::on_feet(self.tuning.radius, self.height())
    }

    pub(crate) fn height(&self) -> f32 {
        self.memory.height(self.tuning)
    }

    /// Of the capsule, which is thinner while it is prone.
    pub(crate) fn radius(&self) -> f32 {
        self.hull().capsule.radius
    }

    /// The middle of the capsule.
    pub(crate) fn centre(&self) -> Vec3 {
        self.motor.feet() + self.tuning.up.by(self.height() / 2.0)
    }

    /// The level input that the body may follow.
    pub(crate) fn wish(&self) -> Vec3 {
        self.tuning.locks.free(self.push_of_stick())
    }

    /// The level input, even along a locked axis, where it may still reach for a ladder.
    pub(crate) fn push_of_stick(&self) -> Vec3 {
        self.intent.wish(self.tuning.up)
    }

    pub(crate) fn heading(&self) -> Vec3 {
        self.intent.heading(self.tuning.up)
    }

    /// The part of the input that goes along the view.
    pub(crate) fn wish_ahead(&self) -> f32 {
        self.push_of_stick().dot(self.heading())
    }

    pub(crate) fn flat_velocity(&self) -> Vec3 {
        self.tuning.up.flat(self.motor.velocity())
    }
}
