//! When the hands reach for something, and which rails they get to.

use glam::Vec3;

use super::{Body, MIN_WISH, Support};
use crate::level::rails::{Rail, RailId};
use crate::model::record::{self, Finder, Namer, Saved};
use crate::{MISSING, Trigger};

/// Seconds in which a rail that was left is not taken again.
const RETAKE_DELAY: f32 = 0.5;

/// Seconds for which the hands reach by themselves, at the end of a leap.
const REFLEX_TIME: f32 = 0.1;

/// Metres that a moving rail may be ahead of where the level has it listed: a tick at 45 m/s.
const INDEX_LAG: f32 = 1.5;

/// Metres a second at which the body is drawn to its place on what it has caught.
pub(crate) const DRAW_SPEED: f32 = 3.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Reaching {
    /// The rail that was last left, and the seconds until it may be taken again.
    left: Option<(RailId, f32)>,
    /// Seconds for which the hands take hold whatever the buttons are.
    reflex: f32,
}

impl Reaching {
    pub fn run_clocks(&mut self, delta: f32) {
        self.left = self.left.map(|(id, wait)| (id, wait - delta)).filter(|(_, wait)| *wait > 0.0);
        self.reflex = (self.reflex - delta).max(0.0);
    }

    pub fn leave(&mut self, rail: RailId) {
        *self = Self { left: Some((rail, RETAKE_DELAY)), reflex: 0.0 };
    }

    pub fn set_reflex(&mut self, is_on: bool) {
        self.reflex = if is_on { REFLEX_TIME } else { 0.0 };
    }

    pub fn has_reflex(&self) -> bool {
        self.reflex > 0.0
    }
}

impl Body<'_> {
    /// Whether input may make the hands take hold now.
    pub(crate) fn may_take_hold(&self) -> bool {
        self.tuning.climb_trigger != Trigger::Manual && self.memory.catch_delay <= 0.0
    }

    /// Whether the input asks them to.
    pub(crate) fn asks_for_hold(&mut self) -> bool {
        let is_automatic = self.tuning.climb_trigger == Trigger::Automatic;
        let asked = match self.is_on_floor() {
            true => self.has_jump_press(),
            false => self.intent.jump || (is_automatic && self.wish_ahead() > MIN_WISH),
        };
        asked && self.may_take_hold()
    }

    /// [`Body::asks_for_hold`], or a leap or a script has brought the hands to a rail.
    pub(crate) fn asks_for_rail(&mut self) -> bool {
        self.memory.reaching.has_reflex() || (self.asks_for_hold() && !self.is_diving())
    }

    /// A leap ends a hang's gap from its rail, however short the reach is.
    pub(crate) fn rail_reach(&self) -> f32 {
        let least = if self.memory.reaching.has_reflex() { 2.0 * self.tuning.radius } else { 0.0 };
        self.tuning.rail_reach.max(least)
    }

    /// Where the hands are in a hang.
    pub(crate) fn hands(&self) -> Vec3 {
        self.motor.feet() + self.tuning.up.by(self.tuning.hang_depth())
    }

    /// The first thing that `take` makes of a rail nearby, nearest first.
    pub(crate) fn find_rail<T>(
        &mut self,
        mut take: impl FnMut(&mut Self, RailId, &Rail) -> Option<T>,
    ) -> Option<T> {
        let rails = self.near_rails.take().unwrap_or_else(|| self.look_for_rails());
        let found = rails.iter().find_map(|(id, rail)| take(self, *id, rail));
        self.near_rails = Some(rails);
        found
    }

    /// The place on `rail` that the hands get to, between the chest and the top of their reach.
    pub(crate) fn reach_to(&mut self, rail: &Rail) -> Option<f32> {
        let (tuning, up, feet) = (self.tuning, self.tuning.up, self.motor.feet());
        let distance = rail.nearest(self.hands());
        let point = rail.point_at(distance);
        let least = if self.memory.reaching.has_reflex() {
            tuning.hang_depth() + tuning.radius
        } else {
            0.0
        };
        let heights =
            tuning.chest_height()..=tuning.climb_max_height.max(least) + self.memory.fallen;
        let is_near = heights.contains(&up.of(point - feet))
            && up.flat(point - feet).length() <= self.rail_reach();
        (is_near && self.sees(point)).then_some(distance)
    }

    /// Whether an arm gets to `point`. A rail's own collider may stand proud of it.
    pub(crate) fn sees(&mut self, point: Vec3) -> bool {
        let (tuning, centre) = (self.tuning, self.centre());
        let shoulders =
            centre + tuning.up.by(tuning.height(self.memory.crouching) / 2.0 - tuning.radius);
        let short_of_it = point.move_towards(shoulders, tuning.min_tread());
        self.probe().ray(shoulders, short_of_it - shoulders).is_none()
    }

    /// Under water, jump means up.
    fn is_diving(&mut self) -> bool {
        let head = self.motor.feet() + self.tuning.up.by(self.tuning.eye_height(false));
        self.traits.support == Support::Water && self.motor.is_water(head)
    }

    fn look_for_rails(&mut self) -> Vec<(RailId, Rail)> {
        let (tuning, centre) = (self.tuning, self.centre());
        if !tuning.rails_enabled {
            return Vec::new();
        }
        let reach = tuning.standing_height / 2.0 + tuning.rail_reach;
        let mut ids = self.motor.rails_near(centre, reach + INDEX_LAG);
        if tuning.ladder_areas_enabled {
            ids.extend(self.motor.ladder_volumes_near(centre, reach));
        }
        ids.retain(|id| self.memory.reaching.left.is_none_or(|(left, _)| left != *id));
        let probe = &mut self.probe();
        let mut rails: Vec<_> =
            ids.into_iter().filter_map(|id| Some((id, probe.rail(id).ok()?))).collect();
        let gap = |rail: &Rail| rail.point_at(rail.nearest(centre)).distance(centre);
        rails.sort_by(|a, b| gap(&a.1).total_cmp(&gap(&b.1)));
        rails
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct ReachingRecord {
    #[prost(string, optional, tag = "1")]
    left: Option<String>,
    #[prost(float, tag = "2")]
    wait: f32,
    #[prost(float, tag = "3")]
    reflex: f32,
}

impl Saved for Reaching {
    type Record = ReachingRecord;

    fn save(&self, names: &mut Namer) -> ReachingRecord {
        ReachingRecord {
            left: self.left.and_then(|(id, _)| names.rail(id)),
            wait: self.left.map_or(0.0, |(_, wait)| wait),
            reflex: self.reflex,
        }
    }

    fn load(saved: ReachingRecord, names: &mut Finder) -> Option<Self> {
        let left = (names.rail(saved.left), record::seconds(saved.wait)?);
        Some(Self {
            left: Some(left).filter(|(id, _)| id.0 != MISSING),
            reflex: record::seconds(saved.reflex)?,
        })
    }
}
