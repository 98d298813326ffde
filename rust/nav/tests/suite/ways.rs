//! A survey finds what a player would, and an agent takes it.

use glam::Vec3;
use traversal_core::Tuning;
use traversal_core::level::rails::RailKind;
use traversal_nav::agent::News;
use traversal_nav::query::Map;
use traversal_nav::replica::Bounds;
use traversal_nav::way::Needs;

use crate::game::Game;
use crate::yard::{SWEEP, Yard};

fn kinds(map: &Map, from: Vec3, to: Vec3) -> Vec<String> {
    map.legs(from, to).into_iter().flatten().map(|leg| leg.kind).collect()
}

/// `build` gets a size from -1 to 1, and gives the start and the goal. The body has to pass through `states`.
fn sweep(states: &[&str], build: impl Fn(&mut Yard, f32) -> [Vec3; 2]) {
    for ((degrees, rate), size) in SWEEP.into_iter().zip([-1.0, 0.0, 1.0]) {
        let mut yard = Yard::turned(degrees);
        let [start, goal] = build(&mut yard, size);
        let mut game = Game::new(&yard, rate);
        assert!(game.map.can_reach(start, goal), "{degrees}°");
        game.add(start, false).go_to(goal);
        game.all_arrive(30.0, degrees);
        let npc = &game.npcs[0];
        assert!(
            states.iter().all(|it| npc.states.contains(it)) && npc.heard.is_empty(),
            "{degrees}°: {:?} {:?}",
            npc.states,
            npc.heard
        );
    }
}

fn across(yard: &mut Yard, gap: f32, height: f32) -> [Vec3; 2] {
    yard.island(-6.0..4.0, 0.0);
    yard.island(4.0 + gap..10.0 + gap, height);
    [yard.at(0.0, 0.0, -2.0), yard.at(0.5, height, 8.0 + gap)]
}

#[test]
fn a_hop_over_shallow_ground_is_found_with_mantling_on_or_off() {
    for mantle_enabled in [false, true] {
        for (index, (degrees, _)) in SWEEP.into_iter().cycle().take(9).enumerate() {
            let (depth, gap) = (1.0 + 0.75 * (index / 3) as f32, 1.0 + 0.15 * index as f32);
            let mut yard = Yard::turned(degrees);
            yard.tuning = Tuning { mantle_enabled, vault_enabled: false, ..yard.tuning };
            let [start, goal] = across(&mut yard, gap, 0.0);
            yard.block(-8.0..8.0, -5.0..-depth, -8.0..14.0);
            assert_eq!(
                kinds(&yard.map(), start, goal),
                ["walk", "jump", "walk"],
                "{degrees}°, {depth} m deep, {gap} m wide"
            );
        }
    }
}

#[test]
fn a_sprint_a_jump_and_a_dash_cross_a_wide_gap() {
    sweep(&["dash"], |yard, size| {
        yard.tuning.dash_enabled = true;
        let ends = across(yard, 11.0 + size, 0.0);
        yard.block(-3.0..3.0, -5.0..-0.5, 15.0 + size..16.0 + size);
        ends
    });
}

#[test]
fn the_widest_gaps_are_for_players_and_not_for_agents() {
    for (degrees, rate) in SWEEP {
        let mut experts = 0;
        for gap in (0..12).map(|step| 4.5 + 0.25 * step as f32) {
            let mut yard = Yard::turned(degrees);
            yard.tuning = Tuning {
                mantle_enabled: false,
                vault_enabled: false,
                crawl_enabled: false,
                ..yard.tuning
            };
            let [start, goal] = across(&mut yard, gap, 0.0);
            let mut game = Game::new(&yard, rate);
            if game.map.legs(start, goal).is_some_and(|legs| legs.iter().any(|leg| leg.is_expert)) {
                experts += 1;
                game.add(start, false).go_to(goal);
                game.wait(5.0);
                assert!(
                    game.npcs[0].heard == [News::Unreachable] && game.npcs[0].body.feet.y > -0.1,
                    "{gap} m"
                );
            }
        }
        assert!((1..8).contains(&experts), "{degrees}°: {experts}");
    }
}

#[test]
fn a_ladder_is_left_at_a_middle_storey() {
    sweep(&["ladder"], |yard, size| {
        let storey = 4.5 + size / 2.0;
        let ends = across(yard, 0.0, storey);
        yard.block(-3.0..3.0, storey + 3.0..storey + 4.0, 4.0..10.0);
        yard.rail(RailKind::Ladder, [[0.0, 0.0, 3.9], [0.0, storey + 4.0, 3.9]]);
        ends
    });
}

#[test]
fn a_plain_ladder_and_a_wall_kick_are_found_beside_stunts() {
    for (states, height) in [(&["ladder"], 6.8), (&["wall_kick"], 4.2)] {
        sweep(states, |yard, size| {
            yard.tuning =
                Tuning { wall_kick_enabled: true, wall_run_enabled: true, ..yard.tuning.clone() };
            yard.block(2.0..2.6, 0.0..0.5, 3.0..3.6);
            if states == &["ladder"] {
                yard.rail(RailKind::Ladder, [[0.0, 0.0, 3.83], [0.0, height, 3.83]]);
            }
            across(yard, 0.0, height + 0.05 * size)
        });
    }
}

