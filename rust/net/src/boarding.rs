//! Lets an owner get on and off a moving base where it saw that base.
//!
//! A client has the base a little in the past, and the server runs its commands a little later. So the
//! same jump lands on another spot of a deck. For a moment after that, the owner says where it is, and the
//! server moves the body there, by no more than the base has moved in that time.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Rate;
use crate::keyframe::Glance;

/// Seconds after getting on or off for which claims are made and heard.
const WINDOW: f32 = 0.4;

/// The longest round trip that is made up for, in seconds.
const MAX_LAG: f32 = 0.4;

/// Seconds of lag that are made up for in each second, over a long time.
const FORGIVEN: f32 = 0.2;

const MAX_WAITING: usize = 32;

/// Where the owner had the body after `count` commands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Claim {
    pub count: u32,
    pub rides: bool,
    pub relative: Vec3,
}

#[derive(Default)]
pub(crate) struct Boarding {
    last: Glance,
    ticks_left: i64,
    /// By how much the velocity of its base changed.
    change: Vec3,
    /// Seconds of lag that claims have made up for lately.
    spent: f32,
    /// Whether one has.
    has_moved: bool,
    claims: VecDeque<Claim>,
}

impl Boarding {
    /// After each tick.
    pub fn follow(&mut self, glance: Glance, rate: Rate) {
        let last = std::mem::replace(&mut self.last, glance);
        self.ticks_left = (self.ticks_left - 1).max(0);
        self.spent = (self.spent - FORGIVEN / rate.0 as f32).max(0.0);
        if last.base != glance.base {
            self.ticks_left = rate.ticks(WINDOW);
            self.has_moved = false;
            self.change = glance.base_velocity - last.base_velocity;
        }
    }

    pub fn is_under_way(&self) -> bool {
        self.ticks_left > 0
    }

    pub fn awaits_claim(&self) -> bool {
        self.is_under_way() && !self.has_moved
    }

    /// On the owner.
    pub fn claim(&self, count: i64) -> Option<Claim> {
        let Glance { rides, relative, .. } = self.last;
        self.is_under_way().then_some(Claim { count: count as u32, rides, relative })
    }

    /// On the server.
    pub fn hear(&mut self, claim: Claim) {
        if self.claims.len() == MAX_WAITING {
            self.claims.pop_front();
        }
        self.claims.push_back(claim);
    }

    /// The place that the owner has claimed for this `count`, if it may, and the line that it has to lie on.
    pub fn take(&mut self, count: i64) -> Option<(Vec3, Vec3)> {
        let claim = self.claims.iter().find(|claim| i64::from(claim.count) == count).copied();
        self.claims.retain(|claim| i64::from(claim.count) > count);
        let claim = claim.filter(|claim| self.is_under_way() && claim.rides == self.last.rides)?;
        let (line, speed) = self.change.normalize_and_length();
        let lag = claim.relative.distance(self.last.relative) / speed;
        (lag <= MAX_LAG && self.spent + lag <= 2.0 * MAX_LAG).then(|| {
            (self.spent, self.has_moved) = (self.spent + lag, true);
            (claim.relative, line)
        })
    }
}
