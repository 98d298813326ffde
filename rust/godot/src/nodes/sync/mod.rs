//! `TraversalSync`: its properties, and its life in the tree.

mod hub;
mod link;
mod parking;

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::SceneMultiplayer;
use godot::classes::notify::NodeNotification as Notification;
use godot::init::is_editor_hint;
use godot::prelude::*;
use hub::Hub;
use link::Settings;
pub use link::{Link, Standing};
use parking::Parked;
use traversal_net::{Control, SERVER};

use crate::convert::ToEngine;
use crate::nodes::body::TraversalBody3D;

const MISPLACED: &str = "It does nothing here. Make it a TraversalBody3D's child.";

const DETAIL_DISTANCE: f32 = 60.0;

/// Puts the parent [TraversalBody3D] online, over any MultiplayerPeer.
///
/// Add it under the body on every peer, and set [member player_id] on the server. The owner moves at once, the server decides, and everyone else sees the same moves and signals. Only the owner's `Input` node and cameras run. With no connection, the body plays as it does without this node.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct TraversalSync {
    /// The peer that controls the body. 1 is the host, and a server's NPC. The server's value decides, and clients are told it.
    #[export]
    #[var(get, set)]
    player_id: PhantomVar<i32>,
    /// Off, the server runs the owner's commands, and corrects the owner. On, the owner's own state is passed on, for co-op games. The server's value decides.
    #[export]
    #[var(get, set)]
    trust_owner: PhantomVar<bool>,
    /// Metres from a player's own body beyond which that player is sent this one less often, and sees it later.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "m"))]
    #[var(get, set)]
    detail_distance: PhantomVar<f32>,

    #[init(val = Rc::new(Settings {
        control: Cell::new(Control { player: SERVER, trusts_owner: false }),
        detail_distance: Cell::new(DETAIL_DISTANCE),
        hidden_from: Default::default(),
    }))]
    settings: Rc<Settings>,
    link: Option<Rc<Link>>,
    /// While another peer controls the body.
    parked: Option<Parked>,
    base: Base<Node>,
}

#[godot_api]
impl INode for TraversalSync {
    // Notifications, because a script's own `_enter_tree` would replace the extension's.
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE if is_editor_hint() => {
                self.base_mut().update_configuration_warnings()
            }
            _ if is_editor_hint() => {}
            Notification::ENTER_TREE if self.body().is_none() => self.warn(MISPLACED),
            Notification::ENTER_TREE | Notification::PATH_RENAMED => self.connect_body(),
            Notification::EXIT_TREE => self.link = None,
            Notification::UNPARENTED => self.set_local(true),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        // The root of a scene of its own gets its body where that scene is used.
        let is_lost = self.base().get_owner().is_some() && self.body().is_none();
        if is_lost { [GString::from(MISPLACED)].into() } else { PackedStringArray::new() }
    }
}

#[godot_api]
impl TraversalSync {
    /// On the owner: the server has put the body `distance` metres from where the owner had it. The drawn place eases after it.
    #[signal]
    fn corrected(distance: f32);

    /// The value of [method is_local] has changed.
    #[signal]
    fn control_changed(is_local: bool);

    /// Whether this peer controls the body.
    #[func]
    fn is_local(&self) -> bool {
        self.parked.is_none()
    }

    /// On the server: has `peer` sent this body less often, as if it were far away, such as while it is behind a wall. It takes effect within a second.
    #[func]
    fn set_hidden_from(&mut self, peer: i32, is_hidden: bool) {
        let hidden_from = &mut self.settings.hidden_from.borrow_mut();
        if is_hidden {
            hidden_from.insert(peer)
        } else {
            hidden_from.remove(&peer)
        };
    }

    /// On the server: the global position at which `peer` saw the body when it sent what is arriving now, such as a shot. It goes back by up to 1.5 seconds.
    #[func]
    fn get_position_seen_by(&self, peer: i32) -> Vector3 {
        let seen = self.link.as_ref().and_then(|link| link.place_seen_by(peer));
        let body = || self.body().filter(|body| body.is_inside_tree());
        seen.map(ToEngine::to_engine)
            .or_else(|| Some(body()?.get_global_position()))
            .unwrap_or_default()
    }

