//! Pairs of cells that a way might join. From each brink it looks outward, and each floor that it
//! passes over or under is one to go to, and one to come from.

use glam::Vec2;
use rustc_hash::FxHashMap;
use traversal_core::Tuning;

use crate::chart::{CellId, Chart, PatchId, SIDES, SPACING, Terrain};
use crate::mechanism::{Gate, Term};

/// Radians from straight out at which it looks.
const ANGLES: [f32; 5] = [0.0, 0.39, -0.39, 0.785, -0.785];

/// Metres: the deepest drop that is tried, and the longest jump or pull.
pub const MAX_DROP: f32 = 40.0;
pub const MAX_SPAN: f32 = 40.0;

/// The heights over a brink, in metres, of a floor that ends the view from it.
const LEVEL: std::ops::Range<f32> = -0.6..2.5;

/// Metres across which a way counts as a step, and down which as gentle.
const STEP: f32 = 1.6;
const GENTLE: f32 = 2.5;

/// How many prospects are kept between two patches, and the metres between their starts.
const KEPT: usize = 3;
const APART: f32 = 0.9;

/// What a way is likely to take. Easy ones are tried first, and make many hard ones needless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Effort {
    Step,
    Hop,
    Plunge,
    Leap,
    /// A dash, an air jump, a wall or a cliff.
    Feat,
    Hook,
}

#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    pub from: CellId,
    pub to: CellId,
    pub effort: Effort,
    /// The part that is in the way, at its stop.
    pub posed: Option<Term>,
    /// Lower is likelier to work.
    pub score: f32,
}

/// By their effort, the patches that they start and end on, and what is in their way.
pub type Prospects = FxHashMap<(Effort, [PatchId; 2], Option<Term>), Vec<Prospect>>;

/// Metres that a jump at `speed` covers before it is `rise` above its take-off, on its way down.
fn flight(tuning: &Tuning, rise: f32, speed: f32) -> Option<f32> {
    let scale = tuning.gravity_scale.max(0.05);
    let jump = if tuning.jump_enabled { tuning.jump_rise(scale) } else { 0.0 };
    let (rising, drop) = ((2.0 * jump / (tuning.gravity() * scale)).sqrt(), jump - rise);
    let falling = (2.0 * drop.max(0.0) / (tuning.fall_gravity() * scale)).sqrt();
    (drop > -SPACING / 2.0).then_some(speed * (rising + falling))
}

/// The same from cell to cell, with a catch at the end.
fn range(tuning: &Tuning, rise: f32, speed: f32) -> Option<f32> {
    let catches = tuning.catch_enabled || rise < tuning.climb_max_height;
    let rise = rise - f32::from(catches) * tuning.climb_max_height;
    Some(flight(tuning, rise, speed)? + tuning.climb_reach + SPACING)
}

/// Whether a plain jump may land on its feet so far away. Each cell is up to a column from its edge.
pub fn may_land(tuning: &Tuning, span: f32, rise: f32) -> bool {
    let speed = tuning.sprint_speed.max(tuning.walk_speed) * tuning.speed_scale.max(1.0);
    tuning.jump_enabled
        && flight(tuning, rise, speed).is_some_and(|it| span < it + 2.0 * SPACING + tuning.radius)
}

/// Whether the ground between may be steep enough to skid down.
pub fn may_skid(tuning: &Tuning, span: f32, rise: f32) -> bool {
    tuning.skid_enabled && rise < -GENTLE && tuning.slope_rise(span - STEP) < -rise
}

fn effort(tuning: &Tuning, span: f32, rise: f32) -> Option<Effort> {
    let sprint = if tuning.sprint_enabled { tuning.sprint_speed } else { tuning.walk_speed };
    let covers = |speed, help: f32, lift: f32| {
        range(tuning, rise - lift, speed).is_some_and(|range| span < range + help)
    };
    let air_jumps = tuning.air_jumps as f32;
    let help = f32::from(tuning.dash_enabled) * (tuning.dash_distance + STEP)
        + STEP
        + (air_jumps * 2.0 * tuning.jump_time_to_apex
            + f32::from(tuning.wall_run_enabled) * tuning.wall_run_duration)
            * sprint;
    let lift = air_jumps * tuning.jump_height
        + f32::from(tuning.wall_kick_enabled) * tuning.wall_kick_height;
    let scales_walls = tuning.surface_climb_enabled || tuning.wall_jump_enabled;
    match () {
        _ if rise < -MAX_DROP => None,
        _ if covers(0.5 * tuning.walk_speed, 0.0, 0.0) && rise < -GENTLE => Some(Effort::Plunge),
        _ if may_skid(tuning, span, rise) => Some(Effort::Plunge),
        _ if covers(0.0, STEP - tuning.climb_reach - SPACING, 0.0) => Some(Effort::Step),
        _ if covers(0.5 * tuning.walk_speed, 0.0, 0.0) => Some(Effort::Hop),
        _ if covers(sprint, 0.0, 0.0) => Some(Effort::Leap),
        _ if covers(sprint, help, lift) || (scales_walls && span < STEP) => Some(Effort::Feat),
        _ => (tuning.grapple_enabled && span.hypot(rise) < tuning.grapple_range)
            .then_some(Effort::Hook),
    }
}

