//! What has gone wrong on an agent's way to one target.

use glam::Vec3;

use super::traveller::Setback;
use crate::query::{Filter, Shunned};

/// It is stuck after so many setbacks within so many metres of the first.
const STUCK: (u32, f32) = (3, 5.0);

/// How often one way may fail before the agent does without it, and the seconds that each failure costs.
const MAX_FAILURES: u32 = 3;
const PENALTY: f32 = 15.0;

/// Seconds for which a failure or a snag is remembered, and the most snags.
const MEMORY: f32 = 60.0;
const MAX_SNAGS: usize = 16;

/// Seconds that it rests for each setback in a row, and at most.
const REST: (f32, f32) = (0.2, 3.0);

#[derive(Default)]
pub struct Troubles {
    /// How many there have been in a row, and where the first was.
    setbacks: (u32, Vec3),
    /// With how often each has failed.
    failures: Vec<(Shunned, u32)>,
    snags: Vec<Vec3>,
    unanswered: Vec<u32>,
    /// Seconds since the last setback.
    calm: f32,
}

impl Troubles {
    /// Says whether the agent has just become stuck.
    pub fn note(&mut self, setback: &Setback, feet: Vec3) -> bool {
        let (count, place) = self.setbacks;
        let before = if place.distance(feet) < STUCK.1 { count } else { 0 };
        let mut after = before + 1;
        match setback {
            Setback::Astray => {}
            Setback::Blocked(place) => {
                self.snags.insert(0, *place);
                self.snags.truncate(MAX_SNAGS);
            }
            Setback::Failed(crossing) => {
                let ends = [crossing.way.course.take_off, crossing.way.course.end];
                let earlier = self.failures.iter().position(|(way, _)| way.is_at(ends));
                let count = 1 + earlier.map_or(0, |index| self.failures.swap_remove(index).1);
                let penalty =
                    if count < MAX_FAILURES { count as f32 * PENALTY } else { f32::INFINITY };
                self.failures.push((Shunned { ends, penalty }, count));
            }
            Setback::Unanswered(mechanism) => {
                self.unanswered.retain(|it| it != mechanism);
                self.unanswered.push(*mechanism);
                after = after.max(STUCK.0);
            }
            Setback::Queued => after = after.max(STUCK.0),
        }
        (self.setbacks, self.calm) = ((after, if before == 0 { feet } else { place }), 0.0);
        before < STUCK.0 && after >= STUCK.0
    }

    pub fn tick(&mut self, delta: f32) {
        self.calm += delta;
        if self.calm > MEMORY {
            *self = Self::default();
        }
    }

    /// Whether it is too soon after a setback to try again.
    pub fn is_resting(&self) -> bool {
        self.calm < (REST.0 * self.setbacks.0.saturating_sub(1) as f32).min(REST.1)
    }

    pub fn has_closed_ways(&self) -> bool {
        self.failures.iter().any(|(way, _)| way.penalty.is_infinite())
    }

    /// Gives each closed way one more try.
    pub fn reopen(&mut self) {
        self.failures
            .iter_mut()
            .for_each(|(way, _)| way.penalty = way.penalty.min(MAX_FAILURES as f32 * PENALTY));
    }

    pub fn add_to(&self, filter: &mut Filter) {
        filter.shunned.extend(self.failures.iter().map(|(way, _)| *way));
        filter.snags.extend(&self.snags);
        filter.unanswered.extend(&self.unanswered);
    }
}
