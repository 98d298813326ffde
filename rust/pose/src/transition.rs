//! Hides the change from one technique to the next. The new one plays at once, and what the figure
//! differed from it by fades away.

use glam::Quat;

use crate::math::ramp;
use crate::stance::{Goal, Stance};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Transition {
    from: Stance,
    first: Stance,
    /// From 0 to 1, and its growth in a second.
    share: f32,
    rate: f32,
    /// How much of each limb's difference is left.
    left: [f32; 4],
}

impl Transition {
    pub fn new(from: Stance, first: Stance, time: f32) -> Self {
        Self { from, first, share: 0.0, rate: 1.0 / time, left: [1.0; 4] }
    }

    /// Returns false once it is over.
    pub fn apply(&mut self, stance: &mut Stance, delta: f32) -> bool {
        self.share += self.rate * delta;
        let (Self { from, first, .. }, left) = (*self, ramp(self.share, 1.0, 0.0));
        let turn =
            |from: Quat, first: Quat, left| Quat::IDENTITY.slerp(from * first.inverse(), left);
        let offset = (from.hips - first.hips) * left;
        stance.hips += offset;
        stance.pelvis = turn(from.pelvis, first.pelvis, left) * stance.pelvis;
        stance.chest = turn(from.chest, first.chest, left) * stance.chest;
        stance.head = turn(from.head, first.head, left) * stance.head;
        for (limb, goal) in stance.limbs.iter_mut().enumerate() {
            let (from, first) = (from.limbs[limb], first.limbs[limb]);
            // A limb that takes hold has to be there by then.
            let taken = (goal.hold - first.hold).max(0.0) / (1.0 - first.hold).max(0.01);
            self.left[limb] =
                self.left[limb].min(left.powf(1.0 + 2.0 * first.hold) * (1.0 - taken));
            let own = self.left[limb].max(0.0);
            let at =
                goal.at + (from.at - first.at) * own + offset * (1.0 - goal.hold) * (left - own);
            *goal = Goal { at, ..goal.lerp(&from, own) };
        }
        self.share < 1.0
    }
}
