//! Times the presets, and lays a landing's over the state's.

use super::Effect;
use crate::{Phase, Report, StateName};

/// Seconds to blend to a state that has no preset.
const BLEND_TIME: f32 = 0.2;

pub struct Preset<F> {
    /// Seconds over which it runs in a state with no known end, and after a landing.
    pub duration: f32,
    pub blend_time: f32,
    /// The effect at a progress from 0 to 1.
    pub effect: F,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mixer {
    state: Option<StateName>,
    landings: u32,
    /// Seconds.
    in_state: f32,
    since_landing: f32,
}

impl Mixer {
    /// Runs its clocks. `landings` is the body's count of them.
    pub fn advance(&mut self, state: StateName, landings: u32, delta: f32) {
        let after = |same: bool, time: f32| if same { time + delta } else { 0.0 };
        *self = Self {
            in_state: after(self.state == Some(state), self.in_state),
            since_landing: after(self.landings == landings, self.since_landing),
            state: Some(state),
            landings,
        };
    }

    /// The effect to blend to, and the seconds to take. `impact` is the last landing's speed.
    pub fn mix<F: Fn(f32) -> Effect>(
        &self,
        report: &Report,
        of_state: Option<Preset<F>>,
        of_landing: Option<Preset<F>>,
        impact: f32,
    ) -> (Effect, f32) {
        let (effect, time) = of_state.map_or((Effect::default(), BLEND_TIME), |preset| {
            let progress = report.progress.unwrap_or((self.in_state / preset.duration).min(1.0));
            let effect = (preset.effect)(progress);
            (
                if report.phase == Some(Phase::Left) { effect.mirrored() } else { effect },
                preset.blend_time,
            )
        });
        match of_landing.filter(|preset| self.since_landing < preset.duration) {
            Some(preset) => {
                let added = (preset.effect)(self.since_landing / preset.duration);
                (effect + added * Effect::landing_share(impact), time.min(preset.blend_time))
            }
            None => (effect, time),
        }
    }
}
