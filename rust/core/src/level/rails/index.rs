//! The rails of a level, by where they are.

use std::collections::{HashMap, HashSet};

use glam::{IVec3, Vec3};

use super::{Rail, RailId};

/// The side of a cell, in metres.
const CELL: f32 = 4.0;

/// Metres between the points of a rail that are entered in the cells.
const SPACING: f32 = 1.0;

/// Cells to each side that one look covers at most.
const MAX_CELLS: f32 = 8.0;

#[derive(Clone, Debug, Default)]
pub struct Rails {
    rails: HashMap<RailId, (Rail, HashSet<IVec3>)>,
    cells: HashMap<IVec3, Vec<RailId>>,
}

impl Rails {
    /// Adds a rail, or replaces it.
    pub fn insert(&mut self, id: RailId, rail: Rail) {
        self.remove(id);
        if !rail.pose.is_finite() {
            return;
        }
        let legs = (rail.length() / SPACING).ceil();
        let point = |leg: usize| rail.point_at(rail.length() * leg as f32 / legs);
        let cells: HashSet<_> = (0..=legs as usize).map(point).map(cell_of).collect();
        for cell in &cells {
            self.cells.entry(*cell).or_default().push(id);
        }
        self.rails.insert(id, (rail, cells));
    }

    pub fn remove(&mut self, id: RailId) {
        for cell in self.rails.remove(&id).into_iter().flat_map(|(_, cells)| cells) {
            let neighbours = self.cells.entry(cell).or_default();
            neighbours.retain(|other| *other != id);
            if neighbours.is_empty() {
                self.cells.remove(&cell);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rails.is_empty()
    }

    pub fn all(&self) -> impl Iterator<Item = (RailId, &Rail)> {
        self.rails.iter().map(|(id, (rail, _))| (*id, rail))
    }

    pub fn get(&self, id: RailId) -> Option<&Rail> {
        self.rails.get(&id).map(|(rail, _)| rail)
    }

    /// Those within `radius`, up to 32 m, and perhaps some a little further off. The cost depends on
    /// how many are nearby, not on how many there are.
    pub fn near(&self, centre: Vec3, radius: f32) -> Vec<RailId> {
        let mut near = Vec::new();
        if self.is_empty() || !centre.is_finite() {
            return near;
        }
        let radius = (radius + SPACING / 2.0).min(MAX_CELLS * CELL);
        let (low, high) = (cell_of(centre - radius), cell_of(centre + radius));
        for x in low.x..=high.x {
            for y in low.y..=high.y {
                for z in low.z..=high.z {
                    near.extend(self.cells.get(&IVec3::new(x, y, z)).into_iter().flatten());
                }
            }
        }
        near.sort();
        near.dedup();
        near
    }
}

fn cell_of(point: Vec3) -> IVec3 {
    (point / CELL).floor().as_ivec3()
}
