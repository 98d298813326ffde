//! Where a body goes on a rail, and what is wrong with the rail, for an editor to show.

use glam::Vec3;

use super::{Rail, RailKind};
use crate::Tuning;

/// Metres between the stops along a rail, and the most that there are.
const STOP_SPACING: f32 = 0.5;
const MAX_STOPS: f32 = 200.0;

/// The shortest rail that is of any use, in body radii.
const MIN_RADII: f32 = 1.5;

/// A rail that rises by more than this sine (45 degrees) is upright, and otherwise level.
const UPRIGHT: f32 = std::f32::consts::FRAC_1_SQRT_2;

/// One place of a body on a rail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub on_rail: Vec3,
    pub feet: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// With the least length, in metres.
    TooShort(f32),
    /// A ladder, pole or rope lies flat, or a rope rises from its first point.
    NotUpright,
    /// A ledge, bar or beam stands on end.
    NotLevel,
    /// The body does not fit at this point of the rail.
    Blocked(Vec3),
    /// A beam has nothing under this point.
    NoFloor(Vec3),
}

impl Rail {
    /// From one end of what a body can use to the other.
    pub fn stops(&self, tuning: &Tuning) -> Vec<Stop> {
        let (up, gap) = (tuning.up, tuning.hang_gap());
        let rail = if self.kind.is_upright() { self.clone().upward(up) } else { self.clone() };
        let (first, last) = match self.kind {
            RailKind::Ladder | RailKind::Pole => (0.0, rail.length() - tuning.chest_height()),
            RailKind::Rope => (tuning.radius, rail.length()),
            _ => (tuning.radius, rail.length() - tuning.radius),
        };
        let (first, last) = (first.min(rail.length() / 2.0), last.max(rail.length() / 2.0));
        let legs = ((last - first) / STOP_SPACING).ceil().clamp(1.0, MAX_STOPS);
        let stop = |leg: usize| {
            let distance = first + (last - first) * leg as f32 / legs;
            let hanging = up.by(-tuning.hang_depth());
            let offset = match self.kind {
                RailKind::Ladder | RailKind::Pole => {
                    up.heading(rail.pose.z_axis.into()).unwrap_or_default() * gap
                }
                RailKind::Ledge => {
                    hanging + rail.outward_at(distance, up).unwrap_or_default() * gap
                }
                RailKind::Zipline | RailKind::Bar | RailKind::Rope => hanging,
                RailKind::Beam => Vec3::ZERO,
            };
            Stop { on_rail: rail.point_at(distance), feet: rail.point_at(distance) + offset }
        };
        (0..=legs as usize).map(stop).collect()
    }

    /// The first thing that is wrong. `is_solid` says whether a ball of a radius, at a centre, is in
    /// the level.
    pub fn fault(
        &self,
        tuning: &Tuning,
        mut is_solid: impl FnMut(Vec3, f32) -> bool,
    ) -> Option<Fault> {
        let (up, least) = (tuning.up, MIN_RADII * tuning.radius);
        let rise = up.of(self.span()) / self.length();
        match self.kind {
            _ if self.length() < least => return Some(Fault::TooShort(least)),
            RailKind::Ladder | RailKind::Pole if rise.abs() < UPRIGHT => {
                return Some(Fault::NotUpright);
            }
            RailKind::Rope if rise > -UPRIGHT => return Some(Fault::NotUpright),
            RailKind::Ledge | RailKind::Bar | RailKind::Beam if rise.abs() > UPRIGHT => {
                return Some(Fault::NotLevel);
            }
            _ => {}
        }
        // The body gives way a little, and its legs may trail on a floor.
        let ball = tuning.radius * 0.6;
        let heights = [tuning.chest_height(), tuning.standing_height - tuning.radius];
        self.stops(tuning).into_iter().find_map(|Stop { on_rail, feet }| {
            if heights.into_iter().any(|height| is_solid(feet + up.by(height), ball)) {
                Some(Fault::Blocked(on_rail))
            } else {
                let floats = self.kind == RailKind::Beam && !is_solid(on_rail, tuning.min_tread());
                floats.then_some(Fault::NoFloor(on_rail))
            }
        })
    }
}
