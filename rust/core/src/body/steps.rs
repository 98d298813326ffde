//! Keeps a walking body on the floor up and down stairs.
//!
//! The capsule rolls over each edge at its walking speed. An edge meets the round foot at an angle
//! that the engine takes for a wall, so the contact is made here once the edge is known to be a step.

use glam::Vec3;

use super::Body;
use super::tight::{Pressed, look_along};
use crate::probe::{Probe, SLACK};
use crate::{ANY_FLOOR, Hit};

/// Steps in one tick. A dash at 30 Hz meets three.
const MAX_STEPS: usize = 4;

/// Floors whose normals differ by less than this many radians are one slope.
const SAME_SLOPE: f32 = 1e-3;

/// A floor that tilts by less than this many radians is level.
const MIN_SLOPE: f32 = 0.02;

/// The share of a tick's distance that may be lost on an edge without making it up.
const MAX_SHORTFALL: f32 = 0.01;

/// A body that has made less than this share of its way along a wall has met something else.
const MIN_SHARE_ALONG: f32 = 0.7;

/// Metres off the floor's plane that are more than rounding.
const MIN_RISE: f32 = 2e-4;

impl Body<'_> {
    /// Moves along the floor at `mean`, ends the tick at `velocity`, and gives the wall that was in
    /// the way, if any.
    pub(crate) fn walk(&mut self, mean: Vec3, velocity: Vec3, delta: f32) -> Option<Hit> {
        let (tuning, up) = (self.tuning, self.tuning.up);
        let (from, floor) = (self.motor.feet(), self.motor.floor());
        let slid = self.slide(mean, delta);
        let from = from + slid.carried;
        let goal = from + mean * delta;
        let stepped =
            tuning.step_enabled && slid.wall.is_some() && self.step_up(slid.wall, from, goal);
        let wall = slid.wall.filter(|_| !stepped);
        let (floor_to_mend, motion) = (floor.filter(|_| !stepped), mean * delta);
        let (along, pressed) = self.mend_slide(wall, floor_to_mend, from, motion);
        let wall = pressed.as_ref().map_or(wall, |pressed| pressed.obstacle);
        let on_floor = self.motor.is_on_floor() || (tuning.step_enabled && self.step_down());
        let slope = floor.zip(self.motor.floor()).filter(|(before, after)| {
            before.distance(*after) < SAME_SLOPE && tuning.is_walkable(*after)
        });
        let slope = slope.map_or(up.vector(), |(_, after)| after);
        let unexplained_rise = |body: &Self| (body.motor.feet() - from).dot(slope) / up.of(slope);
        // The engine takes an edge for a slope, and slows down over it.
        let shortfall = (goal - self.motor.feet()).dot(mean);
        if on_floor
            && slid.wall.is_none()
            && pressed.is_none()
            && tuning.step_enabled
            && shortfall > MAX_SHORTFALL * mean.length_squared() * delta
            && unexplained_rise(self).abs() > MIN_RISE
        {
            self.step_up(None, from, goal);
        }
        let left_over = match (along, pressed) {
            (Some(outward), _) => velocity.reject_from_normalized(outward),
            (_, Some(Pressed { way, obstacle: Some(_) })) => way * velocity.dot(way),
            _ if on_floor && wall.is_none() => velocity,
            _ => slid.continued(velocity - mean),
        };
        self.motor.set_velocity(if on_floor { up.flat(left_over) } else { left_over });

        if on_floor {
            self.memory.eye.lag -= unexplained_rise(self);
        }
        wall
    }

    /// Walks `motion` from `start` again where the engine's slide is not to be trusted: under a
    /// ceiling, along a wall, and when it has stopped with nothing really in the way. Gives the way
    /// out of a wall that it has gone on along, or else how it was pressed.
    fn mend_slide(
        &mut self,
        wall: Option<Hit>,
        floor: Option<Vec3>,
        start: Vec3,
        motion: Vec3,
    ) -> (Option<Vec3>, Option<Pressed>) {
        let may_press = motion != Vec3::ZERO && !self.memory.crushed;
        let floor = floor.filter(|floor| may_press && self.tuning.is_walkable(*floor));
        let pressed = floor
            .filter(|floor| {
                self.motor.is_on_ceiling() || wall.is_some() && self.is_ramp(*floor, start)
            })
            .and_then(|floor| self.press_on(start, motion, floor, wall));
        let wall_to_follow =
            wall.filter(|_| pressed.as_ref().is_none_or(|it| it.way == Vec3::ZERO));
        match wall_to_follow.and_then(|wall| self.go_on_along(wall, start, motion)) {
            Some(outward) => (Some(outward), None),
            None => (None, pressed.or_else(|| self.slip_if_stuck(start, motion, floor?, wall))),
        }
    }

    /// Whether a `floor` contact at `feet` is a slope's, and not a level floor's or an edge's.
    fn is_ramp(&mut self, floor: Vec3, feet: Vec3) -> bool {
        let tuning = self.tuning;
        floor.distance(tuning.up.vector()) > MIN_SLOPE
            && self
                .probe()
                .ground(feet, tuning.radius, tuning.radius)
                .is_some_and(|ground| ground.normal.distance(floor) < MIN_SLOPE)
    }

    fn slip_if_stuck(
        &mut self,
        start: Vec3,
        motion: Vec3,
        floor: Vec3,
        wall: Option<Hit>,
    ) -> Option<Pressed> {
        let (up, (way, length)) = (self.tuning.up, motion.normalize_and_length());
        let outward = wall.and_then(|wall| up.heading(wall.normal));
        let expected = outward.map_or(motion, |outward| motion.reject_from_normalized(outward));
        let moved = self.motor.feet() - start;
        let has_stuck = expected.length() > MIN_SHARE_ALONG * length
            && moved.dot(up.over(expected, floor)) < MIN_SHARE_ALONG * expected.length();
        (has_stuck && self.slip_through(start, up.over(way, floor) * length)).then(|| {
            self.keep_to(floor);
            Pressed { way, obstacle: None }
        })
    }

    /// Finishes the part of `motion` that lies along `wall`, if a step or a seam beside the wall has
    /// stopped that. Gives the level way out of the wall.
    fn go_on_along(&mut self, wall: Hit, start: Vec3, motion: Vec3) -> Option<Vec3> {
        let outward = self.tuning.up.heading(wall.normal).filter(|out| out.dot(motion) < 0.0)?;
        let (along, feet) = (motion.reject_from_normalized(outward), self.motor.feet());
        let (way, length) = along.normalize_and_length();
        let made = (feet - start).dot(way).max(0.0);
        if !self.tuning.step_enabled || length < MIN_RISE || made >= MIN_SHARE_ALONG * length {
            return None;
        }
        let (hull, tuning) = (self.hull(), self.tuning);
        let probe = &mut self.probe();
        let free = probe.unstick(hull, feet, tuning.min_tread())?;
        let look = look_along(probe, way * (length - made));
        let obstacle = match probe.cast(hull.grown(-SLACK), free, look) {
            Some(stop) => Some(probe.struck(hull.grown(-SLACK), stop)?),
            None => None,
        };
        self.step_up(obstacle, start, feet + way * (length - made)).then_some(outward)
    }

    /// Finishes a move from `start` to `goal`, over the step that stopped it.
    pub(crate) fn step_up(&mut self, mut wall: Option<Hit>, start: Vec3, goal: Vec3) -> bool {
        let (tuning, up) = (self.tuning, self.tuning.up);
        let hull = self.hull();
        let feet = self.motor.feet();
        let probe = &mut self.probe();
        if wall.is_some_and(|wall| up.flat(goal - feet).dot(wall.normal) > SLACK) {
            return false;
        }
        let mut level = feet;
        let mut place = None;
        for _ in 0..MAX_STEPS {
            let tread = match wall {
                Some(wall) if tuning.is_walkable(wall.normal) => Some(wall.point),
                Some(wall) => tread_behind(probe, wall, level),
                None => Some(feet),
            };
            let Some(tread) = tread else { break };
            let Some(from) = place.or_else(|| probe.unstick(hull, feet, tuning.min_tread())) else {
                break;
            };
            // Rising no higher than the step needs is what gets the body through a low doorway.
            let lift = up.by((up.of(tread - from) + tuning.skin()).max(0.0));
            let raised = probe
                .cast(hull.grown(-SLACK), from, lift)
                .map_or(from + lift, |stop| stop.clear - up.by(2.0 * SLACK));
            let motion = up.flat(goal - raised);
            let Some(stop) = probe.cast(hull.grown(-SLACK), raised, motion) else {
                place = Some(raised + motion);
                break;
            };
            place = Some(stop.clear.move_towards(raised, 2.0 * SLACK));
            let Some(next) = probe.contact(hull, stop.touching) else { break };
            (wall, level) = (Some(next), tread);
        }
        // The engine may have crept into the step, so progress counts from the last tick's place.
        let Some(over) = place.filter(|over| up.flat(*over - start).dot(goal - start) > 0.0) else {
            return false;
        };
        let depth = up.of(over - feet) + tuning.step_height;
        self.come_down(over, depth)
    }

    /// Follows the floor down a step, or stays on the edge of one.
    pub(crate) fn step_down(&mut self) -> bool {
        let (feet, tuning) = (self.motor.feet(), self.tuning);
        self.come_down(feet, tuning.step_height + tuning.skin()) || self.stand_if_wedged()
    }

    /// Puts the body on a floor or a step's edge within `depth` below `from`, if there is one.
    fn come_down(&mut self, from: Vec3, depth: f32) -> bool {
        let tuning = self.tuning;
        let hull = self.hull();
        let probe = &mut self.probe();
        let Some(from) = probe.unstick(hull, from, tuning.min_tread()) else { return false };
        let Some((rest, support)) = probe.lower(hull.grown(-SLACK), from, depth) else {
            return false;
        };
        if !tuning.is_walkable(support.normal)
            && tread_behind(probe, support, support.point).is_none()
        {
            return false;
        }
        // Straight up by what the thin sweep left out: any sideways part would creep off the edge.
        self.motor.place(rest + tuning.up.by(SLACK / tuning.up.of(support.normal).max(0.1)));
        self.motor.settle(ANY_FLOOR);
        true
    }
}

