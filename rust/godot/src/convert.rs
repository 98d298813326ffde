//! Every conversion between Godot's types and the core's.

use glam::{Affine3A, Vec3};
use godot::prelude::*;
use traversal_core::BodyId;

pub trait ToCore {
    type Core;
    fn to_core(self) -> Self::Core;
}

pub trait ToEngine {
    type Engine;
    fn to_engine(self) -> Self::Engine;
}

impl ToCore for Vector3 {
    type Core = Vec3;
    fn to_core(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }
}

impl ToEngine for Vec3 {
    type Engine = Vector3;
    fn to_engine(self) -> Vector3 {
        Vector3::new(self.x, self.y, self.z)
    }
}

impl ToCore for Transform3D {
    type Core = Affine3A;
    fn to_core(self) -> Affine3A {
        let Self { basis, origin } = self;
        let [x, y, z, origin] = [basis.col_a(), basis.col_b(), basis.col_c(), origin]
            .map(|column| column.to_core().into());
        Affine3A::from_cols(x, y, z, origin)
    }
}

impl ToEngine for Affine3A {
    type Engine = Transform3D;
    fn to_engine(self) -> Transform3D {
        let [x, y, z, origin] = self.to_cols_array_2d().map(Vector3::from_array);
        Transform3D::from_cols(x, y, z, origin)
    }
}

impl ToCore for Rid {
    type Core = BodyId;
    fn to_core(self) -> BodyId {
        BodyId(self.to_u64())
    }
}

impl ToEngine for BodyId {
    type Engine = Rid;
    fn to_engine(self) -> Rid {
        Rid::new(self.0)
    }
}

/// A rotation that takes +Y to the unit vector `up`.
pub fn basis_with_up(up: Vec3) -> Basis {
    Affine3A::from_quat(glam::Quat::from_rotation_arc(Vec3::Y, up)).to_engine().basis
}
