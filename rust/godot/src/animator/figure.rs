//! Keeps a rig in step with its Skeleton3D, and writes poses into that.

use glam::{Affine3A, Mat3A};
use godot::classes::{BoneMap, Engine, Skeleton3D};
use godot::prelude::*;
use traversal_pose::{Animator, Rig, Timing};

use super::skeleton;
use crate::convert::{ToCore, ToEngine};

/// The share by which a model's size may change before it is measured again.
const MAX_GROWTH: f32 = 0.01;

#[derive(Default)]
pub struct Figure {
    read: Option<Reading>,
    /// Each bone's last pose, in its parent's space.
    drawn: Vec<(usize, Affine3A)>,
}

struct Reading {
    /// The skeleton's version and size at the time.
    version: u64,
    size: f32,
    animator: Result<Animator, String>,
}

impl Figure {
    /// Reads the skeleton, unless it is as it was. The model stands upright in the space of `subject`.
    pub fn keep_up_with(
        &mut self,
        skeleton: &Gd<Skeleton3D>,
        subject: Option<Gd<Node3D>>,
        map: Option<&Gd<BoneMap>>,
    ) -> Result<(), String> {
        let basis_of = |node: &Node3D| {
            if node.is_inside_tree() {
                node.get_global_transform().to_core().matrix3
            } else {
                Mat3A::IDENTITY
            }
        };
        let (version, basis) = (skeleton.get_version(), basis_of(skeleton));
        let size = basis.determinant().abs().cbrt();
        self.read.take_if(|read| {
            read.version != version || (size - read.size).abs() > MAX_GROWTH * size
        });
        let read = self.read.get_or_insert_with(|| {
            self.drawn.clear();
            let frame = subject.map_or(Mat3A::IDENTITY, |subject| basis_of(&subject));
            let unscaled = frame.transpose() * frame.x_axis.length_recip();
            let animator = skeleton::read(skeleton, unscaled * basis, map).map(Animator::new);
            Reading { version, size, animator }
        });
        read.animator.as_ref().map(|_| ()).map_err(String::clone)
    }

    pub fn rig(&self) -> Option<&Rig> {
        self.read.as_ref()?.animator.as_ref().ok().map(Animator::rig)
    }

    pub fn animator(&mut self) -> Option<&mut Animator> {
        self.read.as_mut()?.animator.as_mut().ok()
    }

    /// `is_held` repeats the last pose, and `is_between` draws between the last two ticks.
    pub fn draw(
        &mut self,
        mut skeleton: Gd<Skeleton3D>,
        is_held: bool,
        is_between: bool,
        hides_head: bool,
    ) {
        if self.read.as_ref().is_none_or(|read| read.version != skeleton.get_version()) {
            return;
        }
        if let Some(animator) = self.animator().filter(|_| !is_held) {
            let is_smoothed = skeleton.get_tree().is_physics_interpolation_enabled();
            let fraction = Engine::singleton().get_physics_interpolation_fraction() as f32;
            let (fraction, place) = match is_between {
                true => (fraction, skeleton.get_global_transform_interpolated()),
                false => (1.0, skeleton.get_global_transform()),
            };
            let clip = animator.wants_clip().then(|| {
                animator
                    .rig()
                    .read_pose(|bone| skeleton.get_bone_global_pose(bone as i32).to_core())
            });
            let pose =
                animator.pose(Timing { fraction, interpolates_bases: is_smoothed }, clip.as_ref());
            let bones =
                pose.map(|pose| animator.rig().bone_poses(&pose, place.to_core(), hides_head));
            if let Some(bones) =
                bones.filter(|bones| bones.iter().all(|(_, pose)| pose.is_finite()))
            {
                self.drawn = bones;
            }
        }
        for (bone, pose) in &self.drawn {
            skeleton.set_bone_pose(*bone as i32, pose.to_engine());
        }
    }
}
