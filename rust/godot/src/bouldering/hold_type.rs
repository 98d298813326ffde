use godot::prelude::*;
use traversal_limbs::HoldType;

use crate::convert::ToCore;

/// What a [ClimbPoint3D] is like for a [LimbClimber3D]. Five are shipped in `bouldering/holds/`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct ClimbHoldType {
    /// 1 is an ordinary hold. A poorer one tires the climber sooner, and gives less to pull with.
    #[export(range = (0.0, 2.0, 0.01))]
    #[init(val = 1.0)]
    grip: f32,
    /// Whether a hand can take it.
    #[export]
    #[init(val = true)]
    takes_hands: bool,
    /// Whether a foot can take it.
    #[export]
    #[init(val = true)]
    takes_feet: bool,
    /// In the point's own space, the way that a hand has to hang from it for its whole grip. Zero is any way.
    #[export]
    pull_direction: Vector3,
    /// Seconds of being held after which it breaks, until the next start. Zero is never.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "s"))]
    crumble_time: f32,
}

impl ClimbHoldType {
    pub fn to_core(&self) -> HoldType {
        let Self { grip, takes_hands, takes_feet, pull_direction, crumble_time } = *self;
        HoldType {
            grip,
            takes_hands,
            takes_feet,
            pull_direction: pull_direction.to_core(),
            crumble_time,
        }
    }
}
