//! The core's tests, in a rapier3d level. They share one binary, since linking rapier is slow.

mod allocation;
mod brute_force;
mod level;
mod network;
mod playing;
mod random_levels;
mod searching;
mod snapshots;
mod tuning;
