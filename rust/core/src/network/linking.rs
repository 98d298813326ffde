//! Proposes links from where the grips are.

use std::collections::HashSet;

use glam::Vec2;

use super::{Grip, GripId, Link, LinkKind, Network};
use crate::Up;

/// The longest link that is hand over hand, in metres.
const MAX_MOVE: f32 = 1.2;

/// The longest leap, and the highest, in metres.
const MAX_JUMP: f32 = 2.5;
const MAX_RISE: f32 = 1.6;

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
        let chosen: HashSet<GripId> = ids.iter().copied().collect();
        let mut done = HashSet::new();
        let mut links = Vec::new();
        for (id, grip) in ids.iter().filter_map(|&id| Some((id, self.grip(id)?))) {
            if !done.insert(id) {
                continue;
            }
            let mut around: Vec<_> = self.near(grip.position(), MAX_DROP + TOLERANCE).collect();
            around.retain(|(other, its)| {
                chosen.contains(other)
                    && *other != id
                    && its.outward().dot(grip.outward()) > OPPOSITE
            });
            // Nearest first, where a grip that lies between is soonest found.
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
                    links.extend(link_between((id, grip), (other, its), up));
                }
            }
        }
        links
    }
}

fn distance(a: &Grip, b: &Grip) -> f32 {
    a.position().distance(b.position())
}

fn link_between(a: (GripId, Grip), b: (GripId, Grip), up: Up) -> Option<(GripId, Link)> {
    let ((from, high), (to, low)) =
        if up.of(b.1.position() - a.1.position()) > TOLERANCE { (b, a) } else { (a, b) };
    let span = low.position() - high.position();
    // Half way between the two walls, so that right still means right round a corner.
    let right = up.right_of(-up.heading(high.outward() + low.outward())?);
    let (length, drop) = (span.length() - TOLERANCE, -up.of(span) - TOLERANCE);
    let two_way = drop <= MAX_RISE;
    let reachable = if two_way { length <= MAX_JUMP } else { up.flat(span).length() <= MAX_JUMP };
    let kind = if length <= MAX_MOVE { LinkKind::Move } else { LinkKind::Jump };
    let direction = Vec2::new(span.dot(right), up.of(span)).try_normalize()?;
    reachable.then_some((from, Link { to, direction, kind, two_way }))
}
