//! Finds the floors in each column, and which of them the body walks between.

use glam::{IVec2, Vec3};
use traversal_core::level::probe::{Freedom, Probe};
use traversal_core::math::capsule::Hull;
use traversal_core::{Motor, Tuning};

use super::double::Double;
use super::{Site, parts};
use crate::chart::{Cell, CellId, Floors, Grid, SIDES, SPACING, Terrain};
use crate::mechanism::Term;
use traversal_core::task::{pause, pause_now_and_then};

/// The most surfaces in one column.
pub(super) const MAX_LAYERS: usize = 64;

/// Metres by which a floor may be off the slope that its normals foretell, and still be smooth.
const SMOOTH: f32 = 0.05;

/// How many columns or cells are one thread's work at a time.
const BATCH: usize = 512;

/// What is known of a cell only while the floors are found.
#[derive(Clone, Copy)]
struct Notes {
    /// Nothing but the floor is near enough to stop a step to the next cell.
    is_roomy: bool,
    /// Nothing is over it, so it is inside nothing.
    is_topmost: bool,
    deck: Option<Term>,
}

fn batches(count: usize) -> Vec<std::ops::Range<usize>> {
    (0..count).step_by(BATCH).map(|first| first..count.min(first + BATCH)).collect()
}

pub(super) async fn floors(site: Site<'_>, grid: Grid) -> Floors {
    let (mut floors, mut notes, decks) =
        (Floors::new(grid), Vec::new(), parts::footprints(site, grid));
    let sound_batch = async |batch: &std::ops::Range<usize>| {
        let (mut double, mut found) = (Double::new(site), Vec::new());
        for index in batch.clone() {
            let column = grid.column(index);
            let is_over =
                |(_, [low, high]): &&(Term, [IVec2; 2])| column.clamp(*low, *high) == column;
            for deck in [None].into_iter().chain(decks.iter().filter(is_over).map(|it| Some(it.0)))
            {
                double.pose(deck);
                sound(&mut double, grid, column, deck, &mut found);
            }
            pause().await;
        }
        found
    };
    let columns = batches(grid.columns());
    for (batch, found) in columns.iter().zip(site.crew.map(&columns, sound_batch).await) {
        notes.extend(found.iter().map(|(_, notes)| *notes));
        let mut cells = found.into_iter().map(|(cell, _)| cell).peekable();
        for column in batch.clone().map(|index| grid.column(index)) {
            floors.add_column(std::iter::from_fn(|| cells.next_if(|cell| cell.column == column)));
        }
        pause().await;
    }
    join(site, &mut floors, &notes).await;
    bury(&mut floors).await;
    parts::gate(site, &mut floors, notes.iter().map(|it| it.deck)).await;
    floors
}

/// Adds the floors of the fixed level, or those of one `deck`, from the top down.
fn sound(
    double: &mut Double,
    grid: Grid,
    column: IVec2,
    deck: Option<Term>,
    found: &mut Vec<(Cell, Notes)>,
) {
    let motor = &mut double.walker;
    let (tuning, replica, up) = (motor.tuning, motor.replica, motor.tuning.up);
    let [bottom, mut top] = grid.heights.map(|height| grid.middle(column, height));
    for layer in 0..MAX_LAYERS {
        let probe = &mut Probe::new(motor, tuning);
        let ray = (up.of(top - bottom) > 0.0).then(|| probe.ray(top, bottom - top));
        let Some(surface) = ray.flatten() else { break };
        let above = std::mem::replace(&mut top, surface.point - up.by(tuning.skin()));
        let is_wanted = replica.part_of(surface.body).is_some() == deck.is_some();
        if !(is_wanted && tuning.is_walkable(surface.normal) && grid.contains(surface.point)) {
            continue;
        }
        let lift = tuning.radius / up.of(surface.normal) - tuning.radius + tuning.skin() / 4.0;
        let (feet, over) = (surface.point + up.by(lift), surface.point + up.by(tuning.skin()));
        let roof = probe.ray(over, above + up.by(tuning.skin()) - over).map(|hit| hit.point);
        let room = roof.map_or(f32::INFINITY, |roof| up.of(roof - feet));
        let Some((mut feet, mut terrain, mut is_roomy)) = fit(probe, feet, surface.normal, room)
        else {
            continue;
        };
        if let Some(afloat) = float(motor, tuning, feet, roof.unwrap_or(above)) {
            (feet, terrain, is_roomy) = (afloat, Terrain::Water, false);
        }
        let (normal, is_covered) = (surface.normal, layer > 0 && roof.is_none());
        let cell = Cell { feet, normal, column, terrain, is_covered, ..Cell::default() };
        found.push((cell, Notes { is_roomy, is_topmost: layer == 0, deck }));
    }
}

