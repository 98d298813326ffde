//! Turns commands that arrive late, twice or never into one for each tick.

use std::collections::VecDeque;

use crate::{Command, Rate};

/// Seconds without a command after which the sender counts as gone.
const PATIENCE: f32 = 0.25;

/// Seconds by which a message may be older than the newest. An older one has another numbering.
const MAX_AGE: f32 = 1.0;

/// Seconds over which the queue has to be longer than needed before it is shortened.
const CALM_TIME: f32 = 3.0;

/// Seconds of commands that are left in the queue when it is shortened.
const SPARE: f32 = 0.035;

/// Seconds that a sender may fall behind in all. Then the body goes on without waiting.
const MAX_DEBT: f32 = 0.5;

/// The share by which the sender's clock may be fast or slow.
const MAX_DRIFT: f32 = 0.02;

/// At most one tick in this many is doubled to catch up.
const CATCH_UP_EVERY: i64 = 4;

#[derive(Default)]
pub(crate) struct Playout {
    /// The number of the first command in `queue`, which is also how many have been run.
    next: i64,
    queue: VecDeque<Command>,
    last: Command,
    /// One past the newest number that has arrived.
    newest: Option<i64>,
    rests: bool,
    /// Whether it has made up commands since the last ones arrived.
    is_guessing: bool,
    /// Ticks since there was last a command to run.
    starved: i64,
    /// Ticks that may be run on top of one in each frame. Only waiting and drift earn them.
    credit: f32,
    /// Ticks that it has waited and not made up, beyond what drift explains.
    debt: f32,
    /// The shortest that the queue has been, and for how many ticks that has been watched.
    lowest: (usize, i64),
    surplus: usize,
}

impl Playout {
    /// `None` before the first command.
    pub fn count(&self) -> Option<i64> {
        self.newest.map(|_| self.next)
    }

    /// No more than `capacity` commands wait. The oldest go, so a sender that runs fast gains nothing.
    pub fn receive(
        &mut self,
        first: i64,
        commands: Vec<Command>,
        rests: bool,
        capacity: usize,
        rate: Rate,
    ) {
        let (end, lead) = (first + commands.len() as i64, (commands.len() as i64 / 2).max(1));
        let (age, is_starved) =
            (self.newest.map(|newest| newest - end), self.starved > rate.ticks(PATIENCE));
        let is_old = age.is_some_and(|age| (0..rate.ticks(MAX_AGE)).contains(&age));
        if commands.is_empty() || (is_old && !is_starved) {
            return;
        }
        let follows_on = (self.next..=self.next + (self.queue.len() + capacity) as i64)
            .contains(&first.max(self.next))
            && end >= self.next;
        if self.is_guessing && !is_starved {
            // The ticks that it has made up changed nothing, so they can be counted again.
            let same = commands.iter().take_while(|command| **command == self.last).count();
            let changed = first + same as i64;
            if !(end - 2 * lead..=changed).contains(&self.next) {
                self.next = changed.min(end - lead);
            }
        } else if age.is_none() || self.is_guessing || !follows_on {
            self.queue.clear();
            self.next = end - lead;
        }
        (self.newest, self.rests, self.is_guessing, self.starved) = (Some(end), rests, false, 0);

        let known = self.next + self.queue.len() as i64;
        let stand_in = self.queue.back().unwrap_or(&self.last).clone();
        self.queue.extend((known..first).map(|_| stand_in.clone()));
        self.queue.extend(commands.into_iter().skip((known - first).max(0) as usize));
        let excess = self.queue.len().saturating_sub(capacity);
        self.queue.drain(..excess);
        self.next += excess as i64;
    }

    /// This frame's command, or `None` to wait for it. If it `gives_up`, a sender that is gone lets go
    /// of the controls.
    pub fn take(&mut self, gives_up: bool, rate: Rate) -> Option<Command> {
        self.watch_length(rate);
        self.debt = (self.debt - MAX_DRIFT).max(0.0);
        if self.credit < 1.0 {
            self.credit += MAX_DRIFT;
        }
        if let Some(command) = self.queue.pop_front() {
            self.last = command;
        } else if self.rests {
            self.is_guessing = true;
        } else {
            self.starved += 1;
            let is_slow = self.debt >= rate.ticks(MAX_DEBT) as f32;
            if gives_up && is_slow && self.starved <= rate.ticks(PATIENCE) {
                // Or a sender could hover, by sending its commands slowly.
                return Some(self.last.clone());
            }
            if self.starved <= rate.ticks(PATIENCE) && self.newest.is_some() || !gives_up {
                self.credit = (self.credit + 1.0).min(rate.ticks(PATIENCE) as f32);
                self.debt += 1.0;
                return None;
            }
            (self.last, self.is_guessing, self.credit) = (self.last.released(), true, 0.0);
        }
        self.next += 1;
        Some(self.last.clone())
    }

    /// A second command for this frame, if the queue has been needlessly long.
    pub fn take_extra(&mut self) -> Option<Command> {
        if self.surplus == 0 || self.credit < 1.0 || self.lowest.1 % CATCH_UP_EVERY != 0 {
            return None;
        }
        self.last = self.queue.pop_front()?;
        self.debt -= 1.0;
        (self.next, self.surplus, self.credit) =
            (self.next + 1, self.surplus - 1, self.credit - 1.0);
        Some(self.last.clone())
    }

    /// Has the body let go at once, as when its sender has left.
    pub fn end_rest(&mut self) {
        self.rests = false;
    }

    fn watch_length(&mut self, rate: Rate) {
        let (lowest, watched) = self.lowest;
        self.lowest = (lowest.min(self.queue.len()), watched + 1);
        if watched >= rate.ticks(CALM_TIME) {
            self.surplus = lowest.saturating_sub(1 + rate.ticks(SPARE) as usize);
            self.lowest = (usize::MAX, 0);
        }
    }
}
