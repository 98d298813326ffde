//! What a move on a wall or a rail shows of itself, and how its limbs take turns.

use glam::{Affine3A, Mat3, Vec3};

use super::Body;
use crate::level::probe::Probe;
use crate::math::spring::smoothstep;
use crate::model::record::{self, Finder, LimbRecord, Namer, Saved};
use crate::{Event, LimbTarget, Phase, Report, Up};

/// By the numbers that they are saved as.
const PHASES: [Phase; 13] = [
    Phase::Hold,
    Phase::Reach,
    Phase::Lower,
    Phase::Climb,
    Phase::Slide,
    Phase::Swing,
    Phase::Shimmy,
    Phase::Leap,
    Phase::Left,
    Phase::Right,
    Phase::Rise,
    Phase::Idle,
    Phase::Walk,
];

/// Seconds in which the limbs come onto something new.
const FADE_TIME: f32 = 0.15;

/// The share of a stride at which each limb changes place: left hand, right hand, left foot, right foot.
const CHANGES: [f32; 4] = [0.125, 0.625, 0.875, 0.375];

/// The share of a stride in which a limb lets go before its change, and takes hold after it.
const FADE: f32 = 0.125;

/// A limb that is this many strides from its place at rest makes them all take their turns sooner.
const STRETCHED: f32 = 0.65;
const HURRY: f32 = 3.0;

/// Strides a second at which a body that has stopped finishes its step.
const SETTLING: f32 = 2.5;

/// How far a running foot goes back under the body while it bears weight, in radii.
const STANCE_RADII: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Posture {
    pub phase: Phase,
    pub progress: f32,
    /// The hands and then the feet, each left and right.
    pub limbs: [LimbTarget; 4],
    /// Level, out of the wall, or zero.
    pub outward: Vec3,
    pub impact_speed: f32,
    /// From 0 to 1 as the limbs come on.
    presence: f32,
    /// The share of a stride.
    cycle: f32,
}

/// How the limbs follow the body in one tick.
pub(crate) struct Steps {
    /// Where each would be at rest. One with `None` is free.
    pub homes: [Option<Vec3>; 4],
    pub motion: Vec3,
    /// Metres in which each limb moves once.
    pub stride: f32,
}

/// Upright, with +Z along the level `outward`.
pub(crate) fn facing(up: Up, outward: Vec3, point: Vec3) -> Affine3A {
    let basis = Mat3::from_cols(up.right_of(-outward), up.vector(), outward);
    Affine3A::from_mat3_translation(basis, point)
}

impl Posture {
    pub fn new(body: &Body, phase: Phase, outward: Vec3) -> Self {
        Self {
            phase,
            progress: 0.0,
            limbs: Default::default(),
            outward,
            impact_speed: (-body.tuning.up.of(body.velocity())).max(0.0),
            presence: 0.0,
            cycle: 0.0,
        }
    }

    pub fn report(&self, report: &mut Report) {
        let weight = smoothstep(self.presence);
        let limbs = self.limbs.map(|limb| LimbTarget { weight: limb.weight * weight, ..limb });
        (report.hands, report.feet) = ([limbs[0], limbs[1]], [limbs[2], limbs[3]]);
        (report.phase, report.progress) = (Some(self.phase), Some(self.progress));
        (report.wall_normal, report.impact_speed) = (self.outward, self.impact_speed);
    }

    /// Starts a tick in which what the limbs are on has made this `motion`.
    pub fn carry(&mut self, motion: Affine3A, delta: f32) {
        self.presence = (self.presence + delta / FADE_TIME).min(1.0);
        if motion != Affine3A::IDENTITY {
            self.limbs.iter_mut().for_each(|limb| limb.pose = motion * limb.pose);
        }
    }

    /// The hands, for a climb that goes on from them.
    pub fn held(&self) -> [Affine3A; 2] {
        [self.limbs[0].pose, self.limbs[1].pose]
    }

    pub fn cycle(&self) -> f32 {
        self.cycle
    }

