//! Jumping, landing, the hook and swimming.

use traversal_core::{Event, Phase, Reason, StateName};

use crate::level::{WIDE, assert_near, block, wall};
use crate::yard::{Yard, rates_and_headings};

#[test]
fn a_jump_peaks_at_its_height_and_letting_go_cuts_it_short() {
    for (rate, heading) in rates_and_headings() {
        let mut yard = Yard::new(rate, heading, &[]);
        yard.level.intent.jump = true;
        assert_near(yard.run(1.0), 1.0, 0.02);
        assert_near(yard.landings()[0], 6.67, 0.15);
        yard.level.intent.jump = false;
        yard.tick();
        yard.level.intent.jump = true;
        yard.tick();
        yard.level.intent.jump = false;
        assert_near(yard.run(1.0), 0.4 + 3.3 / rate, 0.03);
    }
}

#[test]
fn a_press_counts_just_after_an_edge_and_just_before_a_floor() {
    for (rate, heading) in rates_and_headings() {
        for (late, jumps) in [(0.07, 1), (0.2, 0)] {
            let mut yard = Yard::new(rate, heading, &[wall(6.0, 2.0..4.0)]);
            yard.teleport([0.0, 6.01, 3.0]);
            yard.steer([0.0, 0.0, 1.0]);
            yard.tick();
            yard.run_until(|yard| yard.state() == StateName("air"));
            yard.run(late);
            yard.level.intent.jump = true;
            yard.run(0.1);
            assert_eq!(yard.heard(&Event::Jumped), jumps, "{late} s late at {rate} Hz");
        }
        for (height, jumps) in [(0.4, 1), (2.0, 0)] {
            let mut yard = Yard::new(rate, heading, &[]);
            yard.teleport([0.0, 3.0, 0.0]);
            yard.run_until(|yard| yard.feet().y < height);
            yard.level.intent.jump = true;
            yard.run(0.5);
            assert_eq!(yard.heard(&Event::Jumped), jumps, "from {height} m at {rate} Hz");
        }
    }
}

#[test]
fn a_hard_landing_runs_on_only_with_forward_input() {
    for (rate, heading) in rates_and_headings() {
        for (height, ahead, state) in [
            (3.0, 1.0, StateName("land")),
            (3.0, 0.0, StateName("ground")),
            (1.0, 1.0, StateName("ground")),
        ] {
            let mut yard = Yard::new(rate, heading, &[]);
            yard.teleport([0.0, height, 0.0]);
            yard.steer([0.0, 0.0, ahead]);
            yard.run_until(|yard| !yard.landings().is_empty());
            assert_eq!(yard.state(), state);
            yard.run(0.5);
            assert_eq!(yard.state(), StateName("ground"));
        }
    }
}

#[test]
fn the_air_has_one_dash_until_the_next_floor() {
    for (rate, heading) in rates_and_headings() {
        let mut yard = Yard::new(rate, heading, &[]);
        yard.level.tuning.dash_cooldown = 0.0;
        for flight in [1, 2] {
            yard.teleport([0.0, 20.0, 0.0]);
            for _ in 0..2 {
                yard.level.intent.dash = true;
                yard.run(0.4);
                yard.level.intent.dash = false;
                yard.tick();
            }
            yard.run_until(|yard| yard.state() == StateName("ground"));
            assert_eq!(yard.heard(&Event::DashEnded), flight);
        }
    }
}

fn fire_at(yard: &mut Yard, [right, up, ahead]: [f32; 3]) {
    yard.level.intent.look_direction = yard.point([right, up - 1.65, ahead]);
    yard.level.intent.grapple = true;
    yard.tick();
}

#[test]
fn the_hook_ends_for_each_of_its_reasons() {
    for (rate, heading) in rates_and_headings() {
        for (height, reason) in [
            (7.6, Reason::Climbing),
            (3.0, Reason::Arrived),
            (7.0, Reason::Released),
            (7.0, Reason::BaseLost),
        ] {
            let mut yard = Yard::new(rate, heading, &[wall(8.0, 12.0..16.0)]);
            fire_at(&mut yard, [0.0, height, 12.0]);
            yard.run(0.3);
            assert_near(yard.velocity().length(), 18.0, 0.05);
            yard.level.intent.grapple = reason != Reason::Released;
            if reason == Reason::BaseLost {
                yard.level.physics.remove_collider(yard.level.colliders[0]);
            }
            yard.run(2.5);
            assert_eq!(yard.heard(&Event::GrappleEnded(reason)), 1, "{:?}", yard.level.events);
            assert_near(yard.feet().y, if reason == Reason::Climbing { 8.0 } else { 0.0 }, 0.02);
        }
    }
}

#[test]
fn the_hook_follows_a_moving_anchor_and_misses_the_sky() {
    for (rate, heading) in rates_and_headings() {
        let mut yard = Yard::new(rate, heading, &[]);
        let target = yard.add_base(&[block(-1.0..1.0, 9.0..11.0, 25.0..26.0)]);
        fire_at(&mut yard, [0.0, 10.0, 25.0]);
        yard.drive(target, [4.0, 0.0, 0.0]);
        yard.run(0.5);
        assert_near(yard.local(yard.report().grapple_anchor.unwrap()).x, 2.0, 0.02);
        yard.level.intent.grapple = false;
        yard.tick();
        fire_at(&mut yard, [0.0, 50.0, 1.0]);
        assert_eq!(yard.heard(&Event::GrappleMissed), 1);
    }
}

#[test]
fn a_swimmer_floats_dives_and_climbs_out() {
    for (rate, heading) in rates_and_headings() {
        for depth in [3.0, 6.0] {
            let mut yard = Yard::new(rate, heading, &[wall(depth + 0.5, 5.0..9.0)]);
            yard.flood(block(WIDE, 0.0..depth, WIDE));
            yard.run(8.0);
            assert_near(yard.feet().y, depth - 1.35, 0.02);
            yard.level.intent.crouch = true;
            yard.run(0.7);
            assert_eq!(yard.report().phase, Some(Phase::Dive));
            yard.level.intent.crouch = false;
            yard.run(3.0);
            yard.steer([0.0, 0.0, 1.0]);
            yard.run(1.0);
            assert_near(yard.velocity().z, 3.0, 0.05);
            yard.level.intent.jump = true;
            yard.run_until(|yard| yard.state() == StateName("ground"));
            assert_near(yard.feet().y, depth + 0.5, 0.02);
            assert_eq!([yard.heard(&Event::SwimStarted), yard.heard(&Event::SwimEnded)], [1, 1]);
        }
    }
}
