//! The walk between two ways: straight where the floor allows, and clear of walls and edges where there is room.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::route::Stop;
use super::rules::Rules;
use crate::chart::{CellId, Floors, PatchId, Room, SIDES, milliseconds};
use crate::way::nearest_on;
use traversal_core::task::pause;

/// How many times longer a step counts on a cell of each [`Room`].
const CROWDING: [f32; 3] = [3.0, 1.1, 1.0];

/// Metres from an end within which a line may go as near to a rim as that end is.
const AT_AN_END: f32 = 0.8;

/// Metres by which a line may miss the place where the body fits on a rim.
const OFF_THE_FEET: f32 = 0.16;

/// Radii of width for the body's middle, under which two do not pass each other with ease.
const SINGLE_FILE: f32 = 3.6;

/// Cells that are looked at between two pauses, and the most that one straight line is drawn past.
const STRIDE: u32 = 64;
const MAX_SKIP: usize = 400;

/// A cell, and a point on it.
pub(super) type Place = (CellId, Vec3);

/// At least two stops. `patches` are those that a search has led through.
pub(super) async fn between(
    rules: &Rules<'_>,
    from: Place,
    to: Place,
    patches: &[PatchId],
) -> Option<Vec<Stop>> {
    let floors = &rules.map.chart.floors;
    let mut corners = vec![from, to];
    if !is_clear(rules, &[from, to]) {
        let cells = cells_between(rules, from.0, to.0, patches).await?;
        let inner = cells
            .iter()
            .filter(|id| ![from.0, to.0].contains(id))
            .map(|id| (*id, floors[*id].feet));
        corners =
            straightened(rules, &Vec::from_iter([from].into_iter().chain(inner).chain([to]))).await;
    }
    let (mut stops, radius) = (Vec::<Stop>::new(), rules.map.chart.build.radius);
    let stop_on = |id: CellId, point, way| {
        let is_narrow =
            floors[id].room < Room::Open && width(floors, id, way) < SINGLE_FILE * radius;
        Stop { gate: floors.gate(id).clone(), is_narrow, ..Stop::at(point, floors[id].terrain) }
    };
    for [(first, start), (_, end)] in corners.array_windows().copied() {
        stops.push(stop_on(first, start, end - start));
        let mut previous = first;
        for (id, share) in floors.line(first, start, end).skip(1) {
            let stop = stop_on(
                id,
                floors.up.level_with(start.lerp(end, share), floors[id].feet),
                end - start,
            );
            // A line that strays over a ridge or a dip needs a stop there.
            let is_off =
                floors.up.of(floors[previous].feet - start.lerp(end, share)).abs() > radius;
            let is_far =
                stops.last().is_some_and(|last| last.point.distance(stop.point) > 2.0 * AT_AN_END);
            if stops.last().is_some_and(|last| !last.is_like(&stop)) || (is_off && is_far) {
                stops.push(stop);
            }
            previous = id;
        }
        pause().await;
    }
    stops.push(Stop { is_narrow: false, ..stop_on(to.0, to.1, Vec3::ZERO) });
    Some(stops)
}

/// Metres across `way` in which a body fits, up to a few cells.
fn width(floors: &Floors, id: CellId, way: Vec3) -> f32 {
    let along = |side: &usize| floors.grid.heading(SIDES[*side].as_vec2()).dot(way).abs();
    let across = if along(&0) < along(&1) { 0 } else { 1 };
    let [one, other] = [across, across + 2].map(|side| {
        let cells = std::iter::successors(Some(id), |id| floors[*id].next[side]);
        floors[cells.take(5).last().unwrap_or(id)].feet
    });
    (one - other).reject_from_normalized(way.normalize_or_zero()).length()
}

