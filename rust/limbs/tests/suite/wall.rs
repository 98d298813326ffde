//! Holds on the plane z = 0, with or without a wall behind them.

use glam::{Affine3A, Vec3};
use traversal_limbs::{Climber, Hold, HoldId, HoldType, Limb, STEP, Shape, SolidId, Tuning};

pub fn hold(right: f32, up: f32) -> Hold {
    let id = HoldId(u64::from(right.to_bits()) << 32 | u64::from(up.to_bits()));
    Hold {
        id,
        pose: Affine3A::from_translation(Vec3::new(right, up, 0.0)),
        kind: HoldType::default(),
    }
}

pub fn place(hold: Hold) -> Vec3 {
    hold.pose.translation.into()
}

pub fn stance() -> [Option<Hold>; 4] {
    [hold(-0.3, 2.0), hold(0.3, 2.0), hold(-0.3, 0.7), hold(0.3, 0.7)].map(Some)
}

pub fn start(holds: [Option<Hold>; 4]) -> Climber {
    Climber::start(Tuning::DEFAULT, Vec3::Y, holds).unwrap()
}

pub fn on_one_arm(hold: Hold) -> Climber {
    start([Some(hold), None, None, None])
}

pub fn add_wall(climber: &mut Climber) {
    climber.add_solid(
        SolidId(0, 0),
        Shape::Box { half_size: Vec3::new(20.0, 20.0, 0.5) },
        Affine3A::from_translation(Vec3::NEG_Z * 0.5),
    );
}

/// Calls `each_step` after every step.
pub fn watch(climber: &mut Climber, seconds: f32, mut each_step: impl FnMut(&mut Climber)) {
    for _ in 0..(seconds / STEP).round() as u32 {
        climber.tick(STEP);
        each_step(climber);
    }
}

pub fn wait(climber: &mut Climber, seconds: f32) {
    watch(climber, seconds, |_| {});
}

pub fn move_to(climber: &mut Climber, limb: Limb, hold: Hold) -> bool {
    climber.drag(limb, place(hold));
    wait(climber, 1.0);
    climber.release(limb, [hold])
}

/// Of the limb that is most over its length, in metres.
pub fn stretch(climber: &Climber) -> f32 {
    let over = |limb| climber.end(limb).distance(climber.root(limb)) - Tuning::DEFAULT.length(limb);
    Limb::ALL.map(over).into_iter().fold(f32::MIN, f32::max)
}
