//! Finds the ways, the easiest first, in rounds whose result does not depend on the number of threads.

use pathfinding::prelude::bfs_reach;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Site;
use super::courses::{Approach, approaches};
use super::desk::Ticket;
use super::explore::Explored;
use super::need::{Graph, Judge, Wish};
use super::play::{LONG_TICK, Play, Record, SHORT_TICK};
use super::prospects::{self, Effort, Prospect, Prospects};
use super::trials::{Failures, Found, Trials, arrives, detour};
use crate::chart::{Chart, PatchId};
use crate::mechanism::Gate;
use crate::replica::Bounds;
use crate::way::Needs;
use traversal_core::task::pause;

/// Patches that are tried at once. None of them knows what the others find.
const ROUND: usize = 32;

/// How often ways are sought again where the engine has not confirmed one.
const RETRIES: usize = 3;

/// Metres round such a way in which they are.
const RETRY_RANGE: f32 = 4.0;

/// Seconds that a route may be longer than a player's utmost, before that is wanted.
const UTMOST_DETOUR: f32 = 60.0;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Gaps(Effort),
    Explored,
    Utmost,
}

const STAGES: [Stage; 8] = [
    Stage::Gaps(Effort::Step),
    Stage::Gaps(Effort::Hop),
    Stage::Gaps(Effort::Plunge),
    Stage::Gaps(Effort::Leap),
    Stage::Gaps(Effort::Feat),
    Stage::Gaps(Effort::Hook),
    Stage::Explored,
    Stage::Utmost,
];

pub(super) struct Linking<'a> {
    site: Site<'a>,
    chart: &'a mut Chart,
    graph: Graph,
    /// Those from each patch, the best first.
    prospects: Vec<Vec<Prospect>>,
    explored: Explored,
    failures: Failures,
    /// With the index of the way that each is about.
    checks: Vec<(usize, Ticket<Option<Record>>)>,
}

impl<'a> Linking<'a> {
    /// Only ways that pass through `changed` are looked for.
    pub async fn new(site: Site<'a>, chart: &'a mut Chart, changed: Bounds) -> Self {
        let (floors, range) = (&chart.floors, changed.grown(prospects::MAX_SPAN));
        let near = Vec::from_iter(
            chart.patches.ids().filter(|id| chart.patches[*id].bounds.touches(range)),
        );
        let mut all = Prospects::default();
        for some in
            site.crew.map(&near, async |id| prospects::around(chart, site.tuning, *id)).await
        {
            let passes = |it: &Prospect| {
                Bounds::of([it.from, it.to].map(|id| floors[id].feet)).touches(changed)
            };
            some.into_values()
                .flatten()
                .filter(passes)
                .for_each(|it| prospects::keep(&mut all, chart, it));
            pause().await;
        }
        let mut prospects = vec![Vec::new(); chart.patches.list.len()];
        for ((_, [from, _], _), some) in all {
            prospects[from as usize].extend(some);
        }
        for some in &mut prospects {
            some.sort_by(|a, b| {
                a.score.total_cmp(&b.score).then((a.from, a.to).cmp(&(b.from, b.to)))
            });
            pause().await;
        }
        let explored = Explored::of(site, chart, &near).await;
        Self {
            site,
            graph: Graph::of(chart).await,
            chart,
            prospects,
            explored,
            failures: Failures::default(),
            checks: Vec::new(),
        }
    }

    /// It reports its progress within `shares`.
    pub async fn run(mut self, shares: [f32; 2]) {
        let mut patches = Vec::from_iter(self.chart.patches.ids());
        // Scattered, so that those of one round seldom find the same way.
        patches.sort_by_key(|id| id.reverse_bits());
        for _ in 0..=RETRIES {
            for (index, stage) in STAGES.into_iter().enumerate() {
                self.run_stage(stage, &patches).await;
                let share = (index + 1) as f32 / STAGES.len() as f32;
                self.site.desk.report(shares[0] + (shares[1] - shares[0]) * share);
            }
            let refuted = self.take_verdicts().await;
            let chart = &*self.chart;
            let near = refuted.iter().flat_map(|at| {
                chart.floors.around(*at, (RETRY_RANGE / crate::chart::SPACING) as i32)
            });
            let near: FxHashSet<PatchId> = near.map(|id| chart.patches.id_of(id)).collect();
            patches = Vec::from_iter(near);
            patches.sort_by_key(|id| id.reverse_bits());
        }
    }

