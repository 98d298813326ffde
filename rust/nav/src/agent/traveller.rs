//! Takes a body along a path of floors and ways, by intent alone.

use std::collections::VecDeque;

use glam::{Vec2, Vec3};

use crate::way::Course;
use crate::way::{Pilot, Sense};
use traversal_core::{Intent, Tuning};

/// Metres by which a corner is passed on its outside. The mesh goes right up to walls and brinks.
const CORNER_ROOM: f32 = 0.3;

/// The sine of the least turn that makes a corner.
const STRAIGHT: f32 = 0.02;

/// Metres from a stop at which it counts as reached, and at which the last one is slowed for.
const REACHED: f32 = 0.25;
const BRAKING: f32 = 0.5;

/// Metres before a low roof at which the body crouches, and before a way at which it queues.
const DUCKING: f32 = 1.3;
const QUEUE: f32 = 1.6;

/// Metres off the path, or off a way's end, that need a new path.
const ASTRAY: f32 = 1.5;
const MISSED: f32 = 2.5;

/// Seconds without getting nearer by `NEARER` metres, after which it sidesteps, jumps and gives up.
const NEARER: f32 = 0.1;
const SIDESTEP_TIME: f32 = 0.3;
const JUMP_TIME: f32 = 0.9;
const BLOCKED_TIME: f32 = 1.5;

/// On a hold that is not on its path: the ticks for which it tries to climb, and between presses of crouch.
const MAX_CLIMBING_TICKS: u32 = 240;
const PRESS_TICKS: u32 = 30;

#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    pub point: Vec3,
    /// Only a crouched body fits there.
    pub is_low: bool,
    /// The way that starts there, with the caller's name for it.
    pub way: Option<(u64, Course)>,
}

/// Why a path is of no more use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setback {
    Astray,
    Blocked,
    Failed(u64),
}

#[derive(Default)]
pub struct Traveller {
    stops: VecDeque<Stop>,
    /// The last one that was passed.
    from: Option<Stop>,
    crossing: Option<(u64, Pilot)>,
    /// The least distance to the next stop so far, and the seconds since that fell.
    nearest: Option<(f32, f32)>,
    /// For which it has held something that is not on its path.
    held_ticks: u32,
}

impl Traveller {
    /// `path` begins where the body is. A way that is being crossed is finished first.
    pub fn set_path(&mut self, path: Vec<Stop>, tuning: &Tuning) {
        let turn_at = |before: Vec3, at: Vec3, after: Vec3| {
            let [into, out] =
                [at - before, after - at].map(|way| tuning.up.flat(way).normalize_or_zero());
            into - out
        };
        let mut stops: Vec<Stop> = Vec::new();
        for (index, stop) in path.iter().enumerate() {
            let next = path[index + 1..].iter().find(|it| it.point.distance(stop.point) > 0.01);
            let is_plain = |(last, next): &(&Stop, &Stop)| {
                [last, stop].iter().all(|it| it.way.is_none())
                    && [last, next].iter().all(|it| it.is_low == stop.is_low)
            };
            let is_needless =
                stops.last().zip(next).filter(is_plain).is_some_and(|(last, next)| {
                    let is_level = tuning.up.of(stop.point - last.point).abs() < tuning.radius;
                    last.point.distance(stop.point) < 0.01
                        || (is_level
                            && turn_at(last.point, stop.point, next.point).length() < STRAIGHT)
                });
            stops.extend((!is_needless).then(|| stop.clone()));
        }
        let points: Vec<Vec3> = stops.iter().map(|stop| stop.point).collect();
        for index in 1..stops.len().saturating_sub(1) {
            let turn = turn_at(points[index - 1], points[index], points[index + 1]);
            if stops[index].way.is_none()
                && stops[index - 1].way.is_none()
                && turn.length() > STRAIGHT
            {
                stops[index].point += turn.normalize() * CORNER_ROOM;
            }
        }
        *self = Self { stops: stops.into(), crossing: self.crossing.take(), ..Self::default() };
    }

    pub fn stop(&mut self) {
        *self = Self::default();
    }

    pub fn is_done(&self) -> bool {
        self.stops.is_empty() && self.crossing.is_none()
    }

    pub fn crossing(&self) -> Option<u64> {
        self.crossing.as_ref().map(|(name, _)| *name)
    }

