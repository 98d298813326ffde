//! The size and strength of the body that a chart is for.

use serde::{Deserialize, Serialize};
use traversal_core::Tuning;

use super::Terrain;
use crate::way::Needs;

/// How much more it counts against a chart that it asks too much of a body than too little.
const ASKING_TOO_MUCH: f32 = 10.0;

/// It is stored: see `results.rs` before you change it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Build {
    pub radius: f32,
    pub height: f32,
    pub crouch_height: f32,
    /// On each [`Terrain`] but a slot.
    speeds: [f32; 3],
    sprint_speed: f32,
    jump_height: f32,
    climb_height: f32,
    air_jumps: u32,
    moves: Needs,
}

impl Build {
    pub fn of(tuning: &Tuning) -> Self {
        Self {
            radius: tuning.radius,
            height: tuning.standing_height,
            crouch_height: tuning.crouch_height,
            speeds: [tuning.walk_speed, tuning.crouch_speed, tuning.swim_speed],
            sprint_speed: if tuning.sprint_enabled {
                tuning.sprint_speed
            } else {
                tuning.walk_speed
            },
            jump_height: tuning.jump_height,
            climb_height: tuning.climb_max_height,
            air_jumps: tuning.air_jumps,
            moves: Needs::met_by(tuning),
        }
    }

    pub fn speed(&self, terrain: Terrain) -> f32 {
        // Half a crouch's speed is near enough to choose a route by.
        self.speeds.get(terrain as usize).copied().unwrap_or(self.speeds[1] / 2.0).max(0.1)
    }

    /// How badly a chart for this body suits `other`. It is 0 for a body that is just the same.
    pub fn misfit(&self, other: &Self) -> f32 {
        // The more of each, the more places a body gets to.
        let powers = |it: &Self| {
            let [thin, short, low] = [it.radius, it.height, it.crouch_height].map(f32::recip);
            [
                thin,
                short,
                low,
                it.sprint_speed,
                it.jump_height,
                it.climb_height,
                1.0 + it.air_jumps as f32,
            ]
        };
        let gap = |(own, its): (f32, f32)| {
            let excess = (own - its) / own.max(its).max(0.01);
            (excess * ASKING_TOO_MUCH).max(-excess)
        };
        // A way that needs a move which the other lacks is only left out.
        let moves = |some: Needs| some.bits().count_ones() as f32;
        let unshared =
            0.1 * moves(other.moves - self.moves) + 0.01 * moves(self.moves - other.moves);
        powers(self).into_iter().zip(powers(other)).map(gap).sum::<f32>() + unshared
    }
}
