//! The body's Curve resources, as the core's samples.

use godot::classes::Curve as CurveResource;
use godot::prelude::*;
use traversal_core::Curve;

/// Sampling takes dozens of calls into the engine, so it is not repeated while no move plays.
#[derive(Default)]
pub(super) struct Sampled {
    source: Option<InstanceId>,
    samples: Option<Curve>,
}

impl Sampled {
    /// `None` for no curve, or one that does not rise, such as a new and empty one.
    pub fn of(&mut self, curve: Option<&Gd<CurveResource>>, playing: bool) -> Option<Curve> {
        let curve = curve?;
        let source = Some(curve.instance_id_unchecked());
        if std::mem::replace(&mut self.source, source) != source || playing {
            self.samples = Curve::from_fn(|time| crate::convert::sample(curve, time));
        }
        self.samples
    }
}
