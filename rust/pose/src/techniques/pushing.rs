//! A crate that the body pushes: the hands are on it, and the feet drive from behind the hips.

use glam::{FloatExt, Quat, Vec3};

use super::Moment;
use crate::cue::Level;
use crate::math::{closing, ramp, side_of};
use crate::stance::Stance;

/// The shares of the hips' height at which the crate is felt for, the best first.
const HEIGHTS: [f32; 3] = [1.25, 0.95, 0.7];

#[derive(Default)]
pub(super) struct Push {
    /// From 0 to 1, eased.
    weight: f32,
    /// The middle of the place for the hands from the capsule's feet, and its normal.
    face: (Vec3, Vec3),
}

impl Push {
    /// Metres by which the feet are behind their usual place.
    pub fn setback(&self, moment: &Moment) -> f32 {
        0.62 * moment.build.leg() * self.weight
    }

    pub fn lean(&mut self, stance: &mut Stance, moment: &Moment, level: &mut dyn Level) {
        let Moment { build, up, ahead, feet, .. } = *moment;
        let range = ahead * (moment.cue.tuning.radius + 0.4 * build.arm());
        let mut heights = HEIGHTS.into_iter().filter(|_| moment.cue.report.is_pushing);
        let face = heights.find_map(|share| {
            let from = feet + up * share * build.hip_height();
            level.first_hit(from, from + range).map(|hit| (hit.point - feet, hit.normal))
        });
        self.face = face.unwrap_or(self.face);
        self.weight = self.weight.lerp(f32::from(face.is_some()), closing(0.25, moment.delta));
        if self.weight < 0.01 {
            return;
        }
        let low = ramp(self.face.0.dot(up) / build.hip_height(), 1.3, 0.6);
        stance.shift((-ahead * 0.3 - up * (0.06 + 0.1 * low)) * build.leg() * self.weight);
        stance.tip(Quat::from_axis_angle(moment.right, -(0.3 + 0.3 * low) * self.weight));
    }

    pub fn put_hands(&self, stance: &mut Stance, moment: &Moment) {
        let Moment { build, up, feet, .. } = *moment;
        let (point, normal) = (feet + self.face.0, self.face.1);
        for arm in (0..2).filter(|_| self.weight >= 0.01) {
            let aside = up.cross(normal) * side_of(arm) * 0.2 * build.size();
            let mut palm = build.palm_on(point + aside, normal, up).swivelled(0.3);
            // It does not hang from them.
            palm.hold = 0.4;
            stance.reach(arm, palm, self.weight);
        }
    }
}
