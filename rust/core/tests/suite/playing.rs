//! How a move is timed, and how it ends when the level changes under it.

use glam::Vec3;
use traversal_core::{Curve, Event, Motor, Reason, StateName};

use crate::level::{Level, TICK, WIDE, assert_near, block, wall};

fn ledge(height: f32) -> Level {
    Level::new(&[wall(height, 0.6..4.0)])
}

fn midway() -> Level {
    let mut level = ledge(2.0);
    level.start();
    (0..15).for_each(|_| level.tick(TICK));
    level
}

#[test]
fn a_move_takes_its_duration_at_every_tick_rate() {
    for rate in [30.0, 60.0, 144.0] {
        for blocks in [[wall(1.4, 0.6..4.0)], [wall(2.0, 0.6..0.64)]] {
            let mut level = Level::new(&blocks);
            let plan = level.start();
            let ticks = level.play(1.0 / rate).len() - 1;
            assert_near(ticks as f32 / rate, plan.duration(), 1.01 / rate);
            assert_eq!(level.memory.state(), StateName("ground"));
        }
    }
}

#[test]
fn duration_grows_with_height_and_in_the_air() {
    let durations =
        [0.5, 0.8, 1.2, 1.5, 1.8, 2.2].map(|height| ledge(height).find().unwrap().duration());
    assert!(durations.is_sorted_by(|a, b| a < b), "{durations:?}");
    let mut level = ledge(2.5);
    level.body.feet.y += 1.0;
    level.tick(TICK);
    assert!(level.find().unwrap().duration() > 1.15 * durations[3]);
}

#[test]
fn a_climb_from_rest_eases_in_and_out_and_rises_before_it_advances() {
    let mut level = ledge(1.5);
    let plan = level.start();
    let trail = level.play(TICK);
    let steps: Vec<f32> = trail.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
    assert!(steps[0] < 0.015 && steps[steps.len() - 1] < 0.015, "{steps:?}");
    assert!(steps.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02), "{steps:?}");
    let share = trail[trail.len() / 2] / plan.landing();
    assert!(share.y > 0.7 && share.z < 0.35, "{share}");
}

#[test]
fn curves_change_the_timing_and_cannot_leave_the_route() {
    let halfway = |curve: fn(f32) -> f32| {
        let mut level = ledge(1.5);
        level.tuning.climb_rise_curve = Curve::from_fn(curve).unwrap();
        level.start();
        let trail = level.play(TICK);
        assert!(trail.iter().all(|&feet| level.is_clear(feet, false, -0.003)));
        assert!(trail.windows(2).all(|pair| pair[0].distance(pair[1]) < 20.0 * TICK));
        assert_eq!(level.events.last(), Some(&Event::TraversalFinished));
        trail[trail.len() / 2].y
    };
    assert!(halfway(|time| time.powi(4)) < 0.5);
    assert!(halfway(|time| time + 40.0 * (time * 30.0).sin() * time * (1.0 - time)) > 1.4);
    assert_eq!(Curve::from_fn(|_| 0.0), None);
    assert_eq!(Curve::from_fn(|time| (time - 0.5).recip()), None);
}

#[test]
fn a_blocked_route_cancels_in_free_space() {
    let mut level = midway();
    level.add(block(WIDE, 3.4..3.42, -2.0..2.0));
    let trail = level.play(TICK);
    assert_eq!(level.events.last(), Some(&Event::TraversalCancelled(Reason::PathBlocked)));
    assert!(trail.iter().all(|&feet| level.is_clear(feet, false, -0.003)));
}

#[test]
fn one_long_tick_does_not_pass_through_a_new_wall() {
    let mut level = Level::new(&[wall(1.0, 0.6..0.64)]);
    level.start();
    level.add(wall(6.0, 0.6..0.62));
    level.play(2.5);
    assert_eq!(level.events.last(), Some(&Event::TraversalCancelled(Reason::PathBlocked)));
    assert!(level.body.feet.z > -0.3);
}

#[test]
fn a_removed_base_cancels() {
    let mut level = midway();
    level.physics.remove_collider(level.colliders[0]);
    level.physics.step();
    level.tick(TICK);
    assert_eq!(level.events.last(), Some(&Event::TraversalCancelled(Reason::BaseLost)));
}

#[test]
fn a_teleport_cancels_and_is_kept() {
    let mut level = midway();
    level.body.feet = Vec3::new(5.0, 3.0, 2.0);
    level.tick(TICK);
    assert_eq!(level.events.last(), Some(&Event::TraversalCancelled(Reason::Teleported)));
    assert_eq!(level.body.feet, Vec3::new(5.0, 3.0, 2.0));
}

#[test]
fn a_copy_of_the_memory_replays_a_move_exactly() {
    let mut level = midway();
    let saved = (level.memory.clone(), level.body);
    let first = level.play(TICK);
    (level.memory, level.body) = saved;
    assert_eq!(level.play(TICK), first);
}

#[test]
fn a_ledge_that_passes_within_one_tick_is_caught() {
    // A reach of 0.5 m leaves a window of 0.4 m, and the fall covers 0.83 m a tick.
    for start in [0.0, 0.2, 0.4, 0.6] {
        let mut level = Level::new(&[wall(10.0, 0.6..4.0)]);
        (level.tuning.climb_max_height, level.tuning.max_fall_speed) = (0.5, 25.0);
        (level.body.feet.y, level.body.velocity.y) = (12.0 + start, -25.0);
        level.motor().lift_off();
        (level.intent.jump, level.intent.move_direction) = (true, Vec3::NEG_Z * 0.25);
        (0..60).for_each(|_| level.tick(1.0 / 30.0));
        assert_near(level.body.feet.y, 10.0, 0.01);
    }
}

#[test]
fn a_running_move_has_no_jolt_at_either_end() {
    for blocks in [[wall(1.0, 1.2..1.4)], [wall(1.4, 1.2..6.0)]] {
        let mut level = Level::new(&blocks);
        level.body.velocity = Vec3::NEG_Z * 7.0;
        let plan = level.start();
        let trail = level.play(TICK);
        let forward = |pair: &[Vec3]| (pair[0].z - pair[1].z) / TICK;
        assert!(forward(&trail[..2]) > 5.5, "{trail:?}");
        assert_near(forward(&trail[trail.len() - 2..]), plan.exit_velocity.length(), 1.0);
    }
}
