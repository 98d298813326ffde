//! Shows an agent's route to its base class, so that NavigationAgent3D's methods and signals tell of it.
//!
//! The base class keeps its path in a result that can be written to. It empties that when a script sets
//! a target, and fills it from the navigation server when it is next asked anything.

use glam::Vec3;
use godot::classes::navigation_path_query_result_3d::PathSegmentType;
use godot::classes::{NavigationAgent3D, NavigationLink3D, NavigationServer3D};
use godot::prelude::*;
use traversal_nav::query::Stop;

use crate::convert::{ToEngine, instance};

/// Each point, with the name of the link that begins there, or 0 for a way that has none.
pub type Path = Vec<(Vec3, Option<u64>)>;

pub fn path_of(stops: &[Stop]) -> Path {
    let points = stops.iter().flat_map(|stop| {
        let way = stop.crossing.as_ref().map(|it| it.name.unwrap_or(0));
        stop.points().enumerate().map(move |(index, point)| (point, way.filter(|_| index == 0)))
    });
    points.collect()
}

/// Whether a script has set a target, or layers, since a path was last written.
pub fn is_wiped(node: &NavigationAgent3D) -> bool {
    node.get_current_navigation_result().is_none_or(|result| result.get_path_types().is_empty())
}

/// Only while the base class is at the start of its path.
pub fn write(node: &NavigationAgent3D, path: &Path) {
    let Some(mut result) = node.get_current_navigation_result() else { return };
    let kind = |way: &Option<u64>| {
        if way.is_some() { PathSegmentType::LINK } else { PathSegmentType::REGION }.ord()
    };
    let link = |way: &Option<u64>| way.and_then(instance::<NavigationLink3D>);
    result.set_path(&path.iter().map(|(point, _)| point.to_engine()).collect());
    result.set_path_types(&path.iter().map(|(_, way)| kind(way)).collect());
    result.set_path_rids(
        &path
            .iter()
            .map(|(_, way)| link(way).map_or(Rid::Invalid, |it| it.get_rid()))
            .collect::<Array<Rid>>(),
    );
    result.set_path_owner_ids(&path.iter().map(|(_, way)| way.unwrap_or(0) as i64).collect());
}

fn silently<T>(node: &mut NavigationAgent3D, work: impl FnOnce(&mut NavigationAgent3D) -> T) -> T {
    let was_silent = node.is_blocking_signals();
    node.set_block_signals(true);
    let result = work(node);
    node.set_block_signals(was_silent);
    result
}

/// Takes the base class back to the start of an empty path, by a search that no polygon is open to.
/// False if it has no target to search for.
pub fn rewind(node: &mut NavigationAgent3D) -> bool {
    let (layers, Some(mut result)) =
        (node.get_navigation_layers(), node.get_current_navigation_result())
    else {
        return false;
    };
    node.set_navigation_layers(0);
    result.reset();
    let has_searched = silently(node, |node| {
        // Only a search clears this.
        result.set_path_types(&[0].into());
        node.get_next_path_position();
        is_wiped(node)
    });
    node.set_navigation_layers(layers);
    has_searched
}

pub fn show(node: &mut NavigationAgent3D, path: &Path) {
    node.set_target_position(node.get_target_position());
    rewind(node);
    write(node, path);
}

/// Has the base class send the signals that are due.
pub fn update(node: &mut NavigationAgent3D) {
    // Once asked, the server says no until the map changes again, so the path is kept.
    NavigationServer3D::singleton().agent_is_map_changed(node.get_rid());
    node.get_next_path_position();
}

/// The base class drops a target only by getting there.
pub fn park(node: &mut NavigationAgent3D, here: Vec3) {
    node.set_target_position(here.to_engine());
    show(node, &vec![(here, None)]);
    silently(node, update);
}
