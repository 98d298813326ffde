//! One thread's trials from one patch.

use glam::Vec3;
use pathfinding::prelude::{bfs, bfs_reach};
use rustc_hash::{FxHashMap, FxHashSet};
use traversal_core::level::probe::Probe;

use super::courses::{self, Approach, Try};
use super::double::Double;
use super::need::{Graph, Judge, Wish};
use super::play::{LONG_TICK, Play, Record, SHORT_TICK};
use super::prospects::{Effort, Prospect};
use super::{Site, parts};
use crate::chart::{CellId, Chart, PatchId, Proven, Terrain};
use crate::mechanism::Gate;
use crate::way::{Course, Exit, Method, Needs};
use traversal_core::task::pause;

/// How many trials of one approach may fail toward one patch from one island.
const MAX_FAILURES: u32 = 6;

/// The same for long jumps that a wall is in the way of.
const MAX_WALLED: u32 = 12;

/// Metres: a way up a wall is no wider than this, and no lower.
const CLOSE: f32 = 2.5;

/// Seconds that the quickest way takes, beside its fall.
const STARTING: f32 = 0.35;

/// Metres from the end within which a landing may be, and the cells that are searched for the end from there.
const NEAR_END: f32 = 2.0;
const NEAR_CELLS: usize = 60;

/// Metres by which a hasty player takes off early, and starts to the side.
const EARLY: f32 = 0.15;
const ASIDE: f32 = 0.1;

/// The share of the coyote time that an expert uses.
const DARING: f32 = 0.8;

/// Seconds that a route may be longer than a new way, before that is wanted.
pub fn detour(effort: Effort) -> f32 {
    match effort {
        Effort::Step => 1.2,
        Effort::Hop | Effort::Plunge => 2.0,
        Effort::Leap => 3.5,
        Effort::Feat => 8.0,
        Effort::Hook => 14.0,
    }
}

/// The approach, or `None` where there was no room for any, with the island that it starts on and the
/// patch that it goes to. Last is whether it goes up a wall, since failures from afar say nothing of that.
type Key = (Option<Approach>, [PatchId; 2], bool);

/// The trials that have come to nothing.
#[derive(Default)]
pub struct Failures {
    counts: FxHashMap<Key, u32>,
    /// These are not made again.
    tried: FxHashSet<(Option<Approach>, [CellId; 2])>,
}

impl Failures {
    pub fn add(&mut self, other: Self) {
        other
            .counts
            .into_iter()
            .for_each(|(key, count)| *self.counts.entry(key).or_default() += count);
        self.tried.extend(other.tried);
    }
}

/// A way that works in the replica.
pub struct Found {
    pub proven: Proven,
    pub detour: f32,
    /// Whether the engine can try it too, and has not.
    pub needs_check: bool,
}

pub struct Trials<'a> {
    pub site: Site<'a>,
    pub chart: &'a Chart,
    double: Double<'a>,
    judge: Judge<'a>,
    earlier: &'a Failures,
    pub failures: Failures,
    pub found: Vec<Found>,
}

/// Whether a play has ended on the floor of `to`, and near it.
pub fn arrives(chart: &Chart, record: &Record, to: CellId, posed: &Gate) -> bool {
    let floors = &chart.floors;
    let landing = record.landing.filter(|feet| feet.distance(floors[to].feet) < NEAR_END);
    let walk = |id| {
        bfs_reach(id, |id: &CellId| floors.joined(*id).filter(|it| floors.is_there(*it, posed)))
    };
    landing
        .and_then(|feet| floors.locate_with(feet, posed))
        .is_some_and(|id| walk(id).take(NEAR_CELLS).any(|it| it == to))
}

/// The places from where a play that `arrives` has landed to `to`. A door may be among them.
fn walk_on(chart: &Chart, record: &Record, to: CellId, posed: &Gate) -> Option<Vec<Vec3>> {
    let floors = &chart.floors;
    let onward = |id: &CellId| floors.joined(*id).filter(|it| floors.is_there(*it, posed));
    let cells = bfs(&floors.locate_with(record.landing?, posed)?, onward, |id| *id == to)?;
    Some(cells.into_iter().map(|id| floors[id].feet).collect())
}

