//! Games with convex strategy sets and differentiable payoffs, and the gap of a profile.

mod boxes;
mod game;
mod product;
mod set;
mod survey;
mod tables;
#[cfg(test)]
mod tests;

pub use boxes::Continuous;
pub(crate) use game::step_cost;
pub use game::{Profiles, SmoothGame};
pub use set::StrategySet;
pub use survey::{Scale, Survey};
