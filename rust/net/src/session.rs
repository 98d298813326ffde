//! One body on one peer: who controls it, which command it runs in each frame, and when it is corrected.

use glam::Vec3;

use crate::inlet::Inlet;
use crate::keyframe::{Glance, Keyframe, Saved, Terms};
use crate::mailroom::{Inbox, Letter, Message, Watch};
use crate::outlet::{Outlet, Pace};
use crate::{Command, Peer, Rate, SERVER};

/// Seconds of commands that wait on the server, which is also the most that a fast client gains, once.
const SERVERS_QUEUE: f32 = 0.2;

/// The same on a client that watches.
const WATCHERS_QUEUE: f32 = 1.0;

/// Seconds after running into a character or a loose body for which commands have spots.
const JOSTLING: f32 = 0.4;

/// Metres of error that are left for a later keyframe, while the body gets on or off a base.
const NEAR: f32 = 0.1;

/// Who says what a body does. The server's values decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control {
    pub player: Peer,
    pub trusts_owner: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Run {
    /// This peer's own wish.
    Own,
    /// Another peer's command.
    Remote,
    /// A second one in the same frame.
    CatchUp,
}

/// The body, as an engine has it.
pub trait Pawn {
    /// What this peer's scripts and controls want.
    fn wish(&mut self) -> Command;

    fn run(&mut self, command: &Command, how: Run);

    /// Lets a frame go by with no tick.
    fn wait(&mut self);

    /// Moves the body to this [`Glance::relative`], if the way there is free and about along `line`.
    fn slip_to(&mut self, relative: Vec3, line: Vec3);

    /// The same as part of its last tick, and with no check.
    fn put_at(&mut self, relative: Vec3);

    fn glance(&mut self) -> Glance;

    fn save(&mut self) -> Option<Saved>;

    /// Loads `saved` and runs the commands of `since` again, noting each new glance there. `is_first`
    /// says that nothing has been loaded before. False if it would not load.
    fn rewind(&mut self, saved: &Saved, since: &mut [(Command, Glance)], is_first: bool) -> bool;
}

/// What a session is told in each physics frame.
pub struct Frame<'a> {
    pub number: u64,
    /// Ticks in a second.
    pub rate: u32,
    pub own_id: Peer,
    /// This peer's own values, which count only on the server.
    pub control: Control,
    /// False for a client that has lost its server.
    pub is_online: bool,
    pub is_far_from: &'a dyn Fn(Peer) -> bool,
}

#[derive(Default)]
pub struct Session {
    /// On the server its own, and on a client what the server has said.
    terms: Option<Terms>,
    inlet: Inlet,
    outlet: Outlet,
    /// The body as the last frame left it.
    left: Option<Glance>,
    has_loaded: bool,
    is_server: bool,
    /// Ticks for which it still counts as running into something.
    jostled: i64,
    /// Tells this session from an earlier one for the same body.
    epoch: u16,
}

impl Session {
    pub fn new(epoch: u16) -> Self {
        Self { epoch, ..Self::default() }
    }

    /// `None` on a client that has not heard from the server yet.
    pub fn control(&self) -> Option<Control> {
        self.terms.map(|terms| Control { player: terms.player, trusts_owner: terms.trusts_owner })
    }

    /// The server's ticks in a second, which a client has to share.
    pub fn servers_rate(&self) -> Option<u32> {
        self.terms.map(|terms| terms.rate)
    }

    /// The peer whose commands and keyframes count, for [`crate::Mailroom::collect`].
    pub fn source(own_id: Peer, control: Control) -> Peer {
        if own_id == SERVER { control.player } else { SERVER }
    }

    /// On the server: where the body was on `peer`'s screen, when what now arrives from there was sent.
    pub fn place_seen_by(&self, peer: Peer) -> Option<Vec3> {
        self.outlet.place_seen_by(peer)
    }

    /// Where the last frame left the body.
    pub fn place(&self) -> Vec3 {
        self.left.unwrap_or_default().place
    }

    /// The body's owner has disconnected.
    pub fn lose_owner(&mut self) {
        self.inlet.playout.end_rest();
    }

