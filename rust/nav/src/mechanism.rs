//! Doors, lifts and ferries: where a floor or a way needs one to be, and how agents share one.

use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

pub const MAX_STOPS: usize = 32;

/// Metres and radians from a stop within which a part is at it, and the same for one that stands still.
const AT_STOP: f32 = 0.04;
const RESTING_AT_STOP: f32 = 0.25;

/// Seconds without moving after which a part stands still.
const STILL_TIME: f32 = 0.2;

/// Seconds that getting on or through takes, and for which a part has only just come.
const PASSING_TIME: f32 = 1.5;
const JUST_COME: f32 = 0.3;

/// Seconds that a part stands at the wrong stop before it is asked again.
const ASK_AGAIN: f32 = 2.0;

/// Where one mechanism has to be. It is stored: see `results.rs` before you change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Term {
    pub mechanism: u32,
    /// A bit for each stop that will do. All are set for a floor that the part only passes over.
    pub stops: u32,
    /// Whether the body stands on the part.
    pub carries: bool,
}

impl Term {
    pub fn at(mechanism: usize, stop: usize, carries: bool) -> Self {
        Self { mechanism: mechanism as u32, stops: 1 << stop, carries }
    }

    pub fn allows(self, stop: Option<usize>) -> bool {
        self.stops == u32::MAX || stop.is_some_and(|stop| self.stops >> stop & 1 == 1)
    }

    /// Whether the part is in the way at some stop, or is needed at one.
    pub fn is_strict(self) -> bool {
        self.stops != u32::MAX
    }

    pub fn first_stop(self) -> usize {
        self.stops.trailing_zeros() as usize
    }
}

/// Where each mechanism that matters has to be. Most gates are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Gate(pub Vec<Term>);

impl Gate {
    pub fn term(&self, mechanism: u32) -> Option<Term> {
        self.0.iter().copied().find(|term| term.mechanism == mechanism)
    }

    /// The term of the part that the body stands on.
    pub fn carrier(&self) -> Option<Term> {
        self.0.iter().copied().find(|term| term.carries)
    }

    pub fn is_strict(&self) -> bool {
        self.0.iter().any(|term| term.is_strict())
    }

    pub fn add(&mut self, new: Term) {
        match self.0.iter_mut().find(|term| term.mechanism == new.mechanism) {
            Some(term) => {
                (term.stops, term.carries) = (term.stops & new.stops, term.carries || new.carries)
            }
            None => self.0.insert(self.0.partition_point(|term| *term < new), new),
        }
    }

    pub fn and(&self, other: &Self) -> Self {
        let mut both = self.clone();
        other.0.iter().for_each(|term| both.add(*term));
        both
    }

    pub fn is_possible(&self) -> bool {
        self.0.iter().all(|term| term.stops != 0)
    }

    /// Whether both can be open at once.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.0.iter().all(|it| other.term(it.mechanism).is_none_or(|its| its.stops & it.stops != 0))
    }

    /// Whether `other` is open whenever this is.
    pub fn implies(&self, other: &Self) -> bool {
        let own = |its: &Term| self.term(its.mechanism).map_or(u32::MAX, |it| it.stops);
        other.0.iter().all(|its| own(its) & !its.stops == 0)
    }
}

/// The share `along` of the way from one pose to another.
pub fn between(from: Affine3A, to: Affine3A, along: f32) -> Affine3A {
    let turn = Quat::from_affine3a(&from).slerp(Quat::from_affine3a(&to), along);
    Affine3A::from_rotation_translation(turn, from.translation.lerp(to.translation, along).into())
}

/// An agent's need of a stop.
#[derive(Clone, Copy, Debug)]
struct Wish {
    agent: u64,
    stop: usize,
    /// Whether the agent is on the part or in its way, and so comes first.
    is_urgent: bool,
    /// Seconds since it was last made.
    age: f32,
}

/// A mechanism in a running game.
#[derive(Debug, Default)]
pub struct Mechanism {
    pub is_locked: bool,
    /// Of its part, in the world, with no scale.
    pub pose: Affine3A,
    pub stops: Vec<Affine3A>,
    /// The stop that it is at.
    pub at: Option<usize>,
    /// In its parent's space.
    own_pose: Affine3A,
    /// Seconds for which it has been at its stop, and has not moved.
    rested: f32,
    pub still: f32,
    /// How long it stayed when it last left a stop unasked.
    usual_rest: Option<f32>,
    /// The oldest first.
    wishes: Vec<Wish>,
    /// The last stop that it was asked for, until it gets there, and the seconds since.
    asked: Option<(usize, f32)>,
}

