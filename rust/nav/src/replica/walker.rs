//! A body in a replica. It slides as Godot's CharacterBody3D does.

use glam::{Affine3A, Vec2, Vec3};
use traversal_core::level::network::{Grip, GripId, Link};
use traversal_core::level::rails::{Rail, RailId, Volume};
use traversal_core::{BodyId, Capsule, Hit, Motor, Slid, Sweep, Tuning, World};

use super::mesh::{Mesh, Near};
use super::triangle::{Axis, Nearest, TOLERANCE};
use super::{Bounds, Material, Replica};

/// Metres that it keeps from the level, and within which something counts as touched.
const MARGIN: f32 = 0.001;
const TOUCHING: f32 = 0.004;

/// Metres by which it is pulled down to the floor that it walks on, and within which it finds one
/// that it has been put on.
const SNAP: f32 = 0.1;
const SETTLING: f32 = 0.05;

const MAX_SLIDES: usize = 5;

#[derive(Clone)]
pub struct Walker<'a> {
    pub replica: &'a Replica,
    pub tuning: &'a Tuning,
    /// The fixed level, and then the parts that are there.
    meshes: Vec<Placed<'a>>,
    feet: Vec3,
    velocity: Vec3,
    floor: Option<Vec3>,
    is_on_ceiling: bool,
    height: f32,
}

#[derive(Clone)]
struct Placed<'a> {
    mesh: &'a Mesh,
    near: Near<'a>,
    /// These two are a part's. The pose comes with its inverse.
    part: Option<usize>,
    pose: Option<[Affine3A; 2]>,
}

fn hit_of(near: Nearest, solid: u32, pose: Option<&[Affine3A; 2]>) -> Hit {
    let (point, normal) = pose.map_or((near.point, near.normal), |[pose, _]| {
        (pose.transform_point3(near.point), pose.transform_vector3(near.normal))
    });
    Hit { point, normal, body: BodyId(solid.into()) }
}

fn inward(axis: Axis, pose: Option<&[Affine3A; 2]>) -> Axis {
    pose.map_or(axis, |[_, inverse]| axis.map(|end| inverse.transform_point3(end)))
}

impl<'a> Walker<'a> {
    /// In the fixed level, with none of its parts.
    pub fn new(replica: &'a Replica, tuning: &'a Tuning) -> Self {
        Self {
            replica,
            tuning,
            meshes: vec![Placed {
                mesh: &replica.fixed,
                near: Near::default(),
                part: None,
                pose: None,
            }],
            feet: Vec3::ZERO,
            velocity: Vec3::ZERO,
            floor: None,
            is_on_ceiling: false,
            height: tuning.standing_height,
        }
    }

    /// Has only these parts there, each at its pose.
    pub fn set_parts(&mut self, parts: impl IntoIterator<Item = (usize, Affine3A)>) {
        self.meshes.truncate(1);
        self.meshes.extend(parts.into_iter().map(|(part, pose)| Placed {
            mesh: &self.replica.parts[part],
            near: Near::default(),
            part: Some(part),
            pose: Some([pose, pose.inverse()]),
        }));
    }

    fn meshes(
        &mut self,
    ) -> impl Iterator<Item = (&'a Mesh, &mut Near<'a>, Option<&[Affine3A; 2]>)> {
        self.meshes.iter_mut().map(|it| (it.mesh, &mut it.near, it.pose.as_ref()))
    }

    fn axis(&self, capsule: Capsule, centre: Vec3) -> Axis {
        let half = self.tuning.up.by((capsule.height / 2.0 - capsule.radius).max(0.0));
        [centre - half, centre + half]
    }

    fn radius(&self) -> f32 {
        Capsule::within(self.tuning.radius, self.height).radius
    }

    fn own_axis(&self) -> Axis {
        let capsule = Capsule { radius: self.radius(), height: self.height };
        self.axis(capsule, self.feet + self.tuning.up.by(self.height / 2.0))
    }

