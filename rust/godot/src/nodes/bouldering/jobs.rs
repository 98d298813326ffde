//! Queues questions, and answers each by a signal of its own.

use std::thread;
use std::time::{Duration, Instant};

use godot::classes::Engine;
use godot::prelude::*;

use super::question::{Answer, ClimberSetup, Question};
use super::solution::BoulderSolution;
use super::worker::Worker;

const MAX_WAITING: usize = 256;

/// Physics frames before the level is copied, since CSG collision comes late.
const SETTLING: u32 = 2;

/// The shortest frame while a thread works. A headless run would otherwise race through minutes of
/// the game's time.
const SHORTEST_FRAME: Duration = Duration::from_millis(2);

const SIGNAL: &str = "answered";
const NO_ROUTE: &str = "it found no problem to set. Put the problem's origin at the foot of a wall, with its +Z pointing out, and make setting_area higher than the climber reaches.";

#[derive(Default)]
pub struct Jobs {
    jobs: Vec<Job>,
    /// The last drawn frame that it waited in, and when.
    paced: Option<(u64, Instant)>,
}

struct Job {
    setup: ClimberSetup,
    question: Question,
    /// Names the node in warnings. The editor's own questions have none.
    asker: Option<String>,
    reply: Gd<RefCounted>,
    frames: u32,
    worker: Option<Worker>,
}

impl Jobs {
    pub fn add(
        &mut self,
        asked: Result<(ClimberSetup, Question), String>,
        asker: impl Into<Option<String>>,
    ) -> Signal {
        let (mut reply, asker) = (RefCounted::new_gd(), asker.into());
        reply.add_user_signal(SIGNAL);
        let signal = Signal::from_object_signal(&reply, SIGNAL);
        match asked {
            Ok(_) if self.jobs.len() >= MAX_WAITING => {
                refuse(&reply, &asker, &format!("{MAX_WAITING} questions are waiting already."))
            }
            Ok((setup, question)) => {
                let is_hint = |it: &Question| matches!(it, Question::Hint(_));
                self.cancel_those(|it| is_hint(it) && is_hint(&question));
                // A player waits for a hint.
                let place = if is_hint(&question) { 0 } else { self.jobs.len() };
                let job = Job { setup, question, asker, reply, frames: 0, worker: None };
                self.jobs.insert(place, job);
            }
            Err(problem) => refuse(&reply, &asker, &problem),
        }
        signal
    }

    pub fn cancel(&mut self) {
        self.cancel_those(|_| true);
    }

    /// Answers them with no moves.
    pub fn cancel_those(&mut self, chosen: impl Fn(&Question) -> bool) {
        let cancelled = self.jobs.extract_if(.., |job| chosen(&job.question));
        cancelled.for_each(|job| answer(&job.reply, &Array::new()));
    }

    /// Call it on each physics frame.
    pub fn advance(&mut self) {
        self.cancel_those(|it| !matches!(it, Question::Hint(_)) && it.problem().is_none());
        let mut is_slice_taken = false;
        self.jobs.retain_mut(|job| {
            if is_slice_taken {
                return true;
            }
            let goes_on = job.advance().unwrap_or_else(|problem| {
                if let Question::Solve(_) = job.question {
                    job.keep(BoulderSolution::cannot_start(&problem));
                }
                refuse(&job.reply, &job.asker, &problem);
                false
            });
            is_slice_taken = job.worker.as_ref().is_some_and(|it| !it.has_thread());
            goes_on
        });
        if self.jobs.iter().any(|job| job.worker.as_ref().is_some_and(Worker::has_thread)) {
            let frame = Engine::singleton().get_process_frames();
            if let Some((_, last)) = self.paced.filter(|(last, _)| *last != frame) {
                thread::sleep(SHORTEST_FRAME.saturating_sub(last.elapsed()));
            }
            self.paced = Some((frame, Instant::now()));
        }
    }
}

impl Job {
    /// Says whether it goes on.
    fn advance(&mut self) -> Result<bool, String> {
        self.frames = self.frames.saturating_add(1);
        let Some(worker) = &mut self.worker else {
            let is_hint = matches!(self.question, Question::Hint(_));
            if is_hint || (self.frames > SETTLING && Worker::has_room()) {
                self.worker = Some(Worker::start(self.setup.prepare(&self.question)?)?);
            }
            return Ok(true);
        };
        let Some(found) = worker.advance()? else { return Ok(true) };
        self.worker = None;
        match found {
            Answer::Solved(result) => {
                let solution = BoulderSolution::of(result);
                self.keep(solution.clone());
                answer(&self.reply, &solution.bind().get_moves());
                Ok(false)
            }
            Answer::Set(route) => {
                let problem = self.question.problem().filter(|it| it.is_inside_tree());
                let mut problem = problem.ok_or("the problem has left the tree.")?;
                problem.bind_mut().generated = Some(route.ok_or(NO_ROUTE)?);
                // Deferred, since new nodes run scripts, which may use the climber.
                problem.call_deferred("_lay_out", &[]);
                // Holds of other problems may be within reach of the new ones.
                (self.question, self.frames) = (Question::Solve(problem.instance_id()), 0);
                Ok(true)
            }
        }
    }

    /// Deferred, since the problem itself may be what runs this.
    fn keep(&self, solution: Gd<BoulderSolution>) {
        if let Some(mut problem) = self.question.problem() {
            problem.call_deferred("_keep", vslice![solution]);
        }
    }
}

fn refuse(reply: &Gd<RefCounted>, asker: &Option<String>, problem: &str) {
    if let Some(asker) = asker {
        godot_warn!("{asker}: cannot solve: {problem}");
    }
    answer(reply, &Array::new());
}

/// Deferred, so that the script has come to its `await`. The spare argument keeps `reply` alive.
fn answer(reply: &Gd<RefCounted>, moves: &Array<VarDictionary>) {
    reply.callable("emit_signal").unbind(1).call_deferred(vslice![SIGNAL, *moves, *reply]);
}
