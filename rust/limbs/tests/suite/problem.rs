//! A problem on a wall, and a player of its moves.

use traversal_core::task::finish;

use glam::{Affine3A, Vec3};
use traversal_limbs::solver::{Failure, Move, Solution, solve};
use traversal_limbs::{Climber, Hold, HoldType, Limb, Rock, Shape, SolidId, Tuning};

pub const JUG: HoldType = HoldType {
    grip: 1.3,
    takes_hands: true,
    takes_feet: true,
    pull_direction: Vec3::ZERO,
    crumble_time: 0.0,
};
pub const CRIMP: HoldType = HoldType { grip: 0.6, ..JUG };
pub const SLOPER: HoldType = HoldType { grip: 0.75, pull_direction: Vec3::NEG_Y, ..JUG };
pub const FOOTHOLD: HoldType = HoldType { grip: 1.0, takes_hands: false, ..JUG };
pub const CRUMBLING: HoldType = HoldType { grip: 1.0, crumble_time: 2.5, ..JUG };

pub fn typed(hold: Hold, kind: HoldType) -> Hold {
    Hold { kind, ..hold }
}

/// Behind the plane z = 0 of `pose`.
pub fn slab(pose: Affine3A) -> Rock {
    let (mut rock, half_size) = (Rock::default(), Vec3::new(20.0, 20.0, 0.5));
    rock.add(
        SolidId(0, 0),
        Shape::Box { half_size },
        pose * Affine3A::from_translation(Vec3::NEG_Z * 0.5),
    );
    rock
}

#[derive(Clone, Copy)]
pub struct Timing {
    pub rate: f32,
    pub arrival: f32,
}

pub const USUAL: Timing = Timing { rate: 60.0, arrival: 0.1 };

impl Timing {
    /// Says whether the limb is on a hold.
    pub fn reach(self, climber: &mut Climber, limb: Limb, target: Vec3, holds: &[Hold]) -> bool {
        self.reach_watched(climber, limb, target, holds, &mut |_| {})
    }

    pub fn reach_watched(
        self,
        climber: &mut Climber,
        limb: Limb,
        target: Vec3,
        holds: &[Hold],
        each_tick: &mut dyn FnMut(&Climber),
    ) -> bool {
        for _ in 0..(2.0 * self.rate) as u32 {
            climber.drag(limb, target);
            climber.tick(1.0 / self.rate);
            each_tick(climber);
            if climber.end(limb).distance(target) < self.arrival {
                break;
            }
        }
        climber.release(limb, holds.iter().copied());
        for _ in 0..(0.25 * self.rate).round() as u32 {
            climber.tick(1.0 / self.rate);
            each_tick(climber);
        }
        climber.hold(limb).is_some()
    }
}

pub struct Problem {
    pub tuning: Tuning,
    pub rock: Rock,
    /// The first four are the start, and the fifth is the finish.
    pub holds: Vec<Hold>,
}

impl Problem {
    pub fn on_a_wall(holds: Vec<Hold>, pose: Affine3A) -> Self {
        let holds = holds.into_iter().map(|hold| Hold { pose: pose * hold.pose, ..hold }).collect();
        Self { tuning: Tuning::DEFAULT, rock: slab(pose), holds }
    }

    pub fn start(&self) -> Climber {
        let start = [0, 1, 2, 3].map(|limb| Some(self.holds[limb]));
        let mut climber = Climber::start(self.tuning, Vec3::Y, start).unwrap();
        climber.finish = Some(self.holds[4].id);
        climber.add_rock(&self.rock);
        climber
    }

    pub fn solve(&self) -> Result<Solution, Failure> {
        finish(solve(&self.start(), &self.holds))
    }

    pub fn play(&self, moves: &[Move], timing: Timing) -> Climber {
        let mut climber = self.start();
        for next in moves {
            timing.reach(&mut climber, next.limb, next.target, &self.holds);
        }
        climber
    }
}
