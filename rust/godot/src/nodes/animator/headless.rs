//! Takes the head out of a first-person view, and leaves it in the shadow.
//!
//! Each mesh gets a skin that folds the head's vertices away, and a twin that only casts the shadow. The bones
//! stay as they are, so what is attached to the head does too.

use godot::classes::geometry_instance_3d::ShadowCastingSetting as Shadow;
use godot::classes::node::InternalMode;
use godot::classes::{MeshInstance3D, Skeleton3D, Skin};
use godot::prelude::*;

use super::skeleton::{bone_of, skinned_meshes};

/// What the head's vertices are scaled by.
const FOLDED: f32 = 1e-4;

/// On a folded skin: the one that it was made from. A duplicated node comes with a folded skin.
pub const WHOLE: &str = "_traversal_whole_skin";

/// With what it had: its skin and its shadow.
struct Folded {
    mesh: Gd<MeshInstance3D>,
    twin: Option<Gd<MeshInstance3D>>,
    was: (Gd<Skin>, Shadow),
}

/// The meshes are as they were once it is dropped.
pub struct Headless {
    meshes: Vec<Folded>,
    /// How many children the skeleton had then.
    pub children: i32,
}

impl Headless {
    pub fn of(skeleton: &Gd<Skeleton3D>, head: i32) -> Self {
        let fold = |(mut mesh, whole): (Gd<MeshInstance3D>, Gd<Skin>)| {
            let shadow = mesh.get_cast_shadows_setting();
            let skin = folded(skeleton, &whole, head).filter(|_| shadow != Shadow::SHADOWS_ONLY)?;
            let twin = (shadow != Shadow::OFF).then(|| twin_of(&mut mesh, &whole, skeleton));
            mesh.set_skin(&skin);
            mesh.set_cast_shadows_setting(Shadow::OFF);
            Some(Folded { mesh, twin, was: (whole, shadow) })
        };
        Self {
            meshes: skinned_meshes(skeleton).into_iter().filter_map(fold).collect(),
            children: skeleton.get_child_count(),
        }
    }
}

/// `None` for a skin with no part in the head.
fn folded(skeleton: &Skeleton3D, whole: &Gd<Skin>, head: i32) -> Option<Gd<Skin>> {
    let is_in_head = |bind: &i32| {
        let parent = |bone: &i32| Some(skeleton.get_bone_parent(*bone)).filter(|it| *it >= 0);
        std::iter::successors(bone_of(skeleton, whole, *bind), parent).any(|bone| bone == head)
    };
    let binds = Vec::from_iter((0..whole.get_bind_count()).filter(is_in_head));
    let mut skin = (!binds.is_empty()).then(|| whole.duplicate_resource())?;
    for bind in binds {
        skin.set_bind_bone(bind, head);
        skin.set_bind_name(bind, &StringName::from(&skeleton.get_bone_name(head)));
        skin.set_bind_pose(bind, whole.get_bind_pose(bind).scaled(Vector3::splat(FOLDED)));
    }
    skin.set_meta(WHOLE, &whole.to_variant());
    Some(skin)
}

fn twin_of(
    mesh: &mut Gd<MeshInstance3D>,
    whole: &Gd<Skin>,
    skeleton: &Gd<Skeleton3D>,
) -> Gd<MeshInstance3D> {
    let mut twin = MeshInstance3D::new_alloc();
    twin.set("mesh", &mesh.get("mesh"));
    twin.set_cast_shadows_setting(Shadow::SHADOWS_ONLY);
    twin.set_layer_mask(mesh.get_layer_mask());
    twin.set_extra_cull_margin(mesh.get_extra_cull_margin());
    twin.set_skeleton_path(&NodePath::from(&format!("../{}", mesh.get_path_to(skeleton))));
    twin.set_skin(whole);
    mesh.add_child_ex(&twin).internal(InternalMode::BACK).done();
    twin
}

impl Drop for Headless {
    fn drop(&mut self) {
        for Folded { mesh, twin, was } in
            self.meshes.iter_mut().filter(|it| it.mesh.is_instance_valid())
        {
            mesh.set_skin(&was.0);
            mesh.set_cast_shadows_setting(was.1);
            twin.iter_mut().filter(|it| it.is_instance_valid()).for_each(|twin| twin.queue_free());
        }
    }
}
