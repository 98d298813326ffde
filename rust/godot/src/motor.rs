//! A CharacterBody3D and its level, as the core sees them.

use std::cell::OnceCell;

use glam::{Affine3A, Vec2, Vec3};
use godot::classes::physics_server_3d::{BodyMode, BodyParameter};
use godot::classes::{CharacterBody3D, Engine, PhysicsServer3D};
use godot::prelude::*;
use traversal_core::network::{Grip, GripId, Link};
use traversal_core::{BodyId, Capsule, Hit, LooseBody, Motor, Plan, Slid, Sweep, Up, World};

use crate::collider::Collider;
use crate::convert::{ToCore, ToEngine, node_of};
use crate::debug_draw::Mark;
use crate::plan::TraversalPlan;
use crate::space::Space;
use crate::{monitors, networks};

/// Metres of the slide that takes the body off its floor.
const LIFT_OFF: f32 = 0.01;

/// Metres below the body within which its floor is looked for, in turn.
const SETTLE_DEPTHS: [f32; 4] = [0.008, 0.013, 0.03, 0.05];

/// How a designer has marked the level.
#[derive(Default)]
pub struct Markup {
    pub climb_mask: u32,
    pub no_climb_group: StringName,
    pub grapple_mask: u32,
    pub no_grapple_group: StringName,
    pub water_group: StringName,
    pub veto: Option<Callable>,
}

/// What has been read from the node since it last changed. The core asks often, and each read is a call into the engine.
#[derive(Default)]
pub struct Known {
    feet: OnceCell<Vec3>,
    velocity: OnceCell<Vec3>,
    on_floor: OnceCell<bool>,
    floor_normal: OnceCell<Vec3>,
}

impl Known {
    pub fn at(feet: Vec3, velocity: Vec3) -> Self {
        Self { feet: feet.into(), velocity: velocity.into(), ..Self::default() }
    }
}

pub struct GodotMotor<'a> {
    pub body: &'a mut Gd<CharacterBody3D>,
    pub space: Space<'a>,
    /// `None` for a survey, which only looks.
    pub collider: Option<&'a mut Collider>,
    pub markup: &'a Markup,
    pub up: Up,
    /// From the body's origin to its feet, in world space.
    pub feet_offset: Vec3,
    /// Collects the queries while they are being drawn.
    pub marks: Option<Vec<Mark>>,
    /// False once a veto has taken the body out of the tree.
    pub in_tree: bool,
    pub known: Known,
    /// The normal of a loaded floor, which stands in for the engine's until the body next moves.
    pub loaded_floor: &'a mut Option<Vec3>,
}

impl GodotMotor<'_> {
    fn mark(&mut self, capsule: Option<Capsule>, from: Vec3, to: Vec3, blocked: bool) {
        monitors::count_query();
        if let Some(marks) = &mut self.marks {
            marks.push(Mark { capsule, from, to, blocked });
        }
    }

    /// The seconds for which `move_and_slide()` will move.
    fn engine_delta(&self) -> f32 {
        let in_physics = Engine::singleton().is_in_physics_frame();
        (if in_physics {
            self.body.get_physics_process_delta_time()
        } else {
            self.body.get_process_delta_time()
        }) as f32
    }

    /// A contact has no setter, but a slide that leaves it clears it.
    fn shed_contact(&mut self, remains: fn(&CharacterBody3D) -> bool) {
        if !self.in_tree || self.engine_delta() <= 0.0 {
            return;
        }
        let (position, velocity) = (self.body.get_position(), self.body.get_velocity());
        *self.loaded_floor = None;
        self.set_velocity(self.up.by(LIFT_OFF) / self.engine_delta());
        self.body.move_and_slide();
        if remains(self.body) {
            // There was no room to leave it, so slide where there is nothing to touch.
            let mask = self.body.get_collision_mask();
            self.body.set_collision_mask(0);
            self.body.move_and_slide();
            self.body.set_collision_mask(mask);
        }
        self.body.set_position(position);
        self.body.set_velocity(velocity);
        self.known = Known::default();
    }

    /// The steep contact of the last slide that most opposed `velocity`.
    fn wall_against(&mut self, velocity: Vec3) -> Option<Hit> {
        let floor = (self.body.get_floor_max_angle()).cos();
        let slides = (0..self.body.get_slide_collision_count())
            .filter_map(|index| self.body.get_slide_collision(index));
        let contacts = slides.flat_map(|slide| {
            (0..slide.get_collision_count()).map(move |index| Hit {
                point: slide.get_position_ex().collision_index(index).done().to_core(),
                normal: slide.get_normal_ex().collision_index(index).done().to_core(),
                body: slide.get_collider_rid_ex().collision_index(index).done().to_core(),
            })
        });
        let up = self.up;
        let walls = contacts.filter(|hit| up.of(hit.normal).abs() < floor);
        walls.min_by(|a, b| a.normal.dot(velocity).total_cmp(&b.normal.dot(velocity)))
    }
}

