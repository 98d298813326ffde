//! Every place where the body can stand or float, and which of them it walks between.

use std::ops::Range;

use glam::{IVec2, Vec3};
use serde::{Deserialize, Serialize};
use traversal_core::math::capsule::Hull;
use traversal_core::{Tuning, Up};

use super::grid::{Grid, SPACING};
use crate::mechanism::{Gate, Term};
use crate::way::Needs;
use traversal_core::task::pause_now_and_then;

/// Metres from a floor within which a point counts as on it: beside, over and under it.
const NEAR: f32 = 1.0;
const OVER: f32 = 2.0;
const UNDER: f32 = 0.75;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub enum Terrain {
    #[default]
    Open,
    /// Only a crouched body fits.
    Low,
    Water,
    /// Only a prone body fits.
    Slot,
}

impl Terrain {
    pub fn name(self) -> &'static str {
        ["walk", "crouch", "swim", "prone"][self as usize]
    }

    pub fn needs(self) -> Needs {
        [Needs::WALK, Needs::CROUCH, Needs::SWIM, Needs::PRONE][self as usize]
    }

    /// The body that fits on both.
    pub(crate) fn hull([one, other]: [Self; 2], tuning: &Tuning) -> Hull {
        match [one, other].contains(&Self::Slot) {
            true => tuning.prone_hull(),
            false => tuning.hull([one, other].contains(&Self::Low)),
        }
    }
}

/// How far a cell is from a wall or a brink.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Room {
    /// One of the eight cells round it is missing.
    #[default]
    Rim,
    BesideRim,
    Open,
}

pub type CellId = u32;

/// One floor in one column.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    /// Where the body fits. That may be off the column's middle.
    pub feet: Vec3,
    pub normal: Vec3,
    pub column: IVec2,
    pub terrain: Terrain,
    /// It may be inside a hollow solid, and it is known to be of no use.
    pub is_covered: bool,
    pub is_buried: bool,
    pub room: Room,
    /// An index into [`Floors::gates`]. The first of those is empty.
    pub gate: u32,
    /// The game's own navigation region that it is in, counted from 1.
    pub zone: u16,
    /// For each of [`super::SIDES`], the cell that it is joined to both ways.
    pub next: [Option<CellId>; 4],
}

impl Cell {
    /// Cells of one sort are all open to a body, or all closed.
    pub fn sort(&self) -> (Terrain, u32, u16) {
        (self.terrain, self.gate, self.zone)
    }
}

#[derive(Clone, Debug)]
pub struct Floors {
    pub grid: Grid,
    pub up: Up,
    pub cells: Vec<Cell>,
    pub gates: Vec<Gate>,
    /// For each column so far, the cells in it and before it.
    ends: Vec<CellId>,
}

impl std::ops::Index<CellId> for Floors {
    type Output = Cell;

    fn index(&self, id: CellId) -> &Cell {
        &self.cells[id as usize]
    }
}

