//! A chart in the form that is stored. An even floor repeats the same bytes, which compress well.

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::{Build, Cell, CellId, Chart, Floors, Grid, Proven, SIDES, Terrain};
use crate::mechanism::{Gate, MAX_STOPS};
use traversal_core::task::{finish, pause_now_and_then};

/// See `results.rs` before you change these.
#[derive(Serialize, Deserialize)]
pub struct Packed {
    build: Build,
    grid: Grid,
    /// How many cells each column has.
    counts: Vec<u32>,
    cells: Vec<PackedCell>,
    gates: Vec<Gate>,
    stops: Vec<Vec<Affine3A>>,
    ways: Vec<Proven>,
}

#[derive(Serialize, Deserialize)]
struct PackedCell {
    /// From the middle of its column, at the height 0.
    offset: Vec3,
    normal: Vec3,
    terrain: Terrain,
    is_covered: bool,
    is_buried: bool,
    gate: u32,
    /// Which cell it is joined to in the columns on its first two sides.
    layers: [Option<u32>; 2],
}

impl Packed {
    pub async fn of(chart: &Chart) -> Self {
        let (floors, grid) = (&chart.floors, chart.floors.grid);
        let (mut counts, mut cells) = (Vec::new(), Vec::new());
        for index in 0..grid.columns() {
            let ids = floors.in_column(grid.column(index));
            counts.push(ids.len() as u32);
            cells.extend(ids.map(|id| {
                let Cell {
                    feet, normal, column, terrain, is_covered, is_buried, gate, next, ..
                } = floors[id];
                let layer =
                    |side: usize| Some(next[side]? - floors.in_column(column + SIDES[side]).start);
                let offset = feet - grid.middle(column, 0.0);
                PackedCell {
                    offset,
                    normal,
                    terrain,
                    is_covered,
                    is_buried,
                    gate,
                    layers: [0, 1].map(layer),
                }
            }));
            pause_now_and_then(index as u32).await;
        }
        let (gates, stops, ways) = (floors.gates.clone(), chart.stops.clone(), chart.ways.clone());
        Self { build: chart.build, grid, counts, cells, gates, stops, ways }
    }

    fn is_sound(&self) -> bool {
        let is_sound_gate = |gate: &Gate| {
            gate.0.iter().all(|term| {
                let stops = self.stops.get(term.mechanism as usize).map_or(0, Vec::len);
                (1..=MAX_STOPS).contains(&stops) && (!term.carries || term.first_stop() < stops)
            })
        };
        let is_sound_way = |it: &Proven| {
            it.cells.iter().all(|id| (*id as usize) < self.cells.len())
                && is_sound_gate(&it.way.gate)
        };
        self.grid.is_sound()
            && self.counts.len() == self.grid.columns()
            && self.counts.iter().map(|count| *count as usize).sum::<usize>() == self.cells.len()
            && self.cells.iter().all(|cell| (cell.gate as usize) < self.gates.len())
            && self.gates.iter().all(is_sound_gate)
            && self.ways.iter().all(is_sound_way)
    }

    /// `None` if its parts do not fit together.
    pub fn unpack(self) -> Option<Chart> {
        if !self.is_sound() {
            return None;
        }
        let (grid, mut floors, mut cells) = (self.grid, Floors::new(self.grid), self.cells.iter());
        for (index, count) in self.counts.iter().enumerate() {
            let column = grid.column(index);
            floors.add_column(cells.by_ref().take(*count as usize).map(|it| {
                let PackedCell { offset, normal, terrain, is_covered, is_buried, gate, .. } = *it;
                let feet = grid.middle(column, 0.0) + offset;
                Cell {
                    feet,
                    normal,
                    column,
                    terrain,
                    is_covered,
                    is_buried,
                    gate,
                    ..Cell::default()
                }
            }));
        }
        for (id, cell) in self.cells.iter().enumerate() {
            for (side, layer) in cell.layers.into_iter().enumerate() {
                let Some(layer) = layer else { continue };
                let other =
                    floors.in_column(floors.cells[id].column + SIDES[side]).nth(layer as usize)?;
                floors.cells[id].next[side] = Some(other);
                floors.cells[other as usize].next[side + 2] = Some(id as CellId);
            }
        }
        floors.gates = self.gates;
        let mut chart = finish(Chart::new(self.build, floors, self.stops));
        self.ways.into_iter().for_each(|proven| chart.add(proven));
        Some(chart)
    }
}
