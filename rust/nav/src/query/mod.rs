//! Asks a chart who gets where, and by which route. Each question takes a filter, and a long one can
//! be spread over frames. Places here are in the world as it is now.

mod mesh_path;
mod reach;
mod route;
mod rules;
mod search;
mod walk;

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use glam::{Affine3A, Vec3};
pub use reach::Access;
pub use route::{Crossing, Leg, Route, Stop};
pub use rules::{Filter, Shunned};
use rustc_hash::FxBuildHasher;
pub use search::Start;

use crate::chart::{CellId, Chart, Room, SIDES, SPACING};
use crate::mechanism::{Mechanism, Term};
use crate::way::Way;

/// Metres within which a body is on a deck that is under way: beside a cell, and over or under it.
const ABOARD: (f32, f32) = (0.45, 0.3);

/// Metres that count against a floor that a mechanism has taken away or covered.
const ABSENT: f32 = 0.6;

/// A link that the game has placed or edited. Its way is in the chart's space, and leads one way.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub name: u64,
    pub way: Way,
    pub cells: [CellId; 2],
    /// An agent needs any one of these.
    pub layers: u32,
    /// In metres of walking.
    pub cost: f32,
}

/// One of the game's own navigation regions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zone {
    pub layers: u32,
    pub travel_cost: f32,
}

/// What a game's navigation nodes add to a chart.
#[derive(Debug, Default, PartialEq)]
pub struct Overlay {
    /// For each way, the name of its link node, or `None` if that has been taken away. It is empty
    /// if the ways have no nodes.
    pub names: Vec<Option<u64>>,
    /// Sorted by the patch that they start on.
    pub links: Vec<Link>,
    /// With any, open floor outside them is closed.
    pub zones: Vec<Zone>,
}

/// A chart in a running game.
#[derive(Clone)]
pub struct Map {
    pub chart: Arc<Chart>,
    /// From the chart's space to the world. It only turns and moves.
    pub pose: Affine3A,
    /// In the chart's order.
    pub mechanisms: Rc<[Weak<RefCell<Mechanism>>]>,
    pub overlay: Rc<Overlay>,
}

impl Map {
    /// Where it was surveyed, with no mechanisms.
    pub fn of(chart: Arc<Chart>) -> Self {
        Self { chart, pose: Affine3A::IDENTITY, mechanisms: Rc::new([]), overlay: Rc::default() }
    }

    /// `None` if it is gone.
    pub fn mechanism(&self, index: u32) -> Option<Rc<RefCell<Mechanism>>> {
        self.mechanisms.get(index as usize)?.upgrade()
    }

    /// A part that is gone is in nobody's way, and carries nobody.
    pub fn is_open(&self, term: Term) -> bool {
        self.mechanism(term.mechanism).map_or(!term.carries, |it| term.allows(it.borrow().at))
    }

    /// It changes whenever a route may open or close.
    pub fn version(&self) -> u64 {
        let locks = self
            .mechanisms
            .iter()
            .map(|it| it.upgrade().map(|it| it.borrow().is_locked.then(|| it.borrow().at)));
        let pose = [Vec3::ZERO, Vec3::X * 10.0]
            .map(|it| (self.pose.transform_point3(it) / SPACING).round().as_ivec3());
        FxBuildHasher.hash_one((
            Arc::as_ptr(&self.chart),
            Rc::as_ptr(&self.overlay),
            Vec::from_iter(locks),
            pose,
        ))
    }

    pub fn to_chart(&self, point: Vec3) -> Vec3 {
        self.pose.inverse().transform_point3(point)
    }

    pub fn contains(&self, point: Vec3) -> bool {
        let (floors, point) = (&self.chart.floors, self.to_chart(point));
        [0.0, SPACING, -SPACING]
            .iter()
            .any(|lift| floors.grid.contains(point + floors.up.by(*lift)))
    }

    /// The cell that a body at `point` stands on or would fall to, and `point` in the chart's space.
    /// On a part that is under way, those are as if it were at its nearest stop.
    pub fn locate(&self, point: Vec3) -> Option<(CellId, Vec3)> {
        let (floors, own) = (&self.chart.floors, self.to_chart(point));
        let aboard =
            (0..self.mechanisms.len() as u32).find_map(|index| self.locate_aboard(index, point));
        let doubt = |id| {
            Some(if floors.gate(id).0.iter().all(|term| self.is_open(*term)) {
                0.0
            } else {
                ABSENT
            })
        };
        aboard.or_else(|| Some((floors.locate(own, doubt)?, own)))
    }

    fn locate_aboard(&self, index: u32, point: Vec3) -> Option<(CellId, Vec3)> {
        let (floors, mechanism) = (&self.chart.floors, self.mechanism(index)?);
        let mechanism = mechanism.borrow();
        let stop = mechanism.nearest_stop(u32::MAX).filter(|_| mechanism.at.is_none())?;
        let own = (self.chart.stops.get(index as usize)?.get(stop)? * mechanism.pose.inverse())
            .transform_point3(point);
        let is_under = |id: CellId| {
            let way = own - floors[id].feet;
            floors.up.flat(way).length() < ABOARD.0 && floors.up.of(way).abs() < ABOARD.1
        };
        let deck = Some(Term::at(index as usize, stop, true));
        Some((
            floors.locate(own, |id| (floors.deck(id) == deck && is_under(id)).then_some(0.0))?,
            own,
        ))
    }

    /// Whether a body can walk straight from one point to another that is near, and be no nearer to an
    /// edge, a wall or a moving part than its cells are.
    pub fn has_footing(&self, from: Vec3, to: Vec3) -> bool {
        let Some((first, own)) = self.locate(from) else { return false };
        let (floors, to) =
            (&self.chart.floors, own + self.pose.inverse().transform_vector3(to - from));
        let is_alike = |(id, _): &(CellId, f32)| {
            floors[*id].gate == 0 || floors[*id].sort() == floors[first].sort()
        };
        let Some((last, _)) = floors.line(first, own, to).take_while(is_alike).last() else {
            return false;
        };
        let (cell, offset) = (&floors[last], to - floors[last].feet);
        let is_past_end = |side: usize| {
            cell.next[side].is_none()
                && offset.dot(floors.grid.heading(SIDES[side].as_vec2())) > 0.05
        };
        cell.column == floors.grid.column_at(to)
            && (cell.room > Room::Rim || !(0..4).any(is_past_end))
    }
}
