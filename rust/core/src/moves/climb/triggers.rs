//! Decides when input starts a climb.

use glam::Vec3;

use crate::body::{Body, MIN_WISH, Support};
use crate::holds::reach::grips_in_reach;
use crate::search::edges_ahead;
use crate::{Button, Event, Plan, Reason, Seeker, Trigger};

/// A drift slower than this, in m/s, does not count as going that way.
const MIN_DRIFT: f32 = 1.0;

/// The climb that the input asks for, if there is one.
pub(super) fn asked_for(body: &mut Body) -> Option<Plan> {
    let trigger = body.tuning.climb_trigger;
    let reaching = body.intent.jump || trigger == Trigger::Automatic;
    match body.manner.support {
        _ if trigger == Trigger::Manual => None,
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

/// [`catch`], if the input or the flight goes toward the ledge.
fn catch_ahead(body: &mut Body) -> Option<Plan> {
    let (wish, velocity) = (body.wish(), body.velocity());
    let goes = |velocity: Vec3, way| {
        wish.dot(way) > MIN_WISH || (velocity.dot(way) > MIN_DRIFT && wish.dot(way) > -MIN_WISH)
    };
    let plan = goes(velocity, body.heading()).then(|| catch(body))??;
    goes(velocity_against(body, &plan), -plan.wall_normal).then_some(plan)
}

/// The ledge that a body in the air can catch now.
pub(crate) fn catch(body: &mut Body) -> Option<Plan> {
    let ready = body.tuning.catch_enabled && body.memory.catch_delay <= 0.0;
    let plan = ready.then(|| body.climb_ahead().cloned())??;
    let velocity = velocity_against(body, &plan);
    (!flies_over(body, &plan, velocity)).then_some(plan)
}

fn velocity_against(body: &mut Body, plan: &Plan) -> Vec3 {
    body.velocity() + body.frame_velocity() - body.motor.velocity_at(plan.base, plan.edge)
}

/// Whether the jump clears the edge by itself, so that a catch would only slow the player down.
fn flies_over(body: &mut Body, plan: &Plan, velocity: Vec3) -> bool {
    let (tuning, feet) = (body.tuning, body.motor.feet());
    let gravity = tuning.fall_gravity() * body.gravity_scale();
    let speed = -velocity.dot(plan.wall_normal);
    let distance = (feet - plan.edge).dot(plan.wall_normal);
    let is_above_edge_after = |metres: f32| {
        let time = metres.max(0.0) / speed;
        (tuning.up.of(velocity) - gravity * time / 2.0) * time > plan.height
    };
    speed > MIN_DRIFT
        && !plan.crouched
        && is_above_edge_after(distance - tuning.radius / 2.0)
        && is_above_edge_after(distance)
}
