//! What a pilot knows of its body.

use glam::Vec3;
use traversal_core::{Facing, Phase, Report, Support, Tuning, WayKind};

#[derive(Clone, Copy)]
pub struct Sense<'a> {
    pub tuning: &'a Tuning,
    pub report: &'a Report,
    pub feet: Vec3,
    pub velocity: Vec3,
}

impl Sense<'_> {
    /// Whether it is on a floor or afloat, and free to go.
    pub fn is_settled(&self) -> bool {
        let is_free = self.report.rail.is_none() && self.report.custom.is_none();
        is_free && matches!(self.report.traits.support, Support::Floor | Support::Water)
    }

    /// Whether its hands hold something that does not take it anywhere by itself.
    pub(crate) fn is_holding(&self) -> bool {
        self.report.traits.support == Support::Hold && self.report.traits.facing != Facing::Travel
    }

    /// Whether it is off the floors on something that it can go along or jump off: a hold, a beam,
    /// or a wall that it runs on.
    pub fn is_perched(&self) -> bool {
        let traits = self.report.traits;
        let runs_on_wall = traits.support == Support::Air
            && traits.facing == Facing::Travel
            && self.report.wall_normal != Vec3::ZERO;
        self.report.custom.is_none()
            && (traits.support == Support::Hold || self.report.rail.is_some() || runs_on_wall)
    }

    /// The same, and not on its way from one hold to the next.
    pub fn is_steady(&self) -> bool {
        self.is_perched()
            && !matches!(self.report.phase, Some(Phase::Reach | Phase::Lower | Phase::Leap))
    }

    /// Whether it hangs from something that it has to pump to get anywhere.
    pub(crate) fn is_swinging(&self) -> bool {
        self.is_holding() && !self.report.traits.climbs
    }

    pub(crate) fn is_afloat(&self) -> bool {
        self.report.traits.support == Support::Water
    }

    /// Whether only gravity acts on it.
    pub(crate) fn is_flying(&self) -> bool {
        self.report.traits.support == Support::Air && self.report.traits.way == WayKind::Drop
    }

    /// From the feet to `point`. A swimmer comes up by itself, so its depth does not count.
    pub(crate) fn gap_to(&self, point: Vec3) -> Vec3 {
        let way = point - self.feet;
        let depth = self.tuning.up.of(way);
        let is_sunk = self.is_afloat() && depth > 0.0;
        if is_sunk { self.tuning.up.flat(way) } else { way }
    }

    pub(crate) fn toward(&self, point: Vec3) -> Vec3 {
        self.tuning.up.flat(point - self.feet)
    }
}

/// Whether a body goes too fast to stop within a step or two.
pub(crate) fn is_hurtling(tuning: &Tuning, velocity: Vec3) -> bool {
    let top_speed = tuning.sprint_speed.max(tuning.walk_speed) * tuning.speed_scale.max(1.0);
    tuning.up.flat(velocity).length() > 1.2 * top_speed
}
