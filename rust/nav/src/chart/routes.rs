//! Asks a finished chart who gets where.

use std::collections::{HashMap, HashSet};

use glam::Vec3;
use pathfinding::prelude::{bfs_reach, dijkstra};

use super::Chart;
use super::floors::{CellId, Terrain};
use super::patches::{PatchId, milliseconds};

/// A part of a route: one way, or all that is between two on one kind of floor.
#[derive(Clone, Debug, PartialEq)]
pub struct Leg {
    /// A [`super::WayKind`]'s name, or `crouch` or `swim`.
    pub kind: &'static str,
    pub points: Vec<Vec3>,
    /// In seconds.
    pub duration: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Reachable,
    /// There is a way in, and none back to the start.
    Trap,
    Unreachable,
}

impl Terrain {
    pub fn name(self) -> &'static str {
        ["walk", "crouch", "swim"][self as usize]
    }
}

impl Chart {
    fn cell_at(&self, point: Vec3) -> Option<CellId> {
        self.floors.locate(point, &self.tuning)
    }

    pub fn can_reach(&self, from: Vec3, to: Vec3) -> bool {
        let [Some(from), Some(to)] = [from, to].map(|point| self.cell_at(point)) else {
            return false;
        };
        self.patches.reached_from(self.patches.id_of(from)).any(|id| id == self.patches.id_of(to))
    }

    /// The quickest route, at a walk between its ways.
    pub fn route(&self, from: Vec3, to: Vec3) -> Option<Vec<Leg>> {
        let (first, last) = (self.cell_at(from)?, self.cell_at(to)?);
        if !self.can_reach(from, to) {
            return None;
        }
        let (floors, mut ways) = (&self.floors, HashMap::<CellId, Vec<usize>>::new());
        self.ways
            .iter()
            .enumerate()
            .for_each(|(index, it)| ways.entry(it.cells[0]).or_default().push(index));
        let ways_from =
            |id: CellId| ways.get(&id).into_iter().flatten().map(|index| &self.ways[*index]);
        let walk = |from: CellId, to: CellId| {
            floors[from].feet.distance(floors[to].feet) / floors[to].terrain.speed(&self.tuning)
        };
        let walked_to = |id: CellId| {
            let via =
                move |first: usize, second: usize| floors[floors[id].next[first]?].next[second];
            let corners = (0..4).map(move |side| {
                via(side, (side + 1) % 4).filter(|it| Some(*it) == via((side + 1) % 4, side))
            });
            floors[id].next.into_iter().chain(corners).flatten()
        };
        let successors = |&id: &CellId| {
            let walks = walked_to(id).map(move |to| (to, milliseconds(walk(id, to))));
            walks.chain(ways_from(id).map(|it| (it.cells[1], milliseconds(it.way.duration))))
        };
        let (cells, _) = dijkstra(&first, successors, |id| *id == last)?;
        let mut legs = vec![Leg {
            kind: floors[first].terrain.name(),
            points: vec![floors[first].feet],
            duration: 0.0,
        }];
        let mut is_walking = true;
        for pair in cells.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let taken = ways_from(from)
                .filter(|it| it.cells[1] == to && !walked_to(from).any(|it| it == to));
            let taken = taken.map(|it| &it.way).min_by(|a, b| a.duration.total_cmp(&b.duration));
            let kind = taken.map_or(floors[to].terrain.name(), |way| way.kind.into());
            if !(is_walking && taken.is_none() && legs.last()?.kind == kind) {
                legs.push(Leg { kind, points: vec![floors[from].feet], duration: 0.0 });
            }
            let leg = legs.last_mut()?;
            leg.points
                .extend(taken.map(|way| way.course.take_off).into_iter().chain([floors[to].feet]));
            leg.duration += taken.map_or(walk(from, to), |way| way.duration);
            is_walking = taken.is_none();
        }
        legs.retain(|leg| leg.points.len() > 1 || cells.len() == 1);
        Some(legs)
    }

    /// For each patch, how it is got to from `start`. `None` if that is on no floor.
    pub fn access_from(&self, start: Vec3) -> Option<Vec<Access>> {
        let first = self.patches.id_of(self.cell_at(start)?);
        let mut entries = vec![Vec::new(); self.patches.list.len()];
        for (from, patch) in self.patches.list.iter().enumerate() {
            patch.exits.iter().for_each(|(to, _)| entries[*to as usize].push(from as PatchId));
        }
        let reached: HashSet<PatchId> = self.patches.reached_from(first).collect();
        let returning: HashSet<PatchId> =
            bfs_reach(first, |id| entries[*id as usize].clone()).collect();
        let access = |id: PatchId| match (reached.contains(&id), returning.contains(&id)) {
            (false, _) => Access::Unreachable,
            (true, true) => Access::Reachable,
            (true, false) => Access::Trap,
        };
        Some((0..entries.len() as PatchId).map(access).collect())
    }

    pub fn access(&self, start: Vec3, point: Vec3) -> Option<Access> {
        Some(self.access_from(start)?[self.patches.id_of(self.cell_at(point)?) as usize])
    }
}
