//! A rope as it is drawn: a chain of points that hangs, sways and lies on the level. It moves nothing.

use glam::Vec3;

use crate::Hit;

/// Metres between its points, unless that would take more than the most links.
const LINK: f32 = 0.25;
const MAX_LINKS: f32 = 48.0;

/// Seconds in one step, and the most steps in a frame.
const STEP: f32 = 1.0 / 120.0;
const MAX_STEPS: f32 = 8.0;

/// The share of its speed that a point loses in a second.
const DRAG: f32 = 0.8;

/// The share of a link's correction that is taken back out of the speed of the point above it.
const STEADYING: f32 = 0.9;

/// Metres that it keeps from the level.
const CLEARANCE: f32 = 0.03;

/// It sleeps once no point has gone faster than these metres a second for these seconds.
const SLEEP: (f32, f32) = (0.03, 1.0);

pub struct Cord {
    points: Vec<Vec3>,
    velocities: Vec<Vec3>,
    link: f32,
    rested: f32,
}

impl Cord {
    /// `length` metres, along what `point_at` makes of each distance.
    pub fn new(length: f32, point_at: impl Fn(f32) -> Vec3) -> Self {
        let links = (length / LINK).ceil().clamp(1.0, MAX_LINKS);
        let points =
            Vec::from_iter((0..=links as usize).map(|it| point_at(length * it as f32 / links)));
        Self {
            velocities: vec![Vec3::ZERO; points.len()],
            points,
            link: length / links,
            rested: 0.0,
        }
    }

    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// It is taut along `held`, which runs from its top to a hand, and hangs from there. `ray` finds the level.
    /// False if nothing has moved.
    pub fn sway(
        &mut self,
        held: &[Vec3],
        gravity: Vec3,
        delta: f32,
        mut ray: impl FnMut(Vec3, Vec3) -> Option<Hit>,
    ) -> bool {
        if held.len() > 1 || held.first() != self.points.first() {
            self.rested = 0.0;
        }
        let delta = delta.min(MAX_STEPS * STEP);
        if self.rested > SLEEP.1 || delta <= 0.0 {
            return false;
        }
        let before = self.points.clone();
        let (taut, steps) = (self.lay_along(held, delta), (delta / STEP).ceil());
        for _ in 0..steps as usize {
            self.step(taut, gravity, delta / steps);
        }
        for (index, from) in before.iter().enumerate().skip(taut) {
            let to = self.points[index];
            if let Some(hit) = ray(*from, to + (to - *from).normalize_or_zero() * CLEARANCE) {
                self.points[index] +=
                    hit.normal * ((hit.point - to).dot(hit.normal) + CLEARANCE).max(0.0);
                self.velocities[index] =
                    self.velocities[index].reject_from_normalized(hit.normal) / 2.0;
            }
        }
        let is_still =
            before.iter().zip(&self.points).all(|(from, to)| from.distance(*to) < SLEEP.0 * delta);
        self.rested = if is_still { self.rested + delta } else { 0.0 };
        true
    }

    /// Gives how many points are on it.
    fn lay_along(&mut self, held: &[Vec3], delta: f32) -> usize {
        let (mut laid, mut covered) = (1, 0.0);
        self.points[0] = held.first().copied().unwrap_or(self.points[0]);
        for [from, to] in held.array_windows() {
            let length = from.distance(*to);
            while laid < self.points.len() && (laid as f32 - 0.5) * self.link <= covered + length {
                // The last on each leg is at its end, so that the rope cuts no corner.
                let is_last = (laid as f32 + 0.5) * self.link > covered + length;
                let place = if is_last {
                    *to
                } else {
                    from.move_towards(*to, laid as f32 * self.link - covered)
                };
                self.velocities[laid] = (place - self.points[laid]) / delta;
                self.points[laid] = place;
                laid += 1;
            }
            covered += length;
        }
        laid
    }

    /// Each point follows the one above it, so the rope never stretches.
    fn step(&mut self, taut: usize, gravity: Vec3, delta: f32) {
        for index in taut..self.points.len() {
            let (above, from) = (self.points[index - 1], self.points[index]);
            let free =
                from + (self.velocities[index] * (1.0 - DRAG * delta) + gravity * delta) * delta;
            let place = above + (free - above).normalize_or_zero() * self.link;
            (self.points[index], self.velocities[index]) = (place, (place - from) / delta);
            if index > taut {
                self.velocities[index - 1] -= (place - free) * STEADYING / delta;
            }
        }
    }
}

/// A line of `length` between two points, which sags along `down` if it is slack.
pub fn slack_line([from, to]: [Vec3; 2], length: f32, down: Vec3) -> impl Iterator<Item = Vec3> {
    const LEGS: u8 = 12;
    let span = from.distance(to);
    // The depth of a parabola with that much to spare.
    let sag = (3.0 / 8.0 * span * (length - span).max(0.0)).sqrt();
    (0..=LEGS).map(move |leg| {
        let share = f32::from(leg) / f32::from(LEGS);
        from.lerp(to, share) + down * sag * 4.0 * share * (1.0 - share)
    })
}
