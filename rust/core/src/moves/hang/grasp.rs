//! Hand over hand along a ledge. A hand stays where it is until it is its turn to move.

use glam::{Affine3A, Vec3};

use crate::body::Body;
use crate::level::holds::{Frame, Hold};
use crate::math::spring::smoothstep;
use crate::{Event, LimbTarget};

/// How far the body goes while each hand moves once, in radii. Any further and the hands would cross.
const STRIDE_RADII: f32 = 1.5;

/// The shares of a stride to the right at which the left and the right hand change hold.
const CHANGES: [f32; 2] = [0.75, 0.25];

/// The share of a stride in which a hand lets go before its change, and takes hold after it.
const FADE: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Grasp {
    /// From where each hand would be at rest, in the hold's frame.
    pub offsets: [Vec3; 2],
    /// The share of a stride to the right. It runs backward to the left.
    pub cycle: f32,
    pub goes_left: bool,
}

impl Grasp {
    pub fn hand(&self, frame: &Frame, side: f32) -> LimbTarget {
        let index = usize::from(side > 0.0);
        let from_change = (self.cycle - CHANGES[index] + 0.5).rem_euclid(1.0) - 0.5;
        LimbTarget {
            pose: Affine3A::from_translation(frame.basis * self.offsets[index]) * frame.hand(side),
            weight: smoothstep(from_change.abs() / FADE),
        }
    }

    /// Whether both hands hold, over the body.
    pub fn is_settled(&self) -> bool {
        self.cycle == 0.0 && self.is_overhead()
    }

    fn is_overhead(&self) -> bool {
        self.offsets.iter().all(|offset| offset.x == 0.0)
    }

    pub fn progress(&self) -> f32 {
        (self.way() * self.cycle).rem_euclid(1.0)
    }

    /// The hold has gone from `frame` to `next`, which is `distance` metres of shimmy to the right.
    pub fn follow(
        &mut self,
        body: &mut Body,
        frame: &Frame,
        (hold, next): (Hold, &Frame),
        distance: f32,
    ) {
        for side in [-1.0, 1.0] {
            self.plant(next, side, self.hand(frame, side).pose.translation.into());
        }
        self.goes_left = distance < 0.0;
        let stride = STRIDE_RADII * body.tuning.radius;
        self.advance(body, (hold, next), distance.abs() / stride, self.way() * stride / 2.0);
    }

    /// Brings the hands back over a body that has stopped, at the pace of `distance` metres of shimmy.
    pub fn settle(&mut self, body: &mut Body, held: (Hold, &Frame), distance: f32) {
        let share = distance / (STRIDE_RADII * body.tuning.radius);
        // Both hands hold at each half of a stride.
        let to_rest = (-self.progress()).rem_euclid(0.5);
        if self.is_overhead() && to_rest <= share {
            self.cycle = 0.0;
        } else {
            self.advance(body, held, share, 0.0);
        }
    }

    /// A hand whose turn comes in this `share` of a stride goes `lead` metres right of its place at rest.
    fn advance(&mut self, body: &mut Body, (hold, frame): (Hold, &Frame), share: f32, lead: f32) {
        for (index, side) in [(0, -1.0), (1, 1.0)] {
            if (self.way() * (CHANGES[index] - self.cycle)).rem_euclid(1.0) >= share {
                continue;
            }
            let at_rest = Vec3::from(frame.hand(side).translation);
            let edge = [lead, lead / 2.0, 0.0].into_iter().find_map(|lead| {
                let guess = at_rest + frame.half_span.normalize_or_zero() * lead;
                hold.near(&mut body.probe(), guess, frame.outward)
            });
            self.plant(frame, side, edge.map_or(at_rest, |(_, edge)| edge.point));
            body.events.push(Event::HandPlanted(index as u8));
            if lead == 0.0 {
                self.offsets[index].x = 0.0;
            }
        }
        self.cycle = (self.cycle + self.way() * share).rem_euclid(1.0);
    }

    fn plant(&mut self, frame: &Frame, side: f32, point: Vec3) {
        self.offsets[usize::from(side > 0.0)] = frame.to_local(point - frame.half_span * side);
    }

    fn way(&self) -> f32 {
        if self.goes_left { -1.0 } else { 1.0 }
    }
}
