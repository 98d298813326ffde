//! What a game does to the body, crossed with the moves.

use glam::Vec3;
use traversal_core::{Event, MOVE_KEYS, StateName};

use crate::level::{WIDE, assert_near, block, wall};
use crate::saved_states::{busy_yard, one_state_for_each_move};
use crate::yard::{Yard, rates_and_headings};

#[test]
fn an_impulse_throws_the_body_out_of_every_move() {
    for (key, snapshot) in one_state_for_each_move() {
        let mut yard = busy_yard();
        yard.restore(&snapshot, |name| name.parse().ok());
        yard.push([0.0, 30.0, 0.0]);
        yard.tick();
        assert!(yard.velocity().y > 10.0, "{key} leaves {}", yard.velocity());
    }
}

#[test]
fn a_teleport_ends_every_move_and_stays() {
    let states = one_state_for_each_move();
    assert_eq!(states.len(), MOVE_KEYS.len());
    for (key, snapshot) in states {
        let mut yard = busy_yard();
        yard.restore(&snapshot, |name| name.parse().ok());
        yard.teleport([8.0, 0.01, 12.0]);
        yard.run(0.5);
        assert_eq!((yard.state(), yard.landings()), (StateName("ground"), vec![]), "{key}");
        assert_near(yard.feet().distance(Vec3::new(8.0, 0.0, 12.0)), 0.0, 0.01);
    }
}

#[test]
fn letting_go_of_jump_does_not_cut_an_impulse_short() {
    for (rate, heading) in rates_and_headings() {
        let mut yard = Yard::new(rate, heading, &[]);
        yard.level.intent.jump = true;
        yard.run(0.1);
        yard.push([0.0, 12.0 - yard.velocity().y, 0.0]);
        yard.level.intent.jump = false;
        let from = yard.feet().y;
        assert_near(yard.run(2.0) - from, 4.67, 0.03);
    }
}

#[test]
fn a_jump_rises_as_gravity_is_scaled_and_floats_without_it() {
    for (rate, heading) in rates_and_headings() {
        for scale in [0.25, 0.5, 2.0] {
            let mut yard = Yard::new(rate, heading, &[]);
            (yard.level.tuning.gravity_scale, yard.level.intent.jump) = (scale, true);
            assert_near(yard.run(3.0), 1.0 / scale, 0.02);
            assert_near(yard.landings()[0], 6.67, 0.2);
        }
        for (scale, height) in [(0.0, 5.0), (-0.1, 6.11)] {
            let mut yard = Yard::new(rate, heading, &[]);
            yard.level.tuning.gravity_scale = scale;
            yard.teleport([0.0, 5.0, 0.0]);
            yard.run(1.0);
            assert_near(yard.feet().y, height, 0.01);
        }
    }
}

#[test]
fn wind_carries_a_body_along_a_wall_and_leaves_its_own_velocity_alone() {
    for (rate, heading) in rates_and_headings() {
        for speed in [0.5, 2.0, 8.0] {
            let mut yard = Yard::new(rate, heading, &[wall(3.0, 0.5..0.52)]);
            yard.level.tuning.external_velocity = yard.point([speed, 5.0, speed]);
            yard.run(1.0);
            let miss = yard.feet() - Vec3::new(speed, 0.0, 0.15);
            assert!(miss.length() < 0.03, "{miss} at {speed} m/s, {rate} Hz and {heading} degrees");
            assert_eq!((yard.velocity(), yard.level.events.len()), (Vec3::ZERO, 0));
        }
    }
}

#[test]
fn mud_slows_and_ice_lengthens_a_stop_and_a_slide() {
    for (rate, heading) in rates_and_headings() {
        for share in [0.2, 0.4, 2.0] {
            let mut yard = Yard::new(rate, heading, &[]);
            yard.level.tuning.speed_scale = share;
            yard.steer([0.0, 0.0, 1.0]);
            yard.run(0.5);
            assert_near(yard.velocity().z, 4.5 * share, 0.01);

            yard.level.tuning.speed_scale = 1.0;
            yard.run(1.0);
            yard.level.tuning.traction = share;
            yard.steer([0.0; 3]);
            let from = yard.feet().z;
            yard.run(2.0);
            assert_near(yard.feet().z - from, 0.225 / share, 0.02);

            yard.teleport([0.0, 0.01, -5.0]);
            yard.push([0.0, 0.0, 7.0]);
            yard.level.intent.crouch = true;
            let from = yard.feet().z;
            yard.run(6.0);
            assert_near(yard.feet().z - from, 5.0 / share, 0.1);
        }
    }
}

