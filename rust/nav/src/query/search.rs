//! Finds the patches and the ways of a route.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::route::{Crossing, Route, Stop};
use super::rules::{Exit, Filter, Rules};
use super::{Map, walk};
use crate::chart::{CellId, PatchId, Room, SPACING, Terrain, milliseconds};
use traversal_core::task::pause;

/// Patches that are looked at between two pauses.
const STRIDE: u32 = 32;

/// Metres from a way's holds within which a body can go on by that way.
const ON_A_WAY: f32 = 0.7;

/// Columns in which a floor is looked for, round a body that is on none.
const LOST_RANGE: i32 = 6;

/// Metres past a cell that a body walks to its target.
const LAST_STEP: f32 = 0.6;

/// With no route, the metres nearer to the target that a second of travel has to bring.
const WORTH_A_SECOND: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub feet: Vec3,
    /// Whether it is on a hold or a beam.
    pub is_perched: bool,
}

/// A patch that is walked onto, or the cell that a way lands on.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Node {
    Patch(PatchId),
    Landing(CellId),
}

#[derive(Clone, Copy)]
struct Visit<'a> {
    seconds: f32,
    cell: CellId,
    /// Where on the cell.
    point: Vec3,
    parent: Option<Node>,
    exit: Option<Exit<'a>>,
    /// For a first way that is joined midway.
    stint: Option<usize>,
}

struct Search<'a> {
    rules: &'a Rules<'a>,
    /// In the chart's space.
    target: Vec3,
    visits: FxHashMap<Node, Visit<'a>>,
    /// By the milliseconds that a route through it is likely to take, with those so far.
    open: BinaryHeap<Reverse<(u32, u32, Node)>>,
}

impl Map {
    /// The quickest route to `target`, or else to the floor that is nearest to it. `None` if the body
    /// is nowhere that the chart knows a way on from.
    pub async fn route(&self, start: Start, target: Vec3, filter: &Filter) -> Option<Route> {
        let (rules, goal) = (&Rules::new(self, filter), self.locate(target));
        let target = goal.map_or(self.to_chart(target), |(_, point)| point);
        let mut search =
            Search { rules, target, visits: FxHashMap::default(), open: BinaryHeap::new() };
        search.seed(start);
        let (last, is_whole) = search.run(goal.map(|(cell, _)| cell)).await?;
        let floors = &self.chart.floors;
        let cell =
            goal.filter(|_| is_whole).map_or_else(|| search.nearest_cell(last), |(cell, _)| cell);
        let aside = floors.up.flat(target - floors[cell].feet);
        let end = floors[cell].feet
            + if is_whole && aside.length() < LAST_STEP { aside } else { Vec3::ZERO };
        let stops = search.stops(last, (cell, end)).await?;
        Some(Route {
            stops: stops.into_iter().map(|stop| stop.moved(self.pose)).collect(),
            is_whole,
        })
    }
}

impl<'a> Search<'a> {
    fn seed(&mut self, start: Start) {
        let (map, chart) = (self.rules.map, &self.rules.map.chart);
        let (floors, feet) = (&chart.floors, map.to_chart(start.feet));
        let on_floor = |(cell, point)| Visit {
            seconds: 0.0,
            cell,
            point,
            parent: None,
            exit: None,
            stint: None,
        };
        if !start.is_perched {
            let doubt = |id: &CellId| {
                floors[*id].feet.distance(feet)
                    + 3.0 * floors.up.of(floors[*id].feet - feet).max(0.0)
            };
            let nearest = || {
                floors
                    .around(feet, LOST_RANGE)
                    .filter(|id| floors.deck(*id).is_none())
                    .min_by(|a, b| doubt(a).total_cmp(&doubt(b)))
            };
            if let Some(found) = map.locate(start.feet).or_else(|| Some((nearest()?, feet))) {
                self.reach(on_floor(found));
            }
            return;
        }
        // A beam may lie on a floor.
        if let Some(found) =
            map.locate(start.feet).filter(|(id, _)| floors[*id].feet.distance(feet) < 0.7 * SPACING)
        {
            self.reach(on_floor(found));
        }
        for (index, proven) in chart.ways().iter().enumerate() {
            let stints = proven
                .way
                .course
                .stints
                .iter()
                .enumerate()
                .filter(|_| proven.way.bounds.grown(ON_A_WAY).contains(feet));
            let nearest = stints
                .map(|(index, it)| (index, it.distance_to(feet)))
                .rev()
                .min_by(|a, b| a.1.total_cmp(&b.1));
            let Some((stint, _)) = nearest.filter(|(_, distance)| *distance < ON_A_WAY) else {
                continue;
            };
            if let Some(exit) = self.rules.exit_by(index) {
                let (course, cell) = (&proven.way.course, exit.cells[1]);
                let done = feet.distance(course.start)
                    / (feet.distance(course.start) + feet.distance(course.end));
                let (seconds, point) =
                    (exit.seconds - done * proven.way.duration, floors[cell].feet);
                self.reach(Visit {
                    seconds,
                    cell,
                    point,
                    parent: None,
                    exit: Some(exit),
                    stint: Some(stint),
                });
            }
        }
    }