/// Whether a body is on a layer of `mask`, with neither its `node` nor an ancestor in `excluded`.
fn is_allowed(body: BodyId, node: Option<Gd<Node>>, mask: u32, excluded: &StringName) -> bool {
    PhysicsServer3D::singleton().body_get_collision_layer(body.to_engine()) & mask != 0
        && !std::iter::successors(node, |node| node.get_parent())
            .any(|node| node.is_in_group(excluded))
}

impl World for GodotMotor<'_> {
    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        let hit = self.space.ray(from, to);
        self.mark(None, from, hit.map_or(to, |hit| hit.point), hit.is_some());
        hit
    }

    fn overlaps(&mut self, capsule: Capsule, centre: Vec3) -> bool {
        let overlaps = self.space.overlaps(capsule, centre);
        self.mark(Some(capsule), centre, centre, overlaps);
        overlaps
    }

    fn contact(&mut self, capsule: Capsule, centre: Vec3) -> Option<Hit> {
        let hit = self.space.contact(capsule, centre);
        self.mark(Some(capsule), centre, centre, hit.is_some());
        hit
    }

    fn sweep(&mut self, capsule: Capsule, centre: Vec3, motion: Vec3) -> Option<Sweep> {
        let sweep = self.space.sweep(capsule, centre, motion);
        self.mark(
            Some(capsule),
            centre,
            centre + motion * sweep.map_or(1.0, |sweep| sweep.clear),
            sweep.is_some(),
        );
        sweep
    }

    /// Read from the server, which an AnimatableBody3D's node can be a tick ahead of.
    fn pose(&mut self, body: BodyId) -> Option<Affine3A> {
        let state = self.space.state_of(body)?;
        Some(state.get_transform().to_core())
    }

    fn velocity_at(&mut self, body: BodyId, point: Vec3) -> Vec3 {
        self.space.state_of(body).map_or(Vec3::ZERO, |state| {
            state
                .get_velocity_at_local_position(point.to_engine() - state.get_transform().origin)
                .to_core()
        })
    }

    fn is_climbable(&mut self, body: BodyId) -> bool {
        let node = node_of(body);
        let is_character =
            node.clone().is_some_and(|node| node.try_cast::<CharacterBody3D>().is_ok());
        !is_character && is_allowed(body, node, self.markup.climb_mask, &self.markup.no_climb_group)
    }

    fn is_hookable(&mut self, body: BodyId) -> bool {
        is_allowed(body, node_of(body), self.markup.grapple_mask, &self.markup.no_grapple_group)
    }

    /// A parent that has moved in this frame has not told its points yet, so this one is asked.
    fn grip(&mut self, id: GripId) -> Option<Grip> {
        let grip = networks::read(self.space.rid(), |network| network.grip(id))??;
        Some(Grip { pose: id.to_engine()?.get_global_transform().to_core(), ..grip })
    }

    fn grips_near(&mut self, centre: Vec3, radius: f32) -> Vec<GripId> {
        networks::read(self.space.rid(), |network| {
            network
                .near(centre, radius)
                .filter(|(_, grip)| grip.can_hang)
                .map(|(id, _)| id)
                .collect()
        })
        .unwrap_or_default()
    }

    fn way_toward(&mut self, from: GripId, input: Vec2) -> Option<Link> {
        networks::read(self.space.rid(), |network| network.way_toward(from, input))?
    }

    fn is_water(&mut self, point: Vec3) -> bool {
        self.in_tree && self.space.is_in_area(point, &self.markup.water_group)
    }

    fn vetoes(&mut self, plan: &Plan) -> bool {
        let Some(veto) = self.markup.veto.as_ref().filter(|_| self.in_tree) else {
            return !self.in_tree;
        };
        let vetoed = veto.call(&[TraversalPlan::of(plan).to_variant()]).booleanize();
        self.known = Known::default();
        self.in_tree = self.body.is_inside_tree()
            && self.collider.as_ref().is_none_or(|collider| collider.is_intact());
        vetoed || !self.in_tree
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

    fn floor_velocity(&self) -> Vec3 {
        if self.is_on_floor() { self.body.get_platform_velocity().to_core() } else { Vec3::ZERO }
    }

    fn slide(&mut self, velocity: Vec3, delta: f32) -> Slid {
        let engine_delta = self.engine_delta();
        if !self.in_tree || engine_delta <= 0.0 {
            return Slid { velocity, ..Slid::default() };
        }
        // The engine moves for its own delta, so a tick of another length scales the velocity.
        let scale = delta / engine_delta;
        let carried = self.floor_velocity() * engine_delta;
        *self.loaded_floor = None;
        self.set_velocity(velocity * scale);
        self.body.move_and_slide();
        self.known = Known::default();
        let wall = if self.body.is_on_wall() { self.wall_against(velocity) } else { None };
        Slid { velocity: self.velocity() / scale, carried, wall }
    }

    /// Another body's collision exception for this one shows only in the engine's own test.
    fn is_overlapping(&mut self) -> bool {
        let pose = self.body.get_global_transform();
        self.body.test_move_ex(pose, Vector3::ZERO).recovery_as_collision(true).done()
    }

    fn place(&mut self, feet: Vec3) {
        if self.in_tree {
            self.body.set_global_position((feet - self.feet_offset).to_engine());
            self.known.feet.take();
        }
    }

    fn settle(&mut self, max_angle: f32) {
        if !self.in_tree {
            return;
        }
        let (angle, length) = (self.body.get_floor_max_angle(), self.body.get_floor_snap_length());
        self.body.set_floor_max_angle(max_angle);
        let position = self.body.get_position();
        // Only the contact is wanted. GodotPhysics3D's snap may miss, or end inside the floor.
        for depth in SETTLE_DEPTHS {
            self.body.set_floor_snap_length(depth);
            self.body.apply_floor_snap();
            self.body.set_position(position);
            if self.body.is_on_floor() {
                break;
            }
        }
        self.body.set_floor_max_angle(angle);
        self.body.set_floor_snap_length(length);
        self.known = Known::default();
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
            let (feet, rotation) =
                (self.feet(), glam::Quat::from_axis_angle(self.up.vector(), angle));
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

    fn loose_body(&mut self, body: BodyId) -> Option<LooseBody> {
        let (mut server, rid) = (PhysicsServer3D::singleton(), body.to_engine());
        if ![BodyMode::RIGID, BodyMode::RIGID_LINEAR].contains(&server.body_get_mode(rid)) {
            return None;
        }
        Some(LooseBody {
            mass: server.body_get_param(rid, BodyParameter::MASS).try_to().ok()?,
            velocity: server.body_get_direct_state(rid)?.get_linear_velocity().to_core(),
        })
    }

    fn shove(&mut self, body: BodyId, impulse: Vec3) {
        PhysicsServer3D::singleton()
            .body_apply_central_impulse(body.to_engine(), impulse.to_engine());
    }
}
