//! What the hands are on, and where that puts the body.

pub(crate) mod drawn;
pub(crate) mod leap;
pub(crate) mod ledge;
pub(crate) mod reach;
pub(crate) mod record;

use glam::{Affine3A, Mat3, Vec3};

use crate::level::network::GripId;
use crate::level::probe::{Freedom, Probe};
use crate::level::rails::RailId;
use crate::{BodyId, Reason};

/// Between the hands on an unmarked ledge, in radii.
const LEDGE_SPACING_RADII: f32 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hold {
    Grip(GripId),
    /// An unmarked edge, posed in its body's space.
    Ledge(BodyId, Affine3A),
    /// A place on a rail, posed in the rail's space.
    Rail(RailId, Affine3A),
}

/// A hold as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub point: Vec3,
    /// Horizontal, out of the wall.
    pub outward: Vec3,
    /// From the middle to the right hand.
    pub half_span: Vec3,
    /// Upright, with +Z along `outward`.
    pub basis: Mat3,
    pub can_mount: bool,
}

impl Hold {
    pub fn grip(self) -> Option<GripId> {
        match self {
            Self::Grip(id) => Some(id),
            Self::Ledge(..) | Self::Rail(..) => None,
        }
    }

    pub fn rail(self) -> Option<RailId> {
        if let Self::Rail(id, _) = self { Some(id) } else { None }
    }

    /// Another place on the same ledge or rail, where the hands lie `along` the `edge`.
    pub fn moved_to(
        self,
        probe: &mut Probe,
        edge: Vec3,
        along: Vec3,
        outward: Vec3,
    ) -> Option<(Self, Frame)> {
        let pose = Affine3A::from_mat3_translation(
            Mat3::from_cols(along, outward.cross(along), outward),
            edge,
        );
        let hold = match self {
            Self::Grip(_) => return None,
            Self::Ledge(body, _) => Self::Ledge(body, probe.pose(body)?.inverse() * pose),
            Self::Rail(id, _) => Self::Rail(id, probe.rail(id).ok()?.pose.inverse() * pose),
        };
        Some((hold, hold.frame(probe).ok()?))
    }

    /// The real place near `guess`, along this same ledge or rail.
    pub fn near(self, probe: &mut Probe, guess: Vec3, outward: Vec3) -> Option<(Self, Frame)> {
        match self {
            Self::Rail(id, _) => drawn::near(probe, id, guess, outward),
            _ => ledge::edge_near(probe, guess, outward),
        }
    }

    pub fn frame(self, probe: &mut Probe) -> Result<Frame, Reason> {
        let (pose, spacing, can_mount) = match self {
            Self::Grip(id) => {
                let grip = probe.grip(id).ok_or(Reason::BaseLost)?;
                grip.enabled
                    .then_some((grip.pose, grip.hand_spacing, grip.can_mount))
                    .ok_or(Reason::Disabled)?
            }
            Self::Ledge(body, local) => (
                probe.pose(body).ok_or(Reason::BaseLost)? * local,
                LEDGE_SPACING_RADII * probe.tuning.radius,
                true,
            ),
            Self::Rail(id, local) => {
                (probe.rail(id)?.pose * local, LEDGE_SPACING_RADII * probe.tuning.radius, true)
            }
        };
        let up = probe.up;
        let outward = up.heading(pose.z_axis.normalize_or_zero().into()).ok_or(Reason::TooSteep)?;
        let right = up.right_of(-outward);
        // The hands follow an edge that slopes, whichever way round the grip was turned.
        let along = Vec3::from(pose.x_axis).normalize_or(right);
        Ok(Frame {
            point: pose.translation.into(),
            outward,
            half_span: along * (spacing / 2.0).copysign(along.dot(right)),
            basis: Mat3::from_cols(right, up.vector(), outward),
            can_mount,
        })
    }
}

impl Frame {
    /// Where the feet hang, when there is room for a body that comes from `feet`.
    pub fn place(&self, probe: &mut Probe, feet: Vec3) -> Option<Vec3> {
        let (tuning, ideal) = (probe.tuning, self.ideal_place(probe));
        let allowed = tuning.locks.nearest(ideal, feet);
        let limit = Some(tuning.max_nudge() - allowed.distance(ideal)).filter(|it| *it >= 0.0)?;
        probe.nudge(tuning.hull(false), allowed, Freedom::Any, limit)
    }

    /// [`Frame::place`], or else on a floor that is too close below to hang over.
    pub fn place_or_stand(&self, probe: &mut Probe, feet: Vec3) -> Option<Vec3> {
        self.place(probe, feet).or_else(|| {
            let (tuning, high) = (
                probe.tuning,
                self.below(probe, probe.tuning.chest_height()) + probe.up.by(probe.tuning.skin()),
            );
            if tuning.locks.stray(high - feet) > tuning.max_nudge() {
                return None;
            }
            let from = probe.nudge(
                tuning.hull(false),
                tuning.locks.nearest(high, feet),
                Freedom::Across(probe.up.vector()),
                tuning.max_nudge(),
            )?;
            let (feet, _) = probe.lower(
                tuning.hull(false),
                from,
                tuning.hang_depth() - tuning.chest_height(),
            )?;
            Some(feet + probe.up.by(tuning.skin() / 4.0))
        })
    }

    /// Where the feet would hang in the open.
    pub fn ideal_place(&self, probe: &Probe) -> Vec3 {
        self.below(probe, probe.tuning.hang_depth())
    }

    /// `side` is -1 for the left and 1 for the right.
    pub fn hand(&self, side: f32) -> Affine3A {
        Affine3A::from_mat3_translation(self.basis, self.point + self.half_span * side)
    }

    pub fn to_local(self, place: Vec3) -> Vec3 {
        self.basis.transpose() * (place - self.point)
    }

    pub fn to_world(self, offset: Vec3) -> Vec3 {
        self.point + self.basis * offset
    }

    fn below(&self, probe: &Probe, depth: f32) -> Vec3 {
        self.to_world(Vec3::new(0.0, -depth, probe.tuning.hang_gap()))
    }
}
