//! Reads the stops of a traveller out of a navigation path.

use godot::classes::{NavigationLink3D, NavigationPathQueryResult3D};
use godot::prelude::*;
use traversal_core::Tuning;
use traversal_nav::agent::Stop;

use crate::convert::ToCore;
use crate::nodes::navigation::{self, link};

/// A way is named by its link's instance id.
pub fn link_named(name: u64) -> Option<Gd<NavigationLink3D>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(name as i64)?).ok()
}

/// They end before a link that falls further than `max_drop`.
pub fn stops(result: &NavigationPathQueryResult3D, tuning: &Tuning, max_drop: f32) -> Vec<Stop> {
    let (points, owners) = (result.get_path(), result.get_path_owner_ids());
    let (mut stops, mut last) = (Vec::<Stop>::new(), (0, false, false));
    for (index, point) in points.as_slice().iter().map(|point| point.to_core()).enumerate() {
        let id = owners.get(index).unwrap_or(0);
        if id != last.0 {
            let owner = InstanceId::try_from_i64(id)
                .and_then(|id| Gd::<Object>::try_from_instance_id(id).ok());
            let node = link_named(id as u64);
            last = (id, owner.is_some_and(|owner| navigation::is_low(&owner)), node.is_some());
            if node.as_ref().is_some_and(|node| link::fall(node) > max_drop) {
                break;
            }
            if let Some(course) = node.and_then(|node| link::course(&node, point, tuning)) {
                let (start, end, is_low) = (course.start, course.end, course.is_crouched);
                stops.pop_if(|stop| {
                    stop.way.is_none() && stop.point.distance(start) < tuning.radius
                });
                stops.push(Stop { point: start, is_low, way: Some((id as u64, course)) });
                stops.push(Stop { point: end, is_low: false, way: None });
            }
        }
        let (_, is_low, is_link) = last;
        let is_after_way = stops.iter().rev().nth(1).is_some_and(|stop| stop.way.is_some());
        let is_way_s_end = is_after_way
            && stops.last().is_some_and(|end| end.point.distance(point) < tuning.radius);
        if !is_link && !is_way_s_end {
            stops.push(Stop { point, is_low, way: None });
        }
    }
    stops
}
