//! Free climbing, over the whole of a wall or a cliff.

mod feeling;

use feeling::Touch;
use glam::{Affine3A, Vec2, Vec3};

use crate::body::burst::Burst;
use crate::body::carrier::{Carrier, CarrierRecord};
use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::posture::{Posture, PostureRecord};
use crate::body::reaching::DRAW_SPEED;
use crate::body::{Body, Interrupts, MIN_WISH, Support, Traits, precedence};
use crate::model::record::{self, Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{
    BodyId, Button, CameraSlot, Event, Phase, Plan, Reason, Report, StateName, Technique, WayKind,
};

settings! {
    group "Free Climbing" {
        /// Whether a jump at a wall in [member surface_climb_group] climbs it.
        surface_climb_enabled: bool = false;
        /// Whether it climbs every wall that a mantle may, in that group or not.
        surface_climb_anywhere: bool = false;
        /// The speed along [member climb_direction], in metres per second.
        surface_climb_speed: f32 = 1.5, limits(0.05, 8.0), slider(0.1, 6.0, 0.1, suffix = "m/s");
        /// The most that a wall may lean over the body. In radians.
        surface_climb_max_overhang: f32 = 30f32.to_radians(),
            limits(0.0, 1.0, "radians"), slider(0.0, 55.0, 1.0, radians_as_degrees);
        /// How far a jump with a direction leaps along the wall, in metres. At 0, every jump is away from it.
        surface_leap_distance: f32 = 1.5, limits(0.0, 4.0), slider(0.0, 4.0, 0.1, suffix = "m");
    } markup {
        /// A collider is climbed when it or any of its ancestors is in this group.
        surface_climb_group: Group = "climbable";
    }
    group "Grip Stamina" {
        /// Whether hanging and free climbing tire the body until it lets go.
        grip_stamina_enabled: bool = false;
        /// Seconds that the body holds on for.
        grip_stamina_time: f32 = 12.0, limits(0.05, 10_000.0), slider(1.0, 60.0, 0.1, or_greater, suffix = "s");
        /// Seconds on a floor or in water in which the whole stamina comes back.
        grip_recovery_time: f32 = 3.0, limits(0.05, 10_000.0), slider(0.1, 30.0, 0.1, or_greater, suffix = "s");
        /// The share of the whole stamina that a leap, or a jump away from a surface, takes.
        grip_leap_cost: f32 = 0.15, limits(0.0, 1.0), slider(0.0, 1.0, 0.01);
    }
}

/// Seconds that a leap along the wall takes.
const LEAP_TIME: f32 = 0.5;

/// Seconds after leaving a wall in which none is taken.
const RETAKE_DELAY: f32 = 0.35;

/// A stick that is tilted less than this is at rest.
const MIN_INPUT: f32 = 0.2;

/// Radians a second at which the body turns to a wall that turns.
const TURN_RATE: f32 = 5.0;

/// The longest move between two looks at the wall, in radii, so that it follows corners.
const MAX_STEP_RADII: f32 = 0.25;

/// A view within this cosine (53 degrees) of straight at a wall takes it.
const FACING: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Surface {
    base: BodyId,
    carrier: Carrier,
    /// Level, from the wall to the body. The posture's `outward` follows it.
    outward: Vec3,
    /// The stick's direction in a leap, and its seconds so far.
    leap: Option<(Vec2, f32)>,
    /// Whether the input that is being held has been refused already.
    refused: bool,
    posture: Posture,
}

/// Seconds until a wall may be taken again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Kept(f32);

impl Move for Surface {
    const KEY: &'static str = "surface";
    const STARTS: &'static [Start<Self>] =
        &[Start { kind: Interrupts::HANG, precedence: precedence::SURFACE, attempt: take }];
    type Kept = Kept;

    fn state(&self) -> StateName {
        StateName(Self::KEY)
    }

    fn traits(&self) -> Traits {
        Traits {
            precedence: precedence::SURFACE,
            tires: true,
            climbs: true,
            way: WayKind::Surface,
            ..Traits::new(Support::Hold, Technique::Wall, CameraSlot::Surface)
        }
    }

    fn tick(&mut self, body: &mut Body, kept: &mut Kept, delta: f32) -> Next {
        *kept = Kept(RETAKE_DELAY);
        self.hold_on(body, delta).unwrap_or_else(|reason| self.leave(body, reason, Vec3::ZERO))
    }

    fn report(&self, report: &mut Report, _: &Situation) {
        self.posture.report(report);
    }

    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        self.on_cancel(velocity)
    }

    fn on_cancel(&self, _: Vec3) -> Option<Vec3> {
        Some(self.carrier.velocity)
    }

    fn on_shift(&mut self, body: &mut Body, shift: Vec3, delta: f32) -> bool {
        body.probe().catch_up(self.base);
        self.posture.carry(Affine3A::from_translation(shift), 0.0);
        let pose = body.probe().pose(self.base);
        pose.is_some_and(|pose| self.carrier.share_shift(body, pose, shift, delta))
    }

    fn start_event(&self) -> Option<Event> {
        Some(Event::SurfaceTaken)
    }

    fn end_event(&self, reason: Reason) -> Option<Event> {
        Some(Event::SurfaceReleased(reason))
    }

    fn way_out(&self, body: &mut Body) -> Option<Result<Plan, Reason>> {
        Some(self.top_out(body))
    }

    fn before_tick(kept: &mut Kept, delta: f32) {
        kept.0 = (kept.0 - delta).max(0.0);
    }
}

