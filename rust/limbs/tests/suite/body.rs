//! How the body moves.

use glam::{Affine3A, Quat, Vec3};
use traversal_limbs::Limb::{LeftFoot, LeftHand, RightFoot, RightHand};
use traversal_limbs::{Climber, Hold, Limb, Shape, SolidId, StartError, Tuning};

use crate::wall::{
    add_wall, hold, move_to, on_one_arm, place, stance, start, stretch, wait, watch,
};

#[test]
fn it_starts_on_its_holds_and_comes_to_rest() {
    let mut climber = start(stance());
    add_wall(&mut climber);
    let torso = climber.torso().translation;
    watch(&mut climber, 4.0, |climber| {
        assert!(
            climber.torso().translation.distance(torso) < 0.03,
            "{torso} to {}",
            climber.torso().translation
        )
    });
    for (limb, hold) in Limb::ALL.into_iter().zip(stance()) {
        assert!(climber.end(limb).distance(place(hold.unwrap())) < 0.021);
    }
    assert!(climber.is_resting());
    climber.drag(LeftHand, Vec3::Y * 3.0);
    assert!(!climber.is_resting());
}

#[test]
fn a_start_that_cannot_be_made_says_why() {
    let error = |holds| Climber::start(Tuning::DEFAULT, Vec3::Y, holds).err();
    assert_eq!(error([None; 4]), Some(StartError::NoHolds));
    assert_eq!(error([Some(hold(-0.85, 2.0)), Some(hold(0.85, 2.0)), None, None]), None);
    assert_eq!(
        error([Some(hold(-0.9, 2.0)), Some(hold(0.9, 2.0)), None, None]),
        Some(StartError::TooFarApart)
    );
}

#[test]
fn a_slack_joint_applies_no_force() {
    // Hanging from the arms, the body ends in the same place wherever the bent legs are.
    let rest = |feet: [Option<Hold>; 2]| {
        let mut climber = start([stance()[0], stance()[1], feet[0], feet[1]]);
        wait(&mut climber, 8.0);
        climber.torso().translation
    };
    assert!(
        rest([stance()[2], stance()[3]])
            .distance(rest([Some(hold(-0.6, 1.0)), Some(hold(0.2, 0.4))]))
            < 0.01
    );
}

fn pull_toward(mut climber: Climber, limb: Limb, target: Vec3) -> f32 {
    climber.drag(limb, target);
    let mut hardest = 0f32;
    watch(&mut climber, 0.3, |climber| hardest = hardest.max(climber.pull(limb)));
    hardest
}

#[test]
fn the_pull_is_capped_by_the_stance_and_not_the_pointer() {
    let above = |height| Vec3::new(0.3, height, 0.0);
    let with =
        |holds: [Option<Hold>; 4], height| pull_toward(start(holds), RightHand, above(height));
    let [left, _, left_foot, right_foot] = stance();
    assert!((with(stance(), 4.0) - with(stance(), 1e20)).abs() < 5.0);
    let by_holds = [
        [left, None, None, None],
        [left, None, left_foot, None],
        [left, None, left_foot, right_foot],
    ]
    .map(|holds| with(holds, 9.0));
    assert!(by_holds.is_sorted_by(|a, b| a + 200.0 < *b), "{by_holds:?}");
    assert!(with(stance(), 9.0) > 2.0 * with(stance(), -9.0));
}

#[test]
fn feet_add_to_an_upward_reach() {
    let reach = |mut climber: Climber| {
        let mut highest = 0f32;
        climber.drag(RightHand, Vec3::new(0.0, 5.0, 0.0));
        watch(&mut climber, 2.5, |climber| highest = highest.max(climber.end(RightHand).y));
        highest
    };
    let (footed, hanging) = (reach(start(stance())), reach(on_one_arm(hold(-0.3, 2.0))));
    assert!(footed > hanging + 0.2, "{footed} against {hanging}");
}

#[test]
fn a_swing_reaches_a_hold_that_a_static_reach_misses() {
    let pivot = hold(0.0, 3.0);
    let furthest = |mut climber: Climber| {
        let mut furthest = Vec3::ZERO;
        climber.drag(RightHand, Vec3::new(3.0, 3.0, 0.0));
        watch(&mut climber, 1.5, |climber| {
            furthest = [furthest, climber.end(RightHand)]
                [usize::from(climber.end(RightHand).x > furthest.x)]
        });
        furthest
    };
    let stretched = || start([Some(pivot), None, Some(hold(-1.9, 2.5)), None]);
    let swing = || {
        let mut climber = stretched();
        climber.drag(LeftFoot, Vec3::ZERO);
        climber.release(LeftFoot, []);
        climber
    };
    let goal = furthest(swing());
    let goal = hold(goal.x, goal.y);
    let gets_it = |mut climber: Climber| {
        climber.drag(RightHand, place(goal) + Vec3::X * 0.1);
        watch(&mut climber, 1.5, |climber| {
            if climber.end(RightHand).distance(place(goal)) < 0.14 {
                climber.release(RightHand, [goal]);
            }
        });
        climber.hold(RightHand).is_some()
    };
    assert!(gets_it(swing()), "{goal:?}");
    assert!(!gets_it(on_one_arm(pivot)), "{goal:?}");
}

