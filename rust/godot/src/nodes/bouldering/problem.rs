use godot::classes::notify::Node3DNotification as Notification;
use godot::init::is_editor_hint;
use godot::prelude::*;
use traversal_limbs::Tuning;
use traversal_limbs::setter::Route;

use super::preview::Preview;
use super::question::{ClimberSetup, Question};
use super::solution::BoulderSolution;
use super::{ClimbHoldType, LimbClimber3D, shipped_types};
use crate::convert::node_refs::{NodeRef, Passed};
use crate::nodes::climb_point::ClimbPoint3D;

/// The start holds and the finish of a climb for a [LimbClimber3D]. It is in the group `boulder_problems`.
///
/// The editor solves it whenever its holds change. Select it to see the moves, the rests (green rings) and a ghost, and to place holds from the bar above the viewport.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct BoulderProblem3D {
    /// Where the left hand starts. Empty leaves it free.
    #[export]
    #[var(set)]
    left_hand: NodeRef<ClimbPoint3D>,
    /// Where the right hand starts. Empty leaves it free.
    #[export]
    #[var(set)]
    right_hand: NodeRef<ClimbPoint3D>,
    /// Where the left foot starts. Empty leaves it free.
    #[export]
    #[var(set)]
    left_foot: NodeRef<ClimbPoint3D>,
    /// Where the right foot starts. Empty leaves it free.
    #[export]
    #[var(set)]
    right_foot: NodeRef<ClimbPoint3D>,
    /// Both hands on this hold is a top.
    #[export]
    #[var(set)]
    pub(super) finish: NodeRef<ClimbPoint3D>,
    /// The fewest moves that it has been topped in, or 0. Save it with the game to keep it.
    #[export]
    best_moves: u32,

    /// Whose body the editor solves and generates it for. Empty is the default body.
    #[export_group(name = "Setting")]
    #[export]
    #[var(set)]
    chosen_climber: NodeRef<LimbClimber3D>,
    /// The width and height, in metres, that [method LimbClimber3D.generate] sets it in. This node's origin is the middle of the wall's foot, and its +Z points out of the wall.
    #[export]
    #[init(val = Vector2::new(4.0, 4.0))]
    pub(super) setting_area: Vector2,
    /// The types that it is generated with, and that the editor places. Empty is the five in `bouldering/holds/`.
    #[export]
    setting_types: Array<Option<Gd<ClimbHoldType>>>,
    /// The grade that [member generate_button] aims for.
    #[export(range = (1.0, 10.0))]
    #[init(val = 3)]
    setting_grade: u32,
    /// The seed that [member generate_button] uses.
    #[export]
    setting_seed: i64,
    /// Runs [method LimbClimber3D.generate]. It replaces the holds that it made before, and can be undone.
    #[export_tool_button(fn = Self::press_generate, name = "Generate", icon = "RandomNumberGenerator")]
    generate_button: PhantomVar<Callable>,
    /// Solves it again, which is needed only after a change to the wall.
    #[export_tool_button(fn = Self::press_solve, name = "Solve", icon = "Play")]
    solve_button: PhantomVar<Callable>,

    solution: Option<Gd<BoulderSolution>>,
    preview: Preview,
    /// Until the end of the frame.
    pub(super) generated: Option<Route>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for BoulderProblem3D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE => {
                self.base_mut().add_to_group("boulder_problems");
                self.base_mut().set_physics_process_internal(is_editor_hint());
            }
            Notification::EXIT_TREE => {
                self.preview.jobs.cancel();
                self.preview.solve_again();
            }
            Notification::INTERNAL_PHYSICS_PROCESS if is_editor_hint() => {
                let mut preview = std::mem::take(&mut self.preview);
                preview.advance(self);
                // A job reads the problem, and gives it holds.
                let reentry = self.base_mut();
                preview.jobs.advance();
                drop(reentry);
                self.preview = preview;
            }
            _ => {}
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
        let failed = self.solution.as_ref().map(Gd::bind).filter(|it| it.found.is_none());
        let failed =
            failed.filter(|_| no_start.or(no_finish).is_none()).map(|it| it.summary.clone());
        no_start.into_iter().chain(no_finish).map(GString::from).chain(failed).collect()
    }
}

#[godot_api]
impl BoulderProblem3D {
    /// What it was last solved with, or null. It is not saved with the scene.
    #[func]
    pub(super) fn get_solution(&self) -> Option<Gd<BoulderSolution>> {
        self.solution.clone()
    }

    #[func(gd_self)]
    fn _lay_out(mut this: Gd<Self>) {
        let route = this.bind_mut().generated.take();
        route.filter(|_| this.is_inside_tree()).inspect(|route| super::layout::apply(this, route));
    }

    #[func]
    fn _keep(&mut self, solution: Option<Gd<BoulderSolution>>) {
        self.solution = solution;
        self.base_mut().update_configuration_warnings();
    }

    /// Sets [member chosen_climber].
    #[func]
    fn set_chosen_climber(&mut self, climber: Passed<LimbClimber3D>) {
        self.chosen_climber.set(climber);
    }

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
        [&self.left_hand, &self.right_hand, &self.left_foot, &self.right_foot].map(NodeRef::get)
    }

    pub fn types(&self) -> Vec<Gd<ClimbHoldType>> {
        let own = Vec::from_iter(self.setting_types.iter_shared().flatten());
        if own.is_empty() { shipped_types() } else { own }
    }

    pub(super) fn setup(&self) -> Result<ClimberSetup, String> {
        match self.chosen_climber.get() {
            Some(climber) => climber.bind().setup(),
            None => ClimberSetup::new(&self.base(), Tuning::DEFAULT, 1),
        }
    }

    fn press_solve(&mut self) {
        self.preview.solve_again();
    }

    fn press_generate(&mut self) {
        let question =
            Question::Set(self.base().instance_id(), self.setting_grade, self.setting_seed as u64);
        let asker = format!("BoulderProblem3D \"{}\"", self.base().get_name());
        self.preview.jobs.add(self.setup().map(|it| (it, question)), asker);
    }

    pub fn record(&mut self, moves: u32) {
        if moves > 0 && (self.best_moves == 0 || moves < self.best_moves) {
            self.best_moves = moves;
        }
    }
}
