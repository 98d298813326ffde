use godot::classes::notify::Node3DNotification as Notification;
use godot::prelude::*;
use traversal_limbs::{Climber, Event, Limb, Tuning};

use super::problem::BoulderProblem3D;
use super::session::Session;
use crate::body::TraversalBody3D;
use crate::climb_point::ClimbPoint3D;
use crate::convert::{ToCore, ToEngine};
use crate::node_refs::Passed;

type Point = Option<Gd<ClimbPoint3D>>;

/// A climber whose hands and feet are dragged between [ClimbPoint3D] holds, and whose body hangs and swings by physics.
///
/// Limbs are 0 to 3: left hand, right hand, left foot, right foot. Places are in world space, and up is this node's +Y. It draws nothing and reads no input; `bouldering/climber.tscn` does both. Its signals arrive at the end of the frame.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct LimbClimber3D {
    /// Metres from the shoulder to the hand. Like the other lengths, times and [member strength], it applies from the next start.
    #[export(range = (0.2, 2.0, 0.01, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.arm_length)]
    arm_length: f32,
    /// Metres from the hip to the foot.
    #[export(range = (0.2, 2.0, 0.01, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.leg_length)]
    leg_length: f32,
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

    /// From 0 to 1. It drains with strain and returns in a safe stance. At 0 the climber falls.
    #[var(get, set)]
    stamina: PhantomVar<f32>,
    /// Holds taken since the start, not counting one that a limb had just left.
    #[var(get, no_set)]
    move_count: PhantomVar<u32>,

    session: Option<Session>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for LimbClimber3D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE => self.base_mut().set_physics_process_internal(true),
            Notification::EXIT_TREE => self.stop(),
            Notification::INTERNAL_PHYSICS_PROCESS if self.auto_tick => {
                self.tick(self.base().get_physics_process_delta_time())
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
        let started = self.begin([left_hand.0, right_hand.0, left_foot.0, right_foot.0]);
        self.settle(started)
    }

    /// Starts on a problem's holds. `body` may be null. Otherwise it follows the climber, and gets control back on a fall, or with a mantle at the top.
    #[func]
    fn start_problem(
        &mut self,
        problem: Passed<BoulderProblem3D>,
        body: Passed<TraversalBody3D>,
    ) -> bool {
        let started = problem.0.ok_or_else(|| "the problem is null or freed.".to_owned()).and_then(
            |problem| {
                let finish = problem.bind().finish.get().and_then(|finish| finish.bind().hold());
                let finish =
                    finish.ok_or("the problem has no finish. Give it an enabled ClimbPoint3D.")?;
                let mut session = self.begin(problem.bind().start())?;
                (session.climber.finish, session.problem) = (Some(finish.id), Some(problem));
                Ok(session)
            },
        );
        let started = self.settle(started);
        let id = self.base().instance_id();
        if let (true, Some(session), Some(mut body)) = (started, &mut self.session, body.0) {
            body.bind_mut().status.leader = Some(id);
            session.take_over(body);
        }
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
        self.act(limb, |session, limb| session.climber.drag(limb, target.to_core()))
    }

    /// Takes the hold under the limb, or lets it dangle. Returns whether it is on a hold.
    #[func]
    fn release(&mut self, limb: i64) -> bool {
        let (space, radius) = (self.space(), self.grab_radius);
        self.act(limb, |session, limb| {
            session.release(limb, space, if radius.is_finite() { radius.min(1.0) } else { 0.0 })
        })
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

    /// The hold that the limb is on, or null.
    #[func]
    fn get_hold(&self, limb: i64) -> Point {
        self.read(limb, Climber::hold)?.to_engine()
    }

    /// The hand or foot.
    #[func]
    fn get_limb_position(&self, limb: i64) -> Vector3 {
        self.read(limb, Climber::end).to_engine()
    }

    /// The elbow or knee.
    #[func]
    fn get_joint_position(&self, limb: i64) -> Vector3 {
        self.read(limb, Climber::joint).to_engine()
    }

    /// The shoulder or hip.
    #[func]
    fn get_root_position(&self, limb: i64) -> Vector3 {
        self.read(limb, Climber::root).to_engine()
    }

    /// The middle of the torso, with +Y toward the head and -Z toward the wall.
    #[func]
    fn get_torso_transform(&self) -> Transform3D {
        self.climber().map(Climber::torso).unwrap_or_default().to_engine()
    }

    /// The middle of the head, whose -Z turns toward the limb that was last dragged.
    #[func]
    fn get_head_transform(&self) -> Transform3D {
        self.climber().map(Climber::head).unwrap_or_default().to_engine()
    }

    /// What the eyes look at: the limb that was last dragged.
    #[func]
    fn get_gaze_target(&self) -> Vector3 {
        self.climber().map(Climber::gaze_target).unwrap_or_default().to_engine()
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

    fn begin(&self, points: [Point; 4]) -> Result<Session, String> {
        if !self.base().is_inside_tree() {
            return Err("it is not in the tree. Add it first.".into());
        }
        let holds =
            points.each_ref().map(|point| point.as_ref().and_then(|point| point.bind().hold()));
        if let Some(limb) = (0..4).find(|&limb| points[limb].is_some() && holds[limb].is_none()) {
            return Err(format!("the hold for limb {limb} is disabled or not in the tree."));
        }
        let mut tuning = Tuning::DEFAULT;
        (tuning.arm_length, tuning.leg_length, tuning.grab_radius) =
            (self.arm_length, self.leg_length, self.grab_radius);
        (tuning.strength, tuning.one_arm_time, tuning.recovery_time) =
            (self.strength, self.one_arm_time, self.recovery_time);
        let up = self.base().get_global_basis().col_b().to_core();
        Climber::start(tuning, up, holds).map(Session::new).map_err(|error| error.to_string())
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

    fn read<T: Default>(&self, limb: i64, read: impl FnOnce(&Climber, Limb) -> T) -> T {
        self.limb(limb)
            .zip(self.climber())
            .map(|(limb, climber)| read(climber, limb))
            .unwrap_or_default()
    }

    fn act(&mut self, limb: i64, act: impl FnOnce(&mut Session, Limb) -> bool) -> bool {
        let done = self
            .limb(limb)
            .zip(self.session.as_mut())
            .is_some_and(|(limb, session)| act(session, limb));
        self.send_events();
        done
    }

    /// Deferred, so that a handler may do anything to the climber.
    fn send_events(&mut self) {
        let Some(session) = &mut self.session else { return };
        let (events, moves) = (session.climber.take_events(), session.climber.move_count());
        events.iter().for_each(|&event| session.conclude(event));
        let id = self.base().instance_id();
        for event in events {
            let send = Callable::from_sync_fn("send", move |_| {
                if let Ok(mut climber) = Gd::<Object>::try_from_instance_id(id) {
                    let (signal, arguments) = signal_for(event, moves);
                    climber.emit_signal(signal, &arguments);
                }
            });
            send.call_deferred(&[]);
        }
    }

    fn warn(&self, message: &str) {
        godot_warn!("LimbClimber3D \"{}\": {message}", self.base().get_name());
    }
}

/// Its holds are looked up now, so that one which has been freed since the event is null.
fn signal_for(event: Event, moves: u32) -> (&'static str, Vec<Variant>) {
    match event {
        Event::HoldTaken(limb, hold) => {
            ("hold_taken", vslice![limb as i32, hold.to_engine()].to_vec())
        }
        Event::HoldLeft(limb, hold) => {
            ("hold_left", vslice![limb as i32, hold.to_engine()].to_vec())
        }
        Event::HoldCrumbled(hold) => ("hold_crumbled", vec![hold.to_engine().to_variant()]),
        Event::Fell(velocity) => ("fell", vec![velocity.to_engine().to_variant()]),
        Event::Topped => ("topped", vec![moves.to_variant()]),
    }
}
