//! What the hook holds, for the moves that use it.

use glam::Affine3A;

use super::Body;
use crate::{Button, Event, Hit};

/// The line snaps at this many times `grapple_range`, if its anchor runs away.
const SNAP_RANGES: f32 = 1.5;

impl Body<'_> {
    /// On a press, what the hook hits, with the pose of that. A miss is reported.
    pub(crate) fn fire_hook(&mut self) -> Option<(Hit, Affine3A)> {
        if !(self.tuning.grapple_enabled && self.has_press(Button::Grapple, 0.0)) {
            return None;
        }
        let held =
            self.find_grapple_target(None).and_then(|hit| Some((hit, self.motor.pose(hit.body)?)));
        match held {
            Some(_) => _ = self.take_press(Button::Grapple, 0.0),
            None => self.events.push(Event::GrappleMissed),
        }
        held
    }

    /// In metres.
    pub(crate) fn longest_line(&self) -> f32 {
        SNAP_RANGES * self.tuning.grapple_range + self.tuning.standing_height
    }
}
