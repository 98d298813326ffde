//! Keeps a walking body on the floor up and down stairs.
//!
//! The capsule rolls over each edge at its walking speed. An edge meets the round foot at an angle
//! that the engine takes for a wall, so the contact is made here once the edge is known to be a step.

use glam::Vec3;

use super::sliding::slide;
use crate::probe::{Probe, SLACK};
use crate::{Character, Hit};

/// Steps in one tick. A sprint at 30 Hz meets two.
const MAX_STEPS: usize = 3;

/// Radians: any contact under the capsule's widest point.
const ANY_SUPPORT: f32 = 1.56;

/// Moves along the floor at `velocity`, and gives the wall that was in the way, if any.
pub(super) fn walk(character: &mut Character, velocity: Vec3, delta: f32) -> Option<Hit> {
    let (tuning, up) = (character.tuning, character.tuning.up);
    let from = character.motor.feet();
    let slid = slide(character, velocity, delta);
    character.motor.set_velocity(slid.velocity);
    let slid_to = character.motor.feet();
    let mut stepped = false;
    if let Some(wall) = slid.wall {
        let goal = from + slid.carried + velocity * delta;
        stepped = tuning.step_enabled && step_up(character, wall, goal);
    }
    if stepped {
        character.motor.set_velocity(velocity);
    }
    if tuning.step_enabled && !stepped && character.motor.floor().is_none() {
        step_down(character);
    }
    character.memory.eye_lag -= up.of(character.motor.feet() - slid_to);
    slid.wall.filter(|_| !stepped)
}

/// Carries on to `goal`, where the slide was heading, over the step that stopped it.
fn step_up(character: &mut Character, mut wall: Hit, goal: Vec3) -> bool {
    let (tuning, up) = (character.tuning, character.tuning.up);
    let hull = tuning.hull(character.memory.crouching);
    let feet = character.motor.feet();
    let probe = &mut character.probe();
    if up.flat(goal - feet).dot(wall.normal) >= 0.0 {
        return false;
    }
    let mut level = feet;
    let mut place = None;
    for _ in 0..MAX_STEPS {
        let Some(tread) = tread_behind(probe, wall, level) else { break };
        let Some(from) = place.or_else(|| probe.unstick(hull, feet, tuning.skin())) else { break };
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
        (wall, level) = (next, tread);
    }
    let Some(over) = place.filter(|over| up.flat(*over - feet).length() > SLACK / 4.0) else {
        return false;
    };
    let depth = up.of(over - feet) + tuning.skin();
    come_down(character, over, depth)
}

/// Follows the floor down a step, or stays on the edge of one.
pub(super) fn step_down(character: &mut Character) -> bool {
    let (feet, tuning) = (character.motor.feet(), character.tuning);
    come_down(character, feet, tuning.step_height + tuning.skin())
}

/// Puts the body on a floor or a step's edge within `depth` below `from`, if there is one.
fn come_down(character: &mut Character, from: Vec3, depth: f32) -> bool {
    let tuning = character.tuning;
    let hull = tuning.hull(character.memory.crouching);
    let probe = &mut character.probe();
    let Some(from) = probe.unstick(hull, from, tuning.skin()) else { return false };
    let Some((rest, support)) = probe.lower(hull.grown(-SLACK), from, depth) else { return false };
    if !tuning.is_walkable(support.normal) && tread_behind(probe, support, support.point).is_none()
    {
        return false;
    }
    // Straight up by what the thin sweep left out: any sideways part would creep off the edge.
    character.motor.place(rest + tuning.up.by(SLACK / tuning.up.of(support.normal).max(0.1)));
    character.motor.settle(ANY_SUPPORT);
    true
}

/// The top of the step that `riser` is on: deep enough for a foot, no more than a step above
/// `level`, and no more than a step above the floor in front of it.
fn tread_behind(probe: &mut Probe, riser: Hit, level: Vec3) -> Option<Vec3> {
    let (tuning, up) = (probe.tuning, probe.up);
    let inward = up.heading(-riser.normal)?;
    let limit = tuning.step_height + SLACK;
    let riser_at = |depth: f32, height: Vec3| up.level_with(riser.point + inward * depth, height);
    let below_contact = up.of(level - riser.point).max(0.0) + tuning.skin();
    let tread = probe.floor(
        riser_at(tuning.min_tread(), level),
        limit + tuning.slope_rise(tuning.min_tread()),
        below_contact,
    )?;
    // Carried back to the riser along its own slope, but never lower than what was touched.
    let fall = tread.normal.dot(inward) * tuning.min_tread() / up.of(tread.normal);
    let edge = riser_at(0.0, tread.point) + up.by(fall);
    let within_a_step =
        up.of(edge - level) <= limit && up.of(riser.point - edge) <= tuning.skin() * 2.0;
    // Just in front for stairs; further out for open treads, and under the body for a sloping riser.
    let mut in_front = [tuning.min_tread(), tuning.radius].into_iter();
    (within_a_step && in_front.any(|out| probe.floor(riser_at(-out, edge), 0.0, limit).is_some()))
        .then_some(edge)
}
