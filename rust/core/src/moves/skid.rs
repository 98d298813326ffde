//! Skidding down ground that is too steep to stand on.

use glam::Vec3;

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::{Body, Interrupts, Support, Traits, precedence};
use crate::math::capsule::Hull;
use crate::model::record::{self, Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{CameraSlot, Event, Facing, Hit, Phase, Reason, Report, StateName, Technique};

settings! {
    group "Steep Ground" {
        /// Whether the body skids down ground that is steeper than [member CharacterBody3D.floor_max_angle]. Off, it falls down it.
        skid_enabled: bool = false;
        /// The speed that a skid settles at, in metres per second.
        skid_speed: f32 = 8.0, limits(0.1, 200.0), slider(1.0, 30.0, 0.1, or_greater, suffix = "m/s");
        /// The speed of steering across the slope, in metres per second.
        skid_steer_speed: f32 = 3.5, limits(0.0, 100.0), slider(0.0, 10.0, 0.1, or_greater, suffix = "m/s");
        /// The steepest ground that is skidded down. In radians.
        skid_max_angle: f32 = 70f32.to_radians(), limits(0.0, 80f32.to_radians()), slider(30.0, 80.0, 0.5, radians_as_degrees);
    }
}

/// Seconds in which steering closes two thirds of what is left.
const STEER_TIME: f32 = 0.25;

/// Seconds in which a body at `skid_speed` comes to rest at the foot.
const RUN_OUT_TIME: f32 = 0.55;

/// The share of a jump's speed with which the body leaves the slope, square to it.
const HOP: f32 = 0.85;

/// A skid that makes less than this share of its way has been stopped.
const STOPPED: f32 = 0.25;

/// Metres a second off the slope over which the body is leaving it.
const LEAVING: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Skid {
    stage: Stage,
    /// The slope's.
    normal: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    OnSlope,
    /// In the air after a jump, where it cannot steer uphill.
    Hop,
    /// Braking on the floor at the foot.
    RunOut,
}

const STAGES: [Stage; 3] = [Stage::OnSlope, Stage::Hop, Stage::RunOut];

impl Move for Skid {
    const KEY: &'static str = "skid";
    const STARTS: &'static [Start<Self>] = &[
        Start { kind: Interrupts::WALL, precedence: precedence::SKID, attempt: start },
        Start { kind: Interrupts::AIR_JUMP, precedence: precedence::JUMP, attempt: hop },
    ];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName(if self.stage == Stage::Hop { "air" } else { Self::KEY })
    }

    fn traits(&self) -> Traits {
        let skidding = |support, allows| Traits {
            allows,
            precedence: precedence::SKID,
            facing: Facing::Travel,
            ..Traits::new(support, Technique::Skid, CameraSlot::Slide)
        };
        // A dash would take the body up the slope.
        let kinds = Interrupts::CLIMB | Interrupts::HANG | Interrupts::GRAPPLE | Interrupts::SWIM;
        match self.stage {
            Stage::Hop => Traits::FLYING,
            Stage::RunOut => skidding(Support::Floor, Interrupts::ANYWHERE | Interrupts::JUMP),
            // It is no support, so it gives back no air jumps.
            Stage::OnSlope => Traits {
                skids: true,
                way: Traits::FLYING.way,
                ..skidding(Support::Air, kinds | Interrupts::AIR_JUMP | Interrupts::LOWER)
            },
        }
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        match self.stage {
            _ if !body.tuning.skid_enabled => Next::End(Reason::Disabled),
            Stage::OnSlope => self.descend(body, delta),
            Stage::RunOut => run_out(body, delta),
            Stage::Hop => {
                let (outward, wish) = (
                    body.tuning.up.flat(self.normal).normalize_or_zero(),
                    body.intent.move_direction,
                );
                body.intent.move_direction =
                    body.wish() - outward * body.wish().dot(outward).min(0.0);
                let has_landed = body.fly(1.0, delta);
                body.intent.move_direction = wish;
                Next::finish_if(has_landed)
            }
        }
    }

    fn report(&self, report: &mut Report, situation: &Situation) {
        report.phase =
            Some(if self.stage == Stage::Hop { situation.phase_in_air() } else { Phase::Slide });
    }

    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        Some(velocity)
    }

    fn is_same_run(&self, other: &Self) -> bool {
        self.state() == other.state()
    }
}

