//! What a survey asks of the engine, which has the last word on each way and each finding.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use traversal_core::{Tuning, World};

use super::audit::{Finding, Question};
use super::play::{Actor, Play, Record};
use traversal_core::task::{Crew, pause};

/// How long a thread sleeps between two looks for an answer.
const NAP: Duration = Duration::from_micros(200);

/// The body in the engine, with which answers are found.
pub trait Scout: Actor {
    /// Whether it can be played now, which it cannot while the game's time stands still.
    fn can_play(&self) -> bool;
    fn look(&mut self, question: &mut dyn FnMut(&mut dyn World));
}

/// Where an answer will be.
pub(super) struct Ticket<T>(Arc<OnceLock<T>>);

impl<T> Ticket<T> {
    pub async fn answer(&self, crew: &Crew) -> &T {
        loop {
            match self.0.get() {
                Some(answer) => return answer,
                None if crew.threads > 0 => std::thread::sleep(NAP),
                None => {}
            }
            pause().await;
        }
    }
}

enum Errand {
    Judge(Box<Question>, Arc<OnceLock<Finding>>),
    /// One that is only a check is passed over, with no record, if it cannot be played.
    Play {
        play: Box<Play>,
        is_check: bool,
        record: Arc<OnceLock<Option<Record>>>,
    },
}

/// The survey's side.
pub struct Desk {
    errands: Sender<Errand>,
    /// In thousandths.
    progress: Arc<AtomicU32>,
}

impl Desk {
    pub(super) fn judge(&self, question: Question) -> Ticket<Finding> {
        let answer = Arc::default();
        let _clerk_has_gone =
            self.errands.send(Errand::Judge(Box::new(question), Arc::clone(&answer)));
        Ticket(answer)
    }

    pub(super) fn play(&self, play: Play, is_check: bool) -> Ticket<Option<Record>> {
        let record = Arc::default();
        let errand = Errand::Play { play: Box::new(play), is_check, record: Arc::clone(&record) };
        let _clerk_has_gone = self.errands.send(errand);
        Ticket(record)
    }

    /// From 0 to 1.
    pub(super) fn report(&self, progress: f32) {
        self.progress.fetch_max((progress * 1000.0) as u32, Relaxed);
    }
}

/// The engine's side.
pub struct Clerk {
    errands: Receiver<Errand>,
    current: Option<Errand>,
    progress: Arc<AtomicU32>,
    /// Those that have been judged so far.
    pub findings: Vec<Finding>,
}

pub fn desk() -> (Desk, Clerk) {
    let ((sender, errands), progress) = (channel(), Arc::<AtomicU32>::default());
    let desk = Desk { errands: sender, progress: progress.clone() };
    (desk, Clerk { errands, current: None, progress, findings: Vec::new() })
}

impl Clerk {
    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.progress.load(Relaxed) as f32 / 1000.0
    }

    /// Does a little of the next errand, for which it waits until `patience`. False if it has done nothing.
    pub fn serve(&mut self, scout: &mut dyn Scout, tuning: &Tuning, patience: Instant) -> bool {
        let wait = || self.errands.recv_timeout(patience.saturating_duration_since(Instant::now()));
        let Some(mut errand) = self.current.take().or_else(|| wait().ok()) else { return false };
        match &mut errand {
            Errand::Judge(question, answer) => {
                let mut finding = question.unanswered();
                scout.look(&mut |world| finding = question.ask(world, tuning));
                self.findings.push(answer.get_or_init(|| finding).clone());
            }
            Errand::Play { is_check: true, record, .. } if !scout.can_play() => {
                record.get_or_init(|| None);
            }
            Errand::Play { .. } if !scout.can_play() => {
                self.current = Some(errand);
                return false;
            }
            Errand::Play { play, record, .. } => match play.step(scout, tuning) {
                true => self.current = Some(errand),
                false => _ = record.set(Some(play.record.clone())),
            },
        }
        true
    }
}
