//! Keeps agents off a link that has just failed.

use godot::classes::{NavigationLink3D, NavigationServer3D};
use godot::prelude::*;

/// The metres of walking that a failed link costs more, and the seconds for which it does.
const PENALTY: f32 = 60.0;
const PENALTY_TIME: f32 = 8.0;

/// The links that have failed, with the seconds left for each. The cost is the server's, so it holds
/// for every agent and is never saved.
#[derive(Default)]
pub struct FailedLinks(Vec<(Gd<NavigationLink3D>, f32)>);

impl FailedLinks {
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
