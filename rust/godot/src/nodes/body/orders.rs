//! What scripts do to the body at any moment. An order that comes in the middle of a call, from a
//! veto or a move's script, waits until that call's work is done.

use glam::Vec3;
use godot::prelude::*;
use traversal_core::smoothing::Smoother;
use traversal_core::{MAX_MOVE_SPEED, MoveId, Reason};

use super::TraversalBody3D;
use crate::convert::{ToCore, ToEngine, unscaled};
use crate::nodes::camera::TraversalCamera3D;
use crate::nodes::script_move;
use crate::physics::collider::is_scaled;

/// Rounds of orders in one call. Scripts that keep causing more wait for the next, and cannot hang the game.
const MAX_ROUNDS: usize = 16;

/// Radians within which the body is not turned.
const SAME_HEADING: f32 = 1e-6;

pub(crate) enum Order {
    Cancel(Reason),
    Impulse(Vec3),
    /// With whether it stays down.
    KnockDown(Vec3, bool),
    GetUp,
    Teleport {
        position: Vector3,
        facing: Vector3,
    },
    Start(MoveId),
    /// Tells a move's script that a load has it running.
    Resume(MoveId),
}

#[derive(Default)]
pub(super) struct Backlog {
    orders: Vec<Order>,
    /// The script moves whose `_end` is due.
    pub ends: Vec<(MoveId, Reason)>,
    is_being_worked_off: bool,
    /// Set by a teleport or a load, until the cameras have caught up.
    pub has_jumped: bool,
}

impl TraversalBody3D {
    /// It takes effect before the signals of the call.
    pub(crate) fn order(&mut self, order: Order) {
        // A veto cancels what its search set out from, and not the climb that it is asked about.
        let has_nothing_to_cancel = self.runtime.is_none() && !self.status.report.cancellable;
        if !(matches!(order, Order::Cancel(Reason::Cancelled)) && has_nothing_to_cancel) {
            self.backlog.orders.push(order);
        }
    }

    /// It warns if it does not.
    pub(super) fn accepts_impulse(&mut self, method: &str, change: Vector3) -> bool {
        let is_too_hard = change.is_finite() && change.length() > MAX_MOVE_SPEED;
        if is_too_hard {
            self.warn_once(&format!(
                "an impulse of over {MAX_MOVE_SPEED} m/s is ignored. Give it a change of velocity."
            ));
        }
        !is_too_hard && self.accepts(method, change.is_finite())
    }

    pub(super) fn work_off_backlog(&mut self) {
        let backlog = &self.backlog;
        let is_empty = backlog.orders.is_empty() && backlog.ends.is_empty();
        if is_empty || backlog.is_being_worked_off || self.runtime.is_none() {
            return;
        }
        self.backlog.is_being_worked_off = true;
        self.call_ends();
        for _ in 0..MAX_ROUNDS {
            for order in std::mem::take(&mut self.backlog.orders) {
                self.execute(order);
                self.call_ends();
            }
        }
        self.backlog.is_being_worked_off = false;
    }

    /// Ends it now, and drops the orders that its `_end` gives.
    pub(super) fn end_script_move(&mut self, reason: Reason) {
        let was = std::mem::replace(&mut self.backlog.is_being_worked_off, true);
        let earlier = self.backlog.orders.len();
        self.execute(Order::Cancel(reason));
        self.call_ends();
        self.backlog.orders.truncate(earlier);
        self.backlog.is_being_worked_off = was;
    }

    fn call_ends(&mut self) {
        for (id, reason) in std::mem::take(&mut self.backlog.ends) {
            let _scripts_may_run = self.base_mut();
            script_move::end(id, reason);
        }
    }

