//! Shares one field of view between a game's scripts and the effects.

/// A value that is written again within this share of the effect was not worked out from the shown one.
const SAME_COURSE: f32 = 0.25;

/// Frames without a write after which a script no longer counts as easing. Ticks can be that far apart.
const EASING_FRAMES: u32 = 12;

/// All in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fov {
    /// What the game wants, before any effect.
    wanted: f32,
    shown: Option<f32>,
    /// What a script last wrote, and how many frames ago.
    written: Option<(f32, u32)>,
}

impl Fov {
    /// What to show in this frame, given the camera's value `now` and what the effects add.
    pub fn show(&mut self, now: f32, added: f32) -> f32 {
        let recent = self.written.filter(|(_, frames)| *frames < EASING_FRAMES);
        self.written = recent.map(|(value, frames)| (value, frames + 1));
        if self.shown != Some(now) {
            let effect = self.shown.map_or(0.0, |shown| shown - self.wanted);
            // A script that eases the value reads it back with the effect in it. Taking that as
            // wanted would add the effect again on every frame.
            let eases =
                recent.is_some_and(|(last, _)| (now - last).abs() > SAME_COURSE * effect.abs());
            self.wanted = if eases || self.is_easing(now, effect) { now - effect } else { now };
            self.written = Some((now, 0));
        }
        *self.shown.insert((self.wanted + added).clamp(1.0, 179.0))
    }

    /// Whether `now` is a small step from what was shown.
    fn is_easing(&self, now: f32, effect: f32) -> bool {
        self.shown.is_some_and(|shown| (now - shown).abs() < SAME_COURSE * effect.abs())
    }
}
