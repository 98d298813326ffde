//! Hanging from a grip or an unmarked ledge.

pub(crate) mod catch;
mod hold;
mod ledge;
mod limbs;
mod steering;
mod travel;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::traverse::follow_route;
use crate::character::State;
use crate::network::GripId;
use crate::snapshot::Reference;
use crate::{Character, Event, LimbTarget, Phase, Reason, Report};
use hold::{Frame, Hold};
use travel::Travel;

/// Input shorter than this is a stick at rest.
const MIN_INPUT: f32 = 0.4;

/// Input that has turned by more than this cosine (25 degrees) is a new request.
const SAME_INPUT: f32 = 0.9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hang {
    /// What is held, or is being travelled to.
    hold: Hold,
    /// That hold at the last tick.
    frame: Frame,
    /// Where the feet hang, in its frame.
    offset: Vec3,
    travel: Option<Travel>,
    /// The last tick's input.
    input: Vec2,
    /// A tap that came during a travel, which is acted on after it.
    queued: Option<Vec2>,
    /// Whether the input that is being held has been refused already.
    refused: bool,
    shimmying: bool,
    braced: bool,
    feet: [LimbTarget; 2],
    /// What a body that lets go flies on with.
    pub base_velocity: Vec3,
}

impl Hang {
    /// The grip that is held. During a link, it is the one being left.
    pub fn grip(&self) -> Option<GripId> {
        self.travel
            .as_ref()
            .and_then(|travel| travel.from)
            .map_or(self.hold, |(hold, _)| hold)
            .grip()
    }

    pub fn references(&mut self) -> impl Iterator<Item = Reference<'_>> {
        let left = self
            .travel
            .iter_mut()
            .flat_map(|travel| &mut travel.from)
            .map(|(hold, frame)| (hold, frame.point));
        left.chain([(&mut self.hold, self.frame.point)]).map(|(hold, point)| match hold {
            Hold::Grip(id) => Reference::Grip(id),
            Hold::Ledge(body, _) => Reference::Body(body, point),
        })
    }

    pub fn fill(&self, report: &mut Report) {
        let resting = if self.shimmying { Phase::Shimmy } else { Phase::Hold };
        report.phase = Some(self.travel.as_ref().map_or(resting, |travel| travel.phase));
        report.progress = self.travel.as_ref().map(Travel::progress);
        report.hands = limbs::hands(&self.frame, self.travel.as_ref());
        (report.feet, report.braced, report.grip) = (self.feet, self.braced, self.grip());
        report.wall_normal = match &self.travel {
            Some(travel @ Travel { from: Some((_, from)), .. }) => {
                from.outward.slerp(self.frame.outward, travel.share())
            }
            _ => self.frame.outward,
        };
    }
}

fn begin(character: &mut Character, hold: Hold, frame: &Frame, place: Vec3, mut travel: Travel) {
    let up = character.tuning.up;
    travel.turn =
        up.heading(character.intent.facing).map_or(0.0, |facing| up.angle(facing, -frame.outward));
    character.memory.buttons.take_jump();
    character.memory.feet = Some(character.motor.feet());
    character.enter(State::Hang(Box::new(Hang {
        hold,
        frame: *frame,
        offset: frame.to_local(place),
        travel: Some(travel),
        input: character.intent.climb_direction,
        queued: None,
        refused: false,
        shimmying: false,
        braced: false,
        feet: Default::default(),
        base_velocity: Vec3::ZERO,
    })));
    character.events.push(Event::GripTaken(hold.grip()));
}

/// Climbs out, whether or not the grip is marked for it, since a script has asked.
pub(crate) fn mount(character: &mut Character) -> Option<Result<(), Reason>> {
    let State::Hang(hang) = &character.memory.state else { return None };
    let frame = hang.travel.is_none().then_some(hang.frame);
    Some(frame.ok_or(Reason::Busy).and_then(|frame| steering::mount(character, &frame)))
}

