//! The methods and signals that scripts use.

use traversal_core::MAX_DELTA;

// Brings in the types that gdext generates beside the class.
use super::*;
use crate::climb_point::ClimbPoint3D;
use crate::convert::{ToEngine, object_of};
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

    /// Fires just before each automatic tick of `delta` seconds. Intent that is set here acts in the same tick.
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
    /// A foot has landed: 0 is the left and 1 the right. The head bob is at its lowest.
    #[signal]
    fn footstep(foot: i32);
    /// A slide has started.
    #[signal]
    fn slide_started();
    /// The slide has ended.
    #[signal]
    fn slide_ended();
    /// A dash has started, along the unit vector `direction`.
    #[signal]
    fn dash_started(direction: Vector3);
    /// The dash has ended.
    #[signal]
    fn dash_ended();
    /// The hook has taken hold at `anchor`.
    #[signal]
    fn grapple_started(anchor: Vector3);
    /// The hook has let go: `released`, `arrived`, `climbing`, or a reason for cancelling.
    #[signal]
    fn grapple_ended(reason: StringName);
    /// The hook was fired and found nothing to hold.
    #[signal]
    fn grapple_missed();
    /// The body has started to swim.
    #[signal]
    fn swim_started();
    /// The body has stopped swimming.
    #[signal]
    fn swim_ended();
    /// The hands have a new hold: on a catch, and at the end of each link. `point` is null for an unmarked ledge.
    #[signal]
    fn grip_taken(point: Option<Gd<ClimbPoint3D>>);
    /// The hang has ended: `released`, `climbing`, or a reason for cancelling.
    #[signal]
    fn grip_released(point: Option<Gd<ClimbPoint3D>>, reason: StringName);
    /// The body has set out along a link, whose `kind` is `move` or `jump`.
    #[signal]
    fn link_started(from: Option<Gd<ClimbPoint3D>>, to: Option<Gd<ClimbPoint3D>>, kind: StringName);

    /// The best move from here, or null. Changes nothing.
    #[func]
    fn find_traversal(&mut self) -> Option<Gd<TraversalPlan>> {
        self.then_send(Self::search).ok().map(|plan| TraversalPlan::of(&plan))
    }

    /// Starts the best move from here, or emits [signal traversal_refused] and returns false. While hanging, it climbs out.
    #[func]
    fn try_traverse(&mut self) -> bool {
        self.attempt(|character| character.try_traverse())
    }

    /// Catches a [ClimbPoint3D] within reach, or emits [signal traversal_refused] and returns false.
    #[func]
    fn try_grab(&mut self) -> bool {
        self.attempt(|character| character.try_grab())
    }

    /// What the hook would hold if it were fired now: its `position`, `normal` and `collider`. Empty for a miss.
    #[func]
    fn find_grapple_target(&mut self) -> VarDictionary {
        let target =
            self.then_send(|body| body.with_character(|character| character.find_grapple_target()));
        target.ok().flatten().map_or_else(VarDictionary::new, |hit| {
            vdict! {
                "position" => hit.point.to_engine(),
                "normal" => hit.normal.to_engine(),
                "collider" => &object_of(hit.body).to_variant(),
            }
        })
    }

    /// Stops a climb, a hang or a pull on the hook where it is. The body falls.
    #[func]
    fn cancel_traversal(&mut self) {
        self.then_send(|body| body.cancel(Reason::Cancelled));
    }

    /// Advances the body by `delta` seconds, at most 5, for use with [member auto_tick] off. It may run many times in a physics frame.
    #[func]
    pub(super) fn tick(&mut self, delta: f64) {
        if !self.accepts("tick()", delta.is_finite()) {
            return;
        }
        if delta > MAX_DELTA.into() {
            return self.warn(&format!(
                "a tick of {delta} s is ignored. Give it seconds, and at most {MAX_DELTA}."
            ));
        }
        self.then_send(|body| {
            if let Err(reason @ Reason::BadSetup) = crate::monitors::timed(|| {
                body.with_character(|character| character.tick(delta as f32))
            }) {
                body.cancel(reason);
            }
        });
    }

    /// For internal use: one of the curves has changed.
    #[func]
    fn _forget_curves(&mut self) {
        self.curves = Default::default();
    }

    /// Sets [member move_direction], unless `direction` is not finite.
    #[func]
    pub(super) fn set_move_direction(&mut self, direction: Vector3) {
        if self.accepts("move_direction", direction.is_finite()) {
            self.move_direction = direction;
        }
    }

    /// Sets [member climb_direction], unless `direction` is not finite.
    #[func]
    pub(super) fn set_climb_direction(&mut self, direction: Vector2) {
        if self.accepts("climb_direction", direction.is_finite()) {
            self.climb_direction = direction;
        }
    }

    /// Sets [member look_direction], unless `direction` is not finite.
    #[func]
    pub(super) fn set_look_direction(&mut self, direction: Vector3) {
        if self.accepts("look_direction", direction.is_finite()) {
            self.look_direction = direction;
        }
    }
}
