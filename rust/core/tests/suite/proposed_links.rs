//! The short cuts in linking and in looking for grips change no result.

use glam::{Affine3A, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use traversal_core::Up;
use traversal_core::level::network::{Grip, GripId, Network};

fn network_of(points: &[Vec3]) -> Network {
    let mut network = Network::default();
    for (id, &point) in (0..).zip(points) {
        let pose = Affine3A::from_translation(point);
        let grip =
            Grip { pose, enabled: true, can_hang: true, can_mount: false, hand_spacing: 0.2 };
        network.insert(GripId(id), grip, Vec::new());
    }
    network
}

#[test]
fn a_look_of_any_width_ends() {
    let network = network_of(&[Vec3::ZERO, Vec3::X * 900.0]);
    assert_eq!([1.0, 1e3, 1e30].map(|radius| network.near(Vec3::ZERO, radius).count()), [1, 2, 2]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn two_grips_are_linked_unless_a_third_is_nearer_to_both(
        points in prop::collection::vec((0.0..1.5f32, 0.0..1.5f32).prop_map(|(x, y)| Vec3::new(x, y, 0.0)), 2..40),
    ) {
        let ids: Vec<_> = (0..points.len() as u64).map(GripId).collect();
        let links = network_of(&points).propose_links(&ids, Up::Y);
        for (a, b) in (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let length = points[a].distance(points[b]) - 1e-3;
            let between = points.iter().any(|third| third.distance(points[a]).max(third.distance(points[b])) < length);
            let joins = |from: GripId, to: GripId| [[from, to], [to, from]].contains(&[ids[a], ids[b]]);
            prop_assert_eq!(links.iter().any(|(from, link)| joins(*from, link.to)), !between);
        }
    }
}
