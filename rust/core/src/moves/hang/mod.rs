//! Hanging from a grip or an unmarked ledge.

pub(crate) mod catch;
mod grasp;
mod leaping;
mod limbs;
pub(crate) mod record;
mod steering;
mod travel;

use glam::{Vec2, Vec3};
use grasp::Grasp;
use travel::Travel;

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::{Body, Interrupts, Support, Traits, follow_route, precedence};
use crate::level::holds::{Frame, Hold};
use crate::level::network::GripId;
use crate::tuning::settings;
use crate::{
    Button, CameraSlot, Event, LimbTarget, Phase, Plan, Reason, Report, StateName, Technique,
    WayKind,
};

settings! {
    group "Hanging" {
        /// Whether the body hangs at all.
        hang_enabled: bool = true;
        /// Whether the body also hangs from unmarked ledges that it catches overhead, in place of mantling at once.
        ledge_hang_enabled: bool = false;
        /// The speed hand over hand, along a link or a ledge, in metres per second.
        hang_move_speed: f32 = 1.6, limits(0.05, 15.0), slider(0.1, 8.0, 0.1, suffix = "m/s");
        /// The mean speed of a leap along a jump link, in metres per second.
        hang_leap_speed: f32 = 3.5, limits(0.05, 15.0), slider(0.5, 12.0, 0.1, suffix = "m/s");
        /// The speed away from the wall of a jump with no link, in metres per second.
        hang_push_speed: f32 = 4.0,
            limits(0.0, 100.0), slider(0.0, 12.0, 0.1, or_greater, suffix = "m/s");
        /// Whether the node turns to face the wall, and with it round corners.
        hang_turns_body: bool = true;
        /// Whether a direction and jump leap from a hang to a ledge, a point or a rail that way. It also lets a shimmy go between points and unmarked ledges.
        ledge_leap_enabled: bool = false;
        /// The longest such leap, from hands to hands, in metres.
        ledge_leap_distance: f32 = 1.8, limits(0.0, 10.0), slider(0.5, 4.0, 0.01, or_greater, suffix = "m");
    }
}

/// Input shorter than this is a stick at rest.
const MIN_INPUT: f32 = 0.4;

/// Input that has turned by more than this cosine (25 degrees) is a new request.
const SAME_INPUT: f32 = 0.9;

#[derive(Clone, Debug, PartialEq)]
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
    /// During a travel, it is on the hold that is being left.
    grasp: Grasp,
    braced: bool,
    feet: [LimbTarget; 2],
    /// What a body that lets go flies on with.
    base_velocity: Vec3,
    /// The downward speed that the catch stopped, in m/s.
    impact_speed: f32,
}

