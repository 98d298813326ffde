//! Seeded properties over 100,000 steps of random dragging.

use std::collections::VecDeque;

use glam::{Affine3A, Vec2, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use traversal_limbs::{Climber, Hold, Limb, STEP};

use crate::wall::{add_wall, hold, stance, start, stretch, wait, watch};

/// Closing on a hold does work on the body, for up to this many steps after a release.
const CLOSING_STEPS: u32 = 20;
const STEPS: usize = 100_000;

/// A limb, where it is dragged relative to the torso, for how many steps, and the steps of rest after it.
type Drag = (usize, [f32; 3], u32, u32);

fn drags() -> impl Strategy<Value = Vec<Drag>> {
    let offset = prop_oneof![4 => prop::array::uniform3(-1.3..1.3f32), 1 => prop::array::uniform3(-500.0..500.0f32)];
    prop::collection::vec((0..4usize, offset, 1..150u32, 0..150u32), STEPS / 100)
}

/// A limb, the angle that it reaches along, and how many metres past its end the hold is.
fn reaches() -> impl Strategy<Value = Vec<(usize, f32, f32)>> {
    prop::collection::vec((0..4usize, 0.0..std::f32::consts::TAU, 0.0..0.1f32), 300)
}

/// The holds of a 0.3 m grid around `point`.
fn holds_near(point: Vec3) -> impl Iterator<Item = Hold> {
    let cell = (point / 0.3).floor();
    [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)]
        .into_iter()
        .map(move |(x, y)| hold((cell.x + x) * 0.3, (cell.y + y) * 0.3))
}

/// Gives every pose. `check` is told whether the body has been left alone long enough to have closed on its hold.
fn play(drags: &[Drag], walled: bool, mut check: impl FnMut(&Climber, bool)) -> Vec<Affine3A> {
    let fresh = || {
        let mut climber = start(stance());
        if walled {
            add_wall(&mut climber);
        }
        climber
    };
    let (mut climber, mut poses) = (fresh(), Vec::new());
    for &(limb, offset, dragged, resting) in drags {
        if climber.outcome().is_some() {
            climber = fresh();
        }
        let limb = Limb::ALL[limb];
        climber.drag(
            limb,
            (Vec3::from(climber.torso().translation) + Vec3::from(offset)).with_z(offset[2] / 10.0),
        );
        let mut step = 0;
        watch(&mut climber, (dragged + resting) as f32 * STEP, |climber| {
            step += 1;
            if step == dragged {
                climber.release(limb, holds_near(climber.end(limb)));
            }
            check(climber, step > dragged + CLOSING_STEPS);
            poses.push(climber.torso());
        });
    }
    poses
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn limbs_keep_their_lengths_and_nothing_gains_energy_by_itself(drags in drags()) {
        for walled in [true, false] {
            let mut recent = VecDeque::from([f32::MIN; CLOSING_STEPS as usize]);
            let poses = play(&drags, walled, |climber, alone| {
                assert!(Limb::ALL.iter().all(|&limb| climber.joint(limb).is_finite()) && climber.head().is_finite());
                assert!(stretch(climber) < 0.03, "{}", stretch(climber));
                // A joint gives a little under load and springs back, so the energy to keep
                // under is the most that the body had as it was let go. 3.5 J lifts it by 5 mm.
                if !alone {
                    recent.pop_front();
                    recent.push_back(climber.energy());
                }
                let gained = climber.energy() - recent.iter().copied().fold(f32::MIN, f32::max);
                assert!(gained < 3.5, "gained {gained} J");
            });
            assert!(poses.len() >= STEPS);
        }
    }

    #[test]
    fn no_limb_comes_off_a_hold_that_is_taken_at_full_stretch(reaches in reaches()) {
        let (mut taken, mut refused) = (0, 0);
        for reaches in reaches.chunks(3) {
            let mut climber = start(stance());
            add_wall(&mut climber);
            for &(limb, angle, further) in reaches {
                let (limb, way) = (Limb::ALL[limb], Vec2::from_angle(angle));
                climber.drag(limb, climber.root(limb).with_z(0.0) + way.extend(0.0) * 2.0);
                wait(&mut climber, 0.8);
                let place = climber.end(limb).truncate() + way * further;
                let next = hold(place.x, place.y);
                let promised = climber.preview_release(limb, [next]) == Some((next.id, None));
                assert_eq!(climber.release(limb, [next]), promised);
                let held = Limb::ALL.map(|limb| climber.hold(limb));
                if !promised || held[..2] == [None; 2] {
                    refused += 1;
                    break;
                }
                taken += 1;
                watch(&mut climber, 1.0, |climber| climber.stamina = 1.0);
                assert_eq!(Limb::ALL.map(|limb| climber.hold(limb)), held, "{reaches:?}");
            }
        }
        assert!(taken > 30 && refused > 10, "{taken} taken and {refused} refused");
    }

    #[test]
    fn a_replay_matches_exactly(drags in drags()) {
        assert!(play(&drags, true, |_, _| {}) == play(&drags, true, |_, _| {}));
    }
}
