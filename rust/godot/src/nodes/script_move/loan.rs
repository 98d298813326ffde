//! Lends the core's body to a move's script, for the length of one callback.

use godot::prelude::*;
use traversal_core::{Body, Plan, Reason};

scoped_tls_hkt::scoped_thread_local!(static mut LOAN: for<'a> &'a mut (dyn Lender + 'a));

/// What a callback may do, beside asking questions.
#[derive(Default)]
pub struct Terms {
    /// The move that may move the body.
    pub mover: Option<InstanceId>,
    /// Whether `try_traverse()` or `try_catch()` hands over to a climb, and the climb that it has found.
    pub may_climb: bool,
    pub climb: Option<Plan>,
}

/// Hides the lifetime of the body.
trait Lender {
    fn lend(&mut self, to: InstanceId, work: &mut dyn FnMut(&mut Body, &mut Terms));
}

struct Loan<'a, 'b> {
    /// The `TraversalBody3D`.
    node: InstanceId,
    body: &'a mut Body<'b>,
    terms: &'a mut Terms,
}

impl Lender for Loan<'_, '_> {
    fn lend(&mut self, to: InstanceId, work: &mut dyn FnMut(&mut Body, &mut Terms)) {
        if to == self.node {
            self.body.refresh();
            work(self.body, self.terms);
        }
    }
}

/// Runs `script`, during which [`borrow`] finds the `body` of `node`.
pub fn during<T>(
    node: InstanceId,
    body: &mut Body,
    terms: &mut Terms,
    script: impl FnOnce() -> T,
) -> T {
    let result = LOAN.set(&mut Loan { node, body, terms }, script);
    body.refresh();
    result
}

/// `None` unless the innermost running callback is for a move of `node`.
pub fn borrow<T>(node: InstanceId, work: impl FnOnce(&mut Body, &mut Terms) -> T) -> Option<T> {
    let (mut work, mut result) = (Some(work), None);
    if LOAN.is_set() {
        LOAN.with(|loan| {
            loan.lend(node, &mut |body, terms| result = work.take().map(|work| work(body, terms)));
        });
    }
    result
}

/// Looks for a climb for the running `_tick` to hand over to. `None` outside one.
pub fn climb(
    node: InstanceId,
    find: impl FnOnce(&mut Body) -> Result<Plan, Reason>,
) -> Option<Result<(), Reason>> {
    borrow(node, |body, terms| {
        terms.may_climb.then(|| find(body).map(|plan| terms.climb = Some(plan)))
    })?
}
