//! What input does to a body that is holding on.

use glam::{Vec2, Vec3};

use super::hold::{Frame, Hold};
use super::ledge::{self, Ahead};
use super::travel::Travel;
use super::{Hang, let_go};
use crate::moves::traverse;
use crate::network::{Link, LinkKind, alignment, is_toward};
use crate::{Character, Event, Intent, Reason};

/// A view this steep, as a tangent, takes the highest ledge whatever `climb_look_up_angle` is.
const LOOKING_UP: f32 = 100.0;

/// Acts on `input`. The body may have left the hang when this returns.
pub(super) fn steer(
    character: &mut Character,
    hang: &mut Hang,
    frame: &Frame,
    input: Vec2,
    delta: f32,
) -> Result<(), Reason> {
    let link = hang.hold.grip().and_then(|id| character.motor.way_toward(id, input));
    let upward = is_toward(input, Vec2::Y)
        && link.is_none_or(|link| alignment(input, Vec2::Y) >= alignment(input, link.direction));
    let mounting =
        frame.can_mount && upward && (hang.hold.grip().is_some() || input.y > input.x.abs());
    if mounting {
        let outcome = mount(character, frame);
        if outcome.is_ok() || link.is_none() {
            character.memory.buttons.take_jump();
            return outcome;
        }
    }
    match link {
        Some(link) => {
            character.memory.buttons.take_jump();
            take_link(character, hang, frame, link)
        }
        None if character.memory.buttons.take_jump() => {
            push_off(character, hang, frame);
            Ok(())
        }
        None if hang.hold.grip().is_none() && is_toward(input, Vec2::X * input.x) => {
            shimmy(character, hang, frame, input.x * character.tuning.hang_move_speed * delta);
            Ok(())
        }
        None => Ok(()),
    }
}

/// Climbs out through the ledge search.
pub(super) fn mount(character: &mut Character, frame: &Frame) -> Result<(), Reason> {
    let (tuning, up) = (character.tuning, character.tuning.up);
    let mut seeker = character
        .seeker(Intent { look_direction: up.by(LOOKING_UP) - frame.outward, ..character.intent });
    // The hands are already up there, whatever the reach from the ground is.
    seeker.fallen =
        (up.of(frame.point - seeker.feet) + tuning.radius - tuning.climb_max_height).max(0.0);
    seeker.ledge_above = Some(up.of(frame.point - seeker.feet) - tuning.radius);
    let plan = crate::find_traversal(character.motor, tuning, &seeker)?;
    traverse::start(character, plan);
    Ok(())
}

fn take_link(
    character: &mut Character,
    hang: &mut Hang,
    frame: &Frame,
    link: Link,
) -> Result<(), Reason> {
    let to = Hold::Grip(link.to);
    let next = to.frame(&mut character.probe())?;
    let from = hang.hold.grip();
    set_out(character, hang, frame, link.kind, to, &next)?;
    character.events.extend(from.map(|from| Event::LinkStarted {
        from,
        to: link.to,
        kind: link.kind,
    }));
    Ok(())
}

fn set_out(
    character: &mut Character,
    hang: &mut Hang,
    frame: &Frame,
    kind: LinkKind,
    to: Hold,
    next: &Frame,
) -> Result<(), Reason> {
    let probe = &mut character.probe();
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
fn shimmy(character: &mut Character, hang: &mut Hang, frame: &Frame, distance: f32) {
    let feet = frame.to_world(hang.offset);
    let probe = &mut character.probe();
    match ledge::ahead(probe, frame, feet, distance) {
        Some(Ahead::Edge(hold, next)) => {
            let hull = probe.tuning.hull(false);
            // Something in the way would nudge the body back from under its hands.
            let keeps_up = |place: &Vec3| {
                next.to_local(*place).x.abs() <= hang.offset.x.abs().max(probe.tuning.skin())
            };
            if let Some(place) = next.place(probe).filter(keeps_up)
                && probe.passes(hull, feet, place)
            {
                (hang.hold, hang.offset, hang.shimmying) = (hold, next.to_local(place), true);
            }
        }
        Some(Ahead::Corner(hold, next)) => {
            set_out(character, hang, frame, LinkKind::Move, hold, &next).unwrap_or(())
        }
        None => {}
    }
}

fn push_off(character: &mut Character, hang: &Hang, frame: &Frame) {
    let tuning = character.tuning;
    let up = tuning.up.by(tuning.take_off_speed());
    let_go(
        character,
        Reason::Released,
        hang.base_velocity + frame.outward * tuning.hang_push_speed + up,
    );
    character.events.push(Event::Jumped);
}
