//! Reads a humanoid out of any skeleton, and writes poses back into it.

mod measure;
mod names;
pub(crate) mod pose;
mod shape;
mod stumps;
mod tree;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use glam::{Affine3A, Mat3A, Quat, Vec3};
pub use pose::Pose;
use tree::Skeleton as Tree;
pub use tree::{Bone, Skeleton};

use crate::build::{Build, Measurements};

/// A bone that the animator has to know. A side is 0 for the left and 1 for the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Hips,
    Head,
    /// The clavicle.
    Shoulder(usize),
    UpperArm(usize),
    LowerArm(usize),
    Hand(usize),
    UpperLeg(usize),
    LowerLeg(usize),
    Foot(usize),
    Toes(usize),
}

impl Part {
    const LIMB: [fn(usize) -> Self; 8] = [
        Self::Shoulder,
        Self::UpperArm,
        Self::LowerArm,
        Self::Hand,
        Self::UpperLeg,
        Self::LowerLeg,
        Self::Foot,
        Self::Toes,
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        let limbs = [0, 1].into_iter().flat_map(|side| Self::LIMB.map(|part| part(side)));
        limbs.chain([Self::Hips, Self::Head])
    }

    /// Its name in Godot's humanoid profile.
    pub fn name(self) -> String {
        match format!("{self:?}").split_once('(') {
            Some((part, "0)")) => format!("Left{part}"),
            Some((part, _)) => format!("Right{part}"),
            None => format!("{self:?}"),
        }
    }

    fn is_needed(self) -> bool {
        !matches!(self, Self::Shoulder(_) | Self::Toes(_))
    }

    /// The three bones of a limb.
    fn of_limb(limb: usize) -> [Self; 3] {
        [0, 1, 2].map(|part| Self::LIMB[if limb < 2 { 1 } else { 4 } + part](limb % 2))
    }
}

type Parts = BTreeMap<Part, usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Missing(Part),
    /// The bone found for it has no length, or is another part too.
    Misplaced(Part),
    /// A scale is zero, or a number is not finite.
    Degenerate,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Missing(part) => write!(out, "it finds no bone for {}", part.name()),
            Self::Misplaced(part) => {
                write!(out, "its bone for {} is where another part's is", part.name())
            }
            Self::Degenerate => {
                write!(out, "the skeleton or one of its bones is scaled to nothing")
            }
        }
    }
}

impl std::error::Error for Unreadable {}

/// A bone that is posed. The hips are the first, and their own parent.
#[derive(Clone, Debug)]
pub(crate) struct Joint {
    pub bone: usize,
    /// The joint that carries it, whatever the skeleton says.
    pub parent: usize,
    /// From that, in the reference pose.
    pub offset: Vec3,
    /// The bone's axes in the reference pose.
    pub axes: Mat3A,
}

#[derive(Clone, Debug)]
pub(crate) struct LimbJoints {
    pub clavicle: Option<usize>,
    /// The upper bone, the lower bone, and the hand or foot.
    pub joints: [usize; 3],
    /// For each, the inverse of what the solver would give for the reference pose.
    pub unturns: [Quat; 3],
    pub digits: Vec<Digit>,
}

/// A bone of a finger, or the toes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Digit {
    pub joint: usize,
    pub hinge: Vec3,
    /// Radians from the hand in a fist.
    pub fist: f32,
}

/// A joint, or a bone above one.
#[derive(Clone, Debug)]
struct Link {
    bone: usize,
    /// Indices of a link and of a joint.
    parent: Option<usize>,
    joint: Option<usize>,
    /// In its parent's space.
    reference: Affine3A,
}

#[derive(Clone, Debug)]
pub struct Rig {
    pub(crate) build: Build,
    /// The hips and legs, and then the upper body.
    pub(crate) joints: Vec<Joint>,
    pub(crate) spine: Vec<usize>,
    pub(crate) neck: Vec<usize>,
    pub(crate) head: usize,
    pub(crate) limbs: [LimbJoints; 4],
    parts: Parts,
    links: Vec<Link>,
    /// From the skeleton's space to the figure's own.
    to_figure: Affine3A,
    /// How many bones the skeleton has. Those past them are made up, for limbs that end too soon.
    real_bones: usize,
}

