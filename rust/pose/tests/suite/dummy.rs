//! Skeletons as different tools make them.

use glam::{Affine3A, Mat3A, Quat, Vec3};
use traversal_pose::{Bone, Pose, Rig, Skeleton};

/// The names of the hips, two lengths of spine, the neck and the head. Then those of the clavicle,
/// the arm's three bones and the leg's four, in which `?` stands for one of the last two words.
pub type Names = &'static str;

pub const GODOT: Names = "Hips Spine Chest Neck Head ?Shoulder ?UpperArm ?LowerArm ?Hand \
    ?UpperLeg ?LowerLeg ?Foot ?Toes Left Right";
pub const MIXAMO: Names = "mixamorig_Hips mixamorig_Spine mixamorig_Spine1 mixamorig_Neck \
    mixamorig_Head mixamorig_?Shoulder mixamorig_?Arm mixamorig_?ForeArm mixamorig_?Hand \
    mixamorig_?UpLeg mixamorig_?Leg mixamorig_?Foot mixamorig_?ToeBase Left Right";
pub const UNREAL: Names = "pelvis spine_01 spine_02 neck_01 head clavicle_? upperarm_? lowerarm_? \
    hand_? thigh_? calf_? foot_? ball_? l r";
pub const RIGIFY: Names = "DEF-spine DEF-spine.001 DEF-spine.003 DEF-spine.004 DEF-spine.006 \
    DEF-shoulder.? DEF-upper_arm.? DEF-forearm.? DEF-hand.? DEF-thigh.? DEF-shin.? DEF-foot.? \
    DEF-toe.? L R";
pub const VRM: Names = "J_Bip_C_Hips J_Bip_C_Spine J_Bip_C_Chest J_Bip_C_Neck J_Bip_C_Head \
    J_Bip_?_Shoulder J_Bip_?_UpperArm J_Bip_?_LowerArm J_Bip_?_Hand J_Bip_?_UpperLeg \
    J_Bip_?_LowerLeg J_Bip_?_Foot J_Bip_?_ToeBase L R";
/// A dash is a bone that the rig lacks.
pub const KAYKIT: Names = "hips spine chest - head - upperarm.? lowerarm.? wrist.? upperleg.? lowerleg.? foot.? toes.? l r";
pub const BIPED: Names = "Bip01_Pelvis Bip01_Spine Bip01_Spine1 Bip01_Neck Bip01_Head \
    Bip01_?_Clavicle Bip01_?_UpperArm Bip01_?_Forearm Bip01_?_Hand Bip01_?_Thigh Bip01_?_Calf \
    Bip01_?_Foot Bip01_?_Toe0 L R";
pub const NUMBERED: Names = "b1 b2 b3 b4 b5 b?1 b?2 b?3 b?4 b?5 b?6 b?7 b?8 1 2";

#[derive(Clone, Copy, Debug)]
pub struct Dummy {
    pub names: Names,
    /// These scale a grown person's.
    pub arms: f32,
    pub legs: f32,
    /// Metres in one of the skeleton's units.
    pub unit: f32,
    /// From the skeleton's space to the upright one. Unturned, the figure faces +Z.
    pub turn: Quat,
    /// Radians that the arms are lowered from a T.
    pub droop: f32,
    /// Each bone has axes of its own, and the rest pose is a tangle.
    pub is_scrambled: bool,
    /// Twist bones within the limbs, leaves, and loose IK targets.
    pub has_helpers: bool,
}

impl Dummy {
    pub const PLAIN: Self = Self {
        names: GODOT,
        arms: 1.0,
        legs: 1.0,
        unit: 1.0,
        turn: Quat::IDENTITY,
        droop: 0.0,
        is_scrambled: false,
        has_helpers: false,
    };

    /// The name of the bone in that `column` of its names.
    pub fn name(&self, column: usize, side: usize) -> String {
        let words: Vec<&str> = self.names.split_whitespace().collect();
        words[column].replace('?', words[13 + side])
    }

