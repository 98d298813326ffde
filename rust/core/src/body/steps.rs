//! Keeps a walking body on the floor up and down stairs.
//!
//! The capsule rolls over each edge at its walking speed. An edge meets the round foot at an angle
//! that the engine takes for a wall, so the contact is made here once the edge is known to be a step.

use glam::Vec3;

use super::Body;
use crate::level::probe::{Probe, SLACK};
use crate::{ANY_FLOOR, Hit};

/// Steps in one tick. A dash at 30 Hz meets three.
const MAX_STEPS: usize = 4;

impl Body<'_> {
    /// Finishes a move from `start` to `goal`, over the step that stopped it.
    pub(crate) fn step_up(&mut self, mut wall: Option<Hit>, start: Vec3, mut goal: Vec3) -> bool {
        let (tuning, up) = (self.tuning, self.tuning.up);
        let hull = self.hull();
        let feet = self.motor.feet();
        let probe = &mut self.probe();
        let is_leaving = wall.is_some_and(|wall| up.flat(goal - feet).dot(wall.normal) > SLACK);
        if is_leaving || tuning.locks.way(up.vector()).is_none() {
            return false;
        }
        let mut level = feet;
        let mut place: Option<Vec3> = None;
        for _ in 0..MAX_STEPS {
            let tread = match wall {
                Some(wall) if tuning.is_walkable(wall.normal) => Some(wall.point),
                Some(wall) => tread_behind(probe, wall, level),
                None => Some(feet),
            };
            // A wall beside the step turns the rest of the way along it.
            let tread = tread.or_else(|| {
                let (place, outward) = (place?, tuning.locks.way(up.heading(wall?.normal)?)?);
                goal -= outward * (goal - place).dot(outward);
                (up.flat(goal - place).length() > SLACK).then_some(level)
            });
            let Some(tread) = tread else { break };
            let Some(from) = place.or_else(|| probe.unstick(hull, feet, tuning.min_tread())) else {
                break;
            };
            // Rising no higher than the step needs is what gets the body through a low doorway.
            let lift = up.by((up.of(tread - from) + tuning.skin()).max(0.0));
            let raised = probe
                .cast(hull.grown(-SLACK), from, lift)
                .map_or(from + lift, |stop| stop.clear - up.by(2.0 * SLACK));
            let motion = up.flat(goal - raised);
            let Some(stop) = probe.cast(hull.grown(-SLACK), raised, motion) else {
                place = Some(raised + motion);
                break;
            };
            place = Some(stop.clear.move_towards(raised, 2.0 * SLACK));
            let Some(next) = probe.contact(hull, stop.touching) else { break };
            (wall, level) = (Some(next), tread);
        }
        // The engine may have crept into the step, so progress counts from the last tick's place.
        let Some(over) = place.filter(|over| up.flat(*over - start).dot(goal - start) > 0.0) else {
            return false;
        };
        let depth = up.of(over - feet) + tuning.step_height;
        self.come_down(over, depth)
    }

    /// Follows the floor down a step, or stays on the edge of one.
    pub(crate) fn step_down(&mut self) -> bool {
        let (feet, tuning) = (self.motor.feet(), self.tuning);
        self.come_down(feet, tuning.step_height + tuning.skin()) || self.stand_if_wedged()
    }

    /// Puts the body on a floor or a step's edge within `depth` below `from`, if there is one.
    fn come_down(&mut self, from: Vec3, depth: f32) -> bool {
        let tuning = self.tuning;
        let hull = self.hull();
        let probe = &mut self.probe();
        let Some(from) = probe.unstick(hull, from, tuning.min_tread()) else { return false };
        let Some((rest, support)) = probe.lower(hull.grown(-SLACK), from, depth) else {
            return false;
        };
        if !tuning.is_walkable(support.normal)
            && tread_behind(probe, support, support.point).is_none()
        {
            return false;
        }
        // Straight up by what the thin sweep left out: any sideways part would creep off the edge.
        self.place(rest + tuning.up.by(SLACK / tuning.up.of(support.normal).max(0.1)));
        self.motor.settle(ANY_FLOOR);
        true
    }
}

/// The top of the step that `riser` is on: deep enough for a foot, no more than a step above
/// `level`, and no more than a step above the floor in front of it.
fn tread_behind(probe: &mut Probe, riser: Hit, level: Vec3) -> Option<Vec3> {
    let (tuning, up) = (probe.tuning, probe.up);
    let inward = up.heading(-riser.normal)?;
    let limit = tuning.step_height + SLACK;
    let riser_at = |depth: f32, height: Vec3| up.level_with(riser.point + inward * depth, height);
    let below_contact = up.of(level - riser.point).max(0.0) + tuning.skin();
    // The second try gets past a deep bevel.
    let (tread, depth) = [1.0, 2.0].into_iter().find_map(|treads| {
        let depth = treads * tuning.min_tread();
        Some((
            probe.floor(
                riser_at(depth, level),
                limit + tuning.slope_rise(tuning.min_tread()),
                // The top may tilt away.
                below_contact + tuning.slope_rise(depth),
            )?,
            depth,
        ))
    })?;
    // Extended back to the riser along its own slope.
    let fall = tread.normal.dot(inward) * depth / up.of(tread.normal);
    let edge = riser_at(0.0, tread.point) + up.by(fall);
    let within_a_step =
        up.of(edge - level) <= limit && up.of(riser.point - edge) <= tuning.skin() * 2.0;
    // Just in front for stairs; further out for open treads, and under the body for a sloping riser.
    let mut in_front = [tuning.min_tread(), tuning.radius].into_iter();
    (within_a_step && in_front.any(|out| probe.floor(riser_at(-out, edge), 0.0, limit).is_some()))
        .then_some(edge)
}
