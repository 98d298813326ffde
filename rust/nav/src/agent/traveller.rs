//! Takes a body along a route of floors and ways, by intent alone.

use glam::Vec3;
use traversal_core::{Button, Intent, Support};

use super::Situation;
use super::waiting::Waiting;
use crate::chart::Terrain;
use crate::query::{Crossing, Stop};
use crate::way::{Method, Pilot, nearest_on};

/// Metres from a stop at which it counts as reached, and at which the last one is slowed for.
const REACHED: f32 = 0.2;
const BRAKING: f32 = 0.5;

/// Metres before a low roof at which the body crouches, and before a way at which it stops sprinting.
const DUCKING: f32 = 1.0;
const SLOWING: f32 = 1.6;

/// Metres off the route, or off a way's end, that need a new route.
pub(super) const ASTRAY: f32 = 1.5;
const MISSED: f32 = 2.5;

/// Seconds without getting nearer by `NEARER` metres, after which it sidesteps, jumps and gives up.
const NEARER: f32 = 0.1;
const SIDESTEP_TIME: f32 = 0.3;
const JUMP_TIME: f32 = 0.9;
const BLOCKED_TIME: f32 = 1.5;

/// Seconds of walking that take it out of a jam.
const JAM_TIME: f32 = 1.0;

/// Metres from a way's start and metres a second at which it is ready, and the most seconds that this takes.
const POISED: (f32, f32) = (0.1, 0.6);
const POISING: f32 = 0.8;

/// Why a route is of no more use.
#[derive(Clone, Debug, PartialEq)]
pub enum Setback {
    Astray,
    /// With the place that it could not get to.
    Blocked(Vec3),
    Failed(Box<Crossing>),
    /// A mechanism has not come.
    Unanswered(u32),
    /// A queue has not moved.
    Queued,
}

#[derive(Default)]
pub struct Traveller {
    pub(super) stops: Vec<Stop>,
    /// The last one that was passed.
    pub(super) at: usize,
    /// While it is on that stop's way.
    pilot: Option<Pilot>,
    /// The least distance to the next stop so far, and the seconds since that fell.
    nearest: Option<(f32, f32)>,
    /// Seconds for which it has waited with nothing happening.
    pub(super) waited: f32,
    /// Seconds of walking for which it still takes turns, after others have held it up.
    pub(super) jam: f32,
    /// Seconds that it has spent on getting ready for the next way.
    poising: f32,
}

impl Traveller {
    pub fn new(stops: Vec<Stop>) -> Self {
        Self { stops, ..Self::default() }
    }

    /// Takes a new route to much the same place, and goes on counting how long it has been held up.
    pub fn divert(&mut self, stops: Vec<Stop>, feet: Vec3) {
        let held_up =
            self.nearest.filter(|(_, time)| *time > SIDESTEP_TIME / 2.0).zip(stops.get(1));
        let nearest = held_up.map(|((_, time), next)| (next.point.distance(feet), time));
        *self = Self { nearest, waited: self.waited, jam: self.jam, ..Self::new(stops) };
    }

    pub fn is_done(&self) -> bool {
        self.at + 1 >= self.stops.len()
    }

    pub fn ahead(&self) -> &[Stop] {
        &self.stops[self.at.min(self.stops.len())..]
    }

    pub fn crossing(&self) -> Option<&Crossing> {
        self.pilot.as_ref().and(self.stops[self.at..].first()?.crossing.as_deref())
    }

    pub(super) fn pass_to(&mut self, at: usize) {
        (self.at, self.pilot, self.nearest, self.poising) = (at, None, None, 0.0);
    }

