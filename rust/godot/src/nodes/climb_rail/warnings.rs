//! What is wrong with a rail, and how to mend it.

use godot::classes::{CharacterBody3D, PhysicsShapeQueryParameters3D, SphereShape3D};
use godot::prelude::*;
use traversal_core::level::rails::{Fault, MAX_LENGTH, MAX_POINTS, Rail, RailKind};
use traversal_core::{Tuning, Up};

use super::ClimbRail3D;
use crate::convert::{ToCore, ToEngine};

impl ClimbRail3D {
    /// A body of the default size, which stands along the node's +Y.
    pub fn tuning(&self) -> Tuning {
        let mut tuning = Tuning::DEFAULT;
        tuning.up = Up::new(self.base().get_global_basis().col_b().to_core()).unwrap_or(Up::Y);
        tuning
    }

    pub(super) fn warning(&self) -> Option<String> {
        let curve = self.base().get_curve().filter(|curve| curve.get_point_count() >= 2);
        if curve.is_none() {
            return Some("It has no curve. Give it a Curve3D with two points or more.".into());
        } else if !self.base().is_inside_tree() {
            return None;
        }
        let Some(rail) = self.rail() else {
            return Some(format!(
                "Its curve has no length, is over {MAX_LENGTH} m long, or needs over {MAX_POINTS} straight legs. Move its points apart, or split it."
            ));
        };
        let place = |point: glam::Vec3| {
            let Vector3 { x, y, z } = self.base().to_local(point.to_engine());
            format!("({x:.1}, {y:.1}, {z:.1})")
        };
        Some(match self.fault(&rail)? {
            Fault::TooShort(least) => {
                format!("It is too short to use. Make it {least:.2} m long or more.")
            }
            Fault::NotUpright if rail.kind == RailKind::Rope => {
                "A rope hangs from its first point. Draw it from the top down.".into()
            }
            Fault::NotUpright => format!(
                "A {} has to be upright. Draw it from the bottom to the top, or choose another kind.",
                self.kind
            ),
            Fault::NotLevel => format!(
                "A {} has to be level, to within 45 degrees. Draw it so, or choose another kind.",
                self.kind
            ),
            Fault::NoFloor(point) => format!(
                "Nothing is under the beam at {}. Put a collider just under the curve.",
                place(point)
            ),
            Fault::Blocked(point) => format!(
                "It is blocked at {}: a body does not fit there. Make room, or turn the node so that its +Z points out of the wall.",
                place(point)
            ),
        })
    }

    fn fault(&self, rail: &Rail) -> Option<Fault> {
        let world =
            self.base().get_world_3d().filter(|_| crate::physics::space::is_open_to_queries());
        let mut space = world.and_then(|world| world.get_direct_space_state());
        let (mut query, mut ball) =
            (PhysicsShapeQueryParameters3D::new_gd(), SphereShape3D::new_gd());
        query.set_shape(&ball);
        let fault = rail.fault(&self.tuning(), |centre, radius| {
            ball.set_radius(radius);
            crate::physics::space::wait_for(ball.get_rid());
            query.set_transform(Transform3D::new(Basis::IDENTITY, centre.to_engine()));
            let found =
                space.as_mut().map(|space| space.intersect_shape(&query)).unwrap_or_default();
            found
                .iter_shared()
                .any(|hit| hit.get_or_nil("collider").try_to::<Gd<CharacterBody3D>>().is_err())
        });
        fault.filter(|fault| space.is_some() || !matches!(fault, Fault::NoFloor(_)))
    }
}