    fn reach(&mut self, visit: Visit<'a>) {
        let chart = &self.rules.map.chart;
        let has_landed = visit.exit.is_some_and(|exit| exit.way.is_some());
        let node = if has_landed {
            Node::Landing(visit.cell)
        } else {
            Node::Patch(chart.patches.id_of(visit.cell))
        };
        if self
            .visits
            .get(&node)
            .is_none_or(|known| milliseconds(visit.seconds) < milliseconds(known.seconds))
        {
            // Some ways are quicker than a walk, so this is a little hopeful.
            let left = 0.8 * visit.point.distance(self.target) / chart.build.speed(Terrain::Open);
            self.open.push(Reverse((
                milliseconds(visit.seconds + left),
                milliseconds(visit.seconds),
                node,
            )));
            self.visits.insert(node, visit);
        }
    }

    /// The last node, and whether it is on the goal's patch.
    async fn run(&mut self, goal: Option<CellId>) -> Option<(Node, bool)> {
        let (rules, chart) = (self.rules, &self.rules.map.chart);
        let (mut arrival, mut nearest) = (None::<(u32, Node)>, None::<(f32, Node)>);
        let mut looked = 0;
        while let Some(Reverse((hope, time, node))) = self.open.pop() {
            if arrival.is_some_and(|(best, _)| best <= hope) {
                break;
            }
            let visit = self.visits[&node];
            if milliseconds(visit.seconds) < time {
                continue;
            }
            let (patch, pace) = (chart.patches.id_of(visit.cell), rules.pace(visit.cell));
            let time_at = |point: Vec3| visit.seconds + visit.point.distance(point) * pace;
            if goal.is_some_and(|goal| chart.patches.id_of(goal) == patch) {
                let new = (milliseconds(time_at(self.target)), node);
                arrival = Some(arrival.map_or(new, |old| old.min(new)));
            }
            let bounds = chart.patches[patch].bounds;
            let left = self.target.distance(self.target.max(bounds.low).min(bounds.high));
            let score = left
                + WORTH_A_SECOND * visit.seconds
                + if rules.may_stay(visit.cell) { 0.0 } else { 1e4 };
            nearest = nearest.filter(|(best, _)| *best <= score).or(Some((score, node)));
            for exit in rules.exits(patch) {
                let [from, point] = exit.cells.map(|id| chart.floors[id].feet);
                let seconds = time_at(from) + rules.snag_cost(visit.point, from) + exit.seconds;
                self.reach(Visit {
                    seconds,
                    cell: exit.cells[1],
                    point,
                    parent: Some(node),
                    exit: Some(exit),
                    stint: None,
                });
            }
            looked += 1;
            if looked % STRIDE == 0 {
                pause().await;
            }
        }
        arrival.map(|(_, node)| (node, true)).or(nearest.map(|(_, node)| (node, false)))
    }

    /// Of the node's patch. A brink is no place to wait.
    fn nearest_cell(&self, node: Node) -> CellId {
        let (chart, first) = (&self.rules.map.chart, self.visits[&node].cell);
        let score = |id: &CellId| {
            let cell = &chart.floors[*id];
            chart.floors.up.flat(cell.feet - self.target).length()
                + 2.0 * SPACING * f32::from(cell.room == Room::Rim)
        };
        chart
            .patches
            .with(first)
            .cells
            .iter()
            .copied()
            .min_by(|a, b| score(a).total_cmp(&score(b)))
            .unwrap_or(first)
    }

    async fn stops(&self, last: Node, end: (CellId, Vec3)) -> Option<Vec<Stop>> {
        let chart = &self.rules.map.chart;
        let visits = std::iter::successors(Some(self.visits[&last]), |visit| {
            Some(self.visits[&visit.parent?])
        });
        let visits = Vec::from_iter(visits.take(self.visits.len()));
        let (mut stops, mut patches, mut from) = (Vec::<Stop>::new(), Vec::new(), None);
        for visit in visits.into_iter().rev() {
            if let Some(Exit { cells: [cell, _], way: Some((way, name)), .. }) = visit.exit {
                if let Some(from) = from.take() {
                    stops.extend(
                        walk::between(
                            self.rules,
                            from,
                            (cell, way.course.start),
                            &std::mem::take(&mut patches),
                        )
                        .await?,
                    );
                }
                // The way's own stop takes the place of the walk's last.
                stops.pop();
                let crossing =
                    Some(Box::new(Crossing { way: way.clone(), name, stint: visit.stint }));
                let gate = way.gate.and(chart.floors.gate(cell));
                stops.push(Stop {
                    gate,
                    crossing,
                    ..Stop::at(way.course.start, chart.floors[cell].terrain)
                });
            }
            from.get_or_insert((visit.cell, visit.point));
            patches.push(chart.patches.id_of(visit.cell));
        }
        stops.extend(walk::between(self.rules, from?, end, &patches).await?);
        Some(stops)
    }
}
