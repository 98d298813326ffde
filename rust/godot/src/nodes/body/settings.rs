//! Reads the body's properties into the core's tuning and intent, and reports bad ones.

use godot::classes::CharacterBody3D;
use godot::classes::character_body_3d::MotionMode;
use godot::classes::physics_server_3d::BodyAxis;
use godot::init::is_editor_hint;
use godot::prelude::*;
use traversal_core::save::Conditions;
use traversal_core::{Intent, Locks, Plan, Problem, Trigger, Tuning, Up};

use super::TraversalBody3D;
use crate::convert::{ToCore, ToEngine};
use crate::nodes::plan::TraversalPlan;
use crate::physics::motor::{Markup, Veto};

/// What has been reported, so that each fault is reported once.
#[derive(Default)]
pub(super) struct Complaints {
    setup: Option<String>,
    not_finite: bool,
    past_limits: Vec<&'static str>,
    others: Vec<String>,
}

impl TraversalBody3D {
    pub(super) fn trigger(constant: i32) -> Trigger {
        match constant {
            Self::TRIGGER_MANUAL => Trigger::Manual,
            Self::TRIGGER_AUTOMATIC => Trigger::Automatic,
            _ => Trigger::Jump,
        }
    }

    /// All but the curves, which only a playing move needs.
    pub(crate) fn tuning(&self) -> Tuning {
        let mut tuning = self.tuning_as_set();
        tuning.keep_to_limits();
        tuning
    }

    /// [`Self::tuning`], with one warning for each setting that is past a limit, or else what is impossible.
    pub(super) fn checked_tuning(&mut self) -> Result<Tuning, String> {
        let mut tuning = self.tuning_as_set();
        if tuning.problem().is_none() {
            return Ok(tuning);
        }
        for problem in tuning.keep_to_limits() {
            if !(is_editor_hint() || self.complaints.past_limits.contains(&problem.property)) {
                self.complaints.past_limits.push(problem.property);
                self.warn(&past_limit(&problem));
            }
        }
        tuning.problem().map_or(Ok(tuning), |problem| Err(problem.to_string()))
    }

    pub(super) fn tuning_as_set(&self) -> Tuning {
        let mut tuning = self.declared_tuning();
        let body: &CharacterBody3D = &self.base();
        tuning.up = Up::new(body.get_up_direction().to_core()).unwrap_or(Up::Y);
        tuning.floor_max_angle = body.get_floor_max_angle();
        tuning.locks = locks_of(body);
        tuning
    }

    pub(super) fn set_conditions(&mut self, conditions: Conditions) {
        (self.speed_scale, self.traction) = (conditions.speed_scale, conditions.traction);
        self.gravity_scale = conditions.gravity_scale;
        self.external_velocity = conditions.external_velocity.to_engine();
        // Godot rounds what it is given, so an up that is right already is left alone.
        if self.tuning_as_set().up.vector() != conditions.up {
            self.base_mut().set_up_direction(conditions.up.to_engine());
        }
    }

    pub(crate) fn intent(&self, basis: Basis) -> Intent {
        Intent {
            move_direction: self.move_direction.to_core(),
            look_direction: self.look_direction.to_core(),
            facing: -basis.col_c().to_core(),
            climb_direction: self.climb_direction.to_core(),
            jump: self.wants_jump,
            sprint: self.wants_sprint,
            crouch: self.wants_crouch,
            dash: self.wants_dash,
            grapple: self.wants_grapple,
            extra: self.extra_buttons.iter().map(|(_, button)| *button).collect(),
        }
    }

    /// All but the extra buttons. A zero look leaves the view as it is.
    pub(crate) fn set_intent(&mut self, intent: &Intent) {
        self.move_direction = intent.move_direction.to_engine();
        self.climb_direction = intent.climb_direction.to_engine();
        if intent.look_direction != glam::Vec3::ZERO {
            self.look_direction = intent.look_direction.to_engine();
        }
        (self.wants_jump, self.wants_sprint, self.wants_crouch) =
            (intent.jump, intent.sprint, intent.crouch);
        (self.wants_dash, self.wants_grapple) = (intent.dash, intent.grapple);
    }

