//! The zip hook: a straight pull to an anchor, with no swing.

use glam::{Affine3A, Vec3};

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::{Body, Interrupts, Support, Traits, precedence};
use crate::model::record::{self, Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{
    BodyId, CameraSlot, Event, Facing, Intent, Plan, Reason, Report, StateName, Technique, Trigger,
    WayKind,
};

settings! {
    group "Zip Hook" {
        /// Whether [member wants_grapple] does anything.
        grapple_enabled: bool = true;
        /// How far from the eyes the hook reaches, in metres.
        grapple_range: f32 = 30.0,
            limits(0.1, 1000.0), slider(1.0, 100.0, 0.1, or_greater, suffix = "m");
        /// The speed of the pull, in metres per second.
        grapple_speed: f32 = 18.0,
            limits(0.1, 200.0), slider(1.0, 50.0, 0.1, or_greater, suffix = "m/s");
        /// Seconds from rest to [member grapple_speed].
        grapple_acceleration_time: f32 = 0.25,
            limits(0.0, 10.0), slider(0.0, 2.0, 0.01, or_greater, suffix = "s");
    } markup {
        /// The collision layers that the hook holds. Other layers of [member CollisionObject3D.collision_mask] only block it.
        grapple_mask: Layers;
        /// The hook never holds a collider when it or any of its ancestors is in this group.
        no_grapple_group: Group = "no_grapple";
    }
}

/// Less than this share of the pull's speed is no progress.
const MIN_PROGRESS: f32 = 0.2;

/// Seconds with no progress after which the pull gives up.
const PATIENCE: f32 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grapple {
    /// In world space, as of the last tick.
    anchor: Vec3,
    /// The share of the first distance that has been covered.
    progress: f32,
    base: BodyId,
    /// The anchor and its normal in the base's space.
    local: (Vec3, Vec3),
    first_distance: f32,
    speed: f32,
    stalled_for: f32,
}

impl Move for Grapple {
    const KEY: &'static str = "grapple";
    const STARTS: &'static [Start<Self>] =
        &[Start { kind: Interrupts::GRAPPLE, precedence: precedence::GRAPPLE, attempt: fire }];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName("grapple")
    }

    fn traits(&self) -> Traits {
        Traits {
            precedence: precedence::GRAPPLE,
            facing: Facing::Travel,
            way: WayKind::Grapple,
            ..Traits::new(Support::Thrust, Technique::Grapple, CameraSlot::Grapple)
        }
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        match body.probe().pose(self.base) {
            _ if !body.tuning.grapple_enabled => Next::End(Reason::Disabled),
            _ if !body.intent.grapple => Next::End(Reason::Released),
            None => Next::End(Reason::BaseLost),
            Some(pose) => self.pull(body, pose, delta),
        }
    }

    fn report(&self, report: &mut Report, _: &Situation) {
        (report.progress, report.grapple_anchor) = (Some(self.progress), Some(self.anchor));
    }

    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        Some(velocity)
    }

    fn on_cancel(&self, _: Vec3) -> Option<Vec3> {
        Some(Vec3::ZERO)
    }

    fn on_shift(&mut self, body: &mut Body, shift: Vec3, delta: f32) -> bool {
        body.probe().catch_up(self.base);
        body.probe().pose(self.base).is_some_and(|pose| {
            let moved = pose.transform_point3(self.local.0) - self.anchor;
            body.shares_shift(shift, moved, body.memory.velocity, delta)
        })
    }

    fn is_same_run(&self, other: &Self) -> bool {
        (self.base, self.local) == (other.base, other.local)
    }

    fn start_event(&self) -> Option<Event> {
        Some(Event::GrappleStarted(self.anchor))
    }

    fn end_event(&self, reason: Reason) -> Option<Event> {
        Some(Event::GrappleEnded(reason))
    }
}

