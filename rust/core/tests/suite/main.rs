//! The core's tests, in a rapier3d level. They share one binary, since linking rapier is slow.

mod allocation;
mod brute_force;
mod field_of_view;
mod layering;
mod level;
mod looks;
mod moves;
mod network;
mod playing;
mod proposed_links;
mod random_levels;
mod rooms;
mod saved_states;
mod searching;
mod snapshots;
mod tuning;
mod yard;
