//! Figures of several builds keep the stage's rules, at each tick rate and heading.

use glam::{Quat, Vec3};
use traversal_core::StateName;
use traversal_pose::{News, Part};

use crate::dummy::{self, Dummy};
use crate::stage::{Block, Stage};

/// A person, a lanky one, a short one and a cartoon, at each rate.
fn stages(blocks: &[Block]) -> impl Iterator<Item = Stage> {
    let builds = [(1.0, 1.0), (1.15, 1.12), (0.8, 0.75), (0.65, 0.42)].map(|(arms, legs)| {
        let names = if legs < 0.5 { dummy::KAYKIT } else { dummy::GODOT };
        Dummy { names, arms, legs, ..Dummy::PLAIN }
    });
    let timings = [(30.0, 200.0), (60.0, 0.0), (144.0, 37.0)];
    builds.into_iter().flat_map(move |build| {
        timings.into_iter().map(move |(rate, heading)| Stage::new(build, rate, heading, blocks))
    })
}

fn ledge(height: f32, near: f32, depth: f32) -> Block {
    [[-4.0, 0.0, near], [4.0, height, near + depth]]
}

fn assert_stands(stage: &Stage) {
    for toes in [0, 1].map(|side| stage.place(Part::Toes(side))) {
        assert!(stage.gap(toes).abs() < 0.04, "toes at {toes}");
    }
}

#[test]
fn feet_are_planted_in_every_gait_and_come_to_rest() {
    for (push, sprint, least) in
        [(0.15, false, 0.35), (0.35, false, 0.2), (0.6, false, 0.05), (1.0, true, 0.0)]
    {
        for mut stage in stages(&[]) {
            stage.steer(0.0, push);
            stage.intent.sprint = sprint;
            stage.run(2.5);
            let planted = stage.planted(StateName("ground"));
            assert!(planted[2].min(planted[3]) >= least, "{planted:?} at {push}");
            assert!((3..=13).contains(&stage.steps), "{} steps at {push}", stage.steps);
            stage.steer(0.0, 0.0);
            stage.run(1.5);
            assert_stands(&stage);
            assert!(stage.ticks.last().unwrap().1[2..] == [true; 2]);
        }
    }
}

#[test]
fn hands_are_planted_in_a_mantle_of_any_height() {
    for height in [0.5, 0.8, 1.1, 1.4, 1.7, 2.0, 2.25] {
        for mut stage in stages(&[ledge(height, 0.6, 4.0)]) {
            stage.intent.jump = true;
            stage.run(2.2);
            let planted = stage.planted(StateName("mantle"));
            assert!(height < 1.05 || planted[0].min(planted[1]) > 0.12, "{planted:?} at {height}");
            assert!(stage.place(Part::Foot(0)).y > height);
            assert_stands(&stage);
        }
    }
}

#[test]
fn a_leg_pushes_off_straight_in_a_mantle_and_a_vault() {
    for (height, depth) in [(1.2, 4.0), (1.6, 4.0), (1.0, 0.1)] {
        for mut stage in stages(&[ledge(height, 0.6, depth)]).take(6) {
            stage.run(0.5);
            let span = |stage: &Stage, side| {
                stage.place(Part::UpperLeg(side)).distance(stage.place(Part::Foot(side)))
            };
            let (standing, hips) = (span(&stage, 0), stage.place(Part::Hips).y);
            stage.steer(0.0, 0.3);
            stage.intent.jump = true;
            while stage.place(Part::Hips).y < hips + 0.1 {
                stage.tick();
            }
            let stretch = span(&stage, 0).max(span(&stage, 1)) / standing;
            assert!(stretch > 0.93, "{stretch} at {height} m, {} s", stage.delta);
        }
    }
}

#[test]
fn a_fence_is_cleared_at_any_speed() {
    for (height, depth) in [(0.7, 0.05), (1.0, 0.3), (1.3, 0.1)] {
        for (push, sprint) in [(0.4, false), (1.0, false), (1.0, true)] {
            for mut stage in stages(&[ledge(height, 4.0, depth)]) {
                stage.steer(0.0, push);
                stage.intent.sprint = sprint;
                while stage.place(Part::Hips).z < 3.3 {
                    stage.tick();
                }
                stage.intent.jump = true;
                stage.run(1.6);
                stage.planted(StateName("vault"));
                assert!(stage.place(Part::Hips).z > 4.5);
            }
        }
    }
}

