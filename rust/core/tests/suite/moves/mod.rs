//! Each move, at several tick rates and headings.

mod forces;
mod hanging;
mod on_foot;
pub mod own;
mod through_air_and_water;
