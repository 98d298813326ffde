//! Finds a place for the torso from which every held limb reaches its hold.

use glam::{Quat, Vec3};

use crate::anatomy::{END_RADIUS, TORSO_HALF_AXIS, TORSO_RADIUS};
use crate::{Limb, Tuning};

/// Rounds of correction. The last millimetres of a full stretch converge slowly.
const ROUNDS: usize = 150;

/// Metres by which a limb may still be too short at the end.
const TOLERANCE: f32 = 0.004;

/// The torso's inertia over its mass, in square metres: how readily a pull rolls it.
const INERTIA: f32 = 0.15;

/// The metres that the torso sinks in the first round of a start, fading over this many rounds, so
/// that it begins at rest.
const SAG: f32 = 0.03;
const SAG_ROUNDS: usize = 1000;

/// Holds whose heights have less variance than this, in square metres, do not show a wall's lean.
const MIN_SPREAD: f32 = 0.1;

/// The most that a wall is taken to lean at a start, as a tangent.
const MAX_LEAN: f32 = 1.5;

/// The most that a wall is taken to lean, as a tangent, between a hold and the torso.
const LEAN: f32 = 0.5;

/// The torso's centre and its roll, in the climb's own space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stance {
    pub centre: Vec3,
    pub roll: f32,
}

impl Stance {
    /// Hanging from `anchors`, on a wall that faces `outward` unless they show otherwise. `None`
    /// when they are too far apart.
    pub fn hanging(tuning: &Tuning, anchors: &[Option<Vec3>; 4], outward: Vec3) -> Option<Self> {
        let held = anchors.iter().flatten();
        let middle = held.clone().sum::<Vec3>() / held.clone().count() as f32;
        let spread = held.map(|anchor| (*anchor - middle) * (anchor.y - middle.y)).sum::<Vec3>();
        let lean = if spread.y > MIN_SPREAD { spread.z / spread.y } else { -outward.y / outward.z };
        let lean = if lean.is_nan() { 0.0 } else { lean.clamp(-MAX_LEAN, MAX_LEAN) };
        let clearance = TORSO_RADIUS * lean.hypot(1.0) + TORSO_HALF_AXIS * lean.abs();

        let mut stance = Self { centre: middle, roll: 0.0 };
        for round in 0..SAG_ROUNDS {
            stance.centre.y -= SAG * (1.0 - round as f32 / SAG_ROUNDS as f32);
            stance.centre.z = stance
                .centre
                .z
                .max(middle.z - END_RADIUS + lean * (stance.centre.y - middle.y) + clearance);
            stance.correct(tuning, anchors);
        }
        stance.reaching(tuning, anchors)
    }

    /// The nearest stance to this one that reaches all of `anchors`.
    pub fn reaching(mut self, tuning: &Tuning, anchors: &[Option<Vec3>; 4]) -> Option<Self> {
        (0..ROUNDS).any(|_| self.correct(tuning, anchors) < TOLERANCE).then_some(self)
    }

    pub fn root(&self, limb: Limb) -> Vec3 {
        self.centre + Quat::from_rotation_z(self.roll) * limb.root()
    }

    /// Moves toward each hold that is out of reach, and gives the worst shortfall that it found.
    fn correct(&mut self, tuning: &Tuning, anchors: &[Option<Vec3>; 4]) -> f32 {
        let mut worst = 0f32;
        for anchor in anchors.iter().flatten() {
            let wall = anchor.z - LEAN * (anchor.y - self.centre.y).abs();
            self.centre.z = self.centre.z.max(wall - END_RADIUS + TORSO_RADIUS);
        }
        for (limb, anchor) in
            Limb::ALL.into_iter().zip(anchors).filter_map(|(limb, anchor)| Some((limb, (*anchor)?)))
        {
            let root = self.root(limb);
            let (way, distance) = (anchor - root).normalize_and_length();
            let shortfall = (distance - tuning.length(limb)).max(0.0);
            let lever = (root - self.centre).cross(way).z;
            let pull = shortfall / (1.0 + lever * lever / INERTIA);
            self.centre += way * pull;
            self.roll += lever * pull / INERTIA;
            worst = worst.max(shortfall);
        }
        worst
    }
}