impl<'a> Trials<'a> {
    pub fn new(site: Site<'a>, chart: &'a Chart, graph: &'a Graph, earlier: &'a Failures) -> Self {
        let (double, judge) = (Double::new(site), Judge::new(chart, graph));
        Self {
            site,
            chart,
            double,
            judge,
            earlier,
            failures: Failures::default(),
            found: Vec::new(),
        }
    }

    fn key(&self, approach: Option<Approach>, [from, to]: [CellId; 2]) -> Key {
        let Chart { floors, patches, .. } = self.chart;
        let apart = floors[to].feet - floors[from].feet;
        let is_close = floors.up.flat(apart).length() < CLOSE && floors.up.of(apart) > CLOSE;
        (approach, [patches.with(from).island, patches.id_of(to)], is_close)
    }

    fn count(&self, approach: Option<Approach>, cells: [CellId; 2]) -> u32 {
        let key = self.key(approach, cells);
        [self.earlier, &self.failures].iter().filter_map(|it| it.counts.get(&key)).sum()
    }

    fn note_failure(&mut self, approach: Option<Approach>, cells: [CellId; 2]) {
        *self.failures.counts.entry(self.key(approach, cells)).or_default() += 1;
    }

    pub fn wants(&mut self, approach: Approach, wish: &Wish) -> bool {
        self.count(Some(approach), wish.cells) < MAX_FAILURES
            && !self.earlier.tried.contains(&(Some(approach), wish.cells))
            && self.judge.wants(wish)
    }

    /// Each approach comes with what it is likely to need, and its detour.
    pub async fn look_into(
        &mut self,
        prospect: &Prospect,
        approaches: impl Iterator<Item = (Approach, Needs, f32)>,
    ) {
        let (floors, tuning, cells) =
            (&self.chart.floors, self.site.tuning, [prospect.from, prospect.to]);
        let ([near, far], mut gate) = (cells.map(|id| floors[id].feet), Gate::default());
        cells
            .iter()
            .filter_map(|id| floors.deck(*id))
            .chain(prospect.posed)
            .for_each(|term| gate.add(term));
        let is_walled = prospect.effort >= Effort::Leap && self.count(None, cells) >= MAX_WALLED;
        if is_walled || !gate.is_possible() || self.earlier.tried.contains(&(None, cells)) {
            return;
        }
        let rise = floors.up.of(far - near);
        let falling = (2.0 * (-rise).max(0.0) / tuning.fall_gravity()).sqrt();
        let duration = (floors.up.flat(far - near).length()
            / self.chart.build.speed(Terrain::Open))
        .max(falling + STARTING);
        let (mut wish, mut has_room) = (
            Wish { cells, needs: Needs::empty(), fall: -rise, gate, duration, detour: 0.0 },
            false,
        );
        for (approach, needs, detour) in approaches {
            (wish.needs, wish.detour) = (needs, detour);
            if self.wants(approach, &wish) {
                self.double.pose(wish.gate.0.iter().copied());
                let probe = &mut Probe::new(&mut self.double.walker, tuning);
                has_room = has_room || courses::has_room(probe, near, far);
                if !has_room {
                    self.failures.tried.insert((None, cells));
                    return self.note_failure(None, cells);
                }
                let tries = courses::between(probe, floors, prospect, approach);
                self.try_in_turn(approach, &wish, tries).await;
            }
            pause().await;
        }
    }

