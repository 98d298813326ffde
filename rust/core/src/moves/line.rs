//! Swinging on the hook's line.

use std::f32::consts::LN_2;

use glam::{Affine3A, Vec3};

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::{Body, Interrupts, LAUNCH_SPEED, Support, Traits, precedence};
use crate::level::bends::Bends;
use crate::model::record::{self, Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{
    BodyId, CameraSlot, Event, Phase, Reason, Report, StateName, Technique, Tether, WayKind,
};

settings! {
    group "Swinging Hook" {
        /// Whether the hook holds a line to swing on, in place of pulling. Jump reels it in, and crouch lets it out.
        grapple_swing_enabled: bool = false;
        /// The speed at which the line is reeled in or let out, in metres per second.
        grapple_reel_speed: f32 = 4.0, limits(0.0, 100.0), slider(0.0, 15.0, 0.1, or_greater, suffix = "m/s");
    }
}

/// The longest step, in seconds, so that a swing is the same at every tick rate.
const MAX_STEP: f32 = 1.0 / 480.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Line {
    base: BodyId,
    /// The base's, as of the last tick.
    pose: Affine3A,
    anchor: Vec3,
    bends: Bends,
    /// Metres from the anchor to the eyes, when it is taut.
    length: f32,
    on_floor: bool,
}

impl Move for Line {
    const KEY: &'static str = "line";
    const STARTS: &'static [Start<Self>] =
        &[Start { kind: Interrupts::GRAPPLE, precedence: precedence::GRAPPLE, attempt: fire }];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName("grapple")
    }

    fn traits(&self) -> Traits {
        let technique = if self.on_floor { Technique::Walk } else { Technique::Grapple };
        Traits {
            allows: Interrupts::CLIMB,
            precedence: precedence::GRAPPLE,
            way: WayKind::Grapple,
            strides: self.on_floor,
            crouch_lets_go: true,
            stays_tall: true,
            ..Traits::new(Support::Thrust, technique, CameraSlot::Swing)
        }
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        let tuning = body.tuning;
        if !(tuning.grapple_enabled && tuning.grapple_swing_enabled) {
            return Next::End(Reason::Disabled);
        } else if !body.intent.grapple {
            return Next::End(Reason::Released);
        } else if !self.follow_base(body) || self.taut_length(body) > body.longest_line() {
            return Next::End(Reason::BaseLost);
        }
        let from = end(body);
        let reeled = self.reel(body, delta);
        if !self.walk(body, delta) {
            self.swing(body, reeled, delta);
        }
        self.on_floor = body.is_on_floor();
        let to = end(body);
        if !self.bends.follow(&mut body.probe(), self.anchor, [from, to]) {
            return Next::End(Reason::PathBlocked);
        }
        // It is not reeled in past what holds the body back.
        self.length = self.length.max(self.taut_length(body) - tuning.min_tread());
        Next::Continue
    }

    fn report(&self, report: &mut Report, _: &Situation) {
        (report.phase, report.grapple_anchor) = (Some(Phase::Swing), Some(self.anchor));
        report.line = Some(self.tether());
    }

    fn bends(&self) -> Option<&Bends> {
        Some(&self.bends)
    }

    fn on_impulse(&mut self, _: Vec3) -> Option<Vec3> {
        None
    }

    fn on_cancel(&self, velocity: Vec3) -> Option<Vec3> {
        Some(velocity)
    }

    fn on_shift(&mut self, body: &mut Body, shift: Vec3, delta: f32) -> bool {
        body.probe().catch_up(self.base);
        let before = self.anchor;
        self.follow_base(body)
            && body.shares_shift(shift, self.anchor - before, body.memory.velocity, delta)
    }

    fn is_same_run(&self, other: &Self) -> bool {
        self.base == other.base
    }

    fn start_event(&self) -> Option<Event> {
        Some(Event::GrappleStarted(self.anchor))
    }

    fn end_event(&self, reason: Reason) -> Option<Event> {
        Some(Event::GrappleEnded(reason))
    }
}

/// Where the line is held. It is at the eyes, from which the hook was fired.
fn end(body: &Body) -> Vec3 {
    body.motor.feet() + body.tuning.up.by(body.height() - body.tuning.eye_depth())
}

impl Line {
    /// False once the base is gone.
    fn follow_base(&mut self, body: &mut Body) -> bool {
        let Some(pose) = body.probe().pose(self.base) else { return false };
        if pose != self.pose {
            let motion = pose * std::mem::replace(&mut self.pose, pose).inverse();
            self.anchor = motion.transform_point3(self.anchor);
            self.bends.carry(motion);
        }
        self.anchor.is_finite()
    }

    fn tether(&self) -> Tether {
        let length = (self.length - self.bends.length(self.anchor)).max(0.0);
        Tether { pivot: self.bends.pivot(self.anchor), length }
    }

