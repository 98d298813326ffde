//! Plays a planned mantle, vault or crawl, checking the route again as it goes.

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::steps;
use crate::character::State;
use crate::probe::{Hull, Probe, SLACK};
use crate::snapshot::Reference;
use crate::{BodyId, Character, Event, LimbTarget, Phase, Plan, Reason, Tuning};

/// The body gives way by this many radii to a base that tilts or a thing that brushes it.
const MAX_GIVE_RADII: f32 = 0.25;

/// Metres per second along the route that no curve can exceed.
const MAX_SPEED: f32 = 16.0;

/// The shares of a climb in which the hands reach for the edge, and leave it.
const HANDS_REACH: f32 = 0.3;
const HANDS_LEAVE: f32 = 0.4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Traverse {
    pub plan: Plan,
    elapsed: f32,
    /// Metres along the route.
    distance: f32,
    /// Where the last tick left the feet.
    feet: Vec3,
    /// How the base had moved since the plan was made, at the last tick.
    ride: Affine3A,
    /// What a body that lets go flies on with.
    pub base_velocity: Vec3,
}

impl Traverse {
    pub fn progress(&self) -> f32 {
        (self.elapsed / self.plan.duration()).min(1.0)
    }

    pub fn phase(&self, tuning: &Tuning) -> Phase {
        let below_edge = tuning.up.of(self.plan.edge - self.plan.route.point_at(self.distance));
        match self.plan.pace.climb_share(self.elapsed) {
            share if share > 1.0 && self.plan.far_edge.is_some() => Phase::Drop,
            _ if below_edge > tuning.min_tread() => Phase::Rise,
            _ => Phase::Advance,
        }
    }

    pub fn hands(&self) -> [LimbTarget; 2] {
        let share = self.plan.pace.climb_share(self.elapsed);
        let hold = (share / HANDS_REACH).min((1.0 - share) / HANDS_LEAVE);
        self.plan.hands.map(|hand| LimbTarget {
            pose: self.ride * hand,
            weight: crate::spring::smoothstep(hold),
        })
    }

    pub fn base(&mut self) -> Reference<'_> {
        Reference::Body(&mut self.plan.base, self.ride.transform_point3(self.plan.edge))
    }

    pub fn wall_normal(&self) -> Vec3 {
        self.ride.transform_vector3(self.plan.wall_normal)
    }

    /// The next place for the feet, which are at `feet` now.
    fn advance(
        &mut self,
        probe: &mut Probe,
        hull: Hull,
        feet: Vec3,
        delta: f32,
    ) -> Result<Vec3, Reason> {
        let tuning = probe.tuning;
        let pose = probe.world.pose(self.plan.base).ok_or(Reason::BaseLost)?;
        // Compared first, so that a base that stands still adds no rounding.
        let ride = if pose == self.plan.base_pose {
            Affine3A::IDENTITY
        } else {
            pose * self.plan.base_pose.inverse()
        };
        let carried = ride.transform_point3(self.ride.inverse().transform_point3(self.feet));
        // Less than a radius is a parent that moves, or one last step of a script's own controller.
        if !(feet.distance(self.feet) <= tuning.radius || feet.distance(carried) <= tuning.radius) {
            return Err(Reason::Teleported);
        }

        // Ticks are stretched a little to end with the move, so that the last is not a short step.
        let left = (self.plan.duration() - self.elapsed).max(0.0);
        let ticks = (left / delta).round();
        self.elapsed = if ticks > 1.0 { self.elapsed + left / ticks } else { self.plan.duration() };
        self.base_velocity = probe.world.velocity_at(self.plan.base, feet);
        let wanted = if self.progress() < 1.0 {
            self.plan.pace.distance(tuning, self.elapsed)
        } else {
            f32::INFINITY
        };
        self.distance = wanted.max(self.distance).min(self.distance + MAX_SPEED * delta);
        let on_route = ride.transform_point3(self.plan.route.point_at(self.distance));
        let next = follow_route(probe, hull, feet, on_route, Some(self.plan.base))?;
        (self.feet, self.ride) = (next, ride);
        Ok(next)
    }

    fn is_done(&self) -> bool {
        self.progress() >= 1.0 && self.distance >= self.plan.route.length()
    }
}

