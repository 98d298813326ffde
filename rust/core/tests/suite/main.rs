//! The core's tests, in a rapier3d level. They share one binary, since linking rapier is slow.

mod allocation;
mod brute_force;
mod layering;
mod level;
mod moves;
mod network;
mod playing;
mod random_levels;
mod saved_states;
mod searching;
mod snapshots;
mod tuning;
mod yard;
