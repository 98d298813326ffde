//! Proposes links from where the grips are.

use std::collections::HashSet;

use glam::Vec2;

use super::{Grip, GripId, Link, LinkKind, Network};
use crate::{Tuning, Up};

/// The longest link that is hand over hand, in metres.
const MAX_MOVE: f32 = 1.2;

/// How far links may go, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reach {
    /// The longest leap.
    jump: f32,
    /// The highest.
    rise: f32,
}

impl Reach {
    pub const DEFAULT: Self = Self { jump: 2.5, rise: 1.6 };

    /// As far as this body leaps between ledges.
    pub fn of(tuning: &Tuning) -> Self {
        Self { jump: tuning.ledge_leap_distance, rise: tuning.ledge_leap_distance }
    }
}

/// The longest one-way drop, in metres.
const MAX_DROP: f32 = 4.0;

/// Grips that face further apart than this cosine (120 degrees) are on opposite sides of a wall.
const OPPOSITE: f32 = -0.5;

/// Metres by which layouts that were typed in round figures may be off.
const TOLERANCE: f32 = 1e-3;

impl Network {
    /// New links between neighbours among `ids`, each with the grip that it starts from. Two grips
    /// are neighbours unless a third is nearer to both, which leaves out a grid's diagonals.
    pub fn propose_links(&self, ids: &[GripId], up: Up) -> Vec<(GripId, Link)> {
        self.propose_links_within(ids, up, Reach::DEFAULT)
    }

    /// [`Network::propose_links`], with another reach.
    pub fn propose_links_within(
        &self,
        ids: &[GripId],
        up: Up,
        reach: Reach,
    ) -> Vec<(GripId, Link)> {
        let chosen: HashSet<GripId> = ids.iter().copied().collect();
        let mut done = HashSet::new();
        let mut links = Vec::new();
        for (id, grip) in ids.iter().filter_map(|&id| Some((id, self.grip(id)?))) {
            if !done.insert(id) {
                continue;
            }
            let mut around: Vec<_> =
                self.near(grip.position(), MAX_DROP.max(reach.jump) + TOLERANCE).collect();
            around.retain(|(other, its)| {
                chosen.contains(other)
                    && *other != id
                    && its.outward().dot(grip.outward()) > OPPOSITE
            });
            // Nearest first, since a grip that lies between two others is then found soonest.
            around.sort_by(|a, b| distance(&a.1, &grip).total_cmp(&distance(&b.1, &grip)));
            let is_neighbour = |&&(other, its): &&(GripId, Grip)| {
                let length = distance(&grip, &its) - TOLERANCE;
                let mut nearer =
                    around.iter().take_while(|(_, third)| distance(third, &grip) < length);
                !done.contains(&other) && !nearer.any(|(_, third)| distance(third, &its) < length)
            };
            let mut neighbours: Vec<_> = around.iter().filter(is_neighbour).collect();
            neighbours.sort_by_key(|(other, _)| *other);
            for &(other, its) in neighbours {
                let linked = self.own_links(id).any(|link| link.to == other)
                    || self.own_links(other).any(|link| link.to == id);
                if !linked {
                    links.extend(link_between((id, grip), (other, its), up, reach));
                }
            }
        }
        links
    }
}

fn distance(a: &Grip, b: &Grip) -> f32 {
    a.position().distance(b.position())
}

fn link_between(
    a: (GripId, Grip),
    b: (GripId, Grip),
    up: Up,
    reach: Reach,
) -> Option<(GripId, Link)> {
    let ((from, high), (to, low)) =
        if up.of(b.1.position() - a.1.position()) > TOLERANCE { (b, a) } else { (a, b) };
    let span = low.position() - high.position();
    // Half way between the two walls, so that right still means right round a corner.
    let right = up.right_of(-up.heading(high.outward() + low.outward())?);
    let (length, drop) = (span.length() - TOLERANCE, -up.of(span) - TOLERANCE);
    let two_way = drop <= reach.rise;
    let reachable =
        if two_way { length <= reach.jump } else { up.flat(span).length() <= reach.jump };
    let kind = if length <= MAX_MOVE { LinkKind::Move } else { LinkKind::Jump };
    let direction = Vec2::new(span.dot(right), up.of(span)).try_normalize()?;
    reachable.then_some((from, Link { to, direction, kind, two_way }))
}
