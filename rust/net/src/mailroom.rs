//! Packs the messages about all bodies into a few packets for each peer, and sorts those that arrive.
//!
//! A packet is [`MARK`] and then any number of messages, each after the key of its body.

use std::collections::HashMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::Peer;
use crate::boarding::Claim;
use crate::command::{read, write};
use crate::keyframe::MAX_KEYFRAME_BYTES;

/// The first two bytes of every packet. The second is the protocol's version.
const MARK: [u8; 2] = [0xF7, 1];

/// Bytes after which a packet is full. A router may split a longer one, which is then lost more often.
const FULL: usize = 1100;

/// The bytes that are read from one client in a physics frame. A packet counts as at least [`FULL`] / 4.
const MAX_BYTES_IN_A_FRAME: usize = 2 * MAX_KEYFRAME_BYTES;

/// Messages that wait for one body. Past that, the oldest go.
const MAX_WAITING: usize = 64;

/// The same for one body on every peer.
pub type BodyKey = [u8; 4];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Message {
    /// The latest commands, of which the first has the number `first`.
    Commands {
        first: u32,
        /// Whether the last one goes on until further notice.
        rests: bool,
        packed: Vec<u8>,
    },
    /// The state after `count` commands. There is no count for an owner who has not been heard from.
    Keyframe {
        count: Option<u32>,
        /// Whether it has to be loaded even if it looks the same at a glance.
        is_binding: bool,
        is_whole: bool,
        /// These two are of the whole keyframe.
        length: u32,
        checksum: u32,
        difference: Vec<u8>,
    },
    /// Asks to be sent the body. `shown` is the count of commands that the asker has run.
    Watch(Watch),
    Claim(Claim),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Watch {
    pub shown: Option<u32>,
    pub wants_whole: bool,
}

/// A message on its way out. Many peers may share its bytes.
pub struct Letter {
    pub(crate) to: Peer,
    pub(crate) is_reliable: bool,
    pub(crate) bytes: Rc<[u8]>,
}

impl Message {
    pub fn to_bytes(&self) -> Rc<[u8]> {
        let mut bytes = Vec::new();
        write(&mut bytes, self);
        bytes.into()
    }
}

/// What has arrived for one body.
#[derive(Default)]
pub struct Inbox {
    /// From the one peer that may say what the body does.
    pub(crate) news: Vec<Message>,
    pub(crate) watches: Vec<(Peer, Watch)>,
}

#[derive(Debug)]
pub struct Packet {
    pub to: Peer,
    pub is_reliable: bool,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub struct Mailroom {
    /// Each with the peer whose commands and keyframes are let in.
    inboxes: HashMap<BodyKey, (Peer, Inbox)>,
    bytes_read: HashMap<Peer, usize>,
    outgoing: Vec<Packet>,
    /// Where in `outgoing` the packet is that is being filled.
    filling: HashMap<(Peer, bool), usize>,
}

impl Mailroom {
    /// Takes what has arrived for `body`. From now on only `source` may say what it does.
    pub fn collect(&mut self, body: BodyKey, source: Peer) -> Inbox {
        let (old_source, inbox) = self.inboxes.entry(body).or_default();
        if std::mem::replace(old_source, source) != source {
            inbox.news.clear();
        }
        std::mem::take(inbox)
    }

    /// Messages for a body that is not known are dropped.
    pub fn forget(&mut self, body: BodyKey) {
        self.inboxes.remove(&body);
    }

    /// Whether a packet of this `length` is within the sender's share, which it then uses up.
    pub fn admits(&mut self, from: Peer, length: usize) -> bool {
        let so_far = self.bytes_read.entry(from).or_default();
        *so_far = so_far.saturating_add(length.max(FULL / 4));
        let is_within_share = from == crate::SERVER || *so_far <= MAX_BYTES_IN_A_FRAME;
        is_within_share && length <= MAX_KEYFRAME_BYTES + 2 * FULL
    }

    /// Whatever is not ours, or is damaged, is dropped.
    pub fn receive(&mut self, from: Peer, packet: &[u8]) {
        let Some(mut rest) = packet.strip_prefix(&MARK) else { return };
        while let Some((body, message)) = read::<(BodyKey, Message)>(&mut rest) {
            let Some((source, inbox)) = self.inboxes.get_mut(&body) else { continue };
            if let Message::Watch(watch) = message {
                inbox.watches.retain(|(peer, _)| *peer != from);
                inbox.watches.push((from, watch));
            } else if from == *source {
                if inbox.news.len() == MAX_WAITING {
                    inbox.news.remove(0);
                }
                inbox.news.push(message);
            }
        }
    }

    pub fn post(&mut self, body: BodyKey, letters: impl IntoIterator<Item = Letter>) {
        for Letter { to, is_reliable, bytes } in letters {
            let at = self.filling.entry((to, is_reliable)).or_insert(usize::MAX);
            if self.outgoing.get(*at).is_none_or(|packet| packet.bytes.len() + bytes.len() > FULL) {
                *at = self.outgoing.len();
                self.outgoing.push(Packet { to, is_reliable, bytes: MARK.into() });
            }
            self.outgoing[*at].bytes.extend(body);
            self.outgoing[*at].bytes.extend_from_slice(&bytes);
        }
    }

    /// Call it once at the end of each physics frame, and send what it gives.
    pub fn finish_frame(&mut self) -> Vec<Packet> {
        self.bytes_read.clear();
        self.filling.clear();
        std::mem::take(&mut self.outgoing)
    }
}
