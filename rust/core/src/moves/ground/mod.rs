//! Walking, sprinting and crouch-walking.

mod pushing;
mod rest;

use glam::Vec3;

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::{Body, Interrupts, Role, Support, Traits};
use crate::model::record::{self, Finder, Namer, Saved, nothing_to_save};
use crate::tuning::settings;
use crate::{CameraSlot, Phase, Report, StateName, Technique};

settings! {
    group "Walking" {
        /// Off, your script moves the body and calls [method try_traverse], and the addon moves it only while [method is_traversing].
        locomotion_enabled: bool = true;
        /// The speed at full input, in metres per second.
        walk_speed: f32 = 4.5,
            limits(0.0, 100.0), slider(0.0, 15.0, 0.1, or_greater, suffix = "m/s");
        /// Seconds from rest to full speed. Longer feels heavy; 0 is instant.
        acceleration_time: f32 = 0.12,
            limits(0.0, 10.0), slider(0.0, 1.0, 0.01, or_greater, suffix = "s");
        /// Seconds from a walk to rest. Longer feels like ice.
        stop_time: f32 = 0.1, limits(0.0, 10.0), slider(0.0, 1.0, 0.01, or_greater, suffix = "s");
        /// Seconds in which a body that is faster than its input asks loses one [member walk_speed], while the input goes its way.
        momentum_time: f32 = 0.6,
            limits(0.0, 100.0), slider(0.0, 3.0, 0.01, or_greater, suffix = "s");
        /// The share of the speed that is left when moving at right angles to the view.
        sideways_speed_scale: f32 = 0.85, limits(0.0, 1.0), slider(0.0, 1.0, 0.01);
        /// The share of the speed that is left when moving away from the view.
        backward_speed_scale: f32 = 0.7, limits(0.0, 1.0), slider(0.0, 1.0, 0.01);
        /// Metres between footsteps at a walk. It paces [signal footstep] and the head bob.
        footstep_length: f32 = 1.7,
            limits(0.05, 100.0), slider(0.2, 3.0, 0.01, or_greater, suffix = "m");
        /// Whether [member wants_sprint] does anything.
        sprint_enabled: bool = true;
        /// The speed of a sprint, in metres per second.
        sprint_speed: f32 = 7.0,
            limits(0.0, 100.0), slider(0.0, 20.0, 0.1, or_greater, suffix = "m/s");
        /// Whether [member wants_crouch] does anything. The body still crouches where only that fits.
        crouch_enabled: bool = true;
        /// The speed while crouched, in metres per second.
        crouch_speed: f32 = 2.2,
            limits(0.0, 100.0), slider(0.0, 10.0, 0.1, or_greater, suffix = "m/s");
        /// Whether the body walks up and down steps. Off, they are climbed.
        step_enabled: bool = true;
        /// The highest step that is walked up, in metres. Anything higher is a ledge.
        step_height: f32 = 0.4,
            limits(|it| 0.0, it.standing_height, "standing_height"),
            slider(0.0, 1.0, 0.01, or_greater, suffix = "m");
        /// Whether walking into a light RigidBody3D pushes it.
        push_enabled: bool = true;
        /// The speed at which a weightless body is pushed, in metres per second. The heaviest goes at half of it.
        push_speed: f32 = 2.5,
            limits(0.0, 100.0), slider(0.0, 10.0, 0.1, or_greater, suffix = "m/s");
        /// The heaviest body that is pushed, in kilograms.
        push_max_mass: f32 = 50.0,
            limits(0.001, 100_000.0), slider(0.1, 500.0, 0.1, or_greater, suffix = "kg");
    }
}

/// Input that points along the velocity by more than this keeps extra speed for a while.
const KEEPS_MOMENTUM: f32 = 0.5;

/// Metres a second below which the body stands still.
const STILL: f32 = 0.1;

/// Metres a second that a body which is too fast loses in `stop_time`, however slow its walk is.
const MIN_BRAKING: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ground;

