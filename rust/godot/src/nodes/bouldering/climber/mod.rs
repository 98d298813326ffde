//! `LimbClimber3D`. This file holds its properties, and what moves it.

use godot::classes::notify::Node3DNotification as Notification;
use godot::prelude::*;
use traversal_limbs::{Climber, Event, HoldId, Limb, Refusal, Tuning};

use super::jobs::Jobs;
use super::problem::BoulderProblem3D;
use super::question::ClimberSetup;
use super::session::Session;
use crate::convert::node_refs::Passed;
use crate::convert::{ToCore, ToEngine};
use crate::nodes::body::TraversalBody3D;
use crate::nodes::climb_point::ClimbPoint3D;

const NO_PROBLEM: &str = "the problem is null or freed.";

/// A climber whose hands and feet are dragged between [ClimbPoint3D] holds, and whose body hangs and swings by physics.
///
/// Limbs are 0 to 3: left hand, right hand, left foot, right foot. Places are in world space, and up is this node's +Y. It draws nothing and reads no input; `bouldering/climber.tscn` does both. Its signals arrive at the end of the frame.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct LimbClimber3D {
    /// Metres from the shoulder to the hand. Like the other lengths, times and [member strength], it applies from the next start.
    #[export(range = (0.2, 2.0, 0.01, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.arm_length)]
    arm_length: f32,
    /// Metres from the hip to the foot.
    #[export(range = (0.2, 2.0, 0.01, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.leg_length)]
    leg_length: f32,
    /// Metres from the soles to the top of the head. It sizes the torso, and leaves the limbs as they are.
    #[export(range = (0.6, 4.0, 0.01, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.height)]
    body_height: f32,
    /// Metres between the shoulder joints.
    #[export(range = (0.05, 1.2, 0.01, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.shoulder_width)]
    shoulder_width: f32,
    /// Metres between the hip joints.
    #[export(range = (0.05, 1.0, 0.01, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.hip_width)]
    hip_width: f32,
    /// Kilograms. A heavier body is no stronger, so it reaches less far and tires sooner.
    #[export(range = (25.0, 150.0, 0.5, suffix = "kg"))]
    #[init(val = Tuning::DEFAULT.mass)]
    body_mass: f32,
    /// Whether the torso turns to face holds that face more than 20 degrees away from it. Off, it keeps the facing of its start.
    #[export]
    #[init(val = Tuning::DEFAULT.turns_with_wall)]
    turns_with_wall: bool,
    /// Metres from a hold within which a released limb takes it.
    #[export(range = (0.02, 0.5, 0.01, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.grab_radius)]
    grab_radius: f32,
    /// Scales the hardest pull of a drag.
    #[export(range = (0.1, 2.0, 0.01))]
    #[init(val = Tuning::DEFAULT.strength)]
    strength: f32,
    /// Seconds that a fresh climber hangs from one arm on an ordinary hold.
    #[export(range = (0.5, 60.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.one_arm_time)]
    one_arm_time: f32,
    /// Seconds to win back all stamina on four ordinary holds.
    #[export(range = (0.1, 60.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.recovery_time)]
    recovery_time: f32,
    /// The layers that the torso and limbs collide with.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    collision_mask: i64,
    /// Whether it ticks itself on every physics frame. Off, call [method tick].
    #[export]
    #[init(val = true)]
    auto_tick: bool,

    /// Runs [method fit_to] on the model under this node, or on the shipped scene's `model_scene`, so that the editor solves for that body.
    #[export_tool_button(fn = Self::press_fit, name = "Fit to Model", icon = "Skeleton3D")]
    fit_button: PhantomVar<Callable>,

    /// From 0 to 1. It drains with strain and returns in a safe stance. At 0 the climber falls.
    #[var(get, set)]
    stamina: PhantomVar<f32>,
    /// Holds taken since the start, not counting one that a limb had just left.
    #[var(get, no_set)]
    move_count: PhantomVar<u32>,

    session: Option<Session>,
    jobs: Jobs,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for LimbClimber3D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE => self.base_mut().set_physics_process_internal(true),
            Notification::EXIT_TREE => {
                self.stop();
                self.jobs.cancel();
            }
            Notification::INTERNAL_PHYSICS_PROCESS => {
                if self.auto_tick {
                    self.tick(self.base().get_physics_process_delta_time());
                }
                self.jobs.advance();
            }
            _ => {}
        }
    }
}

#[godot_api]
impl LimbClimber3D {
    /// A limb has taken a hold.
    #[signal]
    fn hold_taken(limb: i32, hold: Option<Gd<ClimbPoint3D>>);
    /// A limb has left its hold, or slipped off it. `hold` is null if it has been freed.
    #[signal]
    fn hold_left(limb: i32, hold: Option<Gd<ClimbPoint3D>>);
    /// A hold has broken. It is gone until the next start.
    #[signal]
    fn hold_crumbled(hold: Option<Gd<ClimbPoint3D>>);
    /// A released limb has taken no hold. `hold` and `reason` are as in [method preview_release].
    #[signal]
    fn release_refused(limb: i32, hold: Option<Gd<ClimbPoint3D>>, reason: StringName);
    /// [method load_state] has replaced the climb.
    #[signal]
    fn state_loaded();
    /// The stamina or the holds have run out. `velocity` is the torso's, in metres per second.
    #[signal]
    fn fell(velocity: Vector3);
    /// Both hands are on the problem's finish.
    #[signal]
    fn topped(move_count: i32);

