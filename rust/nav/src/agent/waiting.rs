//! When a traveller waits: for its turn, for a mechanism to come, and on one that is under way.

use std::ops::Range;

use glam::Vec3;

use super::Situation;
use super::traveller::{ASTRAY, Setback, Traveller};
use super::turns::Claim;
use crate::mechanism::Term;
use crate::query::Stop;

/// Metres before a narrow place or a mechanism at which the agent asks for it.
const ASKING: f32 = 4.0;

/// Metres before those at which it waits.
const QUEUE: f32 = 1.6;
const CLEAR: f32 = 0.7;

/// Metres from the middle of a deck within which a rider stands still.
const CENTRED: f32 = 0.3;

/// Seconds for which it waits for a mechanism that stands still, and in a queue.
const PATIENCE: f32 = 15.0;
const QUEUE_PATIENCE: f32 = 90.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Waiting {
    No,
    /// It goes on, and others wait for it.
    HasTurn,
    /// With where it steps meanwhile.
    Yes(Vec3),
}

impl Traveller {
    /// Metres along the route to a stop that is not behind.
    fn distance_to(&self, feet: Vec3, index: usize) -> f32 {
        let ahead = self.stops[self.at + 1..].iter().take(index - self.at);
        ahead.fold((0.0, feet), |(sum, last), stop| (sum + last.distance(stop.point), stop.point)).0
    }

    /// The first stops in a row that `counts`, if they begin within asking distance.
    fn stretch(&self, feet: Vec3, counts: impl Fn(usize) -> bool) -> Option<Range<usize>> {
        let mut near =
            (self.at..self.stops.len() - 1).take_while(|it| self.distance_to(feet, *it) < ASKING);
        let first = near.find(|it| counts(*it))?;
        Some(
            first
                ..(first..self.stops.len() - 1)
                    .find(|it| !counts(*it))
                    .unwrap_or(self.stops.len() - 1),
        )
    }

    /// Whether only one agent fits from that stop to the next.
    fn is_single_file(&self, index: usize) -> bool {
        let (stop, is_gated) = (&self.stops[index], |it: &&Stop| !it.gate.0.is_empty());
        let (before, after) = (self.stops[..index].iter().rev(), self.stops[index..].iter());
        let is_by_a_ride = is_gated(&stop)
            && before.take_while(is_gated).chain(after.take_while(is_gated)).any(Stop::is_ride);
        // A gap between two stretches is no place to wait, if it is short.
        let is_gap = index > 0
            && index + 1 < self.stops.len()
            && stop.point.distance(self.stops[index + 1].point) < QUEUE
            && [index - 1, index + 1]
                .iter()
                .all(|it| self.stops[*it].is_narrow || self.stops[*it].crossing.is_some());
        stop.is_narrow || stop.crossing.is_some() || is_by_a_ride || is_gap
    }

    /// Whether it has its turn at the next narrow place, and the metres to that.
    fn ask_for_turn(&self, now: &mut Situation) -> Option<(bool, f32)> {
        let feet = now.sense.feet;
        let Some(stretch) =
            now.is_solid.then(|| self.stretch(feet, |it| self.is_single_file(it)))?
        else {
            return self.ask_to_leave_jam(now);
        };
        let (stops, distance) =
            (&self.stops[stretch.clone()], self.distance_to(feet, stretch.start));
        let mut points = Vec::from_iter(
            stops.iter().flat_map(Stop::points).chain([self.stops[stretch.end].point]),
        );
        if stretch.start == self.at && stops[0].crossing.is_none() && !stops[0].gate.is_strict() {
            points[0] = feet;
        }
        let is_walk = stops.iter().all(|it| it.crossing.is_none() && it.gate.carrier().is_none());
        Some((
            now.crowd.turns.ask(
                now.id,
                Claim { points, distance, radius: now.sense.tuning.radius, is_walk, is_jam: false },
            ),
            distance,
        ))
    }

    /// A jam on a wide floor is undone as at a narrow place: one goes, and the others make way.
    fn ask_to_leave_jam(&self, now: &mut Situation) -> Option<(bool, f32)> {
        let (feet, next) =
            (now.sense.feet, self.stops.get(self.at + 1).filter(|_| self.jam > 0.0)?);
        let points = vec![feet, feet.move_towards(next.point, ASKING / 2.0)];
        let claim = Claim {
            points,
            distance: 0.0,
            radius: now.sense.tuning.radius,
            is_walk: true,
            is_jam: true,
        };
        Some((now.crowd.turns.ask(now.id, claim), 0.0))
    }

    /// On a way.
    pub(super) fn keep_turn(&self, now: &mut Situation) -> Result<(), Setback> {
        self.ask_for_turn(now);
        let Some(map) = now.map else { return Ok(()) };
        for term in self.stops[self.at].gate.0.iter().copied() {
            now.wish(term, true);
            if !map.is_open(term) && now.sense.is_settled() {
                return Err(Setback::Astray);
            }
        }
        Ok(())
    }

    pub(super) fn wait(&mut self, now: &mut Situation) -> Result<Waiting, Setback> {
        let turn = self.ask_for_turn(now);
        if let Some(step) = self.ride(now)? {
            return Ok(Waiting::Yes(step));
        }
        let is_on_hold = now.sense.is_perched();
        if let Some((false, distance)) =
            turn.filter(|_| !is_on_hold && self.stops[self.at].gate.carrier().is_none())
        {
            let way = now.sense.toward(self.stops[self.at + 1].point).normalize_or_zero();
            let is_behind = now
                .neighbour_ahead(way, 0.5)
                .is_some_and(|(it, ..)| now.crowd.turns.is_waiting(it.id));
            let step = now.making_way();
            if distance < QUEUE || is_behind || step != Vec3::ZERO {
                self.waited += now.delta;
                return if self.waited > QUEUE_PATIENCE {
                    Err(Setback::Queued)
                } else {
                    Ok(Waiting::Yes(step))
                };
            }
        }
        if let Some(step) =
            self.wait_for_mechanisms(now, turn.is_none_or(|(has_turn, _)| has_turn))?
        {
            return Ok(Waiting::Yes(step));
        }
        self.waited = 0.0;
        Ok(if turn.is_some_and(|(has_turn, _)| has_turn) { Waiting::HasTurn } else { Waiting::No })
    }

