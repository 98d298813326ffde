//! A character's state as bytes: "TRV", the format version, the content, and a CRC-32 of all that.
//!
//! The content of version 2 is a Protocol Buffers message, whose parts are the records beside each
//! move. A new field or move needs no new version. Version 1 is converted to it as it is read.

mod conditions;
mod custom;
mod version_1;

use std::fmt;

pub use conditions::Conditions;
pub use custom::{CustomMemory, MAX_DEPTH, Plain};
use glam::{Affine3A, Vec3};
use prost::Message;

use crate::Memory;
use crate::character::MemoryRecord;
pub use crate::model::record::Reference;
use crate::model::record::{self, Finder, Namer, Saved};

const MAGIC: &[u8; 3] = b"TRV";
const VERSION: u8 = 2;

/// The built-in moves need under 8,192, and the rest is for the memory of a game's own.
pub const MAX_BYTES: usize = 65_536;

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub pose: Affine3A,
    pub velocity: Vec3,
    /// The floor's normal, on one.
    pub floor: Option<Vec3>,
    /// What each of the game's own moves remembers. The game fills it in and hands it back.
    pub customs: Vec<CustomMemory>,
    /// The game fills these in and takes them back too. A state from before 0.3 has none.
    pub conditions: Option<Conditions>,
    memory: MemoryRecord,
}

#[derive(Clone, PartialEq, prost::Message)]
struct SnapshotRecord {
    #[prost(float, repeated, tag = "1")]
    pose: Vec<f32>,
    #[prost(float, repeated, tag = "2")]
    velocity: Vec<f32>,
    #[prost(float, repeated, tag = "3")]
    floor: Vec<f32>,
    #[prost(message, optional, tag = "4")]
    memory: Option<MemoryRecord>,
    #[prost(message, repeated, tag = "5")]
    customs: Vec<custom::Record>,
    #[prost(message, optional, tag = "6")]
    conditions: Option<conditions::Record>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadError {
    TooLong(usize),
    NotAState,
    Newer(u8),
    Damaged,
}

impl fmt::Display for LoadError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLong(length) => {
                write!(out, "{length} bytes are more than the {MAX_BYTES} that a state has at most")
            }
            Self::NotAState => out.write_str("these bytes are not a saved state"),
            Self::Newer(version) => write!(
                out,
                "the format is version {version}, and this addon reads up to version {VERSION}; update it"
            ),
            Self::Damaged => {
                out.write_str("the bytes are cut short or corrupt, or hold an impossible value")
            }
        }
    }
}

impl std::error::Error for LoadError {}

impl Snapshot {
    /// `name_of` gives each thing that `memory` refers to a name that another process can find it by.
    pub fn new(
        pose: Affine3A,
        velocity: Vec3,
        floor: Option<Vec3>,
        memory: &Memory,
        mut name_of: impl FnMut(&Reference) -> String,
    ) -> Self {
        let memory = memory.save(&mut Namer(&mut name_of));
        Self { pose, velocity, floor, customs: Vec::new(), conditions: None, memory }
    }

    /// `find` turns each name back into an id, or gives `None` for a thing that is gone. A memory
    /// with an impossible value, which no bytes get through with, comes back as a new one.
    pub fn memory(&self, mut find: impl FnMut(&str, &Reference) -> Option<u64>) -> Memory {
        Saved::load(self.memory.clone(), &mut Finder(&mut find)).unwrap_or_default()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let saved = SnapshotRecord {
            pose: record::of_pose(self.pose),
            velocity: record::of_vector(self.velocity),
            floor: record::of_optional(self.floor),
            memory: Some(self.memory.clone()),
            customs: self.customs.iter().map(CustomMemory::save).collect(),
            conditions: self.conditions.as_ref().map(Conditions::save),
        };
        let mut bytes = [&MAGIC[..], &[VERSION], &saved.encode_to_vec()].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        if bytes.len() > MAX_BYTES {
            return Err(LoadError::TooLong(bytes.len()));
        }
        let rest = bytes.strip_prefix(MAGIC).ok_or(LoadError::NotAState)?;
        let read = match rest.first() {
            Some(1) => version_1::read,
            Some(&VERSION) => |content: &[u8]| SnapshotRecord::decode(content).ok(),
            Some(&newer) if newer > VERSION => return Err(LoadError::Newer(newer)),
            _ => return Err(LoadError::Damaged),
        };
        bytes
            .split_last_chunk()
            .filter(|(covered, sum)| crc32fast::hash(covered).to_le_bytes() == **sum)
            .and_then(|(covered, _)| read(covered.get(MAGIC.len() + 1..)?))
            .and_then(Self::checked)
            .ok_or(LoadError::Damaged)
    }

    fn checked(saved: SnapshotRecord) -> Option<Self> {
        let memory = saved.memory?;
        <Memory as Saved>::load(memory.clone(), &mut Finder(&mut |_, _| None))?;
        Some(Self {
            pose: record::rigid_pose(&saved.pose)?,
            velocity: record::velocity(&saved.velocity)?,
            floor: record::optional(&saved.floor, record::unit_or_zero)?,
            customs: saved.customs.into_iter().map(CustomMemory::load).collect::<Option<_>>()?,
            conditions: match saved.conditions {
                Some(conditions) => Some(Conditions::load(conditions)?),
                None => None,
            },
            memory,
        })
    }
}
