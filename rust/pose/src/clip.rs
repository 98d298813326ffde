//! Fits the user's own clip to the level: only its hips, hands and feet are moved.

use glam::{FloatExt, Quat, Vec3};

use crate::cue::Level;
use crate::fit;
use crate::limb::Limb;
use crate::math::{closing, ramp};
use crate::rig::Rig;
use crate::rig::pose::Pose;
use crate::stance::Stance;
use crate::techniques::Moment;

/// Seconds in which a foot goes nine tenths of the way to a new floor, and the hips to a route.
const FLOOR_TIME: f32 = 0.08;
const ROUTE_TIME: f32 = 0.2;

/// The share of a leg that a floor may be above or below the capsule's.
const MAX_RISE: f32 = 0.55;

/// Where a clip is played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Backdrop {
    pub feet: Vec3,
    pub facing: Quat,
    /// From 0 to 1, how much the hands and their route place the hips.
    pub led: f32,
    /// From 0 to 1, how much the floor places the feet.
    on_foot: f32,
    /// Under each foot: the metres that the floor is above the capsule's, and its normal.
    floors: [(f32, Vec3); 2],
}

impl Backdrop {
    /// `ankles` are the clip's, if they are to be put on the floor.
    pub fn new(
        moment: &Moment,
        before: Option<Self>,
        is_led: bool,
        ankles: Option<[Vec3; 2]>,
        level: &mut dyn Level,
    ) -> Self {
        let Moment { feet, facing, up, delta, .. } = *moment;
        let span = up * MAX_RISE * moment.build.leg();
        let floors = [0, 1].map(|foot| {
            let under = ankles.map(|ankles| feet + facing * ankles[foot].with_y(0.0));
            let hit = under.and_then(|under| level.first_hit(under + span, under - span));
            let hit = hit.filter(|hit| hit.normal.dot(up) > 0.5);
            hit.map_or((0.0, up), |hit| ((hit.point - feet).dot(up), hit.normal))
        });
        let on_foot = f32::from(moment.cue.is_on_floor && !is_led);
        let now = Self { feet, facing, led: f32::from(is_led), on_foot, floors };
        let Some(mut before) = before else { return now };
        // The floor stays where it is when the capsule goes up a step.
        let stepped = if ankles.is_some() { moment.moved.dot(up) } else { 0.0 };
        before.floors.iter_mut().for_each(|floor| floor.0 -= stepped);
        let eased = before.lerp(&now, closing(FLOOR_TIME, delta));
        Self { feet, facing, led: before.led.lerp(now.led, closing(ROUTE_TIME, delta)), ..eased }
    }

    pub fn lerp(&self, to: &Self, share: f32) -> Self {
        Self {
            feet: self.feet.lerp(to.feet, share),
            facing: self.facing.lerp(to.facing, share),
            led: self.led.lerp(to.led, share),
            on_foot: self.on_foot.lerp(to.on_foot, share),
            floors: [0, 1].map(|foot| {
                let (from, to) = (self.floors[foot], to.floors[foot]);
                (from.0.lerp(to.0, share), from.1.lerp(to.1, share).normalize_or(to.1))
            }),
        }
    }

    /// `clip` in the world, with the holds of `stance`.
    pub fn correct(&self, rig: &Rig, clip: &Pose, stance: &Stance) -> Pose {
        let (build, up) = (&rig.build, self.facing * Vec3::Y);
        let mut pose = clip.placed(self.feet, self.facing);
        let lowest = self.floors[0].0.min(self.floors[1].0);
        pose.hips = (pose.hips + up * lowest).lerp(stance.hips, self.led);
        let mut goals = stance.limbs;
        goals[2..].iter_mut().for_each(|goal| goal.hold *= 1.0 - self.on_foot);
        let places = pose.places(rig);
        let roots = rig.limbs.each_ref().map(|limb| places[limb.joints[0]]);
        let shift = fit::shift_to_reach(build, roots, &goals);
        pose.hips += shift;
        for (index, goal) in goals.iter().enumerate() {
            let joints = rig.limbs[index].joints;
            let [root, middle, mut end] = joints.map(|joint| places[joint] + shift);
            let mut turn = pose.end_turn(rig, index);
            if let Some((rise, normal)) = index.checked_sub(2).map(|foot| self.floors[foot]) {
                let height = (end - self.feet).dot(up) - lowest - build.ankle;
                let sole = Quat::from_rotation_arc(up, normal);
                turn = Quat::IDENTITY.lerp(sole, ramp(height, 0.25 * build.leg(), 0.0)) * turn;
                end += up * (rise - lowest);
            }
            let target = end.lerp(goal.at, goal.hold);
            let from = places[joints[2]] + shift;
            // The clip's own hinge, since the middle joint of a straight limb shows no way.
            let bend = pose.hinge(rig, index).cross(from - root).normalize_or_zero() * 0.02
                + (middle - root).reject_from(from - root);
            let limb = Limb::new(&build.limbs[index], root, target, |axis| {
                Quat::from_rotation_arc((from - root).normalize_or(axis), axis) * bend
            });
            if target.distance(from) > 1e-3 {
                pose.bend_limb(rig, index, [root, middle, from], &limb);
            }
            pose.turn_end(rig, index, turn.lerp(goal.turn, goal.hold * goal.aim));
            pose.curl(rig, index, goal.curl, goal.hold);
        }
        pose
    }
}
