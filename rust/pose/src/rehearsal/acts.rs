//! The moves that can be rehearsed: each a small level, and the keys that are pressed in it.

use traversal_core::level::rails::RailKind;

/// Right, up and ahead.
pub type Place = [f32; 3];

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Ahead,
    Up,
    Right,
    Jump,
    Sprint,
    Crouch,
    Dash,
    Prone,
    /// No key of a player's.
    KnockDown,
}

pub struct Act {
    pub name: &'static str,
    /// The state that it is there to show.
    pub state: &'static str,
    /// Two corners of each.
    pub blocks: &'static [[Place; 2]],
    pub rail: Option<(RailKind, [Place; 2])>,
    pub water_depth: f32,
    /// Seconds, and the keys that are held for them.
    pub beats: &'static [(f32, &'static [Key])],
}

const OPEN: Act = Act {
    name: "idle",
    state: "ground",
    blocks: &[],
    rail: None,
    water_depth: 0.0,
    beats: &[(6.0, &[])],
};

const fn wall(near: f32, depth: f32, height: f32) -> [Place; 2] {
    [[-2.0, 0.0, near], [2.0, height, near + depth]]
}

use Key::*;

#[rustfmt::skip]
pub const ACTS: &[Act] = &[
    OPEN,
    Act { name: "walk", beats: &[(4.0, &[Ahead]), (0.8, &[])], ..OPEN },
    Act { name: "sprint", beats: &[(4.0, &[Ahead, Sprint]), (0.8, &[])], ..OPEN },
    Act { name: "crouch", beats: &[(0.6, &[Crouch]), (3.0, &[Ahead, Crouch]), (0.8, &[])], ..OPEN },
    Act { name: "prone", state: "prone", beats: &[(1.0, &[Prone]), (3.0, &[Ahead, Prone]), (1.2, &[])], ..OPEN },
    Act { name: "jump", state: "air", beats: &[(0.5, &[Jump]), (0.7, &[]), (0.6, &[Ahead]), (0.5, &[Ahead, Jump]), (0.5, &[Ahead]), (0.6, &[])], ..OPEN },
    Act { name: "slide", state: "slide", beats: &[(0.8, &[Ahead, Sprint]), (1.0, &[Ahead, Sprint, Crouch]), (0.8, &[])], ..OPEN },
    Act { name: "dash", state: "dash", beats: &[(0.3, &[Dash]), (0.8, &[])], ..OPEN },
    Act { name: "mantle", state: "mantle", blocks: &[wall(0.7, 2.0, 1.7)], beats: &[(0.2, &[Jump]), (1.6, &[])], ..OPEN },
    Act { name: "vault", state: "vault", blocks: &[wall(2.8, 0.2, 1.0)], beats: &[(0.5, &[Ahead]), (0.2, &[Ahead, Jump]), (0.7, &[Ahead]), (0.6, &[])], ..OPEN },
    Act { name: "crawl", state: "crawl", blocks: &[wall(0.7, 3.0, 1.3), [[-2.0, 2.45, 0.7], [2.0, 4.5, 3.7]]], beats: &[(0.2, &[Jump]), (1.8, &[])], ..OPEN },
    Act { name: "hang", state: "hang", blocks: &[wall(0.5, 2.0, 3.0)], beats: &[(1.2, &[Jump]), (0.8, &[Right]), (0.4, &[]), (0.3, &[Up]), (1.4, &[])], ..OPEN },
    Act { name: "wall_run", state: "wall_run", blocks: &[[[0.5, 0.0, 3.0], [1.0, 4.0, 18.0]]], beats: &[(0.7, &[Ahead, Sprint]), (0.4, &[Ahead, Sprint, Jump]), (1.4, &[Ahead, Sprint]), (0.6, &[])], ..OPEN },
    Act { name: "ladder", state: "ladder", blocks: &[wall(2.5, 2.0, 4.5)], rail: Some((RailKind::Ladder, [[0.0, 0.0, 2.45], [0.0, 4.5, 2.45]])), beats: &[(2.7, &[Ahead, Up]), (1.2, &[])], ..OPEN },
    Act { name: "zipline", state: "zipline", rail: Some((RailKind::Zipline, [[0.0, 3.0, -0.5], [0.0, 2.2, 12.0]])), beats: &[(0.8, &[Jump]), (3.5, &[])], ..OPEN },
    Act { name: "bar", state: "swing", rail: Some((RailKind::Bar, [[-1.0, 2.8, 0.3], [1.0, 2.8, 0.3]])), beats: &[(0.7, &[Jump]), (3.0, &[Ahead]), (0.2, &[Jump]), (1.2, &[])], ..OPEN },
    Act { name: "swim", state: "swim", water_depth: 2.0, beats: &[(1.5, &[]), (3.0, &[Ahead])], ..OPEN },
    Act { name: "knock_down", state: "down", beats: &[(0.0, &[KnockDown]), (3.8, &[])], ..OPEN },
];