impl Move for Hang {
    const KEY: &'static str = "hang";
    const STARTS: &'static [Start<Self>] = &[
        Start { kind: Interrupts::HANG, precedence: precedence::HANG, attempt: catch::take_hold },
        Start { kind: Interrupts::LOWER, precedence: precedence::LOWER, attempt: catch::lower },
        Start { kind: Interrupts::LOWER, precedence: precedence::LOWER, attempt: catch::catch_lip },
    ];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName("hang")
    }

    fn traits(&self) -> Traits {
        Traits {
            precedence: precedence::HANG,
            tires: true,
            climbs: true,
            way: WayKind::Hang,
            ..Traits::new(Support::Hold, Technique::Hang, CameraSlot::Hang)
        }
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        let next = hold_on(body, self, delta);
        body.hold_on_to(self.base_velocity);
        if let Ok(Next::End(_)) = next {
            body.leave_hold(self.base_velocity, Vec3::ZERO);
        }
        next.unwrap_or_else(|reason| {
            body.get_clear();
            Next::LetGo(reason, self.base_velocity)
        })
    }

    fn report(&self, report: &mut Report, _: &Situation) {
        let is_shimmying = self.shimmying || !self.grasp.is_settled();
        let resting = if is_shimmying { Phase::Shimmy } else { Phase::Hold };
        report.phase = Some(self.travel.as_ref().map_or(resting, |travel| travel.phase));
        report.progress = self.travel.as_ref().map(Travel::progress);
        report.progress = report.progress.or(is_shimmying.then(|| self.grasp.progress()));
        report.hands = limbs::hands(&self.frame, &self.grasp, self.travel.as_ref());
        (report.feet, report.braced, report.grip) = (self.feet, self.braced, self.grip());
        (report.impact_speed, report.rail) = (self.impact_speed, self.hold.rail());
        report.wall_normal = match &self.travel {
            Some(travel @ Travel { from: Some((_, from)), .. }) => {
                from.outward.slerp(self.frame.outward, travel.share())
            }
            _ => self.frame.outward,
        };
    }

    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        self.on_cancel(velocity)
    }

    fn on_cancel(&self, _: Vec3) -> Option<Vec3> {
        Some(self.base_velocity)
    }

    fn on_shift(&mut self, body: &mut Body, shift: Vec3, delta: f32) -> bool {
        let left = self.travel.as_ref().and_then(|travel| travel.from).map(|(hold, _)| hold);
        for hold in left.into_iter().chain([self.hold]) {
            if let Hold::Ledge(base, _) = hold {
                body.probe().catch_up(base);
            }
        }
        let moved = self.hold.frame(&mut body.probe()).map(|now| now.point - self.frame.point);
        let is_shared =
            moved.is_ok_and(|moved| body.shares_shift(shift, moved, self.base_velocity, delta));
        if is_shared {
            self.frame.point += shift;
        }
        is_shared
    }

    fn is_same_run(&self, other: &Self) -> bool {
        match (self.hold, other.hold) {
            (Hold::Ledge(base, _), Hold::Ledge(other_base, _)) => base == other_base,
            _ => (self.grip(), self.hold.rail()) == (other.grip(), other.hold.rail()),
        }
    }

    fn start_event(&self) -> Option<Event> {
        Some(Event::GripTaken(self.grip()))
    }

    fn end_event(&self, reason: Reason) -> Option<Event> {
        Some(Event::GripReleased(self.grip(), reason))
    }

    /// Climbs out, whether or not the grip is marked for it, since a script has asked.
    fn way_out(&self, body: &mut Body) -> Option<Result<Plan, Reason>> {
        Some(if self.travel.is_some() {
            Err(Reason::Busy)
        } else {
            steering::mount(body, &self.frame, &self.grasp)
        })
    }
}

impl Hang {
    fn begin(body: &mut Body, hold: Hold, frame: &Frame, place: Vec3, mut travel: Travel) -> Self {
        let up = body.tuning.up;
        travel.turn =
            up.heading(body.intent.facing).map_or(0.0, |facing| up.angle(facing, -frame.outward));
        body.take_jump_press();
        Self {
            hold,
            frame: *frame,
            offset: frame.to_local(place),
            travel: Some(travel),
            input: body.intent.climb_direction,
            queued: None,
            refused: false,
            shimmying: false,
            grasp: Grasp::default(),
            braced: false,
            feet: Default::default(),
            base_velocity: Vec3::ZERO,
            impact_speed: (-up.of(body.velocity())).max(0.0),
        }
    }

    /// The grip that is held. During a link, it is the one being left.
    fn grip(&self) -> Option<GripId> {
        self.travel
            .as_ref()
            .and_then(|travel| travel.from)
            .map_or(self.hold, |(hold, _)| hold)
            .grip()
    }
}

