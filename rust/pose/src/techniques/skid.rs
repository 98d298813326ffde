//! Skidding down a slope side-on, with one foot leading and the arms out.

use glam::Vec3;

use super::Moment;
use crate::contacts::Spot;
use crate::cue::Level;
use crate::math::{across, closing, standing, twist};
use crate::stance::{Goal, Stance};

#[derive(Default)]
pub(crate) struct Skid {
    /// The ground's, eased.
    normal: Option<Vec3>,
}

impl Skid {
    pub fn perform(&mut self, moment: &Moment, level: &mut dyn Level) -> Stance {
        let Moment { build, up, .. } = *moment;
        let (radius, leg) = (moment.cue.tuning.radius, build.leg());
        let centre = moment.feet + up * radius;
        let found =
            level.first_hit(centre, centre - up * 4.0 * radius).map_or(up, |hit| hit.normal);
        let normal =
            self.normal.unwrap_or(found).lerp(found, closing(0.12, moment.delta)).normalize_or(up);
        self.normal = Some(normal);
        let (contact, onward) = (centre - normal * radius, across(moment.ahead, normal));
        let (axis, aside) = ((up * 2.5 + normal).normalize_or(up), onward.cross(normal));
        // Two periods that do not share a beat, as in someone who keeps their balance.
        let wobble = 0.11 * moment.wave(1.1, 0.0) + 0.06 * moment.wave(0.47, 0.3);
        let height = (0.58 + 0.035 * moment.wave(0.61, 0.0)) * leg + build.ankle;
        let hips = contact + axis * height + onward * (0.12 + 0.3 * wobble) * leg;
        let mut stance = Stance::leaning(
            hips,
            standing(up * 1.25 - normal * 0.25, moment.ahead) * twist(-0.9),
            0.25,
        );
        stance.chest *= twist(0.4 + wobble);
        for (side, [along, out]) in [[0.5, -0.02], [-0.1, 0.14]].into_iter().enumerate() {
            let point = contact + (onward * along + aside * out) * leg;
            let spot = Spot {
                point,
                normal,
                ahead: onward.lerp(aside, 0.55 + 0.25 * side as f32).normalize(),
            };
            stance.limbs[2 + side] = Goal { hold: 0.0, ..build.sole_on(&spot, 0.0).swivelled(0.3) };
            stance.set_arm(
                build,
                side,
                [0.45 - 0.5 * side as f32, 1.2 - 0.35 * side as f32 + 2.0 * wobble, 0.5],
            );
        }
        stance.look(onward + moment.ahead);
        stance
    }
}