nothing_to_save!(Ground);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Kept {
    rest: Option<rest::Rest>,
    /// The speed that is lost in `stop_time`: the highest `walk_speed` since the body was last within
    /// its top speed. So lowering the speeds does not weaken the brakes.
    braking: f32,
    pub is_pushing: bool,
}

impl Move for Ground {
    const KEY: &'static str = "ground";
    const STARTS: &'static [Start<Self>] = &[];
    type Kept = Kept;

    fn state(&self) -> StateName {
        StateName("ground")
    }

    fn traits(&self) -> Traits {
        let allows = Interrupts::all();
        Traits {
            role: Role::Resting,
            allows,
            strides: true,
            ..Traits::new(Support::Floor, Technique::Walk, CameraSlot::Ground)
        }
    }

    fn tick(&mut self, body: &mut Body, kept: &mut Kept, delta: f32) -> Next {
        let Kept { rest, braking, is_pushing } = kept;
        let before = body.flat_velocity();
        let standing = before == Vec3::ZERO && body.wish() == Vec3::ZERO;
        if standing && rest.is_some_and(|rest| rest.holds(body)) {
            return Next::Continue;
        }
        let walk_speed = body.tuning.walk_speed;
        let too_fast = before.length() > body.top_speed();
        *braking = if too_fast { braking.max(walk_speed).max(MIN_BRAKING) } else { walk_speed };
        let (from, after) = (body.motor.feet(), steer(body, before, *braking, delta));
        let wall = body.walk(before.midpoint(after), after, delta);
        *is_pushing = pushing::push(body, wall, *is_pushing, before, delta);
        *rest = standing.then(|| rest::after_standing(body, *rest, from)).flatten();
        Next::finish_if(!body.is_on_floor())
    }

    fn report(&self, report: &mut Report, Situation { tuning, intent, velocity }: &Situation) {
        let phase = match tuning.up.flat(*velocity).length() {
            _ if report.crouching => Phase::Crouch,
            speed if speed < STILL => Phase::Idle,
            speed if intent.sprint && speed > tuning.walk_speed * tuning.speed_scale + STILL => {
                Phase::Sprint
            }
            _ => Phase::Walk,
        };
        report.phase = Some(phase);
        if phase == Phase::Sprint {
            report.traits.camera = CameraSlot::Sprint;
        }
    }

    fn on_impulse(&mut self, _: Vec3) -> Option<Vec3> {
        None
    }
}

fn steer(body: &Body, velocity: Vec3, braking: f32, delta: f32) -> Vec3 {
    let tuning = body.tuning;
    let (wanted, top_speed, speed) = (body.wanted_velocity(), body.top_speed(), velocity.length());
    let change_in = |time: f32, by: f32| by * tuning.traction * delta / time.max(f32::EPSILON);
    let full = top_speed.max(braking);
    if speed > top_speed && body.wish().dot(velocity) > KEEPS_MOMENTUM * speed {
        let turned = velocity.move_towards(
            wanted.normalize_or_zero() * speed,
            change_in(tuning.acceleration_time, full),
        );
        let faded = (speed - change_in(tuning.momentum_time, braking)).max(wanted.length());
        return turned.clamp_length_max(faded);
    }
    let time = if wanted.length() < speed { tuning.stop_time } else { tuning.acceleration_time };
    velocity.move_towards(wanted, change_in(time, full))
}

#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct KeptRecord {
    #[prost(float, tag = "1")]
    braking: f32,
    #[prost(bool, tag = "2")]
    is_pushing: bool,
}

impl Saved for Kept {
    type Record = KeptRecord;

    fn save(&self, _: &mut Namer) -> KeptRecord {
        KeptRecord { braking: self.braking, is_pushing: self.is_pushing }
    }

    /// The rest only saves work, so it is not saved.
    fn load(saved: KeptRecord, _: &mut Finder) -> Option<Self> {
        Some(Self {
            rest: None,
            braking: record::speed(saved.braking)?,
            is_pushing: saved.is_pushing,
        })
    }
}
