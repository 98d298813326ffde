//! A CharacterBody3D, as the core moves it.

mod contacts;
mod gravity;
mod level;
mod loose;
mod markup;
pub mod shapes;
mod stand_in;

use std::cell::OnceCell;

use glam::{Quat, Vec3};
use godot::classes::character_body_3d::PlatformOnLeave;
use godot::classes::{CharacterBody3D, Engine, PhysicsServer3D};
use godot::prelude::*;
pub use markup::{Markup, Veto, is_character};
use traversal_core::{BodyId, Capsule, Motor, Slid, Up};

use crate::convert::{ToCore, ToEngine};
use crate::physics::collider::Collider;
use crate::physics::space::Space;

/// One query: a ray, or a capsule that ended at `to`.
pub struct Mark {
    pub capsule: Option<Capsule>,
    pub from: Vec3,
    pub to: Vec3,
    pub blocked: bool,
}

/// What has been read from the node since it last changed. The core asks often, and each read is a call into the engine.
#[derive(Default)]
pub struct Known {
    feet: OnceCell<Vec3>,
    velocity: OnceCell<Vec3>,
    on_floor: OnceCell<bool>,
    floor_normal: OnceCell<Vec3>,
    floor_velocity: OnceCell<Vec3>,
}

impl Known {
    pub fn at(feet: Vec3, velocity: Vec3) -> Self {
        Self { feet: feet.into(), velocity: velocity.into(), ..Self::default() }
    }
}

pub struct GodotMotor<'a> {
    /// Not a `Gd`, which checks the object's type on each use.
    pub body: &'a mut CharacterBody3D,
    pub space: Space<'a>,
    /// `None` for a survey, which only looks.
    pub collider: Option<&'a mut Collider>,
    pub markup: &'a Markup,
    pub up: Up,
    /// From the body's origin to its feet, in world space.
    pub feet_offset: Vec3,
    /// Collects the queries while they are being drawn.
    pub marks: Option<Vec<Mark>>,
    /// False once a script has taken the body out of the tree.
    pub in_tree: bool,
    /// Whether this tick has been run before, and the level has felt it then.
    pub is_replaying: bool,
    pub known: Known,
    /// The normal of a loaded floor, which stands in for the engine's until the body next moves.
    pub loaded_floor: &'a mut Option<Vec3>,
    /// The engine's gravity once it has been read, and the place that it is for.
    pub felt_gravity: Option<Vec3>,
    pub stepped_at: &'a mut Option<Vec3>,
}

impl GodotMotor<'_> {
    /// The seconds for which `move_and_slide()` will move.
    fn engine_delta(&self) -> f32 {
        let in_physics = Engine::singleton().is_in_physics_frame();
        (if in_physics {
            self.body.get_physics_process_delta_time()
        } else {
            self.body.get_process_delta_time()
        }) as f32
    }
}