    /// The next tick's intent. `arrival` is how near it has to come to the last stop, in metres.
    pub fn steer(&mut self, now: &mut Situation, arrival: f32) -> Result<Intent, Setback> {
        if let Some(intent) = self.cross(now)? {
            return Ok(intent);
        }
        self.pass_stops(now, arrival);
        if self.is_done() {
            return Ok(Intent::default());
        }
        let waiting = self.wait(now)?;
        let (stop, sense) = (&self.stops[self.at], now.sense);
        let crouch =
            self.is_near(Terrain::Low, sense.feet) || self.is_near(Terrain::Slot, sense.feet);
        if let Waiting::Yes(move_direction) = waiting {
            self.nearest = None;
            now.engine.avoid(Vec3::ZERO);
            return Ok(Intent {
                move_direction,
                look_direction: sense.toward(self.stops[self.at + 1].point),
                crouch,
                ..Intent::default()
            });
        }
        if let Some(Crossing { way, stint, .. }) = stop.crossing.as_deref() {
            let course = way.course.clone();
            // With no run-up to even things out, it starts as the survey did: on the spot, and at rest.
            let (off, speed) = (sense.toward(course.start), sense.velocity.length());
            let is_cramped = matches!(course.method, Method::Run | Method::Boost)
                && course.start.distance(course.take_off) < BRAKING;
            if is_cramped
                && stint.is_none()
                && (off.length() > POISED.0 || speed > POISED.1)
                && self.poising < POISING
            {
                self.poising += now.delta;
                return Ok(Intent {
                    move_direction: off / BRAKING,
                    look_direction: sense.toward(course.end),
                    crouch,
                    ..Intent::default()
                });
            }
            self.pilot = Some(stint.map_or_else(
                || Pilot::new(way.course.clone()),
                |stint| Pilot::resumed(course, stint),
            ));
            return Ok(self.cross(now)?.unwrap_or_default());
        }
        let mut intent = self.walk(now, crouch, waiting == Waiting::HasTurn)?;
        if self.is_near(Terrain::Slot, sense.feet) {
            intent.hold(Button::named(Button::PRONE));
        }
        Ok(intent)
    }

    /// Whether the route has `terrain` here, just behind or just ahead.
    fn is_near(&self, terrain: Terrain, feet: Vec3) -> bool {
        let stop = &self.stops[self.at];
        let behind = self.at.checked_sub(1).filter(|_| stop.point.distance(feet) < BRAKING);
        let ahead = self.ahead()[1..].iter().take_while(|it| it.point.distance(feet) < DUCKING);
        ahead.chain([stop]).chain(behind.map(|it| &self.stops[it])).any(|it| it.terrain == terrain)
    }

    /// `None` when it is on no way.
    fn cross(&mut self, now: &mut Situation) -> Result<Option<Intent>, Setback> {
        if self.pilot.is_none() {
            return Ok(None);
        }
        self.keep_turn(now)?;
        let (Some(pilot), sense) = (&mut self.pilot, &now.sense) else { return Ok(None) };
        if let Some(intent) = pilot.steer(sense, now.delta) {
            now.engine.avoid(sense.velocity);
            return Ok(Some(intent));
        }
        let (course, up) = (&pilot.course, sense.tuning.up);
        let allowed = sense.feet.distance(course.take_off).clamp(BRAKING, MISSED);
        let has_dived = sense.is_afloat() && up.of(course.take_off - course.end) > 0.0;
        let is_level = up.of(sense.gap_to(course.end)).abs() < 0.4 * sense.tuning.standing_height;
        let has_arrived =
            sense.gap_to(course.end).length() < allowed && is_level && sense.is_settled();
        if let Some(crossing) =
            self.stops[self.at].crossing.clone().filter(|_| !has_arrived && !has_dived)
        {
            return Err(Setback::Failed(crossing));
        }
        now.crowd.note_success([course.take_off, course.end]);
        self.pass_to(self.at + 1);
        if !self.stops[self.at].gate.is_strict() && self.stops[self.at].crossing.is_none() {
            self.stops[self.at].point = sense.feet;
        }
        Ok(None)
    }

