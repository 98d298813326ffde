//! Explores by playing. The body sets off from every brink and at every rail and grip, and tries each
//! input on whatever it comes to hold. So it finds ways by moves that no other part of the survey knows.

mod perches;
mod sorties;

use std::collections::BTreeMap;

use pathfinding::prelude::dijkstra_reach;
use perches::{End, PerchId, Perches};
use sorties::{Outcome, Sortie};

use super::Site;
use super::courses::Approach;
use super::need::Wish;
use super::prospects::Effort;
use super::trials::{Trials, detour};
use crate::chart::{CellId, Chart, PatchId, milliseconds};
use crate::mechanism::Gate;
use crate::way::{Course, Exit, MAX_TIME, Method, Needs, SAFE_FALL, Stint};
use traversal_core::task::pause;

/// The most perches that are looked through from one start.
const MAX_PERCHES: usize = 600;

/// How many chains over the bare level may fail from one patch.
const MAX_FAILURES: u32 = 6;

/// Seconds that count against each jump or drop in a chain, so that a ladder is climbed to its end.
const RISK: f32 = 1.5;

/// Seconds that a route may be longer than one by what a designer has placed, before that is wanted.
const PLACED_DETOUR: f32 = 2.5;

/// What a part of a way has taken.
#[derive(Clone, Copy, Debug, Default)]
struct Toll {
    needs: Needs,
    fall: f32,
    duration: f32,
    has_flown: bool,
}

impl Toll {
    fn of(record: &super::play::Record) -> Self {
        Self {
            needs: record.needs(),
            fall: record.fall,
            duration: record.duration,
            has_flown: record.has_flown,
        }
    }

    fn and(self, other: Self) -> Self {
        let needs = (self.needs | other.needs).tidied();
        Self {
            needs,
            fall: self.fall.max(other.fall),
            duration: self.duration + other.duration,
            has_flown: self.has_flown || other.has_flown,
        }
    }

    fn wish(self, cells: [CellId; 2], detour: f32) -> Wish {
        let Self { needs, fall, duration, .. } = self;
        Wish { cells, needs, fall, duration, detour, gate: Gate::default() }
    }
}

/// A sortie that has got somewhere.
struct Lead {
    sortie: Sortie,
    toll: Toll,
    end: End,
}

pub(super) struct Explored {
    /// By the patch that they start on.
    leads: BTreeMap<PatchId, Vec<Lead>>,
    perches: Perches,
}

impl Explored {
    /// From these patches.
    pub async fn of(site: Site<'_>, chart: &Chart, patches: &[PatchId]) -> Self {
        let (mut leads, mut perches, mut frontier) =
            (BTreeMap::<_, Vec<Lead>>::new(), Perches::default(), Vec::new());
        let holds = sorties::holds(site);
        let mut sorties = sorties::all(site, chart, patches, &holds).await;
        // The first body at a perch is played on for all. One that has just pressed jump would leave it at once.
        sorties.sort_by_key(|it| it.course.method != Method::Walk);
        for some in sorties.chunks(256) {
            let played = site.crew.map(some, async |sortie| sortie.play(site, chart).await).await;
            for (sortie, outcomes) in some.iter().zip(played) {
                let known = leads.entry(chart.patches.id_of(sortie.from)).or_default();
                for (toll, outcome) in outcomes {
                    let end = match outcome {
                        Outcome::Floor(cell) => End::Floor(cell),
                        Outcome::Perched(perched) => {
                            End::Perch(perches.add(*perched, &mut frontier))
                        }
                    };
                    let is_like = |it: &&Lead| it.end == end && it.toll.needs == toll.needs;
                    if known.iter().filter(is_like).count() < 2 {
                        known.push(Lead { sortie: sortie.clone(), toll, end });
                    }
                }
            }
        }
        leads.values_mut().for_each(|some| some.sort_by_key(|it| it.toll.has_flown));
        perches.explore(site, chart, &holds, frontier).await;
        Self { leads, perches }
    }

    pub fn starts_on(&self, patch: PatchId) -> bool {
        self.leads.get(&patch).is_some_and(|leads| !leads.is_empty())
    }

