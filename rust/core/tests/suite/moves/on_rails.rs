//! Ladders, ziplines, bars, ropes and beams.

use glam::Vec3;
use traversal_core::level::rails::{RailId, RailKind};
use traversal_core::{Event, Reason};

use crate::level::{assert_near, block, wall};
use crate::yard::{Yard, rates_and_headings};

#[test]
fn a_ladder_is_climbed_over_its_top_and_back_down_whichever_way_it_is_drawn() {
    for (rate, heading) in rates_and_headings() {
        for ends in [[0.0, 5.0], [5.0, 0.0], [0.3, 6.1]] {
            for kind in [RailKind::Ladder, RailKind::Pole] {
                let mut yard = Yard::new(rate, heading, &[wall(5.0, 1.5..9.0)]);
                yard.add_rail(1, kind, &ends.map(|height| [0.1, height, 1.4]));
                yard.push_stick([0.0, 1.0]);
                yard.run_until(|yard| yard.is_in(kind.name()));
                assert_near(yard.run(1.0), 2.0, 0.1);
                yard.run_until(|yard| yard.is_in("ground"));
                assert_near(yard.feet().y, 5.0, 0.02);
                yard.push_stick([0.0, -1.0]);
                yard.run_until(|yard| yard.feet().y < 0.01 && yard.is_in("ground"));
                assert_eq!(yard.heard(&Event::RailTaken(RailId(1))), 2, "{ends:?} {kind:?}");
                assert_eq!(yard.landings(), []);
            }
        }
    }
}

#[test]
fn a_zipline_runs_downhill_whichever_way_it_is_drawn_and_keeps_its_speed_at_the_end() {
    for (rate, heading) in rates_and_headings() {
        for is_reversed in [false, true] {
            let mut yard = Yard::new(rate, heading, &[block(-2.0..2.0, 3.5..4.0, -2.0..0.5)]);
            let mut ends = [[0.0, 6.6, -1.0], [0.0, 3.6, 14.0]];
            ends.rotate_left(is_reversed.into());
            yard.add_rail(1, RailKind::Zipline, &ends);
            yard.teleport([0.0, 4.01, 0.0]);
            yard.level.intent.jump = true;
            yard.run_until(|yard| yard.heard(&Event::RailReleased(RailId(1), Reason::Arrived)) > 0);
            // From 3 m/s, with a fall of 2.8 m.
            assert_near(yard.velocity().z, 11.3, 0.3);
        }
    }
}

#[test]
fn a_swing_with_no_input_never_gains_energy() {
    for (rate, heading) in rates_and_headings() {
        for sprint in [false, true] {
            for (kind, line) in [
                (RailKind::Bar, [[-2.0, 2.9, 4.0], [2.0, 2.9, 4.0]]),
                (RailKind::Rope, [[0.2, 5.0, 4.0], [0.2, 1.0, 4.0]]),
                (RailKind::Rope, [[0.0, 12.0, 4.0], [0.0, 1.0, 4.0]]),
            ] {
                let mut yard = Yard::new(rate, heading, &[]);
                yard.add_rail(1, kind, &line);
                (yard.level.tuning.swing_fade_time, yard.level.intent.sprint) = (1000.0, sprint);
                yard.steer([0.0, 0.0, 1.0]);
                yard.run_until(|yard| yard.feet().z > 2.0);
                yard.press_jump();
                yard.run_until(|yard| yard.is_in("swing"));
                yard.steer([0.0; 3]);
                let peaks = [(); 4].map(|()| yard.run(5.0));
                assert!(peaks.is_sorted_by(|a, b| a + 0.005 >= *b), "{kind:?} {peaks:?}");
                assert!(yard.is_in("swing") && peaks[3] > 1.1, "{kind:?} {peaks:?}");
            }
        }
    }
}

#[test]
fn a_rope_is_pumped_and_climbed() {
    for (rate, heading) in rates_and_headings() {
        let mut yard = Yard::new(rate, heading, &[]);
        yard.add_rail(1, RailKind::Rope, &[[0.0, 8.0, 0.3], [0.0, 1.0, 0.3]]);
        yard.press_jump();
        let from = yard.run(0.2);
        yard.level.intent.climb_direction.y = 1.0;
        assert_near(yard.run(2.0) - from, 3.0, 0.1);
        yard.level.intent.climb_direction.y = 0.0;
        let mut furthest = 0.0f32;
        for _ in 0..(6.0 * rate) as u32 {
            yard.steer([0.0, 0.0, yard.velocity().z.signum()]);
            yard.run(yard.delta);
            furthest = furthest.max(yard.feet().z);
        }
        assert!(furthest > 2.0, "{furthest}");
    }
}

#[test]
fn a_bar_is_travelled_along_to_its_end() {
    for (rate, heading) in rates_and_headings() {
        for side in [1.0, -1.0] {
            let mut yard = Yard::new(rate, heading, &[]);
            yard.add_rail(1, RailKind::Bar, &[[-3.0, 2.6, 0.0], [3.0, 2.6, 0.0]]);
            yard.press_jump();
            yard.run(0.5);
            yard.push_stick([side, 0.0]);
            yard.run(1.0);
            assert_near(yard.feet().x, 1.6 * side, 0.06);
            yard.run(2.0);
            assert_near(yard.feet().distance(Vec3::new(2.8 * side, 0.7, 0.0)), 0.0, 0.03);
        }
    }
}

#[test]
fn a_beam_keeps_a_crooked_walk_on_it() {
    for (rate, heading) in rates_and_headings() {
        for aside in [-0.9, 0.3, 0.8] {
            let mut yard = Yard::new(rate, heading, &[block(-0.05..0.05, 0.9..1.0, -1.0..12.0)]);
            yard.add_rail(1, RailKind::Beam, &[[0.0, 1.0, -1.0], [0.0, 1.0, 12.0]]);
            yard.teleport([0.0, 1.01, 0.0]);
            yard.run(0.2);
            yard.steer([aside, 0.0, 0.5]);
            yard.run(2.0);
            assert!(yard.is_in("beam") && yard.feet().z > 2.5, "{}", yard.feet());
            assert_near(yard.feet().x, 0.0, 0.01);
        }
    }
}
