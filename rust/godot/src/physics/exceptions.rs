//! The bodies that a body passes through, whichever of the two has the exception, and soft bodies.

use godot::classes::{PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;

use crate::convert::{ToCore, object_of};

pub struct Exceptions {
    owner: (InstanceId, Rid),

    /// The owner's own list.
    own: Vec<(InstanceId, Rid)>,
    /// Those met so far that list the owner.
    theirs: Vec<Rid>,
    /// Those met since the last refresh. Queries hit them, but a character walks through them.
    soft: Vec<Rid>,
    /// Those asked since the last refresh.
    asked: Vec<Rid>,
    /// Those that list a freed body, and whether they list the owner. Godot logs an error each time
    /// that such a list is read.
    stale: Vec<(Rid, bool)>,
}

impl Exceptions {
    pub fn of(owner: (InstanceId, Rid)) -> Self {
        Self { owner, own: vec![], theirs: vec![], soft: vec![], asked: vec![], stale: vec![] }
    }

    pub fn owner(&self) -> Rid {
        self.owner.1
    }

    /// The owner is one of them.
    pub fn bodies(&self) -> impl Iterator<Item = Rid> + '_ {
        [&self.owner]
            .into_iter()
            .chain(&self.own)
            .map(|(_, rid)| *rid)
            .chain(self.theirs.iter().chain(&self.soft).copied())
    }

    /// Says whether [`Exceptions::bodies`] has changed. Each call has to ask, even one that hits
    /// nothing: a freed body can be taken off the owner's list only if it was seen there alive.
    pub fn refresh(&mut self, body: &mut PhysicsBody3D) -> bool {
        let rid = self.owner();
        for (_, freed) in self.own.iter().filter(|(id, _)| !id.lookup_validity()) {
            PhysicsServer3D::singleton().body_remove_collision_exception(rid, *freed);
        }
        let listed = listed_by(body).into_iter().flatten();
        let own = listed.map(|other| (other.instance_id(), other.get_rid())).collect();
        let before = (std::mem::replace(&mut self.own, own), std::mem::take(&mut self.theirs));
        let had_soft = !self.soft.is_empty();
        self.asked.clear();
        self.stale.retain(|(other, _)| object_of(other.to_core()).is_some());
        for &other in &before.1 {
            self.discover(other);
        }
        // Here they are only bodies that have been freed.
        self.soft.clear();
        had_soft || before.0 != self.own || before.1 != self.theirs
    }

    /// Whether `other` has just been found to list the owner, or to be soft.
    pub fn discover(&mut self, other: Rid) -> bool {
        if self.asked.contains(&other) {
            return false;
        }
        self.asked.push(other);
        if PhysicsServer3D::singleton().body_get_direct_state(other).is_none() {
            self.soft.push(other);
            return true;
        }
        let remembered = self.stale.iter().find(|(rid, _)| *rid == other).map(|(_, lists)| *lists);
        let lists_owner = remembered.or_else(|| self.ask(other)).unwrap_or(false);
        self.theirs.extend(lists_owner.then_some(other));
        lists_owner
    }

    fn ask(&mut self, other: Rid) -> Option<bool> {
        let mut body = object_of(other.to_core())?.try_cast::<PhysicsBody3D>().ok()?;
        let listed = listed_by(&mut body);
        let lists_owner = listed.iter().flatten().any(|it| it.instance_id() == self.owner.0);
        self.stale.extend(listed.contains(&None).then_some((other, lists_owner)));
        Some(lists_owner)
    }
}

fn listed_by(body: &mut PhysicsBody3D) -> Vec<Option<Gd<PhysicsBody3D>>> {
    body.get_collision_exceptions()
        .upcast_any_array()
        .iter_shared()
        .map(|other| other.try_to().ok())
        .collect()
}