    /// The value of [member player_id].
    #[func]
    fn get_player_id(&self) -> i32 {
        self.settings.control.get().player
    }

    /// Sets [member player_id].
    #[func]
    fn set_player_id(&mut self, player: i32) {
        self.settings.control.update(|control| Control { player, ..control });
    }

    /// The value of [member trust_owner].
    #[func]
    fn get_trust_owner(&self) -> bool {
        self.settings.control.get().trusts_owner
    }

    /// Sets [member trust_owner].
    #[func]
    fn set_trust_owner(&mut self, trusts_owner: bool) {
        self.settings.control.update(|control| Control { trusts_owner, ..control });
    }

    /// The value of [member detail_distance].
    #[func]
    fn get_detail_distance(&self) -> f32 {
        self.settings.detail_distance.get()
    }

    /// Sets [member detail_distance].
    #[func]
    fn set_detail_distance(&mut self, metres: f32) {
        self.settings.detail_distance.set(metres);
    }
}

impl TraversalSync {
    /// For a `body` that is entering the tree. Its cameras have not yet, and so cannot take the view.
    pub(crate) fn prepare(body: &Gd<Node>) {
        let sync = body.get_children().iter_shared().find_map(|it| it.try_cast::<Self>().ok());
        if let Some(mut sync) = sync.filter(|_| !is_editor_hint())
            && let Some(hub) = hub_of(body)
        {
            sync.bind_mut().guess_control(&hub);
        }
    }

    /// Takes in what a frame has shown.
    pub(crate) fn follow(&mut self, standing: Standing) {
        if let Some(rate) = standing.other_rate {
            self.warn(&format!(
                "the server runs at {rate} physics ticks a second. Give every peer the same rate."
            ));
        }
        self.set_local(standing.is_local);
    }

    /// Joins the multiplayer API that the node is under now.
    pub(crate) fn connect_body(&mut self) {
        let Some(mut body) = self.body().filter(|_| self.base().is_inside_tree()) else { return };
        self.link = None;
        let Some(hub) = hub_of(&body) else {
            return self
                .warn("it needs a SceneMultiplayer, which is Godot's usual multiplayer API.");
        };
        let root = body.get_node_or_null(&hub.api.get_root_path());
        let path = root.map_or_else(|| body.get_path(), |root| root.get_path_to(&body)).to_string();
        if path.contains('@') && hub.read_standing() != (SERVER, true) {
            self.warn("the path of its body has an automatic name, which differs from peer to peer. Name the nodes, or add them with add_child(node, true).");
        }
        self.guess_control(&hub);
        let link = Rc::new(Link::new(self.base().instance_id(), hub, &path, self.settings.clone()));
        let online = &mut body.bind_mut().online;
        (online.link, online.standing) = (Rc::downgrade(&link), None);
        self.link = Some(link);
    }

    fn guess_control(&mut self, hub: &Hub) {
        self.set_local(self.get_player_id() == hub.read_standing().0);
    }

    fn set_local(&mut self, is_local: bool) {
        if is_local == self.is_local() {
            return;
        }
        let (parked, body) = (self.parked.take(), self.base().get_parent());
        let scripts_may_run = self.base_mut();
        let parked = match parked {
            Some(parked) => {
                parked.release();
                None
            }
            None => body.as_ref().map(Parked::under),
        };
        drop(scripts_may_run);
        self.parked = parked;
        // Deferred, so that a handler may do anything, and so that a node which is being freed says nothing.
        self.base_mut().call_deferred("emit_signal", vslice!["control_changed", is_local]);
    }

    fn body(&self) -> Option<Gd<TraversalBody3D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    /// A script's Logger may call back.
    fn warn(&mut self, message: &str) {
        let node = self.base_mut();
        godot_warn!("TraversalSync \"{}\": {message}", node.get_name());
    }
}

fn hub_of(node: &Node) -> Option<Rc<Hub>> {
    node.get_multiplayer()?.try_cast::<SceneMultiplayer>().ok().map(Hub::of)
}
