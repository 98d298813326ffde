//! Walking, stairs, sliding, dashing and riding.

use glam::{Quat, Vec3};
use traversal_core::{Event, StateName};

use crate::level::{WIDE, assert_near, block, wall};
use crate::yard::{Yard, rates_and_headings, stairs};

#[test]
fn walking_reaches_its_speed_in_each_stance_and_stops_in_its_time() {
    for (rate, heading) in rates_and_headings() {
        for (sprint, crouch, speed) in [(false, false, 4.5), (true, false, 7.0), (false, true, 2.2)]
        {
            let mut yard = Yard::new(rate, heading, &[]);
            (yard.level.intent.sprint, yard.level.intent.crouch) = (sprint, crouch);
            yard.steer([0.0, 0.0, 1.0]);
            yard.run(1.0);
            assert_near(yard.velocity().z, speed, 0.01);
            yard.steer([0.0; 3]);
            yard.run(0.2);
            assert_eq!(yard.velocity(), Vec3::ZERO);
        }
    }
}

#[test]
fn stairs_are_taken_up_and_down_without_leaving_the_floor() {
    for (rate, heading) in rates_and_headings() {
        for step in [[0.1, 0.3], [0.2, 0.3], [0.38, 0.5]] {
            let mut yard = Yard::new(rate, heading, &stairs(WIDE, 1.0, 6, step));
            yard.steer([0.0, 0.0, 1.0]);
            let end = 2.0 + 6.0 * step[1];
            assert!(yard.run_until(|yard| yard.feet().z > end) < end / 4.5 * 1.25, "{step:?}");
            assert_near(yard.feet().y, 6.0 * step[0], 0.01);
            yard.steer([0.0, 0.0, -1.0]);
            yard.run_until(|yard| yard.feet().z < 0.0);
            assert_near(yard.feet().y, 0.0, 0.01);
            let footstep = |event: &Event| matches!(event, Event::Footstep(_));
            assert!(yard.level.events.iter().all(footstep), "{step:?} {:?}", yard.level.events);
        }
    }
}

#[test]
fn a_step_over_the_limit_stops_a_walk() {
    for (rate, heading) in rates_and_headings() {
        let mut yard = Yard::new(rate, heading, &[wall(0.45, 1.0..3.0)]);
        yard.steer([0.0, 0.0, 1.0]);
        assert!(yard.run(1.0) < 0.02 && yard.feet().z < 0.7);
    }
}

fn start_slide(yard: &mut Yard) {
    yard.level.intent.sprint = true;
    yard.steer([0.0, 0.0, 1.0]);
    yard.run(0.3);
    yard.level.intent.crouch = true;
    yard.steer([0.0; 3]);
}

#[test]
fn a_slide_covers_its_distance_and_the_next_gets_no_push() {
    for (rate, heading) in rates_and_headings() {
        for distance in [5.0, 8.0] {
            let mut yard = Yard::new(rate, heading, &[]);
            yard.level.tuning.slide_distance = distance;
            start_slide(&mut yard);
            let from = yard.feet().z;
            yard.run(1.1);
            assert_near(yard.feet().z - from, distance, 0.03);
            assert_eq!([yard.heard(&Event::SlideStarted), yard.heard(&Event::SlideEnded)], [1, 1]);
            yard.level.intent.crouch = false;
            start_slide(&mut yard);
            yard.tick();
            assert!(yard.state() == StateName("slide") && yard.velocity().z < 7.0);
        }
    }
}

#[test]
fn a_slide_gains_speed_only_on_a_steep_slope() {
    for (rate, heading) in rates_and_headings() {
        for (degrees, gains) in [(4f32, false), (20.0, true)] {
            let slope = block(WIDE, 19.0..20.0, -4.0..40.0)
                .turned(Quat::from_rotation_x(-degrees.to_radians()), Vec3::Y * 20.0);
            let mut yard = Yard::new(rate, heading, &[slope]);
            yard.teleport([0.0, 20.1, 0.0]);
            yard.run(0.3);
            start_slide(&mut yard);
            yard.run(0.5);
            assert_eq!((yard.state(), yard.velocity().z > 10.0), (StateName("slide"), gains));
        }
    }
}

