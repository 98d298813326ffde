//! Shows a rehearsal on the model, in the editor. The figure stays in its place, and the level goes by.

use std::rc::Rc;

use glam::{Affine3A, Quat, Vec3};
use godot::classes::node::InternalMode;
use godot::classes::{Animation, BoneAttachment3D, ImmediateMesh, MeshInstance3D, Skeleton3D};
use godot::prelude::*;
use traversal_core::Tuning;
use traversal_pose::rehearsal::{ACTS, Rehearsal, TICK};
use traversal_pose::{Animator, Clip, Clips, Timing};

use super::clips::Library;
use super::proportions::Proportions;
use super::subject::Subject;
use super::{TraversalAnimator3D, skeleton};
use crate::convert::{ToCore, ToEngine};
use crate::draw::lines;

/// Unlike the editor's selection and the survey's lines.
const INK: Color = Color::from_rgb(0.1, 0.3, 1.0);

/// Metres from the soles to the shoulders, of a figure that fits the default body.
const SHOULDER_HEIGHT: f32 = 1.46;

/// The most seconds that one frame plays.
const LONGEST_FRAME: f32 = 0.1;

pub const NONE: &str = "none";

pub fn choices() -> GString {
    Vec::from_iter([NONE].into_iter().chain(ACTS.iter().map(|act| act.name)))
        .join(",")
        .as_str()
        .into()
}

pub struct Preview {
    rehearsal: Rehearsal,
    animator: Animator,
    clips: Library,
    /// The skeleton's version, and its place in the rehearsal while the feet are at the origin.
    read: (u64, Affine3A),
    /// Seconds since the last tick.
    owed: f32,
    level: (Gd<MeshInstance3D>, Gd<ImmediateMesh>),
}

impl Preview {
    fn clip(&mut self, animation: &Gd<Animation>, skeleton: &Gd<Skeleton3D>) -> Option<Rc<Clip>> {
        self.clips.get(animation, self.animator.rig(), skeleton).ok()
    }

    /// From the skeleton's space to the rehearsal's.
    fn place(&self) -> Affine3A {
        Affine3A::from_translation(self.rehearsal.feet()) * self.read.1
    }

    pub fn draw(&mut self, mut skeleton: Gd<Skeleton3D>) {
        let timing = Timing { fraction: 1.0, interpolates_bases: false };
        let pose = self.animator.pose(timing, None, [None; 2]);
        let Some(pose) = pose.filter(|_| skeleton.get_version() == self.read.0) else { return };
        for (bone, pose) in self.animator.rig().bone_poses(&pose, self.place()) {
            skeleton.set_bone_pose(bone as i32, pose.to_engine());
        }
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        if self.level.0.is_instance_valid() {
            self.level.0.queue_free();
        }
    }
}

impl TraversalAnimator3D {
    /// Nodes that hang on bones have followed the preview, and a scene would save them so.
    pub(super) fn put_attachments_back(&mut self) {
        let Some(skeleton) = self.base().get_skeleton().filter(|_| self.preview.is_some()) else {
            return;
        };
        for child in skeleton.get_children().iter_shared() {
            if let Ok(mut attachment) = child.try_cast::<BoneAttachment3D>() {
                attachment.on_skeleton_update();
            }
        }
    }

    pub(super) fn rehearse(&mut self) {
        let Some(skeleton) = self.base().get_skeleton() else { return };
        let old = self.preview.take().filter(|it| {
            self.preview_move == it.rehearsal.act().name && it.read.0 == skeleton.get_version()
        });
        let Some(mut preview) = old.or_else(|| self.new_preview(&skeleton)) else { return };
        preview.owed += (self.base().get_process_delta_time() as f32).min(LONGEST_FRAME);
        let animations = self.locomotion_clips.iter_shared().flatten();
        let gaits = Vec::from_iter(animations.filter_map(|it| preview.clip(&it, &skeleton)));
        while preview.owed >= TICK {
            preview.owed -= TICK;
            let state = self.state_clip(preview.rehearsal.report());
            let state = state.and_then(|it| preview.clip(&it, &skeleton));
            let clips = Clips { gaits: &gaits, state: state.as_ref() };
            preview.rehearsal.tick(&mut preview.animator, self.style(), clips);
        }
        let edges = preview.rehearsal.outline().into_iter().map(|ends| (INK, ends));
        lines::show_lines(&mut preview.level.1, &Vec::from_iter(edges));
        let place = skeleton.get_global_transform() * preview.place().inverse().to_engine();
        preview.level.0.set_global_transform(place);
        self.preview = Some(preview);
    }

    fn new_preview(&mut self, node: &Gd<Skeleton3D>) -> Option<Preview> {
        let act = ACTS.iter().find(|act| self.preview_move == act.name)?;
        let read = |place: Affine3A| {
            skeleton::read(node, place.matrix3, self.bone_map.as_ref(), &Proportions::default())
                .ok()
        };
        let subject = Subject::above(&self.base());
        let outline = subject.as_ref().and_then(|it| it.body()?.bind().outline().ok());
        let (ground, size) = match subject.zip(outline) {
            Some((subject, outline)) => (
                subject.node().get_global_transform().translated_local(outline.feet).to_core(),
                outline.tuning.standing_height / Tuning::DEFAULT.standing_height,
            ),
            // A model by itself faces +Z, and stands on its own origin.
            None => {
                let model = node.get_owner().and_then(|it| it.try_cast::<Node3D>().ok());
                let origin =
                    model.map_or(node.get_global_position(), |it| it.get_global_position());
                let turn = Quat::from_rotation_y(std::f32::consts::PI);
                let sizes = read(node.get_global_transform().to_core())?.measurements();
                (
                    Affine3A::from_rotation_translation(turn, origin.to_core()),
                    (sizes.leg + sizes.trunk) / SHOULDER_HEIGHT,
                )
            }
        };
        let place = Affine3A::from_scale(Vec3::splat(size.recip()))
            * ground.inverse()
            * node.get_global_transform().to_core();
        let animator = Animator::new(read(Some(place).filter(Affine3A::is_finite)?)?);
        let mesh = ImmediateMesh::new_gd();
        let level = lines::lines_node(&mesh, false);
        self.base_mut().add_child_ex(&level).internal(InternalMode::BACK).done();
        Some(Preview {
            rehearsal: Rehearsal::new(act),
            animator,
            clips: Library::default(),
            read: (node.get_version(), place),
            owed: TICK,
            level: (level, mesh),
        })
    }
}
