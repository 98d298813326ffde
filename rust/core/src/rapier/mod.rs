//! Runs the search and the moves in a rapier3d level.

use glam::{Affine3A, Vec2, Vec3};
use rapier3d::control::{CharacterLength, KinematicCharacterController};
use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::parry::shape;
use rapier3d::prelude::{Collider, ColliderHandle, Pose, QueryPipeline, Ray, RigidBody};

use crate::level::network::{Grip, GripId, Link, Network};
use crate::level::rails::{Rail, RailId};
use crate::{BodyId, Capsule, Hit, Motor, Slid, Sweep, Tuning, World};

/// Metres that a walking body keeps from the level.
const MARGIN: f32 = 0.003;

/// Metres below the feet within which a floor holds the body.
const FLOOR_SNAP: f32 = 0.03;

/// The part of a character that an engine would keep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RapierBody {
    pub feet: Vec3,
    pub velocity: Vec3,
    /// With its normal.
    floor: Option<(Vec3, BodyId)>,
    height: f32,
}

impl RapierBody {
    pub fn standing_at(feet: Vec3, tuning: &Tuning) -> Self {
        Self { feet, velocity: Vec3::ZERO, floor: None, height: tuning.standing_height }
    }
}

/// A [`World`] and a [`Motor`], in which a [`BodyId`] names a collider. Step the physics before
/// each tick.
pub struct RapierMotor<'a> {
    /// Its filter has to leave out sensors and the character's own collider.
    pub level: QueryPipeline<'a>,
    pub tuning: &'a Tuning,
    pub body: &'a mut RapierBody,
    pub network: Option<&'a Network>,
    /// Volumes that are no part of the physics world.
    pub water: &'a [Collider],
}

impl<'a> RapierMotor<'a> {
    /// In a level with no grips, rails or water.
    pub fn unmarked(
        level: QueryPipeline<'a>,
        tuning: &'a Tuning,
        body: &'a mut RapierBody,
    ) -> Self {
        Self { level, tuning, body, network: None, water: &[] }
    }

    fn shape(&self, capsule: Capsule) -> shape::Capsule {
        let half_axis = self.tuning.up.by(capsule.height / 2.0 - capsule.radius);
        shape::Capsule::new(-half_axis, half_axis, capsule.radius)
    }

    fn own_capsule(&self) -> (Capsule, Vec3) {
        let capsule = Capsule::within(self.tuning.radius, self.body.height);
        (capsule, self.body.feet + self.tuning.up.by(capsule.height / 2.0))
    }

    /// Where a collider is nearest to the body at `pose`. A cast that grazes a surface now and then
    /// gives a wild normal, and this does not.
    fn nearest(&self, handle: ColliderHandle, pose: Pose) -> Option<query::Contact> {
        let (collider, shape) =
            (self.level.colliders.get(handle)?, self.shape(self.own_capsule().0));
        query::contact(collider.position(), collider.shape(), &pose, &shape, 2.0 * FLOOR_SNAP)
            .ok()?
    }

    fn rigid_body(&self, body: BodyId) -> Option<&RigidBody> {
        let parent = self.level.colliders.get(handle_of(body))?.parent()?;
        self.level.bodies.get(parent)
    }

    fn material_velocity(&self, body: BodyId, point: Vec3) -> Option<Vec3> {
        Some(self.rigid_body(body)?.velocity_at_point(point))
    }
}

fn id_of(handle: ColliderHandle) -> BodyId {
    let (index, generation) = handle.into_raw_parts();
    BodyId(u64::from(generation) << 32 | u64::from(index))
}

fn handle_of(body: BodyId) -> ColliderHandle {
    ColliderHandle::from_raw_parts(body.0 as u32, (body.0 >> 32) as u32)
}

