//! Poses that fit under a crouched capsule's top.

use std::f32::consts::TAU;

use glam::{FloatExt, Quat, Vec3};

use super::Moment;
use crate::contacts::Spot;
use crate::cue::Level;
use crate::limb::Limb;
use crate::math::{at, bow, closing, ramp, side_of, standing, tilt, twist};
use crate::stance::{Goal, Stance};

/// The height of the hips in a crouch, and its lean.
pub(super) fn crouched(moment: &Moment) -> (f32, f32) {
    let (build, hip) = (moment.build, moment.build.hip_height());
    let room = moment.cue.tuning.crouch_height - 0.95 * build.crown - 0.02;
    let lean = ((room - 0.52 * hip) / build.back()).clamp(0.4, 0.85).acos();
    ((room - build.back() * lean.cos()).clamp(0.45 * hip, 0.7 * hip), lean)
}

pub(crate) struct Slide {
    /// The floor's normal, eased.
    normal: Vec3,
    /// From 0 to 1, eased: how far it has got up, because the legs have no room ahead.
    cramped: f32,
}

impl Slide {
    pub fn new(moment: &Moment) -> Self {
        Self { normal: moment.up, cramped: 0.0 }
    }

    /// Feet first on one hip, with a hand trailing on the floor.
    pub fn perform(&mut self, moment: &Moment, level: &mut dyn Level) -> Stance {
        let Moment { build, up, feet, .. } = *moment;
        let (leg, span) = (build.leg(), up * moment.cue.tuning.radius);
        let floor = level.first_hit(feet + span, feet - span);
        self.normal =
            self.normal.lerp(floor.map_or(up, |hit| hit.normal), closing(0.15, moment.delta));
        let frame = standing(self.normal, moment.ahead);
        let place = |own: Vec3| feet + frame * own;
        let height = 0.17 * build.size();
        let room = (moment.cue.tuning.crouch_height - height - build.crown - 0.05) / build.back();
        let lean = room.clamp(0.15, 0.68).acos();
        let mut stance = Stance::leaning(place(at(0.0, height, 0.1 * leg)), frame, 0.0);
        stance.pelvis = frame * bow(-lean - 0.2) * twist(0.3);
        stance.chest = frame * bow(-lean + 0.2) * twist(0.35) * tilt(-0.1);
        stance.limbs[3] =
            Goal::free(place(at(0.1 * leg, build.ankle + 0.03, 1.06 * leg))).curled(0.0);
        stance.limbs[2] =
            Goal::free(place(at(0.02 * leg, build.ankle, 0.5 * leg))).swivelled(0.95).curled(0.0);
        let point = place(at(-0.42 * build.size(), 0.01, -0.3 * build.trunk));
        stance.limbs[0] =
            Goal { hold: 0.0, ..build.palm_on(point, frame * Vec3::Y, frame * at(-1.0, 0.0, 0.4)) };
        stance.set_arm(build, 1, [0.55, 0.45, 0.8]);
        stance.look(moment.ahead);

        let (shins, range) =
            (place(at(0.0, 0.25 * leg, 0.0)), 1.3 * leg + 0.15 * moment.velocity.length());
        let is_cramped = [-1.0, 1.0].into_iter().any(|side| {
            let from = shins + frame * at(0.2 * side * leg, 0.0, 0.0);
            let hit = level.first_hit(from, from + frame * at(0.0, 0.0, range));
            hit.is_some_and(|hit| hit.normal.dot(up) < 0.5)
        });
        self.cramped = self.cramped.lerp(f32::from(is_cramped), closing(0.15, moment.delta));
        stance.lerp(&skid(moment, frame), self.cramped)
    }
}

/// Sliding on both feet, in a crouch. `frame` stands on the floor.
fn skid(moment: &Moment, frame: Quat) -> Stance {
    let (build, (height, lean)) = (moment.build, crouched(moment));
    let hips = moment.place(at(0.0, height, -0.42 * build.back() * lean.sin()));
    let mut stance = Stance::leaning(hips, moment.facing, lean);
    for side in 0..2 {
        let under = at(1.7 * build.limbs[2 + side].root.x, 0.0, 0.1 * side_of(side) * build.leg());
        let spot = Spot {
            point: moment.feet + frame * under,
            normal: frame * Vec3::Y,
            ahead: moment.ahead,
        };
        stance.limbs[2 + side] = Goal { hold: 0.0, ..build.sole_on(&spot, 0.0).swivelled(0.4) };
        stance.set_arm(build, side, [lean - 0.3, 0.5, 1.3]);
    }
    stance.look(moment.ahead);
    stance
}

