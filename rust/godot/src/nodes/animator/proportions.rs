//! Notices bone lengths and scales that a game changes.

use glam::{Affine3A, Vec3};
use godot::classes::Skeleton3D;

use crate::convert::ToCore;

/// Bones that are looked at in each tick.
const POLLED: usize = 2;

/// The share by which a size has to differ.
const CHANGED: f32 = 0.01;

/// A bone's distance from its parent, and its scale.
type Size = (f32, Vec3);

struct Bone {
    index: i32,
    /// Of its rest when it was first seen, and as the rig has it.
    first: Size,
    used: Size,
}

#[derive(Default)]
pub struct Proportions {
    bones: Vec<Bone>,
    next: usize,
    /// The size that the next bone had in the last tick, if that was new. A clip's would differ again.
    suspected: Option<Size>,
}

fn size_of(pose: Affine3A) -> Size {
    (pose.translation.length(), super::figure::scale_of(pose.matrix3))
}

fn is_same(one: Size, other: Size, share: f32) -> bool {
    (one.0 - other.0).abs() <= share * one.0.max(other.0)
        && one.1.abs_diff_eq(other.1, share * one.1.max_element())
}

impl Proportions {
    pub fn of(skeleton: &Skeleton3D, bones: impl Iterator<Item = usize>) -> Self {
        let bone = |index: usize| {
            let first = size_of(skeleton.get_bone_rest(index as i32).to_core());
            Bone { index: index as i32, first, used: first }
        };
        Self { bones: bones.map(bone).collect(), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.bones.is_empty()
    }

    /// Says whether a bone has changed, and then takes in all of them.
    pub fn poll(&mut self, skeleton: &Skeleton3D) -> bool {
        for _ in 0..POLLED.min(self.bones.len()) {
            let bone = &self.bones[self.next];
            let now = bone.size(skeleton);
            match self.suspected.take() {
                _ if is_same(now, bone.used, CHANGED) => {}
                None => {
                    self.suspected = Some(now);
                    return false;
                }
                Some(last) if is_same(now, last, 1e-5) => {
                    self.bones.iter_mut().for_each(|bone| bone.used = bone.size(skeleton));
                    return true;
                }
                Some(_) => {}
            }
            self.next = (self.next + 1) % self.bones.len();
        }
        false
    }

    /// A bone's `rest`, at the size that is in use.
    pub fn resized(&self, index: i32, rest: Affine3A) -> Affine3A {
        let Some(Bone { used: (length, scale), .. }) =
            self.bones.iter().find(|it| it.index == index)
        else {
            return rest;
        };
        let matrix3 = rest.matrix3 * glam::Mat3A::from_diagonal(*scale / size_of(rest).1);
        Affine3A { matrix3, translation: rest.translation.normalize_or_zero() * *length }
    }
}

impl Bone {
    /// Its pose's if the game has changed that, and otherwise its rest's.
    fn size(&self, skeleton: &Skeleton3D) -> Size {
        let posed = size_of(skeleton.get_bone_pose(self.index).to_core());
        let size = if is_same(posed, self.first, CHANGED) {
            size_of(skeleton.get_bone_rest(self.index).to_core())
        } else {
            posed
        };
        // A bone that is scaled to nothing has been hidden, and still has to have axes.
        (size.0, size.1.max(self.first.1 * 1e-3))
    }
}
