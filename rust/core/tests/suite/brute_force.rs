//! A slow search that proves a ledge climbable by trying every shift, rise and advance on a grid.

use glam::Vec3;
use rapier3d::prelude::Ray;

use crate::level::Level;

/// The proof is for a capsule this much fatter, so that the real search is not judged on millimetres.
const SPARE: f32 = 0.04;
const GRID: f32 = 0.05;

/// The route of a proof.
pub fn climb(level: &Level) -> Option<[Vec3; 4]> {
    let start = Vec3::Y * (SPARE + 0.01);
    let clear = |from, to| level.is_clear_between(from, to, true, SPARE);
    for ahead in grid(0.3, level.tuning.climb_reach - GRID) {
        for edge in floors(level, 0.0, ahead).into_iter().filter(|&top| is_ledge(level, top)) {
            for (right, lift) in
                grid(-0.2, 0.2).flat_map(|right| grid(0.05, 0.35).map(move |lift| (right, lift)))
            {
                let end = edge + Vec3::new(right, lift, -0.45);
                let has_floor = floors(level, right, -end.z)
                    .iter()
                    .any(|floor| (0.0..0.35).contains(&(end.y - floor.y)));
                if !has_floor || !level.is_clear(end, true, SPARE) {
                    continue;
                }
                for shaft in grid(-0.2, ahead) {
                    let route = [
                        start,
                        Vec3::new(right, start.y, -shaft),
                        Vec3::new(right, end.y, -shaft),
                        end,
                    ];
                    if route.windows(2).rev().all(|leg| clear(leg[0], leg[1])) {
                        return Some(route);
                    }
                }
            }
        }
    }
    None
}

/// Within reach, with a drop in front of it and floor behind it.
fn is_ledge(level: &Level, top: Vec3) -> bool {
    let has_floor = |right: f32, further: f32, below: f32, above: f32| {
        floors(level, right, further - top.z)
            .iter()
            .any(|floor| (-below..above).contains(&(floor.y - top.y)))
    };
    let deep = |right| {
        grid(0.1, 0.6).all(|further| has_floor(right, further, 0.6 * further, 0.6 * further))
    };
    (0.55..level.tuning.climb_max_height - GRID).contains(&top.y)
        && grid(-0.2, -GRID).all(|further| !has_floor(0.0, further, 0.55, 0.3))
        && deep(0.0)
}

/// Every surface in a column that is flat enough to stand on and not inside another solid.
fn floors(level: &Level, right: f32, ahead: f32) -> Vec<Vec3> {
    let ray = Ray::new(Vec3::new(right, 20.0, -ahead), Vec3::NEG_Y);
    let colliders = || level.physics.all_colliders().map(|(_, collider)| collider);
    let hits = colliders().filter_map(|collider| {
        collider.shape().cast_ray_and_get_normal(collider.position(), &ray, 30.0, true)
    });
    hits.filter(|hit| hit.normal.y > 0.85)
        .map(|hit| ray.point_at(hit.time_of_impact))
        .filter(|&top| {
            colliders().all(|collider| {
                !collider.shape().contains_point(collider.position(), top + Vec3::Y * 0.01)
            })
        })
        .collect()
}

fn grid(from: f32, to: f32) -> impl Iterator<Item = f32> + Clone {
    (0..=((to - from) / GRID).round() as i32).map(move |index| from + index as f32 * GRID)
}
