//! The bodies that a body passes through, whichever of the two has the exception.

use godot::classes::{CharacterBody3D, PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;

use crate::convert::ToCore;
use crate::plan::object_of;

pub struct Exceptions {
    owner: (InstanceId, Rid),
    /// Whether the lists have been read in this call.
    fresh: bool,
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
    pub fn of(body: &Gd<CharacterBody3D>) -> Self {
        let owner = (body.instance_id(), body.get_rid());
        Self { owner, fresh: false, own: vec![], theirs: vec![], asked: vec![], stale: vec![] }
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
            .chain(self.theirs.iter().copied())
    }

    /// Starts a call, and says whether [`Exceptions::bodies`] has changed. With none known, a query
    /// that hits nothing is right whatever the lists say, so reading them waits for a hit.
    pub fn expire(&mut self) -> bool {
        self.fresh = false;
        !(self.own.is_empty() && self.theirs.is_empty()) && self.refresh()
    }

    /// Reads the lists once in a call, and says whether [`Exceptions::bodies`] has changed.
    pub fn refresh(&mut self) -> bool {
        let (id, rid) = self.owner;
        if std::mem::replace(&mut self.fresh, true) {
            return false;
        }
        let Ok(mut body) = Gd::<PhysicsBody3D>::try_from_instance_id(id) else { return false };
        for (_, freed) in self.own.iter().filter(|(id, _)| !id.lookup_validity()) {
            PhysicsServer3D::singleton().body_remove_collision_exception(rid, *freed);
        }
        let listed = listed_by(&mut body).into_iter().flatten();
        let own = listed.map(|other| (other.instance_id(), other.get_rid())).collect();
        let before = (std::mem::replace(&mut self.own, own), std::mem::take(&mut self.theirs));
        self.asked.clear();
        for &other in &before.1 {
            self.discover(other);
        }
        before.0 != self.own || before.1 != self.theirs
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
        let lists_owner =
            listed.iter().flatten().any(|listed| listed.instance_id() == self.owner.0);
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
