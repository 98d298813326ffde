//! In random levels, with crowds and interruptions, each agent arrives or says why not.

use fastrand::Rng;
use glam::Vec3;
use traversal_core::level::rails::RailKind;
use traversal_nav::agent::News;

use crate::game::{Game, Npc};
use crate::yard::Yard;

/// `FUZZ_SEEDS=500 cargo test -p traversal-nav fuzz` tries more.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("FUZZ_SEEDS").map_or(12, |count| count.parse().unwrap())
}

fn between(dice: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * dice.f32()
}

/// A walled yard with crates, towers that have ladders, a beam and a lift. It comes with places to stand.
pub fn random_yard(dice: &mut Rng) -> (Yard, Vec<Vec3>) {
    let (mut yard, mut places) = (Yard::turned(between(dice, 0.0, 360.0)), Vec::new());
    (yard.tuning.dash_enabled, yard.tuning.ledge_hang_enabled) = (dice.bool(), dice.bool());
    yard.block(-14.0..14.0, -1.0..0.0, -14.0..14.0);
    for side in [-14.0..-13.0, 13.0..14.0] {
        yard.block(side.clone(), 0.0..14.0, -14.0..14.0);
        yard.block(-14.0..14.0, 0.0..14.0, side);
    }
    for (right, ahead) in
        [-10.0, -2.0, 6.0].into_iter().flat_map(|x| [-9.0, -1.0, 7.0].map(|z| (x, z)))
    {
        let (width, depth, kind) = (between(dice, 2.0, 5.0), between(dice, 2.0, 4.0), dice.u8(..6));
        let height = if kind < 3 { between(dice, 0.4, 3.0) } else { between(dice, 4.0, 7.0) };
        yard.block(right..right + width, 0.0..height, ahead..ahead + depth);
        match kind {
            3 | 4 => {
                yard.rail(RailKind::Ladder, [0.0, height].map(|up| [right + 1.0, up, ahead - 0.1]))
            }
            5 => yard.part(
                yard.shape(right..right + 2.0, 0.0..0.2, ahead - 2.05..ahead - 0.05),
                &[[0.0, height - 0.2, 0.0]],
            ),
            _ => {}
        }
        places.extend([
            yard.at(right + width / 2.0, height, ahead + depth / 2.0 + 0.3),
            yard.at(right - 1.5, 0.0, ahead + 1.0),
        ]);
    }
    dice.shuffle(&mut places);
    (yard, places)
}

fn interrupt(npc: &mut Npc, dice: &mut Rng, free: Vec3) {
    let (velocity, events) = (npc.body.velocity, &mut Vec::new());
    match dice.u8(..4) {
        0 => npc.agent.stop(),
        1 => npc.go_to(free),
        2 => {
            let push = Vec3::new(between(dice, -5.0, 5.0), 3.0, between(dice, -5.0, 5.0));
            npc.body.velocity = npc.memory.apply_impulse(velocity, push, events);
        }
        _ => {
            npc.memory.teleport(events);
            (npc.body.feet, npc.body.velocity) = (free + Vec3::Y * 2.0, Vec3::ZERO);
        }
    }
}

#[test]
fn each_agent_arrives_or_says_why_not() {
    let (mut sent, mut lost) = (0, Vec::new());
    for seed in seeds() {
        let dice = &mut Rng::with_seed(seed);
        let (yard, places) = random_yard(dice);
        let (mut game, is_solid) = (Game::new(&yard, [30.0, 60.0][dice.usize(..2)]), seed % 3 > 0);
        for index in 0..6 {
            game.add(places[index], is_solid).go_to(places[index + 6]);
        }
        for _ in 0..20 {
            game.wait(between(dice, 0.1, 1.2));
            let free = places[dice.usize(12..places.len())];
            interrupt(&mut game.npcs[dice.usize(..6)], dice, free);
        }
        game.wait(0.2);
        game.npcs.iter_mut().zip(&places[6..]).for_each(|(npc, place)| npc.go_to(*place));
        game.until(90.0, |game| game.npcs.iter().all(Npc::has_arrived));
        let has_spoken =
            |npc: &Npc| npc.heard.iter().any(|it| matches!(it, News::Stuck | News::Unreachable));
        assert!(
            game.npcs.iter().all(|it| it.has_arrived() || has_spoken(it)),
            "seed {seed}: {:#?}",
            game.lost()
        );
        sent += game.npcs.len();
        lost.extend(game.lost().into_iter().map(|it| format!("seed {seed}: {it}")));
    }
    // Every place in these levels can be reached, but another agent may stand in the only way.
    println!("{} of {sent} were lost: {lost:#?}", lost.len());
    assert!(lost.len() * 50 <= sent, "{lost:#?}");
}
