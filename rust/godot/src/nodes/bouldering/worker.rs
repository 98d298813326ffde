//! Works on one question: on a thread, or where there are none, a little in each physics frame.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use godot::classes::Engine;
use godot::prelude::*;
use traversal_core::task::{Crew, Task, run_until, run_while};

use super::question::{Answer, Work};
use crate::nodes::threads;

/// The work in each physics frame, with no threads.
const SLICE: Duration = Duration::from_millis(4);

static RUNNING: AtomicUsize = AtomicUsize::new(0);

pub enum Worker {
    Threaded(Option<JoinHandle<Option<Answer>>>, Crew),
    Sliced(Task<Answer>),
}

/// Counts a thread while it works. Its answer may wait far longer, for a paused climber.
struct Running;

impl Running {
    fn count() -> Self {
        RUNNING.fetch_add(1, Relaxed);
        Self
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        RUNNING.fetch_sub(1, Relaxed);
    }
}

impl Worker {
    pub fn start(work: Work) -> Result<Self, String> {
        if threads::count() == 0 {
            return Ok(Self::Sliced(work()));
        }
        let (crew, running) = (Crew::default(), Running::count());
        let own_crew = crew.clone();
        let run = move || {
            let _until_the_end = running;
            run_while(work().as_mut(), || own_crew.is_wanted())
        };
        let thread = thread::Builder::new().spawn(run).map_err(|it| it.to_string())?;
        Ok(Self::Threaded(Some(thread), crew))
    }

    /// One core is left to the game.
    pub fn has_room() -> bool {
        RUNNING.load(Relaxed) < threads::count().saturating_sub(1).max(1)
    }

    pub fn has_thread(&self) -> bool {
        matches!(self, Self::Threaded(..))
    }

    /// Call it on each physics frame, until it gives the answer.
    pub fn advance(&mut self) -> Result<Option<Answer>, &'static str> {
        match self {
            Self::Sliced(task) => {
                let end = slice_end();
                Ok((Instant::now() < end).then(|| run_until(task, end)).flatten())
            }
            Self::Threaded(thread, _) => match thread.take_if(|it| it.is_finished()) {
                Some(thread) => thread.join().or(Err("the solver failed.")),
                None => Ok(None),
            },
        }
    }
}

/// All questions share a physics frame's slice.
fn slice_end() -> Instant {
    thread_local!(static SLICE_END: Cell<Option<(u64, Instant)>> = Cell::default());
    let frame = Engine::singleton().get_physics_frames();
    let begun = SLICE_END.get().filter(|(of, _)| *of == frame);
    let slice = begun.unwrap_or_else(|| (frame, Instant::now() + SLICE));
    SLICE_END.set(Some(slice));
    slice.1
}

impl Drop for Worker {
    /// Waits, because the library may be unloaded next.
    fn drop(&mut self) {
        if let Self::Threaded(thread, crew) = self {
            crew.is_dismissed.store(true, Relaxed);
            thread.take().map(JoinHandle::join);
        }
    }
}
