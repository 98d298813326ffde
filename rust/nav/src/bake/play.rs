//! Plays a course with the real moves, a tick at a time, and records what it took.

use glam::Vec3;
use traversal_core::{Event, Intent, Report, Tuning, WayKind};

use crate::chart::Terrain;
use crate::mechanism::Gate;
use crate::replica::Bounds;
use crate::way::{Course, Method, Needs, Pilot, Sense, Way, is_hurtling};
use traversal_core::task::pause;

/// Seconds. A way has to work at both ticks, and most that fail do so at the cheaper one.
pub const LONG_TICK: f32 = 1.0 / 30.0;
pub const SHORT_TICK: f32 = 1.0 / 60.0;

/// Metres between the places that a record keeps.
const TRACE_STEP: f32 = 0.25;

/// The long ticks in which a body has to stop after a fast landing.
const BRAKING_TICKS: usize = 60;

/// Those of them in which it runs on, which leaves room to spare.
const LATE_TICKS: usize = 4;

/// A body that can be played: the double in the replica, or one in the engine.
pub trait Actor {
    /// At rest, and with nothing in its memory.
    fn put(&mut self, feet: Vec3, terrain: Terrain);
    fn tick(&mut self, intent: Intent, delta: f32, events: &mut Vec<Event>) -> State;
}

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub report: Report,
    pub feet: Vec3,
    pub velocity: Vec3,
}

impl State {
    pub fn sense<'a>(&'a self, tuning: &'a Tuning) -> Sense<'a> {
        Sense { tuning, report: &self.report, feet: self.feet, velocity: self.velocity }
    }
}

#[derive(Clone, Debug)]
pub struct Record {
    needs: Needs,
    kind: WayKind,
    /// The state of a game's own move that was used.
    own: Option<&'static str>,
    pub duration: f32,
    impact_speed: f32,
    pub fall: f32,
    /// Where the feet have been.
    pub trace: Vec<Vec3>,
    anchor: Option<Vec3>,
    /// Where it is, if that is on a floor or afloat.
    pub landing: Option<Vec3>,
    /// The height at which something last held it up.
    held_at: f32,
    has_held: bool,
    pub has_flown: bool,
    /// After the last tick.
    velocity: Vec3,
}

impl Record {
    pub fn new(start: Vec3, tuning: &Tuning) -> Self {
        Self {
            needs: Needs::empty(),
            kind: WayKind::Walk,
            own: None,
            duration: 0.0,
            impact_speed: 0.0,
            fall: 0.0,
            trace: vec![start],
            anchor: None,
            landing: None,
            held_at: tuning.up.of(start),
            has_held: false,
            has_flown: false,
            velocity: Vec3::ZERO,
        }
    }

    pub fn note(&mut self, sense: &Sense, events: &mut Vec<Event>, delta: f32) {
        let (report, height) = (sense.report, sense.tuning.up.of(sense.feet));
        (self.duration, self.velocity) = (self.duration + delta, sense.velocity);
        self.fall = self.fall.max(self.held_at - height);
        self.held_at = if sense.is_flying() { self.held_at } else { height };
        self.landing = sense.is_settled().then_some(sense.feet);
        self.anchor = self.anchor.or(report.grapple_anchor);
        if self.trace.last().is_none_or(|last| last.distance(sense.feet) > TRACE_STEP) {
            self.trace.push(sense.feet);
        }
        if report.custom.is_some() {
            (self.own, self.needs) = (Some(report.state.0), self.needs | Needs::OWN);
        } else if !sense.is_flying() || self.fall > sense.tuning.walkable_rise() {
            self.add(report.traits.way);
        }
        self.has_flown |= sense.is_flying();
        self.has_held |= sense.is_perched() || report.grapple_anchor.is_some();
        for event in events.drain(..) {
            match event {
                Event::Jumped => self.add(WayKind::Jump),
                Event::WallJumped(_) => self.add(WayKind::Wall),
                Event::Landed(speed) => self.impact_speed = self.impact_speed.max(speed),
                _ => (),
            }
        }
    }

    fn add(&mut self, kind: WayKind) {
        self.kind = self.kind.max(kind);
        if !(self.has_held && Needs::of(kind) == Needs::CLIMB) {
            self.needs |= Needs::of(kind);
        }
    }

