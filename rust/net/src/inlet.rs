//! What comes in about a body from the one peer that may say what it does.

use std::collections::VecDeque;

use crate::boarding::Boarding;
use crate::keyframe::{Keyframe, Terms, apply_difference};
use crate::mailroom::{Message, Watch};
use crate::playout::Playout;
use crate::{Command, Rate};

/// Seconds between two requests to be sent the body: until it has come, and from then on.
const FIRST_ASKING: f32 = 0.25;
const ASKING: f32 = 1.0;

/// Keyframes that wait for their tick. Past that, the oldest go.
const MAX_WAITING: usize = 32;

pub(crate) struct Arrival {
    pub count: Option<i64>,
    pub is_binding: bool,
    pub keyframe: Keyframe,
}

#[derive(Default)]
pub(crate) struct Inlet {
    pub playout: Playout,
    pub boarding: Boarding,
    /// As the last keyframe had them.
    pub terms: Option<Terms>,
    /// That keyframe's bytes. `None` until a whole one has come.
    baseline: Option<Vec<u8>>,
    arrivals: VecDeque<Arrival>,
    has_asked: bool,
}

impl Inlet {
    /// `capacity` is for [`Playout::receive`]. Says whether the terms have changed.
    pub fn read(
        &mut self,
        news: Vec<Message>,
        takes_keyframes: bool,
        capacity: usize,
        rate: Rate,
    ) -> bool {
        let terms = self.terms;
        for message in news {
            match message {
                Message::Commands { first, rests, packed } => {
                    let commands = Command::unpack(&packed).unwrap_or_default();
                    self.playout.receive(first.into(), commands, rests, capacity, rate);
                }
                Message::Keyframe { count, is_binding, is_whole, length, checksum, difference }
                    if takes_keyframes =>
                {
                    let baseline = if is_whole { Some(Vec::new()) } else { self.baseline.take() };
                    self.baseline = baseline
                        .and_then(|it| apply_difference(&difference, &it, length as usize))
                        .filter(|it| crc32fast::hash(it) == checksum);
                    match self.baseline.as_deref().and_then(Keyframe::from_bytes) {
                        Some(keyframe) => {
                            self.keep(Arrival { count: count.map(i64::from), is_binding, keyframe })
                        }
                        None => self.baseline = None,
                    }
                }
                Message::Claim(claim) => self.boarding.hear(claim),
                _ => {}
            }
        }
        self.terms != terms
    }

    fn keep(&mut self, arrival: Arrival) {
        if self.terms.replace(arrival.keyframe.terms).is_some_and(|it| it != arrival.keyframe.terms)
        {
            self.playout = Playout::default();
            self.arrivals.clear();
        }
        if self.arrivals.len() == MAX_WAITING {
            self.arrivals.pop_front();
        }
        self.arrivals.push_back(arrival);
    }

    /// The newest keyframe that is for `count` commands or fewer. With no count, the newest of all.
    pub fn take_due(&mut self, count: Option<i64>) -> Option<Arrival> {
        let is_due = |arrival: &&Arrival| count.is_none() || arrival.count <= count;
        let due = self.arrivals.iter().take_while(is_due).count();
        let is_binding = self.arrivals.iter().take(due).any(|arrival| arrival.is_binding);
        self.arrivals.drain(..due).next_back().map(|arrival| Arrival { is_binding, ..arrival })
    }

    /// After a keyframe that would not load.
    pub fn start_again(&mut self) {
        self.baseline = None;
    }

    /// The request to send in this frame, if one is due.
    pub fn watch(&mut self, frame: i64, rate: Rate) -> Option<Message> {
        let wants_whole = self.baseline.is_none();
        let every = rate.ticks(if wants_whole { FIRST_ASKING } else { ASKING });
        let is_due = !std::mem::replace(&mut self.has_asked, true) || frame % every == 0;
        let shown = self.playout.count().map(|count| count as u32);
        is_due.then_some(Message::Watch(Watch { shown, wants_whole }))
    }
}
