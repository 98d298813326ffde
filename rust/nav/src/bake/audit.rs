//! Audits a level: every climb that a body can make in it, and every near miss.

use std::f32::consts::TAU;

use glam::{Affine3A, IVec3, Quat, Vec3};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use traversal_core::level::probe::Probe;
use traversal_core::level::search::edges_ahead;
use traversal_core::{Capsule, Intent, Reason, Seeker, Tuning, World, find_traversal};

use super::Site;
use super::desk::Ticket;
use super::sounding::MAX_LAYERS;
use crate::replica::{Bounds, Walker};
use traversal_core::task::pause;

/// The most columns in a survey: a square of 500 m at the default spacing.
const MAX_COLUMNS: f32 = 1e6;

const HEADINGS: usize = 8;

/// Metres. A larger ball would always touch something.
const MAX_BALL: f32 = 10.0;

/// A ledge is a near miss when it is out of reach by less than this many metres.
const NEAR_MISS: f32 = 0.3;

/// Findings whose edges are within about this many metres are the same.
const SAME_EDGE: f32 = 0.75;

/// Rows that are audited before the engine is asked about them.
const ROWS_AT_ONCE: usize = 16;

/// An edge, and the side that it is seen from.
type Key = (IVec3, IVec3);

/// It is stored: see `results.rs` before you change it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// Where the feet stand.
    pub start: Vec3,
    pub edge: Vec3,
    pub needs_jump: bool,
    /// The name of the move, or of the reason for which it is refused. It is empty if the engine
    /// has found nothing there.
    pub name: String,
    /// Of a move.
    pub landing: Option<Vec3>,
    /// What it was told from the others by.
    key: (Key, String),
}

impl Finding {
    pub fn moved(self, pose: Affine3A) -> Self {
        let [start, edge] = [self.start, self.edge].map(|it| pose.transform_point3(it));
        Self { start, edge, landing: self.landing.map(|it| pose.transform_point3(it)), ..self }
    }
}

/// What the body makes of one edge from one place.
#[derive(Clone)]
pub struct Question {
    seeker: Seeker,
    /// As the replica has it.
    finding: Finding,
}

impl Question {
    pub(super) fn unanswered(&self) -> Finding {
        Finding { name: String::new(), landing: None, ..self.finding.clone() }
    }

    pub(super) fn ask(&self, world: &mut dyn World, tuning: &Tuning) -> Finding {
        let mut finding = self.unanswered();
        match find_traversal(world, tuning, &self.seeker) {
            Ok(plan) => {
                (finding.name, finding.edge, finding.landing) =
                    (plan.kind.name().into(), plan.edge, Some(plan.landing()))
            }
            Err(Reason::NoObstacle | Reason::Walkable) => {}
            Err(reason) => finding.name = reason.name().into(),
        }
        finding
    }
}

/// The places that the body is tried from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    /// The box's middle and axes. Its Y is up.
    pub frame: Affine3A,
    pub size: Vec3,
    pub spacing: f32,
}

impl Plot {
    /// Fails with what to change when the box is empty or has too many columns.
    pub(super) fn check(&self) -> Result<(), String> {
        let Self { size, spacing, .. } = *self;
        if !(size.is_finite() && size.min_element() > 0.0) {
            return Err(format!("size is {size}. Set each side above 0."));
        }
        if !(spacing > 0.0 && (size.x / spacing).ceil() * (size.z / spacing).ceil() <= MAX_COLUMNS)
        {
            return Err(format!(
                "spacing is {spacing}, for at most {MAX_COLUMNS} columns. Raise it, or reduce size."
            ));
        }
        Ok(())
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of_box(self.frame, self.size)
    }

    fn count(&self, side: f32) -> usize {
        ((side / self.spacing).ceil() as usize).max(1)
    }

    /// The top and the bottom of a column.
    fn column(&self, x: usize, z: usize) -> [Vec3; 2] {
        let across = (Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5) * self.spacing).min(self.size)
            - self.size / 2.0;
        [0.5, -0.5].map(|end| self.frame.transform_point3(across.with_y(end * self.size.y)))
    }

    /// Whether `point` is in a column through `part`.
    pub(super) fn is_over(&self, part: Bounds, point: Vec3) -> bool {
        let way = (point - part.middle()).reject_from(self.frame.y_axis.into());
        way.abs().cmple(part.size() / 2.0).all()
    }
}

