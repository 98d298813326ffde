use traversal_net::signals::{Ledger, Meaning};

/// `(` starts something, `)` ends it, and any other letter happens at one moment. A space is a tick.
fn meaning_of(signal: char) -> Meaning {
    match signal {
        '(' => Meaning::Start(0),
        ')' => Meaning::End(0),
        _ => Meaning::Single,
    }
}

fn live(ledger: &mut Ledger<char>, ticks: &str) -> String {
    let hears = |signal: &char| {
        ledger.begin_tick();
        *signal != ' ' && ledger.admits(*signal)
    };
    ticks.chars().filter(hears).collect()
}

/// What is heard of a rewind, and of the `later` ticks.
fn after(heard: &str, load: &str, replay: &str, later: &str) -> String {
    let mut ledger = Ledger::new(meaning_of);
    live(&mut ledger, heard);
    let replayed = (1..).zip(replay.chars()).filter(|(_, signal)| *signal != ' ');
    let signals: Vec<_> = load.chars().map(|signal| (0, signal)).chain(replayed).collect();
    let are_new = ledger.sift(&signals, replay.len() as i64, 3);
    let sent = signals.iter().zip(are_new).filter(|(_, is_new)| *is_new).map(|((_, it), _)| *it);
    sent.collect::<String>() + &live(&mut ledger, later)
}

#[test]
fn what_was_heard_is_not_heard_again() {
    assert_eq!(after(" j( ", ")", "j ( ", ")"), ")");
    assert_eq!(after(" () ", "", "(  )", ""), "");
    assert_eq!(after("(  ) ", "(", " ) ", ""), "");
}

#[test]
fn what_only_the_replay_has_is_heard() {
    assert_eq!(after("    ", "", " j( ", ")"), "j()");
    assert_eq!(after("    ", "", "(j) ", ""), "(j)");
    assert_eq!(after("    ", "(", "    ", ")"), "()");
}

#[test]
fn a_start_that_was_mispredicted_gets_its_end() {
    assert_eq!(after("  ( ", ")", "    ", "("), ")(");
}

#[test]
fn a_single_signal_that_was_early_is_swallowed_once_and_not_for_ever() {
    assert_eq!(after("   j", "", "    ", " jj"), "j");
    assert_eq!(after("   j", "", "    ", "     j"), "j");
}
