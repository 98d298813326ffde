//! Stamina, hold types and problems.

use glam::Vec3;
use traversal_limbs::Limb::{LeftHand, RightFoot, RightHand};
use traversal_limbs::{Climber, Event, Hold, HoldType, Limb, Outcome, STEP};

use crate::wall::{hold, move_to, on_one_arm, stance, start, wait, watch};

fn typed(hold: Hold, change: impl FnOnce(&mut HoldType)) -> Hold {
    let mut typed = hold;
    change(&mut typed.kind);
    typed
}

fn seconds_until_fall(mut climber: Climber) -> f32 {
    let mut seconds = 0.0;
    watch(&mut climber, 40.0, |climber| {
        seconds += if climber.outcome().is_none() { STEP } else { 0.0 }
    });
    assert!(Limb::ALL.iter().all(|&limb| climber.hold(limb).is_none()));
    assert!(matches!(climber.take_events().last(), Some(Event::Fell(_))));
    seconds
}

#[test]
fn one_arm_lasts_its_time_and_less_when_straining_or_on_a_poor_hold() {
    let ordinary = hold(0.0, 2.0);
    assert!((seconds_until_fall(on_one_arm(ordinary)) - 12.0).abs() < 0.05);
    let mut straining = on_one_arm(ordinary);
    straining.drag(RightHand, Vec3::Y * 9.0);
    assert!((3.0..11.0).contains(&seconds_until_fall(straining)));
    assert!(seconds_until_fall(on_one_arm(typed(ordinary, |kind| kind.grip = 0.5))) < 9.0);
    let pulled =
        |way| seconds_until_fall(on_one_arm(typed(ordinary, |kind| kind.pull_direction = way)));
    assert!(pulled(Vec3::NEG_Y) > 11.5 && pulled(Vec3::X) < 8.0);
}

#[test]
fn a_safe_stance_gives_stamina_back() {
    let mut climber = start(stance());
    climber.stamina = 0.2;
    wait(&mut climber, 2.0);
    assert!((climber.stamina - 0.6).abs() < 0.01);
}

#[test]
fn a_hold_takes_only_its_limbs() {
    let mut climber = start(stance());
    let for_feet = |right, up| typed(hold(right, up), |kind| kind.takes_hands = false);
    assert!(!move_to(&mut climber, RightHand, for_feet(0.5, 1.8)));
    assert!(move_to(&mut climber, RightFoot, for_feet(0.5, 0.8)));
}

#[test]
fn a_crumbling_hold_breaks_and_stays_broken() {
    let weak = typed(hold(0.4, 2.1), |kind| kind.crumble_time = 1.5);
    let mut climber = start(stance());
    assert!(move_to(&mut climber, RightHand, weak));
    wait(&mut climber, 1.45);
    climber.take_events();
    wait(&mut climber, 0.1);
    assert_eq!(
        climber.take_events(),
        [Event::HoldCrumbled(weak.id), Event::HoldLeft(RightHand, weak.id)]
    );
    assert!(!move_to(&mut climber, RightHand, weak));
}

#[test]
fn moves_are_counted_and_both_hands_on_the_finish_top() {
    let (mut climber, finish) = (start(stance()), hold(0.0, 2.55));
    climber.finish = Some(finish.id);
    assert!(move_to(&mut climber, LeftHand, stance()[0].unwrap()));
    assert!(move_to(&mut climber, RightHand, finish));
    assert_eq!((climber.move_count(), climber.outcome()), (1, None));
    assert!(move_to(&mut climber, LeftHand, finish));
    assert_eq!((climber.move_count(), climber.outcome()), (2, Some(Outcome::Topped)));
    assert!(!climber.drag(LeftHand, Vec3::ZERO));
}

#[test]
fn losing_every_hold_is_a_fall_and_bad_input_is_ignored() {
    let mut climber = start(stance());
    assert!(!climber.drag(LeftHand, Vec3::NAN) && !climber.drag(LeftHand, Vec3::INFINITY));
    [f32::NAN, -1.0, f32::INFINITY].into_iter().for_each(|delta| climber.tick(delta));
    assert!(climber.hold(LeftHand).is_some());
    climber.follow_holds(|_| None);
    wait(&mut climber, 0.5);
    assert!(
        matches!(climber.take_events().last(), Some(Event::Fell(velocity)) if velocity.y < -3.0)
    );
}

#[test]
fn feet_alone_do_not_hold_a_hanging_body() {
    let mut climber = start(stance());
    for hand in [LeftHand, RightHand] {
        climber.drag(hand, Vec3::ZERO);
        climber.release(hand, []);
    }
    assert!(seconds_until_fall(climber) < 2.0);
}

#[test]
fn an_overhang_gives_less_rest_than_a_slab() {
    let recovered = |lean| {
        let tilted =
            |hold: Hold| Hold { pose: hold.pose * glam::Affine3A::from_rotation_x(lean), ..hold };
        let mut climber = start(stance().map(|hold| hold.map(tilted)));
        climber.stamina = 0.1;
        wait(&mut climber, 2.0);
        climber.stamina
    };
    assert!(recovered(0.5) + 0.3 < recovered(-0.3));
}
