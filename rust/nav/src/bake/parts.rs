//! What the moving parts mean for floors and ways: which they block, pass over or carry.

use std::collections::BTreeMap;

use glam::{Affine3A, IVec2, Vec3};

use super::Site;
use crate::chart::{CellId, Chart, Floors, Grid, Proven, SPACING, Terrain};
use crate::mechanism::{Gate, Term, between};
use crate::replica::Bounds;
use crate::way::{Course, Method, Way};
use traversal_core::task::{pause, pause_now_and_then};

/// Metres beside the body that a moving part has to keep clear, for a floor to be a place to wait.
const CLEARANCE: f32 = 0.2;

/// Metres over the feet under which a part is a floor, and not in the way.
const UNDERFOOT: f32 = 0.04;

/// Metres that a part moves between two looks at it, and the most looks between two stops.
const SWEEP_STEP: f32 = 0.3;
const MAX_LOOKS: f32 = 2000.0;

/// The cosine of the most that a deck may tilt between two stops, and be ridden.
const LEVEL: f32 = 0.97;

/// The fewest cells of a deck that is ridden.
const DECK_CELLS: usize = 4;

/// A guess at a ride: the seconds of waiting for it, and its metres a second.
const RIDE: (f32, f32) = (2.0, 3.0);

/// For each part at each stop, two corners of the columns that it is in.
pub(super) fn footprints(site: Site, grid: Grid) -> Vec<(Term, [IVec2; 2])> {
    let mut found = Vec::new();
    for (index, part) in site.replica.level.parts.iter().enumerate() {
        for (stop, pose) in part.stops.iter().enumerate() {
            let bounds = site.replica.bounds_of_part(index).moved(*pose);
            found.push((Term::at(index, stop, true), columns_of(grid, bounds)));
        }
    }
    found
}

fn columns_of(grid: Grid, bounds: Bounds) -> [IVec2; 2] {
    let last = grid.first + grid.count - 1;
    if bounds.is_empty() {
        return [last + 1; 2];
    }
    let columns = bounds.corners().map(|corner| grid.column_at(corner).clamp(grid.first, last));
    [columns.into_iter().fold(last, IVec2::min), columns.into_iter().fold(grid.first, IVec2::max)]
}

/// Whether a body of this `radius` and `height` at `feet` touches a part that is at `pose`.
fn touches(
    site: Site,
    part: usize,
    pose: Affine3A,
    feet: Vec3,
    [radius, height]: [f32; 2],
) -> bool {
    let ends = [UNDERFOOT + radius, (height - radius).max(UNDERFOOT + radius)];
    site.replica.is_in_part(part, pose, ends.map(|it| feet + site.tuning.up.by(it)), radius)
}

/// The cells that a body of `radius` cannot be on while the part is at `pose`.
fn covered(site: Site, floors: &Floors, part: usize, pose: Affine3A, radius: f32) -> Vec<CellId> {
    let bounds = site.replica.bounds_of_part(part).moved(pose);
    let [low, high] = columns_of(floors.grid, bounds.grown(radius + SPACING));
    let columns = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y)));
    let is_covered = |id: &CellId| {
        let height = Terrain::hull([floors[*id].terrain; 2], site.tuning).capsule.height
            - site.tuning.skin();
        touches(site, part, pose, floors[*id].feet, [radius, height])
    };
    columns.flat_map(|column| floors.in_column(column)).filter(is_covered).collect()
}

/// The term for a place that the part is in the way of at one `stop`.
fn away_from(part: usize, stop: usize, stops: usize) -> Term {
    let all = u32::MAX >> (32 - stops);
    Term { mechanism: part as u32, stops: all & !(1 << stop), carries: false }
}

