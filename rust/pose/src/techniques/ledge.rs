//! What a mantle and a vault share: the ledge's own space, and the hands on its lip.

use std::cell::OnceCell;

use glam::{Quat, Vec3};
use traversal_core::Ledge;

use super::{Moment, mantle, targets, vault};
use crate::cue::Level;
use crate::math::{across, arch, ramp, standing};
use crate::stance::{Goal, Stance};

pub(crate) struct Climb {
    /// The feet as the climb began.
    footing: Option<[Goal; 2]>,
    /// The foot that goes up first.
    lead: usize,
    is_from_floor: bool,
    footholds: Footholds,
}

/// For each foot, a point and a normal on the face and on the top, in the site's own space.
type Footholds = [[OnceCell<Option<[Vec3; 2]>>; 2]; 2];

/// A climb, measured from the middle of its edge. X is along that, Y up, and Z out of the wall.
pub(super) struct Site<'a> {
    pub ledge: Ledge,
    pub frame: Quat,
    /// The capsule's feet: now, at the start and at the end.
    pub feet: Vec3,
    pub start: Vec3,
    pub landing: Vec3,
    /// From 0 to 1, as the capsule goes up.
    pub risen: f32,
    /// The height of the hips at the start.
    pub first_height: f32,
    pub lead: usize,
    footholds: &'a Footholds,
}

impl Site<'_> {
    /// The point and the normal that `foot` finds along `ray`. It is felt for once in a climb.
    pub fn foothold(
        &self,
        foot: usize,
        is_on_top: bool,
        [from, to]: [Vec3; 2],
        level: &mut dyn Level,
    ) -> Option<[Vec3; 2]> {
        let [point, normal] = (*self.footholds[foot][usize::from(is_on_top)].get_or_init(|| {
            let hit = level.first_hit(from, to)?;
            Some([self.own(hit.point), self.frame.inverse() * hit.normal])
        }))?;
        Some([self.place(point), self.frame * normal])
    }

    pub fn place(&self, own: Vec3) -> Vec3 {
        self.ledge.edge + self.frame * own
    }

    pub fn own(&self, point: Vec3) -> Vec3 {
        self.frame.inverse() * (point - self.ledge.edge)
    }

    /// Puts a hand on its target by `weight`, if it is within `stretch` arm's lengths of that.
    pub fn put_hand(
        &self,
        stance: &mut Stance,
        moment: &Moment,
        arm: usize,
        weight: f32,
        stretch: f32,
    ) {
        let goal = targets::on_lip(moment, stance, arm);
        let span = stance.root(moment.build, arm).distance(goal.at) / moment.build.arm();
        stance.reach(arm, goal, weight * ramp(span, stretch + 0.45, stretch));
    }
}

impl Climb {
    pub fn new(moment: &Moment, last: Option<&Stance>, is_from_floor: bool) -> Self {
        let footing = last.map(|last| [last.limbs[2], last.limbs[3]]);
        // A foot that is in the air goes on up.
        let lead = footing.map_or(1, |[left, right]| usize::from(right.hold <= left.hold + 0.1));
        let footing =
            footing.map(|feet| feet.map(|foot| Goal { at: foot.at - moment.carried, ..foot }));
        Self { footing, lead, is_from_floor, footholds: Footholds::default() }
    }

    pub fn perform(&mut self, moment: &Moment, level: &mut dyn Level) -> Stance {
        let Moment { build, up, .. } = *moment;
        let Some(ledge) = moment.cue.report.ledge else { return Stance::default() };
        let frame = standing(up, -across(moment.cue.report.wall_normal, up));
        let [feet, start, landing] = [moment.feet, ledge.start, ledge.landing]
            .map(|point| frame.inverse() * (point - ledge.edge));
        let risen = (1.0 - feet.y / start.y.min(-0.01)).clamp(0.0, 1.0);
        let first_height =
            (start.y + 0.94 * build.hip_height()).max(-0.88 * build.arm() - build.trunk);
        let site = Site {
            ledge,
            frame,
            feet,
            start,
            landing,
            risen,
            first_height,
            lead: self.lead,
            footholds: &self.footholds,
        };
        let mut stance = match ledge.far_edge {
            Some(_) => vault::perform(moment, &site),
            None => mantle::perform(moment, &site, level),
        };
        self.push_off(&mut stance, moment, &ledge);
        stance
    }

    /// It sinks on its feet. Then one leg drives it up, and trails straight before it folds.
    fn push_off(&mut self, stance: &mut Stance, moment: &Moment, ledge: &Ledge) {
        let (build, Some(footing)) = (moment.build, &mut self.footing) else { return };
        // In a vault it has to be up in time to clear the top.
        let folded = match ledge.far_edge {
            Some(_) if ledge.is_running => 0.18,
            Some(_) => 0.36,
            None => 0.46,
        };
        let share = ledge.share;
        let planted = footing[0].hold.max(footing[1].hold);
        stance.shift(-moment.up * 0.12 * build.leg() * arch(share / 0.2) * planted);
        for (foot, goal) in footing.iter_mut().enumerate() {
            goal.at += moment.carried;
            let (limb, drives) = (2 + foot, foot != self.lead && self.is_from_floor);
            let (root, stays) = (stance.root(build, limb), stance.reaches(build, limb, goal.at));
            if drives {
                let at = root + (goal.at - root).clamp_length_max(0.99 * build.length(limb));
                let trailing = Goal::free(at).curled(0.0).lerp(goal, stays * stays);
                stance.reach(limb, trailing, ramp(share, folded, 0.5 * folded));
            } else {
                stance.reach(limb, *goal, ramp(share, 0.12, 0.06) * goal.hold * stays);
            }
        }
    }
}
