//! Falling, or flying after a launch.

use glam::Vec3;

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::{Body, Interrupts, Traits};
use crate::model::record::{self, Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{Report, StateName};

settings! {
    group "Air Strafing" {
        /// Whether sideways input, with the view turning the same way, carves a flight round and builds speed.
        air_strafe_enabled: bool = true;
        /// The speed gained for each radian that a strafe turns through, in metres per second.
        air_strafe_gain: f32 = 1.2,
            limits(0.0, 100.0), slider(0.0, 5.0, 0.01, or_greater, suffix = "m/s");
        /// The speed that strafing builds up to, and the most that a jump or vault takes out of a dash, in metres per second.
        air_max_speed: f32 = 12.0,
            limits(0.0, 200.0), slider(0.0, 30.0, 0.1, or_greater, suffix = "m/s");
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Air {
    /// Seconds for which a jump still counts as from the floor.
    pub coyote_left: f32,
}

impl Move for Air {
    const KEY: &'static str = "air";
    const STARTS: &'static [Start<Self>] = &[];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName("air")
    }

    fn traits(&self) -> Traits {
        let mut traits = Traits::FLYING;
        traits.allows.set(Interrupts::JUMP, self.coyote_left > 0.0);
        traits
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        self.coyote_left = (self.coyote_left - delta).max(0.0);
        Next::finish_if(body.fly(1.0, delta))
    }

    fn report(&self, report: &mut Report, situation: &Situation) {
        report.phase = Some(situation.phase_in_air());
    }

    /// A late jump would replace the impulse's rise with its own.
    fn on_impulse(&mut self, _: Vec3) -> Option<Vec3> {
        self.coyote_left = 0.0;
        None
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(float, tag = "1")]
    pub coyote_left: f32,
}

impl Saved for Air {
    type Record = Record;

    fn save(&self, _: &mut Namer) -> Record {
        Record { coyote_left: self.coyote_left }
    }

    fn load(saved: Record, _: &mut Finder) -> Option<Self> {
        Some(Self { coyote_left: record::seconds(saved.coyote_left)? })
    }
}