impl Surface {
    fn leave(&self, body: &mut Body, reason: Reason, velocity: Vec3) -> Next {
        self.carrier.let_go(body, velocity);
        Next::End(reason)
    }

    fn hold_on(&mut self, body: &mut Body, delta: f32) -> Result<Next, Reason> {
        let (tuning, up) = (body.tuning, body.tuning.up);
        if !tuning.surface_climb_enabled {
            return Err(Reason::Disabled);
        }
        let pose = body.probe().pose(self.base).ok_or(Reason::BaseLost)?;
        let motion = self.carrier.follow(body, pose, delta);
        self.posture.carry(motion, delta);
        self.outward =
            up.heading(motion.transform_vector3(self.outward)).ok_or(Reason::TooSteep)?;
        if body.take_press(Button::Crouch, 0.0) {
            return Err(Reason::Released);
        } else if Carrier::is_pinned(body) {
            return Err(Reason::PathBlocked);
        }
        let stick = Some(body.intent.climb_direction.clamp_length_max(1.0))
            .filter(|it| it.length() >= MIN_INPUT);
        if self.leap.is_none() {
            body.check_grip()?;
            if body.take_jump_press() {
                body.tire(tuning.grip_leap_cost);
                let leaps =
                    tuning.surface_leap_distance > 0.0 && body.heading().dot(self.outward) < FACING;
                let Some(way) = stick.map(Vec2::normalize).filter(|way| leaps && way.y > -FACING)
                else {
                    body.announce(Event::Jumped);
                    let velocity =
                        self.outward * tuning.hang_push_speed + up.by(tuning.take_off_speed());
                    return Ok(self.leave(body, Reason::Released, velocity));
                };
                self.leap = Some((way, 0.0));
                let along = up.right_of(-self.outward) * way.x + up.by(way.y);
                body.events.push(Event::LeapStarted(
                    body.hands() - self.outward * tuning.hang_gap()
                        + along * tuning.surface_leap_distance,
                ));
            }
        }
        let wanted = self.wanted(body, stick, delta);
        self.climb(body, wanted, delta)
    }

    /// Metres to the right and up in this tick.
    fn wanted(&mut self, body: &Body, stick: Option<Vec2>, delta: f32) -> Vec2 {
        let Some((way, elapsed)) = self.leap else {
            return stick.unwrap_or_default() * body.tuning.surface_climb_speed * delta;
        };
        self.leap = Some((way, elapsed + delta)).filter(|(_, elapsed)| *elapsed < LEAP_TIME);
        let burst = Burst { distance: body.tuning.surface_leap_distance, duration: LEAP_TIME };
        way * burst.mean_speed(elapsed, delta) * delta
    }

