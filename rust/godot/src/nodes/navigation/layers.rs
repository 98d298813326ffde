//! The navigation layers of the links that a survey makes.

use traversal_core::WayKind;
use traversal_nav::chart::Terrain;
use traversal_nav::way::{Needs, Way};

const fn layer(number: u32) -> u32 {
    1 << (number - 1)
}

/// A link is used if any one of its layers is wanted. So a drop, jump or climb that falls further
/// than the first of these, in metres, is on the layer of its fall alone.
const FALLS: [f32; 6] = [2.0, 3.0, 5.0, 8.0, 12.0, f32::INFINITY];
const FIRST_FALL: u32 = 28;

pub const ALL: u32 = Needs::WALK.bits() | u32::MAX << 16;

pub fn of_floor(terrain: Terrain) -> u32 {
    if terrain == Terrain::Slot { Needs::CROUCH } else { terrain.needs() }.bits()
}

pub fn of_way(way: &Way) -> u32 {
    let band = FALLS.iter().position(|most| way.fall <= *most).unwrap_or(0) as u32;
    match Needs::of(way.kind.parse().unwrap_or(WayKind::Walk)) {
        needs if band > 0 && Needs::PLAIN.contains(needs) => layer(FIRST_FALL + band - 1),
        needs if needs.is_empty() => Needs::DROP.bits(),
        needs => needs.bits(),
    }
}

/// `layers`, with those of falls on as far as all of their falls are within `max_drop`.
pub fn with_falls_up_to(layers: u32, max_drop: f32) -> u32 {
    let bands = FALLS[1..].iter().filter(|most| **most <= max_drop).count();
    layers & (layer(FIRST_FALL) - 1) | ((1 << bands) - 1) << (FIRST_FALL - 1)
}
