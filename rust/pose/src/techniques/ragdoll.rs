//! A limp figure: points that fall, keep their distances and stay out of the level.

use glam::{FloatExt, Quat, Vec3};

use super::Moment;
use crate::build::Build;
use crate::cue::Level;
use crate::limb::{Limb, outward};
use crate::math::{GRAVITY, across, aimed, angle_round, closing, ramp, side_of, standing};
use crate::stance::{Goal, Stance};

/// Each limb has three points, from its root to its end. The head's is last.
const COUNT: usize = 13;
const HEAD: usize = 12;
const ROOTS: [usize; 4] = [0, 3, 6, 9];

/// Metres round a grown person's points, and how easily each is moved.
const RADII: [f32; COUNT] =
    [0.11, 0.05, 0.04, 0.11, 0.05, 0.04, 0.11, 0.06, 0.07, 0.11, 0.06, 0.07, 0.12];
const LIGHTNESS: [f32; COUNT] = [1.0, 3.0, 5.0, 1.0, 3.0, 5.0, 0.8, 1.5, 2.5, 0.8, 1.5, 2.5, 2.0];

/// Seconds in one step at most, and the rounds of mending in it.
const STEP: f32 = 1.0 / 120.0;
const ROUNDS: usize = 3;

/// The share of a push out of a floor that holds a point back along it.
const FRICTION: f32 = 0.7;

/// The share of the capsule's radius by which the hips stray from it.
const TETHER: f32 = 1.1;

/// Metres a second: the most for a point against the capsule, and the least for one that is not at rest.
const MAX_SPEED: f32 = 9.0;
const STILL: f32 = 0.06;

/// Seconds in which points lose nine tenths of their speed: as it falls, and once it has lain a while.
const DRAG_TIME: (f32, f32) = (1.2, 0.15);

/// Seconds after which it sleeps: at rest, and in any case once the capsule has stopped.
const SLEEP: (f32, f32) = (0.4, 2.2);

/// A point on a surface, and its normal.
type Plane = (Vec3, Vec3);

pub(super) struct Ragdoll {
    /// From the capsule's feet, and relative to its base.
    points: [Vec3; COUNT],
    velocities: [Vec3; COUNT],
    /// Two points, with the least and the most metres between them.
    ties: Vec<([usize; 2], [f32; 2])>,
    swivels: [f32; 4],
    /// The normal of what each point was against in the last tick, beside the floor.
    walls: [Option<Vec3>; COUNT],
    /// Seconds for which the capsule has been still, and for which the points have.
    time_down: f32,
    rested: f32,
}

fn points_of(stance: &Stance, build: &Build) -> [Vec3; COUNT] {
    let limbs = [0, 1, 2, 3].map(|limb| Limb::of(stance, build, limb));
    std::array::from_fn(|index| match limbs.get(index / 3) {
        Some(_) if index % 3 == 0 => stance.root(build, index / 3),
        Some(limb) => [limb.middle, limb.end][index % 3 - 1],
        None => stance.head_place(build) + stance.head * Vec3::Y * 0.5 * build.crown,
    })
}

fn ties(build: &Build) -> Vec<([usize; 2], [f32; 2])> {
    let rest = points_of(&Stance::leaning(Vec3::ZERO, Quat::IDENTITY, 0.0), build);
    let about = |pair: [usize; 2], give: f32| {
        let length = rest[pair[0]].distance(rest[pair[1]]);
        (pair, [length * (1.0 - give), length * (1.0 + give)])
    };
    let mut ties = Vec::from([[0, 3], [6, 9], [0, 6], [3, 9]].map(|pair| about(pair, 0.0)));
    // The slack in these lets the trunk twist and the head loll.
    ties.extend([[0, 9], [3, 6], [HEAD, 6], [HEAD, 9]].map(|pair| about(pair, 0.025)));
    ties.extend([[HEAD, 0], [HEAD, 3]].map(|pair| about(pair, 0.05)));
    for (root, sizes) in ROOTS.into_iter().zip(&build.limbs) {
        let length = sizes.upper + sizes.lower;
        ties.extend([
            ([root, root + 1], [sizes.upper; 2]),
            ([root + 1, root + 2], [sizes.lower; 2]),
            ([root, root + 2], [0.62 * length, 0.985 * length]),
        ]);
    }
    let (leg, apart) = (build.leg(), 0.17 * build.size());
    ties.extend([([7, 10], [apart, 0.75 * leg]), ([8, 11], [apart, 1.1 * leg])]);
    // Knees stay away from the chest, and arms out of the trunk.
    ties.extend([[7, 0], [10, 3]].map(|pair| (pair, [build.trunk + 0.1 * leg, f32::MAX])));
    ties.extend(
        [[1, 6], [4, 9], [2, 6], [5, 9], [2, HEAD], [5, HEAD]]
            .map(|pair| (pair, [apart, f32::MAX])),
    );
    ties.extend([[1, 3], [4, 0]].map(|pair| (pair, [1.1 * rest[0].distance(rest[3]), f32::MAX])));
    ties
}