impl Mechanism {
    /// `own_pose` and `stops` are in the space of `parent`.
    pub fn observe(
        &mut self,
        parent: Affine3A,
        own_pose: Affine3A,
        stops: &[Affine3A],
        delta: f32,
    ) {
        let has_moved =
            !std::mem::replace(&mut self.own_pose, own_pose).abs_diff_eq(own_pose, 1e-4);
        self.still = if has_moved { 0.0 } else { self.still + delta };
        self.pose = without_scale(parent * own_pose);
        self.stops.clear();
        self.stops.extend(stops.iter().take(MAX_STOPS).map(|stop| without_scale(parent * *stop)));
        let slack =
            if self.still >= STILL_TIME || self.is_locked { RESTING_AT_STOP } else { AT_STOP };
        let at = self.nearest_stop(u32::MAX).filter(|it| gap(self.stops[*it], self.pose) < slack);
        if std::mem::replace(&mut self.at, at) != at {
            if at.is_none() && self.asked.is_none() {
                self.usual_rest = Some(self.rested);
            }
            self.rested = 0.0;
        }
        self.rested += delta;
        self.asked =
            self.asked.map(|(stop, age)| (stop, age + delta)).filter(|it| Some(it.0) != at);
        self.wishes.iter_mut().for_each(|wish| wish.age += delta);
        self.wishes.retain(|wish| wish.age < STILL_TIME.max(2.5 * delta));
    }

    /// Of those whose bits are set.
    pub fn nearest_stop(&self, stops: u32) -> Option<usize> {
        let gap = |stop: &usize| gap(self.stops[*stop], self.pose);
        let allowed = (0..self.stops.len()).filter(|stop| stops >> stop & 1 == 1);
        allowed.min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// Whether it is at a stop that `term` allows, and is likely to stay there for long enough.
    pub fn invites(&self, term: Term) -> bool {
        let is_leaving = self.usual_rest.is_some_and(|usual| {
            self.rested > JUST_COME
                && (usual - PASSING_TIME..usual + JUST_COME).contains(&self.rested)
        });
        let is_called_away =
            self.asked.is_some_and(|(stop, age)| age < ASK_AGAIN && !term.allows(Some(stop)));
        term.stops == u32::MAX
            || (term.allows(self.at) && (self.is_locked || !(is_leaving || is_called_away)))
    }

    /// Make it in each tick for as long as it holds.
    pub fn wish(&mut self, agent: u64, term: Term, is_urgent: bool) {
        let Some(stop) = self.nearest_stop(term.stops).filter(|_| term.stops != u32::MAX) else {
            return;
        };
        let new = Wish { agent, stop, is_urgent, age: 0.0 };
        match self.wishes.iter_mut().find(|wish| wish.agent == agent) {
            Some(wish) => *wish = new,
            None => self.wishes.push(new),
        }
    }

    /// The stop to ask the game for now, and the agent that needs it.
    pub fn take_request(&mut self) -> Option<(usize, u64)> {
        let is_served = |wish: &Wish| Some(wish.stop) == self.at;
        // It waits for those who are getting on, off or through, but not for ever.
        let is_in_use = |wish: &Wish| wish.is_urgent && is_served(wish);
        if self.is_locked || (self.wishes.iter().any(is_in_use) && self.rested < 4.0 * ASK_AGAIN) {
            return None;
        }
        let waiting = self.wishes.iter().filter(|wish| !is_served(wish));
        let wish = waiting.min_by_key(|wish| !wish.is_urgent)?;
        let is_new = match self.asked {
            Some((_, age)) => age > ASK_AGAIN && self.still > ASK_AGAIN,
            // Those that it has come for get the time to step forward.
            None => self.rested > JUST_COME || !self.wishes.iter().any(is_served),
        };
        is_new.then(|| {
            self.asked = Some((wish.stop, 0.0));
            (wish.stop, wish.agent)
        })
    }
}

/// In metres or in radians, whichever is more.
fn gap(one: Affine3A, other: Affine3A) -> f32 {
    let turn =
        Vec3::AXES.map(|axis| one.transform_vector3(axis).distance(other.transform_vector3(axis)));
    one.translation.distance(other.translation).max(Vec3::from(turn).max_element())
}

pub fn without_scale(pose: Affine3A) -> Affine3A {
    let x = Vec3::from(pose.x_axis).normalize_or(Vec3::X);
    let y =
        Vec3::from(pose.y_axis).reject_from_normalized(x).normalize_or(x.any_orthonormal_vector());
    Affine3A::from_cols(x.into(), y.into(), x.cross(y).into(), pose.translation)
}
