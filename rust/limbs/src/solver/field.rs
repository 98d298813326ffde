//! The holds of a problem, and how far each is from the finish.

use glam::Affine3A;
use pathfinding::prelude::{bfs_reach, dijkstra_reach};

use super::{Failure, MAX_HOLDS};
use crate::{Climber, Hold, Limb, Tuning};

/// For each limb, the index of its hold.
pub type Grips = [Option<u8>; 4];

/// In arm lengths: what a move usually gains, and the gap between hands beyond which it is likely to fail.
const STRIDE: f32 = 1.3;
const EASY_GAP: f32 = 1.5;

/// Metres by which a span may seem too long, since joints give a little.
const GIVE: f32 = 0.03;

pub struct Field {
    pub tuning: Tuning,
    /// In the world.
    pub holds: Vec<Hold>,
    /// The same in the space that the climb starts in, and the way there.
    pub own: Vec<Hold>,
    pub to_own: Affine3A,
    pub finish: u8,
    /// For each hold, those that are near enough for one body.
    near: Vec<Vec<u8>>,
    /// For each hold, about how many moves a hand, and a foot, on it have left.
    left: Vec<[f32; 2]>,
}

impl Field {
    pub fn new(climber: &Climber, holds: &[Hold]) -> Result<Self, Failure> {
        let (tuning, to_own) = (*climber.tuning(), climber.torso_place().1.inverse());
        let longest =
            |limb| Limb::ALL.map(|other| tuning.span(limb, other)).into_iter().fold(0.0, f32::max);
        let reach = longest(Limb::LeftHand).max(longest(Limb::LeftFoot)) + GIVE;
        let beside = |of: usize| {
            (0..holds.len())
                .filter(move |it| holds[*it].anchor().distance(holds[of].anchor()) < reach)
        };
        let is_held =
            |hold: &Hold| Limb::ALL.iter().any(|limb| climber.hold(*limb) == Some(hold.id));
        let first = holds.iter().position(is_held).ok_or(Failure::NoWayUp)?;
        let mut holds: Vec<Hold> =
            bfs_reach(first, |it| beside(*it)).take(MAX_HOLDS + 1).map(|it| holds[it]).collect();
        if holds.len() > MAX_HOLDS {
            return Err(Failure::TooManyHolds);
        }
        // So that the order in which they were given makes no difference.
        let key = |hold: &Hold| {
            to_own.transform_point3(hold.place()).to_array().map(|it| (it * 1e3).round() as i32)
        };
        holds.sort_by_key(key);
        let finish =
            holds.iter().position(|hold| Some(hold.id) == climber.finish && hold.kind.takes_hands);
        let finish = finish.filter(|_| climber.outcome().is_none()).ok_or(Failure::NoWayUp)? as u8;
        let near = holds.iter().map(|hold| {
            let is_near = |it: &u8| holds[*it as usize].anchor().distance(hold.anchor()) < reach;
            (0..holds.len() as u8).filter(is_near).collect()
        });
        let own = holds.iter().map(|hold| hold.moved(to_own)).collect();
        let mut field =
            Self { near: near.collect(), tuning, holds, own, to_own, finish, left: Vec::new() };
        field.left = field.moves_left();
        Ok(field)
    }

    fn gap(&self, one: u8, other: u8) -> f32 {
        self.own[one as usize].anchor().distance(self.own[other as usize].anchor())
    }

    fn moves_left(&self) -> Vec<[f32; 2]> {
        let (tuning, arm) = (&self.tuning, self.tuning.arm_length);
        let span = tuning.span(Limb::LeftHand, Limb::RightHand) + GIVE;
        // In millimetres, which can be ordered.
        let steps = |&from: &u8| {
            let is_next = move |to: &&u8| {
                self.own[**to as usize].kind.takes_hands && self.gap(from, **to) < span
            };
            self.near[from as usize].iter().filter(is_next).map(move |to| {
                let gap = self.gap(from, *to);
                (*to, (1e3 * (gap + 3.0 * (gap - EASY_GAP * arm).max(0.0))) as u32)
            })
        };
        let mut by_hand = vec![f32::INFINITY; self.holds.len()];
        dijkstra_reach(&self.finish, steps)
            .for_each(|it| by_hand[it.node as usize] = it.total_cost as f32 / 1e3);
        let body = 0.65 * tuning.span(Limb::LeftHand, Limb::LeftFoot);
        let left = |(hold, near): (usize, &Vec<u8>)| {
            let by_foot = near.iter().map(|it| by_hand[*it as usize] + self.gap(hold as u8, *it));
            let by_foot = (by_foot.fold(f32::INFINITY, f32::min) - body).max(0.0);
            [by_hand[hold], by_foot].map(|metres| metres / (STRIDE * arm))
        };
        self.near.iter().enumerate().map(left).collect()
    }

    /// About how many moves are left. It is infinite when no chain of holds leads a hand to the finish.
    pub fn estimate(&self, grips: Grips) -> f32 {
        let left = |limb: usize| grips[limb].map(|it| self.left[it as usize][limb / 2]);
        let of_any = (0..4).filter_map(left).fold(f32::INFINITY, f32::min);
        let hands = [0, 1].map(|hand| left(hand).or(left(1 - hand)).unwrap_or(of_any));
        let lead = hands[0].min(hands[1]);
        // A hand that is off the finish has a move to make, however near it is.
        let hand = |limb: usize| {
            let least = f32::from(grips[limb] != Some(self.finish));
            hands[limb].min(lead + 2.0).max(least)
        };
        hand(0)
            + hand(1)
            + [2, 3].map(|foot| left(foot).unwrap_or(lead).min(lead + 2.0)).iter().sum::<f32>()
    }

    pub fn is_top(&self, grips: Grips) -> bool {
        grips[..2] == [Some(self.finish); 2]
    }

    /// The holds that `limb` takes and that are near enough to each of the others'.
    pub fn options(&self, grips: Grips, limb: Limb) -> impl Iterator<Item = u8> {
        let others = Limb::ALL.map(|other| {
            let hold = grips[other as usize].filter(|_| other != limb)?;
            Some((hold, self.tuning.span(limb, other) + GIVE))
        });
        let near =
            others.iter().flatten().next().map_or(&[][..], |(hold, _)| &self.near[*hold as usize]);
        near.iter().copied().filter(move |it| {
            grips[limb as usize] != Some(*it)
                && self.own[*it as usize].takes(limb)
                && others.iter().flatten().all(|(hold, span)| self.gap(*it, *hold) < *span)
        })
    }

    pub fn grips_of(&self, climber: &Climber) -> Grips {
        let index = |id| self.holds.iter().position(|hold| hold.id == id);
        Limb::ALL.map(|limb| Some(index(climber.hold(limb)?)? as u8))
    }
}
