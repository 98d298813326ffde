//! Keeps the joints out of the level. The capsule is known to be free, so the trunk is checked from
//! there, and each limb from the trunk.

use glam::{Quat, Vec3};

use crate::build::Build;
use crate::cue::{Cue, Level};
use crate::limb::{Limb, outward, swivel_range};
use crate::math::{angle_round, closing};
use crate::stance::Stance;

/// The radii of a grown person's parts, in metres.
const TRUNK: f32 = 0.11;
const KNEE: f32 = 0.055;
const ELBOW: f32 = 0.04;
const WRIST: f32 = 0.025;
const ANKLE: f32 = 0.04;
const TOES: f32 = 0.015;

/// A head counts as at most this share of the capsule's radius, or short arms would reach no wall.
const MAX_HEAD: f32 = 0.55;

/// Radians that the trunk tips in one go to get the head clear. The hips move for the rest.
const MAX_TIP: f32 = 0.35;

/// Seconds in which a part goes nine tenths of the way back, once it has room.
const RELEASE_TIME: f32 = 0.2;

/// Metres of overlap that are left alone.
const SLACK: f32 = 0.003;

/// Metres that the middle joint of a planted limb may be inside.
const GRAZE: f32 = 0.015;

/// In metres or radians.
const SLIGHT: f32 = 0.01;

const ROUNDS: usize = 4;

/// The level, and the capsule in it.
pub(crate) struct Room<'a> {
    level: &'a mut dyn Level,
    /// The ends of the free capsule's axis.
    axis: [Vec3; 2],
    radius: f32,
    /// The radius that a head counts as having at most.
    max_skull: f32,
}

impl<'a> Room<'a> {
    pub fn new(level: &'a mut dyn Level, cue: &Cue, feet: Vec3) -> Self {
        let (radius, max_skull) = (cue.capsule().radius, MAX_HEAD * cue.tuning.radius);
        let axis = [radius, cue.height() - radius].map(|height| feet + cue.tuning.up.by(height));
        match cue.boulderer {
            // A limb climber is nearer to its wall than a capsule gets.
            Some(it) => {
                Self { level, axis: [it.torso.translation.into(); 2], radius: 0.0, max_skull }
            }
            None => Self { level, axis, radius, max_skull },
        }
    }

    fn on_axis(&self, point: Vec3) -> Vec3 {
        let (way, length) = (self.axis[1] - self.axis[0]).normalize_and_length();
        self.axis[0] + way * (point - self.axis[0]).dot(way).clamp(0.0, length)
    }

    fn holds(&self, point: Vec3, radius: f32) -> bool {
        self.on_axis(point).distance(point) + radius <= self.radius
    }

    /// The push that takes `point` to `margin` before what is between it and the free place `from`.
    fn behind(&mut self, from: Vec3, point: Vec3, margin: f32) -> Option<Vec3> {
        if self.holds(point, margin) {
            return None;
        }
        let hit =
            self.level.first_hit(from, point + (point - from).normalize_or_zero() * margin)?;
        let depth = (hit.point - point).dot(hit.normal) + margin;
        (depth > SLACK).then_some(hit.normal * depth)
    }

    /// [`Room::behind`] for a sphere, which also keeps off what is beside it.
    fn touching(&mut self, from: Vec3, centre: Vec3, radius: f32) -> Option<Vec3> {
        if self.holds(centre, radius) {
            return None;
        }
        self.behind(from, centre, radius).or_else(|| {
            let hit = self.level.touch(centre, radius)?;
            let depth = ((hit.point - centre).dot(hit.normal) + radius).min(radius);
            (depth > SLACK).then_some(hit.normal * depth)
        })
    }
}

/// How the figure has given way. It is kept, so that a part which comes free does not snap back.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clearance {
    shift: Vec3,
    /// An axis, as long as its angle.
    tip: Vec3,
    ends: [Vec3; 4],
    swivels: [f32; 4],
    /// For a figure that lies still.
    pub is_kept: bool,
}

impl Clearance {
    /// Whether no part has given way by more than a trifle.
    pub fn is_slight(&self) -> bool {
        let mut offsets = self.ends.into_iter().chain([self.shift, self.tip]);
        offsets.all(|it| it.length() < SLIGHT) && self.swivels.iter().all(|it| it.abs() < SLIGHT)
    }

    pub fn apply(&mut self, stance: &mut Stance, build: &Build, room: &mut Room, delta: f32) {
        let kept = if self.is_kept { 1.0 } else { 1.0 - closing(RELEASE_TIME, delta) };
        (self.shift, self.tip) = (self.shift * kept, self.tip * kept);
        stance.shift(self.shift);
        stance.tip(Quat::from_scaled_axis(self.tip));
        for _ in 0..ROUNDS {
            if !self.clear_trunk(stance, build, room) {
                break;
            }
        }
        for limb in 0..4 {
            let goal = &mut stance.limbs[limb];
            self.ends[limb] *= kept * (1.0 - goal.hold.powi(4));
            self.swivels[limb] *= kept;
            goal.at += self.ends[limb];
            goal.swivel += self.swivels[limb];
            self.free_limb(stance, build, room, limb);
        }
    }

    pub fn free_limb(&mut self, stance: &mut Stance, build: &Build, room: &mut Room, limb: usize) {
        for _ in 0..ROUNDS {
            if !self.clear_limb(stance, build, room, limb) {
                break;
            }
        }
    }

