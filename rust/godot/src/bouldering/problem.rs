use godot::classes::notify::Node3DNotification as Notification;
use godot::prelude::*;

use crate::climb_point::ClimbPoint3D;

type Point = Option<Gd<ClimbPoint3D>>;

/// The start holds and the finish of a climb for a [LimbClimber3D]. It is in the group `boulder_problems`.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct BoulderProblem3D {
    /// Where the left hand starts. Empty leaves it free.
    #[export]
    #[var(get, set)]
    left_hand: PhantomVar<Point>,
    /// Where the right hand starts. Empty leaves it free.
    #[export]
    #[var(get, set)]
    right_hand: PhantomVar<Point>,
    /// Where the left foot starts. Empty leaves it free.
    #[export]
    #[var(get, set)]
    left_foot: PhantomVar<Point>,
    /// Where the right foot starts. Empty leaves it free.
    #[export]
    #[var(get, set)]
    right_foot: PhantomVar<Point>,
    /// Both hands on this hold is a top.
    #[export]
    #[var(get, set)]
    finish: PhantomVar<Point>,
    /// The fewest moves that it has been topped in, or 0. Save it with the game to keep it.
    #[export]
    best_moves: u32,
    /// The four starts and the finish, by id, so that a freed one reads as null.
    points: [Option<InstanceId>; 5],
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
            .get_finish()
            .is_none()
            .then_some("It has no finish. Set finish to a ClimbPoint3D.");
        no_start.into_iter().chain(no_finish).map(GString::from).collect()
    }
}

#[godot_api]
impl BoulderProblem3D {
    /// The value of [member left_hand].
    #[func]
    pub fn get_left_hand(&self) -> Point {
        self.point(0)
    }

    /// Sets [member left_hand].
    #[func]
    fn set_left_hand(&mut self, point: Point) {
        self.set_point(0, point);
    }

    /// The value of [member right_hand].
    #[func]
    pub fn get_right_hand(&self) -> Point {
        self.point(1)
    }

    /// Sets [member right_hand].
    #[func]
    fn set_right_hand(&mut self, point: Point) {
        self.set_point(1, point);
    }

    /// The value of [member left_foot].
    #[func]
    pub fn get_left_foot(&self) -> Point {
        self.point(2)
    }

    /// Sets [member left_foot].
    #[func]
    fn set_left_foot(&mut self, point: Point) {
        self.set_point(2, point);
    }

    /// The value of [member right_foot].
    #[func]
    pub fn get_right_foot(&self) -> Point {
        self.point(3)
    }

    /// Sets [member right_foot].
    #[func]
    fn set_right_foot(&mut self, point: Point) {
        self.set_point(3, point);
    }

    /// The value of [member finish].
    #[func]
    pub fn get_finish(&self) -> Point {
        self.point(4)
    }

    /// Sets [member finish].
    #[func]
    fn set_finish(&mut self, point: Point) {
        self.set_point(4, point);
    }
}

impl BoulderProblem3D {
    fn point(&self, index: usize) -> Point {
        Gd::try_from_instance_id(self.points[index]?).ok()
    }

    fn set_point(&mut self, index: usize, point: Point) {
        self.points[index] = point.map(|point| point.instance_id());
        self.base_mut().update_configuration_warnings();
    }

    pub fn start(&self) -> [Point; 4] {
        std::array::from_fn(|limb| self.point(limb))
    }

    pub fn record(&mut self, moves: u32) {
        if moves > 0 && (self.best_moves == 0 || moves < self.best_moves) {
            self.best_moves = moves;
        }
    }
}