impl Motor for GodotMotor<'_> {
    fn feet(&self) -> Vec3 {
        let origin = || {
            if self.in_tree { self.body.get_global_position() } else { self.body.get_position() }
        };
        *self.known.feet.get_or_init(|| origin().to_core() + self.feet_offset)
    }

    fn velocity(&self) -> Vec3 {
        *self.known.velocity.get_or_init(|| self.body.get_velocity().to_core())
    }

    fn set_velocity(&mut self, velocity: Vec3) {
        if self.known.velocity.get() != Some(&velocity) {
            self.body.set_velocity(velocity.to_engine());
            self.known.velocity = velocity.into();
        }
    }

    fn floor(&self) -> Option<Vec3> {
        let normal = || self.loaded_floor.unwrap_or_else(|| self.body.get_floor_normal().to_core());
        self.is_on_floor().then(|| *self.known.floor_normal.get_or_init(normal))
    }

    fn is_on_floor(&self) -> bool {
        *self.known.on_floor.get_or_init(|| self.body.is_on_floor())
    }

    fn is_on_ceiling(&self) -> bool {
        self.body.is_on_ceiling()
    }

    fn floor_velocity(&self) -> Vec3 {
        let read = || self.body.get_platform_velocity().to_core();
        if self.is_on_floor() { *self.known.floor_velocity.get_or_init(read) } else { Vec3::ZERO }
    }

    fn slide(&mut self, velocity: Vec3, delta: f32) -> Slid {
        let engine_delta = self.engine_delta();
        if !self.in_tree || engine_delta <= 0.0 {
            return Slid { velocity, ..Slid::default() };
        }
        // The engine moves for its own delta, so a tick of another length scales the velocity.
        let scale = delta / engine_delta;
        *self.loaded_floor = None;
        self.set_velocity(velocity * scale);
        if self.floor_velocity() == Vec3::ZERO {
            self.body.move_and_slide();
        } else {
            // The core has carried the body already.
            let layers = self.body.get_platform_floor_layers();
            self.body.set_platform_floor_layers(0);
            self.body.move_and_slide();
            self.body.set_platform_floor_layers(layers);
        }
        self.known = Known::default();
        let wall = if self.body.is_on_wall() { self.wall_against(velocity) } else { None };
        Slid { velocity: self.velocity() / scale, wall }
    }

    fn is_carried_by(&mut self, floor: BodyId) -> bool {
        let layer = PhysicsServer3D::singleton().body_get_collision_layer(floor.to_engine());
        layer & self.body.get_platform_floor_layers() != 0
    }

    fn kept_on_leaving(&self, floor_velocity: Vec3) -> Vec3 {
        if floor_velocity == Vec3::ZERO {
            return floor_velocity;
        }
        // Read as a Variant, since gdext's getter panics on a number that it does not know.
        let on_leave = self.body.get("platform_on_leave");
        if on_leave == PlatformOnLeave::DO_NOTHING.to_variant() {
            Vec3::ZERO
        } else if on_leave == PlatformOnLeave::ADD_UPWARD_VELOCITY.to_variant() {
            floor_velocity - self.up.by(self.up.of(floor_velocity).min(0.0))
        } else {
            floor_velocity
        }
    }

    /// Another body's collision exception for this one shows only in the engine's own test.
    fn is_overlapping(&mut self) -> bool {
        self.in_tree && {
            let pose = self.body.get_global_transform();
            self.body.test_move_ex(pose, Vector3::ZERO).recovery_as_collision(true).done()
        }
    }

    fn place(&mut self, feet: Vec3) {
        if self.in_tree {
            self.body.set_global_position((feet - self.feet_offset).to_engine());
            self.known.feet.take();
        }
    }

    fn settle(&mut self, max_angle: f32) {
        self.snap_to_floor(max_angle);
    }

    fn restore_floor(&mut self, normal: Vec3) {
        self.snap_to_known_floor(normal);
    }

    fn lift_off(&mut self) {
        if self.is_on_floor() {
            self.shed_contact(CharacterBody3D::is_on_floor);
        }
    }

    fn leave_wall(&mut self) {
        if self.body.is_on_wall() {
            self.shed_contact(CharacterBody3D::is_on_wall);
        }
    }

    fn turn(&mut self, angle: f32) {
        if self.in_tree {
            let (feet, rotation) = (self.feet(), Quat::from_axis_angle(self.up.vector(), angle));
            self.body.global_rotate(self.up.vector().to_engine(), angle);
            self.body.orthonormalize();
            self.feet_offset = rotation * self.feet_offset;
            self.place(feet);
        }
    }

    fn set_height(&mut self, height: f32) {
        if self.in_tree
            && let Some(collider) = &mut self.collider
        {
            collider.set_height(height);
        }
    }

    fn gravity_share(&mut self, is_fresh: bool) -> f32 {
        if !self.in_tree {
            return 1.0;
        }
        let usual = gravity::usual();
        let here = self.gravity_here(is_fresh).to_engine();
        let is_reversed = here.dot(usual) <= 0.0 && self.up.of(here.to_core()) > 0.0;
        let share = if usual == Vector3::ZERO { 1.0 } else { here.length() / usual.length() };
        if is_reversed { -share } else { share }
    }

    fn gravity(&mut self, is_fresh: bool) -> Vec3 {
        if self.in_tree { self.gravity_here(is_fresh) } else { Vec3::ZERO }
    }

    fn tilt(&mut self, turn: Quat, feet: Vec3) {
        if self.in_tree {
            let (axis, angle) = turn.to_axis_angle();
            self.body.global_rotate(axis.normalize().to_engine(), angle);
            self.body.orthonormalize();
            self.body.set_up_direction((turn * self.up.vector()).to_engine());
            self.feet_offset = turn * self.feet_offset;
            self.place(feet);
        }
    }

    fn press(&mut self, body: BodyId, impulse: Vec3, point: Vec3) {
        let step = self.body.get_physics_process_delta_time() as f32;
        if let Some(mut state) =
            self.space.state_of(body).filter(|_| !self.is_replaying && step > 0.0)
        {
            let offset = point.to_engine() - state.get_transform().origin;
            state.set_sleep_state(false);
            state.apply_force_ex((impulse / step).to_engine()).position(offset).done();
        }
    }

    fn refresh(&mut self) {
        self.known = Known::default();
        self.in_tree = self.in_tree
            && self.body.is_inside_tree()
            && self.collider.as_ref().is_none_or(|collider| collider.is_intact());
    }

    fn steady(&mut self, body: BodyId, spin: Vec3) {
        if let Some(mut state) = self.space.state_of(body) {
            let tipping = self.up.flat(state.get_angular_velocity().to_core());
            state.set_angular_velocity((tipping / 2.0 + spin).to_engine());
        }
    }

    fn shove(&mut self, body: BodyId, impulse: Vec3, point: Vec3) {
        if let Some(mut state) = self.space.state_of(body) {
            let offset = point.to_engine() - state.get_transform().origin;
            state.apply_impulse_ex(impulse.to_engine()).position(offset).done();
        }
    }
}
