//! Every place where the body can stand or float, and which of them it walks between.

use std::ops::Range;

use glam::{IVec2, Vec3};

use super::grid::{Grid, SIDES, SPACING};
use super::trial;
use traversal_core::level::probe::{Freedom, Probe};
use traversal_core::math::capsule::Hull;
use traversal_core::{Motor, Tuning};

/// The most surfaces in one column.
const MAX_LAYERS: usize = 64;

/// Metres by which a floor may be off the slope that its normals foretell, and still be smooth.
const SMOOTH: f32 = 0.05;

/// Metres from a floor within which a point counts as on it: beside, over and under it.
const NEAR: f32 = 1.0;
const OVER: f32 = 2.0;
const UNDER: f32 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Terrain {
    Open,
    /// Only a crouched body fits.
    Low,
    Water,
}

impl Terrain {
    pub fn speed(self, tuning: &Tuning) -> f32 {
        let speeds = [tuning.walk_speed, tuning.crouch_speed, tuning.swim_speed];
        speeds[self as usize].max(0.1)
    }
}

pub type CellId = u32;

/// One floor in one column.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// Where the body fits. That may be off the column's middle.
    pub feet: Vec3,
    pub normal: Vec3,
    pub column: IVec2,
    pub terrain: Terrain,
    /// Nothing but the floor is near enough to stop a step to the next cell.
    is_roomy: bool,
    /// Nothing is over it, so it is inside nothing.
    is_topmost: bool,
    /// It may be inside a hollow solid, and it is known to be.
    pub is_covered: bool,
    pub is_buried: bool,
    /// For each of [`SIDES`], the cell that it is joined to both ways.
    pub next: [Option<CellId>; 4],
}

#[derive(Clone, Debug)]
pub struct Floors {
    pub grid: Grid,
    pub cells: Vec<Cell>,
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
        Self { grid, cells: Vec::new(), ends: Vec::new() }
    }

    pub fn columns_done(&self) -> usize {
        self.ends.len()
    }

    pub fn ids(&self) -> Range<CellId> {
        0..self.cells.len() as CellId
    }

    /// From the top down.
    pub fn in_column(&self, column: IVec2) -> Range<CellId> {
        let index = self.grid.index(column).filter(|index| *index < self.ends.len());
        index.map_or(0..0, |index| {
            index.checked_sub(1).map_or(0, |it| self.ends[it])..self.ends[index]
        })
    }

    /// The cells within `columns` of the one that `point` is in.
    pub fn around(&self, point: Vec3, columns: i32) -> impl Iterator<Item = CellId> {
        let middle = self.grid.column_at(point);
        let square = (-columns..=columns)
            .flat_map(move |x| (-columns..=columns).map(move |y| IVec2::new(x, y)));
        square.flat_map(move |way| self.in_column(middle.saturating_add(way)))
    }

    /// The cell that a body at `point` stands on, or would fall to.
    pub fn locate(&self, point: Vec3, tuning: &Tuning) -> Option<CellId> {
        let scored = self.around(point, 2).filter_map(|id| {
            let way = point - self[id].feet;
            let (aside, over) = (tuning.up.flat(way).length(), tuning.up.of(way));
            let is_near = !self[id].is_buried && aside < NEAR && (-UNDER..OVER).contains(&over);
            is_near.then_some((id, aside + over.abs() + SPACING * f32::from(self[id].is_covered)))
        });
        scored.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }

    /// Adds the next column, and joins it to those before it. `known` are floors that still hold there.
    pub fn add_column(&mut self, motor: &mut dyn Motor, tuning: &Tuning, known: Option<&Self>) {
        let (column, first) = (self.grid.column(self.ends.len()), self.cells.len() as CellId);
        match known {
            Some(known) => {
                let cells = known.in_column(column).map(|id| Cell { next: [None; 4], ..known[id] });
                self.cells.extend(cells);
            }
            None => self.sound(motor, tuning, column),
        }
        self.ends.push(self.cells.len() as CellId);
        for (id, side) in self.in_column(column).flat_map(|id| [(id, 2), (id, 3)]) {
            let mut others = self.in_column(column + SIDES[side]);
            let is_free = |other: &CellId| self[*other].next[side - 2].is_none();
            let other = match known {
                Some(known) => {
                    let was = known[known.in_column(column).start + id - first].next[side];
                    let layer = was.map(|was| was - known.in_column(column + SIDES[side]).start);
                    layer.and_then(|layer| others.nth(layer as usize)).filter(is_free)
                }
                None => others
                    .filter(is_free)
                    .find(|other| joins(motor, tuning, &self[id], &self[*other])),
            };
            self.cells[id as usize].next[side] = other;
            if let Some(other) = other {
                self.cells[other as usize].next[side - 2] = Some(id);
            }
        }
    }

    fn sound(&mut self, motor: &mut dyn Motor, tuning: &Tuning, column: IVec2) {
        let up = tuning.up;
        let [bottom, mut top] = self.grid.heights.map(|height| self.grid.middle(column, height));
        for layer in 0..MAX_LAYERS {
            let probe = &mut Probe::new(motor, tuning);
            let ray = (up.of(top - bottom) > 0.0).then(|| probe.ray(top, bottom - top));
            let Some(surface) = ray.flatten() else { break };
            let above = std::mem::replace(&mut top, surface.point - up.by(tuning.skin()));
            if !(tuning.is_walkable(surface.normal) && self.grid.contains(surface.point)) {
                continue;
            }
            let lift = tuning.radius / up.of(surface.normal) - tuning.radius + tuning.skin() / 4.0;
            let (feet, over) = (surface.point + up.by(lift), surface.point + up.by(tuning.skin()));
            let roof = probe.ray(over, above + up.by(tuning.skin()) - over).map(|hit| hit.point);
            let room = roof.map_or(f32::INFINITY, |roof| up.of(roof - feet));
            let Some((mut feet, mut terrain, mut is_roomy)) =
                fit(probe, feet, surface.normal, room)
            else {
                continue;
            };
            if let Some(afloat) = float(motor, tuning, feet, roof.unwrap_or(above)) {
                (feet, terrain, is_roomy) = (afloat, Terrain::Water, false);
            }
            let (normal, is_covered) = (surface.normal, layer > 0 && roof.is_none());
            self.cells.push(Cell {
                feet,
                normal,
                column,
                terrain,
                is_roomy,
                is_topmost: layer == 0,
                is_covered,
                is_buried: false,
                next: [None; 4],
            });
        }
    }
}

