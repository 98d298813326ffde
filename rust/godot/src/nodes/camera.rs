use godot::classes::camera_3d::ProjectionType;
use godot::classes::node::{PhysicsInterpolationMode, ProcessMode};
use godot::classes::notify::Node3DNotification as Notification;
use godot::classes::{Camera3D, ICamera3D, RenderingServer};
use godot::init::is_editor_hint;
use godot::prelude::*;
use traversal_core::camera::{Camera, Fov, Lean, Mixer, Widths};
use traversal_core::smoothing::Drawn;
use traversal_core::{CameraSlot, Report};

use crate::convert::{ToCore, ToEngine};
use crate::nodes::body::TraversalBody3D;
use crate::nodes::body::visual::frame_fraction;
use crate::nodes::camera_preset::TraversalCameraPreset;

type Preset = Option<Gd<TraversalCameraPreset>>;

/// After the body's tick and the input's turn, so that the view is never a frame behind them.
const PRIORITY: i32 = 100;

/// Metres. It bounds the sweep.
const MAX_LEAN: f32 = 5.0;

/// A first-person camera for the [TraversalBody3D] above it in the tree.
///
/// It sits at the body's eyes and looks along [member TraversalBody3D.look_direction], with the effects of one preset for each state. `camera.tscn` is one with presets filled in.
#[derive(GodotClass)]
#[class(tool, init, base = Camera3D)]
pub struct TraversalCamera3D {
    /// The comfort slider. It scales every effect and the head bob, down to none at 0.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 1.0)]
    effects_strength: f32,

    /// How far the head leans, from -1 on the left to 1 on the right. It stops short of walls.
    #[export_group(name = "Leaning")]
    #[export(range = (-1.0, 1.0, 0.01))]
    lean: f32,
    /// Metres to each side at a full [member lean], up to 5.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.5)]
    lean_distance: f32,
    /// Degrees that the head tilts at a full [member lean]. [member effects_strength] scales it.
    #[export(range = (0.0, 30.0, 0.1, suffix = "°"))]
    #[init(val = 8.0)]
    lean_roll: f32,
    /// Seconds to get nine tenths of the way into a lean, or out of it.
    #[export(range = (0.02, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.25)]
    lean_time: f32,

    /// Standing, walking and crouching.
    #[export_group(name = "Presets", prefix = "preset_")]
    #[export]
    preset_ground: Preset,
    /// Sprinting.
    #[export]
    preset_sprint: Preset,
    /// Jumping and falling.
    #[export]
    preset_air: Preset,
    /// Mantling.
    #[export]
    preset_mantle: Preset,
    /// Vaulting.
    #[export]
    preset_vault: Preset,
    /// Crawling in.
    #[export]
    preset_crawl: Preset,
    /// Sliding.
    #[export]
    preset_slide: Preset,
    /// Dashing.
    #[export]
    preset_dash: Preset,
    /// Running on after a hard landing.
    #[export]
    preset_land: Preset,
    /// Being pulled by the hook.
    #[export]
    preset_grapple: Preset,
    /// Swimming.
    #[export]
    preset_swim: Preset,
    /// Hanging. Its curves run through each link.
    #[export]
    preset_hang: Preset,
    /// Rolling out of a landing.
    #[export]
    preset_roll: Preset,
    /// Running along a wall. Its roll is for a wall on the right, and is mirrored for one on the left.
    #[export]
    preset_wall_run: Preset,
    /// Kicking up a wall.
    #[export]
    preset_wall_kick: Preset,
    /// On a ladder or a pole. Its curves run through each stride.
    #[export]
    preset_ladder: Preset,
    /// On a zipline.
    #[export]
    preset_zipline: Preset,
    /// On a bar or a rope. Its curves run from the back of the swing to the front.
    #[export]
    preset_swing: Preset,
    /// On a beam.
    #[export]
    preset_beam: Preset,
    /// Free climbing. Its curves run through each stride.
    #[export]
    preset_surface: Preset,
    /// Added to the state's preset after every landing, scaled by the impact.
    #[export]
    preset_impact: Preset,

    /// Metres added to the view, for recoil or a shake: right, up and back. It applies at once, and never takes the view into a wall.
    #[var]
    added_offset: Vector3,
    /// Radians added to the view, for recoil or a shake: X pitches up, Y turns left and Z rolls left. It does not change where the body aims.
    #[var]
    added_rotation: Vector3,

