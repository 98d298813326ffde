//! A short, straight burst that ignores gravity.

use glam::Vec3;

use crate::body::burst::Burst;
use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::{Body, Interrupts, Support, Traits, precedence};
use crate::model::record::{self, Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{Button, CameraSlot, Event, Facing, Reason, Report, StateName, Technique, WayKind};

settings! {
    group "Dashing" {
        /// Whether [member wants_dash] does anything.
        dash_enabled: bool = true;
        /// How far a dash goes, in metres.
        dash_distance: f32 = 4.0,
            limits(0.01, 50.0), slider(0.5, 15.0, 0.1, or_greater, suffix = "m");
        /// Seconds that a dash takes.
        dash_duration: f32 = 0.3,
            limits(0.05, 10.0), slider(0.05, 1.0, 0.01, or_greater, suffix = "s");
        /// Seconds from the end of a dash until the next may start.
        dash_cooldown: f32 = 0.8,
            limits(0.0, 1000.0), slider(0.0, 5.0, 0.01, or_greater, suffix = "s");
        /// Dashes allowed in the air before the body has to stand, swim or climb.
        dash_air_limit: u32 = 1, slider(0.0, 5.0, 1.0, or_greater);
    }
}

/// A wall that faces the dash by more than this cosine (30 degrees) ends it. Others deflect it.
const HEAD_ON: f32 = 0.87;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dash {
    elapsed: f32,
    direction: Vec3,
    /// The speed that it fades to, in m/s, so that a run flows through it.
    exit_speed: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Kept {
    /// Seconds until the next may start.
    cooldown: f32,
    /// Dashes since the body last stood, swam or climbed.
    air_dashes: u32,
}

impl Move for Dash {
    const KEY: &'static str = "dash";
    const STARTS: &'static [Start<Self>] =
        &[Start { kind: Interrupts::DASH, precedence: precedence::DASH, attempt: start }];
    type Kept = Kept;

    fn state(&self) -> StateName {
        StateName("dash")
    }

    fn traits(&self) -> Traits {
        let allows = (Interrupts::ANYWHERE | Interrupts::JUMP) - Interrupts::DASH;
        Traits {
            allows,
            precedence: precedence::DASH,
            bursts: true,
            facing: Facing::Travel,
            way: WayKind::Dash,
            ..Traits::new(Support::Thrust, Technique::Dash, CameraSlot::Dash)
        }
    }

    fn tick(&mut self, body: &mut Body, _: &mut Kept, delta: f32) -> Next {
        let (tuning, duration) = (body.tuning, body.tuning.dash_duration);
        let distance = (tuning.dash_distance - self.exit_speed * duration).max(0.0);
        let burst = Burst { distance, duration };
        let mean = self.direction * (self.exit_speed + burst.mean_speed(self.elapsed, delta));
        self.elapsed += delta;
        let after = self.direction * (self.exit_speed + burst.speed_at(self.elapsed));
        let wall = if body.is_on_floor() {
            body.walk(tuning.up.flat(mean), tuning.up.flat(after), delta)
        } else {
            let slid = body.slide(mean, delta);
            body.motor.set_velocity(slid.continued(after - mean));
            body.land_if_down(mean, slid);
            slid.wall
        };
        let stopped = wall.is_some_and(|wall| -wall.normal.dot(self.direction) > HEAD_ON);
        let finished = self.elapsed >= duration || stopped || !tuning.dash_enabled;
        if finished {
            body.motor.set_velocity(body.velocity().clamp_length_max(self.exit_speed));
        }
        Next::finish_if(finished)
    }

    fn report(&self, report: &mut Report, situation: &Situation) {
        report.progress = Some((self.elapsed / situation.tuning.dash_duration).min(1.0));
    }

    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        Some(velocity.clamp_length_max(self.exit_speed))
    }

    fn is_same_run(&self, other: &Self) -> bool {
        self.direction == other.direction
    }

    fn start_event(&self) -> Option<Event> {
        Some(Event::DashStarted(self.direction))
    }

    fn end_event(&self, _: Reason) -> Option<Event> {
        Some(Event::DashEnded)
    }

    fn before_tick(kept: &mut Kept, delta: f32) {
        kept.cooldown = (kept.cooldown - delta).max(0.0);
    }

    fn after_tick(kept: &mut Kept, running: &Traits) {
        if !matches!(running.support, Support::Air | Support::Thrust | Support::Leader) {
            kept.air_dashes = 0;
        }
    }
}

fn start(body: &mut Body, kept: &mut Kept) -> Option<Dash> {
    let (tuning, on_floor) = (body.tuning, body.is_on_floor());
    let ready = kept.cooldown <= 0.0 && (on_floor || kept.air_dashes < tuning.dash_air_limit);
    if !(tuning.dash_enabled && ready && body.take_press(Button::Dash, 0.0)) {
        return None;
    }
    let view = if on_floor { body.heading() } else { body.intent.look() };
    let direction = body.wish().try_normalize().or(tuning.locks.way(view))?;
    let running = body.flat_velocity().dot(direction) * body.wish().length();
    let running = body.wanted_velocity().length().max(running);
    kept.air_dashes += u32::from(!on_floor);
    kept.cooldown = tuning.dash_duration + tuning.dash_cooldown;
    let exit_speed = running.min(tuning.dash_distance / tuning.dash_duration);
    Some(Dash { elapsed: 0.0, direction, exit_speed })
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(float, tag = "1")]
    pub elapsed: f32,
    #[prost(float, repeated, tag = "2")]
    pub direction: Vec<f32>,
    #[prost(float, tag = "3")]
    pub exit_speed: f32,
}

impl Saved for Dash {
    type Record = Record;

    fn save(&self, _: &mut Namer) -> Record {
        let direction = record::of_vector(self.direction);
        Record { elapsed: self.elapsed, direction, exit_speed: self.exit_speed }
    }

    fn load(saved: Record, _: &mut Finder) -> Option<Self> {
        Some(Self {
            elapsed: record::seconds(saved.elapsed)?,
            direction: record::unit(&saved.direction)?,
            exit_speed: record::speed(saved.exit_speed)?,
        })
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct KeptRecord {
    #[prost(float, tag = "1")]
    pub cooldown: f32,
    #[prost(uint32, tag = "2")]
    pub air_dashes: u32,
}

impl Saved for Kept {
    type Record = KeptRecord;

    fn save(&self, _: &mut Namer) -> KeptRecord {
        KeptRecord { cooldown: self.cooldown, air_dashes: self.air_dashes }
    }

    fn load(saved: KeptRecord, _: &mut Finder) -> Option<Self> {
        Some(Self { cooldown: record::seconds(saved.cooldown)?, air_dashes: saved.air_dashes })
    }
}
