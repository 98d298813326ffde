//! A few steps up a wall that is met head on.

use glam::{Affine3A, Vec3};

use crate::body::burst::Burst;
use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::posture::{Posture, PostureRecord, facing};
use crate::body::{Body, Interrupts, MIN_WISH, Support, Traits, precedence};
use crate::model::record::{self, Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{
    CameraSlot, Event, Facing, Hit, Kind, Phase, Reason, Report, StateName, Technique, Trigger,
    WayKind,
};

settings! {
    group "Wall Kicking" {
        /// Whether a jump at [member wall_min_speed] or more, straight at a wall, runs up it and catches its ledge.
        wall_kick_enabled: bool = false;
        /// What the kick adds to the height of the jump, in metres.
        wall_kick_height: f32 = 1.25,
            limits(0.0, 100.0), slider(0.0, 4.0, 0.01, or_greater, suffix = "m");
        /// Seconds from the wall to the top of the kick.
        wall_kick_duration: f32 = 0.6,
            limits(0.05, 10.0), slider(0.1, 2.0, 0.01, or_greater, suffix = "s");
    }
}

/// A run that meets a wall within this cosine (40 degrees) of square on kicks up it.
const HEAD_ON: f32 = 0.76;

/// Seconds ahead that the wall is looked for, so that no tick ends against it with the speed lost.
const LOOK_AHEAD: f32 = 1.0 / 30.0;

/// A kick that makes less than this share of its way up has met a roof.
const MIN_SHARE: f32 = 0.5;

/// The most that the body closes in on the wall at, in m/s.
const CLOSING_SPEED: f32 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WallKick {
    elapsed: f32,
    /// Metres that it rises in all.
    height: f32,
    /// Whether the wall ends within reach. Until then, no ledge is searched for.
    sees_top: bool,
    posture: Posture,
}

impl Move for WallKick {
    const KEY: &'static str = "wall_kick";
    const STARTS: &'static [Start<Self>] =
        &[Start { kind: Interrupts::WALL, precedence: precedence::WALL_KICK, attempt: start }];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName(Self::KEY)
    }

    fn traits(&self) -> Traits {
        let mut allows = Interrupts::IN_FLIGHT;
        allows.set(Interrupts::CLIMB | Interrupts::HANG, self.sees_top);
        Traits {
            allows,
            precedence: precedence::WALL_KICK,
            strides: true,
            facing: Facing::Hold,
            way: WayKind::Wall,
            ..Traits::new(Support::Air, Technique::Wall, CameraSlot::WallKick)
        }
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        let (tuning, outward) = (body.tuning, self.posture.outward);
        if !tuning.wall_kick_enabled {
            return Next::End(Reason::Disabled);
        } else if body.wish().dot(outward) > MIN_WISH {
            return Next::End(Reason::Released);
        }
        let Some(wall) = body.wall_along(Vec3::ZERO, -outward * self.reach(body)) else {
            return Next::End(Reason::Finished);
        };
        if let Err(reason) = body.permit(Kind::WallKick, wall) {
            return Next::End(reason);
        }
        let next = self.rise(body, wall, delta);
        // With jump held, the climb and the hang look for the ledge themselves.
        let catches =
            tuning.catch_enabled && tuning.climb_trigger == Trigger::Jump && !body.intent.jump;
        let plan = (catches && self.sees_top).then(|| body.find_traversal().ok()).flatten();
        plan.map_or(next, |plan| Next::Climb(Box::new(plan)))
    }

    fn report(&self, report: &mut Report, _: &Situation) {
        self.posture.report(report);
    }

    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        Some(velocity)
    }

    fn on_cancel(&self, velocity: Vec3) -> Option<Vec3> {
        Some(velocity)
    }

    fn on_shift(&mut self, body: &mut Body, _: Vec3, _: f32) -> bool {
        body.wall_along(Vec3::ZERO, -self.posture.outward * self.reach(body)).is_some()
    }

    fn start_event(&self) -> Option<Event> {
        Some(Event::WallKickStarted(self.posture.outward))
    }

    fn end_event(&self, reason: Reason) -> Option<Event> {
        Some(Event::WallKickEnded(reason))
    }
}

impl WallKick {
    fn reach(&self, body: &Body) -> f32 {
        body.tuning.radius + body.wall_reach() + body.tuning.momentum_limit() * LOOK_AHEAD
    }

