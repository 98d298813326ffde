//! The climb network of each physics space. Points put themselves in, and bodies read.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use godot::prelude::*;
use traversal_core::level::network::Network;

static NETWORKS: Mutex<BTreeMap<u64, Network>> = Mutex::new(BTreeMap::new());

/// `None` for a space with no points. `work` must not call into the engine, which could re-enter.
pub fn read<T>(space: Rid, work: impl FnOnce(&Network) -> T) -> Option<T> {
    NETWORKS.lock().unwrap_or_else(PoisonError::into_inner).get(&space.to_u64()).map(work)
}

pub fn write(space: Rid, work: impl FnOnce(&mut Network)) {
    let mut networks = NETWORKS.lock().unwrap_or_else(PoisonError::into_inner);
    let network = networks.entry(space.to_u64()).or_default();
    work(network);
    if network.is_empty() {
        networks.remove(&space.to_u64());
    }
}
