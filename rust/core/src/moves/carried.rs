//! The body while something else climbs for it, as the limb climber does.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::safe_move::move_by;
use super::traverse;
use crate::character::State;
use crate::{Character, Event, Intent, Memory, Reason};

/// The fastest that the capsule follows, in m/s.
const MAX_SPEED: f32 = 8.0;

/// What the carrier wants of the body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Carry {
    /// Keep the middle of the capsule as near to this point as the level allows.
    Follow(Vec3),
    /// Fall from here, at this velocity.
    Drop(Vec3),
    /// Mantle in this direction, or fall if there is no way.
    ClimbOut(Vec3),
}

impl Memory {
    /// Hands the body over, ending whatever it was doing.
    pub fn start_carry(&mut self, to: Vec3, events: &mut Vec<Event>) {
        self.cancel(Reason::Cancelled, events);
        self.enter_because(Reason::Cancelled, State::Carried(Carry::Follow(to)), events);
    }

    /// Takes effect in the body's next tick. False if it is no longer being carried.
    pub fn carry(&mut self, order: Carry) -> bool {
        let State::Carried(current @ Carry::Follow(_)) = &mut self.state else { return false };
        *current = order;
        true
    }
}

pub(crate) fn tick(character: &mut Character, order: Carry, delta: f32) {
    let tuning = character.tuning;
    match order {
        Carry::Follow(point) => {
            let (middle, from) = (character.centre(), character.motor.feet());
            move_by(character, ((point - middle) / delta).clamp_length_max(MAX_SPEED), delta);
            character.motor.set_velocity((character.motor.feet() - from) / delta);
        }
        Carry::Drop(velocity) => {
            character.motor.set_velocity(velocity);
            character.enter(State::default());
        }
        Carry::ClimbOut(way) => {
            character.motor.set_velocity(Vec3::ZERO);
            let mut seeker = character.seeker(Intent { look_direction: way, ..character.intent });
            // The hands are on the top, however low the capsule has had to hang.
            seeker.fallen = tuning.radius * 2.0;
            match crate::find_traversal(character.motor, tuning, &seeker) {
                Ok(plan) => traverse::start(character, plan),
                Err(reason) => {
                    character.enter(State::default());
                    character.events.push(Event::TraversalRefused(reason));
                }
            }
        }
    }
}
