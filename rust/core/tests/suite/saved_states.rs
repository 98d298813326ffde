//! Every move's state survives being saved, and no bytes make a body that cannot play on.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::{Affine3A, Quat, Vec2, Vec3};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed, TestRng};
use traversal_core::level::network::LinkKind;
use traversal_core::level::rails::RailKind;
use traversal_core::save::{LoadError, Snapshot};
use traversal_core::{Button, Event, MOVE_KEYS, Memory, Reason, StateName};

use crate::level::{assert_near, block, wall};
use crate::moves::own::hold_glide;
use crate::yard::{Yard, stairs};

/// Something for every move.
pub fn busy_yard() -> Yard {
    let mut blocks = vec![
        wall(1.3, 2.0..4.0),
        wall(5.0, 4.0..6.0),
        wall(1.0, -2.1..-2.0),
        wall(8.0, -8.0..-7.0),
        block(4.0..5.0, 0.0..3.0, -7.0..4.0),
        block(-5.0..-4.0, 0.0..8.0, -7.0..4.0),
    ];
    blocks.extend(stairs(2.0..4.0, 0.8, 4, [0.2, 0.3]));
    let mut yard = Yard::new(60.0, 0.0, &blocks);
    yard.flood(block(-4.0..0.0, 0.0..2.0, -7.0..-3.0));
    yard.add_grip(0, [0.0, 3.7, 4.0], &[(1, Vec2::NEG_X, LinkKind::Move)]);
    yard.add_grip(1, [-1.0, 3.7, 4.0], &[(2, Vec2::Y, LinkKind::Jump)]);
    yard.add_grip(2, [-1.0, 5.0, 4.0], &[]);
    yard.add_rail(0, RailKind::Ladder, &[[-3.9, 0.0, 0.5], [-3.9, 8.0, 0.5]]);
    yard.add_rail(1, RailKind::Zipline, &[[-3.0, 3.2, -1.0], [3.0, 2.6, -1.0]]);
    yard.add_rail(2, RailKind::Bar, &[[-3.0, 3.0, 1.0], [1.0, 3.0, 1.0]]);
    yard.add_rail(3, RailKind::Rope, &[[2.0, 7.0, -4.0], [2.0, 1.5, -4.0]]);
    yard.add_rail(4, RailKind::Beam, &[[-2.0, 0.0, 0.0], [3.0, 0.0, 0.0]]);
    yard.add_rail(5, RailKind::Ledge, &[[0.0, 2.8, -7.0], [4.0, 2.8, -7.0]]);
    yard.level.tuning.ledge_hang_enabled = true;
    yard
}

/// [`busy_yard`], with the abilities on that would keep random play from the other moves.
fn able_yard(surface: bool) -> Yard {
    let mut yard = busy_yard();
    let tuning = &mut yard.level.tuning;
    [tuning.wall_run_enabled, tuning.wall_jump_enabled, tuning.wall_kick_enabled] = [true; 3];
    [tuning.ledge_leap_enabled, tuning.landing_roll_enabled, tuning.grip_stamina_enabled] =
        [true; 3];
    [tuning.surface_climb_enabled, tuning.surface_climb_anywhere] = [surface; 2];
    (tuning.air_jumps, tuning.wall_min_speed) = (1, 3.0);
    yard
}

/// [`busy_yard`], with a steep slope under the place that random play is teleported to.
fn steep_yard() -> Yard {
    let mut yard = busy_yard();
    let slope =
        block(-2.0..2.0, 1.0..2.0, -3.0..3.0).turned(Quat::from_rotation_x(0.95), Vec3::Y * 2.0);
    yard.add_base(&[slope]);
    let tuning = &mut yard.level.tuning;
    [tuning.skid_enabled, tuning.grapple_swing_enabled, tuning.prone_enabled] = [true; 3];
    yard
}

/// Now and then changes the intent, or does something from outside.
fn stir(yard: &mut Yard, random: &mut TestRng) {
    if random.random_bool(0.06) {
        let heading = Quat::from_rotation_y(random.random_range(0..8) as f32 * 45f32.to_radians())
            * Vec3::NEG_Z;
        let intent = &mut yard.level.intent;
        intent.move_direction = heading * [1.0, 1.0, 1.0, 0.0, -1.0][random.random_range(0..5)];
        intent.look_direction = heading + Vec3::Y * random.random_range(-0.4..0.8);
        intent.climb_direction =
            [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::ZERO][random.random_range(0..4)];
        [intent.jump, intent.sprint, intent.crouch, intent.dash, intent.grapple] =
            [0.5, 0.6, 0.2, 0.1, 0.1].map(|chance| random.random_bool(chance));
        hold_glide(yard, random.random_bool(0.2));
        if yard.level.tuning.prone_enabled && random.random_bool(0.2) {
            yard.level.intent.hold(Button::named(Button::PRONE));
        }
    }
    if random.random_bool(0.0003) {
        yard.level.memory.knock_down(Vec3::ZERO, Vec3::ZERO, false, &mut Vec::new());
    }
    if random.random_bool(0.002) {
        yard.teleport([0.0, 6.0, 0.0]);
    }
}

