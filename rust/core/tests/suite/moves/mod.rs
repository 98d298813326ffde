//! Each move, at several tick rates and headings.

mod forces;
mod hanging;
mod on_foot;
mod on_rails;
mod on_walls;
pub mod own;
mod through_air_and_water;
