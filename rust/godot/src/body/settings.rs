//! Reads the body's properties into the core's tuning and intent, and reports bad ones.

use godot::prelude::*;
use traversal_core::{Intent, Trigger, Tuning, Up};

use super::TraversalBody3D;
use crate::convert::ToCore;
use crate::motor::Markup;

/// What has been reported, so that each fault is reported once.
#[derive(Default)]
pub(super) struct Complaints {
    setup: Option<String>,
    not_finite: bool,
}

impl TraversalBody3D {
    /// All but the curves, which only a playing move needs.
    pub(crate) fn tuning(&self) -> Tuning {
        let mut tuning = Tuning::DEFAULT;
        macro_rules! copy {
            ($($field:ident)*) => { $(tuning.$field = self.$field;)* };
        }
        copy!(
            radius standing_height crouch_height locomotion_enabled walk_speed
            acceleration_time stop_time sprint_enabled sprint_speed crouch_enabled
            crouch_speed step_enabled step_height push_enabled push_speed
            push_max_mass jump_enabled jump_height jump_time_to_apex air_acceleration_time
            max_fall_speed climb_max_height climb_reach climb_sprint_reach climb_look_up_angle
            mantle_enabled crawl_enabled catch_enabled vault_enabled vault_max_height
            vault_max_depth vault_max_drop climb_step_time climb_box_time climb_wall_time
            climb_time_per_metre climb_air_time_scale
            momentum_time sideways_speed_scale backward_speed_scale footstep_length
            jump_time_to_fall jump_min_height coyote_time jump_buffer_time
            air_strafe_enabled air_strafe_gain air_max_speed slide_enabled
            slide_min_speed slide_distance slide_duration slide_downhill_angle
            slide_max_speed slide_cooldown dash_enabled dash_distance
            dash_duration dash_cooldown dash_air_limit landing_assist_enabled
            landing_hard_speed landing_assist_distance landing_assist_duration grapple_enabled
            grapple_range grapple_speed grapple_acceleration_time swim_enabled
            swim_speed swim_float_speed swim_acceleration_time
            hang_enabled ledge_hang_enabled hang_move_speed hang_leap_speed
            hang_push_speed hang_turns_body
        );
        let body = self.base();
        tuning.up = Up::new(body.get_up_direction().to_core()).unwrap_or(Up::Y);
        tuning.floor_max_angle = body.get_floor_max_angle();
        tuning.climb_trigger = match self.climb_trigger {
            Self::TRIGGER_MANUAL => Trigger::Manual,
            Self::TRIGGER_AUTOMATIC => Trigger::Automatic,
            _ => Trigger::Jump,
        };
        tuning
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
        }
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
        ] {
            if copy != name {
                copy.clone_from(name);
            }
        }
        markup.veto = self.traversal_veto.is_valid().then(|| self.traversal_veto.clone());
    }

    /// What stops the body from working, apart from its collision shapes, and how to mend it.
    pub(super) fn check(&self, tuning: &Tuning, pose: Transform3D) -> Result<(), String> {
        if let Some(problem) = tuning.problem() {
            Err(problem.to_string())
        } else if !(Self::TRIGGER_JUMP..=Self::TRIGGER_AUTOMATIC).contains(&self.climb_trigger) {
            Err(format!(
                "climb_trigger is {}. Set it to one of the TRIGGER_ constants.",
                self.climb_trigger
            ))
        } else if !pose.is_finite() {
            Err("its transform is not finite. Set its position and rotation again.".into())
        } else if crate::collider::is_scaled(pose.basis) {
            Err("its scale, or a parent's, is not 1. Reset the scale, and set radius and standing_height.".into())
        } else if self.base().get_motion_mode()
            != godot::classes::character_body_3d::MotionMode::GROUNDED
        {
            Err("motion_mode is Floating, which has no floor. Set it to Grounded.".into())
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

    /// A script's Logger may call back.
    pub(super) fn warn(&mut self, message: &str) {
        warn(&self.base_mut(), message);
    }
}

pub(super) fn warn(body: &Node, message: &str) {
    godot_warn!("TraversalBody3D \"{}\": {message}", body.get_name());
}
