//! Being knocked down, lying there, and getting up.

use glam::Vec3;

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::{Body, Interrupts, LAUNCH_SPEED, Role, Support, Traits};
use crate::model::record::{self, Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{CameraSlot, Phase, Report, StateName, Technique};

settings! {
    group "Knock-down" {
        /// Seconds for which the body lies on a floor after [method knock_down].
        down_time: f32 = 1.4, limits(0.0, 600.0), slider(0.0, 5.0, 0.01, or_greater, suffix = "s");
        /// Seconds that getting up takes.
        down_rise_time: f32 = 1.6,
            limits(0.05, 60.0), slider(0.3, 4.0, 0.01, or_greater, suffix = "s");
    }
}

/// Metres a second that a body loses in each second of sliding on a floor.
const FRICTION: f32 = 9.0;

/// Metres a second over which it is still tumbling, and the time on the floor does not count.
const TUMBLING: f32 = 1.5;

/// The share of getting up after which the capsule is tall again.
const UPRIGHT: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Down {
    /// Seconds that it has lain.
    lain: f32,
    /// From 0 to 1, while it gets up.
    risen: Option<f32>,
    /// Whether it waits for the game.
    pub stays: bool,
    on_floor: bool,
}

impl Down {
    pub fn new(stays: bool, on_floor: bool) -> Self {
        Self { lain: 0.0, risen: None, stays, on_floor }
    }
}

impl Move for Down {
    const KEY: &'static str = "down";
    const STARTS: &'static [Start<Self>] = &[];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName(Self::KEY)
    }

    fn traits(&self) -> Traits {
        let support = if self.on_floor { Support::Floor } else { Support::Air };
        Traits {
            role: Role::Independent,
            allows: if self.stays { Interrupts::empty() } else { Interrupts::SWIM },
            precedence: i32::MAX,
            crouches: self.risen.is_none_or(|share| share < UPRIGHT),
            ..Traits::new(support, Technique::Down, CameraSlot::Land)
        }
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        let (tuning, before) = (body.tuning, body.flat_velocity());
        if body.is_on_floor() && tuning.up.of(body.velocity()) <= LAUNCH_SPEED {
            let after = before.move_towards(Vec3::ZERO, FRICTION * tuning.traction * delta);
            body.walk(before.midpoint(after), after, delta);
        } else {
            // Nobody steers it.
            let intent = std::mem::take(&mut body.intent);
            body.fly(1.0, delta);
            body.intent = intent;
        }
        self.on_floor = body.is_on_floor();
        if !self.on_floor {
            (self.lain, self.risen) = (0.0, None);
        } else if let Some(risen) = &mut self.risen {
            *risen = (*risen + delta / tuning.down_rise_time).min(1.0);
        } else if before.length() < TUMBLING {
            self.lain = (self.lain + delta).min(tuning.down_time);
            self.risen = (self.lain >= tuning.down_time && !self.stays).then_some(0.0);
        }
        Next::finish_if(self.risen == Some(1.0))
    }

    fn report(&self, report: &mut Report, _: &Situation) {
        report.progress = self.risen;
        report.phase = Some(match self.risen {
            Some(_) => Phase::Rise,
            None if self.lain > 0.0 => Phase::Idle,
            None => Phase::Fall,
        });
    }

    fn on_impulse(&mut self, _: Vec3) -> Option<Vec3> {
        None
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(float, tag = "1")]
    lain: f32,
    #[prost(float, optional, tag = "2")]
    risen: Option<f32>,
    #[prost(bool, tag = "3")]
    stays: bool,
    #[prost(bool, tag = "4")]
    on_floor: bool,
}

impl Saved for Down {
    type Record = Record;

    fn save(&self, _: &mut Namer) -> Record {
        let Self { lain, risen, stays, on_floor } = *self;
        Record { lain, risen, stays, on_floor }
    }

    fn load(Record { lain, risen, stays, on_floor }: Record, _: &mut Finder) -> Option<Self> {
        let is_sound = risen.is_none_or(|share| (0.0..=1.0).contains(&share));
        is_sound.then_some(Self { lain: record::seconds(lain)?, risen, stays, on_floor })
    }
}
