//! The figure between two ticks.

use glam::{FloatExt, Vec3};

use super::Animator;
use crate::aim::{self, Grip};
use crate::math::ramp;
use crate::rig::pose::Pose;

/// When a frame is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// From 0 at the last tick but one to 1 at the last.
    pub fraction: f32,
    /// Whether moving bases are drawn between their ticks too. If not, the figure stays on them.
    pub interpolates_bases: bool,
}

impl Animator {
    /// Whether [`Animator::pose`] has a use for what the user's own player has made.
    pub fn wants_clip(&self) -> bool {
        let plays =
            self.shown.iter().flatten().any(|shown| shown.clip > 0.0 && shown.played.is_none());
        plays || self.style.upper_body_influence < 1.0
    }

    /// Which of a clip's feet have come down in the frames since it was last asked.
    pub fn take_steps(&mut self) -> [bool; 2] {
        let shows_clip = self
            .shown
            .as_ref()
            .is_some_and(|[_, now]| now.clip > 0.5 && now.backdrop.on_foot > 0.5);
        let landed = self.take.as_mut().map(|take| std::mem::take(&mut take.locks.landed));
        landed.filter(|_| shows_clip).unwrap_or_default()
    }

    /// The figure in one frame, or `None` before the first tick. `own` is from [`crate::Rig::read_pose`].
    pub fn pose(
        &mut self,
        timing: Timing,
        own: Option<&Pose>,
        grips: [Option<Grip>; 2],
    ) -> Option<Pose> {
        let ([before, now], take, rig) = (self.shown.as_ref()?, self.take.as_mut()?, &self.rig);
        let (fraction, carried) = (timing.fraction.clamp(0.0, 1.0), take.motion.carried);
        let (mut stance, mut backdrop, mut lag) =
            (before.stance, before.backdrop, carried * (fraction - 1.0));
        if !timing.interpolates_bases {
            stance.carry(carried);
            (backdrop.feet, lag) = (backdrop.feet + carried, Vec3::ZERO);
        }
        let (stance, backdrop) =
            (stance.lerp(&now.stance, fraction), backdrop.lerp(&now.backdrop, fraction));
        let weigh = |from: f32, to: f32| ramp(from.lerp(to, fraction), 0.0, 1.0);
        let time = self.clock - f64::from((1.0 - fraction) * self.delta);
        let delta = (time - self.drawn_at).max(0.0) as f32;
        self.drawn_at = self.drawn_at.max(time);

        let played = now.played.as_ref().or(before.played.as_ref()).cloned().map(|mut played| {
            before
                .played
                .iter()
                .filter(|_| fraction < 1.0)
                .for_each(|it| played.blend(it, 1.0 - fraction));
            played
        });
        let (clip, weight) = (played.as_ref().or(own), weigh(before.clip, now.clip));
        let fitted = clip.filter(|_| weight > 0.0).map(|clip| {
            self.clip_ankles = clip.ankles(rig);
            backdrop.correct(rig, clip, &stance, &mut take.locks, (delta, lag))
        });
        let mut pose = match fitted {
            Some(fitted) if weight >= 1.0 => fitted,
            Some(mut fitted) => {
                fitted.blend(&Pose::of(rig, &stance), 1.0 - weight);
                fitted
            }
            None => {
                take.locks = Default::default();
                Pose::of(rig, &stance)
            }
        };
        if let Some(own) = own {
            let yielded = (1.0 - self.style.upper_body_influence).clamp(0.0, 1.0);
            let is_shown = if played.is_some() { 0.0 } else { weight };
            // Hands that bear weight take the upper body back.
            let is_free =
                (1.0 - backdrop.led) * (1.0 - stance.limbs[0].hold.max(stance.limbs[1].hold));
            pose.blend_upper_body(rig, own, backdrop.facing, yielded * (1.0 - is_shown) * is_free);
        }
        let aim = weigh(before.aim, now.aim);
        if aim > 0.0 {
            aim::aim(
                &mut pose,
                rig,
                backdrop.facing,
                before.look.lerp(now.look, fraction).normalize_or(now.look),
                aim,
                clip.is_some(),
            );
        }
        // The right hand first, since it mostly carries what the left one holds.
        for arm in [1, 0] {
            self.grips[arm] = grips[arm].or(self.grips[arm]);
            let weight = weigh(before.grips[arm], now.grips[arm]);
            if let Some(grip) = self.grips[arm].filter(|_| weight > 0.0) {
                aim::take_grip(&mut pose, rig, arm, &grip, weight);
            }
        }
        Some(pose)
    }
}
