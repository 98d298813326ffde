//! A chart as Godot's navigation nodes, which a survey writes and agents read.

pub mod layers;
pub mod link;
mod region;

use godot::classes::{NavigationRegion3D, NavigationServer3D};
use godot::prelude::*;
use traversal_nav::chart::{Chart, Terrain};

/// The name of the survey's child that has it all, and metadata that tells it from a user's.
const HOLDER: &str = "Navigation";
const MARK: &str = "_traversal_navigation";

/// What the navigation map has yet to take in.
pub struct Pending {
    map: Rid,
    iteration: u32,
    /// A point on each new region.
    samples: Vec<(Rid, Vector3)>,
}

impl Pending {
    pub fn is_taken_in(&mut self) -> bool {
        let server = NavigationServer3D::singleton();
        let has_changed = server.map_get_iteration_id(self.map) != self.iteration;
        while has_changed
            && self
                .samples
                .pop_if(|(region, at)| server.map_get_closest_point_owner(self.map, *at) == *region)
                .is_some()
        {}
        has_changed && self.samples.is_empty()
    }
}

/// Gives `survey` the navigation of `chart`, in place of what it had. `bounds` is its box in the world.
pub fn replace(survey: &mut Gd<Node3D>, chart: &Chart, bounds: Aabb) -> Option<Pending> {
    let map = survey.get_world_3d()?.get_navigation_map();
    let iteration = NavigationServer3D::singleton().map_get_iteration_id(map);
    for mut old in survey.get_children().iter_shared().filter(|child| child.has_meta(MARK)) {
        survey.remove_child(&old);
        old.queue_free();
    }
    let has_own_mesh = has_mesh(map, bounds);
    let mut holder = Node3D::new_alloc();
    holder.set_name(HOLDER);
    holder.set_meta(MARK, &true.to_variant());
    // The identity transform keeps its children in world space.
    holder.set_transform(survey.get_global_transform().affine_inverse());
    let mut polygons = chart.polygons();
    polygons.retain(|polygon| !has_own_mesh || polygon.terrain != Terrain::Open);
    let regions = region::all(&polygons, chart.tuning(), map);
    let samples = regions
        .iter()
        .filter(|_| !has_own_mesh)
        .map(|(region, at)| (region.get_rid(), *at))
        .collect();
    let thresholds = if has_own_mesh { chart.thresholds() } else { Vec::new() };
    let links = chart.ways().map(|way| link::of_way(way, chart.tuning()));
    let links = links
        .chain(thresholds.into_iter().map(|(ends, terrain)| link::of_threshold(ends, terrain)));
    let nodes =
        regions.into_iter().map(|(region, _)| region.upcast::<Node>()).chain(links.map(Gd::upcast));
    for (index, mut node) in nodes.enumerate() {
        let name = format!("{}{index}", node.get_meta(link::KIND).stringify().to_pascal_case());
        node.set_name(&name);
        holder.add_child(&node);
    }
    survey.add_child(&holder);
    let owner = survey.get_owner().unwrap_or_else(|| survey.clone().upcast());
    holder.set_owner(&owner);
    holder.get_children().iter_shared().for_each(|mut node| node.set_owner(&owner));
    Some(Pending { map, iteration, samples })
}

/// Whether the level has a navigation mesh of its own within `bounds`.
fn has_mesh(map: Rid, bounds: Aabb) -> bool {
    let server = NavigationServer3D::singleton();
    let owners = server
        .map_get_regions(map)
        .iter_shared()
        .map(|region| server.region_get_owner_id(region))
        .collect::<Vec<_>>();
    let regions = owners.into_iter().filter_map(|id| {
        Gd::<NavigationRegion3D>::try_from_instance_id(InstanceId::try_from_i64(id as i64)?).ok()
    });
    regions
        .filter(|region| {
            region.is_inside_tree() && region.is_enabled() && !region.has_meta(link::KIND)
        })
        .any(|region| {
            let corners =
                region.get_navigation_mesh().map(|mesh| mesh.get_vertices()).unwrap_or_default();
            let pose = region.get_global_transform();
            let corners =
                corners.as_slice().iter().map(|corner| Aabb::new(pose * *corner, Vector3::ZERO));
            corners.reduce(Aabb::merge).is_some_and(|own| own.grow(0.01).intersects(bounds))
        })
}

pub fn is_low(region: &Gd<Object>) -> bool {
    region.get_meta_ex(link::KIND).default(&false.to_variant()).done().stringify()
        == Terrain::Low.name()
}
