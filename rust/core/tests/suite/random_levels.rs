//! Seeded properties over random obstacles. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` try others.

use std::cell::Cell;

use glam::{EulerRot, Quat, Vec3};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestCaseResult, TestRunner};
use traversal_core::Event;

use crate::brute_force;
use crate::level::{Block, Level, TICK, block, pierced, wall};

/// Metres. The search sweeps a capsule that is 2 mm thin.
const GRAZE: f32 = -0.003;

fn tilt(most: f32) -> impl Strategy<Value = f32> {
    prop_oneof![Just(0.0), -most..most]
}

fn obstacle() -> impl Strategy<Value = Vec<Block>> {
    let shape = prop_oneof![
        (0.4..2.6f32, 0.03..3.0f32).prop_map(|(top, depth)| vec![wall(top, 0.0..depth)]),
        (0.5..2.4f32, 0.03..1.0f32, -1.5..0.1f32, 0.6..3.0f32).prop_map(
            |(top, thick, left, width)| vec![block(left..left + width, top - thick..top, 0.0..2.0)]
        ),
        (0.4..2.3f32, 0.9..1.6f32, -0.4..0.4f32, 0.3..0.8f32, 0.1..3.0f32).prop_map(
            |(sill, tall, middle, half, depth)| {
                pierced(5.0, 0.0..depth, middle - half..middle + half, sill..sill + tall)
            }
        ),
    ];
    (shape, 0.3..1.1f32, tilt(0.8), tilt(0.4), tilt(0.4)).prop_map(
        |(blocks, distance, yaw, pitch, roll)| {
            let rotation = Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll);
            let place = |block: Block| {
                let turned = block.turned(rotation, Vec3::Y * 1.2);
                Block { centre: turned.centre + Vec3::NEG_Z * distance, ..turned }
            };
            blocks.into_iter().map(place).collect()
        },
    )
}

fn clutter() -> impl Strategy<Value = Block> {
    let length = || prop_oneof![0.03..0.3f32, 0.3..2.0f32];
    (
        (-1.2..1.2f32, 0.0..3.6f32, -2.0..0.8f32),
        (length(), length(), length()),
        tilt(1.5),
        tilt(0.8),
    )
        .prop_map(|(centre, size, yaw, pitch)| Block {
            centre: centre.into(),
            size: size.into(),
            rotation: Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0),
        })
}

/// Runs `check` on random levels in which the body has room at the start, and gives the share
/// of them in which `check` had something to judge.
fn in_random_levels(check: impl Fn(&mut Level) -> Result<bool, TestCaseError>) -> f32 {
    let mut config = ProptestConfig {
        failure_persistence: None,
        max_global_rejects: u32::MAX,
        ..ProptestConfig::default()
    };
    if config.rng_seed == RngSeed::Random {
        (config.rng_seed, config.cases) = (RngSeed::Fixed(1), config.cases.max(3000));
    }
    let (cases, judged) = (config.cases, Cell::new(0));
    let levels = (obstacle(), prop::collection::vec(clutter(), 0..4), -30.0..80.0f32);
    let run = |(obstacle, clutter, pitch): (Vec<Block>, Vec<Block>, f32)| -> TestCaseResult {
        let mut level = Level::new(&[obstacle, clutter].concat());
        prop_assume!(level.is_clear(Vec3::Y * 0.004, false, 0.0));
        level.look_up(pitch);
        judged.set(judged.get() + u32::from(check(&mut level)?));
        Ok(())
    };
    if let Err(failure) = TestRunner::new(config).run(&levels, run) {
        panic!("{failure}");
    }
    judged.get() as f32 / cases as f32
}

#[test]
fn no_accepted_route_touches_the_level() {
    let accepted = in_random_levels(|level| {
        let Ok(plan) = level.find() else { return Ok(false) };
        for leg in plan.route.points().windows(2) {
            prop_assert!(
                level.is_clear_between(leg[0], leg[1], plan.crouched, GRAZE),
                "{leg:?} of {plan:?}"
            );
        }
        Ok(true)
    });
    assert!(accepted > 0.3, "only {accepted} of the levels had a move");
}

#[test]
fn every_accepted_move_plays_to_its_landing() {
    let accepted = in_random_levels(|level| {
        let Ok(plan) = level.find() else { return Ok(false) };
        level.start();
        for feet in level.play(TICK) {
            prop_assert!(level.is_clear(feet, plan.crouched, GRAZE), "{feet} of {plan:?}");
        }
        prop_assert_eq!(level.events.last(), Some(&Event::TraversalFinished), "{:?}", plan);
        prop_assert!(level.body.feet.distance(plan.landing()) < 0.02);
        Ok(true)
    });
    assert!(accepted > 0.3, "only {accepted} of the levels had a move");
}

#[test]
fn what_brute_force_climbs_is_found() {
    let proven = in_random_levels(|level| {
        let Some(proof) = brute_force::climb(level) else { return Ok(false) };
        let found = level.find();
        prop_assert!(found.is_ok(), "{found:?}, though {proof:?} is clear");
        Ok(true)
    });
    assert!(proven > 0.1, "only {proven} of the levels had a proof");
}
