//! The bodies that a body passes through, whichever of the two has the exception.

use godot::classes::{CharacterBody3D, PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;

use crate::convert::ToCore;
use crate::plan::object_of;

#[derive(Default)]
pub struct Exceptions {
    owner: Option<(InstanceId, Rid)>,
    /// The owner's own list.
    own: Vec<(InstanceId, Rid)>,
    /// Those met so far that list the owner.
    theirs: Vec<Rid>,
    /// Those asked since the last refresh.
    asked: Vec<Rid>,
    /// Those that list a freed body. Godot logs an error each time that such a list is read.
    stale: Vec<Rid>,
}

impl Exceptions {
    /// The owner is one of them.
    pub fn bodies(&self) -> impl Iterator<Item = Rid> + '_ {
        self.owner.iter().chain(&self.own).map(|(_, rid)| *rid).chain(self.theirs.iter().copied())
    }

    /// Says whether [`Exceptions::bodies`] has changed.
    pub fn refresh(&mut self, body: &mut Gd<CharacterBody3D>, rid: Rid) -> bool {
        for (_, freed) in self.own.iter().filter(|(id, _)| !id.lookup_validity()) {
            PhysicsServer3D::singleton().body_remove_collision_exception(rid, *freed);
        }
        let own: Vec<_> = listed_by(body.upcast_mut())
            .into_iter()
            .flatten()
            .map(|other| (other.instance_id(), other.get_rid()))
            .collect();
        let before = (
            self.owner.replace((body.instance_id_unchecked(), rid)),
            std::mem::replace(&mut self.own, own),
            std::mem::take(&mut self.theirs),
        );
        self.asked.clear();
        for &other in &before.2 {
            self.discover(other);
        }
        before.0 != self.owner || before.1 != self.own || before.2 != self.theirs
    }

    /// Whether `other` has just been found to list the owner.
    pub fn discover(&mut self, other: Rid) -> bool {
        if self.asked.contains(&other) || self.stale.contains(&other) {
            return false;
        }
        self.asked.push(other);
        let Some(Ok(mut body)) = object_of(other.to_core()).map(Gd::try_cast::<PhysicsBody3D>)
        else {
            return false;
        };
        let listed = listed_by(&mut body);
        self.stale.extend(listed.contains(&None).then_some(other));
        let lists_owner = listed
            .iter()
            .flatten()
            .any(|listed| Some(listed.instance_id()) == self.owner.map(|(id, _)| id));
        self.theirs.extend(lists_owner.then_some(other));
        lists_owner
    }
}

fn listed_by(body: &mut PhysicsBody3D) -> Vec<Option<Gd<PhysicsBody3D>>> {
    body.get_collision_exceptions()
        .upcast_any_array()
        .iter_shared()
        .map(|other| other.try_to().ok())
        .collect()
}
