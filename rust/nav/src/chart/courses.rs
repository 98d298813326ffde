//! The courses that are worth a trial between two cells, the simplest first.

use glam::Vec3;

use super::floors::{CellId, Floors, Terrain};
use super::grid::SPACING;
use super::prospects::Effort;
use crate::way::{Course, Guide, Method};
use traversal_core::Tuning;
use traversal_core::level::probe::Probe;

/// Metres of floor that a sprint takes at most, and at least.
const RUN_UP: f32 = 2.5;
const SHORT_RUN_UP: f32 = 0.9;

/// Metres between the rays that feel for an edge.
const FEEL: f32 = 0.125;

/// Metres to each side of a gap in which a wall is looked for, and along it at which it is met.
const WALL_RANGE: f32 = 3.0;
const WALL_LEAD: f32 = 2.0;

/// Metres across the widest chimney that is tried.
const CHIMNEY: f32 = 4.0;

/// A course, with the cells that it starts and ends on.
type Try = (Course, [CellId; 2]);

/// Courses to try in turn, until one works.
pub type Tries = Vec<Try>;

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

/// Two cells that a way might join, as seen from the first.
struct Gap<'a> {
    floors: &'a Floors,
    from: CellId,
    /// Past the far edge, where there is floor to spare.
    to: CellId,
    near: Vec3,
    /// The last floor on the near side.
    edge: Vec3,
    /// Level, toward the far side.
    way: Vec3,
    span: f32,
    rise: f32,
}

pub fn between(
    probe: &mut Probe,
    floors: &Floors,
    effort: Effort,
    from: CellId,
    to: CellId,
) -> Tries {
    let (near, far, up) = (floors[from].feet, floors[to].feet, probe.tuning.up);
    if !has_room(probe, near, far) {
        return Vec::new();
    }
    let ((way, span), rise) = (up.flat(far - near).normalize_and_length(), up.of(far - near));
    let to = along(floors, to, way, if span > 2.0 * SPACING || rise > 0.0 { SPACING } else { 0.0 });
    let edge = if effort == Effort::Step { near } else { brink(probe, near, way) };
    let gap = Gap { floors, from, to, near, edge, way, span, rise };
    match effort {
        Effort::Step | Effort::Plunge | Effort::Hop => gap.easy(probe.tuning, effort),
        Effort::Leap => {
            let tuning = probe.tuning;
            let is_helped = tuning.dash_enabled || tuning.air_jumps > 0 || tuning.wall_kick_enabled;
            let boost = is_helped.then(|| gap.running(Method::Boost));
            [gap.running(Method::Run)].into_iter().chain(boost).collect()
        }
        Effort::Feat if span < RUN_UP => gap.up_a_wall(probe),
        Effort::Feat => gap.far_across(probe),
        Effort::Hook => {
            let anchor = anchor(probe, near, far - up.by(FEEL));
            anchor.map(|anchor| gap.guided(Method::Hook, &[anchor])).into_iter().collect()
        }
    }
}

impl Gap<'_> {
    fn guided(&self, method: Method, points: &[Vec3]) -> Try {
        let course = Course {
            method,
            start: self.near,
            take_off: self.near,
            end: self.floors[self.to].feet,
            guides: points.iter().copied().map(Guide::from).collect(),
            is_crouched: self.floors[self.from].terrain == Terrain::Low,
        };
        (course, [self.from, self.to])
    }

    fn standing(&self, method: Method) -> Try {
        self.guided(method, &[])
    }

    /// With a run-up, if there is floor for one.
    fn running(&self, method: Method) -> Try {
        let (floors, behind) = (self.floors, along(self.floors, self.from, -self.way, RUN_UP));
        let has_run_up = floors[behind].feet.distance(self.near) > SHORT_RUN_UP
            && floors[self.from].terrain == Terrain::Open;
        let (first, course) =
            (if has_run_up { behind } else { self.from }, self.standing(method).0);
        (Course { start: floors[first].feet, take_off: self.edge, ..course }, [first, self.to])
    }

    fn easy(&self, tuning: &Tuning, effort: Effort) -> Tries {
        let (span, rise, mut tries) = (self.span, self.rise, Vec::new());
        if rise < tuning.walkable_rise() && span < 2.0 * SPACING + (-rise).max(0.0).sqrt() * 1.2 {
            let (mut course, cells) = self.standing(Method::Walk);
            course.is_crouched |= self.floors[self.to].terrain == Terrain::Low && rise > -1.0;
            tries.push((course, cells));
        }
        tries.push(self.standing(Method::Jump));
        tries.extend((effort != Effort::Step).then(|| self.running(Method::Run)));
        // A standing jump would fall short of a level gap's far side, and have to catch it.
        if span > RUN_UP && rise.abs() < tuning.jump_height {
            tries.reverse();
        }
        tries
    }

    /// By climbing it, by a kick and air jumps, or from wall to wall.
    fn up_a_wall(&self, probe: &mut Probe) -> Tries {
        let (tuning, mut tries) = (probe.tuning, Vec::new());
        let head = self.near + tuning.up.by(tuning.standing_height);
        let wall = probe.ray(head, self.way * RUN_UP);
        let is_cliff = wall.is_some_and(|wall| {
            tuning.surface_climb_anywhere || probe.world.is_climbing_surface(wall.body)
        });
        if is_cliff && tuning.surface_climb_enabled {
            tries.push(self.standing(Method::Jump));
        }
        let jumps = (1.0 + tuning.air_jumps as f32) * tuning.jump_height;
        let is_in_reach = self.rise < tuning.climb_max_height + tuning.wall_kick_height + jumps;
        if is_in_reach && (tuning.wall_kick_enabled || tuning.air_jumps > 0) {
            let (mut course, cells) = self.running(Method::Boost);
            course.take_off = self.near.move_towards(course.start, 2.0 * SPACING);
            tries.push((course, cells));
        }
        if let Some(wall) = wall.filter(|_| tuning.wall_jump_enabled && self.rise > 0.0)
            && let Some(behind) = probe.ray(wall.point + wall.normal * FEEL, wall.normal * CHIMNEY)
        {
            tries.push(self.guided(Method::Bounce, &[wall.point, behind.point]));
        }
        tries
    }

    /// By a wall-run, or by air jumps and a dash.
    fn far_across(&self, probe: &mut Probe) -> Tries {
        let (tuning, floors) = (probe.tuning, self.floors);
        let by_wall = |guide: Guide| {
            // The run ends on a floor beside the wall.
            let to_wall = tuning.up.flat(guide.point - floors[self.to].feet).reject_from(self.way);
            let to =
                along(floors, self.to, to_wall.normalize_or_zero(), to_wall.length() - SPACING);
            let (course, [from, _]) = self.running(Method::Run);
            (Course { guides: vec![guide], end: floors[to].feet, ..course }, [from, to])
        };
        let boost =
            (tuning.dash_enabled || tuning.air_jumps > 0).then(|| self.running(Method::Boost));
        let walls = walls_beside(probe, self.edge, self.way, self.span);
        walls.into_iter().map(by_wall).chain(boost).collect()
    }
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
