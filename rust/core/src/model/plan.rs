use glam::{Affine3A, Vec3};

use crate::model::pace::Pace;
use crate::{BodyId, Hit, Route, Tuning};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Ends on top, with room to stand.
    Mantle,
    /// Ends beyond the obstacle.
    Vault,
    /// Ends where only a crouch fits.
    Crawl,
    /// This and the rest are not played as plans. A veto is asked about them.
    WallRun,
    WallJump,
    WallKick,
    Surface,
    Leap,
}

impl Kind {
    /// The name that scripts see.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mantle => "mantle",
            Self::Vault => "vault",
            Self::Crawl => "crawl",
            Self::WallRun => "wall_run",
            Self::WallJump => "wall_jump",
            Self::WallKick => "wall_kick",
            Self::Surface => "surface",
            Self::Leap => "leap",
        }
    }
}

/// Selects a move's timing and animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeightClass {
    /// Up to the hips.
    Step,
    /// Up to the eyes.
    Box,
    /// Overhead.
    Wall,
}

impl HeightClass {
    /// Hip and eye level, as fractions of the standing height.
    const HIPS: f32 = 0.5;
    const EYES: f32 = 8.0 / 9.0;

    pub(crate) fn of(height: f32, standing_height: f32) -> Self {
        match height / standing_height {
            share if share <= Self::HIPS => Self::Step,
            share if share <= Self::EYES => Self::Box,
            _ => Self::Wall,
        }
    }

    /// The name that scripts see.
    pub fn name(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::Box => "box",
            Self::Wall => "wall",
        }
    }
}

/// A move that has been measured and swept, in world space as it was at the time.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub kind: Kind,
    pub height_class: HeightClass,
    /// Of the top, above the feet.
    pub height: f32,
    /// Whether it starts in the air.
    pub caught: bool,
    /// The downward speed that a catch stops, in m/s and relative to the ledge.
    pub impact_speed: f32,
    pub edge: Vec3,
    /// Where a crossed top ends.
    pub far_edge: Option<Vec3>,
    /// Horizontal, pointing out of the wall.
    pub wall_normal: Vec3,
    pub route: Route,
    /// Whether the body goes crouched: it is already, or the route is too tight to stand on.
    pub crouched: bool,
    /// Left and right. Each has +Y out of the top and -Z over the edge.
    pub hands: [Affine3A; 2],
    /// What is climbed. The route rides on it.
    pub base: BodyId,
    /// The velocity with which control returns.
    pub exit_velocity: Vec3,
    /// Where the hands are as it starts, if they hold on.
    pub(crate) held: Option<[Affine3A; 2]>,
    pub(crate) base_pose: Affine3A,
    pub(crate) pace: Pace,
}

impl Plan {
    /// For a veto: the body at `feet` is about to use the wall at `hit`.
    pub(crate) fn on_wall(kind: Kind, tuning: &Tuning, feet: Vec3, hit: Hit) -> Self {
        let height = tuning.up.of(hit.point - feet);
        Self {
            kind,
            height_class: HeightClass::of(height, tuning.standing_height),
            height,
            caught: true,
            impact_speed: 0.0,
            edge: hit.point,
            far_edge: None,
            wall_normal: tuning.up.heading(hit.normal).unwrap_or_default(),
            route: Route::starting_at(feet),
            crouched: false,
            hands: [Affine3A::from_translation(hit.point); 2],
            base: hit.body,
            exit_velocity: Vec3::ZERO,
            held: None,
            base_pose: Affine3A::IDENTITY,
            pace: Pace::default(),
        }
    }

    /// Starts with the hands on `held`. One that is within `slack` metres of its place stays there.
    pub(crate) fn starting_on(mut self, held: [Affine3A; 2], slack: f32) -> Self {
        for (top, held) in self.hands.iter_mut().zip(held) {
            if top.translation.distance(held.translation) < slack {
                *top = held;
            }
        }
        Self { held: Some(held), ..self }
    }

    /// Where the feet end.
    pub fn landing(&self) -> Vec3 {
        self.route.end()
    }

    pub fn duration(&self) -> f32 {
        self.pace.duration()
    }
}
