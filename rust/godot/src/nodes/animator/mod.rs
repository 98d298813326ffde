//! `TraversalAnimator3D`: what users see of it, and when it ticks and draws.

mod figure;
mod skeleton;
mod subject;

use figure::Figure;
use godot::classes::notify::Node3DNotification as Notification;
use godot::classes::{BoneMap, Engine, ISkeletonModifier3D, SkeletonModifier3D};
use godot::init::is_editor_hint;
use godot::prelude::*;
#[cfg(feature = "limb-climber")]
pub use subject::climber::measure;
use subject::{Subject, Watcher};
use traversal_pose::{Part, Style};

use crate::convert::ToEngine;

/// After the body's tick, and after scripts that tick it.
const PRIORITY: i32 = 100;

/// The most physics frames that a far figure takes in one go.
const MAX_STRIDE: u32 = 4;

/// Poses and turns a whole humanoid for the [TraversalBody3D] above it, with no clips.
///
/// Add it under the model's Skeleton3D. It finds the bones itself, and the model may have any scale and face +Z or -Z. Under a [LimbClimber3D], it shows that climber. Modifiers below it in the tree work on its pose.
#[derive(GodotClass)]
#[class(tool, init, base = SkeletonModifier3D)]
pub struct TraversalAnimator3D {
    /// Faces [member TraversalBody3D.look_direction], and steps sideways or backward. Off, the figure turns to the way that it goes.
    #[export]
    strafe: bool,
    /// Seconds in which the figure makes nine tenths of a turn.
    #[export(range = (0.05, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Style::DEFAULT.turn_time)]
    turn_time: f32,
    /// Hides the head, and keeps the figure under a camera at the body's eyes, so that the player sees its arms and legs.
    #[export]
    first_person: bool,

    /// The states, as [method TraversalBody3D.get_state] names them, that your own AnimationTree or AnimationPlayer shows. In those, only the hips, hands and feet are moved to fit the level.
    #[export_group(name = "Your clips")]
    #[export]
    clip_states: PackedStringArray,
    /// At 0, your own clip has the spine, arms and head, for aiming or carrying. Hands that climb take them back.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = Style::DEFAULT.upper_body_influence)]
    upper_body_influence: f32,

    /// Names the bones that the animator does not find, or finds wrongly. It needs a SkeletonProfileHumanoid. Bones that are left empty are still looked for.
    #[export_group(name = "Advanced")]
    #[export]
    #[var(set)]
    bone_map: Option<Gd<BoneMap>>,
    /// Draws the figure between the last two ticks. Turn it off if your camera follows the body with no interpolation.
    #[export]
    #[init(val = true)]
    interpolate: bool,
    /// Metres from the camera beyond which the figure is posed on every second physics frame. At twice that it is every third, and at three times every fourth. 0 never skips a frame.
    #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = 25.0)]
    detail_distance: f32,

    watcher: Option<Watcher>,
    figure: Figure,
    /// The physics frames, and the seconds, since the figure's last tick.
    skipped: (u32, f32),
    /// Whether that tick was for more than one frame.
    has_skipped: bool,
    /// What was last warned of.
    complaint: Option<String>,
    base: Base<SkeletonModifier3D>,
}

#[godot_api]
impl ISkeletonModifier3D for TraversalAnimator3D {
    // Notifications, because a script's own `_physics_process` would replace the extension's.
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE if is_editor_hint() => {
                self.base_mut().update_configuration_warnings()
            }
            _ if is_editor_hint() => {}
            Notification::ENTER_TREE => {
                let subject = Subject::above(&self.base());
                self.watcher = subject.map(Watcher::new);
            }
            Notification::EXIT_TREE => (self.watcher, self.figure) = Default::default(),
            Notification::READY => {
                if self.base().get_physics_process_priority() == 0 {
                    self.base_mut().set_physics_process_priority(PRIORITY);
                }
                self.base_mut().set_physics_process(true);
            }
            Notification::PHYSICS_PROCESS => self.follow(),
            _ => {}
        }
    }

    fn process_modification(&mut self) {
        let (Some(skeleton), Some(watcher)) = (self.base().get_skeleton(), &self.watcher) else {
            return;
        };
        // Until its next tick, a figure that is paused or teleported goes along in its last pose.
        let is_stale = watcher.is_out_of_date() || !self.base().can_process();
        let is_between =
            self.interpolate && !self.has_skipped && !Engine::singleton().is_in_physics_frame();
        let is_held = is_stale || self.skipped.0 > 0;
        self.figure.draw(skeleton, is_held, is_between, self.first_person);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        // The root of a model's own scene gets its body where that scene is used.
        let read = self.read_into(&mut Figure::default(), Subject::above(&self.base()).as_ref());
        read.err()
            .filter(|_| self.base().get_skeleton().is_some())
            .iter()
            .map(GString::from)
            .collect()
    }
}

