//! The climber's tests. They share one binary, since linking rapier is slow.

mod body;
mod random_dragging;
mod rules;
mod wall;