    pub async fn try_from(&self, trials: &mut Trials<'_>, patch: PatchId) {
        let mut failures = 0;
        for lead in self.leads.get(&patch).into_iter().flatten() {
            match lead.end {
                End::Perch(first) => {
                    // The plain way along a rail comes first, so that no stunt that fails can hide it.
                    if lead.sortie.is_aimed {
                        self.try_chains(trials, lead, first, false, &mut failures).await;
                    }
                    self.try_chains(trials, lead, first, true, &mut failures).await;
                }
                End::Floor(to) => {
                    let (cells, end) = ([lead.sortie.from, to], trials.chart.floors[to].feet);
                    let wish = lead.toll.wish(cells, detour(Effort::Feat));
                    if trials.wants(Approach::Explored, &wish) {
                        let as_played = Course { end, ..lead.sortie.course.clone() };
                        let aimed = Course { guides: Vec::new(), ..as_played.clone() };
                        trials
                            .try_in_turn(
                                Approach::Explored,
                                &wish,
                                vec![(aimed, cells), (as_played, cells)],
                            )
                            .await;
                    }
                }
            }
            pause().await;
        }
    }

    /// Tries the best chain from a perch to each patch that it leads to.
    async fn try_chains(
        &self,
        trials: &mut Trials<'_>,
        lead: &Lead,
        first: PerchId,
        may_fly: bool,
        failures: &mut u32,
    ) {
        let cost = |step: &perches::Step| {
            let risk = if step.is_stunt() { RISK } else { 0.0 };
            milliseconds(step.toll.duration + risk + step.toll.fall)
        };
        let steps_from =
            |id: PerchId| self.perches[id].iter().filter(move |it| may_fly || !it.is_stunt());
        let onward = |id: &PerchId| {
            steps_from(*id).filter_map(move |step| Some((step.end.perch()?, cost(step))))
        };
        // For each perch, the one before it with the step from there, and the toll so far.
        let (mut reached, mut ends) =
            (BTreeMap::<PerchId, (Option<(PerchId, &Stint)>, Toll)>::new(), Vec::new());
        let spread = dijkstra_reach(&first, onward).take(MAX_PERCHES);
        for it in spread.take_while(|it| it.total_cost < milliseconds(MAX_TIME)) {
            let entry = it.parent.and_then(|parent| {
                let steps = steps_from(parent).filter(|step| step.end == End::Perch(it.node));
                steps.min_by_key(|step| cost(step)).map(|step| (parent, step))
            });
            let toll = entry.map_or(lead.toll, |(parent, step)| reached[&parent].1.and(step.toll));
            reached.insert(it.node, (entry.map(|(parent, step)| (parent, &step.stint)), toll));
            for step in
                self.perches[it.node].iter().filter(|it| may_fly || it.stint.exit == Exit::Stay)
            {
                if let End::Floor(to) = step.end {
                    ends.push((
                        it.total_cost + cost(step),
                        it.node,
                        &step.stint,
                        to,
                        toll.and(step.toll),
                    ));
                }
            }
        }
        ends.sort_by_key(|(cost, ..)| *cost);
        let mut tried = BTreeMap::<_, u32>::new();
        for (_, mut perch, last, to, toll) in ends {
            let count =
                tried.entry((trials.chart.patches.id_of(to), toll.fall > SAFE_FALL)).or_default();
            *count += 1;
            let is_placed = lead.sortie.is_aimed && last.exit == Exit::Stay;
            let cells = [lead.sortie.from, to];
            let wish =
                toll.wish(cells, if is_placed { PLACED_DETOUR } else { detour(Effort::Feat) });
            if !lead.sortie.is_aimed && *failures >= MAX_FAILURES {
                return;
            }
            let approach =
                if may_fly || lead.toll.has_flown { Approach::Explored } else { Approach::Placed };
            if *count > 2 || !trials.wants(approach, &wish) {
                continue;
            }
            let mut stints = vec![*last];
            while let Some((before, stint)) = reached[&perch].0 {
                stints.push(*stint);
                perch = before;
            }
            stints.reverse();
            stints.dedup_by(|next, kept| kept.absorbs(next));
            let course =
                Course { end: trials.chart.floors[to].feet, stints, ..lead.sortie.course.clone() };
            let found = trials.found.len();
            trials.try_in_turn(approach, &wish, vec![(course, cells)]).await;
            *failures += u32::from(trials.found.len() == found);
        }
    }
}
