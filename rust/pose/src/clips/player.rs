//! Chooses the clip for a tick, and its playhead.

use std::rc::Rc;

use traversal_core::Technique;

use super::gaits::{Gaits, Step};
use crate::clip::{Clip, Clips};
use crate::math::ramp;
use crate::rig::{Pose, Rig};
use crate::techniques::Moment;

/// Seconds in which one clip gives way to the next.
const FADE_TIME: f32 = 0.15;

#[derive(Default)]
pub(crate) struct Player {
    gaits: Gaits,
    /// The state's clip in the last tick, and the seconds for which that has played.
    state: Option<Rc<Clip>>,
    time: f32,
    /// The pose of the last tick, and the one that is being faded from.
    last: Option<Pose>,
    fading: Option<Pose>,
}

impl Player {
    /// The pose in the figure's own space, and what its stride is to be scaled by.
    pub fn play(
        &mut self,
        rig: &Rig,
        moment: &Moment,
        technique: Technique,
    ) -> Option<(Pose, f32)> {
        let Clips { gaits, state } = moment.cue.clips;
        if self.state.as_ref().map(Rc::as_ptr) != state.map(Rc::as_ptr) {
            (self.state, self.time, self.fading) = (state.cloned(), 0.0, self.last.take());
        }
        self.time += moment.delta;
        let is_walking =
            matches!(technique, Technique::Walk | Technique::Land) && !moment.cue.report.is_pushing;
        let step = match state {
            Some(clip) => {
                Some(Step { pose: clip.at(self.playhead(clip, moment, technique)), stride: 1.0 })
            }
            None if is_walking => self.gaits.play(gaits, rig, moment),
            None => None,
        };
        let Some(Step { mut pose, stride }) = step else {
            (self.gaits, self.last, self.fading) = Default::default();
            return None;
        };
        self.fading.take_if(|_| self.time > FADE_TIME);
        if let Some(fading) = &self.fading {
            pose.blend(fading, ramp(self.time, FADE_TIME, 0.0));
        }
        Some((self.last.insert(pose).clone(), stride))
    }

    /// From 0 to 1.
    fn playhead(&self, clip: &Clip, moment: &Moment, technique: Technique) -> f32 {
        let (report, played) = (moment.cue.report, self.time / clip.duration);
        let takes_steps =
            matches!(technique, Technique::Walk | Technique::Beam | Technique::WallRun);
        match report.progress {
            _ if takes_steps && report.custom.is_none() && clip.velocity != glam::Vec3::ZERO => {
                ((report.stride / 2.0 + clip.first_stride) / clip.strides).rem_euclid(1.0)
            }
            Some(progress) => progress,
            None if clip.is_looped => played.fract(),
            None => played.min(1.0),
        }
    }
}