#[test]
fn it_stays_out_of_a_vent_s_roof_and_sides() {
    for sill in [0.7, 1.2, 1.8] {
        let roof = [[-4.0, sill + 1.1, 0.6], [4.0, 5.0, 6.6]];
        let sides = [-4.0, 0.42].map(|left| [[left, 0.0, 0.6], [left + 3.58, 5.0, 6.6]]);
        for mut stage in stages(&[ledge(sill, 0.6, 6.0), roof, sides[0], sides[1]]) {
            stage.intent.jump = true;
            stage.run(1.5);
            stage.planted(StateName("crawl"));
            for [right, ahead] in [[0.0, 1.0], [1.0, 0.2], [-0.3, -1.0], [-1.0, 0.0]] {
                stage.steer(right, ahead);
                stage.run(0.5);
            }
        }
    }
}

#[test]
fn restless_play_among_crates_breaks_a_rule_in_under_one_tick_in_5000() {
    const PARDONS: usize = 30;
    let crates: Vec<Block> = (0..24_u8)
        .map(|index| {
            let (x, z) = (f32::from(index % 5) * 2.7 - 6.0, f32::from(index / 5) * 2.9 - 4.9);
            let size = |seed: f32| 0.25 + 1.4 * (seed * f32::from(index + 1)).sin().abs();
            [[x, 0.0, z], [x + size(1.3), 1.3 * size(2.9) - 0.15, z + size(7.1).min(0.6 + z.abs())]]
        })
        .filter(|[low, high]| low[0] > 0.4 || high[0] < -0.4 || low[2] > 0.4 || high[2] < -0.4)
        .collect();
    let (mut ticks, mut broken) = (0, 0);
    for (seed, mut stage) in stages(&crates).enumerate() {
        stage.pardons = PARDONS;
        for turn in 0..600 {
            let dice = |salt: f32| (salt * (seed * 600 + turn + 1) as f32).sin();
            let way = Vec3::new(dice(12.9), 0.0, dice(78.2)) - stage.body.feet.with_y(0.0) * 0.12;
            stage.intent.move_direction = way.clamp_length_max(1.0);
            stage.intent.facing = way.normalize();
            stage.intent.jump = dice(3.7) > 0.2;
            (stage.intent.sprint, stage.intent.crouch) = (dice(5.3) > 0.0, dice(9.1) > 0.8);
            stage.style.strafe = dice(0.37) > 0.7;
            stage.run(0.4);
        }
        assert!(stage.ticks.iter().any(|tick| ["mantle", "vault", "crawl"].contains(&tick.0.0)));
        (ticks, broken) = (ticks + stage.ticks.len(), broken + PARDONS - stage.pardons);
    }
    println!("{broken} of {ticks} ticks");
    assert!(broken * 5000 < ticks, "{broken} of {ticks}");
}

#[test]
fn it_turns_to_its_run_unless_it_strafes() {
    for strafe in [false, true] {
        for mut stage in stages(&[]) {
            stage.style.strafe = strafe;
            stage.steer(0.6, 0.0);
            stage.run(1.5);
            let right =
                (stage.place(Part::UpperArm(1)) - stage.place(Part::UpperArm(0))).normalize();
            assert!(if strafe { right.x > 0.8 } else { right.z < -0.9 }, "{right}");
        }
    }
}

#[test]
fn a_teleport_cuts_to_a_standing_figure() {
    for mut stage in stages(&[]) {
        stage.steer(0.0, 1.0);
        stage.run(0.7);
        stage.steer(0.0, 0.0);
        (stage.body.feet.x, stage.body.velocity) = (stage.body.feet.x + 0.8, Vec3::ZERO);
        stage.news = News::Jumped;
        stage.tick();
        assert_stands(&stage);
    }
}

