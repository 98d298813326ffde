//! Audits a level: every move that a body can make in it, and every near miss.

use std::collections::HashSet;
use std::f32::consts::TAU;

use glam::{Affine3A, IVec3, Quat, Vec3};

use traversal_core::level::probe::Probe;
use traversal_core::level::search::edges_ahead;
use traversal_core::{Capsule, Intent, Kind, Reason, Seeker, Tuning, World, find_traversal};

/// The most columns in a survey: a square of 500 m at the default spacing.
const MAX_COLUMNS: f32 = 1e6;

/// The most surfaces in one column.
const MAX_LAYERS: usize = 64;

const HEADINGS: usize = 8;

/// Metres. A larger ball would always touch something.
const MAX_BALL: f32 = 10.0;

/// A ledge is a near miss when it is out of reach by less than this many metres.
const NEAR_MISS: f32 = 0.3;

/// Findings whose edges are within about this many metres are the same.
const SAME_EDGE: f32 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    /// Where the feet stand.
    pub start: Vec3,
    pub edge: Vec3,
    pub needs_jump: bool,
    /// The move and its landing, or why it is refused.
    pub outcome: Result<(Kind, Vec3), Reason>,
}

pub struct Survey {
    /// The box's middle and axes. Its Y is up.
    frame: Affine3A,
    size: Vec3,
    spacing: f32,
    columns: [usize; 2],
    done: usize,
    seen: HashSet<(IVec3, IVec3, &'static str)>,
    findings: Vec<Finding>,
    /// Two corners of the only part that is looked at.
    part: Option<[Vec3; 2]>,
}

impl Survey {
    /// Fails with what to change when the box is empty or has too many columns.
    pub fn new(frame: Affine3A, size: Vec3, spacing: f32) -> Result<Self, String> {
        if !(size.is_finite() && size.min_element() > 0.0) {
            return Err(format!("size is {size}. Set each side above 0."));
        }
        let columns = [size.x, size.z].map(|side| (side / spacing).ceil());
        if !(spacing > 0.0 && columns[0] * columns[1] <= MAX_COLUMNS) {
            return Err(format!(
                "spacing is {spacing}, for at most {MAX_COLUMNS} columns. Raise it, or reduce size."
            ));
        }
        Ok(Self {
            frame,
            size,
            spacing,
            columns: columns.map(|count| (count as usize).max(1)),
            done: 0,
            seen: HashSet::new(),
            findings: Vec::new(),
            part: None,
        })
    }

    /// Looks only at the columns through the box between two corners, and keeps the findings of
    /// `earlier` in the others.
    pub fn keep(&mut self, earlier: &Self, part: [Vec3; 2]) {
        self.part = Some(part);
        let is_kept = |it: &&Finding| !self.is_in_part(it.start);
        self.findings = earlier.findings.iter().filter(is_kept).copied().collect();
    }

    fn is_in_part(&self, point: Vec3) -> bool {
        self.part.is_none_or(|[low, high]| {
            let way = (point - low.midpoint(high)).reject_from(self.frame.y_axis.into());
            way.abs().cmple((high - low) / 2.0).all()
        })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.done as f32 / (self.columns[0] * self.columns[1]) as f32
    }

    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Surveys the next column. False when there was none left.
    pub fn step(&mut self, world: &mut dyn World, tuning: &Tuning) -> bool {
        if self.done == self.columns[0] * self.columns[1] {
            return false;
        }
        let (x, z) = (self.done % self.columns[0], self.done / self.columns[0]);
        let across = (Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5) * self.spacing).min(self.size)
            - self.size / 2.0;
        let [mut top, bottom] =
            [0.5, -0.5].map(|end| self.frame.transform_point3(across.with_y(end * self.size.y)));
        self.done += 1;
        if !self.is_in_part(top) {
            return true;
        }
        for _ in 0..MAX_LAYERS {
            let Some(surface) = world.ray(top, bottom) else { break };
            top = surface.point - tuning.up.by(tuning.skin());
            if tuning.is_walkable(surface.normal) {
                let feet = surface.point
                    + tuning.up.by(tuning.radius / tuning.up.of(surface.normal) - tuning.radius
                        + tuning.skin() / 4.0);
                if !is_in_the_open(world, tuning, feet) {
                    self.stand_at(world, tuning, feet);
                }
            }
            if tuning.up.of(top - bottom) <= 0.0 {
                break;
            }
        }
        true
    }

