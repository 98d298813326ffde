//! Has agents take turns at a link.

use std::cell::RefCell;

use glam::Vec3;
use godot::classes::Engine;
use godot::prelude::*;
use traversal_nav::way::Course;

/// Ways that take off or end within this many metres of each other are at one ledge.
const SAME_LEDGE: f32 = 1.2;

/// An agent's claim, with the physics frame in which it last made it.
struct Turn {
    agent: InstanceId,
    world: Rid,
    places: [Vec3; 2],
    frame: u64,
}

thread_local! {
    static TURNS: RefCell<Vec<Turn>> = RefCell::default();
}

/// Whether `agent` may go along `course` now. It has to ask in each physics frame to keep its turn.
pub fn take_turn(agent: InstanceId, world: Rid, course: &Course) -> bool {
    let (frame, places) = (Engine::singleton().get_physics_frames(), [course.take_off, course.end]);
    TURNS.with_borrow_mut(|turns| {
        turns.retain(|turn| turn.agent != agent && frame <= turn.frame + 1);
        let meets = |turn: &Turn| {
            turn.world == world
                && turn
                    .places
                    .iter()
                    .any(|its| places.iter().any(|place| place.distance(*its) < SAME_LEDGE))
        };
        let is_ours = !turns.iter().any(meets);
        turns.extend(is_ours.then_some(Turn { agent, world, places, frame }));
        is_ours
    })
}
