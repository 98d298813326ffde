//! A survey that is under way. Threads search, and each physics frame gives them a little of the engine.

use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use godot::prelude::*;
use traversal_core::Tuning;
use traversal_core::task::{Crew, Task, run_until, run_while};
use traversal_nav::bake::{Clerk, Desk, Finding, MARGIN, Order, Results, desk};
use traversal_nav::replica::{Bounds, Level};

use super::copying::Copying;
use super::scout::Scout;
use crate::nodes::body::TraversalBody3D;
use crate::nodes::threads;

/// Work in each physics frame, which leaves the editor or the game responsive.
pub const BUDGET: Duration = Duration::from_millis(8);

/// The results, and the bytes that store them.
pub type Finished = (Results, Vec<u8>);

enum Stage {
    Copying(Task<Level>, Option<Box<(Order, Desk)>>),
    Threaded(Option<JoinHandle<Option<Finished>>>),
    /// Where there are no threads.
    Sliced(Task<Finished>),
}

pub struct Work {
    stage: Stage,
    tuning: Tuning,
    crew: Crew,
    clerk: Clerk,
    scout: Option<Scout>,
    last_slice: Instant,
}

pub enum Outcome {
    Going,
    Finished(Box<Finished>),
    /// It cannot go on.
    Stopped,
}

async fn survey(order: Order, level: Level, crew: Crew, desk: Desk) -> Finished {
    let results = order.survey(level, &crew, &desk).await;
    let bytes = results.to_bytes().await;
    (results, bytes)
}

impl Work {
    pub fn new(order: Order, copying: impl FnOnce(Bounds) -> Copying) -> Self {
        let ((desk, clerk), tuning) = (desk(), order.tuning.clone());
        let level = Box::pin(copying(order.plot.bounds().grown(MARGIN)).level());
        let (stage, crew) = (
            Stage::Copying(level, Some(Box::new((order, desk)))),
            Crew { threads: threads::count(), ..Crew::default() },
        );
        Self { stage, tuning, crew, clerk, scout: None, last_slice: Instant::now() }
    }

    pub fn progress(&self) -> f32 {
        self.clerk.progress().clamp(0.01, 0.99)
    }

    pub fn findings(&self) -> &[Finding] {
        &self.clerk.findings
    }

    /// Does this frame's share.
    pub fn advance(&mut self, survey_node: &mut Gd<Node3D>, body: &Gd<TraversalBody3D>) -> Outcome {
        let began = Instant::now();
        // A run that is faster than real time would race through minutes of the game, so it waits for work.
        let (deadline, patience) = (began + BUDGET, self.last_slice + BUDGET);
        let Some(scout) = &mut self.scout else {
            // That is enough for a frame, in which a caption may have to load its font too.
            self.scout = Some(Scout::under(survey_node, body, &self.tuning));
            return Outcome::Going;
        };
        let outcome = loop {
            if !scout.is_intact() {
                break Outcome::Stopped;
            }
            let is_busy = match &mut self.stage {
                Stage::Copying(level, waiting) => {
                    if let Some((level, waiting)) =
                        run_until(level, deadline).and_then(|it| Some((it, waiting.take()?)))
                    {
                        self.stage = Stage::begin(waiting.0, level, self.crew.clone(), waiting.1);
                    }
                    true
                }
                // The frame in which it ends has the game's handlers to run, so it does nothing else.
                Stage::Threaded(Some(thread))
                    if thread.is_finished() && began.elapsed() > BUDGET / 8 =>
                {
                    false
                }
                Stage::Threaded(thread) if thread.as_ref().is_none_or(JoinHandle::is_finished) => {
                    let finished = thread.take().and_then(|it| it.join().ok()).flatten();
                    break finished.map_or(Outcome::Stopped, |it| Outcome::Finished(Box::new(it)));
                }
                Stage::Threaded(_) => self.clerk.serve(scout, &self.tuning, patience),
                Stage::Sliced(task) => match run_while(task.as_mut(), || false) {
                    Some(finished) => break Outcome::Finished(Box::new(finished)),
                    None => {
                        self.clerk.serve(scout, &self.tuning, began);
                        true
                    }
                },
            };
            if !is_busy || Instant::now() > deadline {
                break Outcome::Going;
            }
        };
        self.last_slice = Instant::now();
        outcome
    }
}

impl Stage {
    fn begin(order: Order, level: Level, crew: Crew, desk: Desk) -> Self {
        if crew.threads == 0 {
            return Self::Sliced(Box::pin(survey(order, level, crew, desk)));
        }
        let run = move || {
            run_while(std::pin::pin!(survey(order, level, crew.clone(), desk)), || crew.is_wanted())
        };
        Self::Threaded(thread::Builder::new().name("Traversal survey".into()).spawn(run).ok())
    }
}

impl Drop for Work {
    /// No thread may outlive the library.
    fn drop(&mut self) {
        self.crew.is_dismissed.store(true, Relaxed);
        if let Stage::Threaded(thread) = &mut self.stage {
            thread.take().map(JoinHandle::join);
        }
    }
}
