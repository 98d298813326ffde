//! Lets a game put a [`Snapshot`] or a [`Memory`] inside its own serde types, as a state's bytes.

use glam::{Affine3A, Vec3};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Reference, Snapshot};
use crate::network::GripId;
use crate::rails::RailId;
use crate::{BodyId, Memory, MoveId};

impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.to_bytes().serialize(to)
    }
}

impl<'de> Deserialize<'de> for Snapshot {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::from_bytes(&Vec::deserialize(from)?).map_err(D::Error::custom)
    }
}

/// It keeps its ids, so it suits only a level that gives out the same ones.
impl Serialize for Memory {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let id_of = |reference: &Reference| match reference {
            Reference::Body(BodyId(id), _)
            | Reference::Grip(GripId(id))
            | Reference::Rail(RailId(id))
            | Reference::Move(MoveId(id)) => id.to_string(),
        };
        Snapshot::new(Affine3A::IDENTITY, Vec3::ZERO, None, self, id_of).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Memory {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Snapshot::deserialize(from)?.memory(|id, _| id.parse().ok()))
    }
}
