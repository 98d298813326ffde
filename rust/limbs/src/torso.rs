//! Finds a place for the torso from which every held limb reaches its hold.

use glam::{Quat, Vec3};

use crate::anatomy::END_RADIUS;
use crate::facing::is_round_a_corner;
use crate::{Hold, Limb, Tuning};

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

/// Where a limb is held, and the way that the wall faces there, in the climb's own space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Anchor {
    pub place: Vec3,
    outward: Vec3,
    /// Its wall is not the one that the torso faces.
    is_aside: bool,
}

pub(crate) type Anchors = [Option<Anchor>; 4];

pub(crate) fn anchors(tuning: &Tuning, holds: &[Option<Hold>; 4]) -> Anchors {
    holds.each_ref().map(|hold| {
        let (place, outward) = hold.as_ref().map(|hold| (hold.anchor(), hold.outward()))?;
        Some(Anchor {
            place,
            outward,
            is_aside: tuning.turns_with_wall && is_round_a_corner(outward),
        })
    })
}

/// The torso's centre and its roll, in the climb's own space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TorsoPlace {
    pub centre: Vec3,
    pub roll: f32,
}

impl TorsoPlace {
    /// Hanging from `anchors`. `None` when they are too far apart.
    pub fn hanging(tuning: &Tuning, anchors: &Anchors) -> Option<Self> {
        let held = anchors.iter().flatten();
        let outward = held.clone().map(|anchor| anchor.outward).sum::<Vec3>();
        let places = held.clone().map(|anchor| anchor.place);
        let middle = places.clone().sum::<Vec3>() / places.clone().count() as f32;
        let spread = places.map(|place| (place - middle) * (place.y - middle.y)).sum::<Vec3>();
        let lean = if spread.y > MIN_SPREAD { spread.z / spread.y } else { -outward.y / outward.z };
        let lean = if lean.is_nan() { 0.0 } else { lean.clamp(-MAX_LEAN, MAX_LEAN) };
        let radius = tuning.torso_radius();
        let clearance = radius * lean.hypot(1.0) + tuning.torso_half_axis() * lean.abs();
        // An arête stands out in front of the holds on its two sides.
        let past_sides = |centre: Vec3| {
            let sides = held.clone().filter(|side| side.is_aside && side.outward.z > 0.0);
            let depth = |side: &Anchor| {
                centre.z + (radius - (centre - side.place).dot(side.outward)) / side.outward.z
            };
            sides.map(depth).reduce(f32::min).filter(|z| *z < middle.z + tuning.arm_length)
        };

        let mut torso_place = Self { centre: middle, roll: 0.0 };
        for round in 0..SAG_ROUNDS {
            torso_place.centre.y -= SAG * (1.0 - round as f32 / SAG_ROUNDS as f32);
            let wall = middle.z - END_RADIUS + lean * (torso_place.centre.y - middle.y) + clearance;
            torso_place.centre.z =
                torso_place.centre.z.max(past_sides(torso_place.centre).unwrap_or(wall));
            torso_place.correct(tuning, anchors);
        }
        torso_place.reaching(tuning, anchors)
    }

    /// The nearest stance to this one that reaches all of `anchors`.
    pub fn reaching(mut self, tuning: &Tuning, anchors: &Anchors) -> Option<Self> {
        (0..ROUNDS).any(|_| self.correct(tuning, anchors) < TOLERANCE).then_some(self)
    }

    pub fn root(&self, tuning: &Tuning, limb: Limb) -> Vec3 {
        self.centre + Quat::from_rotation_z(self.roll) * tuning.root(limb)
    }

    /// Moves it as a push of so many metres on a shoulder or a hip at `root` would.
    pub fn push(&mut self, root: Vec3, push: Vec3) {
        self.roll += (root - self.centre).cross(push).z / INERTIA;
        self.centre += push;
    }

    /// Moves toward each hold that is out of reach, and gives the worst shortfall that it found.
    pub fn correct(&mut self, tuning: &Tuning, anchors: &Anchors) -> f32 {
        let mut worst = 0f32;
        for Anchor { place, .. } in anchors.iter().flatten().filter(|anchor| !anchor.is_aside) {
            let wall = place.z - LEAN * (place.y - self.centre.y).abs();
            self.centre.z = self.centre.z.max(wall - END_RADIUS + tuning.torso_radius());
        }
        for (limb, anchor) in Limb::ALL.into_iter().zip(anchors) {
            let Some(anchor) = anchor else { continue };
            let root = self.root(tuning, limb);
            let (way, distance) = (anchor.place - root).normalize_and_length();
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
