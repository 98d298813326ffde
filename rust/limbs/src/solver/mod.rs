//! Finds a way up a problem. A rough model plans a sequence of stances, the real simulation plays
//! it, and each move that fails there sends the planner another way.

mod field;
mod grade;
mod model;
mod planner;
mod playback;
mod playing;
mod search;

use field::Field;
use glam::Vec3;
pub use grade::GRADES;
pub use playback::Playback;
pub use playing::{ARRIVAL, PAUSE, REACH_TIME};
use playing::{CAREFUL, PLAIN, Tempo};
use search::{Proof, Search};
use traversal_core::task::pause;

use crate::{Climber, Hold, HoldId, Limb};

/// The most holds that are searched. Of more, those nearest to the straight way up are kept.
pub const MAX_HOLDS: usize = 250;

/// The work after which the first way of searching gives up. Three more get half of it each.
/// A move that the planner weighs costs 1, and a step of the simulation 8.
pub const LIMIT: u32 = 3_000_000;

/// The work that goes into shortening a solution.
const POLISH: u32 = 500_000;

/// The work between two pauses, which takes well under a millisecond.
const STINT: u32 = 256;

/// How much more the way that is left counts than the moves so far: to find a solution, and to shorten it.
const HASTY: f32 = 2.0;
const THOROUGH: f32 = 1.25;

/// Drag `limb` to `target`, release it within [`ARRIVAL`] or after [`REACH_TIME`], and wait for [`PAUSE`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub limb: Limb,
    /// `None` lets a foot dangle, or throws a hand back before a swing.
    pub hold: Option<HoldId>,
    pub target: Vec3,
    /// The limb takes the hold that it is on again, which passes the time and counts as no move.
    pub is_rest: bool,
}

impl Move {
    pub fn new(limb: Limb, hold: Option<HoldId>, target: Vec3) -> Self {
        Self { limb, hold, target, is_rest: false }
    }
}

/// A stance that gives stamina back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rest {
    /// How many of the solution's moves come before it.
    pub after: usize,
    pub holds: [Option<HoldId>; 4],
    pub torso: Vec3,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub moves: Vec<Move>,
    /// Those of them that count.
    pub par: u32,
    /// Within [`GRADES`].
    pub grade: u32,
    pub lowest_stamina: f32,
    pub rests: Vec<Rest>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Every sequence of moves has been ruled out.
    NoWayUp,
    /// It reached its limit first.
    GaveUp,
    /// It left holds out, and found no way over the rest.
    TooManyHolds,
}

impl Failure {
    pub fn name(self) -> &'static str {
        ["no_way_up", "gave_up", "too_many_holds"][self as usize]
    }
}

/// What one search may do.
#[derive(Clone, Copy)]
struct Allowance {
    /// A move has to work in each of them.
    tempos: &'static [Tempo],
    may_cut_feet: bool,
    /// It plans with more stamina and time than there are likely to be.
    is_hopeful: bool,
    greed: f32,
    /// It looks only for what costs less.
    bound: f32,
}

impl Allowance {
    const EASY: Self = Self {
        tempos: CAREFUL,
        may_cut_feet: false,
        is_hopeful: false,
        greed: HASTY,
        bound: f32::INFINITY,
    };
}

/// The work that is left.
struct Budget {
    left: u32,
    left_at_pause: u32,
}

impl Budget {
    fn spend(&mut self, work: u32) -> Result<(), Failure> {
        self.left = self.left.checked_sub(work).ok_or(Failure::GaveUp)?;
        Ok(())
    }

    async fn pause_if_due(&mut self) {
        if self.left_at_pause - self.left >= STINT {
            self.left_at_pause = self.left;
            pause().await;
        }
    }
}

/// From where `climber` is to its finish, over `holds`. The same climb gives the same answer.
pub async fn solve(climber: &Climber, holds: &[Hold]) -> Result<Solution, Failure> {
    match Field::new(climber, holds) {
        Err(Failure::TooManyHolds) => {
            let field = Field::new(climber, &most_direct(climber, holds));
            let field = field.or(Err(Failure::TooManyHolds))?;
            search_every_way(climber, &field).await.or(Err(Failure::TooManyHolds))
        }
        field => search_every_way(climber, &field?).await,
    }
}

async fn search_every_way(climber: &Climber, field: &Field) -> Result<Solution, Failure> {
    // Best is a way that any player's timing suits, with a hold at the end of every move.
    let mut answer = search(climber, field, Allowance::EASY, LIMIT).await;
    for (tempos, may_cut_feet) in [(CAREFUL, true), (PLAIN, false), (PLAIN, true)] {
        if answer.is_err() {
            let allowance =
                Allowance { tempos, may_cut_feet, is_hopeful: tempos == PLAIN, ..Allowance::EASY };
            answer = search(climber, field, allowance, LIMIT / 2).await;
        }
    }
    answer
}

fn most_direct(climber: &Climber, holds: &[Hold]) -> Vec<Hold> {
    let from = Vec3::from(climber.torso().translation);
    let to = holds.iter().find(|hold| Some(hold.id) == climber.finish).map_or(from, Hold::place);
    let detour = |hold: &Hold| {
        let is_held = Limb::ALL.iter().any(|limb| climber.hold(*limb) == Some(hold.id));
        if is_held { 0.0 } else { hold.place().distance(from) + hold.place().distance(to) }
    };
    let mut holds = holds.to_vec();
    holds.sort_by(|a, b| detour(a).total_cmp(&detour(b)));
    holds.truncate(MAX_HOLDS);
    holds
}

/// What [`solve`] gives, if it finds that by its first way of searching and within `limit`.
pub(crate) async fn solve_with_ease(
    climber: &Climber,
    holds: &[Hold],
    limit: u32,
) -> Result<Solution, Failure> {
    search(climber, &Field::new(climber, holds)?, Allowance::EASY, limit).await
}

async fn search(
    climber: &Climber,
    field: &Field,
    allowance: Allowance,
    limit: u32,
) -> Result<Solution, Failure> {
    let run = async |allowance, left| {
        Search::new(climber, field, allowance).run(&mut Budget { left, left_at_pause: left }).await
    };
    let first = run(allowance, limit).await?;
    let shorter = run(Allowance { greed: THOROUGH, bound: first.cost, ..allowance }, POLISH).await;
    Ok(describe(&shorter.unwrap_or(first), climber.stamina))
}

fn describe(proof: &Proof, first_stamina: f32) -> Solution {
    let (mut moves, mut rests) = (Vec::new(), Vec::<Rest>::new());
    let mut was_restful = true;
    for played in &proof.played {
        moves.extend(&played.moves);
        // One for each stretch of easy stances, unless the solution waits at it.
        let is_waited_at = played.moves.iter().any(|it: &Move| it.is_rest);
        if is_waited_at || (played.is_restful && !was_restful) {
            let after = moves.len() - if is_waited_at { played.moves.len() } else { 0 };
            rests.pop_if(|last| last.after == after);
            rests.push(Rest { after, holds: played.holds, torso: played.torso });
        }
        was_restful = played.is_restful;
    }
    rests.retain(|rest| rest.after < moves.len());
    let staminas = proof.played.iter().map(|played| played.lowest_stamina);
    let lowest_stamina = staminas.fold(first_stamina, f32::min);
    Solution { moves, rests, par: proof.par, lowest_stamina, grade: grade::of(&proof.played) }
}
