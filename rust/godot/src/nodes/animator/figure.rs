//! Keeps a rig in step with its Skeleton3D, and writes poses into that.

use std::rc::Rc;

use glam::{Affine3A, Mat3A, Vec3};
use godot::classes::{Animation, BoneMap, Engine, Skeleton3D};
use godot::prelude::*;
use traversal_pose::{Animator, Clip, Part, Pose, Rig, Timing};

use super::clips::Library;
use super::headless::Headless;
use super::proportions::Proportions;
use super::{grips, skeleton};
use crate::convert::{ToCore, ToEngine};

/// The shares by which a model's scale may change before it is measured again: at once, and after
/// it has stayed so for some calls. Until then the pose is stretched with the model, as in a squash.
const MAX_GROWTH: f32 = 0.6;
const MAX_LASTING_GROWTH: f32 = 0.005;
const SETTLING_CALLS: u32 = 20;

/// A model that is scaled by less has been shrunk out of sight.
const VANISHED: f32 = 1e-4;

#[derive(Default)]
pub struct Figure {
    read: Option<Reading>,
    /// The skeleton's latest scale, and for how many calls it has had that.
    steady: (Vec3, u32),
    /// Each bone's last pose, in its parent's space.
    drawn: Vec<(usize, Affine3A)>,
    /// The pose that those are of, with where the skeleton was.
    last: Option<(Pose, Vec3)>,
    /// The bones' own poses, while they have the figure's in their place.
    handed_over: Option<Vec<(usize, Transform3D)>>,
    proportions: Proportions,
    headless: Option<Headless>,
}

struct Reading {
    /// The skeleton's version and scale at the time.
    version: u64,
    scale: Vec3,
    animator: Result<Animator, String>,
    clips: Library,
}

impl Figure {
    /// Reads the skeleton, unless it is as it was. The model stands upright in the space of `subject`.
    pub fn keep_up_with(
        &mut self,
        skeleton: &Gd<Skeleton3D>,
        subject: Option<Gd<Node3D>>,
        map: Option<&Gd<BoneMap>>,
    ) -> Result<(), String> {
        let (version, basis) = (skeleton.get_version(), basis_of(skeleton));
        let scale = scale_of(basis);
        if scale.min_element() < VANISHED {
            return Ok(());
        }
        let is_steady = growth(self.steady.0, scale) < MAX_LASTING_GROWTH;
        self.steady =
            if is_steady { (self.steady.0, self.steady.1.saturating_add(1)) } else { (scale, 0) };
        let most = if self.steady.1 > SETTLING_CALLS { MAX_LASTING_GROWTH } else { MAX_GROWTH };
        if self.read.as_ref().is_some_and(|read| read.version != version) {
            (self.proportions, self.headless, self.handed_over) = Default::default();
        }
        let has_grown = self.handed_over.is_none() && self.proportions.poll(skeleton);
        let old = self.read.take_if(|read| {
            read.version != version || has_grown || growth(read.scale, scale) > most
        });
        let read = self.read.get_or_insert_with(|| {
            (self.drawn, self.last) = (Vec::new(), None);
            let frame = subject.map_or(Mat3A::IDENTITY, |subject| basis_of(&subject));
            let unscaled = frame.transpose() * frame.x_axis.length_recip();
            let animator =
                skeleton::read(skeleton, unscaled * basis, map, &self.proportions).map(|rig| {
                    if self.proportions.is_empty() {
                        self.proportions = Proportions::of(skeleton, rig.bones().skip(1));
                    }
                    let Some(Ok(mut animator)) = old.map(|old| old.animator) else {
                        return Animator::new(rig);
                    };
                    animator.refit(rig);
                    animator
                });
            Reading { version, scale, animator, clips: Library::default() }
        });
        read.animator.as_ref().map(|_| ()).map_err(String::clone)
    }

    pub fn rig(&self) -> Option<&Rig> {
        self.read.as_ref()?.animator.as_ref().ok().map(Animator::rig)
    }

    pub fn animator(&mut self) -> Option<&mut Animator> {
        self.read.as_mut()?.animator.as_mut().ok()
    }

    pub fn clip(
        &mut self,
        animation: &Gd<Animation>,
        skeleton: &Gd<Skeleton3D>,
    ) -> Result<Rc<Clip>, String> {
        let Reading { animator, clips, .. } =
            self.read.as_mut().ok_or("The model is scaled to nothing")?;
        clips.get(animation, animator.as_ref().map_err(String::clone)?.rig(), skeleton)
    }

