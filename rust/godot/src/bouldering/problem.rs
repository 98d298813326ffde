use godot::classes::notify::Node3DNotification as Notification;
use godot::prelude::*;

use crate::climb_point::ClimbPoint3D;

type Point = Option<Gd<ClimbPoint3D>>;

/// The start holds and the finish of a climb for a [LimbClimber3D]. It is in the group `boulder_problems`.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct BoulderProblem3D {
    /// Where the left hand starts. Empty leaves it free.
    #[export]
    left_hand: Point,
    /// Where the right hand starts. Empty leaves it free.
    #[export]
    right_hand: Point,
    /// Where the left foot starts. Empty leaves it free.
    #[export]
    left_foot: Point,
    /// Where the right foot starts. Empty leaves it free.
    #[export]
    right_foot: Point,
    /// Both hands on this hold is a top.
    #[export]
    finish: Point,
    /// The fewest moves that it has been topped in, or 0. Save it with the game to keep it.
    #[export]
    best_moves: u32,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for BoulderProblem3D {
    fn on_notification(&mut self, what: Notification) {
        if what == Notification::ENTER_TREE {
            self.base_mut().add_to_group("boulder_problems");
        }
    }
}

impl BoulderProblem3D {
    pub fn start(&self) -> [Point; 4] {
        [&self.left_hand, &self.right_hand, &self.left_foot, &self.right_foot].map(Clone::clone)
    }

    pub fn finish(&self) -> Point {
        self.finish.clone()
    }

    pub fn record(&mut self, moves: u32) {
        if self.best_moves == 0 || moves < self.best_moves {
            self.best_moves = moves;
        }
    }
}
