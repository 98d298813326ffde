//! `TraversalAnimator3D`: what users see of it, and when it ticks and draws.

mod clips;
mod figure;
mod grips;
mod headless;
mod preview;
mod proportions;
mod skeleton;
mod subject;
mod ticking;

use figure::Figure;
use godot::classes::notify::Node3DNotification as Notification;
use godot::classes::{Animation, BoneMap, Engine, ISkeletonModifier3D, SkeletonModifier3D};
use godot::init::is_editor_hint;
use godot::prelude::*;
use preview::Preview;
#[cfg(feature = "limb-climber")]
pub use subject::climber::measure;
use subject::{Subject, Watcher};
use traversal_pose::{Part, Style};

use crate::convert::ToEngine;
use crate::convert::node_refs::{NodeRef, Passed};

/// After the body's tick, and after scripts that tick it.
const PRIORITY: i32 = 100;

/// Poses and turns a whole humanoid for the [TraversalBody3D] above it, with no clips or with yours.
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
    /// Plays a move on the model in the editor, with your clips. The model stays in its place, and blue outlines of what it climbs go by. It is not saved, and does nothing in a game.
    #[var(set, hint = ENUM, hint_string = preview::choices(), usage_flags = [EDITOR])]
    #[init(val = preview::NONE.into())]
    preview_move: GString,

    /// What the left hand closes round, such as a weapon's grip. The node's Y runs through the fist, and the knuckles are toward its -Z. A hand that climbs lets go of it.
    #[export]
    #[var(set)]
    left_hand_grip: NodeRef<Node3D>,
    /// The same for the right hand.
    #[export]
    #[var(set)]
    right_hand_grip: NodeRef<Node3D>,

    /// Your idles, walks, runs and strafes, upright or crouched, in any order. It measures them, blends them in step, and fits them to the speed and the floor.
    #[export_group(name = "Your clips")]
    #[export]
    locomotion_clips: Array<Option<Gd<Animation>>>,
    /// Your clip for any other state, such as `mantle`, or for a state and its phase, such as `air/fall`. It is played in time with the move, with the hands and feet on their holds.
    #[export]
    state_clips: Dictionary<StringName, Option<Gd<Animation>>>,
    /// The states, as [method TraversalBody3D.get_state] names them, that your own AnimationTree or AnimationPlayer shows. In those, only the hips, hands and feet are moved to fit the level.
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
    preview: Option<Preview>,
    /// As `strafe`, which is left to the game.
    faces_look: bool,
    /// The physics frames, and the seconds, since the figure's last tick.
    skipped: (u32, f32),
    /// Whether that tick was for more than one frame.
    has_skipped: bool,
    /// What was last warned of.
    complaint: Option<String>,
    clip_complaints: Vec<String>,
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
            Notification::PROCESS if is_editor_hint() => self.rehearse(),
            Notification::EDITOR_PRE_SAVE => self.put_attachments_back(),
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
                self.base_mut().set_process(true);
            }
            Notification::PHYSICS_PROCESS => self.follow(),
            Notification::PROCESS => self.watch_influence(),
            _ => {}
        }
    }

    fn process_modification(&mut self) {
        if let Some((skeleton, preview)) = self.base().get_skeleton().zip(self.preview.as_mut()) {
            return preview.draw(skeleton);
        }
        let (Some(skeleton), Some(watcher)) = (self.base().get_skeleton(), &self.watcher) else {
            return;
        };
        // Until its next tick, a figure that is paused or teleported goes along in its last pose.
        let is_stale = watcher.is_out_of_date() || !self.base().can_process();
        let is_between =
            self.interpolate && !self.has_skipped && !Engine::singleton().is_in_physics_frame();
        let is_held = is_stale || self.skipped.0 > 0;
        self.figure.draw(skeleton, is_held, is_between, self.grips());
        let steps = self.figure.animator().map(|it| it.take_steps());
        self.tell_of(steps);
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

    /// The level way that the figure faces, in world space, or zero before its first tick. Only the bones are turned, so turn the model to this before your own clips take over.
    #[func]
    fn get_facing(&mut self) -> Vector3 {
        self.figure.animator().and_then(|it| it.facing()).unwrap_or_default().to_engine()
    }

    /// Sets [member preview_move].
    #[func]
    fn set_preview_move(&mut self, name: GString) {
        if is_editor_hint() {
            self.base_mut().set_process(name != preview::NONE);
        }
        self.put_attachments_back();
        (self.preview_move, self.preview) = (name, None);
    }

    /// Sets [member left_hand_grip].
    #[func]
    fn set_left_hand_grip(&mut self, node: Passed<Node3D>) {
        self.left_hand_grip.set(node);
    }

    /// Sets [member right_hand_grip].
    #[func]
    fn set_right_hand_grip(&mut self, node: Passed<Node3D>) {
        self.right_hand_grip.set(node);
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
    fn _face_look(&mut self, faces_look: bool) {
        self.faces_look = faces_look;
    }

    #[func]
    fn _read_again(&mut self) {
        (self.figure, self.preview) = Default::default();
        self.base_mut().update_configuration_warnings();
    }
}