/// Tucked, and once over a shoulder.
pub(super) fn roll(moment: &Moment) -> Stance {
    let (build, progress) = (moment.build, moment.progress());
    let tuck = ramp(progress, -0.15, 0.2) * ramp(progress, 1.1, 0.75);
    let angle = 0.7.lerp(TAU + 0.15, progress.lerp(ramp(progress, 0.0, 1.0), 0.4));
    let frame = moment.facing * bow(angle) * tilt(0.4 * tuck) * twist(0.25 * tuck);
    let radius = (0.52 * (build.back() + build.crown)).max(0.42 * build.leg());
    let centre = moment.place(at(0.0, radius * 1.35, 0.0));
    let mut stance = Stance::leaning(centre + frame * at(0.0, -0.55, -0.35) * radius, frame, 0.0);
    (stance.pelvis, stance.chest) = (frame * bow(-0.3 * tuck), frame * bow(0.95 * tuck + 0.2));
    stance.head = stance.chest * twist(0.6 * tuck) * bow(0.75 * tuck);
    // Whatever is lowest is on the floor.
    let (skull, back) = (0.5 * build.crown, 0.12 * build.size());
    let head = stance.head_place(build) + stance.head * Vec3::Y * skull;
    let parts = [
        (stance.hips, back),
        (stance.chest_place(build), back),
        (stance.root(build, 1), 0.7 * back),
        (head, skull),
    ];
    let gaps = parts.map(|(part, radius)| (part - moment.feet).dot(moment.up) - radius);
    let gap = gaps.into_iter().fold(f32::MAX, f32::min);
    stance.hips -= moment.up * gap.min(gap * tuck);
    for side in 0..2 {
        let late = side as f32 * ramp(progress, 0.5, 0.2);
        stance.set_leg(
            build,
            side,
            [
                1.3 + 0.55 * tuck - 0.2 * side as f32 - 0.6 * late,
                0.15,
                1.7 + 0.6 * tuck - 0.7 * late,
            ],
        );
        // It comes up on one foot, with the other behind.
        let under =
            at(1.4 * build.limbs[2 + side].root.x, 0.0, (0.4 - 0.45 * side as f32) * build.leg());
        let spot = Spot { point: moment.place(under), normal: moment.up, ahead: moment.ahead };
        let sole = Goal { hold: 0.0, ..build.sole_on(&spot, 0.7 * side as f32) };
        stance.reach(2 + side, sole, ramp(progress, 0.72, 0.92));
        let ankle = &mut stance.limbs[2 + side].at;
        *ankle += moment.up * (build.ankle - (*ankle - moment.feet).dot(moment.up)).max(0.0);
    }
    // It goes in over its knees.
    keep_knees_off_floor(&mut stance, moment);
    for side in 0..2 {
        stance.set_arm(build, side, [1.1, 0.45, 0.5 + 1.1 * tuck]);
        // The hands meet the floor first.
        let under = (stance.root(build, side) - moment.feet).reject_from_normalized(moment.up);
        let point =
            moment.feet + under + moment.ahead * 0.35 * build.arm() * (1.0 - 3.0 * progress);
        let palm = Goal { hold: 0.0, ..build.palm_on(point, moment.up, moment.ahead) };
        stance.reach(side, palm.swivelled(0.7), ramp(progress, 0.42, 0.25));
    }
    stance
}

/// Lifts the hips as far as a knee is too low.
pub(super) fn keep_knees_off_floor(stance: &mut Stance, moment: &Moment) {
    let Moment { build, up, feet, .. } = *moment;
    let knees = [2, 3].map(|leg| (Limb::of(stance, build, leg).middle - feet).dot(up));
    stance.hips +=
        up * (0.06 * build.size() - knees[0].min(knees[1])).clamp(0.0, 0.3 * build.leg());
}
