//! What a `TraversalClipMove` does in its start and its ticks. Its run is in `memory`, so it is saved and sent.

use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use traversal_core::{Body, RootRun};
use traversal_pose::Clip;

use super::{TraversalMove, clip_class};
use crate::convert::{ToCore, ToEngine};
use crate::nodes::animator::TraversalAnimator3D;

/// In `memory`: the run's seconds, heading and warp.
const KEY: &str = "_clip";

impl TraversalMove {
    pub(super) fn is_clip_move(&self) -> bool {
        self.base().is_class(clip_class::NAME)
    }

    /// By the body's animator, which knows the model's size and the way that it faces.
    fn read_clip(&mut self) -> Result<Rc<Clip>, String> {
        let clip = self.clip.clone().ok_or("Its clip is empty")?;
        if !self.animator.as_ref().is_some_and(Gd::is_instance_valid) {
            let found = self.get_body().map(|body| {
                body.find_children_ex("*").type_("TraversalAnimator3D").owned(false).done()
            });
            let all = Vec::from_iter(
                found
                    .unwrap_or_default()
                    .iter_shared()
                    .filter_map(|it| it.try_cast::<TraversalAnimator3D>().ok()),
            );
            // A preset's hidden stand-in has one too.
            self.animator = all.iter().find(|it| it.is_visible_in_tree()).or(all.first()).cloned();
        }
        let mut animator = self
            .animator
            .clone()
            .ok_or("Its body has no model with a TraversalAnimator3D, which reads the clip")?;
        animator.bind_mut().read_clip(&clip)
    }

    fn run(&self) -> Option<RootRun> {
        let numbers: PackedVector3Array = self.memory.0.get(KEY)?.try_to().ok()?;
        let [time, heading, warp] =
            numbers.as_slice().try_into().ok().map(|it: [Vector3; 3]| it.map(ToCore::to_core))?;
        (time + warp).is_finite().then_some(RootRun {
            time: time.x,
            heading: heading.try_normalize()?,
            warp,
        })
    }

    fn keep(&mut self, run: RootRun) {
        let numbers = PackedVector3Array::from(
            [Vec3::X * run.time, run.heading, run.warp].map(ToEngine::to_engine),
        );
        let mut memory = VarDictionary::from_iter(self.memory.0.iter_shared());
        memory.set(KEY, &numbers);
        self.memory.0 = memory.upcast_any_dictionary();
    }

    /// The way that its figure faces.
    pub fn clip_heading(&self) -> Option<Vec3> {
        self.run().map(|run| run.heading)
    }

    pub(super) fn begin_clip(&mut self, body: &Body) {
        let target =
            self.target.take().map(|it| (it.origin.to_core(), -it.basis.col_c().to_core()));
        match self.read_clip() {
            Ok(clip) => self.keep(clip.root_motion.begin(body, target)),
            Err(problem) => self.fail(&problem),
        }
    }
}

/// Says whether it goes on. No script runs while the node is bound.
pub(super) fn tick(mut node: Gd<TraversalMove>, body: &mut Body, delta: f32) -> bool {
    let run = node.bind().run();
    let clip = node.bind_mut().read_clip();
    let (Ok(clip), Some(mut run)) = (clip, run) else { return false };
    let progress = clip.root_motion.play(&mut run, body, delta);
    let mut node = node.bind_mut();
    node.showing.progress = Some(progress);
    node.keep(run);
    progress < 1.0
}