    async fn run_stage(&mut self, stage: Stage, patches: &[PatchId]) {
        let has_work = |id: &PatchId| match stage {
            Stage::Gaps(effort) => {
                self.prospects[*id as usize].iter().any(|it| it.effort == effort)
            }
            Stage::Explored => self.explored.starts_on(*id),
            Stage::Utmost => !self.prospects[*id as usize].is_empty(),
        };
        let patches = Vec::from_iter(patches.iter().copied().filter(has_work));
        for round in patches.chunks(ROUND) {
            let exits = if stage == Stage::Utmost {
                island_exits(self.chart)
            } else {
                FxHashMap::default()
            };
            let Self { site, chart, graph, prospects, explored, failures, .. } = &*self;
            let work = async |id: &PatchId| {
                let (mut trials, prospects) =
                    (Trials::new(*site, chart, graph, failures), &prospects[*id as usize]);
                match stage {
                    Stage::Gaps(effort) => try_gaps(&mut trials, prospects, effort).await,
                    Stage::Explored => explored.try_from(&mut trials, *id).await,
                    Stage::Utmost => {
                        try_utmost(&mut trials, prospects, chart.patches[*id].island, &exits).await
                    }
                }
                (trials.found, trials.failures)
            };
            for (found, failures) in site.crew.map(round, work).await {
                self.failures.add(failures);
                found.into_iter().for_each(|found| self.add(found));
                pause().await;
            }
        }
    }

    fn add(&mut self, Found { proven, detour, needs_check }: Found) {
        if !Judge::new(self.chart, &self.graph).wants(&Wish::of(&proven, detour)) {
            return;
        }
        if needs_check {
            let (way, terrain) = (&proven.way, self.chart.floors[proven.cells[0]].terrain);
            let delta = if way.is_expert { SHORT_TICK } else { LONG_TICK };
            let mut play = Play::new(way.course.clone(), terrain, self.site.tuning, delta);
            play.pilot.is_daring = way.is_expert;
            self.checks.push((self.chart.ways().len(), self.site.desk.play(play, true)));
        }
        self.graph.add(self.chart, &proven);
        self.chart.add(proven);
    }

    /// Takes out the ways that do not work in the engine, and gives their take-offs.
    async fn take_verdicts(&mut self) -> Vec<glam::Vec3> {
        let mut ways = Vec::from_iter(self.chart.take_ways().into_iter().map(Some));
        let mut refuted = Vec::new();
        for (index, ticket) in std::mem::take(&mut self.checks) {
            let (Some(record), Some(proven)) =
                (ticket.answer(self.site.crew).await, &mut ways[index])
            else {
                continue;
            };
            if arrives(self.chart, record, proven.cells[1], &Gate::default()) {
                record.add_to(&mut proven.way);
            } else {
                refuted.extend(ways[index].take().map(|it| it.way.course.take_off));
            }
        }
        ways.into_iter().flatten().for_each(|proven| self.chart.add(proven));
        self.graph = Graph::of(self.chart).await;
        refuted
    }
}

async fn try_gaps(trials: &mut Trials<'_>, prospects: &[Prospect], effort: Effort) {
    for prospect in prospects.iter().filter(|it| it.effort == effort) {
        let is_docking =
            [prospect.from, prospect.to].iter().any(|id| trials.chart.floors.deck(*id).is_some());
        let with_detour = |(approach, needs)| match approach {
            // A deck is boarded from any side.
            Approach::Walk if is_docking => (approach, needs, 0.0),
            Approach::Hook => (approach, needs, detour(Effort::Hook)),
            Approach::Walk | Approach::Climb | Approach::Jump => (approach, needs, detour(effort)),
            _ => (approach, needs, detour(Effort::Feat)),
        };
        let approaches = approaches(&trials.chart.floors, trials.site.tuning, prospect);
        trials.look_into(prospect, approaches.map(with_detour)).await;
    }
}

/// For each island, those that its ways lead to whatever the mechanisms do.
type Exits = FxHashMap<PatchId, Vec<PatchId>>;

fn island_exits(chart: &Chart) -> Exits {
    let mut exits = Exits::default();
    for proven in chart.ways().iter().filter(|it| !it.way.gate.is_strict()) {
        let [from, to] = proven.cells.map(|id| chart.patches.with(id).island);
        exits.entry(from).or_default().push(to);
    }
    exits
}

/// Only toward floors that there is no route to.
async fn try_utmost(
    trials: &mut Trials<'_>,
    prospects: &[Prospect],
    island: PatchId,
    exits: &Exits,
) {
    let reached: FxHashSet<PatchId> =
        bfs_reach(island, |id| exits.get(id).into_iter().flatten().copied()).collect();
    for prospect in prospects.iter().filter(|it| (Effort::Leap..=Effort::Feat).contains(&it.effort))
    {
        let patches = &trials.chart.patches;
        let has_found = |it: &Found| {
            patches.with(it.proven.cells[1]).island == patches.with(prospect.to).island
        };
        if !reached.contains(&patches.with(prospect.to).island)
            && !trials.found.iter().any(has_found)
        {
            trials
                .look_into(
                    prospect,
                    [(Approach::Utmost, Needs::all() - Needs::OWN, UTMOST_DETOUR)].into_iter(),
                )
                .await;
        }
    }
}
