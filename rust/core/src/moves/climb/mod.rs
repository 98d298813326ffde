//! Plays a planned mantle, vault or crawl, checking the route again as it goes.

pub(crate) mod record;
mod settings;
mod triggers;

use glam::{Affine3A, Vec3};
pub(crate) use settings::declared;

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::{Body, Interrupts, Role, Support, Traits, follow_route, precedence};
use crate::level::probe::Probe;
use crate::math::capsule::Hull;
use crate::math::spring::smoothstep;
use crate::{
    CameraSlot, Event, Kind, Ledge, LimbTarget, Phase, Plan, Reason, Report, StateName, Technique,
    Tuning, WayKind,
};

/// Metres per second along the route that no curve can exceed.
const MAX_SPEED: f32 = 16.0;

/// Metres a second of upward speed that a loose base may gain during a climb.
const MAX_LOOSE_GAIN: f32 = 3.0;

/// The shares of a climb in which the hands reach for the edge, and leave it.
const HANDS_REACH: f32 = 0.3;
const HANDS_LEAVE: f32 = 0.4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Climb {
    pub plan: Plan,
    elapsed: f32,
    /// Metres along the route.
    distance: f32,
    /// Where the last tick left the feet.
    feet: Vec3,
    /// How the base had moved since the plan was made, at the last tick.
    ride: Affine3A,
    /// What a body that lets go flies on with.
    base_velocity: Vec3,
    first_base_velocity: Vec3,
}

impl Move for Climb {
    const KEY: &'static str = "climb";
    const STARTS: &'static [Start<Self>] = &[Start {
        kind: Interrupts::CLIMB,
        precedence: precedence::CLIMB,
        attempt: |body, ()| triggers::asked_for(body).map(|plan| Self::along(body, plan)),
    }];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName(self.plan.kind.name())
    }

    fn traits(&self) -> Traits {
        let precedence = precedence::CLIMB;
        let (camera, way) = match self.plan.kind {
            Kind::Vault => (CameraSlot::Vault, WayKind::Vault),
            Kind::Crawl => (CameraSlot::Crawl, WayKind::Crawl),
            _ => (CameraSlot::Mantle, WayKind::Mantle),
        };
        Traits {
            role: Role::Independent,
            precedence,
            way,
            ..Traits::new(Support::Route, Technique::Climb, camera)
        }
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        let (hull, feet) = (body.hull(), body.motor.feet());
        let advanced = self.advance(&mut body.probe(), hull, feet, delta);
        let advanced = advanced.and_then(|next| self.check_base(body, next));
        body.hold_on_to(self.base_velocity);
        let next = match advanced {
            Ok(next) => next,
            Err(reason) => return self.give_up(body, reason),
        };
        body.place(next);
        body.motor.lift_off();
        body.motor.leave_wall();
        body.motor.set_velocity((next - feet) / delta);
        if self.is_done() { self.finish(body) } else { Next::Continue }
    }

    fn report(&self, report: &mut Report, situation: &Situation) {
        report.phase = Some(self.phase(situation.tuning));
        report.progress = Some(self.progress());
        report.hands = self.hands();
        report.wall_normal = self.ride.transform_vector3(self.plan.wall_normal);
        report.impact_speed = self.plan.impact_speed;
        let (plan, ridden) = (&self.plan, |point| self.ride.transform_point3(point));
        report.ledge = Some(Ledge {
            edge: ridden(plan.edge),
            far_edge: plan.far_edge.map(ridden),
            start: ridden(plan.route.points()[0]),
            landing: ridden(plan.landing()),
            share: plan.pace.climb_share(self.elapsed),
            is_running: plan.pace.is_running(),
        });
    }

    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        self.on_cancel(velocity)
    }

    fn on_cancel(&self, _: Vec3) -> Option<Vec3> {
        Some(self.base_velocity)
    }

    /// Its tick tells a shift from a teleport by itself, so this is only called for a known one.
    fn on_shift(&mut self, _: &mut Body, shift: Vec3, _: f32) -> bool {
        self.feet += shift;
        self.ride = Affine3A::from_translation(shift) * self.ride;
        true
    }

    fn is_same_run(&self, other: &Self) -> bool {
        self.plan == other.plan
    }

    fn start_event(&self) -> Option<Event> {
        Some(Event::TraversalStarted(Box::new(self.plan.clone())))
    }

    fn end_event(&self, reason: Reason) -> Option<Event> {
        let finished = reason == Reason::Finished;
        Some(if finished { Event::TraversalFinished } else { Event::TraversalCancelled(reason) })
    }
}