    /// The next tick's intent. `takes_turn` is asked before and on a way. False makes the body wait before it.
    pub fn steer(
        &mut self,
        sense: &Sense,
        sprint: bool,
        takes_turn: &mut dyn FnMut(&Course) -> bool,
        delta: f32,
    ) -> Result<Intent, Setback> {
        if let Some((name, pilot)) = &mut self.crossing {
            takes_turn(&pilot.course);
            if let Some(intent) = pilot.steer(sense, delta) {
                return Ok(intent);
            }
            let (name, miss) = (*name, pilot.course.end - sense.feet);
            let is_afloat = sense.is_afloat()
                && sense.tuning.up.of(pilot.course.take_off - pilot.course.end) > 0.0;
            let has_failed = miss.length()
                > MISSED.min(0.6 * pilot.course.end.distance(pilot.course.take_off)).max(BRAKING)
                || !sense.is_settled();
            (self.crossing, self.from, self.nearest) = (None, None, None);
            if has_failed && !is_afloat {
                return Err(Setback::Failed(name));
            }
        }
        if sense.is_holding() {
            return Ok(self.get_off(sense));
        }
        while let Some(stop) = self.stops.front() {
            let (way, over) =
                (sense.toward(stop.point), sense.tuning.up.of(sense.gap_to(stop.point)));
            let along =
                self.from.as_ref().map(|from| sense.tuning.up.flat(stop.point - from.point));
            let is_past = along.is_some_and(|along| along.dot(way) < 0.0) && way.length() < BRAKING;
            let is_there = (way.length() < REACHED || is_past) && over.abs() < ASTRAY;
            if let Some((name, course)) = stop.way.as_ref().filter(|_| way.length() < QUEUE) {
                if !takes_turn(course) {
                    self.nearest = None;
                    return Ok(Intent {
                        look_direction: way,
                        crouch: stop.is_low,
                        ..Intent::default()
                    });
                }
                if (is_there || way.length() < BRAKING) && sense.is_settled() {
                    self.crossing = Some((*name, Pilot::new(course.clone())));
                    self.stops.pop_front();
                    return self.steer(sense, sprint, takes_turn, delta);
                }
                break;
            }
            if !is_there {
                break;
            }
            (self.from, self.nearest) = (self.stops.pop_front(), None);
        }
        self.walk(sense, sprint, delta)
    }

    /// From a hold that no way has led to: up if the path is above, and otherwise down.
    fn get_off(&mut self, sense: &Sense) -> Intent {
        let next = self.stops.front().filter(|_| self.held_ticks < MAX_CLIMBING_TICKS);
        let is_above = next.is_some_and(|stop| sense.tuning.up.of(stop.point - sense.feet) > 0.0);
        self.held_ticks += 1;
        let climb_direction = Vec2::Y * f32::from(is_above);
        Intent {
            climb_direction,
            crouch: !is_above && !self.held_ticks.is_multiple_of(PRESS_TICKS),
            ..Intent::default()
        }
    }

    fn walk(&mut self, sense: &Sense, sprint: bool, delta: f32) -> Result<Intent, Setback> {
        let Some(stop) = self.stops.front() else {
            return Ok(Intent {
                crouch: self.from.as_ref().is_some_and(|it| it.is_low),
                ..Intent::default()
            });
        };
        let (up, (way, distance)) =
            (sense.tuning.up, sense.toward(stop.point).normalize_and_length());
        let from = self.from.get_or_insert(Stop { point: sense.feet, is_low: false, way: None });
        let (line, length) = (stop.point - from.point).normalize_and_length();
        let on_line = from.point + line * (sense.feet - from.point).dot(line).clamp(0.0, length);
        if sense.is_settled() && sense.gap_to(on_line).length() > ASTRAY {
            return Err(Setback::Astray);
        }
        let (nearest, waited) = self.nearest.get_or_insert((distance, 0.0));
        (*nearest, *waited) = if distance < *nearest - NEARER {
            (distance, 0.0)
        } else {
            (*nearest, *waited + delta)
        };
        if *waited > BLOCKED_TIME {
            return Err(Setback::Blocked);
        }
        let is_near_low = |it: &Stop| it.is_low && sense.feet.distance(it.point) < DUCKING;
        let crouch = is_near_low(from) || self.stops.iter().take(3).any(is_near_low);
        let sidestep = match *waited {
            ..SIDESTEP_TIME | JUMP_TIME.. => 0.0,
            time => {
                if time < SIDESTEP_TIME.midpoint(JUMP_TIME) {
                    1.2
                } else {
                    -1.2
                }
            }
        };
        let is_last = self.stops.len() == 1;
        // It steers against its sideways speed, so that it takes corners tightly.
        let drift =
            up.flat(sense.velocity).reject_from_normalized(way) / sense.tuning.walk_speed.max(1.0);
        let direction = (way - drift * 0.5 + up.right_of(way) * sidestep).normalize_or_zero();
        Ok(Intent {
            move_direction: direction * if is_last { (distance / BRAKING).min(1.0) } else { 1.0 },
            look_direction: way,
            sprint: sprint && distance > QUEUE && !crouch,
            crouch,
            // It holds jump when it falls off its path, to catch the edge.
            jump: *waited > JUMP_TIME
                || (!sense.is_settled()
                    && up.of(sense.feet - on_line) < -sense.tuning.standing_height / 2.0),
            ..Intent::default()
        })
    }
}
