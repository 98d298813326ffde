//! What the moves on walls share: finding one, the designer's rules, and not using one twice.

use glam::Vec3;

use super::Body;
use crate::model::record::{self, Finder, Namer, Saved};
use crate::{Event, Hit, Kind, MISSING, Plan, Reason};

/// How far from the capsule a wall is taken, in radii: 0.3 m for the default body.
const REACH_RADII: f32 = 6.0 / 7.0;

/// A wall leans by at most this sine (22 degrees).
const MAX_LEAN: f32 = 0.375;

/// Walls that face within this cosine (60 degrees) of one way count as one wall.
const SAME_WALL: f32 = 0.5;

/// The ways to use a wall, by their bits in a saved state.
const USES: [Kind; 3] = [Kind::WallRun, Kind::WallJump, Kind::WallKick];

/// The bit for a wall that has ended in mid-use.
const RESUMABLE: u32 = 1 << 8;

/// A rise of more than this many take-off speeds is a launch, which no move on a wall cuts short.
const LAUNCH: f32 = 1.2;

/// Since the body last stood on something or held it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct WallMemory {
    /// Of the last wall that was used.
    normal: Vec3,
    uses: u32,
    /// The last wall that was touched, and the seconds for which a jump still counts as from it.
    touch: Option<(Hit, f32)>,
    has_refused: bool,
}

impl WallMemory {
    pub fn run_clock(&mut self, delta: f32) {
        // As for a floor, the time counts from the first tick without the wall.
        let touch = self.touch.filter(|(_, left)| *left > 0.0);
        self.touch = touch.map(|(hit, left)| (hit, (left - delta).max(0.0)));
    }

    pub fn touched(&self) -> Option<Hit> {
        self.touch.map(|(hit, _)| hit)
    }

    /// The wall that is in use has curved, and faces this way now.
    pub fn follow(&mut self, normal: Vec3) {
        self.normal = normal;
    }

    /// Whether a wall that faces this way goes on from one that has ended.
    pub fn is_resumed(&self, normal: Vec3) -> bool {
        self.uses & RESUMABLE != 0 && self.normal.dot(normal) > SAME_WALL
    }

    /// The wall has ended, so one that goes on in line with it may be used.
    pub fn allow_again(&mut self, kind: Kind) {
        self.uses = self.uses & !bit_of(kind) | RESUMABLE;
    }
}

fn bit_of(kind: Kind) -> u32 {
    1 << record::number_of(kind, &USES)
}

impl Body<'_> {
    pub(crate) fn wall_reach(&self) -> f32 {
        REACH_RADII * self.tuning.radius
    }

    pub(crate) fn is_launched(&self) -> bool {
        self.tuning.up.of(self.velocity()) > LAUNCH * self.tuning.take_off_speed()
    }

    pub(crate) fn is_wall(&self, hit: &Hit) -> bool {
        self.tuning.up.of(hit.normal).abs() <= MAX_LEAN
    }

    /// The wall that a ray meets along `motion`, from `offset` beside the middle of the capsule.
    pub(crate) fn wall_along(&mut self, offset: Vec3, motion: Vec3) -> Option<Hit> {
        let from = self.centre() + offset;
        self.probe().ray(from, motion).filter(|hit| self.is_wall(hit))
    }

    /// Metres between the capsule and the plane of `wall`.
    pub(crate) fn gap_to(&mut self, wall: Hit) -> f32 {
        let (hull, feet) = (self.hull(), self.motor.feet());
        -self.probe().depth(hull, feet, wall)
    }

    pub(crate) fn velocity_against(&mut self, hit: Hit) -> Vec3 {
        self.velocity() + self.frame_velocity() - self.motor.velocity_at(hit.body, hit.point)
    }

    /// Makes the body's velocity relative to a wall, which carries it from the next tick on.
    pub(crate) fn ride_wall(&mut self, wall: Hit) {
        let velocity = self.motor.velocity_at(wall.body, wall.point);
        self.change_frame(velocity);
    }

    /// For a late jump.
    pub(crate) fn touch_wall(&mut self, wall: Hit) {
        if self.tuning.wall_jump_enabled && self.is_wall(&wall) {
            self.memory.walls.touch = Some((wall, self.tuning.coyote_time));
        }
    }

    /// Whether the designer lets the body use what is at `hit` in this way.
    pub(crate) fn permit(&mut self, kind: Kind, hit: Hit) -> Result<(), Reason> {
        if !self.motor.is_climbable(hit.body) {
            return Err(Reason::NotClimbable);
        }
        let plan = Plan::on_wall(kind, self.tuning, self.motor.feet(), hit);
        if self.motor.vetoes(&plan) { Err(Reason::Vetoed) } else { Ok(()) }
    }

    /// Uses up `wall` for this kind of move, or else says why not.
    pub(crate) fn claim_wall(&mut self, kind: Kind, wall: Hit) -> Option<()> {
        let last = self.memory.walls;
        let uses = if last.normal.dot(wall.normal) > SAME_WALL { last.uses } else { 0 };
        let outcome =
            if uses & bit_of(kind) == 0 { self.permit(kind, wall) } else { Err(Reason::SameWall) };
        outcome.map_err(|reason| self.refuse_once(reason)).ok()?;
        self.memory.walls =
            WallMemory { normal: wall.normal, uses: uses | bit_of(kind), ..WallMemory::default() };
        Some(())
    }

    /// For a move that is tried on every tick of a flight.
    pub(crate) fn refuse_once(&mut self, reason: Reason) {
        if !std::mem::replace(&mut self.memory.walls.has_refused, true) {
            self.events.push(Event::TraversalRefused(reason));
        }
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct WallRecord {
    #[prost(float, repeated, tag = "1")]
    normal: Vec<f32>,
    #[prost(uint32, tag = "2")]
    uses: u32,
    #[prost(string, optional, tag = "3")]
    touched: Option<String>,
    #[prost(float, repeated, tag = "4")]
    touch_point: Vec<f32>,
    #[prost(float, repeated, tag = "5")]
    touch_normal: Vec<f32>,
    #[prost(float, tag = "6")]
    coyote_left: f32,
    #[prost(bool, tag = "7")]
    has_refused: bool,
}

impl Saved for WallMemory {
    type Record = WallRecord;

    fn save(&self, names: &mut Namer) -> WallRecord {
        let hit = self.touched();
        WallRecord {
            normal: record::of_vector(self.normal),
            uses: self.uses,
            touched: hit.and_then(|hit| names.body(hit.body, hit.point)),
            touch_point: record::of_optional(hit.map(|hit| hit.point)),
            touch_normal: record::of_optional(hit.map(|hit| hit.normal)),
            coyote_left: self.touch.map_or(0.0, |(_, left)| left),
            has_refused: self.has_refused,
        }
    }

    fn load(saved: WallRecord, names: &mut Finder) -> Option<Self> {
        let point = record::place(&saved.touch_point)?;
        let (body, left) = (names.body(saved.touched, point), record::seconds(saved.coyote_left)?);
        let normal =
            record::optional(&saved.touch_normal, record::unit)?.filter(|_| body.0 != MISSING);
        Some(Self {
            normal: record::unit_or_zero(&saved.normal)?,
            uses: saved.uses,
            touch: normal.map(|normal| (Hit { point, normal, body }, left)),
            has_refused: saved.has_refused,
        })
    }
}
