//! Has agents take turns where only one fits: at a way, in a doorway or on a lift.

use std::collections::BTreeMap;

use glam::Vec3;

use super::AgentId;
use crate::way::nearest_on;

/// Metres within which two agents are in one queue.
const SAME_ENTRY: f32 = 1.2;

/// Metres behind another at which an agent follows it through a narrow place.
const FOLLOWING: f32 = 1.2;

/// A stretch of a route.
#[derive(Clone, Debug)]
pub struct Claim {
    /// At least two.
    pub points: Vec<Vec3>,
    /// Metres from the agent to the first of them.
    pub distance: f32,
    pub radius: f32,
    /// Whether it is all floor, on which one agent can follow another.
    pub is_walk: bool,
    /// Whether it is only for getting out of a jam, which gives no right to a narrow place.
    pub is_jam: bool,
}

impl Claim {
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        let each = self.points.array_windows().map(|[from, to]| nearest_on(*from, *to, point));
        each.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point)
    }

    fn last(&self) -> Vec3 {
        self.points[self.points.len() - 1]
    }

    fn meets(&self, other: &Self) -> bool {
        let room = 1.5 * (self.radius + other.radius);
        let touches = |one: &Self, other: &Self| {
            one.points.iter().any(|it| other.nearest(*it).distance(*it) < room)
        };
        touches(self, other) || touches(other, self)
    }

    /// Whether it is kept out by one that has its turn.
    fn waits_for(&self, holder: &Self) -> bool {
        let is_behind = self.is_walk
            && holder.is_walk
            && self.last().distance(holder.last()) < SAME_ENTRY
            && self.points[0].distance(holder.points[0]) + self.distance - holder.distance
                > FOLLOWING;
        !is_behind && self.meets(holder)
    }
}

struct Turn {
    claim: Claim,
    is_granted: bool,
    /// Whether it has been asked for in this round.
    is_wanted: bool,
    /// In seconds.
    waited: f32,
}

#[derive(Default)]
pub struct Turns {
    turns: BTreeMap<AgentId, Turn>,
}

impl Turns {
    /// Whether the agent may go. It has to ask in each round, to keep its turn or its place.
    pub fn ask(&mut self, id: AgentId, claim: Claim) -> bool {
        // Its turn is for the stretch that it was asked for, and what is left of that.
        let earlier =
            self.turns.remove(&id).filter(|it| it.claim.is_jam == claim.is_jam).filter(|it| {
                it.claim.nearest(claim.points[0]).distance(claim.points[0]) < SAME_ENTRY
                    || it.claim.last() == claim.last()
            });
        let (is_granted, waited) = earlier.map_or((false, 0.0), |it| (it.is_granted, it.waited));
        self.turns.insert(id, Turn { claim, is_granted, is_wanted: true, waited });
        is_granted
    }

    /// Between two rounds. Each queue is served from its front, and the one that has waited longest first.
    pub fn grant(&mut self, delta: f32) {
        self.turns.retain(|_, turn| std::mem::take(&mut turn.is_wanted));
        let (held, mut waiting): (Vec<_>, Vec<_>) =
            self.turns.values_mut().partition(|it| it.is_granted);
        waiting.sort_by(|a, b| a.claim.distance.total_cmp(&b.claim.distance));
        let mut fronts: Vec<&mut Turn> = Vec::new();
        for turn in waiting {
            turn.waited += delta;
            if fronts
                .iter()
                .all(|front| front.claim.points[0].distance(turn.claim.points[0]) > SAME_ENTRY)
            {
                fronts.push(turn);
            }
        }
        fronts.sort_by(|a, b| b.waited.total_cmp(&a.waited));
        for index in 0..fronts.len() {
            let claim = &fronts[index].claim;
            let is_free = held.iter().all(|it| !claim.waits_for(&it.claim))
                && fronts[..index].iter().all(|it| !claim.meets(&it.claim));
            fronts[index].is_granted = is_free;
        }
    }

    pub fn is_waiting(&self, id: AgentId) -> bool {
        self.turns.get(&id).is_some_and(|turn| !turn.is_granted)
    }

    pub fn granted(&self) -> impl Iterator<Item = (AgentId, &Claim)> {
        self.turns.iter().filter(|(_, turn)| turn.is_granted).map(|(id, turn)| (*id, &turn.claim))
    }
}
