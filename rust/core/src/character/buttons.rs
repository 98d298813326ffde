use serde::{Deserialize, Serialize};

use crate::{Intent, Tuning};

/// Finds the presses in the held values of the intent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Buttons {
    jump_held: bool,
    crouch_held: bool,
    dash_held: bool,
    grapple_held: bool,
    /// Seconds since a jump press that nothing has used yet.
    jump_waiting: Option<f32>,
    pub crouch_pressed: bool,
    pub dash_pressed: bool,
    pub grapple_pressed: bool,
}

impl Buttons {
    pub fn read(&mut self, intent: &Intent, tuning: &Tuning, delta: f32) {
        let pressed = |held: &mut bool, now: bool| !std::mem::replace(held, now) && now;
        let waited =
            self.jump_waiting.map(|age| age + delta).filter(|&age| age <= tuning.jump_buffer_time);
        self.jump_waiting =
            if pressed(&mut self.jump_held, intent.jump) { Some(0.0) } else { waited };
        self.crouch_pressed = pressed(&mut self.crouch_held, intent.crouch);
        self.dash_pressed = pressed(&mut self.dash_held, intent.dash);
        self.grapple_pressed = pressed(&mut self.grapple_held, intent.grapple);
    }

    pub fn is_jump_waiting(&self) -> bool {
        self.jump_waiting.is_some()
    }

    pub fn is_jump_fresh(&self) -> bool {
        self.jump_waiting == Some(0.0)
    }

    /// Uses up a waiting press, and says whether there was one.
    pub fn take_jump(&mut self) -> bool {
        self.jump_waiting.take().is_some()
    }
}
