//! Fits the user's own clip to the level: only its hips, hands and feet are moved.

use glam::{FloatExt, Quat, Vec3};

use super::locks::{Foot, Footing, Locks};
use crate::build::Build;
use crate::cue::Level;
use crate::fit;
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

/// The share of a leg that the hips sink at most, to keep a foot where it is held.
const MAX_DROP: f32 = 0.12;

/// Where a clip is played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Backdrop {
    pub feet: Vec3,
    pub facing: Quat,
    /// From 0 to 1, how much the hands and their route place the hips.
    pub led: f32,
    /// From 0 to 1, how much the floor places the feet.
    pub on_foot: f32,
    /// The body's, along the floor and relative to it.
    pub velocity: Vec3,
    /// What the feet's distances along that are scaled by.
    pub stride: f32,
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
        let now = Self {
            feet,
            facing,
            led: f32::from(is_led),
            on_foot,
            floors,
            velocity: moment.level_velocity(),
            stride: 1.0,
        };
        let Some(mut before) = before else { return now };
        // The floor stays where it is when the capsule goes up a step.
        let stepped = if ankles.is_some() { moment.moved.dot(up) } else { 0.0 };
        before.floors.iter_mut().for_each(|floor| floor.0 -= stepped);
        let eased = before.lerp(&now, closing(FLOOR_TIME, delta));
        Self {
            feet,
            facing,
            velocity: now.velocity,
            led: before.led.lerp(now.led, closing(ROUTE_TIME, delta)),
            ..eased
        }
    }

    pub fn lerp(&self, to: &Self, share: f32) -> Self {
        Self {
            feet: self.feet.lerp(to.feet, share),
            facing: self.facing.lerp(to.facing, share),
            led: self.led.lerp(to.led, share),
            on_foot: self.on_foot.lerp(to.on_foot, share),
            velocity: self.velocity.lerp(to.velocity, share),
            stride: self.stride.lerp(to.stride, share),
            floors: [0, 1].map(|foot| {
                let (from, to) = (self.floors[foot], to.floors[foot]);
                (from.0.lerp(to.0, share), from.1.lerp(to.1, share).normalize_or(to.1))
            }),
        }
    }

    /// `clip` in the world, with the holds of `stance`. `frame` has the seconds since the last, and the base's lag.
    pub fn correct(
        &self,
        rig: &Rig,
        clip: &Pose,
        stance: &Stance,
        locks: &mut Locks,
        (delta, lag): (f32, Vec3),
    ) -> Pose {
        let (build, up) = (&rig.build, self.facing * Vec3::Y);
        let mut pose = clip.placed(self.feet, self.facing);
        let lowest = self.floors[0].0.min(self.floors[1].0);
        pose.hips = (pose.hips + up * lowest).lerp(stance.hips, self.led);
        let mut goals = stance.limbs;
        goals[2..].iter_mut().for_each(|goal| goal.hold *= 1.0 - self.on_foot);
        let places = pose.places(rig);
        let limbs = rig.limbs.each_ref().map(|limb| limb.joints.map(|joint| places[joint]));
        let mut shift = fit::shift_to_reach(build, limbs.map(|limb| limb[0]), &goals);
        let mut ends: [_; 4] =
            std::array::from_fn(|limb| (limbs[limb][2] + shift, pose.end_turn(rig, limb)));

        let footing = Footing { feet: self.feet, up, velocity: self.velocity, delta, lag };
        if self.on_foot < 0.05 {
            *locks = Locks::default();
        }
        locks.drop *= 1.0 - closing(ROUTE_TIME, delta);
        for foot in 0..2 {
            let (ankle, turn) =
                self.on_floor(foot, ends[2 + foot], (pose.hips, build), locks, &footing);
            ends[2 + foot] = (ankle, turn);
            let (way, length) = (limbs[2 + foot][0] + shift - ankle, 0.99 * build.length(2 + foot));
            let spare =
                (length * length - way.reject_from_normalized(up).length_squared()).max(0.0);
            let drop = (way.dot(up) - spare.sqrt()).min(MAX_DROP * build.leg());
            locks.drop = if locks.is_held(foot) { locks.drop.max(drop) } else { locks.drop };
        }
        shift -= up * locks.drop * self.on_foot;
        ends[..2].iter_mut().for_each(|(wrist, _)| *wrist -= up * locks.drop * self.on_foot);
        pose.hips += shift;
        for (index, (goal, (end, turn))) in goals.iter().zip(ends).enumerate() {
            if index >= 2 || goal.hold > 0.0 {
                pose.reach(
                    rig,
                    index,
                    limbs[index].map(|joint| joint + shift),
                    end.lerp(goal.at, goal.hold),
                );
                pose.turn_end(rig, index, turn.lerp(goal.turn, goal.hold * goal.aim));
                pose.curl(rig, index, goal.curl, goal.hold);
            }
        }
        pose
    }

    /// A clip's ankle and its foot's turn: in stride with the body, on the real floor, and held there.
    fn on_floor(
        &self,
        foot: usize,
        (ankle, turn): (Vec3, Quat),
        (hips, build): (Vec3, &Build),
        locks: &mut Locks,
        footing: &Footing,
    ) -> (Vec3, Quat) {
        let (up, (rise, normal)) = (footing.up, self.floors[foot]);
        let lowest = self.floors[0].0.min(self.floors[1].0);
        let height = (ankle - self.feet).dot(up) - lowest - build.ankle;
        let toes_height = height + (turn * build.ball).dot(up) - build.ball.y;
        let way = self.velocity.normalize_or_zero();
        let ankle =
            ankle + way * (ankle - hips).dot(way) * (self.stride - 1.0) + up * (rise - lowest);
        let sole = Quat::IDENTITY
            .lerp(Quat::from_rotation_arc(up, normal), ramp(height, 0.25 * build.leg(), 0.0));
        let (turn, ball) = (sole * turn, ankle + sole * turn * build.ball);
        // The toes' way is taken from the foot's side, which a raised heel does not turn over.
        let ahead = up.cross(turn * Vec3::X).normalize_or(way);
        let (offset, twist) =
            locks.hold(foot, Foot { ball, ahead, height: height.min(toes_height) }, footing, build);
        let turn = Quat::IDENTITY.lerp(twist, self.on_foot) * turn;
        (ball + offset * self.on_foot - turn * build.ball, turn)
    }
}
