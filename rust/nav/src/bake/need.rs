//! Whether a new way is wanted, or the ways so far make it needless. That is what keeps one edge
//! from having twenty.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::chart::{CellId, Chart, PatchId, Proven, milliseconds};
use crate::mechanism::Gate;
use crate::way::{Needs, SAFE_FALL};

/// Metres within which two falls count as the same.
const SAME_FALL: f32 = 0.25;

/// What a new way is, or is likely to be.
#[derive(Clone, Debug)]
pub struct Wish {
    pub cells: [CellId; 2],
    pub needs: Needs,
    pub fall: f32,
    pub gate: Gate,
    /// Seconds: its own, and those by which another route may be longer before it is wanted.
    pub duration: f32,
    pub detour: f32,
}

impl Wish {
    pub fn of(Proven { way, cells }: &Proven, detour: f32) -> Self {
        let (needs, fall, gate, duration) = (way.needs, way.fall, way.gate.clone(), way.duration);
        Self { cells: *cells, needs, fall, gate, duration, detour }
    }
}

/// What every agent that may take a way may also do. Only such a route can stand in for the way.
#[derive(Clone, PartialEq, Eq, Hash)]
struct View {
    from: PatchId,
    needs: Needs,
    /// In steps of `SAME_FALL`.
    fall: u32,
    gate: Gate,
}

impl View {
    fn of(chart: &Chart, wish: &Wish) -> Self {
        let (floors, [from, to]) = (&chart.floors, wish.cells);
        let mut needs =
            wish.needs | Needs::WALK | floors[from].terrain.needs() | floors[to].terrain.needs();
        if !Needs::PLAIN.contains(wish.needs) {
            needs |= Needs::DROP | Needs::JUMP;
        } else if floors.up.of(floors[to].feet - floors[from].feet) < 0.0 && !wish.needs.is_empty()
        {
            needs |= Needs::DROP;
        }
        let gate = wish.gate.and(floors.gate(from)).and(floors.gate(to));
        let fall = (wish.fall / SAME_FALL).ceil().max(SAFE_FALL / SAME_FALL) as u32;
        Self { from: chart.patches.id_of(from), needs, fall, gate }
    }

    fn has_floor(&self, chart: &Chart, id: CellId) -> bool {
        self.needs.contains(chart.floors[id].terrain.needs())
            && self.gate.implies(chart.floors.gate(id))
    }

    fn has_way(&self, Proven { way, .. }: &Proven) -> bool {
        let is_shallow = way.fall <= self.fall as f32 * SAME_FALL;
        self.needs.contains(way.needs)
            && is_shallow
            && !way.is_expert
            && self.gate.implies(&way.gate)
    }
}

/// Seconds from the middle of one cell's patch to that of another's, by a way that takes `duration`.
fn time_by(chart: &Chart, cells: [CellId; 2], duration: f32) -> f32 {
    let walk = |id: CellId| {
        chart.patches.with(id).middle.distance(chart.floors[id].feet) / chart.speed_on(id)
    };
    walk(cells[0]) + duration + walk(cells[1])
}

/// A search that has gone only as far as it has been asked to. Its times are in milliseconds.
#[derive(Default)]
struct Spread {
    open: BinaryHeap<Reverse<(u32, PatchId)>>,
    times: FxHashMap<PatchId, u32>,
}

/// Answers for one state of a chart, and the ways that are added to it here.
pub struct Judge<'a> {
    chart: &'a Chart,
    added: Vec<Proven>,
    spreads: FxHashMap<View, Spread>,
}

impl<'a> Judge<'a> {
    pub fn new(chart: &'a Chart) -> Self {
        Self { chart, added: Vec::new(), spreads: FxHashMap::default() }
    }

    pub fn add(&mut self, proven: Proven) {
        self.added.push(proven);
        self.spreads.clear();
    }

    pub fn wants(&mut self, wish: &Wish) -> bool {
        let (chart, view) = (self.chart, View::of(self.chart, wish));
        let (patches, limit) =
            (&chart.patches, milliseconds(time_by(chart, wish.cells, wish.duration) + wish.detour));
        let Spread { open, times } = self.spreads.entry(view.clone()).or_default();
        if times.is_empty() {
            times.insert(view.from, 0);
            open.push(Reverse((0, view.from)));
        }
        while times.get(&patches.id_of(wish.cells[1])).is_none_or(|time| *time > limit) {
            let Some(Reverse((time, id))) = open.peek().copied().filter(|it| it.0.0 <= limit)
            else {
                return view.gate.is_possible();
            };
            open.pop();
            if times[&id] < time {
                continue;
            }
            let walks = patches[id].borders.iter().map(|[_, to]| {
                (*to, patches.with(*to).middle.distance(patches[id].middle) / chart.speed_on(*to))
            });
            let added = self.added.iter().filter(|it| patches.id_of(it.cells[0]) == id);
            let ways =
                patches[id].ways.iter().map(|index| &chart.ways()[*index as usize]).chain(added);
            let ways = ways
                .filter(|it| view.has_way(it))
                .map(|it| (it.cells[1], time_by(chart, it.cells, it.way.duration)));
            for (to, seconds) in walks.chain(ways).filter(|(to, _)| view.has_floor(chart, *to)) {
                let (known, time) = (
                    times.entry(patches.id_of(to)).or_insert(u32::MAX),
                    time + milliseconds(seconds),
                );
                if time < *known {
                    *known = time;
                    open.push(Reverse((time, patches.id_of(to))));
                }
            }
        }
        false
    }
}
