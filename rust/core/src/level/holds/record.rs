//! A hold in a saved state.

use glam::{Affine3A, Vec3};

use super::{Frame, Hold};
use crate::model::record::{self, Finder, Namer, Saved};

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct HoldRecord {
    /// Of the grip, or of an unmarked ledge's body.
    #[prost(string, optional, tag = "1")]
    pub name: Option<String>,
    #[prost(bool, tag = "2")]
    pub is_ledge: bool,
    /// In its body's space.
    #[prost(float, repeated, tag = "3")]
    pub ledge_pose: Vec<f32>,
    /// The frame's basis and point.
    #[prost(float, repeated, tag = "4")]
    pub pose: Vec<f32>,
    #[prost(float, repeated, tag = "5")]
    pub half_span: Vec<f32>,
    #[prost(bool, tag = "6")]
    pub can_mount: bool,
    /// Whether the ledge is a rail, which `name` then names.
    #[prost(bool, tag = "7")]
    pub is_rail: bool,
}

impl Saved for (Hold, Frame) {
    type Record = HoldRecord;

    fn save(&self, names: &mut Namer) -> HoldRecord {
        let (hold, frame) = *self;
        let (name, ledge_pose) = match hold {
            Hold::Grip(id) => (names.grip(id), None),
            Hold::Ledge(body, pose) => (names.body(body, frame.point), Some(pose)),
            Hold::Rail(id, pose) => (names.rail(id), Some(pose)),
        };
        HoldRecord {
            name,
            is_ledge: ledge_pose.is_some(),
            ledge_pose: record::of_pose(ledge_pose.unwrap_or_default()),
            pose: record::of_pose(Affine3A::from_mat3_translation(frame.basis, frame.point)),
            half_span: record::of_vector(frame.half_span),
            can_mount: frame.can_mount,
            is_rail: hold.rail().is_some(),
        }
    }

    fn load(saved: HoldRecord, names: &mut Finder) -> Option<Self> {
        let pose = record::rigid_pose(&saved.pose)?;
        let frame = Frame {
            point: pose.translation.into(),
            outward: Vec3::from(pose.z_axis),
            half_span: record::offset(&saved.half_span)?,
            basis: pose.matrix3.into(),
            can_mount: saved.can_mount,
        };
        let hold = match saved.is_ledge {
            true if saved.is_rail => {
                Hold::Rail(names.rail(saved.name), record::pose(&saved.ledge_pose)?)
            }
            true => {
                Hold::Ledge(names.body(saved.name, frame.point), record::pose(&saved.ledge_pose)?)
            }
            false => Hold::Grip(names.grip(saved.name)),
        };
        Some((hold, frame))
    }
}