/// The state after each tick of random play, with its move's key.
static PLAYED: LazyLock<Vec<(&str, Vec<u8>, Memory)>> = LazyLock::new(|| {
    let (mut yard, mut random) = (busy_yard(), TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let note =
        |yard: &mut Yard| (yard.level.memory.move_key(), yard.save(), yard.level.memory.clone());
    let mut played = Vec::new();
    for tick in 0..80_000 {
        if tick == 60_000 {
            yard = steep_yard();
        } else if tick % 20_000 == 0 && tick > 0 {
            yard = able_yard(tick == 40_000);
        }
        stir(&mut yard, &mut random);
        yard.tick();
        played.push(note(&mut yard));
    }
    yard.teleport([0.0, 0.01, 0.0]);
    yard.level.memory.start_lead(Vec3::Y * 2.0, &mut Vec::new());
    played.push(note(&mut yard));
    played
});

/// The first state of each move.
pub fn one_state_for_each_move() -> BTreeMap<&'static str, Snapshot> {
    let first: BTreeMap<_, _> = PLAYED.iter().rev().map(|(key, bytes, _)| (*key, bytes)).collect();
    first.into_iter().map(|(key, bytes)| (key, Snapshot::from_bytes(bytes).unwrap())).collect()
}

#[test]
fn random_play_reaches_every_move_and_each_has_its_own_key() {
    let mut keys = MOVE_KEYS.to_vec();
    keys.sort();
    let reached: Vec<_> = one_state_for_each_move().into_keys().collect();
    assert_eq!(reached, keys, "give busy_yard() what the new move needs");
}

#[test]
fn every_state_of_random_play_comes_back_whole() {
    let mut yard = busy_yard();
    for (key, bytes, memory) in PLAYED.iter().filter(|(key, ..)| *key != "follow") {
        yard.restore(&Snapshot::from_bytes(bytes).unwrap(), |name| name.parse().ok());
        // The note of a resting place only saves work, and is not saved.
        let whole = |memory: &Memory| {
            let unsigned = |text: String, zero: &&str| text.replace(&format!("-{zero}"), zero);
            let text = ["0.0,", "0.0)", "0.0 "].iter().fold(format!("{memory:?}"), unsigned);
            let (before, after) = text.split_once("rest: ").unwrap();
            [before.to_owned(), after.split_once("braking: ").unwrap().1.to_owned()]
        };
        assert_eq!(whole(&yard.level.memory), whole(memory), "in {key}");
        // The moves on walls and rails add to a state only for a moment after they are used.
        let is_plain = ["left: None, reflex: 0.0 }, fatigue: 0.0 ", "surface: Kept(0.0)"]
            .iter()
            .all(|part| whole(memory).concat().contains(part));
        assert!(
            *key != "ground" || !is_plain || bytes.len() <= 256,
            "{} bytes while walking",
            bytes.len()
        );
    }
}

#[test]
fn what_is_not_found_is_lost_and_not_taken_for_id_0() {
    let states = one_state_for_each_move();
    for key in ["climb", "grapple", "hang", "ladder", "zipline", "swing", "beam", "surface"] {
        let mut yard = able_yard(true);
        yard.level.intent.grapple = key == "grapple";
        yard.restore(&states[key], |_| None);
        yard.tick();
        let is_lost =
            |event: &Event| format!("{event:?}").contains(&format!("{:?}", Reason::BaseLost));
        assert!(yard.level.events.iter().any(is_lost), "{key}: {:?}", yard.level.events);
    }
    let mut yard = busy_yard();
    yard.restore(&states["custom"], |_| None);
    assert_eq!(yard.state(), StateName("air"));
}

fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The states that version 0.1 saved, with what it said of each.
static RELEASED: LazyLock<Vec<BTreeMap<&str, &str>>> = LazyLock::new(|| {
    let file = include_str!("../../../../tests/fixtures/v0_1/states.cfg");
    let section =
        |text: &'static str| text.lines().filter_map(|line| line.split_once('=')).collect();
    file.split("\n[").map(section).collect()
});

