//! The floors in pieces of a few metres, over which long searches are made.

use std::collections::BTreeMap;

use glam::{IVec2, Vec3};

use super::floors::{CellId, Floors};
use crate::replica::Bounds;
use traversal_core::task::{pause, pause_now_and_then};

/// Columns along a patch's side, at most.
const PATCH: i32 = 8;

pub type PatchId = u32;

/// Cells of one sort that are joined.
#[derive(Clone, Debug)]
pub struct Patch {
    pub cells: Vec<CellId>,
    pub middle: Vec3,
    pub bounds: Bounds,
    /// The first patch of all those that it is joined to on foot, with no door between.
    pub island: PatchId,
    /// For each patch that it touches, a cell on each side at the middle of their border.
    pub borders: Vec<[CellId; 2]>,
    /// Those that start on it, as indices into [`super::Chart::ways`].
    pub ways: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Patches {
    pub list: Vec<Patch>,
    of_cell: Vec<PatchId>,
}

impl std::ops::Index<PatchId> for Patches {
    type Output = Patch;

    fn index(&self, id: PatchId) -> &Patch {
        &self.list[id as usize]
    }
}

const NONE: PatchId = PatchId::MAX;

impl Patches {
    pub async fn of(floors: &Floors) -> Self {
        let mut patches = Self { list: Vec::new(), of_cell: vec![NONE; floors.cells.len()] };
        for first in floors.ids() {
            if patches.id_of(first) == NONE {
                patches.grow(floors, first);
            }
            pause_now_and_then(first).await;
        }
        for id in patches.ids() {
            patches.list[id as usize].borders = patches.borders(floors, id);
            pause().await;
        }
        for first in patches.ids() {
            let mut open = vec![first];
            while let Some(id) = open.pop() {
                if patches[id].island == NONE {
                    patches.list[id as usize].island = first;
                    let is_free = |cell: &CellId| {
                        !floors.gate(*cell).is_strict() || floors.deck(*cell).is_some()
                    };
                    let free = patches[id].borders.iter().filter(|cells| cells.iter().all(is_free));
                    open.extend(free.map(|cells| patches.id_of(cells[1])));
                }
            }
        }
        patches
    }

    fn grow(&mut self, floors: &Floors, first: CellId) {
        let key =
            |id: CellId| (floors[id].column.div_euclid(IVec2::splat(PATCH)), floors[id].sort());
        let (mut cells, mut open) = (Vec::new(), vec![first]);
        while let Some(id) = open.pop() {
            if self.id_of(id) == NONE && key(id) == key(first) {
                self.of_cell[id as usize] = self.list.len() as PatchId;
                cells.push(id);
                open.extend(floors.joined(id));
            }
        }
        let places = || cells.iter().map(|id| floors[*id].feet);
        let (middle, bounds) = (places().sum::<Vec3>() / cells.len() as f32, Bounds::of(places()));
        self.list.push(Patch {
            cells,
            middle,
            bounds,
            island: NONE,
            borders: Vec::new(),
            ways: Vec::new(),
        });
    }

    fn borders(&self, floors: &Floors, id: PatchId) -> Vec<[CellId; 2]> {
        let mut pairs = BTreeMap::<PatchId, Vec<[CellId; 2]>>::new();
        for cell in self[id].cells.iter().copied() {
            for other in floors.joined(cell).filter(|it| self.id_of(*it) != id) {
                if floors.gate(cell).agrees_with(floors.gate(other)) && !floors[other].is_buried {
                    pairs.entry(self.id_of(other)).or_default().push([cell, other]);
                }
            }
        }
        let middle = |mut pairs: Vec<[CellId; 2]>| {
            pairs.sort();
            pairs[pairs.len() / 2]
        };
        pairs.into_values().map(middle).collect()
    }

    pub fn ids(&self) -> std::ops::Range<PatchId> {
        0..self.list.len() as PatchId
    }

    pub fn id_of(&self, cell: CellId) -> PatchId {
        self.of_cell[cell as usize]
    }

    pub fn with(&self, cell: CellId) -> &Patch {
        &self[self.id_of(cell)]
    }
}