/// Where near `feet` the body fits, how, and whether with room to spare. `room` is the height there.
fn fit(probe: &mut Probe, feet: Vec3, normal: Vec3, room: f32) -> Option<(Vec3, Terrain, bool)> {
    let (tuning, up) = (probe.tuning, probe.tuning.up);
    if room < tuning.crouch_height - tuning.skin() {
        return None;
    }
    let radius = tuning.radius.hypot(SPACING / 2.0) + tuning.skin();
    let fat = Hull::on_feet(radius, tuning.standing_height.max(2.0 * radius));
    let lift = up.by(SMOOTH + (radius - tuning.radius) * (1.0 / up.of(normal) - 1.0));
    if room > tuning.standing_height && probe.fits(fat, feet + lift) {
        return Some((feet, Terrain::Open, true));
    }
    let hull = tuning.hull(true).grown(-tuning.skin() / 2.0);
    let nudged = |probe: &mut Probe, from: Vec3| {
        let at = probe.nudge(hull, from, Freedom::Across(normal), 0.55 * SPACING)?;
        probe.floor(at, tuning.radius, tuning.walkable_rise() + tuning.radius).map(|_| at)
    };
    // On stairs, the body rests on the edge of the next step.
    let perched = |probe: &mut Probe| {
        let raised = feet + up.by(tuning.walkable_rise());
        let raised = if probe.fits(hull, raised) { raised } else { nudged(probe, raised)? };
        Some(probe.lower(hull, raised, tuning.walkable_rise() + SMOOTH)?.0)
    };
    let feet = match probe.fits(hull, feet) {
        true => feet,
        false => nudged(probe, feet).or_else(|| perched(probe))?,
    };
    let stands = room > tuning.standing_height - tuning.skin() && probe.can_stand(feet);
    let terrain = if stands { Terrain::Open } else { Terrain::Low };
    (stands || tuning.crouch_enabled || tuning.crawl_enabled).then_some((feet, terrain, false))
}

/// Where a body floats over `feet`, if the water there is too deep to wade.
fn float(motor: &mut dyn Motor, tuning: &Tuning, feet: Vec3, roof: Vec3) -> Option<Vec3> {
    let mut wet = feet + tuning.up.by(tuning.wading_depth());
    if !(tuning.swim_enabled && motor.is_water(wet)) {
        return None;
    }
    let mut dry = tuning.up.level_with(wet, roof);
    while tuning.up.of(dry - wet) > SMOOTH {
        let middle = wet.midpoint(dry);
        *if motor.is_water(middle) { &mut wet } else { &mut dry } = middle;
    }
    let [afloat, under_roof] = [(wet, tuning.floating_depth()), (roof, tuning.standing_height)]
        .map(|(top, depth)| tuning.up.of(top - feet) - depth - SMOOTH);
    Some(feet + tuning.up.by(afloat.min(under_roof).max(0.0)))
}

/// Whether the body walks or swims between two cells that are side by side.
fn joins(motor: &mut dyn Motor, tuning: &Tuning, one: &Cell, other: &Cell) -> bool {
    let up = tuning.up;
    let (low, high) = if up.of(one.feet - other.feet) < 0.0 { (one, other) } else { (other, one) };
    let way = high.feet - low.feet;
    let rise = up.of(way);
    if rise > (1.7 * tuning.walkable_rise()).max(tuning.slope_rise(up.flat(way).length()) + SMOOTH)
    {
        return false;
    }
    let is_roomy = low.is_roomy && high.is_roomy;
    // A mesh is seen from its outside only, and either cell may be inside one.
    let mut is_walled = |from: &Cell, way: Vec3| {
        Probe::new(motor, tuning).ray(from.feet + up.by(0.7 * tuning.crouch_height), way).is_some()
    };
    if !(is_roomy && low.is_topmost && high.is_topmost)
        && (is_walled(low, way) || is_walled(high, -way))
    {
        return false;
    }
    let is_afloat = low.terrain == Terrain::Water && high.terrain == Terrain::Water;
    let is_smooth = is_afloat || way.dot((low.normal + high.normal).normalize()).abs() < SMOOTH;
    if is_smooth && is_roomy {
        return true;
    }
    let is_low = low.terrain == Terrain::Low || high.terrain == Terrain::Low;
    let (probe, hull) = (&mut Probe::new(motor, tuning), tuning.hull(is_low).grown(-tuning.skin()));
    let lift = up.by(tuning.skin() / 2.0);
    (is_smooth && probe.cast(hull, low.feet + lift, way).is_none())
        || trial::walks(motor, tuning, low, high)
}
