//! Surveys and agents, with rapier in the engine's place.

mod agents;
mod fuzz;
mod game;
mod mechanisms;
mod routes;
mod stored;
mod ways;
mod yard;
