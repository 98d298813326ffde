//! Blends idles, walks and runs in step, to fit the body's speed and way.

use std::f32::consts::PI;
use std::rc::Rc;

use glam::{FloatExt, Vec3};

use crate::clip::Clip;
use crate::math::{angle_round, closing, ramp, twist};
use crate::rig::{Pose, Rig};
use crate::techniques::Moment;

/// Seconds in which a clip's weight, or the legs' turn, goes nine tenths of the way.
const BLEND_TIME: f32 = 0.22;

/// Radians within which two clips go the same way.
const SAME_WAY: f32 = 0.35;

/// Radians that count against playing a clip backward, and for keeping to the way that is being played.
const BACKWARD: f32 = 0.8;
const LOYALTY: f32 = 0.15;

/// Radians that the legs turn from the trunk at most.
const MAX_TURN: f32 = 1.25;

/// The least and the most that a stride is scaled by.
const STRIDES: (f32, f32) = (0.35, 1.25);

/// Legs a second from which the idle counts no more.
const UNDER_WAY: f32 = 0.5;

/// A clip that counts for less is left out.
const FAINT: f32 = 0.005;

/// An index of a clip, and 1 to play it forward or -1 backward.
type Take = (usize, f32);

#[derive(Default)]
pub(super) struct Gaits {
    /// Eased.
    weights: Vec<(Take, f32)>,
    /// In strides, and in seconds.
    cycle: f64,
    clock: f64,
    /// Radians that the legs are turned to the left, and the way of the clips that were last chosen.
    turn: f32,
    way: Vec3,
}

pub(super) struct Step {
    pub pose: Pose,
    /// What the feet's distances along the travel are scaled by.
    pub stride: f32,
}

impl Gaits {
    /// `None` if there are no clips for the body's posture.
    pub fn play(&mut self, clips: &[Rc<Clip>], rig: &Rig, moment: &Moment) -> Option<Step> {
        let (velocity, delta) = (moment.facing.inverse() * moment.level_velocity(), moment.delta);
        let (way, speed) = velocity.normalize_and_length();
        let wanted = self.choose(clips, moment, way, speed)?;
        let follow = if self.weights.is_empty() { 1.0 } else { closing(BLEND_TIME, delta) };
        self.weights.iter_mut().for_each(|(_, weight)| *weight *= 1.0 - follow);
        for (take, share) in wanted {
            match self.weights.iter_mut().find(|(its, _)| *its == take) {
                Some((_, weight)) => *weight += share * follow,
                None => self.weights.push((take, share * follow)),
            }
        }
        self.weights.retain(|((clip, _), weight)| *weight > 1e-3 && *clip < clips.len());

        let (mut moving, mut rate, mut length, mut going) = (1e-6, 0.0, 0.0, Vec3::ZERO);
        for ((clip, sign), weight) in
            self.weights.iter().filter(|((clip, _), _)| clips[*clip].velocity != Vec3::ZERO)
        {
            let Clip { velocity, duration, strides, .. } = *clips[*clip];
            (moving, rate) = (moving + weight, rate + weight * strides / duration);
            length += weight * velocity.length() * duration / strides;
            going += velocity.normalize() * sign * weight;
        }
        let (rate, length) = (rate / moving, (length / moving).max(1e-3));
        // As people do, it makes up half of a difference by its stride, and half by its rate.
        let stride = (speed / (length * rate).max(1e-3)).sqrt().clamp(STRIDES.0, STRIDES.1);
        self.cycle += f64::from(delta * (speed / (length * stride)).max(0.5 * rate).min(4.0));
        self.clock += f64::from(delta);
        let turn =
            angle_round(Vec3::Y, going, way).clamp(-MAX_TURN, MAX_TURN) * ramp(speed, 0.1, 0.6);
        self.turn = self.turn.lerp(turn, closing(BLEND_TIME / 2.0, delta));

        let mut pose = self.blend(clips)?;
        pose.turn_legs(rig, twist(self.turn), twist(0.25 * self.turn));
        Some(Step { pose, stride: 1.0.lerp(stride, moving.min(1.0)) })
    }

