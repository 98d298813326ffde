//! The methods and signals that scripts use.

use traversal_core::{Event, Reason};

// Brings in the types that gdext generates beside the class.
use super::*;
use crate::plan::TraversalPlan;

#[godot_api]
impl TraversalBody3D {
    /// A jump press within reach climbs, and jump held in the air catches a ledge.
    #[constant]
    pub(super) const TRIGGER_JUMP: i32 = 0;
    /// Only [method try_traverse] starts a climb.
    #[constant]
    pub(super) const TRIGGER_MANUAL: i32 = 1;
    /// As [constant TRIGGER_JUMP], but moving at a ledge in the air catches it without jump.
    #[constant]
    pub(super) const TRIGGER_AUTOMATIC: i32 = 2;

    /// Fires just before each automatic tick. Intent that is set here acts in the same tick.
    #[signal]
    pub(super) fn before_tick(delta: f64);
    /// A move has started. Exactly one [signal traversal_finished] or [signal traversal_cancelled] follows.
    #[signal]
    fn traversal_started(plan: Gd<TraversalPlan>);
    /// A move has ended on its landing.
    #[signal]
    fn traversal_finished(plan: Gd<TraversalPlan>);
    /// A move has stopped early, and the body falls from where it was.
    #[signal]
    fn traversal_cancelled(plan: Gd<TraversalPlan>, reason: StringName);
    /// [method try_traverse], or a jump press at an obstacle, found no move.
    #[signal]
    fn traversal_refused(reason: StringName);
    /// The value of [method get_state] has changed.
    #[signal]
    fn state_changed(from: StringName, to: StringName);
    /// The body has jumped.
    #[signal]
    fn jumped();
    /// The body has come down on a floor, at `impact_speed` metres per second.
    #[signal]
    fn landed(impact_speed: f32);

    /// The best move from here, or null. Changes nothing.
    #[func(gd_self)]
    fn find_traversal(this: Gd<Self>) -> Option<Gd<TraversalPlan>> {
        let plan =
            events::around(this, |this| run::search(this, |character| character.find_traversal()));
        plan.ok().map(|plan| TraversalPlan::of(&plan))
    }

    /// Starts the best move from here, or emits [signal traversal_refused] and returns false.
    #[func(gd_self)]
    fn try_traverse(this: Gd<Self>) -> bool {
        events::around(this, |this| {
            run::with_character(this, |character| character.try_traverse()).unwrap_or_else(
                |reason| {
                    this.bind_mut().post(Event::TraversalRefused(reason));
                    false
                },
            )
        })
    }

    /// Stops the playing move where it is. The body falls.
    #[func(gd_self)]
    fn cancel_traversal(this: Gd<Self>) {
        events::around(this, |this| run::cancel(this, Reason::Cancelled));
    }

    /// Advances the body by `delta` seconds, for use with [member auto_tick] off. It may run many times in a physics frame.
    #[func(gd_self)]
    pub(super) fn tick(mut this: Gd<Self>, delta: f64) {
        if !this.bind_mut().accepts("tick()", Vector3::splat(delta as f32)) {
            return;
        }
        events::around(this, |this| {
            if let Err(reason @ Reason::BadSetup) =
                run::with_character(this, |character| character.tick(delta as f32))
            {
                run::cancel(this, reason);
            }
        });
    }

    /// Whether a mantle, vault or crawl is playing.
    #[func]
    fn is_traversing(&self) -> bool {
        matches!(self.status.state, traversal_core::StateName::Traverse(_))
    }

    /// Whether the capsule is at [member crouch_height].
    #[func]
    fn is_crouching(&self) -> bool {
        self.status.crouching
    }

    /// `&"ground"`, `&"air"`, `&"mantle"`, `&"vault"` or `&"crawl"`.
    #[func]
    fn get_state(&self) -> StringName {
        self.status.state.name().into()
    }

    /// The share of the playing move that is done, from 0 to 1. It is 0 with no move.
    #[func]
    fn get_progress(&self) -> f32 {
        self.status.progress
    }

    /// The reason of the last [signal traversal_refused], or empty before the first.
    #[func]
    fn get_last_refusal(&self) -> StringName {
        self.outbox.last_refusal.map_or("", Reason::name).into()
    }

    /// Where a first-person camera goes, in the body's space. It eases through crouching and steps.
    #[func]
    fn get_eye_position(&self) -> Vector3 {
        self.status.eye
    }

    /// Sets [member move_direction], unless `direction` is not finite.
    #[func]
    pub(super) fn set_move_direction(&mut self, direction: Vector3) {
        if self.accepts("move_direction", direction) {
            self.move_direction = direction;
        }
    }

    /// Sets [member look_direction], unless `direction` is not finite.
    #[func]
    pub(super) fn set_look_direction(&mut self, direction: Vector3) {
        if self.accepts("look_direction", direction) {
            self.look_direction = direction;
        }
    }
}
