//! The one connection to a multiplayer API that all of its synced bodies share.
//!
//! Packets go by `send_bytes()`, since an RPC to a node that has just been freed logs an error.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use glam::Vec3;
use godot::classes::multiplayer_peer::{ConnectionStatus, TransferMode};
use godot::classes::{Engine, SceneMultiplayer};
use godot::prelude::*;
use traversal_net::{Mailroom, Peer, SERVER};

thread_local! {
    static HUBS: RefCell<HashMap<InstanceId, Weak<Hub>>> = RefCell::default();
}

pub struct Hub {
    pub api: Gd<SceneMultiplayer>,
    pub mailroom: RefCell<Mailroom>,
    /// Where each peer's own body is, on the server.
    pub places: RefCell<HashMap<Peer, Vec3>>,
    /// The body that this peer controls. Of several, the last to tick.
    pub own_player: Cell<Option<InstanceId>>,
    /// This peer's id, which it keeps after the connection has closed, and whether that is open.
    standing: Cell<(Peer, bool)>,
    peers: RefCell<Vec<Peer>>,
    /// The physics frame in which those were read.
    frame: Cell<Option<u64>>,
    on_packet: Callable,
    on_frame_end: Callable,
}

impl Hub {
    pub fn of(api: Gd<SceneMultiplayer>) -> Rc<Self> {
        HUBS.with_borrow_mut(|hubs| {
            hubs.retain(|_, hub| hub.strong_count() > 0);
            hubs.get(&api.instance_id()).and_then(Weak::upgrade).unwrap_or_else(|| {
                let hub = Rc::new_cyclic(|hub| Self::new(api.clone(), hub));
                hubs.insert(api.instance_id(), Rc::downgrade(&hub));
                hub
            })
        })
    }

    fn new(mut api: Gd<SceneMultiplayer>, hub: &Weak<Self>) -> Self {
        let callable = |name: &'static str, work: fn(&Self, &[&Variant])| {
            let hub = hub.clone();
            Callable::from_fn(name, move |arguments| {
                if let Some(hub) = hub.upgrade() {
                    work(&hub, arguments);
                }
            })
        };
        let on_packet = callable("receive", Self::receive);
        api.connect("peer_packet", &on_packet);
        Self {
            api,
            mailroom: RefCell::default(),
            places: RefCell::default(),
            own_player: Cell::default(),
            standing: Cell::new((SERVER, false)),
            peers: RefCell::default(),
            frame: Cell::new(None),
            on_packet,
            on_frame_end: callable("send", |hub, _| hub.send()),
        }
    }

    /// This peer's id, and whether it is connected.
    pub fn read_standing(&self) -> (Peer, bool) {
        let status = self.read_connection();
        // A peer that has closed logs an error when it is asked for its id.
        let is_open = status != ConnectionStatus::DISCONNECTED;
        let id = if is_open { self.api.get_unique_id() } else { self.standing.get().0 };
        self.standing.set((id, status == ConnectionStatus::CONNECTED));
        self.standing.get()
    }

    /// It also notes who is connected.
    fn read_connection(&self) -> ConnectionStatus {
        let status = self.api.get_multiplayer_peer().map(|peer| peer.get_connection_status());
        let status = status.unwrap_or(ConnectionStatus::DISCONNECTED);
        let mut peers = self.peers.borrow_mut();
        peers.clear();
        if status != ConnectionStatus::DISCONNECTED {
            peers.extend_from_slice(self.api.get_peers().as_slice());
        }
        status
    }

    /// [`Self::read_standing`], once in each physics frame. It also has the frame's packets sent.
    pub fn join_frame(&self) -> (Peer, bool) {
        let frame = Engine::singleton().get_physics_frames();
        if self.frame.replace(Some(frame)) != Some(frame) {
            self.read_standing();
            self.on_frame_end.call_deferred(&[]);
        }
        self.standing.get()
    }

    pub fn is_server(&self) -> bool {
        self.standing.get().0 == SERVER
    }

    pub fn is_connected_to(&self, peer: Peer) -> bool {
        self.peers.borrow().contains(&peer)
    }

    fn receive(&self, arguments: &[&Variant]) {
        let [from, packet] = arguments else { return };
        let (Ok(from), Ok(packet)) = (from.try_to(), packet.try_to::<PackedByteArray>()) else {
            return;
        };
        let mut mailroom = self.mailroom.borrow_mut();
        if mailroom.admits(from, packet.len()) {
            mailroom.receive(from, packet.as_slice());
        }
    }

    fn send(&self) {
        let packets = self.mailroom.borrow_mut().finish_frame();
        // A script may have closed the connection since the frame began.
        if packets.is_empty() || self.read_connection() != ConnectionStatus::CONNECTED {
            return;
        }
        for packet in packets.into_iter().filter(|packet| self.is_connected_to(packet.to)) {
            let mode =
                if packet.is_reliable { TransferMode::RELIABLE } else { TransferMode::UNRELIABLE };
            self.api.clone().send_bytes_ex(&packet.bytes.into()).id(packet.to).mode(mode).done();
        }
    }
}

impl Drop for Hub {
    fn drop(&mut self) {
        self.api.disconnect("peer_packet", &self.on_packet);
    }
}
