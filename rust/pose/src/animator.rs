//! From a cue on each tick to a pose on each frame.

use glam::{FloatExt, Quat, Vec3};
use traversal_core::Technique;

use crate::clearance::{Clearance, Room};
use crate::clip::Backdrop;
use crate::cue::{Cue, Level, News, Style};
use crate::limb::Limb;
use crate::math::ramp;
use crate::motion::Motion;
use crate::rig::Rig;
use crate::rig::pose::Pose;
use crate::stance::Stance;
use crate::techniques::{Moment, Performer, choice};
use crate::transition::Transition;
use crate::{first_person, fit, speed_limit};

/// Seconds in which the figure goes over to the user's clip, or back.
const CLIP_FADE_TIME: f32 = 0.2;

/// A longer tick is taken as this many seconds.
const MAX_DELTA: f32 = 0.15;

/// When a frame is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// From 0 at the last tick but one to 1 at the last.
    pub fraction: f32,
    /// Whether moving bases are drawn between their ticks too. If not, the figure stays on them.
    pub interpolates_bases: bool,
}

/// What one tick shows.
#[derive(Clone, Copy, Debug)]
struct Shown {
    stance: Stance,
    backdrop: Backdrop,
    /// From 0 to 1, how much the user's clip counts.
    clip: f32,
}

/// All that a teleport forgets.
struct Take {
    motion: Motion,
    performer: Performer,
    transition: Option<Transition>,
    /// The last stance, before it gave way to the level.
    last: Option<Stance>,
    clearance: Clearance,
}

pub struct Animator {
    rig: Rig,
    take: Option<Take>,
    /// Of the take before, if the next one is to face as that did.
    last_motion: Option<Motion>,
    /// The last tick but one, and the last.
    shown: Option<[Shown; 2]>,
    style: Style,
    clock: f64,
    /// Where the user's clip last had the ankles, in the figure's own space.
    clip_ankles: [Vec3; 2],
}

impl Animator {
    pub fn new(rig: Rig) -> Self {
        let clip_ankles = [Vec3::ZERO; 2];
        Self {
            rig,
            take: None,
            last_motion: None,
            shown: None,
            style: Style::DEFAULT,
            clock: 0.0,
            clip_ankles,
        }
    }

    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// Changes the rig, as for a model that has grown. The figure keeps its facing.
    pub fn refit(&mut self, rig: Rig) {
        self.rig = rig;
        self.cut();
    }

    /// The level unit vector that the figure faces, after its first tick.
    pub fn facing(&self) -> Option<Vec3> {
        self.take.as_ref().map(|take| take.motion.ahead)
    }

    fn cut(&mut self) {
        self.last_motion = self.take.take().map(|take| take.motion).or(self.last_motion);
        self.shown = None;
    }

    /// Follows the character by `delta` seconds. Says which feet have come down.
    pub fn tick(
        &mut self,
        cue: &Cue,
        style: Style,
        level: &mut dyn Level,
        delta: f32,
    ) -> [bool; 2] {
        let delta = if delta > 0.0 { delta.min(MAX_DELTA) } else { 0.0 };
        (self.style, self.clock) = (style, self.clock + f64::from(delta));
        if self.take.as_ref().is_some_and(|take| take.motion.is_cut(cue, delta)) {
            self.cut();
            // A shift of the world's origin does not turn the figure.
            self.last_motion.take_if(|_| !matches!(cue.news, News::Ticked(_)));
        }
        if let (Some(shown), 0.0) = (&mut self.shown, delta) {
            shown[0] = shown[1];
            return [false; 2];
        }
        let before = self.shown.map(|shown| shown[1]);
        let delta = if before.is_some() { delta } else { 0.0 };
        let (now, steps) = self.advance(cue, level, before, delta);
        if now.stance.is_finite() {
            self.shown = Some([before.unwrap_or(now), now]);
        } else {
            (self.take, self.shown) = (None, None);
        }
        steps
    }