#[godot_api]
impl TraversalAnimator3D {
    /// A foot has come down on a floor or a wall: 0 for the left and 1 for the right. Unlike the body's `footstep`, it is in time with what is drawn.
    #[signal]
    fn stepped(foot: i32);

    /// The skeleton's bone for a name in SkeletonProfileHumanoid, or -1: `Hips`, `Chest`, `Head`, and after `Left` or `Right`, `Shoulder`, `UpperArm`, `LowerArm`, `Hand`, `UpperLeg`, `LowerLeg`, `Foot` or `Toes`.
    #[func]
    fn find_bone(&mut self, profile_name: StringName) -> i32 {
        let name = profile_name.to_string();
        let _warned_of_in_a_tick = self.read_rig();
        let bone = self.figure.rig().and_then(|rig| match name.as_str() {
            "Chest" => Some(rig.chest()),
            _ => rig.bone(Part::all().find(|part| part.name() == name)?),
        });
        bone.map_or(-1, |bone| bone as i32)
    }

    /// The level way that the figure faces, in world space, or zero before its first tick. Only the bones are turned, so turn the model to this before a ragdoll or a cutscene takes over.
    #[func]
    fn get_facing(&mut self) -> Vector3 {
        self.figure.animator().and_then(|it| it.facing()).unwrap_or_default().to_engine()
    }

    /// Sets [member bone_map], and looks for the bones again.
    #[func]
    fn set_bone_map(&mut self, map: Option<Gd<BoneMap>>) {
        let refresh = self.base().callable("_read_again");
        let signal = "bone_map_updated";
        if let Some(mut old) = std::mem::replace(&mut self.bone_map, map) {
            old.disconnect(signal, &refresh);
        }
        if let Some(map) = &mut self.bone_map {
            map.connect(signal, &refresh);
        }
        self._read_again();
    }

    #[func]
    fn _read_again(&mut self) {
        self.figure = Figure::default();
        self.base_mut().update_configuration_warnings();
    }
}

impl TraversalAnimator3D {
    fn read_into(&self, figure: &mut Figure, subject: Option<&Subject>) -> Result<(), String> {
        let skeleton = self.base().get_parent().and_then(|parent| parent.try_cast().ok());
        let skeleton =
            skeleton.ok_or("It does nothing here. Put it directly under a Skeleton3D.")?;
        figure.keep_up_with(&skeleton, subject.map(Subject::node), self.bone_map.as_ref())
    }

    fn read_rig(&mut self) -> Result<(), String> {
        let mut figure = std::mem::take(&mut self.figure);
        let read = self.read_into(&mut figure, self.watcher.as_ref().map(|it| &it.subject));
        self.figure = figure;
        read
    }

    fn follow(&mut self) {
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
        for foot in (0..2).filter(|foot| steps.is_some_and(|steps| steps[*foot])) {
            // Deferred, so that a handler may do anything to the figure.
            self.base_mut().call_deferred("emit_signal", vslice!["stepped", foot as i32]);
        }
    }

    fn tick(&mut self, delta: f32) -> Option<[bool; 2]> {
        let mut style = Style::DEFAULT;
        (style.strafe, style.first_person) = (self.strafe, self.first_person);
        let or = |value: f32, usual| if value.is_nan() { usual } else { value };
        style.turn_time = or(self.turn_time, style.turn_time).clamp(0.01, 10.0);
        style.upper_body_influence = or(self.upper_body_influence, 1.0).clamp(0.0, 1.0);
        let (animator, clip_states) = (self.figure.animator()?, self.clip_states.as_slice());
        self.watcher.as_mut()?.with_cue(|cue, level| {
            style.plays_clip = clip_states.iter().any(|state| *state == cue.report.state.0);
            animator.tick(cue, style, level, delta)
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
