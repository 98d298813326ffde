//! What a survey knows of a level: where one body can stand, and the ways between those floors.
//!
//! Its places are where they were in the world during the survey.

mod build;
mod floors;
mod grid;
mod mesh;
mod packing;
mod patches;
mod zones;

pub use build::Build;
pub use floors::{Cell, CellId, Floors, Room, Terrain};
use glam::Affine3A;
pub use grid::{Grid, SIDES, SPACING};
pub use mesh::Polygon;
pub(crate) use packing::Packed;
pub use patches::{Patch, PatchId, Patches};
use serde::{Deserialize, Serialize};

use crate::way::Way;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proven {
    pub way: Way,
    /// Those that it starts and ends on.
    pub cells: [CellId; 2],
}

#[derive(Clone, Debug)]
pub struct Chart {
    pub build: Build,
    pub floors: Floors,
    pub patches: Patches,
    /// Of each mechanism.
    pub stops: Vec<Vec<Affine3A>>,
    ways: Vec<Proven>,
}

impl Chart {
    /// With no ways yet.
    pub async fn new(build: Build, mut floors: Floors, stops: Vec<Vec<Affine3A>>) -> Self {
        floors.measure_room().await;
        Self { build, patches: Patches::of(&floors).await, floors, stops, ways: Vec::new() }
    }

    pub fn ways(&self) -> &[Proven] {
        &self.ways
    }

    pub fn add(&mut self, proven: Proven) {
        let patch = self.patches.id_of(proven.cells[0]);
        self.patches.list[patch as usize].ways.push(self.ways.len() as u32);
        self.ways.push(proven);
    }

    pub fn take_ways(&mut self) -> Vec<Proven> {
        self.patches.list.iter_mut().for_each(|patch| patch.ways.clear());
        std::mem::take(&mut self.ways)
    }

    /// In metres a second.
    pub fn speed_on(&self, cell: CellId) -> f32 {
        self.build.speed(self.floors[cell].terrain)
    }
}

/// Searches count whole milliseconds, which can be ordered.
pub(crate) fn milliseconds(seconds: f32) -> u32 {
    (seconds * 1000.0).min(1e7) as u32
}
