//! A copy of a level that any thread can play in, several times faster than in the engine.

mod bounds;
mod mesh;
mod prints;
mod solids;
mod triangle;
mod walker;

use std::collections::BTreeMap;

pub use bounds::Bounds;
use glam::Affine3A;
use mesh::Mesh;
pub use prints::Prints;
pub use solids::{Material, Solid};
use traversal_core::BodyId;
use traversal_core::level::network::Network;
use traversal_core::level::rails::{RailId, Volume};
pub use walker::Walker;

/// A collider that the game moves from stop to stop.
#[derive(Clone, Debug)]
pub struct Part {
    /// In the part's own space.
    pub solids: Vec<Solid>,
    /// In the world, with no scale.
    pub stops: Vec<Affine3A>,
}

/// Everything that decides where a body can go.
#[derive(Clone, Debug, Default)]
pub struct Level {
    pub solids: Vec<Solid>,
    pub parts: Vec<Part>,
    pub water: Vec<Solid>,
    pub network: Network,
    pub ladder_volumes: BTreeMap<RailId, Volume>,
}

pub struct Replica {
    pub level: Level,
    fixed: Mesh,
    parts: Vec<Mesh>,
    water: Mesh,
    /// Of each solid, with the index of the part that it belongs to.
    materials: Vec<(Material, Option<usize>)>,
}

impl Replica {
    /// Fixed triangles that do not touch `within` are left out.
    pub async fn of(level: Level, within: Bounds) -> Self {
        let mut materials: Vec<_> = level.solids.iter().map(|it| (it.material, None)).collect();
        let (fixed, mut parts) = (Mesh::of(&level.solids, 0, within).await, Vec::new());
        for (index, part) in level.parts.iter().enumerate() {
            let own = part.stops.iter().map(|stop| within.moved(stop.inverse()));
            let own = own.fold(Bounds::default(), Bounds::with);
            parts.push(Mesh::of(&part.solids, materials.len(), own).await);
            materials.extend(part.solids.iter().map(|it| (it.material, Some(index))));
        }
        let water = Mesh::of(&level.water, 0, within).await;
        Self { level, fixed, parts, water, materials }
    }

    /// In the part's own space.
    pub fn bounds_of_part(&self, part: usize) -> Bounds {
        self.parts[part].bounds
    }

    pub fn part_of(&self, body: BodyId) -> Option<usize> {
        self.materials.get(body.0 as usize)?.1
    }

    /// Whether a capsule round `axis` touches a part that is at `pose`.
    pub fn is_in_part(
        &self,
        part: usize,
        pose: Affine3A,
        axis: triangle::Axis,
        radius: f32,
    ) -> bool {
        let inverse = pose.inverse();
        self.parts[part].overlaps(
            &mut Default::default(),
            axis.map(|end| inverse.transform_point3(end)),
            radius,
        )
    }
}
