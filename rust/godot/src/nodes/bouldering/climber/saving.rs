//! Saves a climb with its nodes named by their paths.

use godot::prelude::*;
use traversal_limbs::{Climber, HoldId};

use super::LimbClimber3D;
use crate::convert::ToEngine;
use crate::convert::node_names;
use crate::nodes::bouldering::session::Session;
use crate::nodes::climb_point::ClimbPoint3D;

#[godot_api(secondary)]
impl LimbClimber3D {
    /// The climb as bytes, for [method load_state]. They are empty when it has no pose. Holds, the problem and the body are saved as paths from this node.
    #[func]
    fn save_state(&self) -> PackedByteArray {
        let Some(session) = &self.session else { return PackedByteArray::new() };
        let problem = session.problem.clone().filter(|it| it.is_instance_valid());
        let others = [problem.map(Gd::upcast), session.body().map(Gd::upcast)];
        let notes = others.map(|node| self.path_to(node).unwrap_or_default()).into();
        let name = |hold: HoldId| self.path_to(hold.to_engine().map(Gd::upcast));
        session.climber.save(name, notes).into()
    }

    /// Goes on from what [method save_state] gave, with the settings that the climb had. Empty bytes stop the climb. If it has a body, load that first. If it cannot, it warns, returns false and changes nothing.
    #[func]
    fn load_state(&mut self, bytes: PackedByteArray) -> bool {
        if bytes.is_empty() {
            self.stop();
            return true;
        }
        let find = |path: &str| self.node_at::<ClimbPoint3D>(path)?.bind().hold();
        let (climber, notes) = match Climber::load(bytes.as_slice(), find) {
            Ok(loaded) if self.base().is_inside_tree() => loaded,
            failed => {
                let why = failed.err().filter(|_| self.base().is_inside_tree());
                let why = why.map_or("it is not in the tree".into(), |it| it.to_string());
                self.warn(&format!("cannot load: {why}."));
                return false;
            }
        };
        let mut session = Session::new(climber);
        session.problem = notes.first().and_then(|path| self.node_at(path));
        self.settle(Ok(session));
        self.lead(notes.get(1).and_then(|path| self.node_at(path)));
        self.send(("state_loaded", VarArray::new()));
        true
    }

    /// The problem that the climb was started on, or null.
    #[func]
    fn get_started_problem(&self) -> Option<Gd<crate::nodes::bouldering::BoulderProblem3D>> {
        self.session.as_ref()?.problem.clone().filter(|it| it.is_instance_valid())
    }
}

impl LimbClimber3D {
    fn path_to(&self, node: Option<Gd<Node>>) -> Option<String> {
        node_names::name_of(&self.base(), &node?)
    }

    fn node_at<T: Inherits<Node>>(&self, path: &str) -> Option<Gd<T>> {
        node_names::find(&self.base().clone().upcast(), path)?.try_cast().ok()
    }
}