    /// Whether the `actor` that has just landed is too fast to stop on its floor.
    pub fn overshoots(&self, actor: &mut dyn Actor, tuning: &Tuning) -> bool {
        let Some(landing) = self.landing.filter(|_| is_hurtling(tuning, self.velocity)) else {
            return false;
        };
        let onward = tuning.up.flat(self.velocity).normalize();
        let intent = |tick| Intent {
            move_direction: onward * f32::from(tick < LATE_TICKS),
            sprint: true,
            ..Intent::default()
        };
        let mut states =
            (0..BRAKING_TICKS).map(|tick| actor.tick(intent(tick), LONG_TICK, &mut Vec::new()));
        let last = states.find(|it| {
            it.sense(tuning).is_settled()
                && tuning.up.flat(it.velocity).length() < tuning.crouch_speed
        });
        last.is_none_or(|it| tuning.up.of(landing - it.feet) > tuning.standing_height)
    }

    pub fn needs(&self) -> Needs {
        self.needs.tidied()
    }

    /// Makes `way` as hard as this play of it was.
    pub fn add_to(&self, way: &mut Way) {
        way.needs = (way.needs | self.needs).tidied();
        let kind = way.kind.parse().map_or(self.kind, |kind| self.kind.max(kind));
        way.kind = self.own.unwrap_or(kind.into()).into();
        way.bounds = way.bounds.with(Bounds::of(self.trace.iter().copied().chain(self.anchor)));
        way.fall = way.fall.max(self.fall);
    }

    /// `speed` is that of the walk from the landing to the end.
    pub fn way(&self, course: Course, gate: Gate, speed: f32) -> Way {
        let duration =
            self.duration + self.landing.map_or(0.0, |it| it.distance(course.end) / speed);
        let mut way =
            Way { gate, impact_speed: self.impact_speed, ..Way::placed(course, duration, 0.0) };
        self.add_to(&mut way);
        way
    }
}

pub struct Play {
    pub pilot: Pilot,
    pub record: Record,
    /// After the last tick.
    pub state: Option<State>,
    pub intent: Intent,
    pub delta: f32,
    /// The height under which a falling body is lost.
    pub bottom: f32,
    terrain: Terrain,
    events: Vec<Event>,
}

impl Play {
    /// `terrain` is that of the start.
    pub fn new(course: Course, terrain: Terrain, tuning: &Tuning, delta: f32) -> Self {
        // Only with help does a body get back up from under its end.
        let is_helped =
            !course.guides.is_empty() || course.method == Method::Boost || course.press.is_some();
        let places =
            course.stints.iter().map(|stint| stint.to).chain(is_helped.then_some(course.start));
        let lowest =
            places.fold(tuning.up.of(course.end), |lowest, it| lowest.min(tuning.up.of(it)));
        Self {
            record: Record::new(course.start, tuning),
            pilot: Pilot::new(course),
            state: None,
            intent: Intent { crouch: terrain == Terrain::Low, ..Intent::default() },
            delta,
            bottom: lowest - tuning.climb_max_height,
            terrain,
            events: Vec::new(),
        }
    }

    /// Plays one tick. False once it is over.
    pub fn step(&mut self, actor: &mut dyn Actor, tuning: &Tuning) -> bool {
        if self.state.is_none() {
            actor.put(self.pilot.course.start, self.terrain);
        }
        let sense =
            self.state.insert(actor.tick(self.intent, self.delta, &mut self.events)).sense(tuning);
        self.record.note(&sense, &mut self.events, self.delta);
        let is_falling = sense.is_flying() && tuning.up.of(sense.velocity) < 0.0;
        let is_lost = is_falling && tuning.up.of(sense.feet) < self.bottom;
        let next = self.pilot.steer(&sense, self.delta).filter(|_| !is_lost);
        self.intent = next.unwrap_or(self.intent);
        next.is_some()
    }

    pub async fn run(mut self, actor: &mut dyn Actor, tuning: &Tuning) -> Record {
        while self.step(actor, tuning) {
            pause().await;
        }
        self.record
    }
}
