//! What scripts and animations read about the body.

use traversal_core::{LimbTarget, Support};

// Brings in the types that gdext generates beside the class.
use super::*;
use crate::convert::{ToEngine, node_of};
use crate::nodes::climb_point::ClimbPoint3D;
use crate::nodes::plan::TraversalPlan;
use crate::nodes::script_move::TraversalMove;

#[godot_api(secondary)]
impl TraversalBody3D {
    /// Whether a mantle, vault or crawl is playing.
    #[func]
    fn is_traversing(&self) -> bool {
        self.status.report.traits.support == Support::Route
    }

    /// The move that is playing, or null.
    #[func]
    fn get_plan(&self) -> Option<Gd<TraversalPlan>> {
        self.outbox.plan.try_to().ok()
    }

    /// Whether the capsule is at [member crouch_height].
    #[func]
    fn is_crouching(&self) -> bool {
        self.status.report.crouching
    }

    /// `ground`, `air`, `mantle`, `vault`, `crawl`, `slide`, `dash`, `land`, `grapple`, `swim`,
    /// `hang`, `boulder`, `roll`, `wall_run`, `wall_kick`, `ladder`, `pole`, `zipline`, `swing`,
    /// `beam`, `surface`, `skid`, `prone`, `down`, or a [member TraversalMove.state_name].
    #[func]
    fn get_state(&self) -> StringName {
        self.status.report.state.0.into()
    }

    /// The part of the state. On the ground: `idle`, `walk`, `sprint` or `crouch`. In the air:
    /// `rise` or `fall`. In a climb: `rise`, `advance` or `drop`. In water: `surface` or `dive`.
    /// Hanging: `reach`, `lower`, `hold`, `shimmy` or `leap`. In a wall-run, the wall's side:
    /// `left` or `right`. In a wall-kick: `rise`. On a rail or a surface: `hold`, `climb`, `lower`,
    /// `slide`, `swing`, `shimmy` or `leap`. On a beam, or prone: `idle` or `walk`. In a skid:
    /// `slide`. Swinging on the hook: `swing`. Knocked down: `fall`, `idle` or `rise`. In a
    /// [TraversalMove], its `phase`. Otherwise the state's own name.
    #[func]
    fn get_phase(&self) -> StringName {
        let report = &self.status.report;
        let scripted = self.get_running_move().map(|it| it.bind().phase.clone());
        scripted
            .filter(|phase| !phase.is_empty())
            .unwrap_or_else(|| report.phase.map_or(report.state.0, |it| it.name()).into())
    }

    /// The [TraversalMove] that is running, or null.
    #[func]
    fn get_running_move(&self) -> Option<Gd<TraversalMove>> {
        self.status.report.custom?.to_engine()
    }

    /// From 0 to 1 through a climb, link, slide, dash, landing assist, roll, pull on the hook, wall-run, wall-kick, zipline, beam or [TraversalMove], and through each stride on a ledge, a ladder or a surface. In a swing, from 0 at the back to 1 at the front. Otherwise 0.
    #[func]
    fn get_progress(&self) -> f32 {
        self.status.report.progress.unwrap_or(0.0)
    }

    /// [member CharacterBody3D.velocity] in the body's own space: +X right, +Y up, -Z ahead.
    #[func]
    fn get_local_velocity(&self) -> Vector3 {
        let body = self.base();
        let basis = if body.is_inside_tree() { body.get_global_basis() } else { body.get_basis() };
        basis.transposed() * body.get_velocity()
    }

    /// As [method CharacterBody3D.get_position_delta], with how far a moving base has carried the
    /// body. Call it on a variable that is typed as TraversalBody3D, or is untyped. One typed as
    /// CharacterBody3D gives Godot's version.
    #[func]
    fn get_position_delta(&self) -> Vector3 {
        self.base().get_position_delta() + self.status.report.carried.to_engine()
    }

    /// As [method CharacterBody3D.get_real_velocity], with the velocity at which a moving base
    /// carries the body. Call it on a variable that is typed as TraversalBody3D, or is untyped. One
    /// typed as CharacterBody3D gives Godot's version.
    #[func]
    pub(crate) fn get_real_velocity(&self) -> Vector3 {
        let delta = self.base().get_physics_process_delta_time() as f32;
        let carried = self.status.report.carried.to_engine();
        self.base().get_real_velocity() + if delta > 0.0 { carried / delta } else { Vector3::ZERO }
    }

