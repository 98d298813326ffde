//! Puts a body's `TraversalMove` children behind the core's trait for a game's own moves.
//!
//! A script may free any node, so each step finds the move by its id again, and none holds it bound.

use godot::prelude::*;
use traversal_core::{Body, CustomMoves, Event, MoveId, Reason, Rules, Showing, Verdict};

use super::loan::{self, Terms};
use super::{TraversalMove, clip_move};
use crate::convert::ToEngine;

pub struct ScriptMoves {
    /// Each with its precedence, highest first.
    pub(super) ranked: Vec<(MoveId, i32)>,
}

pub fn children_of(body: &Node) -> Vec<MoveId> {
    let children = body.get_children();
    let moves = children.iter_shared().filter_map(|child| child.try_cast().ok());
    moves.map(|child| id_of(&child)).collect()
}

pub(super) fn id_of(node: &Gd<TraversalMove>) -> MoveId {
    MoveId(node.instance_id().to_i64() as u64)
}

impl ScriptMoves {
    /// Of two with the same precedence, the earlier child comes first.
    pub fn new(children: &[MoveId]) -> Self {
        let ranks = children.iter().filter_map(|&id| Some((id, id.to_engine()?.bind().precedence)));
        let mut ranked: Vec<_> = ranks.collect();
        ranked.sort_by_key(|(_, precedence)| std::cmp::Reverse(*precedence));
        Self { ranked }
    }
}

impl CustomMoves for ScriptMoves {
    fn ranked(&self, index: usize) -> Option<(MoveId, i32)> {
        self.ranked.get(index).copied()
    }

    fn describe(&self, id: MoveId) -> Option<(Rules, Showing)> {
        let mut node = id.to_engine()?;
        let mut node = node.bind_mut();
        node.get_body().map(|_| (node.rules(), node.showing))
    }

    fn should_start(&self, id: MoveId, body: &mut Body) -> bool {
        id.to_engine().is_some_and(|node| node.bind().enabled)
            && lend(id, body, &mut Terms::default(), || call(id, "_should_start", &[]))
                .is_some_and(|answer| answer.booleanize())
    }

    fn start(&self, id: MoveId, body: &mut Body) {
        let mut terms = Terms { mover: InstanceId::try_from_i64(id.0 as i64), ..Terms::default() };
        if let Some(mut node) = id.to_engine().filter(|node| node.bind().is_clip_move()) {
            node.bind_mut().begin_clip(body);
        }
        lend(id, body, &mut terms, || {
            id.to_engine()?.bind_mut().begin_run();
            call(id, "_start", &[])
        });
    }

    fn tick(&self, id: MoveId, body: &mut Body, delta: f32) -> Verdict {
        if let Some(reason) = obstacle(id) {
            return Verdict::End(reason);
        }
        let mover = InstanceId::try_from_i64(id.0 as i64);
        let mut terms = Terms { mover, may_climb: true, climb: None };
        let clip_move = id.to_engine().filter(|node| node.bind().is_clip_move());
        let is_playing = clip_move.map(|node| clip_move::tick(node, body, delta));
        let answer = lend(id, body, &mut terms, || call(id, "_tick", &[delta.to_variant()]));
        // A clip move needs no `_tick`, and one that it has can only end it sooner.
        let goes_on = match (answer, is_playing) {
            (Some(answer), Some(is_playing)) => Some(is_playing && answer.try_to().unwrap_or(true)),
            (answer, _) => answer.and_then(|answer| answer.try_to::<bool>().ok()),
        };
        if goes_on.is_none() {
            fail(id, "_tick() has to return true to go on, or false to finish");
        }
        if let Some(node) = id.to_engine() {
            super::saving::plain_memory(&node);
        }
        match (obstacle(id), terms.climb) {
            (Some(reason), _) => Verdict::End(reason),
            (None, Some(plan)) => Verdict::Climb(Box::new(plan)),
            (None, None) if goes_on == Some(true) => Verdict::Continue,
            (None, None) => Verdict::End(Reason::Finished),
        }
    }
}

/// Why the move cannot go on, if it cannot.
fn obstacle(id: MoveId) -> Option<Reason> {
    id.to_engine().map_or(Some(Reason::NotInTree), |node| node.bind().obstacle())
}

/// Calls the move's `_end`, unless that has been called since it started.
pub fn end(id: MoveId, reason: Reason) {
    if id.to_engine().is_some_and(|mut node| std::mem::take(&mut node.bind_mut().running)) {
        call(id, "_end", &[StringName::from(reason.name()).to_variant()]);
    }
}

pub fn resume(id: MoveId) {
    if let Some(mut node) = id.to_engine() {
        let mut resumed = node.bind_mut();
        (resumed.running, resumed.removed) = (true, false);
        drop(resumed);
        call(id, "_resume", &[]);
    }
}

/// Runs `script` with the body lent to it.
fn lend(
    id: MoveId,
    body: &mut Body,
    terms: &mut Terms,
    script: impl FnOnce() -> Option<Variant>,
) -> Option<Variant> {
    let mut node = id.to_engine()?.bind().get_body()?;
    node.bind_mut().status.preview(body);
    // One move's `_end` comes before anything that follows it.
    let is_end = |event: &mut Event| matches!(event, Event::CustomEnded(..));
    let ends: Vec<_> = body.events().extract_if(.., is_end).collect();
    let owner = node.instance_id();
    loan::during(owner, body, &mut Terms::default(), || {
        for event in ends {
            if let Event::CustomEnded(ended, reason) = event {
                end(ended, reason);
            }
        }
    });
    loan::during(owner, body, terms, script)
}

/// What the script's `method` returns, or nil if it has none. `None` if it has failed or is gone.
fn call(id: MoveId, method: &str, arguments: &[Variant]) -> Option<Variant> {
    let mut node = id.to_engine()?;
    if !node.has_method(method) {
        return Some(Variant::nil());
    }
    let watch = node.bind().error_watch.clone();
    let script = node.get_script();
    let errors = || watch.as_ref().map(|watch| watch.count_in(script.as_ref()));
    let before = errors();
    let answer = node.try_call(method, arguments).ok().filter(|_| errors() == before);
    match answer {
        None => fail(id, &format!("{method}() has had a script error")),
        // A function that waits returns its state at once, and would go on outside the tick.
        Some(_) if ["_should_start", "_tick"].contains(&method) && is_object(&answer) => {
            fail(id, &format!("{method}() has to return true or false, and must not await"))
        }
        Some(_) => return answer,
    }
    None
}

fn is_object(answer: &Option<Variant>) -> bool {
    answer.as_ref().is_some_and(|answer| answer.get_type() == VariantType::OBJECT)
}

fn fail(id: MoveId, problem: &str) {
    if let Some(mut node) = id.to_engine() {
        node.bind_mut().fail(problem);
    }
}
