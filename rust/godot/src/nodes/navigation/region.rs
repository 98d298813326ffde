//! A chart's polygons as NavigationRegion3D nodes.

use std::collections::{BTreeMap, HashMap};

use glam::{IVec2, Vec3};
use godot::classes::{NavigationMesh, NavigationRegion3D, NavigationServer3D};
use godot::prelude::*;
use traversal_nav::chart::{Build, Polygon, Terrain};

use super::{layers, link};
use crate::convert::ToEngine;

/// Columns along a region's side. Godot looks for each link's ends in every polygon of the regions near it.
const TILE: i32 = 48;

/// The polygons of each region.
pub fn tiles(polygons: &[Polygon]) -> Vec<Vec<&Polygon>> {
    let mut tiles = BTreeMap::<_, Vec<&Polygon>>::new();
    for polygon in polygons {
        let tile = polygon.column.div_euclid(IVec2::splat(TILE)).to_array();
        tiles.entry((polygon.terrain, tile)).or_default().push(polygon);
    }
    tiles.into_values().collect()
}

pub fn of(polygons: &[&Polygon], build: &Build, map: Rid) -> Gd<NavigationRegion3D> {
    let (mut region, terrain) = (NavigationRegion3D::new_alloc(), polygons[0].terrain);
    region.set_navigation_mesh(&mesh_of(polygons, map));
    region.set_navigation_layers(layers::of_floor(terrain));
    region.set_travel_cost(build.speed(Terrain::Open) / build.speed(terrain));
    // Godot's own joins between near edges would lead through thin walls.
    region.set_use_edge_connections(false);
    region.set_meta(link::KIND, &StringName::from(terrain.name()).to_variant());
    region
}

fn mesh_of(polygons: &[&Polygon], map: Rid) -> Gd<NavigationMesh> {
    let (server, mut mesh) = (NavigationServer3D::singleton(), NavigationMesh::new_gd());
    mesh.set_cell_size(server.map_get_cell_size(map));
    mesh.set_cell_height(server.map_get_cell_height(map));
    let (mut corners, mut indices) = (PackedVector3Array::new(), HashMap::new());
    for polygon in polygons {
        let index = |corner: &Vec3| {
            *indices.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                corners.push(corner.to_engine());
                corners.len() as i32 - 1
            })
        };
        mesh.add_polygon(&polygon.corners.iter().map(index).collect());
    }
    mesh.set_vertices(&corners);
    mesh
}
