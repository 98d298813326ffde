//! Searches the stances by the rough model, onward from those that the simulation has reached.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use super::field::{Field, Grips};
use super::model::{self, Guess, Pose};
use super::playing::{Action, PAUSE, REST_TIME, RESTED};
use super::{Allowance, Budget, Failure};
use crate::Limb;

/// Seconds that a reach is taken to last, usually and at best.
const REACH_TIMES: [f32; 2] = [0.45, 0.2];

/// Each move with less stamina than this costs more, and a rest is considered under the second.
const COMFORT: f32 = 0.3;
const TIRED: f32 = 0.75;

/// A stance is looked at again when it is reached with this much more stamina.
const FRESHER: f32 = 0.15;

/// In moves: a rest, a foot that is let go, and each failure of a move that is like this one.
const REST_COST: f32 = 0.5;
const CUT_COST: f32 = 0.5;
const DOUBT_COST: f32 = 0.7;

/// What guessing at a move costs, beside weighing it.
const GUESS_WORK: u32 = 4;

/// A stance, and the state that the body is in there.
#[derive(Clone, Copy)]
pub struct Spot {
    pub grips: Grips,
    pub pose: Pose,
    /// In moves, with their tolls.
    pub cost: f32,
    pub stamina: f32,
    /// Seconds for which each limb's hold has been held.
    pub wear: [f32; 4],
}

impl Spot {
    fn freshness(&self) -> f32 {
        self.stamina - self.wear.iter().sum::<f32>() * FRESHER
    }
}

/// Actions from the known spot at `from` to the top, with what each costs.
pub struct Plan {
    pub from: usize,
    pub actions: Vec<(Action, f32)>,
}

/// The least rank first. With it are the spot that it starts from, and the action.
type Queue = BinaryHeap<Reverse<(u32, usize, Action)>>;

pub struct Planner<'a> {
    field: &'a Field,
    allowance: Allowance,
    /// `None` for a move that is known to fail.
    guesses: HashMap<(Grips, Action), Option<Guess>>,
    /// How often a move has failed, by the hold of the limb's partner.
    doubts: HashMap<(Action, Option<u8>), f32>,
    /// From each known spot.
    pub tried: HashSet<(usize, Action)>,
}

fn likeness(grips: Grips, action: Action) -> (Action, Option<u8>) {
    let Action::Move(limb, _) = action else { return (action, None) };
    (action, grips[Limb::ALL[limb as usize].partner() as usize])
}

impl<'a> Planner<'a> {
    pub fn new(field: &'a Field, allowance: Allowance) -> Self {
        Self {
            field,
            allowance,
            guesses: HashMap::new(),
            doubts: HashMap::new(),
            tried: HashSet::new(),
        }
    }

    pub fn doubt(&mut self, grips: Grips, action: Action) {
        *self.doubts.entry(likeness(grips, action)).or_default() += DOUBT_COST;
    }

    pub fn rule_out(&mut self, grips: Grips, action: Action) {
        self.guesses.insert((grips, action), None);
    }

    pub async fn plan(&mut self, known: &[Spot], budget: &mut Budget) -> Result<Plan, Failure> {
        let mut spots: Vec<(Spot, Option<(usize, Action)>)> =
            known.iter().map(|it| (*it, None)).collect();
        let (mut queue, mut freshest) = (Queue::new(), HashMap::<Grips, f32>::new());
        // The actions from a known spot are listed only when its turn comes, as most never get one.
        let mut waiting: Vec<(u32, usize)> = known
            .iter()
            .enumerate()
            .map(|(index, it)| (self.rank(it.cost, it.grips), index))
            .collect();
        waiting.sort_by_key(|it| Reverse(*it));
        for spot in known {
            let best = freshest.entry(spot.grips).or_insert(f32::MIN);
            *best = best.max(spot.freshness());
        }
        budget.spend(known.len() as u32)?;
        loop {
            budget.pause_if_due().await;
            let is_due =
                |(rank, _): &mut (u32, usize)| queue.peek().is_none_or(|next| *rank <= next.0.0);
            if let Some((_, index)) = waiting.pop_if(is_due) {
                self.offer(&mut queue, index, &known[index], budget)?;
                continue;
            }
            let Reverse((rank, from, action)) = queue.pop().ok_or(Failure::NoWayUp)?;
            let before = spots[from].0;
            let best =
                freshest.get(&action.applied_to(before.grips)).map_or(f32::MIN, |it| it + FRESHER);
            budget.spend(1)?;
            if best > 1.0 || (from < known.len() && self.tried.contains(&(from, action))) {
                continue;
            }
            let Some(spot) =
                self.foresee(&before, action, budget)?.filter(|it| it.freshness() > best)
            else {
                continue;
            };
            if spot.cost + self.field.estimate(spot.grips) / self.allowance.greed
                >= self.allowance.bound - 0.01
            {
                continue;
            }
            // Its toll was not known when it was queued.
            if self.rank(spot.cost, spot.grips) > rank {
                queue.push(Reverse((self.rank(spot.cost, spot.grips), from, action)));
                continue;
            }
            freshest.insert(spot.grips, spot.freshness());
            spots.push((spot, Some((from, action))));
            if self.field.is_top(spot.grips) {
                let (mut from, mut actions) = (spots.len() - 1, Vec::new());
                while let (spot, Some((parent, action))) = spots[from] {
                    actions.insert(0, (action, spot.cost - spots[parent].0.cost));
                    from = parent;
                }
                return Ok(Plan { from, actions });
            }
            self.offer(&mut queue, spots.len() - 1, &spot, budget)?;
        }
    }