impl Floors {
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            up: grid.up(),
            cells: Vec::new(),
            gates: vec![Gate::default()],
            ends: Vec::new(),
        }
    }

    pub fn add_column(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.cells.extend(cells);
        self.ends.push(self.cells.len() as CellId);
    }

    /// Once the cells are joined.
    pub async fn measure_room(&mut self) {
        for id in self.ids() {
            let is_rim = self.beside(id).count() < 8;
            self.cells[id as usize].room = if is_rim { Room::Rim } else { Room::Open };
            pause_now_and_then(id).await;
        }
        for id in self.ids() {
            if self[id].room == Room::Open && self.beside(id).any(|it| self[it].room == Room::Rim) {
                self.cells[id as usize].room = Room::BesideRim;
            }
            pause_now_and_then(id).await;
        }
    }

    pub fn ids(&self) -> Range<CellId> {
        0..self.cells.len() as CellId
    }

    pub fn gate(&self, id: CellId) -> &Gate {
        &self.gates[self[id].gate as usize]
    }

    /// Whether there is no room for a step to the side, as on a post or a fence.
    pub fn is_foothold(&self, id: CellId) -> bool {
        self.deck(id).is_none() && self.beside(id).chain([id]).all(|it| self.beside(it).count() < 4)
    }

    /// The mechanism that the cell is on, at its stop.
    pub fn deck(&self, id: CellId) -> Option<Term> {
        self.gate(id).carrier()
    }

    pub fn in_column(&self, column: IVec2) -> Range<CellId> {
        let index = self.grid.index(column).filter(|index| *index < self.ends.len());
        index.map_or(0..0, |index| {
            index.checked_sub(1).map_or(0, |it| self.ends[it])..self.ends[index]
        })
    }

    pub fn joined(&self, id: CellId) -> impl Iterator<Item = CellId> + use<> {
        self[id].next.into_iter().flatten()
    }

    /// The cell past the corner at the end of `side`, if both ways round lead to it.
    pub fn diagonal(&self, id: CellId, side: usize) -> Option<CellId> {
        let via = |first: usize, second: usize| self[self[id].next[first]?].next[second];
        via(side, (side + 1) % 4).filter(|it| Some(*it) == via((side + 1) % 4, side))
    }

    /// Up to eight.
    pub fn beside(&self, id: CellId) -> impl Iterator<Item = CellId> {
        self.joined(id).chain((0..4).filter_map(move |side| self.diagonal(id, side)))
    }

    /// The cells of use within `columns` of the one that `point` is in.
    pub fn around(&self, point: Vec3, columns: i32) -> impl Iterator<Item = CellId> {
        let middle = self.grid.column_at(point);
        let square = (-columns..=columns)
            .flat_map(move |x| (-columns..=columns).map(move |y| IVec2::new(x, y)));
        let cells = square.flat_map(move |way| self.in_column(middle.saturating_add(way)));
        cells.filter(|id| !self[*id].is_buried)
    }

    /// The cell that a body at `point` stands on, or would fall to. `doubt` gives the metres that
    /// count against a cell, or `None` to rule it out.
    pub fn locate(&self, point: Vec3, doubt: impl Fn(CellId) -> Option<f32>) -> Option<CellId> {
        let scored = self.around(point, 2).filter_map(|id| {
            let way = point - self[id].feet;
            let (aside, over) = (self.up.flat(way).length(), self.up.of(way));
            let is_near = aside < NEAR && (-UNDER..OVER).contains(&over);
            let doubt = is_near.then(|| doubt(id))?? + SPACING * f32::from(self[id].is_covered);
            Some((id, aside + over.abs() + doubt))
        });
        scored.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }

    /// The same, with only those parts there that `posed` names.
    pub fn locate_with(&self, point: Vec3, posed: &Gate) -> Option<CellId> {
        self.locate(point, |id| self.is_there(id, posed).then_some(0.0))
    }

    pub fn is_there(&self, id: CellId, posed: &Gate) -> bool {
        let has_deck = self.deck(id).is_none_or(|deck| posed.term(deck.mechanism).is_some());
        has_deck && self.gate(id).agrees_with(posed)
    }

    /// The highest fixed floor that is under `point`.
    pub fn under(&self, point: Vec3) -> Option<CellId> {
        let mut cells = self.around(point, 0);
        cells.find(|id| self.up.of(point - self[*id].feet) > 0.0 && self.deck(*id).is_none())
    }

    /// The cells under a straight walk from `from`, which is on `first`, to `to`. Each comes with the
    /// share of the walk at which it is entered. They end early where the floor does.
    pub fn line(&self, first: CellId, from: Vec3, to: Vec3) -> impl Iterator<Item = (CellId, f32)> {
        let start = self.grid.place_of(from);
        let (way, last) = (self.grid.place_of(to) - start, self.grid.column_at(to));
        std::iter::successors(Some((first, 0.0)), move |(id, entered): &(CellId, f32)| {
            let column = self[*id].column;
            let crossing = |axis: usize| {
                let left = last[axis].checked_sub(column[axis]).filter(|left| *left != 0)?;
                let edge = (column[axis] + i32::from(left > 0)) as f32;
                let share = ((edge - start[axis]) / way[axis]).max(*entered).min(1.0);
                Some((axis + if left > 0 { 0 } else { 2 }, share))
            };
            let crossings = [crossing(0), crossing(1)].into_iter().flatten();
            let (side, share) = crossings.min_by(|a, b| a.1.total_cmp(&b.1))?;
            Some((self[*id].next[side]?, share))
        })
    }

    /// The furthest cell of the same sort that is up to `length` along a straight walk from `id`.
    pub fn along(&self, id: CellId, way: Vec3, length: f32) -> CellId {
        let from = self.grid.middle(self[id].column, 0.0);
        let cells = self.line(id, from, from + way * length).map(|(id, _)| id);
        cells.take_while(|it| self[*it].sort() == self[id].sort()).last().unwrap_or(id)
    }
}
