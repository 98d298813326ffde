//! The methods that a move's script overrides and calls.

use glam::Vec3;
use traversal_core::{Body, Button, Hit, LimbTarget, MAX_DELTA, MAX_MOVE_SPEED, Obstacle};

// Brings in the types that gdext generates beside the class.
use super::*;
use crate::convert::{ToCore, ToEngine};
use crate::nodes::body::{Order, TraversalBody3D};

/// Metres that a probe reaches at most.
const MAX_PROBE: f32 = 1000.0;

#[godot_api]
impl TraversalMove {
    /// The slide's [member precedence]. Walking and falling are below every move.
    #[constant]
    const PRECEDENCE_SLIDE: i32 = precedence::SLIDE;
    /// The jump's [member precedence].
    #[constant]
    const PRECEDENCE_JUMP: i32 = precedence::JUMP;
    /// The dash's [member precedence].
    #[constant]
    const PRECEDENCE_DASH: i32 = precedence::DASH;
    /// The zip hook's [member precedence].
    #[constant]
    const PRECEDENCE_GRAPPLE: i32 = precedence::GRAPPLE;
    /// The [member precedence] of a mantle, vault or crawl.
    #[constant]
    const PRECEDENCE_CLIMB: i32 = precedence::CLIMB;
    /// A hang's [member precedence].
    #[constant]
    const PRECEDENCE_HANG: i32 = precedence::HANG;
    /// Swimming's [member precedence].
    #[constant]
    const PRECEDENCE_SWIM: i32 = precedence::SWIM;

    /// A jump press jumps out of the move, in the air too.
    #[constant]
    const INTERRUPT_JUMP: u32 = Interrupts::JUMP.bits();
    /// A mantle, vault or crawl may take over.
    #[constant]
    const INTERRUPT_CLIMB: u32 = Interrupts::CLIMB.bits();
    /// A hang, a rail or free climbing may take over.
    #[constant]
    const INTERRUPT_HANG: u32 = Interrupts::HANG.bits();
    /// A slide may take over, on a floor.
    #[constant]
    const INTERRUPT_SLIDE: u32 = Interrupts::SLIDE.bits();
    /// A dash may take over.
    #[constant]
    const INTERRUPT_DASH: u32 = Interrupts::DASH.bits();
    /// The zip hook may take over.
    #[constant]
    const INTERRUPT_GRAPPLE: u32 = Interrupts::GRAPPLE.bits();
    /// Swimming may take over.
    #[constant]
    const INTERRUPT_SWIM: u32 = Interrupts::SWIM.bits();
    /// A wall-run, a wall-jump or a wall-kick may take over.
    #[constant]
    const INTERRUPT_WALL: u32 = Interrupts::WALL.bits();
    /// A jump in the air may take over.
    #[constant]
    const INTERRUPT_AIR_JUMP: u32 = Interrupts::AIR_JUMP.bits();

    /// Return true to start. It is asked on each tick in which the move could start.
    #[func(virtual)]
    fn should_start(&self) -> bool {
        false
    }

    /// Called when the move starts, just before its first [method _tick].
    #[func(virtual, rename = _start)]
    fn on_start(&self) {}

    /// Move the body for `delta` seconds, with [method move] or [method walk]. Return true to go on, and false to finish. The body's [method TraversalBody3D.try_traverse] hands over to a climb.
    #[func(virtual)]
    fn tick(&self, delta: f64) -> bool {
        let _ = delta;
        false
    }

    /// Called exactly once when the move ends. `reason` is `finished`, `interrupted`, `climbing`, `pushed`, `disabled`, `script_error`, or a reason for cancelling.
    #[func(virtual)]
    fn end(&self, reason: StringName) {
        let _ = reason;
    }

    /// Called after each load that has the move running, with [member memory] as it was saved. A load does not call [method _start], so bring back effects and cached nodes here.
    #[func(virtual)]
    fn resume(&self) {}

    /// The body that it is a child of, or null.
    #[func]
    pub(super) fn get_body(&self) -> Option<Gd<TraversalBody3D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    /// Starts the move without asking [method _should_start], and ends whatever is running. Returns whether it runs now. Called from a move or a veto, it starts at the end of the tick. With physics on its own thread, it waits for a tick.
    #[func(gd_self)]
    fn start(this: Gd<Self>) -> bool {
        let (id, body) = (host::id_of(&this), this.bind().get_body());
        if let Some(mut body) = body.filter(|_| this.bind().enabled) {
            body.bind_mut().then_send(|body| body.order(Order::Start(id)));
        }
        id.to_engine().is_some_and(|this| this.bind().running)
    }