    /// Until one works. The parts that `wish.gate` names are at their stops, and no others are there.
    pub async fn try_in_turn(&mut self, approach: Approach, wish: &Wish, tries: Vec<Try>) {
        if tries.is_empty() {
            return;
        }
        self.failures.tried.insert((Some(approach), wish.cells));
        self.double.pose(wish.gate.0.iter().copied());
        let mut proven = None;
        for is_expert in [false, true].into_iter().filter(|it| !it || approach == Approach::Utmost)
        {
            for (course, cells) in &tries {
                if proven.is_none() {
                    proven = self.prove(course, *cells, wish, is_expert).await;
                }
            }
        }
        let proven = proven.filter(|it| self.judge.wants(&Wish::of(it, wish.detour)));
        // One that needs more than was hoped leaves the wish as it was.
        if proven.as_ref().is_none_or(|it| !(wish.needs | Needs::DROP).contains(it.way.needs)) {
            self.note_failure(Some(approach), wish.cells);
        }
        if let Some(proven) = proven {
            self.judge.add(&proven);
            let needs_check = !wish.needs.contains(Needs::OWN) && wish.gate.0.is_empty();
            self.found.push(Found { proven, detour: wish.detour, needs_check });
        }
    }

    /// An agent's way has to work twice, and an expert's once.
    async fn prove(
        &mut self,
        course: &Course,
        cells: [CellId; 2],
        wish: &Wish,
        is_expert: bool,
    ) -> Option<Proven> {
        let (tuning, mut course) = (self.site.tuning, course.clone());
        let aim = course
            .guides
            .first()
            .filter(|_| !course.stints.is_empty())
            .map_or(course.end, |it| it.point);
        let ahead = tuning.up.flat(aim - course.take_off).normalize_or_zero();
        let hasty = if is_expert {
            course.take_off +=
                ahead * (DARING * tuning.coyote_time * tuning.sprint_speed + tuning.radius / 2.0);
            None
        } else {
            let early = if course.method == Method::Hook { Vec3::ZERO } else { ahead * EARLY };
            let take_off = course.take_off - early + tuning.up.right_of(ahead) * ASIDE;
            Some(
                self.play(Course { take_off, ..course.clone() }, cells, wish, LONG_TICK, false)
                    .await?,
            )
        };
        let record = self.play(course.clone(), cells, wish, SHORT_TICK, is_expert).await?;
        let was_doubled = !wish.needs.contains(Needs::OWN);
        let mut is_expert =
            is_expert || (was_doubled && record.overshoots(&mut self.double, tuning));
        // A small error grows along a chain, so that is tried from the other side too, and at a third rate.
        if !is_expert && course.stints.iter().any(|it| it.exit != Exit::Stay) {
            let take_off = course.take_off - 2.0 * ASIDE * tuning.up.right_of(ahead);
            let other = self
                .play(Course { take_off, ..course.clone() }, cells, wish, SHORT_TICK / 2.0, false)
                .await;
            is_expert = other.is_none_or(|it| it.overshoots(&mut self.double, tuning));
        }
        let passed =
            [&record.trace[..], &walk_on(self.chart, &record, cells[1], &wish.gate)?].concat();
        let gate = parts::gate_of(self.site, &passed, course.is_crouched, &wish.gate);
        if !gate.is_possible() {
            return None;
        }
        let mut way = record.way(course, gate, self.chart.build.speed(Terrain::Open));
        way.is_expert = is_expert;
        hasty.inspect(|record| record.add_to(&mut way));
        Some(Proven { way, cells })
    }

    /// `None` if it does not arrive.
    async fn play(
        &mut self,
        course: Course,
        cells: [CellId; 2],
        wish: &Wish,
        delta: f32,
        is_daring: bool,
    ) -> Option<Record> {
        let Site { tuning, desk, crew, .. } = self.site;
        let mut play = Play::new(course, self.chart.floors[cells[0]].terrain, tuning, delta);
        play.pilot.is_daring = is_daring;
        // A game's own moves are scripts, which run only in the engine.
        let record = match wish.needs.contains(Needs::OWN) {
            true => desk.play(play, false).answer(crew).await.clone()?,
            false => play.run(&mut self.double, tuning).await,
        };
        arrives(self.chart, &record, cells[1], &wish.gate).then_some(record)
    }
}
