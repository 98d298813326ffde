//! Reads the node that a hand is to hold.

use godot::classes::{BoneAttachment3D, Skeleton3D};
use godot::prelude::*;
use traversal_pose::{Grip, Rig};

use crate::convert::ToCore;

/// One that the figure carries is taken relative to its bone, since its node is a frame behind the pose.
pub fn read(node: &Gd<Node3D>, skeleton: &Gd<Skeleton3D>, rig: &Rig) -> Option<Grip> {
    let mut pose = node.is_inside_tree().then(|| node.get_global_transform().to_core())?;
    let above = std::iter::successors(Some(node.clone().upcast::<Node>()), |it| it.get_parent());
    let mut attachments = above.filter_map(|it| it.try_cast::<BoneAttachment3D>().ok());
    let mut bone = None;
    if let Some(attachment) =
        attachments.find(|it| it.get_parent() == Some(skeleton.clone().upcast()))
    {
        pose = attachment.get_global_transform().to_core().inverse() * pose;
        let mut carrier = usize::try_from(attachment.get_bone_idx()).ok()?;
        while !rig.bones().any(|it| it == carrier) {
            pose = skeleton.get_bone_pose(carrier as i32).to_core() * pose;
            carrier = usize::try_from(skeleton.get_bone_parent(carrier as i32)).ok()?;
        }
        bone = Some(carrier);
    }
    pose.is_finite().then_some(Grip { pose, bone })
}
