//! Any tool's skeleton is read, and gives the same figure.

use glam::{Affine3A, Quat};
use traversal_pose::{Bone, Part, Rig, Unreadable};

use crate::dummy::{self, Dummy};
use crate::stage::Stage;

const ALL_NAMES: [dummy::Names; 8] = [
    dummy::GODOT,
    dummy::MIXAMO,
    dummy::UNREAL,
    dummy::RIGIFY,
    dummy::VRM,
    dummy::KAYKIT,
    dummy::BIPED,
    dummy::NUMBERED,
];

#[test]
fn every_part_is_found_by_its_name_or_by_the_shape() {
    for names in ALL_NAMES {
        for (has_helpers, droop, turn) in
            [(false, 0.0, 0.0), (true, 0.8, 0.0), (true, 0.0, 180.0_f32)]
        {
            let turn = Quat::from_rotation_y(turn.to_radians());
            let dummy =
                Dummy { names, has_helpers, droop, turn, is_scrambled: true, ..Dummy::PLAIN };
            let skeleton = dummy.skeleton();
            let rig = Rig::read(&skeleton, &[]).unwrap_or_else(|why| panic!("{why}: {dummy:?}"));
            let columns = (0..16).map(|index| (5 + index % 8, index / 8)).chain([(0, 0), (4, 0)]);
            for (part, (column, side)) in Part::all().zip(columns) {
                let found = rig.bone(part).map_or("-", |bone| &skeleton.bones[bone].name);
                assert_eq!(found, dummy.name(column, side), "{part:?} of {dummy:?}");
            }
        }
    }
}

#[test]
fn axes_units_helpers_and_the_rest_pose_change_no_joint() {
    let mid_mantle = |dummy: Dummy| {
        let mut stage = Stage::new(dummy, 60.0, 0.0, &[[[-3.0, 0.0, 0.6], [3.0, 1.4, 4.0]]]);
        stage.intent.jump = true;
        stage.run(0.3);
        Part::all().map(|part| stage.place(part)).collect::<Vec<_>>()
    };
    let (plain, lying) = (Dummy::PLAIN, Quat::from_rotation_x(-90_f32.to_radians()));
    for dummy in [
        Dummy { is_scrambled: true, ..plain },
        Dummy { has_helpers: true, names: dummy::UNREAL, ..plain },
        Dummy { unit: 0.01, turn: lying, names: dummy::MIXAMO, ..plain },
        Dummy { turn: Quat::from_rotation_y(180_f32.to_radians()), droop: 0.8, ..plain },
    ] {
        for (found, wanted) in mid_mantle(dummy).into_iter().zip(mid_mantle(plain)) {
            assert!(found.distance(wanted) < 0.005, "{found} is not {wanted}: {dummy:?}");
        }
    }
}

#[test]
fn a_chosen_bone_overrides_the_names() {
    let mut skeleton = Dummy::PLAIN.skeleton();
    let find = |name: &str| skeleton.bones.iter().position(|bone| bone.name == name).unwrap();
    let (neck, hand) = (find("Neck"), find("LeftHand"));
    skeleton.bones[hand].name = "Hook".into();
    let rig = Rig::read(&skeleton, &[(Part::Head, neck), (Part::Hand(0), hand)]).unwrap();
    assert_eq!([Part::Head, Part::Hand(0)].map(|part| rig.bone(part)), [Some(neck), Some(hand)]);
}

#[test]
fn a_skeleton_that_cannot_be_read_says_which_bone() {
    let whole = Dummy::PLAIN.skeleton();
    let last = whole.bones.len();
    let mut footless = whole.clone();
    footless.bones.truncate(last - 2);
    let why = Rig::read(&footless, &[]).unwrap_err();
    assert_eq!(why.to_string(), "it finds no bone for RightFoot");
    let twice = Rig::read(&whole, &[(Part::Foot(0), last - 2)]);
    assert!(matches!(twice, Err(Unreadable::Misplaced(Part::Foot(_)))));
    let mut flat = whole.clone();
    flat.basis *= 0.0;
    assert_eq!(Rig::read(&flat, &[]).unwrap_err(), Unreadable::Degenerate);
}

#[test]
fn a_damaged_skeleton_is_refused_or_read_without_a_panic() {
    let mut refused = 0;
    for names in [dummy::GODOT, dummy::NUMBERED] {
        let whole = Dummy { names, ..Dummy::PLAIN }.skeleton();
        for (bone, damage) in (0..whole.bones.len()).flat_map(|it| (0..5).map(move |how| (it, how)))
        {
            let mut skeleton = whole.clone();
            let it = &mut skeleton.bones[bone];
            match damage {
                0 => it.parent = None,
                1 => it.parent = Some(whole.bones.len() - 1),
                2 => (it.rest, it.bind) = (Affine3A::NAN, None),
                3 => (it.rest, it.bind) = (Affine3A::ZERO, None),
                _ => skeleton.bones.truncate(bone),
            }
            refused += usize::from(Rig::read(&skeleton, &[]).is_err());
        }
    }
    assert!(refused > 100, "{refused}");
}

#[test]
fn a_retargeted_rig_is_read_among_the_bones_that_kept_their_names() {
    let mut skeleton = Dummy::PLAIN.skeleton();
    let (whole, head) = (Rig::read(&skeleton, &[]).unwrap(), 5);
    for index in 0..20 {
        let name = format!("DEF-brow.{index}");
        skeleton.bones.push(Bone { name, parent: Some(head), ..skeleton.bones[head].clone() });
    }
    let rig = Rig::read(&skeleton, &[]).unwrap();
    assert!(Part::all().all(|part| rig.bone(part) == whole.bone(part)));
    assert_eq!(rig.chest(), whole.chest());
}

#[test]
fn a_robot_with_no_hands_and_a_control_called_head_is_read() {
    let names = "hip waist chest neck head - ?-arm ?-forearm - ?-thigh ?-leg ?-foot - l r";
    let mut skeleton = Dummy { names, ..Dummy::PLAIN }.skeleton();
    let find = |name: &str| skeleton.bones.iter().position(|bone| bone.name == name);
    let (head, forearm) = (find("head"), find("l-forearm"));
    let control =
        Bone { name: "HEAD".into(), parent: Some(0), ..skeleton.bones[head.unwrap()].clone() };
    skeleton.bones.push(control);
    let rig = Rig::read(&skeleton, &[]).unwrap();
    assert_eq!(
        [Part::Head, Part::LowerArm(0), Part::Hand(0)].map(|part| rig.bone(part)),
        [head, forearm, None]
    );
    assert!((0.5..0.7).contains(&rig.measurements().arm));
}
