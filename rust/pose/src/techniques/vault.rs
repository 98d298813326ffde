//! Over an obstacle: tucked between two hands, or at a sprint on one hand with the legs to the side.

use glam::{FloatExt, Vec3};

use super::Moment;
use super::ledge::Site;
use crate::math::{at, bow, ramp, side_of, tilt, twist};
use crate::stance::{Goal, Stance};

pub(super) fn perform(moment: &Moment, site: &Site) -> Stance {
    let (build, share, is_running) = (moment.build, site.ledge.share, site.ledge.is_running);
    let (hip, leg, side) = (build.hip_height(), build.leg(), side_of(site.lead));
    let fall = (-site.landing.y).min(0.9 * hip);
    let far = site.ledge.far_edge.map_or(0.0, |far| site.own(far).z);
    let is_past = site.feet.z < far.min(-0.01) || share > 1.0;
    let dropped = if is_past { (-site.feet.y / fall.max(0.01)).clamp(0.0, 1.0) } else { 0.0 };
    let dropped = dropped.max(ramp(moment.progress(), 0.8, 1.0));
    let risen = if is_past { 1.0 } else { site.risen }.lerp(ramp(share, -0.05, 0.48), 0.7);
    let crest = if is_running {
        (0.36 * build.size()).min(0.62 * build.arm())
    } else {
        (0.6 * leg).max(0.25 * build.size())
    };
    let crest = crest.max(site.first_height + 0.08);
    let beyond = if is_past { site.feet.y.min(0.0) } else { 0.0 };
    let height = site.first_height.lerp(crest, risen).lerp(0.9 * hip, dropped) + beyond;
    let over = ramp(site.feet.z, 0.4 * leg, far - 0.5 * leg);
    let tuck =
        ramp(share, 0.0, 0.45).max(site.risen * ramp(share, 0.0, 0.2)) * ramp(dropped, 0.95, 0.1);

    // On one hand, it rights itself as soon as the hand has gone by.
    let righted = ramp(site.feet.z, far - 0.2 * leg, far - 1.4 * leg) * f32::from(is_running);
    let tuck = tuck * (1.0 - 0.85 * righted);

    let hips = site.place(site.feet.with_y(height));
    let frame = moment.facing.lerp(site.frame, ramp(share, 0.0, 0.3));
    let dive = ramp(height + build.trunk, -0.1, 0.35) * ramp(share, -0.1, 0.25);
    let lean = if is_running { 0.55.lerp(0.05, over) } else { 1.2.lerp(0.4, over) };
    let mut stance = Stance::leaning(hips, frame, (lean * dive).lerp(0.2, dropped));
    if is_running {
        stance.pelvis = frame
            * tilt(-side * 1.05 * tuck)
            * bow(0.3 - 0.7 * over * tuck)
            * twist(0.2 * side * tuck);
        stance.chest = frame * tilt(-side * 0.6 * tuck) * bow(lean * dive + 0.15);
    }
    for foot in 0..2 {
        let leads = f32::from(foot == site.lead);
        let apart = build.limbs[2 + foot].root.x;
        let tucked = match is_running {
            true => at(
                side * (0.62 - 0.1 * leads) * leg,
                0.16 * leg * leads - 0.1 * leg,
                leg * (-0.35 + 0.35 * leads + 0.75 * over),
            ),
            false => at(1.5 * apart, build.ankle + 0.1 - crest, leg * (-0.35 + 0.85 * over)),
        };
        let reaching = leg * (0.4 * leads - 0.15) * if is_past { 1.0 } else { 0.5 };
        let down = at(apart, build.ankle - 0.9 * hip + 0.1 * leg * (1.0 - leads), reaching);
        stance.limbs[2 + foot] = Goal {
            turn: frame,
            aim: 0.7 * tuck * f32::from(!is_running),
            ..Goal::free(hips + frame * down.lerp(tucked, tuck)).curled(0.0).swivelled(0.15)
        };
    }
    for hand in 0..2 {
        let is_free = is_running && hand == site.lead;
        let reaching =
            Vec3::new(1.3, 0.15, 0.4).lerp(Vec3::new(-0.1, 0.55, 0.6), ramp(over, 0.3, 0.9));
        stance.set_arm(
            build,
            hand,
            if is_free { [0.7, 0.75 * tuck + 0.2, 0.9] } else { reaching.into() },
        );
        if !is_free {
            let weight = ramp(share, 0.0, 0.2).max(moment.target(hand).weight) * (1.0 - dropped);
            let is_hauling = ramp(height + build.trunk, 0.2, -0.1);
            site.put_hand(
                &mut stance,
                moment,
                hand,
                weight,
                1.25.lerp(1.0, ramp(over, 0.4, 0.7)) + is_hauling,
            );
        }
    }
    stance.look(site.frame * at(0.0, -0.3, 1.0));
    stance
}
