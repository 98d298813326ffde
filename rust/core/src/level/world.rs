//! What the core asks of a physics engine.

use glam::{Affine3A, Quat, Vec2, Vec3};

use crate::level::network::{Grip, GripId, Link};
use crate::level::rails::{Rail, RailId, Volume};
use crate::{BodyId, Capsule, Hit, Plan};

/// For [`Motor::settle`]: any contact under the capsule's widest point, such as a step's edge.
pub const ANY_FLOOR: f32 = 1.56;

/// Two fractions of a motion, between which a swept shape first touches something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    pub clear: f32,
    pub touching: f32,
}

/// The level as one character collides with it. The character itself is not part of it.
pub trait World {
    /// The first surface that faces the ray. A solid that the ray starts in is ignored.
    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit>;

    fn overlaps(&mut self, capsule: Capsule, centre: Vec3) -> bool;

    /// The deepest point that the capsule overlaps.
    fn contact(&mut self, capsule: Capsule, centre: Vec3) -> Option<Hit>;

    /// `None` when the whole motion is clear. A solid that the capsule starts in may be ignored.
    fn sweep(&mut self, capsule: Capsule, centre: Vec3, motion: Vec3) -> Option<Sweep>;

    /// Where a body is now, or `None` once it is gone.
    fn pose(&mut self, body: BodyId) -> Option<Affine3A>;

    /// Makes [`World::pose`] show a move that a script has just made, in an engine that puts that off.
    fn catch_up(&mut self, _body: BodyId) {}

    /// Counts the things that a query has met, and that the character turned out to pass through.
    /// Answers from before a change of the count may be wrong.
    fn ghosts_met(&self) -> usize {
        0
    }

    /// The velocity of a body's material at `point`.
    fn velocity_at(&mut self, _body: BodyId, _point: Vec3) -> Vec3 {
        Vec3::ZERO
    }

    /// What a body turns about, if that is not its origin.
    fn centre_of_mass(&mut self, _body: BodyId) -> Option<Vec3> {
        None
    }

    /// False for a body that the designer has excluded from climbing.
    fn is_climbable(&mut self, _body: BodyId) -> bool {
        true
    }

    /// `None` for a body that forces do not move.
    fn loose_body(&mut self, _body: BodyId) -> Option<LooseBody> {
        None
    }

    /// What kind of thing a loose body is. It costs more than [`World::loose_body`].
    fn loose_form(&mut self, _body: BodyId) -> Option<LooseForm> {
        None
    }

    /// The loose bodies within `radius`.
    fn loose_bodies_near(&mut self, _centre: Vec3, _radius: f32) -> Vec<BodyId> {
        Vec::new()
    }

    /// The metres a second that 1 N s along the unit `way` gives a loose body's `point`, if nothing holds that body.
    fn mobility(&mut self, _body: BodyId, _point: Vec3, _way: Vec3) -> f32 {
        0.0
    }

    /// The body that a grip or a rail is fixed to.
    fn body_under(&mut self, _holder: Holder) -> Option<BodyId> {
        None
    }

    /// False for a body that the hook does not hold.
    fn is_hookable(&mut self, _body: BodyId) -> bool {
        true
    }

    fn grip(&mut self, _id: GripId) -> Option<Grip> {
        None
    }

    /// [`crate::level::network::Network::near`], whether or not a body can hang from them.
    fn grips_near(&mut self, _centre: Vec3, _radius: f32) -> Vec<GripId> {
        Vec::new()
    }

    /// [`crate::level::network::Network::way_toward`].
    fn way_toward(&mut self, _from: GripId, _input: Vec2) -> Option<Link> {
        None
    }

    fn rail(&mut self, _id: RailId) -> Option<Rail> {
        None
    }

    /// [`crate::level::rails::Rails::near`].
    fn rails_near(&mut self, _centre: Vec3, _radius: f32) -> Vec<RailId> {
        Vec::new()
    }

    /// A box that marks a ladder. Its id is one that no rail has.
    fn ladder_volume(&mut self, _id: RailId) -> Option<Volume> {
        None
    }

    fn ladder_volumes_near(&mut self, _centre: Vec3, _radius: f32) -> Vec<RailId> {
        Vec::new()
    }

    /// True for a body that the designer has marked for free climbing.
    fn is_climbing_surface(&mut self, _body: BodyId) -> bool {
        false
    }

    fn is_water(&mut self, _point: Vec3) -> bool {
        false
    }

