//! A route along a path that an engine has found on its navigation mesh.

use glam::Vec3;
use traversal_core::Tuning;

use super::{Route, Stop};

/// Metres by which a corner is passed on its outside. A survey's mesh goes right up to walls and brinks.
const CORNER_ROOM: f32 = 0.3;

/// The sine of the least turn that makes a corner.
const STRAIGHT: f32 = 0.02;

/// Metres past the end of the mesh that a body walks to a target.
const LAST_STEP: f32 = 0.6;

impl Route {
    /// `None` if there is no path.
    pub fn over_mesh(feet: Vec3, path: Vec<Stop>, target: Vec3, tuning: &Tuning) -> Option<Self> {
        let turn_at = |before: Vec3, at: Vec3, after: Vec3| {
            let [into, out] =
                [at - before, after - at].map(|way| tuning.up.flat(way).normalize_or_zero());
            into - out
        };
        let is_way = |stop: &Stop| stop.crossing.is_some();
        let mut stops = vec![Stop::at(feet, path.first()?.terrain)];
        for (index, stop) in path.iter().enumerate() {
            let (last, next) = (&stops[stops.len() - 1], path.get(index + 1));
            let is_needless = next.is_some_and(|next| {
                let is_near = |other: &Stop| other.point.distance(stop.point) < tuning.radius;
                let is_level = tuning.up.of(stop.point - last.point).abs() < tuning.radius;
                let is_straight =
                    is_level && turn_at(last.point, stop.point, next.point).length() < STRAIGHT;
                let is_plain = !is_way(last) && !is_way(stop) && last.terrain == stop.terrain;
                is_plain && (is_straight || is_near(last) || (is_way(next) && is_near(next)))
            });
            stops.extend((!is_needless).then(|| stop.clone()));
        }
        let points = Vec::from_iter(stops.iter().map(|stop| stop.point));
        for index in 1..stops.len() - 1 {
            if !is_way(&stops[index]) && !is_way(&stops[index - 1]) {
                let turn = turn_at(points[index - 1], points[index], points[index + 1]);
                stops[index].point += turn.normalize_or_zero() * CORNER_ROOM;
            }
        }
        let last = stops.last_mut()?;
        let is_whole = last.point.distance(target) < LAST_STEP;
        // A brink is no place to wait.
        let back = tuning.up.flat(last.point - target).normalize_or_zero() * tuning.radius;
        last.point = if is_whole { target } else { last.point + back };
        Some(Self { stops, is_whole })
    }
}