    /// The walking cycle, from 0 to 2. The left foot lands on 0 and the right on 1. It paces
    /// [signal footstep] and the head bob by [member footstep_length], and stands still while the
    /// body does. It knows nothing of a clip's steps, so put walks and runs in
    /// [member TraversalAnimator3D.locomotion_clips].
    #[func]
    fn get_stride(&self) -> f32 {
        self.status.report.stride
    }

    /// Where a hand belongs, in world space, with +Y out of the top and -Z over the edge. `hand` is 0 for the left and 1 for the right.
    #[func]
    fn get_hand_target(&self, hand: i64) -> Transform3D {
        self.limb(&self.status.report.hands, hand).pose.to_engine()
    }

    /// How much a hand belongs on [method get_hand_target], from 0 to 1.
    #[func]
    fn get_hand_weight(&self, hand: i64) -> f32 {
        self.limb(&self.status.report.hands, hand).weight
    }

    /// Where a foot belongs on the wall, with -Z into it. `foot` is 0 for the left and 1 for the right.
    #[func]
    fn get_foot_target(&self, foot: i64) -> Transform3D {
        self.limb(&self.status.report.feet, foot).pose.to_engine()
    }

    /// How much a foot belongs on [method get_foot_target], from 0 to 1.
    #[func]
    fn get_foot_weight(&self, foot: i64) -> f32 {
        self.limb(&self.status.report.feet, foot).weight
    }

    /// Whether the body hangs with a wall for both feet. Otherwise they hang free.
    #[func]
    fn is_braced(&self) -> bool {
        self.status.report.braced
    }

    /// The point that is held, or null. During a link it is the one being left.
    #[func]
    fn get_climb_point(&self) -> Option<Gd<ClimbPoint3D>> {
        self.status.report.grip?.to_engine()
    }

    /// The [ClimbRail3D] or the ladder's Area3D that the body is on, or null.
    #[func]
    fn get_rail(&self) -> Option<Gd<Node3D>> {
        self.status.report.rail?.to_engine()
    }

    /// What is left of the grip's stamina, from 0 to 1. It is 1 unless [member grip_stamina_enabled] is on.
    #[func]
    fn get_grip_stamina(&self) -> f32 {
        self.status.report.stamina
    }

    /// Horizontal, out of the wall that the body climbs or hangs on. Otherwise zero.
    #[func]
    fn get_wall_normal_held(&self) -> Vector3 {
        self.status.report.wall_normal.to_engine()
    }

    /// Where the hook holds, in world space. Zero unless the state is `grapple`.
    #[func]
    fn get_grapple_anchor(&self) -> Vector3 {
        self.status.report.grapple_anchor.unwrap_or_default().to_engine()
    }

    /// The downward speed that the body stopped by catching what it climbs or hangs on, in metres per second. Otherwise 0.
    #[func]
    fn get_catch_speed(&self) -> f32 {
        self.status.report.impact_speed
    }

    /// What the body stands on: a physics body, a CSG shape or a GridMap. Null in the air.
    #[func]
    fn get_floor_collider(&mut self) -> Option<Gd<Node>> {
        node_of(self.ask_any_time(|body| body.floor_body()).ok()??)
    }

    /// The reason of the last [signal traversal_refused], or empty before the first.
    #[func]
    fn get_last_refusal(&self) -> StringName {
        self.outbox.last_refusal.map_or("", Reason::name).into()
    }

    /// Where the eyes are, in the body's space. They ease through crouching and steps.
    #[func]
    fn get_eye_position(&self) -> Vector3 {
        self.status.eye
    }
}

impl TraversalBody3D {
    fn limb(&self, pair: &[LimbTarget; 2], side: i64) -> LimbTarget {
        usize::try_from(side).ok().and_then(|side| pair.get(side).copied()).unwrap_or_else(|| {
            settings::warn(
                &self.base(),
                &format!("there is no limb {side}. Use 0 for the left and 1 for the right."),
            );
            LimbTarget::default()
        })
    }
}
