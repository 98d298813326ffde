//! A point as a bouldering hold, and how that is drawn.

use godot::classes::node::InternalMode;
use godot::classes::{MeshInstance3D, SphereMesh, StandardMaterial3D};
use godot::prelude::*;
use traversal_limbs::{Hold, HoldId};

use super::ClimbPoint3D;
use crate::convert::ToCore;
use crate::nodes::bouldering::ClimbHoldType;

#[godot_api(secondary)]
impl ClimbPoint3D {
    #[func]
    pub(super) fn _redraw(&mut self) {
        let old = self.look.0.clone().filter(Gd::is_instance_valid);
        let is_busy = !crate::draw::takes_children(&self.base());
        match (old, self.show_hold) {
            (Some(look), _) => self.dress(look),
            (None, true) if is_busy => drop(self.base_mut().call_deferred("_redraw", &[])),
            (None, true) => {
                let look = MeshInstance3D::new_alloc();
                self.look.0 = Some(look.clone());
                self.dress(look.clone());
                self.base_mut().add_child_ex(&look).internal(InternalMode::BACK).done();
            }
            (None, false) => {}
        }
    }
}

impl ClimbPoint3D {
    /// The point as a limb's hold. `None` while it is disabled or out of the tree.
    pub fn hold(&self) -> Option<Hold> {
        (self.enabled && self.base().is_inside_tree()).then(|| Hold {
            id: HoldId(self.base().instance_id().to_core().0),
            pose: self.base().get_global_transform().to_core(),
            kind: self.hold_type.as_ref().map(|kind| kind.bind().to_core()).unwrap_or_default(),
        })
    }

    /// It is hidden while the changes add up to more than none.
    pub fn crumble(&mut self, change: i32) {
        self.look.1 += change;
        if let Some(look) = self.look.0.as_mut().filter(|it| it.is_instance_valid()) {
            look.set_visible(self.show_hold && self.look.1 <= 0);
        }
    }

    fn dress(&mut self, mut look: Gd<MeshInstance3D>) {
        let (mesh, size, color) = self
            .hold_type
            .as_ref()
            .map(Gd::bind)
            .map_or((None, ClimbHoldType::USUAL_SIZE, ClimbHoldType::USUAL_COLOR), |it| {
                (it.mesh.clone(), it.mesh_size, it.color)
            });
        let mesh = mesh.unwrap_or_else(|| SphereMesh::new_gd().upcast());
        let bounds = mesh.get_aabb();
        look.set_transform(Transform3D::IDENTITY);
        look.set_material_override(Gd::<godot::classes::Material>::null_arg());
        look.set_mesh(&mesh);
        let scale = size / bounds.size;
        if scale.is_finite() && scale.to_array().iter().all(|it| *it > 0.0) {
            look.set_transform(Transform3D::new(
                Basis::from_scale(scale),
                -bounds.center() * scale,
            ));
        }
        let is_tinted = self.hold_color.a > 0.0;
        if self.hold_material.is_some() {
            look.set_material_override(self.hold_material.as_ref());
        } else if is_tinted
            || (0..mesh.get_surface_count()).all(|it| mesh.surface_get_material(it).is_none())
        {
            let mut material = StandardMaterial3D::new_gd();
            material.set_albedo(if is_tinted { self.hold_color } else { color });
            look.set_material_override(&material);
        }
        self.crumble(0);
    }
}
