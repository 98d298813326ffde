//! Finds a move: scan → lips → rank → top → approach → name.

mod approach;
mod detours;
mod lips;
mod naming;
mod rank;
mod room;
mod ruling_out;
mod scan;
mod top;
mod walkable;
mod walkers;

use glam::Vec3;

use crate::level::probe::{Probe, SLACK};
use crate::{Intent, Plan, Reason, Tuning, Up, World};
use lips::Lip;
use scan::Scan;

/// Metres by which a ledge may pass the height or reach limit: the body floats a little over its floor.
const LIMIT_TOLERANCE: f32 = 0.01;

/// In the air, edges this many radii above the feet are caught. The capsule rolls over lower ones.
const MIN_CATCH_RADII: f32 = 0.3;

/// Within this cosine (50 degrees) of square on, a move keeps the heading of the view.
const KEEP_HEADING: f32 = 0.64;

/// Directions closer than this cosine (5 degrees) give the same route.
const SAME_HEADING: f32 = 0.996;

/// The body that looks for a move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seeker {
    pub feet: Vec3,
    /// Relative to the floor, if there is one.
    pub velocity: Vec3,
    pub floor_velocity: Vec3,
    pub intent: Intent,
    pub on_floor: bool,
    pub crouching: bool,
    /// Metres fallen in the last tick. A ledge that was passed on the way is still in reach.
    pub fallen: f32,
    /// Metres added to the highest edge, for a rise that is still to come or hands that are up there.
    pub extra_height: f32,
    /// Limits the search to the top that the hands are on, which is over this many metres up.
    pub ledge_above: Option<f32>,
}

/// The best move from here, or the most specific reason why there is none.
pub fn find_traversal(
    world: &mut dyn World,
    tuning: &Tuning,
    seeker: &Seeker,
) -> Result<Plan, Reason> {
    find_in_turn(world, tuning, seeker, None)
}

/// [`find_traversal`]. A search that is made on every tick gives the tick's number as its `turn`.
/// In rough rock it then tries only one detour, and leaves the others to the next ticks.
pub(crate) fn find_in_turn(
    world: &mut dyn World,
    tuning: &Tuning,
    seeker: &Seeker,
    turn: Option<u64>,
) -> Result<Plan, Reason> {
    if tuning.problem().is_some() || !seeker.feet.is_finite() {
        return Err(Reason::BadSetup);
    }
    let ghosts = world.ghosts_met();
    let outcome = search(&mut Probe::new(world, tuning), seeker, turn);
    // A sweep does not say what it hit. It may have been a body that this one passes through.
    match outcome {
        Err(_) if world.ghosts_met() != ghosts => {
            search(&mut Probe::new(world, tuning), seeker, turn)
        }
        outcome => outcome,
    }
}

pub(crate) fn search(
    probe: &mut Probe,
    seeker: &Seeker,
    turn: Option<u64>,
) -> Result<Plan, Reason> {
    let tuning = probe.tuning;
    let heading = tuning.locks.way(seeker.intent.heading(tuning.up)).ok_or(Reason::NoObstacle)?;
    let ahead = Lane::new(tuning, seeker, heading);
    let scan = Scan::of(probe, &ahead);
    let outcome = scan.as_ref().map_or(Err(Reason::NoObstacle), |scan| {
        search_lane(probe, &ahead, scan, |_, lip| {
            seeker.ledge_above.is_none_or(|least| ahead.height_of(lip.point) > least)
        })
    });
    if seeker.ledge_above.is_some() {
        return outcome;
    }
    outcome.or_else(|refusal| detours::search(probe, &ahead, scan.as_ref(), refusal, turn))
}

/// The edges in the lane ahead, lowest first, each with the way that its face looks.
pub fn edges_ahead(probe: &mut Probe, seeker: &Seeker) -> Vec<(Vec3, Vec3)> {
    let heading = seeker.intent.heading(probe.up);
    // A ledge beside the body's plane can be hung from too.
    let lane = Lane::new(probe.tuning, seeker, probe.tuning.locks.way(heading).unwrap_or(heading));
    let lips =
        Scan::of(probe, &lane).into_iter().flat_map(|scan| lips::find(probe, &lane, &scan).0);
    lips.map(|lip| (lip.point, -lip.inward)).collect()
}

/// The strip of level in front of the body in which moves are looked for.
#[derive(Clone, Copy)]
struct Lane<'a> {
    seeker: &'a Seeker,
    up: Up,
    forward: Vec3,
    /// From the body's axis to the lane's middle.
    shift: Vec3,
    /// Relative to the obstacle, once that is known.
    velocity: Vec3,
    /// The part of that along `forward`, in m/s.
    speed: f32,
    reach: f32,
    /// Above the feet.
    min_height: f32,
    max_height: f32,
    looks_up: bool,
}