impl Ragdoll {
    /// `last` and `earlier` are the stances of the two ticks before.
    pub fn new(moment: &Moment, last: &Stance, earlier: &Stance) -> Self {
        let (build, [now, before]) =
            (moment.build, [last, earlier].map(|it| points_of(it, moment.build)));
        let velocity = moment.own_velocity();
        let velocities = std::array::from_fn(|index| {
            let own =
                (now[index] - last.hips - before[index] + earlier.hips) / moment.delta.max(1e-3);
            // The feet are left behind, and a figure that has had no push crumples forward.
            let height = (now[index] - moment.feet).dot(moment.up) / build.hip_height();
            let toppling = (moment.ahead * 0.6 * (1.0 - velocity.length()).max(0.0)
                + moment.right * 0.25)
                * height;
            // The arms fly out.
            let flung = (moment.right * side_of(index / 3) + moment.up)
                * if index < 6 { 0.9 * (index % 3) as f32 } else { 0.0 };
            own.clamp_length_max(4.0)
                + flung
                + velocity * 0.45.lerp(1.0, height.clamp(0.0, 1.5))
                + toppling
        });
        let points = now.map(|point| point + moment.moved - moment.feet);
        // A tie that the pose has broken already would throw its limb.
        let mut ties = ties(build);
        for ([one, other], [least, most]) in &mut ties {
            let length = points[*one].distance(points[*other]);
            (*least, *most) = (least.min(length), most.max(length));
        }
        Self {
            points,
            velocities,
            ties,
            walls: [None; COUNT],
            time_down: 0.0,
            swivels: last.limbs.map(|it| it.swivel),
            rested: 0.0,
        }
    }

    pub fn fall(&mut self, moment: &Moment, level: &mut dyn Level) {
        let Moment { delta, moved, .. } = *moment;
        self.points = self.points.map(|point| moment.spun * point - moved);
        self.time_down = if moved.length() <= STILL * delta { self.time_down + delta } else { 0.0 };
        let is_still = self.time_down > 0.0 && self.velocities.iter().all(|it| it.length() < STILL);
        self.rested = if is_still { self.rested + delta } else { 0.0 };
        if self.rested > SLEEP.0 || self.time_down > SLEEP.1 || delta == 0.0 {
            return;
        }
        let planes: [_; COUNT] = std::array::from_fn(|index| self.surfaces(index, moment, level));
        self.walls = planes.map(|[_, wall]| wall.map(|(_, normal)| normal));
        let steps = (delta / STEP - 0.01).ceil();
        for step in 1..=steps as usize {
            self.step(moment, &planes, -moved * (1.0 - step as f32 / steps), delta / steps);
        }
    }

    /// What a point may meet in this tick: under it, and in its way.
    fn surfaces(&self, index: usize, moment: &Moment, level: &mut dyn Level) -> [Option<Plane>; 2] {
        let (radius, point) =
            (RADII[index] * moment.build.size(), moment.feet + self.points[index]);
        let motion = self.velocities[index] * moment.delta;
        let down = -moment.up * (2.0 * radius + motion.length());
        let along = motion.reject_from_normalized(moment.up);
        let along = (along.length() > STILL * moment.delta)
            .then(|| along + along.normalize() * 2.0 * radius);
        let along =
            self.walls[index].map(|normal| -normal * (2.0 * radius + motion.length())).or(along);
        // A wall is felt from the capsule, which is never behind one.
        let centre = moment.feet + moment.up * moment.cue.tuning.radius;
        let floor = level.first_hit(point + moment.up * radius, point + down);
        let wall = along.and_then(|way| level.first_hit(centre, point + way));
        [floor, wall]
            .map(|hit| hit.map(|hit| (hit.point + hit.normal * radius - moment.feet, hit.normal)))
    }