    fn stand_at(&mut self, world: &mut dyn World, tuning: &Tuning, feet: Vec3) {
        let probe = &mut Probe::new(world, tuning);
        if !probe.fits(tuning.hull(true), feet) {
            return;
        }
        let crouching = !probe.can_stand(feet);
        let jump = tuning.up.by(if tuning.jump_enabled && tuning.catch_enabled {
            tuning.jump_rise(tuning.gravity_scale)
        } else {
            0.0
        });
        let apex =
            probe.cast(tuning.hull(crouching), feet, jump).map_or(feet + jump, |stop| stop.clear);
        let ahead = tuning
            .up
            .heading(self.frame.z_axis.into())
            .unwrap_or(tuning.up.vector().any_orthonormal_vector());
        for heading in 0..HEADINGS {
            let look_direction =
                Quat::from_axis_angle(tuning.up.vector(), TAU * heading as f32 / HEADINGS as f32)
                    * ahead;
            let seeker = Seeker {
                feet,
                on_floor: true,
                crouching,
                intent: Intent { look_direction, ..Intent::default() },
                ..Seeker::default()
            };
            self.face(world, tuning, &seeker, apex);
        }
    }

    fn face(&mut self, world: &mut dyn World, tuning: &Tuning, seeker: &Seeker, apex: Vec3) {
        let up = tuning.up;
        let jumping = Seeker { feet: apex, on_floor: false, ..*seeker };
        // One look for edges, from the floor to just past the top of a jump, rules out most places.
        let beyond = Seeker { extra_height: up.of(apex - seeker.feet) + NEAR_MISS, ..*seeker };
        for (edge, outward) in edges_ahead(&mut Probe::new(world, tuning), &beyond) {
            let needs_jump = up.of(edge - seeker.feet) > tuning.climb_max_height;
            let from = if needs_jump { &jumping } else { seeker };
            // Square on, so that each edge is judged by its best approach, and on its own.
            let aimed = Seeker {
                intent: Intent { look_direction: -outward, ..from.intent },
                ledge_above: Some(up.of(edge - from.feet) - tuning.min_tread()),
                ..*from
            };
            let (edge, outcome) = match find_traversal(world, tuning, &aimed) {
                Ok(plan) => (plan.edge, Ok((plan.kind, plan.landing()))),
                Err(Reason::NoObstacle | Reason::Walkable) => continue,
                Err(reason) => (edge, Err(reason)),
            };
            let label = outcome.map_or_else(Reason::name, |(kind, _)| kind.name());
            if self.seen.insert((
                (edge / SAME_EDGE).round().as_ivec3(),
                outward.round().as_ivec3(),
                label,
            )) {
                self.findings.push(Finding { start: seeker.feet, edge, needs_jump, outcome });
            }
        }
    }
}

/// Whether nothing is within reach of `feet`, judged by one large ball that rests there. What passes
/// under the ball is lower than a step.
fn is_in_the_open(world: &mut dyn World, tuning: &Tuning, feet: Vec3) -> bool {
    let (reach, gap) = (tuning.climb_reach + 1.5 * tuning.radius, 0.8 * tuning.walkable_rise());
    let radius = (reach * reach + gap * gap) / (2.0 * gap);
    let top = tuning.jump_rise(tuning.gravity_scale)
        + tuning.climb_max_height
        + NEAR_MISS
        + tuning.standing_height;
    let ball = Capsule { radius, height: top.max(2.0 * radius) };
    radius < MAX_BALL
        && !world.overlaps(ball, feet + tuning.up.by(ball.height / 2.0 + tuning.skin()))
}
