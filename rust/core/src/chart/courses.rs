//! The courses that are worth a trial between two cells, the simplest first.

use glam::Vec3;

use super::floors::{CellId, Floors, Terrain};
use super::grid::SPACING;
use super::prospects::Effort;
use super::way::{Course, Guide, Technique};
use crate::probe::Probe;

/// Metres of floor that a sprint takes at most, and at least.
const RUN_UP: f32 = 2.5;
const SHORT_RUN_UP: f32 = 0.9;

/// Metres between the rays that feel for an edge.
const FEEL: f32 = 0.125;

/// Metres to each side of a gap in which a wall is looked for, and along it at which it is met.
const WALL_RANGE: f32 = 3.0;
const WALL_LEAD: f32 = 2.0;

/// The cell that is joined to `id` and is nearest to `target`, if that is nearer than `id`.
fn step(floors: &Floors, id: CellId, target: Vec3) -> Option<CellId> {
    let left = |id: &CellId| floors[*id].feet.distance(target);
    let beside = floors[id].next.into_iter().flatten();
    beside.min_by(|a, b| left(a).total_cmp(&left(b))).filter(|next| left(next) < left(&id))
}

/// The furthest cell that is up to `length` along a straight walk from `id`.
pub fn along(floors: &Floors, id: CellId, way: Vec3, length: f32) -> CellId {
    let from = floors[id].feet;
    let mut reached = id;
    for metres in (1..).map(|count| count as f32 * SPACING / 2.0).take_while(|it| *it <= length) {
        let target = from + way * metres;
        let next = step(floors, reached, target).unwrap_or(reached);
        let is_on_line = floors.grid.column_at(target).distance_squared(floors[next].column) <= 1;
        if !is_on_line || floors[next].terrain != floors[id].terrain {
            break;
        }
        reached = next;
    }
    reached
}

/// The last floor along `way` from `feet`.
fn brink(probe: &mut Probe, feet: Vec3, way: Vec3) -> Vec3 {
    let reach = probe.tuning.radius;
    let points = (1..=4).map(|count| feet + way * FEEL * count as f32);
    points.take_while(|point| probe.floor(*point, reach, reach).is_some()).last().unwrap_or(feet)
}

/// Whether anything could fly from one place to the other, judged by a few rays.
fn has_room(probe: &mut Probe, from: Vec3, to: Vec3) -> bool {
    let (tuning, up) = (probe.tuning, probe.tuning.up);
    let (high, low) = if up.of(to - from) > 0.0 { (to, from) } else { (from, to) };
    [
        0.6 * tuning.crouch_height,
        tuning.standing_height,
        tuning.standing_height + tuning.jump_height,
    ]
    .into_iter()
    .any(|height| {
        let [high, low] = [high, low].map(|feet| feet + up.by(height));
        let bend = up.level_with(low, high);
        let mut is_clear = |from: Vec3, to: Vec3| {
            // A mesh is seen from its outside only.
            probe.ray(from, to - from).is_none() && probe.ray(to, from - to).is_none()
        };
        let is_open = is_clear(low - up.by(height - tuning.radius), low)
            && is_clear(high - up.by(height - tuning.radius), high);
        is_open && (is_clear(low, high) || (is_clear(low, bend) && is_clear(bend, high)))
    })
}

