//! Up onto a ledge. Its height makes that a step, a press with a knee up, or a pull and then a press.

use glam::{FloatExt, Vec3};

use super::ledge::Site;
use super::{Moment, low};
use crate::contacts::Spot;
use crate::cue::Level;
use crate::math::{arch, ramp, side_of, tilt};
use crate::stance::{Goal, Stance};

pub(super) fn perform(moment: &Moment, site: &Site, level: &mut dyn Level) -> Stance {
    let (build, share) = (moment.build, site.ledge.share);
    let (arm, trunk, hip, leg) = (build.arm(), build.trunk, build.hip_height(), build.leg());
    let (height, is_low) = (-site.start.y, moment.cue.report.crouching);
    let is_step = height < 0.93 * hip && !is_low;
    // At the crest the arms are straight under a bowed trunk.
    let crest = (0.97 * arm - 0.36 * trunk).max(0.25 * leg).max(site.first_height + 0.25 * height);
    let (end_height, end_lean) = if is_low { low::crouched(moment) } else { (0.9 * hip, 0.25) };
    let risen = site.risen.lerp(ramp(share, 0.0, 0.62), 0.5);
    let stood = ramp(share, if is_step { 0.35 } else { 0.6 }, 1.05);
    let pressed = site.first_height.lerp(crest, risen);
    let hips_height = pressed.lerp(site.landing.y + end_height, stood);
    let lean = match is_step {
        true => 0.65 * ramp(share, 0.0, 0.4),
        false => 0.3.lerp(1.15, ramp(pressed, -1.1 * trunk, 0.7 * crest) * ramp(share, -0.1, 0.35)),
    };
    let lean = lean.lerp(end_lean, stood);
    // The hips stay outside until they are over the lip, and behind the feet in a crouch.
    let near = (0.18 * build.size() + 0.18 * arm).min(moment.cue.tuning.radius);
    let outside = site.feet.z - (moment.cue.tuning.radius - near) * ramp(share, 0.0, 0.25);
    let inside = site.feet.z + 0.42 * build.back() * end_lean.sin();
    let out =
        outside.max(0.8 * near).lerp(inside, if is_step { stood } else { ramp(share, 0.55, 1.0) });
    let frame = moment.facing.lerp(site.frame, ramp(share, 0.0, 0.3));
    let mut stance =
        Stance::leaning(site.place(Vec3::new(site.feet.x, hips_height, out)), frame, lean);

    let knee_start = site.first_height.max(-0.5 * leg);
    let knee_up = match is_step {
        true => ramp(share, 0.0, 0.42),
        false => ramp(pressed, knee_start, crest).min(((share - 0.15) / 0.55).clamp(0.0, 1.0)),
    };
    let hitched = arch(0.5 * knee_up + 0.5 * stood) * if is_step { 0.08 } else { 0.28 };
    stance.pelvis *= tilt(-side_of(site.lead) * hitched);
    for foot in 0..2 {
        let over = if foot == site.lead { knee_up } else { ramp(share, 0.55, 1.02) };
        stance.limbs[2 + foot] = leg_goal(moment, site, &stance, foot, over, level);
    }
    stance.limbs[2 + site.lead].swivel += 2.4 * hitched;
    for hand in 0..2 {
        let ahead = if hand == site.lead { -1.0 } else { 1.0 } * arch(share);
        let balancing =
            if is_step { [0.3 + 0.75 * ahead, 0.2, 1.1] } else { [0.75 * lean + 0.1, 0.25, 0.7] };
        stance.set_arm(build, hand, balancing);
        if !is_step {
            // The hand on the side of the foot that comes up makes way for it.
            let made_way = if hand == site.lead { ramp(share, 0.6, 0.78) } else { 0.0 };
            let weight = (1.3 * moment.target(hand).weight).min(1.0 - made_way);
            site.put_hand(
                &mut stance,
                moment,
                hand,
                weight,
                2.5.lerp(0.98, ramp(share, 0.4, 0.65)),
            );
        }
    }
    let below = ramp(hips_height + trunk, 0.1, -0.4);
    stance.look(
        site.frame * Vec3::new(0.0, 0.9 * below - 0.45 * (1.0 - below) * (1.0 - stood), -1.0),
    );
    stance
}

