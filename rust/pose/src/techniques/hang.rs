//! Hanging from an edge, with the feet on the wall or dangling; shimmying and leaping along it.

use glam::{FloatExt, Quat, Vec3};
use traversal_core::Phase;

use super::Moment;
use super::footwork::{Footwork, Track};
use super::pace::Pace;
use super::suspended::Dangle;
use crate::contacts::axes;
use crate::cue::Level;
use crate::math::{across, arch, at, closing, ramp, side_of, standing, tilt};
use crate::stance::{Goal, Stance};

#[derive(Default)]
pub(crate) struct Hang {
    /// While the feet have a wall.
    footwork: Option<Footwork>,
    dangle: Dangle,
    /// From 0 to 1, eased.
    braced: f32,
}

impl Hang {
    pub fn perform(&mut self, moment: &Moment, level: &mut dyn Level) -> Stance {
        let Moment { build, up, cue, delta, .. } = *moment;
        let (arm, outward) = (build.arm(), across(cue.report.wall_normal, up));
        let grip = moment.feet + up * cue.tuning.hang_depth() - outward * cue.tuning.hang_gap();
        let follow = if delta > 0.0 { closing(0.3, delta) } else { 1.0 };
        self.braced = self.braced.lerp(f32::from(cue.report.braced), follow);
        let leap =
            if cue.report.phase == Some(Phase::Leap) { arch(moment.progress()) } else { 0.0 };
        let travel = moment.velocity.reject_from_normalized(outward);
        let frame = moment.facing * tilt((0.07 * travel.dot(moment.right)).clamp(-0.3, 0.3));

        // Braced, the hips sit back from the wall. Free, they hang under the hands.
        let drop = build.palm
            + arm * 1.08.lerp(0.92, self.braced) * (1.0 - 0.35 * leap)
            + 0.96 * build.trunk;
        let gap = (0.13 * build.size()).lerp(0.17 * build.size() + 0.33 * build.leg(), self.braced);
        let gap = gap + 0.2 * build.stockiness() * build.crown;
        let swing = self.dangle.follow(moment) * (1.0 - self.braced);
        let hips = grip - up * drop + outward * gap + swing * 0.5 * drop;
        let mut stance = Stance::leaning(hips, frame, 0.18 * self.braced);
        stance.tip(Quat::from_scaled_axis(swing.cross(up) * 0.5));
        self.dangle.hang_legs(&mut stance, moment, 0.75 * leap.max(self.braced));
        self.brace(&mut stance, moment, outward, level);
        for hand in 0..2 {
            let target = moment.target(hand);
            let (top, out, point) = axes(&target.pose);
            let beside = moment.right * side_of(hand) * 1.2 * build.limbs[1].root.x;
            let ready = grip + beside + outward * 0.1 - up * 0.5 * build.palm
                + (travel * 0.06).clamp_length_max(0.4 * arm);
            let held = build.fingers_over(point, top, out).swivelled(0.3);
            stance.limbs[hand] = Goal { at: ready, hold: 0.0, curl: 0.15, aim: 0.6, ..held };
            stance.reach(hand, held, target.weight);
        }
        stance.look(-outward + up * 0.45 + (travel * 0.9).clamp_length_max(1.8));
        stance
    }

    fn brace(
        &mut self,
        stance: &mut Stance,
        moment: &Moment,
        outward: Vec3,
        level: &mut dyn Level,
    ) {
        let Moment { build, up, .. } = *moment;
        let Some(wall) = moment.amid_targets(2) else {
            self.footwork = None;
            return;
        };
        let under = stance.hips - up * 0.62 * build.leg();
        let velocity = moment.velocity.reject_from_normalized(outward);
        let track = Track {
            origin: under - outward * (under - wall).dot(outward),
            frame: standing(outward, up),
            velocity,
            grade: 0.0,
            homes: [0, 1]
                .map(|foot| at(0.23 * side_of(foot), 0.0, 0.05 * side_of(foot)) * build.leg()),
            turning: 0.0,
            splay: 0.0,
            span: 0.7 * moment.cue.tuning.radius,
            depth: 0.8 * moment.cue.tuning.radius,
            pace: Pace {
                run: 0.0,
                lead: 0.38,
                stance: 0.42 * build.leg(),
                ..Pace::new(build, velocity.length(), 0.42)
            },
        };
        let footwork =
            self.footwork.get_or_insert_with(|| Footwork::new(moment, &track, None, level));
        footwork.step(moment, &track, level);
        for (index, foot) in footwork.feet.iter().enumerate() {
            let point = foot.spot.point + outward * 0.07 * build.leg() * foot.lift(0.0);
            let goal = build.toes_on(2 + index, point, up, foot.spot.normal, 0.5).swivelled(0.4);
            let weight = ramp(moment.target(2 + index).weight, 0.0, 1.0);
            stance.reach(2 + index, Goal { hold: foot.hold(), ..goal }, weight);
        }
    }
}
