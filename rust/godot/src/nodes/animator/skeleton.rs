//! Reads a rig out of a Skeleton3D, its skins and a bone map.

use glam::{Mat3A, Vec3};
use godot::classes::{BoneMap, MeshInstance3D, Skeleton3D, Skin};
use godot::prelude::*;
use traversal_pose::{Bone, Part, Rig, Skeleton, Unreadable};

use super::headless::WHOLE;
use super::proportions::Proportions;
use crate::convert::ToCore;

/// Reading takes time by the square of the bones.
const MAX_BONES: i32 = 2000;

/// The rig, or why there is none. `basis` is as in [`Skeleton`].
pub fn read(
    node: &Gd<Skeleton3D>,
    basis: Mat3A,
    map: Option<&Gd<BoneMap>>,
    sizes: &Proportions,
) -> Result<Rig, String> {
    let count = node.get_bone_count();
    if count > MAX_BONES {
        return Err(format!("It cannot pose this skeleton: it has over {MAX_BONES} bones."));
    }
    let bone = |index| Bone {
        name: node.get_bone_name(index).to_string(),
        parent: node.get_bone_parent(index).try_into().ok(),
        rest: sizes.resized(index, node.get_bone_rest(index).to_core()),
        bind: None,
    };
    let mut skeleton = Skeleton { bones: (0..count).map(bone).collect(), basis, bounds: None };
    let mut meshes = skinned_meshes(node);
    // Where skins disagree, the last counts.
    meshes.sort_by_key(|(_, skin)| skin.get_bind_count());
    for (mesh, skin) in meshes {
        read_binds(node, &skin, &mut skeleton.bones);
        let Some(own) = mesh.get_mesh().map(|mesh| mesh.get_aabb()) else { continue };
        let [low, high] = skeleton.bounds.unwrap_or([Vec3::MAX, Vec3::MIN]);
        skeleton.bounds = Some([low.min(own.position.to_core()), high.max(own.end().to_core())]);
    }
    let chosen = map.map(|map| chosen_in(node, map)).transpose()?.unwrap_or_default();
    Rig::read(&skeleton, &chosen).map_err(|why| {
        let advice =
            if why == Unreadable::Degenerate { "" } else { " Name the bone in its Bone Map." };
        format!("It cannot pose this skeleton: {why}.{advice}")
    })
}

/// Each with its whole skin.
pub fn skinned_meshes(skeleton: &Gd<Skeleton3D>) -> Vec<(Gd<MeshInstance3D>, Gd<Skin>)> {
    let model = skeleton.get_parent().unwrap_or_else(|| skeleton.clone().upcast());
    let found = model.find_children_ex("*").type_("MeshInstance3D").owned(false).done();
    let meshes = found.iter_shared().filter_map(|node| node.try_cast::<MeshInstance3D>().ok());
    let is_skinned_here = |mesh: &Gd<MeshInstance3D>| {
        let path = mesh.get_skeleton_path();
        let its = if path.is_empty() { mesh.get_parent() } else { mesh.get_node_or_null(&path) };
        its.is_some_and(|its| its.instance_id() == skeleton.instance_id())
    };
    let whole = |skin: Gd<Skin>| {
        if skin.has_meta(WHOLE) { skin.get_meta(WHOLE).try_to().ok() } else { Some(skin) }
    };
    meshes
        .filter(is_skinned_here)
        .filter_map(|mesh| Some((mesh.clone(), whole(mesh.get_skin()?)?)))
        .collect()
}

pub fn bone_of(skeleton: &Skeleton3D, skin: &Skin, bind: i32) -> Option<i32> {
    let name = GString::from(&skin.get_bind_name(bind));
    let index = if name.is_empty() { skin.get_bind_bone(bind) } else { skeleton.find_bone(&name) };
    (0..skeleton.get_bone_count()).contains(&index).then_some(index)
}

fn read_binds(skeleton: &Skeleton3D, skin: &Skin, bones: &mut [Bone]) {
    for bind in 0..skin.get_bind_count() {
        if let Some(bone) = bone_of(skeleton, skin, bind).map(|index| &mut bones[index as usize]) {
            bone.bind =
                Some(skin.get_bind_pose(bind).to_core().inverse()).filter(|it| it.is_finite());
        }
    }
}

fn chosen_in(skeleton: &Skeleton3D, map: &BoneMap) -> Result<Vec<(Part, usize)>, String> {
    let profile = map.get_profile();
    let listed = Part::all().filter(|part| {
        profile.as_ref().is_some_and(|profile| profile.find_bone(&part.name()) >= 0)
    });
    let named = listed.map(|part| (part, GString::from(&map.get_skeleton_bone_name(&part.name()))));
    let find = |(part, name): (Part, GString)| {
        // A model that was imported with this very map has had its bones renamed.
        let bone = [&name, &GString::from(&part.name())].map(|name| skeleton.find_bone(name));
        let bone = bone.into_iter().find_map(|bone| usize::try_from(bone).ok());
        bone.map(|bone| (part, bone)).ok_or_else(|| {
            format!(
                "Its Bone Map has \"{name}\" for {}, and the skeleton has no such bone.",
                part.name()
            )
        })
    };
    named.filter(|(_, name)| !name.is_empty()).map(find).collect()
}
