//! What the agents of one world share: where each is, the time for searches, and news of failed ways.

use std::collections::VecDeque;

use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;

use super::turns::Turns;
use crate::query::{Route, Shunned};
use traversal_core::task::{Task, pause, run_while};

/// The steps of search in a round, of about 20 µs each: this many, and one more for so many agents.
const BUDGET: (usize, usize) = (48, 2);

/// The steps that a search on the engine's navigation map counts as.
const ENGINE_STEPS: usize = 32;

/// Metres along the side of a cube in which neighbours are kept together.
const BLOCK: f32 = 4.0;

/// Seconds for which a way that has failed once is avoided, and those that it then costs more.
const SHUNNING: (f32, f32) = (8.0, 15.0);

/// Seconds for which a failure counts toward the next.
const MEMORY: f32 = 120.0;

pub type AgentId = u64;

/// An agent whose body collides with others.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    pub id: AgentId,
    pub feet: Vec3,
    pub velocity: Vec3,
    pub radius: f32,
}

struct Failure {
    way: Shunned,
    count: f32,
    /// In seconds.
    age: f32,
}

/// A round is one tick of every agent.
#[derive(Default)]
pub struct Crowd {
    pub round: u64,
    /// The last round that each has been in.
    members: FxHashMap<AgentId, u64>,
    /// As they were in the last round, and as they are in this.
    neighbours: FxHashMap<IVec3, Vec<Neighbour>>,
    next_neighbours: Vec<Neighbour>,
    pub(super) turns: Turns,
    /// The oldest first.
    searches: VecDeque<(AgentId, Task<Option<Route>>)>,
    found: FxHashMap<AgentId, Option<Route>>,
    steps_left: usize,
    failures: Vec<Failure>,
}

fn block_of(point: Vec3) -> IVec3 {
    (point / BLOCK).floor().as_ivec3()
}

impl Crowd {
    /// Each agent does this first in its tick. One that has been here in this round begins the next.
    pub fn enter(&mut self, id: AgentId, delta: f32) {
        if self.round == 0 || self.members.get(&id) == Some(&self.round) {
            self.begin_round(delta);
        }
        self.members.insert(id, self.round);
    }

    fn begin_round(&mut self, delta: f32) {
        self.members.retain(|_, round| *round == self.round);
        self.round += 1;
        self.neighbours.clear();
        for neighbour in self.next_neighbours.drain(..) {
            self.neighbours.entry(block_of(neighbour.feet)).or_default().push(neighbour);
        }
        self.turns.grant(delta);
        self.failures.iter_mut().for_each(|failure| failure.age += delta);
        self.failures.retain(|failure| failure.age < MEMORY);
        self.steps_left = BUDGET.0 + self.members.len() / BUDGET.1;
        self.run_searches();
    }

    pub(super) fn show(&mut self, neighbour: Neighbour) {
        self.next_neighbours.push(neighbour);
    }

    /// The others within `range`, which is at most half a block.
    pub(super) fn near(
        &self,
        id: AgentId,
        feet: Vec3,
        range: f32,
    ) -> impl Iterator<Item = &Neighbour> {
        let [low, high] = [-range, range].map(|way| block_of(feet + way));
        let blocks = (low.x..=high.x).flat_map(move |x| {
            (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| IVec3::new(x, y, z)))
        });
        let all = blocks.filter_map(|block| self.neighbours.get(&block)).flatten();
        all.filter(move |it| it.id != id && it.feet.distance(feet) < range)
    }

    /// It is done at once if the round has the time, and otherwise in its turn.
    pub(super) fn search(&mut self, id: AgentId, task: Task<Option<Route>>) {
        self.searches.push_back((id, task));
        self.run_searches();
    }

    /// The engine's search cannot be spread over frames, so its time is saved up first, as a search that finds nothing.
    pub(super) fn save_for_engine(&mut self, id: AgentId) {
        let saving = async {
            for _ in 0..ENGINE_STEPS {
                pause().await;
            }
            None
        };
        self.search(id, Box::pin(saving));
    }

    /// For an agent that has a search here, and no more use for it.
    pub fn drop_search(&mut self, id: AgentId) {
        if self.found.remove(&id).is_none() {
            self.searches.retain(|(other, _)| *other != id);
        }
    }

    pub(super) fn take_route(&mut self, id: AgentId) -> Option<Option<Route>> {
        self.found.remove(&id)
    }

    fn run_searches(&mut self) {
        while self.steps_left > 0
            && let Some((id, task)) = self.searches.front_mut()
        {
            let goes_on = || {
                self.steps_left -= 1;
                self.steps_left > 0
            };
            if let Some(route) = run_while(task.as_mut(), goes_on) {
                self.found.insert(*id, route);
                self.searches.pop_front();
                self.steps_left -= 1;
            }
        }
    }

    /// `ends` are the way's take-off and end.
    pub(super) fn note_failure(&mut self, ends: [Vec3; 2]) {
        let earlier = self.failures.iter().position(|it| it.way.is_at(ends));
        let count = 1.0 + earlier.map_or(0.0, |index| self.failures.swap_remove(index).count);
        self.failures.push(Failure {
            way: Shunned { ends, penalty: count * SHUNNING.1 },
            count,
            age: 0.0,
        });
    }

    pub(super) fn note_success(&mut self, ends: [Vec3; 2]) {
        self.failures.retain(|it| !it.way.is_at(ends));
    }

    pub(super) fn shunned(&self) -> impl Iterator<Item = Shunned> {
        self.failures.iter().filter(|it| it.age < SHUNNING.0 * it.count * it.count).map(|it| it.way)
    }
}