#[test]
fn nothing_passes_through_a_slab_an_overhang_or_a_thin_mesh() {
    for lean in [-0.35, 0.0, 0.6] {
        let turn = Affine3A::from_translation(Vec3::Y * 2.0)
            * Affine3A::from_rotation_x(lean)
            * Affine3A::from_translation(Vec3::Y * -2.0);
        let mut climber =
            start(stance().map(|hold| hold.map(|hold| Hold { pose: turn * hold.pose, ..hold })));
        let corners = [(-9.0, -9.0), (9.0, -9.0), (0.0, 9.0)].map(|(x, y)| Vec3::new(x, y, 0.0));
        climber.add_solid(SolidId(0, 0), Shape::Triangles(corners.into()), turn);
        for (limb, target) in
            [(RightHand, Vec3::new(0.5, 3.0, -9.0)), (LeftFoot, Vec3::new(-2.0, 0.0, -9.0))]
        {
            climber.drag(limb, target);
            watch(&mut climber, 1.5, |climber| {
                let out = |point| turn.inverse().transform_point3(point).z;
                assert!(
                    out(climber.torso().translation.into()) > 0.13,
                    "the torso, at a lean of {lean}"
                );
                assert!(
                    Limb::ALL.iter().all(|&limb| out(climber.end(limb)) > 0.005),
                    "a limb, at a lean of {lean}"
                );
            });
            climber.release(limb, []);
        }
    }
}

#[test]
fn moving_holds_carry_the_body_and_tear_away_when_they_part() {
    let mut holds = [hold(-0.3, 2.0), hold(0.3, 2.0)];
    let mut climber = start([Some(holds[0]), Some(holds[1]), None, None]);
    let mut drift = |climber: &mut Climber, speeds: [f32; 2], seconds| {
        watch(climber, seconds, |climber| {
            holds
                .iter_mut()
                .zip(speeds)
                .for_each(|(hold, speed)| hold.pose.translation.x += speed / 120.0);
            climber.follow_holds(|id| holds.into_iter().find(|hold| hold.id == id));
            assert!(stretch(climber) < 0.03);
        });
    };
    drift(&mut climber, [1.0, 1.0], 3.0);
    assert!((climber.torso().translation.x - 3.0).abs() < 0.3);
    drift(&mut climber, [0.0, 1.0], 2.0);
    assert_eq!([LeftHand, RightHand].iter().filter_map(|&hand| climber.hold(hand)).count(), 1);
}

#[test]
fn elbows_and_knees_keep_their_bones_and_never_flip() {
    let mut climber = start(stance());
    add_wall(&mut climber);
    assert!(climber.joint(LeftFoot).x < -0.3 && climber.joint(RightFoot).x > 0.3);
    for limb in [RightHand, RightFoot] {
        let (mut angle, mut last) = (0f32, climber.joint(limb));
        watch(&mut climber, 6.0, |climber| {
            angle += 0.02;
            climber.stamina = 1.0;
            climber.drag(
                limb,
                climber.root(limb).with_z(0.0) + Quat::from_rotation_z(angle) * Vec3::X * 0.45,
            );
            let joint = climber.joint(limb);
            assert!(joint.distance(last) < 0.08, "{limb:?} jumped at {angle}");
            for end in [climber.root(limb), climber.end(limb)] {
                assert!((joint.distance(end) - Tuning::DEFAULT.length(limb) / 2.0).abs() < 0.015);
            }
            last = joint;
        });
        assert!(move_to(&mut climber, limb, stance()[limb as usize].unwrap()));
    }
}

#[test]
fn the_head_follows_the_dragged_limb() {
    let mut climber = start(stance());
    for (limb, target) in
        [(LeftHand, Vec3::new(-0.8, 1.9, 0.0)), (RightFoot, Vec3::new(0.6, 0.6, 0.0))]
    {
        climber.drag(limb, target);
        wait(&mut climber, 1.0);
        let head = climber.head();
        assert_eq!(climber.gaze_target(), climber.end(limb));
        assert!(
            (climber.end(limb) - Vec3::from(head.translation))
                .normalize()
                .dot(-Vec3::from(head.z_axis))
                > 0.85
        );
    }
}
