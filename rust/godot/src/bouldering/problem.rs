use godot::classes::notify::Node3DNotification as Notification;
use godot::prelude::*;

use crate::climb_point::ClimbPoint3D;
use crate::node_refs::{Kept, Passed};

/// The start holds and the finish of a climb for a [LimbClimber3D]. It is in the group `boulder_problems`.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct BoulderProblem3D {
    /// Where the left hand starts. Empty leaves it free.
    #[export]
    #[var(set)]
    left_hand: Kept<ClimbPoint3D>,
    /// Where the right hand starts. Empty leaves it free.
    #[export]
    #[var(set)]
    right_hand: Kept<ClimbPoint3D>,
    /// Where the left foot starts. Empty leaves it free.
    #[export]
    #[var(set)]
    left_foot: Kept<ClimbPoint3D>,
    /// Where the right foot starts. Empty leaves it free.
    #[export]
    #[var(set)]
    right_foot: Kept<ClimbPoint3D>,
    /// Both hands on this hold is a top.
    #[export]
    #[var(set)]
    pub(super) finish: Kept<ClimbPoint3D>,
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

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let no_start =
            self.start().iter().all(Option::is_none).then_some(
                "It has no start. Set left_hand, right_hand or a foot to a ClimbPoint3D.",
            );
        let no_finish = self
            .finish
            .get()
            .is_none()
            .then_some("It has no finish. Set finish to a ClimbPoint3D.");
        no_start.into_iter().chain(no_finish).map(GString::from).collect()
    }
}

#[godot_api]
impl BoulderProblem3D {
    /// Sets [member left_hand].
    #[func]
    fn set_left_hand(&mut self, point: Passed<ClimbPoint3D>) {
        self.left_hand.set(point);
        self.base_mut().update_configuration_warnings();
    }

    /// Sets [member right_hand].
    #[func]
    fn set_right_hand(&mut self, point: Passed<ClimbPoint3D>) {
        self.right_hand.set(point);
        self.base_mut().update_configuration_warnings();
    }

    /// Sets [member left_foot].
    #[func]
    fn set_left_foot(&mut self, point: Passed<ClimbPoint3D>) {
        self.left_foot.set(point);
        self.base_mut().update_configuration_warnings();
    }

    /// Sets [member right_foot].
    #[func]
    fn set_right_foot(&mut self, point: Passed<ClimbPoint3D>) {
        self.right_foot.set(point);
        self.base_mut().update_configuration_warnings();
    }

    /// Sets [member finish].
    #[func]
    fn set_finish(&mut self, point: Passed<ClimbPoint3D>) {
        self.finish.set(point);
        self.base_mut().update_configuration_warnings();
    }
}

impl BoulderProblem3D {
    pub fn start(&self) -> [Option<Gd<ClimbPoint3D>>; 4] {
        [&self.left_hand, &self.right_hand, &self.left_foot, &self.right_foot].map(Kept::get)
    }

    pub fn record(&mut self, moves: u32) {
        if moves > 0 && (self.best_moves == 0 || moves < self.best_moves) {
            self.best_moves = moves;
        }
    }
}