/// A foot that scrabbles on the wall, and is `over` of the way from there onto the top.
fn leg_goal(
    moment: &Moment,
    site: &Site,
    stance: &Stance,
    foot: usize,
    over: f32,
    level: &mut dyn Level,
) -> Goal {
    let (build, limb, leads) = (moment.build, 2 + foot, foot == site.lead);
    let (leg, hips, outward) = (build.leg(), site.own(stance.hips), site.frame * Vec3::Z);
    let aside = site.landing.x + 1.3 * build.limbs[limb].root.x;
    let hanging = Vec3::new(
        hips.x + build.limbs[limb].root.x,
        hips.y - 0.9 * leg,
        hips.z.max(0.25 * leg) + 0.08 * leg,
    );
    let mut low = Goal::free(site.place(hanging.with_y(hanging.y.max(site.start.y + build.ankle))))
        .curled(0.0);
    let toehold = Vec3::new(aside, leg * if leads { -1.35 } else { -0.62 }, 0.0);
    let is_due =
        ramp(hips.y - toehold.y, 0.2 * leg, 0.5 * leg) * ramp(site.ledge.share, 0.05, 0.25);
    if over < 1.0 && is_due > 0.0 && toehold.y > site.start.y + 0.25 * leg {
        let (point, depth) = (site.place(toehold), outward * moment.cue.tuning.radius);
        if let Some([wall, _]) =
            site.foothold(foot, false, [point + depth, point - depth * 0.5], level)
        {
            let goal = build.toes_on(limb, wall, moment.up, outward, 0.45).swivelled(0.3);
            low = low.lerp(&goal, is_due * stance.reaches(build, limb, goal.at));
        }
    }
    let top = match leads {
        true => Vec3::new(
            aside + 0.2 * side_of(foot) * leg,
            0.0,
            site.landing.z.clamp(-0.2 * leg, -0.02),
        ),
        false => site.landing.with_x(aside),
    };
    let (point, span) = (site.place(top), moment.up * 0.25 * leg);
    let floor =
        (over > 0.0).then(|| site.foothold(foot, true, [point + span, point - span], level));
    let floor = floor.flatten().filter(|[_, normal]| normal.dot(moment.up) > 0.5);
    let [point, normal] = floor.unwrap_or([point, moment.up]);
    let high = build.sole_on(&Spot { point, normal, ahead: -outward }, 0.0);
    // Up the face first, so that the toes clear the lip.
    let (from, to) = (site.own(low.at), site.own(high.at));
    let lifted = from.y.lerp(to.y + 0.08 * leg, ramp(over, -0.1, 0.8) * ramp(over, 0.0, 0.1));
    // Folded right up to the hip, a leg would flip. So it stays low, and comes round by the side.
    let highest = (hips.y - 0.25 * leg).lerp(to.y + 0.08 * leg, ramp(over, 0.6, 0.85));
    let mut path = from.lerp(to, ramp(over, 0.55, 1.0));
    path.y = lifted.min(highest.max(from.y)) - 0.08 * leg * ramp(over, 0.8, 1.0);
    path.x += side_of(foot)
        * if leads { 0.34 } else { 0.1 }
        * leg
        * arch(over)
        * ramp(hips.y - path.y, 0.75 * leg, 0.3 * leg);
    let hold = low.hold * ramp(over, 0.15, 0.0) + ramp(over, 0.9, 1.0);
    Goal { at: site.place(path), hold, ..low.lerp(&high, ramp(over, 0.3, 1.0)) }
}