impl World for RapierMotor<'_> {
    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        let ray = Ray::new(from, to - from);
        let hits =
            self.level.intersect_ray(ray, 1.0, true).filter(|(_, _, hit)| hit.time_of_impact > 0.0);
        let (handle, _, hit) =
            hits.min_by(|a, b| a.2.time_of_impact.total_cmp(&b.2.time_of_impact))?;
        Some(Hit {
            point: ray.point_at(hit.time_of_impact),
            normal: hit.normal,
            body: id_of(handle),
        })
    }

    fn overlaps(&mut self, capsule: Capsule, centre: Vec3) -> bool {
        self.level
            .intersect_shape(Pose::from_translation(centre), &self.shape(capsule))
            .next()
            .is_some()
    }

    fn contact(&mut self, capsule: Capsule, centre: Vec3) -> Option<Hit> {
        let (pose, shape) = (Pose::from_translation(centre), self.shape(capsule));
        let contacts = self.level.intersect_shape(pose, &shape).filter_map(|(handle, collider)| {
            Some((
                handle,
                query::contact(collider.position(), collider.shape(), &pose, &shape, MARGIN)
                    .ok()??,
            ))
        });
        let (handle, contact) = contacts.min_by(|a, b| a.1.dist.total_cmp(&b.1.dist))?;
        Some(Hit { point: contact.point1, normal: contact.normal1, body: id_of(handle) })
    }

    fn sweep(&mut self, capsule: Capsule, centre: Vec3, motion: Vec3) -> Option<Sweep> {
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let (_, hit) = self.level.cast_shape(
            &Pose::from_translation(centre),
            motion,
            &self.shape(capsule),
            options,
        )?;
        let touching = hit.time_of_impact;
        Some(Sweep { clear: (touching - MARGIN / 4.0 / motion.length()).max(0.0), touching })
    }

    fn pose(&mut self, body: BodyId) -> Option<Affine3A> {
        let pose = self.level.colliders.get(handle_of(body))?.position();
        Some(Affine3A::from_rotation_translation(pose.rotation, pose.translation))
    }

    fn velocity_at(&mut self, body: BodyId, point: Vec3) -> Vec3 {
        self.material_velocity(body, point).unwrap_or_default()
    }

    fn centre_of_mass(&mut self, body: BodyId) -> Option<Vec3> {
        Some(self.rigid_body(body)?.center_of_mass())
    }

    fn grip(&mut self, id: GripId) -> Option<Grip> {
        self.network?.grip(id)
    }

    fn grips_near(&mut self, centre: Vec3, radius: f32) -> Vec<GripId> {
        self.network.iter().flat_map(|it| it.near(centre, radius)).map(|(id, _)| id).collect()
    }

    fn way_toward(&mut self, from: GripId, input: Vec2) -> Option<Link> {
        self.network?.way_toward(from, input)
    }

    fn rail(&mut self, id: RailId) -> Option<Rail> {
        self.network?.rails.get(id).cloned()
    }

    fn rails_near(&mut self, centre: Vec3, radius: f32) -> Vec<RailId> {
        self.network.map(|it| it.rails.near(centre, radius)).unwrap_or_default()
    }

    fn is_water(&mut self, point: Vec3) -> bool {
        self.water.iter().any(|volume| volume.shape().contains_point(volume.position(), point))
    }
}

impl Motor for RapierMotor<'_> {
    fn feet(&self) -> Vec3 {
        self.body.feet
    }

    fn velocity(&self) -> Vec3 {
        self.body.velocity
    }

    fn set_velocity(&mut self, velocity: Vec3) {
        self.body.velocity = velocity;
    }

    fn floor(&self) -> Option<Vec3> {
        self.body.floor.map(|(normal, _)| normal)
    }

    fn floor_velocity(&self) -> Vec3 {
        let floor = self.body.floor;
        floor.and_then(|(_, base)| self.material_velocity(base, self.feet())).unwrap_or_default()
    }

    fn slide(&mut self, velocity: Vec3, delta: f32) -> Slid {
        let (tuning, up) = (self.tuning, self.tuning.up);
        let controller = KinematicCharacterController {
            up: up.vector(),
            offset: CharacterLength::Absolute(MARGIN),
            max_slope_climb_angle: tuning.floor_max_angle,
            min_slope_slide_angle: tuning.floor_max_angle,
            snap_to_ground: None,
            ..Default::default()
        };
        let (capsule, centre) = self.own_capsule();
        let mut slid = Slid { velocity, ..Slid::default() };
        let pose = Pose::from_translation(centre);
        // With no time, the controller adds no carry of its own.
        let moved = controller.move_shape(
            0.0,
            &self.level,
            &self.shape(capsule),
            &pose,
            velocity * delta,
            |collision| {
                let contact = self.nearest(collision.handle, collision.character_pos);
                let normal = contact.map_or(collision.hit.normal1, |contact| contact.normal1);
                if !tuning.is_walkable(normal) {
                    slid.velocity -= normal * slid.velocity.dot(normal).min(0.0);
                    slid.wall = Some(Hit {
                        point: collision.hit.witness1,
                        normal,
                        body: id_of(collision.handle),
                    });
                }
            },
        );
        self.body.feet += moved.translation;
        self.body.floor = None;
        if up.of(velocity) <= 0.0 {
            self.settle(tuning.floor_max_angle);
        }
        if self.body.floor.is_some() {
            slid.velocity = up.flat(slid.velocity);
        }
        slid
    }

    fn place(&mut self, feet: Vec3) {
        self.body.feet = feet;
    }

    fn settle(&mut self, max_angle: f32) {
        let up = self.tuning.up;
        let (capsule, centre) = self.own_capsule();
        let around = Capsule {
            radius: capsule.radius + FLOOR_SNAP,
            height: capsule.height + 2.0 * FLOOR_SNAP,
        };
        let around = self.shape(around);
        let near = self.level.intersect_shape(Pose::from_translation(centre), &around);
        let floors = near.filter_map(|(handle, _)| {
            let contact = self.nearest(handle, Pose::from_translation(centre))?;
            let rise = up.of(contact.normal1);
            (rise >= max_angle.cos()).then_some((
                (contact.dist - MARGIN) / rise,
                contact.normal1,
                handle,
            ))
        });
        let floor = floors.filter(|floor| floor.0 <= FLOOR_SNAP).min_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((gap, normal, handle)) = floor {
            self.body.feet -= up.by(gap.max(0.0));
            self.body.floor = Some((normal, id_of(handle)));
        }
    }

    fn lift_off(&mut self) {
        self.body.floor = None;
    }

    fn set_height(&mut self, height: f32) {
        self.body.height = height;
    }
}
