//! A chart's floors as convex polygons that meet corner to corner.

use std::collections::HashSet;

use glam::{IVec2, Vec3};
use pathfinding::prelude::bfs_reach;

use super::Chart;
use super::floors::{CellId, Floors, Terrain};
use super::grid::SIDES;
use traversal_core::task::pause;

/// Metres by which a polygon's floor may be off flat.
const MAX_BUMP: f32 = 0.15;

/// The corner of a column at which each of its [`SIDES`] begins.
const CORNERS: [IVec2; 4] = [IVec2::X, IVec2::ONE, IVec2::Y, IVec2::ZERO];

#[derive(Clone, Debug)]
pub struct Polygon {
    /// Clockwise from above. The second is a true corner, since Godot takes the normal there.
    pub corners: Vec<Vec3>,
    pub terrain: Terrain,
    /// Whether it is on a mechanism.
    pub is_deck: bool,
    /// As an index into [`crate::query::Map::access_from`].
    pub patch: usize,
    /// One of its columns.
    pub column: IVec2,
}

/// A corner of the grid on one floor, by the first of the cells that meet there.
type Corner = (IVec2, CellId);

fn cells_at(floors: &Floors, id: CellId, at: IVec2) -> Vec<CellId> {
    let touches = |id: &CellId| CORNERS.contains(&(at - floors[*id].column));
    let mut cells: Vec<CellId> =
        bfs_reach(id, |id| floors[*id].next.into_iter().flatten().filter(touches)).collect();
    cells.sort();
    cells
}

fn corner(floors: &Floors, id: CellId, side: usize) -> Corner {
    let at = floors[id].column + CORNERS[side];
    (at, cells_at(floors, id, at)[0])
}

impl Chart {
    pub async fn polygons(&self) -> Vec<Polygon> {
        let outlines = self.rectangles().await;
        let (mut corners, mut polygons) = (HashSet::new(), Vec::new());
        for sides in &outlines {
            corners.extend((0..4).map(|side| corner(&self.floors, sides[side][0], side)));
            pause().await;
        }
        for sides in &outlines {
            polygons.push(self.polygon(sides, &corners));
            pause().await;
        }
        polygons
    }

    /// `corners` are those of all the rectangles.
    fn polygon(&self, sides: &[Vec<CellId>; 4], corners: &HashSet<Corner>) -> Polygon {
        let (floors, mut points) = (&self.floors, Vec::new());
        let place = |(at, id): Corner| {
            let cells = cells_at(floors, id, at);
            let heights = cells.iter().map(|id| floors.up.of(floors[*id].feet));
            floors.grid.point(at.as_vec2(), heights.sum::<f32>() / cells.len() as f32)
        };
        for (side, cells) in sides.iter().enumerate() {
            for (index, id) in cells.iter().enumerate() {
                let start = corner(floors, *id, side);
                // Godot joins edges that lie together. Across a thin wall, one gets an extra corner.
                let is_walled = |id: CellId| side < 2 && self.is_walled(id, side);
                if corners.contains(&start)
                    || is_walled(*id)
                    || (index > 0 && is_walled(cells[index - 1]))
                {
                    points.push(place(start));
                }
                if is_walled(*id) {
                    points.push(place(start).midpoint(place(corner(floors, *id, (side + 1) % 4))));
                }
            }
        }
        points.rotate_right(1);
        let first = sides[0][0];
        Polygon {
            corners: points,
            terrain: floors[first].terrain,
            is_deck: floors.deck(first).is_some(),
            patch: self.patches.id_of(first) as usize,
            column: floors[first].column,
        }
    }

    /// For each two patches that meet and differ in their terrain, a place on each side.
    pub fn thresholds(&self) -> Vec<([Vec3; 2], Terrain)> {
        let floors = &self.floors;
        let pairs =
            self.patches.list.iter().flat_map(|patch| &patch.borders).filter(|[id, next]| {
                floors[*id].terrain == Terrain::Open && floors[*next].terrain != Terrain::Open
            });
        pairs.map(|pair| (pair.map(|id| floors[id].feet), floors[pair[1]].terrain)).collect()
    }

    /// Whether a floor at about the same height is beyond that side, and not joined.
    fn is_walled(&self, id: CellId, side: usize) -> bool {
        let (floors, cell) = (&self.floors, &self.floors[id]);
        let is_level = |other: CellId| {
            floors.up.of(floors[other].feet - cell.feet).abs() < self.build.crouch_height
        };
        cell.next[side].is_none() && floors.in_column(cell.column + SIDES[side]).any(is_level)
    }

    /// Each as the cells along its sides.
    async fn rectangles(&self) -> Vec<[Vec<CellId>; 4]> {
        let (floors, mut rectangles) = (&self.floors, Vec::new());
        let mut is_taken = vec![false; floors.cells.len()];
        for first in floors.ids().filter(|id| !floors[*id].is_buried) {
            if is_taken[first as usize] {
                continue;
            }
            let fits = |id: &CellId| {
                let bump = (floors[*id].feet - floors[first].feet).dot(floors[first].normal);
                !is_taken[*id as usize]
                    && self.patches.id_of(*id) == self.patches.id_of(first)
                    && bump.abs() < MAX_BUMP
            };
            let row: Vec<CellId> =
                std::iter::successors(Some(first), |id| floors[*id].next[0].filter(fits)).collect();
            let next_row = |row: &Vec<CellId>| {
                let next: Vec<CellId> =
                    row.iter().map(|id| floors[*id].next[1].filter(fits)).collect::<Option<_>>()?;
                next.windows(2).all(|pair| floors[pair[0]].next[0] == Some(pair[1])).then_some(next)
            };
            let rows: Vec<Vec<CellId>> = std::iter::successors(Some(row), next_row).collect();
            rows.iter().flatten().for_each(|id| is_taken[*id as usize] = true);
            rectangles.push(sides_of(&rows));
            pause().await;
        }
        rectangles
    }
}

/// The cells along each of [`SIDES`], in order round the rectangle.
fn sides_of(rows: &[Vec<CellId>]) -> [Vec<CellId>; 4] {
    [
        rows.iter().map(|row| row[row.len() - 1]).collect(),
        rows[rows.len() - 1].iter().rev().copied().collect(),
        rows.iter().rev().map(|row| row[0]).collect(),
        rows[0].clone(),
    ]
}