    fn climb(&mut self, body: &mut Body, wanted: Vec2, delta: f32) -> Result<Next, Reason> {
        let (tuning, from) = (body.tuning, body.motor.feet());
        let mut touch = feeling::feel(body, self.outward)?;
        let steps = (wanted.length() / (MAX_STEP_RADII * tuning.radius)).ceil().max(1.0);
        let outcome = (0..steps as usize).try_for_each(|_| {
            touch = self.step(body, touch, wanted / steps, delta / steps)?;
            Ok(())
        });
        let made = body.motor.feet() - from;
        body.motor.set_velocity(self.carrier.velocity + made / delta);
        self.outward = touch.outward;
        if touch.hit.body != self.base {
            let pose = body.probe().pose(touch.hit.body).ok_or(Reason::BaseLost)?;
            (self.base, self.carrier) = (touch.hit.body, self.carrier.moved_to(pose));
        }
        self.show(body, wanted, made, delta);

        let way_out = (wanted.y > 0.0 && touch.is_below_edge).then(|| self.top_out(body));
        let refusal = match way_out {
            Some(Ok(plan)) => return Ok(Next::Climb(Box::new(plan))),
            // At the top, what keeps the body from going over it says the most.
            Some(Err(reason)) if outcome == Err(Reason::NoHold) => Some(reason),
            _ => outcome.err(),
        };
        body.events.extend(refusal.filter(|_| !self.refused).map(Event::TraversalRefused));
        self.refused = refusal.is_some();
        let is_stopped = wanted.y < 0.0 && tuning.up.of(made) > wanted.y / 2.0;
        let feet = body.motor.feet();
        // The top of a bump is no floor, so there has to be one under the body's middle.
        if (is_stopped || tuning.is_firm(touch.hit.normal))
            && body.probe().floor(feet, tuning.radius, tuning.radius / 2.0).is_some()
        {
            body.motor.settle(tuning.floor_max_angle);
        }
        if body.is_on_floor() { Err(Reason::Finished) } else { Ok(Next::Continue) }
    }

    /// Moves along the wall from `touch`, unless there is nothing to hold there.
    fn step(
        &self,
        body: &mut Body,
        touch: Touch,
        wanted: Vec2,
        delta: f32,
    ) -> Result<Touch, Reason> {
        let (up, from) = (body.tuning.up, body.motor.feet());
        let touch = feeling::corner(body, touch, wanted.x).unwrap_or(touch);
        let right = up.right_of(-touch.outward);
        let upward = touch.hit.normal.cross(right).normalize_or(up.vector());
        let pull = (touch.gap - body.tuning.skin()).clamp(-DRAW_SPEED * delta, DRAW_SPEED * delta);
        // Along the normal, or under a bump the pull would slide the body back down.
        let inward = -touch.outward.project_onto_normalized(touch.hit.normal);
        let motion = right * wanted.x + upward * wanted.y + inward * pull;
        if wanted == Vec2::ZERO && pull.abs() < body.tuning.skin() / 2.0 {
            return Ok(touch);
        }
        body.sweep_by(motion);
        feeling::feel(body, touch.outward).inspect_err(|_| body.place(from))
    }

    fn top_out(&self, body: &mut Body) -> Result<Plan, Reason> {
        let tuning = body.tuning;
        let plan = body.way_off_top(self.outward, false)?;
        Ok(plan.starting_on(self.posture.held(), tuning.min_tread()))
    }

