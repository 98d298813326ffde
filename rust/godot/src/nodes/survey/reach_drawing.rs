//! Draws who gets where: the floors by their access, and a route.

use glam::Vec3;
use godot::classes::base_material_3d::{CullMode, Flags, Transparency};
use godot::classes::mesh::PrimitiveType;
use godot::classes::{ImmediateMesh, MeshInstance3D};
use godot::prelude::*;
use traversal_core::task::pause;
use traversal_nav::chart::Terrain;
use traversal_nav::query::{Access, Map};

use super::drawing::caption;
use crate::convert::ToEngine;
use crate::draw::lines::{lines_node, show_lines, through, unlit};

/// Metres over a floor at which it is coloured, and the route drawn.
const LIFT: f32 = 0.08;
const ROUTE_LIFT: f32 = 0.4;

fn colour_of(access: Access) -> Color {
    match access {
        Access::Reachable => Color::from_rgba(0.1, 0.9, 0.3, 0.4),
        Access::Trap => Color::from_rgba(1.0, 0.1, 0.1, 0.5),
        Access::Unreachable => Color::from_rgba(0.25, 0.2, 0.5, 0.55),
    }
}

/// `None` if `start` is on no floor.
pub async fn of(map: Map, start: Vec3, goal: Option<Vec3>) -> Option<Gd<MeshInstance3D>> {
    let (access, up) = (map.access_from(start)?, map.chart.floors.up);
    let mut floors = ImmediateMesh::new_gd();
    floors.surface_begin(PrimitiveType::TRIANGLES);
    for polygon in map.chart.polygons().await {
        floors.surface_set_color(colour_of(access[polygon.patch]));
        let fan =
            polygon.corners[1..].windows(2).flat_map(|pair| [polygon.corners[0], pair[0], pair[1]]);
        fan.for_each(|corner| {
            floors.surface_add_vertex(map.pose.transform_point3(corner + up.by(LIFT)).to_engine())
        });
        pause().await;
    }
    floors.surface_end();
    let mut material = unlit(Color::WHITE);
    material.set_transparency(Transparency::ALPHA);
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_cull_mode(CullMode::DISABLED);
    let mut drawing = lines_node(&floors, false);
    drawing.set_material_override(&material);
    if let Some(goal) = goal {
        drawing.add_child(&route(&map, start, goal));
    }
    Some(drawing)
}

fn route(map: &Map, start: Vec3, goal: Vec3) -> Gd<MeshInstance3D> {
    let (mut mesh, lift) = (ImmediateMesh::new_gd(), map.chart.floors.up.by(ROUTE_LIFT));
    let (mut drawing, mut lines) = (lines_node(&mesh, true), Vec::new());
    let legs = map.legs(start, goal);
    for leg in legs.iter().flatten() {
        let is_walked = leg.kind == Terrain::Open.name();
        let colour = if is_walked { Color::WHITE } else { Color::YELLOW };
        lines.extend(
            through(leg.points.iter().map(|point| *point + lift))
                .into_iter()
                .map(|ends| (colour, ends)),
        );
        if !is_walked {
            drawing.add_child(&caption(&leg.kind, (leg.points[0] + lift * 2.0).to_engine()));
        }
    }
    let time =
        legs.map(|legs| format!("{:.1} s", legs.iter().map(|leg| leg.duration).sum::<f32>()));
    drawing.add_child(&caption(
        time.as_deref().unwrap_or("No way found"),
        (goal + lift * 3.0).to_engine(),
    ));
    show_lines(&mut mesh, &lines);
    drawing
}
