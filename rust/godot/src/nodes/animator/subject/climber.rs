//! Cues from a limb climber, and the measurements that it takes from a figure.

use glam::Vec3;
use godot::classes::Skeleton3D;
use godot::prelude::*;
use traversal_core::{Report, Support, Tuning, Up};
use traversal_limbs::{Climber, Limb};
use traversal_pose::{Boulderer, Cue, Level, Measurements};

use super::{Surroundings, Watcher};
use crate::convert::ToCore;
use crate::nodes::animator::TraversalAnimator3D;
use crate::nodes::animator::figure::Figure;
use crate::nodes::body::TraversalBody3D;
use crate::nodes::bouldering::LimbClimber3D;
use crate::physics::space::Queries;

impl Watcher {
    pub(super) fn of_climber<T>(
        &mut self,
        node: &Gd<LimbClimber3D>,
        work: impl FnOnce(&Cue, &mut dyn Level) -> T,
    ) -> Option<T> {
        let climber = node.bind();
        let boulderer = boulderer(climber.climber()?);
        let mut tuning = Tuning::DEFAULT;
        tuning.up = Up::new(node.get_global_basis().col_b().to_core())?;
        let report = Report::of_leader();
        let feet =
            Vec3::from(boulderer.torso.translation) - tuning.up.by(tuning.standing_height / 2.0);
        let mut cue = Cue::new(&tuning, &report, feet, (-boulderer.torso.z_axis).into());
        (cue.boulderer, cue.velocity) = (Some(boulderer), climber.climber()?.velocity());
        let mut level = match climber.body() {
            Some(body) => self.open(&body, tuning.up),
            None => {
                let make = || Queries::without_body(&node.clone().upcast());
                let queries = self.queries_for(node.instance_id(), make);
                Surroundings(queries.open_in(climber.space(), climber.mask(), tuning.up))
            }
        };
        Some(work(&cue, &mut level))
    }
}

/// Adds the climber that `body` follows, if it follows one.
pub(super) fn add_leader(body: &Gd<TraversalBody3D>, cue: &mut Cue) {
    let leader = (cue.report.traits.support == Support::Leader).then(|| body.bind().status.leader);
    let leader = leader.and_then(|id| Gd::<LimbClimber3D>::try_from_instance_id(id?).ok());
    cue.boulderer = leader.and_then(|leader| leader.bind().climber().map(boulderer));
}

fn boulderer(climber: &Climber) -> Boulderer {
    Boulderer {
        torso: climber.torso(),
        ends: Limb::ALL.map(|limb| climber.end(limb)),
        is_holding: Limb::ALL.map(|limb| climber.hold(limb).is_some()),
        gaze: climber.gaze_target(),
    }
}

/// Of the first skeleton in `model`, as it stands in the space of `subject`.
pub fn measure(model: Gd<Node3D>, subject: Gd<Node3D>) -> Result<Measurements, String> {
    let found = model.find_children_ex("*").type_("Skeleton3D").owned(false).done().front();
    let skeleton = model.try_cast::<Skeleton3D>().ok().or_else(|| found?.try_cast().ok());
    let skeleton = skeleton.ok_or("The model has no Skeleton3D.")?;
    let animator = skeleton.get_children().iter_shared().find_map(|it| it.try_cast().ok());
    let map = animator.and_then(|it: Gd<TraversalAnimator3D>| it.bind().bone_map.clone());
    let mut figure = Figure::default();
    figure.keep_up_with(&skeleton, Some(subject), map.as_ref())?;
    Ok(figure.rig().ok_or("The model is scaled to nothing.")?.measurements())
}
