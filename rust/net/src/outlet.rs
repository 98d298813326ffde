//! What goes out about a body: the commands that it has run, and keyframes, to each peer at its own pace.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use glam::Vec3;

use crate::command::MAX_RUN;
use crate::keyframe::{Glance, Keyframe, difference};
use crate::mailroom::{Letter, Message, Watch};
use crate::{Command, Peer, Rate};

/// Seconds of commands that are kept, for sending and for replays.
const HISTORY: f32 = 1.5;

/// Seconds for which a body has to stand still with the same command before it rests.
const SETTLING: f32 = 0.3;

/// Metres a second under which it stands still.
const STILL: f32 = 0.01;

/// Seconds without a request after which a peer is no longer sent the body.
const FORGETTING: f32 = 5.0;

/// Seconds between two whole keyframes to one peer, however often it asks.
const WHOLE_EVERY: f32 = 0.5;

/// Seconds between two keyframes of a body that a script keeps changing.
const EDIT_EVERY: f32 = 0.05;

/// Seconds between two binding keyframes, which mend what a glance does not show.
const BINDING_EVERY: f32 = 1.0;

/// How often one kind of peer is sent what. All are in seconds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pace {
    commands_every: f32,
    /// How far back each message of commands goes, which is what survives loss.
    commands_span: f32,
    keyframe_every: f32,
    /// For both kinds of message.
    resting_every: f32,
}

impl Pace {
    pub const TO_SERVER: Self = Self {
        commands_every: 1.0 / 30.0,
        commands_span: 0.14,
        keyframe_every: 0.25,
        resting_every: 1.0,
    };
    /// It is sent no commands.
    pub const TO_OWNER: Self = Self { commands_span: 0.0, ..Self::TO_SERVER };
    pub const NEAR: Self =
        Self { commands_every: 0.05, commands_span: 0.2, keyframe_every: 0.5, resting_every: 3.0 };
    pub const FAR: Self =
        Self { commands_every: 0.25, commands_span: 0.6, keyframe_every: 2.0, resting_every: 3.0 };
}

struct Watcher {
    pace: Pace,
    /// The last keyframe that it was sent.
    baseline: Option<Rc<[u8]>>,
    /// Whether it is owed a keyframe because of an edit.
    is_behind: bool,
    /// These four are frames.
    asked_in: i64,
    sent_in: i64,
    bound_in: i64,
    whole_in: i64,
    /// Ticks by which what it shows is behind, when its messages arrive.
    lag: i64,
}

#[derive(Default)]
pub(crate) struct Outlet {
    /// The latest commands that have been run, each with the body as it left it.
    pub history: VecDeque<(Command, Glance)>,
    /// How many have been run.
    pub count: i64,
    /// Ticks for which nothing has changed.
    still: i64,
    watchers: BTreeMap<Peer, Watcher>,
    /// False only if no watcher waits for a keyframe out of turn. Most frames then have nothing to do.
    may_owe: bool,
}

impl Outlet {
    pub fn note(&mut self, command: Command, glance: Glance, rate: Rate) {
        let is_same = self
            .history
            .back()
            .is_some_and(|(last, seen)| *last == command && seen.state == glance.state);
        self.still = if is_same && glance.velocity.length() < STILL { self.still + 1 } else { 0 };
        if self.history.len() as i64 >= rate.ticks(HISTORY) {
            self.history.pop_front();
        }
        self.history.push_back((command, glance));
        self.count += 1;
    }

    pub fn note_edit(&mut self) {
        self.may_owe = true;
        for watcher in self.watchers.values_mut() {
            watcher.is_behind = true;
        }
    }

    pub fn welcome(&mut self, peer: Peer, watch: Watch, pace: Pace, frame: i64, rate: Rate) {
        let new = Watcher {
            pace,
            baseline: None,
            is_behind: false,
            asked_in: frame,
            sent_in: frame,
            bound_in: frame,
            whole_in: frame,
            lag: 0,
        };
        let watcher = self.watchers.entry(peer).or_insert(new);
        if watch.wants_whole && frame - watcher.whole_in >= rate.ticks(WHOLE_EVERY) {
            watcher.baseline = None;
        }
        self.may_owe |= watcher.baseline.is_none();
        (watcher.pace, watcher.asked_in) = (pace, frame);
        watcher.lag = watch.shown.map_or(0, |shown| self.count - i64::from(shown)).max(0);
    }

    /// After the terms have changed. `pace_for` gives each peer's new pace.
    pub fn start_again(&mut self, pace_for: impl Fn(Peer) -> Pace) {
        self.may_owe = true;
        for (peer, watcher) in &mut self.watchers {
            (watcher.pace, watcher.baseline) = (pace_for(*peer), None);
        }
    }

    /// Where the body was on `peer`'s screen, when what now arrives from there was sent.
    pub fn place_seen_by(&self, peer: Peer) -> Option<Vec3> {
        let watcher = self.watchers.get(&peer).filter(|it| it.pace != Pace::TO_OWNER);
        let lag = watcher.map_or(0, |it| it.lag as usize);
        self.history.iter().rev().nth(lag).or(self.history.front()).map(|(_, glance)| glance.place)
    }

    /// The message of commands for a peer at this `pace`, if one is due.
    pub fn commands(&self, pace: Pace, frame: i64, rate: Rate) -> Option<Rc<[u8]>> {
        self.are_commands_due(pace, frame, rate).then(|| self.latest_commands(pace, rate))?
    }

