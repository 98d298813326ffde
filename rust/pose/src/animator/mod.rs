//! From a cue on each tick to a pose on each frame. This file has the ticks.

mod frames;

pub use frames::Timing;
use glam::Vec3;
use traversal_core::Technique;

use crate::aim::Grip;
use crate::build::Build;
use crate::clearance::{Clearance, Room};
use crate::clips::{Backdrop, Locks, Player};
use crate::cue::{Cue, Level, News, Style};
use crate::limb::Limb;
use crate::math::{closing, ramp};
use crate::motion::Motion;
use crate::rig::Rig;
use crate::rig::pose::Pose;
use crate::stance::Stance;
use crate::techniques::{Moment, Performer, choice};
use crate::transition::Transition;
use crate::{first_person, fit, speed_limit};

/// Seconds in which the figure goes over to the user's clip, an aim or a grip, or back.
const FADE_TIME: f32 = 0.2;

/// Seconds in which the aim goes nine tenths of the way to the look.
const AIM_TIME: f32 = 0.1;

/// A longer tick is taken as this many seconds.
const MAX_DELTA: f32 = 0.15;

/// What one tick shows.
#[derive(Clone, Debug)]
struct Shown {
    stance: Stance,
    backdrop: Backdrop,
    /// From 0 to 1, how much the user's clip counts.
    clip: f32,
    /// That clip, unless the user's own player has it.
    played: Option<Pose>,
    look: Vec3,
    /// From 0 to 1, how much the aim counts, and each hand's grip.
    aim: f32,
    grips: [f32; 2],
}

/// All that a teleport forgets.
struct Take {
    motion: Motion,
    performer: Performer,
    transition: Option<Transition>,
    /// The last stance, before it gave way to the level.
    last: Option<Stance>,
    earlier: Option<Stance>,
    clearance: Clearance,
    player: Player,
    locks: Locks,
}

pub struct Animator {
    rig: Rig,
    take: Option<Take>,
    /// Of the take before, if the next one is to face as that did.
    last_motion: Option<Motion>,
    /// The last tick but one, and the last.
    shown: Option<[Shown; 2]>,
    style: Style,
    /// In seconds: the time of the last tick, its length, and the time of the last frame.
    clock: f64,
    delta: f32,
    drawn_at: f64,
    /// Where the user's clip last had the ankles, in the figure's own space.
    clip_ankles: [Vec3; 2],
    /// The last that each hand had, which it fades from.
    grips: [Option<Grip>; 2],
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
            delta: 0.0,
            drawn_at: 0.0,
            clip_ankles,
            grips: [None; 2],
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

