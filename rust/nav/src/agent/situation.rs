//! All that an agent is given for one tick.

use glam::Vec3;

use super::crowd::{AgentId, Crowd};
use crate::query::{Filter, Map, Route};
use crate::way::Sense;

/// What an agent asks of the engine, when it needs to.
pub trait Engine {
    fn filter(&mut self) -> Filter;
    /// By the engine's own navigation, where no chart has both places.
    fn find_route(&mut self, from: Vec3, to: Vec3) -> Option<Route>;
    /// Takes the velocity that the agent wants, and gives the one that keeps it clear of others.
    fn avoid(&mut self, velocity: Vec3) -> Option<Vec3>;
}

pub struct Situation<'a> {
    pub id: AgentId,
    pub sense: Sense<'a>,
    /// It has arrived when `place` is within `arrival` metres of its target.
    pub place: Vec3,
    pub arrival: f32,
    pub sprint: bool,
    /// Whether it may jump at what it finds in its way.
    pub may_climb: bool,
    /// Whether its body collides with those of other agents.
    pub is_solid: bool,
    pub map: Option<&'a Map>,
    /// It changes with the map and the filter.
    pub version: u64,
    pub crowd: &'a mut Crowd,
    pub engine: &'a mut dyn Engine,
    pub delta: f32,
}
