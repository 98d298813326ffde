//! Mistakes in a grip's links.

use super::{GripId, Network, alignment};

/// Links within this cosine (10 degrees) cannot be told apart with a stick.
const SAME_DIRECTION: f32 = 0.985;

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
