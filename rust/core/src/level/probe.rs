//! The questions that the search and the moves put to a [`World`], built from its raw queries.

use arrayvec::ArrayVec;
use glam::{Affine3A, Vec3};

use crate::level::network::{Grip, GripId};
use crate::level::rails::{Rail, RailId};
use crate::math::capsule::Hull;
use crate::{BodyId, Capsule, Hit, MISSING, Reason, Tuning, Up, World};

/// The most queries that one search makes. Past it, shapes read as blocked, and no plan is made.
pub const MAX_QUERIES: u32 = 1500;

/// Metres by which a sweep is thinner than the test of its start. Engines decide overlaps and
/// sweeps with different solvers, and a sweep that starts inside a mesh does not see that mesh.
pub(crate) const SLACK: f32 = 0.002;

/// Contacts that are read before the level counts as rough. A plain ledge or wall takes under ten.
const PLAIN_CONTACTS: u32 = 10;

/// Contacts after which a search has done a tick's share of work.
const TICK_CONTACTS: u32 = 24;

/// About as many as rule out five lips.
const MAX_OBSTRUCTIONS: usize = 64;

/// A normal within this cosine (10 degrees) of the way to the hull's axis is the real one.
const SQUARE: f32 = 0.985;

/// Pushes that a nudge may make. A corner of three surfaces takes about four.
const MAX_PUSHES: usize = 8;

/// A push that is less along the allowed directions than this sine would be very long.
const MIN_PUSH_LEVERAGE: f32 = 0.25;

/// Metres past first touch at which a contact is read, so that the engine is sure to report one.
const CONTACT_DEPTH: f32 = 0.006;

/// GodotPhysics3D misses some contacts and sweeps that line up exactly with a box's faces.
/// It is asked again this far off, in a direction that no level is built along.
const SKEW: Vec3 = Vec3::new(0.0023, -0.0011, 0.0017);

/// Jolt's rays slip through a height map within a micron of its grid lines, which is just where
/// a body that walks along an axis asks. So rays start this far off.
const RAY_SKEW: Vec3 = Vec3::new(4.6e-5, 0.0, 3.4e-5);

/// The directions in which a nudge may move a hull. It never moves one along a locked axis.
#[derive(Clone, Copy)]
pub enum Freedom {
    Any,
    /// Only at right angles to this unit vector.
    Across(Vec3),
}

/// Where a cast stopped.
#[derive(Clone, Copy)]
pub struct Stop {
    /// The last place known to be free.
    pub clear: Vec3,
    /// A place just past it, where the hull has a contact.
    pub touching: Vec3,
}

pub struct Probe<'a> {
    pub world: &'a mut dyn World,
    pub tuning: &'a Tuning,
    pub up: Up,
    queries_left: u32,
    contacts: u32,
    /// Whether the designer has marked this way, so that an excluded obstacle may be climbed too.
    pub is_marked: bool,
    /// Points of the level that have been found in the way of the capsule.
    pub obstructions: ArrayVec<Vec3, MAX_OBSTRUCTIONS>,
    /// The last two capsules that were found free, and their centres. Routes ask again at each joint.
    free: [Option<(Capsule, Vec3)>; 2],
}

impl<'a> Probe<'a> {
    pub fn new(world: &'a mut dyn World, tuning: &'a Tuning) -> Self {
        Self {
            world,
            tuning,
            up: tuning.up,
            queries_left: MAX_QUERIES,
            contacts: 0,
            is_marked: false,
            obstructions: ArrayVec::new(),
            free: [None; 2],
        }
    }

    /// Whether it has stopped asking, so that a ray which met nothing proves nothing.
    pub fn is_spent(&self) -> bool {
        self.queries_left == 0
    }

    /// Whether so much has been in the way that shape queries are likely to be dear.
    pub fn has_met_rough(&self) -> bool {
        self.contacts > PLAIN_CONTACTS
    }

    pub fn has_done_its_share(&self) -> bool {
        self.contacts > TICK_CONTACTS
    }

    /// Where a remembered body is now, or `None` once it is gone.
    pub fn pose(&mut self, body: BodyId) -> Option<Affine3A> {
        (body.0 != MISSING).then(|| self.world.pose(body))?
    }

    /// [`World::catch_up`], for a remembered body.
    pub fn catch_up(&mut self, body: BodyId) {
        if body.0 != MISSING {
            self.world.catch_up(body);
        }
    }

    /// A remembered grip, or `None` once it is gone.
    pub fn grip(&mut self, id: GripId) -> Option<Grip> {
        (id.0 != MISSING).then(|| self.world.grip(id))?
    }

    /// A remembered rail, or why it cannot be held.
    pub fn rail(&mut self, id: RailId) -> Result<Rail, Reason> {
        let rail = (id.0 != MISSING).then(|| {
            let marked = self.world.rail(id);
            marked.or_else(|| self.world.ladder_volume(id)?.ladder(self))
        });
        let rail = rail.flatten().filter(|rail| rail.pose.is_finite()).ok_or(Reason::BaseLost)?;
        rail.enabled.then_some(rail).ok_or(Reason::Disabled)
    }

