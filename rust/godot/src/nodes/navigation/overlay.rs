//! Reads what a game's navigation nodes add to a chart: its own meshes and links, and its changes to ours.

use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use godot::classes::{NavigationLink3D, NavigationRegion3D, NavigationServer3D};
use godot::prelude::*;
use traversal_core::task::pause;
use traversal_nav::chart::Chart;
use traversal_nav::query::{Link, Map, Overlay, Zone};
use traversal_nav::replica::Bounds;
use traversal_nav::way::Way;

use super::{MARK, layers, link, living, own_regions};
use crate::convert::{ToCore, instance};

/// Metres within which a link's end has not been moved.
const SAME_END: f32 = 0.02;

#[derive(Clone)]
pub struct Laid {
    /// With its zones.
    pub chart: Arc<Chart>,
    pub overlay: Rc<Overlay>,
    /// Each region's polygons, in the chart's space.
    pub regions: Rc<Vec<Vec<Vec<Vec3>>>>,
}

/// `stamp` is the checksum of the survey's results.
pub async fn read(
    survey: InstanceId,
    navigation: Rid,
    map: Map,
    stamp: u32,
    earlier: Option<Laid>,
) -> Laid {
    let (mut overlay, mut regions) = (Overlay::default(), Vec::new());
    let bounds =
        map.chart.patches.list.iter().fold(Bounds::default(), |all, it| all.with(it.bounds));
    for region in own_regions(navigation, bounds.grown(1.0).moved(map.pose)) {
        if region.is_instance_valid() && region.is_inside_tree() {
            overlay.zones.push(Zone {
                layers: region.get_navigation_layers(),
                travel_cost: region.get_travel_cost().max(0.01),
            });
            regions.push(polygons_of(&region, map.pose.inverse()).await);
        }
    }
    let chart = match earlier.filter(|it| *it.regions == regions) {
        Some(earlier) => earlier.chart,
        None if regions.is_empty() => map.chart.clone(),
        None => Arc::new(map.chart.with_zones(&regions).await),
    };
    add_our_links(survey, &map, stamp, &mut overlay).await;
    let server = NavigationServer3D::singleton();
    let all = Vec::from_iter(
        server.map_get_links(navigation).iter_shared().map(|it| server.link_get_owner_id(it)),
    );
    for id in all {
        let is_ours = |it: &Gd<NavigationLink3D>| {
            it.has_meta(link::NEEDS_JUMP) || it.get_parent().is_none_or(|it| it.has_meta(MARK))
        };
        if let Some(node) = instance::<NavigationLink3D>(id)
            .filter(|it| it.is_inside_tree() && it.is_enabled() && !is_ours(it))
        {
            add_link(&node, None, &map, &mut overlay);
        }
        pause().await;
    }
    overlay.links.sort_by_key(|it| (chart.patches.id_of(it.cells[0]), it.name));
    Laid { chart, overlay: Rc::new(overlay), regions: Rc::new(regions) }
}

async fn polygons_of(region: &Gd<NavigationRegion3D>, to_chart: Affine3A) -> Vec<Vec<Vec3>> {
    let (pose, mut polygons) = (to_chart * region.get_global_transform().to_core(), Vec::new());
    let Some(mesh) = region.get_navigation_mesh() else { return polygons };
    let corners = mesh.get_vertices();
    while (polygons.len() as i32) < mesh.get_polygon_count() {
        let corner =
            |index: &i32| Some(pose.transform_point3(corners.get(*index as usize)?.to_core()));
        polygons.push(
            mesh.get_polygon(polygons.len() as i32).as_slice().iter().filter_map(corner).collect(),
        );
        pause().await;
    }
    polygons
}

/// A way whose link has been freed or switched off is closed, and one whose link has been edited is the game's.
async fn add_our_links(survey: InstanceId, map: &Map, stamp: u32, overlay: &mut Overlay) {
    let children = living::<Node>(survey).map(|it| it.get_children()).unwrap_or_default();
    let is_current = |child: &Gd<Node>| {
        child.has_meta(MARK) && child.get_meta(MARK).try_to().ok() == Some(stamp)
    };
    let Some(holder) = children.iter_shared().find(is_current) else { return };
    overlay.names = vec![None; map.chart.ways().len()];
    for id in Vec::from_iter(holder.get_children().iter_shared().map(|it| it.instance_id())) {
        pause().await;
        let Some(node) = living::<NavigationLink3D>(id).filter(|it| it.is_enabled()) else {
            continue;
        };
        let Some((index, proven)) =
            link::index(&node).and_then(|it| Some((it, map.chart.ways().get(it)?)))
        else {
            if !node.has_meta(link::KIND) {
                add_link(&node, None, map, overlay);
            }
            continue;
        };
        let (way, ends) =
            (&proven.way, [node.get_global_start_position(), node.get_global_end_position()]);
        let is_in_place = ends
            .iter()
            .zip([way.course.start, way.course.end])
            .all(|(now, then)| map.to_chart(now.to_core()).distance(then) < SAME_END);
        let is_as_made = node.get_navigation_layers() == layers::of_way(way)
            && (node.get_enter_cost() - link::enter_cost(way, &map.chart.build)).abs() < 0.01
            && node.get_travel_cost() == 1.0;
        match is_in_place && !node.is_bidirectional() {
            true if is_as_made => overlay.names[index] = Some(id.to_i64() as u64),
            is_same_way => add_link(&node, is_same_way.then_some(way), map, overlay),
        }
    }
}

/// `known` is its way, if the chart has that.
fn add_link(node: &Gd<NavigationLink3D>, known: Option<&Way>, map: &Map, overlay: &mut Overlay) {
    let entries = [node.get_global_start_position(), node.get_global_end_position()];
    for entry in &entries[..1 + usize::from(node.is_bidirectional())] {
        let placed = || {
            let way = link::way(node, entry.to_core(), map.chart.floors.up)?;
            Some(Way { course: way.course.clone().moved(map.pose.inverse()), ..way })
        };
        let Some(way) = known.cloned().or_else(placed) else { continue };
        let (floors, ends) = (&map.chart.floors, [way.course.start, way.course.end]);
        if let [Some(from), Some(to)] = ends.map(|end| floors.locate_with(end, &Default::default()))
        {
            let cost = node.get_enter_cost() + node.get_travel_cost() * ends[0].distance(ends[1]);
            let (name, layers) = (node.instance_id().to_i64() as u64, node.get_navigation_layers());
            overlay.links.push(Link { name, way, cells: [from, to], layers, cost });
        }
    }
}
