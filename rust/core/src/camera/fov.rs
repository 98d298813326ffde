//! Shares one field of view between a game's scripts and the effects.
//!
//! The effects are added to the camera's own value, so that it projects as it draws. But a script
//! that eases that value would read them back and cancel them. So once a script has written to it,
//! the value is the script's alone until the effect is over, and the effect is only drawn.

/// Seconds in which an effect comes nine tenths of the way back, after a script's write has replaced it.
const RETURN_TIME: f32 = 0.3;

/// Degrees of effect that cannot be seen.
const UNSEEN: f32 = 1e-3;

/// All in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fov {
    /// What the game wants, before any effect.
    wanted: f32,
    /// What the camera's own value was left at.
    kept: Option<f32>,
    /// While a script has the value: the part of the effect that has not come back yet.
    withheld: Option<f32>,
}

/// In degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Widths {
    /// For the camera's own value.
    pub kept: f32,
    pub drawn: f32,
}

impl Fov {
    /// For a frame of `delta` seconds, given the camera's value `now` and what the effects add.
    pub fn show(&mut self, now: f32, added: f32, delta: f32) -> Widths {
        if self.kept != Some(now) {
            // Or the view would jump, where the script has read the effect back.
            let replaced = self.kept.map(|kept| kept - self.wanted).filter(|it| *it != 0.0);
            (self.withheld, self.wanted) = (self.withheld.or(replaced), now);
        }
        let fade = 0.1f32.powf(delta / RETURN_TIME);
        self.withheld = self.withheld.map(|withheld| withheld * fade);
        self.withheld.take_if(|withheld| withheld.abs().max(added.abs()) < UNSEEN);

        let drawn = (self.wanted + added - self.withheld.unwrap_or(0.0)).clamp(1.0, 179.0);
        let kept = if self.withheld.is_some() { self.wanted } else { drawn };
        self.kept = Some(kept);
        Widths { kept, drawn }
    }
}