    pub fn set_headless(&mut self, skeleton: &Gd<Skeleton3D>, is_headless: bool) {
        self.headless.take_if(|it| !is_headless || it.children != skeleton.get_child_count());
        if let Some(head) = self
            .rig()
            .and_then(|rig| rig.bone(Part::Head))
            .filter(|_| is_headless && self.headless.is_none())
        {
            self.headless = Some(Headless::of(skeleton, head as i32));
        }
    }

    /// A modifier's poses last for one frame. This leaves the last in the bones, for whatever takes over.
    pub fn hand_over(&mut self, skeleton: &mut Gd<Skeleton3D>) {
        let (Some((pose, origin)), Some(rig), None) = (&self.last, self.rig(), &self.handed_over)
        else {
            return;
        };
        // The game may have turned the model since, but a body that has moved takes the pose along.
        let place =
            Affine3A { translation: (*origin).into(), ..skeleton.get_global_transform().to_core() };
        let bones = rig.bone_poses(pose, place);
        if bones
            .iter()
            .all(|(bone, pose)| pose.is_finite() && (*bone as i32) < skeleton.get_bone_count())
        {
            self.handed_over = Some(
                bones
                    .iter()
                    .map(|(bone, _)| (*bone, skeleton.get_bone_pose(*bone as i32)))
                    .collect(),
            );
            bones
                .iter()
                .for_each(|(bone, pose)| skeleton.set_bone_pose(*bone as i32, pose.to_engine()));
        }
    }

    pub fn take_back(&mut self, skeleton: &mut Gd<Skeleton3D>) {
        for (bone, pose) in self.handed_over.take().into_iter().flatten() {
            skeleton.set_bone_pose(bone as i32, pose);
        }
    }

    /// `is_held` repeats the last pose, and `is_between` draws between the last two ticks.
    pub fn draw(
        &mut self,
        mut skeleton: Gd<Skeleton3D>,
        is_held: bool,
        is_between: bool,
        grips: [Option<Gd<Node3D>>; 2],
    ) {
        let read = self.read.as_ref().filter(|read| read.version == skeleton.get_version());
        let Some(measured) = read.map(|read| read.scale) else { return };
        if let Some(animator) = self.animator().filter(|_| !is_held) {
            let is_smoothed = skeleton.get_tree().is_physics_interpolation_enabled();
            let fraction = Engine::singleton().get_physics_interpolation_fraction() as f32;
            let (fraction, place) = match is_between {
                true => (fraction, skeleton.get_global_transform_interpolated()),
                false => (1.0, skeleton.get_global_transform()),
            };
            let mut place = place.to_core();
            place.matrix3 *= Mat3A::from_diagonal(measured / scale_of(place.matrix3));
            let rig = animator.rig();
            let clip = animator.wants_clip().then(|| {
                let skeleton: &Skeleton3D = &skeleton;
                rig.read_pose(|bone| skeleton.get_bone_global_pose(bone as i32).to_core())
            });
            let grips = grips.map(|node| grips::read(&node?, &skeleton, rig));
            let pose = animator.pose(
                Timing { fraction, interpolates_bases: is_smoothed },
                clip.as_ref(),
                grips,
            );
            let bones = pose.as_ref().map(|pose| animator.rig().bone_poses(pose, place));
            if let Some(bones) =
                bones.filter(|bones| bones.iter().all(|(_, pose)| pose.is_finite()))
            {
                (self.drawn, self.last) = (bones, pose.zip(Some(place.translation.into())));
            }
        }
        // A `Gd` checks the object's type on each use.
        let skeleton: &mut Skeleton3D = &mut skeleton;
        for (bone, pose) in &self.drawn {
            skeleton.set_bone_pose(*bone as i32, pose.to_engine());
        }
    }
}

fn basis_of(node: &Node3D) -> Mat3A {
    if node.is_inside_tree() {
        node.get_global_transform().to_core().matrix3
    } else {
        Mat3A::IDENTITY
    }
}

pub fn scale_of(basis: Mat3A) -> Vec3 {
    Vec3::new(basis.x_axis.length(), basis.y_axis.length(), basis.z_axis.length())
}

/// The largest share by which an axis of one scale is longer than that of the other.
fn growth(one: Vec3, other: Vec3) -> f32 {
    (one / other).max(other / one).max_element() - 1.0
}
