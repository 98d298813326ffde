//! Long work as a future, which a thread runs to its end or a game runs a little of in each frame.

use std::cell::Cell;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};
use std::time::Instant;

pub type Task<T> = Pin<Box<dyn Future<Output = T>>>;

/// A place at which the work may be put aside.
pub async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| match std::mem::replace(&mut has_paused, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    })
    .await
}

thread_local! {
    static IS_IDLE: Cell<bool> = Cell::default();
}

/// A pause that ends the present [`run_until`], for work that has to wait.
pub async fn next_frame() {
    IS_IDLE.set(true);
    pause().await;
}

/// Runs `work` until it ends, or until `goes_on` says no at a pause.
pub fn run_while<T>(
    mut work: Pin<&mut (impl Future<Output = T> + ?Sized)>,
    mut goes_on: impl FnMut() -> bool,
) -> Option<T> {
    loop {
        match work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => return Some(result),
            Poll::Pending if goes_on() => {}
            Poll::Pending => return None,
        }
    }
}

pub fn run_until<T>(task: &mut Task<T>, deadline: Instant) -> Option<T> {
    run_while(task.as_mut(), || !IS_IDLE.take() && Instant::now() < deadline)
}

pub fn finish<T>(work: impl Future<Output = T>) -> T {
    run_while(pin!(work), || true).expect("nothing stops it")
}

/// The threads that share some work.
#[derive(Clone, Default)]
pub struct Crew {
    /// With none, the work goes no further than its next pause each time that it is run.
    pub threads: usize,
    pub is_dismissed: Arc<AtomicBool>,
}

impl Crew {
    /// The results are in the order of `items`, however many threads there are.
    pub async fn map<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl AsyncFn(&T) -> R + Sync,
    ) -> Vec<R> {
        let mut results = Vec::with_capacity(items.len());
        if self.threads < 2 {
            for item in items {
                results.push(work(item).await);
                pause().await;
            }
            return results;
        }
        let next = AtomicUsize::new(0);
        let take_one = || {
            let index = next.fetch_add(1, Relaxed);
            let item = items.get(index).filter(|_| self.is_wanted())?;
            Some((index, run_while(pin!(work(item)), || self.is_wanted())?))
        };
        let take_all = || std::iter::from_fn(take_one).collect::<Vec<_>>();
        let mut done = std::thread::scope(|scope| {
            let others: Vec<_> =
                (1..self.threads.min(items.len())).map(|_| scope.spawn(take_all)).collect();
            let mut done = take_all();
            done.extend(others.into_iter().flat_map(|it| it.join().expect("its work panicked")));
            done
        });
        if !self.is_wanted() {
            std::future::pending::<()>().await;
        }
        done.sort_by_key(|(index, _)| *index);
        results.extend(done.into_iter().map(|(_, result)| result));
        results
    }

    pub fn is_wanted(&self) -> bool {
        !self.is_dismissed.load(Relaxed)
    }
}

/// For a long loop of short steps.
pub async fn pause_now_and_then(step: u32) {
    if step % 512 == 511 {
        pause().await;
    }
}