    /// Moves one limb at a time. `plant` gives the real place near a guess, if there is one.
    pub fn step(
        &mut self,
        body: &mut Body,
        Steps { homes, motion, stride }: Steps,
        delta: f32,
        mut plant: impl FnMut(&mut Probe, Vec3) -> Option<Affine3A>,
    ) {
        let offsets = std::array::from_fn::<_, 4, _>(|limb| {
            let home = homes[limb].filter(|_| self.limbs[limb].weight > 0.0)?;
            Some(home.distance(self.limbs[limb].pose.translation.into()) / stride)
        });
        let stretch = offsets.into_iter().flatten().fold(0.0, f32::max);
        let is_moving = motion.length() > SETTLING * stride * delta / 10.0;
        let share = match is_moving {
            true => motion.length() / stride * if stretch > STRETCHED { HURRY } else { 1.0 },
            // All four hold at each quarter of a stride.
            false => (SETTLING * delta).min((-self.cycle).rem_euclid(0.25)),
        };
        let lead = if is_moving { motion.normalize() * stride / 2.0 } else { Vec3::ZERO };
        let (before, is_first) = (self.cycle, self.presence <= delta / FADE_TIME);
        self.cycle = (before + share.min(1.0)) % 1.0;
        for (index, limb) in self.limbs.iter_mut().enumerate() {
            let Some(home) = homes[index] else {
                limb.weight = (limb.weight - delta / FADE_TIME).max(0.0);
                continue;
            };
            let is_due = (CHANGES[index] - before).rem_euclid(1.0) < share;
            let mut is_planted = limb.weight > 0.0;
            if is_due || is_first {
                let guesses = [home + if is_due { lead } else { Vec3::ZERO }, home];
                let pose = guesses.into_iter().find_map(|guess| plant(&mut body.probe(), guess));
                (limb.pose, is_planted) = (pose.unwrap_or(limb.pose), pose.is_some());
                let side = index as u8 % 2;
                let event =
                    if index < 2 { Event::HandPlanted(side) } else { Event::Footstep(side) };
                body.events.extend((is_due && is_planted).then_some(event));
            }
            let from_change = ((self.cycle - CHANGES[index] + 0.5).rem_euclid(1.0) - 0.5).abs();
            // Never quite zero, which is a limb that has found nothing.
            let weight = smoothstep(from_change / FADE).max(f32::EPSILON);
            limb.weight = if is_planted { weight } else { 0.0 };
        }
    }

    /// Plants the feet of a run at `velocity` in time with its stride. `under` is on the surface
    /// between them, and `spread` leads from there to the right foot.
    pub fn run(&mut self, body: &Body, under: Affine3A, spread: Vec3, velocity: Vec3) {
        let (way, speed) = velocity.normalize_and_length();
        let step = speed / body.cadence(speed).max(f32::EPSILON);
        let half_stance = (STANCE_RADII * body.tuning.radius).min(step) / 2.0;
        for (foot, side) in [(0, -1.0), (1, 1.0)] {
            let since_landing = (body.memory.stride - foot as f32 + 0.5).rem_euclid(2.0) - 0.5;
            let ahead =
                (half_stance - since_landing * step).clamp(-2.0 * half_stance, 2.0 * half_stance);
            let weight =
                if half_stance > 0.0 { smoothstep(2.0 - ahead.abs() / half_stance) } else { 1.0 };
            let pose = Affine3A::from_translation(way * ahead + spread * side) * under;
            self.limbs[2 + foot] = LimbTarget { pose, weight };
        }
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct PostureRecord {
    #[prost(uint32, tag = "1")]
    phase: u32,
    #[prost(float, tag = "2")]
    progress: f32,
    #[prost(message, repeated, tag = "3")]
    hands: Vec<LimbRecord>,
    #[prost(message, repeated, tag = "4")]
    feet: Vec<LimbRecord>,
    #[prost(float, repeated, tag = "5")]
    outward: Vec<f32>,
    #[prost(float, tag = "6")]
    impact_speed: f32,
    #[prost(float, tag = "7")]
    presence: f32,
    #[prost(float, tag = "8")]
    cycle: f32,
}

impl Saved for Posture {
    type Record = PostureRecord;

    fn save(&self, _: &mut Namer) -> PostureRecord {
        let [left_hand, right_hand, left_foot, right_foot] = self.limbs;
        PostureRecord {
            phase: record::number_of(self.phase, &PHASES),
            progress: self.progress,
            hands: record::of_limbs([left_hand, right_hand]),
            feet: record::of_limbs([left_foot, right_foot]),
            outward: record::of_vector(self.outward),
            impact_speed: self.impact_speed,
            presence: self.presence,
            cycle: self.cycle,
        }
    }

    fn load(saved: PostureRecord, _: &mut Finder) -> Option<Self> {
        let (hands, feet) = (record::limbs(&saved.hands)?, record::limbs(&saved.feet)?);
        Some(Self {
            phase: *PHASES.get(saved.phase as usize)?,
            progress: record::share(saved.progress)?,
            limbs: [hands[0], hands[1], feet[0], feet[1]],
            outward: record::unit_or_zero(&saved.outward)?,
            impact_speed: record::speed(saved.impact_speed)?,
            presence: record::share(saved.presence)?,
            cycle: record::share(saved.cycle)?,
        })
    }
}
