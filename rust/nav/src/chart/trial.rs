//! Plays the real moves with a stand-in for the body.

use glam::Vec3;

use super::floors::{Cell, Terrain};
use crate::way::{Course, Method, Way};
use crate::way::{Pilot, Sense};
use traversal_core::{ANY_FLOOR, Character, Event, Intent, Memory, Motor, Tuning, WayKind};

/// Seconds. A way has to work at both ticks, and most that fail do so at the cheaper one.
const LONG_TICK: f32 = 1.0 / 30.0;
const SHORT_TICK: f32 = 1.0 / 60.0;

/// Metres by which the second try takes off early, and starts to the side.
const EARLY: f32 = 0.15;
const ASIDE: f32 = 0.1;

/// Metres from the end within which a landing may be.
const NEAR_END: f32 = 2.0;

/// Ticks that a walk to the next cell may take, and the metres from it that count as there.
const WALKING_TICKS: usize = 16;
const WALKED: f32 = 0.12;

struct Trial<'a> {
    motor: &'a mut dyn Motor,
    tuning: &'a Tuning,
    memory: Memory,
    events: Vec<Event>,
}

impl<'a> Trial<'a> {
    fn new(motor: &'a mut dyn Motor, tuning: &'a Tuning, feet: Vec3, terrain: Terrain) -> Self {
        let crouching = terrain == Terrain::Low;
        motor.set_height(tuning.height(crouching));
        motor.set_velocity(Vec3::ZERO);
        motor.place(feet);
        match terrain {
            Terrain::Water => motor.lift_off(),
            _ => motor.settle(ANY_FLOOR),
        }
        Self { motor, tuning, memory: Memory::new(crouching), events: Vec::new() }
    }

    fn tick(&mut self, intent: Intent, delta: f32) {
        let Self { motor, tuning, memory, events } = self;
        Character { motor: *motor, tuning, intent, memory, events }.dispatcher().tick(delta);
    }
}

/// Whether the body walks from one cell up to the next.
pub fn walks(motor: &mut dyn Motor, tuning: &Tuning, low: &Cell, high: &Cell) -> bool {
    let crouch = low.terrain == Terrain::Low || high.terrain == Terrain::Low;
    let mut trial = Trial::new(motor, tuning, low.feet, low.terrain);
    let mut nearest = (f32::INFINITY, 0);
    for tick in 0..WALKING_TICKS {
        let way = high.feet - trial.motor.feet();
        let (direction, left) = tuning.up.flat(way).normalize_and_length();
        if left < WALKED {
            return tuning.up.of(way).abs() < tuning.radius;
        }
        nearest = if left < nearest.0 - 0.01 { (left, tick) } else { nearest };
        if tick > nearest.1 + 2 || trial.memory.is_traversing() {
            break;
        }
        trial.tick(
            Intent {
                move_direction: direction,
                look_direction: direction,
                crouch,
                ..Intent::default()
            },
            LONG_TICK,
        );
    }
    false
}

/// The way that `course` makes, if it works twice. `accepts` judges a landing near its end.
pub fn prove(
    motor: &mut dyn Motor,
    tuning: &Tuning,
    course: Course,
    from: Terrain,
    accepts: &dyn Fn(Vec3) -> bool,
) -> Option<Way> {
    let ahead = tuning.up.flat(course.end - course.take_off).normalize_or_zero();
    let early = if course.method == Method::Hook { Vec3::ZERO } else { ahead * EARLY };
    let hasty = Course {
        take_off: course.take_off - early + tuning.up.right_of(ahead) * ASIDE,
        ..course.clone()
    };
    let first = play(motor, tuning, hasty, from, LONG_TICK, accepts)?;
    let second = play(motor, tuning, course, from, SHORT_TICK, accepts)?;
    Some(Way { kind: first.kind.max(second.kind), ..second })
}

fn play(
    motor: &mut dyn Motor,
    tuning: &Tuning,
    course: Course,
    from: Terrain,
    delta: f32,
    accepts: &dyn Fn(Vec3) -> bool,
) -> Option<Way> {
    let (up, end) = (tuning.up, course.end);
    let lowest =
        if course.guides.is_empty() && course.method != Method::Boost { end } else { course.start };
    let bottom = up.of(lowest).min(up.of(end)) - tuning.climb_max_height;
    let mut trial = Trial::new(motor, tuning, course.start, from);
    let mut pilot = Pilot::new(course.clone());
    let mut way = Way { course, kind: WayKind::Walk, duration: 0.0, impact_speed: 0.0, fall: 0.0 };
    let (mut intent, mut held_at) =
        (Intent { crouch: from == Terrain::Low, ..Intent::default() }, up.of(way.course.start));
    loop {
        trial.tick(intent, delta);
        let (feet, velocity) = (trial.motor.feet(), trial.motor.velocity());
        let report = trial.memory.report(tuning, &intent, velocity);
        let sense = Sense { tuning, report: &report, feet, velocity };
        way.fall = way.fall.max(held_at - up.of(feet));
        held_at = if sense.is_flying() { held_at } else { up.of(feet) };
        way.kind = way.kind.max(report.traits.way);
        for event in trial.events.drain(..) {
            match event {
                Event::Jumped => way.kind = way.kind.max(WayKind::Jump),
                Event::WallJumped(_) => way.kind = way.kind.max(WayKind::Wall),
                Event::Landed(speed) => way.impact_speed = way.impact_speed.max(speed),
                _ => (),
            }
        }
        let is_falling = sense.is_flying() && up.of(velocity) < 0.0;
        let is_lost = is_falling && up.of(feet) < bottom;
        let Some(next) = pilot.steer(&sense, delta).filter(|_| !is_lost) else {
            way.duration += feet.distance(end) / Terrain::Open.speed(tuning);
            return (sense.is_settled() && feet.distance(end) < NEAR_END && accepts(feet))
                .then_some(way);
        };
        (intent, way.duration) = (next, way.duration + delta);
    }
}
