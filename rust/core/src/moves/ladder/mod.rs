//! Climbing a ladder or a pole.

mod detour;
mod leaving;
mod taking;

use detour::Detour;
use glam::{Vec2, Vec3};

use crate::body::clinging::{FEET, HANDS_ON_RUNGS as HANDS, spread};
use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::posture::{Steps, facing};
use crate::body::reaching::DRAW_SPEED;
use crate::body::ride::{Ride, RideRecord};
use crate::body::{Body, Interrupts, Support, Traits, precedence};
use crate::level::rails::{Rail, RailKind};
use crate::model::record::{self, Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{
    Button, CameraSlot, Event, LimbTarget, Phase, Plan, Reason, Report, StateName, Technique,
    WayKind,
};

settings! {
    group "Rails" {
        /// Whether the body takes any [ClimbRail3D].
        rails_enabled: bool = true;
        /// How far from the body's axis a rail is caught, in metres.
        rail_reach: f32 = 0.75, limits(0.0, 10.0), slider(0.1, 2.0, 0.01, or_greater, suffix = "m");
    }
    group "Ladders" {
        /// The speed up and down a ladder or a pole, in metres per second.
        ladder_speed: f32 = 2.0, limits(0.05, 15.0), slider(0.1, 8.0, 0.1, suffix = "m/s");
        /// The speed of a slide down, with crouch held, in metres per second.
        ladder_slide_speed: f32 = 7.0, limits(0.05, 30.0), slider(0.1, 15.0, 0.1, suffix = "m/s");
        /// Whether an Area3D in [member ladder_group] is a ladder too, as imported maps mark them.
        ladder_areas_enabled: bool = false;
    } markup {
        /// The group of those areas.
        ladder_group: Group = "ladder";
    }
}

/// Seconds in which a slide gets up to its speed.
const SLIDE_TIME: f32 = 0.35;

/// Radians a second at which input takes the body round a pole.
const CIRCLING: f32 = 2.5;

/// A stick that is tilted less than this is at rest.
const MIN_INPUT: f32 = 0.2;

/// A climb that makes less than this share of its way is blocked.
const MIN_SHARE: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ladder {
    ride: Ride,
    is_pole: bool,
    /// Downward, in m/s.
    slide_speed: f32,
    /// Whether up on the stick goes down, until it is let go: the body has walked forward onto the top.
    is_inverted: bool,
    /// While it goes round to the front.
    detour: Option<Detour>,
}

impl Move for Ladder {
    const KEY: &'static str = "ladder";
    const STARTS: &'static [Start<Self>] =
        &[Start { kind: Interrupts::HANG, precedence: precedence::RAIL, attempt: taking::take }];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName(if self.is_pole { RailKind::Pole } else { RailKind::Ladder }.name())
    }

    fn traits(&self) -> Traits {
        let technique = if self.is_pole { Technique::Pole } else { Technique::Ladder };
        Traits {
            precedence: precedence::RAIL,
            climbs: true,
            way: WayKind::Rail,
            ..Traits::new(Support::Hold, technique, CameraSlot::Ladder)
        }
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        let tuning = body.tuning;
        let (rail, motion) = match self.ride.follow(body, |rail| rail.kind.is_upright(), delta) {
            Ok(followed) => followed,
            Err(reason) => return self.ride.leave(body, reason, Vec3::ZERO),
        };
        let before = self.ride.posture.outward;
        let circling = if self.is_pole && !tuning.locks.any() {
            body.intent.climb_direction.x.clamp(-1.0, 1.0)
        } else {
            0.0
        };
        let turned = motion
            .transform_vector3(before)
            .rotate_axis(tuning.up.vector(), circling * CIRCLING * delta);
        let outward = tuning.up.heading(turned).unwrap_or(before);
        self.ride.posture.outward = outward;
        if tuning.hang_turns_body && outward != before {
            body.motor.turn(tuning.up.angle(before, outward));
        }
        if body.take_jump_press() {
            return self.jump(body);
        }
        if self.go_round(body, &rail, delta) {
            return Next::Continue;
        }
        let rail = self.change_over(body, rail.upward(tuning.up));
        self.climb(body, &rail, delta)
    }

    fn report(&self, report: &mut Report, _: &Situation) {
        self.ride.report(report);
    }

    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        self.on_cancel(velocity)
    }

    fn on_cancel(&self, _: Vec3) -> Option<Vec3> {
        Some(self.ride.carrier.velocity)
    }

    fn on_shift(&mut self, body: &mut Body, shift: Vec3, delta: f32) -> bool {
        self.ride.on_shift(body, shift, delta)
    }

    fn is_same_run(&self, other: &Self) -> bool {
        self.ride.id == other.ride.id
    }

    fn start_event(&self) -> Option<Event> {
        Some(Event::RailTaken(self.ride.id))
    }

    fn end_event(&self, reason: Reason) -> Option<Event> {
        Some(Event::RailReleased(self.ride.id, reason))
    }

    fn way_out(&self, body: &mut Body) -> Option<Result<Plan, Reason>> {
        Some(self.top_out(body, self.ride.posture.outward))
    }
}

