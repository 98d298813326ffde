//! What input does to a body that is holding on.

use glam::{Vec2, Vec3};

use super::Hang;
use super::grasp::Grasp;
use super::travel::Travel;
use crate::body::Body;
use crate::contract::Next;
use crate::holds::ledge::{self, Ahead};
use crate::holds::{Frame, Hold};
use crate::network::{Link, LinkKind, alignment, is_toward};
use crate::{Event, Intent, Plan, Reason};

/// A view this steep, as a tangent, takes the highest ledge whatever `climb_look_up_angle` is.
const LOOKING_UP: f32 = 100.0;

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
    if mounting {
        let outcome = mount(body, frame, &hang.grasp);
        if outcome.is_ok() || link.is_none() {
            body.take_jump_press();
            return outcome.map(|plan| Some(Next::Climb(Box::new(plan))));
        }
    }
    match link {
        Some(link) => {
            body.take_jump_press();
            take_link(body, hang, frame, link).map(|()| None)
        }
        None if body.take_jump_press() => Ok(Some(push_off(body, hang, frame))),
        None if hang.hold.grip().is_none() && is_toward(input, Vec2::X * input.x) => {
            shimmy(body, hang, frame, input.x * body.tuning.hang_move_speed * delta);
            Ok(None)
        }
        None => Ok(None),
    }
}

/// The way out, through the ledge search.
pub(super) fn mount(body: &mut Body, frame: &Frame, grasp: &Grasp) -> Result<Plan, Reason> {
    let (tuning, up) = (body.tuning, body.tuning.up);
    let mut seeker =
        body.seeker(Intent { look_direction: up.by(LOOKING_UP) - frame.outward, ..body.intent });
    // The hands are already up there, whatever the reach from the ground is.
    seeker.extra_height =
        (up.of(frame.point - seeker.feet) + tuning.radius - tuning.climb_max_height).max(0.0);
    seeker.ledge_above = Some(up.of(frame.point - seeker.feet) - tuning.radius);
    let mut plan = crate::find_traversal(body.motor, tuning, &seeker)?;
    let held = [-1.0, 1.0].map(|side| grasp.hand(frame, side).pose);
    for (top, held) in plan.hands.iter_mut().zip(held) {
        // A hand that is about where the climb wants it stays there.
        if top.translation.distance(held.translation) < tuning.min_tread() {
            *top = held;
        }
    }
    plan.held = Some(held);
    Ok(plan)
}

fn take_link(body: &mut Body, hang: &mut Hang, frame: &Frame, link: Link) -> Result<(), Reason> {
    let to = Hold::Grip(link.to);
    let next = to.frame(&mut body.probe())?;
    let from = hang.hold.grip();
    set_out(body, hang, frame, link.kind, to, &next)?;
    body.events.extend(from.map(|from| Event::LinkStarted { from, to: link.to, kind: link.kind }));
    Ok(())
}

fn set_out(
    body: &mut Body,
    hang: &mut Hang,
    frame: &Frame,
    kind: LinkKind,
    to: Hold,
    next: &Frame,
) -> Result<(), Reason> {
    let probe = &mut body.probe();
    let place = next.place(probe).ok_or(Reason::NoRoom)?;
    hang.travel = Some(Travel::link(
        probe,
        kind,
        (hang.hold, *frame),
        frame.to_world(hang.offset),
        next,
        place,
    )?);
    (hang.hold, hang.offset) = (to, next.to_local(place));
    Ok(())
}

/// Gaps and walls just stop it.
fn shimmy(body: &mut Body, hang: &mut Hang, frame: &Frame, distance: f32) {
    let feet = frame.to_world(hang.offset);
    let probe = &mut body.probe();
    match ledge::ahead(probe, frame, feet, distance) {
        Some(Ahead::Edge(hold, next)) => {
            let hull = probe.tuning.hull(false);
            let swing = frame.ideal_place(probe).distance(next.ideal_place(probe));
            let share = MAX_SWING * distance.abs() / swing;
            let eased = (share < 1.0).then(|| ledge::toward(probe, frame, hold, &next, share));
            let (hold, next) = eased.flatten().unwrap_or((hold, next));
            // Something in the way would nudge the body back from under its hands.
            let keeps_up = |place: &Vec3| {
                next.to_local(*place).x.abs() <= hang.offset.x.abs().max(probe.tuning.skin())
            };
            if let Some(place) = next.place(probe).filter(keeps_up)
                && probe.passes(hull, feet, place)
            {
                hang.grasp.follow(probe, frame, &next, distance * share.min(1.0));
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
