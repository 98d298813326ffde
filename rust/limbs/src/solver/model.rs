//! A rough and quick guess at what a move does, from where the pull and the weight balance.

use glam::{Affine3A, Quat, Vec3};

use super::field::{Field, Grips};
use crate::anatomy::{GRAVITY, WEIGHT};
use crate::facing::{SLACK, turn_to};
use crate::strength::{self, Contact};
use crate::torso::{self, TorsoPlace};
use crate::{Climber, Hold, Limb, Tuning};

/// The rounds in which the body finds its balance, and the metres that its weight moves it in the first.
const ROUNDS: usize = 24;
const FIRST_STEP: f32 = 0.14;

/// Metres by which a reach may fall short at a standstill and still be made: at all, and by a swing.
const LUNGE: f32 = 0.3;
const SWING: f32 = 0.6;

/// In body weights, over the whole of a move.
const USUAL_PULL: f32 = 0.7;

/// Radians that the torso leans to a side at no cost.
const EASY_ROLL: f32 = 0.7;

/// The torso, in the field's space turned by `yaw`.
#[derive(Clone, Copy)]
pub struct Pose {
    torso_place: TorsoPlace,
    yaw: f32,
}

#[derive(Clone, Copy)]
pub struct Guess {
    pub pose: Pose,
    /// In moves: what it costs beyond one, for being awkward or unlikely.
    pub toll: f32,
    /// Stamina a second, during the move and after it.
    pub rates: [f32; 2],
}

impl Pose {
    pub fn of(climber: &Climber, field: &Field) -> Self {
        let (torso_place, to_world) = climber.torso_place();
        let to_field = field.to_own * to_world;
        let yaw = to_field.z_axis.x.atan2(to_field.z_axis.z);
        let centre = Quat::from_rotation_y(-yaw) * to_field.transform_point3(torso_place.centre);
        Self { torso_place: TorsoPlace { centre, ..torso_place }, yaw }
    }

    fn holds(&self, field: &Field, grips: Grips) -> [Option<Hold>; 4] {
        let turn = Affine3A::from_rotation_y(-self.yaw);
        grips.map(|grip| Some(field.own[grip? as usize].moved(turn)))
    }

    fn contacts(&self, field: &Field, holds: &[Option<Hold>; 4]) -> [Option<Contact>; 4] {
        strength::contacts(holds, |limb| self.torso_place.root(&field.tuning, limb))
    }

    /// Stamina a second, at rest on `grips`.
    pub fn rate(&self, field: &Field, grips: Grips) -> f32 {
        strength::stamina_rate(&field.tuning, &self.contacts(field, &self.holds(field, grips)), 0.0)
    }
}

/// Of moving `limb` to its hold in `after`. `None` if that cannot work.
pub fn guess(field: &Field, mut pose: Pose, limb: Limb, after: Grips) -> Option<Guess> {
    let (tuning, all) = (&field.tuning, pose.holds(field, after));
    let mut others = all;
    let target = others[limb as usize].take().map(|hold| hold.anchor());
    let (anchors, spanned) = (torso::anchors(tuning, &others), torso::anchors(tuning, &all));
    pose.torso_place.reaching(tuning, &spanned)?;

    let (mut short, weight) = (0.0, (tuning.torso_mass() + tuning.mass) / 2.0 * GRAVITY);
    for round in 0..ROUNDS {
        let Some(target) = target else { break };
        let root = pose.torso_place.root(tuning, limb);
        let (way, distance) = (target - root).normalize_and_length();
        short = distance - tuning.length(limb);
        if short < 0.0 {
            break;
        }
        let step = FIRST_STEP * tuning.scale() * (1.0 - round as f32 / ROUNDS as f32);
        let pull = strength::max_pull(tuning, &pose.contacts(field, &others), way) / weight;
        pose.torso_place.push(root, way * pull * step / 2.0);
        pose.torso_place.centre += way * pull * step / 2.0 - Vec3::Y * step;
        pose.torso_place.correct(tuning, &anchors);
        pose.torso_place.correct(tuning, &anchors);
    }
    let is_hanging = others.iter().flatten().count() == 1;
    if short > tuning.scale() * if is_hanging { SWING } else { LUNGE } {
        return None;
    }
    let during =
        strength::stamina_rate(tuning, &pose.contacts(field, &others), USUAL_PULL * WEIGHT);
    for round in 0..ROUNDS / 3 {
        pose.torso_place.centre.y -= FIRST_STEP / (1 + round) as f32;
        pose.torso_place.roll *= 0.7;
        pose.torso_place.correct(tuning, &spanned);
    }
    let rates = [during, strength::stamina_rate(tuning, &pose.contacts(field, &all), 0.0)];
    let toll = 8.0 * (short - 0.04).max(0.0) + awkwardness(&all) + contortion(tuning, &pose, &all);
    let turn = turn_to(&all);
    if tuning.turns_with_wall && turn.abs() > SLACK {
        pose.yaw += turn;
        pose.torso_place.centre = Quat::from_rotation_y(-turn) * pose.torso_place.centre;
    }
    Some(Guess { pose, toll, rates })
}

/// In moves. Crossed limbs and feet over hands work in the simulation, but no climber would choose them.
fn awkwardness(holds: &[Option<Hold>; 4]) -> f32 {
    let places = holds.map(|hold| hold.as_ref().map(Hold::anchor));
    let crossing = |left: usize| Some((places[left]?.x - places[left + 1]?.x - 0.1).max(0.0));
    let hands = places[..2].iter().flatten().map(|it| it.y).reduce(f32::midpoint);
    let height = |foot: usize| Some((places[foot]?.y - hands? + 0.6).max(0.0));
    [crossing(0), crossing(2), height(2), height(3)].into_iter().flatten().sum::<f32>() * 1.5
}

/// In moves: for feet that are further above their hips, or across the body, than a hip bends, and
/// for a torso that lies on its side.
fn contortion(tuning: &Tuning, pose: &Pose, holds: &[Option<Hold>; 4]) -> f32 {
    let beyond = |foot: Limb| {
        let way = holds[foot as usize]?.anchor() - pose.torso_place.root(tuning, foot);
        let way = foot.mirror(way) / tuning.leg_length;
        Some((way.y - 0.1).max(0.0) + (-way.x - 0.3).max(0.0))
    };
    let feet: f32 = [Limb::LeftFoot, Limb::RightFoot].into_iter().filter_map(beyond).sum();
    (feet + (pose.torso_place.roll.abs() - EASY_ROLL).max(0.0)) * 4.0
}