async fn cells_between(
    rules: &Rules<'_>,
    first: CellId,
    last: CellId,
    patches: &[PatchId],
) -> Option<Vec<CellId>> {
    let (floors, all) = (&rules.map.chart.floors, &rules.map.chart.patches);
    let beside = patches.iter().flat_map(|id| &all[*id].borders).map(|[_, cell]| all.id_of(*cell));
    let corridor: FxHashSet<PatchId> = beside.chain(patches.iter().copied()).collect();
    let least_pace =
        patches.iter().map(|id| rules.pace(all[*id].cells[0])).fold(f32::MAX, f32::min);
    let mut known = FxHashMap::from_iter([(first, (0, first))]);
    let (mut open, mut looked) = (BinaryHeap::from([Reverse((0, 0, first))]), 0);
    while let Some(Reverse((_, time, id))) = open.pop() {
        if id == last {
            let mut cells = Vec::from_iter(std::iter::successors(Some(id), |id| {
                (*id != first).then(|| known[id].1)
            }));
            cells.reverse();
            return Some(cells);
        }
        if known[&id].0 < time {
            continue;
        }
        let is_even = floors.joined(id).all(|it| floors[it].sort() == floors[id].sort());
        let diagonals = (0..4).filter_map(|side| floors.diagonal(id, side)).filter(|_| is_even);
        for next in
            floors.joined(id).chain(diagonals).filter(|it| corridor.contains(&all.id_of(*it)))
        {
            let (Some(entry), feet) = (rules.step_cost(id, next), floors[next].feet) else {
                continue;
            };
            let step = floors[id].feet.distance(feet)
                * rules.pace(next)
                * CROWDING[floors[next].room as usize];
            let time = time + milliseconds(entry + step + rules.snag_cost(feet, feet)).max(1);
            if known.get(&next).is_none_or(|(best, _)| time < *best) {
                known.insert(next, (time, id));
                // It overrates what is left, and so looks at few cells. Straightening mends the rest.
                let left = 1.2 * feet.distance(floors[last].feet) * least_pace;
                open.push(Reverse((time + milliseconds(left), time, next)));
            }
        }
        looked += 1;
        if looked % STRIDE == 0 {
            pause().await;
        }
    }
    None
}

/// The fewest of `places` that can be walked between in straight lines.
async fn straightened(rules: &Rules<'_>, places: &[Place]) -> Vec<Place> {
    let (mut corners, mut at) = (vec![places[0]], 0);
    while at + 1 < places.len() {
        let last = (places.len() - 1).min(at + MAX_SKIP);
        let (mut best, mut tried) = (at + 1, at + 1);
        // A line can be blocked where a longer one is clear, so it looks on in growing steps.
        while tried < last && tried < 2 * best - at + 8 {
            tried = last.min(tried + 1 + (tried - at) / 8);
            best = if is_clear(rules, &places[at..=tried]) { tried } else { best };
        }
        corners.push(places[best]);
        at = best;
        pause().await;
    }
    corners
}

/// Whether a straight line between the ends of `places` is as good as a walk through them all.
fn is_clear(rules: &Rules, places: &[Place]) -> bool {
    let (floors, radius) = (&rules.map.chart.floors, rules.map.chart.build.radius);
    let ((first, from), (last, to)) = (places[0], places[places.len() - 1]);
    let [start, end] = [from, to].map(|it| floors.up.flat(it));
    let miss = |id: CellId| {
        let feet = floors.up.flat(floors[id].feet);
        let is_at_an_end = feet.distance(start).min(feet.distance(end)) < AT_AN_END;
        (floors[id].room == Room::Rim && !is_at_an_end)
            .then(|| nearest_on(start, end, feet).distance(feet))
    };
    let is_walked = |id: CellId| places.iter().any(|(it, _)| *it == id);
    let (mut previous, mut has_arrived) = (first, false);
    for (id, _) in floors.line(first, from, to) {
        let is_new_sort = floors[id].sort() != floors[previous].sort();
        if is_new_sort && (rules.step_cost(previous, id).is_none() || !has_sort(rules, places, id))
        {
            return false;
        }
        let is_too_near = match floors[id].room {
            Room::Open => false,
            Room::BesideRim => floors
                .beside(id)
                .any(|it| miss(it).is_some_and(|miss| miss < radius) && !is_walked(it)),
            Room::Rim => miss(id).is_some_and(|miss| miss > OFF_THE_FEET || !is_walked(id)),
        };
        if is_too_near {
            return false;
        }
        (previous, has_arrived) = (id, has_arrived || id == last);
    }
    let snags = places.array_windows().map(|[(_, a), (_, b)]| rules.snag_cost(*a, *b));
    let is_snagged =
        rules.snag_cost(from, to) > 0.0 && (places.len() == 2 || snags.sum::<f32>() == 0.0);
    (has_arrived || floors.joined(previous).any(|id| id == last)) && !is_snagged
}

/// Whether the walk goes over the sort of floor that `id` is, and has not kept off it for being slow.
fn has_sort(rules: &Rules, places: &[Place], id: CellId) -> bool {
    let floors = &rules.map.chart.floors;
    let is_slower = |(it, _): &Place| rules.pace(id) > rules.pace(*it);
    places.iter().any(|(it, _)| floors[*it].sort() == floors[id].sort())
        && (places.len() > 2 || !places.iter().any(is_slower))
}
