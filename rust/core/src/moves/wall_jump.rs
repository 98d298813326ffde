//! A flight that began with a jump off a wall.

use glam::Vec3;

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::{Body, Interrupts, Traits, precedence};
use crate::math::capsule::Hull;
use crate::model::record::nothing_to_save;
use crate::tuning::settings;
use crate::{Event, Hit, Kind, Report, StateName};

settings! {
    group "Wall Jumping" {
        /// Whether a jump press in the air, at a wall or within [member coyote_time] of touching one, jumps off it. One wall gives one jump, until something else is touched.
        wall_jump_enabled: bool = false;
        /// The speed away from the wall, in metres per second. The jump is as high as any other.
        wall_jump_speed: f32 = 5.0,
            limits(0.0, 100.0), slider(0.0, 15.0, 0.1, or_greater, suffix = "m/s");
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct WallJump;

nothing_to_save!(WallJump);

impl Move for WallJump {
    const KEY: &'static str = "wall_jump";
    const STARTS: &'static [Start<Self>] =
        &[Start { kind: Interrupts::WALL, precedence: precedence::WALL_JUMP, attempt: push_off }];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName("air")
    }

    fn traits(&self) -> Traits {
        Traits::FLYING
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        Next::finish_if(body.fly(1.0, delta))
    }

    fn report(&self, report: &mut Report, situation: &Situation) {
        report.phase = Some(situation.phase_in_air());
    }

    fn on_impulse(&mut self, _: Vec3) -> Option<Vec3> {
        None
    }
}

fn push_off(body: &mut Body, (): &mut ()) -> Option<WallJump> {
    let (tuning, up) = (body.tuning, body.tuning.up);
    if !(tuning.wall_jump_enabled && tuning.jump_enabled)
        || body.is_on_floor()
        || !body.has_jump_press()
    {
        return None;
    }
    let wall = wall_beside(body).or(body.memory.walls.touched())?;
    let outward = up.heading(wall.normal)?;
    body.claim_wall(Kind::WallJump, wall)?;
    body.take_jump_press();
    body.ride_wall(wall);
    let along = body.flat_velocity().reject_from_normalized(outward);
    // Or a run would gain speed at each wall of a corridor, without end.
    let most = tuning.momentum_limit().max(along.length()).max(tuning.wall_jump_speed);
    let flat = (along + outward * tuning.wall_jump_speed).clamp_length_max(most);
    body.motor.set_velocity(flat + up.by(tuning.take_off_speed().max(up.of(body.velocity()))));
    body.events.push(Event::WallJumped(outward));
    body.announce(Event::Jumped);
    Some(WallJump)
}

fn wall_beside(body: &mut Body) -> Option<Hit> {
    let (ball, centre) =
        (Hull::sphere(body.tuning.radius + body.wall_reach() / 2.0), body.centre());
    body.probe().contact(ball, centre).filter(|hit| body.is_wall(hit))
}
