//! A figure that has been knocked down: limp until its body starts to get up.

use glam::Vec3;

use super::Moment;
use super::getting_up::GettingUp;
use super::ragdoll::Ragdoll;
use crate::cue::Level;
use crate::math::{at, bow};
use crate::stance::Stance;

pub(crate) struct Down {
    ragdoll: Ragdoll,
    getting_up: Option<GettingUp>,
    /// The last stance.
    shown: Stance,
}

impl Down {
    /// With no `last` stance, as after a load, it is lying already.
    pub fn new(moment: &Moment, last: Option<&Stance>, earlier: Option<&Stance>) -> Self {
        let shown = last.copied().unwrap_or_else(|| lying(moment));
        let ragdoll =
            Ragdoll::new(moment, &shown, earlier.filter(|_| last.is_some()).unwrap_or(&shown));
        Self { ragdoll, getting_up: None, shown }
    }

    pub fn heading(&self) -> Option<Vec3> {
        self.getting_up.as_ref().map(|it| it.heading)
    }

    pub fn perform(&mut self, moment: &Moment, level: &mut dyn Level) -> Stance {
        self.shown.carry(moment.carried);
        self.shown = match moment.cue.report.progress {
            Some(progress) => {
                let start = || GettingUp::new(moment, &self.shown);
                self.getting_up.get_or_insert_with(start).perform(moment, progress)
            }
            None => {
                if self.getting_up.take().is_some() {
                    self.ragdoll = Ragdoll::new(moment, &self.shown, &self.shown);
                }
                self.ragdoll.fall(moment, level);
                self.ragdoll.stance(moment)
            }
        };
        self.shown
    }
}

fn lying(moment: &Moment) -> Stance {
    let (build, frame) = (moment.build, moment.facing * bow(-std::f32::consts::FRAC_PI_2));
    let mut stance = Stance::leaning(moment.place(at(0.0, 0.12 * build.size(), 0.0)), frame, 0.0);
    for side in 0..2 {
        stance.set_arm(build, side, [0.0, 0.6, 0.3]);
        stance.set_leg(build, side, [0.15, 0.15, 0.35]);
    }
    stance
}