/// Those of the brinks and walls in one patch, to floors and from them.
pub fn around(chart: &Chart, tuning: &Tuning, patch: PatchId) -> Prospects {
    let (floors, mut prospects) = (&chart.floors, Prospects::default());
    for rim in chart.patches[patch].cells.iter().copied().filter(|id| !floors[*id].is_buried) {
        for side in 0..4 {
            for posed in obstacles(chart, rim, side) {
                let outlook = Outlook { chart, tuning, rim, posed };
                ANGLES.into_iter().for_each(|angle| outlook.look(side, angle, &mut prospects));
            }
        }
    }
    prospects
}

/// One entry if the floor ends on that side, and one for each stop at which a part bars it.
fn obstacles(chart: &Chart, rim: CellId, side: usize) -> Vec<Option<Term>> {
    let floors = &chart.floors;
    let Some(next) = floors[rim].next[side] else { return vec![None] };
    let terms = floors.gate(next).0.iter().filter(|term| !term.carries);
    let bars = terms.flat_map(|term| {
        let stops = 0..chart.stops[term.mechanism as usize].len();
        let is_free =
            |stop| floors.gate(rim).term(term.mechanism).is_none_or(|own| own.allows(Some(stop)));
        let barred = stops.filter(move |stop| !term.allows(Some(*stop)) && is_free(*stop));
        barred.map(|stop| Some(Term::at(term.mechanism as usize, stop, false)))
    });
    bars.collect()
}

struct Outlook<'a> {
    chart: &'a Chart,
    tuning: &'a Tuning,
    rim: CellId,
    posed: Option<Term>,
}

impl Outlook<'_> {
    fn look(&self, side: usize, angle: f32, prospects: &mut Prospects) {
        let (Chart { floors, patches, .. }, tuning, rim) = (self.chart, self.tuning, self.rim);
        let (cell, way) = (&floors[rim], Vec2::from_angle(angle).rotate(SIDES[side].as_vec2()));
        let gate = floors.gate(rim).and(&Gate(self.posed.into_iter().collect()));
        let mut met = vec![patches.id_of(rim)];
        for step in 1..=(MAX_SPAN / SPACING) as i32 {
            let column = (cell.column.as_vec2() + 0.5 + way * step as f32).floor().as_ivec2();
            let mut is_over = floors.grid.index(column).is_none();
            for other in floors.in_column(column) {
                if floors[other].is_buried || !floors.gate(other).agrees_with(&gate) {
                    continue;
                }
                let apart = floors[other].feet - cell.feet;
                let (span, rise) = (tuning.up.flat(apart).length(), tuning.up.of(apart));
                // Ways beyond a floor of about this height start from that floor's own edge.
                is_over |= LEVEL.contains(&rise)
                    && floors.deck(other).is_none_or(|it| Some(it) == floors.deck(rim));
                // A floor that is right under the edge is no place to drop to, or to climb from.
                let is_under = rise < -tuning.radius && span < 2.0 * tuning.radius;
                if !is_under && !met.contains(&patches.id_of(other)) {
                    met.push(patches.id_of(other));
                    self.add([rim, other], [span, rise], angle, prospects);
                    self.add([other, rim], [span, -rise], angle, prospects);
                }
            }
            if is_over && step > 1 {
                break;
            }
        }
    }

    fn add(
        &self,
        [from, to]: [CellId; 2],
        [span, rise]: [f32; 2],
        angle: f32,
        prospects: &mut Prospects,
    ) {
        let Chart { floors, patches, .. } = self.chart;
        let open_sides = |id: CellId| 4 - floors.joined(id).count();
        // A prone body makes no move.
        if floors[from].terrain == Terrain::Slot || floors[to].terrain == Terrain::Slot {
            return;
        }
        let is_from_a_brink = from == self.rim || open_sides(from) > 0 || floors.deck(to).is_some();
        let is_sensible = |effort: &Effort| {
            (is_from_a_brink || rise > 0.0) && (*effort < Effort::Hook || open_sides(to) > 0)
        };
        let Some(effort) = effort(self.tuning, span, rise).filter(is_sensible) else { return };
        let corners = open_sides(from).saturating_sub(1) + open_sides(to).saturating_sub(1);
        let off_middle = floors[from].feet.distance(patches.with(from).middle);
        let score = span + 0.6 * angle.abs() + 0.3 * corners as f32 + 0.05 * off_middle;
        keep(prospects, self.chart, Prospect { from, to, effort, posed: self.posed, score });
    }
}

pub fn keep(prospects: &mut Prospects, chart: &Chart, new: Prospect) {
    let (floors, ends) = (&chart.floors, [new.from, new.to].map(|id| chart.patches.id_of(id)));
    let kept = prospects.entry((new.effort, ends, new.posed)).or_default();
    let is_like =
        |other: &Prospect| floors[other.from].feet.distance(floors[new.from].feet) < APART;
    if kept.iter().any(|other| is_like(other) && other.score <= new.score) {
        return;
    }
    kept.retain(|other| !is_like(other));
    kept.insert(kept.partition_point(|other| other.score <= new.score), new);
    kept.truncate(KEPT);
}
