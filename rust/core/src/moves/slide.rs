//! Crouching at speed.

use glam::Vec3;

use crate::body::burst::Burst;
use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::{Body, Interrupts, Support, Traits, precedence};
use crate::model::record::{self, Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{CameraSlot, Event, Facing, Reason, Report, StateName, Technique, Tuning};

settings! {
    group "Sliding" {
        /// Whether crouching at speed slides.
        slide_enabled: bool = true;
        /// The speed that a slide needs, in metres per second. Keep it between a walk and a sprint.
        slide_min_speed: f32 = 5.5,
            limits(0.1, 200.0), slider(0.1, 20.0, 0.1, or_greater, suffix = "m/s");
        /// How far a slide goes on level floor, in metres. It starts at twice this over [member slide_duration], or faster if the body already is.
        slide_distance: f32 = 5.0,
            limits(0.01, 200.0), slider(0.5, 20.0, 0.1, or_greater, suffix = "m");
        /// Seconds in which a slide on level floor comes to rest.
        slide_duration: f32 = 1.0,
            limits(0.05, 30.0), slider(0.1, 3.0, 0.01, or_greater, suffix = "s");
        /// The slope on which a slide holds its speed. On a steeper one it gains. In radians.
        slide_downhill_angle: f32 = 10f32.to_radians(),
            limits(0.01, FRAC_PI_2), slider(1.0, 90.0, 0.5, radians_as_degrees);
        /// The speed that a slope builds up to, in metres per second.
        slide_max_speed: f32 = 16.0,
            limits(0.0, 200.0), slider(0.0, 40.0, 0.1, or_greater, suffix = "m/s");
        /// Seconds after a slide in which the next one only keeps its speed, and gets no push.
        slide_cooldown: f32 = 0.8,
            limits(0.0, 100.0), slider(0.0, 3.0, 0.01, or_greater, suffix = "s");
    }
}

/// Radians a second by which input turns a slide.
const TURN_RATE: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slide {
    elapsed: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Kept {
    /// Seconds until a slide gets its push again.
    cooldown: f32,
}

impl Move for Slide {
    const KEY: &'static str = "slide";
    const STARTS: &'static [Start<Self>] =
        &[Start { kind: Interrupts::SLIDE, precedence: precedence::SLIDE, attempt: start }];
    type Kept = Kept;

    fn state(&self) -> StateName {
        StateName("slide")
    }

    fn traits(&self) -> Traits {
        let allows = Interrupts::ANYWHERE | Interrupts::JUMP;
        Traits {
            allows,
            precedence: precedence::SLIDE,
            facing: Facing::Travel,
            ..Traits::new(Support::Floor, Technique::Slide, CameraSlot::Slide)
        }
    }

    fn tick(&mut self, body: &mut Body, kept: &mut Kept, delta: f32) -> Next {
        let (tuning, velocity) = (body.tuning, body.flat_velocity());
        // It stays crouched, and so goes on sliding, where there is no room to stand.
        let Some(way) =
            velocity.try_normalize().filter(|_| tuning.slide_enabled && body.memory.crouching)
        else {
            return Next::End(Reason::Finished);
        };
        let turn = TURN_RATE * body.wish().length() * delta;
        let way = way.rotate_towards(body.wish().normalize_or(way), turn);
        let way = tuning.up.heading(way).unwrap_or(way);
        let (before, acceleration) = (velocity.length(), acceleration(body, way));
        let after = (before + acceleration * delta).clamp(0.0, tuning.slide_max_speed.max(before));
        let moving = if after > 0.0 { 1.0 } else { before / (-acceleration * delta) };
        body.walk(way * before.midpoint(after) * moving, way * after, delta);

        self.elapsed += delta;
        kept.cooldown = tuning.slide_cooldown;
        let walking = body.wanted_velocity().dot(way).max(0.0);
        let slowed = body.flat_velocity().length() <= walking + f32::EPSILON;
        Next::finish_if(!body.is_on_floor() || slowed)
    }

    fn report(&self, report: &mut Report, situation: &Situation) {
        report.progress = Some((self.elapsed / situation.tuning.slide_duration).min(1.0));
    }

    fn on_impulse(&mut self, _: Vec3) -> Option<Vec3> {
        None
    }

    fn start_event(&self) -> Option<Event> {
        Some(Event::SlideStarted)
    }

    fn end_event(&self, _: Reason) -> Option<Event> {
        Some(Event::SlideEnded)
    }

    fn before_tick(kept: &mut Kept, delta: f32) {
        kept.cooldown = (kept.cooldown - delta).max(0.0);
    }
}

fn start(body: &mut Body, kept: &mut Kept) -> Option<Slide> {
    let (tuning, velocity) = (body.tuning, body.flat_velocity());
    let starts = tuning.slide_enabled
        && body.intent.crouch
        && body.memory.crouching
        && body.traits.support == Support::Floor
        && velocity.length() >= tuning.slide_min_speed
        && velocity.length() > body.wanted_velocity().length();
    // Within the cooldown a slide only keeps its speed, so that tapping crouch is no way to travel.
    if starts && kept.cooldown <= 0.0 {
        body.motor.set_velocity(velocity.clamp_length_min(burst(tuning).speed_at(0.0)));
    }
    starts.then_some(Slide { elapsed: 0.0 })
}

fn burst(tuning: &Tuning) -> Burst {
    Burst { distance: tuning.slide_distance, duration: tuning.slide_duration }
}

/// Friction fades as the floor tips downhill, to nothing at `slide_downhill_angle`.
fn acceleration(body: &mut Body, way: Vec3) -> f32 {
    let tuning = body.tuning;
    let friction = burst(tuning).deceleration();
    let floor = body.motor.floor().filter(|&normal| tuning.is_walkable(normal));
    let downhill = floor.map_or(0.0, |normal| normal.dot(way));
    let pull = tuning.gravity() * body.gravity_scale() * downhill;
    let gripping = if downhill > 0.0 {
        (friction * (downhill / tuning.slide_downhill_angle.sin() - 1.0)).min(pull)
    } else {
        pull - friction
    };
    // All that is not gravity's pull is the floor's grip.
    gripping + (gripping - pull) * (tuning.traction - 1.0)
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(float, tag = "1")]
    pub elapsed: f32,
}

impl Saved for Slide {
    type Record = Record;

    fn save(&self, _: &mut Namer) -> Record {
        Record { elapsed: self.elapsed }
    }

    fn load(saved: Record, _: &mut Finder) -> Option<Self> {
        Some(Self { elapsed: record::seconds(saved.elapsed)? })
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct KeptRecord {
    #[prost(float, tag = "1")]
    pub cooldown: f32,
}

impl Saved for Kept {
    type Record = KeptRecord;

    fn save(&self, _: &mut Namer) -> KeptRecord {
        KeptRecord { cooldown: self.cooldown }
    }

    fn load(saved: KeptRecord, _: &mut Finder) -> Option<Self> {
        Some(Self { cooldown: record::seconds(saved.cooldown)? })
    }
}