    /// Runs the body for one physics frame, and gives what is to be sent.
    pub fn step(&mut self, frame: &Frame, inbox: Inbox, pawn: &mut dyn Pawn) -> Vec<Letter> {
        let (number, rate, is_server) =
            (frame.number as i64, Rate(frame.rate), frame.own_id == SERVER);
        self.is_server = is_server;
        if is_server {
            self.decide_terms(frame);
        }
        let takes_keyframes = !is_server || frame.control.trusts_owner;
        let capacity = rate.ticks(if is_server { SERVERS_QUEUE } else { WATCHERS_QUEUE }) as usize;
        if self.inlet.read(inbox.news, takes_keyframes, capacity, rate) && !is_server {
            self.has_loaded &= self.terms.map(|it| it.epoch) == self.inlet.terms.map(|it| it.epoch);
            (self.terms, self.outlet) = (self.inlet.terms, Outlet::default());
        }
        let mut letters = Vec::new();
        let source = Self::source(frame.own_id, frame.control);
        if takes_keyframes
            && source != frame.own_id
            && let Some(watch) = self.inlet.watch(number, rate)
        {
            letters.push(Letter { to: source, is_reliable: false, bytes: watch.to_bytes() });
        }
        let Some(terms) = self.terms else {
            pawn.wait();
            return letters;
        };
        let (before, count) = (pawn.glance(), self.outlet.count);
        if terms.player == frame.own_id {
            self.lead(pawn, terms, rate);
        } else {
            self.follow(pawn, frame.is_online, rate);
        }
        // A tick ends with a glance, which a correction keeps up to date.
        let ticked = self.outlet.history.back().filter(|_| self.outlet.count != count);
        let now = ticked.map_or_else(|| pawn.glance(), |(_, glance)| *glance);
        if self.left.replace(now).is_some_and(|left| left != before || left.edits != now.edits) {
            self.outlet.note_edit();
        }
        self.publish(frame, terms, inbox.watches, pawn, &mut letters);
        letters
    }

    fn decide_terms(&mut self, frame: &Frame) {
        if self.control() != Some(frame.control) || self.servers_rate() != Some(frame.rate) {
            let Control { player, trusts_owner } = frame.control;
            self.terms = Some(Terms { player, trusts_owner, epoch: self.epoch, rate: frame.rate });
            self.inlet = Inlet::default();
            self.outlet
                .start_again(|peer| if peer == player { Pace::TO_OWNER } else { Pace::NEAR });
        }
    }

    /// For the peer that controls the body.
    fn lead(&mut self, pawn: &mut dyn Pawn, terms: Terms, rate: Rate) {
        let command = pawn.wish();
        self.run(pawn, command, Run::Own, rate);
        if self.is_server {
            return;
        }
        // A trusted owner takes only the place where the server has spawned it.
        if terms.trusts_owner && self.has_loaded {
            self.inlet.take_due(None);
        } else {
            self.correct(pawn, None, self.outlet.count);
        }
    }

    fn follow(&mut self, pawn: &mut dyn Pawn, is_online: bool, rate: Rate) {
        if !is_online {
            self.inlet.playout.end_rest();
        }
        let command = self.inlet.playout.take(self.is_server || !is_online, rate);
        let count = self.inlet.playout.count();
        let command = match count {
            // Commands mean nothing until there is a state to run them from.
            _ if !self.is_server && !self.has_loaded => None,
            None => command.map(|_| pawn.wish().released()),
            Some(_) => command,
        };
        match command.clone() {
            Some(command) => self.run(pawn, command, Run::Remote, rate),
            None => pawn.wait(),
        }
        if let Some(count) = count {
            self.correct(pawn, Some(count), count);
        }
        if command.is_some()
            && let Some(command) = self.inlet.playout.take_extra()
        {
            self.run(pawn, command, Run::CatchUp, rate);
        }
    }

