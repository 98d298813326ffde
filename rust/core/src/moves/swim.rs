//! Floating and diving.

use glam::Vec3;

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::{Body, Interrupts, Support, Traits, precedence};
use crate::model::record::{Finder, Namer, Saved};
use crate::tuning::settings;
use crate::{CameraSlot, Event, Phase, Reason, Report, StateName, Technique};

settings! {
    group "Swimming" {
        /// Whether the body swims in water that is up to its chest.
        swim_enabled: bool = true;
        /// The speed at full input, in any direction, in metres per second.
        swim_speed: f32 = 3.0,
            limits(0.0, 100.0), slider(0.0, 10.0, 0.1, or_greater, suffix = "m/s");
        /// How fast a body with no input floats up, in metres per second.
        swim_float_speed: f32 = 1.0,
            limits(0.0, 100.0), slider(0.0, 5.0, 0.1, or_greater, suffix = "m/s");
        /// Seconds in which the water makes up two thirds of any change of speed. Longer makes a dive plunge deeper.
        swim_acceleration_time: f32 = 0.2,
            limits(0.02, 10.0), slider(0.02, 2.0, 0.01, or_greater, suffix = "s");
    } markup {
        /// An Area3D in this group is water, on any collision layer.
        water_group: Group = "water";
    }
}

/// The share of the standing height that is under water when swimming ends.
const LEAVE: f32 = 0.62;

/// Halvings that find the surface to half a millimetre.
const SURFACE_HALVINGS: usize = 12;

/// At the surface, a view that is lower than this sine (20 degrees) dives.
const DIVE_PITCH: f32 = 0.34;

/// The surface is approached over this many times `swim_acceleration_time`, which bobs only a little.
const SETTLE_TIMES: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Swim {
    /// Whether the eyes are under water.
    submerged: bool,
}

impl Move for Swim {
    const KEY: &'static str = "swim";
    const STARTS: &'static [Start<Self>] =
        &[Start { kind: Interrupts::SWIM, precedence: precedence::SWIM, attempt: start }];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName("swim")
    }

    fn traits(&self) -> Traits {
        let allows = Interrupts::CLIMB | Interrupts::HANG | Interrupts::GRAPPLE;
        Traits {
            allows,
            precedence: precedence::SWIM,
            ..Traits::new(Support::Water, Technique::Swim, CameraSlot::Swim)
        }
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        let (tuning, up) = (body.tuning, body.tuning.up);
        let depth = depth(body);
        self.submerged = depth > body.memory.eye_height(tuning);

        // The water's drag closes on the wanted velocity exponentially, which also breaks a fall.
        let (before, wanted) = (body.velocity(), wanted(body, depth, self.submerged));
        let rate = delta / tuning.swim_acceleration_time;
        let after = wanted + (before - wanted) * (-rate).exp();
        let mean = wanted + (before - wanted) * -(-rate).exp_m1() / rate;
        let from = body.motor.feet();
        let slid = body.slide(mean, delta);
        body.motor.set_velocity(slid.continued(after - mean));
        if slid.wall.is_some()
            && tuning.step_enabled
            && body.step_up(slid.wall, from, from + mean * delta)
        {
            body.motor.set_velocity(up.flat(after));
            body.ease_over_step(up.of(body.motor.feet() - from));
        }
        Next::finish_if(depth < LEAVE * tuning.standing_height || !tuning.swim_enabled)
    }

    fn report(&self, report: &mut Report, _: &Situation) {
        report.phase = Some(if self.submerged { Phase::Dive } else { Phase::Surface });
    }

    fn on_impulse(&mut self, _: Vec3) -> Option<Vec3> {
        None
    }

    fn start_event(&self) -> Option<Event> {
        Some(Event::SwimStarted)
    }

    fn end_event(&self, _: Reason) -> Option<Event> {
        Some(Event::SwimEnded)
    }
}

fn start(body: &mut Body, (): &mut ()) -> Option<Swim> {
    let tuning = body.tuning;
    let chest = body.motor.feet() + tuning.up.by(tuning.wading_depth());
    (tuning.swim_enabled && body.motor.is_water(chest)).then_some(Swim { submerged: false })
}

fn wanted(body: &Body, depth: f32, submerged: bool) -> Vec3 {
    let (tuning, up, intent) = (body.tuning, body.tuning.up, body.intent);
    let (wish, heading, look) = (body.wish(), body.heading(), intent.look());
    let forward = if submerged || up.of(look) < -DIVE_PITCH { look } else { heading };
    let lift = f32::from(intent.jump) - f32::from(intent.crouch);
    let stroke =
        (wish + (forward - heading) * wish.dot(heading) + up.by(lift)).clamp_length_max(1.0);
    // A swimmer holds their depth. One who drifts floats up.
    let effort =
        if submerged { stroke.length() } else { (-up.of(stroke) / DIVE_PITCH).clamp(0.0, 1.0) };
    let speed = tuning.swim_speed * tuning.speed_scale;
    let rise = up.of(stroke) * speed + tuning.swim_float_speed * (1.0 - effort);
    let to_surface =
        (depth - tuning.floating_depth()) / (SETTLE_TIMES * tuning.swim_acceleration_time);
    up.flat(stroke) * speed + up.by(rise.min(to_surface))
}

/// Metres of water above the feet, up to twice the standing height; 0 with the chest dry.
fn depth(body: &mut Body) -> f32 {
    let (tuning, feet) = (body.tuning, body.motor.feet());
    let mut is_wet = |height: f32| body.motor.is_water(feet + tuning.up.by(height));
    let (mut wet, mut dry) = (LEAVE * tuning.standing_height, 2.0 * tuning.standing_height);
    if !is_wet(wet) {
        return 0.0;
    }
    for _ in 0..SURFACE_HALVINGS {
        let middle = wet.midpoint(dry);
        if is_wet(middle) { wet = middle } else { dry = middle }
    }
    wet
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct Record {
    #[prost(bool, tag = "1")]
    pub submerged: bool,
}

impl Saved for Swim {
    type Record = Record;

    fn save(&self, _: &mut Namer) -> Record {
        Record { submerged: self.submerged }
    }

    fn load(saved: Record, _: &mut Finder) -> Option<Self> {
        Some(Self { submerged: saved.submerged })
    }
}