impl Grapple {
    /// `pose` is the base's.
    fn pull(&mut self, body: &mut Body, pose: Affine3A, delta: f32) -> Next {
        let tuning = body.tuning;
        self.anchor = pose.transform_point3(self.local.0);
        let normal = pose.transform_vector3(self.local.1).normalize_or_zero();
        let from = body.centre();
        let (way, distance) = (self.anchor - from).normalize_and_length();
        if distance > body.longest_line() {
            return Next::End(Reason::BaseLost);
        }

        let gain =
            tuning.grapple_speed * delta / tuning.grapple_acceleration_time.max(f32::EPSILON);
        let before = self.speed;
        self.speed = (before + gain).min(tuning.grapple_speed.max(before));
        let mean = before.midpoint(self.speed).min(distance / delta);
        // The pull is relative to the anchor, whatever the body has set out from.
        let along = body.motor.velocity_at(self.base, self.anchor) - body.frame_velocity();
        let slid = body.slide(way * mean + along, delta);
        body.motor.set_velocity(slid.continued(way * (self.speed - mean)));

        let left = self.anchor.distance(body.centre());
        let stalled = (body.centre() - from - along * delta).dot(way) < MIN_PROGRESS * mean * delta;
        self.stalled_for = if stalled { self.stalled_for + delta } else { 0.0 };
        self.progress = (1.0 - left / self.first_distance).clamp(0.0, 1.0);

        // A ledge that is merely passed on the way does not take over.
        let near = left < tuning.climb_max_height + tuning.climb_reach;
        if (near || slid.wall.is_some())
            && let Some(plan) = ledge_along(body, way, normal)
        {
            return Next::Climb(Box::new(plan));
        }
        let half_axis = tuning.height(body.memory.crouching) / 2.0 - tuning.radius;
        let touching = tuning.radius * 1.3 + half_axis * tuning.up.of(normal).abs();
        if left > touching && self.stalled_for < PATIENCE {
            return Next::Continue;
        }
        body.motor.set_velocity(body.velocity().clamp_length_max(tuning.walk_speed));
        Next::End(if left <= tuning.standing_height {
            Reason::Arrived
        } else {
            Reason::PathBlocked
        })
    }
}

fn fire(body: &mut Body, (): &mut ()) -> Option<Grapple> {
    let (hit, pose) = (!body.tuning.grapple_swing_enabled).then(|| body.fire_hook())??;
    let (rope, into_base) = (hit.point - body.centre(), pose.inverse());
    Some(Grapple {
        anchor: hit.point,
        progress: 0.0,
        base: hit.body,
        local: (into_base.transform_point3(hit.point), into_base.transform_vector3(hit.normal)),
        first_distance: rope.length().max(f32::EPSILON),
        speed: body.velocity().dot(rope.normalize_or_zero()).max(0.0),
        stalled_for: 0.0,
    })
}

/// A ledge along the rope, wherever the view has turned to.
fn ledge_along(body: &mut Body, way: Vec3, normal: Vec3) -> Option<Plan> {
    // A steep rope has no heading worth the name, so the anchor's wall gives it.
    let toward = body.tuning.up.heading(way - normal / 2.0).unwrap_or(body.heading());
    let intent = Intent { look_direction: toward, ..body.intent };
    (body.tuning.climb_trigger != Trigger::Manual).then(|| body.search(intent).ok())?
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(float, repeated, tag = "1")]
    pub anchor: Vec<f32>,
    #[prost(float, tag = "2")]
    pub progress: f32,
    #[prost(string, optional, tag = "3")]
    pub base: Option<String>,
    #[prost(float, repeated, tag = "4")]
    pub local_anchor: Vec<f32>,
    #[prost(float, repeated, tag = "5")]
    pub local_normal: Vec<f32>,
    #[prost(float, tag = "6")]
    pub first_distance: f32,
    #[prost(float, tag = "7")]
    pub speed: f32,
    #[prost(float, tag = "8")]
    pub stalled_for: f32,
}

impl Saved for Grapple {
    type Record = Record;

    fn save(&self, names: &mut Namer) -> Record {
        Record {
            anchor: record::of_vector(self.anchor),
            progress: self.progress,
            base: names.body(self.base, self.anchor),
            local_anchor: record::of_vector(self.local.0),
            local_normal: record::of_vector(self.local.1),
            first_distance: self.first_distance,
            speed: self.speed,
            stalled_for: self.stalled_for,
        }
    }

    fn load(saved: Record, names: &mut Finder) -> Option<Self> {
        let anchor = record::place(&saved.anchor)?;
        Some(Self {
            anchor,
            progress: record::share(saved.progress)?,
            base: names.body(saved.base, anchor),
            local: (record::place(&saved.local_anchor)?, record::place(&saved.local_normal)?),
            first_distance: record::length(saved.first_distance)?.max(f32::EPSILON),
            speed: record::speed(saved.speed)?,
            stalled_for: record::seconds(saved.stalled_for)?,
        })
    }
}