    /// `capsule` is where the feet are at the end of the step.
    fn step(
        &mut self,
        moment: &Moment,
        planes: &[[Option<Plane>; 2]; COUNT],
        capsule: Vec3,
        delta: f32,
    ) {
        let (before, tuning) = (self.points, moment.cue.tuning);
        // In the air it keeps up with the capsule, whose gravity is the game's.
        let gravity = if moment.cue.is_on_floor { GRAVITY } else { tuning.fall_gravity() };
        for (point, velocity) in self.points.iter_mut().zip(self.velocities) {
            *point += (velocity - moment.up * gravity * delta) * delta;
        }
        for _ in 0..ROUNDS {
            self.keep_shape(moment.build);
            let hips = self.points[6].midpoint(self.points[9]) - capsule;
            let height = hips.dot(moment.up).clamp(0.0, moment.build.hip_height());
            let held = moment.up * height
                + (hips - moment.up * height).clamp_length_max(TETHER * tuning.radius);
            [6, 9].into_iter().for_each(|index| self.points[index] += (held - hips) * 0.5);
            for ((point, from), planes) in self.points.iter_mut().zip(before).zip(planes) {
                for (origin, normal) in planes.iter().flatten() {
                    let depth = (*origin - *point).dot(*normal).max(0.0);
                    let slid = (*point - from).reject_from_normalized(*normal);
                    *point += *normal * depth
                        - slid.clamp_length_max(FRICTION * depth * normal.dot(moment.up).max(0.0));
                }
            }
        }
        let (own, drag) = (
            moment.moved / moment.delta,
            1.0 - closing(DRAG_TIME.0.lerp(DRAG_TIME.1, ramp(self.time_down, 0.9, 1.8)), delta),
        );
        for ((velocity, point), from) in self.velocities.iter_mut().zip(self.points).zip(before) {
            *velocity = own + (((point - from) / delta - own) * drag).clamp_length_max(MAX_SPEED);
        }
    }

    fn keep_shape(&mut self, build: &Build) {
        let points = &mut self.points;
        for &([one, other], [least, most]) in &self.ties {
            let (way, length) = (points[other] - points[one]).normalize_and_length();
            let push =
                way * (length - length.clamp(least, most)) / (LIGHTNESS[one] + LIGHTNESS[other]);
            (points[one], points[other]) =
                (points[one] + push * LIGHTNESS[one], points[other] - push * LIGHTNESS[other]);
        }
        self.keep_legs(build);
    }

    /// A knee bends forward, and a thigh goes only a little way behind or aside.
    fn keep_legs(&mut self, build: &Build) {
        let [right, back] = [Vec3::X, Vec3::Z].map(|axis| self.frame([6, 9]) * axis);
        for root in [6, 9] {
            let [hip, knee, ankle] = [0, 1, 2].map(|part| self.points[root + part]);
            let front = right.cross(ankle - hip).normalize_or_zero();
            let short = (0.05 * build.leg() - (knee - hip.midpoint(ankle)).dot(front)).max(0.0);
            for (part, share) in [-0.5, 1.0, -0.5].into_iter().enumerate() {
                self.points[root + part] += front * short * 0.2 * share * LIGHTNESS[root + part];
            }
            for (way, most) in [(back, 0.1), (right, 0.25), (-right, 0.25)] {
                let over = ((knee - hip).dot(way) - most * build.leg()).max(0.0);
                // The shoulder has its part, or the figure would spin itself round.
                for (point, share) in [(root + 1, 1.0), (root, -1.8), (root - 6, 0.8)] {
                    self.points[point] -= way * over * 0.1 * share * LIGHTNESS[point];
                }
            }
        }
    }

    /// Of the trunk, by the pair of points across it.
    fn frame(&self, [left, right]: [usize; 2]) -> Quat {
        let spine = self.points[0] + self.points[3] - self.points[6] - self.points[9];
        standing(spine, spine.cross(self.points[right] - self.points[left]))
    }

    pub fn stance(&mut self, moment: &Moment) -> Stance {
        let (build, points) = (moment.build, self.points.map(|point| moment.feet + point));
        let mut stance = Stance::leaning(points[6].midpoint(points[9]), self.frame([6, 9]), 0.0);
        stance.chest = self.frame([0, 3]);
        let (top, crown) =
            (stance.chest * Vec3::Y, (points[HEAD] - stance.head_place(build)).normalize_or_zero());
        let lolled = top.rotate_towards(crown.normalize_or(top), 0.6).normalize();
        // A face that is toward the floor turns aside.
        let face = stance.chest
            * Vec3::new(0.9 * (stance.chest * Vec3::Z).dot(moment.up).max(0.0), 0.0, -1.0);
        stance.head = aimed(across(face, lolled), lolled);
        for (limb, root) in ROOTS.into_iter().enumerate() {
            let curl = if limb < 2 { 0.3 } else { 0.0 };
            stance.limbs[limb] = Goal::free(points[root + 2]).curled(curl);
            let natural = Limb::of(&stance, build, limb);
            let bend = (points[root + 1] - natural.root).reject_from_normalized(natural.axis);
            let wanted = angle_round(natural.axis, natural.bend, bend) * outward(limb);
            // A limb that is nearly straight, or bent the wrong way, shows no way to follow.
            let sure = (bend.length() / (0.15 * build.length(limb))).min(1.0)
                * ramp(wanted.abs(), 2.6, 1.8);
            self.swivels[limb] = self.swivels[limb].lerp(wanted, sure * closing(0.1, moment.delta));
            stance.limbs[limb].swivel = self.swivels[limb];
        }
        stance
    }
}
