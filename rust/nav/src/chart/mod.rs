//! Charts a level for one body: where it can stand, and every way between those floors. Each way is
//! proven by playing the real moves.

mod courses;
mod floors;
mod grid;
mod linking;
mod marked;
mod mesh;
mod patches;
mod prospects;
mod routes;
mod trial;

use floors::Floors;
pub use floors::Terrain;
use glam::{Affine3A, Vec3};
use grid::{Grid, SPACING};
use linking::{Linking, Proven};
pub use mesh::Polygon;
use patches::Patches;
pub use routes::{Access, Leg};

use crate::way::Way;

use traversal_core::{Motor, Trigger, Tuning};

/// The share of the work that finding the floors is.
const FLOORS_SHARE: f32 = 0.4;

pub struct Chart {
    tuning: Tuning,
    floors: Floors,
    patches: Patches,
    ways: Vec<Proven>,
}

impl Chart {
    pub fn ways(&self) -> impl Iterator<Item = &Way> {
        self.ways.iter().map(|proven| &proven.way)
    }

    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }
}

/// A chart in the making.
pub struct Charting {
    tuning: Tuning,
    floors: Floors,
    linking: Option<Linking>,
    /// An earlier chart, and two corners of the box in which it no longer holds.
    earlier: Option<(Chart, [Vec3; 2])>,
}

impl Charting {
    /// For a box of `size`, whose middle and axes are `frame`.
    pub fn new(frame: Affine3A, size: Vec3, tuning: &Tuning) -> Result<Self, String> {
        let floors = Floors::new(Grid::new(frame, size, tuning.up)?);

        // A game that starts climbs itself can start any that a jump does.
        let climb_trigger = if tuning.climb_trigger == Trigger::Manual {
            Trigger::Jump
        } else {
            tuning.climb_trigger
        };
        // Trials must not push the level about.
        let tuning = Tuning {
            climb_trigger,
            push_enabled: false,
            locomotion_enabled: true,
            ..tuning.clone()
        };
        Ok(Self { tuning, floors, linking: None, earlier: None })
    }

    /// Keeps what `earlier` says of all but the box between two corners, if it is of the same
    /// place and body. Says whether it is.
    pub fn keep(&mut self, earlier: Chart, [low, high]: [Vec3; 2]) -> bool {
        let margin = self.tuning.radius + 2.0 * SPACING;
        let is_alike = earlier.floors.grid == self.floors.grid && earlier.tuning == self.tuning;
        self.earlier = is_alike.then_some((earlier, [low - margin, high + margin]));
        is_alike
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let floors = self.floors.columns_done() as f32 / self.floors.grid.len() as f32;
        let ways = self.linking.as_ref().map_or(0.0, |linking| linking.progress(&self.floors));
        FLOORS_SHARE * floors + (1.0 - FLOORS_SHARE) * ways
    }

    /// Does a little of the work, by moving `motor` about. False when none was left.
    pub fn step(&mut self, motor: &mut dyn Motor) -> bool {
        let Self { tuning, floors, linking, earlier } = self;
        let has_changed = |ends: [Vec3; 2]| {
            earlier.as_ref().is_none_or(|(_, [low, high])| {
                let reach = tuning.standing_height + tuning.jump_height;
                (ends[0].min(ends[1]) - reach).cmple(*high).all()
                    && (ends[0].max(ends[1]) + reach).cmpge(*low).all()
            })
        };
        if floors.columns_done() < floors.grid.len() {
            let (grid, column) = (floors.grid, floors.grid.column(floors.columns_done()));
            let known = earlier
                .as_ref()
                .filter(|_| !has_changed(grid.heights.map(|height| grid.middle(column, height))));
            floors.add_column(motor, tuning, known.map(|(chart, _)| &chart.floors));
            return true;
        }
        let linking = linking.get_or_insert_with(|| {
            let mut linking = Linking::new(floors, tuning);
            for way in earlier.iter().flat_map(|(chart, _)| chart.ways()) {
                let ends = [way.course.start, way.course.end];
                if let (false, [Some(from), Some(to)]) =
                    (has_changed(ends), ends.map(|end| floors.locate(end, tuning)))
                {
                    linking.add(floors, tuning, Proven { way: way.clone(), cells: [from, to] });
                }
            }
            linking
        });
        linking.step(motor, floors, tuning, &has_changed)
    }

    /// Once [`Charting::step`] has given false.
    pub fn finish(self) -> Option<Chart> {
        let Linking { patches, ways, .. } = self.linking?;
        Some(Chart { tuning: self.tuning, floors: self.floors, patches, ways })
    }
}
