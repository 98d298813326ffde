//! Every conversion between Godot's types and the core's.

pub mod node_names;
pub mod node_refs;

use glam::{Affine3A, Vec2, Vec3};
use godot::classes::{Curve, PhysicsServer3D};
use godot::prelude::*;
use traversal_core::level::network::GripId;
use traversal_core::level::rails::RailId;
use traversal_core::{BodyId, Hit, MISSING};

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

impl ToCore for Vector2 {
    type Core = Vec2;
    fn to_core(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }
}

impl ToEngine for Vec2 {
    type Engine = Vector2;
    fn to_engine(self) -> Vector2 {
        Vector2::new(self.x, self.y)
    }
}

impl ToCore for InstanceId {
    type Core = GripId;
    fn to_core(self) -> GripId {
        GripId(self.to_i64() as u64)
    }
}

impl ToEngine for RailId {
    type Engine = Option<Gd<Node3D>>;
    /// A `ClimbRail3D`, or a ladder's Area3D.
    fn to_engine(self) -> Self::Engine {
        instance(self.0)
    }
}

pub fn instance<T: GodotClass>(id: u64) -> Option<Gd<T>> {
    let id = Some(id).filter(|id| *id != MISSING)?;
    Gd::try_from_instance_id(InstanceId::try_from_i64(id as i64)?).ok()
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
        if self.0 == MISSING { Rid::Invalid } else { Rid::new(self.0) }
    }
}

impl ToEngine for Hit {
    type Engine = VarDictionary;
    fn to_engine(self) -> VarDictionary {
        vdict! {
            "position" => self.point.to_engine(),
            "normal" => self.normal.to_engine(),
            "collider" => &object_of(self.body).to_variant(),
        }
    }
}

/// A rotation that takes +Y to the unit vector `up`.
pub fn basis_with_up(up: Vec3) -> Basis {
    Affine3A::from_quat(glam::Quat::from_rotation_arc(Vec3::Y, up)).to_engine().basis
}

/// The same turn at a scale of 1. `None` for a basis that is flat or not finite.
pub fn unscaled(basis: Basis) -> Option<Basis> {
    // gdext's own method panics on a small determinant, such as that of a model in centimetres.
    let [x, y, z] = [basis.col_a(), basis.col_b(), basis.col_c()].map(ToCore::to_core);
    let x = x.try_normalize()?;
    let y = y.reject_from_normalized(x).try_normalize()?;
    let z = z.reject_from_normalized(x).reject_from_normalized(y).try_normalize()?;
    Some(Basis::from_cols(x.to_engine(), y.to_engine(), z.to_engine()))
}

/// The object that owns a body in the physics server, while there is one.
pub fn object_of(body: BodyId) -> Option<Gd<Object>> {
    let mut server = PhysicsServer3D::singleton();
    // The one call that takes a freed body without logging an error.
    server.body_get_direct_state(body.to_engine())?;
    let id = InstanceId::try_from_i64(server.body_get_object_instance_id(body.to_engine()) as i64)?;
    Gd::try_from_instance_id(id).ok()
}

/// [`object_of`], when that is a node.
pub fn node_of(body: BodyId) -> Option<Gd<Node>> {
    object_of(body)?.try_cast().ok()
}

/// The curve's value `progress` of the way, from 0 to 1, through its domain.
pub fn sample(curve: &Curve, progress: f32) -> f32 {
    curve.sample(curve.get_min_domain() + curve.get_domain_range() * progress)
}

/// Its global transform without the scale, unless that is flat or not finite.
pub fn rigid_pose(node: &Node3D) -> Option<Transform3D> {
    let pose = node.get_global_transform();
    Some(Transform3D::new(unscaled(pose.basis)?, pose.origin)).filter(Transform3D::is_finite)
}