pub(crate) fn tick(character: &mut Character, delta: f32) {
    let State::Hang(hang) = &character.memory.state else { return };
    let mut hang = Hang::clone(hang);
    match hold_on(character, &mut hang, delta) {
        Ok(()) => {
            if let State::Hang(stored) = &mut character.memory.state {
                **stored = hang;
            }
        }
        Err(reason) => {
            super::traverse::get_clear(character);
            let_go(character, reason, hang.base_velocity);
        }
    }
}

fn hold_on(character: &mut Character, hang: &mut Hang, delta: f32) -> Result<(), Reason> {
    let (tuning, up, feet) = (character.tuning, character.tuning.up, character.motor.feet());
    if !tuning.hang_enabled || (hang.hold.grip().is_none() && !tuning.ledge_hang_enabled) {
        return Err(Reason::Disabled);
    }
    let frame = hang.hold.frame(&mut character.probe())?;
    hang.base_velocity = (frame.to_world(hang.offset) - hang.frame.to_world(hang.offset)) / delta;
    let mut turn = up.angle(hang.frame.outward, frame.outward);
    if character.memory.buttons.crouch_pressed {
        return Err(Reason::Released);
    }

    hang.shimmying = false;
    if let Some(input) = read_input(character, hang) {
        let outcome = steering::steer(character, hang, &frame, input, delta);
        if !matches!(character.memory.state, State::Hang(_)) {
            return Ok(());
        }
        character
            .events
            .extend(outcome.err().filter(|_| !hang.refused).map(Event::TraversalRefused));
        hang.refused = outcome.is_err();
    }
    hang.frame = hang.hold.frame(&mut character.probe())?;

    let mut target = hang.frame.to_world(hang.offset);
    if let Some(travel) = &mut hang.travel {
        let before = travel.share();
        target = travel.advance(&mut character.probe(), target, delta);
        turn += travel.turn * (travel.share() - before);
    } else {
        turn += up.angle(frame.outward, hang.frame.outward);
    }
    let (hull, from) = (tuning.hull(character.memory.crouching), feet + hang.base_velocity * delta);
    let next = follow_route(&mut character.probe(), hull, from, target, None)?;
    character.motor.place(next);
    character.motor.lift_off();
    character.motor.set_velocity((next - feet) / delta);
    if tuning.hang_turns_body && turn != 0.0 {
        character.motor.turn(turn);
    }
    arrive(character, hang);
    let planted = hang.travel.as_ref().is_none_or(|travel| travel.phase == Phase::Shimmy);
    hang.braced =
        limbs::brace(&mut character.probe(), &hang.frame, next, &mut hang.feet, planted, delta);
    Ok(())
}

/// The input to act on, or `None` during a travel.
fn read_input(character: &Character, hang: &mut Hang) -> Option<Vec2> {
    let held = Some(character.intent.climb_direction.clamp_length_max(1.0))
        .filter(|input| input.length() >= MIN_INPUT);
    let fresh = held.filter(|&input| crate::network::alignment(input, hang.input) < SAME_INPUT);
    hang.input = held.unwrap_or(Vec2::ZERO);
    hang.refused &= fresh.is_none();
    if hang.travel.is_some() {
        hang.queued = fresh.or(hang.queued);
        return None;
    }
    Some(held.or(hang.queued.take()).unwrap_or(Vec2::ZERO))
}

fn arrive(character: &mut Character, hang: &mut Hang) {
    if let Some(travel) = hang.travel.take_if(|travel| travel.progress() >= 1.0) {
        character
            .events
            .extend(travel.from.and(hang.hold.grip()).map(|id| Event::GripTaken(Some(id))));
    }
    let feet = character.motor.feet();
    if hang.travel.is_none() && character.memory.crouching && character.probe().can_stand(feet) {
        character.set_crouching(false);
    }
}

fn let_go(character: &mut Character, reason: Reason, velocity: Vec3) {
    character.memory.cancel(reason, character.events);
    character.motor.set_velocity(velocity);
}
