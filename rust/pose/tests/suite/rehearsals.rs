//! The moves that the editor shows.

use traversal_pose::rehearsal::{ACTS, Rehearsal};
use traversal_pose::{Animator, Clips, Part, Rig, Style, Timing};

use crate::dummy::{self, Dummy};

#[test]
fn every_act_shows_its_state_and_begins_again() {
    let skeleton = Dummy::PLAIN.skeleton();
    for act in ACTS {
        let mut animator = Animator::new(Rig::read(&skeleton, &[]).unwrap());
        let (mut rehearsal, mut states) = (Rehearsal::new(act), Vec::new());
        for _ in 0..900 {
            rehearsal.tick(&mut animator, Style::DEFAULT, Clips::default());
            states.push(rehearsal.report().state.0);
            let timing = Timing { fraction: 1.0, interpolates_bases: false };
            let pose = animator.pose(timing, None, [None; 2]).unwrap();
            let places = dummy::places(&skeleton, animator.rig(), &pose);
            let head = places[animator.rig().bone(Part::Head).unwrap()];
            assert!(head.distance(rehearsal.feet()) < 2.5, "{} leaves its body", act.name);
        }
        assert!(rehearsal.feet().y > -0.1, "{} falls off its floor", act.name);
        for half in states.chunks(450) {
            let shown = half.iter().filter(|state| **state == act.state).count();
            assert!(shown > 10, "{} has {shown} ticks of {}", act.name, act.state);
        }
    }
}

#[test]
fn hands_go_out_to_a_ladder_before_it_is_taken() {
    let skeleton = Dummy::PLAIN.skeleton();
    let mut animator = Animator::new(Rig::read(&skeleton, &[]).unwrap());
    let mut rehearsal = Rehearsal::new(ACTS.iter().find(|act| act.name == "ladder").unwrap());
    let mut last = Vec::new();
    while rehearsal.report().state.0 != "ladder" {
        let timing = Timing { fraction: 1.0, interpolates_bases: false };
        if let Some(pose) = animator.pose(timing, None, [None; 2]) {
            last = dummy::places(&skeleton, animator.rig(), &pose);
        }
        rehearsal.tick(&mut animator, Style::DEFAULT, Clips::default());
    }
    let place = |part| last[animator.rig().bone(part).unwrap()];
    for side in 0..2 {
        let arm = place(Part::Hand(side)) - place(Part::UpperArm(side));
        assert!(arm.y > -0.1 && arm.z < -0.25, "arm {side} is along {arm}");
    }
}