    /// For a [TraversalClipMove]: as [method start], with the motion warped so that the body ends at `target`, and the figure faces its -Z. The level can still stop it short.
    #[func(gd_self)]
    fn start_toward(mut this: Gd<Self>, target: Transform3D) -> bool {
        let mut node = this.bind_mut();
        if !(target.is_finite() && node.is_clip_move()) {
            node.warn_of_misuse("start_toward() needs a TraversalClipMove, and a finite target.");
            return false;
        }
        node.target = Some(target).filter(|_| node.enabled && !node.running);
        drop(node);
        Self::start(this)
    }

    /// Whether the move has started and not ended.
    #[func]
    fn is_running(&self) -> bool {
        self.running
    }

    /// Moves the body at `velocity` for `delta` seconds, sliding along what is in the way and never ending inside it. What is left becomes the body's velocity. Call it from [method _tick].
    #[func(gd_self, rename = move)]
    fn slide(this: Gd<Self>, velocity: Vector3, delta: f32) {
        Self::shift(this, velocity, delta, |body, velocity| body.move_freely(velocity, delta));
    }

    /// As [method move], but on a floor the body keeps to it, up and down steps.
    #[func(gd_self)]
    fn walk(this: Gd<Self>, velocity: Vector3, delta: f32) {
        Self::shift(this, velocity, delta, |body, velocity| body.move_on_foot(velocity, delta));
    }

    /// Whether the body's capsule would be free at `offset` from where it is. The way there is not checked.
    #[func(gd_self)]
    fn fits(this: Gd<Self>, offset: Vector3) -> bool {
        Self::probe(this, offset, |body, offset| Some(body.fits(offset))).unwrap_or(false)
    }

    /// What the capsule would first meet along `motion`: its `position`, `normal` and `collider`, and the free `travel` before it. Empty if the way is clear. Nothing moves.
    #[func(gd_self)]
    fn sweep(this: Gd<Self>, motion: Vector3) -> VarDictionary {
        describe(Self::probe(this, motion, |body, motion| body.sweep(motion)))
    }

    /// The wall within `reach` metres of the capsule toward `direction`, described as by [method sweep]. Empty if there is none. Floors, steps and ceilings are no walls.
    #[func(gd_self)]
    fn find_wall(
        this: Gd<Self>,
        direction: Vector3,
        #[opt(default = 0.3)] reach: f32,
    ) -> VarDictionary {
        let motion = direction.to_core().normalize_or_zero().to_engine() * reach;
        describe(Self::probe(this, motion, |body, _| {
            body.find_wall(direction.to_core(), reach.max(0.0))
        }))
    }

    /// Whether `button` is held: `jump`, `sprint`, `crouch`, `dash`, `grapple`, or any name given to [method TraversalBody3D.set_button].
    #[func]
    fn is_held(&self, button: StringName) -> bool {
        self.get_body().is_some_and(|body| body.bind().holds(Button::named(&button.to_string())))
    }

    /// Whether `button` has a press that nothing has used, from this tick or up to `buffer_time` seconds before. Presses are kept for 10 seconds.
    #[func(gd_self)]
    fn has_press(
        this: Gd<Self>,
        button: StringName,
        #[opt(default = 0.0)] buffer_time: f32,
    ) -> bool {
        Self::find_press(&this, &button, buffer_time, false)
    }

    /// As [method has_press], but it uses the press up, so that it starts nothing else.
    #[func(gd_self)]
    fn take_press(
        this: Gd<Self>,
        button: StringName,
        #[opt(default = 0.0)] buffer_time: f32,
    ) -> bool {
        Self::find_press(&this, &button, buffer_time, true)
    }

    /// Sets what [method TraversalBody3D.get_hand_target] and [method TraversalBody3D.get_hand_weight] give. `hand` is 0 for the left and 1 for the right. Each start clears it.
    #[func]
    fn set_hand_target(
        &mut self,
        hand: i64,
        target: Transform3D,
        #[opt(default = 1.0)] weight: f32,
    ) {
        self.showing.hands = self.with_limb(self.showing.hands, hand, target, weight);
    }

