//! Grips, links and unmarked ledges, and following a leader.

use glam::{Vec2, Vec3};
use traversal_core::level::network::{Grip, GripId, LinkKind};
use traversal_core::{Event, Lead, Phase, Reason, StateName};

use crate::level::{assert_near, wall};
use crate::yard::{Yard, rates_and_headings};

fn is_holding(yard: &Yard) -> bool {
    yard.report().phase == Some(Phase::Hold)
}

fn jump_and_hold(yard: &mut Yard) {
    yard.level.intent.jump = true;
    yard.run_until(is_holding);
    yard.level.intent.jump = false;
}

fn tap(yard: &mut Yard, direction: Vec2) {
    yard.level.intent.climb_direction = direction;
    yard.tick();
    yard.level.intent.climb_direction = Vec2::ZERO;
}

#[test]
fn links_lead_along_a_wall_and_out_at_the_top() {
    for (rate, heading) in rates_and_headings() {
        let mut yard = Yard::new(rate, heading, &[wall(4.0, 0.6..4.0)]);
        yard.add_grip(0, [0.0, 2.6, 0.6], &[(1, Vec2::X, LinkKind::Move)]);
        yard.add_grip(1, [1.0, 2.6, 0.6], &[(2, Vec2::Y, LinkKind::Jump)]);
        yard.add_grip(2, [1.0, 4.0, 0.6], &[]);
        jump_and_hold(&mut yard);
        for (direction, phase, feet) in
            [(Vec2::X, Phase::Shimmy, [1.0, 0.7, 0.23]), (Vec2::Y, Phase::Leap, [1.0, 2.1, 0.23])]
        {
            tap(&mut yard, direction);
            assert_eq!(yard.report().phase, Some(phase));
            yard.run_until(is_holding);
            assert_near(yard.feet().distance(feet.into()), 0.0, 0.02);
        }
        tap(&mut yard, Vec2::Y);
        yard.run(1.5);
        assert_eq!(yard.heard(&Event::GripReleased(Some(GripId(2)), Reason::Climbing)), 1);
        assert_near(yard.feet().y, 4.0, 0.02);
    }
}

#[test]
fn a_hang_ends_with_crouch_a_jump_or_its_grip() {
    for (rate, heading) in rates_and_headings() {
        for way in ["crouch", "jump", "remove"] {
            let mut yard = Yard::new(rate, heading, &[wall(8.0, 0.6..4.0)]);
            yard.add_grip(0, [0.0, 2.8, 0.6], &[]);
            jump_and_hold(&mut yard);
            yard.tick();
            (yard.level.intent.crouch, yard.level.intent.jump) = (way == "crouch", way == "jump");
            let reason = if way == "remove" { Reason::BaseLost } else { Reason::Released };
            if way == "remove" {
                yard.network.remove(GripId(0));
            }
            yard.run(1.5);
            assert_eq!(yard.heard(&Event::GripReleased(Some(GripId(0)), reason)), 1);
            assert_eq!((yard.state(), yard.feet().z < -2.0), (StateName("ground"), way == "jump"));
        }
    }
}

#[test]
fn a_grip_that_is_only_for_limbs_is_not_caught() {
    let mut yard = Yard::new(60.0, 0.0, &[wall(8.0, 0.6..4.0)]);
    yard.add_grip(0, [0.0, 2.2, 0.6], &[]);
    let grip = yard.network.grip(GripId(0)).unwrap();
    for can_hang in [false, true] {
        yard.network.insert(GripId(0), Grip { can_hang, ..grip }, Vec::new());
        assert_eq!(yard.act(|dispatcher| dispatcher.try_grab()), can_hang);
    }
}

#[test]
fn an_unmarked_ledge_is_caught_shimmied_along_and_backed_onto() {
    for (rate, heading) in rates_and_headings() {
        let mut yard = Yard::new(rate, heading, &[wall(3.0, 0.6..4.0)]);
        yard.level.tuning.ledge_hang_enabled = true;
        jump_and_hold(&mut yard);
        yard.level.intent.climb_direction = Vec2::X;
        yard.run(1.0);
        assert_near(yard.feet().distance(Vec3::new(1.6, 1.1, 0.23)), 0.0, 0.03);
        tap(&mut yard, Vec2::Y);
        yard.run_until(|yard| yard.state() == StateName("ground"));
        yard.level.intent.crouch = true;
        yard.steer([0.0, 0.0, -1.0]);
        yard.run_until(|yard| yard.report().phase == Some(Phase::Lower));
        yard.run_until(is_holding);
        assert_near(yard.feet().y, 1.1, 0.03);
    }
}

#[test]
fn a_catch_reports_the_speed_of_the_fall() {
    for (rate, heading) in rates_and_headings() {
        for hangs in [false, true] {
            let mut yard = Yard::new(rate, heading, &[wall(5.0, 0.6..4.0)]);
            yard.level.tuning.ledge_hang_enabled = hangs;
            yard.teleport([0.0, 25.0, 0.0]);
            yard.run_until(|yard| yard.feet().y < if hangs { 3.5 } else { 6.0 });
            yard.level.intent.jump = true;
            yard.steer([0.0, 0.0, 0.3]);
            yard.run_until(|yard| yard.state() != StateName("air"));
            assert_eq!(yard.state() == StateName("hang"), hangs);
            assert_near(yard.report().impact_speed, 30.5, 1.5);
        }
    }
}

#[test]
fn only_the_last_leader_leads_and_a_load_does_not_bring_an_old_one_back() {
    let mut yard = Yard::new(60.0, 0.0, &[wall(3.0, 0.6..4.0)]);
    let to = Vec3::new(0.0, 2.2, -0.5);
    let first = yard.level.memory.start_lead(to, &mut yard.level.events);
    let earlier = yard.level.memory.clone();
    let second = yard.level.memory.start_lead(to, &mut yard.level.events);
    yard.act(|dispatcher| dispatcher.restore(earlier, None, Vec3::ZERO, |_| ()));
    assert!(!yard.level.memory.lead(first, Lead::Drop(Vec3::ZERO)));
    yard.run(0.5);
    assert_near(yard.feet().distance(Vec3::new(0.0, 1.3, 0.25)), 0.0, 0.02);
    assert!(yard.level.memory.lead(second, Lead::ClimbOut(Vec3::NEG_Z)));
    assert!(!yard.level.memory.lead(second, Lead::Follow(to)));
    yard.run(1.5);
    assert_near(yard.feet().y, 3.0, 0.02);
}