    camera: Camera,
    /// The body's count of them, as last seen. A lean does not outlast one.
    cuts: u32,
    mixer: Mixer,
    shared_fov: Fov,
    /// Degrees of effect that are drawn, and are not in `fov`.
    drawn_only: f32,
    base: Base<Camera3D>,
}

#[godot_api]
impl ICamera3D for TraversalCamera3D {
    // Notifications, because a script's own `_process` would replace the extension's.
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE if is_editor_hint() => {
                self.base_mut().update_configuration_warnings()
            }
            _ if is_editor_hint() => {}
            Notification::ENTER_TREE => self.watch_body(),
            Notification::READY => self.start(),
            Notification::PHYSICS_PROCESS => self.follow(),
            Notification::PROCESS => self.draw(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        // The root of a scene of its own gets its body where that scene is used.
        let lost = self.base().get_owner().is_some() && self.body().is_none();
        lost.then(|| GString::from("It does nothing here. Put it under a TraversalBody3D."))
            .into_iter()
            .collect()
    }
}

#[godot_api]
impl TraversalCamera3D {
    /// The field of view on screen, in degrees: what you set [member Camera3D.fov] to, and the effects.
    #[func]
    fn get_drawn_fov(&self) -> f32 {
        self.base().get_fov() + self.drawn_only
    }
}

impl TraversalCamera3D {
    fn body(&self) -> Option<Gd<TraversalBody3D>> {
        std::iter::successors(self.base().get_parent(), |node| node.get_parent())
            .find_map(|node| node.try_cast().ok())
    }

    fn start(&mut self) {
        if self.body().is_none() {
            godot_warn!(
                "TraversalCamera3D \"{}\" does nothing. Put it under a TraversalBody3D.",
                self.base().get_name()
            );
        }
        let mut node = self.base_mut();
        // It does its own interpolation, whether or not the project has that on.
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        // Or its children would be drawn through the body's interpolated transform, and trail the view.
        node.set_as_top_level(true);
        node.set_process_priority(PRIORITY);
        node.set_physics_process_priority(PRIORITY);
        node.set_process(true);
        node.set_physics_process(true);
        drop(node);
        self.follow();
    }

    fn watch_body(&mut self) {
        let id = self.base().instance_id();
        if let Some(mut body) = self.body() {
            let cameras = &mut body.bind_mut().cameras;
            cameras.retain(|other| other.lookup_validity() && *other != id);
            cameras.push(id);
        }
    }

    /// Shows the body where it has jumped to.
    pub(crate) fn catch_up(&mut self) {
        let node = self.base().clone();
        let is_off = !node.is_inside_tree() || node.get_process_mode() == ProcessMode::DISABLED;
        let Some(body) = self.body().filter(|_| !is_off && node.is_node_ready()) else { return };
        self.show(&body);
    }

    fn follow(&mut self) {
        let Some(mut body) = self.body() else { return };
        let delta = body.get_physics_process_delta_time() as f32;
        self.drawn(&body);
        let (mut lean, time) = (self.camera.lean, finite(self.lean_time));
        let metres = finite(self.lean).clamp(-1.0, 1.0) * self.full_lean();
        if metres != 0.0 || !lean.is_upright() {
            let scripts_may_run = self.base_mut();
            let swept = body.bind_mut().ask(|body| lean.tick(body, metres, time, delta));
            drop(scripts_may_run);
            self.camera.lean = swept.map_or_else(|_| Lean::default(), |()| lean);
        }
    }

    /// In metres.
    fn full_lean(&self) -> f32 {
        finite(self.lean_distance).clamp(0.0, MAX_LEAN)
    }

    fn draw(&mut self) {
        let Some(node) = self.body() else { return };
        let body = node.bind();
        let (tuning, report, landing) = (body.tuning(), body.status.report, body.status.landing);
        drop(body);
        if tuning.problem().is_none() {
            let speed = tuning.up.flat(node.get_velocity().to_core()).length();
            self.blend(&report, landing, speed, tuning.walk_speed);
            self.show(&node);
        }
    }

    fn drawn(&mut self, body: &Gd<TraversalBody3D>) -> Option<Drawn> {
        let (drawn, cuts) = body.bind().drawn()?;
        if std::mem::replace(&mut self.cuts, cuts) != cuts {
            self.camera.lean = Lean::default();
        }
        Some(drawn)
    }

