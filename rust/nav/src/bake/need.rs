//! Whether a new way is wanted, or the ways so far make it needless. That is what keeps one edge
//! from having twenty.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::chart::{CellId, Chart, PatchId, Proven, milliseconds};
use crate::mechanism::Gate;
use crate::way::{Needs, SAFE_FALL, Way};
use traversal_core::task::pause;

/// Metres within which two falls count as the same. Past `DEEP` metres, that is a whole one.
const SAME_FALL: f32 = 0.25;
const DEEP: f32 = 6.0;

/// Seconds that count against a hard move from a foothold, so that such a way does not make a safer one needless.
const FOOTHOLD: f32 = 10.0;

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
        let fall = if wish.fall > DEEP { wish.fall.ceil() } else { wish.fall.max(SAFE_FALL) };
        let fall = (fall / SAME_FALL).ceil() as u32;
        Self { from: chart.patches.id_of(from), needs, fall, gate }
    }

    fn allows(&self, chart: &Chart, edge: &Edge) -> bool {
        let is_open = |(cell, way): &(CellId, Gate)| {
            self.gate.implies(chart.floors.gate(*cell)) && self.gate.implies(way)
        };
        self.needs.contains(edge.needs)
            && edge.fall <= self.fall as f32 * SAME_FALL
            && edge.gated.as_deref().is_none_or(is_open)
    }
}

/// Seconds from the middle of one cell's patch to that of another's, by a way that takes `duration`.
fn time_by(chart: &Chart, cells: [CellId; 2], duration: f32) -> f32 {
    let walk = |id: CellId| {
        chart.patches.with(id).middle.distance(chart.floors[id].feet) / chart.speed_on(id)
    };
    walk(cells[0]) + duration + walk(cells[1])
}

/// The same, as it counts in a comparison.
fn cost_by(chart: &Chart, cells: [CellId; 2], duration: f32, needs: Needs) -> f32 {
    let is_stunt = !Needs::PLAIN.contains(needs) && chart.floors.is_foothold(cells[0]);
    time_by(chart, cells, duration) + FOOTHOLD * f32::from(is_stunt)
}

/// A step over a border, or a way.
struct Edge {
    from: PatchId,
    to: PatchId,
    milliseconds: u32,
    /// With those of the floor that it ends on.
    needs: Needs,
    fall: f32,
    /// The cell that it ends on and its own gate, if either has to do with a mechanism.
    gated: Option<Box<(CellId, Gate)>>,
}

impl Edge {
    fn new(chart: &Chart, [from, to]: [CellId; 2], seconds: f32, way: Option<&Way>) -> Self {
        let (needs, fall, gate) =
            way.map(|it| (it.needs, it.fall, it.gate.clone())).unwrap_or_default();
        let gated =
            (gate.is_strict() || chart.floors.gate(to).is_strict()).then(|| Box::new((to, gate)));
        let needs = needs | chart.floors[to].terrain.needs();
        let [from, to] = [from, to].map(|id| chart.patches.id_of(id));
        Self { from, to, milliseconds: milliseconds(seconds), needs, fall, gated }
    }

    /// `None` for a way that agents leave alone.
    fn of(chart: &Chart, Proven { way, cells }: &Proven) -> Option<Self> {
        (!way.is_expert).then(|| {
            Self::new(chart, *cells, cost_by(chart, *cells, way.duration, way.needs), Some(way))
        })
    }
}

/// A chart, in the form that is quickest to search.
pub struct Graph {
    /// Those out of each patch.
    edges: Vec<Vec<Edge>>,
    /// The ways into each island from others.
    entries: FxHashMap<PatchId, Vec<Edge>>,
}

impl Graph {
    pub async fn of(chart: &Chart) -> Self {
        let mut graph = Self { edges: Vec::new(), entries: FxHashMap::default() };
        for patch in &chart.patches.list {
            let step = |cells: &[CellId; 2]| {
                let seconds = chart.patches.with(cells[1]).middle.distance(patch.middle)
                    / chart.speed_on(cells[1]);
                Edge::new(chart, *cells, seconds, None)
            };
            graph.edges.push(patch.borders.iter().map(step).collect());
            pause().await;
        }
        chart.ways().iter().for_each(|proven| graph.add(chart, proven));
        graph
    }

    pub fn add(&mut self, chart: &Chart, proven: &Proven) {
        let [from, to] = proven.cells.map(|id| chart.patches.with(id).island);
        self.entries.entry(to).or_default().extend(Edge::of(chart, proven).filter(|_| from != to));
        self.edges[chart.patches.id_of(proven.cells[0]) as usize].extend(Edge::of(chart, proven));
    }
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
    graph: &'a Graph,
    added: Vec<Edge>,
    spreads: FxHashMap<View, Spread>,
}

impl<'a> Judge<'a> {
    pub fn new(chart: &'a Chart, graph: &'a Graph) -> Self {
        Self { chart, graph, added: Vec::new(), spreads: FxHashMap::default() }
    }

    pub fn add(&mut self, proven: &Proven) {
        let Some(edge) = Edge::of(self.chart, proven) else { return };
        for Spread { open, times } in self.spreads.values_mut() {
            open.extend(times.get(&edge.from).map(|time| Reverse((*time, edge.from))));
        }
        self.added.push(edge);
    }

    /// Whether nothing at all leads to the island that `goal` is on.
    fn is_cut_off(&self, view: &View, goal: PatchId) -> bool {
        let (patches, island) = (&self.chart.patches, self.chart.patches[goal].island);
        let mut entries = self.graph.entries.get(&island).into_iter().flatten().chain(&self.added);
        !view.gate.is_strict()
            && patches[view.from].island != island
            && !entries.any(|edge| view.allows(self.chart, edge))
    }

    pub fn wants(&mut self, wish: &Wish) -> bool {
        let (chart, view) = (self.chart, View::of(self.chart, wish));
        let (goal, limit) = (
            chart.patches.id_of(wish.cells[1]),
            milliseconds(cost_by(chart, wish.cells, wish.duration, wish.needs) + wish.detour),
        );
        if self.is_cut_off(&view, goal) {
            return true;
        }
        let Spread { open, times } = self.spreads.entry(view.clone()).or_default();
        if times.is_empty() {
            times.insert(view.from, 0);
            open.push(Reverse((0, view.from)));
        }
        while times.get(&goal).is_none_or(|time| *time > limit) {
            let Some(Reverse((time, id))) = open.peek().copied().filter(|it| it.0.0 <= limit)
            else {
                return view.gate.is_possible();
            };
            open.pop();
            if times[&id] < time {
                continue;
            }
            let edges = self.graph.edges[id as usize]
                .iter()
                .chain(self.added.iter().filter(|it| it.from == id));
            for edge in edges.filter(|edge| view.allows(chart, edge)) {
                let (known, time) =
                    (times.entry(edge.to).or_insert(u32::MAX), time + edge.milliseconds);
                if time < *known {
                    *known = time;
                    open.push(Reverse((time, edge.to)));
                }
            }
        }
        false
    }
}
