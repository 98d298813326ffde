//! The navigation layers of each kind of floor and way. Plain floor is on layer 1, and the rest are
//! on 17 to 32, out of a game's way.

use traversal_core::WayKind;
use traversal_nav::chart::Terrain;
use traversal_nav::way::Way;

const fn layer(number: u32) -> u32 {
    1 << (number - 1)
}

pub const WALK: u32 = layer(1);
pub const CROUCH: u32 = layer(17);
pub const SWIM: u32 = layer(18);
pub const DROP: u32 = layer(19);
pub const JUMP: u32 = layer(20);
pub const CLIMB: u32 = layer(21);
pub const HANG: u32 = layer(22);
pub const RAIL: u32 = layer(23);
pub const WALL: u32 = layer(24);
pub const SURFACE: u32 = layer(25);
pub const DASH: u32 = layer(26);
pub const GRAPPLE: u32 = layer(27);

/// A link is used if any one of its layers is wanted. So a drop, jump or climb that falls further
/// than the first of these, in metres, is on the layer of its fall alone.
const FALLS: [f32; 6] = [2.0, 3.0, 5.0, 8.0, 12.0, f32::INFINITY];
const FIRST_FALL: u32 = 28;

pub const ALL: u32 = WALK | u32::MAX << 16;

pub fn of_terrain(terrain: Terrain) -> u32 {
    [WALK, CROUCH, SWIM][terrain as usize]
}

pub fn of_way(way: &Way) -> u32 {
    let band = FALLS.iter().position(|most| way.fall <= *most).unwrap_or(0) as u32;
    match way.kind {
        WayKind::Hang => HANG,
        WayKind::Rail => RAIL,
        WayKind::Wall => WALL,
        WayKind::Surface => SURFACE,
        WayKind::Dash => DASH,
        WayKind::Grapple => GRAPPLE,
        _ if band > 0 => layer(FIRST_FALL + band - 1),
        WayKind::Walk | WayKind::Drop => DROP,
        WayKind::Jump => JUMP,
        WayKind::Mantle | WayKind::Vault | WayKind::Crawl => CLIMB,
    }
}

/// `layers`, with those of falls on as far as all of their falls are within `max_drop`.
pub fn with_falls_up_to(layers: u32, max_drop: f32) -> u32 {
    let bands = FALLS[1..].iter().filter(|most| **most <= max_drop).count();
    layers & (layer(FIRST_FALL) - 1) | ((1 << bands) - 1) << (FIRST_FALL - 1)
}
