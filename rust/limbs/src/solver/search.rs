//! Plans and plays in turn, until a plan reaches the top in the simulation.

use super::field::Field;
use super::model::Pose;
use super::planner::{Planner, Spot};
use super::playing::{self, Miss, Played};
use super::{Allowance, Budget, Failure};
use crate::Climber;

pub struct Proof {
    pub played: Vec<Played>,
    pub cost: f32,
    pub par: u32,
}

/// A stance that has really been reached.
struct Reached {
    /// One for each style.
    climbers: Vec<Climber>,
    from: Option<(usize, Played)>,
}

pub struct Search<'a> {
    field: &'a Field,
    allowance: Allowance,
    planner: Planner<'a>,
    /// These two go together.
    reached: Vec<Reached>,
    spots: Vec<Spot>,
}

impl<'a> Search<'a> {
    pub fn new(climber: &Climber, field: &'a Field, allowance: Allowance) -> Self {
        let planner = Planner::new(field, allowance);
        let mut search = Self { field, allowance, planner, reached: Vec::new(), spots: Vec::new() };
        let climbers = allowance.tempos.iter().map(|tempo| {
            let mut climber = climber.clone();
            climber.is_shown = false;
            climber.drop_dragged_limbs();
            climber.tick(tempo.delay);
            climber
        });
        search.add(Reached { climbers: climbers.collect(), from: None }, 0.0);
        search
    }

    fn add(&mut self, reached: Reached, cost: f32) {
        let (first, all) = (&reached.climbers[0], reached.climbers.iter());
        let wear = |hold| all.clone().map(|it| it.wear_of(hold)).fold(0.0, f32::max);
        self.spots.push(Spot {
            grips: self.field.grips_of(first),
            pose: Pose::of(first, self.field),
            cost,
            stamina: all.clone().map(|it| it.stamina).fold(1.0, f32::min),
            wear: first.holds().map(|hold| hold.map_or(0.0, |hold| wear(hold.id))),
        });
        self.reached.push(reached);
    }

    pub async fn run(mut self, budget: &mut Budget) -> Result<Proof, Failure> {
        'planning: loop {
            let plan = self.planner.plan(&self.spots, budget).await?;
            let mut at = plan.from;
            for (action, cost) in plan.actions {
                let (climbers, spot) = (&self.reached[at].climbers, self.spots[at]);
                self.planner.tried.insert((at, action));
                match playing::play(climbers, &self.allowance, self.field, action, budget).await? {
                    Ok((climbers, played)) => {
                        self.add(Reached { climbers, from: Some((at, played)) }, spot.cost + cost);
                        at = self.reached.len() - 1;
                    }
                    Err(miss) => {
                        self.planner.doubt(spot.grips, action);
                        if matches!(miss, Miss::OutOfReach) {
                            self.planner.rule_out(spot.grips, action);
                        }
                        continue 'planning;
                    }
                }
            }
            return Ok(self.proof_to(at));
        }
    }

    fn proof_to(&self, last: usize) -> Proof {
        let steps = std::iter::successors(self.reached[last].from.as_ref(), |(parent, _)| {
            self.reached[*parent].from.as_ref()
        });
        let mut played: Vec<Played> = steps.map(|(_, played)| played.clone()).collect();
        played.reverse();
        let [before, after] = [0, last].map(|index| self.reached[index].climbers[0].move_count());
        Proof { played, cost: self.spots[last].cost, par: after - before }
    }
}