impl Climb {
    /// Readies the body for `plan`.
    pub fn along(body: &mut Body, plan: Plan) -> Self {
        if plan.crouched {
            body.set_crouching(true);
        }
        body.take_jump_press();
        let base_velocity = body.motor.velocity_at(plan.base, plan.edge);
        Self {
            elapsed: 0.0,
            distance: 0.0,
            feet: body.motor.feet(),
            ride: Affine3A::IDENTITY,
            base_velocity,
            first_base_velocity: base_velocity,
            plan,
        }
    }

    /// A loose base that speeds upward under the hands is following the body, as a box that the
    /// player holds does. Riding it would lift them both for ever.
    fn check_base(&mut self, body: &mut Body, next: Vec3) -> Result<Vec3, Reason> {
        let gain = body.tuning.up.of(self.base_velocity - self.first_base_velocity);
        if gain > MAX_LOOSE_GAIN && body.motor.loose_body(self.plan.base).is_some() {
            self.base_velocity = self.first_base_velocity;
            return Err(Reason::BaseLost);
        }
        Ok(next)
    }

    fn finish(&self, body: &mut Body) -> Next {
        body.motor.settle(body.tuning.floor_max_angle);
        if !body.is_on_floor() && !body.step_down() {
            return self.give_up(body, Reason::NoLanding);
        }
        let exit_velocity = self.ride.transform_vector3(self.plan.exit_velocity);
        body.motor.set_velocity(body.tuning.up.flat(exit_velocity));
        Next::Stand
    }

    fn give_up(&self, body: &mut Body, reason: Reason) -> Next {
        body.get_clear();
        Next::LetGo(reason, self.base_velocity)
    }

    fn progress(&self) -> f32 {
        (self.elapsed / self.plan.duration()).min(1.0)
    }

    fn phase(&self, tuning: &Tuning) -> Phase {
        let below_edge = tuning.up.of(self.plan.edge - self.plan.route.point_at(self.distance));
        match self.plan.pace.climb_share(self.elapsed) {
            share if share > 1.0 && self.plan.far_edge.is_some() => Phase::Drop,
            _ if below_edge > tuning.min_tread() => Phase::Rise,
            _ => Phase::Advance,
        }
    }

    fn hands(&self) -> [LimbTarget; 2] {
        let share = self.plan.pace.climb_share(self.elapsed);
        let (reach, leave) = (share / HANDS_REACH, (1.0 - share) / HANDS_LEAVE);
        [0, 1].map(|side| {
            let top = self.plan.hands[side];
            let (pose, hold) = match self.plan.held.map(|held| held[side]) {
                None => (top, reach),
                Some(held) if held == top => (top, 1.0),
                // One after the other, so that one always holds.
                Some(held) => match 4.0 * reach - 1.0 - 2.0 * side as f32 {
                    change if change < 0.0 => (held, -change),
                    change => (top, change),
                },
            };
            LimbTarget { pose: self.ride * pose, weight: smoothstep(hold.min(leave)) }
        })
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
        if feet.distance(self.feet) > tuning.radius {
            probe.catch_up(self.plan.base);
        }
        let pose = probe.pose(self.plan.base).ok_or(Reason::BaseLost)?;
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
            self.plan.pace.distance(tuning, &self.plan.route, self.elapsed)
        } else {
            f32::INFINITY
        };
        self.distance = wanted.max(self.distance).min(self.distance + MAX_SPEED * delta);
        let on_route = ride.transform_point3(self.plan.route.point_at(self.distance));
        let on_route = tuning.locks.nearest(on_route, feet);
        let next = follow_route(probe, hull, feet, on_route, Some(self.plan.base))?;
        (self.feet, self.ride) = (next, ride);
        Ok(next)
    }

    fn is_done(&self) -> bool {
        self.progress() >= 1.0 && self.distance >= self.plan.route.length()
    }
}
