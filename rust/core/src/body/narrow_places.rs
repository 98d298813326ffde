//! Moving through tight places, where the engine's slide sticks or shakes.
//!
//! The engine keeps a margin from each surface in turn, which two surfaces that face each other do
//! not leave it. So there the core sweeps a slightly thinner capsule, from where the tick began.

use glam::Vec3;

use super::Body;
use crate::Hit;
use crate::level::probe::{Probe, SLACK};
use crate::math::capsule::Hull;

/// Metres by which the capsule is thinner. The second is for getting out of where the engine let it in.
const GIVES: [f32; 2] = [2.0 * SLACK, 6.0 * SLACK];

/// The surfaces that one tick's walk slides along. A corner on a ramp has three.
const MAX_DEFLECTIONS: usize = 3;

/// A surface that faces the way by less than this cosine is grazed, and not backed away from.
const GRAZING: f32 = 0.02;

/// Where a walk between surfaces has ended.
pub(super) struct Pressed {
    /// The level part of the way that is still open, or zero.
    pub way: Vec3,
    pub obstacle: Option<Hit>,
}

impl Body<'_> {
    /// Makes the whole `motion` from `from`, if nothing is really in its way.
    pub(super) fn slip_through(&mut self, from: Vec3, motion: Vec3) -> bool {
        let hull = self.hull();
        let probe = &mut self.probe();
        let look = look_along(probe, motion);
        let is_free =
            give_at(probe, hull, from).map(|give| hull.grown(-give)).is_some_and(|thin| {
                probe.fits(thin, from + motion) && probe.cast(thin, from, look).is_none()
            });
        if is_free {
            self.place(from + motion);
        }
        is_free
    }

    /// Walks the level `motion` from `from` over a floor with this normal, along the creases that
    /// walls and ceilings make with it. `wall` is one that the engine has met. `None` if
    /// the body does not fit at `from`.
    pub(super) fn press_on(
        &mut self,
        from: Vec3,
        motion: Vec3,
        mut floor: Vec3,
        wall: Option<Hit>,
    ) -> Option<Pressed> {
        let (tuning, up, hull) = (self.tuning, self.tuning.up, self.hull());
        let probe = &mut self.probe();
        let give = give_at(probe, hull, from)?;
        let (mut way, mut left) = motion.normalize_and_length();
        let (mut feet, mut obstacle) = (from, None);
        // A thin capsule would graze its way into a wall that the body is against.
        let mut against = wall.filter(|wall| {
            wall.normal.dot(way) < 0.0 && probe.depth(hull, from, *wall) > -GIVES[0]
        });
        for _ in 0..=MAX_DEFLECTIONS {
            let direction = up.over(way, floor);
            let stop = against.take().map(|wall| (0.0, Some(wall)));
            let stop = stop.or_else(|| room_along(probe, hull, give, feet, direction * left));
            let Some((free, hit)) = stop else {
                feet += direction * left;
                left = 0.0;
                break;
            };
            (feet, left) = (feet + direction * free, left - free);
            let Some(hit) = hit else { break };
            if tuning.is_walkable(hit.normal) {
                floor = hit.normal;
                continue;
            }
            let crease = up.heading(floor.cross(hit.normal)).unwrap_or_default();
            let is_allowed = tuning.locks.stray(crease) < GRAZING;
            let share = if is_allowed { way.dot(crease) } else { 0.0 };
            let is_cornered = obstacle.replace(hit).is_some_and(|first: Hit| {
                (crease * share).dot(first.normal) < -GRAZING * share.abs()
            });
            (way, left) = (crease * share.signum(), left * share.abs());
            if is_cornered || left < SLACK / 20.0 {
                way = Vec3::ZERO;
                break;
            }
        }
        let is_stuck = left > 0.0 && feet.distance(from) < SLACK / 2.0;
        self.place(if is_stuck { from } else { feet });
        self.keep_to(floor);
        Some(Pressed { way: if is_stuck { Vec3::ZERO } else { way }, obstacle })
    }

    /// Keeps the contact with a floor that had this normal, and follows it down if it has curved away.
    pub(super) fn keep_to(&mut self, floor: Vec3) {
        let (tuning, feet) = (self.tuning, self.motor.feet());
        let (radius, foot) = (self.radius(), feet + tuning.up.by(self.radius()));
        if self.probe().ray(foot, -floor * (radius + GIVES[0])).is_some() {
            self.motor.settle(tuning.floor_max_angle);
            if !self.motor.is_on_floor() {
                self.motor.restore_floor(floor);
            }
        } else if !self.step_down() {
            self.motor.lift_off();
            self.motor.settle(tuning.floor_max_angle);
        }
    }
}

/// It looks further than it goes, or a slow body would creep into what is ahead.
pub(super) fn look_along(probe: &Probe, motion: Vec3) -> Vec3 {
    motion.normalize_or_zero() * motion.length().max(2.0 * probe.tuning.skin())
}

/// By how much the capsule has to be thinner to be swept from `feet`.
fn give_at(probe: &mut Probe, hull: Hull, feet: Vec3) -> Option<f32> {
    GIVES.into_iter().find(|give| probe.fits(hull.grown(SLACK / 2.0 - give), feet))
}

/// The metres of `motion` that the full capsule has room for, and what ends them. `None` for all.
fn room_along(
    probe: &mut Probe,
    hull: Hull,
    give: f32,
    from: Vec3,
    motion: Vec3,
) -> Option<(f32, Option<Hit>)> {
    let thin = hull.grown(-give);
    let stop = probe.cast(thin, from, look_along(probe, motion))?;
    let hit = probe.struck(thin, stop);
    let (way, length) = motion.normalize_and_length();
    let facing = hit.map_or(1.0, |hit| -hit.normal.dot(way)).max(GRAZING);
    let free = (stop.clear.distance(from) - (give + SLACK / 2.0) / facing).max(0.0);
    (free < length).then_some((free, hit))
}
