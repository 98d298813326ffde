//! A figure that follows a limb climber has its hands and feet on the climber's holds.

use traversal_core::task::finish;

use glam::{Affine3A, Vec2, Vec3};
use traversal_limbs::setter::{Site, set};
use traversal_limbs::solver::{Move, Playback};
use traversal_limbs::{Climber, Hold, HoldId, HoldType, Limb, Rock, Shape, SolidId, Tuning};
use traversal_pose::{News, Part};

use crate::dummy::Dummy;
use crate::stage::{Block, Stage};

const WALL: Block = [[-4.0, 0.0, 1.0], [4.0, 7.0, 2.0]];
const TIPS: [Part; 4] = [Part::Hand(0), Part::Hand(1), Part::Toes(0), Part::Toes(1)];

/// Seconds in which the figure gets to a hold that the climber has taken.
const SETTLING: f32 = 0.3;

/// Metres from a hold within which a wrist or toes count as on it. On it, they are 0.1 and 0.05 away.
const NEAR: f32 = 0.15;

/// A figure before a wall, and a climber of its proportions.
struct Crag {
    stage: Stage,
    tuning: Tuning,
    rock: Rock,
    /// At the wall's foot.
    pose: Affine3A,
}

/// A person, a lanky one and a short one, at each rate.
fn crags() -> impl Iterator<Item = Crag> {
    let timings = [(30.0, 200.0), (60.0, 0.0), (144.0, 37.0)];
    [(1.0, 1.0), (1.15, 1.12), (0.8, 0.75)].into_iter().flat_map(move |(arms, legs)| {
        let dummy = Dummy { arms, legs, ..Dummy::PLAIN };
        timings.map(|(rate, heading)| Crag::new(Stage::new(dummy, rate, heading, &[WALL])))
    })
}

impl Crag {
    fn new(stage: Stage) -> Self {
        let figure = stage.measurements();
        let mut tuning = Tuning::DEFAULT.with_trunk(figure.trunk);
        (tuning.arm_length, tuning.leg_length) = (figure.arm, figure.leg);
        (tuning.shoulder_width, tuning.hip_width) = (figure.shoulder_width, figure.hip_width);
        let pose = Affine3A::from_quat(stage.turn) * Affine3A::from_translation(Vec3::NEG_Z);
        let (mut rock, half_size) = (Rock::default(), Vec3::new(4.0, 7.0, 0.5));
        let behind = pose * Affine3A::from_translation(Vec3::NEG_Z * half_size.z);
        rock.add(SolidId(0, 0), Shape::Box { half_size }, behind);
        Self { stage, tuning, rock, pose }
    }

    /// For each limb and each tick that it has settled on a hold: how far from there it is drawn.
    /// A hold's id is its index.
    fn climb(
        &mut self,
        holds: &[Hold],
        start: [Option<HoldId>; 4],
        moves: &[Move],
    ) -> [Vec<f32>; 4] {
        let find = |id: HoldId| Some(holds[id.0 as usize]);
        let mut climber = Climber::start(self.tuning, Vec3::Y, start.map(|id| find(id?))).unwrap();
        climber.add_rock(&self.rock);
        let (stage, mut playback) = (&mut self.stage, Playback::new(moves.iter().copied()));
        let (mut gaps, mut held, mut after) = (<[Vec<f32>; 4]>::default(), [0.0; 4], 0.0);
        stage.news = News::Jumped;
        while after < 2.0 * SETTLING {
            after += if playback.is_over() { stage.delta } else { 0.0 };
            playback.tick(&mut climber, stage.delta, find);
            stage.follow(&climber);
            for (index, limb) in Limb::ALL.into_iter().enumerate() {
                held[index] = climber.hold(limb).map_or(0.0, |_| held[index] + stage.delta);
                let gap = stage.distance(TIPS[index], climber.end(limb));
                gaps[index].extend((held[index] > SETTLING).then_some(gap));
            }
        }
        let last = moves.last().unwrap();
        assert_eq!(climber.hold(last.limb), last.hold);
        gaps
    }
}

fn share_off(gaps: &[f32]) -> f32 {
    gaps.iter().filter(|gap| **gap > NEAR).count() as f32 / gaps.len() as f32
}

#[test]
fn it_is_on_the_holds_of_the_solver_s_moves() {
    let (mut hands, mut feet) = (Vec::new(), Vec::new());
    for (seed, mut crag) in (0..).zip(crags()) {
        let types = [HoldType::default(), HoldType { takes_hands: false, ..HoldType::default() }];
        let site = Site { pose: crag.pose, size: Vec2::new(4.0, 4.5) };
        let route = finish(set(&crag.tuning, (&crag.rock, site), &types, (2, seed))).unwrap();
        let holds: Vec<Hold> = route.holds.iter().map(|(hold, _)| *hold).collect();
        let gaps = crag.climb(&holds, route.start, &route.solution.moves);
        hands.extend(gaps[..2].concat());
        feet.extend(gaps[2..].concat());
    }
    let [hands, feet] = [hands, feet].map(|gaps| share_off(&gaps));
    assert!(hands < 0.03 && feet < 0.03, "hands {hands}, feet {feet}");
}

#[test]
fn a_foot_gets_to_a_hold_at_any_height_and_side_and_back() {
    for mut crag in crags() {
        let (pose, Tuning { arm_length: arm, leg_length: leg, .. }) = (crag.pose, crag.tuning);
        let hold = |id: u64, right: f32, up: f32| Hold {
            id: HoldId(id),
            pose: pose * Affine3A::from_translation(Vec3::new(right, up, 0.0)),
            kind: HoldType::default(),
        };
        let (hands, feet) = (2.5 + arm, 2.0 - 0.6 * leg);
        let start =
            [hold(0, -0.3, hands), hold(1, 0.3, hands), hold(2, -0.3, feet), hold(3, 0.3, feet)];
        for up in [0.4, 0.1, -0.2, -0.5] {
            for right in [-0.5, -0.2, 0.1, 0.4, 0.7] {
                let holds = [&start[..], &[hold(4, right * leg, 2.0 + up * leg)]].concat();
                let step = |hold: Hold| {
                    Move::new(Limb::RightFoot, Some(hold.id), hold.pose.translation.into())
                };
                let moves = [step(holds[4]), step(holds[3])];
                for count in [1, 2] {
                    let gaps = crag.climb(&holds, start.map(|hold| Some(hold.id)), &moves[..count]);
                    let gaps = gaps.map(|gaps| *gaps.last().unwrap());
                    // No hip bends that far across the body.
                    let most = if count == 1 && right < -0.3 { NEAR + 0.1 } else { NEAR };
                    assert!(gaps.iter().all(|gap| *gap < most), "{gaps:?} at {right}, {up}");
                }
            }
        }
    }
}
