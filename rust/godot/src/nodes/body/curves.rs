//! The body's Curve resources, as the core's samples.

use godot::classes::{CharacterBody3D, Curve as CurveResource};
use godot::prelude::*;
use traversal_core::{Curve, Tuning};

use super::TraversalBody3D;
use crate::convert::sample;

/// Sampling takes dozens of calls into the engine, so it is done only after a change.
#[derive(Default)]
pub(super) struct Sampled {
    source: Option<InstanceId>,
    samples: Option<Curve>,
}

impl Sampled {
    /// `None` for no curve, or one that does not rise, such as a new and empty one.
    fn of(
        &mut self,
        curve: Option<&mut Gd<CurveResource>>,
        body: &Gd<CharacterBody3D>,
    ) -> Option<Curve> {
        let curve = curve?;
        let source = Some(curve.instance_id_unchecked());
        if std::mem::replace(&mut self.source, source) != source {
            let forget = body.callable("_forget_curves");
            if !curve.is_connected("changed", &forget) {
                curve.connect("changed", &forget);
            }
            self.samples = Curve::from_fn(|time| sample(curve, time));
        }
        self.samples
    }
}

impl TraversalBody3D {
    pub(super) fn read_curves(&mut self, tuning: &mut Tuning) {
        if !self.has_curves() {
            return;
        }
        let (body, mut known) = (self.base().clone(), std::mem::take(&mut self.curves));
        let curves = self.declared_curves(tuning);
        known.resize_with(curves.len(), Sampled::default);
        for ((resource, curve), sampled) in curves.into_iter().zip(&mut known) {
            *curve = sampled.of(resource.as_mut(), &body).unwrap_or(*curve);
        }
        self.curves = known;
    }
}
