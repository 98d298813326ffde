//! What a script does to the character with no need of a level, so also while it is out of one.

use glam::Vec3;

use super::Memory;
use crate::body::eyes::Eye;
use crate::moves::State;
use crate::moves::follow::Follow;
use crate::{Button, Event, Lead, Leader, Reason};

impl Memory {
    /// Ends a climb, a hang, a pull on the hook or a game's own move where it is, and gives the
    /// velocity to fall with if there was one.
    pub fn cancel(&mut self, reason: Reason, events: &mut Vec<Event>) -> Option<Vec3> {
        self.cancel_at(self.body.velocity, reason, events)
    }

    /// [`Memory::cancel`], for a body whose `velocity` may have been set since its last tick.
    pub fn cancel_at(
        &mut self,
        velocity: Vec3,
        reason: Reason,
        events: &mut Vec<Event>,
    ) -> Option<Vec3> {
        let velocity = self.state.on_cancel(velocity)?;
        self.body.delay_catch();
        self.state.change(State::default(), reason, events);
        Some(velocity)
    }

    /// Ends a move that would swallow the `change`, and gives the body's `velocity` after it.
    pub fn apply_impulse(&mut self, velocity: Vec3, change: Vec3, events: &mut Vec<Event>) -> Vec3 {
        if change == Vec3::ZERO {
            return velocity;
        }
        let released = self.state.on_impulse(velocity);
        if released.is_some() {
            self.end_move(Reason::Pushed, events);
        }
        released.unwrap_or(velocity) + change
    }

    /// Ends any move, and forgets the old place. The caller moves the body and stops it.
    pub fn teleport(&mut self, events: &mut Vec<Event>) {
        if !matches!(self.state, State::Ground(_)) {
            self.end_move(Reason::Teleported, events);
        }
        let body = &mut self.body;
        body.buttons.forget_presses();
        (body.feet, body.ticks_here, body.displaced, body.crushed) = (None, 0, true, false);
        (body.velocity, body.heading, body.fallen) = (Vec3::ZERO, Vec3::ZERO, 0.0);
        (body.base, body.base_velocity, body.carried) = (None, Vec3::ZERO, Vec3::ZERO);
        (body.eye, body.walls, body.reaching) =
            (Eye::default(), Default::default(), Default::default());
    }

    /// Sets what is left of the grip's stamina, from 0 to 1.
    pub fn set_stamina(&mut self, share: f32) {
        self.body.set_stamina(share);
    }

    /// Whether the intent of the last tick had `button` held.
    pub fn was_held(&mut self, button: Button) -> bool {
        self.body.buttons.was_held(button)
    }

    /// [`crate::Body::has_press`], between ticks.
    pub fn has_press(&mut self, button: Button, buffer_time: f32) -> bool {
        self.body.buttons.has_press(button, buffer_time)
    }

    /// [`crate::Body::take_press`], between ticks.
    pub fn take_press(&mut self, button: Button, buffer_time: f32) -> bool {
        self.body.buttons.take_press(button, buffer_time)
    }

    /// Hands the body over, ending whatever it was doing and any other leader's hold on it.
    pub fn start_lead(&mut self, to: Vec3, events: &mut Vec<Event>) -> Leader {
        let leader = Leader::new();
        self.cancel(Reason::Cancelled, events);
        let follow = Follow { order: Lead::Follow(to), leader: Some(leader) };
        self.state.change(follow.into(), Reason::Cancelled, events);
        leader
    }

    /// Takes effect in the body's next tick. False once the body is no longer this leader's.
    pub fn lead(&mut self, leader: Leader, order: Lead) -> bool {
        self.state.following().is_some_and(|follow| follow.leader == Some(leader))
            && self.carry(order)
    }

    /// [`Memory::start_lead`], for a body that has only one leader.
    pub fn start_carry(&mut self, to: Vec3, events: &mut Vec<Event>) {
        self.start_lead(to, events);
    }

    /// [`Memory::lead`], whoever the leader is.
    pub fn carry(&mut self, order: Lead) -> bool {
        self.state.following().map(|follow| follow.order = order).is_some()
    }

    /// Becomes `loaded`. Going back or forward within one move is silent, and any other change of
    /// state is reported, so that each start still has its end.
    pub fn load(&mut self, loaded: Self, events: &mut Vec<Event>) {
        self.state.load_over(loaded.state, loaded.body.velocity, events);
        (self.kept, self.body) = (loaded.kept, loaded.body);
    }

    fn end_move(&mut self, reason: Reason, events: &mut Vec<Event>) {
        if self.cancel(reason, events).is_none() {
            self.state.change(State::default(), reason, events);
        }
    }
}