    fn execute(&mut self, order: Order) {
        self.online.edits = self.online.edits.wrapping_add(1);
        let velocity = self.base().get_velocity().to_core();
        let velocity = match order {
            Order::Cancel(reason) => {
                self.with_memory(|memory, events| memory.cancel(velocity, reason, events)).flatten()
            }
            Order::Impulse(change) => {
                self.with_memory(|memory, events| memory.apply_impulse(velocity, change, events))
            }
            Order::KnockDown(change, stays) => self
                .with_memory(|memory, events| memory.knock_down(velocity, change, stays, events)),
            Order::GetUp => self.with_memory(|memory, _| memory.get_up()).and(None),
            Order::Teleport { position, facing } => return self.teleport_now(position, facing),
            Order::Start(_) if !crate::physics::space::is_open_to_queries() => {
                return self.order(order);
            }
            Order::Start(id) => {
                let _refused = self.with_dispatcher(|dispatcher| dispatcher.start_custom(id));
                return;
            }
            Order::Resume(id) => {
                let _scripts_may_run = self.base_mut();
                return script_move::resume(id);
            }
        };
        if let Some(velocity) = velocity {
            let velocity = super::settings::locks_of(&self.base()).free(velocity);
            self.base_mut().set_velocity(velocity.to_engine());
        }
    }

    fn teleport_now(&mut self, position: Vector3, facing: Vector3) {
        self.with_memory(|memory, events| memory.teleport(events));
        // First, so that its `_end` cannot undo the stop.
        self.call_ends();
        let mut node = self.base_mut();
        if node.is_inside_tree() {
            node.set_global_position(position)
        } else {
            node.set_position(position)
        }
        node.set_velocity(Vector3::ZERO);
        drop(node);
        (self.status.report.heading, self.status.report.step_lag) = (Vec3::ZERO, 0.0);
        // The facing is taken against the up of the new place.
        if self.up_follows_gravity && crate::physics::space::is_open_to_queries() {
            self.with_dispatcher(|it| it.body().follow_gravity(0.0)).ok();
        }
        self.finish_teleport(facing.to_core());
    }

    /// For a body that is at its new place.
    pub(super) fn finish_teleport(&mut self, facing: Vec3) {
        let way = facing.normalize_or_zero();
        // A zero look follows the node, which does for a level view.
        if way != Vec3::ZERO && !(self.look_direction == Vector3::ZERO && self.up().of(way) == 0.0)
        {
            self.look_direction = way.to_engine();
        }
        self.turn_to(way);
        self.base_mut().reset_physics_interpolation();
        if self.in_tree {
            self.set_up();
        }
        self.smooth(Smoother::cut);
        self.backlog.has_jumped = true;
        self.online.teleports = (self.online.teleports.0.wrapping_add(1), facing);
        self.post_signal("teleport_finished", vec![facing.to_engine().to_variant()]);
    }

    /// Turns the node about up, until its -Z has the heading of `way`.
    pub(super) fn turn_to(&mut self, way: Vec3) {
        let (up, basis) = (self.up(), self.basis());
        let headings = up.heading(-basis.col_c().to_core()).zip(up.heading(way));
        let Some(angle) = headings
            .map(|(now, wanted)| up.angle(now, wanted))
            .filter(|it| it.abs() > SAME_HEADING)
        else {
            return;
        };
        let turned = basis.rotated(up.vector().to_engine(), angle);
        // Rounding is taken out, but a scale is left for the setup's warning to name.
        let turned = unscaled(turned).filter(|_| !is_scaled(basis)).unwrap_or(turned);
        let mut node = self.base_mut();
        if node.is_inside_tree() { node.set_global_basis(turned) } else { node.set_basis(turned) }
    }

    /// Global, or its own while it is out of the tree.
    pub(super) fn basis(&self) -> Basis {
        let node = self.base();
        if node.is_inside_tree() { node.get_global_basis() } else { node.get_basis() }
    }

    /// After the signals, whose handlers may have turned the view.
    pub(super) fn show_jump(&mut self) {
        if std::mem::take(&mut self.backlog.has_jumped) {
            self.redraw_cameras();
        }
    }

    pub(super) fn redraw_cameras(&mut self) {
        let cameras = self.cameras.clone();
        let _cameras_read_it = self.base_mut();
        for id in cameras {
            if let Ok(mut camera) = Gd::<TraversalCamera3D>::try_from_instance_id(id) {
                camera.bind_mut().catch_up();
            }
        }
    }
}
