//! Which signals of a rewind are sent, so that a game hears of each thing once.

/// How a signal relates to others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// These two have the number of their pair.
    Start(usize),
    End(usize),
    /// Something that happens at one moment, such as a jump.
    Single,
}

/// What a game has heard of one body.
pub struct Ledger<Name> {
    /// Each with the tick that sent it.
    heard: Vec<(i64, Name)>,
    /// Single signals that were heard too early, each with the tick until which its real one is swallowed.
    early: Vec<(i64, Name)>,
    /// A bit for each pair that has started and not ended.
    open: u32,
    meaning_of: fn(Name) -> Meaning,
    ticks: i64,
}

/// Ticks for which a signal is remembered. No rewind goes back further.
const MEMORY: i64 = 512;

impl<Name: Copy + PartialEq> Ledger<Name> {
    pub fn new(meaning_of: fn(Name) -> Meaning) -> Self {
        Self { heard: Vec::new(), early: Vec::new(), open: 0, meaning_of, ticks: 0 }
    }

    /// Before each tick that is run for the first time.
    pub fn begin_tick(&mut self) {
        self.ticks += 1;
        self.heard.retain(|(tick, _)| self.ticks - tick < MEMORY);
        self.early.retain(|(until, _)| self.ticks <= *until);
    }

    /// For a signal outside a rewind. Says whether it is to be sent.
    pub fn admits(&mut self, name: Name) -> bool {
        self.note(name, self.ticks);
        let early = self.early.iter().position(|(_, its)| *its == name);
        early.map(|at| self.early.remove(at)).is_none()
    }

    fn note(&mut self, name: Name, tick: i64) {
        self.heard.push((tick, name));
        match (self.meaning_of)(name) {
            Meaning::Start(pair) => self.open |= 1 << pair,
            Meaning::End(pair) => self.open &= !(1 << pair),
            Meaning::Single => {}
        }
    }

    /// For the `signals` of a rewind by `ticks`, each with the replayed tick that sent it, counted from
    /// 1, or 0 for the load. Says for each whether it is to be sent. A signal that has been heard and
    /// has not happened yet after all is swallowed if it comes within `grace` ticks.
    pub fn sift(&mut self, signals: &[(i64, Name)], ticks: i64, grace: i64) -> Vec<bool> {
        let (from, meaning_of) = (self.ticks - ticks, self.meaning_of);
        let mut unmatched: Vec<Name> =
            self.heard.extract_if(.., |(tick, _)| *tick > from).map(|(_, name)| name).collect();
        unmatched.extend(self.early.iter().map(|(_, name)| *name));
        let mut is_new: Vec<bool> = signals
            .iter()
            .map(|(tick, name)| {
                let twin = unmatched.iter().position(|its| *tick > 0 && its == name);
                *tick > 0 && twin.map(|at| unmatched.remove(at)).is_none()
            })
            .collect();
        unmatched.retain(|name| meaning_of(*name) == Meaning::Single);
        let until = |name: &Name| {
            self.early.iter().find(|(_, its)| its == name).map_or(self.ticks + grace, |it| it.0)
        };
        self.early = unmatched.iter().map(|name| (until(name), *name)).collect();

        for pair in 0..u32::BITS as usize {
            let with = |meaning| {
                (0..signals.len()).filter(move |at| meaning_of(signals[*at].1) == meaning)
            };
            let (start, end) =
                (with(Meaning::Start(pair)).next_back(), with(Meaning::End(pair)).next_back());
            let (was_open, is_open) = (self.open >> pair & 1 == 1, start > end);
            let is_whole_run = !was_open && start.is_some_and(|at| is_new[at]);
            for at in with(Meaning::Start(pair)).chain(with(Meaning::End(pair))) {
                is_new[at] = match is_open {
                    true => Some(at) == start && !was_open,
                    false => {
                        (Some(at) == end && was_open)
                            || (is_whole_run && [start, end].contains(&Some(at)))
                    }
                };
            }
            if start.or(end).is_some() {
                self.open = self.open & !(1 << pair) | u32::from(is_open) << pair;
            }
        }
        self.heard.extend(
            signals.iter().filter(|(tick, _)| *tick > 0).map(|(tick, name)| (from + tick, *name)),
        );
        is_new
    }
}
