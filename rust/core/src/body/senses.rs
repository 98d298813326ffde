//! The questions that a move asks about the level around the body.

use glam::{Vec2, Vec3};

use super::Body;
use crate::level::probe::SLACK;
use crate::level::search::find_in_turn;
use crate::math::capsule::Hull;
use crate::{BodyId, Hit, Intent, LeapTarget, Plan, Reason, Seeker, find_traversal};

/// What a sweep ran into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    pub hit: Hit,
    /// The part of the motion that is free.
    pub travel: Vec3,
}

impl Body<'_> {
    /// The best climb from here. Changes nothing.
    pub fn find_traversal(&mut self) -> Result<Plan, Reason> {
        self.search(self.intent)
    }

    /// What the hook would hold if it were fired now, along `aim` or else along the view.
    pub fn find_grapple_target(&mut self, aim: Option<Vec3>) -> Option<Hit> {
        let (tuning, eye) = (self.tuning, self.eye());
        let way =
            tuning.locks.way(aim.and_then(Vec3::try_normalize).unwrap_or(self.intent.look()))?;
        let hit =
            tuning.grapple_enabled.then(|| self.probe().ray(eye, way * tuning.grapple_range))??;
        self.motor.is_hookable(hit.body).then_some(hit)
    }

    /// The direction from the eyes to what a camera at `viewer` has in the middle, looking along `way`.
    pub fn aim_from(&mut self, viewer: Vec3, way: Vec3) -> Vec3 {
        let eye = self.eye();
        let sight = way * (self.tuning.grapple_range + viewer.distance(eye));
        let seen = self.probe().ray(viewer, sight).map_or(viewer + sight, |hit| hit.point);
        (seen - eye).normalize_or(way)
    }

    /// Whether the floor ends within a step along `direction`.
    pub fn is_at_brink(&mut self, direction: Vec3) -> bool {
        let (up, radius) = (self.tuning.up, self.tuning.radius);
        let Some(way) = up.heading(direction).filter(|_| self.is_on_floor()) else { return false };
        let knees = self.motor.feet() + up.by(radius);
        self.probe().ray(knees, (way - up.vector()) * 2.0 * radius).is_none()
    }

    /// As much of `offset` as the capsule has room for, judged by one ray.
    pub fn room_for(&mut self, offset: Vec3) -> Vec3 {
        let (tuning, centre, (way, length)) =
            (self.tuning, self.centre(), offset.normalize_and_length());
        let half_axis = self.height() / 2.0 - self.radius();
        let extent = self.radius() + half_axis * tuning.up.of(way).abs();
        let hit = self.probe().ray(centre, way * (length + extent));
        hit.map_or(offset, |hit| way * (hit.point.distance(centre) - extent).max(0.0))
    }

    pub(crate) fn eye(&self) -> Vec3 {
        self.motor.feet() + self.tuning.up.by(self.memory.eye_height(self.tuning))
    }

    /// What a hanging body would leap to, with `direction` on the stick: +X right, +Y up.
    pub fn find_leap_target(&mut self, direction: Vec2) -> Option<LeapTarget> {
        self.leaps.clone()?(self, direction)
    }

    /// Whether the capsule would be free at `offset` from where it is. The way there is not checked.
    pub fn fits(&mut self, offset: Vec3) -> bool {
        let (hull, feet) = (self.hull().grown(-SLACK), self.motor.feet());
        self.probe().fits(hull, feet + offset)
    }

    /// What the capsule would first meet on its way along `motion`. Nothing moves.
    pub fn sweep(&mut self, motion: Vec3) -> Option<Obstacle> {
        let (hull, feet) = (self.hull().grown(-SLACK), self.motor.feet());
        let limit = self.tuning.radius / 2.0;
        let probe = &mut self.probe();
        // A sweep does not see what it starts in.
        let Some(from) = probe.unstick(hull.grown(SLACK / 2.0), feet, limit) else {
            return probe.contact(hull, feet).map(|hit| Obstacle { hit, travel: Vec3::ZERO });
        };
        let stop = probe.cast(hull, from, motion)?;
        let hit = probe.struck(hull, stop)?;
        Some(Obstacle { hit, travel: stop.clear - from })
    }

    /// The wall within `reach` metres of the capsule, toward the level part of `direction`. Floors,
    /// ceilings and steps are no walls.
    pub fn find_wall(&mut self, direction: Vec3, reach: f32) -> Option<Obstacle> {
        let (tuning, centre) = (self.tuning, self.centre());
        let motion = tuning.up.heading(direction)? * (reach + tuning.skin());
        let sphere = Hull::sphere(self.radius() - tuning.skin());
        let probe = &mut self.probe();
        let stop = probe.fits(sphere, centre).then(|| probe.cast(sphere, centre, motion))??;
        let hit = probe.struck(sphere, stop)?;
        let travel = (stop.clear - centre).move_towards(Vec3::ZERO, tuning.skin());
        let is_wall = !tuning.is_walkable(hit.normal) && !tuning.is_walkable(-hit.normal);
        is_wall.then_some(Obstacle { hit, travel })
    }

    /// What the body stands on.
    pub fn floor_body(&mut self) -> Option<BodyId> {
        self.floor_contact().map(|hit| hit.body)
    }

    pub(crate) fn floor_contact(&mut self) -> Option<Hit> {
        if !self.motor.is_on_floor() {
            return None;
        }
        let (tuning, feet, radius) = (self.tuning, self.motor.feet(), self.radius());
        let probe = &mut self.probe();
        // With nothing under the middle of the foot, it stands on a slope or an edge.
        let foot = Hull::sphere(radius - tuning.skin());
        probe.ground(feet, radius, tuning.skin()).or_else(|| {
            let (_, support) = probe.lower(foot, feet + tuning.up.by(radius), radius)?;
            Some(support)
        })
    }

    /// [`Body::find_traversal`] for a move that is about to start. It searches once for all of them.
    pub(crate) fn climb_ahead(&mut self) -> Option<&Plan> {
        if self.climb_ahead.is_none() && !self.traits.is_busy() && !self.memory.prone {
            let (seeker, turn) = (self.seeker(self.intent), Some(self.memory.ticks));
            self.climb_ahead = Some(find_in_turn(self.motor, self.tuning, &seeker, turn));
        }
        self.climb_ahead.as_ref()?.as_ref().ok()
    }

    /// Whether a held point that goes at `velocity` has `moved` by the same `shift` as the body.
    pub(crate) fn shares_shift(
        &self,
        shift: Vec3,
        moved: Vec3,
        velocity: Vec3,
        delta: f32,
    ) -> bool {
        self.takes_holds_along
            || shift.distance(moved) <= self.tuning.radius + velocity.length() * delta
    }

    /// [`Body::find_traversal`], with another intent.
    pub(crate) fn search(&mut self, intent: Intent) -> Result<Plan, Reason> {
        if self.traits.is_busy() {
            return Err(Reason::Busy);
        } else if self.memory.prone {
            return Err(Reason::NoRoom);
        }
        let seeker = self.seeker(intent);
        find_traversal(self.motor, self.tuning, &seeker)
    }

    pub(crate) fn seeker(&mut self, intent: Intent) -> Seeker {
        let on_floor = self.motor.is_on_floor();
        Seeker {
            ledge_above: None,
            feet: self.motor.feet(),
            velocity: self.motor.velocity(),
            floor_velocity: self.frame_velocity(),
            intent,
            // Before its first move a body has no floor, though it was placed on one.
            on_floor: on_floor || self.is_just_above_floor(),
            crouching: self.memory.crouching,
            fallen: if on_floor { 0.0 } else { self.memory.fallen },
            extra_height: 0.0,
        }
    }

    fn is_just_above_floor(&mut self) -> bool {
        let (feet, tuning) = (self.motor.feet(), self.tuning);
        self.motor.velocity() == Vec3::ZERO
            && self.probe().floor(feet, tuning.radius, tuning.skin()).is_some()
    }
}
