//! What the animator is told, and what it asks.

use glam::{Affine3A, Vec3};
use traversal_core::level::rails::RUNG_SPACING;
use traversal_core::{BodyId, Capsule, Hit, Report, Support, Tuning, World};

use crate::clip::Clips;

/// The character, after its tick.
#[derive(Clone, Copy)]
pub struct Cue<'a> {
    pub tuning: &'a Tuning,
    pub report: &'a Report,
    /// Where the capsule is drawn.
    pub feet: Vec3,
    /// The way that the body's node faces.
    pub heading: Vec3,
    pub look: Vec3,
    /// The engine's kind: relative to a floor that it is on, and otherwise in world space.
    pub velocity: Vec3,
    pub is_on_floor: bool,
    pub is_aiming: bool,
    /// Above the feet.
    pub eye_height: f32,
    pub news: News,
    /// Metres between the rungs of the ladder that is held.
    pub rung_spacing: f32,
    pub boulderer: Option<Boulderer>,
    pub clips: Clips<'a>,
    /// The way that the figure has to face for the state's clip.
    pub clip_heading: Option<Vec3>,
}

impl<'a> Cue<'a> {
    /// After one tick of a body that is at rest and faces `heading`.
    pub fn new(tuning: &'a Tuning, report: &'a Report, feet: Vec3, heading: Vec3) -> Self {
        Self {
            tuning,
            report,
            feet,
            heading,
            look: heading,
            velocity: Vec3::ZERO,
            is_on_floor: report.traits.support == Support::Floor,
            eye_height: tuning.eye_height(report.crouching),
            is_aiming: false,
            news: News::Ticked(1),
            rung_spacing: RUNG_SPACING,
            boulderer: None,
            clips: Clips::default(),
            clip_heading: None,
        }
    }

    /// Of the capsule.
    pub(crate) fn height(&self) -> f32 {
        self.capsule().height
    }

    pub(crate) fn capsule(&self) -> Capsule {
        let Self { tuning, report, .. } = self;
        if report.prone { tuning.prone_hull() } else { tuning.hull(report.crouching) }.capsule
    }
}

/// What has happened to the body since the last cue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    /// So many times, which may be none.
    Ticked(u32),
    /// It has been put somewhere else, with no way between.
    Jumped,
}

/// A climber that is simulated limb by limb.
#[derive(Clone, Copy, Debug)]
pub struct Boulderer {
    /// Its middle, with +Y toward the head and -Z toward the wall.
    pub torso: Affine3A,
    pub ends: [Vec3; 4],
    pub is_holding: [bool; 4],
    /// What it looks at.
    pub gaze: Vec3,
}

/// The user's choices. `TraversalAnimator3D` describes them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub strafe: bool,
    pub turn_time: f32,
    pub first_person: bool,
    /// Whether the chest and head are on the look, which the figure then faces.
    pub aims: bool,
    /// For each hand, whether it has a grip to hold.
    pub grips: [bool; 2],
    /// Whether the present state is shown by the user's clip.
    pub plays_clip: bool,
    pub upper_body_influence: f32,
}

impl Style {
    pub const DEFAULT: Self = Self {
        strafe: false,
        turn_time: 0.25,
        first_person: false,
        aims: false,
        grips: [false; 2],
        plays_clip: false,
        upper_body_influence: 1.0,
    };

    pub(crate) fn faces_the_look(&self) -> bool {
        self.strafe || self.first_person || self.aims
    }
}

/// The part of [`World`] that a pose needs.
pub trait Level {
    fn first_hit(&mut self, from: Vec3, to: Vec3) -> Option<Hit>;

    /// The deepest point that the sphere overlaps.
    fn touch(&mut self, centre: Vec3, radius: f32) -> Option<Hit>;

    /// A body's angular velocity.
    fn spin(&mut self, body: BodyId) -> Vec3;

    /// The place on each rail about there that is nearest to `centre`.
    fn holds_near(&mut self, centre: Vec3, radius: f32) -> Vec<Vec3>;
}

impl<W: World> Level for W {
    fn first_hit(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.ray(from, to)
    }

    fn touch(&mut self, centre: Vec3, radius: f32) -> Option<Hit> {
        self.contact(Capsule { radius, height: 2.0 * radius }, centre)
    }

    fn holds_near(&mut self, centre: Vec3, radius: f32) -> Vec<Vec3> {
        let rails = self.rails_near(centre, radius).into_iter();
        rails.filter_map(|id| self.rail(id)?.hold_near(centre)).collect()
    }

    fn spin(&mut self, body: BodyId) -> Vec3 {
        let linear = self.velocity_at(body, Vec3::ZERO);
        Vec3::AXES
            .map(|axis| axis.cross(self.velocity_at(body, axis) - linear))
            .iter()
            .sum::<Vec3>()
            / 2.0
    }
}