    /// On a deck that is not at the stop which it needs, the step toward the deck's middle.
    fn ride(&mut self, now: &mut Situation) -> Result<Option<Vec3>, Setback> {
        let is_aboard =
            |it: &Stop| it.gate.carrier().is_some() && (it.crossing.is_none() || it.is_ride());
        let (Some(map), true) = (now.map, is_aboard(&self.stops[self.at])) else { return Ok(None) };
        let ride = self.ahead().iter().take_while(|it| is_aboard(it)).position(Stop::is_ride);
        let has_left = self.stops[self.at].gate.carrier().is_some_and(|deck| !map.is_open(deck));
        if let Some(ride) = ride.filter(|ride| *ride == 0 || has_left) {
            self.pass_to(self.at + ride + 1);
        }
        let Some(deck) = self.stops[self.at].gate.carrier() else { return Ok(None) };
        now.wish(deck, true);
        if map.is_open(deck) {
            return Ok(None);
        }
        let mechanism = map.mechanism(deck.mechanism).ok_or(Setback::Astray)?;
        let mechanism = mechanism.borrow();
        let stop = mechanism.stops.get(deck.first_stop()).ok_or(Setback::Astray)?;
        let place = (mechanism.pose * stop.inverse()).transform_point3(self.stops[self.at].point);
        let is_off = now.sense.is_settled()
            && map
                .locate(now.sense.feet)
                .is_none_or(|(cell, _)| map.chart.floors.deck(cell).is_none());
        if is_off && place.distance(now.sense.feet) > ASTRAY {
            return Err(Setback::Astray);
        }
        self.bide(now, deck, mechanism.still)?;
        let way = now.sense.toward(place);
        Ok(Some(if way.length() > CENTRED { way.clamp_length_max(0.6) } else { Vec3::ZERO }))
    }

    /// Counts the time for which a mechanism that is waited for has stood `still`.
    fn bide(&mut self, now: &Situation, term: Term, still: f32) -> Result<(), Setback> {
        self.waited += now.delta;
        if self.waited.min(still) > PATIENCE {
            Err(Setback::Unanswered(term.mechanism))
        } else {
            Ok(())
        }
    }

    /// Asks for the stops that it needs next. While it waits, gives the step that keeps it clear of the parts.
    fn wait_for_mechanisms(
        &mut self,
        now: &mut Situation,
        may_ask: bool,
    ) -> Result<Option<Vec3>, Setback> {
        let (feet, Some(map)) = (now.sense.feet, now.map) else { return Ok(None) };
        let Some(stretch) = self.stretch(feet, |it| !self.stops[it].gate.0.is_empty()) else {
            return Ok(None);
        };
        let (is_inside, mut seen, mut shut) = (stretch.start == self.at, Vec::new(), None);
        for index in stretch.clone().chain([stretch.end]) {
            for term in self.stops[index].gate.0.iter().copied().filter(|it| it.is_strict()) {
                let Some(mechanism) =
                    map.mechanism(term.mechanism).filter(|_| !seen.contains(&term.mechanism))
                else {
                    continue;
                };
                seen.push(term.mechanism);
                if may_ask {
                    now.wish(term, is_inside);
                }
                // Once it is in a doorway, it goes on through.
                let is_through = index == self.at && self.stops[index].crossing.is_none();
                let mechanism = mechanism.borrow();
                if !(is_through
                    || if is_inside { term.allows(mechanism.at) } else { mechanism.invites(term) })
                {
                    shut.get_or_insert((index, term, mechanism.still));
                }
            }
        }
        let Some((index, term, still)) = shut else { return Ok(None) };
        let is_carried =
            self.stops[self.at].gate.carrier().is_some() && self.stops[self.at].crossing.is_none();
        let first = if is_carried { index } else { stretch.start };
        if self.distance_to(feet, first) > CLEAR {
            return Ok(None);
        }
        self.bide(now, term, still)?;
        let is_exposed = map.locate(feet).is_some_and(|(cell, _)| {
            map.chart.floors[cell].gate != 0 && map.chart.floors.deck(cell).is_none()
        });
        Ok(Some(if is_exposed { now.step_to_safety() } else { Vec3::ZERO }))
    }
}

impl Situation<'_> {
    fn wish(&self, term: Term, is_urgent: bool) {
        if let Some(mechanism) = self.map.and_then(|map| map.mechanism(term.mechanism)) {
            mechanism.borrow_mut().wish(self.id, term, is_urgent);
        }
    }

    /// Toward the nearest floor that no part passes over.
    fn step_to_safety(&self) -> Vec3 {
        let Some((map, (first, _))) =
            self.map.and_then(|map| Some((map, map.locate(self.sense.feet)?)))
        else {
            return Vec3::ZERO;
        };
        let floors = &map.chart.floors;
        let is_free = |id: &u32| floors.gate(*id).0.iter().all(|term| map.is_open(*term));
        let safe = pathfinding::prelude::bfs_reach(first, |id| floors.joined(*id).filter(is_free))
            .take(400)
            .find(|id| floors[*id].gate == 0);
        safe.map_or(Vec3::ZERO, |id| {
            self.sense.toward(map.pose.transform_point3(floors[id].feet)).normalize_or_zero()
        })
    }
}