    /// Sets what [method TraversalBody3D.get_foot_target] and [method TraversalBody3D.get_foot_weight] give. `foot` is 0 for the left and 1 for the right. Each start clears it.
    #[func]
    fn set_foot_target(
        &mut self,
        foot: i64,
        target: Transform3D,
        #[opt(default = 1.0)] weight: f32,
    ) {
        self.showing.feet = self.with_limb(self.showing.feet, foot, target, weight);
    }

    /// Sets [member enabled].
    #[func]
    pub(super) fn set_enabled(&mut self, enabled: bool) {
        self.enabled = enabled;
        self.failed &= !enabled;
    }

    /// The value of [member progress].
    #[func]
    pub(super) fn get_progress(&self) -> f32 {
        self.showing.progress.unwrap_or(0.0)
    }

    /// Sets [member progress], unless it is NaN.
    #[func]
    pub(super) fn set_progress(&mut self, progress: f32) {
        if !progress.is_nan() {
            self.showing.progress = Some(progress.clamp(0.0, 1.0));
        }
    }

    /// The value of [member held_wall_normal].
    #[func]
    pub(super) fn get_held_wall_normal(&self) -> Vector3 {
        self.showing.wall_normal.to_engine()
    }

    /// Sets [member held_wall_normal] to the direction of `normal`.
    #[func]
    pub(super) fn set_held_wall_normal(&mut self, normal: Vector3) {
        self.showing.wall_normal = normal.to_core().normalize_or_zero();
    }
}

impl TraversalMove {
    fn shift(
        mut this: Gd<Self>,
        velocity: Vector3,
        delta: f32,
        go: impl FnOnce(&mut Body, Vec3) -> Option<Hit>,
    ) {
        if !(velocity.length() <= MAX_MOVE_SPEED && (0.0..=MAX_DELTA).contains(&delta)) {
            return this.bind_mut().fail(&format!(
                "It moved at {velocity} for {delta} s. Give a velocity of up to {MAX_MOVE_SPEED} m/s, and up to {MAX_DELTA} s"
            ));
        }
        let (id, body) = (this.instance_id(), this.bind().get_body());
        let moved = body.and_then(|body| {
            loan::borrow(body.instance_id(), |body, terms| {
                (terms.mover == Some(id)).then(|| go(body, velocity.to_core()))
            })?
        });
        if moved.is_none() {
            this.bind_mut()
                .warn_of_misuse("move() and walk() work only inside its _start() and _tick().");
        }
    }

    fn probe<T>(
        mut this: Gd<Self>,
        reach: Vector3,
        question: impl FnOnce(&mut Body, Vec3) -> Option<T>,
    ) -> Option<T> {
        if !(reach.is_finite() && reach.length() <= MAX_PROBE) {
            this.bind_mut().warn_of_misuse(&format!(
                "A probe of {reach} is ignored. Keep it within {MAX_PROBE} m."
            ));
            return None;
        }
        let mut body = this.bind().get_body()?;
        body.bind_mut().ask(|body| question(body, reach.to_core())).ok()?
    }

    fn find_press(this: &Gd<Self>, name: &StringName, buffer_time: f32, takes: bool) -> bool {
        let (button, body) = (Button::named(&name.to_string()), this.bind().get_body());
        body.is_some_and(|mut body| body.bind_mut().find_press(button, buffer_time, takes))
    }

    fn with_limb(
        &mut self,
        mut pair: [LimbTarget; 2],
        side: i64,
        target: Transform3D,
        weight: f32,
    ) -> [LimbTarget; 2] {
        match usize::try_from(side).ok().and_then(|side| pair.get_mut(side)) {
            Some(limb) if target.is_finite() && !weight.is_nan() => {
                *limb = LimbTarget { pose: target.to_core(), weight: weight.clamp(0.0, 1.0) }
            }
            _ => self.warn_of_misuse(
                "A limb's target is ignored. Use 0 for the left and 1 for the right, and no NaN.",
            ),
        }
        pair
    }

    /// Once, since a script is likely to make the mistake on every tick.
    fn warn_of_misuse(&mut self, message: &str) {
        if !std::mem::replace(&mut self.has_warned_of_misuse, true) {
            self.warn(message);
        }
    }
}

fn describe(obstacle: Option<Obstacle>) -> VarDictionary {
    obstacle.map_or_else(VarDictionary::new, |obstacle| {
        let mut found = obstacle.hit.to_engine();
        found.set("travel", obstacle.travel.to_engine());
        found
    })
}
