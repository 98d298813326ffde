//! Running, jumping, kicking and climbing on walls, and what a landing or a jump in the air does.

use traversal_core::{Event, Reason};

use crate::level::{Block, assert_near, block, wall};
use crate::yard::{Yard, rates_and_headings};

/// A sprint ahead, with a jump at 3 m.
fn sprinting_jump(rate: f32, heading: f32, blocks: &[Block]) -> Yard {
    let mut yard = Yard::new(rate, heading, blocks);
    let tuning = &mut yard.level.tuning;
    [tuning.wall_run_enabled, tuning.wall_jump_enabled, tuning.wall_kick_enabled] = [true; 3];
    yard.level.intent.sprint = true;
    yard.steer([0.0, 0.0, 1.0]);
    yard.run_until(|yard| yard.feet().z > 3.0);
    yard.press_jump();
    yard
}

#[test]
fn a_wall_run_keeps_its_speed_through_its_arc_and_is_not_made_twice() {
    for (rate, heading) in rates_and_headings() {
        for right in [0.4..1.0, 0.62..1.0, -1.0..-0.5] {
            let mut yard = sprinting_jump(rate, heading, &[block(right, 0.0..6.0, 2.0..25.0)]);
            yard.run_until(|yard| yard.is_in("wall_run"));
            let from = yard.feet();
            // It has had its first tick, at 3.3 m/s upward.
            assert_near(yard.run(1.0) - from.y, 1.0 - 3.3 * yard.delta, 0.02);
            assert_near(yard.velocity().z, 7.0, 0.01);
            yard.run_until(|yard| yard.is_in("ground"));
            assert_eq!(yard.heard(&Event::WallRunEnded(Reason::Finished)), 1);
            assert!((8.0..9.6).contains(&(yard.feet().z - from.z)), "{}", yard.feet());
        }
    }
}

#[test]
fn a_wall_gives_one_jump_and_the_opposite_wall_another() {
    for (rate, heading) in rates_and_headings() {
        let walls = [block(0.5..1.0, 0.0..9.0, 2.0..25.0), block(-2.5..-2.0, 0.0..9.0, 2.0..25.0)];
        let mut yard = sprinting_jump(rate, heading, &walls);
        for side in [1.0, -1.0, 1.0] {
            yard.run_until(|yard| yard.is_in("wall_run"));
            yard.run(0.2);
            yard.press_jump();
            assert_near(yard.velocity().x * side, -5.0, 0.5);
            yard.press_jump();
        }
        assert_eq!(yard.heard(&Event::Jumped), 4);
        assert!(yard.feet().y > 3.0 && yard.velocity().z >= 7.0 - 0.1, "{}", yard.feet());
    }
}

#[test]
fn a_wall_kick_catches_a_ledge_of_up_to_four_and_a_half_metres() {
    for (rate, heading) in rates_and_headings() {
        for distance in [3.8, 4.5, 5.5] {
            for (height, ends_at) in [(3.6, 3.6), (4.45, 4.45), (4.7, 0.0)] {
                let mut yard = sprinting_jump(rate, heading, &[wall(height, distance..20.0)]);
                yard.run_until(|yard| yard.is_in("wall_kick"));
                yard.level.intent.jump = distance < 5.0;
                yard.run_until(|yard| yard.is_in("ground"));
                assert_near(yard.feet().y, ends_at, 0.02);
            }
        }
    }
}

#[test]
fn air_jumps_are_counted_and_come_back_on_the_floor() {
    for (rate, heading) in rates_and_headings() {
        let mut yard = Yard::new(rate, heading, &[]);
        yard.level.tuning.air_jumps = 2;
        for _ in 0..2 {
            let mut highest = 0.0;
            for _ in 0..4 {
                yard.press_jump();
                highest = yard.run(0.33).max(highest);
            }
            assert_near(highest, 3.0, 0.06);
            yard.run(1.0);
        }
        assert_eq!([1, 0].map(|left| yard.heard(&Event::AirJumped(left))), [2, 2]);
    }
}

#[test]
fn a_roll_softens_a_hard_landing_and_goes_on() {
    for (rate, heading) in rates_and_headings() {
        let mut yard = Yard::new(rate, heading, &[]);
        (yard.level.tuning.landing_roll_enabled, yard.level.intent.crouch) = (true, true);
        yard.teleport([0.0, 4.5, 0.0]);
        yard.run_until(|yard| yard.is_in("roll"));
        assert_near(yard.landings()[0], 14.14 / 2.0, 0.1);
        yard.level.intent.crouch = false;
        yard.run(0.3);
        assert!(yard.report().crouching);
        yard.run_until(|yard| yard.is_in("ground"));
        assert_near(yard.feet().z, 2.2, 0.15);
    }
}

#[test]
fn a_sprinting_mantle_comes_out_running() {
    for (rate, heading) in rates_and_headings() {
        for (height, speed) in [(0.6, 7.0), (1.3, 7.0), (1.5, 2.7)] {
            let mut yard = Yard::new(rate, heading, &[wall(height, 4.5..20.0)]);
            (yard.level.tuning.sprint_mantle_enabled, yard.level.intent.sprint) = (true, true);
            yard.steer([0.0, 0.0, 1.0]);
            yard.run_until(|yard| yard.feet().z > 3.2);
            yard.press_jump();
            yard.run_until(|yard| yard.is_in("ground"));
            assert_near(yard.feet().y, height, 0.02);
            assert_near(yard.velocity().z, speed, 0.05);
        }
    }
}

fn on_a_cliff(rate: f32, heading: f32, height: f32) -> Yard {
    let mut yard = Yard::new(rate, heading, &[wall(height, 0.6..4.0)]);
    [yard.level.tuning.surface_climb_enabled, yard.level.tuning.surface_climb_anywhere] = [true; 2];
    yard.press_jump();
    yard
}

#[test]
fn free_climbing_follows_the_stick_leaps_and_tops_out() {
    for (rate, heading) in rates_and_headings() {
        let mut yard = on_a_cliff(rate, heading, 7.0);
        yard.push_stick([0.6, 0.8]);
        yard.run(2.0);
        assert_near(yard.feet().distance([1.8, 2.4, 0.23].into()), 0.0, 0.05);
        yard.push_stick([-1.0, 0.0]);
        yard.press_jump();
        yard.push_stick([0.0; 2]);
        yard.run(1.0);
        assert_near(yard.feet().x, 0.3, 0.1);
        yard.push_stick([0.0, 1.0]);
        yard.run_until(|yard| yard.is_in("ground"));
        assert_near(yard.feet().y, 7.0, 0.02);
    }
}

#[test]
fn a_tired_grip_lets_go_and_recovers_on_the_floor() {
    for (rate, heading) in rates_and_headings() {
        let mut yard = on_a_cliff(rate, heading, 30.0);
        (yard.level.tuning.grip_stamina_enabled, yard.level.tuning.grip_stamina_time) = (true, 3.0);
        yard.push_stick([0.0, 1.0]);
        assert_near(yard.run_until(|yard| yard.is_in("air")), 3.0, 0.1);
        assert_eq!(yard.heard(&Event::SurfaceReleased(Reason::Exhausted)), 1);
        yard.run_until(|yard| yard.feet().y < 0.01);
        assert_near(yard.run_until(|yard| yard.report().stamina == 1.0), 3.0, 0.1);
        assert_eq!([Event::GripExhausted, Event::GripRecovered].map(|it| yard.heard(&it)), [1, 1]);
    }
}
