//! Doors, lifts and ferries.

use glam::Vec3;
use traversal_nav::agent::News;

use crate::game::Game;
use crate::yard::{SWEEP, Yard};

fn two_rooms(degrees: f32) -> (Yard, [Vec3; 2]) {
    let mut yard = Yard::turned(degrees);
    yard.block(-5.0..5.0, -1.0..0.0, -7.0..7.0);
    yard.doorway(-0.2..0.2, 1.4);
    yard.part(yard.shape(-0.7..0.7, 0.0..2.3, -0.05..0.05), &[[1.4, 0.0, 0.0]]);
    let ends = [yard.at(1.0, 0.0, -5.0), yard.at(-2.0, 0.0, 5.0)];
    (yard, ends)
}

/// A lift that lies on the ground, and serves storeys at 5 and 10 m.
fn shaft(degrees: f32) -> (Yard, [Vec3; 3]) {
    let mut yard = Yard::turned(degrees);
    yard.block(-5.0..5.0, -1.0..0.0, -9.0..9.0);
    for height in [5.0, 10.0] {
        yard.block(-5.0..5.0, height - 0.5..height, 1.55..9.0);
    }
    yard.part(yard.shape(-1.5..1.5, 0.0..0.2, -1.5..1.5), &[[0.0, 4.8, 0.0], [0.0, 9.8, 0.0]]);
    let storeys = [yard.at(0.0, 0.0, -7.0), yard.at(0.0, 5.0, 7.0), yard.at(0.0, 10.0, 7.0)];
    (yard, storeys)
}

#[test]
fn a_door_is_asked_for_once_and_is_no_way_while_it_is_locked() {
    for (degrees, rate) in SWEEP {
        let (yard, [start, goal]) = two_rooms(degrees);
        let mut game = Game::new(&yard, rate);
        game.machines[0].mechanism.borrow_mut().is_locked = true;
        game.add(start, false).go_to(goal);
        game.wait(5.0);
        assert!(!game.map.can_reach(start, goal) && game.machines[0].asked.is_empty());
        assert_eq!(game.npcs[0].heard, [News::Unreachable]);
        game.machines[0].mechanism.borrow_mut().is_locked = false;
        game.all_arrive(8.0, degrees);
        assert_eq!(game.machines[0].asked, [1]);
        game.machines[0].mechanism.borrow_mut().is_locked = true;
        assert!(game.map.can_reach(goal, start), "it is locked open");
    }
}

#[test]
fn a_door_that_does_not_open_is_told_of() {
    let (yard, [start, goal]) = two_rooms(0.0);
    let mut game = Game::new(&yard, 60.0);
    game.machines[0].obeys = false;
    game.add(start, false).go_to(goal);
    game.wait(20.0);
    assert_eq!(game.npcs[0].heard, [News::Stuck]);
    game.machines[0].obeys = true;
    game.all_arrive(8.0, ());
}

#[test]
fn a_player_can_vault_a_low_gate_that_is_locked() {
    for (degrees, rate) in SWEEP {
        let (mut yard, [start, goal]) = two_rooms(degrees);
        yard.parts.clear();
        yard.blocks.pop();
        yard.part(yard.shape(-0.7..0.7, 0.0..1.1, -0.05..0.05), &[[1.4, 0.0, 0.0]]);
        let mut game = Game::new(&yard, rate);
        game.machines[0].mechanism.borrow_mut().is_locked = true;
        assert!(game.map.can_reach(start, goal), "{degrees}°");
        game.add(start, false).go_to(goal);
        game.all_arrive(10.0, degrees);
    }
}

#[test]
fn a_lift_is_called_or_caught_between_any_two_storeys() {
    for (degrees, rate) in SWEEP {
        let (yard, storeys) = shaft(degrees);
        let map = yard.map();
        for rest in [None, Some(1.5), Some(4.0)] {
            let mut game = Game::on(&yard, map.clone(), rate);
            game.machines[0].rest = rest;
            game.add(storeys[2], false).filter.max_fall = 3.0;
            for storey in [0, 1, 2, 1, 0, 2] {
                game.npcs[0].go_to(storeys[storey]);
                game.all_arrive(50.0, (degrees, rest, storey));
                assert!(
                    game.npcs[0].heard.is_empty() && !game.npcs[0].was_crushed,
                    "{degrees}° {rest:?} {storey}: {:?}",
                    game.npcs[0].heard
                );
            }
            assert!(
                rest.is_some() || game.machines[0].asked == [2, 0, 1, 2, 1, 0, 2],
                "{:?}",
                game.machines[0].asked
            );
        }
    }
}

#[test]
fn a_rider_that_gets_a_new_target_midway_gets_off_at_the_right_storey() {
    for (degrees, rate) in SWEEP {
        let (yard, storeys) = shaft(degrees);
        let map = yard.map();
        for (height, storey) in [(1.0, 0), (3.0, 1), (7.0, 0), (9.0, 1)] {
            let mut game = Game::on(&yard, map.clone(), rate);
            game.add(storeys[0], false).go_to(storeys[2]);
            game.npcs[0].filter.max_fall = 2.0;
            assert!(game.until(20.0, |game| game.npcs[0].body.feet.y > height));
            game.npcs[0].go_to(storeys[storey]);
            game.all_arrive(20.0, (degrees, height));
        }
    }
}

#[test]
fn solid_agents_share_a_lift_in_both_directions() {
    for (degrees, rate) in SWEEP {
        let (yard, storeys) = shaft(degrees);
        let mut game = Game::new(&yard, rate);
        for (from, to, right) in [(0, 2, -3.0), (0, 1, 0.0), (2, 0, 3.0), (1, 0, -1.5), (0, 2, 1.5)]
        {
            let npc = game.add(storeys[from] + yard.at(right, 0.0, 0.0), true);
            npc.filter.max_fall = 3.0;
            npc.go_to(storeys[to] + yard.at(right, 0.0, 0.0));
        }
        game.all_arrive(70.0, degrees);
    }
}

#[test]
fn a_ferry_that_runs_by_itself_is_caught_whenever_the_agent_comes() {
    for (degrees, rate) in SWEEP {
        let mut yard = Yard::turned(degrees);
        yard.island(-8.0..-1.5, 0.0);
        yard.island(21.5..28.0, 0.0);
        yard.part(yard.shape(-1.4..1.4, -0.4..0.0, -1.4..1.4), &[[0.0, 0.0, 20.0]]);
        let map = yard.map();
        for delay in
            (0..12).map(|step| step as f32 * 0.15).chain([5.0, 18.5, 19.5, 20.0, 20.5, 21.0])
        {
            let mut game = Game::on(&yard, map.clone(), rate);
            game.machines[0].rest = Some(2.0);
            game.wait(delay);
            game.add(yard.at(0.0, 0.0, -4.0), false).go_to(yard.at(0.0, 0.0, 26.0));
            game.all_arrive(45.0, (degrees, delay));
        }
    }
}
