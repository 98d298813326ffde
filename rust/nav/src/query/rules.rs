//! Which floors and ways one agent may use, and what each costs it.

use glam::Vec3;

use super::Map;
use crate::chart::{CellId, PatchId, Terrain};
use crate::mechanism::Gate;
use crate::way::{self, Method, Needs, Way};

/// Seconds for each jump off a hold, and for a start from a foothold.
const STUNT: f32 = 2.0;

/// Seconds for going under or past a moving part, and for one that has to be waited for.
const PASSING: f32 = 0.6;
const WAITING: f32 = 2.0;

/// Seconds for a mechanism that has not come when it was asked.
const UNANSWERED: f32 = 60.0;

/// How many times slower a floor counts that the agent may not use, and has to get off.
const TRESPASS: f32 = 5.0;

/// Metres round a place where the agent was held up, and the seconds that a cell there costs.
const SNAG: (f32, f32) = (0.6, 1.5);

/// Ways that take off and end within this many metres of each other fail together.
const SAME_WAY: f32 = 0.9;

/// A way that has failed.
#[derive(Clone, Copy, Debug)]
pub struct Shunned {
    /// Its take-off and its end.
    pub ends: [Vec3; 2],
    /// In seconds. Infinity closes it.
    pub penalty: f32,
}

impl Shunned {
    pub fn is_at(&self, ends: [Vec3; 2]) -> bool {
        self.ends.iter().zip(ends).all(|(own, its)| own.distance(its) < SAME_WAY)
    }
}

#[derive(Clone, Debug)]
pub struct Filter {
    /// The navigation layers, of which [`Needs`] are some.
    pub layers: u32,
    /// What the body can do.
    pub moves: Needs,
    /// Those of the body's own moves. `None` allows any.
    pub buttons: Option<Vec<String>>,
    /// In metres.
    pub max_fall: f32,
    pub is_expert: bool,
    pub shunned: Vec<Shunned>,
    /// Where it has been held up.
    pub snags: Vec<Vec3>,
    /// The mechanisms that have not come.
    pub unanswered: Vec<u32>,
}

impl Default for Filter {
    /// A player, who may do anything.
    fn default() -> Self {
        Self {
            layers: u32::MAX,
            moves: Needs::all(),
            buttons: None,
            max_fall: f32::INFINITY,
            is_expert: true,
            shunned: Vec::new(),
            snags: Vec::new(),
            unanswered: Vec::new(),
        }
    }
}

/// A way out of a patch.
#[derive(Clone, Copy)]
pub(super) struct Exit<'a> {
    pub cells: [CellId; 2],
    /// With its link's name. `None` for a step over the border.
    pub way: Option<(&'a Way, Option<u64>)>,
    pub seconds: f32,
}

pub(super) struct Rules<'a> {
    pub map: &'a Map,
    filter: &'a Filter,
    allowed: Needs,
    /// These two are in the chart's space.
    shunned: Vec<Shunned>,
    snags: Vec<Vec3>,
}

impl<'a> Rules<'a> {
    pub fn new(map: &'a Map, filter: &'a Filter) -> Self {
        let mut layers = Needs::from_bits_truncate(filter.layers);
        layers.set(Needs::PRONE, layers.contains(Needs::CROUCH));
        let allowed = layers & filter.moves | Needs::OWN;
        let shunned = filter
            .shunned
            .iter()
            .map(|it| Shunned { ends: it.ends.map(|end| map.to_chart(end)), ..*it });
        let snags = filter.snags.iter().map(|it| map.to_chart(*it)).collect();
        Self { map, filter, allowed, shunned: shunned.collect(), snags }
    }

    /// The seconds that a metre takes on a floor that may be used.
    fn allowed_pace(&self, id: CellId) -> Option<f32> {
        let (chart, zones) = (&self.map.chart, &self.map.overlay.zones);
        let (cell, pace) = (&chart.floors[id], chart.speed_on(id).recip());
        if zones.is_empty() || cell.terrain != Terrain::Open || cell.gate != 0 {
            let is_zoned = !zones.is_empty() && cell.terrain == Terrain::Open;
            return (is_zoned || self.allowed.contains(cell.terrain.needs())).then_some(pace);
        }
        let zone = zones.get(usize::from(cell.zone).checked_sub(1)?)?;
        (zone.layers & self.filter.layers != 0).then_some(pace * zone.travel_cost)
    }

    pub fn pace(&self, id: CellId) -> f32 {
        self.allowed_pace(id).unwrap_or(TRESPASS / self.map.chart.speed_on(id))
    }

    pub fn may_stay(&self, id: CellId) -> bool {
        self.allowed_pace(id).is_some() && self.map.chart.floors[id].gate == 0
    }

