//! The methods and signals that scripts use.

use traversal_core::{Event, MAX_DELTA};

// Brings in the types that gdext generates beside the class.
use super::*;
use crate::convert::{ToCore, ToEngine};
use crate::nodes::climb_point::ClimbPoint3D;
use crate::nodes::plan::TraversalPlan;
use crate::nodes::script_move::{ScriptMoves, children_of};
use traversal_net::Command;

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
    /// Fires before every tick of `delta` seconds, a manual or replayed one too, and after [signal before_tick]. Set mud and wind here, from where the body is, so that they replay.
    #[signal]
    pub(super) fn tick_started(delta: f64);

    /// A move has started. Exactly one [signal traversal_finished] or [signal traversal_cancelled] follows.
    #[signal]
    fn traversal_started(plan: Gd<TraversalPlan>);
    /// A move has ended on its landing. [method CharacterBody3D.is_on_floor] is then true.
    #[signal]
    fn traversal_finished(plan: Gd<TraversalPlan>);
    /// A move has stopped early, and the body falls from where it was.
    #[signal]
    fn traversal_cancelled(plan: Gd<TraversalPlan>, reason: StringName);
    /// [method try_traverse], or a jump press at an obstacle, found no move. A jump press counts
    /// only if the jump will not reach the top. It also comes when [method try_grab] fails, or a
    /// link is blocked.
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
    /// The hands have stopped a fall of `impact_speed` metres per second, at a ledge, a grip, a rail or a cliff.
    #[signal]
    fn fall_caught(impact_speed: f32);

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
    /// The hook has let go: `released`, `arrived`, `climbing`, or a reason for cancelling. With
    /// `released` the player let go, and the body keeps its velocity. With `arrived` it reached the
    /// anchor, and falls. With `climbing` it climbs a ledge that is near the anchor or in the way,
    /// which never happens with the Manual [member climb_trigger]. With `path_blocked` a pull made
    /// no progress for 0.15 seconds, or a line needed over 16 bends. With `base_lost` the anchor's
    /// object was freed, or is over 1.5 times [member grapple_range] away.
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
    /// A wall-run has started, on a wall that faces `wall_normal`.
    #[signal]
    fn wall_run_started(wall_normal: Vector3);
    /// The wall-run has ended: `finished`, `released`, `path_blocked`, or a reason for cancelling.
    #[signal]
    fn wall_run_ended(reason: StringName);
    /// A wall-kick has started, up a wall that faces `wall_normal`.
    #[signal]
    fn wall_kick_started(wall_normal: Vector3);
    /// The wall-kick has ended: `finished`, `climbing`, `no_headroom`, `released`, or a reason for cancelling.
    #[signal]
    fn wall_kick_ended(reason: StringName);
    /// The body has jumped off a wall that faces `wall_normal`. [signal jumped] follows.
    #[signal]
    fn wall_jumped(wall_normal: Vector3);
    /// The body has jumped in the air, and has `jumps_left` more. [signal jumped] follows.
    #[signal]
    fn air_jumped(jumps_left: i64);
    /// A landing at `impact_speed` metres per second has become a roll. [signal landed] follows, with what the roll leaves of that.
    #[signal]
    fn roll_started(impact_speed: f32);
    /// The body has taken a ladder, pole, zipline, bar, rope or beam. `rail` is its [ClimbRail3D],
    /// or a ladder's Area3D. A rail of the kind `ledge` sends [signal grip_taken] instead.
    #[signal]
    fn rail_taken(rail: Option<Gd<Node3D>>);
    /// The body has left `rail`: `finished`, `arrived`, `climbing`, `released`, `path_blocked`, or a reason for cancelling.
    #[signal]
    fn rail_released(rail: Option<Gd<Node3D>>, reason: StringName);
    /// Free climbing has started.
    #[signal]
    fn surface_taken();
    /// Free climbing has ended: `finished`, `climbing`, `released`, `exhausted`, or a reason for cancelling.
    #[signal]
    fn surface_released(reason: StringName);
    /// A leap with no link has started, from a hang or along a surface. `target` is where the hands are going.
    #[signal]
    fn leap_started(target: Vector3);
    /// A hand has moved to a new place on a ledge, a rail or a surface: 0 is the left and 1 the right.
    #[signal]
    fn hand_planted(hand: i32);
    /// The grip's stamina has run out, and the body lets go.
    #[signal]
    fn grip_exhausted();
    /// The grip's stamina is whole again.
    #[signal]
    fn grip_recovered();
    /// Even a crouch no longer fits, because `by` has moved in. It comes once, until there is room again. The body stays where it is, and can only crawl.
    #[signal]
    fn crushed(by: Option<Gd<Node>>);
    /// With [member body_mass], a RigidBody3D has run into the body, at `velocity` metres per second relative to it.
    #[signal]
    fn struck(by: Option<Gd<Node>>, velocity: Vector3);
    /// [method teleport] has moved the body. `facing` is as it was given.
    #[signal]
    fn teleport_finished(facing: Vector3);
    /// [method load_state] has loaded a state.
    #[signal]
    fn state_loaded();

    /// The best move from here, or null. Changes nothing.
    #[func]
    fn find_traversal(&mut self) -> Option<Gd<TraversalPlan>> {
        self.then_send(Self::search).ok().map(|plan| TraversalPlan::of(&plan))
    }

    /// Starts the best move from here, or emits [signal traversal_refused] and returns false. While hanging, it climbs out.
    #[func]
    fn try_traverse(&mut self) -> bool {
        if let Some(outcome) = self.hand_over(|body| body.find_traversal()) {
            let refusal = outcome.err().map(Event::TraversalRefused);
            return refusal.map(|refusal| self.post(refusal)).is_none();
        }
        self.attempt(|dispatcher| dispatcher.try_traverse())
    }

    /// Catches a [ClimbPoint3D], a [ClimbRail3D] or a surface within reach, or emits [signal traversal_refused] and returns false.
    #[func]
    fn try_grab(&mut self) -> bool {
        self.attempt(|dispatcher| dispatcher.try_grab())
    }

    /// In the air, catches a ledge within reach of [member look_direction]. It is for your own controller to call on every tick, and emits no refusal.
    #[func]
    fn try_catch(&mut self) -> bool {
        if let Some(outcome) = self.hand_over(|body| body.find_catch().ok_or(Reason::NoObstacle)) {
            return outcome.is_ok();
        }
        self.then_send(|body| body.with_dispatcher(|it| it.try_catch())).unwrap_or(false)
    }

    /// For your own controller, in place of [method CharacterBody3D.move_and_slide]. It also takes steps, follows [member external_velocity], and emits [signal landed] and [signal crushed]. It does nothing while a move has the body.
    #[func]
    fn move_and_step(&mut self) {
        if self.locomotion_enabled {
            return self.warn_once("move_and_step() does nothing, because the body moves itself. Turn locomotion_enabled off.");
        }
        let delta = self.base().get_physics_process_delta_time() as f32;
        let _refused = self.then_send(|body| body.with_dispatcher(|it| it.move_and_step(delta)));
    }

    /// Adds `change` to the velocity, in metres per second, and ends a move that would swallow it, such as a climb or a dash, with `pushed`.
    #[func]
    fn apply_impulse(&mut self, change: Vector3) {
        if self.accepts_impulse("apply_impulse()", change) {
            self.then_send(|body| body.order(Order::Impulse(change.to_core())));
        }
    }

    /// Adds `change` to the velocity, in metres per second, and ends any move with `pushed`. The state is `down` until the body has got up. With `stay` it lies until [method get_up] or a teleport, as for a death.
    #[func]
    fn knock_down(&mut self, change: Vector3, #[opt(default = false)] stay: bool) {
        if self.accepts_impulse("knock_down()", change) {
            self.then_send(|body| body.order(Order::KnockDown(change.to_core(), stay)));
        }
    }

    /// Lets a body get up that [method knock_down] has told to stay.
    #[func]
    fn get_up(&mut self) {
        self.then_send(|body| body.order(Order::GetUp));
    }

    /// Puts the node at the global `position`, at rest, and ends any move with `teleported`. It turns to `facing` and looks along that, unless it is zero. The camera follows at once.
    #[func]
    fn teleport(&mut self, position: Vector3, #[opt(default = Vector3::ZERO)] facing: Vector3) {
        if self.accepts("teleport()", position.is_finite() && facing.is_finite()) {
            self.then_send(|body| body.order(Order::Teleport { position, facing }));
        }
    }

    /// What the hook would hold if it were fired now: its `position`, `normal` and `collider`. Empty for a miss.
    #[func]
    fn find_grapple_target(&mut self) -> VarDictionary {
        let source = self.grapple_aim_source.clone();
        let target = self.then_send(|node| {
            let aim = source.is_valid().then(|| {
                let _scripts_may_run = node.base_mut();
                source.call(&[])
            });
            let aim = aim.and_then(|aim| aim.try_to::<Vector3>().ok()).map(ToCore::to_core);
            node.ask_any_time(|body| body.find_grapple_target(aim))
        });
        target.ok().flatten().map(ToEngine::to_engine).unwrap_or_default()
    }

    /// The direction from the eyes to what a `viewer`, such as a camera, has straight ahead within [member grapple_range]. Look along it to aim the hook from behind the body.
    #[func]
    fn get_aim_from(&mut self, viewer: Transform3D) -> Vector3 {
        let (from, way) = (viewer.origin.to_core(), -viewer.basis.col_c().to_core());
        let Some(way) = way.try_normalize().filter(|_| from.is_finite()) else {
            return Vector3::ZERO;
        };
        self.ask_any_time(|body| body.aim_from(from, way)).unwrap_or(way).to_engine()
    }

    /// Whether the body is on a floor that ends within a step along `direction`.
    #[func]
    fn is_at_brink(&mut self, direction: Vector3) -> bool {
        self.ask_any_time(|body| body.is_at_brink(direction.to_core())).unwrap_or(false)
    }

    /// What a hanging body would leap to with `direction` as its [member climb_direction]: the `position` of the hands, the wall's `normal`, and the `point` or `rail`, which are null for an unmarked ledge. Empty if there is nothing.
    #[func]
    fn find_leap_target(&mut self, direction: Vector2) -> VarDictionary {
        let target = self.ask(|body| body.find_leap_target(direction.to_core()));
        target.ok().flatten().map_or_else(VarDictionary::new, |target| {
            vdict! {
                "position" => target.point.to_engine(),
                "normal" => target.outward.to_engine(),
                "point" => &target.grip.and_then(ToEngine::to_engine).to_variant(),
                "rail" => &target.rail.and_then(ToEngine::to_engine).to_variant(),
            }
        })
    }

    /// Sets what is left of the grip's stamina, from 0 to 1.
    #[func]
    fn set_grip_stamina(&mut self, share: f32) {
        if self.accepts("set_grip_stamina()", share.is_finite())
            && (self.with_memory(|memory, _| memory.set_stamina(share)).is_some()
                || self.ask(|body| body.set_stamina(share)).is_ok())
        {
            self.status.report.stamina = share.clamp(0.0, 1.0);
        }
    }

    /// Stops a climb, a hang, a pull on the hook, a [TraversalMove], or a move on a wall or a held rail where it is. The body falls.
    #[func]
    fn cancel_traversal(&mut self) {
        self.then_send(|body| body.order(Order::Cancel(Reason::Cancelled)));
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
        if self.outbox.is_starting_tick {
            return self.warn_once(
                "tick() is ignored in a handler of tick_started, which it would send again.",
            );
        }
        self.then_send(|body| {
            body.announce_tick(delta);
            if let Err(reason @ Reason::BadSetup) = crate::physics::monitors::timed(|| {
                body.with_dispatcher(|dispatcher| dispatcher.tick(delta as f32))
            }) {
                body.order(Order::Cancel(reason));
            }
            body.smooth_tick();
        });
    }

    /// Scales the capsule and every length and speed, so that the body is `height` metres tall, from 0.3 to 20. Times stay as they are. Scale its model yourself.
    #[func]
    pub(super) fn fit_to_height(&mut self, height: f32) {
        self.scale_to(height);
    }

    /// Gets [member fitted_height].
    #[func]
    pub(super) fn get_fitted_height(&self) -> f32 {
        self.outline().map_or(self.standing_height, |it| it.tuning.standing_height)
    }

    /// Sets [member show_line].
    #[func]
    pub(super) fn set_show_line(&mut self, show: bool) {
        self.show_line = show;
        self.add_line_look();
    }

    /// For internal use: one of the curves has changed.
    #[func]
    fn _forget_curves(&mut self) {
        self.curves = Default::default();
    }

    /// The value of [member saved_state]. It is empty where [method save_state] would warn.
    #[func]
    pub(super) fn get_saved_state(&self) -> PackedByteArray {
        let customs = ScriptMoves::new(&children_of(&self.base())).save();
        super::saving::save_with(self, customs).unwrap_or_default().into()
    }

    /// Sets [member saved_state]. Empty bytes change nothing.
    #[func]
    pub(super) fn set_saved_state(&mut self, bytes: PackedByteArray) {
        if !bytes.is_empty() {
            self.load_state(bytes);
        }
    }

    /// The value of [member packed_intent].
    #[func]
    pub(super) fn get_packed_intent(&self) -> PackedByteArray {
        Command::pack([&self.command()]).into()
    }

    /// Sets [member packed_intent]. Bytes that are empty or damaged release the controls.
    #[func]
    pub(super) fn set_packed_intent(&mut self, bytes: PackedByteArray) {
        let command = Command::unpack(bytes.as_slice()).and_then(|mut commands| commands.pop());
        self.obey(&command.unwrap_or_else(|| self.command().released()), true);
    }

    /// The value of [member held_buttons].
    #[func]
    pub(super) fn get_held_buttons(&self) -> PackedStringArray {
        self.names_of_held_buttons()
    }

    /// Sets [member held_buttons].
    #[func]
    pub(super) fn set_held_buttons(&mut self, buttons: PackedStringArray) {
        self.hold_only(buttons.as_slice());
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
            let turned = std::mem::replace(&mut self.look_direction, direction) != direction;
            // A paused camera draws no frames of its own.
            if turned && !self.cameras.is_empty() && self.in_tree && !self.base().can_process() {
                self.redraw_cameras();
            }
        }
    }
}
