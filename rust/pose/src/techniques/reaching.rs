//! Hands that go out to a rail before the body takes it.

use glam::{FloatExt, Quat, Vec3};

use super::Moment;
use crate::cue::Level;
use crate::math::{closing, ramp, side_of};
use crate::stance::{Goal, Stance};

/// Seconds of travel ahead in which a hold is noticed.
const FORESIGHT: f32 = 0.3;

/// Metres a second at which the figure has to close on it.
const LEAST_SPEED: f32 = 0.8;

#[derive(Default)]
pub(super) struct Reach {
    /// From 0 to 1, eased.
    weight: f32,
    /// From the chest toward the hold.
    way: Vec3,
}

impl Reach {
    pub fn perform(&mut self, stance: &mut Stance, moment: &Moment, level: &mut dyn Level) {
        let (build, chest) = (moment.build, stance.chest_place(moment.build));
        let hold = hold_ahead(moment, level);
        self.way = hold.map_or(self.way, |hold| (hold - chest).normalize_or(moment.ahead));
        self.weight = self.weight.lerp(f32::from(hold.is_some()), closing(0.2, moment.delta));
        if self.weight < 0.01 {
            return;
        }
        // The trunk hangs back, so that the hands get there first.
        stance.shift(-moment.ahead * 0.3 * build.leg() * self.weight);
        stance.tip(Quat::from_axis_angle(moment.right, 0.2 * self.weight));
        for arm in 0..2 {
            // One hand leads.
            let way = (self.way + moment.up * 0.2 * side_of(arm)).normalize_or(moment.ahead);
            let wrist = stance.root(build, arm) + way * 0.85 * build.arm();
            stance.reach(arm, Goal::free(wrist).curled(0.1), ramp(self.weight, 0.0, 1.0));
        }
    }
}

fn hold_ahead(moment: &Moment, level: &mut dyn Level) -> Option<Vec3> {
    let Moment { build, up, ahead, style, cue, .. } = *moment;
    let is_busy = style.faces_the_look() || style.grips.contains(&true) || cue.report.crouching;
    let travel = (moment.velocity * FORESIGHT).clamp_length_max(1.5 * build.arm());
    if is_busy || moment.velocity.length() < LEAST_SPEED {
        return None;
    }
    let head = moment.feet + up * cue.tuning.standing_height;
    let is_in_the_way = |hold: &Vec3| {
        let way = *hold - head;
        // From a floor, only a rail that comes down to the head is taken.
        let highest = if cue.is_on_floor { 0.1 } else { 1.0 } * build.arm();
        way.length() < build.arm() + travel.length()
            && way.dot(moment.velocity) > LEAST_SPEED * way.length()
            && way.dot(moment.right).abs() < cue.tuning.radius
            && way.dot(ahead) > 0.0
            && (-0.3 * build.arm()..highest + travel.dot(up).max(0.0)).contains(&way.dot(up))
    };
    level.holds_near(head, build.arm() + travel.length()).into_iter().find(is_in_the_way)
}
