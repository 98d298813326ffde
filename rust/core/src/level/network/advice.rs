//! Mistakes in a grip's links.

use std::collections::HashSet;

use super::{GripId, Network, alignment};
use crate::Up;

/// Links within this cosine (10 degrees) cannot be told apart with a stick.
const SAME_DIRECTION: f32 = 0.985;

/// Metres within which two grips are at one height.
const SAME_HEIGHT: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The link at this index leads to no grip.
    Dangling(usize),
    /// The link at this index leads to its own grip.
    ToSelf(usize),
    /// The link at this index has a direction of zero.
    NoDirection(usize),
    /// The same input leads to both of these.
    SameDirection(GripId, GripId),
}

impl Network {
    /// Those of `ids` from which no links lead to the highest of them, or to a grip that mounts.
    pub fn dead_ends(&self, ids: &[GripId], up: Up) -> Vec<GripId> {
        let grips: Vec<_> = ids.iter().filter_map(|&id| Some((id, self.grip(id)?))).collect();
        let top = grips.iter().map(|(_, grip)| up.of(grip.position())).fold(f32::MIN, f32::max);
        let goals =
            grips.iter().filter(|(_, it)| it.can_mount || up.of(it.position()) > top - SAME_HEIGHT);
        let mut open: Vec<_> = goals.map(|(id, _)| *id).collect();
        let mut leading_up: HashSet<_> = open.iter().copied().collect();
        while let Some(id) = open.pop() {
            let back = self.own_links(id).filter(|link| link.two_way).map(|link| link.to);
            open.extend(self.sources(id).chain(back).filter(|from| leading_up.insert(*from)));
        }
        grips.into_iter().map(|(id, _)| id).filter(|id| !leading_up.contains(id)).collect()
    }

    pub fn faults(&self, id: GripId) -> Vec<Fault> {
        let own = self.own_links(id).enumerate().filter_map(|(index, link)| match link {
            _ if link.to == id => Some(Fault::ToSelf(index)),
            _ if self.grip(link.to).is_none() => Some(Fault::Dangling(index)),
            _ => link.direction.try_normalize().is_none().then_some(Fault::NoDirection(index)),
        });
        let ways: Vec<_> = self
            .links_both_ways(id)
            .filter(|link| link.to != id && self.grip(link.to).is_some())
            .collect();
        let pairs = ways
            .iter()
            .enumerate()
            .flat_map(|(index, a)| ways[index + 1..].iter().map(move |b| (a, b)));
        let clashes = pairs
            .filter(|(a, b)| a.to != b.to && alignment(a.direction, b.direction) > SAME_DIRECTION);
        own.chain(clashes.map(|(a, b)| Fault::SameDirection(a.to, b.to))).collect()
    }
}
