//! Rolling out of a hard landing.

use glam::Vec3;

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::{Body, Interrupts, Support, Traits};
use crate::model::record::{self, Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{CameraSlot, Event, Facing, Report, StateName, Technique};

settings! {
    group "Landing Roll" {
        /// Whether a landing at [member landing_hard_speed] or more, with forward input or crouch held, is a roll. It goes before the landing assist.
        landing_roll_enabled: bool = false;
        /// The share of the impact that [signal landed] reports for a roll.
        landing_roll_impact_scale: f32 = 0.5, limits(0.0, 1.0), slider(0.0, 1.0, 0.01);
        /// The least that a roll travels, in metres. A faster body keeps its speed.
        landing_roll_distance: f32 = 2.2,
            limits(0.0, 20.0), slider(0.0, 6.0, 0.1, or_greater, suffix = "m");
        /// Seconds that a roll takes.
        landing_roll_duration: f32 = 0.55,
            limits(0.05, 10.0), slider(0.1, 1.5, 0.01, or_greater, suffix = "s");
    }
}

/// Radians a second by which input turns a roll.
const TURN_RATE: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Roll {
    elapsed: f32,
    /// The whole impact, in m/s.
    impact_speed: f32,
}

impl Move for Roll {
    const KEY: &'static str = "roll";
    const STARTS: &'static [Start<Self>] = &[];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName(Self::KEY)
    }

    fn traits(&self) -> Traits {
        let allows = Interrupts::ANYWHERE | Interrupts::JUMP | Interrupts::BEAM;
        Traits {
            allows,
            crouches: true,
            facing: Facing::Travel,
            ..Traits::new(Support::Floor, Technique::Roll, CameraSlot::Roll)
        }
    }

    fn after_landing(body: &mut Body, impact_speed: f32) -> Option<Self> {
        let tuning = body.tuning;
        let is_wanted =
            tuning.landing_roll_enabled && (body.intent.crouch || body.wish_ahead() > 0.0);
        (is_wanted && impact_speed >= tuning.landing_hard_speed).then(|| {
            let way = body.wish().normalize_or(body.heading());
            let least = tuning.landing_roll_distance / tuning.landing_roll_duration;
            body.motor.set_velocity(way * body.flat_velocity().dot(way).max(least));
            body.happenings.impact = Some(impact_speed * tuning.landing_roll_impact_scale);
            Self { elapsed: 0.0, impact_speed }
        })
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        let (velocity, wish) = (body.flat_velocity(), body.wish());
        let turn =
            body.tuning.up.angle(velocity, wish).clamp(-TURN_RATE * delta, TURN_RATE * delta);
        let velocity = velocity.rotate_axis(body.tuning.up.vector(), turn * wish.length());
        body.walk(velocity, velocity, delta);
        self.elapsed += delta;
        Next::finish_if(self.elapsed >= body.tuning.landing_roll_duration || !body.is_on_floor())
    }

    fn report(&self, report: &mut Report, situation: &Situation) {
        report.progress = Some((self.elapsed / situation.tuning.landing_roll_duration).min(1.0));
    }

    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        Some(velocity)
    }

    fn start_event(&self) -> Option<Event> {
        Some(Event::RollStarted(self.impact_speed))
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(float, tag = "1")]
    elapsed: f32,
    #[prost(float, tag = "2")]
    impact_speed: f32,
}

impl Saved for Roll {
    type Record = Record;

    fn save(&self, _: &mut Namer) -> Record {
        Record { elapsed: self.elapsed, impact_speed: self.impact_speed }
    }

    fn load(saved: Record, _: &mut Finder) -> Option<Self> {
        Some(Self {
            elapsed: record::seconds(saved.elapsed)?,
            impact_speed: record::speed(saved.impact_speed)?,
        })
    }
}