    /// In world space. It must be in the tree.
    pub(crate) fn feet(&self, up: Up) -> glam::Vec3 {
        (self.base().get_global_transform() * self.status.eye).to_core()
            - up.by(self.status.eye_height)
    }

    /// Brings `markup` up to date. Copying a name costs more than comparing it.
    pub(crate) fn read_markup(&self, markup: &mut Markup) {
        // As in the engine's own masks, ~2 is every layer but one.
        (markup.climb_mask, markup.grapple_mask) =
            (self.climb_mask as u32, self.grapple_mask as u32);
        for (copy, name) in [
            (&mut markup.no_climb_group, &self.no_climb_group),
            (&mut markup.no_grapple_group, &self.no_grapple_group),
            (&mut markup.water_group, &self.water_group),
            (&mut markup.ladder_group, &self.ladder_group),
            (&mut markup.surface_climb_group, &self.surface_climb_group),
        ] {
            if copy != name {
                copy.clone_from(name);
            }
        }
        markup.veto = self.traversal_veto.is_valid().then(|| {
            let veto = self.traversal_veto.clone();
            let ask = move |plan: &Plan| veto.call(vslice![TraversalPlan::of(plan)]).booleanize();
            Box::new(ask) as Veto
        });
    }

    /// What stops the body from working, apart from its tuning and its collision shapes, and how to mend it.
    pub(super) fn check(&self, node: &CharacterBody3D, pose: Transform3D) -> Result<(), String> {
        if !(Self::TRIGGER_JUMP..=Self::TRIGGER_AUTOMATIC).contains(&self.climb_trigger) {
            Err(format!(
                "climb_trigger is {}. Set it to one of the TRIGGER_ constants.",
                self.climb_trigger
            ))
        } else if !pose.is_finite() {
            Err("its transform is not finite. Set its position and rotation again.".into())
        } else if crate::physics::collider::is_scaled(pose.basis) {
            Err("its scale, or a parent's, is not 1. Reset the scale, and set radius and standing_height.".into())
        } else if node.get(&self.motion_mode_name) != MotionMode::GROUNDED.to_variant() {
            // Read as a Variant, since gdext's getter panics on a number that it does not know.
            Err("motion_mode is Floating or unknown, and so has no floor. Set it to Grounded."
                .into())
        } else {
            Ok(())
        }
    }

    /// Records the state of the setup, and says whether that is news.
    pub(super) fn note_setup(&mut self, problem: Option<&String>) -> bool {
        let changed = self.complaints.setup.as_ref() != problem;
        if changed {
            self.complaints.setup = problem.cloned();
        }
        changed
    }

    /// Passes `finite` through. The first value that is not gets a warning.
    pub(super) fn accepts(&mut self, name: &str, finite: bool) -> bool {
        if !finite && !std::mem::replace(&mut self.complaints.not_finite, true) {
            self.warn(&format!("{name} was given NaN or infinity, which is ignored. Check for a division by zero. This is reported once."));
        }
        finite
    }

    /// For a mistake that a script is likely to make on every tick.
    pub(super) fn warn_once(&mut self, message: &str) {
        if self.complaints.others.iter().all(|other| other != message) {
            self.complaints.others.push(message.into());
            self.warn(message);
        }
    }

    /// A script's Logger may call back.
    pub(crate) fn warn(&mut self, message: &str) {
        warn(&self.base_mut(), message);
    }
}

pub(super) fn locks_of(body: &CharacterBody3D) -> Locks {
    let axes = [BodyAxis::LINEAR_X, BodyAxis::LINEAR_Y, BodyAxis::LINEAR_Z];
    Locks(axes.map(|axis| body.get_axis_lock(axis)).into())
}

pub(super) fn warn(body: &Node, message: &str) {
    godot_warn!("TraversalBody3D \"{}\": {message}", body.get_name());
}

pub(super) fn past_limit(problem: &Problem) -> String {
    format!("{problem} The nearest limit is used until then.")
}