#[test]
fn a_press_crouches_the_body_and_then_crushes_it_once_where_it_stands() {
    for (rate, heading) in rates_and_headings() {
        for speed in [0.5, 2.0, 6.0] {
            let mut yard = Yard::new(rate, heading, &[]);
            let press = yard.add_base(&[block(WIDE, 2.0..3.0, WIDE)]);
            let crushes = |yard: &Yard| {
                yard.level.events.iter().filter(|it| matches!(it, Event::Crushed(_))).count()
            };
            for (velocity, metres, crouching, crushed) in
                [(-speed, 0.8, true, 0), (-speed, 0.8, true, 1), (speed, 1.8, false, 1)]
            {
                yard.drive(press, [0.0, velocity, 0.0]);
                for _ in 0..(metres / speed * rate).round() as u32 {
                    yard.tick();
                    assert!(
                        yard.feet().length() < 0.05,
                        "{speed} m/s at {rate} Hz: {}",
                        yard.feet()
                    );
                }
                assert_eq!(
                    (yard.level.memory.is_crouching(), crushes(&yard)),
                    (crouching, crushed)
                );
            }
        }
    }
}

#[test]
fn lowered_speeds_act_within_a_stride() {
    for (rate, heading) in rates_and_headings() {
        for (walk_speed, ahead) in [(0.0, 0.0), (0.0, 1.0), (0.5, 1.0), (2.0, 1.0)] {
            let mut yard = Yard::new(rate, heading, &[]);
            yard.steer([0.0, 0.0, 1.0]);
            yard.run(0.5);
            yard.level.tuning.walk_speed = walk_speed;
            yard.steer([0.0, 0.0, ahead]);
            yard.run(0.65);
            assert_near(yard.velocity().z, walk_speed, 0.001);
            yard.push([3.0, 0.0, 0.0]);
            yard.run(1.0);
            assert_near(yard.velocity().x, 0.0, 0.001);
        }
    }
}

#[test]
fn a_velocity_that_is_set_in_a_jump_is_not_cut_short() {
    for (rate, heading) in rates_and_headings() {
        for (after, speed) in [(0.07, 12.0), (0.2, 6.0), (0.5, 9.0)] {
            let mut yard = Yard::new(rate, heading, &[]);
            yard.level.intent.jump = true;
            yard.run(after);
            (yard.level.body.velocity.y, yard.level.intent.jump) = (speed, false);
            let rise = speed * speed / 2.0 / yard.level.tuning.gravity();
            assert_near(yard.feet().y + rise, yard.run(2.0), 0.03);
        }
    }
}

#[test]
fn moving_the_body_ends_a_dash_and_a_dash_into_the_floor_lands() {
    for (rate, heading) in rates_and_headings() {
        let mut yard = Yard::new(rate, heading, &[]);
        yard.level.intent.dash = true;
        yard.run(0.07);
        yard.level.body.feet = yard.point([5.0, 0.004, 5.0]);
        yard.run(0.5);
        assert_near(yard.feet().distance(Vec3::new(5.0, 0.0, 5.0)), 0.0, 0.01);

        for ahead in [0.0, 0.5, 2.0] {
            let mut yard = Yard::new(rate, heading, &[]);
            yard.teleport([0.0, 1.0, 0.0]);
            (yard.level.intent.look_direction, yard.level.intent.dash) =
                (yard.point([0.0, -1.0, ahead]), true);
            yard.run(1.0);
            assert!(matches!(yard.landings()[..], [5.0..27.0]), "{:?}", yard.landings());
        }
    }
}
