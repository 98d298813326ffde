//! Figures that follow from the settings.

use glam::Vec3;

use super::Tuning;
use crate::math::capsule::Hull;

/// Metres from the top of the capsule down to the eyes.
const EYE_DEPTH: f32 = 0.15;

/// Radians by which a floor may pass `floor_max_angle`, so that 45 degrees is within 45 degrees.
const ANGLE_TOLERANCE: f32 = 0.01;

impl Tuning {
    pub fn height(&self, crouching: bool) -> f32 {
        if crouching { self.crouch_height } else { self.standing_height }
    }

    /// Of a body that lies down. It is a sphere, and no larger than a crouched capsule is wide.
    pub fn prone_hull(&self) -> Hull {
        Hull::on_feet(self.radius, self.prone_height.min(2.0 * self.radius))
    }

    /// Above the feet.
    pub fn eye_height(&self, crouching: bool) -> f32 {
        self.height(crouching) - self.eye_depth()
    }

    /// From the top of the capsule down to the eyes.
    pub(crate) fn eye_depth(&self) -> f32 {
        EYE_DEPTH.min(self.radius)
    }

    /// Of water, in which a body begins to swim.
    pub fn wading_depth(&self) -> f32 {
        0.7 * self.standing_height
    }

    /// Of the feet of a body that floats at rest.
    pub fn floating_depth(&self) -> f32 {
        0.75 * self.standing_height
    }

    /// In m/s², from the jump's height and time, and before `gravity_scale`.
    pub fn gravity(&self) -> f32 {
        2.0 * self.jump_height / self.jump_time_to_apex.powi(2)
    }

    /// The upward speed that peaks at `jump_height`.
    pub(crate) fn take_off_speed(&self) -> f32 {
        2.0 * self.jump_height / self.jump_time_to_apex
    }

    /// How far a whole jump rises at a scale of gravity, as far as that adds to a climb.
    pub fn jump_rise(&self, gravity_scale: f32) -> f32 {
        (self.jump_height / gravity_scale.max(0.0)).min(self.max_height().max(self.jump_height))
    }

    pub fn fall_gravity(&self) -> f32 {
        2.0 * self.jump_height / self.jump_time_to_fall.powi(2)
    }

    /// The most speed that is taken out of a dash or a pull into another move.
    pub(crate) fn momentum_limit(&self) -> f32 {
        self.air_max_speed.max(self.sprint_speed)
    }

    pub fn hull(&self, crouching: bool) -> Hull {
        Hull::on_feet(self.radius, self.height(crouching))
    }

    /// The room that a route keeps from the level: 2 cm for the default body.
    pub fn skin(&self) -> f32 {
        self.radius / 17.5
    }

    /// How far a route may shift to fit: enough to centre the body from the very side of a gap.
    pub(crate) fn max_nudge(&self) -> f32 {
        1.4 * self.radius
    }

    /// From the hands down to the feet in a hang: 1.9 m for the default body.
    pub fn hang_depth(&self) -> f32 {
        19.0 / 18.0 * self.standing_height
    }

    /// From a wall that is held to the body's axis.
    pub fn hang_gap(&self) -> f32 {
        self.radius + self.skin()
    }

    /// The lowest that the hands hold on, above the feet.
    pub(crate) fn chest_height(&self) -> f32 {
        0.6 * self.standing_height
    }

    /// A body has to be able to bring its axis this near to an edge to stand on it.
    pub(crate) fn max_overhang(&self) -> f32 {
        self.radius / 2.0
    }

    /// An edge with no floor this far below it is a sill, and no stair or slope.
    pub(crate) fn sill_depth(&self) -> f32 {
        self.walkable_rise().max(self.slope_rise(self.radius))
    }

    /// The highest rise that walking handles.
    pub fn walkable_rise(&self) -> f32 {
        if self.step_enabled { self.step_height } else { 0.0 }
    }

    /// The shallowest tread that counts as a stair: 14 cm for the default body.
    pub fn min_tread(&self) -> f32 {
        0.4 * self.radius
    }

    pub fn is_walkable(&self, normal: Vec3) -> bool {
        self.up.of(normal) >= (self.floor_max_angle + ANGLE_TOLERANCE).cos()
    }

    /// Whether the body skids down a surface with this `normal`.
    pub(crate) fn is_skidded(&self, normal: Vec3) -> bool {
        self.skid_enabled
            && !self.is_walkable(normal)
            && self.up.of(normal) >= self.skid_max_angle.cos()
    }

    /// Walkable by enough that a millimetre's roll on an edge does not make it too steep.
    pub(crate) fn is_firm(&self, normal: Vec3) -> bool {
        self.up.of(normal) >= (self.floor_max_angle - ANGLE_TOLERANCE).cos()
    }

    /// The most that a walkable floor rises over `distance`.
    pub fn slope_rise(&self, distance: f32) -> f32 {
        /// Radians. Steeper floors are measured as this, since the tangent has no limit.
        const STEEPEST: f32 = 1.1;
        distance * (self.floor_max_angle + ANGLE_TOLERANCE).min(STEEPEST).tan()
    }

    /// 0 at a walk or slower, and 1 at a sprint or faster.
    pub(crate) fn sprint_share(&self, speed: f32) -> f32 {
        let gain = self.sprint_speed - self.walk_speed;
        if gain > 0.0 { ((speed - self.walk_speed) / gain).clamp(0.0, 1.0) } else { 0.0 }
    }

    pub(crate) fn reach(&self, speed: f32) -> f32 {
        self.climb_reach
            + (self.climb_sprint_reach - self.climb_reach).max(0.0) * self.sprint_share(speed)
    }
}
