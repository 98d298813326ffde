//! Where the limbs go on a ladder, a pole or a wall.

use glam::{Affine3A, Mat3, Vec3};

use super::Body;
use super::posture::{Posture, Steps, facing};
use crate::level::probe::Probe;
use crate::level::rails::RUNG_SPACING;
use crate::{Phase, Technique, Tuning};

/// How far from the body's axis a limb reaches a wall that leans away, in standing heights.
pub(crate) const LIMB_HEIGHTS: f32 = 0.9;

/// The heights of the hands on rungs and on a wall, and of the feet, in standing heights.
pub(crate) const HANDS_ON_RUNGS: f32 = 0.83;
pub(crate) const HANDS_ON_WALL: f32 = 0.88;
pub(crate) const FEET: f32 = 0.2;

/// How far the body goes on a wall while each limb moves once, in radii.
const WALL_STRIDE_RADII: f32 = 1.7;

/// From the middle to the right hand and foot.
pub(crate) fn spread(tuning: &Tuning, technique: Technique, outward: Vec3) -> Vec3 {
    let radii = match technique {
        Technique::Pole => 0.1,
        Technique::Ladder => 0.5,
        _ => 0.6,
    };
    tuning.up.right_of(-outward) * tuning.radius * radii
}

impl Posture {
    /// Steps on whatever is in front of a body that has gone by `motion`, with no rail to say where.
    pub fn climb_freely(
        &mut self,
        body: &mut Body,
        technique: Technique,
        outward: Vec3,
        motion: Vec3,
        delta: f32,
    ) {
        let (tuning, up, feet) = (body.tuning, body.tuning.up, body.motor.feet());
        let (has_rungs, spread) =
            (technique != Technique::Wall, spread(tuning, technique, outward));
        let hands = if has_rungs { HANDS_ON_RUNGS } else { HANDS_ON_WALL };
        let homes =
            [(hands, -1.0), (hands, 1.0), (FEET, -1.0), (FEET, 1.0)].map(|(height, side)| {
                let beside = feet + up.by(height * tuning.standing_height) + spread * side;
                Some(beside - outward * tuning.hang_gap())
            });
        let stride = if has_rungs { 2.0 * RUNG_SPACING } else { WALL_STRIDE_RADII * tuning.radius };
        self.step(body, Steps { homes, motion, stride }, delta, |probe, guess| {
            if !has_rungs {
                return on_wall(probe, feet, outward, guess);
            }
            let to_rung = (up.of(guess) / RUNG_SPACING).round() * RUNG_SPACING - up.of(guess);
            Some(facing(up, outward, guess + up.by(to_rung)))
        });
        self.phase =
            if motion.length() > tuning.skin() * delta { Phase::Climb } else { Phase::Hold };
        self.progress = self.cycle();
    }
}

/// On the wall behind `guess`, with +Z out of it. The ray starts on the axis through `feet`, so
/// that it finds the wall round a corner too.
fn on_wall(probe: &mut Probe, feet: Vec3, outward: Vec3, guess: Vec3) -> Option<Affine3A> {
    let (tuning, up) = (probe.tuning, probe.up);
    let axis = up.level_with(feet, guess);
    let from = guess - outward * (guess - axis).dot(outward);
    let reach = LIMB_HEIGHTS * tuning.standing_height;
    let is_walled_in = probe.ray(axis, from - axis);
    let hit = is_walled_in.or_else(|| probe.ray(from, -outward * reach))?;
    let right = up.vector().cross(hit.normal).try_normalize()?;
    Some(Affine3A::from_mat3_translation(
        Mat3::from_cols(right, hit.normal.cross(right), hit.normal),
        hit.point,
    ))
}
