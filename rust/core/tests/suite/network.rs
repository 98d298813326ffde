use glam::{Affine3A, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use traversal_core::level::network::{Grip, GripId, Network};

fn grip_at(position: Vec3) -> Grip {
    Grip {
        pose: Affine3A::from_translation(position),
        enabled: true,
        can_hang: true,
        can_mount: false,
        hand_spacing: 0.2,
    }
}

fn position() -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-6.0..6.0f32).prop_map(Vec3::from)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_index_agrees_with_a_scan_after_moves_and_removals(
        edits in prop::collection::vec((0..40u64, prop::option::of(position())), 0..200),
        centre in position(),
        radius in 0.0..5.0f32,
    ) {
        let mut network = Network::default();
        for (id, position) in edits {
            match position {
                Some(position) => network.insert(GripId(id), grip_at(position), Vec::new()),
                None => network.remove(GripId(id)),
            }
        }
        let mut indexed: Vec<_> = network.near(centre, radius).map(|(id, _)| id).collect();
        indexed.sort();
        let scanned = (0..40).map(GripId).filter(|&id| network.grip(id).is_some_and(|grip| grip.position().distance(centre) <= radius));
        prop_assert_eq!(indexed, scanned.collect::<Vec<_>>());
    }
}