#[test]
fn a_figure_that_stays_down_does_not_twitch() {
    for degrees in (90..270).step_by(15) {
        for mut stage in stages(&[]) {
            stage.run(0.6);
            let turn = stage.turn * Quat::from_rotation_y((degrees as f32).to_radians());
            let push = turn * Vec3::new(0.0, 1.2, -3.0);
            stage.body.velocity = stage.memory.knock_down(Vec3::ZERO, push, true, &mut Vec::new());
            stage.pardons = 2;
            stage.run(4.0);
            let head = stage.place(Part::Head);
            for _ in 0..40 {
                stage.tick();
                let moved = stage.place(Part::Head).distance(head);
                assert!(moved < 0.004, "{moved} m at {degrees}°, {} s", stage.delta);
            }
        }
    }
}

#[test]
fn a_knocked_down_figure_lies_and_gets_up_from_any_push() {
    for (degrees, speed, run) in
        [(0.0, 0.0, 0.0), (0.0, 4.0, 1.0), (90.0, 6.0, 0.0), (180.0, 3.0, 0.0), (230.0, 9.0, 0.4)]
    {
        for mut stage in stages(&[ledge(2.6, 7.0, 1.0)]) {
            stage.steer(0.0, run);
            stage.run(0.6);
            stage.steer(0.0, 0.0);
            let push = stage.turn
                * Quat::from_rotation_y(f32::to_radians(degrees))
                * Vec3::new(0.0, 0.4, -1.0)
                * speed;
            stage.body.velocity =
                stage.memory.knock_down(stage.body.velocity, push, true, &mut Vec::new());
            stage.pardons = 2;
            stage.run(4.0);
            let head = stage.place(Part::Head);
            stage.run(0.5);
            assert!(
                head.y < 0.6 && head.distance(stage.place(Part::Head)) < 0.02,
                "{head} {} at {degrees}°, {} s",
                stage.place(Part::Head),
                stage.delta
            );
            stage.memory.get_up();
            stage.run(2.8);
            assert_eq!(stage.memory.state(), StateName("ground"));
            assert_stands(&stage);
        }
    }
}

#[test]
fn legs_neither_cross_nor_wring_in_turns_and_reversals() {
    for (rate, push) in [(3.0, 0.0), (-6.3, 0.0), (0.0, 1.0), (0.0, 0.35)] {
        for mut stage in stages(&[]) {
            let mut last = Vec3::X;
            let leg = stage.place(Part::UpperLeg(0)).distance(stage.place(Part::Foot(0)));
            for tick in 0..(3.0 / stage.delta) as usize {
                stage.intent.facing = stage.intent.facing.rotate_y(rate * stage.delta);
                stage
                    .steer(0.0, if (tick as f32 * stage.delta) % 2.0 < 1.0 { push } else { -push });
                stage.tick();
                let between = |part: fn(usize) -> Part| stage.place(part(1)) - stage.place(part(0));
                let right = between(Part::UpperLeg).with_y(0.0).normalize();
                let speed = std::mem::replace(&mut last, right).angle_between(right) / stage.delta;
                assert!(speed < 12.0, "the hips turn at {speed}: {rate} {push}, tick {tick}");
                assert!(
                    between(Part::LowerLeg).length().min(between(Part::Foot).length()) > 0.07 * leg,
                    "{rate} {push}, tick {tick} of {} s: {} {}",
                    stage.delta,
                    between(Part::LowerLeg),
                    between(Part::Foot)
                );
            }
        }
    }
}

#[test]
fn a_foot_stays_on_the_floor_at_a_brink() {
    for over in [0.0, 0.1, 0.2] {
        for mut stage in stages(&[ledge(2.0, 1.0, 2.0)]) {
            stage.body.feet = stage.turn * Vec3::new(0.0, 2.004, -3.0 - over);
            stage.news = News::Jumped;
            stage.run(1.5);
            let gap = [0, 1].map(|side| {
                stage
                    .gap(stage.place(Part::Toes(side)))
                    .min(stage.gap(stage.place(Part::Foot(side))) - 0.07)
            });
            assert!(
                stage.memory.state() != StateName("ground") || gap[0].min(gap[1]) < 0.04,
                "{gap:?} at {over}"
            );
        }
    }
}
