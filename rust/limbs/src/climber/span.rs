//! Whether the body is long enough for one more hold.

use super::step::{CLOSING_SPEED, MAX_STRETCH};
use super::{Climber, STEP};
use crate::{Hold, Limb, torso};

/// Seconds for which a trial goes on once the limb has closed on its hold, so that the body settles.
const SETTLING_TIME: f32 = 0.1;

/// The share of [`MAX_STRETCH`] that a settled limb may have. The rest is for the pull of later moves.
const SETTLED_STRETCH: f32 = 0.5;

/// Metres to spare with which a limb reaches its hold without pulling the body after it.
const SLACK: f32 = 0.03;

impl Climber {
    /// `hold` is in the climb's own space.
    pub(super) fn can_span(&self, limb: Limb, hold: &Hold) -> bool {
        if hold.anchor().distance(self.rig.root(limb)) <= self.tuning.length(limb) - SLACK {
            return true;
        }
        let mut holds = self.holds();
        holds[limb as usize] = Some(*hold);
        let anchors = torso::anchors(&self.tuning, &holds);
        self.rig.torso_place().reaching(&self.tuning, &anchors).is_some()
            && self.stays_on(limb, *hold)
    }

    /// Tries it on a copy, since only the simulation knows how near the rock lets the torso come.
    fn stays_on(&self, limb: Limb, hold: Hold) -> bool {
        let mut trial = Self { is_shown: false, ..self.clone() };
        trial.let_go(limb);
        trial.take(limb, hold);
        let seconds = hold.anchor().distance(self.rig.end(limb).translation()) / CLOSING_SPEED;
        let mut stretch = 0.0;
        for _ in 0..((seconds + SETTLING_TIME) / STEP).ceil() as u32 {
            trial.move_body(&trial.contacts(), 1);
            let held = Limb::ALL.into_iter().filter(|limb| trial.hold(*limb).is_some());
            stretch = held.map(|limb| trial.stretch(limb)).fold(0.0, f32::max);
            if stretch > MAX_STRETCH {
                return false;
            }
            trial.keep_lengths();
            trial.turn_to_holds();
        }
        stretch <= SETTLED_STRETCH * MAX_STRETCH
    }
}
