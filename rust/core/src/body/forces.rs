//! What a game does to the body from outside: gravity, wind, mud and ice.

use glam::Vec3;

use super::{Body, Support};
use crate::Hit;
use crate::level::probe::SLACK;
use crate::tuning::settings;

settings! {
    group "Forces" {
        /// Scales the gravity of jumps, falls and slides. 0.5 doubles a jump, 0 floats, and less than 0 falls upward.
        gravity_scale: f32 = 1.0, limits(-100.0, 100.0), slider(0.0, 4.0, 0.01, or_greater, or_less);
        /// Whether an Area3D's gravity scales the body's own, by its share of the project's. Without [member up_follows_gravity] it acts along [member CharacterBody3D.up_direction], and an area that pulls upward reverses it.
        area_gravity_enabled: bool = false;
        /// With [member area_gravity_enabled], the node and [member CharacterBody3D.up_direction] turn against the gravity where the body is, as on a planet.
        up_follows_gravity: bool = false;
        /// The fastest that they turn, in radians per second.
        up_turn_speed: f32 = std::f32::consts::TAU, limits(0.01, 1000.0), slider(30.0, 1440.0, 1.0, radians_as_degrees);
        /// In kilograms. Above 0, the body weighs on a RigidBody3D that it stands on or hangs from, and heavy ones shove it.
        body_mass: f32 = 0.0, limits(0.0, 100_000.0), slider(0.0, 200.0, 0.1, or_greater, suffix = "kg");
        /// Scales the speeds of walking, sprinting, crouching, steering in the air and swimming. 0.4 is mud.
        speed_scale: f32 = 1.0, limits(0.0, 100.0), slider(0.0, 3.0, 0.01, or_greater);
        /// Scales how quickly the floor starts, turns and stops the body, in a slide too. 0.1 is ice.
        traction: f32 = 1.0, limits(0.0, 100.0), slider(0.0, 2.0, 0.01, or_greater);
        /// Whether the node, and so the view, turns with a floor that turns.
        turn_with_floor: bool = false;
        /// Wind or a current, in metres per second. It carries the body unless that climbs or hangs, and is no part of [member CharacterBody3D.velocity]. On a floor, only its level part counts.
        external_velocity: Vec3 = Vec3::ZERO, limits(0.0, 1000.0);
    }
}

/// The surfaces that one drift slides along. A corner has three.
const MAX_DEFLECTIONS: usize = 3;

/// An area's gravity counts up to this many times the level's.
const MAX_GRAVITY_SHARE: f32 = 100.0;

/// Twice the ticks that GodotPhysics3D takes to notice a body in a new area.
const GRAVITY_LAG_TICKS: u8 = 8;

impl Body<'_> {
    /// Whether the engine's gravity may still be that of the place that the body has come from.
    pub(super) fn awaits_gravity(&self) -> bool {
        self.memory.ticks_here < GRAVITY_LAG_TICKS
    }

    /// `gravity_scale`, times the share of an area if that counts.
    pub fn gravity_scale(&mut self) -> f32 {
        let is_fresh = self.awaits_gravity();
        let share = self.tuning.area_gravity_enabled.then(|| self.motor.gravity_share(is_fresh));
        let share = share.filter(|share| !share.is_nan()).unwrap_or(1.0);
        self.tuning.gravity_scale * share.clamp(-MAX_GRAVITY_SHARE, MAX_GRAVITY_SHARE)
    }

    /// The part of `external_velocity` that acts on the running move.
    pub(crate) fn drift_velocity(&self) -> Vec3 {
        match self.traits.support {
            _ if !self.traits.drifts => Vec3::ZERO,
            Support::Floor => self.tuning.up.flat(self.tuning.external_velocity),
            _ => self.tuning.external_velocity,
        }
    }

    /// Carries the body by `external_velocity`. It is a sweep of its own, before the move's, so that
    /// friction and walls act on the body's own velocity alone.
    pub(crate) fn drift(&mut self, delta: f32) {
        let motion = self.drift_velocity() * delta;
        if motion != Vec3::ZERO {
            self.sweep_by(motion);
        }
    }

    /// Moves as far as the level allows, sliding along it. The velocity and the contacts stay. False
    /// for a body that is too deep in the level to be swept.
    pub(crate) fn sweep_by(&mut self, motion: Vec3) -> bool {
        let (tuning, hull, mut feet) = (self.tuning, self.hull(), self.motor.feet());
        let mut motion = tuning.locks.free(motion);
        let on_floor = self.traits.support == Support::Floor;
        // Thinner, so that it does not graze the floor and the walls that the body is against.
        let thin = hull.grown(-tuning.skin() / 2.0);
        let probe = &mut self.probe();
        if !probe.fits(thin.grown(SLACK), feet) {
            return false;
        }
        // Wind does not blow a standing body up a wall that leans away.
        let way_out = |hit: Hit| {
            let is_steep = on_floor && !tuning.is_walkable(hit.normal);
            let normal = tuning.up.heading(hit.normal).filter(|_| is_steep).unwrap_or(hit.normal);
            tuning.locks.way(normal).unwrap_or_default()
        };
        for _ in 0..MAX_DEFLECTIONS {
            let stop = probe.cast(thin, feet, motion);
            let mut end = stop.map_or(feet + motion, |stop| stop.clear);
            let left = feet + motion - end;
            // Out by exactly the overlap, so that a body which is held against a wall does not shake.
            for _ in 0..MAX_DEFLECTIONS {
                let Some(hit) = probe.contact_at(hull, end) else { break };
                let depth = probe.depth(hull, end, hit).clamp(0.0, tuning.skin());
                let leverage = tuning.locks.way(hit.normal).map_or(1.0, |way| way.dot(hit.normal));
                end += way_out(hit) * (depth + SLACK / 2.0) / leverage;
            }
            // GodotPhysics3D misses some of those contacts.
            let Some(free) = probe.unstick(thin.grown(SLACK), end, tuning.skin()) else { break };
            feet = free;
            let Some(hit) = stop.and_then(|stop| probe.struck(thin, stop)) else { break };
            motion = left.reject_from_normalized(way_out(hit));
        }
        self.place(feet);
        true
    }
}
