//! Makes the intent that takes a body along a course. The chart's trials and agents share it, so
//! what has been proven is what is played.

use glam::{Vec2, Vec3};

use traversal_core::{Button, Facing, Intent, Support, Technique, Tuning, WayKind};

use super::flight::{Boosts, Flight};
use super::stint::pump;
use super::{Course, MAX_TIME, Method, Moment, Sense, Stinting, nearest_on};

/// Metres ahead on the run-up's line that the body steers at.
const LOOK_AHEAD: f32 = 0.7;

/// How far off the line a take-off may be, in metres, and how fast across it, in metres a second.
const MAX_ASIDE: f32 = 0.3;
const MAX_DRIFT: f32 = 1.2;

/// Metres from the end at which a course that never leaves the floor is over.
const ARRIVAL: f32 = 0.3;

/// Metres a second under which a climb has got no higher.
const SPEED_SLACK: f32 = 0.25;

/// Metres before the take-off at which a button of the run-up goes down.
const PRESSING: f32 = 0.8;

/// Metres a second upward under which a jump has little more to give.
const SPENT: f32 = 1.5;

/// Metres from its stint at which a body has caught the wrong hold.
const STRAYED: f32 = 3.0;

/// Radians within which a jump off a pole is aimed.
const AIMED: f32 = 0.3;

/// Seconds without moving after which it gives up, and the metres that count as moving.
const PATIENCE: f32 = 0.7;
const MOVED: f32 = 0.1;

#[derive(Clone, Debug)]
pub struct Pilot {
    pub course: Course,
    /// Seconds since the take-off.
    launched: Option<f32>,
    has_left: bool,
    has_held: bool,
    /// These two are of the course's extra button.
    has_pressed: bool,
    has_released: bool,
    /// Whether it jumps at the take-off even if the floor has ended before that.
    pub is_daring: bool,
    /// Whether the course's end is only a direction, and the first floor ends it.
    pub is_exploring: bool,
    boosts: Boosts,
    /// With the index of its stint.
    stinting: Option<(usize, Stinting)>,
    wall_jumps: usize,
    last: Intent,
    /// In seconds: in all, and on a floor or afloat.
    time: f32,
    floor_time: f32,
    /// Where it last moved to, and when.
    mark: (Vec3, f32),
}

impl Pilot {
    pub fn new(course: Course) -> Self {
        // A press needs a tick with the button up.
        let last = Intent { jump: true, ..Intent::default() };
        Self {
            course,
            launched: None,
            has_left: false,
            has_held: false,
            has_pressed: false,
            has_released: false,
            is_daring: false,
            is_exploring: false,
            boosts: Boosts::default(),
            stinting: None,
            wall_jumps: 0,
            last,
            time: 0.0,
            floor_time: 0.0,
            mark: (Vec3::INFINITY, 0.0),
        }
    }

    /// For a body that is already on the hold of this `stint`.
    pub fn resumed(course: Course, stint: usize) -> Self {
        let stinting = (stint < course.stints.len()).then_some((stint, Stinting::default()));
        let (launched, last) = (Some(0.0), Intent::default());
        Self { launched, has_left: true, has_held: true, stinting, last, ..Self::new(course) }
    }

    /// Whether it is too late to turn back.
    pub fn has_left(&self) -> bool {
        self.has_left
    }

    /// The next tick's intent, or `None` once the body has come down, wherever that is.
    pub fn steer(&mut self, sense: &Sense, delta: f32) -> Option<Intent> {
        self.time += delta;
        if sense.feet.distance(self.mark.0) > MOVED {
            self.mark = (sense.feet, self.time);
        }
        let is_there = sense.feet.distance(self.course.end) < ARRIVAL;
        let is_away = !sense.is_settled();
        self.floor_time += if is_away { 0.0 } else { delta };
        // A rough floor can be left for a moment before the real edge.
        let is_still_on_top = self.course.method == Method::Walk
            && !self.is_exploring
            && !self.has_held
            && sense.feet.distance(self.course.take_off)
                < 0.5 * sense.feet.distance(self.course.end);
        if (!is_away && (is_there || (self.has_left && !is_still_on_top)))
            || self.time - self.mark.1 > PATIENCE
            || self.time > MAX_TIME
            || self.has_strayed(sense)
            || self.floor_time > self.time_on_foot(sense.tuning)
        {
            return None;
        }
        let mut intent = match (self.follow_stints(sense), self.launched) {
            (Some(intent), _) => intent,
            (None, None) => self.approach(sense, delta),
            (None, Some(time)) => {
                (self.launched, self.has_left) = (Some(time + delta), self.has_left || is_away);
                self.go_on(sense)
            }
        };
        intent.crouch |=
            self.course.is_crouched && (!is_away || self.course.method == Method::Walk);
        self.press(sense, &mut intent);
        if self.course.refuses_climbs {
            intent.hold(Button::named(Button::NO_CLIMB));
        }
        self.last = intent;
        Some(intent)
    }

