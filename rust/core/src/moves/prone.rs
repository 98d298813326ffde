//! Crawling on the belly, under what a crouch cannot pass.

use glam::Vec3;

use crate::body::contract::{Move, Next, Situation, Start};
use crate::body::{Body, Interrupts, Support, Traits, precedence};
use crate::level::probe::SLACK;
use crate::model::record::nothing_to_save;
use crate::tuning::settings;
use crate::{Button, CameraSlot, Phase, Reason, Report, StateName, Technique};

settings! {
    group "Prone" {
        /// Whether the button `prone` lies down. The body rises when that is let go and there is room.
        prone_enabled: bool = false;
        /// The height and the width of a prone body, in metres. No more than twice [member radius] is used.
        prone_height: f32 = 0.5, limits(0.1, 10.0), slider(0.2, 1.0, 0.01, or_greater, suffix = "m");
        /// The speed of the crawl, in metres per second.
        prone_speed: f32 = 1.2, limits(0.0, 100.0), slider(0.0, 5.0, 0.1, or_greater, suffix = "m/s");
    }
}

/// Metres a second below which the body lies still.
const STILL: f32 = 0.1;

/// The deepest drop, in radii, that a prone body rolls back out of.
const BUMP_RADII: f32 = 0.2;

/// How far down a landing is looked for, in standing heights.
const MAX_FALL_HEIGHTS: f32 = 20.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Prone;

nothing_to_save!(Prone);

impl Move for Prone {
    const KEY: &'static str = "prone";
    const STARTS: &'static [Start<Self>] =
        &[Start { kind: Interrupts::SLIDE, precedence: precedence::PRONE, attempt: start }];
    type Kept = ();

    fn state(&self) -> StateName {
        StateName(Self::KEY)
    }

    fn traits(&self) -> Traits {
        Traits {
            allows: Interrupts::SWIM,
            precedence: precedence::PRONE,
            lies: true,
            ..Traits::new(Support::Floor, Technique::Prone, CameraSlot::Ground)
        }
    }

    fn tick(&mut self, body: &mut Body, (): &mut (), delta: f32) -> Next {
        if !body.is_on_floor() || (!is_asked(body) && body.rise()) {
            return Next::End(Reason::Finished);
        }
        let (tuning, before) = (body.tuning, body.flat_velocity());
        let grip = tuning.walk_speed.max(tuning.prone_speed) * tuning.traction
            / tuning.acceleration_time.max(f32::EPSILON);
        let after = before.move_towards(
            body.wish() * tuning.prone_speed * tuning.speed_scale,
            grip * delta / 3.0,
        );
        let (from, floor) = (body.motor.feet(), body.motor.floor());
        body.walk(before.midpoint(after), after, delta);
        if let Some(floor) = floor.filter(|_| after != Vec3::ZERO && is_entering_trap(body, from)) {
            body.place(from);
            body.motor.restore_floor(floor);
            body.motor.set_velocity(Vec3::ZERO);
        }
        Next::finish_if(!body.is_on_floor())
    }

    fn report(&self, report: &mut Report, situation: &Situation) {
        let is_still = situation.tuning.up.flat(situation.velocity).length() < STILL;
        report.phase = Some(if is_still { Phase::Idle } else { Phase::Walk });
    }

    fn on_impulse(&mut self, _: Vec3) -> Option<Vec3> {
        None
    }
}

fn is_asked(body: &Body) -> bool {
    body.tuning.prone_enabled && body.holds(Button::named(Button::PRONE))
}

/// It also takes a body that another move has left with no room to rise.
fn start(body: &mut Body, (): &mut ()) -> Option<Prone> {
    let starts = (body.memory.prone || is_asked(body)) && body.is_on_floor();
    starts.then(|| {
        body.lie_down();
        Prone
    })
}

/// Whether the body, on its way from `from`, is going over an edge to where it could neither crawl back nor rise.
fn is_entering_trap(body: &mut Body, from: Vec3) -> bool {
    let (tuning, up, feet, radius) =
        (body.tuning, body.tuning.up, body.motor.feet(), body.radius());
    let bump = BUMP_RADII * radius;
    let slope = body.motor.floor().map_or(0.0, |normal| radius / up.of(normal).max(0.5) - radius);
    let is_borne = body.probe().floor(feet, radius, bump + slope).is_some();
    if up.of(feet - from) > SLACK || (is_borne && body.is_on_floor()) {
        return false;
    }
    // It would come down a little way out from the edge.
    let (hull, way) =
        (body.hull().grown(-tuning.skin() / 2.0), up.flat(feet - from).normalize_or_zero());
    let probe = &mut body.probe();
    let over = up.level_with(feet, from) + up.by(tuning.skin() / 2.0);
    let out = probe.cast(hull, over, way * radius).map_or(over + way * radius, |stop| stop.clear);
    let Some((landing, _)) = probe.lower(hull, out, MAX_FALL_HEIGHTS * tuning.standing_height)
    else {
        return false;
    };
    up.of(from - landing) > bump
        && body.room_to_crouch(landing + up.by(tuning.skin() / 2.0)).is_none()
}
