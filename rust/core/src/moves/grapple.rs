//! The zip hook: a straight pull to an anchor, with no swing.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::safe_move::move_by;
use super::{air, ground, traverse};
use crate::character::State;
use crate::{BodyId, Character, Event, Hit, Intent, Reason, Trigger};

/// Less than this share of the pull's speed is no progress.
const MIN_PROGRESS: f32 = 0.2;

/// Seconds with no progress after which the pull gives up.
const PATIENCE: f32 = 0.15;

/// The rope snaps at this many times `grapple_range`, if its anchor runs away.
const SNAP_RANGES: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Grapple {
    /// In world space, as of the last tick.
    pub anchor: Vec3,
    /// The share of the first distance that has been covered.
    pub progress: f32,
    pub body: BodyId,
    /// The anchor and its normal in that body's space.
    local: (Vec3, Vec3),
    first_distance: f32,
    speed: f32,
    stalled_for: f32,
}

/// What the hook would hold if it were fired now.
pub(crate) fn target(character: &mut Character) -> Option<Hit> {
    let tuning = character.tuning;
    let eye = character.motor.feet() + tuning.up.by(character.memory.eye_height(tuning));
    let aim = character.intent.look() * tuning.grapple_range;
    let hit = tuning.grapple_enabled.then(|| character.probe().ray(eye, aim))??;
    character.motor.is_hookable(hit.body).then_some(hit)
}

pub(crate) fn try_start(character: &mut Character) -> bool {
    if !(character.tuning.grapple_enabled && character.memory.buttons.grapple_pressed) {
        return false;
    }
    let Some((hit, pose)) =
        target(character).and_then(|hit| Some((hit, character.motor.pose(hit.body)?)))
    else {
        character.events.push(Event::GrappleMissed);
        return false;
    };
    let (rope, into_body) = (hit.point - character.centre(), pose.inverse());
    character.enter(State::Grapple(Grapple {
        anchor: hit.point,
        progress: 0.0,
        body: hit.body,
        local: (into_body.transform_point3(hit.point), into_body.transform_vector3(hit.normal)),
        first_distance: rope.length().max(f32::EPSILON),
        speed: character.motor.velocity().dot(rope.normalize_or_zero()).max(0.0),
        stalled_for: 0.0,
    }));
    character.events.push(Event::GrappleStarted(hit.point));
    true
}

pub(crate) fn tick(character: &mut Character, mut grapple: Grapple, delta: f32) {
    let tuning = character.tuning;
    let pose = match character.motor.pose(grapple.body) {
        _ if !tuning.grapple_enabled => Err(Reason::Disabled),
        _ if !character.intent.grapple => Err(Reason::Released),
        pose => pose.ok_or(Reason::BaseLost),
    };
    let pose = match pose {
        Ok(pose) => pose,
        Err(reason) => return let_go(character, reason, delta),
    };
    grapple.anchor = pose.transform_point3(grapple.local.0);
    let normal = pose.transform_vector3(grapple.local.1).normalize_or_zero();
    let from = character.centre();
    let (way, distance) = (grapple.anchor - from).normalize_and_length();
    if distance > SNAP_RANGES * tuning.grapple_range + tuning.standing_height {
        return let_go(character, Reason::BaseLost, delta);
    }

    let gain = tuning.grapple_speed * delta / tuning.grapple_acceleration_time.max(f32::EPSILON);
    let before = grapple.speed;
    grapple.speed = (before + gain).min(tuning.grapple_speed.max(before));
    let mean = before.midpoint(grapple.speed).min(distance / delta);
    let slid = move_by(character, way * mean, delta);
    character.motor.set_velocity(slid.continued(way * (grapple.speed - mean)));

    let left = grapple.anchor.distance(character.centre());
    let stalled = (character.centre() - from).dot(way) < MIN_PROGRESS * mean * delta;
    grapple.stalled_for = if stalled { grapple.stalled_for + delta } else { 0.0 };
    grapple.progress = (1.0 - left / grapple.first_distance).clamp(0.0, 1.0);
    character.memory.state = State::Grapple(grapple);

    // A ledge that is merely passed on the way does not take over.
    let near = left < tuning.climb_max_height + tuning.climb_reach;
    if (near || slid.wall.is_some()) && climb(character, way, normal) {
        return;
    }
    let half_height = tuning.height(character.memory.crouching) / 2.0;
    let touching = tuning.radius * 1.3 + (half_height - tuning.radius) * tuning.up.of(normal).abs();
    if left <= touching || grapple.stalled_for >= PATIENCE {
        character
            .motor
            .set_velocity(character.motor.velocity().clamp_length_max(tuning.walk_speed));
        end(
            character,
            if left <= tuning.standing_height { Reason::Arrived } else { Reason::PathBlocked },
        );
    }
}

/// Hands over to a ledge along the rope, wherever the view has turned to.
fn climb(character: &mut Character, way: Vec3, normal: Vec3) -> bool {
    let up = character.tuning.up;
    // A steep rope has no heading worth the name, so the anchor's wall gives it.
    let toward = up.heading(way - normal / 2.0).unwrap_or(character.heading());
    let intent = Intent { look_direction: toward, ..character.intent };
    if character.tuning.climb_trigger != Trigger::Manual
        && let Ok(plan) = character.search(intent)
    {
        traverse::start(character, plan);
    }
    character.memory.is_traversing()
}

/// Ends the pull before it has moved, so that the body still has its tick.
fn let_go(character: &mut Character, reason: Reason, delta: f32) {
    end(character, reason);
    match character.memory.state {
        State::Air(state) => air::tick(character, state, delta),
        _ => ground::tick(character, delta),
    }
}

fn end(character: &mut Character, reason: Reason) {
    let next = character.resting_state();
    character.memory.enter_because(reason, next, character.events);
}