/// Gives each cell its gate. `decks` has an entry for each.
pub(super) async fn gate(
    site: Site<'_>,
    floors: &mut Floors,
    decks: impl Iterator<Item = Option<Term>>,
) {
    let on_decks = floors.ids().zip(decks).filter_map(|(id, deck)| Some((id, Gate(vec![deck?]))));
    let mut gates: BTreeMap<CellId, Gate> = on_decks.collect();
    let mut add = |cells: Vec<CellId>, term: Term| {
        for gate in cells.into_iter() {
            let gate = gates.entry(gate).or_default();
            if gate.carrier().is_none_or(|deck| deck.mechanism != term.mechanism) {
                gate.add(term);
            }
        }
    };
    // No part is so thin that it fits between two cells.
    let radius = (site.tuning.radius - site.tuning.skin()).max(0.55 * SPACING);
    for (index, part) in site.replica.level.parts.iter().enumerate() {
        let corners = site.replica.bounds_of_part(index).corners();
        for (stop, pose) in part.stops.iter().enumerate() {
            add(
                covered(site, floors, index, *pose, radius),
                away_from(index, stop, part.stops.len()),
            );
            let next = part.stops[(stop + 1) % part.stops.len()];
            let travel =
                corners.map(|it| pose.transform_point3(it).distance(next.transform_point3(it)));
            let looks =
                (travel.into_iter().fold(0.0, f32::max) / SWEEP_STEP).clamp(1.0, MAX_LOOKS).ceil();
            for look in 0..looks as u32 {
                let cells = covered(
                    site,
                    floors,
                    index,
                    between(*pose, next, look as f32 / looks),
                    radius + CLEARANCE,
                );
                add(cells, Term { mechanism: index as u32, stops: u32::MAX, carries: false });
                pause().await;
            }
        }
    }
    let mut indices = BTreeMap::new();
    for (id, gate) in gates {
        floors.cells[id as usize].is_buried |= !gate.is_possible();
        floors.cells[id as usize].gate = *indices.entry(gate).or_insert_with_key(|gate| {
            floors.gates.push(gate.clone());
            floors.gates.len() as u32 - 1
        });
        pause_now_and_then(id).await;
    }
}

/// Where the parts have to be for a way whose feet go along `trace`, and which was played with `posed`.
pub(super) fn gate_of(site: Site, trace: &[Vec3], is_crouched: bool, posed: &Gate) -> Gate {
    let (tuning, mut gate) = (site.tuning, posed.clone());
    let size = [tuning.radius - tuning.skin(), tuning.height(is_crouched) - tuning.skin()];
    let passed = Bounds::of(trace.iter().copied()).grown(tuning.standing_height);
    for (index, part) in site.replica.level.parts.iter().enumerate() {
        for (stop, pose) in part.stops.iter().enumerate() {
            let is_near = site.replica.bounds_of_part(index).moved(*pose).touches(passed);
            let is_met = || trace.iter().any(|feet| touches(site, index, *pose, *feet, size));
            if is_near && !posed.term(index as u32).is_some_and(Term::is_strict) && is_met() {
                gate.add(away_from(index, stop, part.stops.len()));
            }
        }
    }
    gate
}

/// From the middle of each deck to the same place at each other stop.
pub(super) fn rides(chart: &Chart) -> Vec<Proven> {
    let (floors, mut decks, mut rides) =
        (&chart.floors, BTreeMap::<_, Vec<CellId>>::new(), Vec::new());
    for patch in &chart.patches.list {
        if let Some(deck) =
            floors.deck(patch.cells[0]).filter(|_| !floors[patch.cells[0]].is_buried)
        {
            decks.entry((deck, patch.island)).or_default().extend(&patch.cells);
        }
    }
    for ((deck, _), cells) in decks.into_iter().filter(|(_, cells)| cells.len() >= DECK_CELLS) {
        let middle = cells.iter().map(|id| floors[*id].feet).sum::<Vec3>() / cells.len() as f32;
        let score = |id: &CellId| floors[*id].feet.distance(middle) - floors[*id].room as u8 as f32;
        let Some(from) = cells.into_iter().min_by(|a, b| score(a).total_cmp(&score(b))) else {
            continue;
        };
        let (start, stops) = (floors[from].feet, &chart.stops[deck.mechanism as usize]);
        for stop in (0..stops.len()).filter(|stop| *stop != deck.first_stop()) {
            let travel = stops[stop] * stops[deck.first_stop()].inverse();
            let there = Some(Term::at(deck.mechanism as usize, stop, true));
            let to = floors.locate(travel.transform_point3(start), |id| {
                (floors.deck(id) == there).then_some(0.0)
            });
            let is_level = floors.up.of(travel.transform_vector3(floors.up.vector())) > LEVEL;
            if let Some(to) = to.filter(|_| is_level) {
                let course = Course::new(Method::Ride, start, floors[to].feet);
                let way =
                    Way::placed(course, RIDE.0 + start.distance(floors[to].feet) / RIDE.1, 0.0);
                let way = Way { kind: "ride".into(), gate: Gate(vec![deck]), ..way };
                rides.push(Proven { way, cells: [from, to] });
            }
        }
    }
    rides
}
