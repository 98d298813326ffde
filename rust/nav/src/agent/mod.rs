//! An NPC: it plans, travels, and plans again, until it has arrived or has said why not.

mod crowd;
mod dismount;
mod manners;
mod situation;
mod traveller;
mod troubles;
mod turns;
mod waiting;

use crowd::Neighbour;
pub use crowd::{AgentId, Crowd};
use dismount::Dismount;
use glam::Vec3;
pub use situation::{Engine, Situation};
use traveller::{ASTRAY, Setback, Traveller};
use traversal_core::Intent;
use troubles::Troubles;

use crate::query::{Crossing, Route, Start, Stop};
use crate::way::is_hurtling;
use traversal_core::task::{Task, finish};

/// Seconds between two searches for a target that moves.
const SEARCH_INTERVAL: f32 = 0.25;

/// Metres that a target moves before it counts as another, and the share of its distance.
const MOVED: f32 = 0.5;
const MOVED_SHARE: f32 = 0.1;

/// Seconds after arriving in which it lets the target go that far, so that it does not shuffle after it.
const LINGERING: f32 = 1.0;

/// Metres that a target moves before the route to it is found again at once.
const SAME_TARGET: f32 = 0.2;

/// Seconds after which ways that have failed are tried again: at first, and at most.
const RETRY: (f32, f32) = (5.0, 60.0);

/// Seconds of falling after which it has left the level.
const ENDLESS_FALL: f32 = 10.0;

