//! The gravity where the body is.

use std::cell::Cell;

use glam::Vec3;
use godot::classes::area_3d::SpaceOverride;
use godot::classes::physics_server_3d::BodyState;
use godot::classes::{Area3D, Engine, PhysicsServer3D, ProjectSettings};
use godot::prelude::*;
use traversal_core::Motor;

use super::GodotMotor;
use crate::convert::{ToCore, ToEngine};

/// In ticks.
const OVERLAP_LAG: f32 = 2.0;

/// The project's. It is read once in a physics frame, since that takes a twentieth of a tick.
pub fn usual() -> Vector3 {
    thread_local!(static READ: Cell<Option<(u64, Vector3)>> = Cell::default());
    let frame = Engine::singleton().get_physics_frames();
    let read = READ.get().filter(|(of, _)| *of == frame).unwrap_or_else(|| (frame, in_settings()));
    READ.set(Some(read));
    read.1
}

fn in_settings() -> Vector3 {
    let setting = |name: &str| ProjectSettings::singleton().get_setting_with_override(name);
    let strength = setting("physics/3d/default_gravity").try_to_relaxed().unwrap_or(0.0);
    setting("physics/3d/default_gravity_vector").try_to().unwrap_or(Vector3::ZERO) * strength
}

impl GodotMotor<'_> {
    /// The engine's answer is for where its last step had the body. That is some other place in a
    /// replay and after a teleport, so then the areas here are added up as it would.
    pub(super) fn gravity_here(&mut self, is_fresh: bool) -> Vec3 {
        if let Some(felt) = self.felt_gravity.filter(|_| !is_fresh) {
            return felt;
        }
        let origin = self.feet() - self.feet_offset;
        if !self.is_replaying && self.velocity() == Vec3::ZERO {
            self.wake();
        }
        if !(is_fresh || self.is_replaying) {
            *self.stepped_at = Some(origin);
            return *self.felt_gravity.insert(self.body.get_gravity().to_core());
        }
        // An area that is on no layer is known only by the engine's answer.
        let found = self.gravity_of_areas(origin).or_else(|| {
            let has_left_an_area = self.gravity_of_areas((*self.stepped_at)?).is_some();
            has_left_an_area.then(usual)
        });
        found.unwrap_or_else(|| self.body.get_gravity()).to_core()
    }

    /// GodotPhysics3D finds the gravity only for a body that has been placed since its last step.
    fn wake(&self) {
        let pose = self.body.get_global_transform().to_variant();
        PhysicsServer3D::singleton().body_set_state(
            self.body.get_rid(),
            BodyState::TRANSFORM,
            &pose,
        );
    }

    /// For a body at `origin`. `None` with no area there that a query can find.
    fn gravity_of_areas(&mut self, origin: Vec3) -> Option<Vector3> {
        let (layers, size) = (self.body.get_collision_layer(), self.collider.as_ref()?.size);
        // The engine notices late that the body has come into an area or left it.
        let lag = self.velocity() * self.engine_delta() * OVERLAP_LAG;
        let centre = origin + self.feet_offset + self.up.by(size.height / 2.0) - lag;
        let areas = self.space.areas_touching(size, centre);
        let mut areas = Vec::from_iter(areas.filter_map(|it| it.try_cast::<Area3D>().ok()));
        areas.retain(|it| {
            it.get_collision_mask() & layers != 0 && mode_of(it) != SpaceOverride::DISABLED
        });
        areas.sort_by_key(|it| (-i64::from(it.get_priority()), it.instance_id()));
        areas.dedup();
        let mut total = areas.first().map(|_| Vector3::ZERO)?;
        for area in areas {
            let (mode, pull) = (mode_of(&area), pull_of(&area, origin.to_engine()));
            let replaces = [SpaceOverride::REPLACE, SpaceOverride::REPLACE_COMBINE].contains(&mode);
            total = if replaces { pull } else { total + pull };
            if [SpaceOverride::REPLACE, SpaceOverride::COMBINE_REPLACE].contains(&mode) {
                return Some(total);
            }
        }
        Some(total + usual())
    }
}

/// Read as a Variant, since gdext's getter panics on a number that it does not know.
fn mode_of(area: &Area3D) -> SpaceOverride {
    area.get("gravity_space_override").try_to().unwrap_or(SpaceOverride::DISABLED)
}

fn pull_of(area: &Area3D, point: Vector3) -> Vector3 {
    if !area.is_gravity_a_point() {
        return area.get_gravity_direction() * area.get_gravity();
    }
    let way = area.get_global_transform() * area.get_gravity_point_center() - point;
    let unit = area.get_gravity_point_unit_distance();
    let falloff =
        if unit > 0.0 { unit * unit / way.length_squared().max(f32::EPSILON) } else { 1.0 };
    way.normalized_or_zero() * area.get_gravity() * falloff
}