    fn gate_cost(&self, gate: &Gate) -> Option<f32> {
        let costs = gate.0.iter().map(|term| match self.map.mechanism(term.mechanism) {
            _ if self.map.is_open(*term) => Some(PASSING),
            Some(it) if it.borrow().is_locked => None,
            Some(_) if self.filter.unanswered.contains(&term.mechanism) => Some(UNANSWERED),
            Some(_) => Some(WAITING),
            None => None,
        });
        costs.sum()
    }

    /// The seconds that it costs to come onto `to`, beside the time that it takes. `None` if it may not.
    pub fn entry_cost(&self, from: CellId, to: CellId) -> Option<f32> {
        let floors = &self.map.chart.floors;
        if floors[from].sort() == floors[to].sort() {
            return Some(0.0);
        }
        let is_allowed = self.allowed_pace(to).is_some() && !floors[to].is_buried;
        self.gate_cost(floors.gate(to)).filter(|_| is_allowed)
    }

    /// [`Self::entry_cost`], for two cells that are side by side.
    pub fn step_cost(&self, from: CellId, to: CellId) -> Option<f32> {
        let floors = &self.map.chart.floors;
        self.entry_cost(from, to).filter(|_| floors.gate(from).agrees_with(floors.gate(to)))
    }

    /// In seconds, for a walk from one point to another.
    pub fn snag_cost(&self, from: Vec3, to: Vec3) -> f32 {
        let is_near =
            |snag: &&Vec3| crate::way::nearest_on(from, to, **snag).distance(**snag) < SNAG.0;
        SNAG.1 * self.snags.iter().filter(is_near).count() as f32
    }

    /// The seconds that it costs beside those that it takes. `None` if the body cannot or must not take it.
    fn risk(&self, way: &Way) -> Option<f32> {
        let (filter, course) = (self.filter, &way.course);
        let has_button = |buttons: &Vec<String>| {
            course.press.as_ref().is_some_and(|it| buttons.contains(&it.button))
        };
        let is_held = |term: &crate::mechanism::Term| {
            self.map.mechanism(term.mechanism).is_none_or(|it| it.borrow().is_locked)
        };
        let is_barred = way.fall > filter.max_fall
            || (way.is_expert && !filter.is_expert)
            || (way.needs.contains(Needs::OWN) && !filter.buttons.as_ref().is_none_or(has_button))
            || (course.method == Method::Ride && way.gate.0.iter().any(is_held));
        let shunned = self.shunned.iter().filter(|it| it.is_at([course.take_off, course.end]));
        let risk = self.gate_cost(&way.gate)? + shunned.map(|it| it.penalty).sum::<f32>();
        (!is_barred && risk.is_finite()).then_some(risk)
    }

    /// Seconds that count against a stunt, so that an agent takes a plain way if there is one nearby.
    fn daring(&self, way: &Way, from: CellId) -> f32 {
        let is_foothold = self.map.chart.floors.is_foothold(from);
        let leaps = way.course.stints.iter().filter(|it| it.exit == way::Exit::Jump).count();
        if self.filter.is_expert { 0.0 } else { STUNT * (leaps + usize::from(is_foothold)) as f32 }
    }

    /// For one of the chart's own ways.
    pub fn exit_by(&self, index: usize) -> Option<Exit<'a>> {
        let (proven, names) = (&self.map.chart.ways()[index], &self.map.overlay.names);
        let (way, [from, to]) = (&proven.way, proven.cells);
        let name = match names.get(index).filter(|_| way.has_link()) {
            Some(name) => Some((*name)?),
            None => None,
        };
        let seconds =
            way.cost() + self.risk(way)? + self.entry_cost(from, to)? + self.daring(way, from);
        self.allowed.contains(way.needs).then_some(Exit {
            cells: proven.cells,
            way: Some((way, name)),
            seconds,
        })
    }

    pub fn exits(&self, patch: PatchId) -> impl Iterator<Item = Exit<'a>> {
        let (chart, links) = (&self.map.chart, &self.map.overlay.links);
        let steps = chart.patches[patch].borders.iter().filter_map(|&[from, to]| {
            let seconds = self.entry_cost(from, to)?
                + chart.floors[from].feet.distance(chart.floors[to].feet) * self.pace(to);
            Some(Exit { cells: [from, to], way: None, seconds })
        });
        let ways =
            chart.patches[patch].ways.iter().filter_map(|index| self.exit_by(*index as usize));
        let first = links.partition_point(|it| chart.patches.id_of(it.cells[0]) < patch);
        let links =
            links[first..].iter().take_while(move |it| chart.patches.id_of(it.cells[0]) == patch);
        let links = links.filter(|it| it.layers & self.filter.layers != 0).filter_map(|link| {
            let seconds = link.cost / chart.build.speed(Terrain::Open)
                + self.risk(&link.way)?
                + self.entry_cost(link.cells[0], link.cells[1])?;
            Some(Exit { cells: link.cells, way: Some((&link.way, Some(link.name))), seconds })
        });
        steps.chain(ways).chain(links)
    }
}
