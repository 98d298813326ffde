//! The shape of a route.

use glam::Vec3;
use traversal_core::task::finish;
use traversal_nav::query::{Filter, Map, Route, Start};

use crate::yard::Yard;

fn route(map: &Map, feet: Vec3, target: Vec3, filter: &Filter) -> Route {
    finish(map.route(Start { feet, is_perched: false }, target, filter)).unwrap()
}

fn samples(route: &Route) -> impl Iterator<Item = Vec3> {
    route
        .stops
        .array_windows()
        .flat_map(|[a, b]| (0..50).map(|step| a.point.lerp(b.point, step as f32 / 50.0)))
}

#[test]
fn a_route_over_open_ground_is_one_straight_line() {
    let mut yard = Yard::turned(0.0);
    yard.block(-30.0..30.0, -1.0..0.0, -30.0..30.0);
    let map = yard.map();
    for degrees in (0..360).step_by(7) {
        let target = Yard::turned(degrees as f32).at(0.0, 0.0, 27.0);
        assert_eq!(
            route(&map, -target * 0.9, target, &Filter::default()).stops.len(),
            2,
            "{degrees}°"
        );
    }
}

#[test]
fn a_route_keeps_a_radius_from_corners_and_edges_and_is_little_longer_for_it() {
    for degrees in (0..90).step_by(9) {
        for is_a_hole in [false, true] {
            let mut yard = Yard::turned(degrees as f32);
            yard.tuning.jump_enabled = false;
            yard.block(-10.0..10.0, -1.0..0.0, -10.0..-3.0);
            yard.block(-10.0..10.0, -1.0..0.0, 3.0..10.0);
            yard.block(3.0..10.0, -1.0..0.0, -3.0..3.0);
            yard.block(-10.0..3.0, -9.0..if is_a_hole { -8.0 } else { 8.0 }, -3.0..3.0);
            let route = route(
                &yard.map(),
                yard.at(-5.0, 0.0, -7.0),
                yard.at(-5.0, 0.0, 7.0),
                &Filter::default(),
            );
            let gap = |point: Vec3| {
                let (right, ahead) =
                    (point.dot(yard.at(1.0, 0.0, 0.0)), point.dot(yard.at(0.0, 0.0, 1.0)));
                (right - 3.0).max(0.0).hypot((ahead.abs() - 3.0).max(0.0))
            };
            let least = samples(&route).map(gap).fold(f32::MAX, f32::min);
            let length: f32 =
                route.stops.array_windows().map(|[a, b]| a.point.distance(b.point)).sum();
            assert!(
                least >= yard.tuning.radius && length < 1.15 * (6.0 + 2.0 * 8f32.hypot(4.0)),
                "{degrees}° {is_a_hole}: {least} m clear, {length} m long"
            );
        }
    }
}

#[test]
fn a_fall_is_taken_just_when_it_is_within_the_limit() {
    for height in [2.4, 3.5, 5.2, 7.7, 13.0] {
        let mut yard = Yard::turned(20.0);
        yard.island(-3.0..3.0, height);
        yard.island(3.0..12.0, 0.0);
        let map = yard.map();
        for spare in [-0.15, 0.15] {
            let filter = Filter { max_fall: height + spare, ..Filter::default() };
            assert_eq!(
                route(&map, yard.at(0.0, height, 0.0), yard.at(0.0, 0.0, 9.0), &filter).is_whole,
                spare > 0.0,
                "{height} m"
            );
        }
    }
}
