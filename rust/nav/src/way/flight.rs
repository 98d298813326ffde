//! Steers a body through the air.

use glam::Vec3;
use traversal_core::Intent;

use super::Sense;

/// Metres a second by which a flight may be off before it is steered.
const SPEED_SLACK: f32 = 0.25;

/// Metres over its goal at which a falling body uses its dash, however far it has to go.
const LAST_MOMENT: f32 = 0.6;

/// Where the feet are to get to.
#[derive(Clone, Copy)]
pub(super) struct Flight<'a> {
    sense: &'a Sense<'a>,
    to_goal: Vec3,
    /// The metres that it is over the goal at its highest, and the seconds until it has fallen by them.
    drop: f32,
    time: Option<f32>,
}

/// What has been used since the body last stood or held on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Boosts {
    air_jumps: u32,
    has_dashed: bool,
}

impl<'a> Flight<'a> {
    pub fn to(goal: Vec3, sense: &'a Sense) -> Self {
        let (tuning, up) = (sense.tuning, sense.tuning.up);
        let (rising, scale) = (up.of(sense.velocity), tuning.gravity_scale.max(0.05));
        let to_top = rising.max(0.0) / (tuning.gravity() * scale);
        let (gravity, falling) = (tuning.fall_gravity() * scale, (-rising).max(0.0));
        let drop = up.of(sense.feet - goal) + rising * to_top / 2.0;
        let time = (drop > 0.0).then(|| {
            to_top + ((falling * falling + 2.0 * gravity * drop).sqrt() - falling) / gravity
        });
        Self { sense, to_goal: sense.toward(goal), drop, time }
    }

    fn level_velocity(&self) -> Vec3 {
        self.sense.tuning.up.flat(self.sense.velocity)
    }

    /// The input that lands it on the goal. `None` if that is higher than it gets.
    pub fn steering(&self) -> Option<Vec3> {
        let change = self.to_goal / self.time?.max(0.05) - self.level_velocity();
        Some(if change.length() > SPEED_SLACK { change.normalize() } else { Vec3::ZERO })
    }

    /// Whether it would come down before the goal, with no more help.
    pub fn is_short(&self) -> bool {
        let range = self.level_velocity().length() * self.time.unwrap_or(0.0);
        self.to_goal.length() > range + self.sense.tuning.radius
    }

    /// Adds an air jump or a dash, if one is due.
    pub fn boost(&self, used: &mut Boosts, held_jump: bool, intent: &mut Intent) {
        let tuning = self.sense.tuning;
        if !self.is_short() || tuning.up.of(self.sense.velocity) > 0.0 {
            return;
        }
        let is_near = self.to_goal.length() < tuning.dash_distance + 1.0;
        if used.air_jumps < tuning.air_jumps {
            intent.jump = !held_jump;
            used.air_jumps += u32::from(intent.jump);
        } else if !used.has_dashed && (is_near || self.drop < LAST_MOMENT) {
            (intent.dash, used.has_dashed) = (true, true);
            intent.move_direction = self.to_goal.normalize_or_zero();
        }
    }
}
