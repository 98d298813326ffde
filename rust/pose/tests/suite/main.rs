//! The pose crate's tests. They share one binary, since linking rapier is slow.

mod bouldering;
mod dummy;
mod playing;
mod reading;
mod rehearsals;
mod stage;
