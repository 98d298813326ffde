//! Riding a line downhill.

use glam::Vec3;

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::posture::facing;
use crate::body::reaching::DRAW_SPEED;
use crate::body::ride::{Ride, RideRecord};
use crate::body::{Body, Interrupts, Support, Traits, precedence};
use crate::level::rails::{Rail, RailKind};
use crate::model::record::{self, Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{
    Button, CameraSlot, Event, Facing, LimbTarget, Phase, Reason, Report, StateName, Technique,
    WayKind,
};

settings! {
    group "Ziplines" {
        /// The speed on a line that is level, or has sagged uphill, in metres per second.
        zipline_min_speed: f32 = 3.0, limits(0.1, 100.0), slider(0.1, 15.0, 0.1, or_greater, suffix = "m/s");
        /// The speed that a slope builds up to, in metres per second. A body that comes in faster keeps its speed.
        zipline_max_speed: f32 = 14.0, limits(0.1, 100.0), slider(0.1, 40.0, 0.1, or_greater, suffix = "m/s");
    }
}

/// The share of a jump's upward speed that a jump off the line has.
const HOP: f32 = 0.8;

/// A ride that makes less than this share of its way has met an obstacle.
const MIN_SHARE: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Zipline {
    ride: Ride,
    /// Whether it goes toward the rail's first point.
    is_reversed: bool,
    /// From where it goes away from.
    distance: f32,
    speed: f32,
}

impl Move for Zipline {
    const KEY: &'static str = "zipline";
    const STARTS: &'static [Start<Self>] =
        &[Start { kind: Interrupts::HANG, precedence: precedence::RAIL, attempt: take }];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName(Self::KEY)
    }

    fn traits(&self) -> Traits {
        Traits {
            allows: Interrupts::SWIM,
            precedence: precedence::RAIL,
            facing: Facing::Travel,
            way: WayKind::Rail,
            ..Traits::new(Support::Hold, Technique::Zipline, CameraSlot::Zipline)
        }
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        match self.ride.follow(body, |rail| rail.kind == RailKind::Zipline, delta) {
            Ok((rail, _)) => self.ride_on(body, &rail.reversed_if(self.is_reversed), delta),
            Err(reason) => {
                let velocity = body.velocity() - self.ride.carrier.velocity;
                self.ride.leave(body, reason, velocity)
            }
        }
    }

    fn report(&self, report: &mut Report, _: &Situation) {
        self.ride.report(report);
    }

    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        self.on_cancel(velocity)
    }

    fn on_cancel(&self, velocity: Vec3) -> Option<Vec3> {
        Some(velocity)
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
}

impl Zipline {
    fn ride_on(&mut self, body: &mut Body, rail: &Rail, delta: f32) -> Next {
        let (tuning, up) = (body.tuning, body.tuning.up);
        let (way, before) = (rail.direction_at(self.distance), self.speed);
        let pull = -up.of(way) * tuning.fall_gravity() * body.gravity_scale();
        self.speed = (before + pull * delta)
            .min(tuning.zipline_max_speed.max(before))
            .max(tuning.zipline_min_speed);
        let next = self.distance + before.midpoint(self.speed) * delta;
        let astray = rail.point_at(self.distance) - body.hands();
        // A floor that has lifted the body until the line is at its chest is where the ride ends.
        let has_landed =
            -up.of(astray) > tuning.hang_depth() - tuning.chest_height() + tuning.min_tread();
        if body.take_jump_press() {
            return self.ride.jump_off(body, way * before, HOP);
        } else if body.take_press(Button::Crouch, 0.0) {
            return self.ride.leave(body, Reason::Released, way * before);
        } else if next >= rail.length() || has_landed {
            return self.ride.leave(body, Reason::Arrived, way * before);
        }

        let step = rail.point_at(next) - rail.point_at(self.distance);
        let made = self.ride.carrier.advance(
            body,
            step + astray.clamp_length_max(DRAW_SPEED * delta),
            delta,
        );
        let drawn = astray.clamp_length_max(DRAW_SPEED * delta).dot(way).min(0.0);
        if made.dot(way) - drawn < MIN_SHARE * step.length()
            || astray.length() > tuning.rail_reach + tuning.hang_depth()
        {
            return self.ride.leave(body, Reason::PathBlocked, Vec3::ZERO);
        }
        self.distance = next;
        let posture = &mut self.ride.posture;
        posture.progress = (next / rail.length()).clamp(0.0, 1.0);
        let back = up.heading(-way).unwrap_or(-body.heading());
        for (hand, ahead) in posture.limbs.iter_mut().zip([-0.5, 0.5]) {
            let point = rail.point_at(next + ahead * tuning.min_tread());
            *hand = LimbTarget { pose: facing(up, back, point), weight: 1.0 };
        }
        Next::Continue
    }
}

fn take(body: &mut Body, (): &mut ()) -> Option<Zipline> {
    if body.traits.support == Support::Water || !body.asks_for_rail() {
        return None;
    }
    body.find_rail(|body, id, rail| {
        let distance = (rail.kind == RailKind::Zipline).then(|| body.reach_to(rail))??;
        let tuning = body.tuning;
        let is_reversed = rail.rides_reversed(tuning, distance, body.heading())?;
        let distance = if is_reversed { rail.length() - distance } else { distance };
        let way = rail.clone().reversed_if(is_reversed).direction_at(distance);
        let speed = body.flat_velocity().dot(way).max(body.velocity().dot(way));
        let speed = speed.min(tuning.momentum_limit()).max(tuning.zipline_min_speed);
        Some(Zipline {
            ride: Ride::begin(body, id, rail, Phase::Slide),
            is_reversed,
            distance,
            speed,
        })
    })
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(message, optional, tag = "1")]
    ride: Option<RideRecord>,
    #[prost(bool, tag = "2")]
    is_reversed: bool,
    #[prost(float, tag = "3")]
    distance: f32,
    #[prost(float, tag = "4")]
    speed: f32,
}

impl Saved for Zipline {
    type Record = Record;

    fn save(&self, names: &mut Namer) -> Record {
        Record {
            ride: Some(self.ride.save(names)),
            is_reversed: self.is_reversed,
            distance: self.distance,
            speed: self.speed,
        }
    }

    fn load(saved: Record, names: &mut Finder) -> Option<Self> {
        Some(Self {
            ride: Saved::load(saved.ride?, names)?,
            is_reversed: saved.is_reversed,
            distance: record::length(saved.distance)?,
            speed: record::speed(saved.speed)?,
        })
    }
}