    fn advance(
        &mut self,
        cue: &Cue,
        level: &mut dyn Level,
        before: Option<Shown>,
        delta: f32,
    ) -> (Shown, [bool; 2]) {
        let (build, style) = (&self.rig.build, &self.style);
        let take = self.take.get_or_insert_with(|| Take {
            motion: Motion::new(cue, self.last_motion.take()),
            performer: Performer::default(),
            transition: None,
            last: None,
            clearance: Clearance::default(),
        });
        let Take { motion, performer, transition, last, clearance } = take;
        if delta > 0.0 {
            motion.follow(cue, delta);
        }
        let technique = choice::choose(cue, style);
        let (way, turn_time) = choice::way_to_face(technique, cue, style, motion.velocity);
        motion.turn(cue, way, turn_time, delta);
        let moment = Moment::new(build, cue, style, motion, self.clock, delta);
        if let Some(last) = last {
            last.carry(motion.carried);
        }

        let has_changed = performer.take_up(technique, &moment, last.as_ref(), level);
        let mut stance = performer.perform(&moment, level);
        let is_under_camera = style.first_person && technique != Technique::Boulder;
        if is_under_camera {
            first_person::keep_under_camera(&mut stance, &moment);
        }
        if let Some(mut from) = last.filter(|_| has_changed) {
            from.shift(motion.moved);
            *transition = Some(Transition::new(from, stance, choice::blend_time(technique)));
        }
        transition.take_if(|transition| !transition.apply(&mut stance, delta));
        if is_under_camera {
            first_person::slip_shoulders(&mut stance, build);
        } else {
            let roots = std::array::from_fn(|limb| Limb::of(&stance, build, limb).root);
            stance.shift(fit::shift_to_reach(build, roots, &stance.limbs));
        }
        if let Some(last) = last {
            speed_limit::restrain_trunk(
                &mut stance,
                last,
                build,
                motion.moved,
                speed_limit::BRISK * delta,
            );
        }
        fit::keep_hands_out(&mut stance, build);
        for limb in 0..4 {
            let (end, goal) = (Limb::of(&stance, build, limb).end, &mut stance.limbs[limb]);
            goal.hold *= ramp(end.distance(goal.at), 0.15, 0.03);
            goal.at = end;
        }
        if let Some(last) = last {
            speed_limit::restrain(&mut stance, last, build, speed_limit::BRISK * delta);
        }
        *last = Some(stance);

        let mut room = Room::new(level, cue, motion.feet);
        clearance.apply(&mut stance, build, &mut room, delta);
        if let Some(before) = before {
            // A limb that is held back halfway round a corner has to get out of that too.
            let held = speed_limit::restrain(
                &mut stance,
                &before.stance,
                build,
                speed_limit::BRISK * delta,
            );
            for limb in (0..4).filter(|limb| held[*limb]) {
                clearance.free_limb(&mut stance, build, &mut room, limb);
            }
            if held.contains(&true) {
                speed_limit::restrain(
                    &mut stance,
                    &before.stance,
                    build,
                    speed_limit::UTMOST * delta,
                );
            }
        }

        let wanted = f32::from(style.plays_clip);
        let clip = before.map_or(wanted, |before| {
            before.clip
                + (wanted - before.clip).clamp(-delta / CLIP_FADE_TIME, delta / CLIP_FADE_TIME)
        });
        let ankles = (clip > 0.0 && choice::is_on_foot(technique)).then_some(self.clip_ankles);
        let earlier = before.map(|before| before.backdrop);
        let backdrop =
            Backdrop::new(&moment, earlier, choice::is_led_by_hands(technique), ankles, level);
        (Shown { stance, backdrop, clip }, performer.steps())
    }

    /// Whether [`Animator::pose`] has a use for the user's clip.
    pub fn wants_clip(&self) -> bool {
        let plays = self.shown.is_some_and(|shown| shown.iter().any(|shown| shown.clip > 0.0));
        plays || self.style.upper_body_influence < 1.0
    }

    /// The figure in one frame, or `None` before the first tick. `clip` is from [`Rig::read_pose`].
    pub fn pose(&mut self, timing: Timing, clip: Option<&Pose>) -> Option<Pose> {
        let ([mut before, now], rig) = (self.shown?, &self.rig);
        if !timing.interpolates_bases {
            let carried = self.take.as_ref()?.motion.carried;
            before.stance.carry(carried);
            before.backdrop.feet += carried;
        }
        let fraction = timing.fraction.clamp(0.0, 1.0);
        let stance = before.stance.lerp(&now.stance, fraction);
        let mut pose = Pose::of(rig, &stance);
        let Some(clip) = clip else { return Some(pose) };

        self.clip_ankles = clip.ankles(rig);
        let backdrop = before.backdrop.lerp(&now.backdrop, fraction);
        let weight = ramp(before.clip.lerp(now.clip, fraction), 0.0, 1.0);
        if weight > 0.0 {
            pose.blend(&backdrop.correct(rig, clip, &stance), weight);
        }
        let yielded = (1.0 - self.style.upper_body_influence).clamp(0.0, 1.0) * (1.0 - weight);
        // Hands that bear weight take the upper body back.
        let is_free = (1.0 - backdrop.led) * (1.0 - stance.limbs[0].hold.max(stance.limbs[1].hold));
        let facing: Quat = backdrop.facing;
        pose.blend_upper_body(rig, clip, facing, yielded * is_free);
        Some(pose)
    }
}
