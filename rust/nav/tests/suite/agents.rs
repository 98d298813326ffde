//! Agents that are interrupted, blocked or crowded.

use glam::Vec3;
use traversal_core::level::rails::RailKind;
use traversal_nav::agent::News;

use crate::game::Game;
use crate::yard::{SWEEP, Yard};

fn tower(degrees: f32) -> Yard {
    let mut yard = Yard::turned(degrees);
    yard.block(-7.0..7.0, -1.0..0.0, -9.0..12.0);
    yard.block(-7.0..7.0, 0.0..6.0, 2.0..12.0);
    yard.rail(RailKind::Ladder, [[0.0, 0.0, 1.9], [0.0, 6.0, 1.9]]);
    yard
}

#[test]
fn one_that_is_stopped_anywhere_on_a_ladder_goes_on_either_way() {
    for (degrees, rate) in SWEEP {
        let yard = tower(degrees);
        let (map, [below, above]) = (yard.map(), [yard.at(2.0, 0.0, -3.0), yard.at(0.0, 6.0, 6.0)]);
        for (height, target) in
            [0.5, 2.0, 3.5].into_iter().flat_map(|it| [(it, below), (it, above)])
        {
            let mut game = Game::on(&yard, map.clone(), rate);
            game.add(Vec3::ZERO, false).go_to(above);
            assert!(game.until(10.0, |game| game.npcs[0].body.feet.y > height));
            game.npcs[0].agent.stop();
            game.wait(0.5);
            game.npcs[0].go_to(target);
            game.all_arrive(6.0, (degrees, height));
        }
    }
}

#[test]
fn one_whose_only_way_is_blocked_says_so_tries_seldom_and_goes_on_when_it_is_clear() {
    for (degrees, rate) in SWEEP {
        let mut yard = Yard::turned(degrees);
        yard.island(-3.0..4.0, 0.0);
        yard.block(-0.7..0.7, 0.0..2.0, 4.0..9.0);
        yard.doorway(4.0..5.0, 1.4);
        yard.blocks.pop();
        let mut game = Game::new(&yard, rate);
        let wall = game
            .physics
            .insert_collider(yard.shape(-2.0..2.0, 2.0..6.0, 4.0..4.5).collider(), None);
        game.add(Vec3::ZERO, false).go_to(yard.at(0.0, 2.0, 7.0));
        game.wait(40.0);
        let heard = &game.npcs[0].heard;
        let failures = heard.iter().filter(|it| matches!(it, News::WayFailed(_))).count();
        assert!(
            heard.contains(&News::Unreachable) && (3..=12).contains(&failures),
            "{degrees}°: {heard:?}"
        );
        game.physics.remove_collider(wall);
        game.all_arrive(70.0, degrees);
    }
}

#[test]
fn a_crowd_takes_turns_up_and_down_a_ladder() {
    for (degrees, rate) in SWEEP {
        let yard = tower(degrees);
        let mut game = Game::new(&yard, rate);
        for index in 0..10 {
            let right = (index / 2) as f32 * 2.0 - 4.0;
            let [from, to] = match index % 2 {
                0 => [yard.at(right, 0.0, -2.0), yard.at(right, 6.0, 10.0)],
                _ => [yard.at(right, 6.0, 5.0), yard.at(right, 0.0, -7.0)],
            };
            let npc = game.add(from, true);
            npc.filter.max_fall = 2.0;
            npc.go_to(to);
        }
        game.all_arrive(75.0, degrees);
    }
}

#[test]
fn crowds_pass_each_other_in_a_doorway_a_corridor_and_on_a_bridge() {
    for (degrees, rate) in SWEEP.into_iter().chain([(45.0, 30.0)]) {
        for (length, width, has_walls) in [
            (0.3, 1.0, true),
            (0.3, 1.5, true),
            (6.0, 1.2, true),
            (8.0, 1.2, false),
            (8.0, 2.0, false),
            (8.0, 2.6, false),
            (6.0, 2.0, true),
            (6.0, 2.6, true),
            (0.3, 2.0, true),
        ] {
            let mut yard = Yard::turned(degrees);
            yard.block(-5.0..5.0, -1.0..0.0, -8.0..0.0);
            yard.block(-5.0..5.0, -1.0..0.0, length..length + 8.0);
            yard.block(-width / 2.0..width / 2.0, -1.0..0.0, 0.0..length);
            if has_walls {
                yard.doorway(0.0..length, width);
            }
            let mut game = Game::new(&yard, rate);
            for right in [-3.0, -1.0, 1.0, 3.0] {
                game.add(yard.at(right, 0.0, -3.0), true).go_to(yard.at(right, 0.0, length + 6.5));
                game.add(yard.at(right, 0.0, length + 3.0), true).go_to(yard.at(right, 0.0, -6.5));
            }
            game.all_arrive(45.0, (degrees, length, width));
        }
    }
}

#[test]
fn one_that_falls_out_of_the_level_says_so_once() {
    let yard = tower(0.0);
    let mut game = Game::new(&yard, 30.0);
    game.add(yard.at(12.0, 0.0, 0.0), false).go_to(Vec3::ZERO);
    game.wait(30.0);
    assert_eq!(game.npcs[0].heard, [News::Stuck]);
}
