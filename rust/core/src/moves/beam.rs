//! Walking along a beam, which keeps a crooked walk on it.

use glam::{Affine3A, Vec3};

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::posture::{Posture, PostureRecord, facing};
use crate::body::{Body, Interrupts, MIN_WISH, Support, Traits, precedence};
use crate::level::rails::{Rail, RailId, RailKind};
use crate::model::record::{Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{CameraSlot, Event, Facing, Phase, Reason, Report, StateName, Technique, WayKind};

settings! {
    group "Beams" {
        /// The share of the walking or sprinting speed that is left on a beam.
        beam_speed_scale: f32 = 0.6, limits(0.0, 1.0), slider(0.0, 1.0, 0.01);
    }
}

/// How far from the line the feet are on it, to the side and past its ends, in radii.
const MARGIN_RADII: f32 = 1.0;

/// Input within this cosine (72 degrees) of the beam walks along it.
const ALONG: f32 = 0.3;

/// Metres a second at which the body is brought onto the line.
const CENTRING_SPEED: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Beam {
    id: RailId,
    posture: Posture,
}

impl Move for Beam {
    const KEY: &'static str = "beam";
    const STARTS: &'static [Start<Self>] =
        &[Start { kind: Interrupts::BEAM, precedence: precedence::BEAM, attempt: step_on }];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName(Self::KEY)
    }

    fn traits(&self) -> Traits {
        let allows = Interrupts::ANYWHERE | Interrupts::JUMP | Interrupts::WALL;
        Traits {
            allows,
            precedence: precedence::BEAM,
            strides: true,
            facing: Facing::Travel,
            way: WayKind::Rail,
            ..Traits::new(Support::Floor, Technique::Beam, CameraSlot::Beam)
        }
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        let rail = body.probe().rail(self.id);
        match rail.and_then(|rail| Ok((place_on(body, &rail).ok_or(Reason::Finished)?, rail))) {
            Ok((distance, rail)) => self.walk(body, &rail, distance, delta),
            Err(reason) => Next::End(reason),
        }
    }

    fn report(&self, report: &mut Report, _: &Situation) {
        self.posture.report(report);
        report.rail = Some(self.id);
    }

    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        Some(velocity)
    }

    fn is_same_run(&self, other: &Self) -> bool {
        self.id == other.id
    }

    fn start_event(&self) -> Option<Event> {
        Some(Event::RailTaken(self.id))
    }

    fn end_event(&self, reason: Reason) -> Option<Event> {
        Some(Event::RailReleased(self.id, reason))
    }
}

impl Beam {
    fn walk(&mut self, body: &mut Body, rail: &Rail, distance: f32, delta: f32) -> Next {
        let (tuning, up, wish) = (body.tuning, body.tuning.up, body.wish());
        let way = up.heading(rail.direction_at(distance)).unwrap_or_default();
        let along = wish.normalize_or_zero().dot(way);
        let throttle = if along.abs() > ALONG { wish.length().copysign(along) } else { 0.0 };
        let (before, wanted) =
            (body.flat_velocity().dot(way), throttle * body.top_speed() * tuning.beam_speed_scale);
        // A run that comes onto it slows down as gently as it does on a floor.
        let time = if before * wanted > wanted * wanted {
            tuning.momentum_time
        } else {
            tuning.acceleration_time
        };
        let change =
            tuning.walk_speed.max(body.top_speed()).max(1.0) * delta / time.max(f32::EPSILON);
        let after = before + (wanted - before).clamp(-change, change);
        let aside =
            up.flat(rail.point_at(distance) - body.motor.feet()).reject_from_normalized(way);
        // With an axis locked, the way to the middle is back along the beam.
        let centring =
            (aside / delta).clamp_length_max(CENTRING_SPEED) * f32::from(!tuning.locks.any());
        body.walk(way * before.midpoint(after) + centring, way * after, delta);

        let (velocity, distance) = (body.flat_velocity(), rail.abreast_of(body.motor.feet()));
        self.posture.carry(Affine3A::IDENTITY, delta);
        self.posture.phase = if after == 0.0 { Phase::Idle } else { Phase::Walk };
        self.posture.progress = (distance / rail.length()).clamp(0.0, 1.0);
        let ahead = way * way.dot(body.heading()).signum();
        let (slope, under) =
            (rail.direction_at(distance), facing(up, -ahead, rail.point_at(distance)));
        // A body that stands has one foot in front of the other.
        let spread = slope * (1.0 - velocity.length()).max(0.0) * tuning.radius / 2.0;
        self.posture.run(body, under, spread, slope * velocity.dot(way));
        Next::finish_if(!body.is_on_floor())
    }
}

/// Where the body is along `rail`, if it is on it and not stepping off onto a floor.
fn place_on(body: &mut Body, rail: &Rail) -> Option<f32> {
    let (tuning, up, feet) = (body.tuning, body.tuning.up, body.motor.feet());
    if !tuning.rails_enabled || rail.kind != RailKind::Beam {
        return None;
    }
    let (distance, margin) = (rail.abreast_of(feet), MARGIN_RADII * tuning.radius);
    let (offset, way) = (feet - rail.point_at(distance), up.heading(rail.direction_at(distance))?);
    if tuning.locks.stray(way) > ALONG {
        return None;
    }
    let wish = body.wish();
    // Just past an end, only a body that is coming onto it counts.
    let beyond = distance - distance.clamp(0.0, rail.length());
    let is_on = up.flat(offset).length() <= margin
        && up.of(offset).abs() <= margin
        && beyond.abs() <= margin
        && (beyond == 0.0 || beyond.signum() * wish.dot(way) < -MIN_WISH);
    let is_across = wish != Vec3::ZERO && wish.normalize().dot(way).abs() <= ALONG;
    let beside = feet + wish.normalize_or_zero() * 2.0 * tuning.radius;
    let steps_off = is_on
        && is_across
        && body.probe().floor(beside, tuning.step_height, tuning.step_height).is_some();
    (is_on && !steps_off).then_some(distance)
}

fn step_on(body: &mut Body, (): &mut ()) -> Option<Beam> {
    if !body.is_on_floor() {
        return None;
    }
    body.find_rail(|body, id, rail| {
        place_on(body, rail)
            .map(|_| Beam { id, posture: Posture::new(body, Phase::Walk, Vec3::ZERO) })
    })
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(string, optional, tag = "1")]
    id: Option<String>,
    #[prost(message, optional, tag = "2")]
    posture: Option<PostureRecord>,
}

impl Saved for Beam {
    type Record = Record;

    fn save(&self, names: &mut Namer) -> Record {
        Record { id: names.rail(self.id), posture: Some(self.posture.save(names)) }
    }

    fn load(saved: Record, names: &mut Finder) -> Option<Self> {
        Some(Self { id: names.rail(saved.id), posture: Saved::load(saved.posture?, names)? })
    }
}
