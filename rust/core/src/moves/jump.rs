//! A flight that began with a jump, which letting go cuts short.

use glam::Vec3;

use crate::body::{Body, Interrupts, Manner, precedence};
use crate::contract::{Moment, Move, Next, Start};
use crate::record::nothing_to_save;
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

impl Move for Jump {
    const KEY: &'static str = "jump";
    const STARTS: &'static [Start<Self>] =
        &[Start { kind: Interrupts::JUMP, precedence: precedence::JUMP, attempt: take_off }];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName::Air
    }

    fn manner(&self) -> Manner {
        Manner::FLYING
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        let tuning = body.tuning;
        let cut_short = (tuning.jump_height / tuning.jump_min_height).max(1.0);
        Next::finish_if(body.fly(if body.intent.jump { 1.0 } else { cut_short }, delta))
    }

    fn report(&self, report: &mut Report, moment: &Moment) {
        report.phase = Some(moment.phase_in_air());
    }

    /// Letting go of the button would cut the impulse short too.
    fn on_impulse(&mut self, velocity: Vec3) -> Option<Vec3> {
        Some(velocity)
    }
}

/// Leaves on a fresh or buffered press, at the speed that peaks at `jump_height`.
fn take_off(body: &mut Body, (): &mut ()) -> Option<Jump> {
    let (tuning, bursting) = (body.tuning, body.manner.bursts);
    if !tuning.jump_enabled || (bursting && !body.is_on_floor()) || !body.take_jump_press() {
        return None;
    }
    let flat = body.flat_velocity();
    let kept = if bursting { flat.clamp_length_max(tuning.momentum_limit()) } else { flat };
    body.motor.set_velocity(kept + tuning.up.by(tuning.take_off_speed()));
    body.announce(Event::Jumped);
    Some(Jump)
}
