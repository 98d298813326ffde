//! Leaping from a hang to whatever is that way, with no link.

use glam::{Vec2, Vec3};

use super::Hang;
use super::steering::set_out;
use crate::body::Body;
use crate::level::holds::leap::{self, LeapTarget};
use crate::level::holds::{Frame, Hold};
use crate::level::network::{LinkKind, is_toward};
use crate::level::rails::RailKind;
use crate::{Event, Hit, Kind, Reason};

/// A view that points out of the wall by more than this cosine (70 degrees) looks behind.
const LOOKING_BACK: f32 = 0.34;

/// The most holds that one leap sweeps to.
const MAX_TRIES: usize = 6;

impl Hang {
    pub fn leap_target(&self, body: &mut Body, input: Vec2) -> Option<LeapTarget> {
        let is_ready = body.tuning.ledge_leap_enabled && self.travel.is_none() && input.is_finite();
        let frame = is_ready.then(|| self.hold.frame(&mut body.probe()).ok())??;
        let link = self.hold.grip().and_then(|id| body.motor.way_toward(id, input));
        let linked = link.map(|link| Hold::Grip(link.to));
        let to = linked.or_else(|| {
            set_out_for(body, &mut self.clone(), &frame, input).ok().map(|(to, _)| to)
        })?;
        Some(LeapTarget::of(to, &to.frame(&mut body.probe()).ok()?))
    }
}

pub(super) fn looks_back(body: &Body, frame: &Frame) -> bool {
    body.heading().dot(frame.outward) > LOOKING_BACK
}

pub(super) fn leap(
    body: &mut Body,
    hang: &mut Hang,
    frame: &Frame,
    input: Vec2,
) -> Result<(), Reason> {
    let (_, to) = set_out_for(body, hang, frame, input)?;
    body.tire(body.tuning.grip_leap_cost);
    body.events.push(Event::LeapStarted(to.point));
    Ok(())
}

/// Starts the travel to the best hold that has a clear way to it.
fn set_out_for(
    body: &mut Body,
    hang: &mut Hang,
    frame: &Frame,
    input: Vec2,
) -> Result<(Hold, Frame), Reason> {
    let along_wall = (frame.basis * input.extend(0.0)).try_normalize();
    let aims: [Option<Vec3>; 2] = if looks_back(body, frame) && input.y >= input.x.abs() {
        [Some(frame.outward), None]
    } else {
        // Down on the stick is also away from the wall.
        [along_wall, is_toward(input, Vec2::NEG_Y).then_some(frame.outward)]
    };
    let mut refusal = None;
    for aim in aims.into_iter().flatten() {
        for (to, next) in
            leap::targets(body.motor, body.tuning, frame, aim).into_iter().take(MAX_TRIES)
        {
            let permitted = match to {
                Hold::Ledge(base, _) => body.permit(
                    Kind::Leap,
                    Hit { point: next.point, normal: next.outward, body: base },
                ),
                _ => Ok(()),
            };
            match permitted.and_then(|()| set_out(body, hang, frame, LinkKind::Jump, to, &next)) {
                Ok(()) => return Ok((to, next)),
                Err(reason) => refusal = refusal.max(Some(reason)),
            }
        }
    }
    Err(refusal.unwrap_or(Reason::NoHold))
}

/// Whether a leap has come to a rail that is no ledge, which that rail's own move then takes.
pub(super) fn hands_over(body: &mut Body, hang: &Hang) -> bool {
    let id = hang.hold.rail().filter(|_| hang.travel.is_none());
    let is_over =
        id.is_some_and(|id| body.probe().rail(id).is_ok_and(|it| it.kind != RailKind::Ledge));
    if is_over {
        body.memory.reaching.set_reflex(true);
        body.happenings.has_moved = true;
    }
    is_over
}