    /// Starts afresh on these holds, and places the torso. Null leaves a limb free. If it cannot, it warns, returns false and changes nothing.
    #[func]
    fn start_on(
        &mut self,
        left_hand: Passed<ClimbPoint3D>,
        right_hand: Passed<ClimbPoint3D>,
        left_foot: Passed<ClimbPoint3D>,
        right_foot: Passed<ClimbPoint3D>,
    ) -> bool {
        let started = self
            .setup()
            .and_then(|it| it.start([left_hand.0, right_hand.0, left_foot.0, right_foot.0]));
        self.settle(started.map(Session::new))
    }

    /// Starts on a problem's holds. `body` may be null. Otherwise it follows the climber, and gets control back on a fall, or with a mantle at the top.
    #[func]
    fn start_problem(
        &mut self,
        problem: Passed<BoulderProblem3D>,
        body: Passed<TraversalBody3D>,
    ) -> bool {
        let started = problem.0.ok_or_else(|| NO_PROBLEM.to_owned()).and_then(|problem| {
            let mut session = Session::new(self.setup()?.start_problem(&problem.bind())?);
            session.problem = Some(problem);
            Ok(session)
        });
        let started = self.settle(started);
        self.lead(body.0.filter(|_| started));
        started
    }

    /// Ends the climb at once, and gives back the body if it has one.
    #[func]
    fn stop(&mut self) {
        if let Some(session) = self.session.take() {
            session.end();
        }
    }

    /// Takes the limb off its hold, and pulls it toward `target` until it is released. False when it is not climbing.
    #[func]
    fn drag(&mut self, limb: i64, target: Vector3) -> bool {
        if !target.is_finite() {
            self.warn("drag() was given a target that is NaN or infinite, which is ignored.");
        }
        self.act(limb, |session, limb| {
            session.playback = None;
            session.climber.drag(limb, target.to_core())
        })
    }

    /// Takes the hold under the limb, or lets it dangle. Returns whether it is on a hold.
    #[func]
    fn release(&mut self, limb: i64) -> bool {
        let (space, was_climbing) = (self.space(), self.is_climbing());
        let mut missed = None;
        let is_held = self.act(limb, |session, limb| {
            let (nearest, is_held) = (session.preview(limb, space), session.release(limb, space));
            missed = (was_climbing && !is_held).then(|| verdict(nearest));
            is_held
        });
        if let Some((hold, reason)) = missed {
            self.send(("release_refused", varray![limb, &hold, &reason]));
        }
        is_held
    }

    /// A hold that has been freed since the event is null.
    #[func(gd_self)]
    fn _emit(mut this: Gd<Self>, signal: StringName, arguments: VarArray) {
        let is_freed =
            |it: &Variant| it.object_id_unchecked().is_some_and(|id| !id.lookup_validity());
        let arguments =
            arguments.iter_shared().map(|it| if is_freed(&it) { Variant::nil() } else { it });
        this.emit_signal(&signal, &Vec::from_iter(arguments));
    }

    /// What [method release] would do now, as `hold` and `reason`. With an empty `reason` it would take `hold`. Otherwise `hold` is the nearest, and `reason` is `&"too_far"`, `&"wrong_limb"`, `&"crumbled"` or `&"overstretched"` (the body cannot span it and its other holds), or `&"no_hold"` with none near.
    #[func]
    fn preview_release(&self, limb: i64) -> VarDictionary {
        let asked = self.limb(limb).zip(self.session.as_ref());
        let nearest = asked.and_then(|(limb, session)| session.preview(limb, self.space()));
        let (hold, reason) = verdict(nearest);
        vdict! { "hold" => &hold, "reason" => &reason }
    }

    /// Advances by `delta` seconds, for use with [member auto_tick] off.
    #[func]
    fn tick(&mut self, delta: f64) {
        if self.session.is_some() && !godot::init::is_main_thread() {
            self.warn("it has stopped, because it was run on another thread. Leave process_thread_group on the main thread.");
            return self.stop();
        }
        let (space, mask) = (self.space(), self.mask());
        if let Some(session) = &mut self.session {
            session.tick(space, mask, delta as f32);
            self.send_events();
        }
    }

    /// Whether it has started, and has not fallen, topped or been stopped.
    #[func]
    fn is_climbing(&self) -> bool {
        self.climber().is_some_and(|climber| climber.outcome().is_none())
    }

    /// Whether there is a figure to draw, which there still is after a fall or a top.
    #[func]
    fn has_pose(&self) -> bool {
        self.session.is_some()
    }