impl Rig {
    /// `chosen` are the bones that the user has named. The others are looked for.
    pub fn read(skeleton: &Skeleton, chosen: &[(Part, usize)]) -> Result<Self, Unreadable> {
        let (real_bones, mut of_the_body) = (skeleton.bones.len(), names::of_the_body(skeleton));
        let mut parts = names::find(skeleton, &of_the_body);
        parts.extend(chosen.iter().copied().filter(|(_, bone)| *bone < skeleton.bones.len()));
        let missing =
            |parts: &Parts| Part::all().find(|it| it.is_needed() && !parts.contains_key(it));
        if missing(&parts).is_some() {
            let places: Vec<Vec3> = skeleton
                .reference(None)
                .iter()
                .map(|pose| (skeleton.basis * pose.translation).into())
                .collect();
            let by_shape = shape::find(skeleton, &of_the_body, &places).unwrap_or_default();
            // A shape that is at odds with the names is not to be trusted.
            let agrees = |(part, bone): (&Part, &usize)| {
                by_shape.iter().all(|(other, its)| (other == part) == (its == bone))
            };
            let is_limb =
                |part: &Part| part.is_needed() && !matches!(part, Part::Hips | Part::Head);
            if parts.iter().filter(|(part, _)| is_limb(part)).all(agrees) {
                parts = by_shape.into_iter().chain(parts).collect();
            }
        }
        let mut skeleton = Cow::Borrowed(skeleton);
        stumps::complete(&mut skeleton, &mut parts);
        of_the_body.resize(skeleton.bones.len(), true);
        match missing(&parts) {
            Some(part) => Err(Unreadable::Missing(part)),
            None => {
                let reference = skeleton.reference_as_it_is(
                    parts[&Part::Hips],
                    [0, 1].map(|side| parts[&Part::Foot(side)]),
                );
                Ok(Self { real_bones, ..measure::rig(&skeleton, &reference, &of_the_body, parts)? })
            }
        }
    }

    pub fn bone(&self, part: Part) -> Option<usize> {
        self.parts.get(&part).copied().filter(|bone| *bone < self.real_bones)
    }

    /// Those that it poses, the hips first.
    pub fn bones(&self) -> impl Iterator<Item = usize> {
        self.joints.iter().map(|joint| joint.bone).filter(|bone| *bone < self.real_bones)
    }

    /// Where the bone that carries the hips is, in the figure's own space. `pose_of` is as in [`Rig::read_pose`].
    pub(crate) fn read_root(&self, pose_of: impl Fn(usize) -> Affine3A) -> Vec3 {
        let root =
            self.links.iter().find(|link| link.joint == Some(0)).and_then(|hips| hips.parent);
        root.map_or(Vec3::ZERO, |root| {
            (self.to_figure * pose_of(self.links[root].bone)).translation.into()
        })
    }

    pub fn measurements(&self) -> Measurements {
        self.build.measurements()
    }

    /// The top of the spine, which carries the arms.
    pub fn chest(&self) -> usize {
        self.joints[self.spine.last().copied().unwrap_or(0)].bone
    }

    pub(crate) fn upper_body(&self) -> std::ops::Range<usize> {
        *self.spine.iter().chain(&self.neck).next().unwrap_or(&self.head)..self.joints.len()
    }

    /// The pose that the user's clip has made. `pose_of` gives a bone's, in the skeleton's space.
    pub fn read_pose(&self, mut pose_of: impl FnMut(usize) -> Affine3A) -> Pose {
        let mut hips = Vec3::ZERO;
        let turns = self.joints.iter().enumerate().map(|(index, joint)| {
            // A made-up hand or foot goes with its limb.
            let joint =
                if joint.bone < self.real_bones { joint } else { &self.joints[joint.parent] };
            let pose = self.to_figure * pose_of(joint.bone);
            let axes = pose.matrix3 * joint.axes.inverse();
            let turn = crate::math::aimed((-axes.z_axis).into(), axes.y_axis.into());
            if index == 0 {
                hips = Vec3::from(pose.translation) - turn * joint.offset;
            }
            turn
        });
        Pose { turns: turns.collect(), hips, slips: [Vec3::ZERO; 2] }
    }

    /// Each bone that `pose` moves, with its pose in its parent's space. `skeleton` is where that is
    /// drawn.
    pub fn bone_poses(&self, pose: &Pose, skeleton: Affine3A) -> Vec<(usize, Affine3A)> {
        // Relative to the skeleton, so that bones keep their lengths far from the world's origin.
        let near = Pose { hips: pose.hips - Vec3::from(skeleton.translation), ..pose.clone() };
        let (places, from_world) = (near.places(self), skeleton.matrix3.inverse());
        let mut poses: Vec<Affine3A> = Vec::with_capacity(self.links.len());
        let locals = self.links.iter().map(|link| {
            let parent = link.parent.map_or(Affine3A::IDENTITY, |parent| poses[parent]);
            let Some(joint) = link.joint else {
                poses.push(parent * link.reference);
                return (link.bone, link.reference);
            };
            let axes = Mat3A::from_quat(pose.turns[joint]) * self.joints[joint].axes;
            let translation = (from_world * places[joint]).into();
            let own = Affine3A { matrix3: from_world * axes, translation };
            poses.push(own);
            (link.bone, parent.inverse() * own)
        });
        locals.filter(|(bone, _)| *bone < self.real_bones).collect()
    }
}
