//! An animator's work in each physics frame.

use std::rc::Rc;

use godot::classes::Animation;
use godot::prelude::*;
use traversal_core::Report;
use traversal_pose::{Clip, Clips, Cue, Style};

use super::TraversalAnimator3D;
use super::figure::Figure;
use super::subject::Subject;
use crate::convert::ToEngine;

/// The most physics frames that a far figure takes in one go.
const MAX_STRIDE: u32 = 4;

impl TraversalAnimator3D {
    pub(super) fn read_into(
        &self,
        figure: &mut Figure,
        subject: Option<&Subject>,
    ) -> Result<(), String> {
        let skeleton = self.base().get_parent().and_then(|parent| parent.try_cast().ok());
        let skeleton =
            skeleton.ok_or("It does nothing here. Put it directly under a Skeleton3D.")?;
        figure.keep_up_with(&skeleton, subject.map(Subject::node), self.bone_map.as_ref())
    }

    pub(super) fn read_rig(&mut self) -> Result<(), String> {
        let mut figure = std::mem::take(&mut self.figure);
        let read = self.read_into(&mut figure, self.watcher.as_ref().map(|it| &it.subject));
        self.figure = figure;
        read
    }

    pub fn read_clip(&mut self, animation: &Gd<Animation>) -> Result<Rc<Clip>, String> {
        if self.figure.rig().is_none() {
            self.read_rig()?;
        }
        let skeleton = self
            .base()
            .get_parent()
            .and_then(|it| it.try_cast().ok())
            .ok_or("The animator has no skeleton")?;
        self.figure.clip(animation, &skeleton)
    }

    /// It warns once of each that cannot be played.
    fn playable(&mut self, animation: &Gd<Animation>) -> Option<Rc<Clip>> {
        let read = self.read_clip(animation);
        if let Some(problem) = read.as_ref().err().filter(|it| !self.clip_complaints.contains(it)) {
            godot_warn!("TraversalAnimator3D \"{}\": {problem}.", self.base().get_name());
            self.clip_complaints.push(problem.clone());
        }
        read.ok()
    }

    /// The running move's own clip, or else the one for its phase or its state.
    pub(super) fn state_clip(&self, report: &Report) -> Option<Gd<Animation>> {
        let own = report.custom.and_then(ToEngine::to_engine).and_then(|it| it.bind().clip.clone());
        if own.is_some() || self.state_clips.is_empty() {
            return own;
        }
        let named = |name: &str| self.state_clips.get(&StringName::from(name)).flatten();
        let state = report.state.0;
        report
            .phase
            .and_then(|phase| named(&format!("{state}/{}", phase.name())))
            .or_else(|| named(state))
    }

    pub(super) fn grips(&self) -> [Option<Gd<Node3D>>; 2] {
        [self.left_hand_grip.get(), self.right_hand_grip.get()]
    }

    pub(super) fn tell_of(&mut self, steps: Option<[bool; 2]>) {
        for foot in (0..2).filter(|foot| steps.is_some_and(|steps| steps[*foot])) {
            // Deferred, so that a handler may do anything to the figure.
            self.base_mut().call_deferred("emit_signal", vslice!["stepped", foot as i32]);
        }
    }

    /// Godot tells a modifier nothing when it is turned off or down.
    pub(super) fn watch_influence(&mut self) {
        let is_active = self.base().is_active();
        let Some(mut skeleton) = self.base().get_skeleton() else { return };
        if is_active && self.base().get_influence() >= 1.0 {
            self.figure.take_back(&mut skeleton);
        } else {
            self.figure.hand_over(&mut skeleton);
        }
        self.figure.set_headless(&skeleton, is_active && self.first_person);
    }

    pub(super) fn follow(&mut self) {
        let delta = self.base().get_physics_process_delta_time() as f32;
        self.skipped = (self.skipped.0 + 1, self.skipped.1 + delta);
        let stride = self.stride();
        if self.skipped.0 < stride || !self.base().is_active() {
            return;
        }
        let (frames, delta) = std::mem::take(&mut self.skipped);
        self.has_skipped = frames > 1;
        let problem = match (self.read_rig(), &self.watcher) {
            (Err(problem), _) => Some(problem),
            (_, None) => {
                Some("It does nothing here. Put its model under a TraversalBody3D.".into())
            }
            _ if !godot::init::is_main_thread() => Some("It has to run on the main thread.".into()),
            _ => None,
        };
        if let Some(problem) = problem.as_ref().filter(|_| problem != self.complaint) {
            godot_warn!("TraversalAnimator3D \"{}\": {problem}", self.base().get_name());
        }
        self.complaint = problem;
        let steps = if self.complaint.is_none() { self.tick(delta) } else { None };
        self.tell_of(steps);
    }

    pub(super) fn style(&self) -> Style {
        let mut style = Style::DEFAULT;
        (style.strafe, style.first_person) = (self.strafe || self.faces_look, self.first_person);
        let or = |value: f32, usual| if value.is_nan() { usual } else { value };
        style.turn_time = or(self.turn_time, style.turn_time).clamp(0.01, 10.0);
        style.upper_body_influence = or(self.upper_body_influence, 1.0).clamp(0.0, 1.0);
        style
    }

    fn tick(&mut self, delta: f32) -> Option<[bool; 2]> {
        let mut style = self.style();
        style.grips = self.grips().map(|node| node.is_some());
        let animations = Vec::from_iter(self.locomotion_clips.iter_shared().flatten());
        let gaits = Vec::from_iter(animations.iter().filter_map(|it| self.playable(it)));
        let report = self.watcher.as_ref()?.subject.body().map(|body| body.bind().status.report);
        let state =
            report.and_then(|report| self.state_clip(&report)).and_then(|it| self.playable(&it));
        let own_move = report.and_then(|report| report.custom?.to_engine());
        let clip_heading = own_move.and_then(|it| it.bind().clip_heading());
        let (animator, clip_states) = (self.figure.animator()?, self.clip_states.as_slice());
        self.watcher.as_mut()?.with_cue(|cue, level| {
            style.plays_clip = clip_states.iter().any(|state| *state == cue.report.state.0);
            style.aims = cue.is_aiming;
            let clips = if style.plays_clip {
                Clips::default()
            } else {
                Clips { gaits: &gaits, state: state.as_ref() }
            };
            animator.tick(&Cue { clips, clip_heading, ..*cue }, style, level, delta)
        })
    }

    /// The physics frames from one tick of the figure to the next.
    fn stride(&self) -> u32 {
        let viewport = self.base().get_viewport().filter(|_| self.detail_distance > 0.0);
        let Some(camera) = viewport.and_then(|viewport| viewport.get_camera_3d()) else { return 1 };
        let Some(watcher) = self.watcher.as_ref().filter(|_| !self.first_person) else { return 1 };
        let Some(body) = watcher.subject.body() else { return 1 };
        let distance = camera.get_global_position().distance_to(body.get_global_position());
        ((distance / self.detail_distance) as u32).saturating_add(1).min(MAX_STRIDE)
    }
}
