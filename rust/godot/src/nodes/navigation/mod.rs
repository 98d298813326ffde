//! Godot's navigation nodes: the copy of a chart that a survey makes, and what a game adds to it.

pub mod layers;
pub mod link;
pub mod overlay;
mod region;

use std::time::{Duration, Instant};

use glam::Vec3;
use godot::classes::{NavigationRegion3D, NavigationServer3D};
use godot::prelude::*;
use traversal_core::task::{next_frame, pause};
use traversal_nav::bake::Results;
use traversal_nav::chart::{SPACING, Terrain};
use traversal_nav::replica::Bounds;

use crate::convert::{ToCore, ToEngine, instance};

/// The name of the survey's child that has it all, and metadata that tells it from a user's. Once
/// the child is whole, that is the checksum of the results that it was made from.
const HOLDER: &str = "Navigation";
const MARK: &str = "_traversal_navigation";

/// How long the navigation map is waited for.
const PATIENCE: Duration = Duration::from_secs(20);

fn living<T: Inherits<Node>>(id: InstanceId) -> Option<Gd<T>> {
    Gd::<T>::try_from_instance_id(id).ok().filter(|node| node.upcast_ref::<Node>().is_inside_tree())
}

/// Gives `survey` the navigation of `results`, in place of what it had, and waits until the map has it.
pub async fn replace(survey: InstanceId, results: &Results, stamp: u32) -> Option<()> {
    let (node, chart) = (|| living::<Node3D>(survey), &results.chart);
    let (map, server) =
        (node()?.get_world_3d()?.get_navigation_map(), NavigationServer3D::singleton());
    let holder = new_holder(&mut node()?, results).await?;
    let frame = node()?.get_global_transform().to_core();
    let (has_own_mesh, others) = meshes_within(map, Bounds::of_box(frame, results.plot.size));
    // Meshes must not overlap, so one that another survey has made stands for this one's too.
    let others = others.moved(results.plot.frame * frame.inverse()).grown(2.0 * SPACING);
    let (mut count, mut samples, mut iteration) = (0, Vec::new(), None);
    let mut add = |mut child: Gd<Node>| {
        let Some(mut holder) = living::<Node>(holder) else {
            child.free();
            return None;
        };
        let kind = child.get_meta(link::KIND).stringify().to_pascal_case();
        child.set_name(&format!("{kind}{count}"));
        count += 1;
        holder.add_child(&child);
        child.set_owner(holder.get_owner().as_ref());
        iteration = Some(server.map_get_iteration_id(map));
        Some(())
    };
    let mut polygons = chart.polygons().await;
    polygons.retain(|it| {
        let is_covered = it.corners.iter().all(|corner| others.contains(*corner));
        !(it.is_deck || is_covered || (has_own_mesh && it.terrain == Terrain::Open))
    });
    for tile in region::tiles(&polygons) {
        pause().await;
        let (region, corners) = (region::of(&tile, &chart.build, map), &tile[0].corners);
        add(region.clone().upcast())?;
        let middle =
            region.to_global((corners.iter().sum::<Vec3>() / corners.len() as f32).to_engine());
        samples.extend((!has_own_mesh).then_some(middle));
    }
    let ways = chart.ways().iter().enumerate().filter(|(_, it)| it.way.has_link());
    let thresholds = if has_own_mesh { chart.thresholds() } else { Vec::new() };
    let links = ways.map(|(index, it)| link::of_way(&it.way, index, &chart.build));
    for link in
        links.chain(thresholds.into_iter().map(|(ends, terrain)| link::of_threshold(ends, terrain)))
    {
        add(link.upcast())?;
        pause().await;
    }
    living::<Node>(holder)?.set_meta(MARK, &stamp.to_variant());
    let began = Instant::now();
    // The map takes in changes on another thread.
    while began.elapsed() < PATIENCE && Some(server.map_get_iteration_id(map)) == iteration {
        next_frame().await;
    }
    for sample in samples {
        while began.elapsed() < PATIENCE
            && server.map_get_closest_point(map, sample).distance_to(sample) > chart.build.radius
        {
            next_frame().await;
        }
        pause().await;
    }
    Some(())
}

async fn new_holder(survey: &mut Gd<Node3D>, results: &Results) -> Option<InstanceId> {
    let old =
        Vec::from_iter(survey.get_children().iter_shared().filter(|child| child.has_meta(MARK)));
    for mut old in old.clone() {
        old.set_name("Replaced");
        old.set_meta(MARK, &false.to_variant());
    }
    let mut holder = Node3D::new_alloc();
    holder.set_name(HOLDER);
    holder.set_meta(MARK, &false.to_variant());
    // Its children are in the chart's space.
    holder.set_transform(results.plot.frame.inverse().to_engine());
    survey.add_child(&holder);
    holder.set_owner(&survey.get_owner().unwrap_or_else(|| survey.clone().upcast()));
    let (id, old) = (holder.instance_id(), Vec::from_iter(old.iter().map(Gd::instance_id)));
    for old in old {
        while let Some(child) = living::<Node>(old)
            .filter(|it| it.get_child_count() > 0)
            .and_then(|it| it.get_child(-1))
        {
            child.free();
            pause().await;
        }
        living::<Node>(old).into_iter().for_each(Gd::free);
    }
    Some(id)
}

/// Each of a map's regions that is on, with its node if it has one, and its bounds.
fn regions_within(map: Rid, bounds: Bounds) -> Vec<(Option<Gd<NavigationRegion3D>>, Bounds)> {
    let server = NavigationServer3D::singleton();
    let with_bounds = |region: Rid| {
        let owner = instance::<Object>(server.region_get_owner_id(region))?;
        let Ok(node) = owner.try_cast::<NavigationRegion3D>() else {
            let own = server.region_get_bounds(region);
            return Some((None, Bounds::of([own.position, own.end()].map(ToCore::to_core))));
        };
        // The server may not have read a new mesh yet.
        let corners = node
            .get_navigation_mesh()
            .filter(|_| node.is_inside_tree() && node.is_enabled())?
            .get_vertices();
        let own = Bounds::of(corners.as_slice().iter().map(|corner| corner.to_core()));
        Some((Some(node.clone()), own.moved(node.get_global_transform().to_core())))
    };
    let regions = server.map_get_regions(map);
    regions
        .iter_shared()
        .filter_map(with_bounds)
        .filter(|(_, own)| own.touches(bounds.grown(0.01)))
        .collect()
}

/// Whether the game has a mesh there, a GridMap's too, and the box round those of other surveys.
fn meshes_within(map: Rid, bounds: Bounds) -> (bool, Bounds) {
    let regions = regions_within(map, bounds).into_iter();
    let (ours, own): (Vec<_>, Vec<_>) =
        regions.partition(|(node, _)| node.as_ref().is_some_and(|it| it.has_meta(link::KIND)));
    (!own.is_empty(), ours.into_iter().fold(Bounds::default(), |all, (_, it)| all.with(it)))
}

/// The game's own NavigationRegion3D nodes there.
fn own_regions(map: Rid, bounds: Bounds) -> Vec<Gd<NavigationRegion3D>> {
    let nodes = regions_within(map, bounds).into_iter().filter_map(|(node, _)| node);
    nodes.filter(|it| !it.has_meta(link::KIND)).collect()
}

pub fn is_low(region: &Gd<Object>) -> bool {
    region.get_meta_ex(link::KIND).default(&false.to_variant()).done().stringify()
        == Terrain::Low.name()
}
