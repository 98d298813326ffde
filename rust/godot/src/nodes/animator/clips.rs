//! Reads Animation resources into clips for a rig, once for all the figures that are alike.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use glam::{Affine3A, Quat, Vec3};
use godot::classes::animation::{LoopMode, TrackType};
use godot::classes::{Animation, Skeleton3D};
use godot::prelude::*;
use traversal_pose::{Clip, Rig};

use crate::convert::ToCore;

thread_local! {
    /// By the resource, and a checksum of the rig.
    static SHARED: RefCell<HashMap<(InstanceId, u32), Weak<Clip>>> = RefCell::default();
}

/// Those that one figure has used, each with what is wrong with it if it cannot be played.
#[derive(Default)]
pub struct Library {
    clips: HashMap<InstanceId, Result<Rc<Clip>, String>>,
    checksum: Option<u32>,
}

impl Library {
    pub fn get(
        &mut self,
        animation: &Gd<Animation>,
        rig: &Rig,
        skeleton: &Gd<Skeleton3D>,
    ) -> Result<Rc<Clip>, String> {
        let id = animation.instance_id();
        let shared = || {
            let key = (
                id,
                *self
                    .checksum
                    .get_or_insert_with(|| crc32fast::hash(format!("{rig:.3?}").as_bytes())),
            );
            if let Some(clip) = SHARED.with_borrow(|all| all.get(&key)?.upgrade()) {
                return Ok(clip);
            }
            let clip = Rc::new(read(animation, rig, skeleton)?);
            SHARED.with_borrow_mut(|all| {
                all.retain(|_, it| it.strong_count() > 0);
                all.insert(key, Rc::downgrade(&clip));
            });
            Ok(clip)
        };
        self.clips.entry(id).or_insert_with(shared).clone()
    }
}

fn read(animation: &Gd<Animation>, rig: &Rig, skeleton: &Gd<Skeleton3D>) -> Result<Clip, String> {
    // By the bone's name alone, so that a clip from another scene of the same rig works.
    let tracks = (0..animation.get_track_count())
        .filter(|it| animation.track_is_enabled(*it) && animation.track_get_key_count(*it) > 0);
    let tracks = Vec::from_iter(tracks.filter_map(|track| {
        let bone = skeleton.find_bone(&GString::from(
            &animation.track_get_path(track).get_concatenated_subnames(),
        ));
        Some((track, usize::try_from(bone).ok()?, animation.track_get_type(track)))
    }));
    if !tracks.iter().any(|(_, bone, _)| rig.bones().any(|it| it == *bone)) {
        return Err(format!(
            "The clip \"{}\" moves none of this skeleton's bones. Import the clip and the model with the same bone map",
            animation.get_name()
        ));
    }
    let bones = 0..skeleton.get_bone_count();
    let rests = Vec::from_iter(
        bones
            .clone()
            .map(|bone| skeleton.get_bone_rest(bone).to_core().to_scale_rotation_translation()),
    );
    let parents =
        Vec::from_iter(bones.map(|bone| usize::try_from(skeleton.get_bone_parent(bone)).ok()));
    let mut order = Vec::from_iter(0..rests.len());
    order.sort_by_cached_key(|bone| std::iter::successors(Some(*bone), |it| parents[*it]).count());
    let (length, motion_scale) = (animation.get_length(), skeleton.get_motion_scale());
    let poses_at = |time: f32| {
        // At its very end, a looped clip would be back at its start.
        let (time, mut locals) = (f64::from(time.min(length - 1e-4).max(0.0)), rests.clone());
        for &(track, bone, kind) in &tracks {
            if kind == TrackType::ROTATION_3D {
                let Quaternion { x, y, z, w } = animation.rotation_track_interpolate(track, time);
                locals[bone].1 = Quat::from_xyzw(x, y, z, w);
            } else if kind == TrackType::POSITION_3D {
                locals[bone].2 = place_at(animation, track, time) * motion_scale;
            }
        }
        let mut poses = vec![Affine3A::IDENTITY; locals.len()];
        for &bone in &order {
            let (scale, turn, place) = locals[bone];
            let parent = parents[bone].map_or(Affine3A::IDENTITY, |parent| poses[parent]);
            poses[bone] = parent * Affine3A::from_scale_rotation_translation(scale, turn, place);
        }
        poses
    };
    Ok(Clip::read(rig, length, animation.get_loop_mode() != LoopMode::NONE, poses_at))
}

/// After its last key a track stays there. In a looped clip, Godot would take a root back to its start.
fn place_at(animation: &Animation, track: i32, time: f64) -> Vec3 {
    let last = animation.track_get_key_time(track, animation.track_get_key_count(track) - 1);
    animation.position_track_interpolate(track, time.min(last)).to_core()
}