    fn are_commands_due(&self, pace: Pace, frame: i64, rate: Rate) -> bool {
        let every =
            if self.is_quiet(pace, rate) { pace.resting_every } else { pace.commands_every };
        pace.commands_span > 0.0 && frame % rate.ticks(every) == 0
    }

    fn latest_commands(&self, pace: Pace, rate: Rate) -> Option<Rc<[u8]>> {
        if pace.commands_span == 0.0 {
            return None;
        }
        let length =
            (rate.ticks(pace.commands_span) as usize).max(4).min(self.history.len()).min(MAX_RUN);
        let latest = self.history.iter().skip(self.history.len() - length);
        let packed = Command::pack(latest.map(|(command, _)| command));
        let (first, rests) =
            ((self.count - length as i64) as u32, self.still >= rate.ticks(SETTLING));
        Some(Message::Commands { first, rests, packed }.to_bytes())
    }

    /// It goes on sending for a while into a rest, so that the news of it survives loss.
    fn is_quiet(&self, pace: Pace, rate: Rate) -> bool {
        self.still >= rate.ticks(SETTLING + 4.0 * pace.commands_every)
    }

    /// Everything that is due to its watchers. `owners_count` is how many of the owner's commands have
    /// been run, and `phase` spreads the keyframes of many bodies over the frames.
    pub fn send(
        &mut self,
        (frame, phase): (i64, i64),
        rate: Rate,
        owners_count: Option<i64>,
        make_keyframe: impl FnOnce() -> Option<Keyframe>,
        letters: &mut Vec<Letter>,
    ) {
        if frame % rate.ticks(FORGETTING) == 0 {
            self.watchers.retain(|_, watcher| frame - watcher.asked_in < rate.ticks(FORGETTING));
        }
        if self.watchers.is_empty() {
            return;
        }
        let mut due = Vec::new();
        for pace in [Pace::NEAR, Pace::FAR, Pace::TO_OWNER, Pace::TO_SERVER] {
            if !self.watchers.values().any(|watcher| watcher.pace == pace) {
                continue;
            }
            let every =
                if self.is_quiet(pace, rate) { pace.resting_every } else { pace.keyframe_every };
            let is_time =
                (frame + phase) % rate.ticks(every) == 0 || self.still == rate.ticks(SETTLING);
            let edit_every = rate.ticks(EDIT_EVERY.max(pace.commands_every));
            // An owner sends its commands by itself, whether or not they are asked for.
            let has_commands = pace != Pace::TO_SERVER && self.are_commands_due(pace, frame, rate);
            if !(is_time || has_commands || self.may_owe) {
                continue;
            }
            let mut commands = None;
            for (&to, watcher) in self.watchers.iter().filter(|(_, it)| it.pace == pace) {
                if has_commands
                    && let Some(bytes) =
                        commands.get_or_insert_with(|| self.latest_commands(pace, rate))
                {
                    letters.push(Letter { to, is_reliable: false, bytes: bytes.clone() });
                }
                let is_owed = watcher.is_behind && frame - watcher.sent_in >= edit_every;
                if is_time || is_owed || watcher.baseline.is_none() {
                    due.push(to);
                }
            }
        }
        if due.is_empty() {
            return;
        }
        let newcomers = self.watchers.iter().filter(|(_, watcher)| watcher.baseline.is_none());
        let newcomers: Vec<_> = newcomers.map(|(peer, watcher)| (*peer, watcher.pace)).collect();
        if let Some(keyframe) = make_keyframe() {
            self.send_keyframe(
                keyframe.to_bytes().into(),
                &due,
                frame,
                rate,
                owners_count,
                letters,
            );
        }
        self.may_owe = self.watchers.values().any(|it| it.is_behind || it.baseline.is_none());
        // They would otherwise wait seconds for the commands of a body that rests.
        for (to, pace) in newcomers {
            let bytes = self.latest_commands(pace, rate);
            letters.extend(bytes.map(|bytes| Letter { to, is_reliable: true, bytes }));
        }
    }

    fn send_keyframe(
        &mut self,
        now: Rc<[u8]>,
        due: &[Peer],
        frame: i64,
        rate: Rate,
        owners_count: Option<i64>,
        letters: &mut Vec<Letter>,
    ) {
        // Most watchers have the same baseline, and so share a message.
        let mut made = None;
        for (&to, watcher) in self.watchers.iter_mut().filter(|(peer, _)| due.contains(peer)) {
            let baseline = watcher.baseline.replace(now.clone());
            let is_whole = baseline.is_none();
            if is_whole {
                watcher.whole_in = frame;
            }
            let is_binding = std::mem::take(&mut watcher.is_behind)
                || is_whole
                || frame - watcher.bound_in >= rate.ticks(BINDING_EVERY);
            let count =
                if watcher.pace == Pace::TO_OWNER { owners_count } else { Some(self.count) };
            (watcher.sent_in, watcher.bound_in) =
                (frame, if is_binding { frame } else { watcher.bound_in });
            let kind = (baseline, is_binding, count);
            made.take_if(|(its_kind, _)| *its_kind != kind);
            let (_, bytes) = made.get_or_insert_with(|| {
                let difference = difference(&now, kind.0.as_deref().unwrap_or_default());
                let (count, length) = (count.map(|it| it as u32), now.len() as u32);
                (
                    kind,
                    Message::Keyframe {
                        count,
                        is_binding,
                        is_whole,
                        length,
                        checksum: crc32fast::hash(&now),
                        difference,
                    }
                    .to_bytes(),
                )
            });
            letters.push(Letter { to, is_reliable: true, bytes: Rc::clone(bytes) });
        }
    }
}
