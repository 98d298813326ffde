//! One tick along the floor: the engine's slide, and then what mends it.

use glam::Vec3;

use super::Body;
use super::narrow_places::{Pressed, look_along};
use crate::Hit;
use crate::level::probe::SLACK;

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
            self.ease_over_step(unexplained_rise(self));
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
        if length < MIN_RISE {
            return None;
        } else if made >= MIN_SHARE_ALONG * length {
            // The engine takes the two sides of a seam for a corner, and drops all the speed.
            return (self.velocity().dot(way) <= 0.0).then_some(outward);
        } else if !self.tuning.step_enabled {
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
}
