//! Proves ways, one trial at a time. It skips any that the ways so far make needless, which is
//! what keeps one edge from having twenty.

use std::collections::{HashMap, VecDeque};

use glam::Vec3;
use pathfinding::prelude::bfs_reach;

use super::courses::Tries;
use super::floors::{CellId, Floors, Terrain};
use super::patches::{PatchId, Patches, milliseconds};
use super::prospects::{self, Effort, Prospect, Prospects};
use super::{courses, marked, trial};
use crate::way::Way;
use traversal_core::level::probe::Probe;
use traversal_core::{Motor, Tuning};

/// How many trials may fail toward one patch from one island, at each effort.
const MAX_FAILURES: u32 = 6;

/// The cells that are searched for the end of a way, from where its trial landed.
const NEAR_CELLS: usize = 60;

/// Seconds that a route may be longer than a new way, before that is wanted.
fn detour(effort: Effort) -> f32 {
    match effort {
        Effort::Step => 1.2,
        Effort::Hop | Effort::Plunge => 2.0,
        Effort::Leap => 3.5,
        Effort::Feat => 8.0,
        Effort::Hook => 14.0,
    }
}

#[derive(Clone, Debug)]
pub struct Proven {
    pub way: Way,
    pub cells: [CellId; 2],
}

pub struct Linking {
    pub patches: Patches,
    pub ways: Vec<Proven>,
    /// How many cells have been looked out from.
    looked: CellId,
    prospects: Prospects,
    most_prospects: usize,
    marked: Option<VecDeque<(Tries, bool)>>,
    /// The prospects of one patch at one effort, the best last.
    batch: Vec<(Effort, Prospect)>,
    /// From the batch's patch, until a new way changes them.
    times: Option<HashMap<PatchId, u32>>,
    failures: HashMap<(Effort, PatchId, PatchId), u32>,
}

impl Linking {
    pub fn new(floors: &mut Floors, tuning: &Tuning) -> Self {
        Self {
            patches: Patches::of(floors, tuning),
            ways: Vec::new(),
            looked: 0,
            prospects: Prospects::new(),
            most_prospects: 1,
            marked: None,
            batch: Vec::new(),
            times: None,
            failures: HashMap::new(),
        }
    }

    /// From 0 to 1.
    pub fn progress(&self, floors: &Floors) -> f32 {
        match (self.looked as usize) < floors.cells.len() {
            true => 0.1 * self.looked as f32 / floors.cells.len() as f32,
            false => 1.0 - 0.9 * self.prospects.len() as f32 / self.most_prospects as f32,
        }
    }

    pub fn add(&mut self, floors: &Floors, tuning: &Tuning, proven: Proven) {
        let time = self.patches.time_by(floors, tuning, proven.cells, proven.way.duration);
        self.patches.add_exit(proven.cells, time);
        self.ways.push(proven);
        self.times = None;
    }

    /// False when nothing was left to do. Only ways that `is_wanted` between their ends are tried.
    pub fn step(
        &mut self,
        motor: &mut dyn Motor,
        floors: &Floors,
        tuning: &Tuning,
        is_wanted: &dyn Fn([Vec3; 2]) -> bool,
    ) -> bool {
        let is_wanted = |cells: [CellId; 2]| is_wanted(cells.map(|id| floors[id].feet));
        if (self.looked as usize) < floors.cells.len() {
            prospects::add(&mut self.prospects, floors, &self.patches, tuning, self.looked);

            (self.looked, self.most_prospects) = (self.looked + 1, self.prospects.len().max(1));
            return true;
        }
        let marked = self
            .marked
            .get_or_insert_with(|| marked::tries(motor, floors, &self.patches, tuning).into());
        if let Some((tries, is_forced)) = marked.pop_front() {
            self.times = None;
            if is_wanted(tries[0].1)
                && (is_forced || self.is_needed(floors, tuning, Effort::Feat, tries[0].1))
            {
                self.try_in_turn(motor, floors, tuning, tries);
            }
            return true;
        }
        let Some((effort, Prospect { from, to, .. })) = self.batch.pop() else {
            return self.next_batch();
        };
        let key = (effort, self.patches.with(from).island, self.patches.id_of(to));
        let is_hopeless = self.failures.get(&key).is_some_and(|count| *count >= MAX_FAILURES);
        if !is_hopeless
            && is_wanted([from, to])
            && self.is_needed(floors, tuning, effort, [from, to])
        {
            let tries = courses::between(&mut Probe::new(motor, tuning), floors, effort, from, to);
            if !tries.is_empty() && !self.try_in_turn(motor, floors, tuning, tries) {
                *self.failures.entry(key).or_default() += 1;
            }
        }
        true
    }

    fn next_batch(&mut self) -> bool {
        let Some((&(effort, from, _), _)) = self.prospects.first_key_value() else { return false };
        while let Some(entry) =
            self.prospects.first_entry().filter(|it| (it.key().0, it.key().1) == (effort, from))
        {
            self.batch.extend(entry.remove().into_iter().map(|prospect| (effort, prospect)));
        }
        self.batch.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
        self.times = None;
        true
    }

    fn is_needed(
        &mut self,
        floors: &Floors,
        tuning: &Tuning,
        effort: Effort,
        cells: [CellId; 2],
    ) -> bool {
        let [from, to] = cells.map(|id| self.patches.id_of(id));
        let span = tuning.up.flat(floors[cells[1]].feet - floors[cells[0]].feet).length();
        let own = self.patches.time_by(floors, tuning, cells, span / Terrain::Open.speed(tuning));
        let longest =
            milliseconds(detour(effort) + if effort > Effort::Plunge { 6.0 } else { 3.0 });
        let times = self.times.get_or_insert_with(|| self.patches.times_from(from, longest));

        times.get(&to).is_none_or(|time| *time > milliseconds(own + detour(effort)))
    }

    fn try_in_turn(
        &mut self,
        motor: &mut dyn Motor,
        floors: &Floors,
        tuning: &Tuning,
        tries: Tries,
    ) -> bool {
        let proven = tries.into_iter().find_map(|(course, cells)| {
            let accepts = |landing: Vec3| {
                let walk = |id| bfs_reach(id, |id: &CellId| floors[*id].next.into_iter().flatten());
                floors
                    .locate(landing, tuning)
                    .is_some_and(|id| walk(id).take(NEAR_CELLS).any(|it| it == cells[1]))
            };
            let way = trial::prove(motor, tuning, course, floors[cells[0]].terrain, &accepts)?;
            Some(Proven { way, cells })
        });
        proven.map(|proven| self.add(floors, tuning, proven)).is_some()
    }
}