    /// Each of these returns whether it had to move anything.
    fn clear_trunk(&mut self, stance: &mut Stance, build: &Build, room: &mut Room) -> bool {
        let (size, before) = (build.size(), (self.shift, self.tip));
        let skull = (0.5 * build.crown).min(room.max_skull);
        if let Some(push) = room.touching(room.on_axis(stance.hips), stance.hips, TRUNK * size) {
            self.shift_by(stance, push);
        }
        for part in 0..4 {
            let [left, right] = [0, 1].map(|arm| stance.root(build, arm));
            let push = |room: &mut Room, centre, radius| {
                room.touching(room.on_axis(centre), centre, radius).map(|push| (centre, push))
            };
            let pushed = match part {
                0 => push(room, stance.hips.lerp(left.midpoint(right), 0.7), TRUNK * size),
                1 => push(room, stance.head_place(build) + stance.head * Vec3::Y * skull, skull),
                _ => {
                    let shoulder = [left, right][part - 2];
                    room.behind(left.midpoint(right), shoulder, KNEE * size)
                        .map(|it| (shoulder, it))
                }
            };
            let Some((centre, push)) = pushed else { continue };
            let lever = centre - stance.hips;
            let tip = (0.6 * lever.cross(push) / lever.length_squared()).clamp_length_max(MAX_TIP);
            self.tip += tip;
            stance.tip(Quat::from_scaled_axis(tip));
            let way = push.normalize();
            self.shift_by(stance, way * (push - tip.cross(lever)).dot(way));
        }
        before != (self.shift, self.tip)
    }

    fn shift_by(&mut self, stance: &mut Stance, push: Vec3) {
        self.shift += push;
        stance.shift(push);
    }

    fn clear_limb(
        &mut self,
        stance: &mut Stance,
        build: &Build,
        room: &mut Room,
        index: usize,
    ) -> bool {
        let (limb, size) = (Limb::of(stance, build, index), build.size());
        let (least, most) = swivel_range(stance, index, limb.axis);
        let goal = &mut stance.limbs[index];
        let radius = size * if index < 2 { ELBOW } else { KNEE };
        let push = match room.touching(limb.root, limb.middle, radius) {
            Some(push) => {
                let now = goal.swivel.clamp(least, most);
                let (swivel, short) = swivel_clear(&limb, index, push, (least - now, most - now));
                (goal.swivel, self.swivels[index]) = (now + swivel, self.swivels[index] + swivel);
                // A planted limb would rather graze the level than leave its hold.
                let short = short - (radius + GRAZE) * goal.hold;
                if short <= SLACK {
                    return swivel.abs() > 0.01
                        || self.clear_end(stance, build, room, index, &limb);
                }
                // The middle joint goes about half as far as the end.
                push.normalize() * 2.0 * short
            }
            None => return self.clear_end(stance, build, room, index, &limb),
        };
        self.move_end(stance, index, &limb, push);
        true
    }

    fn clear_end(
        &mut self,
        stance: &mut Stance,
        build: &Build,
        room: &mut Room,
        index: usize,
        limb: &Limb,
    ) -> bool {
        let (goal, size) = (&stance.limbs[index], build.size());
        let turn = limb.end_turn(index, goal);
        let push = if index >= 2 {
            room.behind(limb.middle, limb.end, ANKLE * size)
                .or_else(|| room.behind(limb.end, limb.end + turn * build.ball, TOES * size))
        } else if goal.hold > 0.9 && limb.end.distance(goal.at) < WRIST {
            // It is on its hold, which may well be round a corner from the elbow.
            room.behind(limb.end + turn * Vec3::Y * build.palm, limb.end, 0.0)
        } else {
            let knuckles = limb.end + turn * Vec3::NEG_Z * build.palm;
            room.behind(limb.middle, limb.end, WRIST * size).or_else(|| {
                Some(room.behind(limb.end, knuckles, WRIST * size)? * (1.0 - goal.hold))
            })
        };
        push.map(|push| self.move_end(stance, index, limb, push)).is_some()
    }

    fn move_end(&mut self, stance: &mut Stance, index: usize, limb: &Limb, push: Vec3) {
        stance.limbs[index].at = limb.end + push;
        self.ends[index] += push;
    }
}

/// The least swivel within `range` that moves a limb's middle joint by `push`, and the metres by
/// which it falls short.
fn swivel_clear(limb: &Limb, index: usize, push: Vec3, range: (f32, f32)) -> (f32, f32) {
    let (normal, depth) = push.normalize_and_length();
    let (best, lean) = normal.reject_from_normalized(limb.axis).normalize_and_length();
    let sweep = (limb.middle - limb.root).dot(limb.bend) * lean;
    if sweep < SLACK {
        return (0.0, depth);
    }
    let mut to_best = angle_round(limb.axis * outward(index), limb.bend, best);
    // Head on, either way would do, and people turn their joints outward.
    if to_best < -2.2 {
        to_best += std::f32::consts::TAU;
    }
    let spare = (to_best.cos() + depth / sweep).min(1.0).acos();
    let swivel = (to_best - spare.copysign(to_best)).clamp(range.0, range.1);
    (swivel, depth - sweep * ((to_best - swivel).cos() - to_best.cos()))
}