impl Skid {
    fn descend(&mut self, body: &mut Body, delta: f32) -> Next {
        let (tuning, up, normal, scale) =
            (body.tuning, body.tuning.up, self.normal, body.gravity_scale());
        let down = (-up.vector()).reject_from_normalized(normal).normalize_or_zero();
        let pull = -up.of(down) * tuning.gravity() * scale;
        if pull <= 0.0 || body.velocity().dot(normal) > LEAVING {
            return Next::End(Reason::Finished);
        }
        // Each closes on its speed exponentially, which is the same at every tick rate.
        let closing = |way: Vec3, wanted: f32, rate: f32| {
            let (gap, time) = (body.velocity().dot(way) - wanted, rate * delta);
            [wanted + gap * -(-time).exp_m1() / time, wanted + gap * (-time).exp()]
                .map(|speed| way * speed)
        };
        let across = down.cross(normal);
        let steered =
            closing(across, body.wish().dot(across) * tuning.skid_steer_speed, STEER_TIME.recip());
        let skidded = closing(down, tuning.skid_speed, pull / tuning.skid_speed);
        let (mean, after, from) =
            (skidded[0] + steered[0], skidded[1] + steered[1], body.motor.feet());
        let slid = body.slide(mean, delta);
        let is_stopped =
            (body.motor.feet() - from).dot(mean) < STOPPED * mean.length_squared() * delta;
        if body.is_on_floor() || (is_stopped && body.stand_if_wedged()) {
            self.stage = Stage::RunOut;
            let (_, floor_velocity) = body.floor_base();
            body.motor.set_velocity(up.flat(if is_stopped { slid.velocity } else { after }));
            body.change_frame(floor_velocity);
            return Next::Continue;
        }
        let velocity = slid.continued(after - mean);
        let Some((gap, slope)) =
            slope_within(body, tuning.min_tread() + mean.length() * delta / 2.0)
        else {
            body.motor.set_velocity(velocity);
            return Next::End(Reason::Finished);
        };
        let normal = slope.normal;
        if gap > tuning.skin() {
            body.sweep_by(-normal * (gap - tuning.skin() / 2.0));
        }
        self.normal = normal;
        body.motor.set_velocity(velocity);
        // A slope that moves takes the body along, as a floor does.
        let carry = body.motor.velocity_at(slope.body, slope.point);
        let is_carried = carry != Vec3::ZERO && body.motor.is_carried_by(slope.body);
        body.change_frame(if is_carried { tuning.locks.free(carry) } else { Vec3::ZERO });
        body.motor.set_velocity(body.velocity().reject_from_normalized(normal));
        Next::Continue
    }
}

fn run_out(body: &mut Body, delta: f32) -> Next {
    let (tuning, before) = (body.tuning, body.flat_velocity());
    if before.length() <= body.wanted_velocity().length() || !body.is_on_floor() {
        return Next::End(Reason::Finished);
    }
    let after = before.move_towards(Vec3::ZERO, tuning.skid_speed / RUN_OUT_TIME * delta);
    body.walk(before.midpoint(after), after, delta);
    Next::Continue
}

/// The metres from the round foot to steep ground under it, and that ground. An edge is none.
fn slope_within(body: &mut Body, reach: f32) -> Option<(f32, Hit)> {
    let (tuning, radius) = (body.tuning, body.radius());
    let foot = body.motor.feet() + tuning.up.by(radius);
    let probe = &mut body.probe();
    let below = probe.ground(foot, 0.0, (radius + reach) / tuning.skid_max_angle.cos());
    // At the foot, the floor comes under the body before the slope has ended.
    let guess = below.map(|it| it.normal).filter(|it| tuning.is_skidded(*it));
    let guess = guess.or_else(|| {
        Some(probe.contact(Hull::sphere(radius + reach), foot).filter(|_| below.is_some())?.normal)
    })?;
    let hit =
        probe.ray(foot, -guess * (radius + reach)).filter(|it| tuning.is_skidded(it.normal))?;
    Some(((foot - hit.point).dot(hit.normal) - radius, hit))
}

fn start(body: &mut Body, (): &mut ()) -> Option<Skid> {
    if !body.tuning.skid_enabled || body.traits.support != Support::Air || body.is_on_floor() {
        return None;
    }
    let (_, Hit { normal, .. }) = slope_within(body, 2.0 * body.tuning.skin())?;
    // A jump up the slope is left to peak.
    let is_falling = body.tuning.up.of(body.velocity()) <= 0.0 && body.gravity_scale() > 0.0;
    (is_falling && body.velocity().dot(normal) <= LEAVING)
        .then_some(Skid { stage: Stage::OnSlope, normal })
}

fn hop(body: &mut Body, (): &mut ()) -> Option<Skid> {
    let tuning = body.tuning;
    if !(body.traits.skids && tuning.jump_enabled && body.has_jump_press()) {
        return None;
    }
    let (_, Hit { normal, .. }) = slope_within(body, tuning.min_tread())?;
    body.take_jump_press();
    body.motor.set_velocity(body.velocity() + normal * HOP * tuning.take_off_speed());
    body.announce(Event::Jumped);
    Some(Skid { stage: Stage::Hop, normal })
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(uint32, tag = "1")]
    stage: u32,
    #[prost(float, repeated, tag = "2")]
    normal: Vec<f32>,
}

impl Saved for Skid {
    type Record = Record;

    fn save(&self, _: &mut Namer) -> Record {
        Record {
            stage: record::number_of(self.stage, &STAGES),
            normal: record::of_vector(self.normal),
        }
    }

    fn load(saved: Record, _: &mut Finder) -> Option<Self> {
        Some(Self {
            stage: *STAGES.get(saved.stage as usize)?,
            normal: record::unit(&saved.normal)?,
        })
    }
}
