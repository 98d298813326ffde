//! What the agents of one world share.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use glam::Vec3;
use godot::classes::{NavigationServer3D, World3D};
use godot::prelude::*;
use traversal_core::Tuning;
use traversal_nav::agent::Crowd;
use traversal_nav::chart::Build;
use traversal_nav::query::Map;

use crate::nodes::survey::maps_in;

thread_local! {
    static ALL: RefCell<HashMap<InstanceId, Weak<RefCell<Neighbourhood>>>> = RefCell::default();
}

pub struct Surveyed {
    pub survey: InstanceId,
    pub map: Map,
    pub version: u64,
}

pub struct Neighbourhood {
    world: Gd<World3D>,
    pub navigation: Rid,
    pub crowd: Crowd,
    /// These two are as they were in this round of the crowd.
    pub surveyed: Vec<Surveyed>,
    pub navigation_version: u32,
    round: u64,
}

impl Neighbourhood {
    pub fn of(world: Gd<World3D>) -> Rc<RefCell<Self>> {
        ALL.with_borrow_mut(|all| {
            all.retain(|_, it| it.strong_count() > 0);
            let known = all.entry(world.instance_id()).or_default();
            known.upgrade().unwrap_or_else(|| {
                let (navigation, crowd) = (world.get_navigation_map(), Crowd::default());
                let new = Self {
                    world,
                    navigation,
                    crowd,
                    surveyed: Vec::new(),
                    navigation_version: 0,
                    round: 0,
                };
                let new = Rc::new(RefCell::new(new));
                *known = Rc::downgrade(&new);
                new
            })
        })
    }

    pub fn look_round(&mut self) {
        let surveyed = maps_in(&self.world).into_iter().map(|(survey, map)| Surveyed {
            survey,
            version: map.version(),
            map,
        });
        self.surveyed = surveyed.collect();
        self.navigation_version =
            NavigationServer3D::singleton().map_get_iteration_id(self.navigation);
    }

    /// Begins an agent's tick.
    pub fn enter(&mut self, id: u64, delta: f32) {
        self.crowd.enter(id, delta);
        if std::mem::replace(&mut self.round, self.crowd.round) != self.round {
            self.look_round();
        }
    }

    /// The survey whose body is most like this one, of those that cover it, and its target if any does.
    pub fn choose(&self, tuning: &Tuning, feet: Vec3, target: Vec3) -> Option<InstanceId> {
        let build = Build::of(tuning);
        let rank = |it: &Surveyed| (!it.map.contains(target), it.map.chart.build.misfit(&build));
        let covering = self.surveyed.iter().filter(|it| it.map.contains(feet));
        covering
            .min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal))
            .map(|it| it.survey)
    }
}