#[test]
fn two_ropes_in_a_row_are_swung_across() {
    sweep(&["swing"], |yard, size| {
        for ahead in [7.5, 12.0 + 0.3 * size] {
            yard.rail(RailKind::Rope, [[0.0, 7.0, ahead], [0.0, 0.0, ahead]]);
        }
        yard.block(8.0..9.0, -4.0..8.0, 0.0..1.0);
        across(yard, 11.5 + 0.3 * size, 0.0)
    });
}

#[test]
fn a_ladder_leads_to_a_zipline_with_no_floor_between() {
    sweep(&["ladder", "zipline"], |yard, size| {
        yard.block(-3.0..3.0, 0.0..12.0, -1.0..0.0);
        yard.rail(RailKind::Ladder, [[0.0, 0.0, 0.1], [0.0, 8.0, 0.1]]);
        yard.rail(RailKind::Zipline, [[0.0, 7.5 + size / 2.0, 1.5], [0.0, 2.4, 26.0]]);
        yard.island(28.0..34.0, 0.0);
        [yard.at(0.0, 0.0, 2.0), across(yard, 18.0, 0.0)[1]]
    });
}

#[test]
fn no_agent_takes_a_zipline_that_would_throw_it_off_the_far_side() {
    for (degrees, rate) in SWEEP {
        for depth in [2.0, 4.0, 6.0, 9.0] {
            let mut yard = Yard::turned(degrees);
            yard.island(-4.0..2.0, 6.0);
            yard.island(24.0..24.0 + depth, 0.0);
            yard.rail(RailKind::Zipline, [[0.0, 8.4, 1.5], [0.0, 2.4, 25.5]]);
            let (mut game, [start, goal]) =
                (Game::new(&yard, rate), [yard.at(0.0, 6.0, -2.0), yard.at(0.0, 0.0, 25.0)]);
            game.add(start, false).go_to(goal);
            game.wait(12.0);
            let npc = &game.npcs[0];
            assert!(
                npc.has_arrived() || (depth < 9.0 && npc.heard == [News::Unreachable]),
                "{degrees}° {depth} m: {:?}",
                game.lost()
            );
        }
    }
}

#[test]
fn a_leap_joins_two_ledges() {
    sweep(&["hang"], |yard, size| {
        yard.tuning = Tuning { ledge_leap_enabled: true, ..yard.tuning.clone() };
        let ends = across(yard, 0.0, 7.0);
        for height in [2.6, 4.1 + 0.1 * size, 5.6, 7.0] {
            yard.rail(RailKind::Ledge, [[-1.0, height, 4.0], [1.0, height, 4.0]]);
        }
        ends
    });
}

#[test]
fn an_agent_that_may_not_use_a_move_gets_the_route_of_a_body_without_it() {
    for (degrees, rate) in SWEEP {
        let mut yard = Yard::turned(degrees);
        yard.tuning.grapple_enabled = true;
        let [start, goal] = across(&mut yard, 0.0, 1.7);
        yard.block(0.0..2.0, 0.0..0.85, 1.5..3.2);
        let map = yard.map();
        for (forbidden, state) in
            [(Needs::CLIMB | Needs::GRAPPLE, "air"), (Needs::JUMP | Needs::GRAPPLE, "mantle")]
        {
            let mut game = Game::on(&yard, map.clone(), rate);
            let npc = game.add(start, false);
            npc.filter.layers &= !forbidden.bits();
            npc.go_to(goal);
            game.all_arrive(15.0, (degrees, forbidden));
            let states = &game.npcs[0].states;
            assert!(
                states.contains(state) && (state != "air" || states.len() == 2),
                "{degrees}° without {forbidden:?}: {states:?}"
            );
        }
    }
}

#[test]
fn an_agent_that_may_not_climb_takes_the_hook_up_a_wall_that_others_jump_at() {
    for (degrees, rate) in SWEEP {
        let mut yard = Yard::turned(degrees);
        yard.tuning.grapple_enabled = true;
        let [start, goal] = across(&mut yard, 0.0, 3.0);
        let mut game = Game::new(&yard, rate);
        let npc = game.add(start, false);
        npc.filter.layers &= !Needs::CLIMB.bits();
        npc.go_to(goal);
        game.all_arrive(15.0, degrees);
        assert!(game.npcs[0].states.contains("grapple"), "{degrees}°");
    }
}

#[test]
fn a_part_surveyed_again_loses_a_zipline_that_a_new_wall_blocks() {
    for (degrees, _) in SWEEP {
        let mut yard = Yard::turned(degrees);
        yard.rail(RailKind::Zipline, [[0.0, 2.4, 3.0], [0.0, 0.6, 42.0]]);
        let [start, goal] = across(&mut yard, 35.0, -2.0);
        let (mut order, before) = (yard.order(), yard.survey());
        assert!(Map::of(before.chart.clone()).can_reach(start, goal));
        yard.block(-3.0..3.0, -2.0..12.0, 20.0..21.0);
        let wall = yard.blocks.last().unwrap();
        order.earlier = Some((before.into(), Bounds::of_box(wall.pose, 2.0 * wall.half_size)));
        assert!(!Map::of(yard.carry_out(order, 0).chart).can_reach(start, goal), "{degrees}°");
    }
}