/// The free place at or next to `target`, unless the level has changed to block the way from `feet`.
/// `base` has moved since `feet` was free of it, so it does not count as being in between.
pub(super) fn follow_route(
    probe: &mut Probe,
    hull: Hull,
    feet: Vec3,
    target: Vec3,
    base: Option<BodyId>,
) -> Result<Vec3, Reason> {
    let radius = hull.capsule.radius;
    let next = probe
        .unstick(hull.grown(-1.5 * SLACK), target, MAX_GIVE_RADII * radius)
        .ok_or(Reason::PathBlocked)?;
    // A thin capsule asks, because the straight line between two ticks cuts the route's corners.
    let core = hull.grown(-radius / 2.0);
    let walled_off = feet.distance(next) > radius / 2.0
        && probe
            .cast(core, feet, next - feet)
            .and_then(|stop| probe.contact(core, stop.touching))
            .is_some_and(|hit| Some(hit.body) != base);
    if walled_off { Err(Reason::PathBlocked) } else { Ok(next) }
}

pub(crate) fn start(character: &mut Character, plan: Plan) {
    if plan.crouched {
        character.set_crouching(true);
    }
    let traverse = Traverse {
        plan: plan.clone(),
        elapsed: 0.0,
        distance: 0.0,
        feet: character.motor.feet(),
        ride: Affine3A::IDENTITY,
        base_velocity: character.motor.velocity_at(plan.base, plan.edge),
    };
    character.memory.buttons.take_jump();
    character.enter(State::Traverse(Box::new(traverse)));
    character.events.push(Event::TraversalStarted(Box::new(plan)));
}

pub(crate) fn tick(character: &mut Character, delta: f32) {
    let (tuning, feet) = (character.tuning, character.motor.feet());
    let hull = tuning.hull(character.memory.crouching);
    let State::Traverse(traverse) = &mut character.memory.state else { return };
    let next = match traverse.advance(&mut Probe::new(character.motor, tuning), hull, feet, delta) {
        Ok(next) => next,
        Err(reason) => return cancel(character, reason),
    };
    character.motor.place(next);
    character.motor.lift_off();
    character.motor.leave_wall();
    character.motor.set_velocity((next - feet) / delta);
    if traverse.is_done() {
        let exit_velocity =
            tuning.up.flat(traverse.ride.transform_vector3(traverse.plan.exit_velocity));
        finish(character, exit_velocity);
    }
}

fn finish(character: &mut Character, exit_velocity: Vec3) {
    character.motor.settle(character.tuning.floor_max_angle);
    if !character.motor.is_on_floor() && !steps::step_down(character) {
        return cancel(character, Reason::NoLanding);
    }
    character.motor.set_velocity(exit_velocity);
    character.enter(State::Ground);
    character.events.push(Event::TraversalFinished);
}

fn cancel(character: &mut Character, reason: Reason) {
    get_clear(character);
    character.cancel(reason);
}

/// Gets out of whatever has moved into the body.
pub(super) fn get_clear(character: &mut Character) {
    let (tuning, feet) = (character.tuning, character.motor.feet());
    let hull = tuning.hull(character.memory.crouching);
    if feet.is_finite() && !character.probe().fits(hull, feet) {
        let standing = character.probe().unstick(hull, feet, tuning.radius);
        let free = standing.or_else(|| {
            character.set_crouching(true);
            character.probe().unstick(tuning.hull(true), feet, tuning.crouch_height)
        });
        character.motor.place(free.unwrap_or(feet));
    }
    character.motor.lift_off();
}
