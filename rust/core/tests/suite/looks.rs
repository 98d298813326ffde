//! The shapes of rails and ropes that are drawn.

use glam::{Affine3A, Quat, Vec3};
use traversal_core::level::cord::{Cord, slack_line};
use traversal_core::level::rails::{Line, Rail, RailKind};
use traversal_core::{BodyId, Hit};

use crate::level::assert_near;
use crate::yard::RATES;

const GRAVITY: Vec3 = Vec3::new(0.0, -9.8, 0.0);
const TOP: Vec3 = Vec3::new(0.0, 8.0, 0.0);

fn length_of(points: &[Vec3]) -> f32 {
    points.array_windows().map(|[from, to]| from.distance(*to)).sum()
}

#[test]
fn a_ladder_s_rungs_are_where_the_hands_go_whichever_way_it_was_drawn() {
    for (degrees, ends) in [(0.0, [0.0, 3.0]), (70.0, [3.0, 0.0])] {
        let turn = Quat::from_rotation_y(f32::to_radians(degrees));
        let line = Line::new(ends.map(|it| Vec3::Y * it).into()).unwrap().into();
        let tubes = Rail::new(RailKind::Ladder, Affine3A::from_quat(turn), line).tubes();
        assert_eq!(tubes.len(), 12);
        for (index, [from, to]) in tubes[2..].iter().enumerate() {
            assert_near(from.midpoint(*to).distance(Vec3::Y * 0.3 * (index + 1) as f32), 0.0, 1e-4);
            assert_near((*to - *from).dot(turn * Vec3::X).abs(), 0.56, 1e-4);
        }
    }
}

#[test]
fn a_rope_that_is_let_go_sways_keeps_its_length_and_goes_to_sleep() {
    for rate in RATES {
        let (mut cord, hand) =
            (Cord::new(6.0, |down| TOP - Vec3::Y * down), TOP + Vec3::new(2.4, -3.2, 0.0));
        let mut run = |held: &[Vec3], seconds: f32| {
            let frame =
                |_| (cord.sway(held, GRAVITY, 1.0 / rate, |_, _| None), cord.points().to_vec());
            Vec::from_iter((0..(seconds * rate) as usize).map(frame))
        };
        let (_, held) = run(&[TOP, hand], 12.0).pop().unwrap();
        assert!(held.contains(&hand) && held[held.len() - 1].distance(hand - Vec3::Y * 2.0) < 0.3);
        let frames = run(&[TOP], 40.0);
        assert!(
            frames.iter().any(|(_, points)| points[points.len() - 1].x < -0.5),
            "it swings past"
        );
        frames.iter().for_each(|(_, points)| assert_near(length_of(points), 6.0, 0.01));
        assert!(!frames[frames.len() - 1].0, "it is awake at {rate} Hz");
    }
}

#[test]
fn a_rope_that_is_too_long_lies_on_the_floor() {
    let mut cord = Cord::new(10.0, |along| TOP + Vec3::X * along);
    let floor = |from: Vec3, to: Vec3| {
        let hit = Hit {
            point: from.lerp(to, from.y / (from.y - to.y)),
            normal: Vec3::Y,
            body: BodyId(0),
        };
        (from.y >= 0.0 && to.y < 0.0).then_some(hit)
    };
    for _ in 0..1200 {
        cord.sway(&[TOP], GRAVITY, 1.0 / 60.0, floor);
        assert!(cord.points().iter().all(|it| it.y >= 0.0));
    }
}

#[test]
fn a_slack_line_sags_by_what_it_has_to_spare() {
    for length in [10.0, 10.5, 11.5] {
        let points = Vec::from_iter(slack_line([Vec3::ZERO, Vec3::X * 10.0], length, Vec3::NEG_Y));
        assert_near(length_of(&points), length, 0.2);
    }
}
