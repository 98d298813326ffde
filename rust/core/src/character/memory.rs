//! All that a character remembers, and the one place where its state changes.

use glam::Vec3;

use crate::body::Support;
use crate::body::contract::Situation;
use crate::body::memory::{BodyMemory, BodyRecord};
use crate::level::bends::Bends;
use crate::model::record::{Finder, Namer, Reference, Saved};
use crate::moves::{Kept, State};
use crate::{Event, Intent, Lead, MoveId, Plan, Reason, Report, StateName, Tuning};

/// All that a character remembers between ticks, beside its motor's position, velocity and floor.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Memory {
    pub(super) state: State,
    pub(super) kept: Kept,
    pub(super) body: BodyMemory,
}

impl Memory {
    /// Of a character that starts under a low roof, if `crouching`.
    pub fn new(crouching: bool) -> Self {
        let mut memory = Self::default();
        memory.body.crouching = crouching;
        memory
    }

    pub fn state(&self) -> StateName {
        self.state.name()
    }

    /// The running move's entry in [`crate::MOVE_KEYS`].
    #[doc(hidden)]
    pub fn move_key(&self) -> &'static str {
        self.state.key()
    }

    pub fn is_traversing(&self) -> bool {
        self.plan().is_some()
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.body.ticks
    }

    pub fn is_crouching(&self) -> bool {
        self.body.crouching
    }

    /// Of the capsule.
    pub fn height(&self, tuning: &Tuning) -> f32 {
        self.body.height(tuning)
    }

    /// Where the held line or rope goes round the level, from its anchor on.
    pub fn bends(&self) -> impl Iterator<Item = Vec3> {
        self.state.bends().into_iter().flat_map(Bends::points)
    }

    /// The climb that is playing.
    pub fn plan(&self) -> Option<&Plan> {
        self.state.plan()
    }

    /// The game's own move that is running.
    pub fn custom(&self) -> Option<MoveId> {
        self.state.custom()
    }

    /// Shows `visit` the moving floor that the body is on, or else each thing that its move holds.
    pub fn visit_base(&self, mut visit: impl FnMut(&Reference)) {
        match self.body.base {
            Some(mut base) => visit(&Reference::Body(&mut base, Vec3::ZERO)),
            None if self.state.traits().rides => {}
            None => drop(self.state.save(&mut Namer(&mut |reference| {
                visit(reference);
                String::new()
            }))),
        }
    }

    /// Above the feet, eased through crouching and steps.
    pub fn eye_height(&self, tuning: &Tuning) -> f32 {
        self.body.eye_height(tuning)
    }

    pub fn report(&self, tuning: &Tuning, intent: &Intent, velocity: Vec3) -> Report {
        let mut report = Report::of(self.state(), self.state.traits());
        (report.crouching, report.stride) = (self.body.crouching, self.body.stride);
        (report.carried, report.stamina) = (self.body.carried, 1.0 - self.body.fatigue);
        (report.base_velocity, report.heading) = (self.body.base_velocity, self.body.heading);
        (report.base, report.prone) = (self.body.base, self.body.prone);
        report.is_pushing = self.kept.is_pushing() && self.state == State::standing();
        report.step_lag = self.body.step_lag.metres;
        let in_air = self.state.traits().support != Support::Floor && self.state.traits().rides;
        let velocity = if in_air { velocity - self.body.base_velocity } else { velocity };
        report.cancellable = self.state.on_cancel(velocity).is_some();
        self.state.report(&mut report, &Situation { tuning, intent, velocity });
        report
    }
}

impl State {
    /// Every change of state comes through here, so that each start and end is reported once.
    pub(super) fn change(&mut self, next: Self, reason: Reason, events: &mut Vec<Event>) {
        let left = std::mem::replace(self, next);
        let (from, to) = (left.name(), self.name());
        events.extend((from != to).then_some(Event::StateChanged { from, to }));
        events.extend(left.end_event(reason));
        events.extend(self.start_event());
    }

    /// Going back or forward within one move is silent, and any other change of state is reported, so
    /// that each start still has its end. `velocity` is the loaded body's.
    pub(super) fn load_over(&mut self, mut loaded: Self, velocity: Vec3, events: &mut Vec<Event>) {
        if let Some(follow) = loaded.following() {
            match self.following() {
                Some(now) => follow.leader = now.leader,
                // A leader is not saved, so with none at work the body would hover for ever.
                None => follow.order = Lead::Drop(velocity),
            }
        }
        if self.is_same_run(&loaded) {
            *self = loaded;
        } else {
            if self.on_cancel(velocity).is_some() {
                self.change(Self::default(), Reason::Loaded, events);
            }
            self.change(loaded, Reason::Loaded, events);
        }
        events.extend(self.custom().map(Event::CustomResumed));
    }
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct MemoryRecord {
    #[prost(message, optional, tag = "1")]
    pub body: Option<BodyRecord>,
    /// The running move's key, and then its own record.
    #[prost(string, tag = "2")]
    pub running: String,
    #[prost(bytes = "vec", tag = "3")]
    pub running_record: Vec<u8>,
    #[prost(message, repeated, tag = "4")]
    pub kept: Vec<KeptRecord>,
}

/// What one move remembers between runs.
#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct KeptRecord {
    #[prost(string, tag = "1")]
    pub key: String,
    #[prost(bytes = "vec", tag = "2")]
    pub record: Vec<u8>,
}

impl Saved for Memory {
    type Record = MemoryRecord;

    fn save(&self, names: &mut Namer) -> MemoryRecord {
        let kept = self.kept.save(names).into_iter().filter(|(_, record)| !record.is_empty());
        MemoryRecord {
            kept: kept.map(|(key, record)| KeptRecord { key: key.into(), record }).collect(),
            body: Some(self.body.save(names)),
            running: self.state.key().into(),
            running_record: self.state.save(names),
        }
    }

    fn load(saved: MemoryRecord, names: &mut Finder) -> Option<Self> {
        let kept_by = |key: &str| {
            saved.kept.iter().find(|kept| kept.key == key).map_or(&[][..], |kept| &kept.record)
        };
        Some(Self {
            state: State::load(&saved.running, &saved.running_record, names)?,
            kept: Kept::load(kept_by, names)?,
            body: BodyMemory::load(saved.body.unwrap_or_default(), names)?,
        })
    }
}
