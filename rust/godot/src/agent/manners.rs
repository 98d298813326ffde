//! What agents do about a link: take turns at it, and keep off one that has failed.

use std::cell::RefCell;

use glam::Vec3;
use godot::classes::{Engine, NavigationLink3D, NavigationServer3D};
use godot::prelude::*;
use traversal_core::chart::Course;

/// The metres of walking that a failed link costs more, and the seconds for which it does.
const PENALTY: f32 = 60.0;
const PENALTY_TIME: f32 = 8.0;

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

/// The links that have failed, with the seconds left for each. The cost is the server's, so it holds
/// for every agent and is never saved.
#[derive(Default)]
pub struct Grudges(Vec<(Gd<NavigationLink3D>, f32)>);

impl Grudges {
    pub fn add(&mut self, link: Gd<NavigationLink3D>) {
        set_penalty(&link, PENALTY);
        self.0.retain(|(other, _)| other.instance_id_unchecked() != link.instance_id());
        self.0.push((link, PENALTY_TIME));
    }

    pub fn tick(&mut self, delta: f32) {
        self.0.iter_mut().for_each(|(_, left)| *left -= delta);
        self.0
            .extract_if(.., |(_, left)| *left <= 0.0)
            .for_each(|(link, _)| set_penalty(&link, 0.0));
    }
}

fn set_penalty(link: &Gd<NavigationLink3D>, penalty: f32) {
    if link.is_instance_valid() {
        NavigationServer3D::singleton()
            .link_set_enter_cost(link.get_rid(), link.get_enter_cost() + penalty);
    }
}
