//! The starts from which the body explores, and where each gets it.

use std::collections::BTreeMap;

use glam::{IVec3, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use traversal_core::Tuning;
use traversal_core::level::probe::Probe;

use super::Toll;
use super::perches::{Perched, floors_under};
use crate::bake::Site;
use crate::bake::courses::{run_up, walls_beside};
use crate::bake::double::Double;
use crate::bake::play::{LONG_TICK, Play};
use crate::bake::prospects::{MAX_DROP, MAX_SPAN};
use crate::chart::{CellId, Chart, Patch, PatchId, SIDES, SPACING, Terrain};
use crate::replica::Walker;
use crate::way::{Course, Method, Moment, Needs, Press};
use traversal_core::task::pause;

/// Metres between the places on a rail that are aimed at, and between sorties along a brink or a wall.
const APART: f32 = 2.5;
const RIM_APART: f32 = 4.0;

/// Metres of run-up.
const RUN_UP: f32 = 3.0;

/// Metres from a rail or a grip: where a body best stands, the most from which it walks or jumps at
/// it, and the most from which it runs and jumps.
const BEST: f32 = 0.7;
const BESIDE: f32 = 1.6;
const FAR: f32 = 6.0;

/// Metres that a sortie has to get from its take-off to be of use.
const AWAY: f32 = 1.0;

/// How many other islands a game's own moves are aimed at from each.
const MAX_CROSSINGS: usize = 8;

#[derive(Clone)]
pub struct Sortie {
    /// Its guide is what it heads for, and its end is further than it gets.
    pub course: Course,
    pub from: CellId,
    /// Whether it is at a rail or a grip.
    pub is_aimed: bool,
    is_own: bool,
}

pub enum Outcome<'a> {
    Floor(CellId),
    Perched(Box<Perched<'a>>),
}

pub async fn all(
    site: Site<'_>,
    chart: &Chart,
    patches: &[PatchId],
    holds: &[Vec3],
) -> Vec<Sortie> {
    let (floors, mut walker) = (&chart.floors, Walker::new(site.replica, site.tuning));
    let (mut sorties, mut seen, mut rims) = (Vec::new(), FxHashSet::default(), Vec::new());
    for hold in holds.iter().copied().filter(|hold| floors.grid.contains(*hold)) {
        at_hold(&mut walker, chart, hold, &mut sorties);
        pause().await;
    }
    for rim in patches.iter().flat_map(|id| &chart.patches[*id].cells).copied() {
        // There is no run-up on a foothold.
        let is_start =
            !floors[rim].is_buried && floors.deck(rim).is_none() && floors.beside(rim).count() > 2;
        for side in (0..4).filter(|side| is_start && floors[rim].next[*side].is_none()) {
            if seen.insert((
                (floors[rim].feet / RIM_APART).floor().as_ivec3(),
                side,
                chart.patches.with(rim).island,
            )) {
                rims.push(rim);
                from_rim(
                    site,
                    &mut walker,
                    chart,
                    rim,
                    floors.grid.heading(SIDES[side].as_vec2()),
                    &mut sorties,
                );
                pause().await;
            }
        }
    }
    if !site.buttons.is_empty() {
        for (rim, way) in crossings(chart, &rims).await {
            let (run, from) =
                run_up(&mut Probe::new(&mut walker, site.tuning), floors, rim, way, RUN_UP);
            by_own_moves(site, &outward(run, way, site.tuning), from, &mut sorties);
        }
    }
    sorties
}

/// From each island toward the nearest others: the best of `rims` to set off from, and the level way.
async fn crossings(chart: &Chart, rims: &[CellId]) -> Vec<(CellId, Vec3)> {
    let (floors, block_of) = (&chart.floors, |point: Vec3| (point / MAX_SPAN).floor().as_ivec3());
    let mut blocks = FxHashMap::<IVec3, Vec<&Patch>>::default();
    for patch in &chart.patches.list {
        blocks.entry(block_of(patch.middle)).or_default().push(patch);
    }
    let mut best = BTreeMap::<PatchId, BTreeMap<PatchId, (f32, CellId, Vec3)>>::new();
    for &rim in rims {
        let (feet, island) = (floors[rim].feet, chart.patches.with(rim).island);
        let around = (0..27).map(|it| block_of(feet) + IVec3::new(it % 3, it / 3 % 3, it / 9) - 1);
        for patch in
            around.filter_map(|it| blocks.get(&it)).flatten().filter(|it| it.island != island)
        {
            let (way, span) = floors.up.flat(patch.middle - feet).normalize_and_length();
            if (BESIDE..MAX_SPAN).contains(&span) {
                let known =
                    best.entry(island).or_default().entry(patch.island).or_insert((span, rim, way));
                *known = if span < known.0 { (span, rim, way) } else { *known };
            }
        }
        pause().await;
    }
    let nearest = best.into_values().flat_map(|others| {
        let mut others = Vec::from_iter(others.into_values());
        others.sort_by(|a, b| a.0.total_cmp(&b.0));
        others.into_iter().take(MAX_CROSSINGS)
    });
    nearest.map(|(_, rim, way)| (rim, way)).collect()
}

/// `run`, as a course that goes on along `way` for as far as the body gets.
fn outward(run: Course, way: Vec3, tuning: &Tuning) -> Course {
    let far = run.take_off + way * 2.0 * MAX_SPAN;
    let hands = far + tuning.up.by(tuning.hang_depth());
    Course { guides: vec![hands.into()], end: far, ..run }
}

/// Places on the rails, and the grips that can be caught, in order of their x.
pub fn holds(site: Site) -> Vec<Vec3> {
    let walker = &mut Walker::new(site.replica, site.tuning);
    let (level, tuning, mut holds) = (&site.replica.level, site.tuning, Vec::new());
    let volumes = level.ladder_volumes.keys().copied().filter(|_| tuning.ladder_areas_enabled);
    for id in
        level.network.rails.all().map(|(id, _)| id).chain(volumes).filter(|_| tuning.rails_enabled)
    {
        let Ok(rail) = Probe::new(walker, tuning).rail(id) else { continue };
        let (inset, count) =
            (SPACING.min(rail.length() / 2.0), (rail.length() / APART).ceil().max(1.0));
        let at = |index: u32| inset + (rail.length() - 2.0 * inset) * index as f32 / count;
        holds.extend((0..=count as u32).map(|index| rail.point_at(at(index))));
    }
    let grips = level.network.ids().filter_map(|id| level.network.grip(id));
    holds.extend(
        grips.filter(|it| it.enabled && it.can_hang && tuning.hang_enabled).map(|it| it.position()),
    );
    // The ids differ from run to run.
    holds.sort_by(|a, b| {
        a.to_array().partial_cmp(&b.to_array()).unwrap_or(std::cmp::Ordering::Equal)
    });
    holds
}

/// From the nearest floor of each island, on each side.
fn at_hold(walker: &mut Walker, chart: &Chart, hold: Vec3, sorties: &mut Vec<Sortie>) {
    let (floors, tuning, up) = (&chart.floors, walker.tuning, walker.tuning.up);
    let reach = tuning.hang_depth()
        + (1.0 + tuning.air_jumps as f32) * tuning.jump_height
        + tuning.rail_reach;
    let mut best = BTreeMap::<_, (f32, CellId)>::new();
    for id in floors.around(hold, (FAR / SPACING) as i32).filter(|id| floors.deck(*id).is_none()) {
        let (span, rise) =
            (up.flat(hold - floors[id].feet).length(), up.of(hold - floors[id].feet));
        let way = floors.grid.place_of(hold) - floors.grid.place_of(floors[id].feet);
        let side = (way.x.abs() > way.y.abs(), way.x + way.y > 0.0);
        let aside = way.abs().min_element() * SPACING;
        let score = (span - BEST).abs() + aside;
        if (SPACING / 2.0..FAR).contains(&span) && (-tuning.standing_height..reach).contains(&rise)
        {
            let known = best.entry((chart.patches.with(id).island, side)).or_insert((score, id));
            *known = if score < known.0 { (score, id) } else { *known };
        }
    }
    for (_, rim) in best.into_values() {
        let (way, span) = up.flat(hold - floors[rim].feet).normalize_and_length();
        let mut add = |course: Course, from, aim: Vec3| {
            let course = Course { guides: vec![aim.into()], end: hold + way * MAX_SPAN, ..course };
            sorties.push(Sortie { course, from, is_aimed: true, is_own: false });
        };
        if span < BESIDE {
            let from = floors.along(rim, -way, SPACING);
            let is_crouched = floors[rim].terrain == Terrain::Low;
            let course = |method| Course {
                take_off: floors[rim].feet,
                is_crouched,
                ..Course::new(method, floors[from].feet, hold)
            };
            add(course(Method::Walk), from, hold + way * tuning.hang_gap());
            add(course(Method::Jump), from, hold);
        }
        if span >= BESIDE || tuning.air_jumps > 0 {
            let (course, from) = run_up(&mut Probe::new(walker, tuning), floors, rim, way, RUN_UP);
            add(course.clone(), from, hold);
            if tuning.dash_enabled || tuning.air_jumps > 0 {
                add(Course { method: Method::Boost, ..course }, from, hold);
            }
        }
    }
}

fn from_rim(
    site: Site,
    walker: &mut Walker,
    chart: &Chart,
    rim: CellId,
    way: Vec3,
    sorties: &mut Vec<Sortie>,
) {
    let (tuning, probe) = (site.tuning, &mut Probe::new(walker, site.tuning));
    let (run, from) = run_up(probe, &chart.floors, rim, way, RUN_UP);
    let run = outward(run, way, tuning);
    let mut add = |course| sorties.push(Sortie { course, from, is_aimed: false, is_own: false });
    add(run.clone());
    // Prospects cover the floors that a boost gets to, and other sorties the rails and grips.
    let holds_anywhere =
        tuning.ledge_hang_enabled || Needs::met_by(tuning).intersects(Needs::WALL | Needs::SURFACE);
    if holds_anywhere && (tuning.dash_enabled || tuning.air_jumps > 0) {
        add(Course { method: Method::Boost, ..run.clone() });
    }
    for wall in walls_beside(probe, run.take_off, way, 2.0 * APART) {
        add(Course { guides: vec![wall], ..run.clone() });
    }
    by_own_moves(site, &run, from, sorties);
}

fn by_own_moves(site: Site, run: &Course, from: CellId, sorties: &mut Vec<Sortie>) {
    for button in site.buttons {
        for (method, moment) in [
            (Method::Run, Moment::Falling),
            (Method::Run, Moment::TakeOff),
            (Method::Walk, Moment::RunUp),
        ] {
            let press = Some(Press { button: button.clone(), from: moment });
            let course = Course { method, press, ..run.clone() };
            sorties.push(Sortie { course, from, is_aimed: false, is_own: true });
        }
    }
}

impl Sortie {
    pub async fn play<'a>(&self, site: Site<'a>, chart: &Chart) -> Vec<(Toll, Outcome<'a>)> {
        let (floors, tuning) = (&chart.floors, site.tuning);
        let mut play = Play::new(self.course.clone(), floors[self.from].terrain, tuning, LONG_TICK);
        play.pilot.is_exploring = true;
        // At a hold, only a catch is of use.
        let depth = if self.is_aimed { 2.0 * tuning.standing_height } else { MAX_DROP };
        play.bottom = floors.grid.heights[0].max(tuning.up.of(self.course.start) - depth)
            - tuning.hang_depth();
        let record = if self.is_own {
            let record = site.desk.play(play, false).answer(site.crew).await.clone();
            record.filter(|record| record.needs().contains(Needs::OWN))
        } else {
            let mut double = Double::new(site);
            while play.step(&mut double, tuning) {
                if let Some(state) = play.state.filter(|state| state.sense(tuning).is_steady()) {
                    let perched = Perched {
                        double,
                        state,
                        last: play.intent,
                        heading: play.intent.look_direction,
                    };
                    return vec![(Toll::of(&play.record), Outcome::Perched(Box::new(perched)))];
                }
                pause().await;
            }
            Some(play.record).filter(|_| !self.is_aimed)
        };
        let Some(record) = record else { return Vec::new() };
        let landing = record.landing.and_then(|feet| floors.locate_with(feet, &Default::default()));
        // Prospects cover the floors that the built-in moves fly over.
        let passed = floors_under(chart, if self.is_own { &record.trace } else { &[] }).into_iter();
        let cells = landing.into_iter().chain(passed.map(|(cell, _)| cell));
        let cells = cells.filter(|id| floors[*id].feet.distance(self.course.take_off) > AWAY);
        cells.map(|cell| (Toll::of(&record), Outcome::Floor(cell))).collect()
    }
}
