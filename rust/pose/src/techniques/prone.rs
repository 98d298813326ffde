//! Crawling on the belly. The capsule is round the head and shoulders, and the rest trails it.

use glam::FloatExt;

use super::Moment;
use crate::cue::Level;
use crate::math::{aimed, arch, bow, closing, ramp, side_of, twist};
use crate::stance::{Goal, Stance};

/// Radians by which the legs may trail to a side, where there is a wall behind. The least is tried first.
const BENDS: [f32; 9] = [0.0, 0.45, -0.45, 0.9, -0.9, 1.4, -1.4, 2.0, -2.0];

/// The share of a leg that one pull takes the body along.
const PULL: f32 = 0.42;

#[derive(Default)]
pub(crate) struct Prone {
    /// The share of two pulls.
    cycle: f32,
    /// These are eased: one of `BENDS`, the share of its length that the body has room for, and the sine of its slope.
    bend: f32,
    room: Option<f32>,
    slope: f32,
}

impl Prone {
    pub fn perform(&mut self, moment: &Moment, level: &mut dyn Level) -> Stance {
        let Moment { build, up, feet, delta, .. } = *moment;
        let (leg, size) = (build.leg(), build.size());
        self.find_room(moment, level);
        self.cycle =
            (self.cycle + moment.moved.dot(moment.ahead) / (2.0 * PULL * leg)).rem_euclid(1.0);
        let along = moment.ahead.rotate_axis(up, self.bend);
        let neck = feet - moment.ahead * 0.35 * build.crown;
        let behind = neck - along * (build.back() + 0.3 * leg);
        let span = up * moment.cue.capsule().radius * 1.6;
        let drop = level
            .first_hit(behind + span, behind - span * 1.5)
            .map_or(0.0, |hit| (feet - hit.point).dot(up));
        self.slope = self.slope.lerp(drop / (build.back() + 0.3 * leg), closing(0.2, delta));
        let spine = (along + up * self.slope).normalize();
        let (right, back) = (along.cross(up), along.cross(up).cross(spine));
        let sway = (std::f32::consts::TAU * self.cycle).cos();

        let hips = neck - spine * 0.97 * build.back() + back * 0.125 * size;
        let frame = aimed(-back, spine);
        let mut stance = Stance::leaning(hips, frame, 0.0);
        let raised = ((moment.cue.height() - 0.125 * size - 1.1 * build.crown) / build.back())
            .clamp(0.0, 0.3);
        (stance.pelvis, stance.chest) =
            (frame * twist(0.18 * sway), frame * bow(-1.7 * raised) * twist(-0.08 * sway));
        let folded = ramp(self.room.unwrap_or(1.0), 1.0, 0.5);
        for side in 0..2 {
            let (out, phase) = (right * side_of(side), (self.cycle + 0.5 * side as f32).fract());
            // It goes back on the floor as fast as the body goes on, and then forward again.
            let (reach, lift) = ((2.0 * phase - 1.0).abs(), arch(2.0 * phase - 1.0));
            let palm = neck
                + spine * (0.12 + (reach - 0.3) * PULL) * leg
                + out * (0.3 - 0.12 * reach) * build.arm();
            let goal = build.palm_on(palm + back * 0.04 * lift * size, back, spine - out * 0.5);
            stance.limbs[side] = Goal { hold: 0.0, ..goal.swivelled(0.9) };
            let drawn = ((1.0 - reach) * 0.75).max(folded);
            let ankle =
                hips - spine * (0.97 - PULL * drawn) * leg + out * (0.17 + 0.13 * drawn) * leg;
            let goal = Goal::free(ankle - back * 0.04 * size).curled(0.0).swivelled(1.35);
            stance.limbs[2 + side] = Goal {
                turn: aimed(out - spine * 0.8 - back * 0.25, spine + out),
                aim: 0.8,
                ..goal
            };
        }
        stance.look(moment.gaze());
        stance
    }

    fn find_room(&mut self, moment: &Moment, level: &mut dyn Level) {
        let (length, up) = (moment.build.back() + 1.25 * moment.build.leg(), moment.up);
        let centre = moment.feet + up * moment.cue.capsule().radius;
        let mut best = (0.0, 0.0);
        // It stays on the side that it has taken.
        for bend in BENDS.map(|it| it * self.bend.signum()) {
            let way = (-moment.ahead.rotate_axis(up, bend) - up * self.slope) * length;
            let wall = level.first_hit(centre, centre + way).filter(|hit| hit.normal.dot(up) < 0.6);
            let room = wall.map_or(1.0, |hit| hit.point.distance(centre) / length);
            best = if room > best.1 + 0.05 { (bend, room) } else { best };
            if wall.is_none() {
                break;
            }
        }
        let share = if self.room.is_some() { closing(0.3, moment.delta) } else { 1.0 };
        self.bend = self.bend.lerp(best.0, share);
        self.room = Some(self.room.unwrap_or(1.0).lerp(best.1, share));
    }
}