    fn show(&mut self, body: &mut Body, wanted: Vec2, made: Vec3, delta: f32) {
        let (tuning, up, posture) = (body.tuning, body.tuning.up, &mut self.posture);
        // The turn eases off, so that a bump does not shake the view.
        let turn = up.angle(posture.outward, self.outward) * (1.0 - (-TURN_RATE * delta).exp());
        posture.outward = posture.outward.rotate_axis(up.vector(), turn).normalize_or(self.outward);
        if tuning.hang_turns_body && turn.abs() > f32::EPSILON {
            body.motor.turn(turn);
        }
        let is_moving = wanted != Vec2::ZERO && made.length() > wanted.length() / 4.0;
        let motion = if is_moving { made } else { Vec3::ZERO };
        posture.climb_freely(body, Technique::Wall, self.outward, motion, delta);
        if let Some((_, elapsed)) = self.leap {
            (posture.phase, posture.progress) = (Phase::Leap, elapsed / LEAP_TIME);
        }
    }
}

fn take(body: &mut Body, kept: &mut Kept) -> Option<Surface> {
    let is_wanted =
        body.tuning.surface_climb_enabled && kept.0 <= 0.0 && body.wish_ahead() > -MIN_WISH;
    if !is_wanted || !body.asks_for_rail() {
        return None;
    }
    let heading = body.heading();
    let felt =
        feeling::feel(body, -heading).and_then(|touch| body.check_fresh_grip().and(Ok(touch)));
    let touch = match felt {
        Ok(touch) => touch,
        // An unmarked wall, or none, is no refusal.
        Err(Reason::NoHold | Reason::Disabled) => return None,
        Err(reason) => {
            body.refuse_once(reason);
            return None;
        }
    };
    let face = touch.face.filter(|face| !body.tuning.is_walkable(*face))?;
    if -body.tuning.up.heading(face)?.dot(heading) <= FACING {
        return None;
    }
    let pose = body.probe().pose(touch.hit.body)?;
    let posture = Posture::new(body, Phase::Hold, touch.outward);
    let carrier = Carrier::take(body, pose);
    Some(Surface {
        base: touch.hit.body,
        carrier,
        outward: touch.outward,
        leap: None,
        refused: false,
        posture,
    })
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(string, optional, tag = "1")]
    base: Option<String>,
    #[prost(message, optional, tag = "2")]
    carrier: Option<CarrierRecord>,
    #[prost(float, repeated, tag = "3")]
    outward: Vec<f32>,
    /// The direction, and then the seconds.
    #[prost(float, repeated, tag = "4")]
    leap: Vec<f32>,
    #[prost(bool, tag = "5")]
    refused: bool,
    #[prost(message, optional, tag = "6")]
    posture: Option<PostureRecord>,
}

impl Saved for Surface {
    type Record = Record;

    fn save(&self, names: &mut Namer) -> Record {
        Record {
            base: names.body(self.base, self.posture.held()[0].translation.into()),
            carrier: Some(self.carrier.save(names)),
            outward: record::of_vector(self.outward),
            leap: record::of_optional(self.leap.map(|(way, elapsed)| way.extend(elapsed))),
            refused: self.refused,
            posture: Some(self.posture.save(names)),
        }
    }

    fn load(saved: Record, names: &mut Finder) -> Option<Self> {
        let posture: Posture = Saved::load(saved.posture?, names)?;
        let leap = match record::optional(&saved.leap, record::offset)? {
            Some(leap) => Some((leap.truncate(), record::within(leap.z, 0.0..=LEAP_TIME)?)),
            None => None,
        };
        Some(Self {
            base: names.body(saved.base, posture.held()[0].translation.into()),
            carrier: Saved::load(saved.carrier?, names)?,
            outward: record::unit(&saved.outward)?,
            leap: Some(leap).filter(|leap| leap.is_none_or(|(way, _)| way.is_normalized()))?,
            refused: saved.refused,
            posture,
        })
    }
}

impl Saved for Kept {
    type Record = f32;

    fn save(&self, _: &mut Namer) -> f32 {
        self.0
    }

    fn load(saved: f32, _: &mut Finder) -> Option<Self> {
        record::seconds(saved).map(Self)
    }
}
