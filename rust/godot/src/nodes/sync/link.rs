//! What a `TraversalSync` and its body share, so that a tick binds only the body.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::{Engine, Time};
use godot::prelude::*;
use traversal_net::{BodyKey, Control, Frame, Pawn, Peer, SERVER, Session};

use super::hub::Hub;

/// The node's properties.
pub struct Settings {
    pub control: Cell<Control>,
    pub detail_distance: Cell<f32>,
    pub hidden_from: RefCell<BTreeSet<Peer>>,
}

pub struct Link {
    pub node: InstanceId,
    pub hub: Rc<Hub>,
    key: BodyKey,
    settings: Rc<Settings>,
    /// With the id of the peer that it was begun as.
    session: RefCell<(Peer, Session)>,
}

/// What a frame has shown about who controls the body.
#[derive(Clone, Copy, PartialEq)]
pub struct Standing {
    pub is_local: bool,
    /// The server's ticks in a second, if they are not this peer's.
    pub other_rate: Option<u32>,
}

impl Link {
    /// `path` is the body's, from the multiplayer API's root.
    pub fn new(node: InstanceId, hub: Rc<Hub>, path: &str, settings: Rc<Settings>) -> Self {
        let key = crc32fast::hash(path.as_bytes()).to_le_bytes();
        Self { node, hub, key, settings, session: RefCell::new((0, Session::default())) }
    }

    /// Runs the body for one physics frame. `None` until a client has heard from the server.
    pub fn step(&self, pawn: &mut dyn Pawn) -> Option<Standing> {
        let (hub, settings, engine) = (&self.hub, &self.settings, Engine::singleton());
        let (own_id, is_online) = hub.join_frame();
        let (begun_as, session) = &mut *self.session.try_borrow_mut().ok()?;
        if std::mem::replace(begun_as, own_id) != own_id {
            *session = Session::new(Time::singleton().get_ticks_usec() as u16);
        }
        let (control, rate) =
            (settings.control.get(), engine.get_physics_ticks_per_second() as u32);
        let place = session.place();
        if own_id == SERVER && control.player != SERVER {
            hub.places.borrow_mut().insert(control.player, place);
            if !hub.is_connected_to(control.player) {
                session.lose_owner();
            }
        }
        let is_far_from = |peer: Peer| {
            let distance = hub.places.borrow().get(&peer).map(|its| its.distance(place));
            settings.hidden_from.borrow().contains(&peer)
                || distance > Some(settings.detail_distance.get())
        };
        let frame = Frame {
            number: engine.get_physics_frames(),
            rate,
            own_id,
            control,
            is_online,
            is_far_from: &is_far_from,
        };
        let inbox = hub.mailroom.borrow_mut().collect(self.key, Session::source(own_id, control));
        let letters = session.step(&frame, inbox, pawn);
        hub.mailroom.borrow_mut().post(self.key, letters);

        let decided = session.control()?;
        if own_id != SERVER {
            settings.control.set(decided);
        }
        Some(Standing {
            is_local: decided.player == own_id,
            other_rate: session.servers_rate().filter(|its| *its != rate),
        })
    }

    /// `None` in the middle of the body's own tick.
    pub fn place_seen_by(&self, peer: Peer) -> Option<Vec3> {
        self.session.try_borrow().ok()?.1.place_seen_by(peer)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.hub.mailroom.borrow_mut().forget(self.key);
        self.hub.places.borrow_mut().remove(&self.settings.control.get().player);
    }
}
