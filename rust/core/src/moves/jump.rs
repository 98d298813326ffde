//! A flight that began with a jump, which letting go cuts short.

use glam::Vec3;

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::{Body, Interrupts, Traits, precedence};
use crate::model::record::{Finder, Namer, Saved, nothing_to_save};
use crate::tuning::settings;
use crate::{Event, Report, StateName};

settings! {
    group "Jumping" {
        /// Whether [member wants_jump] jumps. It starts climbs either way.
        jump_enabled: bool = true;
        /// How far the feet rise, in metres. With [member jump_time_to_apex] it sets the body's gravity.
        jump_height: f32 = 1.0,
            limits(0.01, 100.0), slider(0.1, 5.0, 0.01, or_greater, suffix = "m");
        /// Seconds from take-off to the top of a jump. Longer feels floaty.
        jump_time_to_apex: f32 = 0.36,
            limits(0.05, 10.0), slider(0.1, 2.0, 0.01, or_greater, suffix = "s");
        /// Seconds to fall [member jump_height] from the top of a jump. It sets the gravity of every fall.
        jump_time_to_fall: f32 = 0.3,
            limits(0.05, 10.0), slider(0.1, 2.0, 0.01, or_greater, suffix = "s");
        /// The height of a jump that is let go at once, in metres. At [member jump_height] or more, every jump is whole.
        jump_min_height: f32 = 0.4,
            limits(0.01, 100.0), slider(0.05, 5.0, 0.01, or_greater, suffix = "m");
        /// Seconds after walking off an edge in which a jump still works.
        coyote_time: f32 = 0.12, limits(0.0, 10.0), slider(0.0, 0.5, 0.01, suffix = "s");
        /// Seconds for which a jump press waits for the floor.
        jump_buffer_time: f32 = 0.12, limits(0.0, 10.0), slider(0.0, 0.5, 0.01, suffix = "s");
        /// The jumps that can be made in the air, until the body next stands, takes a ladder or a line, or runs on a wall.
        air_jumps: u32 = 0;
        /// Seconds from rest to full speed in the air. Longer gives less control.
        air_acceleration_time: f32 = 0.35,
            limits(0.0, 100.0), slider(0.0, 3.0, 0.01, or_greater, suffix = "s");
        /// The fastest fall, in metres per second.
        max_fall_speed: f32 = 50.0, limits(1.0, 200.0), slider(1.0, 200.0, 0.1, suffix = "m/s");
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Jump;

nothing_to_save!(Jump);

#[derive(Clone, Copy, PartialEq, prost::Message)]
pub(crate) struct KeptRecord {
    #[prost(uint32, tag = "1")]
    air_jumps_made: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Kept {
    air_jumps_made: u32,
}

impl Saved for Kept {
    type Record = KeptRecord;

    fn save(&self, _: &mut Namer) -> KeptRecord {
        KeptRecord { air_jumps_made: self.air_jumps_made }
    }

    fn load(saved: KeptRecord, _: &mut Finder) -> Option<Self> {
        Some(Self { air_jumps_made: saved.air_jumps_made })
    }
}

impl Move for Jump {
    const KEY: &'static str = "jump";
    const STARTS: &'static [Start<Self>] = &[
        Start { kind: Interrupts::JUMP, precedence: precedence::JUMP, attempt: take_off },
        Start { kind: Interrupts::AIR_JUMP, precedence: precedence::AIR_JUMP, attempt: jump_again },
    ];
    type Kept = Kept;

    fn state(&self) -> StateName {
        StateName("air")
    }

    fn traits(&self) -> Traits {
        Traits::FLYING
    }

    fn tick(&mut self, body: &mut Body, _: &mut Kept, delta: f32) -> Next {
        let tuning = body.tuning;
        let cut_short = (tuning.jump_height / tuning.jump_min_height).max(1.0);
        Next::finish_if(body.fly(if body.intent.jump { 1.0 } else { cut_short }, delta))
    }

    fn report(&self, report: &mut Report, situation: &Situation) {
        report.phase = Some(situation.phase_in_air());
    }

    /// Letting go of the button would cut the impulse short too.
    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        Some(velocity)
    }

    fn after_tick(kept: &mut Kept, running: &Traits) {
        // Not on a hold that tires, where hopping would beat climbing.
        if (running.is_supported() && !running.tires) || running.strides {
            kept.air_jumps_made = 0;
        }
    }
}

/// Leaves on a fresh or buffered press, at the speed that peaks at `jump_height`.
fn take_off(body: &mut Body, _: &mut Kept) -> Option<Jump> {
    let (tuning, bursting) = (body.tuning, body.traits.bursts);
    if !tuning.jump_enabled || (bursting && !body.is_on_floor()) || !body.take_jump_press() {
        return None;
    }
    let flat = body.flat_velocity();
    let kept = if bursting { flat.clamp_length_max(tuning.momentum_limit()) } else { flat };
    body.motor.set_velocity(kept + tuning.up.by(tuning.take_off_speed()));
    body.announce(Event::Jumped);
    Some(Jump)
}

fn jump_again(body: &mut Body, kept: &mut Kept) -> Option<Jump> {
    let tuning = body.tuning;
    let left = tuning.air_jumps.checked_sub(kept.air_jumps_made)?.checked_sub(1)?;
    if !tuning.jump_enabled || body.is_on_floor() || !body.take_jump_press() {
        return None;
    }
    kept.air_jumps_made += 1;
    // It never slows a rise that is faster already.
    let rise = tuning.take_off_speed().max(tuning.up.of(body.velocity()));
    body.motor.set_velocity(body.flat_velocity() + tuning.up.by(rise));
    body.events.push(Event::AirJumped(left));
    body.announce(Event::Jumped);
    Some(Jump)
}