    /// Of a line with no slack.
    fn taut_length(&self, body: &Body) -> f32 {
        self.bends.length(self.anchor) + self.bends.pivot(self.anchor).distance(end(body))
    }

    /// Gives the speed at which the line gets shorter.
    fn reel(&mut self, body: &Body, delta: f32) -> f32 {
        let (tuning, before) = (body.tuning, self.length);
        let (step, shortest) = (
            tuning.grapple_reel_speed * delta,
            self.bends.length(self.anchor) + 2.0 * tuning.radius,
        );
        if body.intent.jump {
            let taut = before.min(self.taut_length(body));
            self.length = (taut - step).max(shortest.min(taut));
            return (taut - self.length) / delta;
        } else if body.intent.crouch {
            self.length = (before + step).min(tuning.grapple_range.max(before));
        }
        (before - self.length) / delta
    }

    /// False off a floor, and once the line is taut.
    fn walk(&self, body: &mut Body, delta: f32) -> bool {
        let (tuning, before, Tether { pivot, length }) =
            (body.tuning, body.flat_velocity(), self.tether());
        let change =
            body.top_speed() * tuning.traction * delta / tuning.acceleration_time.max(f32::EPSILON);
        let mut after = before.move_towards(body.wanted_velocity(), change);
        let arm = end(body) - pivot;
        if (arm + after * delta).length() > length {
            let outward = tuning.up.flat(arm).normalize_or_zero();
            after -= outward * after.dot(outward).max(0.0);
        }
        let is_slack = arm.length() <= length + tuning.skin();
        let walks = is_slack && body.is_on_floor() && tuning.up.of(body.velocity()) <= LAUNCH_SPEED;
        if walks {
            body.walk(after, after, delta);
        }
        walks
    }

    fn swing(&self, body: &mut Body, reeled: f32, delta: f32) {
        let (tuning, Tether { pivot, length }) = (body.tuning, self.tether());
        let gravity = tuning.up.by(-tuning.gravity() * body.gravity_scale());
        // It is worked out as the pivot sees it, from where that was a tick ago.
        let along = body.motor.velocity_at(self.base, pivot) - body.frame_velocity();
        let start = end(body) - (pivot - along * delta);
        let (mut arm, mut velocity, steps) =
            (start, body.velocity() - along, (delta / MAX_STEP).ceil());
        let step = delta / steps;
        let (pump, fading) =
            (body.wish() * tuning.swing_pump, (-2.0 * LN_2 / tuning.swing_fade_time * step).exp());
        for left in (0..steps as usize).rev() {
            velocity += (gravity + pump) * step;
            arm += velocity * step;
            let (outward, span) = arm.normalize_and_length();
            let reach = length + reeled * step * left as f32;
            if span > reach {
                arm = outward * reach;
                let radial = velocity.dot(outward);
                velocity = (velocity - outward * radial) * fading + outward * radial.min(-reeled);
            }
        }
        let (mean, was_on_floor) = ((arm - start) / delta + along, body.is_on_floor());
        let after = velocity.clamp_length_max(tuning.max_fall_speed) + along;
        let slid = body.slide(mean, delta);
        body.motor.set_velocity(slid.continued(after - mean));
        if !was_on_floor {
            body.land_if_down(mean, slid);
        }
    }
}

fn fire(body: &mut Body, (): &mut ()) -> Option<Line> {
    let (hit, pose) = body.tuning.grapple_swing_enabled.then(|| body.fire_hook())??;
    let (length, on_floor) = (hit.point.distance(end(body)), body.is_on_floor());
    Some(Line {
        base: hit.body,
        pose,
        anchor: hit.point,
        bends: Bends::default(),
        length,
        on_floor,
    })
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(string, optional, tag = "1")]
    base: Option<String>,
    #[prost(float, repeated, tag = "2")]
    pose: Vec<f32>,
    #[prost(float, repeated, tag = "3")]
    anchor: Vec<f32>,
    #[prost(float, repeated, tag = "4")]
    bends: Vec<f32>,
    #[prost(float, tag = "5")]
    length: f32,
    #[prost(bool, tag = "6")]
    on_floor: bool,
}

impl Saved for Line {
    type Record = Record;

    fn save(&self, names: &mut Namer) -> Record {
        Record {
            base: names.body(self.base, self.anchor),
            pose: record::of_pose(self.pose),
            anchor: record::of_vector(self.anchor),
            bends: self.bends.save(),
            length: self.length,
            on_floor: self.on_floor,
        }
    }

    fn load(saved: Record, names: &mut Finder) -> Option<Self> {
        let anchor = record::place(&saved.anchor)?;
        Some(Self {
            base: names.body(saved.base, anchor),
            pose: record::pose(&saved.pose)?,
            anchor,
            bends: Bends::load(&saved.bends)?,
            length: record::length(saved.length)?,
            on_floor: saved.on_floor,
        })
    }
}
