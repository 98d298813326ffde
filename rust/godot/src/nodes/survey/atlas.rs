//! A survey's chart, as the running game has it: where it is now, with its mechanisms and the game's own navigation.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use godot::classes::{NavigationServer3D, World3D};
use godot::prelude::*;
use traversal_core::task::{Task, finish, run_until};
use traversal_nav::bake::Results;
use traversal_nav::mechanism::without_scale;
use traversal_nav::query::Map;

use super::TraversalSurvey3D;
use crate::convert::ToCore;
use crate::nodes::mechanism;
use crate::nodes::navigation::overlay::{self, Laid};

/// Work in each frame on reading the game's navigation again.
const BUDGET: Duration = Duration::from_millis(1);

thread_local! {
    /// The surveys that are in a tree.
    pub(super) static SURVEYS: RefCell<BTreeSet<InstanceId>> = RefCell::default();
}

/// Those that agents plan on, each with its survey.
pub fn maps_in(world: &Gd<World3D>) -> Vec<(InstanceId, Map)> {
    let surveys = SURVEYS.with_borrow(|all| {
        Vec::from_iter(
            all.iter().filter_map(|id| Gd::<TraversalSurvey3D>::try_from_instance_id(*id).ok()),
        )
    });
    let surveys = surveys.into_iter().filter(|it| it.get_world_3d().as_ref() == Some(world));
    surveys.filter_map(|mut it| Some((it.instance_id(), it.bind_mut().agents_map()?))).collect()
}

pub struct Atlas {
    pub results: Arc<Results>,
    /// The checksum that tells its navigation nodes from those of other results.
    pub stamp: u32,
    map: Map,
    /// The count of changes at which the mechanisms were matched.
    matched: Option<u64>,
    /// With the version of the navigation map that it is of.
    laid: Option<(Laid, u32)>,
    laying: Option<(Task<Laid>, u32)>,
}

impl Atlas {
    pub fn new(results: Arc<Results>, stamp: u32) -> Self {
        Self {
            map: Map::of(results.chart.clone()),
            results,
            stamp,
            matched: None,
            laid: None,
            laying: None,
        }
    }

    /// Where a player can go. Outside the tree, it is where it last was.
    pub fn map(&mut self, survey: &Gd<Node3D>) -> Map {
        if let Some(world) = survey.is_inside_tree().then(|| survey.get_world_3d()).flatten() {
            let (now, then) = (survey.get_global_transform().to_core(), self.results.plot.frame);
            let is_moved = now != then && now.is_finite();
            self.map.pose = if is_moved {
                without_scale(now) * without_scale(then).inverse()
            } else {
                Default::default()
            };
            if self.matched != Some(mechanism::changes()) {
                self.map.mechanisms =
                    mechanism::matching(&world, &self.map.chart.stops, self.map.pose);
                self.matched = Some(mechanism::changes());
            }
        }
        self.map.clone()
    }

    /// Has the game's navigation read again, before the navigation map knows of a change.
    pub fn forget_navigation(&mut self) {
        self.laid.iter_mut().for_each(|(_, version)| *version = u32::MAX);
    }

    /// [`Self::map`], with the game's links and meshes.
    pub fn agents_map(&mut self, survey: &Gd<Node3D>) -> Option<Map> {
        let (map, navigation) = (self.map(survey), survey.get_world_3d()?.get_navigation_map());
        let version = NavigationServer3D::singleton().map_get_iteration_id(navigation);
        let read = |earlier| {
            overlay::read(survey.instance_id(), navigation, map.clone(), self.stamp, earlier)
        };
        let (laid, known) = self.laid.get_or_insert_with(|| (finish(read(None)), version));
        if *known != version && self.laying.is_none() {
            self.laying = Some((Box::pin(read(Some(laid.clone()))), version));
        }
        if let Some((task, version)) = &mut self.laying
            && let Some(new) = run_until(task, Instant::now() + BUDGET)
        {
            // Agents keep their routes if nothing has changed.
            let overlay =
                if new.overlay == laid.overlay { Rc::clone(&laid.overlay) } else { new.overlay };
            (*laid, *known) = (Laid { overlay, ..new }, *version);
            self.laying = None;
        }
        Some(Map { chart: laid.chart.clone(), overlay: laid.overlay.clone(), ..map })
    }
}
