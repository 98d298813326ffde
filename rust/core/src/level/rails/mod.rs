//! Everything that is a line: ladders, poles, ziplines, bars, ropes, beams and drawn ledges.

mod advice;
mod index;
mod line;
mod look;
mod volume;

use std::sync::Arc;

pub use advice::{Fault, Stop};
use glam::{Affine3A, Vec3};
pub use index::Rails;
pub use line::{Line, MAX_LENGTH, MAX_POINTS};
pub use volume::Volume;

use crate::level::probe::Probe;
pub use crate::model::things::RailId;
use crate::{Tuning, Up};

/// A zipline that falls by less than this share of its length is level.
const LEVEL: f32 = 0.01;

/// Metres to each side over which a rail's direction is read, which rounds its corners.
const SMOOTHING: f32 = 0.3;

/// Metres between the rungs of a ladder that does not say.
pub const RUNG_SPACING: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RailKind {
    Ladder,
    Pole,
    Ledge,
    Zipline,
    Bar,
    Rope,
    Beam,
}

impl RailKind {
    pub const ALL: [Self; 7] =
        [Self::Ladder, Self::Pole, Self::Ledge, Self::Zipline, Self::Bar, Self::Rope, Self::Beam];

    /// The name that scripts see.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ladder => "ladder",
            Self::Pole => "pole",
            Self::Ledge => "ledge",
            Self::Zipline => "zipline",
            Self::Bar => "bar",
            Self::Rope => "rope",
            Self::Beam => "beam",
        }
    }

    pub(crate) fn is_upright(self) -> bool {
        matches!(self, Self::Ladder | Self::Pole)
    }
}

/// A place on a rail is its distance, in metres from the start.
#[derive(Clone, Debug, PartialEq)]
pub struct Rail {
    pub kind: RailKind,
    /// It only turns and moves. On a wall, its +Z points out.
    pub pose: Affine3A,
    pub enabled: bool,
    /// In metres.
    pub rung_spacing: f32,
    /// In the space of `pose`.
    line: Arc<Line>,
    /// Whether distances count from the line's end.
    reversed: bool,
}

impl Rail {
    pub fn new(kind: RailKind, pose: Affine3A, line: Arc<Line>) -> Self {
        Self { kind, pose, enabled: true, rung_spacing: RUNG_SPACING, line, reversed: false }
    }

    pub fn length(&self) -> f32 {
        self.line.length()
    }

    /// The place for a hand that is nearest to `point`, if hands can take this rail.
    pub fn hold_near(&self, point: Vec3) -> Option<Vec3> {
        (self.enabled && self.kind != RailKind::Beam).then(|| self.point_at(self.nearest(point)))
    }

    /// The corners of the line, in world space.
    pub fn points(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.line.points().iter().map(|point| self.pose.transform_point3(*point))
    }

    /// From the bottom up.
    pub fn rungs(&self, up: Up) -> impl Iterator<Item = Vec3> {
        let rail = self.clone().upward(up);
        (0..=rail.last_rung() as usize)
            .map(move |rung| rail.point_at(rung as f32 * rail.rung_spacing))
    }

    /// The number of the highest rung. One that was typed to be at the very end counts.
    pub(crate) fn last_rung(&self) -> f32 {
        (self.length() / self.rung_spacing + 0.01).floor()
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.line.is_closed()
    }

    pub(crate) fn reversed_if(self, reversed: bool) -> Self {
        Self { reversed, ..self }
    }

    /// With distances that count from its lower end.
    pub fn upward(self, up: Up) -> Self {
        let falls = up.of(self.span()) < 0.0;
        let reversed = self.reversed != falls;
        self.reversed_if(reversed)
    }

    /// From its start to its end.
    pub(crate) fn span(&self) -> Vec3 {
        self.point_at(self.length()) - self.point_at(0.0)
    }

    /// Past an end it goes straight on, or round again if it is closed.
    pub fn point_at(&self, distance: f32) -> Vec3 {
        self.pose.transform_point3(self.line.point_at(self.on_line(distance)))
    }

    /// The unit direction in which the distance grows.
    pub(crate) fn direction_at(&self, distance: f32) -> Vec3 {
        (self.point_at(distance + SMOOTHING) - self.point_at(distance - SMOOTHING))
            .normalize_or_zero()
    }

    pub(crate) fn nearest(&self, point: Vec3) -> f32 {
        self.on_line(self.line.nearest(self.pose.inverse().transform_point3(point)))
    }

    /// [`Rail::nearest`], which goes on past the ends.
    pub(crate) fn abreast_of(&self, point: Vec3) -> f32 {
        let distance = self.nearest(point);
        let is_at_end = !self.is_closed() && (distance <= 0.0 || distance >= self.length());
        let beyond = (point - self.point_at(distance)).dot(self.direction_at(distance));
        distance + if is_at_end { beyond } else { 0.0 }
    }

    /// Level, out of the wall that a ledge is drawn on. Its start says which side that is.
    pub fn outward_at(&self, distance: f32, up: Up) -> Option<Vec3> {
        let side = |distance| up.heading(self.direction_at(distance)).map(|way| up.right_of(way));
        Some(side(distance)? * side(0.0)?.dot(self.pose.z_axis.into()).signum())
    }

    /// Whether a zipline that is caught at `distance` is ridden toward its start: downhill, or along
    /// `heading` if it is level. `None` at its lower end, where there is nothing left to ride.
    pub(crate) fn rides_reversed(
        &self,
        tuning: &Tuning,
        distance: f32,
        heading: Vec3,
    ) -> Option<bool> {
        let rise = tuning.up.of(self.span());
        let is_level = rise.abs() < LEVEL * self.length();
        let first =
            if is_level { heading.dot(self.direction_at(distance)) < 0.0 } else { rise > 0.0 };
        let has_room = |reversed: &bool| {
            (if *reversed { distance } else { self.length() - distance }) > 2.0 * tuning.rail_reach
        };
        [first].into_iter().chain(is_level.then_some(!first)).find(has_room)
    }

    /// Whether a body under a bar at `distance` would have its feet on a floor.
    pub(crate) fn is_too_low(&self, probe: &mut Probe, distance: f32) -> bool {
        let (tuning, point) = (probe.tuning, self.point_at(distance));
        let under = point - probe.up.by(tuning.chest_height());
        self.kind == RailKind::Bar
            && probe.floor(under, 0.0, tuning.hang_depth() - tuning.chest_height()).is_some()
    }

    fn on_line(&self, distance: f32) -> f32 {
        if self.reversed { self.length() - distance } else { distance }
    }
}
