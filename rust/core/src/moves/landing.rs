//! The landing assist: running on after a hard landing, which stands in for a roll.

use glam::Vec3;

use crate::body::burst::Burst;
use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::{Body, Interrupts, Support, Traits};
use crate::model::record::{self, Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{CameraSlot, Reason, Report, StateName, Technique};

settings! {
    group "Landing Assist" {
        /// Whether a hard landing with forward input runs the body on.
        landing_assist_enabled: bool = true;
        /// The impact from which a landing is hard, in metres per second. The default is a fall of about 1.8 m.
        landing_hard_speed: f32 = 9.0,
            limits(0.0, 1000.0), slider(0.0, 30.0, 0.1, or_greater, suffix = "m/s");
        /// How far the assist takes the body, on top of its own running, in metres.
        landing_assist_distance: f32 = 0.6,
            limits(0.0, 20.0), slider(0.0, 3.0, 0.01, or_greater, suffix = "m");
        /// Seconds that the assist takes.
        landing_assist_duration: f32 = 0.35,
            limits(0.05, 10.0), slider(0.05, 1.0, 0.01, or_greater, suffix = "s");
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Land {
    elapsed: f32,
    /// The level speed that the body came down with, in m/s.
    speed: f32,
}

impl Move for Land {
    const KEY: &'static str = "land";
    const STARTS: &'static [Start<Self>] = &[];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName("land")
    }

    fn traits(&self) -> Traits {
        let allows = Interrupts::all() - Interrupts::LOWER;
        Traits {
            allows,
            strides: true,
            bursts: true,
            ..Traits::new(Support::Floor, Technique::Land, CameraSlot::Land)
        }
    }

    fn after_landing(body: &mut Body, impact_speed: f32) -> Option<Self> {
        let speed = body.flat_velocity().dot(body.wish().normalize_or_zero()).max(0.0);
        (impact_speed >= body.tuning.landing_hard_speed && is_wanted(body))
            .then_some(Self { elapsed: 0.0, speed })
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        if !is_wanted(body) {
            return Next::End(Reason::Released);
        }
        let burst = Burst {
            distance: body.tuning.landing_assist_distance,
            duration: body.tuning.landing_assist_duration,
        };
        let wanted = body.wanted_velocity();
        let run = wanted.normalize_or_zero() * wanted.length().max(self.speed);
        let mean = run + body.wish() * burst.mean_speed(self.elapsed, delta);
        self.elapsed += delta;
        let wall = body.walk(mean, run + body.wish() * burst.speed_at(self.elapsed), delta);
        Next::finish_if(self.elapsed >= burst.duration || wall.is_some() || !body.is_on_floor())
    }

    fn report(&self, report: &mut Report, situation: &Situation) {
        report.progress = Some((self.elapsed / situation.tuning.landing_assist_duration).min(1.0));
    }

    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        Some(velocity)
    }
}

/// A player who has let go, or is backing off, means to stay where they came down.
fn is_wanted(body: &Body) -> bool {
    body.tuning.landing_assist_enabled && body.wish_ahead() > 0.0
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(float, tag = "1")]
    pub elapsed: f32,
    #[prost(float, tag = "2")]
    pub speed: f32,
}

impl Saved for Land {
    type Record = Record;

    fn save(&self, _: &mut Namer) -> Record {
        Record { elapsed: self.elapsed, speed: self.speed }
    }

    fn load(saved: Record, _: &mut Finder) -> Option<Self> {
        Some(Self { elapsed: record::seconds(saved.elapsed)?, speed: record::speed(saved.speed)? })
    }
}