impl<'a> Lane<'a> {
    fn new(tuning: &Tuning, seeker: &'a Seeker, forward: Vec3) -> Self {
        let (velocity, speed) = approach_of(tuning, seeker.velocity, forward);
        let min_catch = MIN_CATCH_RADII * tuning.radius;
        let higher = (seeker.fallen + seeker.extra_height).max(0.0).min(tuning.climb_max_height);
        Self {
            seeker,
            up: tuning.up,
            forward,
            shift: Vec3::ZERO,
            velocity,
            speed,
            reach: tuning.reach(speed) + LIMIT_TOLERANCE,
            min_height: if seeker.on_floor {
                tuning.walkable_rise().max(min_catch)
            } else {
                min_catch
            },
            max_height: tuning.climb_max_height + higher + LIMIT_TOLERANCE,
            looks_up: tuning.up.of(seeker.intent.look()) > tuning.climb_look_up_angle.sin(),
        }
    }

    fn height_of(&self, point: Vec3) -> f32 {
        self.up.of(point - self.seeker.feet)
    }

    /// From the body's axis.
    fn distance_to(&self, point: Vec3) -> f32 {
        self.up.flat(point - self.seeker.feet).length()
    }

    /// Where the lane starts, `height` above the feet.
    fn axis(&self, height: f32) -> Vec3 {
        self.seeker.feet + self.shift + self.up.by(height)
    }
}

fn approach_of(tuning: &Tuning, velocity: Vec3, forward: Vec3) -> (Vec3, f32) {
    let velocity = if velocity.is_finite() { velocity } else { Vec3::ZERO };
    (velocity, velocity.dot(forward).clamp(0.0, tuning.momentum_limit()))
}

fn search_lane(
    probe: &mut Probe,
    lane: &Lane,
    scan: &Scan,
    wanted: impl Fn(&mut Probe, &Lip) -> bool,
) -> Result<Plan, Reason> {
    let locks = probe.tuning.locks;
    if locks.stray(lane.forward + lane.shift) > SLACK {
        return Err(Reason::NoObstacle);
    }
    let (mut lips, mut refusal) = lips::find(probe, lane, scan);
    if locks.any() {
        // The scan meets an angled face beside the lane, and the body has to cross it in the lane.
        for lip in &mut lips {
            let along = lane.up.right_of(lip.inward);
            lip.point =
                locks.crossing(lip.point, along, lane.up.level_with(lane.axis(0.0), lip.point));
        }
    }
    let found = lips.len();
    lips.retain(|lip| wanted(probe, lip));
    if lips.len() < found {
        refusal = refusal.max(Reason::TooHigh);
    }
    rank::sort(probe, lane, &mut lips);
    for lip in &lips {
        match plan_over(probe, lane, lip) {
            Ok(plan) => return Ok(plan),
            Err(reason) => refusal = refusal.max(reason),
        }
    }
    Err(refusal)
}

fn plan_over(probe: &mut Probe, lane: &Lane, lip: &Lip) -> Result<Plan, Reason> {
    if !lip.steep && walkable::leads_to(probe, lane, lip.point) {
        return Err(Reason::Walkable);
    }
    let relative = lane.seeker.velocity + lane.seeker.floor_velocity
        - probe.world.velocity_at(lip.body, lip.point);
    let (velocity, speed) = approach_of(probe.tuning, relative, lane.forward);
    let lane = &Lane { velocity, speed, ..*lane };
    let squareness = lane.forward.dot(lip.inward);
    let is_locked = probe.tuning.locks.any();
    let (first, second) = if squareness > KEEP_HEADING || is_locked {
        (lane.forward, lip.inward)
    } else {
        (lip.inward, lane.forward)
    };
    let outcome = plan_along(probe, lane, lip, first).or_else(|reason| {
        if squareness > SAME_HEADING || is_locked {
            return Err(reason);
        }
        // Report why the straight approach failed, since that describes the obstacle best.
        plan_along(probe, lane, lip, second)
            .map_err(|other| if second == lip.inward { other } else { reason })
    });
    let plan = Some(outcome?).filter(|_| !probe.is_spent()).ok_or(Reason::PathBlocked)?;
    if probe.world.vetoes(&plan) { Err(Reason::Vetoed) } else { Ok(plan) }
}

fn plan_along(probe: &mut Probe, lane: &Lane, lip: &Lip, direction: Vec3) -> Result<Plan, Reason> {
    let top = top::measure(probe, lane, lip, direction)?;
    // The foot of a bevel may be a step up though its top is not.
    let edge = lane.up.level_with(lip.point, lane.axis(top.height));
    if lip.steep && (top.height <= lane.min_height || walkable::leads_to(probe, lane, edge)) {
        return Err(Reason::Walkable);
    }
    // Refuse a route that crosses a bump on a wall sideways and ends in front of the same wall.
    if top.far_edge.is_some() && (top.landing - lip.point).dot(lane.forward) < 0.0 {
        return Err(Reason::NoLanding);
    }
    if probe.tuning.locks.stray(top.landing - lane.seeker.feet) > probe.tuning.skin() {
        return Err(Reason::PathBlocked);
    }
    let (route, crouched) = approach::sweep(probe, lane, &top)?;
    naming::plan(probe, lane, lip, &top, route, crouched)
}