    /// Each bone's name, parent and place.
    fn layout(&self) -> Vec<(String, Option<usize>, Vec3)> {
        let mut bones = vec![("root".to_owned(), None, Vec3::ZERO)];
        let mut add = |name: String, parent: usize, place: Vec3| {
            if name == "-" {
                return parent;
            }
            bones.push((name, Some(parent), place));
            bones.len() - 1
        };
        let hip = 0.09 + 0.85 * self.legs;
        let mut back = vec![0];
        for (column, height) in [0.04, 0.16, 0.36, 0.57, 0.65].into_iter().enumerate() {
            back.push(add(self.name(column, 0), back[column], Vec3::Y * (hip + height)));
        }
        for (side, sign) in [1.0, -1.0].into_iter().enumerate() {
            let shoulder = Vec3::new(0.18 * sign, hip + 0.52, 0.0);
            let out = Vec3::new(sign * self.droop.cos(), -self.droop.sin(), 0.0) * self.arms;
            let arm = [
                shoulder.with_x(0.04 * sign),
                shoulder,
                shoulder + out * 0.3,
                shoulder + out * 0.57,
            ];
            let leg = [(hip, 0.0), (0.09 + 0.42 * self.legs, 0.0), (0.09, 0.0), (0.02, 0.14)]
                .map(|(height, ahead)| Vec3::new(0.09 * sign, height, ahead));
            for (first, mut parent, places) in [(5, back[3], arm), (9, back[1], leg)] {
                for (index, place) in places.into_iter().enumerate() {
                    let name = self.name(first + index, side);
                    if self.has_helpers && index == 2 {
                        let twist = format!("{}_twist", self.name(first + 1, side));
                        parent = add(twist, parent, place.midpoint(places[1]));
                    }
                    parent = add(name.clone(), parent, place);
                    if self.has_helpers && index == 3 {
                        add(format!("{name}_end"), parent, place * 1.02);
                        add(format!("ik_{name}"), 0, place);
                    }
                }
            }
        }
        bones
    }

    pub fn skeleton(&self) -> Skeleton {
        let layout = self.layout();
        let scrambled = |seed: f32| {
            let axis = Vec3::new(seed.sin(), (2.3 * seed).cos(), (5.1 * seed).sin());
            Quat::from_scaled_axis(axis * 1.7 * f32::from(self.is_scrambled))
        };
        let bound = |index: usize| {
            let place = self.turn.inverse() * layout[index].2 / self.unit;
            Affine3A::from_rotation_translation(scrambled(index as f32), place)
        };
        let bones = layout.iter().enumerate().map(|(index, (name, parent, _))| {
            let local = parent.map_or(bound(index), |it| bound(it).inverse() * bound(index));
            let rest = local * Affine3A::from_quat(scrambled(0.5 + index as f32));
            Bone { name: name.clone(), parent: *parent, rest, bind: Some(bound(index)) }
        });
        Skeleton {
            bones: bones.collect(),
            basis: Mat3A::from_quat(self.turn) * self.unit,
            bounds: None,
        }
    }
}

/// Where `pose` puts each bone of a skeleton that is at the world's origin.
pub fn places(skeleton: &Skeleton, rig: &Rig, pose: &Pose) -> Vec<Vec3> {
    let node = Affine3A { matrix3: skeleton.basis, ..Affine3A::IDENTITY };
    let mut poses: Vec<Affine3A> = skeleton.bones.iter().map(|bone| bone.rest).collect();
    rig.bone_poses(pose, node).into_iter().for_each(|(bone, local)| poses[bone] = local);
    for (index, bone) in skeleton.bones.iter().enumerate() {
        poses[index] = bone.parent.map_or(node, |parent| poses[parent]) * poses[index];
    }
    poses.iter().map(|pose| pose.translation.into()).collect()
}