    fn pass_stops(&mut self, now: &Situation, arrival: f32) {
        let (sense, up) = (&now.sense, now.sense.tuning.up);
        while !self.is_done() && self.stops[self.at].crossing.is_none() {
            let (from, stop) = (&self.stops[self.at], &self.stops[self.at + 1]);
            let (way, is_last) = (sense.toward(stop.point), self.at + 2 == self.stops.len());
            let is_past = up.flat(stop.point - from.point).dot(way) <= 0.0 && way.length() < ASTRAY;
            let is_there = match stop.crossing {
                Some(_) => way.length() < BRAKING && sense.is_settled(),
                None if is_last => way.length() < REACHED.min(arrival / 2.0),
                None => {
                    way.length() < REACHED || (is_past && (way.length() < BRAKING || now.is_solid))
                }
            };
            if !(is_there && up.of(sense.gap_to(stop.point)).abs() < ASTRAY) {
                break;
            }
            self.pass_to(self.at + 1);
        }
    }

    fn walk(
        &mut self,
        now: &mut Situation,
        crouch: bool,
        has_turn: bool,
    ) -> Result<Intent, Setback> {
        let (sense, [from, stop]) = (now.sense, [self.at, self.at + 1].map(|at| &self.stops[at]));
        let (tuning, up, (way, distance)) =
            (sense.tuning, sense.tuning.up, sense.toward(stop.point).normalize_and_length());
        let off = sense.gap_to(nearest_on(from.point, stop.point, sense.feet));
        let is_lost = sense.is_settled()
            && (off.length() > 2.0 * ASTRAY || up.of(off).abs() > 0.5 * tuning.standing_height);
        if is_lost || (sense.is_steady() && sense.report.traits.support != Support::Floor) {
            return Err(Setback::Astray);
        }
        let is_crowded = now.neighbour_ahead(way, BRAKING).is_some();
        let (nearest, waited) = self.nearest.get_or_insert((distance, 0.0));
        let time = now.delta * if is_crowded { 0.5 } else { 1.0 };
        (*nearest, *waited) =
            if distance < *nearest - NEARER { (distance, 0.0) } else { (*nearest, *waited + time) };
        self.jam =
            if is_crowded && *waited > SIDESTEP_TIME { JAM_TIME } else { self.jam - now.delta };
        if *waited > BLOCKED_TIME && sense.report.traits.is_supported() {
            return Err(if off.length() > ASTRAY {
                Setback::Astray
            } else {
                Setback::Blocked(sense.feet + way * BRAKING)
            });
        }
        let side = if *waited < SIDESTEP_TIME.midpoint(JUMP_TIME) { 1.2 } else { -1.2 };
        let sidestep = Some(way + up.right_of(way) * side)
            .filter(|it| (SIDESTEP_TIME..JUMP_TIME).contains(waited) && now.has_footing(*it));
        let is_last = self.at + 2 == self.stops.len();
        let wanted = sidestep
            .unwrap_or_else(|| {
                now.passing(way, if is_last { distance } else { distance + SLOWING })
            })
            .normalize_or_zero();
        let sprint = now.sprint
            && !crouch
            && (distance > SLOWING || !(is_last || stop.crossing.is_some() || stop.is_narrow));
        let speed = if sprint { tuning.sprint_speed } else { tuning.walk_speed }.max(0.1);
        // It steers against its sideways speed, so that it takes corners tightly.
        let drift = up.flat(sense.velocity).reject_from_normalized(wanted) / speed;
        let input = (wanted - drift * 0.5).normalize_or_zero()
            * if is_last { (distance / BRAKING).min(1.0) } else { 1.0 };
        // One whose turn it is has the right of way, and one that has been held up insists.
        let safe = now.avoiding(input, speed);
        let move_direction = if has_turn || *waited > SIDESTEP_TIME { input } else { safe };
        // It holds jump when it falls off its route, to catch the edge.
        let is_falling = !sense.is_settled() && up.of(off) > tuning.standing_height / 2.0;
        let jump = is_falling || (*waited > JUMP_TIME && !is_crowded && now.may_climb);
        Ok(Intent {
            move_direction,
            look_direction: way,
            sprint,
            crouch,
            jump,
            ..Intent::default()
        })
    }
}
