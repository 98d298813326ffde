//! A skeleton as the engine has it.

use glam::{Affine3A, Mat3A, Vec3};

#[derive(Clone, Debug)]
pub struct Bone {
    pub name: String,
    pub parent: Option<usize>,
    /// In its parent's space.
    pub rest: Affine3A,
    /// In the mesh's space, if a skin is bound to it.
    pub bind: Option<Affine3A>,
}

#[derive(Clone, Debug)]
pub struct Skeleton {
    pub bones: Vec<Bone>,
    /// From the skeleton's space to one in metres that has Y up.
    pub basis: Mat3A,
    /// Two opposite corners of a box round the skinned meshes, in their own space.
    pub bounds: Option<[Vec3; 2]>,
}

impl Skeleton {
    /// A bone, its parent, and so on to a root.
    pub(super) fn line(&self, bone: usize) -> impl Iterator<Item = usize> {
        let parent = |bone: &usize| self.bones[*bone].parent.filter(|it| *it < self.bones.len());
        std::iter::successors(Some(bone), parent).take(self.bones.len())
    }

    /// The last bone that both hang from.
    pub(super) fn fork(&self, one: usize, other: usize) -> Option<usize> {
        self.line(one).find(|bone| self.line(other).any(|it| it == *bone))
    }

    /// The bones down to `to`, from where its line leaves that of `from`.
    pub(super) fn path(&self, from: usize, to: usize) -> Vec<usize> {
        let fork = self.fork(from, to);
        let mut path: Vec<usize> = self.line(to).take_while(|it| Some(*it) != fork).collect();
        path.reverse();
        path
    }

    pub(super) fn children(&self, bone: usize) -> impl Iterator<Item = usize> {
        (0..self.bones.len()).filter(move |it| self.bones[*it].parent == Some(bone))
    }

    /// Each bone after its parent.
    pub(super) fn in_order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.bones.len()).collect();
        order.sort_by_cached_key(|bone| self.line(*bone).count());
        order
    }

    /// The reference pose with the lengths that the bones have now, and still on its `feet`.
    pub(super) fn reference_as_it_is(&self, hips: usize, feet: [usize; 2]) -> Vec<Affine3A> {
        let (bound, mut poses) = (self.reference(None), self.reference(Some(hips)));
        let soles =
            |poses: &[Affine3A]| poses[feet[0]].translation.midpoint(poses[feet[1]].translation);
        let lift = soles(&bound) - soles(&poses);
        for bone in (0..poses.len()).filter(|bone| self.line(*bone).any(|it| it == hips)) {
            poses[bone].translation += lift;
        }
        poses
    }

    /// The pose that the skin was made in, in the skeleton's space. A rest pose can be anything, so
    /// it gives only the scales, and the lengths of the bones under `hips`.
    pub(super) fn reference(&self, hips: Option<usize>) -> Vec<Affine3A> {
        let mut poses = vec![Affine3A::IDENTITY; self.bones.len()];
        for index in self.in_order() {
            let (bone, parent) = (&self.bones[index], self.line(index).nth(1));
            let rested = parent.map_or(bone.rest, |parent| poses[parent] * bone.rest);
            let Some(bind) = bone.bind.filter(|bind| bind.matrix3.determinant() > 0.0) else {
                poses[index] = rested;
                continue;
            };
            let (scale, _, rested_place) = rested.to_scale_rotation_translation();
            let (bind_scale, turn, bound_place) = bind.to_scale_rotation_translation();
            // The hips of a rest pose may be anywhere, so a long way from a parent is no length.
            let from = parent.and_then(|parent| Some((poses[parent], self.bones[parent].bind?)));
            let ratio = scale.x / bind_scale.x;
            let place = from.map_or(bound_place * ratio, |(pose, bind)| {
                let (start, way) =
                    (Vec3::from(pose.translation), bound_place - Vec3::from(bind.translation));
                let has_length = self.line(index).skip(1).any(|it| Some(it) == hips);
                start
                    + if has_length {
                        way.normalize_or_zero() * rested_place.distance(start)
                    } else {
                        way * ratio
                    }
            });
            let is_top = self.line(index).skip(1).all(|it| self.bones[it].bind.is_none());
            let place = if from.is_some() || is_top { place } else { rested_place };
            poses[index] =
                Affine3A::from_scale_rotation_translation(scale, turn.normalize(), place);
        }
        poses
    }
}
