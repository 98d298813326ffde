//! What a script does to the character with no need of a level, so also while it is out of one.

use glam::Vec3;

use super::Memory;
use crate::moves::State;
use crate::{Button, Event, Lead, Leader, Reason, Support};

impl Memory {
    /// Ends a climb, a hang, a pull on the hook or a game's own move where it is, for a body that goes
    /// at `velocity`. Gives the velocity to fall with, if there was such a move.
    pub fn cancel(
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

    /// [`Memory::apply_impulse`], which also ends any other move. If it `stays`, it lies until [`Memory::get_up`].
    pub fn knock_down(
        &mut self,
        velocity: Vec3,
        change: Vec3,
        stays: bool,
        events: &mut Vec<Event>,
    ) -> Vec3 {
        let released = self.state.on_impulse(velocity).or(self.state.on_cancel(velocity));
        let stays = stays || self.state.stays_down().is_some_and(|stays| *stays);
        let on_floor = self.state.traits().support == Support::Floor;
        self.body.delay_catch();
        self.state.change(State::knocked_down(stays, on_floor), Reason::Pushed, events);
        released.unwrap_or(velocity) + change
    }

    pub fn get_up(&mut self) {
        if let Some(stays) = self.state.stays_down() {
            *stays = false;
        }
    }

    /// Ends any move, and forgets the old place. The caller moves the body and stops it.
    pub fn teleport(&mut self, events: &mut Vec<Event>) {
        if self.state != State::standing() {
            self.end_move(Reason::Teleported, events);
        }
        let body = &mut self.body;
        body.buttons.forget_presses();
        (body.feet, body.ticks_here, body.displaced, body.crushed) = (None, 0, true, false);
        (body.velocity, body.heading, body.fallen) = (Vec3::ZERO, Vec3::ZERO, 0.0);
        (body.base, body.base_velocity, body.carried) = (None, Vec3::ZERO, Vec3::ZERO);
        (body.eye_lag, body.step_lag, body.walls, body.reaching) = Default::default();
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
        self.cancel(self.body.velocity, Reason::Cancelled, events);
        self.state.change(State::led(leader, Lead::Follow(to)), Reason::Cancelled, events);
        leader
    }

    /// Takes effect in the body's next tick. False once the body is no longer this leader's.
    pub fn lead(&mut self, leader: Leader, order: Lead) -> bool {
        let follow = self.state.following().filter(|follow| follow.leader == Some(leader));
        follow.map(|follow| follow.order = order).is_some()
    }

    fn end_move(&mut self, reason: Reason, events: &mut Vec<Event>) {
        if self.cancel(self.body.velocity, reason, events).is_none() {
            self.state.change(State::default(), reason, events);
        }
    }
}
