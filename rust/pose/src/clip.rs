//! One clip, as poses of a rig.

use std::f32::consts::TAU;

use std::rc::Rc;

use glam::{Affine3A, Vec2, Vec3};
use traversal_core::RootMotion;

use crate::rig::{Pose, Rig};

/// Poses in a second, and at most.
const RATE: f32 = 30.0;
const MAX_FRAMES: f32 = 1800.0;

/// Shares of a leg: a root that moves further has root motion, and so do hips that end further off.
const ROOT_TRAVEL: f32 = 0.05;
const HIPS_TRAVEL: f32 = 0.25;

/// The share of a leg above its lowest within which a foot is down.
const DOWN: f32 = 0.03;

/// Legs a second under which a clip stands still.
const STILL: f32 = 0.15;

/// The most strides that are looked for in one clip.
const MAX_STRIDES: u32 = 16;

/// The share of its standing height under which the head of a crouching figure is.
const CROUCHED: f32 = 0.8;

pub struct Clip {
    /// At even times from the start to the end, each with how far the root has gone.
    frames: Vec<(Pose, Vec3)>,
    /// In seconds.
    pub(crate) duration: f32,
    pub(crate) is_looped: bool,
    /// In the figure's own space, if it is played as it was made.
    pub(crate) velocity: Vec3,
    /// How many strides it has, and the share of one at which the left foot is furthest ahead.
    pub(crate) strides: f32,
    pub(crate) first_stride: f32,
    pub(crate) is_crouched: bool,
    pub root_motion: RootMotion,
}

impl Clip {
    /// `poses_at` gives each bone's pose at a time, in the skeleton's space.
    pub fn read(
        rig: &Rig,
        duration: f32,
        is_looped: bool,
        mut poses_at: impl FnMut(f32) -> Vec<Affine3A>,
    ) -> Self {
        let (duration, leg) = (duration.max(1e-3), rig.build.leg());
        let count = (duration * RATE).ceil().clamp(1.0, MAX_FRAMES);
        let mut frames = Vec::from_iter((0..=count as usize).map(|frame| {
            let poses = poses_at(duration * frame as f32 / count);
            (rig.read_pose(|bone| poses[bone]), rig.read_root(|bone| poses[bone]))
        }));
        let (first_hips, first_root) = (frames[0].0.hips, frames[0].1);
        let has_root = frames.iter().any(|(_, root)| root.distance(first_root) > ROOT_TRAVEL * leg);
        let drifts =
            (frames[frames.len() - 1].0.hips - first_hips).with_y(0.0).length() > HIPS_TRAVEL * leg;
        for (pose, root) in &mut frames {
            *root = if has_root {
                *root - first_root
            } else {
                (pose.hips - first_hips).with_y(0.0) * f32::from(drifts)
            };
        }
        let path = Vec::from_iter(frames.iter().map(|(_, root)| *root));
        let mut clip = Self {
            frames,
            duration,
            is_looped,
            velocity: Vec3::ZERO,
            strides: 1.0,
            first_stride: 0.0,
            is_crouched: false,
            root_motion: RootMotion::new(&path, duration),
        };
        clip.measure(rig);
        clip
    }

    fn measure(&mut self, rig: &Rig) {
        let (build, count) = (&rig.build, self.frames.len() - 1);
        let poses =
            Vec::from_iter((0..=count).map(|frame| self.steady_at(frame as f32 / count as f32)));
        let balls = Vec::from_iter(poses.iter().map(|pose| pose.balls(rig)));
        let head: f32 = poses.iter().map(|pose| pose.places(rig)[rig.head].y).sum();
        self.is_crouched =
            head / (poses.len() as f32) < CROUCHED * (build.hip_height() + build.back());

        // The ground goes by as fast as a foot that is on it. A high rank leaves out its landing and leaving.
        let mut slips = Vec::from_iter([0, 1].into_iter().flat_map(|foot| {
            let lowest = balls.iter().map(|it| it[foot].y).fold(f32::MAX, f32::min);
            let pairs = balls.array_windows().map(move |[from, to]| (from[foot], to[foot]));
            let down =
                pairs.filter(move |(from, to)| from.y.max(to.y) < lowest + DOWN * build.leg());
            down.map(|(from, to)| (from - to).with_y(0.0))
        }));
        // A foot that skims forward is low too, but for fewer frames than one that is down.
        let way = slips.iter().map(|it| it.normalize_or_zero()).sum::<Vec3>().normalize_or_zero();
        slips.sort_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
        let slip = slips.get(slips.len() * 2 / 3).map_or(0.0, |it| it.dot(way));
        let travel = self.frames[count].1.with_y(0.0);
        let velocity = if travel.length() > HIPS_TRAVEL * build.leg() {
            travel
        } else {
            way * slip * count as f32
        } / self.duration;
        self.velocity = if velocity.length() < STILL * build.leg() { Vec3::ZERO } else { velocity };

        let harmonic = |strides: u32| {
            let gaps =
                balls[..count].iter().map(|[left, right]| (*left - *right).dot(self.velocity));
            let turn = TAU * strides as f32 / count as f32;
            (
                strides,
                gaps.enumerate()
                    .map(|(frame, gap)| Vec2::from_angle(turn * frame as f32) * gap)
                    .sum::<Vec2>(),
            )
        };
        let all = (1..=MAX_STRIDES.min(count as u32 / 4).max(1)).map(harmonic);
        if let Some((strides, wave)) = all.max_by(|a, b| a.1.length().total_cmp(&b.1.length())) {
            (self.strides, self.first_stride) = (strides as f32, wave.to_angle() / TAU);
        }
    }

    /// With its root motion.
    fn raw_at(&self, share: f32) -> (Pose, Vec3) {
        let last = self.frames.len() - 1;
        let place = share.clamp(0.0, 1.0) * last as f32;
        let [from, to] = [0, 1].map(|next| &self.frames[(place as usize + next).min(last)]);
        let mut pose = from.0.clone();
        pose.blend(&to.0, place.fract());
        (pose, from.1.lerp(to.1, place.fract()))
    }

    /// At a `share` of its length, over a body that goes as its root does.
    pub(crate) fn at(&self, share: f32) -> Pose {
        let (pose, root) = self.raw_at(share);
        Pose { hips: pose.hips - root, ..pose }
    }

    /// The same over a body that goes at an even speed.
    pub(crate) fn steady_at(&self, share: f32) -> Pose {
        let (pose, _) = self.raw_at(share);
        Pose { hips: pose.hips - self.frames[self.frames.len() - 1].1 * share, ..pose }
    }
}

/// Those that may show a tick.
#[derive(Clone, Copy, Default)]
pub struct Clips<'a> {
    /// Idles, walks and runs.
    pub gaits: &'a [Rc<Clip>],
    /// The one for the present state, which goes before them.
    pub state: Option<&'a Rc<Clip>>,
}
