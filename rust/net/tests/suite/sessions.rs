use glam::Vec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::line::{Line, OWNER, Quality};

fn quality(most_loss: f32) -> impl Strategy<Value = Quality> {
    let rate = prop::sample::select(vec![30_u32, 60, 120, 144]);
    (rate, 0.0..0.2_f32, 0.0..0.04_f32, 0.0..=most_loss).prop_map(
        |(rate, latency, jitter, loss)| {
            let [latency, jitter] = [latency, jitter].map(|seconds| (seconds * rate as f32) as u64);
            Quality { rate, latency, jitter, loss }
        },
    )
}

/// Walks, stands for long enough to rest, and jumps, at random. Gives the number of jumps.
fn play(line: &mut Line, seed: u64) -> u32 {
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..12 {
        let way = Vec3::X.rotate_y(random.f32() * 6.0) * f32::from(random.bool());
        (line.toy(OWNER).wish.move_direction, line.toy(OWNER).wish.jump) = (way, true);
        line.tick();
        line.toy(OWNER).wish.jump = false;
        line.run(0.1 + random.f32() * 2.0);
    }
    12
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn with_no_loss_each_press_is_seen_once_and_nothing_is_corrected(quality in quality(0.0), is_trusted: bool, seed: u64) {
        let mut line = Line::new(quality, is_trusted, seed);
        let jumps = play(&mut line, seed);
        prop_assert!(line.settle() < 0.004);
        for machine in &line.machines {
            prop_assert_eq!(machine.toy.jumps, jumps);
        }
        prop_assert!(line.toy(OWNER).corrected < 0.004, "{}", line.toy(OWNER).corrected);
    }

    #[test]
    fn under_loss_and_the_servers_pushes_everyone_ends_in_one_place(quality in quality(0.3), seed: u64) {
        let mut line = Line::new(quality, false, seed);
        for round in 0..2 {
            play(&mut line, seed ^ round);
            line.toy(1).place.y += 1.0;
        }
        prop_assert!(line.settle() < 0.004);
        prop_assert!((line.toy(OWNER).place.y - 2.0).abs() < 0.004);
    }

    #[test]
    fn a_clock_that_drifts_by_a_hundredth_loses_nothing(quality in quality(0.0), fast in 1..=2, seed: u64) {
        let mut line = Line::new(quality, false, seed);
        line.toy(OWNER).wish.move_direction = Vec3::X;
        for tick in 0..30 * quality.rate {
            line.tick();
            if tick % 100 == 0 {
                line.step(fast);
            }
        }
        prop_assert!(line.settle() < 0.004);
        prop_assert!(line.toy(OWNER).corrected < 0.004, "{}", line.toy(OWNER).corrected);
    }

    #[test]
    fn a_fast_client_gains_only_the_drift_and_one_queue(quality in quality(0.1), speed in 2..6, seed: u64) {
        let mut line = Line::new(quality, false, seed);
        line.toy(OWNER).wish.move_direction = Vec3::X;
        for _ in 0..20 * quality.rate {
            line.tick();
            (1..speed).for_each(|_| line.step(OWNER));
        }
        line.settle();
        let seconds_walked = line.toy(1).place.x * 100.0 / quality.rate as f32;
        prop_assert!((15.0..20.0 * 1.02 + 0.3).contains(&seconds_walked), "{seconds_walked}");
    }

    #[test]
    fn a_slow_client_does_not_slow_its_body_down(quality in quality(0.0), seed: u64) {
        let mut line = Line::new(quality, false, seed);
        line.toy(OWNER).wish.move_direction = Vec3::X;
        for tick in 0..10 * quality.rate {
            line.tick_only(if tick % 3 == 0 { &[1, OWNER, 3] } else { &[1, 3] });
        }
        let seconds_walked = line.toy(1).place.x * 100.0 / quality.rate as f32;
        prop_assert!(seconds_walked > 8.0, "{seconds_walked}");
    }

    #[test]
    fn anothers_packets_do_nothing_and_damaged_ones_do_no_lasting_harm(quality in quality(0.0), is_trusted: bool, seed: u64) {
        let mut line = Line::new(quality, is_trusted, seed);
        play(&mut line, seed);
        line.settle();
        let (place, packets, mut random) = (line.toy(1).place, line.overheard.clone(), fastrand::Rng::with_seed(seed));
        for sender in [3, OWNER] {
            for mut packet in packets.clone() {
                let at = random.usize(..packet.len());
                packet[at] = random.u8(..);
                line.machines[0].mailroom.receive(sender, &packet);
                line.tick();
            }
            prop_assert!(sender == OWNER || line.toy(1).place == place);
        }
        line.run(3.0);
        let jumps = line.toy(1).jumps;
        let more = play(&mut line, seed);
        line.settle();
        prop_assert_eq!(line.toy(1).jumps, jumps + more);
    }
}

#[test]
fn a_flood_is_cut_off_until_the_next_frame() {
    let mut mailroom = traversal_net::Mailroom::default();
    let admitted = (0..100_000).filter(|_| mailroom.admits(2, 10)).count();
    assert!((100..1000).contains(&admitted), "{admitted}");
    assert!(mailroom.admits(3, 10) && !mailroom.admits(4, 1 << 20));
    mailroom.finish_frame();
    assert!(mailroom.admits(2, 10));
}
