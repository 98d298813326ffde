//! Links many points at once, from where they are.

use godot::prelude::*;
use traversal_core::Up;
use traversal_core::level::network::{GripId, Link, Reach};

use super::ClimbPoint3D;
use crate::convert::node_refs::Passed;
use crate::convert::{ToCore, ToEngine};
use crate::nodes::body::TraversalBody3D;

/// The most points that one warning names.
const MAX_NAMED: usize = 8;

#[godot_api(secondary)]
impl ClimbPoint3D {
    /// Links each of `points` to its neighbours, from their positions, and returns how many links it made. The points must be in the tree. Pairs that are linked already are left alone.
    #[func]
    fn link_points(points: AnyArray) -> i64 {
        Self::link(&points_in(&points), Reach::DEFAULT)
    }

    /// As [method link_points], with leaps no longer than the `body`'s [member TraversalBody3D.ledge_leap_distance], or the usual ones if it is null. It warns of points that are left with no way up.
    #[func]
    fn link_points_for(points: AnyArray, body: Passed<TraversalBody3D>) -> i64 {
        let points = points_in(&points);
        let made = Self::link(
            &points,
            body.0.map_or(Reach::DEFAULT, |body| Reach::of(&body.bind().tuning())),
        );
        Self::warn_of_dead_ends(&points);
        made
    }
}

impl ClimbPoint3D {
    fn link(points: &[Gd<Self>], reach: Reach) -> i64 {
        let links = Self::propose_links(points, reach).into_iter();
        links.map(|(mut from, link)| i64::from(from.bind_mut().add_link(link))).sum()
    }

    /// What `link_points` would make, each link with the point that it starts from.
    pub fn propose_links(points: &[Gd<Self>], reach: Reach) -> Vec<(Gd<Self>, Link)> {
        let Some(first) = points.iter().find(|point| point.is_inside_tree()) else {
            if !points.is_empty() {
                godot_warn!(
                    "ClimbPoint3D.link_points() made no links: add the points to the tree first."
                );
            }
            return Vec::new();
        };
        points.iter().for_each(|point| point.clone().bind_mut().publish());
        let (ids, up) = (ids_of(points), mean_up(points));
        let links = first.bind().ask(|network, _| network.propose_links_within(&ids, up, reach));
        links.into_iter().filter_map(|(from, link)| Some((from.to_engine()?, link))).collect()
    }

    pub fn warn_of_dead_ends(points: &[Gd<Self>]) {
        let Some(first) = points.iter().find(|point| point.is_inside_tree()) else { return };
        let (ids, up) = (ids_of(points), mean_up(points));
        let stranded = first.bind().ask(|network, _| network.dead_ends(&ids, up));
        let named = stranded.iter().take(MAX_NAMED).filter_map(|id| id.to_engine());
        let names: Vec<_> = named.map(|point| format!("\"{}\"", point.get_name())).collect();
        if !names.is_empty() {
            godot_warn!(
                "Link Points left no way up from {} of the points: {}. Move them nearer to the next ones up, add a point between, or turn can_mount on.",
                stranded.len(),
                names.join(", ")
            );
        }
    }
}

fn points_in(array: &AnyArray) -> Vec<Gd<ClimbPoint3D>> {
    array.iter_shared().filter_map(|point| point.try_to().ok()).collect()
}

fn ids_of(points: &[Gd<ClimbPoint3D>]) -> Vec<GripId> {
    points.iter().map(|point| point.instance_id().to_core()).collect()
}

fn mean_up(points: &[Gd<ClimbPoint3D>]) -> Up {
    let in_tree = points.iter().filter(|point| point.is_inside_tree());
    let ups = in_tree.map(|point| point.get_global_basis().col_b().to_core().normalize_or_zero());
    Up::new(ups.sum()).unwrap_or(Up::Y)
}
