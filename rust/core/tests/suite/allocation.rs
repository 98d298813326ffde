//! The core's own allocations, in a world that makes none.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use glam::{Affine3A, Vec3};
use traversal_core::{
    BodyId, Capsule, Character, Hit, Intent, Memory, Motor, Slid, Sweep, Tuning, World,
};

thread_local!(static ALLOCATIONS: Cell<u32> = const { Cell::new(0) });

struct Counting;

// SAFETY: it only counts, and leaves the work to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[derive(Default)]
struct Plain {
    feet: Vec3,
    velocity: Vec3,
}

impl World for Plain {
    fn ray(&mut self, _: Vec3, _: Vec3) -> Option<Hit> {
        None
    }
    fn overlaps(&mut self, _: Capsule, _: Vec3) -> bool {
        false
    }
    fn contact(&mut self, _: Capsule, _: Vec3) -> Option<Hit> {
        None
    }
    fn sweep(&mut self, _: Capsule, _: Vec3, _: Vec3) -> Option<Sweep> {
        None
    }
    fn pose(&mut self, _: BodyId) -> Option<Affine3A> {
        None
    }
}

impl Motor for Plain {
    fn feet(&self) -> Vec3 {
        self.feet
    }
    fn velocity(&self) -> Vec3 {
        self.velocity
    }
    fn set_velocity(&mut self, velocity: Vec3) {
        self.velocity = velocity;
    }
    fn floor(&self) -> Option<Vec3> {
        Some(Vec3::Y)
    }
    fn slide(&mut self, velocity: Vec3, delta: f32) -> Slid {
        self.feet += velocity * delta;
        Slid { velocity, ..Slid::default() }
    }
    fn place(&mut self, feet: Vec3) {
        self.feet = feet;
    }
    fn settle(&mut self, _: f32) {}
    fn lift_off(&mut self) {}
    fn set_height(&mut self, _: f32) {}
}

#[test]
fn a_walking_tick_allocates_nothing() {
    let (mut plain, mut memory, mut events) =
        (Plain::default(), Memory::default(), Vec::with_capacity(8));
    let before = ALLOCATIONS.get();
    assert!(before > 0, "the counter is not counting");
    for _ in 0..600 {
        let intent = Intent { move_direction: Vec3::NEG_Z, ..Intent::default() };
        Character {
            motor: &mut plain,
            tuning: &Tuning::DEFAULT,
            intent,
            memory: &mut memory,
            events: &mut events,
        }
        .dispatcher()
        .tick(1.0 / 60.0);
        events.clear();
    }
    assert_eq!(ALLOCATIONS.get(), before);
    assert!(plain.feet.z < -40.0);
}