/// The top of the step that `riser` is on: deep enough for a foot, no more than a step above
/// `level`, and no more than a step above the floor in front of it.
fn tread_behind(probe: &mut Probe, riser: Hit, level: Vec3) -> Option<Vec3> {
    let (tuning, up) = (probe.tuning, probe.up);
    let inward = up.heading(-riser.normal)?;
    let limit = tuning.step_height + SLACK;
    let riser_at = |depth: f32, height: Vec3| up.level_with(riser.point + inward * depth, height);
    let below_contact = up.of(level - riser.point).max(0.0) + tuning.skin();
    // The second try gets past a deep bevel.
    let (tread, depth) = [1.0, 2.0].into_iter().find_map(|treads| {
        let depth = treads * tuning.min_tread();
        Some((
            probe.floor(
                riser_at(depth, level),
                limit + tuning.slope_rise(tuning.min_tread()),
                // The top may tilt away.
                below_contact + tuning.slope_rise(depth),
            )?,
            depth,
        ))
    })?;
    // Extended back to the riser along its own slope.
    let fall = tread.normal.dot(inward) * depth / up.of(tread.normal);
    let edge = riser_at(0.0, tread.point) + up.by(fall);
    let within_a_step =
        up.of(edge - level) <= limit && up.of(riser.point - edge) <= tuning.skin() * 2.0;
    // Just in front for stairs; further out for open treads, and under the body for a sloping riser.
    let mut in_front = [tuning.min_tread(), tuning.radius].into_iter();
    (within_a_step && in_front.any(|out| probe.floor(riser_at(-out, edge), 0.0, limit).is_some()))
        .then_some(edge)
}
