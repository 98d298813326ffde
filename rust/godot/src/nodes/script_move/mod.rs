//! `TraversalMove`. This file holds its properties and its life in the tree.

pub mod clip_class;
mod clip_move;
mod error_watch;
mod host;
pub mod loan;
mod memory;
mod plain;
mod saving;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use error_watch::ErrorWatch;
use godot::classes::Animation;
use godot::classes::notify::NodeNotification as Notification;
use godot::init::is_editor_hint;
use godot::prelude::*;
pub use host::{ScriptMoves, children_of, end, resume};
use memory::Memory;
pub use saving::saved_name;
use traversal_core::{CameraSlot, Interrupts, MoveId, Reason, Rules, Showing, Support, precedence};

use crate::nodes::animator::TraversalAnimator3D;
use crate::nodes::camera_preset::TraversalCameraPreset;

const MISPLACED: &str = "It does nothing here. Make it a TraversalBody3D's child.";

/// A move of your own, such as a glide or a ladder. Make it a child of a [TraversalBody3D], and extend it in a script.
///
/// The body calls [method _should_start], then [method _start], [method _tick] and [method _end]. While it runs there is no gravity, and only the built-in moves in [member interrupted_by] can start. Keep what has to survive a save in [member memory].
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct TraversalMove {
    /// What [method TraversalBody3D.get_state] gives while it runs. If empty, the node's name in snake case.
    #[export]
    state_name: StringName,
    /// Off, it ends and does not start. A script error turns it off, until you turn it on again.
    #[export]
    #[var(set)]
    #[init(val = true)]
    pub(crate) enabled: bool,
    /// Its place among the moves. It is asked before those with a lower number, and takes over from them while they run. The `PRECEDENCE_` constants are the built-in moves' numbers.
    #[export]
    #[init(val = precedence::CUSTOM)]
    precedence: i32,
    /// The built-in moves that may take over while it runs, as `INTERRUPT_` flags.
    #[export(flags = (Jump = 1, Climb = 2, Hang = 4, Slide = 8, Dash = 16, Grapple = 32, Swim = 64, Wall = 256, AirJump = 512))]
    interrupted_by: i32,
    /// Whether [method TraversalBody3D.apply_impulse] ends it. Turn it off if the move builds on the body's velocity.
    #[export]
    #[init(val = true)]
    ends_on_impulse: bool,
    /// Whether [member TraversalBody3D.external_velocity] carries the body while it runs. Turn it off if the move holds on to something.
    #[export]
    #[init(val = true)]
    external_velocity_enabled: bool,
    /// The button that starts it and keeps it going. With one, a [TraversalSurvey3D] looks for ways by this move, and a [TraversalAgent3D] takes them.
    #[export]
    pub(crate) survey_button: StringName,
    /// Whether the capsule is low while it runs, as in a roll.
    #[export]
    crouched: bool,
    /// Whether the body lies down while it runs, at [member TraversalBody3D.prone_height].
    #[export]
    prone: bool,
    /// What a [TraversalAnimator3D] shows while it runs, at [member progress] if that is set. A [TraversalClipMove] also moves the body by it.
    #[export]
    pub(crate) clip: Option<Gd<Animation>>,
    /// What a [TraversalCamera3D] does while it runs. If it is empty, [member trait_camera] chooses.
    #[export]
    pub(crate) camera_preset: Option<Gd<TraversalCameraPreset>>,

    /// What holds the body up, for agents and [method TraversalBody3D.get_support]. `automatic` is `floor` or `air`, by the floor contact.
    #[export_group(name = "Traits", prefix = "trait_")]
    #[export]
    #[var(hint = ENUM, hint_string = "automatic,floor,air,water,thrust,hold")]
    #[init(val = "automatic".into())]
    trait_support: StringName,
    /// Which way the figure turns, as in [method TraversalBody3D.get_facing]. `automatic` is `hold` while there is a [member held_wall_normal], and otherwise `steering`.
    #[export]
    #[var(hint = ENUM, hint_string = "automatic,steering,travel,hold")]
    #[init(val = "automatic".into())]
    trait_facing: StringName,
    /// How a [TraversalAnimator3D] shows it. `automatic` walks, falls or clings, by what the move holds. With `ladder`, `pole` or `wall`, a [member held_wall_normal] and no limb targets of yours, the hands and feet are placed for you.
    #[export]
    #[var(hint = ENUM, hint_string = "automatic,walk,land,beam,wall_run,fall,dash,grapple,slide,roll,swim,hang,ladder,pole,rope,wall,bar,zipline,skid,prone")]
    #[init(val = "automatic".into())]
    trait_technique: StringName,
    /// Which of a [TraversalCamera3D]'s own presets it uses.
    #[export]
    #[var(hint = ENUM, hint_string = "none,ground,sprint,air,mantle,vault,crawl,slide,dash,land,grapple,swim,hang,roll,wall_run,wall_kick,ladder,zipline,swing,beam,surface")]
    #[init(val = "none".into())]
    trait_camera: StringName,
    /// Whether it steers by [member TraversalBody3D.climb_direction]. Third-person controls then turn the stick to the wall, as on a ladder.
    #[export]
    trait_climbs: bool,
    /// Whether crouch lets go of it, so that a toggled crouch is switched off while it runs.
    #[export]
    trait_crouch_lets_go: bool,

    /// Plain data, which [method TraversalBody3D.save_state] keeps, between runs too: numbers, text, vectors, arrays and dictionaries, up to 4096 values. It must hold no object.
    #[var]
    memory: Memory,
    /// What [method TraversalBody3D.get_phase] gives while it runs. Each start clears it.
    #[var]
    pub(crate) phase: StringName,
    /// What [method TraversalBody3D.get_progress] gives while it runs, from 0 to 1. Each start clears it.
    #[var(get, set)]
    progress: PhantomVar<f32>,
    /// What [method TraversalBody3D.get_wall_normal_held] gives while it runs. Each start clears it.
    #[var(get, set)]
    held_wall_normal: PhantomVar<Vector3>,

    showing: Showing,
    /// For a clip move: where its next run is to end, and what reads its clip.
    target: Option<Transform3D>,
    animator: Option<Gd<TraversalAnimator3D>>,
    /// From its start until its `_end`.
    running: bool,
    /// Whether it has left its body since it started.
    removed: bool,
    /// Whether a fault has switched it off.
    failed: bool,
    has_warned_of_misuse: bool,
    /// The last state name, as the core has it.
    named: Option<(StringName, &'static str)>,
    error_watch: Option<Arc<ErrorWatch>>,
    base: Base<Node>,
}

// After the class, because it uses a macro that the class defines.
mod api;

#[godot_api]
impl INode for TraversalMove {
    // Notifications, because a script's own `_ready` would replace the extension's.
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE if is_editor_hint() => {
                self.base_mut().update_configuration_warnings()
            }
            _ if is_editor_hint() => {}
            Notification::ENTER_TREE => {
                self.error_watch = ErrorWatch::shared();
                if self.get_body().is_none() {
                    self.warn(MISPLACED);
                }
            }
            Notification::EXIT_TREE => self.error_watch = None,
            // The body's children are locked now, so its `_end` waits for the next tick.
            Notification::UNPARENTED => self.note_removal(),
            Notification::PREDELETE if self.running => {
                self.note_removal();
                let id = host::id_of(&self.to_gd());
                let _scripts_may_run = self.base_mut();
                end(id, Reason::NotInTree);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        // The root of a scene of its own gets its body where that scene is used.
        let lost = self.base().get_owner().is_some() && self.get_body().is_none();
        lost.then(|| GString::from(MISPLACED)).into_iter().collect()
    }
}

impl TraversalMove {
    fn rules(&mut self) -> Rules {
        let mut rules = Rules::new(self.state());
        (rules.precedence, rules.crouches) = (self.precedence, self.crouched);
        rules.lies = self.prone;
        rules.allows = Interrupts::from_bits_truncate(self.interrupted_by as u32);
        (rules.ends_on_impulse, rules.drifts) =
            (self.ends_on_impulse, self.external_velocity_enabled);
        // These two are the addon's own: they need a planned route or a limb climber.
        let support = self.parse(self.trait_support.clone());
        rules.support = support.filter(|it| !matches!(it, Support::Route | Support::Leader));
        (rules.facing, rules.technique) =
            (self.parse(self.trait_facing.clone()), self.parse(self.trait_technique.clone()));
        rules.camera = self.parse(self.trait_camera.clone()).unwrap_or(CameraSlot::None);
        (rules.climbs, rules.crouch_lets_go) = (self.trait_climbs, self.trait_crouch_lets_go);
        rules
    }

    /// `None` for `automatic`.
    fn parse<T: std::str::FromStr>(&mut self, name: StringName) -> Option<T> {
        let name = Some(name.to_string()).filter(|it| it != "automatic")?;
        let value = name.parse().ok();
        if value.is_none() && !std::mem::replace(&mut self.has_warned_of_misuse, true) {
            self.warn(&format!("{name:?} is no value of that trait. The inspector lists them."));
        }
        value
    }

    fn state(&mut self) -> &'static str {
        let is_set = !self.state_name.is_empty();
        let source = if is_set { self.state_name.clone() } else { self.base().get_name() };
        if let Some((_, name)) = self.named.as_ref().filter(|(known, _)| *known == source) {
            return name;
        }
        let name = if is_set { source.to_string() } else { source.to_snake_case().to_string() };
        self.named.insert((source, intern(name))).1
    }

    fn note_removal(&mut self) {
        if self.running && !std::mem::replace(&mut self.removed, true) {
            self.warn("It was freed or removed while it ran, so the body falls. Call the body's cancel_traversal() first.");
        }
    }

    fn begin_run(&mut self) {
        self.removed = false;
        (self.running, self.phase, self.showing) =
            (true, StringName::default(), Showing::default());
    }

    /// Why it cannot go on, if it cannot.
    fn obstacle(&self) -> Option<Reason> {
        match (self.running && !self.removed, self.enabled) {
            (false, _) => Some(Reason::NotInTree),
            (_, false) => Some(if self.failed { Reason::ScriptError } else { Reason::Disabled }),
            _ => None,
        }
    }

    /// Switches it off, with one message.
    fn fail(&mut self, problem: &str) {
        self.enabled = false;
        if !std::mem::replace(&mut self.failed, true) {
            self.warn(&format!("{problem}. The move is switched off until enabled is set again."));
        }
    }

    /// A script's Logger may call back.
    fn warn(&mut self, message: &str) {
        let node = self.base_mut();
        godot_warn!("TraversalMove \"{}\": {message}", node.get_name());
    }
}

/// The core names states by static text. A game has few, so each is kept for good.
fn intern(name: String) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    names.get(name.as_str()).copied().unwrap_or_else(|| {
        let name = &*name.leak();
        names.insert(name);
        name
    })
}

impl crate::convert::ToEngine for MoveId {
    type Engine = Option<Gd<TraversalMove>>;
    fn to_engine(self) -> Self::Engine {
        crate::convert::instance(self.0)
    }
}