    /// True to forbid a move that is otherwise possible. The search then tries the next one.
    fn vetoes(&mut self, _plan: &Plan) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Holder {
    Grip(GripId),
    Rail(RailId),
}

/// The outcome of [`Motor::slide`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slid {
    /// What the collisions left of the velocity.
    pub velocity: Vec3,
    /// A contact that was too steep to walk on.
    pub wall: Option<Hit>,
}

impl Slid {
    /// The velocity after a further `change`, less the part of that which is into the wall.
    pub(crate) fn continued(&self, change: Vec3) -> Vec3 {
        self.velocity + self.wall.map_or(change, |wall| change.reject_from_normalized(wall.normal))
    }
}

/// A body that can be pushed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LooseBody {
    /// In kilograms.
    pub mass: f32,
    pub velocity: Vec3,
    pub centre_of_mass: Vec3,
    /// The most that a floor slows it by as it slides, in m/s².
    pub drag_of_floor: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LooseForm {
    /// Of its longer level side, in metres.
    pub length: f32,
    /// Whether it is a ball, or a barrel on its side.
    pub rolls: bool,
}

/// The character's own body in the engine. Positions are those of the feet.
pub trait Motor: World {
    fn feet(&self) -> Vec3;

    fn velocity(&self) -> Vec3;

    fn set_velocity(&mut self, velocity: Vec3);

    /// The floor's normal while the body stands on one.
    fn floor(&self) -> Option<Vec3>;

    /// For an engine that can tell this more cheaply than the normal.
    fn is_on_floor(&self) -> bool {
        self.floor().is_some()
    }

    /// Whether the last slide touched something overhead that is too flat to be a wall.
    fn is_on_ceiling(&self) -> bool {
        false
    }

    /// The velocity of the floor that carries the body, which [`Motor::velocity`] leaves out.
    fn floor_velocity(&self) -> Vec3 {
        Vec3::ZERO
    }

    /// Moves for `delta` seconds, sliding along what is in the way, and updates [`Motor::floor`]. The
    /// core does the carrying, so the floor neither carries the body nor adds to its velocity.
    fn slide(&mut self, velocity: Vec3, delta: f32) -> Slid;

    /// False for a floor that the designer has excluded from carrying the body.
    fn is_carried_by(&mut self, _floor: BodyId) -> bool {
        true
    }

    /// What a body that leaves its floor keeps of the floor's velocity.
    fn kept_on_leaving(&self, floor_velocity: Vec3) -> Vec3 {
        floor_velocity
    }

    /// Whether the engine itself finds the body in something that it collides with.
    fn is_overlapping(&mut self) -> bool {
        true
    }

    /// Puts the body at a place that is known to be free.
    fn place(&mut self, feet: Vec3);

    /// Takes what the body has been placed on as its floor, if that is no steeper than `max_angle`.
    fn settle(&mut self, max_angle: f32);

    /// Takes a floor with this `normal` as its own, which the core knows that the body stands on.
    fn restore_floor(&mut self, _normal: Vec3) {
        self.settle(ANY_FLOOR);
    }

    /// Gives up the floor, so that it no longer carries the body.
    fn lift_off(&mut self);

    /// Forgets the wall that it last slid against, in an engine that remembers one.
    fn leave_wall(&mut self) {}

    /// Turns the body to its left, by radians about up.
    fn turn(&mut self, _angle: f32) {}

    /// Resizes the capsule, keeping the feet where they are.
    fn set_height(&mut self, height: f32);

    /// The gravity where the body is, as a share of the level's usual gravity. Negative pulls upward.
    fn gravity_share(&mut self, _is_fresh: bool) -> f32 {
        1.0
    }

    /// What a loose body would fall with here, in m/s². `is_fresh` allows for an engine that has not seen the body here yet.
    fn gravity(&mut self, _is_fresh: bool) -> Vec3 {
        Vec3::ZERO
    }

    /// Turns the body and its up, and puts it at `feet`. The rest of the call still has the old up.
    fn tilt(&mut self, _turn: Quat, _feet: Vec3) {}

    /// [`Motor::shove`], spread over the engine's next step. A replayed tick gives none.
    fn press(&mut self, _body: BodyId, _impulse: Vec3, _point: Vec3) {}

    /// A game's own code has run, and may have changed the body behind the motor's back.
    fn refresh(&mut self) {}

    /// Stops a loose body turning about up, halves its tipping and adds `spin`, as hands on it do.
    fn steady(&mut self, _body: BodyId, _spin: Vec3) {}

    /// Applies an impulse, in N s, to a loose body at `point`.
    fn shove(&mut self, _body: BodyId, _impulse: Vec3, _point: Vec3) {}
}
