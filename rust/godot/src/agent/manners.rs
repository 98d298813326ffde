//! What agents do about a link: take turns at it, and keep off one that has failed.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::classes::{Engine, NavigationLink3D, NavigationServer3D};
use godot::prelude::*;

/// The metres of walking that a failed link costs more, and the seconds for which it does.
const PENALTY: f32 = 60.0;
const PENALTY_TIME: f32 = 8.0;

thread_local! {
    /// For each link, the agent that has it and the physics frame in which that last said so.
    static TURNS: RefCell<HashMap<u64, (InstanceId, u64)>> = RefCell::default();
}

/// Whether `agent` may use `link` now. It has to ask in each physics frame to keep its turn.
pub fn take_turn(link: u64, agent: InstanceId) -> bool {
    let now = Engine::singleton().get_physics_frames();
    TURNS.with_borrow_mut(|turns| {
        if !turns.contains_key(&link) {
            turns.retain(|_, (_, frame)| now <= *frame + 1);
        }
        let turn = turns.entry(link).or_insert((agent, now));
        let is_ours = turn.0 == agent || now > turn.1 + 1;
        *turn = if is_ours { (agent, now) } else { *turn };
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