impl Ladder {
    /// From -1 for down to 1 for up. A body with no `climb_direction` climbs by walking at the ladder.
    fn input(body: &Body, outward: Vec3) -> f32 {
        let stick = body.intent.climb_direction;
        let input = if stick == Vec2::ZERO { -body.push_of_stick().dot(outward) } else { stick.y };
        if input.abs() >= MIN_INPUT { input.clamp(-1.0, 1.0) } else { 0.0 }
    }

    /// The speed that is asked for, upward.
    fn speed(&mut self, body: &mut Body, is_over_top: bool, delta: f32) -> f32 {
        let (tuning, input) = (body.tuning, Self::input(body, self.ride.posture.outward));
        self.is_inverted &= input > 0.0;
        let slides =
            body.intent.crouch && (self.slide_speed > 0.0 || body.take_press(Button::Crouch, 0.0));
        let gain = tuning.ladder_slide_speed * delta / SLIDE_TIME;
        self.slide_speed =
            if slides { (self.slide_speed + gain).min(tuning.ladder_slide_speed) } else { 0.0 };
        match input * tuning.ladder_speed {
            _ if slides => -self.slide_speed,
            _ if is_over_top => -tuning.ladder_speed,
            speed if self.is_inverted => -speed,
            speed => speed,
        }
    }

    /// Takes a step of the detour, and says whether there was one to take.
    fn go_round(&mut self, body: &mut Body, rail: &Rail, delta: f32) -> bool {
        let outward = self.ride.posture.outward;
        let Some(leg) = self.detour.and_then(|it| it.next_leg(body, rail, outward)) else {
            self.detour = None;
            return false;
        };
        let step = leg.clamp_length_max(DRAW_SPEED * delta);
        if self.ride.carrier.advance(body, step, delta).dot(step)
            < MIN_SHARE * step.length_squared()
        {
            self.detour = None;
        }
        let rail = rail.clone().upward(body.tuning.up);
        self.place_limbs(body, &rail, rail.abreast_of(body.motor.feet()), 0.0, delta);
        true
    }

    fn climb(&mut self, body: &mut Body, rail: &Rail, delta: f32) -> Next {
        let (tuning, outward) = (body.tuning, self.ride.posture.outward);
        let (feet, stand_off) = (body.motor.feet(), outward * tuning.hang_gap());
        let distance = rail.abreast_of(feet - stand_off);
        let (lowest, highest) =
            (-HANDS * tuning.standing_height, rail.length() - tuning.chest_height());
        let astray = tuning.locks.free(rail.point_at(distance) + stand_off - feet);
        if astray.length() > tuning.rail_reach + 3.0 * tuning.radius {
            return self.ride.leave(body, Reason::PathBlocked, Vec3::ZERO);
        }
        let was_lowering = self.ride.posture.phase == Phase::Lower;
        let speed = self.speed(body, was_lowering && distance > highest, delta);
        let is_lowering = was_lowering
            && speed < 0.0
            && (distance > highest || astray.length() > tuning.min_tread());
        if speed < 0.0 && distance <= lowest {
            return self.ride.leave(body, Reason::Finished, tuning.up.by(speed));
        }
        let wanted = (speed * delta).min((highest - distance).max(0.0));
        let step = rail.point_at(distance + wanted) - rail.point_at(distance);
        let made = self.ride.carrier.advance(
            body,
            step + astray.clamp_length_max(DRAW_SPEED * delta),
            delta,
        );
        let along = made.dot(rail.direction_at(distance));
        let is_stopped = along / (speed * delta) < MIN_SHARE;

        let was_climbing = self.ride.posture.phase == Phase::Climb;
        self.ride.posture.phase = match speed {
            _ if is_lowering => Phase::Lower,
            _ if self.slide_speed > 0.0 => Phase::Slide,
            speed if speed == 0.0 || is_stopped => Phase::Hold,
            _ => Phase::Climb,
        };
        self.place_limbs(body, rail, distance + along, along, delta);
        if speed < 0.0 && is_stopped && !is_lowering {
            return self.step_off(body, speed);
        } else if speed <= 0.0 || distance + tuning.standing_height <= highest {
            return Next::Continue;
        }
        match self.way_off(body, is_stopped) {
            Ok(plan) => return Next::Climb(Box::new(plan)),
            Err(reason) if is_stopped && was_climbing => {
                body.events.push(Event::TraversalRefused(reason))
            }
            Err(_) => {}
        }
        Next::Continue
    }

