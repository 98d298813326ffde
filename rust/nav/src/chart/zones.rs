//! Lays a game's own navigation meshes over a chart.

use glam::{IVec2, Vec2, Vec3};

use super::{Chart, Floors, Room};
use traversal_core::task::{pause, pause_now_and_then};

/// Metres by which a baked mesh may be over or under its floor.
const MESH_SLACK: f32 = 0.8;

/// Columns by which a mesh is widened toward walls and edges, which baking keeps it away from.
const WIDENING: usize = 3;

impl Chart {
    /// A copy whose cells know their zones. Each region is a list of convex polygons.
    pub async fn with_zones(&self, regions: &[Vec<Vec<Vec3>>]) -> Self {
        let mut floors = self.floors.clone();
        for (zone, polygons) in (1..=u16::MAX).zip(regions) {
            for corners in polygons.iter().filter(|corners| corners.len() > 2) {
                for pair in corners[1..].windows(2) {
                    cover(&mut floors, [corners[0], pair[0], pair[1]], zone);
                }
                pause().await;
            }
        }
        for _ in 0..WIDENING {
            let mut added = Vec::new();
            for id in floors.ids().filter(|id| floors[*id].zone == 0) {
                let is_by_gate = || floors.beside(id).any(|it| floors[it].gate != 0);
                if floors[id].room < Room::Open || is_by_gate() {
                    added
                        .push((id, floors.beside(id).map(|it| floors[it].zone).max().unwrap_or(0)));
                }
                pause_now_and_then(id).await;
            }
            added.into_iter().for_each(|(id, zone)| floors.cells[id as usize].zone = zone);
        }
        let mut zoned = Self::new(self.build, floors, self.stops.clone()).await;
        self.ways.iter().for_each(|proven| zoned.add(proven.clone()));
        zoned
    }
}

fn cover(floors: &mut Floors, corners: [Vec3; 3], zone: u16) {
    let (grid, up) = (floors.grid, floors.up);
    let [a, b, c] = corners.map(|corner| grid.place_of(corner));
    let low = a.min(b).min(c).floor().as_ivec2().max(grid.first);
    let high = a.max(b).max(c).floor().as_ivec2().min(grid.first + grid.count);
    for column in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
        let at = column.as_vec2() + 0.5;
        let share =
            |one: Vec2, other: Vec2| (one - at).perp_dot(other - at) / (b - a).perp_dot(c - a);
        let shares = Vec3::new(share(b, c), share(c, a), share(a, b));
        if shares.cmpge(Vec3::splat(-1e-3)).all() {
            let height = shares.dot(corners.map(|corner| up.of(corner)).into());
            for id in floors.in_column(column) {
                if (up.of(floors[id].feet) - height).abs() < MESH_SLACK {
                    floors.cells[id as usize].zone = zone;
                }
            }
        }
    }
}