    fn run(&mut self, pawn: &mut dyn Pawn, mut command: Command, how: Run, rate: Rate) {
        pawn.run(&command, how);
        let mut glance = pawn.glance();
        self.inlet.boarding.follow(glance, rate);
        let count = self.inlet.playout.count().filter(|_| how != Run::Own);
        if let Some((claimed, line)) = count.and_then(|count| self.inlet.boarding.take(count)) {
            pawn.slip_to(claimed, line);
            glance = pawn.glance();
        }
        // The peer whose word counts adds spots to its commands, and the others keep to them.
        let is_trusted = self.terms.is_some_and(|terms| terms.trusts_owner);
        let decides = if how == Run::Own {
            self.is_server || is_trusted
        } else {
            self.is_server && !is_trusted
        };
        self.jostled =
            if glance.jostles { rate.ticks(JOSTLING) } else { (self.jostled - 1).max(0) };
        if decides {
            command = command.with_spot((self.jostled > 0).then_some(glance.relative));
        } else if let Some(spot) = command.spot(glance.relative) {
            pawn.put_at(spot);
            glance = pawn.glance();
        }
        self.outlet.note(command, glance, rate);
    }

    /// Takes the newest keyframe that is `due`, for a body that has run `count` of the same commands.
    fn correct(&mut self, pawn: &mut dyn Pawn, due: Option<i64>, count: i64) {
        // A trusted owner repeats the terms, which shows whether it has heard of a respawn.
        let arrival = self.inlet.take_due(due).filter(|it| Some(it.keyframe.terms) == self.terms);
        let Some(arrival) = arrival else { return };
        let history = self.outlet.history.make_contiguous();
        let behind = arrival.count.map(|its| (count - its).max(0) as usize);
        let behind = match behind.filter(|behind| *behind <= history.len()) {
            Some(behind) => behind,
            None if self.has_loaded => return,
            None => 0,
        };
        let (older, since) = history.split_at_mut(history.len() - behind);
        if let Some((_, then)) = older.last() {
            let agrees = then.agrees_with(&arrival.keyframe.glance);
            // A replay has a base where it is now, and so would get on or off it somewhere else.
            let is_near = then.relative.distance(arrival.keyframe.glance.relative) < NEAR;
            let changes_base = since.iter().any(|(_, later)| later.base != then.base);
            if (agrees && !arrival.is_binding) || (is_near && changes_base) {
                return;
            }
        }
        if pawn.rewind(&arrival.keyframe.saved, since, !self.has_loaded) {
            self.has_loaded = true;
            if let Some((_, latest)) = history.last_mut() {
                *latest = pawn.glance();
            }
        } else {
            self.inlet.start_again();
        }
    }

    fn publish(
        &mut self,
        frame: &Frame,
        terms: Terms,
        watches: Vec<(Peer, Watch)>,
        pawn: &mut dyn Pawn,
        letters: &mut Vec<Letter>,
    ) {
        let (number, rate, is_server) = (frame.number as i64, Rate(frame.rate), self.is_server);
        if !is_server && terms.player != frame.own_id {
            return;
        }
        for (peer, watch) in watches.into_iter().filter(|(peer, _)| is_server || *peer == SERVER) {
            let pace = match peer {
                SERVER => Pace::TO_SERVER,
                _ if peer == terms.player => Pace::TO_OWNER,
                _ if (frame.is_far_from)(peer) => Pace::FAR,
                _ => Pace::NEAR,
            };
            self.outlet.welcome(peer, watch, pace, number, rate);
        }
        if !is_server && let Some(bytes) = self.outlet.commands(Pace::TO_SERVER, number, rate) {
            let claim = self.inlet.boarding.claim(self.outlet.count).map(Message::Claim);
            let messages = [bytes].into_iter().chain(claim.as_ref().map(Message::to_bytes));
            letters.extend(messages.map(|bytes| Letter { to: SERVER, is_reliable: false, bytes }));
        }
        let glance = self.left.unwrap_or_default();
        let keyframe = || Some(Keyframe { terms, glance, saved: pawn.save()? });
        // Until its claims have been heard, a keyframe would only correct the owner back and forth.
        let owners_count =
            self.inlet.playout.count().filter(|_| !self.inlet.boarding.awaits_claim());
        self.outlet.send((number, self.epoch.into()), rate, owners_count, keyframe, letters);
    }
}