    fn cast(&mut self, axis: Axis, radius: f32, motion: Vec3) -> Option<(f32, Hit)> {
        let hits = self.meshes().filter_map(|(mesh, near, pose)| {
            let motion = pose.map_or(motion, |[_, inverse]| inverse.transform_vector3(motion));
            let (share, near, solid) = mesh.sweep(near, inward(axis, pose), radius, motion)?;
            Some((share, hit_of(near, solid, pose)))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The nearest contact within `radius` whose normal `counts`, with its distance from the axis.
    fn nearest(
        &mut self,
        axis: Axis,
        radius: f32,
        counts: impl Fn(Vec3) -> bool,
    ) -> Option<(f32, Hit)> {
        let mut best: Option<(f32, Hit)> = None;
        for (mesh, near, pose) in self.meshes() {
            mesh.touch(near, inward(axis, pose), radius, |near, solid| {
                let hit = hit_of(near, solid, pose);
                if best.is_none_or(|it| near.distance < it.0) && counts(hit.normal) {
                    best = Some((near.distance, hit));
                }
            });
        }
        best
    }

    fn floor_within(&mut self, gap: f32, max_angle: f32) -> Option<Vec3> {
        let (up, least) = (self.tuning.up, (max_angle + 0.01).cos());
        let near = self.nearest(self.own_axis(), self.radius() + gap, |it| up.of(it) >= least);
        near.map(|(_, hit)| hit.normal)
    }

    fn get_out(&mut self) {
        let radius = self.radius();
        for _ in 0..MAX_SLIDES {
            let Some((distance, hit)) = self.nearest(self.own_axis(), radius, |_| true) else {
                return;
            };
            self.feet += hit.normal * (radius + MARGIN - distance);
        }
    }

    fn snap(&mut self) {
        let (tuning, from) = (self.tuning, self.feet);
        let down = tuning.up.by(-SNAP);
        if let Some((share, hit)) = self.cast(self.own_axis(), self.radius() + MARGIN, down) {
            self.feet += down * share;
            self.floor = Some(hit.normal)
                .filter(|it| tuning.is_walkable(*it))
                .or_else(|| self.floor_within(TOUCHING, tuning.floor_max_angle));
            self.feet = if self.floor.is_some() { self.feet } else { from };
        }
    }

    fn material(&self, body: BodyId) -> Material {
        self.replica.materials.get(body.0 as usize).map_or(Material::PLAIN, |it| it.0)
    }
}

impl World for Walker<'_> {
    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Hit> {
        let hits = self.meshes().filter_map(|(mesh, near, pose)| {
            let [from, to] = inward([from, to], pose);
            let (share, triangle) = mesh.ray(near, from, to - from)?;
            let near =
                Nearest { distance: 0.0, point: from.lerp(to, share), normal: triangle.normal };
            Some((share, hit_of(near, triangle.solid, pose)))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, hit)| hit)
    }

    fn overlaps(&mut self, capsule: Capsule, centre: Vec3) -> bool {
        let axis = self.axis(capsule, centre);
        self.meshes()
            .any(|(mesh, near, pose)| mesh.overlaps(near, inward(axis, pose), capsule.radius))
    }

    fn contact(&mut self, capsule: Capsule, centre: Vec3) -> Option<Hit> {
        let inside = self.meshes().find_map(|(mesh, _, pose)| {
            let [centre, _] = inward([centre; 2], pose);
            let face = mesh.face_round(centre)?;
            let point = centre - face.normal * face.height_of(centre);
            Some(hit_of(Nearest { distance: 0.0, point, normal: face.normal }, face.solid, pose))
        });
        let axis = self.axis(capsule, centre);
        inside.or_else(|| Some(self.nearest(axis, capsule.radius + 2.0 * TOLERANCE, |_| true)?.1))
    }

    fn sweep(&mut self, capsule: Capsule, centre: Vec3, motion: Vec3) -> Option<Sweep> {
        let (share, _) = self.cast(self.axis(capsule, centre), capsule.radius, motion)?;
        let slack = MARGIN / 2.0 / motion.length();
        Some(Sweep { clear: (share - slack).max(0.0), touching: (share + slack).min(1.0) })
    }

    fn pose(&mut self, body: BodyId) -> Option<Affine3A> {
        let part = self.replica.part_of(body);
        let posed = self.meshes.iter().find(|it| it.part == part).and_then(|it| it.pose);
        Some(posed.map_or(Affine3A::IDENTITY, |[pose, _]| pose))
    }

    fn is_climbable(&mut self, body: BodyId) -> bool {
        self.material(body).is_climbable
    }

    fn is_hookable(&mut self, body: BodyId) -> bool {
        self.material(body).is_hookable
    }

    fn is_climbing_surface(&mut self, body: BodyId) -> bool {
        self.material(body).is_climbing_surface
    }

    fn grip(&mut self, id: GripId) -> Option<Grip> {
        self.replica.level.network.grip(id)
    }

    fn grips_near(&mut self, centre: Vec3, radius: f32) -> Vec<GripId> {
        self.replica.level.network.near(centre, radius).map(|(id, _)| id).collect()
    }

    fn way_toward(&mut self, from: GripId, input: Vec2) -> Option<Link> {
        self.replica.level.network.way_toward(from, input)
    }

    fn rail(&mut self, id: RailId) -> Option<Rail> {
        self.replica.level.network.rails.get(id).cloned()
    }

    fn rails_near(&mut self, centre: Vec3, radius: f32) -> Vec<RailId> {
        self.replica.level.network.rails.near(centre, radius)
    }

    fn ladder_volume(&mut self, id: RailId) -> Option<Volume> {
        self.replica.level.ladder_volumes.get(&id).copied()
    }

    fn ladder_volumes_near(&mut self, centre: Vec3, radius: f32) -> Vec<RailId> {
        let is_near =
            |it: &Volume| Bounds::of_box(it.0, Vec3::splat(2.0)).grown(radius).contains(centre);
        let volumes = self.replica.level.ladder_volumes.iter();
        volumes.filter(|(_, volume)| is_near(volume)).map(|(id, _)| *id).collect()
    }

    fn is_water(&mut self, point: Vec3) -> bool {
        self.replica.water.face_round(point).is_some()
    }
}

impl Motor for Walker<'_> {
    fn feet(&self) -> Vec3 {
        self.feet
    }

    fn velocity(&self) -> Vec3 {
        self.velocity
    }

    fn set_velocity(&mut self, velocity: Vec3) {
        self.velocity = velocity;
    }

    fn floor(&self) -> Option<Vec3> {
        self.floor
    }

    fn is_on_ceiling(&self) -> bool {
        self.is_on_ceiling
    }

    fn slide(&mut self, velocity: Vec3, delta: f32) -> Slid {
        let (tuning, up) = (self.tuning, self.tuning.up);
        let is_rising = up.of(velocity) > 0.0;
        let walks = self.floor.take().is_some() && !is_rising;
        let (mut slid, mut motion) = (Slid { velocity, wall: None }, velocity * delta);
        let mut last: Option<Vec3> = None;
        self.is_on_ceiling = false;
        if !walks {
            self.get_out();
        }
        for _ in 0..MAX_SLIDES {
            let is_moving = motion.length() > TOLERANCE;
            let met = is_moving.then(|| self.cast(self.own_axis(), self.radius() + MARGIN, motion));
            let Some((share, hit)) = met.flatten() else {
                self.feet += motion;
                break;
            };
            self.feet += motion * share;
            motion *= 1.0 - share;
            let mut normal = hit.normal;
            if tuning.is_walkable(normal) {
                self.floor = Some(normal);
                // It keeps its heading and its speed over a slope, and does not slip down one.
                let level = if is_rising { motion } else { up.flat(motion) };
                let over = level - up.by(level.dot(normal) / up.of(normal));
                motion = over.normalize_or_zero() * level.length();
            } else {
                if tuning.is_walkable(-normal) {
                    self.is_on_ceiling = true;
                } else if slid.wall.is_none_or(|it| it.normal.dot(velocity) > normal.dot(velocity))
                {
                    slid.wall = Some(hit);
                }
                if walks || self.floor.is_some() && !is_rising {
                    normal = up.heading(normal).unwrap_or(normal);
                }
                motion -= normal * motion.dot(normal).min(0.0);
                slid.velocity -= normal * slid.velocity.dot(normal).min(0.0);
            }
            if let Some(other) =
                last.replace(normal).filter(|it| motion.dot(*it) < -TOLERANCE / 4.0)
            {
                let crease = other.cross(normal).normalize_or_zero();
                motion = crease * motion.dot(crease);
                if ![other, normal].iter().any(|it| tuning.is_walkable(*it)) {
                    slid.velocity = crease * slid.velocity.dot(crease);
                }
            }
        }
        if walks {
            let touched = self.floor.take();
            self.snap();
            self.floor = self.floor.or(touched);
        }
        if self.floor.is_some() && !is_rising {
            slid.velocity = up.flat(slid.velocity);
        }
        self.velocity = slid.velocity;
        slid
    }

    fn place(&mut self, feet: Vec3) {
        self.feet = feet;
    }

    fn settle(&mut self, max_angle: f32) {
        self.floor = self.floor.or_else(|| self.floor_within(SETTLING, max_angle));
    }

    fn restore_floor(&mut self, normal: Vec3) {
        self.floor = Some(normal);
    }

    fn lift_off(&mut self) {
        self.floor = None;
    }

    fn set_height(&mut self, height: f32) {
        self.height = height;
    }
}