    fn show(&mut self, node: &Gd<TraversalBody3D>) {
        let Some(drawn) = self.drawn(node) else { return };
        let mut camera = self.camera;
        let (tuning, intent) = (node.bind().tuning(), node.bind().intent(node.get_global_basis()));
        let [x, y, z] = self.added_rotation.to_array().map(finite);
        camera.added_rotation = glam::Quat::from_euler(glam::EulerRot::YXZ, y, x, z);
        camera.added_offset = self.added_offset.to_core().map(finite);
        let roll = self.lean_roll.to_radians() * self.effects_strength.clamp(0.0, 1.0);
        camera.lean_roll = finite(roll / self.full_lean());
        let clearance = self.near_plane_reach();
        if tuning.problem().is_some() {
            return;
        }
        let view = camera.view(&tuning, &intent, drawn, frame_fraction(), clearance);
        let pose = glam::Affine3A::from_rotation_translation(view.rotation, view.position);
        if pose.is_finite() {
            self.base_mut().set_global_transform(pose.to_engine());
            self.widen(view.added_fov.to_degrees());
        }
    }

    fn blend(
        &mut self,
        report: &Report,
        (landings, impact): (u32, f32),
        speed: f32,
        walk_speed: f32,
    ) {
        let delta = self.base().get_process_delta_time() as f32;
        self.mixer.advance(report.state, landings, delta);
        let scripted = report.custom.and_then(ToEngine::to_engine);
        let scripted =
            scripted.map(|running| running.bind().camera_preset.clone()).filter(Option::is_some);
        let [of_state, of_landing] = [
            scripted.as_ref().unwrap_or(self.preset_in(report.traits.camera)),
            &self.preset_impact,
        ]
        .map(|preset| preset.as_ref().map(Gd::bind));
        let [state, landing] = [&of_state, &of_landing]
            .map(|preset| preset.as_ref().map(|preset| preset.to_core(speed, walk_speed)));
        let (target, blend_time) = self.mixer.mix(report, state, landing, impact);
        drop((of_state, of_landing));
        self.camera.blend(target * self.effects_strength.clamp(0.0, 1.0), blend_time, delta);
    }

    fn preset_in(&self, slot: CameraSlot) -> &Preset {
        match slot {
            CameraSlot::None => &None,
            CameraSlot::Ground => &self.preset_ground,
            CameraSlot::Sprint => &self.preset_sprint,
            CameraSlot::Air => &self.preset_air,
            CameraSlot::Mantle => &self.preset_mantle,
            CameraSlot::Vault => &self.preset_vault,
            CameraSlot::Crawl => &self.preset_crawl,
            CameraSlot::Slide => &self.preset_slide,
            CameraSlot::Dash => &self.preset_dash,
            CameraSlot::Land => &self.preset_land,
            CameraSlot::Grapple => &self.preset_grapple,
            CameraSlot::Swim => &self.preset_swim,
            CameraSlot::Hang => &self.preset_hang,
            CameraSlot::Roll => &self.preset_roll,
            CameraSlot::WallRun => &self.preset_wall_run,
            CameraSlot::WallKick => &self.preset_wall_kick,
            CameraSlot::Ladder => &self.preset_ladder,
            CameraSlot::Zipline => &self.preset_zipline,
            CameraSlot::Swing => &self.preset_swing,
            CameraSlot::Beam => &self.preset_beam,
            CameraSlot::Surface => &self.preset_surface,
        }
    }

    /// Metres from the camera to a corner of its near plane.
    fn near_plane_reach(&self) -> f32 {
        let half = self.base().get_camera_projection().viewport_half_extents();
        Vector3::new(half.x, half.y, self.base().get_near()).length()
    }

    /// Adds to whatever field of view the user last set.
    fn widen(&mut self, degrees: f32) {
        let (now, delta) = (self.base().get_fov(), self.base().get_process_delta_time() as f32);
        let Widths { kept, drawn } = self.shared_fov.show(now, degrees, delta);
        self.drawn_only = drawn - kept;
        let mut node = self.base_mut();
        node.set_fov(kept);
        if drawn != kept && node.get_projection() == ProjectionType::PERSPECTIVE {
            let (camera, near, far) = (node.get_camera_rid(), node.get_near(), node.get_far());
            RenderingServer::singleton().camera_set_perspective(camera, drawn, near, far);
        }
    }
}

/// NaN and infinity count as none.
fn finite(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}