    /// Whether it holds something that is no part of its course.
    fn has_strayed(&self, sense: &Sense) -> bool {
        let Some((index, _)) = self.stinting.filter(|_| sense.is_holding() && !sense.is_swinging())
        else {
            return false;
        };
        self.course.stints[index..]
            .iter()
            .take(2)
            .all(|it| nearest_on(it.from, it.to, sense.feet).distance(sense.feet) > STRAYED)
    }

    /// The most seconds on a floor, past which it is going round in circles.
    fn time_on_foot(&self, tuning: &Tuning) -> f32 {
        let Course { start, take_off, end, .. } = self.course;
        let beyond =
            if self.course.method == Method::Walk && !self.is_exploring { end } else { take_off };
        let length = start.distance(take_off) + tuning.up.flat(beyond - take_off).length();
        let slowest = tuning.walk_speed.min(tuning.crouch_speed).min(tuning.swim_speed);
        2.0 * PATIENCE + length / (slowest * tuning.speed_scale.min(1.0)).max(MOVED)
    }

    /// What it heads for from the take-off.
    fn aim(&self) -> Vec3 {
        self.course
            .guides
            .first()
            .filter(|_| !self.has_held)
            .map_or(self.course.end, |guide| guide.point)
    }

    fn ahead(&self, sense: &Sense) -> Vec3 {
        let (up, Course { start, take_off, end, .. }) = (sense.tuning.up, &self.course);
        let ways =
            [self.aim() - *take_off, *end - *take_off, *take_off - *start].map(|way| up.flat(way));
        let way = ways.into_iter().find(|way| way.length() > MOVED);
        way.map_or(up.vector().any_orthonormal_vector(), Vec3::normalize)
    }

    fn sprints(&self) -> bool {
        matches!(self.course.method, Method::Run | Method::Boost) || self.course.press.is_some()
    }

    /// Along `way`, and up at a ledge that is over the eyes, since the view chooses among ledges.
    fn look(&self, sense: &Sense, way: Vec3) -> Vec3 {
        let eye = sense.feet + sense.tuning.up.by(sense.tuning.eye_height(sense.report.crouching));
        let to_aim = self.aim() - eye;
        if self.course.method == Method::Hook {
            return to_aim;
        }
        let slope = sense.tuning.up.of(to_aim) / sense.tuning.up.flat(to_aim).length().max(1.0);
        way + sense.tuning.up.by(slope.clamp(-0.25, 0.6))
    }

    fn approach(&mut self, sense: &Sense, delta: f32) -> Intent {
        let (ahead, to_take_off) = (self.ahead(sense), sense.toward(self.course.take_off));
        let (left, speed) = (to_take_off.dot(ahead), sense.velocity.dot(ahead));
        let (aside, drift) =
            (to_take_off - ahead * left, sense.tuning.up.flat(sense.velocity) - ahead * speed);
        let is_lined_up = aside.length() < MAX_ASIDE && drift.length() < MAX_DRIFT && speed > -0.5;
        let is_due = left < 0.1 + speed * delta || !(sense.is_settled() || self.is_daring);
        let mut intent = Intent {
            look_direction: self.look(sense, ahead),
            sprint: self.sprints(),
            ..Intent::default()
        };
        let way = aside - drift * 0.1
            + ahead
                * if is_lined_up {
                    LOOK_AHEAD
                } else {
                    (left - 0.2).clamp(-LOOK_AHEAD, LOOK_AHEAD)
                };
        intent.move_direction = (way / 0.4).clamp_length_max(1.0);
        if is_due && (is_lined_up || !sense.is_settled()) && !self.last.jump {
            self.launched = Some(0.0);
            intent.grapple = self.course.method == Method::Hook;
            intent.jump = !intent.grapple && self.course.method != Method::Walk;
        }
        intent
    }