fn hold_on(body: &mut Body, hang: &mut Hang, delta: f32) -> Result<Next, Reason> {
    let (tuning, up, feet) = (body.tuning, body.tuning.up, body.motor.feet());
    let is_allowed = match hang.hold {
        Hold::Grip(_) => true,
        Hold::Ledge(..) => tuning.ledge_hang_enabled,
        Hold::Rail(..) => tuning.rails_enabled,
    };
    if !(tuning.hang_enabled && is_allowed) {
        return Err(Reason::Disabled);
    } else if hang.travel.is_none() {
        body.check_grip()?;
    }
    let frame = hang.hold.frame(&mut body.probe())?;
    let carried = frame.to_world(hang.offset) - hang.frame.to_world(hang.offset);
    // First, so that letting go and climbing out start from under the hands.
    if !body.carry(&mut hang.base_velocity, carried / delta, delta)
        && carried.length() > tuning.radius
    {
        return Err(Reason::PathBlocked);
    }
    let mut turn = up.angle(hang.frame.outward, frame.outward);
    if body.take_press(Button::Crouch, 0.0) {
        return Err(Reason::Released);
    }

    hang.shimmying = false;
    if let Some(input) = read_input(body, hang) {
        let outcome = steering::steer(body, hang, &frame, input, delta);
        if let Ok(Some(leaving)) = outcome {
            return Ok(leaving);
        }
        body.events.extend(
            outcome.as_ref().err().copied().filter(|_| !hang.refused).map(Event::TraversalRefused),
        );
        hang.refused = outcome.is_err();
    }
    hang.frame = hang.hold.frame(&mut body.probe())?;

    let mut target = hang.frame.to_world(hang.offset);
    if let Some(travel) = &mut hang.travel {
        let before = travel.share();
        target = travel.advance(&mut body.probe(), target, delta);
        turn += travel.turn * (travel.share() - before);
    } else {
        turn += up.angle(frame.outward, hang.frame.outward);
        if !hang.shimmying && hang.hold.grip().is_none() {
            hang.grasp.settle(body, (hang.hold, &hang.frame), tuning.hang_move_speed * delta);
        }
    }
    // What is held may move away along a locked axis.
    if tuning.locks.stray(target - feet) > tuning.radius {
        return Err(Reason::PathBlocked);
    }
    let (hull, from) = (body.hull(), feet + tuning.locks.free(carried));
    let target = tuning.locks.nearest(target, feet);
    let next = follow_route(&mut body.probe(), hull, from, target, None)?;
    body.place(next);
    body.motor.lift_off();
    body.motor.set_velocity((next - feet) / delta);
    if tuning.hang_turns_body && turn != 0.0 {
        body.motor.turn(turn);
    }
    arrive(body, hang);
    if leaping::hands_over(body, hang) {
        return Ok(Next::End(Reason::Finished));
    }
    let planted = hang.travel.as_ref().is_none_or(|travel| travel.phase == Phase::Shimmy);
    hang.braced =
        limbs::brace(&mut body.probe(), &hang.frame, next, &mut hang.feet, planted, delta);
    Ok(Next::Continue)
}

/// The input to act on, or `None` during a travel.
fn read_input(body: &Body, hang: &mut Hang) -> Option<Vec2> {
    let held = Some(body.intent.climb_direction.clamp_length_max(1.0))
        .filter(|input| input.length() >= MIN_INPUT);
    let fresh =
        held.filter(|&input| crate::level::network::alignment(input, hang.input) < SAME_INPUT);
    hang.input = held.unwrap_or(Vec2::ZERO);
    hang.refused &= fresh.is_none();
    if hang.travel.is_some() {
        hang.queued = fresh.or(hang.queued);
        return None;
    }
    Some(held.or(hang.queued.take()).unwrap_or(Vec2::ZERO))
}

fn arrive(body: &mut Body, hang: &mut Hang) {
    if let Some(travel) = hang.travel.take_if(|travel| travel.progress() >= 1.0) {
        hang.grasp = Grasp::default();
        // Round a corner, the hands stay on the one ledge.
        let is_new = |(from, _): (Hold, Frame)| {
            travel.phase == Phase::Leap || from.grip().or(hang.hold.grip()).is_some()
        };
        body.events
            .extend(travel.from.is_some_and(is_new).then_some(Event::GripTaken(hang.hold.grip())));
    }
    if hang.travel.is_none() && body.memory.crouching && body.has_room_to_stand() {
        body.set_crouching(false);
    }
}