    pub fn ray(&mut self, from: Vec3, motion: Vec3) -> Option<Hit> {
        let from = from + RAY_SKEW;
        self.spend().then(|| self.world.ray(from, from + motion))?
    }

    /// The first surface from `above` over `point` to `below` under it.
    pub fn ground(&mut self, point: Vec3, above: f32, below: f32) -> Option<Hit> {
        self.ray(point + self.up.by(above), self.up.by(-above - below))
    }

    /// [`Probe::ground`], when that can be stood on.
    pub fn floor(&mut self, point: Vec3, above: f32, below: f32) -> Option<Hit> {
        self.ground(point, above, below).filter(|hit| self.tuning.is_walkable(hit.normal))
    }

    pub fn fits(&mut self, hull: Hull, at: Vec3) -> bool {
        let (capsule, centre) = (hull.capsule, self.centre(hull, at));
        let holds_it = |(free, at): (Capsule, Vec3)| {
            at == centre && free.radius >= capsule.radius && free.height >= capsule.height
        };
        if !self.spend() {
            return false;
        }
        if self.free.into_iter().flatten().any(holds_it) {
            return true;
        }
        let fits = !self.world.overlaps(capsule, centre);
        if fits {
            self.free = [Some((capsule, centre)), self.free[0]];
        }
        fits
    }

    pub fn contact(&mut self, hull: Hull, at: Vec3) -> Option<Hit> {
        self.contact_at(hull, at)
            .or_else(|| (!self.fits(hull, at)).then(|| self.contact_at(hull, at + SKEW))?)
    }

    /// [`Probe::contact`] without its second opinion, for a sphere that is only trying its luck.
    pub fn contact_at(&mut self, hull: Hull, at: Vec3) -> Option<Hit> {
        self.contacts += 1;
        self.spend().then(|| self.world.contact(hull.capsule, self.centre(hull, at)))?
    }

    /// What a cast has run into. A coarse one may stop a little short of it.
    pub fn struck(&mut self, hull: Hull, stop: Stop) -> Option<Hit> {
        self.contact(hull, stop.touching)
            .or_else(|| self.contact(hull.grown(self.tuning.skin()), stop.touching))
    }

    /// [`Probe::struck`], with the normal along which it meets the hull, even if that is an edge.
    /// `None` for a contact that is nowhere near the hull.
    pub fn struck_squarely(&mut self, hull: Hull, stop: Stop) -> Option<Hit> {
        let hit = self.struck(hull, stop)?;
        let (normal, length) = self.to_axis(hull, stop.touching, hit.point).normalize_and_length();
        let is_on_hull = (length - hull.capsule.radius).abs() < 2.0 * self.tuning.skin();
        is_on_hull.then_some(if normal.dot(hit.normal) < SQUARE {
            Hit { normal, ..hit }
        } else {
            hit
        })
    }

    /// Whether the hull fits at `from` and all the way to `to`.
    pub fn passes(&mut self, hull: Hull, from: Vec3, to: Vec3) -> bool {
        let thin = hull.grown(-SLACK);
        // A sweep that is stopped by small triangles costs as much as hundreds of overlap tests.
        let is_dear = self.has_met_rough() && from.distance(to) > hull.capsule.radius / 2.0;
        let samples = if is_dear { &[0.5, 0.25, 0.75, 1.0][..] } else { &[] };
        self.fits(hull, from)
            && samples.iter().all(|share| self.fits(thin, from.lerp(to, *share)))
            && self.cast(thin, from, to - from).is_none()
    }

    /// Sweeps from a place that the caller knows to be free. `None` when nothing is in the way.
    pub fn cast(&mut self, hull: Hull, from: Vec3, motion: Vec3) -> Option<Stop> {
        if !self.spend() {
            return Some(Stop { clear: from, touching: from });
        }
        let direction = motion.try_normalize()?;
        let sweep = self.world.sweep(hull.capsule, self.centre(hull, from), motion)?;
        Some(Stop {
            clear: from + motion * sweep.clear,
            touching: from + motion * sweep.touching + direction * CONTACT_DEPTH,
        })
    }

    /// Lowers the hull by up to `depth`. Gives where it rests, and on what.
    pub fn lower(&mut self, hull: Hull, from: Vec3, depth: f32) -> Option<(Vec3, Hit)> {
        let motion = self.up.by(-depth);
        let stop = match self.cast(hull, from, motion) {
            None if !self.fits(hull, from + motion) => self.cast(hull, from, motion + SKEW)?,
            stop => stop?,
        };
        let support = self.struck(hull, stop)?;
        let support = self.facing_hull(hull, stop.touching, support);
        // A sweep may stop well short or go too far, so the stop is worked out from the contact's plane.
        let gap = -self.depth(hull, stop.clear, support)
            / self.up.of(support.normal).max(MIN_PUSH_LEVERAGE);
        let short_by = (self.up.of(stop.clear - stop.touching) - CONTACT_DEPTH).max(0.0);
        let drop = (gap - SLACK / 2.0).min(short_by).max(self.up.of(stop.clear - from));
        Some((stop.clear - self.up.by(drop), support))
    }

