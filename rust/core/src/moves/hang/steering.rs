//! What input does to a body that is holding on.

use glam::{Vec2, Vec3};

use super::grasp::Grasp;
use super::travel::Travel;
use super::{Hang, leaping};
use crate::body::Body;
use crate::body::contract::Next;
use crate::level::holds::ledge::{self, Ahead};
use crate::level::holds::{Frame, Hold, drawn, leap};
use crate::level::network::{Link, LinkKind, alignment, is_toward};
use crate::{Event, Plan, Reason};

/// The most that the body outruns its hands by, as it swings round the corner between two facets.
const MAX_SWING: f32 = 1.25;

/// Acts on `input`. Gives what comes next, if that ends the hang.
pub(super) fn steer(
    body: &mut Body,
    hang: &mut Hang,
    frame: &Frame,
    input: Vec2,
    delta: f32,
) -> Result<Option<Next>, Reason> {
    let link = hang.hold.grip().and_then(|id| body.motor.way_toward(id, input));
    let upward = is_toward(input, Vec2::Y)
        && link.is_none_or(|link| alignment(input, Vec2::Y) >= alignment(input, link.direction));
    let mounting =
        frame.can_mount && upward && (hang.hold.grip().is_some() || input.y > input.x.abs());
    let leaps = body.tuning.ledge_leap_enabled && link.is_none() && body.has_jump_press();
    hang.refused &= !leaps;
    if mounting && !(leaps && leaping::looks_back(body, frame)) {
        let outcome = mount(body, frame, &hang.grasp);
        if outcome.is_ok() || (link.is_none() && !leaps) {
            body.take_jump_press();
            return outcome.map(|plan| Some(Next::Climb(Box::new(plan))));
        }
    }
    match link {
        Some(link) => {
            body.take_jump_press();
            take_link(body, hang, frame, link).map(|()| None)
        }
        None if body.take_jump_press() => {
            match leaps.then(|| leaping::leap(body, hang, frame, input)) {
                Some(outcome) if outcome.is_ok() || input != Vec2::ZERO => outcome.map(|()| None),
                _ => Ok(Some(push_off(body, hang, frame))),
            }
        }
        None if is_toward(input, Vec2::X * input.x) => {
            go_sideways(body, hang, frame, input.x * body.tuning.hang_move_speed * delta);
            Ok(None)
        }
        None => Ok(None),
    }
}

/// Along the ledge, onto a point that is on it, or from a point or a ledge's end to the next ledge.
fn go_sideways(body: &mut Body, hang: &mut Hang, frame: &Frame, distance: f32) {
    let (side, on_ledge) = (distance.signum(), hang.hold.grip().is_none());
    let takes_points = on_ledge && (body.tuning.ledge_leap_enabled || hang.hold.rail().is_some());
    let point = takes_points.then(|| leap::point_beside(&mut body.probe(), frame, side)).flatten();
    if point.is_some_and(|(to, next)| set_out(body, hang, frame, LinkKind::Move, to, &next).is_ok())
    {
        return;
    } else if on_ledge {
        shimmy(body, hang, frame, distance);
    }
    if !hang.shimmying
        && hang.travel.is_none()
        && let Some((to, next)) = leap::ledge_beside(&mut body.probe(), hang.hold, frame, side)
    {
        set_out(body, hang, frame, LinkKind::Move, to, &next).unwrap_or(());
    }
}

/// The way out, through the ledge search.
pub(super) fn mount(body: &mut Body, frame: &Frame, grasp: &Grasp) -> Result<Plan, Reason> {
    let plan = body.way_over(frame.point, frame.outward)?;
    let held = [-1.0, 1.0].map(|side| grasp.hand(frame, side).pose);
    Ok(plan.starting_on(held, body.tuning.min_tread()))
}

fn take_link(body: &mut Body, hang: &mut Hang, frame: &Frame, link: Link) -> Result<(), Reason> {
    let to = Hold::Grip(link.to);
    let next = to.frame(&mut body.probe())?;
    let from = hang.hold.grip();
    set_out(body, hang, frame, link.kind, to, &next)?;
    body.events.extend(from.map(|from| Event::LinkStarted { from, to: link.to, kind: link.kind }));
    Ok(())
}

pub(super) fn set_out(
    body: &mut Body,
    hang: &mut Hang,
    frame: &Frame,
    kind: LinkKind,
    to: Hold,
    next: &Frame,
) -> Result<(), Reason> {
    let probe = &mut body.probe();
    let feet = frame.to_world(hang.offset);
    let place = next.place(probe, feet).ok_or(Reason::NoRoom)?;
    hang.travel = Some(Travel::link(probe, kind, (hang.hold, *frame), feet, next, place)?);
    (hang.hold, hang.offset, hang.impact_speed) = (to, next.to_local(place), 0.0);
    Ok(())
}

/// Gaps and walls just stop it.
fn shimmy(body: &mut Body, hang: &mut Hang, frame: &Frame, distance: f32) {
    let feet = frame.to_world(hang.offset);
    let probe = &mut body.probe();
    let ahead = match hang.hold.rail() {
        Some(id) => {
            drawn::ahead(probe, id, frame, distance).map(|(hold, next)| Ahead::Edge(hold, next))
        }
        None => ledge::ahead(probe, frame, feet, distance),
    };
    match ahead {
        Some(Ahead::Edge(hold, next)) => {
            let hull = probe.tuning.hull(false);
            let swing = frame.ideal_place(probe).distance(next.ideal_place(probe));
            let share = MAX_SWING * distance.abs() / swing;
            let eased = (share < 1.0).then(|| ledge::toward(probe, frame, hold, &next, share));
            let (hold, next) = eased.flatten().unwrap_or((hold, next));
            // Something in the way would nudge the body back from under its hands.
            let keeps_up = |place: &Vec3| {
                (hold.rail().is_some() && !probe.tuning.locks.any())
                    || next.to_local(*place).x.abs() <= hang.offset.x.abs().max(probe.tuning.skin())
            };
            if let Some(place) = next.place(probe, feet).filter(keeps_up)
                && probe.passes(hull, feet, place)
            {
                hang.grasp.follow(body, frame, (hold, &next), distance * share.min(1.0));
                (hang.hold, hang.offset, hang.shimmying) = (hold, next.to_local(place), true);
            }
        }
        Some(Ahead::Corner(hold, next)) => {
            set_out(body, hang, frame, LinkKind::Move, hold, &next).unwrap_or(())
        }
        None => {}
    }
}

fn push_off(body: &mut Body, hang: &Hang, frame: &Frame) -> Next {
    let tuning = body.tuning;
    let up = tuning.up.by(tuning.take_off_speed());
    body.announce(Event::Jumped);
    Next::LetGo(Reason::Released, hang.base_velocity + frame.outward * tuning.hang_push_speed + up)
}
