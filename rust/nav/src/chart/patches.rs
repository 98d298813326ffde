//! The floors in pieces of a few metres, and how long it takes from one piece to another.

use std::collections::{BTreeSet, HashMap};

use glam::{IVec2, Vec3};
use pathfinding::prelude::{bfs_reach, dijkstra_reach};

use super::floors::{CellId, Floors};
use traversal_core::Tuning;

/// Columns along a patch's side, at most.
pub const PATCH: i32 = 8;

pub type PatchId = u32;

/// Times are whole milliseconds, which can be ordered.
pub fn milliseconds(seconds: f32) -> u32 {
    (seconds * 1000.0).min(1e7) as u32
}

#[derive(Clone, Debug)]
pub struct Patch {
    pub cells: Vec<CellId>,
    pub middle: Vec3,
    /// The first patch of all those that it is joined to on foot.
    pub island: PatchId,

    /// Where it leads, and in how many milliseconds.
    pub exits: Vec<(PatchId, u32)>,
}

#[derive(Clone, Debug, Default)]
pub struct Patches {
    pub list: Vec<Patch>,
    of_cell: Vec<PatchId>,
}

impl Patches {
    /// It marks the cells of an island that is all inside a solid.
    pub fn of(floors: &mut Floors, tuning: &Tuning) -> Self {
        let mut patches =
            Self { list: Vec::new(), of_cell: vec![PatchId::MAX; floors.cells.len()] };
        for first in floors.ids() {
            if patches.of_cell[first as usize] != PatchId::MAX {
                continue;
            }
            let key = |id: CellId| {
                (floors[id].column.div_euclid(IVec2::splat(PATCH)), floors[id].terrain)
            };
            let within = |id: &CellId| {
                floors[*id].next.into_iter().flatten().filter(|it| key(*it) == key(first))
            };
            let cells: Vec<CellId> = bfs_reach(first, within).collect();
            cells
                .iter()
                .for_each(|id| patches.of_cell[*id as usize] = patches.list.len() as PatchId);
            let middle = cells.iter().map(|id| floors[*id].feet).sum::<Vec3>() / cells.len() as f32;
            patches.list.push(Patch { cells, middle, island: PatchId::MAX, exits: Vec::new() });
        }
        for id in 0..patches.list.len() {
            let patch = &patches.list[id];
            let beside = patch.cells.iter().flat_map(|cell| floors[*cell].next).flatten();
            let others: BTreeSet<PatchId> =
                beside.map(|cell| patches.id_of(cell)).filter(|it| *it as usize != id).collect();
            let speed = floors[patch.cells[0]].terrain.speed(tuning);
            let exit = |to: PatchId| {
                (to, milliseconds(patches.list[to as usize].middle.distance(patch.middle) / speed))
            };
            patches.list[id].exits = others.into_iter().map(exit).collect();
        }
        for first in 0..patches.list.len() as PatchId {
            if patches.list[first as usize].island == PatchId::MAX {
                let island: Vec<PatchId> = patches.reached_from(first).collect();
                let mut cells = island.iter().flat_map(|id| &patches.list[*id as usize].cells);
                let is_buried = cells.all(|cell| floors[*cell].is_covered);
                for id in island {
                    let patch = &mut patches.list[id as usize];
                    patch.island = first;
                    patch
                        .cells
                        .iter()
                        .for_each(|cell| floors.cells[*cell as usize].is_buried = is_buried);
                }
            }
        }
        patches
    }

    pub fn id_of(&self, cell: CellId) -> PatchId {
        self.of_cell[cell as usize]
    }

    pub fn with(&self, cell: CellId) -> &Patch {
        &self.list[self.id_of(cell) as usize]
    }

    /// Seconds from the middle of one cell's patch to that of another's, by a way that takes `duration`.
    pub fn time_by(
        &self,
        floors: &Floors,
        tuning: &Tuning,
        ends: [CellId; 2],
        duration: f32,
    ) -> f32 {
        let walk = |id: CellId| {
            self.with(id).middle.distance(floors[id].feet) / floors[id].terrain.speed(tuning)
        };
        walk(ends[0]) + duration + walk(ends[1])
    }

    pub fn add_exit(&mut self, [from, to]: [CellId; 2], seconds: f32) {
        let (from, to) = (self.id_of(from), self.id_of(to));
        self.list[from as usize].exits.push((to, milliseconds(seconds)));
    }

    pub fn reached_from(&self, first: PatchId) -> impl Iterator<Item = PatchId> {
        bfs_reach(first, |id| self.list[*id as usize].exits.iter().map(|exit| exit.0))
    }

    /// The milliseconds to each patch that is within `limit` of them.
    pub fn times_from(&self, first: PatchId, limit: u32) -> HashMap<PatchId, u32> {
        let reached = dijkstra_reach(&first, |id| self.list[*id as usize].exits.iter().copied());
        reached.map(|it| (it.node, it.total_cost)).take_while(|(_, time)| *time <= limit).collect()
    }
}
