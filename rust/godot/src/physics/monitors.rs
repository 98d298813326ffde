//! What all the bodies cost, for Godot's debugger monitors.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use godot::classes::{Engine, Performance};
use godot::prelude::*;

static QUERIES: AtomicU64 = AtomicU64::new(0);
static NANOSECONDS: AtomicU64 = AtomicU64::new(0);
/// The clock is not read until a monitor has been.
static WATCHED: AtomicBool = AtomicBool::new(false);
static ADDED: AtomicBool = AtomicBool::new(false);

/// Each monitor's name, its total, and what to multiply that by.
static MONITORS: [(&str, &AtomicU64, f64); 2] = [
    ("Traversal/Queries per frame", &QUERIES, 1.0),
    ("Traversal/Tick ms per frame", &NANOSECONDS, 1e-6),
];

pub fn count_query() {
    QUERIES.fetch_add(1, Relaxed);
}

pub fn total_queries() -> u64 {
    QUERIES.load(Relaxed)
}

pub fn timed<T>(work: impl FnOnce() -> T) -> T {
    if !WATCHED.load(Relaxed) {
        return work();
    }
    let began = Instant::now();
    let result = work();
    NANOSECONDS.fetch_add(began.elapsed().as_nanos() as u64, Relaxed);
    result
}

/// Each shows its mean for a physics frame since it was last read.
pub fn add() {
    if ADDED.swap(true, Relaxed) {
        return;
    }
    for &(name, total, scale) in &MONITORS {
        let read = move || (total.load(Relaxed), Engine::singleton().get_physics_frames());
        let mut last = read();
        let mean = Callable::from_fn(name, move |_| {
            WATCHED.store(true, Relaxed);
            let (before, now) = (std::mem::replace(&mut last, read()), read());
            (now.0 - before.0) as f64 * scale / (now.1 - before.1).max(1) as f64
        });
        Performance::singleton().add_custom_monitor(name, &mean);
    }
}

/// Their code is in this library, so they must not outlive it.
pub fn remove() {
    if ADDED.swap(false, Relaxed) {
        let mut performance = Performance::singleton();
        for (name, ..) in MONITORS {
            if performance.has_custom_monitor(name) {
                performance.remove_custom_monitor(name);
            }
        }
    }
}