fn released_bytes(state: &BTreeMap<&str, &str>) -> Vec<u8> {
    hex::decode(state["bytes"].trim_matches('"')).unwrap()
}

#[test]
fn version_1_converts_to_a_version_2_that_says_the_same() {
    assert_eq!(RELEASED.len(), 12);
    for state in RELEASED.iter() {
        let old = released_bytes(state);
        let new = Snapshot::from_bytes(&old).unwrap().to_bytes();
        assert_eq!([old[3], new[3]], [1, 2]);
        let snapshot = Snapshot::from_bytes(&new).unwrap();
        assert_eq!(format!("&{:?}", snapshot.memory(|_, _| Some(1)).state().0), state["state"]);
        let numbers = state["position"].trim_start_matches("Vector3(").trim_end_matches(')');
        let position = Vec3::from_slice(
            &numbers.split(", ").map(|it| it.parse().unwrap()).collect::<Vec<_>>(),
        );
        assert_near(position.distance(snapshot.pose.translation.into()), 0.0, 0.001);
    }
}

#[test]
fn a_field_of_a_later_release_is_skipped() {
    let bytes = &PLAYED[0].1;
    // Tag 100, with the number 1.
    let later = with_checksum([&bytes[..bytes.len() - 4], &[0xa0, 0x06, 1], &[0; 4]].concat());
    assert_eq!(Snapshot::from_bytes(&later), Snapshot::from_bytes(bytes));
}

#[test]
fn a_scaled_or_sheared_body_is_refused() {
    let sheared =
        Affine3A::from_cols_array(&[1.0, 0.0, 0.0, 0.6, 0.8, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0]);
    for pose in [Affine3A::from_scale(Vec3::splat(2.0)), Affine3A::ZERO, sheared] {
        let bytes =
            Snapshot::new(pose, Vec3::ZERO, None, &Memory::default(), |_| String::new()).to_bytes();
        assert_eq!(Snapshot::from_bytes(&bytes), Err(LoadError::Damaged));
    }
}

/// Whether the bytes loaded. If so, the body has played on and stayed finite.
fn loads_and_plays(yard: &mut Yard, bytes: Vec<u8>) -> bool {
    let Ok(snapshot) = Snapshot::from_bytes(&with_checksum(bytes)) else { return false };
    yard.restore(&snapshot, |name| name.parse().ok().or(Some(0)));
    (yard.level.intent.jump, yard.level.intent.grapple) = (true, true);
    yard.level.events.clear();
    for _ in 0..8 {
        yard.tick();
        let (body, report) = (yard.level.body, yard.report());
        let eye = yard.level.memory.eye_height(&yard.level.tuning);
        let limbs_are_finite = report
            .hands
            .iter()
            .chain(&report.feet)
            .all(|it| it.pose.is_finite() && it.weight.is_finite());
        assert!(
            body.feet.is_finite()
                && body.velocity.is_finite()
                && eye.is_finite()
                && limbs_are_finite,
            "{snapshot:?}"
        );
    }
    true
}

const ABSURD: [f32; 10] = [-2e38, 2e38, f32::NAN, f32::INFINITY, 9e8, -9e5, 9e3, 1e-38, 0.0, -1.0];

fn samples() -> Vec<Vec<u8>> {
    let current = one_state_for_each_move().into_values().map(|snapshot| snapshot.to_bytes());
    current.chain(RELEASED.iter().map(released_bytes)).collect()
}

#[test]
fn an_absurd_number_anywhere_is_refused_or_harmless() {
    let mut yard = able_yard(true);
    let (mut loaded, mut refused) = (0, 0);
    for sample in samples() {
        for (at, number) in (4..sample.len() - 8).flat_map(|at| ABSURD.map(|number| (at, number))) {
            let mut bytes = sample.clone();
            bytes[at..at + 4].copy_from_slice(&number.to_le_bytes());
            *if loads_and_plays(&mut yard, bytes) { &mut loaded } else { &mut refused } += 1;
        }
    }
    assert!(loaded > 1000 && refused > 1000, "{loaded} loaded and {refused} were refused");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn mutated_bytes_with_a_good_checksum_are_refused_or_harmless(
        sample: prop::sample::Index,
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(samples);
        thread_local!(static YARD: std::cell::RefCell<Yard> = able_yard(true).into());
        let mut bytes = sample.get(&SAMPLES).clone();
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        YARD.with_borrow_mut(|yard| loads_and_plays(yard, bytes));
    }
}