/// Where near `feet` the body fits, how, and whether with room to spare. `room` is the height there.
fn fit(probe: &mut Probe, feet: Vec3, normal: Vec3, room: f32) -> Option<(Vec3, Terrain, bool)> {
    let (tuning, up) = (probe.tuning, probe.tuning.up);
    if room < tuning.crouch_height - tuning.skin() {
        return fit_prone(probe, feet, normal);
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
        false => match nudged(probe, feet).or_else(|| perched(probe)) {
            Some(feet) => feet,
            None => return fit_prone(probe, feet, normal),
        },
    };
    let stands = room > tuning.standing_height - tuning.skin() && probe.can_stand(feet);
    let terrain = if stands { Terrain::Open } else { Terrain::Low };
    (stands || tuning.crouch_enabled || tuning.crawl_enabled).then_some((feet, terrain, false))
}

fn fit_prone(probe: &mut Probe, feet: Vec3, normal: Vec3) -> Option<(Vec3, Terrain, bool)> {
    let tuning = Some(probe.tuning).filter(|it| it.prone_enabled)?;
    let hull = tuning.prone_hull().grown(-tuning.skin() / 2.0);
    let at = probe.nudge(hull, feet, Freedom::Across(normal), 0.55 * SPACING)?;
    probe.floor(at, hull.capsule.radius, tuning.radius).map(|_| (at, Terrain::Slot, false))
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

async fn join(site: Site<'_>, floors: &mut Floors, notes: &[Notes]) {
    let join_batch = async |batch: &std::ops::Range<usize>| {
        let (mut double, mut pairs) = (Double::new(site), Vec::new());
        let noted = |id: CellId| (&floors[id], notes[id as usize]);
        for (id, side) in batch.clone().flat_map(|id| [(id as CellId, 2), (id as CellId, 3)]) {
            let deck = noted(id).1.deck;
            double.pose(deck);
            let mut others = floors.in_column(floors[id].column + SIDES[side]);
            let other = others
                .find(|it| noted(*it).1.deck == deck && joins(&mut double, noted(id), noted(*it)));
            pairs.extend(other.map(|other| (id, side, other)));
            pause().await;
        }
        pairs
    };
    for pairs in site.crew.map(&batches(floors.cells.len()), join_batch).await {
        for (id, side, other) in pairs {
            if floors[other].next[side - 2].is_none() {
                floors.cells[id as usize].next[side] = Some(other);
                floors.cells[other as usize].next[side - 2] = Some(id);
            }
        }
        pause().await;
    }
}

/// Whether the body walks or swims between two cells that are side by side.
fn joins(double: &mut Double, one: (&Cell, Notes), other: (&Cell, Notes)) -> bool {
    let (tuning, up) = (double.walker.tuning, double.walker.tuning.up);
    let (low, high) =
        if up.of(one.0.feet - other.0.feet) < 0.0 { (one.0, other.0) } else { (other.0, one.0) };
    let way = high.feet - low.feet;
    if up.of(way)
        > (1.7 * tuning.walkable_rise()).max(tuning.slope_rise(up.flat(way).length()) + SMOOTH)
    {
        return false;
    }
    let is_roomy = one.1.is_roomy && other.1.is_roomy;
    let probe = &mut Probe::new(&mut double.walker, tuning);
    let hull = Terrain::hull([low.terrain, high.terrain], tuning);
    // A mesh is seen from its outside only, and either cell may be inside one.
    let mut is_walled = |from: &Cell, way: Vec3| {
        probe
            .ray(from.feet + up.by(0.7 * tuning.crouch_height.min(hull.capsule.height)), way)
            .is_some()
    };
    if !(is_roomy && one.1.is_topmost && other.1.is_topmost)
        && (is_walled(low, way) || is_walled(high, -way))
    {
        return false;
    }
    let is_afloat = low.terrain == Terrain::Water && high.terrain == Terrain::Water;
    let is_smooth = is_afloat || way.dot((low.normal + high.normal).normalize()).abs() < SMOOTH;
    if is_smooth && is_roomy {
        return true;
    }
    let (hull, lift) = (hull.grown(-tuning.skin()), up.by(tuning.skin() / 2.0));
    (is_smooth && probe.cast(hull, low.feet + lift, way).is_none()) || double.walks(low, high)
}

/// Marks the floors that are all inside a solid.
async fn bury(floors: &mut Floors) {
    floors.cells.iter_mut().for_each(|cell| cell.is_buried = cell.is_covered);
    for first in floors.ids() {
        if !floors[first].is_covered {
            let mut open = Vec::from_iter(floors.joined(first).filter(|id| floors[*id].is_buried));
            while let Some(id) = open.pop() {
                if std::mem::take(&mut floors.cells[id as usize].is_buried) {
                    open.extend(floors.joined(id));
                }
            }
        }
        pause_now_and_then(first).await;
    }
}