    fn go_on(&mut self, sense: &Sense) -> Intent {
        let (up, method) = (sense.tuning.up, self.course.method);
        let (traits, is_hooked) = (sense.report.traits, sense.report.grapple_anchor.is_some());
        self.has_held |= traits.way >= WayKind::Hang && traits.way != WayKind::Dash;
        let way = up.heading(sense.toward(self.aim())).unwrap_or(self.ahead(sense));
        let mut intent = Intent {
            move_direction: way,
            look_direction: self.look(sense, way),
            sprint: self.sprints(),
            jump: method != Method::Walk,
            grapple: self.last.grapple && (is_hooked || !self.has_held),
            ..Intent::default()
        };
        match (traits.support, traits.facing) {
            _ if sense.is_flying() && method == Method::Bounce => self.bounce(sense, &mut intent),
            _ if sense.is_flying() => self.fly(sense, &mut intent),
            _ if sense.report.line.is_some() => self.swing(sense, &mut intent),
            _ if is_hooked => intent.jump = false,
            _ if sense.report.custom.is_some() => {
                let is_below = up.of(self.course.end - self.course.take_off) < -sense.tuning.radius;
                intent.climb_direction = Vec2::Y * if is_below { -1.0 } else { 1.0 };
            }
            _ if traits.climbs => self.climb(sense, &mut intent),
            _ if sense.is_holding() => pump(sense, way, &self.last, &mut intent),
            // A line that it slides down.
            (Support::Hold, _) => {
                let braking = sense.velocity.length() * 0.25;
                intent.crouch = sense.toward(self.course.end).length() < braking;
            }
            // A wall that it runs along.
            (Support::Air, Facing::Travel) if sense.report.wall_normal != Vec3::ZERO => {
                let along = way.reject_from(sense.report.wall_normal).normalize_or(way);
                (intent.move_direction, intent.look_direction) = (along, along);
                // It leaves the wall when the end is near enough to fall to.
                let to_end = sense.toward(self.course.end);
                intent.crouch = to_end.dot(along) < 0.25 * sense.velocity.length()
                    && up.of(self.course.end - sense.feet) < 0.0;
            }
            _ => (),
        }
        intent
    }

    fn fly(&mut self, sense: &Sense, intent: &mut Intent) {
        let lands = self.aim() == self.course.end;
        // A guide is where the hands go.
        let goal = self.aim() - sense.tuning.up.by(f32::from(!lands) * sense.tuning.hang_depth());
        let flight = Flight::to(goal, sense);
        // Until it is clear of the edge, it has to go on.
        let is_over_edge = sense.toward(self.course.take_off).length() < sense.tuning.radius
            && sense.toward(self.course.end).length() > ARRIVAL;
        if let Some(steering) = flight.steering().filter(|_| lands && !is_over_edge) {
            intent.move_direction = steering;
        }
        if self.course.method == Method::Boost {
            flight.boost(&mut self.boosts, self.last.jump, intent);
        }
    }

    /// On the hook's line. It reels itself up to an anchor at the end, and swings under any other.
    fn swing(&self, sense: &Sense, intent: &mut Intent) {
        let (up, end, anchor) =
            (sense.tuning.up, self.course.end, sense.report.grapple_anchor.unwrap_or_default());
        let is_overhead = up.of(anchor - end) > sense.tuning.standing_height;
        let lowest = up.of(anchor) - anchor.distance(sense.feet);
        intent.jump = !is_overhead || lowest < up.of(end) - sense.tuning.standing_height;
        let is_past =
            sense.toward(anchor).dot(sense.toward(end)) < 0.0 && up.of(sense.velocity) > 0.0;
        intent.grapple =
            !(is_overhead && is_past && (sense.is_settled() || !Flight::to(end, sense).is_short()));
    }

    /// `None` while no stint is under way.
    fn follow_stints(&mut self, sense: &Sense) -> Option<Intent> {
        if self.stinting.is_none() && sense.is_steady() && !self.course.stints.is_empty() {
            self.stinting = Some((0, Stinting::default()));
            (self.has_held, self.has_left) = (true, true);
        }
        let (index, stinting) = self.stinting.as_mut()?;
        let stints = &self.course.stints;
        while *index + 1 < stints.len() && stinting.is_over(&stints[*index], sense) {
            (*index, *stinting) = (*index + 1, Stinting::default());
        }
        Some(stinting.steer(&stints[*index], sense, &self.last))
    }

