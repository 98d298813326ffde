//! Pairs of cells that a way might join. From each brink it looks outward, and each floor that it
//! passes over or under is one to go to, and one to come from.

use std::collections::{BTreeMap, HashSet};

use glam::Vec2;

use super::floors::{CellId, Floors};
use super::grid::{SIDES, SPACING};
use super::patches::{PatchId, Patches};
use traversal_core::Tuning;

/// Radians from straight out at which it looks.
const ANGLES: [f32; 5] = [0.0, 0.39, -0.39, 0.785, -0.785];

/// Metres: the deepest drop that is tried, and the longest jump or pull.
const MAX_DROP: f32 = 40.0;
const MAX_SPAN: f32 = 20.0;

/// Metres across which a way counts as a step, and down which as gentle.
const STEP: f32 = 1.6;
const GENTLE: f32 = 2.5;

/// How many prospects are kept between two patches, and the metres between their starts.
const KEPT: usize = 3;
const APART: f32 = 0.9;

/// What a way is likely to take. Easy ones are tried first, and make many hard ones needless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Effort {
    Step,
    Hop,
    Plunge,
    Leap,
    /// A dash, an air jump, a wall or a cliff.
    Feat,
    Hook,
}

#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    pub from: CellId,
    pub to: CellId,
    /// Lower is likelier to work.
    pub score: f32,
}

/// By their effort, and the patches that they start and end on.
pub type Prospects = BTreeMap<(Effort, PatchId, PatchId), Vec<Prospect>>;

/// Metres that a sprinting jump covers before it is `rise` above its take-off, on its way down.
fn range(tuning: &Tuning, rise: f32, speed: f32) -> Option<f32> {
    let scale = tuning.gravity_scale.max(0.05);
    let jump = if tuning.jump_enabled { tuning.jump_rise(scale) } else { 0.0 };
    let catch = if tuning.catch_enabled || rise < tuning.climb_max_height {
        tuning.climb_max_height
    } else {
        0.0
    };
    let time_to = |drop: f32| {
        (2.0 * jump / (tuning.gravity() * scale)).sqrt()
            + (2.0 * drop / (tuning.fall_gravity() * scale)).sqrt()
    };
    let drop = jump + catch - rise;
    (drop > -SPACING / 2.0).then(|| speed * time_to(drop.max(0.0)) + tuning.climb_reach + SPACING)
}

fn effort(tuning: &Tuning, span: f32, rise: f32) -> Option<Effort> {
    let sprint = if tuning.sprint_enabled { tuning.sprint_speed } else { tuning.walk_speed };
    let covers = |speed, help: f32, lift: f32| {
        range(tuning, rise - lift, speed).is_some_and(|range| span < range + help)
    };
    let air_jumps = tuning.air_jumps as f32;
    let help = f32::from(tuning.dash_enabled) * tuning.dash_distance
        + (air_jumps * 2.0 * tuning.jump_time_to_apex
            + f32::from(tuning.wall_run_enabled) * tuning.wall_run_duration)
            * sprint;
    let lift = air_jumps * tuning.jump_height
        + f32::from(tuning.wall_kick_enabled) * tuning.wall_kick_height;
    let scales_walls = tuning.surface_climb_enabled || tuning.wall_jump_enabled;
    match () {
        _ if rise < -MAX_DROP => None,
        _ if covers(0.5 * tuning.walk_speed, 0.0, 0.0) && rise < -GENTLE => Some(Effort::Plunge),
        _ if covers(0.0, STEP - tuning.climb_reach - SPACING, 0.0) => Some(Effort::Step),
        _ if covers(0.5 * tuning.walk_speed, 0.0, 0.0) => Some(Effort::Hop),
        _ if covers(sprint, 0.0, 0.0) => Some(Effort::Leap),
        _ if covers(sprint, help, lift) || (scales_walls && span < STEP) => Some(Effort::Feat),
        _ => (tuning.grapple_enabled && span.hypot(rise) < tuning.grapple_range)
            .then_some(Effort::Hook),
    }
}

/// Adds those of one cell, if it is at a brink.
pub fn add(
    prospects: &mut Prospects,
    floors: &Floors,
    patches: &Patches,
    tuning: &Tuning,
    rim: CellId,
) {
    let cell = &floors[rim];
    if floors[rim].is_buried {
        return;
    }
    for (side, angle) in (0..4)
        .filter(|side| cell.next[*side].is_none())
        .flat_map(|side| ANGLES.map(|it| (side, it)))
    {
        let way = Vec2::from_angle(angle).rotate(SIDES[side].as_vec2());
        let mut met = HashSet::from([patches.id_of(rim)]);
        // Stop at the first floor of about this height. Ways beyond it start from that floor's own edge.
        for step in 1..=(MAX_SPAN / SPACING) as i32 {
            let column = (cell.column.as_vec2() + 0.5 + way * step as f32).floor().as_ivec2();
            let mut is_over = false;
            for other in floors.in_column(column).filter(|other| !floors[*other].is_buried) {
                let apart = floors[other].feet - cell.feet;
                let (span, rise) = (tuning.up.flat(apart).length(), tuning.up.of(apart));
                is_over |= rise.abs() < GENTLE;
                // A floor that is right under the edge is no place to drop to, or to climb from.
                if (rise < -tuning.radius && span < 2.0 * tuning.radius)
                    || !met.insert(patches.id_of(other))
                {
                    continue;
                }
                for (from, to, rise) in [(rim, other, rise), (other, rim, -rise)] {
                    let is_from_a_brink = floors[from].next.contains(&None) || rise > 0.0;
                    let Some(effort) = effort(tuning, span, rise).filter(|_| is_from_a_brink)
                    else {
                        continue;
                    };
                    let kept = prospects
                        .entry((effort, patches.id_of(from), patches.id_of(to)))
                        .or_default();
                    let corners = [from, to].map(|id| {
                        floors[id].next.iter().filter(|it| it.is_none()).count().saturating_sub(1)
                    });
                    let score = span
                        + 0.6 * angle.abs()
                        + 0.3 * (corners[0] + corners[1]) as f32
                        + (floors[from].feet.distance(patches.with(from).middle)) * 0.05;
                    keep(kept, floors, Prospect { from, to, score });
                }
            }
            if is_over && step > 1 {
                break;
            }
        }
    }
}

fn keep(kept: &mut Vec<Prospect>, floors: &Floors, new: Prospect) {
    let is_like =
        |other: &Prospect| floors[other.from].feet.distance(floors[new.from].feet) < APART;
    if kept.iter().any(|other| is_like(other) && other.score <= new.score) {
        return;
    }
    kept.retain(|other| !is_like(other));
    kept.insert(kept.partition_point(|other| other.score <= new.score), new);
    kept.truncate(KEPT);
}
