//! Decides when input starts a climb.

use glam::Vec3;

use crate::body::{Body, MIN_DRIFT, MIN_WISH, Support};
use crate::level::holds::reach::grips_in_reach;
use crate::level::search::edges_ahead;
use crate::{Button, Event, Plan, Reason, Seeker, Trigger};

/// The climb that the input asks for, if there is one.
pub(super) fn asked_for(body: &mut Body) -> Option<Plan> {
    let trigger = body.tuning.climb_trigger;
    let reaching = body.intent.jump || trigger == Trigger::Automatic;
    match body.traits.support {
        _ if trigger == Trigger::Manual || body.intent.refuses_climbs() => None,
        Support::Water if body.intent.jump => unless_backing_away(body),
        Support::Water | Support::Air => reaching.then(|| catch_ahead(body))?,
        Support::Thrust if reaching && !body.is_on_floor() => catch_ahead(body),
        _ => body.has_jump_press().then(|| unless_backing_away(body))?,
    }
}

fn unless_backing_away(body: &mut Body) -> Option<Plan> {
    if body.wish_ahead() < -MIN_WISH {
        return None;
    }
    match body.find_traversal() {
        Ok(plan) => return Some(plan),
        // An ordinary jump is not a refused climb.
        Err(Reason::NoObstacle | Reason::Walkable) => {}
        Err(Reason::TooHigh) if jump_reaches_something(body) => {}
        Err(reason) if body.has_press(Button::Jump, 0.0) => {
            body.events.push(Event::TraversalRefused(reason));
        }
        Err(_) => {}
    }
    None
}

/// Whether a grip or an edge will be in reach at the top of the jump that is about to start.
fn jump_reaches_something(body: &mut Body) -> bool {
    let tuning = body.tuning;
    let extra_height = tuning.jump_rise(body.gravity_scale());
    let kicks = tuning.wall_kick_enabled && body.flat_velocity().length() >= tuning.wall_min_speed;
    let extra_height = extra_height + if kicks { tuning.wall_kick_height } else { 0.0 };
    let seeker = Seeker { extra_height, ..body.seeker(body.intent) };
    let is_above_reach =
        |(edge, _): &(Vec3, Vec3)| tuning.up.of(*edge - seeker.feet) > tuning.climb_max_height;
    tuning.jump_enabled
        && body.is_on_floor()
        && (!grips_in_reach(&mut body.probe(), &seeker).is_empty()
            || edges_ahead(&mut body.probe(), &seeker).iter().any(is_above_reach))
}

/// [`Body::catch`], if the input or the flight goes toward the ledge.
fn catch_ahead(body: &mut Body) -> Option<Plan> {
    let (wish, velocity) = (body.wish(), body.velocity());
    let goes = |velocity: Vec3, way| {
        wish.dot(way) > MIN_WISH || (velocity.dot(way) > MIN_DRIFT && wish.dot(way) > -MIN_WISH)
    };
    let plan = goes(velocity, body.heading()).then(|| body.catch())??;
    goes(body.velocity_toward(&plan), -plan.wall_normal).then_some(plan)
}
