//! Follows a climber that is simulated limb by limb.

use glam::FloatExt;

use super::Moment;
use crate::contacts::axes;
use crate::math::{closing, side_of, standing};
use crate::stance::{Goal, Stance};

/// Metres that each hand and foot keeps to its own side, so that two fit on one hold.
const SIDE_STEP: f32 = 0.04;

#[derive(Default)]
pub(crate) struct Boulder {
    /// From 0 to 1 for each limb, eased.
    holds: [f32; 4],
}

impl Boulder {
    pub fn perform(&mut self, moment: &Moment) -> Stance {
        let (build, Some(climber)) = (moment.build, moment.cue.boulderer) else {
            return Stance::default();
        };
        let (up, outward, middle) = axes(&climber.torso);
        let hips =
            middle - up * 0.5 * build.trunk + outward * (0.04 * build.size() + 0.17 * build.leg());
        let mut stance = Stance::leaning(hips, standing(up, -outward), 0.2);
        let follow = if moment.delta > 0.0 { closing(0.15, moment.delta) } else { 1.0 };
        for (limb, end) in climber.ends.into_iter().enumerate() {
            let end = end + up.cross(outward) * side_of(limb) * SIDE_STEP;
            let hold = &mut self.holds[limb];
            *hold = hold.lerp(f32::from(climber.is_holding[limb]), follow);
            let goal = if limb < 2 {
                let forearm = (end - stance.root(build, limb))
                    .reject_from_normalized(outward)
                    .normalize_or(up);
                let fingers = (forearm + moment.up * 1.2).normalize_or(up);
                build.fingers_over(end, fingers, outward).curled(0.15 + 0.4 * *hold).swivelled(0.5)
            } else {
                build.toes_on(limb, end - outward * 0.03, moment.up, outward, 0.2).swivelled(0.7)
            };
            stance.limbs[limb] = Goal { hold: *hold, aim: 0.5 + 0.5 * *hold, ..goal };
        }
        stance.look(climber.gaze - stance.head_place(build));
        stance
    }
}
