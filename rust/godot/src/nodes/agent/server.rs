//! What an agent asks of Godot's navigation server: avoidance, and paths where no chart has both ends.

use glam::Vec3;
use godot::classes::{
    NavigationAgent3D, NavigationLink3D, NavigationPathQueryParameters3D,
    NavigationPathQueryResult3D, NavigationServer3D,
};
use godot::prelude::*;
use traversal_core::Tuning;
use traversal_nav::agent::Engine;
use traversal_nav::chart::Terrain;
use traversal_nav::query::{Crossing, Filter, Route, Stop};
use traversal_nav::way::{Needs, Way};

use super::neighbourhood::Surveyed;
use crate::convert::{ToCore, ToEngine, instance};
use crate::nodes::body::TraversalBody3D;
use crate::nodes::navigation::{self, link};

pub struct Server<'a> {
    pub node: &'a NavigationAgent3D,
    pub body: &'a Gd<TraversalBody3D>,
    pub tuning: &'a Tuning,
    pub max_fall: f32,
    pub surveyed: &'a [Surveyed],
    /// What avoidance has made of the last velocity.
    pub safe_velocity: Option<Vec3>,
}

pub fn set_velocity(node: &NavigationAgent3D, velocity: Vec3) {
    // The node itself drops a velocity once it thinks that it has arrived.
    NavigationServer3D::singleton().agent_set_velocity(node.get_rid(), velocity.to_engine());
}

impl Engine for Server<'_> {
    fn filter(&mut self) -> Filter {
        Filter {
            layers: self.node.get_navigation_layers(),
            moves: Needs::met_by(self.tuning),
            buttons: Some(self.body.bind().survey_buttons()),
            max_fall: self.max_fall,
            is_expert: false,
            ..Filter::default()
        }
    }

    fn find_route(&mut self, from: Vec3, to: Vec3) -> Option<Route> {
        let (mut server, map) = (NavigationServer3D::singleton(), self.node.get_navigation_map());
        let (mut query, result) =
            (NavigationPathQueryParameters3D::new_gd(), NavigationPathQueryResult3D::new_gd());
        query.set_map(
            Some(map).filter(|map| map.is_valid() && server.map_get_iteration_id(*map) > 0)?,
        );
        query.set_start_position(from.to_engine());
        query.set_target_position(to.to_engine());
        query.set_navigation_layers(self.node.get_navigation_layers());
        // From Godot 4.5, a search gives up in a large level unless this is off.
        query.set("path_search_max_polygons", &0.to_variant());
        server.query_path(&query, &result);
        Route::over_mesh(from, self.stops(&result), to, self.tuning)
    }

    fn avoid(&mut self, velocity: Vec3) -> Option<Vec3> {
        self.node
            .get_avoidance_enabled()
            .then(|| set_velocity(self.node, self.tuning.up.flat(velocity)))?;
        self.safe_velocity
    }
}

impl Server<'_> {
    /// They end before a link that falls too far.
    fn stops(&self, result: &NavigationPathQueryResult3D) -> Vec<Stop> {
        let (points, owners, mut stops) =
            (result.get_path(), result.get_path_owner_ids(), Vec::<Stop>::new());
        for (index, point) in points.as_slice().iter().map(|point| point.to_core()).enumerate() {
            let id = owners.get(index).unwrap_or(0) as u64;
            let Some(node) = instance::<NavigationLink3D>(id) else {
                let is_low = instance::<Object>(id).is_some_and(|owner| navigation::is_low(&owner));
                stops.push(Stop::at(point, if is_low { Terrain::Low } else { Terrain::Open }));
                continue;
            };
            let is_its_exit = index > 0 && owners.get(index - 1) == Some(id as i64);
            let Some(way) = self.way_of(&node, point).filter(|_| !is_its_exit) else { continue };
            if way.fall > self.max_fall {
                break;
            }
            let (terrain, ends) = (
                if way.course.is_crouched { Terrain::Low } else { Terrain::Open },
                [way.course.start, way.course.end],
            );
            let crossing = Some(Box::new(Crossing { way, name: Some(id), stint: None }));
            stops.extend([
                Stop { crossing, ..Stop::at(ends[0], terrain) },
                Stop::at(ends[1], Terrain::Open),
            ]);
        }
        stops
    }

    /// A chart knows more of a way than its link does.
    fn way_of(&self, node: &Gd<NavigationLink3D>, entry: Vec3) -> Option<Way> {
        let charted = link::index(node).and_then(|index| {
            let name = Some(node.instance_id().to_i64() as u64);
            let map = &self
                .surveyed
                .iter()
                .find(|it| it.map.overlay.names.get(index) == Some(&name))?
                .map;
            let way = &map.chart.ways().get(index)?.way;
            Some(Way { course: way.course.clone().moved(map.pose), ..way.clone() })
        });
        charted.or_else(|| link::way(node, entry, self.tuning.up))
    }
}
