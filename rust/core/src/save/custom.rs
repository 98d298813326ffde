//! The memory of a game's own moves in a saved state.

use crate::Showing;
use crate::model::record::{self, LimbRecord};

/// How deep [`Plain`] values may lie inside one another. Deeper ones do not load.
pub const MAX_DEPTH: usize = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CustomMemory {
    /// What the game finds the move by.
    pub name: String,
    pub phase: String,
    pub showing: Showing,
    pub data: Plain,
}

/// A tree of numbers and text. The game gives each `kind` its meaning, and uses the fields it needs.
#[derive(Clone, PartialEq, prost::Message)]
pub struct Plain {
    #[prost(uint32, tag = "1")]
    pub kind: u32,
    #[prost(sint64, repeated, tag = "2")]
    pub integers: Vec<i64>,
    #[prost(double, repeated, tag = "3")]
    pub numbers: Vec<f64>,
    #[prost(string, tag = "4")]
    pub text: String,
    #[prost(bytes = "vec", tag = "5")]
    pub bytes: Vec<u8>,
    #[prost(message, repeated, tag = "6")]
    pub items: Vec<Plain>,
}

impl Plain {
    fn is_within(&self, depth: usize) -> bool {
        depth > 0 && self.items.iter().all(|item| item.is_within(depth - 1))
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(super) struct Record {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(string, tag = "2")]
    phase: String,
    #[prost(float, optional, tag = "3")]
    progress: Option<f32>,
    #[prost(message, repeated, tag = "4")]
    hands: Vec<LimbRecord>,
    #[prost(message, repeated, tag = "5")]
    feet: Vec<LimbRecord>,
    #[prost(float, repeated, tag = "6")]
    wall_normal: Vec<f32>,
    #[prost(message, optional, tag = "7")]
    data: Option<Plain>,
}

impl CustomMemory {
    pub fn new(name: String, phase: String, showing: Showing, data: Plain) -> Self {
        Self { name, phase, showing, data }
    }

    pub(super) fn save(&self) -> Record {
        Record {
            name: self.name.clone(),
            phase: self.phase.clone(),
            progress: self.showing.progress,
            hands: record::of_limbs(self.showing.hands),
            feet: record::of_limbs(self.showing.feet),
            wall_normal: record::of_vector(self.showing.wall_normal),
            data: Some(self.data.clone()),
        }
    }

    pub(super) fn load(saved: Record) -> Option<Self> {
        let showing = Showing {
            progress: saved.progress.map_or(Some(None), |it| record::share(it).map(Some))?,
            hands: record::limbs(&saved.hands)?,
            feet: record::limbs(&saved.feet)?,
            wall_normal: record::unit_or_zero(&saved.wall_normal)?,
        };
        let data = Some(saved.data.unwrap_or_default()).filter(|data| data.is_within(MAX_DEPTH))?;
        Some(Self { name: saved.name, phase: saved.phase, showing, data })
    }
}