/// What there is to find in the columns through `part`, or in all, beside what is `known`.
pub(super) async fn findings(
    site: Site<'_>,
    plot: Plot,
    part: Option<Bounds>,
    known: &[Finding],
    share: f32,
) -> Vec<Ticket<Finding>> {
    let mut seen: FxHashSet<_> = known.iter().map(|it| it.key.clone()).collect();
    let (rows, mut tickets) = (Vec::from_iter(0..plot.count(plot.size.z)), Vec::new());
    for some in rows.chunks(ROWS_AT_ONCE) {
        let audit_row = async |z: &usize| {
            let mut row = Row {
                walker: Walker::new(site.replica, site.tuning),
                plot,
                seen: &seen,
                questions: Vec::new(),
            };
            for [top, bottom] in (0..plot.count(plot.size.x)).map(|x| plot.column(x, *z)) {
                if part.is_none_or(|part| plot.is_over(part, top)) {
                    row.audit(top, bottom).await;
                }
            }
            row.questions
        };
        for question in site.crew.map(some, audit_row).await.into_iter().flatten() {
            if seen.insert(question.finding.key.clone()) {
                tickets.push(site.desk.judge(question));
            }
        }
        site.desk.report(share * some[0] as f32 / rows.len() as f32);
    }
    tickets
}

struct Row<'a> {
    walker: Walker<'a>,
    plot: Plot,
    seen: &'a FxHashSet<(Key, String)>,
    questions: Vec<Question>,
}

impl Row<'_> {
    async fn audit(&mut self, mut top: Vec3, bottom: Vec3) {
        let tuning = self.walker.tuning;
        for _ in 0..MAX_LAYERS {
            pause().await;
            let Some(surface) = self.walker.ray(top, bottom) else { break };
            top = surface.point - tuning.up.by(tuning.skin());
            if tuning.is_walkable(surface.normal) {
                let lift = tuning.radius / tuning.up.of(surface.normal) - tuning.radius
                    + tuning.skin() / 4.0;
                let feet = surface.point + tuning.up.by(lift);
                if !is_in_the_open(&mut self.walker, tuning, feet) {
                    self.stand_at(feet).await;
                }
            }
            if tuning.up.of(top - bottom) <= 0.0 {
                break;
            }
        }
    }

    async fn stand_at(&mut self, feet: Vec3) {
        let (tuning, up) = (self.walker.tuning, self.walker.tuning.up);
        let mut probe = Probe::new(&mut self.walker, tuning);
        if !probe.fits(tuning.hull(true), feet) {
            return;
        }
        let crouching = !probe.can_stand(feet);
        let can_catch = tuning.jump_enabled && tuning.catch_enabled;
        let jump = up.by(if can_catch { tuning.jump_rise(tuning.gravity_scale) } else { 0.0 });
        let apex =
            probe.cast(tuning.hull(crouching), feet, jump).map_or(feet + jump, |stop| stop.clear);
        let ahead = up
            .heading(self.plot.frame.z_axis.into())
            .unwrap_or(up.vector().any_orthonormal_vector());
        for heading in 0..HEADINGS {
            let look_direction =
                Quat::from_axis_angle(up.vector(), TAU * heading as f32 / HEADINGS as f32) * ahead;
            let intent = Intent { look_direction, ..Intent::default() };
            self.face(
                &Seeker { feet, on_floor: true, crouching, intent, ..Seeker::default() },
                apex,
            );
            pause().await;
        }
    }

    fn face(&mut self, seeker: &Seeker, apex: Vec3) {
        let (tuning, up) = (self.walker.tuning, self.walker.tuning.up);
        let jumping = Seeker { feet: apex, on_floor: false, ..*seeker };
        // One look for edges, from the floor to just past the top of a jump, rules out most places.
        let beyond = Seeker { extra_height: up.of(apex - seeker.feet) + NEAR_MISS, ..*seeker };
        for (edge, outward) in edges_ahead(&mut Probe::new(&mut self.walker, tuning), &beyond) {
            let needs_jump = up.of(edge - seeker.feet) > tuning.climb_max_height;
            let from = if needs_jump { &jumping } else { seeker };
            // Square on, so that each edge is judged by its best approach, and on its own.
            let aimed = Seeker {
                intent: Intent { look_direction: -outward, ..from.intent },
                ledge_above: Some(up.of(edge - from.feet) - tuning.min_tread()),
                ..*from
            };
            let key = Default::default();
            let blank = Finding {
                start: seeker.feet,
                edge,
                needs_jump,
                name: String::new(),
                landing: None,
                key,
            };
            let mut question = Question { seeker: aimed, finding: blank };
            let found = question.ask(&mut self.walker, tuning);
            let key = (
                ((found.edge / SAME_EDGE).round().as_ivec3(), outward.round().as_ivec3()),
                found.name,
            );
            if !key.1.is_empty() && !self.seen.contains(&key) {
                question.finding.key = key;
                self.questions.push(question);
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
