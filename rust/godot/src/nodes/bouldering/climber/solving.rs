//! What scripts ask of the solver.

use godot::prelude::*;
use traversal_limbs::solver::{GRADES, Playback};

use super::{LimbClimber3D, NO_PROBLEM};
use crate::convert::node_refs::Passed;
use crate::nodes::bouldering::problem::BoulderProblem3D;
use crate::nodes::bouldering::question::Question;
use crate::nodes::bouldering::solution::read_move;

#[godot_api(secondary)]
impl LimbClimber3D {
    /// Await it at once, for an Array of moves that tops `problem` with this body, or an empty one. It works on another thread, and leaves the present climb alone. [method BoulderProblem3D.get_solution] then has the par, the grade, and why there are no moves. [BoulderSolution] describes a move.
    #[func]
    fn solve(&mut self, problem: Passed<BoulderProblem3D>) -> Signal {
        self.ask(problem.id().map(Question::Solve).ok_or(NO_PROBLEM))
    }

    /// Like [method solve], from where the climb is now: the first of the moves is the hint. It is empty if the climber can no longer get up, or if another hint is asked for first.
    #[func]
    fn find_hint(&mut self) -> Signal {
        let climber = self.climber().filter(|it| it.outcome().is_none() && it.finish.is_some());
        let question = climber.map(|it| Question::Hint(Box::new(it.clone())));
        self.ask(question.ok_or("it is not climbing a problem."))
    }

    /// Sets `problem` on the wall behind it, and is awaited as [method solve] is. The grade is the nearest to `grade`, from 1 to 10, that it finds. The same `seed` gives the same holds. They become the problem's children, in place of those that it made before. If it finds no problem, it warns and changes nothing.
    #[func]
    fn generate(&mut self, problem: Passed<BoulderProblem3D>, grade: i64, seed: i64) -> Signal {
        let grade = u32::try_from(grade).ok().filter(|it| GRADES.contains(it));
        let question = problem.id().ok_or(NO_PROBLEM).and_then(|problem| {
            Ok(Question::Set(problem, grade.ok_or("grade has to be from 1 to 10.")?, seed as u64))
        });
        self.ask(question)
    }

    /// Makes `moves`, as [method solve] gives them, by itself. A missed hold or a call of [method drag] ends that. False if it is not climbing, or if one of them is not a move.
    #[func]
    fn play_moves(&mut self, moves: AnyArray) -> bool {
        let Some(moves) = moves.iter_shared().map(|it| read_move(&it)).collect::<Option<Vec<_>>>()
        else {
            self.warn("play_moves() needs Dictionaries, each with a limb from 0 to 3, and a hold or a target.");
            return false;
        };
        let session = self.session.as_mut().filter(|it| it.climber.outcome().is_none());
        session.map(|session| session.playback = Some(Playback::new(moves))).is_some()
    }

    /// Whether [method play_moves] has moves left to make.
    #[func]
    fn is_playing_moves(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.playback.is_some())
    }
}

impl LimbClimber3D {
    fn ask(&mut self, question: Result<Question, &str>) -> Signal {
        let asked = self.setup().and_then(|setup| Ok((setup, question?)));
        self.jobs.add(asked, format!("LimbClimber3D \"{}\"", self.base().get_name()))
    }
}