    /// The clips that go most nearly along `way`: the two nearest to `speed`, and the idle.
    fn choose(
        &mut self,
        clips: &[Rc<Clip>],
        moment: &Moment,
        way: Vec3,
        speed: f32,
    ) -> Option<[(Take, f32); 3]> {
        let suited = || {
            clips.iter().enumerate().filter(|(_, it)| it.is_crouched == moment.cue.report.crouching)
        };
        let idle =
            suited().find(|(_, it)| it.velocity == Vec3::ZERO).map(|(index, _)| (index, 1.0));
        let takes = || {
            suited()
                .filter(|(_, it)| it.velocity != Vec3::ZERO)
                .flat_map(|(index, _)| [(index, 1.0), (index, -1.0)])
        };
        let velocity = |(index, sign): Take| clips[index].velocity * sign;
        let apart = |take: Take, way: Vec3| {
            if way == Vec3::ZERO { PI } else { velocity(take).angle_between(way) }
        };
        let cost = |take: &Take| {
            apart(*take, way) + BACKWARD * f32::from(take.1 < 0.0)
                - LOYALTY * f32::from(apart(*take, self.way) < SAME_WAY)
        };
        let under_way = ramp(speed / moment.build.leg(), 0.05, UNDER_WAY);
        let Some(best) = takes().min_by(|a, b| cost(a).total_cmp(&cost(b))) else {
            return idle
                .filter(|_| under_way < 0.5)
                .map(|idle| [(idle, 1.0), (idle, 0.0), (idle, 0.0)]);
        };
        self.way = velocity(best);
        let alike = || {
            takes()
                .filter(|it| it.1 == best.1 && apart(*it, self.way) < SAME_WAY)
                .map(|it| (it, velocity(it).length()))
        };
        let slower = alike().filter(|it| it.1 <= speed).max_by(|a, b| a.1.total_cmp(&b.1));
        let faster = alike().filter(|it| it.1 > speed).min_by(|a, b| a.1.total_cmp(&b.1));
        let [slow, fast] = [slower.or(faster)?, faster.or(slower)?];
        // Half a walk and half a run has its feet nowhere, so the blend is short.
        let share = ramp((speed / slow.1).ln() / (fast.1 / slow.1).ln().max(1e-3), 0.3, 0.7)
            .clamp(0.0, 1.0);
        let share = if slow.0 == fast.0 { 0.0 } else { share };
        let Some(idle) = idle else {
            return (under_way > 0.5).then_some([
                (slow.0, 1.0 - share),
                (fast.0, share),
                (fast.0, 0.0),
            ]);
        };
        Some([
            (idle, 1.0 - under_way),
            (slow.0, under_way * (1.0 - share)),
            (fast.0, under_way * share),
        ])
    }

    fn blend(&self, clips: &[Rc<Clip>]) -> Option<Pose> {
        let (mut blend, mut sum) = (None::<Pose>, 0.0);
        for ((index, sign), weight) in self.weights.iter().filter(|(_, weight)| *weight > FAINT) {
            let clip = &clips[*index];
            let share = match clip.velocity == Vec3::ZERO {
                true => self.clock / f64::from(clip.duration),
                // Backward, the left foot is furthest along half a stride later.
                false => {
                    (self.cycle * f64::from(*sign)
                        + f64::from(clip.first_stride + 0.25 * (1.0 - sign)))
                        / f64::from(clip.strides)
                }
            };
            let pose = clip.steady_at(share.rem_euclid(1.0) as f32);
            sum += weight;
            match &mut blend {
                Some(blend) => blend.blend(&pose, weight / sum),
                None => blend = Some(pose),
            }
        }
        blend
    }
}