/// What a game is told of.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    NewRoute,
    Unreachable,
    Stuck,
    /// With the name of its link.
    WayFailed(Option<u64>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Phase {
    /// With no target.
    #[default]
    Idle,
    UnderWay,
    Arrived,
    /// With where it stood then.
    GivenUp(Vec3),
}

#[derive(Default)]
pub struct Agent {
    pub news: Vec<News>,
    phase: Phase,
    target: Vec3,
    /// The target of the last search, and the version of the level that it was made in.
    planned: (Vec3, u64),
    is_route_whole: bool,
    needs_route: bool,
    is_searching: bool,
    /// Whether its search has yet to begin, once the crowd has the time to ask the engine.
    is_saving: bool,
    /// Seconds since the last search began, or since it stopped.
    route_age: f32,
    traveller: Traveller,
    /// While it is on a hold with no route.
    dismount: Option<Dismount>,
    troubles: Troubles,
    /// The target that it has last said it cannot reach.
    refused: Option<Vec3>,
    /// How often it has given up because ways failed.
    retries: i32,
    /// In seconds.
    fall_time: f32,
}

impl Agent {
    /// Sends it off, even to the target that it had.
    pub fn go_to(&mut self, target: Vec3) {
        self.needs_route |=
            self.phase != Phase::UnderWay || target.distance(self.planned.0) > SAME_TARGET;
        if self.phase == Phase::Idle || target.distance(self.target) > ASTRAY {
            self.route_age = SEARCH_INTERVAL;
        }
        (self.phase, self.target) = (Phase::UnderWay, target);
    }

    /// Whether a target that it follows has gone far enough to be sent after again.
    pub fn is_behind(&self, target: Vec3, place: Vec3, arrival: f32) -> bool {
        match self.phase {
            Phase::Idle => true,
            Phase::Arrived => {
                place.distance(target)
                    > arrival + if self.route_age < LINGERING { MOVED } else { 0.0 }
            }
            _ if self.route_age < SEARCH_INTERVAL => false,
            _ => {
                target.distance(self.target) > MOVED.max(MOVED_SHARE * place.distance(self.target))
            }
        }
    }

    pub fn stop(&mut self) {
        *self = Self { is_searching: self.is_searching, ..Self::default() };
    }

    /// For an agent that has left its crowd. It keeps its target.
    pub fn leave(&mut self, crowd: &mut Crowd, id: AgentId) {
        crowd.drop_search(id);
        (self.is_searching, self.needs_route, self.traveller) = (false, true, Traveller::default());
    }

    pub fn is_under_way(&self) -> bool {
        self.phase == Phase::UnderWay
    }

    /// Whether its route is for an earlier target, or it has none yet.
    pub fn is_planning(&self) -> bool {
        self.is_under_way() && (self.needs_route || self.is_searching)
    }

    /// From the last stop that it has passed.
    pub fn route(&self) -> &[Stop] {
        self.traveller.ahead()
    }

    pub fn crossing(&self) -> Option<&Crossing> {
        self.traveller.crossing()
    }

    /// The next tick's intent, or `None` while it leaves the body to the game.
    pub fn tick(&mut self, now: &mut Situation) -> Option<Intent> {
        let sense = now.sense;
        if now.is_solid {
            now.crowd.show(Neighbour {
                id: now.id,
                feet: sense.feet,
                velocity: sense.velocity,
                radius: sense.tuning.radius,
            });
        }
        self.route_age += now.delta;
        self.troubles.tick(now.delta);
        self.reconsider(now);
        if self.phase != Phase::UnderWay {
            self.drop_search(now);
            return None;
        }
        let was_falling_for_good = self.fall_time > ENDLESS_FALL;
        let is_falling = sense.is_flying() && sense.tuning.up.of(sense.velocity) < 0.0;
        self.fall_time = if is_falling { self.fall_time + now.delta } else { 0.0 };
        if self.fall_time > ENDLESS_FALL && !was_falling_for_good {
            self.news.push(News::Stuck);
        }
        let is_sliding = sense.is_settled() && is_hurtling(sense.tuning, sense.velocity);
        let is_free = self.crossing().is_none() && sense.is_settled() && !is_sliding;
        if is_free && now.place.distance(self.target) <= now.arrival {
            (self.phase, self.refused, self.retries) = (Phase::Arrived, None, 0);
            (self.traveller, self.troubles, self.route_age) = Default::default();
            return None;
        }
        self.plan(now);
        if let Some(dismount) = self.dismount.as_mut().filter(|_| !sense.is_settled()) {
            return Some(if sense.is_perched() {
                dismount.steer(&sense, self.target, now.delta)
            } else {
                Intent::default()
            });
        }
        self.needs_route |= self.dismount.take().is_some();
        if self.traveller.is_done() && !self.is_planning() {
            let has_moved = self.is_route_whole && self.target != self.planned.0;
            if is_free && !has_moved {
                return self.give_up(sense.feet);
            }
            self.needs_route = is_free || is_sliding || sense.is_steady();
        }
        Some(self.traveller.steer(now, now.arrival).unwrap_or_else(|setback| {
            self.note(setback, now);
            Intent::default()
        }))
    }

    /// Sets off again if anything has changed that its route depends on.
    fn reconsider(&mut self, now: &Situation) {
        let has_changed = now.version != self.planned.1;
        match self.phase {
            Phase::UnderWay => self.needs_route |= has_changed,
            Phase::GivenUp(place) => {
                let patience = (RETRY.0 * 2f32.powi(self.retries - 1)).min(RETRY.1);
                let is_due = self.troubles.has_closed_ways() && self.route_age > patience;
                if has_changed || is_due || place.distance(now.sense.feet) > ASTRAY {
                    self.troubles.reopen();
                    (self.phase, self.needs_route) = (Phase::UnderWay, true);
                }
            }
            Phase::Idle | Phase::Arrived => {}
        }
    }

    fn give_up(&mut self, feet: Vec3) -> Option<Intent> {
        if self.refused.replace(self.target).is_none_or(|it| it.distance(self.target) > MOVED) {
            self.news.push(News::Unreachable);
        }
        self.retries = if self.troubles.has_closed_ways() { (self.retries + 1).min(16) } else { 0 };
        (self.phase, self.traveller, self.route_age) =
            (Phase::GivenUp(feet), Traveller::default(), 0.0);
        None
    }

    fn note(&mut self, setback: Setback, now: &mut Situation) {
        if let Setback::Failed(crossing) = &setback {
            now.crowd.note_failure([crossing.way.course.take_off, crossing.way.course.end]);
            self.news.push(News::WayFailed(crossing.name));
        }
        if self.troubles.note(&setback, now.sense.feet) {
            self.news.push(News::Stuck);
        }
        self.drop_search(now);
        (self.traveller, self.needs_route, self.route_age) =
            (Traveller::default(), true, SEARCH_INTERVAL);
    }

    fn drop_search(&mut self, now: &mut Situation) {
        if std::mem::take(&mut self.is_searching) {
            now.crowd.drop_search(now.id);
        }
    }

    fn can_turn(&self, now: &Situation) -> bool {
        self.crossing().is_none() && (now.sense.is_settled() || now.sense.is_steady())
    }

    fn plan(&mut self, now: &mut Situation) {
        let is_due =
            self.needs_route && self.route_age >= SEARCH_INTERVAL && !self.troubles.is_resting();
        if is_due && !self.is_searching && self.can_turn(now) && self.dismount.is_none() {
            self.is_saving = now.map.is_none_or(|map| !map.contains(self.target));
            if self.is_saving {
                now.crowd.save_for_engine(now.id);
            } else {
                let search = self.begin_search(now);
                now.crowd.search(now.id, search);
            }
            self.is_searching = true;
        }
        if self.is_searching && self.is_saving {
            if !self.can_turn(now) || now.crowd.take_route(now.id).is_none() {
                return;
            }
            self.is_saving = false;
            let search = self.begin_search(now);
            now.crowd.search(now.id, search);
        }
        if let Some(route) = self.is_searching.then(|| now.crowd.take_route(now.id)).flatten() {
            self.is_searching = false;
            self.take(route, now);
        }
    }

    /// Finds its route in this call, for a game that has asked about it. On a way, it cannot.
    pub fn plan_at_once(&mut self, now: &mut Situation) {
        if self.is_planning() && self.crossing().is_none() {
            self.drop_search(now);
            let route = finish(self.begin_search(now));
            self.take(route, now);
        }
    }

    fn begin_search(&mut self, now: &mut Situation) -> Task<Option<Route>> {
        (self.needs_route, self.route_age, self.planned) = (false, 0.0, (self.target, now.version));
        let (start, target) =
            (Start { feet: now.sense.feet, is_perched: now.sense.is_perched() }, self.target);
        let mut filter = now.engine.filter();
        self.troubles.add_to(&mut filter);
        filter.shunned.extend(now.crowd.shunned());
        let map = now.map.cloned().filter(|map| map.contains(start.feet));
        let is_charted = map.as_ref().is_some_and(|map| map.contains(target));
        let other = (!is_charted && !start.is_perched)
            .then(|| now.engine.find_route(start.feet, target))
            .flatten();
        Box::pin(async move {
            match map.filter(|_| other.as_ref().is_none_or(|route| !route.is_whole)) {
                Some(map) => map.route(start, target, &filter).await,
                None => other,
            }
        })
    }

    fn take(&mut self, route: Option<Route>, now: &Situation) {
        let (sense, Route { stops, is_whole }) = (&now.sense, route.unwrap_or_default());
        let is_resumed = stops
            .first()
            .is_some_and(|it| it.crossing.as_ref().is_some_and(|it| it.stint.is_some()));
        // The body may have gone on while the search waited.
        if self.crossing().is_some() || (is_resumed && !sense.is_steady()) {
            self.needs_route = true;
            return;
        }
        self.dismount = (stops.is_empty() && sense.is_perched()).then(Dismount::default);
        self.is_route_whole = is_whole;
        self.traveller.divert(stops, sense.feet);
        self.news.push(News::NewRoute);
    }
}