/// Each with the cells that it starts and ends on.
pub fn between(
    probe: &mut Probe,
    floors: &Floors,
    effort: Effort,
    from: CellId,
    to: CellId,
) -> Vec<(Course, [CellId; 2])> {
    let (tuning, up) = (probe.tuning, probe.tuning.up);
    let (near, far) = (floors[from].feet, floors[to].feet);
    let (way, span) = up.flat(far - near).normalize_and_length();
    let rise = up.of(far - near);
    if !has_room(probe, near, far) {
        return Vec::new();
    }
    // It aims past the edge, where there is floor to spare.
    let to = along(floors, to, way, if span > 2.0 * SPACING || rise > 0.0 { SPACING } else { 0.0 });
    let (end, is_crouched) = (floors[to].feet, floors[from].terrain == Terrain::Low);
    let plain = |technique| Course {
        technique,
        start: near,
        take_off: near,
        end,
        guides: Vec::new(),
        is_crouched,
    };
    let behind = along(floors, from, -way, RUN_UP);
    let has_run_up =
        floors[behind].feet.distance(near) > SHORT_RUN_UP && floors[from].terrain == Terrain::Open;
    let edge = if effort == Effort::Step { near } else { brink(probe, near, way) };
    let standing = |course: Course| (course, [from, to]);
    let running = |technique| match has_run_up {
        true => (
            Course { start: floors[behind].feet, take_off: edge, ..plain(technique) },
            [behind, to],
        ),
        false => standing(Course { take_off: edge, ..plain(technique) }),
    };
    let mut courses = Vec::new();
    match effort {
        Effort::Step | Effort::Plunge | Effort::Hop => {
            if rise < tuning.walkable_rise() && span < 2.0 * SPACING + (-rise).max(0.0).sqrt() * 1.2
            {
                let is_crouched = is_crouched || floors[to].terrain == Terrain::Low && rise > -1.0;
                courses.push(standing(Course { is_crouched, ..plain(Technique::Walk) }));
            }
            courses.push(standing(plain(Technique::Jump)));
            courses.extend((effort != Effort::Step).then(|| running(Technique::Run)));
            // A standing jump would fall short of a level gap's far side, and have to catch it.
            if span > RUN_UP && rise.abs() < tuning.jump_height {
                courses.reverse();
            }
        }
        Effort::Leap => courses.extend([Technique::Run, Technique::Boost].map(running)),
        Effort::Feat if span < RUN_UP => {
            let wall = probe.ray(near + up.by(tuning.standing_height), way * RUN_UP);
            let is_cliff = wall.is_some_and(|wall| {
                tuning.surface_climb_anywhere || probe.world.is_climbing_surface(wall.body)
            });
            courses.extend(
                (is_cliff && tuning.surface_climb_enabled)
                    .then(|| standing(plain(Technique::Jump))),
            );
            let is_in_reach = rise
                < tuning.climb_max_height
                    + tuning.wall_kick_height
                    + (1.0 + tuning.air_jumps as f32) * tuning.jump_height;
            if is_in_reach && (tuning.wall_kick_enabled || tuning.air_jumps > 0) {
                let (mut course, cells) = running(Technique::Boost);
                course.take_off = course
                    .start
                    .move_towards(near, course.start.distance(near) - 2.0 * SPACING)
                    .lerp(near, f32::from(!has_run_up));
                courses.push((course, cells));
            }
        }
        Effort::Feat => {
            for guide in walls_beside(probe, edge, way, span) {
                // It comes down beside the wall.
                let (aside, gap) =
                    up.flat(guide.point - end).reject_from(way).normalize_and_length();
                let to = along(floors, to, aside, gap - SPACING);
                let (course, [from, _]) = running(Technique::Run);
                courses.push((
                    Course { guides: vec![guide], end: floors[to].feet, ..course },
                    [from, to],
                ));
            }
            courses.extend(
                (tuning.dash_enabled || tuning.air_jumps > 0).then(|| running(Technique::Boost)),
            );
        }
        Effort::Hook => {
            let anchor = anchor(probe, near, far - up.by(FEEL));
            courses.extend(anchor.map(|anchor| {
                standing(Course { guides: vec![anchor.into()], ..plain(Technique::Hook) })
            }));
        }
    }
    courses.retain(|(course, _)| {
        course.technique != Technique::Boost
            || tuning.dash_enabled
            || tuning.air_jumps > 0
            || tuning.wall_kick_enabled
    });
    courses
}

/// What the hook holds when it is aimed from `feet` at `lip`, if that is near the lip.
fn anchor(probe: &mut Probe, feet: Vec3, lip: Vec3) -> Option<Vec3> {
    let eye = feet + probe.tuning.up.by(probe.tuning.eye_height(false));
    let hit = probe.ray(eye, (lip - eye) * 1.05)?;
    (hit.point.distance(lip) < 2.0 * SPACING && probe.world.is_hookable(hit.body))
        .then_some(hit.point)
}

/// Where to meet each wall that runs along a gap.
fn walls_beside(probe: &mut Probe, edge: Vec3, way: Vec3, span: f32) -> Vec<Guide> {
    let (tuning, up) = (probe.tuning, probe.tuning.up);
    let sides = [-1.0, 1.0].map(|side| up.right_of(way) * side * WALL_RANGE);
    let mut beside = |side: Vec3, metres: f32| {
        probe.ray(edge + way * metres + up.by(tuning.standing_height), side)
    };
    let walls = sides.into_iter().filter(|_| tuning.wall_run_enabled).filter_map(|side| {
        let aside = (beside(side, 0.5 * span)?.point - edge).dot(side) / WALL_RANGE;
        let lead = WALL_LEAD.max(1.2 * aside);
        let wall = beside(side, lead).or_else(|| beside(side, lead + WALL_LEAD / 2.0))?;
        Some((wall.point + wall.normal * 0.5 * tuning.radius).into())
    });
    walls.collect()
}