    /// Adds the course's extra button, while that is due.
    fn press(&mut self, sense: &Sense, intent: &mut Intent) {
        let Some(press) = &self.course.press else { return };
        let (button, has_launched) = (Button::named(&press.button), self.launched.is_some());
        let is_due = match press.from {
            Moment::RunUp if has_launched => self.course.method == Method::Walk,
            Moment::RunUp => sense.toward(self.course.take_off).length() < PRESSING,
            Moment::TakeOff => has_launched,
            Moment::Falling => {
                self.last.holds(button) && self.has_pressed
                    || self.has_left && sense.tuning.up.of(sense.velocity) < 0.0
            }
        };
        let is_aloft = sense.report.custom.is_some() && sense.report.traits.support == Support::Air;
        self.has_released |= is_aloft
            && self.aim() == self.course.end
            && !Flight::to(self.course.end, sense).is_short();
        if is_due && !self.has_released {
            // A button that the take-off has used is let go for a tick.
            let needs_press = !self.has_pressed && self.last.holds(button);
            intent.jump &= !(needs_press && button == Button::Jump);
            if !needs_press {
                intent.hold(button);
                self.has_pressed = true;
            }
        } else if self.has_released && button == Button::Jump {
            intent.jump = false;
        }
    }

    /// Crosses a chimney and jumps off each wall, until it can catch the top of the first.
    fn bounce(&mut self, sense: &Sense, intent: &mut Intent) {
        let (tuning, side) = (sense.tuning, self.wall_jumps % 2);
        let [first, second] = self.course.guides[..] else { return };
        let (wall, other) = if side == 0 { (first, second) } else { (second, first) };
        let way = tuning.up.flat(wall.point - other.point).normalize_or_zero();
        let (to_wall, flat) = (sense.toward(wall.point), tuning.up.flat(sense.velocity));
        let (gap, aside) = (to_wall.dot(way), (to_wall * 2.0 - flat).reject_from_normalized(way));
        (intent.move_direction, intent.look_direction) = ((way + aside).normalize_or_zero(), way);
        let rise = tuning.up.of(self.course.end - sense.feet);
        if side == 0 && rise < tuning.climb_max_height {
            intent.move_direction = sense.toward(self.course.end).normalize_or_zero();
            intent.look_direction = self.look(sense, intent.move_direction);
        } else if gap < tuning.radius + MOVED && tuning.up.of(sense.velocity) < SPENT {
            intent.jump = !self.last.jump;
            self.wall_jumps += usize::from(intent.jump);
        }
    }

    /// On something that takes `climb_direction`.
    fn climb(&self, sense: &Sense, intent: &mut Intent) {
        let (up, outward) = (sense.tuning.up, sense.report.wall_normal);
        let hands = sense.feet + up.by(sense.tuning.hang_depth());
        let nearest = self
            .course
            .guides
            .iter()
            .min_by(|a, b| a.point.distance(hands).total_cmp(&b.point.distance(hands)));
        let guided = nearest.map(|guide| guide.stick).filter(|stick| *stick != Vec2::ZERO);
        let to_end = self.course.end - sense.feet;
        let is_hanging = sense.report.traits.technique == Technique::Hang;
        let is_rising = up.of(self.course.end - self.course.take_off) >= 0.0;
        intent.move_direction = Vec3::ZERO;
        intent.climb_direction =
            guided.unwrap_or(if is_rising || is_hanging { Vec2::Y } else { Vec2::NEG_Y });
        let is_at_last = nearest.is_none_or(|guide| {
            guide.stick == Vec2::ZERO
                && guide.point.distance(hands) < sense.tuning.hang_gap() + MAX_ASIDE
        });
        intent.crouch = is_hanging && is_at_last && up.of(to_end) < 0.0;
        intent.jump &= !intent.crouch && self.last.jump;
        if is_hanging && outward != Vec3::ZERO {
            intent.look_direction = -outward;
        }
        // Near its floor, it goes round a pole to that side, and jumps once it can get no higher.
        let is_abreast = is_rising && up.of(to_end) < sense.tuning.hang_depth();
        if sense.report.traits.technique == Technique::Pole && is_abreast {
            let turn = up.angle(outward, up.flat(to_end));
            let is_high = up.of(to_end) < 0.0 || up.of(sense.velocity) < SPEED_SLACK;
            intent.climb_direction.x = (turn / AIMED).clamp(-1.0, 1.0);
            intent.jump = is_high && turn.abs() < AIMED && !self.last.jump;
        }
    }
}
