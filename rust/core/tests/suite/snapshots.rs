//! Saved states survive the trip, and no other bytes get through.

use glam::Affine3A;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use traversal_core::save::{Reference, Snapshot};

use crate::level::{Level, TICK, wall};

fn midway() -> (Level, Snapshot) {
    let mut level = Level::new(&[wall(2.0, 0.6..4.0)]);
    level.start();
    level.tick(TICK);
    let name_of = |reference: &Reference| {
        if let Reference::Body(body, _) = reference { body.0.to_string() } else { unreachable!() }
    };
    let snapshot =
        Snapshot::new(Affine3A::IDENTITY, level.body.velocity, None, &level.memory, name_of);
    (level, snapshot)
}

#[test]
fn a_move_in_progress_comes_back_whole() {
    let (level, snapshot) = midway();
    let loaded = Snapshot::from_bytes(&snapshot.to_bytes()).unwrap();
    assert_eq!(loaded.memory(|name, _| name.parse().ok()), level.memory);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn changed_cut_or_padded_bytes_are_refused(at: prop::sample::Index, flip in 1..=255u8, padding in prop::collection::vec(any::<u8>(), 1..9000)) {
        let bytes = midway().1.to_bytes();
        let at = at.index(bytes.len());
        let mut changed = bytes.clone();
        changed[at] ^= flip;
        for bad in [changed, bytes[..at].to_vec(), [&bytes[..], &padding].concat(), padding] {
            prop_assert!(Snapshot::from_bytes(&bad).is_err());
        }
    }
}
