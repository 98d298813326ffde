//! Finds the presses in the held values of the intent, and keeps them for any move to ask about.

use arrayvec::ArrayVec;

use super::Body;
use crate::{Button, Intent, MAX_EXTRA_BUTTONS, model::record};

/// Seconds after which a press is forgotten: just over the longest `jump_buffer_time`.
const MAX_WAIT: f32 = 10.001;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Watch {
    held: bool,
    /// Seconds since a press that nothing has used yet.
    waited: Option<f32>,
}

impl Watch {
    fn read(&mut self, held: bool, delta: f32) {
        let pressed = !std::mem::replace(&mut self.held, held) && held;
        let waited = self.waited.map(|age| age + delta).filter(|&age| age <= MAX_WAIT);
        self.waited = if pressed { Some(0.0) } else { waited };
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Buttons {
    /// In the order of [`Button::STANDARD`].
    standard: [Watch; Button::STANDARD.len()],
    /// Those that are held or have a press waiting, oldest first.
    extra: ArrayVec<(u32, Watch), { 2 * MAX_EXTRA_BUTTONS }>,
}

impl Buttons {
    pub fn read(&mut self, intent: &Intent, delta: f32) {
        for (watch, (button, _)) in self.standard.iter_mut().zip(Button::STANDARD) {
            watch.read(intent.holds(button), delta);
        }
        self.extra.retain(|(id, watch)| {
            watch.read(intent.holds(Button::Extra(*id)), delta);
            *watch != Watch::default()
        });
        for &id in intent.extra.ids() {
            if self.extra.iter().all(|(known, _)| *known != id) {
                // At most half of a full list are held, so one can always make room.
                if let Some(stale) = self.extra.iter().position(|(_, watch)| !watch.held)
                    && self.extra.is_full()
                {
                    self.extra.remove(stale);
                }
                self.extra.push((id, Watch { held: true, waited: Some(0.0) }));
            }
        }
    }

    pub fn has_press(&mut self, button: Button, buffer_time: f32) -> bool {
        let watch = self.watch(button);
        watch.and_then(|watch| watch.waited).is_some_and(|age| age <= buffer_time)
    }

    pub fn take_press(&mut self, button: Button, buffer_time: f32) -> bool {
        self.has_press(button, buffer_time)
            && self.watch(button).and_then(|watch| watch.waited.take()).is_some()
    }

    /// In the last tick.
    pub fn was_held(&mut self, button: Button) -> bool {
        self.watch(button).is_some_and(|watch| watch.held)
    }

    pub fn forget_presses(&mut self) {
        let extra = self.extra.iter_mut().map(|(_, watch)| watch);
        self.standard.iter_mut().chain(extra).for_each(|watch| watch.waited = None);
    }

    fn watch(&mut self, button: Button) -> Option<&mut Watch> {
        if let Button::Extra(id) = button {
            return self.extra.iter_mut().find(|(known, _)| *known == id).map(|(_, watch)| watch);
        }
        self.standard.get_mut(Button::STANDARD.iter().position(|(its, _)| *its == button)?)
    }
}

impl Body<'_> {
    /// Whether a press that nothing has used came in this tick, or at most `buffer_time` seconds ago.
    pub fn has_press(&mut self, button: Button, buffer_time: f32) -> bool {
        self.memory.buttons.has_press(button, buffer_time)
    }

    /// [`Body::has_press`], which also uses the press up, so that it starts nothing else.
    pub fn take_press(&mut self, button: Button, buffer_time: f32) -> bool {
        self.memory.buttons.take_press(button, buffer_time)
    }

    /// Whether the intent had `button` held when this tick began.
    pub fn was_held(&mut self, button: Button) -> bool {
        self.memory.buttons.was_held(button)
    }

    pub(crate) fn has_jump_press(&mut self) -> bool {
        self.has_press(Button::Jump, self.tuning.jump_buffer_time)
    }

    pub(crate) fn take_jump_press(&mut self) -> bool {
        self.take_press(Button::Jump, self.tuning.jump_buffer_time)
    }
}

/// The standard buttons come first, and then the extra ones.
#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct ButtonsRecord {
    /// One bit for each.
    #[prost(uint64, tag = "1")]
    pub held: u64,
    /// Seconds for each, or [`NO_PRESS`].
    #[prost(float, repeated, tag = "2")]
    pub waited: Vec<f32>,
    #[prost(fixed32, repeated, tag = "3")]
    pub extra_ids: Vec<u32>,
}

pub(crate) const NO_PRESS: f32 = -1.0;

impl Buttons {
    pub fn save(&self) -> ButtonsRecord {
        let all = || self.standard.iter().chain(self.extra.iter().map(|(_, watch)| watch));
        ButtonsRecord {
            held: all().enumerate().map(|(bit, watch)| u64::from(watch.held) << bit).sum(),
            waited: all().map(|watch| watch.waited.unwrap_or(NO_PRESS)).collect(),
            extra_ids: self.extra.iter().map(|(id, _)| *id).collect(),
        }
    }

    pub fn load(saved: &ButtonsRecord) -> Option<Self> {
        let watch = |index: usize| {
            let waited = match saved.waited.get(index) {
                None | Some(&NO_PRESS) => None,
                Some(&age) => Some(record::seconds(age)?),
            };
            Some(Watch { held: saved.held >> index & 1 == 1, waited })
        };
        let mut buttons = Self::default();
        for (index, slot) in buttons.standard.iter_mut().enumerate() {
            *slot = watch(index)?;
        }
        for (index, &id) in saved.extra_ids.iter().enumerate() {
            if saved.extra_ids[..index].contains(&id) {
                return None;
            }
            buttons.extra.try_push((id, watch(Button::STANDARD.len() + index)?)).ok()?;
        }
        Some(buttons)
    }
}
