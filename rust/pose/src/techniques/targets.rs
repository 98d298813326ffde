//! Makes contacts of the targets that a move gives.

use glam::Vec3;

use super::Moment;
use crate::contacts::{Spot, axes};
use crate::cue::Level;
use crate::math::ramp;
use crate::stance::{Goal, Stance};

/// Metres from a target at which it is felt whether a wall goes on above it.
const FEEL: f32 = 0.1;

/// A hand on an edge. It hangs by its fingers, and turns onto its palm as the shoulder comes up.
pub(super) fn on_lip(moment: &Moment, stance: &Stance, arm: usize) -> Goal {
    let build = moment.build;
    let (up, outward, point) = axes(&moment.target(arm).pose);
    let above = (stance.root(build, arm) - point).dot(moment.up) / build.arm();
    let palm = build.palm_on(point - outward * 0.55 * build.palm, up, -outward);
    let goal = build.fingers_over(point, up, outward).lerp(&palm, ramp(above, -0.45, 0.0));
    goal.swivelled(0.25 + 0.45 * ramp(above, -0.6, 0.0) * ramp(above, 0.8, 0.3))
}

/// A limb on whatever is at its target: the face of a wall, or else the top of something.
pub(super) fn on_anything(
    moment: &Moment,
    stance: &Stance,
    limb: usize,
    shift: Vec3,
    level: &mut dyn Level,
) -> Goal {
    let (build, target) = (moment.build, moment.target(limb));
    let (up, outward, point) = axes(&target.pose);
    let (point, depth) = (point + shift, outward * FEEL);
    let above = point + up * FEEL / 2.0;
    let wall = (target.weight > 0.0)
        .then(|| level.first_hit(above + depth * 2.0, above - depth))
        .flatten();
    match wall
        .map(|wall| (wall.normal, point + wall.normal * (wall.point - point).dot(wall.normal)))
    {
        Some((normal, point)) if limb < 2 => {
            build.palm_on(point, normal, up).curled(0.2).swivelled(0.35)
        }
        Some((normal, point)) => build.toes_on(limb, point, up, normal, 0.5).swivelled(0.55),
        None if limb < 2 => on_lip(moment, stance, limb),
        None => build.sole_on(&Spot { point, normal: up, ahead: -outward }, 0.0),
    }
}

/// Lays the targets of a game's own move over a stance.
pub(super) fn obey(stance: &mut Stance, moment: &Moment, level: &mut dyn Level) {
    for limb in (0..4).filter(|limb| moment.target(*limb).weight > 0.0) {
        let goal = on_anything(moment, stance, limb, Vec3::ZERO, level);
        stance.reach(limb, goal, moment.target(limb).weight);
    }
}