#[test]
fn a_dash_covers_its_distance_and_waits_for_its_cooldown() {
    for (rate, heading) in rates_and_headings() {
        for distance in [2.0, 4.0, 12.0] {
            let mut yard = Yard::new(rate, heading, &[]);
            yard.level.tuning.dash_distance = distance;
            for (wait, dashes) in [(0.6, 1.0), (0.6, 1.0), (0.6, 2.0)] {
                yard.level.intent.dash = true;
                yard.tick();
                yard.level.intent.dash = false;
                yard.run(wait);
                assert_near(yard.feet().z, distance * dashes, 0.02);
            }
            assert_eq!(yard.heard(&Event::DashEnded), 2);
        }
    }
}

#[test]
fn a_dash_stops_at_a_thin_wall_and_takes_stairs() {
    for (rate, heading) in rates_and_headings() {
        let mut yard = Yard::new(rate, heading, &[wall(4.0, 1.5..1.52)]);
        yard.level.intent.dash = true;
        yard.run(0.2);
        assert_eq!(yard.state(), StateName("ground"));
        assert_near(yard.feet().z, 1.15, 0.02);

        let mut yard = Yard::new(rate, heading, &stairs(WIDE, 1.0, 4, [0.2, 0.4]));
        yard.level.intent.dash = true;
        yard.run(0.5);
        assert_near(yard.feet().y, 0.8, 0.01);
    }
}

#[test]
fn a_deck_carries_a_body_that_stands_hops_and_climbs() {
    for (rate, heading) in rates_and_headings() {
        for velocity in [[3.0, 0.0, 0.0], [0.0, 0.0, 4.0], [1.0, 1.0, -2.0]] {
            let mut yard = Yard::new(rate, heading, &[]);
            let deck =
                yard.add_base(&[block(WIDE, 1.0..2.0, WIDE), block(WIDE, 2.0..3.5, 0.8..4.0)]);
            yard.teleport([0.0, 2.01, 0.0]);
            yard.run(0.1);
            yard.drive(deck, velocity);
            let on_deck = |yard: &Yard| {
                yard.feet() - yard.local(yard.level.physics.bodies[deck].translation())
            };
            yard.run(1.0);
            assert_near(on_deck(&yard).distance(Vec3::Y * 2.0), 0.0, 0.02);

            yard.level.tuning.climb_trigger = traversal_core::Trigger::Manual;
            yard.level.intent.jump = true;
            yard.run(1.0);
            assert_eq!(yard.landings().len(), 1);
            assert_near(on_deck(&yard).distance(Vec3::Y * 2.0), 0.0, 0.15);

            assert!(yard.act(|dispatcher| dispatcher.try_traverse()), "{:?}", yard.level.events);
            yard.run(1.5);
            assert_eq!(yard.heard(&Event::TraversalFinished), 1);
            assert_near(on_deck(&yard).y, 3.5, 0.02);
        }
    }
}

#[test]
fn a_sprinting_vault_keeps_an_even_speed() {
    for (rate, heading) in rates_and_headings() {
        for (height, depth, speed) in [(0.6, 0.1, 7.0), (1.0, 0.3, 6.0), (1.0, 0.8, 7.0)] {
            let mut yard = Yard::new(rate, heading, &[wall(height, 1.4..1.4 + depth)]);
            (yard.level.tuning.sprint_speed, yard.level.intent.sprint) = (speed, true);
            yard.push([0.0, 0.0, speed]);
            assert!(yard.act(|dispatcher| dispatcher.try_traverse()));
            while yard.level.memory.is_traversing() {
                let from = yard.feet().z;
                yard.tick();
                assert_near((yard.feet().z - from) * rate, speed, 1.0);
            }
            assert!(yard.feet().z > 1.4 + depth && yard.feet().y < 0.01);
        }
    }
}