    /// Follows the character by `delta` seconds. Says which feet have come down, unless a clip has them.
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
            shown[0] = shown[1].clone();
            return [false; 2];
        }
        let before = self.shown.take().map(|[_, last]| last);
        self.delta = delta;
        let delta = if before.is_some() { delta } else { 0.0 };
        let (now, steps) = self.advance(cue, level, before.as_ref(), delta);
        if now.stance.is_finite() {
            self.shown = Some([before.unwrap_or_else(|| now.clone()), now]);
        } else {
            (self.take, self.shown) = (None, None);
        }
        steps
    }

    fn advance(
        &mut self,
        cue: &Cue,
        level: &mut dyn Level,
        before: Option<&Shown>,
        delta: f32,
    ) -> (Shown, [bool; 2]) {
        let (build, style) = (&self.rig.build, &self.style);
        let take = self.take.get_or_insert_with(|| Take {
            motion: Motion::new(cue, self.last_motion.take()),
            performer: Performer::default(),
            transition: None,
            last: None,
            earlier: None,
            clearance: Clearance::default(),
            player: Player::default(),
            locks: Locks::default(),
        });
        let Take { motion, performer, transition, last, earlier, clearance, player, locks } = take;
        if delta > 0.0 {
            motion.follow(cue, level, delta);
        }
        let technique = choice::choose(cue, style);
        let (way, turn_time) = choice::way_to_face(technique, cue, style, motion.velocity);
        let way = if technique == Technique::Down { performer.heading() } else { way };
        let is_walking =
            choice::is_on_foot(technique) && !style.first_person && cue.clip_heading.is_none();
        motion.turn(cue, way, turn_time, is_walking, delta);
        let moment = Moment::new(build, cue, style, motion, self.clock, delta);
        if let Some(last) = last {
            last.carry(motion.carried);
        }

        let has_changed =
            performer.take_up(technique, &moment, [last.as_ref(), earlier.as_ref()], level);
        let mut stance = performer.perform(&moment, level);
        let is_under_camera = style.first_person && technique != Technique::Boulder;
        if is_under_camera {
            first_person::keep_under_camera(&mut stance, &moment);
        }
        // A ragdoll starts from the last stance by itself.
        transition.take_if(|_| technique == Technique::Down);
        if let Some(mut from) = last.filter(|_| has_changed && technique != Technique::Down) {
            from.shift(motion.moved);
            *transition = Some(Transition::new(from, stance, choice::blend_time(technique)));
        }
        transition.take_if(|transition| !transition.apply(&mut stance, delta));
        if is_under_camera {
            first_person::slip_shoulders(&mut stance, build);
        } else {
            let roots = std::array::from_fn(|limb| Limb::ends_of(&stance, build, limb)[0]);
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
            let ([_, end], goal) = (Limb::ends_of(&stance, build, limb), &mut stance.limbs[limb]);
            goal.hold *= ramp(end.distance(goal.at), 0.15, 0.03);
            goal.at = end;
        }
        let is_hidden = choice::is_on_foot(technique) && before.is_some_and(|it| it.clip >= 1.0);
        if let Some(last) = last.as_ref().filter(|_| !is_hidden) {
            speed_limit::restrain(&mut stance, last, build, speed_limit::BRISK * delta);
        }
        // Letting go of the room that it has made, and taking it again, would make it twitch.
        clearance.is_kept = technique == Technique::Down
            && last
                .is_some_and(|it| it.head_place(build).abs_diff_eq(stance.head_place(build), 1e-4));
        *earlier = last.replace(stance);

        let played = player.play(&self.rig, &moment, technique);
        let fade = |of: fn(&Shown) -> f32, is_on: bool| {
            let (wanted, step) = (f32::from(is_on), delta / FADE_TIME);
            before.map_or(wanted, |before| wanted.clamp(of(before) - step, of(before) + step))
        };
        let clip = fade(|it| it.clip, style.plays_clip || played.is_some());
        // Under a clip on a floor, nothing of the stance shows.
        if clip < 1.0 || !choice::is_on_foot(technique) {
            let room = &mut Room::new(level, cue, motion.feet);
            give_way(&mut stance, before.map(|it| &it.stance), build, (clearance, room), delta);
        }
        locks.ride(&moment);
        let is_on_floor = clip > 0.0 && choice::is_on_foot(technique);
        let (is_led, earlier) = (choice::is_led_by_hands(technique), before.map(|it| it.backdrop));
        let mut backdrop =
            Backdrop::new(&moment, earlier, is_led, is_on_floor.then_some(self.clip_ankles), level);
        backdrop.stride = played.as_ref().map_or(1.0, |(_, stride)| *stride);
        let fading = || before?.played.clone().filter(|_| clip > 0.0 && !style.plays_clip);
        let is_free = choice::has_free_hands(technique) && cue.clip_heading.is_none();
        let shown = Shown {
            stance,
            backdrop,
            clip,
            played: played.map(|(pose, _)| pose).or_else(fading),
            look: before.map_or(cue.look, |it| {
                it.look.lerp(cue.look, closing(AIM_TIME, delta)).normalize_or(cue.look)
            }),
            aim: fade(|it| it.aim, style.aims && is_free && !style.first_person),
            grips: [
                fade(|it| it.grips[0], style.grips[0] && is_free),
                fade(|it| it.grips[1], style.grips[1] && is_free),
            ],
        };
        (shown, if clip > 0.5 && is_on_floor { [false; 2] } else { performer.steps() })
    }
}

/// Takes a stance out of the level, at a speed that a person has.
fn give_way(
    stance: &mut Stance,
    before: Option<&Stance>,
    build: &Build,
    (clearance, room): (&mut Clearance, &mut Room),
    delta: f32,
) {
    let was_slight = clearance.is_slight();
    clearance.apply(stance, build, room, delta);
    // A stance that the level leaves alone has been slowed already.
    let Some(before) = before.filter(|_| !(was_slight && clearance.is_slight())) else { return };
    // A limb that is held back halfway round a corner has to get out of that too.
    let held = speed_limit::restrain(stance, before, build, speed_limit::BRISK * delta);
    for limb in (0..4).filter(|limb| held[*limb]) {
        clearance.free_limb(stance, build, room, limb);
    }
    if held.contains(&true) {
        speed_limit::restrain(stance, before, build, speed_limit::UTMOST * delta);
    }
}
