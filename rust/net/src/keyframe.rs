//! A whole state, and how it is sent as a difference from the last one.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traversal_core::save::MAX_BYTES;

use crate::Peer;
use crate::command::{read, write};

/// Room for what goes with the largest state.
pub(crate) const MAX_KEYFRAME_BYTES: usize = MAX_BYTES + 4096;

/// Metres, and metres a second, within which two peers agree.
const SAME_PLACE: f32 = 0.003;
const SAME_VELOCITY: f32 = 0.02;

/// As much of a body as is cheap to read on every tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Glance {
    #[serde(skip)]
    pub place: Vec3,
    /// The same, but in the space of the base if it `rides`.
    pub relative: Vec3,
    /// Relative to its base.
    pub velocity: Vec3,
    /// A hash of the state's name.
    pub state: u32,
    /// Whether it is on a moving base, which other peers have somewhere else.
    pub rides: bool,
    /// Tells one base from another on this peer, and is 0 for none.
    #[serde(skip)]
    pub base: i64,
    /// Whether its last tick ran into another character or a loose body.
    #[serde(skip)]
    pub jostles: bool,
    #[serde(skip)]
    pub base_velocity: Vec3,
    /// It changes whenever a script pushes, teleports or loads the body, or changes its conditions.
    #[serde(skip)]
    pub edits: u32,
}

impl Glance {
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        self.rides == other.rides
            && self.state == other.state
            && self.relative.distance(other.relative) < SAME_PLACE
            && self.velocity.distance(other.velocity) < SAME_VELOCITY
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub state: Vec<u8>,
    /// The name of the base that carries the body, and the body's place in that base's space.
    pub anchor: Option<(String, Vec3)>,
    /// How many teleports there have been, and the way that the last one faced.
    pub teleports: (u8, Vec3),
}

/// What the server has decided about the body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub player: Peer,
    pub trusts_owner: bool,
    /// It changes when the server's body enters the tree again.
    pub epoch: u16,
    pub rate: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Keyframe {
    pub terms: Terms,
    pub glance: Glance,
    pub saved: Saved,
}

impl Keyframe {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        write(&mut bytes, self);
        bytes
    }

    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        read(&mut bytes)
    }
}

/// Only what `bytes` does not share with `baseline`, which may be empty.
pub(crate) fn difference(bytes: &[u8], baseline: &[u8]) -> Vec<u8> {
    lz4_flex::block::compress_with_dict(bytes, baseline)
}

pub(crate) fn apply_difference(
    difference: &[u8],
    baseline: &[u8],
    length: usize,
) -> Option<Vec<u8>> {
    let unpack = || lz4_flex::block::decompress_with_dict(difference, length, baseline).ok();
    (length <= MAX_KEYFRAME_BYTES).then(unpack)?
}