    /// The value of [member stamina].
    #[func]
    fn get_stamina(&self) -> f32 {
        self.climber().map_or(1.0, |climber| climber.stamina)
    }

    /// Sets [member stamina] during a climb, unless `stamina` is NaN.
    #[func]
    fn set_stamina(&mut self, stamina: f32) {
        if let Some(session) = self.session.as_mut().filter(|_| !stamina.is_nan()) {
            session.climber.stamina = stamina.clamp(0.0, 1.0);
        }
    }

    /// The value of [member move_count].
    #[func]
    fn get_move_count(&self) -> u32 {
        self.climber().map_or(0, Climber::move_count)
    }
}

impl LimbClimber3D {
    pub(crate) fn climber(&self) -> Option<&Climber> {
        self.session.as_ref().map(|session| &session.climber)
    }

    /// The body that follows it.
    pub(crate) fn body(&self) -> Option<Gd<TraversalBody3D>> {
        self.session.as_ref()?.body()
    }

    pub(crate) fn mask(&self) -> u32 {
        self.collision_mask as u32
    }

    pub(crate) fn space(&self) -> Rid {
        self.session
            .as_ref()
            .and_then(|_| self.base().get_world_3d())
            .map_or(Rid::Invalid, |world| world.get_space())
    }

    pub(super) fn setup(&self) -> Result<ClimberSetup, String> {
        let mut it = Tuning::DEFAULT;
        (it.arm_length, it.leg_length, it.grab_radius) =
            (self.arm_length, self.leg_length, self.grab_radius);
        (it.strength, it.one_arm_time, it.recovery_time) =
            (self.strength, self.one_arm_time, self.recovery_time);
        (it.height, it.shoulder_width, it.hip_width) =
            (self.body_height, self.shoulder_width, self.hip_width);
        (it.mass, it.turns_with_wall) = (self.body_mass, self.turns_with_wall);
        ClimberSetup::new(&self.base(), it, self.mask())
    }

    fn lead(&mut self, body: Option<Gd<TraversalBody3D>>) {
        let id = self.base().instance_id();
        if let (Some(session), Some(mut body)) = (&mut self.session, body) {
            body.bind_mut().status.leader = Some(id);
            session.take_over(body);
        }
    }

    /// Replaces the session with one that has started, or says why it has not.
    fn settle(&mut self, started: Result<Session, String>) -> bool {
        let started = started.map(|session| self.session.replace(session).map(Session::end));
        started.inspect_err(|problem| self.warn(&format!("cannot start: {problem}"))).is_ok()
    }

    fn limb(&self, index: i64) -> Option<Limb> {
        let limb = usize::try_from(index).ok().and_then(|index| Limb::ALL.get(index).copied());
        if limb.is_none() {
            self.warn(&format!("there is no limb {index}. Use 0 to 3: left hand, right hand, left foot, right foot."));
        }
        limb
    }

    fn act(&mut self, limb: i64, act: impl FnOnce(&mut Session, Limb) -> bool) -> bool {
        let done = self
            .limb(limb)
            .zip(self.session.as_mut())
            .is_some_and(|(limb, session)| act(session, limb));
        self.send_events();
        done
    }

    fn send_events(&mut self) {
        let Some(session) = &mut self.session else { return };
        let (events, moves) = (session.climber.take_events(), session.climber.move_count());
        events.iter().for_each(|&event| session.conclude(event));
        events.into_iter().for_each(|event| self.send(signal_for(event, moves)));
    }

    /// Deferred, so that a handler may do anything to the climber.
    fn send(&mut self, (signal, arguments): (&str, VarArray)) {
        self.base_mut().call_deferred("_emit", vslice![signal, arguments]);
    }

    fn warn(&self, message: &str) {
        godot_warn!("LimbClimber3D \"{}\": {message}", self.base().get_name());
    }
}

/// The hold and the reason, as scripts get them.
fn verdict(nearest: Option<(HoldId, Option<Refusal>)>) -> (Variant, StringName) {
    let reason = nearest.map_or("no_hold", |(_, refusal)| refusal.map_or("", Refusal::name));
    (nearest.and_then(|(hold, _)| hold.to_engine()).to_variant(), reason.into())
}

fn signal_for(event: Event, moves: u32) -> (&'static str, VarArray) {
    let point = |hold: HoldId| hold.to_engine().to_variant();
    match event {
        Event::HoldTaken(limb, hold) => ("hold_taken", varray![limb as i32, &point(hold)]),
        Event::HoldLeft(limb, hold) => ("hold_left", varray![limb as i32, &point(hold)]),
        Event::HoldCrumbled(hold) => ("hold_crumbled", varray![&point(hold)]),
        Event::Fell(velocity) => ("fell", varray![velocity.to_engine()]),
        Event::Topped => ("topped", varray![moves]),
    }
}

// After the class, because their methods add to those above.
mod fitting;
mod readouts;
mod saving;
mod solving;