    /// Goes on to a ladder that is joined to the end that the body has come to, as a kit's pieces are.
    fn change_over(&mut self, body: &mut Body, rail: Rail) -> Rail {
        let (tuning, up, held) = (body.tuning, body.tuning.up, self.ride.id);
        let chest = rail.abreast_of(body.motor.feet()) + tuning.chest_height();
        let input = if self.slide_speed > 0.0 || self.is_inverted {
            -1.0
        } else {
            Self::input(body, self.ride.posture.outward)
        };
        let end = match input {
            input if input > 0.0 && chest >= rail.length() - tuning.min_tread() => rail.length(),
            input if input < 0.0 && chest <= tuning.min_tread() => 0.0,
            _ => return rail,
        };
        let beyond = rail.point_at(end + tuning.radius.copysign(input));
        let next = body.find_rail(|_, id, next| {
            let is_joined =
                next.point_at(next.nearest(beyond)).distance(beyond) < tuning.radius / 2.0;
            (id != held && next.kind == rail.kind && is_joined)
                .then(|| (id, next.clone().upward(up)))
        });
        let Some((id, next)) = next else { return rail };
        body.events.extend([Event::RailReleased(held, Reason::Finished), Event::RailTaken(id)]);
        (self.ride.id, self.ride.carrier) = (id, self.ride.carrier.moved_to(next.pose));
        self.ride.posture.impact_speed = 0.0;
        next
    }

    /// Onto a floor that has stopped it going down at `speed`.
    fn step_off(&self, body: &mut Body, speed: f32) -> Next {
        body.motor.settle(body.tuning.floor_max_angle);
        if !body.is_on_floor() {
            return Next::Continue;
        }
        // The hands brake a slide, so it lands no harder than a climb down.
        body.happenings.impact =
            (self.slide_speed > 0.0).then_some((-speed).min(body.tuning.ladder_speed));
        self.ride.leave(body, Reason::Finished, Vec3::ZERO)
    }

    /// Over the wall once the chest is above it. At the very top, also onto what the view points at.
    fn way_off(&self, body: &mut Body, is_stopped: bool) -> Result<Plan, Reason> {
        let (tuning, outward) = (body.tuning, self.ride.posture.outward);
        let chest = body.motor.feet() + tuning.up.by(tuning.chest_height() + tuning.min_tread());
        let is_open =
            is_stopped || body.probe().ray(chest, -outward * tuning.climb_reach).is_none();
        if !is_open {
            return Err(Reason::TooHigh);
        }
        self.top_out(body, outward).or_else(|reason| {
            is_stopped.then(|| self.top_out(body, -body.heading()).ok()).flatten().ok_or(reason)
        })
    }

    fn top_out(&self, body: &mut Body, outward: Vec3) -> Result<Plan, Reason> {
        let tuning = body.tuning;
        let plan = body.way_off_top(outward, true)?;
        Ok(plan.starting_on(self.ride.posture.held(), tuning.min_tread()))
    }

    /// The feet are `distance` up the rail, having just gone `along` it.
    fn place_limbs(&mut self, body: &mut Body, rail: &Rail, distance: f32, along: f32, delta: f32) {
        let (tuning, up, outward) = (body.tuning, body.tuning.up, self.ride.posture.outward);
        let spread = spread(tuning, self.traits().technique, outward);
        let homes =
            [(HANDS, -1.0), (HANDS, 1.0), (FEET, -1.0), (FEET, 1.0)].map(|(height, side)| {
                let on_rail = distance + height * tuning.standing_height;
                let is_on = on_rail >= 0.0 || height == HANDS;
                is_on.then(|| rail.point_at(on_rail.clamp(0.0, rail.length())) + spread * side)
            });
        let posture = &mut self.ride.posture;
        if self.slide_speed > 0.0 || posture.phase == Phase::Lower {
            for (limb, home) in posture.limbs.iter_mut().zip(homes) {
                let held =
                    home.map(|home| LimbTarget { pose: facing(up, outward, home), weight: 1.0 });
                *limb = held.unwrap_or_default();
            }
            return;
        }
        let (spacing, motion) = (rail.rung_spacing, rail.direction_at(distance) * along);
        posture.step(body, Steps { homes, motion, stride: 2.0 * spacing }, delta, |_, guess| {
            let near = rail.nearest(guess);
            let rung = (near / spacing).round().min(rail.last_rung()) * spacing;
            let side = (guess - rail.point_at(near)).dot(spread).signum();
            Some(facing(up, outward, rail.point_at(rung) + spread * side))
        });
        posture.progress = posture.cycle();
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(message, optional, tag = "1")]
    ride: Option<RideRecord>,
    #[prost(bool, tag = "2")]
    is_pole: bool,
    #[prost(float, tag = "3")]
    slide_speed: f32,
    #[prost(bool, tag = "4")]
    is_inverted: bool,
    #[prost(float, repeated, tag = "5")]
    detour: Vec<f32>,
}

impl Saved for Ladder {
    type Record = Record;

    fn save(&self, names: &mut Namer) -> Record {
        Record {
            ride: Some(self.ride.save(names)),
            is_pole: self.is_pole,
            slide_speed: self.slide_speed,
            is_inverted: self.is_inverted,
            detour: record::of_optional(self.detour.map(|it| it.0)),
        }
    }

    fn load(saved: Record, names: &mut Finder) -> Option<Self> {
        Some(Self {
            ride: Saved::load(saved.ride?, names)?,
            is_pole: saved.is_pole,
            slide_speed: record::speed(saved.slide_speed)?,
            is_inverted: saved.is_inverted,
            detour: record::optional(&saved.detour, record::place)?.map(Detour),
        })
    }
}
