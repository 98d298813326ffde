//! Holds back the signals of a `TraversalSync`'s rewind, and then sends only those that are new.

use godot::classes::Engine;
use godot::prelude::*;
use traversal_core::StateName;
use traversal_net::signals::{Ledger, Meaning};

use super::TraversalBody3D;
use super::events::Outbox;

/// Seconds within which a signal that was predicted too early counts as the same one.
const GRACE: f32 = 0.3;

/// The signals that start something, each with those that end it.
const PAIRS: [(&str, &[&str]); 10] = [
    ("traversal_started", &["traversal_finished", "traversal_cancelled"]),
    ("slide_started", &["slide_ended"]),
    ("dash_started", &["dash_ended"]),
    ("grapple_started", &["grapple_ended"]),
    ("swim_started", &["swim_ended"]),
    ("grip_taken", &["grip_released"]),
    ("wall_run_started", &["wall_run_ended"]),
    ("wall_kick_started", &["wall_kick_ended"]),
    ("rail_taken", &["rail_released"]),
    ("surface_taken", &["surface_released"]),
];

pub(super) struct Rewind {
    /// Each with its replayed tick, or 0 for the load.
    pub signals: Vec<((i64, &'static str), Vec<Variant>)>,
    pub ticks: i64,
    /// As they were before.
    state: StateName,
    landing: (u32, f32),
}

fn meaning_of(signal: &'static str) -> Meaning {
    let start = PAIRS.iter().position(|(start, _)| *start == signal).map(Meaning::Start);
    let end = || PAIRS.iter().position(|(_, ends)| ends.contains(&signal)).map(Meaning::End);
    start.or_else(end).unwrap_or(Meaning::Single)
}

impl Outbox {
    fn ledger(&mut self) -> &mut Ledger<&'static str> {
        self.ledger.get_or_insert_with(|| Ledger::new(meaning_of))
    }

    pub fn begin_online_tick(&mut self) {
        self.ledger().begin_tick();
    }

    pub fn begin_replayed_tick(&mut self) {
        if let Some(rewind) = &mut self.rewind {
            rewind.ticks += 1;
        }
    }
}

impl TraversalBody3D {
    pub(super) fn begin_rewind(&mut self) {
        let (state, landing) = (self.status.report.state, self.status.landing);
        self.outbox.rewind = Some(Rewind { signals: Vec::new(), ticks: 0, state, landing });
        self.status.set_replaying(true);
    }

    pub(super) fn end_rewind(&mut self) {
        self.status.set_replaying(false);
        let Some(Rewind { mut signals, ticks, state, landing }) = self.outbox.rewind.take() else {
            return;
        };
        let now = self.status.report.state;
        signals.retain(|((_, signal), _)| *signal != "state_changed");
        if now != state {
            self.outbox.push(
                "state_changed",
                [state, now].map(|it| StringName::from(it.0).to_variant()).into(),
                false,
            );
        }
        let names: Vec<_> = signals.iter().map(|(name, _)| *name).collect();
        let grace = (GRACE * Engine::singleton().get_physics_ticks_per_second() as f32) as i64;
        let mut are_new = self.outbox.ledger().sift(&names, ticks, grace).into_iter();
        signals.retain(|_| are_new.next() == Some(true));
        // The camera dips for each landing that it counts.
        if signals.iter().all(|((_, signal), _)| *signal != "landed") {
            self.status.landing = landing;
        }
        for ((_, signal), arguments) in signals {
            self.outbox.push(signal, arguments, false);
        }
    }
}
