//! The body while something else leads it, as the limb climber does.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use glam::Vec3;

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::{Body, Role, Support, Traits};
use crate::model::record::{self, Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{CameraSlot, Event, Intent, Report, Seeker, StateName, Technique};

settings! {}

const STATE: StateName = StateName("boulder");
const TRAITS: Traits = Traits {
    role: Role::Independent,
    precedence: i32::MAX,
    ..Traits::new(Support::Leader, Technique::Boulder, CameraSlot::Ground)
};

impl crate::Report {
    /// For a leader that has no body to follow it.
    pub fn of_leader() -> Self {
        Self::of(STATE, TRAITS)
    }
}

/// The fastest that the capsule follows, in m/s.
const MAX_SPEED: f32 = 8.0;

/// What the leader wants of the body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lead {
    /// Keep the middle of the capsule as near to this point as the level allows.
    Follow(Vec3),
    /// Fall from here, at this velocity.
    Drop(Vec3),
    /// Mantle in this direction, or fall if there is no way.
    ClimbOut(Vec3),
}

/// The right to lead a body, until that is cancelled or another leader takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leader(u64);

impl Leader {
    /// It is counted outside the body's memory, so that a load cannot bring an old one back.
    pub(crate) fn new() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Relaxed))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Follow {
    pub order: Lead,
    /// A leader is not saved, so a loaded state has none.
    pub leader: Option<Leader>,
}

impl PartialEq for Follow {
    fn eq(&self, other: &Self) -> bool {
        self.order == other.order
    }
}

impl Move for Follow {
    const KEY: &'static str = "follow";
    const STARTS: &'static [Start<Self>] = &[];
    type Kept = ();

    fn state(&self) -> StateName {
        STATE
    }

    fn traits(&self) -> Traits {
        TRAITS
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        body.hold_on_to(Vec3::ZERO);
        match self.order {
            Lead::Follow(point) => {
                let (middle, from) = (body.centre(), body.motor.feet());
                body.slide(((point - middle) / delta).clamp_length_max(MAX_SPEED), delta);
                body.motor.set_velocity((body.motor.feet() - from) / delta);
                Next::Continue
            }
            Lead::Drop(velocity) => {
                body.motor.set_velocity(velocity);
                Next::Fall
            }
            Lead::ClimbOut(way) => climb_out(body, way),
        }
    }

    fn report(&self, _: &mut Report, _: &Situation) {}

    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        self.on_cancel(velocity)
    }

    fn on_cancel(&self, _: Vec3) -> Option<Vec3> {
        Some(Vec3::ZERO)
    }
}

fn climb_out(body: &mut Body, way: Vec3) -> Next {
    body.motor.set_velocity(Vec3::ZERO);
    // The hands are on the top, however low the capsule has had to hang.
    let extra_height = body.tuning.radius * 2.0;
    let seeker =
        Seeker { extra_height, ..body.seeker(Intent { look_direction: way, ..body.intent }) };
    match crate::find_traversal(body.motor, body.tuning, &seeker) {
        Ok(plan) => Next::Climb(Box::new(plan)),
        Err(reason) => {
            body.announce(Event::TraversalRefused(reason));
            Next::Fall
        }
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    /// 0 follows, 1 drops and 2 climbs out.
    #[prost(uint32, tag = "1")]
    pub order: u32,
    #[prost(float, repeated, tag = "2")]
    pub vector: Vec<f32>,
}

impl Saved for Follow {
    type Record = Record;

    fn save(&self, _: &mut Namer) -> Record {
        let (order, vector) = match self.order {
            Lead::Follow(point) => (0, point),
            Lead::Drop(velocity) => (1, velocity),
            Lead::ClimbOut(way) => (2, way),
        };
        Record { order, vector: record::of_vector(vector) }
    }

    fn load(saved: Record, _: &mut Finder) -> Option<Self> {
        let order = match saved.order {
            0 => Lead::Follow(record::place(&saved.vector)?),
            1 => Lead::Drop(record::velocity(&saved.vector)?),
            2 => Lead::ClimbOut(record::place(&saved.vector)?),
            _ => return None,
        };
        Some(Self { order, leader: None })
    }
}
