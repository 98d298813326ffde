//! What happens when the level closes in: the body crouches, and then it is crushed where it stands.

use glam::Vec3;

use super::Body;
use crate::math::capsule::Hull;
use crate::{BodyId, Event};

/// Surfaces that face each other by more than this cosine (60 degrees) leave no way out between them.
const OPPOSED: f32 = 0.5;

/// The pushes in which a pinch has to show its other side.
const MAX_PUSHES: usize = 4;

impl Body<'_> {
    /// What no longer fits once a slide has gone wrong: the capsule, less a skin.
    pub(super) fn sunk_hull(&self) -> Hull {
        self.hull().grown(-self.tuning.skin())
    }

    /// After a slide that began at `from`, with no room at either end.
    pub(super) fn squeeze(&mut self, from: Vec3) {
        // A body that has only been put inside something is left for the engine to push out.
        let settled = !self.is_new_here();
        let Some(intruder) = settled.then(|| self.pinched_by(from)).flatten() else { return };
        self.set_crouching(true);
        // The engine shares an overlap out between both sides, which ends in the static level.
        self.place(from);
        if !self.find_room() {
            self.memory.crushed = true;
            self.events.push(Event::Crushed(intruder));
        }
        self.motor.settle(self.tuning.floor_max_angle);
    }

    /// Says whether a crushed body has room again. Until then it can only crawl, level and by
    /// `motion`, and the engine is not asked to move it.
    pub(super) fn escape(&mut self, motion: Vec3) -> bool {
        let (tuning, feet) = (self.tuning, self.motor.feet());
        if self.find_room() || self.pinched_by(feet).is_none() && self.is_axis_clear(feet) {
            self.memory.crushed = false;
            return true;
        }
        // A ray does not see the solid that it starts in, but does see the wall beyond.
        let (way, length) = tuning.up.flat(motion).normalize_and_length();
        let low = feet + tuning.up.by(tuning.radius);
        if length > 0.0 && self.probe().ray(low, way * (tuning.radius + length)).is_none() {
            self.place(feet + way * length);
        }
        false
    }

    /// Puts the body at a free place close by, if there is one. Any further could be behind a wall.
    fn find_room(&mut self) -> bool {
        let (hull, feet, limit) = (self.hull(), self.motor.feet(), self.tuning.radius / 2.0);
        let inner = self.sunk_hull();
        let probe = &mut self.probe();
        let free =
            probe.unstick(hull, feet, limit).or_else(|| probe.fits(inner, feet).then_some(feet));
        free.inspect(|free| self.place(*free)).is_some()
    }

    /// Whether the middle of the capsule is outside everything, so that a way out can be told.
    fn is_axis_clear(&mut self, feet: Vec3) -> bool {
        let core = self.hull().grown(-self.radius() * 0.9);
        self.probe().fits(core, feet)
    }

    /// What is deepest in the body at `feet`, if getting out of that leads into something that faces
    /// it. A loose body gives way, and so pinches nothing.
    fn pinched_by(&mut self, feet: Vec3) -> Option<BodyId> {
        let (hull, step) = (self.hull(), self.tuning.radius / 2.0);
        let probe = &mut self.probe();
        let first = probe.contact(hull, feet)?;
        let (mut place, mut hit) = (feet, first);
        for _ in 0..MAX_PUSHES {
            place += hit.normal * (probe.depth(hull, place, hit) + probe.tuning.skin()).min(step);
            hit = probe.contact(hull, place)?;
            if hit.normal.dot(first.normal) < -OPPOSED {
                let gives_way =
                    [first, hit].iter().any(|it| self.motor.loose_body(it.body).is_some());
                return (!gives_way).then_some(first.body);
            }
        }
        None
    }
}