    /// In thousandths of a move, which can be ordered.
    fn rank(&self, cost: f32, grips: Grips) -> u32 {
        (1e3 * (cost + self.allowance.greed * self.field.estimate(grips))) as u32
    }

    /// Queues each action from `spot`, at the least that it can cost.
    fn offer(
        &self,
        queue: &mut Queue,
        index: usize,
        spot: &Spot,
        budget: &mut Budget,
    ) -> Result<(), Failure> {
        let (grips, before) = (spot.grips, queue.len());
        if self.field.estimate(grips).is_infinite() {
            return Ok(());
        }
        // One hand stays on.
        let is_free = |limb: &Limb| {
            !limb.is_hand()
                || grips[*limb as usize].is_none()
                || grips[limb.partner() as usize].is_some()
        };
        let moves = Limb::ALL.into_iter().filter(is_free).flat_map(|limb| {
            let may_cut =
                self.allowance.may_cut_feet && !limb.is_hand() && grips[limb as usize].is_some();
            let holds = self.field.options(grips, limb).map(Some).chain(may_cut.then_some(None));
            holds.map(move |hold| (Action::Move(limb as u8, hold), 1.0))
        });
        let actions = moves.chain((spot.stamina < TIRED).then_some((Action::Rest, REST_COST)));
        queue.extend(actions.map(|(action, cost)| {
            Reverse((self.rank(spot.cost + cost, action.applied_to(grips)), index, action))
        }));
        budget.spend((queue.len() - before) as u32 / 4)
    }

    fn foresee(
        &mut self,
        from: &Spot,
        action: Action,
        budget: &mut Budget,
    ) -> Result<Option<Spot>, Failure> {
        let (field, grips) = (self.field, action.applied_to(from.grips));
        let mut spot = Spot { grips, ..*from };
        let mut seconds = [REACH_TIMES[usize::from(self.allowance.is_hopeful)] + PAUSE; 4];
        if let Action::Move(limb, hold) = action {
            budget
                .spend(GUESS_WORK * u32::from(!self.guesses.contains_key(&(from.grips, action))))?;
            let guess = || model::guess(field, from.pose, Limb::ALL[limb as usize], grips);
            let Some(guess) = *self.guesses.entry((from.grips, action)).or_insert_with(guess)
            else {
                return Ok(None);
            };
            spot.stamina += guess.rates[0] * (seconds[0] - PAUSE) + guess.rates[1] * PAUSE;
            spot.cost += 1.0 + guess.toll + if hold.is_none() { CUT_COST } else { 0.0 };
            spot.cost += self.doubts.get(&likeness(from.grips, action)).unwrap_or(&0.0);
            spot.cost += 4.0 * (COMFORT - spot.stamina).max(0.0);
            let sharer = (0..4).find(|other| *other != limb as usize && grips[*other] == hold);
            spot.wear[limb as usize] =
                sharer.map_or(0.0, |other| from.wear[other] + seconds[0] - PAUSE);
            (spot.pose, seconds[limb as usize]) = (guess.pose, PAUSE);
        } else {
            spot.stamina = RESTED.min(spot.stamina + from.pose.rate(field, grips) * REST_TIME);
            (spot.cost, seconds) = (spot.cost + REST_COST, [REST_TIME; 4]);
        }
        spot.stamina = spot.stamina.min(1.0);
        let lasts =
            grips.map(|grip| grip.map_or(0.0, |it| field.own[it as usize].kind.crumble_time));
        spot.wear =
            std::array::from_fn(
                |it| if lasts[it] > 0.0 { spot.wear[it] + seconds[it] } else { 0.0 },
            );
        let holds_up = (0..4).all(|limb| spot.wear[limb] <= lasts[limb].max(0.0));
        Ok((holds_up && spot.stamina > 0.0).then_some(spot))
    }
}