    /// Whether a body that is crouched at `feet` can stand. The head is swept up, because an
    /// overlap test does not see a mesh's ceiling that is below the middle of the shape.
    pub fn can_stand(&mut self, feet: Vec3) -> bool {
        let tuning = self.tuning;
        // The shape is a little thinner than the body, which may be touching a wall.
        let thinner = tuning.skin() / 4.0;
        let head = feet + self.up.by(tuning.crouch_height - tuning.radius);
        let rise = self.up.by(tuning.standing_height - tuning.crouch_height + thinner);
        self.passes(Hull::sphere(tuning.radius - thinner), head, head + rise)
    }

    /// The nearest free place to `at`, no further off than `limit`, with a skin of room if it can.
    pub fn nudge(&mut self, hull: Hull, at: Vec3, freedom: Freedom, limit: f32) -> Option<Vec3> {
        self.nudge_by(self.tuning.skin(), hull, at, freedom, limit)
    }

    /// The least move out of a shallow overlap, for a body that is already there.
    pub fn unstick(&mut self, hull: Hull, at: Vec3, limit: f32) -> Option<Vec3> {
        if self.fits(hull, at) {
            return Some(at);
        }
        self.nudge_by(SLACK, hull, at, Freedom::Any, limit)
    }

    fn nudge_by(
        &mut self,
        mut skin: f32,
        hull: Hull,
        at: Vec3,
        freedom: Freedom,
        limit: f32,
    ) -> Option<Vec3> {
        let (hull, locks) = (hull.grown(2.0 * SLACK), self.tuning.locks);
        let mut place = at;
        let mut last_way = Vec3::ZERO;
        for _ in 0..MAX_PUSHES {
            if self.fits(hull, place) {
                return Some(place);
            }
            let hit = self
                .contact(hull, place)
                .or_else(|| self.contact(hull.grown(CONTACT_DEPTH), place))?;
            let normal = locks.free(hit.normal);
            let way = match freedom {
                Freedom::Any => normal,
                Freedom::Across(axis) => {
                    locks.way(axis).map_or(normal, |axis| normal.reject_from_normalized(axis))
                }
            };
            let leverage = way.length();
            if leverage < MIN_PUSH_LEVERAGE {
                return None;
            }
            let mut direction = way / leverage;
            if direction.dot(last_way) < 0.0 {
                // Bounced off the opposite side. A wedge is left along its middle, and a gap
                // with parallel sides has no room for so thick a skin.
                let middle = (direction + last_way) / 2.0;
                if middle.length() > MIN_PUSH_LEVERAGE {
                    direction = middle.normalize();
                }
                skin /= 4.0;
            }
            last_way = way / leverage;
            let length = (self.depth(hull, place, hit).max(0.0) + skin) / direction.dot(way);
            let pushed = direction * length.min(hull.capsule.radius);
            place += pushed;
            if place.distance(at) > limit {
                return None;
            }
        }
        None
    }

    /// Jolt may give an edge the normal of a triangle beside it, whose plane cuts deep into a hull
    /// that only touches. The way from the edge to the hull's axis is then the real normal.
    fn facing_hull(&self, hull: Hull, at: Vec3, hit: Hit) -> Hit {
        let to_axis = self.to_axis(hull, at, hit.point);
        let cuts_deeper = self.depth(hull, at, hit) - (hull.capsule.radius - to_axis.length());
        if to_axis.dot(hit.normal) > 0.0 && cuts_deeper > self.tuning.skin() {
            Hit { normal: to_axis.normalize(), ..hit }
        } else {
            hit
        }
    }

    /// From `point` to the nearest place on the hull's axis.
    fn to_axis(&self, hull: Hull, at: Vec3, point: Vec3) -> Vec3 {
        let Capsule { radius, height } = hull.capsule;
        let (to_centre, half_axis) = (self.centre(hull, at) - point, height / 2.0 - radius);
        to_centre - self.up.by(self.up.of(to_centre).clamp(-half_axis, half_axis))
    }

    /// How far the hull reaches behind the plane of `hit`.
    pub fn depth(&self, hull: Hull, at: Vec3, hit: Hit) -> f32 {
        let Capsule { radius, height } = hull.capsule;
        let extent = radius + (height / 2.0 - radius) * self.up.of(hit.normal).abs();
        extent - (self.centre(hull, at) - hit.point).dot(hit.normal)
    }

    fn centre(&self, hull: Hull, at: Vec3) -> Vec3 {
        at + self.up.by(hull.lift)
    }

    fn spend(&mut self) -> bool {
        let any_left = self.queries_left > 0;
        self.queries_left = self.queries_left.saturating_sub(1);
        any_left
    }
}
