//! The grips of a level, the links between them, and its rails.

mod advice;
mod linking;
mod sketch;

use std::collections::{BTreeSet, HashMap};

pub use advice::Fault;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use glam::{Affine3A, IVec3, Vec2, Vec3};
pub use linking::Reach;
pub use sketch::Ink;

use crate::level::rails::Rails;
pub use crate::model::things::{GripId, LinkKind};

/// Shared, so that a network never repeats a revision of one that it replaces.
static REVISIONS: AtomicU64 = AtomicU64::new(1);

/// The side of a cell of the index, in metres: about what the hands can reach.
const CELL: f32 = 2.0;

/// Input further from a link than this cosine (50 degrees) does not take it.
const MIN_INPUT_COSINE: f32 = 0.64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub to: GripId,
    /// The input that takes it: +X right, +Y up.
    pub direction: Vec2,
    pub kind: LinkKind,
    /// Whether the opposite input leads back.
    pub two_way: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grip {
    /// Its origin is the grip, and its +Z points out of the wall.
    pub pose: Affine3A,
    pub enabled: bool,
    /// Whether a body catches it. A limb climber takes it either way.
    pub can_hang: bool,
    /// Whether up climbs out onto the top.
    pub can_mount: bool,
    /// Metres between the hands.
    pub hand_spacing: f32,
}

impl Grip {
    pub fn position(&self) -> Vec3 {
        self.pose.translation.into()
    }

    pub fn outward(&self) -> Vec3 {
        Vec3::from(self.pose.z_axis).normalize_or_zero()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Network {
    pub rails: Rails,
    grips: HashMap<GripId, (Grip, Vec<Link>)>,
    cells: HashMap<IVec3, Vec<GripId>>,
    /// For each grip, those with a link to it.
    sources: HashMap<GripId, BTreeSet<GripId>>,
    revision: u64,
}

impl Network {
    /// Adds a grip, or replaces it. Links may lead to grips that are not there yet.
    pub fn insert(&mut self, id: GripId, grip: Grip, links: Vec<Link>) {
        self.remove(id);
        if grip.pose.is_finite() {
            self.cells.entry(cell_of(grip.position())).or_default().push(id);
            for link in &links {
                self.sources.entry(link.to).or_default().insert(id);
            }
            self.grips.insert(id, (grip, links));
        }
    }

    pub fn remove(&mut self, id: GripId) {
        self.revision = REVISIONS.fetch_add(1, Relaxed);
        let Some((grip, links)) = self.grips.remove(&id) else { return };
        let cell = cell_of(grip.position());
        let neighbours = self.cells.entry(cell).or_default();
        neighbours.retain(|&other| other != id);
        if neighbours.is_empty() {
            self.cells.remove(&cell);
        }
        for link in links {
            let sources = self.sources.entry(link.to).or_default();
            sources.remove(&id);
            if sources.is_empty() {
                self.sources.remove(&link.to);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.grips.is_empty() && self.rails.is_empty()
    }

    /// Changes whenever the network does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn ids(&self) -> impl Iterator<Item = GripId> + '_ {
        self.grips.keys().copied()
    }

    pub fn grip(&self, id: GripId) -> Option<Grip> {
        self.grips.get(&id).map(|(grip, _)| *grip)
    }

    /// The grips with a link to `id`.
    pub fn sources(&self, id: GripId) -> impl Iterator<Item = GripId> + '_ {
        self.sources.get(&id).into_iter().flatten().copied()
    }

    /// The grips within `radius`. The cost depends on how many are nearby, not on how many there are.
    pub fn near(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = (GripId, Grip)> + '_ {
        let (low, high) = (cell_of(centre - radius), cell_of(centre + radius));
        // If the radius covers more cells than are in use, it is quicker to visit those, in the same order.
        let in_box = (high.as_vec3() - low.as_vec3() + 1.0).element_product();
        let is_wide = in_box > self.cells.len() as f32;
        let is_inside = |cell: &IVec3| cell.cmpge(low).all() && cell.cmple(high).all();
        let in_use = is_wide.then(|| self.cells.keys().copied().filter(is_inside));
        let mut in_use: Vec<_> = in_use.into_iter().flatten().collect();
        in_use.sort_by_key(IVec3::to_array);
        let all = (low.x..=high.x).flat_map(move |x| {
            (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| IVec3::new(x, y, z)))
        });
        let cells = in_use.into_iter().chain((!is_wide).then_some(all).into_iter().flatten());
        let ids = cells.filter_map(|cell| self.cells.get(&cell)).flatten();
        ids.map(|id| (*id, self.grips[id].0))
            .filter(move |(_, grip)| grip.position().distance(centre) <= radius)
    }

    /// The ways on from a grip: its own links and the way back along others', to enabled grips.
    pub fn ways_from(&self, id: GripId) -> impl Iterator<Item = Link> + '_ {
        self.links_both_ways(id).filter(move |link| {
            link.to != id && self.grip(link.to).is_some_and(|grip| grip.enabled)
        })
    }

    /// The way on that is nearest to the input's angle, unless all are far from it.
    pub fn way_toward(&self, id: GripId, input: Vec2) -> Option<Link> {
        let ways = self.ways_from(id).filter(|link| is_toward(input, link.direction));
        // In a tie the first wins, so a grip's own link is taken before the reverse of another grip's.
        ways.min_by(|a, b| alignment(input, b.direction).total_cmp(&alignment(input, a.direction)))
    }

    /// The shortest chain of links, with both ends.
    pub fn route(&self, from: GripId, to: GripId) -> Option<Vec<GripId>> {
        self.grip(from)?;
        let steps = |&id: &GripId| {
            let here = self.grips[&id].0.position();
            let millimetres = move |link: Link| {
                (self.grips[&link.to].0.position().distance(here) * 1e3).min(1e9) as u64
            };
            self.ways_from(id).map(move |link| (link.to, millimetres(link)))
        };
        pathfinding::prelude::dijkstra(&from, steps, |&id| id == to).map(|(route, _)| route)
    }

    fn own_links(&self, id: GripId) -> impl Iterator<Item = Link> + '_ {
        self.grips.get(&id).into_iter().flat_map(|(_, links)| links).copied()
    }

    fn links_both_ways(&self, id: GripId) -> impl Iterator<Item = Link> + '_ {
        let back = self.sources(id).flat_map(move |source| {
            let here = self.own_links(source).filter(move |link| link.to == id && link.two_way);
            here.map(move |link| Link { to: source, direction: -link.direction, ..link })
        });
        self.own_links(id).chain(back)
    }
}

/// The cosine between two directions.
pub(crate) fn alignment(a: Vec2, b: Vec2) -> f32 {
    a.normalize_or_zero().dot(b.normalize_or_zero())
}

pub(crate) fn is_toward(input: Vec2, direction: Vec2) -> bool {
    alignment(input, direction) >= MIN_INPUT_COSINE
}

fn cell_of(point: Vec3) -> IVec3 {
    (point / CELL).floor().as_ivec3()
}