    fn rise(&mut self, body: &mut Body, wall: Hit, delta: f32) -> Next {
        let (tuning, up, outward) = (body.tuning, body.tuning.up, self.posture.outward);
        body.ride_wall(wall);
        body.touch_wall(wall);
        let burst = Burst { distance: self.height, duration: tuning.wall_kick_duration };
        let closing = ((body.gap_to(wall) - tuning.skin()) / delta).min(CLOSING_SPEED);
        let (from, rise) = (body.motor.feet(), burst.mean_speed(self.elapsed, delta));
        body.slide(up.by(rise) - outward * closing, delta);
        self.elapsed += delta;
        let feet = body.motor.feet();
        let is_blocked = up.of(feet - from) < MIN_SHARE * rise * delta - tuning.skin() / 4.0;
        let velocity = up.by(if is_blocked { 0.0 } else { burst.speed_at(self.elapsed) });
        body.motor.set_velocity(velocity);

        let (top, look) = (feet + up.by(tuning.climb_max_height), -outward * self.reach(body));
        let is_late = self.elapsed > burst.duration / 2.0;
        self.sees_top = self.sees_top || is_late || body.probe().ray(top, look).is_none();
        let beside = feet + up.by(tuning.radius);
        let on_wall = beside
            - outward * (beside - wall.point).dot(wall.normal)
                / outward.dot(wall.normal).max(HEAD_ON);
        self.posture.carry(Affine3A::IDENTITY, delta);
        self.posture.progress = (self.elapsed / burst.duration).min(1.0);
        self.posture.run(
            body,
            facing(up, outward, on_wall),
            up.right_of(-outward) * tuning.radius / 3.0,
            velocity,
        );
        if is_blocked {
            Next::End(Reason::NoHeadroom)
        } else {
            Next::finish_if(self.elapsed >= burst.duration)
        }
    }
}

fn start(body: &mut Body, (): &mut ()) -> Option<WallKick> {
    let (tuning, up, on_floor) = (body.tuning, body.tuning.up, body.is_on_floor());
    if !(tuning.wall_kick_enabled && tuning.jump_enabled)
        || body.is_launched()
        || body.memory.crouching
        || body.memory.catch_delay > 0.0
    {
        return None;
    }
    let ((way, speed), rising) =
        (body.flat_velocity().normalize_and_length(), up.of(body.velocity()));
    let has_jumped =
        if on_floor { body.has_jump_press() } else { rising > 0.0 || body.intent.jump };
    if !has_jumped
        || speed < tuning.wall_min_speed
        || rising < -tuning.take_off_speed()
        || body.wish().dot(way) < MIN_WISH
    {
        return None;
    }
    let reach = way * (tuning.radius / HEAD_ON + body.wall_reach().max(speed * LOOK_AHEAD));
    let wall = body.wall_along(Vec3::ZERO, reach).filter(|wall| -wall.normal.dot(way) > HEAD_ON)?;
    let head = up.by(tuning.standing_height / 2.0);
    body.wall_along(head, reach * 1.5)?;
    body.claim_wall(Kind::WallKick, wall)?;
    let posture = Posture::new(body, Phase::Rise, up.heading(wall.normal)?);
    // What is left of the jump counts, so that the height does not depend on where it began.
    let rising =
        if on_floor { tuning.take_off_speed() } else { rising.clamp(0.0, tuning.take_off_speed()) };
    if on_floor {
        body.take_jump_press();
        body.announce(Event::Jumped);
    }
    let height = tuning.wall_kick_height
        + tuning.jump_rise(body.gravity_scale()) * (rising / tuning.take_off_speed()).powi(2);
    Some(WallKick { elapsed: 0.0, height, sees_top: false, posture })
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(float, tag = "1")]
    elapsed: f32,
    #[prost(float, tag = "2")]
    height: f32,
    #[prost(bool, tag = "3")]
    sees_top: bool,
    #[prost(message, optional, tag = "4")]
    posture: Option<PostureRecord>,
}

impl Saved for WallKick {
    type Record = Record;

    fn save(&self, names: &mut Namer) -> Record {
        Record {
            elapsed: self.elapsed,
            height: self.height,
            sees_top: self.sees_top,
            posture: Some(self.posture.save(names)),
        }
    }

    fn load(saved: Record, names: &mut Finder) -> Option<Self> {
        Some(Self {
            elapsed: record::seconds(saved.elapsed)?,
            height: record::length(saved.height)?,
            sees_top: saved.sees_top,
            posture: Saved::load(saved.posture?, names)?,
        })
    }
}
